//! The connection to the display, and what to say when there is none.

use std::panic::{self, AssertUnwindSafe};

use bevy::{prelude::*, winit::WinitPlugin};
use yarnscope_core::error::{Problem, Result};

/// Bevy and the keyboard library panic when they cannot connect, and offer no way to ask first.
pub fn connect(app: &mut App) -> Result<()> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(WinitPlugin::default());
    }));
    panic::set_hook(usual_hook);
    outcome.map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        let [wayland, x] =
            ["WAYLAND_DISPLAY", "DISPLAY"].map(|name| std::env::var(name).unwrap_or_default());
        explain(cause, &wayland, &x)
    })
}

fn explain(cause: &str, wayland: &str, display: &str) -> Problem {
    let or_without =
        |advice: &str| format!("{advice}\n{}", said!("display-yarnscope-record-scene"));
    if cfg!(any(windows, target_os = "macos")) {
        Problem::new(say!("display-cannot-open-window", cause))
            .help(said!("display-yarnscope-record-scene"))
    } else if !wayland.is_empty() {
        Problem::new(say!("display-cannot-open-window-wayland", wayland))
            .help(or_without(said!("display-needs-libwayland-client0")))
    } else if display.is_empty() {
        Problem::new(said!("display-cannot-open-window-there"))
            .help(said!("display-yarnscope-record-scene"))
    } else if cause.contains(".so") || cause.contains("Library") {
        Problem::new(said!("display-cannot-open-window-one"))
            .help(or_without(said!("display-debian-ubuntu-sudo")))
    } else {
        Problem::new(say!("display-cannot-open-window-display", display)).help(say!(
            "display-check-display-connect",
            without_a_display = said!("display-yarnscope-record-scene")
        ))
    }
}
