//! From an author's text to coloured phrases, and how long they take to read.

use unicode_width::UnicodeWidthChar;
use yarnscope_core::{error::Result, trace::UserId};

use super::{Direction, Phrase, Tone, Words, names};

const TONES: [(&str, Tone); 3] =
    [("limit", Tone::Limit), ("refusal", Tone::Refusal), ("pass", Tone::Pass)];

/// The time for the eye to find a line, and to go back to the picture.
const GLANCE_S: f64 = 0.9;
const LATIN_PER_S: f64 = 18.0;
const CHINESE_PER_S: f64 = 7.0;

/// Reads `*strong*`, `[limit|tone]` and `{placeholder}`, whose values are never read as markup.
/// A doubled `*`, `[`, `{` or `}` stands for itself.
pub fn compose(
    text: &str,
    users: &[String],
    value_of: &dyn Fn(&str) -> Result<String>,
) -> Result<Words> {
    let mut words = Words::new();
    let mut open: Option<(Tone, char)> = None;
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let (written, after) = rest.split_at(character.len_utf8());
        let tone = open.map_or(Tone::Plain, |(tone, _)| tone);
        rest = after;
        if "*[{}".contains(character) && after.starts_with(character) {
            rest = &after[1..];
            append(&mut words, written, tone);
        } else if open.is_some_and(|(_, closer)| closer == character) {
            open = None;
        } else if character == '{' {
            let (name, after) = after.split_once('}').ok_or_else(|| unclosed("{", "}"))?;
            append(&mut words, &value_of(name.trim())?, tone);
            rest = after;
        } else if open.is_none() && character == '*' && opens_strong(after) {
            open = Some((Tone::Strong, '*'));
        } else if let Some((name, after)) = tone_name(after).filter(|_| character == '[') {
            open = Some((names::pick("tone", name, &TONES)?, ']'));
            rest = after;
        } else {
            append(&mut words, if character.is_control() { " " } else { written }, tone);
        }
    }
    match open {
        Some((_, ']')) => Err(unclosed("[", "]")),
        Some(_) => Err(unclosed("*", "*")),
        None => Ok(colour_users(words, users)),
    }
}

fn unclosed(opener: &str, closer: &str) -> yarnscope_core::error::Problem {
    yarnscope_core::error::Problem::new(say!("words-text-no-closing", opener, closer))
        .help(say!("words-write-character-itself", opener))
}

/// A star before a space, or with no other after it, is only a star: "2 * 3".
fn opens_strong(after: &str) -> bool {
    !after.starts_with(' ') && after.contains('*')
}

fn tone_name(text: &str) -> Option<(&str, &str)> {
    let (name, after) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphabetic())?);
    Some((name, after.strip_prefix('|')?)).filter(|_| !name.is_empty())
}

fn append(words: &mut Words, text: &str, tone: Tone) {
    match words.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.tone == tone => last.text.push_str(text),
        _ => words.push(Phrase { text: text.into(), tone }),
    }
}

pub fn literal(text: &str) -> Words {
    let mut words = Words::new();
    append(&mut words, text, Tone::Plain);
    words
}

fn colour_users(words: Words, users: &[String]) -> Words {
    let mut coloured = Words::new();
    for Phrase { text, tone } in words {
        let mut rest = text.as_str();
        while let Some((at, length, user)) = first_user(rest, users).filter(|_| tone == Tone::Plain)
        {
            append(&mut coloured, &rest[..at], tone);
            append(&mut coloured, &rest[at..at + length], Tone::User(user));
            rest = &rest[at + length..];
        }
        append(&mut coloured, rest, tone);
    }
    coloured
}

/// The place and length of the first user's name that stands as a word of its own.
fn first_user(text: &str, users: &[String]) -> Option<(usize, usize, UserId)> {
    let joins = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let find = |(index, name): (usize, &String)| {
        let (at, _) = text.match_indices(name.as_str()).find(|(at, _)| {
            !text[..*at].ends_with(joins) && !text[at + name.len()..].starts_with(joins)
        })?;
        Some((at, name.len(), UserId(index as u32)))
    };
    // A user called "a" would colour the article.
    let named = users.iter().enumerate().filter(|(_, name)| name.len() > 1);
    named.filter_map(find).min_by_key(|(at, length, _)| (*at, std::cmp::Reverse(*length)))
}

