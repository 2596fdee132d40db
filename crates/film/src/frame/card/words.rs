//! A card of words: a title, a quotation, a list, or a closing card with its QR code.

use super::{
    Entering, qr,
    style::{MARGIN, Style, rise, write},
};
use crate::{
    frame::{
        Rect, Tile,
        geometry::mix,
        picture::{Pen, baseline_for},
        point,
        rich::Rich,
    },
    story::{Card, QrCode, Words},
};

const WIDE_MARGIN: f32 = 160.0;
const EMBLEM_HEIGHT: f32 = 140.0;
const KICKER_HEIGHT: f32 = 66.0;
/// Type is made smaller in these steps until it fits.
const SCALES: [f32; 4] = [1.0, 0.86, 0.74, 0.64];

/// A card's lines, wrapped.
pub struct List {
    lines: Vec<Vec<Rich>>,
    size: f32,
    gap: f32,
    indent: f32,
}

impl List {
    pub fn new(card: &Card, style: &Style, size: f32, gap: f32, width: f32) -> Self {
        let indent = if card.is_numbered { 2.2 * size } else { 0.0 };
        let wrapped = |line| style.set(line, size, false).wrapped(width - indent, 6);
        Self { lines: card.lines.iter().map(wrapped).collect(), size, gap, indent }
    }

    fn leading(&self) -> f32 {
        1.36 * self.size
    }

    pub fn height(&self) -> f32 {
        self.lines.iter().map(|rows| rows.len() as f32 * self.leading() + self.gap).sum()
    }

    pub fn draw(&self, pen: &mut Pen, entering: &Entering, left: f32, mut top: f32) {
        for (index, rows) in self.lines.iter().enumerate() {
            let shown = entering.line_shown(index);
            top += self.gap;
            if self.indent > 0.0 && shown > 0.0 {
                let (accent, side) = (entering.style.accent(), 1.45 * self.size);
                let centre = point(left + side / 2.0, top + self.leading() / 2.0);
                pen.outline(Rect::centred(centre, side, side), side, 2.5, accent.faded(shown));
                let size = (0.77 * self.size).round().max(24.0);
                let number = Rich::new(size).bold((index + 1).to_string(), accent);
                let x = centre.x - number.width() / 2.0;
                write(pen, x, baseline_for(centre.y, size), &number, shown);
            }
            for row in rows {
                let baseline = baseline_for(top + self.leading() / 2.0, self.size);
                rise(pen, left + self.indent, baseline, row, shown);
                top += self.leading();
            }
        }
    }
}

/// All of a card's words, at one scale.
struct Block {
    has_emblem: bool,
    kicker: Rich,
    title: Vec<Rich>,
    list: List,
}

impl Block {
    fn new(card: &Card, style: &Style, width: f32, scale: f32) -> Self {
        let is_list = card.is_numbered || card.lines.len() > 2;
        let sizes = if is_list { [72.0, 44.0, 38.0] } else { [96.0, 46.0, 22.0] };
        let [title_size, line_size, gap] = sizes.map(|size: f32| (size * scale).round());
        Self {
            has_emblem: !is_list,
            kicker: style.set_in(&card.kicker, 38.0, true, [style.accent(); 2]).fitted(width),
            title: title_rows(card, style, title_size, width),
            list: List::new(card, style, line_size, gap * scale, width),
        }
    }

    fn height(&self) -> f32 {
        let emblem = if self.has_emblem { EMBLEM_HEIGHT } else { 0.0 };
        let kicker = if self.kicker.parts.is_empty() { 0.0 } else { KICKER_HEIGHT };
        let title: f32 = self.title.iter().map(|row| 1.2 * row.size).sum();
        emblem + kicker + title + 20.0 + self.list.height()
    }

    fn fits(&self, room: Rect) -> bool {
        self.height() <= room.height && self.title.iter().all(|row| row.cut_from.is_none())
    }
}

