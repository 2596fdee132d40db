//! macOS's default menu, whose Quit would end the process without asking about unsaved changes.

use bevy::{ecs::system::NonSendMarker, prelude::*};
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tame_quit.run_if(run_once));
}

/// Without its Quit item, the menu lets Cmd+Q reach the window as a key. winit has made the menu
/// by the first update.
fn tame_quit(_main_thread: NonSendMarker) {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let Some(bar) = NSApplication::sharedApplication(main_thread).mainMenu() else { return };
    let Some(menu) = bar.itemAtIndex(0).and_then(|item| item.submenu()) else { return };
    let mut items = (0..menu.numberOfItems()).filter_map(|index| menu.itemAtIndex(index));
    if let Some(quit) = items.find(|item| item.action() == Some(sel!(terminate:))) {
        menu.removeItem(&quit);
    }
}
