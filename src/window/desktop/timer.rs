//! The alarm's works on the desktop: a thread that sleeps until the earliest request.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Duration,
};

use bevy::winit::{EventLoopProxy, WinitUserEvent};
use yarnscope_host::clock::Instant;

#[derive(Clone)]
pub struct Timer(Sender<Instant>);

impl Timer {
    pub fn new(event_loop: EventLoopProxy<WinitUserEvent>) -> Self {
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            while wait_for_earliest(&requests).is_some()
                && event_loop.send_event(WinitUserEvent::WakeUp).is_ok()
            {}
        });
        Self(sender)
    }

    pub fn wake_within(&self, delay: Duration) {
        // This fails only once the window has closed.
        let _ = self.0.send(Instant::now() + delay);
    }
}

fn wait_for_earliest(requests: &Receiver<Instant>) -> Option<()> {
    let mut due = requests.recv().ok()?;
    loop {
        match requests.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(request) => due = due.min(request),
            Err(RecvTimeoutError::Timeout) => return Some(()),
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
}
