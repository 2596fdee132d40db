//! What the window asks of the desktop around it: Wayland, the screen saver and the clipboard.

use std::{
    fs::{self, File},
    process::Stdio,
};

use super::{STORY, controls::paused_window, present, projector};
use crate::desktop::{Desktop, spawn};

#[test]
fn on_wayland_alone_the_presenter_fills_the_screen_and_plays() {
    let desktop = projector();
    let on_wayland = |program| {
        let mut command = desktop.command(program);
        command.env_remove("DISPLAY").env("XDG_RUNTIME_DIR", desktop.path(""));
        command
    };
    let mut weston = on_wayland("weston");
    weston.args(["--backend=headless-backend.so", "--use-pixman", "--no-config", "--socket=ours"]);
    let _weston = spawn(weston.args(["--width=800", "--height=450"]).stderr(Stdio::null()));
    desktop.wait("the compositor", || desktop.path("ours").exists().then_some(()));

    let mut app = on_wayland(env!("CARGO_BIN_EXE_yarnscope"));
    app.env("WAYLAND_DISPLAY", "ours").env("YARNSCOPE_PROBE", desktop.path(".probe"));
    app.stderr(File::create(desktop.path(".log")).unwrap());
    let _app = spawn(app.args(["present", "story.ron", "--loop"]));
    desktop.until("full screen", |state| state.stage.rect == [0.0, 0.0, 800.0, 450.0]);
    desktop.until("the next beat", |state| state.stage_says("Second"));
}

#[test]
fn the_presenter_asks_the_desktop_to_hold_off_its_screen_saver() {
    let mut desktop = projector();
    let mut bus = desktop.command("dbus-daemon");
    let _bus = spawn(bus.args(["--session", "--nofork", "--address", &desktop.bus_address()]));
    desktop.wait("the bus", || desktop.path(".bus").exists().then_some(()));
    let calls = desktop.path("calls");
    let _monitor = spawn(desktop.command("dbus-monitor").stdout(File::create(&calls).unwrap()));
    let until_heard = |desktop: &Desktop, text: &str| {
        desktop.wait(text, || fs::read_to_string(&calls).unwrap().contains(text).then_some(()));
    };
    until_heard(&desktop, "NameLost");
    present(&mut desktop, &["story.ron"]);
    until_heard(&desktop, "interface=org.freedesktop.ScreenSaver; member=Inhibit");
}

#[test]
fn a_pasted_diagnostic_is_explained_and_a_pasted_scene_opens() {
    let desktop = paused_window();
    let paste = |text: &str| {
        fs::write(desktop.path("clipboard"), text).unwrap();
        let xclip = |arguments: &[&str]| {
            let mut command = desktop.command("xclip");
            command.args(["-selection", "clipboard"]).args(arguments).stderr(Stdio::null());
            command
        };
        let owner = spawn(xclip(&["-quiet", "clipboard"]).stdout(Stdio::null()));
        let is_there = || xclip(&["-out"]).output().unwrap().stdout == text.as_bytes();
        desktop.wait("the clipboard", || is_there().then_some(()));
        desktop.key("ctrl+v");
        owner
    };
    let _first = paste(include_str!("../../operators/diagnostic.txt"));
    desktop.find("maximum-am-resource-percent");
    desktop.find("Why it waits");
    desktop.key("Escape");
    desktop.until("the dialog to close", |state| state.text("Why it waits").is_none());
    let _second = paste(&STORY.replace("Six beats", "From the clipboard"));
    desktop.find("From the clipboard");
}

#[test]
fn one_press_of_escape_closes_each_dialog() {
    let desktop = paused_window();
    let dialogs =
        [("ctrl+s", "Cancel"), ("ctrl+o", "Cancel"), ("ctrl+e", "Cancel"), ("e", "Why it waits")];
    for (key, text) in dialogs {
        desktop.key(key);
        desktop.find(text);
        desktop.key("Escape");
        desktop.until(&format!("{key}'s dialog to close"), |state| state.text(text).is_none());
    }
}
