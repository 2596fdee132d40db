//! Code as rows of coloured pieces: a snippet, or what has changed between two.

use std::{ops::Range, path::Path};

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Code, Folder},
};

use super::syntax::{self, Syntax};
use crate::story::library::Library;

const LAST_LINE_NUMBER: usize = 10_000_000;
const MAX_SHOWN_LINES: usize = 200;
const MAX_COMPARED_LINES: usize = 5_000;
const MAX_LINE_CHARS: usize = 1_000;
/// A longer diff keeps only the lines near its changes.
const MOST_UNFOLDED_ROWS: usize = 14;
const CONTEXT_LINES: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    pub rows: Vec<Row>,
    /// Stretches of rows.
    pub lit: Vec<Range<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub number: Option<usize>,
    pub change: Change,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub text: String,
    pub syntax: Syntax,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    Same,
    Removed,
    Added,
}

/// Consecutive lines of some code.
pub struct Snippet {
    lines: Vec<String>,
    first_number: usize,
}

impl Snippet {
    /// Written in the scene, where it may start and end on a line of its own.
    pub fn written(text: &str, first_number: usize) -> Result<Self> {
        let lines = text.trim_end().lines().skip_while(|line| line.trim().is_empty());
        Self::of(lines, first_number)
    }

    pub fn from_file(text: &str, first: usize, last: Option<usize>) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let count = text.lines().count();
        let last = last.unwrap_or(count);
        if first > last || last > count {
            return Err(Problem::new(say!("listing-there-no-lines", first, last))
                .help(say!("listing-file-lines", count)));
        }
        Self::of(text.lines().take(last).skip(first - 1), first)
    }

    fn of<'a>(lines: impl Iterator<Item = &'a str>, first_number: usize) -> Result<Self> {
        let lines: Vec<&str> = lines.take(MAX_COMPARED_LINES + 1).collect();
        if lines.len() > MAX_COMPARED_LINES {
            return Err(too_long(MAX_COMPARED_LINES));
        }
        if let Some(long) = lines.iter().position(|line| line.chars().count() > MAX_LINE_CHARS) {
            let number = first_number + long;
            let message =
                say!("listing-line-passes-limit", number, max_line_chars = MAX_LINE_CHARS);
            return Err(Problem::new(message));
        }
        let spaced =
            |line: &str| line.trim_end().replace('\t', "    ").replace(char::is_control, " ");
        let mut lines: Vec<String> = lines.into_iter().map(spaced).collect();
        let written = lines.iter().filter(|line| !line.is_empty());
        let indent = written.map(|line| line.len() - line.trim_start_matches(' ').len()).min();
        for line in &mut lines {
            line.drain(..indent.unwrap_or(0).min(line.len()));
        }
        Ok(Self { lines, first_number })
    }

    /// The file extension that stands for the code's language.
    pub fn language(&self, named: Option<&str>, file: Option<&str>) -> Result<&'static str> {
        if let Some(named) = named {
            return syntax::extension_of(named);
        }
        let extension = file.and_then(|file| Path::new(file).extension()?.to_str());
        let is_markup = self.lines.first().is_some_and(|line| line.trim_start().starts_with('<'));
        let known = extension.and_then(|extension| syntax::extension_of(extension).ok());
        Ok(known.unwrap_or(if is_markup { "xml" } else { "txt" }))
    }
}

fn too_long(limit: usize) -> Problem {
    Problem::new(say!("listing-code-more-than", limit)).help(said!("listing-choose-part-first"))
}

/// A snippet with the kind of each character.
struct Coloured<'a> {
    snippet: &'a Snippet,
    kinds: Vec<Vec<Syntax>>,
}

impl<'a> Coloured<'a> {
    fn new(snippet: &'a Snippet, language: &str) -> Self {
        Self { snippet, kinds: syntax::classify(&snippet.lines, language) }
    }

    /// `changed` are the characters that bear the row's `change` themselves.
    fn row(&self, index: usize, change: Change, changed: Range<usize>) -> Row {
        let mut pieces: Vec<Piece> = Vec::new();
        let characters = self.snippet.lines[index].chars().zip(&self.kinds[index]);
        for (at, (character, &syntax)) in characters.enumerate() {
            let change = if changed.contains(&at) { change } else { Change::Same };
            match pieces.last_mut() {
                Some(last) if (last.syntax, last.change) == (syntax, change) => {
                    last.text.push(character);
                }
                _ => pieces.push(Piece { text: character.into(), syntax, change }),
            }
        }
        Row { number: Some(self.snippet.first_number + index), change, pieces }
    }
}

impl Listing {
    /// With the extension that stands for its language.
    pub(in crate::story) fn of_code(
        code: &Code,
        folder: &Folder,
        library: &mut Library,
    ) -> Result<(Self, &'static str)> {
        let first = code.first_line.unwrap_or(1);
        if !(1..=LAST_LINE_NUMBER).contains(&first) {
            return Err(Problem::new(say!(
                "listing-first-line-from",
                last_line_number = LAST_LINE_NUMBER
            )));
        }
        if code.last_line.is_some() && code.file.is_none() {
            return Err(Problem::new(said!("listing-last-line-code")));
        }

        let mut snippet = |text: &Option<String>, file: &Option<String>, fields| match (text, file)
        {
            (None, None) => Ok(None),
            (Some(text), None) => Snippet::written(text, first).map(Some),
            (None, Some(file)) => {
                let source = library.text(folder, file)?;
                Snippet::from_file(&source.text, first, code.last_line).map(Some)
            }
            _ => Err(Problem::new(say!("listing-code-not-both", fields))),
        };
        let after = snippet(&code.text, &code.file, said!("listing-text-file"))?
            .ok_or_else(|| Problem::new(said!("listing-code-needs-text")))?;
        let before = snippet(&code.before, &code.before_file, said!("listing-before-before-file"))?;
        let language = after.language(code.language.as_deref(), code.file.as_deref())?;
        let mut listing = match before {
            Some(before) => Listing::diff(&before, &after, language)?,
            None => Listing::of(&after, language)?,
        };
        listing.light(&code.lit)?;
        Ok((listing, language))
    }

