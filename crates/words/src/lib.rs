//! All that yarnscope says, in one Fluent catalogue for each language.
//!
//! Code names a message by its id. An id that no catalogue has does not compile, and nor does a
//! message that is not given each of its variables.

mod message;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use message::Message;

include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// A message to be worded later, as in a table.
#[macro_export]
macro_rules! message {
    ($id:literal) => {{
        const MESSAGE: $crate::Message = $crate::Message::named($id, None);
        MESSAGE
    }};
}

/// A message as a `String`: `tr!(language, "id", count, name = path.display())`.
#[macro_export]
macro_rules! tr {
    ($language:expr, $id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        const MESSAGE: $crate::Message = $crate::Message::named($id, Some(&[$(stringify!($name)),*]));
        MESSAGE.format($language, &[$((stringify!($name), &&$crate::value!($name $(, $value)?))),*])
    }};
}

/// A message without variables, as a `&'static str`.
#[macro_export]
macro_rules! phrase {
    ($language:expr, $id:literal) => {{
        const MESSAGE: $crate::Message = $crate::Message::named($id, Some(&[]));
        MESSAGE.text($language)
    }};
}

/// As [`tr`], in the reader's language. For errors and warnings.
#[macro_export]
macro_rules! say {
    ($($message:tt)*) => { $crate::tr!($crate::Language::of_reader(), $($message)*) };
}

/// As [`phrase`], in the reader's language.
#[macro_export]
macro_rules! said {
    ($id:literal) => {
        $crate::phrase!($crate::Language::of_reader(), $id)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! value {
    ($name:ident) => {
        $name
    };
    ($name:ident, $value:expr) => {
        $value
    };
}

static READERS: AtomicUsize = AtomicUsize::new(0);

impl Language {
    /// By a code or a locale, such as `zh` or `zh_CN.UTF-8`.
    pub fn of(locale: &str) -> Option<Self> {
        let code = locale.split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// The language of whoever runs this process.
    pub fn of_reader() -> Self {
        Self::ALL[READERS.load(Ordering::Relaxed)]
    }

    pub fn make_the_readers(self) {
        READERS.store(self as usize, Ordering::Relaxed);
    }

    pub fn code(self) -> &'static str {
        Self::CODES[self as usize]
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::COUNT]
    }

    /// The id and the text of each message whose id starts with `prefix`.
    pub fn texts_from(self, prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        MESSAGES
            .iter()
            .filter(move |it| it.id.starts_with(prefix))
            .map(move |it| (it.id, it.text(self)))
    }
}

impl From<Language> for &'static str {
    fn from(language: Language) -> Self {
        language.code()
    }
}
