//! A QR code with its link. It is dark on white in both themes, as every scanner expects.

use super::{Entering, style::write};
use crate::{
    frame::{Colour, Rect, picture::Pen, point, rich::Rich},
    story::QrCode,
};

const PAPER: Colour = Colour::hex(0xFFFFFF);
const INK: Colour = Colour::hex(0x10141C);
const QUIET_MODULES: usize = 4;
const LARGEST_SIDE: f32 = 720.0;
const SMALLEST_MODULE: f32 = 6.0;
const LINK_GAP: f32 = 22.0;

pub fn draw(pen: &mut Pen, entering: &Entering, code: &QrCode, room: Rect) {
    let link = link_lines(entering, code, room.width + 100.0);
    let link_height = LINK_GAP + link.iter().map(|line| 1.3 * line.size).sum::<f32>();
    let modules = (code.rows.len() + 2 * QUIET_MODULES) as f32;
    let module = (room.width.min(room.height - link_height).min(LARGEST_SIDE) / modules).floor();
    if module < SMALLEST_MODULE {
        pen.overflow(say!("qr-link-too-long"));
    }
    let (side, centre) = (module * modules, room.centre());
    let (left, top) = (centre.x - side / 2.0, centre.y - (side + link_height) / 2.0);
    let paper = Rect::new(left.round(), top.round(), side, side);
    pen.fill(paper, 24.0, PAPER.faded(entering.arriving(0.2, 0.5)));
    let offset = |modules: usize| (modules + QUIET_MODULES) as f32 * module;
    let printed = entering.arriving(0.4, 0.95) * code.rows.len() as f32;
    for (line, row) in code.rows.iter().enumerate().take(printed.ceil() as usize) {
        let (top, bottom) = (paper.y + offset(line), paper.y + offset(line + 1));
        let mut column = 0;
        for run in row.chunk_by(|one, next| one == next) {
            let (left, right) = (paper.x + offset(column), paper.x + offset(column + run.len()));
            column += run.len();
            if run[0] {
                let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
                pen.patch(corners.map(|(x, y)| point(x, y)), INK);
            }
        }
    }
    let mut baseline = paper.bottom() + LINK_GAP;
    for line in &link {
        baseline += 1.2 * line.size;
        write(pen, centre.x - line.width() / 2.0, baseline, line, entering.arriving(0.6, 1.0));
    }
}

fn link_lines(entering: &Entering, code: &QrCode, width: f32) -> Vec<Rich> {
    let link = code.link.trim_start_matches("https://").trim_start_matches("http://");
    let link = Rich::new(38.0).plain(link.trim_end_matches('/'), entering.style.palette.text);
    let size = if link.width() <= width { link.size } else { 26.0 };
    // Nobody would copy a longer link by hand, so it loses its end without a warning.
    let lines = Rich { size, ..link }.wrapped(width, 3).into_iter();
    lines.map(|line| Rich { cut_from: None, ..line }).collect()
}