    pub fn of(snippet: &Snippet, language: &str) -> Result<Self> {
        if snippet.lines.len() > MAX_SHOWN_LINES {
            return Err(too_long(MAX_SHOWN_LINES));
        }
        if snippet.lines.is_empty() {
            return Err(Problem::new(said!("listing-code-empty")));
        }
        let coloured = Coloured::new(snippet, language);
        let rows = (0..snippet.lines.len()).map(|index| coloured.row(index, Change::Same, 0..0));
        Ok(Self { rows: rows.collect(), lit: Vec::new() })
    }

    /// The added lines are lit.
    pub fn diff(before: &Snippet, after: &Snippet, language: &str) -> Result<Self> {
        if before.lines == after.lines {
            return Err(Problem::new(said!("listing-code-same-before")));
        }
        let [old, new] =
            [&before, &after].map(|it| Vec::from_iter(it.lines.iter().map(|line| &**line)));
        let changes = capture_diff_slices(Algorithm::Myers, &old, &new);
        let is_short = before.lines.len().max(after.lines.len()) < MOST_UNFOLDED_ROWS;
        let groups = if is_short { vec![changes] } else { group_diff_ops(changes, CONTEXT_LINES) };
        let (old, new) = (Coloured::new(before, language), Coloured::new(after, language));
        let mut rows = Vec::new();
        for group in groups {
            if !rows.is_empty() {
                rows.push(Row::of("…", Syntax::Comment));
            }
            for (tag, gone, come) in group.iter().map(|change| change.as_tag_tuple()) {
                if tag == DiffTag::Equal {
                    rows.extend(come.map(|index| new.row(index, Change::Same, 0..0)));
                    continue;
                }
                // Only lines that pair off are compared within.
                let within = |offset: usize| match gone.len() == come.len() {
                    true => differing(
                        &before.lines[gone.start + offset],
                        &after.lines[come.start + offset],
                    ),
                    false => [0..0, 0..0],
                };
                for (offset, index) in gone.clone().enumerate() {
                    rows.push(old.row(index, Change::Removed, within(offset)[0].clone()));
                }
                for (offset, index) in come.clone().enumerate() {
                    rows.push(new.row(index, Change::Added, within(offset)[1].clone()));
                }
            }
        }
        if rows.len() > MAX_SHOWN_LINES {
            return Err(too_long(MAX_SHOWN_LINES));
        }
        Ok(Self { lit: stretches(&rows, |row| row.change == Change::Added), rows })
    }

    /// Lights the lines with these numbers, if there are any, in place of those that were lit.
    pub fn light(&mut self, numbers: &[usize]) -> Result<()> {
        let has = |row: &Row, number| row.change != Change::Removed && row.number == Some(number);
        let is_shown = |number: &&usize| self.rows.iter().any(|row| has(row, **number));
        if let Some(number) = numbers.iter().find(|number| !is_shown(number)) {
            let shown = || self.rows.iter().filter_map(|row| row.number);
            let (first, last) = (shown().min().unwrap_or(0), shown().max().unwrap_or(0));
            return Err(Problem::new(say!("listing-there-no-line", number)).help(say!(
                "listing-lines-numbered-from",
                first,
                last
            )));
        }
        if !numbers.is_empty() {
            self.lit = stretches(&self.rows, |row| numbers.iter().any(|number| has(row, *number)));
        }
        Ok(())
    }

    pub fn is_diff(&self) -> bool {
        let changes = |row: &Row| row.pieces.iter().any(|piece| piece.change != Change::Same);
        self.rows.iter().any(|row| row.change != Change::Same || changes(row))
    }
}

impl Row {
    pub fn of(text: &str, syntax: Syntax) -> Self {
        Self::default().then(text, syntax, Change::Same)
    }

    pub fn then(mut self, text: &str, syntax: Syntax, change: Change) -> Self {
        self.pieces.push(Piece { text: text.into(), syntax, change });
        self
    }
}

fn stretches(rows: &[Row], is_wanted: impl Fn(&Row) -> bool) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (index, _) in rows.iter().enumerate().filter(|(_, row)| is_wanted(row)) {
        match stretches.last_mut() {
            Some(last) if last.end == index => last.end += 1,
            _ => stretches.push(index..index + 1),
        }
    }
    stretches
}

/// The characters of each line between the whole words that both start and end with.
fn differing(old: &str, new: &str) -> [Range<usize>; 2] {
    let [old, new] = [old, new].map(|line| line.chars().collect::<Vec<_>>());
    let is_in_word = |letter: &char| letter.is_ascii_alphanumeric() || "._-".contains(*letter);
    let shared = |pairs: &mut dyn Iterator<Item = (&char, &char)>| {
        let same: Vec<_> = pairs.take_while(|(old, new)| old == new).collect();
        same.iter().rposition(|(letter, _)| !is_in_word(letter)).map_or(0, |last| last + 1)
    };
    let start = shared(&mut old.iter().zip(&new));
    let end = shared(&mut old[start..].iter().rev().zip(new[start..].iter().rev()));
    [start..old.len() - end, start..new.len() - end]
}
