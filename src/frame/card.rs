//! Title cards, quotations and recaps.

use super::{
    Look, Palette, Rect, STAGE_WIDTH, Tile,
    banner::rich,
    picture::{Entrance, Pen, baseline_for},
    point,
    rich::Rich,
};
use crate::{story::Card, trace::UserId};

const LEFT: f32 = 200.0;
const WIDTH: f32 = STAGE_WIDTH - 2.0 * LEFT;
/// The room above the caption.
const AREA_TOP: f32 = 70.0;
const AREA_HEIGHT: f32 = 880.0;
const EMBLEM_HEIGHT: f32 = 120.0;
const NUMBER_INDENT: f32 = 96.0;

pub fn draw(pen: &mut Pen, card: &Card, look: Look) {
    let palette = look.theme.palette();
    let set =
        |words, size, is_bold| rich(words, size, is_bold, palette, &|user| palette.user_ink(user));
    let is_list = card.is_numbered || card.lines.len() > 2;
    let (title_size, line_size, line_gap) =
        if is_list { (72.0, 44.0, 38.0) } else { (96.0, 46.0, 22.0) };
    let indent = if card.is_numbered { NUMBER_INDENT } else { 0.0 };

    let mut kicker = set(&card.kicker, 38.0, true).cut(WIDTH);
    kicker.parts.iter_mut().for_each(|part| part.1 = palette.limit);
    let title = set(&card.title, title_size, true).wrapped(WIDTH, 3);
    let lines: Vec<Vec<Rich>> = card
        .lines
        .iter()
        .map(|line| set(line, line_size, false).wrapped(WIDTH - indent, 4))
        .collect();

    let (title_leading, line_leading) = (1.2 * title_size, 1.36 * line_size);
    let emblem_height = if is_list { 0.0 } else { EMBLEM_HEIGHT };
    let kicker_height = if kicker.parts.is_empty() { 0.0 } else { 66.0 };
    let lines_height: f32 =
        lines.iter().map(|line| line.len() as f32 * line_leading + line_gap).sum();
    let height =
        emblem_height + kicker_height + title.len() as f32 * title_leading + 20.0 + lines_height;
    if height > AREA_HEIGHT {
        pen.overflow(format!(
            "the card \"{}\" has more lines than the stage holds",
            set(&card.title, title_size, true).to_plain()
        ));
    }

    let mut pen = pen.group(title.iter().map(Rich::to_plain).collect::<String>());
    let mut top = AREA_TOP + ((AREA_HEIGHT - height) / 2.0).max(0.0) + 20.0;
    if !is_list {
        emblem(&mut pen.group("emblem"), top, palette);
    }
    top += emblem_height;
    pen.group("kicker").text(LEFT, top + 38.0, &kicker);
    top += kicker_height;
    for line in &title {
        pen.text(LEFT - 0.03 * title_size, top + 0.95 * title_size, line);
        top += title_leading;
    }
    top += 20.0;
    for (index, line) in lines.iter().enumerate().take(card.lines_shown) {
        let mut pen = pen.group(("line", index));
        top += line_gap;
        if card.is_numbered {
            let disc = Rect::centred(point(LEFT + 32.0, top + line_leading / 2.0), 64.0, 64.0);
            pen.tile(Tile {
                rect: disc,
                radius: 32.0,
                fill: palette.wash,
                outline: palette.limit,
                outline_width: 2.0,
                ..Tile::default()
            });
            let number = Rich::new(34.0).bold((index + 1).to_string(), palette.limit);
            pen.text_around(disc.centre().x, baseline_for(disc.centre().y, number.size), &number);
        }
        for row in line {
            pen.text(LEFT + indent, baseline_for(top + line_leading / 2.0, line_size), row);
            top += line_leading;
        }
    }
}

/// The stage in small: two containers, the limit between them, and a request that waits.
fn emblem(pen: &mut Pen, top: f32, palette: &Palette) {
    let (fill, ink) = (palette.user_fill(UserId(0)), palette.user_ink(UserId(0)));
    let cell = |x: f32| Rect::new(LEFT + x, top, 96.0, 64.0);
    let held = Tile { radius: 8.0, fill, ..Tile::default() };
    pen.group(0).during(0.3, 0.7).tile(Tile { rect: cell(0.0), ..held });
    let hatch = super::ON_FILL.faded(0.4);
    pen.group(1).during(0.45, 0.85).tile(Tile { rect: cell(114.0), hatch, ..held });
    let request = Tile {
        rect: cell(218.0),
        radius: 8.0,
        outline: ink,
        outline_width: 3.0,
        is_dashed: true,
        ..Tile::default()
    };
    pen.group(2).during(0.6, 1.0).tile(request);
    let x = LEFT + 105.0;
    pen.group(3).entering(Entrance::Draw).during(0.5, 1.0).line(
        point(x, top - 14.0),
        point(x, top + 78.0),
        6.0,
        palette.limit,
    );
}
