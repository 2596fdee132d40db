//! Jobs in a browser: short turns on the page's one thread.

use std::{
    pin::Pin,
    sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError},
    task::{Context, Waker},
    time::Duration,
};

use wasm_bindgen::prelude::*;

use crate::clock::Instant;

const TURN: Duration = Duration::from_millis(40);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn when_the_page_has_had_its_turn(callback: &JsValue);
}

/// The first turn is taken at once, so that quick work shows in the frame that asked for it.
pub fn spawn(work: impl AsyncFnOnce() + 'static) {
    take_turn(Box::pin(async move { work().await }));
}

fn take_turn(mut work: Pin<Box<dyn Future<Output = ()>>>) {
    let began = Instant::now();
    while work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
        if began.elapsed() > TURN {
            return when_the_page_has_had_its_turn(&Closure::once_into_js(|| take_turn(work)));
        }
    }
}

/// Waiting would hold up the very work that is waited for.
pub fn receive<T>(receiver: &Receiver<T>, _patience: Duration) -> Result<T, RecvTimeoutError> {
    receiver.try_recv().map_err(|cause| match cause {
        TryRecvError::Empty => RecvTimeoutError::Timeout,
        TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
    })
}
