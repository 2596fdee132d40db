//! One request or container: a block as wide as its memory.

use yarnscope_core::{
    naming,
    scene::Part,
    trace::{AppId, ContainerSpan, Status},
    vocabulary::Word,
};

use crate::frame::{
    Colour, Rect, Tile,
    icons::{DIAMOND, cross, diamond},
    picture::{Entrance, Layer, Pen, Role},
    rich::{Rich, SMALLEST_TEXT, first_fitting, short_name},
    view::View,
};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// A task that its AM has yet to ask for.
    Unasked,
    Waiting,
    Running,
    /// Running, though the attempt that asked for it is over.
    Kept,
    /// To be preempted, with this fraction of its time left.
    Marked(f32),
    /// What a death leaves.
    Hole(Word),
}

#[derive(Clone, Copy)]
pub struct Block {
    pub app: AppId,
    pub attempt: u32,
    pub group: u32,
    pub task: u32,
    pub size_mb: i64,
    pub state: State,
}

impl Block {
    pub fn of(span: &ContainerSpan, state: State) -> Self {
        let ContainerSpan { app, attempt, group, task_number: task, size, .. } = *span;
        Self { app, attempt, group, task, size_mb: size.memory_mb, state }
    }

    pub fn role(self) -> Role {
        Role::Container { app: self.app, attempt: self.attempt, task: self.task }
    }
}

pub fn dashed(rect: Rect, colour: Colour) -> Tile {
    let side = rect.width.min(rect.height);
    Tile {
        rect,
        radius: (0.14 * side).min(12.0),
        fill: colour.faded(0.14),
        outline: colour,
        outline_width: (0.08 * side).clamp(1.5, 3.5),
        is_dashed: side >= 14.0,
        ..Tile::default()
    }
}

/// A shade of its owner's colour, for the containers that an attempt left behind. No two in a row are alike.
pub fn attempt_colour(view: &View, owner: Colour, attempt: u32) -> Colour {
    owner.towards(view.palette.background, [0.22, 0.58, 0.4][attempt as usize % 3])
}

/// `pen` is the block's own figure.
pub fn draw(pen: &mut Pen, view: &View, block: Block, rect: Rect) {
    let (palette, owner) = (view.palette, view.app_ink(block.app));
    let side = rect.width.min(rect.height);
    let waiting = dashed(rect, owner);
    let solid = |fill| Tile { rect, radius: waiting.radius, fill, ..Tile::default() };
    let (tile, lettering) = match block.state {
        State::Unasked => {
            let outline = owner.towards(palette.background, 0.6);
            (
                Tile {
                    fill: Colour::CLEAR,
                    outline,
                    outline_width: 2.0,
                    is_dashed: false,
                    ..waiting
                },
                owner.towards(palette.background, 0.35),
            )
        }
        State::Waiting => (waiting, owner),
        State::Running => (solid(owner), palette.on_fill),
        State::Kept => (solid(attempt_colour(view, owner, block.attempt)), palette.text),
        State::Marked(_) => {
            let outline_width = (0.2 * side).clamp(2.5, 7.0);
            (Tile { outline: palette.refusal, outline_width, ..solid(owner) }, palette.on_fill)
        }
        State::Hole(_) => (dashed(rect, palette.refusal), palette.refusal),
    };
    pen.group("body").entering(Entrance::Solid).tile(tile);
    match block.state {
        State::Marked(left) if side >= 56.0 => {
            // It keeps clear of the container's name.
            let height = if rect.height >= 130.0 { 14.0 } else { 7.0 };
            let fuse = Rect { y: rect.bottom() - 2.0 * height, height, ..rect.inset(10.0, 0.0) };
            let mut pen = pen.group("fuse").on(Layer::Rule);
            pen.fill(fuse, 5.0, palette.background);
            pen.fill(Rect { width: fuse.width * left, ..fuse }, 5.0, palette.refusal);
        }
        State::Hole(word) => hole(&mut pen.group("hole"), view, word, rect),
        _ => {}
    }
    let has_words = match block.state {
        State::Hole(_) => false,
        State::Marked(_) => side >= 56.0,
        _ => true,
    };
    if has_words {
        letter(&mut pen.group("words"), view, block, rect, lettering);
    }
}

