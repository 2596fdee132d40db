//! A file's keys and values, as Hadoop holds them, and which of them have been asked for.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Topic, Unread, Value, java_fraction, java_whole},
    source::Source,
};

use super::{
    PREFIX, forms,
    notes::{Kind, Notes, is_odd, with_odd_shown},
};

struct Setting {
    value: String,
    byte: usize,
}

pub struct Settings {
    source: Arc<Source>,
    by_key: BTreeMap<String, Setting>,
    finals: BTreeSet<String>,
    /// The keys that have been asked for; the rest may get a warning.
    taken: BTreeSet<String>,
    /// The keys that change something that is not modelled.
    pub left_out: BTreeMap<String, Topic>,
    pub notes: Notes,
    pub is_reply: bool,
}

/// What has been asked for and said so far.
pub struct Progress(BTreeSet<String>, BTreeMap<String, Topic>, Notes);

/// To Java, a no-break space is a letter like any other.
pub fn java_trim(text: &str) -> &str {
    text.trim_matches(|letter| letter <= ' ')
}

impl Settings {
    pub fn read(source: &Arc<Source>) -> Result<Self> {
        let mut settings = Self {
            source: source.clone(),
            by_key: BTreeMap::new(),
            finals: BTreeSet::new(),
            taken: BTreeSet::new(),
            left_out: BTreeMap::new(),
            notes: Notes::new(source),
            is_reply: false,
        };
        forms::read(&mut settings)?;
        Ok(settings)
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// An empty value sets nothing, but can still be final.
    pub fn add(&mut self, key: &str, value: &str, byte: usize, is_final: bool) {
        let (earlier, is_settled) = (self.by_key.get(key), self.finals.contains(key));
        let is_change = !value.is_empty() && earlier.is_none_or(|it| it.value != value);
        match (key.strip_prefix(PREFIX).filter(|_| is_change), earlier) {
            (Some(name), _) if is_settled => self.notes.add(Kind::Final, name, byte),
            (Some(name), Some(earlier)) => self.notes.add(Kind::Overridden, name, earlier.byte),
            _ => {}
        }
        if !(is_settled || value.is_empty() || key.is_empty()) {
            self.by_key.insert(key.into(), Setting { value: value.into(), byte });
        }
        if is_final {
            self.finals.insert(key.into());
        }
    }

    pub fn keys_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let keys = self.by_key.range(prefix.to_owned()..).map(|(key, _)| key.as_str());
        keys.take_while(move |key| key.starts_with(prefix))
    }

    /// The keys that nobody has asked for, with their places.
    pub fn untaken(&self) -> Vec<(String, usize)> {
        let left = self.by_key.iter().filter(|(key, _)| !self.taken.contains(*key));
        left.map(|(key, setting)| (key.clone(), setting.byte)).collect()
    }

    pub fn byte_of(&self, key: &str) -> Option<usize> {
        Some(self.by_key.get(key)?.byte)
    }

    /// The value, trimmed but not expanded. This does not count as asking for it.
    pub fn written(&self, key: &str) -> Option<&str> {
        Some(java_trim(&self.by_key.get(key)?.value))
    }

    /// Whether the value is this word, in any case of letters.
    pub fn is(&self, key: &str, word: &str) -> bool {
        self.written(key).is_some_and(|value| value.eq_ignore_ascii_case(word))
    }

    pub fn progress(&self) -> Progress {
        Progress(self.taken.clone(), self.left_out.clone(), self.notes.clone())
    }

    pub fn go_back_to(&mut self, Progress(taken, left_out, notes): Progress) {
        (self.taken, self.left_out, self.notes) = (taken, left_out, notes);
    }

    /// As if the key had not been asked for.
    pub fn put_back(&mut self, key: &str) {
        self.taken.remove(key);
    }

    pub fn remove(&mut self, key: &str) {
        self.by_key.remove(key);
    }

    pub fn dismiss(&mut self, key: &str) {
        self.taken.insert(key.into());
    }

    /// Warns of `key`, if it is set, under `name`.
    pub fn note(&mut self, kind: Kind, key: &str, name: &str) {
        if let Some(byte) = self.byte_of(key) {
            self.dismiss(key);
            self.notes.add(kind, name, byte);
        }
    }

    /// Warns of `key`, if it is set, with a reason of its own.
    pub fn explain(&mut self, kind: Kind, key: &str, why: String) {
        if let Some(byte) = self.byte_of(key) {
            self.dismiss(key);
            self.notes.explain(kind, key.trim_start_matches(PREFIX), why, byte);
        }
    }

