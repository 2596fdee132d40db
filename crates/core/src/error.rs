//! Errors and warnings for the user, with the place in the file where there is one.

use std::{borrow::Cow, collections::HashSet, fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::source::Source;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub is_warning: bool,
    /// A warning that only says what was assumed, and so fails no check.
    pub is_note: bool,
    /// Names the place without quoting it, where the text around it may hold secrets.
    pub is_discreet: bool,
    pub message: String,
    pub help: Option<String>,
    /// The file, and the bytes at fault.
    pub place: Option<(Arc<Source>, Range<usize>)>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            is_warning: false,
            is_note: false,
            is_discreet: false,
            message,
            help: None,
            place: None,
        }
    }

    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub fn note(self) -> Self {
        Self { is_note: true, ..self.warning() }
    }

    /// On one line, with the place named and not quoted.
    pub fn in_brief(&self) -> String {
        let line = |(source, span): &(Arc<Source>, Range<usize>)| {
            let number =
                source.text.as_bytes().iter().take(span.start).filter(|it| **it == b'\n').count()
                    + 1;
            format!("{}:{number}", source.path.file_name().unwrap_or_default().display())
        };
        let start = self
            .place
            .iter()
            .map(line)
            .chain([self.message.clone()])
            .collect::<Vec<_>>()
            .join(": ");
        printable(&[start].into_iter().chain(self.help.clone()).collect::<Vec<_>>().join("; "))
            .into()
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the candidate that `wrong` most resembles, or else lists a few of them.
    pub fn suggest<'a>(self, wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_LISTED: usize = 24;
        let mut seen = HashSet::new();
        let candidates: Vec<&str> =
            candidates.into_iter().filter(|name| seen.insert(*name)).collect();
        match likely(wrong, candidates.iter().copied()) {
            Some(name) => self.help(say!("error-did-you-mean", name)),
            None if candidates.is_empty() || candidates.len() > MOST_LISTED => self,
            None => self.help(say!("error-expected-one", candidates = candidates.join(", "))),
        }
    }

    pub fn at(self, source: &Arc<Source>, bytes: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(bytes.start);
        let end = source.text.ceil_char_boundary(bytes.end.max(start));
        Self { place: Some((source.clone(), start..end)), ..self }
    }

    /// As [`Self::at`], without quoting the file.
    pub fn discreetly_at(self, source: &Arc<Source>, byte: usize) -> Self {
        Self { is_discreet: true, ..self.at(source, byte..byte) }
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match (self.is_note, self.is_warning) {
            (true, _) => Level::NOTE,
            (_, true) => Level::WARNING,
            _ => Level::ERROR,
        };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some((source, bytes)) = &self.place {
            let name = printable(&source.name);
            group = if self.is_discreet {
                let (line, column) = source.position(bytes.start);
                group.element(Origin::path(name).line(line).char_column(column))
            } else {
                // The renderer shows ASCII's controls as signs, and this keeps each byte's place.
                let (lines, first) = (source.lines_around(bytes), source.position(bytes.start).0);
                let text = source.text[lines.clone()]
                    .replace(|it| ('\u{80}'..='\u{9f}').contains(&it), "¿");
                let mark = AnnotationKind::Primary
                    .span(bytes.start - lines.start..bytes.end - lines.start);
                group.element(Snippet::source(text).line_start(first).path(name).annotation(mark))
            };
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }

    /// Prints to standard error, in colour on a terminal.
    pub fn print(&self) {
        ON_PRINT.get().inspect(|also| also(self));
        use std::io::Write;
        // There is nowhere left to report a closed standard error.
        let _ = writeln!(anstream::stderr(), "{}", self.render(&Renderer::styled()));
    }
}

static ON_PRINT: std::sync::OnceLock<fn(&Problem)> = std::sync::OnceLock::new();

/// For a browser, which has no standard error.
pub fn on_print(also: fn(&Problem)) {
    ON_PRINT.get_or_init(|| also);
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Problem {}

/// `text` with nothing that a terminal would obey, or that turns the line around, but line breaks.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |letter: char| {
        letter.is_control() && letter != '\n'
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_command) {
        return text.into();
    }
    let shown = |letter: char| match letter {
        '\t' => " ".into(),
        _ if is_command(letter) => format!("<U+{:04X}>", u32::from(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(shown).collect::<String>().into()
}

/// The candidate that `wrong` is probably a slip for.
pub fn likely<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_SLIP: usize = 300;
    if wrong.len() > LONGEST_SLIP {
        return None;
    }
    let plain = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let wrong = plain(wrong);
    let allowed = (wrong.chars().count() / 3).max(1);
    let distances = candidates.into_iter().filter_map(|candidate| {
        let right = plain(candidate);
        let distance = strsim::osa_distance(&wrong, &right);
        let is_cut_short =
            wrong.len() >= 4 && (right.starts_with(&wrong) || right.ends_with(&wrong));
        (distance <= allowed || is_cut_short).then_some((distance, candidate))
    });
    distances.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}
