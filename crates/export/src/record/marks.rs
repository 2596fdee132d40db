//! Subtitles and chapter marks. An author's words stay text in all of them.

use std::{ops::Range, path::Path};

use yarnscope_core::clock;
use yarnscope_film::story::{Chapter, Story, Subtitle};
use yarnscope_words::Language;

use super::clip::Clip;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Subtitles {
    Srt,
    Vtt,
    None,
}

impl Subtitles {
    /// The extension and the text of the file, if there is one.
    pub(super) fn file(self, all: &[Subtitle], clip: &Clip) -> Option<(&'static str, String)> {
        let (extension, header, point, escape): (_, _, _, fn(&str) -> String) = match self {
            Self::Srt => ("srt", "", ',', escape_srt),
            Self::Vtt => ("vtt", "WEBVTT\n\n", '.', escape_vtt),
            Self::None => return None,
        };
        let stamp = |ms: u64| format!("{}{point}{:03}", clock::in_full(ms / 1000), ms % 1000);
        let shown = all.iter().filter_map(|subtitle| {
            let text = Some(one_line(&subtitle.text)).filter(|text| !text.is_empty())?;
            Some((clip.own_span_ms(&subtitle.span_s)?, escape(&text)))
        });
        let mut file = header.to_owned();
        for (number, (span_ms, text)) in (1..).zip(shown) {
            let (start, end) = (stamp(span_ms.start), stamp(span_ms.end));
            file += &format!("{number}\n{start} --> {end}\n{text}\n\n");
        }
        Some((extension, file))
    }
}

fn one_line(text: &str) -> String {
    let lines = text.split(char::is_control).map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

fn escape_vtt(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// SRT has no escapes, so an invisible word joiner breaks up whatever a player would take for
/// a tag, a style override or a time line.
fn escape_srt(text: &str) -> String {
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        escaped.push(character);
        let rest = &text[index + character.len_utf8()..];
        let opens_name = |next: char| next == '/' || next.is_ascii_alphabetic();
        let is_markup = match character {
            '<' => rest.trim_start().starts_with(opens_name) && rest.contains('>'),
            '{' => rest.contains('}'),
            '-' => rest.starts_with("->"),
            other => other == '\\',
        };
        if is_markup {
            escaped.push('\u{2060}');
        }
    }
    escaped
}

pub fn title(story: &Story, language: Language) -> String {
    let name = Path::new(&story.scene.name).file_stem().unwrap_or_default().to_string_lossy();
    one_line(story.scene.title.as_ref().map_or(&name, |title| title.get(language)))
}

/// The chapters that a clip has, from its start.
fn marks<'a>(title: &'a str, chapters: &'a [Chapter], clip: &Clip) -> Vec<(Range<u64>, &'a str)> {
    let mut marks: Vec<_> = (chapters.iter())
        .filter_map(|chapter| Some((clip.own_span_ms(&chapter.span_s)?, chapter.title.as_str())))
        .collect();
    // An MP4's first chapter starts at zero, whatever it is told.
    if let Some(first_ms) = marks.first().map(|(span_ms, _)| span_ms.start).filter(|ms| *ms > 0) {
        marks.insert(0, (0..first_ms, title));
    }
    marks
}

/// A line a chapter, as video sites read them in a description.
pub fn chapter_list(title: &str, chapters: &[Chapter], clip: &Clip) -> String {
    let line = |(span_ms, title): (Range<u64>, &str)| {
        format!("{:0>5} {}\n", clock::length(span_ms.start / 1000), one_line(title))
    };
    marks(title, chapters, clip).into_iter().map(line).collect()
}

/// The title and the chapters, in ffmpeg's metadata format.
pub fn metadata(title: &str, chapters: &[Chapter], clip: &Clip) -> String {
    let mut file = format!(";FFMETADATA1\ntitle={}\n", escape_metadata(title));
    for (span_ms, title) in marks(title, chapters, clip) {
        let (start, end, title) = (span_ms.start, span_ms.end, escape_metadata(title));
        file += &format!("[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={title}\n");
    }
    file
}

fn escape_metadata(text: &str) -> String {
    let escape = |text: String, special| text.replace(special, &format!("\\{special}"));
    let escaped = ['\\', '=', ';', '#'].into_iter().fold(one_line(text), escape);
    // ffmpeg joins the next line to one that ends in a backslash, even an escaped one.
    if escaped.ends_with('\\') { escaped + " " } else { escaped }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparisons_pass_through_srt_and_markup_does_not() {
        assert_eq!(escape_srt("1024 < 2048 & 4096 > 2048"), "1024 < 2048 & 4096 > 2048");
        let escaped = escape_srt(r"<b>x</b> {\an8} a --> b");
        assert_eq!(escaped.replace('\u{2060}', "|"), r"<|b>x<|/b> {|\|an8} a -|-> b");
    }

    #[test]
    fn a_line_break_cannot_start_another_entry() {
        assert_eq!(one_line("one\r\n\r\n2\0three"), "one 2 three");
        assert_eq!(escape_metadata("a=b;\n[CHAPTER]#\\"), r"a\=b\; [CHAPTER]\#\\ ");
    }
}
