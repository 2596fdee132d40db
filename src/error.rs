//! Errors and warnings for the user, with the place in the file where there is one.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// A file's name, as the user gave it, and its text.
#[derive(Debug, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub is_warning: bool,
    pub message: String,
    pub help: Option<String>,
    /// The file, and the bytes at fault.
    pub place: Option<(Arc<Source>, Range<usize>)>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { is_warning: false, message: message.into(), help: None, place: None }
    }

    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn at(self, source: &Arc<Source>, bytes: Range<usize>) -> Self {
        Self { place: Some((source.clone(), bytes)), ..self }
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some((source, bytes)) = &self.place {
            let mark = AnnotationKind::Primary.span(bytes.clone());
            group =
                group.element(Snippet::source(&source.text).path(&source.name).annotation(mark));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }

    /// Prints to standard error, in colour on a terminal.
    pub fn print(&self) {
        use std::io::Write;
        // There is nowhere left to report a closed standard error.
        let _ = writeln!(anstream::stderr(), "{}", self.render(&Renderer::styled()));
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Problem {}
