//! The connection to the display, and what to say when there is none.

use std::panic::{self, AssertUnwindSafe};

use bevy::{prelude::*, winit::WinitPlugin};
use yarnscope_core::error::{Problem, Result};

const WITHOUT_A_DISPLAY: &str = "`yarnscope record SCENE -o talk.mp4`, `yarnscope still SCENE --at 10 \
    -o frame.png` and `yarnscope explain SCENE` work without a display";
const X_LIBRARIES: &str = "on Debian or Ubuntu: sudo apt install libx11-6 libx11-xcb1 libxcursor1 \
    libxi6 libxrandr2 libxkbcommon-x11-0";

const WAYLAND_ADVICE: &str =
    "it needs libwayland-client0 and libxkbcommon0; to use X11 instead, unset WAYLAND_DISPLAY";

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
    if cfg!(any(windows, target_os = "macos")) {
        Problem::new(format!("cannot open a window: {cause}")).help(WITHOUT_A_DISPLAY)
    } else if !wayland.is_empty() {
        Problem::new(format!("cannot open a window on the Wayland display `{wayland}`"))
            .help(format!("{WAYLAND_ADVICE}\n{WITHOUT_A_DISPLAY}"))
    } else if display.is_empty() {
        Problem::new("cannot open a window: there is no display (no DISPLAY or WAYLAND_DISPLAY)")
            .help(WITHOUT_A_DISPLAY)
    } else if cause.contains(".so") || cause.contains("Library") {
        Problem::new("cannot open a window: one of the X11 libraries is missing")
            .help(format!("{X_LIBRARIES}\n{WITHOUT_A_DISPLAY}"))
    } else {
        Problem::new(format!("cannot open a window: the display `{display}` does not answer"))
            .help(format!("check DISPLAY, or connect with `ssh -X`\n{WITHOUT_A_DISPLAY}"))
    }
}