/// Broken between sentences, where that takes no more rows.
fn title_rows(card: &Card, style: &Style, size: f32, width: f32) -> Vec<Rich> {
    let rows = |words: &Words| style.set(words, size, true).wrapped(width, 4);
    let mut sentences = card.title.clone();
    for phrase in &mut sentences {
        phrase.text = phrase.text.replace(". ", ".\n").replace("? ", "?\n");
    }
    match (rows(&card.title), rows(&sentences)) {
        _ if card.title.is_empty() => Vec::new(),
        (plain, broken)
            if broken.len() == plain.len() && broken.iter().all(|row| row.cut_from.is_none()) =>
        {
            broken
        }
        (plain, _) => plain,
    }
}

pub fn draw(pen: &mut Pen, entering: &Entering, code: Option<&QrCode>) {
    let Entering { card, style, area, .. } = entering;
    let margin = if entering.is_portrait() { MARGIN } else { WIDE_MARGIN };
    let mut room = Rect::between(
        area.x + margin,
        area.y + MARGIN,
        area.right() - margin,
        area.bottom() - MARGIN,
    );
    if let Some(code) = code {
        if card.title.is_empty() && card.lines.is_empty() && card.kicker.is_empty() {
            return qr::draw(pen, entering, code, room);
        }
        let (mut place, whole) = (room, room);
        if entering.is_portrait() {
            room.height *= 0.56;
            (place.y, place.height) = (room.bottom(), whole.height - room.height);
        } else {
            room.width -= 640.0;
            (place.x, place.width) = (whole.right() - 560.0, 560.0);
        }
        qr::draw(pen, entering, code, place);
    }
    let at = |scale| Block::new(card, style, room.width, scale);
    let block = SCALES.into_iter().map(at).find(|block| block.fits(room));
    let block = block.unwrap_or_else(|| at(SCALES[SCALES.len() - 1]));
    if block.height() > room.height {
        entering.report_overflow(pen, "lines");
    }

    let mut top = room.y + ((room.height - block.height()) / 2.0).max(0.0);
    let opening = entering.arriving(0.0, 0.4);
    if block.has_emblem {
        let [width, height] = style.logo_size(Rect::new(0.0, 0.0, 520.0, 100.0));
        style.draw_logo(pen, Rect::new(room.x, top, width, height), opening);
        if style.logo.is_none() {
            emblem(pen, entering, room.x, top + 18.0);
        }
        top += EMBLEM_HEIGHT;
    } else {
        let corner = Rect::new(area.right() - MARGIN - 240.0, area.y + 28.0, 240.0, 52.0);
        style.corner_logo(pen, corner, opening);
    }
    if !block.kicker.parts.is_empty() {
        write(pen, room.x, top + 38.0, &block.kicker, opening);
        top += KICKER_HEIGHT;
    }
    for row in &block.title {
        rise(pen, room.x - 0.03 * row.size, top + 0.95 * row.size, row, opening);
        top += 1.2 * row.size;
    }
    block.list.draw(pen, entering, room.x, top + 20.0);
}

/// The stage in small: two containers fly in, the limit is drawn, and a request waits behind it.
fn emblem(pen: &mut Pen, entering: &Entering, left: f32, top: f32) {
    let palette = entering.style.palette;
    let fill = entering.style.accent();
    let cell = |x: f32, from: f32| {
        let shown = entering.arriving(from, from + 0.35);
        let rect = Rect::new(left + x + mix(60.0, 0.0, shown), top, 96.0, 64.0);
        (Tile { rect, radius: 8.0, ..Tile::default() }, shown)
    };
    let (first, shown) = cell(0.0, 0.1);
    pen.tile(Tile { fill: fill.faded(shown), ..first });
    let (second, shown) = cell(114.0, 0.3);
    let hatch = palette.background.faded(0.4 * shown);
    pen.tile(Tile { fill: fill.faded(shown), hatch, ..second });
    let (request, shown) = cell(218.0, 0.6);
    let outline = entering.style.accent().faded(shown);
    pen.tile(Tile { outline, outline_width: 3.0, is_dashed: true, ..request });
    let (x, drawn) = (left + 105.0, entering.arriving(0.45, 0.8));
    if drawn > 0.0 {
        pen.line(point(x, top - 14.0), point(x, top - 14.0 + 92.0 * drawn), 6.0, palette.limit);
    }
}
