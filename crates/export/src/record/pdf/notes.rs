//! The speaker's notes, set under a slide.

use unicode_linebreak::{BreakOpportunity, linebreaks};
use yarnscope_film::frame::{Colour, Label, point, shaped};

pub const HEIGHT_PT: f32 = 200.0;
const MARGIN_PT: f32 = 36.0;
const SIZE_PT: f32 = 15.0;
const LEADING_PT: f32 = 21.0;
const LINES_PER_SHEET: usize = 7;
const INK: Colour = Colour::hex(0x1A1A1A);

/// The lines of each page that the notes need, which is one at least. `y` runs up from the foot.
pub fn sheets(notes: &str, width_pt: f32) -> Vec<Vec<Label>> {
    let line = |(row, text): (usize, &&str)| Label {
        origin: point(MARGIN_PT, HEIGHT_PT - MARGIN_PT - row as f32 * LEADING_PT),
        size: SIZE_PT,
        colour: INK,
        run: shaped(text, false),
    };
    let lines = wrapped(notes, (width_pt - 2.0 * MARGIN_PT) / SIZE_PT);
    lines
        .chunks(LINES_PER_SHEET)
        .map(|sheet| sheet.iter().enumerate().map(line).collect())
        .collect()
}

fn wrapped(text: &str, width_em: f32) -> Vec<&str> {
    let fits = |line: &str| shaped(line.trim_end(), false).width_em <= width_em;
    let (mut lines, mut start, mut fitting_end) = (Vec::new(), 0, 0);
    for (end, kind) in linebreaks(text) {
        if fitting_end > start && !fits(&text[start..end]) {
            lines.push(text[start..fitting_end].trim_end());
            start = fitting_end;
        }
        // A word that is wider than the page, such as a link, is broken anywhere.
        while let Some(cut) =
            (!fits(&text[start..end])).then(|| overflow_at(&text[start..end], &fits)).flatten()
        {
            lines.push(&text[start..start + cut]);
            start += cut;
        }
        fitting_end = end;
        if kind == BreakOpportunity::Mandatory {
            lines.push(text[start..end].trim_end());
            start = end;
        }
    }
    if lines.is_empty() { vec![""] } else { lines }
}

/// Where the first character that does not fit starts, after one at least.
fn overflow_at(word: &str, fits: &impl Fn(&str) -> bool) -> Option<usize> {
    let mut later = word.char_indices().skip(1);
    later.find(|(at, character)| !fits(&word[..at + character.len_utf8()])).map(|(at, _)| at)
}
