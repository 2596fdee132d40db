//! Mistakes on the command line. clap words them in English only.

use std::{error::Error, process::ExitCode};

use clap::error::{ContextKind, ErrorKind};
use yarnscope_core::error::Problem;
use yarnscope_words::Language;

/// By `--lang`. It has to be known before the arguments are parsed, since that can fail.
pub fn named_language() -> Option<Language> {
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let asked = words.array_windows().rev().find_map(|[before, word]| {
        word.strip_prefix("--lang=").or((before == "--lang").then_some(word))
    });
    asked.and_then(Language::of)
}

pub fn language() -> Language {
    named_language().or_else(|| Language::of(&sys_locale::get_locale()?)).unwrap_or_default()
}

pub fn report(error: &clap::Error) -> ExitCode {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let (problem, choices) = match error.kind() {
        _ if Language::of_reader() == Language::En => error.exit(),
        ErrorKind::InvalidValue if value.is_empty() => {
            (say!("usage-missing-argument", argument), part(ContextKind::ValidValue))
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            (say!("usage-invalid-value", value, argument), part(ContextKind::ValidValue))
        }
        ErrorKind::UnknownArgument => {
            (say!("usage-unknown-argument", argument), part(ContextKind::SuggestedArg))
        }
        ErrorKind::MissingRequiredArgument => {
            (say!("usage-missing-argument", argument), String::new())
        }
        ErrorKind::ArgumentConflict => {
            (say!("usage-conflict", argument, other = part(ContextKind::PriorArg)), String::new())
        }
        _ => error.exit(),
    };
    let problem = Problem::new(problem)
        .help(error.source().map_or_else(|| say!("usage-see-help"), ToString::to_string));
    match choices.is_empty() {
        true => problem.print(),
        false => problem.suggest(&value, choices.split(", ")).print(),
    }
    ExitCode::from(2)
}
