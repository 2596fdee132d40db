//! Text that is rewritten step by step, and still knows where each part was written.

use regex::{Captures, Regex};

pub struct Traced {
    pub text: String,
    /// For each byte of `text`, the byte of the written text that it comes from. They never fall.
    pub origins: Vec<usize>,
}

impl Traced {
    pub fn of(written: &str) -> Self {
        Self { text: written.into(), origins: (0..written.len()).collect() }
    }

    /// What a replacement shares with the start and the end of its match keeps its origins. The
    /// rest comes from where the two first differ.
    pub fn replaced(self, pattern: &Regex, with: impl Fn(&Captures) -> String) -> Self {
        let (mut next, mut done) = (Self::of(""), 0);
        for found in pattern.captures_iter(&self.text) {
            let (old, new) = (found.get_match(), with(&found));
            let head = shared_bytes(old.as_str().chars(), new.chars());
            let tail = shared_bytes(old.as_str()[head..].chars().rev(), new[head..].chars().rev());
            let changed = (old.start() + head).min(old.end().saturating_sub(1));
            next.text.extend([&self.text[done..old.start()], &new]);
            next.origins.extend(&self.origins[done..old.start() + head]);
            let origin = self.origins.get(changed).copied().unwrap_or(0);
            next.origins.extend(std::iter::repeat_n(origin, new.len() - head - tail));
            next.origins.extend(&self.origins[old.end() - tail..old.end()]);
            done = old.end();
        }
        next.text += &self.text[done..];
        next.origins.extend(&self.origins[done..]);
        next
    }

    /// `template` may name the pattern's groups, as in `$1`.
    pub fn filled(self, pattern: &Regex, template: &str) -> Self {
        self.replaced(pattern, |found| {
            let mut text = String::new();
            found.expand(template, &mut text);
            text
        })
    }
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(same, _)| same.len_utf8()).sum()
}
