//! One scene file as it is written, and errors in its syntax.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::Deserialize;

use super::{
    Branding, Cluster, Queue, Release, Run, Scheduler, Step, Text, limits::MAX_DEPTH,
    outline::Outline,
};
use crate::{
    error::{Problem, Result},
    source::{Source, byte_at},
};

pub(super) const VERSION: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "Scene", deny_unknown_fields)]
pub struct SceneFile {
    version: u32,
    pub title: Option<Text>,
    logo: Option<String>,
    light_logo: Option<String>,
    accent: Option<String>,
    #[serde(default)]
    colours: BTreeMap<String, String>,
    language: Option<String>,
    pub runs: Option<Vec<Entry>>,
    /// For each of its runs that names none.
    pub hadoop: Option<Release>,
    name: Option<String>,
    cluster: Option<Cluster>,
    scheduler: Option<Scheduler>,
    queues: Option<Vec<Queue>>,
    config: Option<String>,
    steps: Option<Vec<Step>>,
}

#[derive(Deserialize)]
pub enum Entry {
    Run(Box<Run>),
    Include(String),
    /// Runs whose names are their own, as if they stood in an included file.
    Group(Vec<Entry>),
}

/// Whether some line starts a scene, however broken the rest may be.
pub fn looks_like_scene(text: &str) -> bool {
    let after_name = |line| str::trim_start(line).strip_prefix("Scene").map(str::trim_start);
    text.lines().filter_map(after_name).any(|rest| rest.starts_with('('))
}

pub(super) fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        // A level of queues costs `ron` four of its own; this leaves room for the clearer error.
        .with_recursion_limit(4 * MAX_DEPTH + 32)
}

impl SceneFile {
    pub fn parse(source: &Arc<Source>) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(rename = "Scene")]
        struct Versioned {
            version: u32,
        }
        let file: Self = match dialect().from_str(&source.text) {
            Ok(file) => file,
            Err(error) => {
                // A newer scene may have any fields, so its version is the better complaint.
                if let Ok(Versioned { version }) = dialect().from_str(&source.text) {
                    check_version(source, version)?;
                }
                return Err(describe(source, error));
            }
        };
        check_version(source, file.version)?;
        match file.first_run_field() {
            Some(field) if file.runs.is_some() => {
                Err(Problem::new(say!("syntax-scene-runs-cannot", field))
                    .help(said!("syntax-move-into-run"))
                    .at(source, Outline::locate(&source.text, &[field.into()])))
            }
            _ => Ok(file.with_release_in_runs()),
        }
    }

    fn with_release_in_runs(mut self) -> Self {
        fn pass_down(entries: &mut [Entry], release: Option<Release>) {
            for entry in entries {
                match entry {
                    Entry::Run(run) => run.hadoop = run.hadoop.or(release),
                    Entry::Group(entries) => pass_down(entries, release),
                    Entry::Include(_) => {}
                }
            }
        }
        pass_down(self.runs.as_deref_mut().unwrap_or_default(), self.hadoop);
        self
    }

    fn first_run_field(&self) -> Option<&'static str> {
        let fields = [
            ("name", self.name.is_some()),
            ("cluster", self.cluster.is_some()),
            ("scheduler", self.scheduler.is_some()),
            ("queues", self.queues.is_some()),
            ("config", self.config.is_some()),
            ("steps", self.steps.is_some()),
        ];
        fields.into_iter().find_map(|(field, is_written)| is_written.then_some(field))
    }

    pub fn branding(&self) -> Branding {
        let [logo, light_logo, accent, language] =
            [&self.logo, &self.light_logo, &self.accent, &self.language].map(Clone::clone);
        Branding { logo, light_logo, accent, colours: self.colours.clone(), language }
    }

    pub fn into_only_run(self) -> Run {
        Run {
            name: self.name,
            from: None,
            hadoop: self.hadoop,
            cluster: self.cluster.unwrap_or_default(),
            scheduler: self.scheduler.unwrap_or_default(),
            queues: self.queues.unwrap_or_default(),
            config: self.config,
            steps: self.steps.unwrap_or_default(),
        }
    }
}

