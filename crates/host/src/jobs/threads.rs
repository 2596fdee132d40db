//! Jobs on the desktop: a thread each.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::Duration,
};

/// As much as the main thread has, on which the commands read the same scenes.
const STACK_BYTES: usize = 8 << 20;

pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    // Work that gets no thread is dropped, which its job reports.
    let _ = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| yarnscope_core::work::finish(work()));
}

pub fn receive<T>(receiver: &Receiver<T>, patience: Duration) -> Result<T, RecvTimeoutError> {
    receiver.recv_timeout(patience)
}
