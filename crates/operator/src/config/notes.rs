//! Warnings about a configuration, gathered by kind so that a large file stays readable.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{error::Problem, source::Source};
use yarnscope_words::Language;

/// In the order in which they are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Refused,
    Tags,
    OddCharacter,
    AmountIgnored,
    Misspelt,
    LacksRoot,
    NoSuchQueue,
    Unreadable,
    Fragment,
    NoLabelledNodes,
    NoApps,
    AmShareAboveOne,
    NotBoolean,
    Overridden,
    Final,
    OnParent,
    Unheeded,
    Release,
    Unknown,
    NotModelled,
    Included,
    InSiteFile,
    OverEmr,
    OverDataproc,
    OverStock,
}

/// Whether a character cannot be seen, or looks like one of a key's own.
pub fn is_odd(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{2015}' | '\u{2060}' | '−' | '。' | '\u{feff}' | '\u{ff01}'..='\u{ff5e}')
}

pub fn with_odd_shown(text: &str) -> String {
    let shown = |letter: char| {
        if is_odd(letter) { format!("<U+{:04X}>", u32::from(letter)) } else { letter.into() }
    };
    text.chars().map(shown).collect()
}

impl Kind {
    /// Whether it may be why a setting seems to be missing.
    fn hides_a_setting(self) -> bool {
        (Self::Tags..=Self::Unreadable).contains(&self)
            || self == Self::Included
            || self >= Self::OverEmr
    }