fn check_version(source: &Arc<Source>, version: u32) -> Result<()> {
    let problem = match version {
        1..=VERSION => return Ok(()),
        0 => Problem::new(said!("syntax-there-no-version"))
            .help(say!("syntax-write-version", version = VERSION)),
        _ => Problem::new(say!("syntax-scene-version-newer", version, version_too = VERSION))
            .help(said!("syntax-update-yarnscope")),
    };
    Err(problem.at(source, Outline::locate(&source.text, &["version".into()])))
}

fn describe(source: &Arc<Source>, error: SpannedError) -> Problem {
    let text = &source.text;
    let [start, end] = [error.span.start, error.span.end].map(|at| byte_at(text, at.line, at.col));
    let mut bytes = start..end;
    let within = |outer: &Option<String>| {
        outer.as_ref().map_or(String::new(), |outer| say!("syntax-in", outer))
    };
    let problem = match &error.code {
        Error::NoSuchStructField { expected, found, outer } => {
            Problem::new(say!("syntax-unknown-field", found, outer = within(outer)))
                .suggest(found, expected.iter().copied())
        }
        Error::NoSuchEnumVariant { expected, found, outer } => {
            let is_step = outer.as_deref() == Some("Step");
            Problem::new(if is_step {
                say!("syntax-unknown-step", found)
            } else {
                say!("syntax-unknown-name", found)
            })
            .suggest(found, expected.iter().copied())
        }
        Error::MissingStructField { field, outer } => {
            Problem::new(say!("syntax-missing-field", field, outer = within(outer)))
        }
        Error::DuplicateStructField { field, .. } => {
            Problem::new(say!("syntax-field-given-twice", field))
        }
        Error::ExpectedNamedStructLike("Scene")
        | Error::ExpectedDifferentStructName { expected: "Scene", .. } => {
            return Problem::new(said!("syntax-not-scene"))
                .help(said!("syntax-scene-starts-scene"))
                .discreetly_at(source, bytes.end);
        }
        Error::ExceededRecursionLimit => {
            Problem::new(say!("syntax-nested-too-deeply", max_depth = MAX_DEPTH))
        }
        Error::IntegerOutOfBounds if text[..bytes.start].ends_with('-') => {
            bytes.start -= 1;
            Problem::new(said!("syntax-number-cannot-negative"))
        }
        Error::SuggestRawIdentifier(word) => {
            bytes = next_token(text, bytes);
            if word.starts_with(char::is_alphabetic) {
                Problem::new(say!("syntax-not-name-scene", word))
                    .help(say!("syntax-names-underscores", word = word.replace(['-', '.'], "_")))
            } else {
                Problem::new(say!("syntax-needs-fields-name", word))
                    .help(said!("syntax-each-value-follows"))
            }
        }
        Error::ExpectedComma if follows_a_digit(text, next_token(text, bytes.clone())) => {
            bytes = next_token(text, bytes);
            Problem::new(said!("syntax-expected-whole-number"))
                .help(said!("syntax-fields-name-gives"))
        }
        other => {
            bytes = next_token(text, bytes);
            let mut message = other.to_string();
            if let Some(first) = message.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            let problem = Problem::new(say!("syntax-other", cause = message));
            match text[bytes.start..].chars().next() {
                Some(
                    '，' | '：' | '（' | '）' | '“' | '”' | '【' | '】' | '\u{3000}' | '\u{a0}',
                ) => problem.help(said!("syntax-ron-needs-plain")),
                _ => problem,
            }
        }
    };
    problem.at(source, bytes)
}

/// Whether the token carries on from a number, as in `1.5` or `4g`.
fn follows_a_digit(text: &str, token: Range<usize>) -> bool {
    !token.is_empty() && text[..token.start].ends_with(|letter: char| letter.is_ascii_digit())
}

/// `ron` often reports the blank before the token that it could not read.
fn next_token(text: &str, bytes: Range<usize>) -> Range<usize> {
    let reported = text.get(bytes.clone()).unwrap_or("");
    let is_punctuation = matches!(reported.trim(), "" | ":" | "," | "(" | "[");
    if !is_punctuation && !reported.contains('\n') {
        return bytes;
    }
    let rest = &text[bytes.end..];
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.-\"".contains(letter);
    bytes.end..bytes.end + rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())
}
