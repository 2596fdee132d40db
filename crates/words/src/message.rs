//! One message, and its wording in a language.

use fluent_syntax::ast::Entry;
use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt::Display,
    sync::{Mutex, OnceLock, PoisonError},
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use crate::{Language, MESSAGES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    pub(crate) id: &'static str,
    pub(crate) variables: &'static [&'static str],
    /// Its Fluent from the `=` on, in each language. Empty where the language lacks it.
    pub(crate) sources: &'static [&'static str; Language::COUNT],
}

/// It has only the rules of the language.
fn bundle_of(language: Language) -> &'static FluentBundle<FluentResource> {
    static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; Language::COUNT] =
        [const { OnceLock::new() }; _];
    BUNDLES[language as usize].get_or_init(|| {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.code().parse()));
        // The marks for mixed directions would end up in terminals and files.
        bundle.set_use_isolating(false);
        bundle
    })
}

/// Negative where `left` sorts first.
const fn compare(left: &str, right: &str) -> isize {
    let (left, right, mut index) = (left.as_bytes(), right.as_bytes(), 0);
    while index < left.len() && index < right.len() {
        if left[index] != right[index] {
            return left[index] as isize - right[index] as isize;
        }
        index += 1;
    }
    left.len() as isize - right.len() as isize
}

const fn has_all(mut given: &[&str], needed: &[&str]) -> bool {
    let [first, rest @ ..] = needed else { return true };
    let all = given;
    while let [name, others @ ..] = given {
        if compare(name, first) == 0 {
            return has_all(all, rest);
        }
        given = others;
    }
    false
}

impl Message {
    /// For the macros, which call it while compiling.
    #[doc(hidden)]
    pub const fn named(id: &'static str, given: Option<&[&str]>) -> Self {
        let mut rest = MESSAGES;
        while let (before, [known, after @ ..]) = rest.split_at(rest.len() / 2) {
            rest = match compare(id, known.id) {
                ..0 => before,
                1.. => after,
                0 => {
                    if let Some(given) = given {
                        assert!(
                            has_all(given, known.variables),
                            "this message has a variable that it is not given"
                        );
                    }
                    return *known;
                }
            };
        }
        panic!("no catalogue has this message")
    }

    fn parsed(self, language: Language) -> &'static FluentResource {
        static PARSED: Mutex<BTreeMap<(&str, usize), &FluentResource>> =
            Mutex::new(BTreeMap::new());
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        parsed.entry((self.id, language as usize)).or_insert_with(|| {
            let resource =
                FluentResource::try_new(format!("{}{}", self.id, self.sources[language as usize]));
            Box::leak(resource.unwrap_or_else(|(empty, _)| empty).into())
        })
    }

    /// In English where the language lacks it.
    fn worded(self, language: Language, values: Option<&FluentArgs>) -> Cow<'static, str> {
        let word = |language| {
            let pattern = self.parsed(language).entries().find_map(|entry| {
                if let Entry::Message(message) = entry { message.value.as_ref() } else { None }
            })?;
            Some(bundle_of(language).format_pattern(pattern, values, &mut Vec::new()))
        };
        word(language).or_else(|| word(Language::En)).unwrap_or(self.id.into())
    }

    pub fn text(self, language: Language) -> &'static str {
        static JOINED: Mutex<BTreeMap<(&str, usize), &str>> = Mutex::new(BTreeMap::new());
        match self.worded(language, None) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => {
                let mut joined = JOINED.lock().unwrap_or_else(PoisonError::into_inner);
                joined.entry((self.id, language as usize)).or_insert_with(|| text.leak())
            }
        }
    }

    /// A whole number can choose a plural. Every value is written just as it displays.
    pub fn format(self, language: Language, values: &[(&str, &dyn Display)]) -> String {
        let value = |(name, value): &(&str, &dyn Display)| {
            let text = value.to_string();
            let count = text.parse::<u32>().ok().filter(|count| count.to_string() == text);
            (name.to_string(), count.map_or(FluentValue::from(text), FluentValue::from))
        };
        self.worded(language, Some(&values.iter().map(value).collect())).into_owned()
    }

    /// With `{name}` for each variable, for a text whose markup is read before its values are put in.
    pub fn with_placeholders(self, language: Language) -> String {
        let values = self.variables.iter().map(|name| (*name, format!("{{{name}}}")));
        self.worded(language, Some(&values.collect())).into_owned()
    }
}