    /// Warns that `key`, if it is set, is not modelled.
    pub fn leave_out(&mut self, topic: Topic, key: &str, name: &str) {
        if self.by_key.contains_key(key) {
            self.left_out.insert(key.into(), topic);
            self.note(Kind::NotModelled, key, name);
        }
    }

    /// Points at the first of `keys` that is set.
    pub fn point(&self, keys: &[&str], problem: Problem) -> Problem {
        let byte = keys.iter().find_map(|key| self.byte_of(key));
        problem.discreetly_at(&self.source, byte.unwrap_or(0))
    }

    /// The value, expanded but not trimmed.
    pub fn take_untrimmed(&mut self, key: &str) -> Result<Option<String>> {
        let Some(written) = self.by_key.get(key).map(|setting| setting.value.clone()) else {
            return Ok(None);
        };
        self.dismiss(key);
        self.expand(&written).map(Some).map_err(|cause| {
            let problem = Problem::new(say!("settings-cannot-expand", key, cause));
            self.point(&[key], problem.help(said!("settings-if-file-template")))
        })
    }

    /// The value, expanded and trimmed, through `parse`.
    pub fn take<T>(
        &mut self,
        key: &str,
        mut parse: impl FnMut(&str) -> Result<T, Unread>,
    ) -> Result<Option<T>> {
        let Some(value) = self.take_untrimmed(key)? else { return Ok(None) };
        let (name, value) = (key.trim_start_matches(PREFIX), java_trim(&value));
        let mut parsed = parse(value);
        if let Some(odd) = value.chars().find(|letter| !letter.is_ascii() && is_odd(*letter)) {
            let odd = with_odd_shown(&odd.to_string());
            if value.contains(|it: char| !it.is_ascii() && it.is_whitespace())
                && !matches!(parsed, Err(Unread::NotBoolean))
            {
                parsed = parse(value.trim());
                let why = say!("settings-value-holds-which", odd);
                self.explain(Kind::Refused, key, why);
            } else {
                self.explain(Kind::OddCharacter, key, say!("settings-value-holds", odd));
            }
        }
        match parsed {
            Ok(value) => return Ok(Some(value)),
            Err(Unread::NotBoolean) => self.note(Kind::NotBoolean, key, name),
            Err(Unread::NotModelled) => self.leave_out(Topic::Other, key, name),
            Err(Unread::Refused(wanted)) => {
                // The value as written: what it expands to may be a secret.
                let written: String =
                    self.written(key).unwrap_or_default().chars().take(80).collect();
                let shown = written.split(' ').map(with_odd_shown).collect::<Vec<_>>().join(" ");
                let message = say!("settings-which-not", key, shown, wanted);
                return Err(self.point(&[key], Problem::new(message)));
            }
        }
        Ok(None)
    }

    pub fn take_value<T: Value>(&mut self, key: &str) -> Result<Option<T>> {
        self.take(key, T::from_property)
    }

    pub fn take_fraction<T: std::str::FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        self.take(key, java_fraction)
    }

    pub fn take_whole<T: TryFrom<i64>>(&mut self, key: &str) -> Result<Option<T>> {
        self.take(key, java_whole)
    }

    /// Replaces each `${key}`, innermost first, as often as Hadoop does.
    fn expand(&mut self, written: &str) -> Result<String, String> {
        const MOST_SUBSTITUTIONS: usize = 20;
        let mut value = written.to_owned();
        for _ in 0..MOST_SUBSTITUTIONS {
            let Some((start, length)) =
                value.rfind("${").and_then(|start| Some((start, value[start..].find('}')?)))
            else {
                return Ok(value);
            };
            let name = &value[start + 2..start + length];
            // This machine's environment is not the ResourceManager's, so only a default can stand.
            let replacement = match name.strip_prefix("env.") {
                Some(variable) => variable.split_once('-').map(|(_, default)| default.to_owned()),
                None => self.by_key.get(name).map(|setting| setting.value.clone()),
            };
            let Some(replacement) = replacement else {
                let name = if written.contains(name) { name } else { "..." };
                return Err(say!("settings-not-set-file", name));
            };
            self.taken.insert(name.into());
            value.replace_range(start..=start + length, &replacement);
            if value.len() > self.source.text.len() {
                break;
            }
        }
        Err(say!("settings-refer-one-another"))
    }
}