fn hole(pen: &mut Pen, view: &View, word: Word, rect: Rect) {
    let (colour, side) = (view.palette.refusal, rect.width.min(rect.height));
    let words = Rich::new(30.0).bold(word.text(view.language), colour);
    let words = first_fitting([words], rect.width - 12.0).filter(|_| rect.height >= 96.0);
    let centre = rect.centre().moved(0.0, if words.is_some() { -18.0 } else { 0.0 });
    let radius = (0.22 * side).min(22.0);
    cross(pen, centre, radius, 0.3 * radius + 1.0, colour);
    if let Some(words) = words {
        pen.text_at(centre.moved(0.0, radius + 24.0), &words);
    }
}

fn letter(pen: &mut Pen, view: &View, block: Block, rect: Rect, colour: Colour) {
    let (is_am, room) = (block.group == 0, rect.width - 14.0);
    if rect.height >= SMALLEST_TEXT + 6.0 && room >= 44.0 {
        let size = (0.3 * rect.height).clamp(SMALLEST_TEXT, 40.0).floor();
        let info = view.app_info(block.app);
        let name = naming::container_name(info, block.group, block.task, view.language);
        let is_placed = !matches!(block.state, State::Waiting | State::Unasked);
        let submitted =
            view.trace.apps.iter().take_while(|app| app.submitted_seq <= view.moment.seq);
        let has_retried = info.keep_containers
            && view.shows(Part::Attempts)
            && view
                .trace
                .app_at(block.app, view.moment)
                .is_some_and(|app| app.attempt > 1 || app.is_between_attempts);
        let whole_or_short = |name: String| vec![name.clone(), short_name(&name, 5.5)];
        let names = match is_placed && submitted.clone().any(|app| app.user != info.user) {
            _ if has_retried && is_placed && !is_am => {
                vec![format!("attempt {}", block.attempt), block.attempt.to_string()]
            }
            true if view.is_by_queue() && submitted.clone().any(|app| app.queue != info.queue) => {
                whole_or_short(view.queue_name(info.queue))
            }
            true => whole_or_short(view.user_name(info.user)),
            false if is_am => vec![name, "AM".into()],
            false => vec![name, format!("#{}", block.task)],
        };
        let marked = |name: String| if is_am { format!("{DIAMOND} {name}") } else { name };
        let names = names.into_iter().map(|name| Rich::new(size).bold(marked(name), colour));
        let memory = naming::size(block.size_mb as f64);
        let has_sibling = !is_placed && view.apps_of(info.user).nth(1).is_some();
        let details = has_sibling.then(|| view.app_name(block.app)).into_iter().chain([memory]);
        let detail_size = (0.85 * size).max(SMALLEST_TEXT).floor();
        let detail =
            first_fitting(details.map(|text| Rich::new(detail_size).plain(text, colour)), room);
        match (first_fitting(names, room), detail) {
            (Some(name), Some(detail)) if rect.height >= 70.0 => {
                pen.group("name").text_at(rect.centre().moved(0.0, -0.58 * name.size), &name);
                return pen
                    .group("detail")
                    .text_at(rect.centre().moved(0.0, 0.66 * name.size), &detail);
            }
            (Some(name), _) => return pen.group("name").text_at(rect.centre(), &name),
            (None, Some(detail)) if !is_am && rect.width >= 80.0 => {
                return pen.group("detail").text_at(rect.centre(), &detail);
            }
            _ => {}
        }
    }
    let radius = (0.3 * rect.width.min(rect.height)).min(14.0);
    if is_am && radius >= 3.0 {
        diamond(&mut pen.group("diamond").on(Layer::Rule), rect.centre(), radius, colour);
    }
}

/// The state that the ResourceManager shows.
pub fn state_word(view: &View, status: Status) -> (&'static str, Colour) {
    match status {
        Status::Running => ("RUNNING", view.palette.pass),
        Status::Finished => ("FINISHED", view.palette.muted),
        Status::Killed => ("KILLED", view.palette.muted),
        Status::Rejected => ("FAILED", view.palette.refusal),
        _ => ("ACCEPTED", view.palette.operand),
    }
}