pub fn plain(words: &[Phrase]) -> String {
    words.iter().map(|phrase| phrase.text.as_str()).collect()
}

pub fn reading_s(text: &str) -> f64 {
    let per_s = |letter: char| if letter.width() == Some(2) { CHINESE_PER_S } else { LATIN_PER_S };
    text.chars().map(|letter| 1.0 / per_s(letter)).sum()
}

/// What a card says that was not on stage `before`, and then the caption.
pub fn fresh_words<'a>(direction: &'a Direction, before: Option<&Direction>) -> Vec<&'a Words> {
    let mut fresh = Vec::new();
    if let Some(card) = &direction.card {
        let earlier = before.and_then(|before| before.card.as_ref());
        let earlier = earlier.filter(|earlier| earlier.title == card.title);
        if earlier.is_none() {
            // Over code, the kicker is a file's name.
            let is_code = matches!(card.figure.as_deref(), Some(super::Figure::Code(_)));
            fresh.extend([&card.kicker, &card.title].into_iter().skip(usize::from(is_code)));
        }
        let seen = earlier.filter(|earlier| earlier.lines == card.lines);
        let seen = seen.map_or(0, |earlier| earlier.lines_shown);
        fresh.extend(card.lines.iter().take(card.lines_shown).skip(seen));
    }
    fresh.push(&direction.caption);
    fresh
}

pub fn fresh_reading_s(direction: &Direction, before: Option<&Direction>) -> f64 {
    let mut fresh = fresh_words(direction, before);
    let has_new_title = before.is_none_or(|before| before.title != direction.title);
    let glances = if has_new_title { 2.0 } else { 1.0 };
    let earlier = before.and_then(|before| before.card.as_ref());
    let looking_s = direction.card.as_ref().map_or(0.0, |card| card.looking_s(earlier));
    fresh.extend(direction.callouts.iter().map(|callout| &callout.words));
    glances * GLANCE_S
        + looking_s
        + fresh.into_iter().map(|words| reading_s(&plain(words))).sum::<f64>()
}

/// `text`, cut with an ellipsis where it is wider than `columns` Latin letters.
pub fn shortened(text: &str, columns: usize) -> String {
    let (text, mut width) = (yarnscope_core::naming::without_cluster(text), 0);
    let mut fits = |letter: &char| {
        width += letter.width().unwrap_or(0);
        width <= columns
    };
    let kept: String = text.chars().take_while(&mut fits).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn phrases(text: &str) -> Vec<(String, Tone)> {
        let users = ["alice".to_string(), "张三".to_string()];
        let words = compose(text, &users, &|name| Ok(format!("*{name}*"))).unwrap();
        words.into_iter().map(|phrase| (phrase.text, phrase.tone)).collect()
    }

    #[test]
    fn markup_gives_tones_and_values_stay_text() {
        let expected = [("is", Tone::Strong), (" ", Tone::Plain), ("at *x*", Tone::Limit)];
        assert_eq!(
            phrases("*is* [limit|at {x}]"),
            expected.map(|(text, tone)| (text.into(), tone))
        );
    }

    #[test]
    fn ordinary_signs_need_no_escape() {
        for text in ["2 * 3 * 4", "root.*", "[memory=4096,vcores=4]", "a | b]"] {
            assert_eq!(phrases(text), [(text.into(), Tone::Plain)]);
        }
        assert_eq!(phrases("{{x}} **y** [[limit|"), [("{x} *y* [limit|".into(), Tone::Plain)]);
    }

    #[test]
    fn users_are_coloured_only_as_whole_words() {
        let tones = |text| phrases(text).into_iter().map(|(_, tone)| tone).collect::<Vec<_>>();
        assert_eq!(tones("malice alice-2"), [Tone::Plain]);
        assert_eq!(
            tones("alice和张三"),
            [Tone::User(UserId(0)), Tone::Plain, Tone::User(UserId(1))]
        );
    }

    #[test]
    fn broken_markup_is_refused() {
        for text in ["{alice.limit", "[limit|open", "[limt|x]"] {
            assert!(compose(text, &[], &|_| Ok(String::new())).is_err(), "{text}");
        }
    }
}