    fn title(self, language: Language) -> &'static str {
        let message = match self {
            Self::Refused => message!("notes-hadoop-would-refuse"),
            Self::Tags => message!("notes-misspelt-misplaced-tags"),
            Self::OddCharacter => message!("notes-odd-white-space"),
            Self::AmountIgnored => message!("notes-amounts-hadoop-cannot"),
            Self::Fragment => message!("notes-without-one-configuration"),
            Self::OverEmr => message!("notes-values-assumed-from"),
            Self::OverDataproc => message!("notes-values-assumed-from-dataprocs"),
            Self::OverStock => message!("notes-values-assumed-from-hadoops"),
            Self::NoLabelledNodes => message!("notes-default-label-none"),
            Self::Unheeded => {
                message!("notes-settings-hadoop-does")
            }
            Self::Release => message!("notes-played-hadoop-3"),
            Self::Misspelt => {
                message!("notes-misspelt-keys-which")
            }
            Self::LacksRoot => message!("notes-keys-lack-root"),
            Self::NoSuchQueue => message!("notes-settings-queue-does"),
            Self::Unreadable => message!("notes-lines-not-key"),
            Self::NoApps => message!("notes-queues-whose-app"),
            Self::AmShareAboveOne => message!("notes-maximum-am-resource"),
            Self::NotBoolean => message!("notes-values-neither-true"),
            Self::Overridden => {
                message!("notes-duplicate-keys-where")
            }
            Self::Final => message!("notes-duplicate-keys-lose"),
            Self::OnParent => message!("notes-leaf-settings-parent"),
            Self::Unknown => message!("notes-keys-hadoop-3"),
            Self::NotModelled => message!("notes-settings-yarnscope-does"),
            Self::Included => message!("notes-included-files-not"),
            Self::InSiteFile => message!("notes-schedulers-own-keys"),
        };
        message.text(language)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Subject {
    name: String,
    likely: Option<String>,
    why: Option<String>,
}

#[derive(Clone)]
pub struct Notes {
    source: Arc<Source>,
    bytes: BTreeMap<Kind, BTreeMap<Subject, Vec<usize>>>,
}

impl Notes {
    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), bytes: BTreeMap::new() }
    }

    /// `name` is printed, so it is a scheduler's key or a queue, and never a value.
    pub fn add(&mut self, kind: Kind, name: &str, byte: usize) {
        self.add_with_likely(kind, name, None, byte);
    }

    pub fn add_with_likely(&mut self, kind: Kind, name: &str, likely: Option<&str>, byte: usize) {
        self.push(
            kind,
            Subject { name: name.into(), likely: likely.map(Into::into), why: None },
            Some(byte),
        );
    }

    pub fn explain(&mut self, kind: Kind, name: &str, why: String, byte: usize) {
        let name = name.trim_start_matches(super::PREFIX).into();
        self.push(kind, Subject { name, likely: None, why: Some(why) }, Some(byte));
    }

    /// For a `setting` that is nowhere in the file.
    pub fn assume(&mut self, kind: Kind, setting: String) {
        self.push(kind, Subject { name: setting, likely: None, why: None }, None);
    }

    fn push(&mut self, kind: Kind, subject: Subject, byte: Option<usize>) {
        self.bytes.entry(kind).or_default().entry(subject).or_default().extend(byte);
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.bytes.contains_key(&kind)
    }

    /// One warning for each kind.
    pub fn warnings(&self) -> Vec<Problem> {
        let language = Language::of_reader();
        let warning = |(kind, subjects): (&Kind, &BTreeMap<Subject, Vec<usize>>)| {
            let problem =
                Problem::new(kind.title(language)).help(self.rows(subjects, language).join("\n"));
            match subjects.values().flatten().min() {
                Some(first) => problem.warning().discreetly_at(&self.source, *first),
                None => problem.note(),
            }
        };
        self.bytes.iter().map(warning).collect()
    }

    /// Adds the slips that may have caused an error to its help.
    pub fn add_suspects(&self, mut problem: Problem) -> Problem {
        let mut lines: Vec<String> = problem.help.take().into_iter().collect();
        for (kind, subjects) in self.bytes.iter().filter(|(kind, _)| kind.hides_a_setting()) {
            lines.push(say!("notes-see-also", of_reader = kind.title(Language::of_reader())));
            lines.extend(
                self.rows(subjects, Language::of_reader()).iter().map(|row| format!("  {row}")),
            );
        }
        if lines.is_empty() { problem } else { problem.help(lines.join("\n")) }
    }

    fn rows(&self, subjects: &BTreeMap<Subject, Vec<usize>>, language: Language) -> Vec<String> {
        const MOST_ROWS: usize = 40;
        let newlines: Vec<usize> = self.source.text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |byte: &usize| newlines.partition_point(|newline| newline < byte) + 1;
        let mut placed: Vec<(Vec<usize>, &Subject)> = Vec::new();
        for (subject, bytes) in subjects {
            let mut lines: Vec<usize> = bytes.iter().map(line_of).collect();
            lines.sort_unstable();
            lines.dedup();
            placed.push((lines, subject));
        }
        placed.sort();
        let mut rows: Vec<String> = (placed.iter().take(MOST_ROWS))
            .map(|(lines, subject)| row(lines, subject, language))
            .collect();
        if let more @ 1.. = placed.len().saturating_sub(MOST_ROWS) {
            rows.push(tr!(language, "notes-more", more));
        }
        rows
    }
}

fn row(lines: &[usize], Subject { name, likely, why }: &Subject, language: Language) -> String {
    const MOST_LINES: usize = 4;
    let listed: Vec<String> = lines.iter().take(MOST_LINES).map(usize::to_string).collect();
    let listed = listed.join(phrase!(language, "mark-comma-2"));
    let (count, more) = (lines.len(), lines.len().saturating_sub(MOST_LINES));
    let place = match count {
        1 => tr!(language, "notes-line", listed),
        2..=MOST_LINES => tr!(language, "notes-lines", listed),
        _ => tr!(language, "notes-lines-more", listed, more, count),
    };
    let name = &match why.as_ref() {
        Some(why) if !name.is_empty() => tr!(language, "notes-name-why", name, why),
        why => why.unwrap_or(name).clone(),
    };
    match likely {
        _ if lines.is_empty() => name.clone(),
        _ if name.is_empty() => place,
        None => tr!(language, "notes-place-name", place, name),
        Some(likely) => tr!(language, "notes-did-you-mean", place, name, likely),
    }
}
