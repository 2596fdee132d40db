//! A file manager's side of X11's drag and drop protocol, XDND.

use std::path::Path;

use x11rb::{
    CURRENT_TIME,
    connection::Connection,
    protocol::{
        Event,
        xproto::{
            ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
            SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
        },
    },
    wrapper::ConnectionExt as _,
};

use super::{STORY, controls::paused_window};
use crate::desktop::Desktop;

const XDND_VERSION: u32 = 5;

fn drop_on_window(desktop: &Desktop, file: &Path) {
    let (x, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (root, source) = (x.setup().roots[screen].root, x.generate_id().unwrap());
    let (class, values) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &values).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();

    let target: u32 = desktop.window().parse().unwrap();
    let send = |name: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(name), data);
        x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    send("XdndEnter", [source, XDND_VERSION << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 0, CURRENT_TIME, atom("XdndActionCopy")]);
    let request = desktop.wait("the window to ask for the file", || match x.poll_for_event() {
        Ok(Some(Event::SelectionRequest(request))) => Some(request),
        _ => None,
    });
    let list = format!("file://{}\r\n", file.display().to_string().replace(' ', "%20"));
    let kind = request.target;
    x.change_property8(PropMode::REPLACE, target, request.property, kind, list.as_bytes()).unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        requestor: target,
        selection: request.selection,
        target: request.target,
        property: request.property,
        ..Default::default()
    };
    x.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
    send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
    desktop.wait("the window to take the file", || match x.poll_for_event() {
        Ok(Some(Event::ClientMessage(reply))) if reply.type_ == atom("XdndFinished") => Some(()),
        _ => None,
    });
}

#[test]
fn a_dropped_file_opens() {
    let desktop = paused_window();
    let file = desktop.path("另一个 story.ron");
    std::fs::write(&file, STORY).unwrap();
    drop_on_window(&desktop, &file);
    desktop.until("the dropped scene", |state| state.scene.ends_with("另一个 story.ron"));
}
