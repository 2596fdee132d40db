//! From an author's text to coloured phrases and their marks, and how long they take to read.

use unicode_width::UnicodeWidthChar;
use yarnscope_core::{error::Result, sorting::Sorting};

use super::{Direction, Ink, Phrase, Target, Tone, Words, names};

const TONES: [(&str, Tone); 3] =
    [("limit", Tone::Limit), ("refusal", Tone::Refusal), ("pass", Tone::Pass)];

/// The time for the eye to find a line, and to go back to the picture.
const GLANCE_S: f64 = 0.9;
const LATIN_PER_S: f64 = 18.0;
const CHINESE_PER_S: f64 = 7.0;

/// Words, and the byte at which each of their marks starts.
#[derive(Clone, Debug, Default)]
pub struct Marked {
    pub words: Words,
    pub marks: Vec<(usize, Mark)>,
}

/// What may tie a word to the picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// As the author wrote it.
    Name(String),
    Value(String),
    /// The colour of a grant or of a refusal.
    Answer,
    Owner(Target),
}

/// A name that takes a colour wherever it stands, or with `is_strong` where it is all that is bold.
pub struct Owner<'a> {
    pub name: &'a str,
    pub ink: Ink,
    pub target: Option<Target>,
    pub is_strong: bool,
}

/// Reads `*strong*`, `[limit|tone]`, `[@name|tie]` and `{placeholder}`, whose values are never read as
/// markup. A doubled `*`, `[`, `{` or `}` stands for itself.
pub fn compose(
    text: &str,
    owners: &[Owner],
    value_of: &dyn Fn(&str) -> Result<String>,
) -> Result<Marked> {
    let Marked { mut words, mut marks } = Marked::default();
    let mut open: Vec<(Tone, char)> = Vec::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let (written, after) = rest.split_at(character.len_utf8());
        let (tone, closer) = open.last().map_or((Tone::Plain, None), |open| (open.0, Some(open.1)));
        let byte = || words.iter().map(|phrase| phrase.text.len()).sum();
        rest = after;
        if "*[{}".contains(character) && after.starts_with(character) {
            rest = &after[1..];
            append(&mut words, written, tone);
        } else if closer == Some(character) {
            open.pop();
        } else if character == '{' {
            let (name, after) = after.split_once('}').ok_or_else(|| unclosed("{", "}"))?;
            marks.push((byte(), Mark::Value(name.trim().into())));
            append(&mut words, &value_of(name.trim())?, tone);
            rest = after;
        } else if tone == Tone::Plain && character == '*' && opens_strong(after) {
            open.push((Tone::Strong, '*'));
        } else if character == '['
            && let Some((colour, tie, after)) = bracket(after)
        {
            let own =
                if colour.is_empty() { None } else { Some(names::pick("tone", colour, &TONES)?) };
            let answer = matches!(own, Some(Tone::Pass | Tone::Refusal)).then_some(Mark::Answer);
            marks.extend(
                tie.map(|name| Mark::Name(name.trim().into()))
                    .or(answer)
                    .map(|mark| (byte(), mark)),
            );
            open.push((own.unwrap_or(tone), ']'));
            rest = after;
        } else {
            append(&mut words, if character.is_control() { " " } else { written }, tone);
        }
    }
    match open.last() {
        Some((_, ']')) => Err(unclosed("[", "]")),
        Some(_) => Err(unclosed("*", "*")),
        None => Ok(with_owners(Marked { words, marks }, owners)),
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

/// The tone and the tie that follow a `[`, and the words after them.
fn bracket(text: &str) -> Option<(&str, Option<&str>, &str)> {
    let (head, after) =
        text.split_once('|').filter(|(head, _)| !head.is_empty() && !head.contains(['[', ']']))?;
    let (tone, tie) = head.split_once('@').map_or((head, None), |(tone, tie)| (tone, Some(tie)));
    let is_markup = match tie {
        // Not an address, such as [me@example.org|x].
        Some(_) => tone.is_empty() || TONES.iter().any(|known| known.0 == tone),
        None => tone.chars().all(|letter| letter.is_ascii_alphabetic()),
    };
    is_markup.then_some((tone, tie, after))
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

fn with_owners(Marked { words, mut marks }: Marked, owners: &[Owner]) -> Marked {
    let (mut coloured, mut end) = (Words::new(), 0);
    for Phrase { text, tone } in words {
        let mut rest = text.as_str();
        end += text.len();
        while let Some((at, owner)) = first_owner(rest, tone, owners) {
            marks.extend(owner.target.map(|target| (end - rest.len() + at, Mark::Owner(target))));
            append(&mut coloured, &rest[..at], tone);
            append(&mut coloured, owner.name, Tone::Owner(owner.ink));
            rest = &rest[at + owner.name.len()..];
        }
        append(&mut coloured, rest, tone);
    }
    marks.order_by_key(|mark| mark.0);
    Marked { words: coloured, marks }
}

/// The first name that stands as a word of its own, and its place.
fn first_owner<'a>(text: &str, tone: Tone, owners: &'a [Owner]) -> Option<(usize, &'a Owner<'a>)> {
    if tone == Tone::Strong {
        return owners
            .iter()
            .find(|owner| owner.is_strong && owner.name == text)
            .map(|owner| (0, owner));
    }
    let joins = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let find = |owner: &'a Owner<'a>| {
        let (at, _) = text.match_indices(owner.name).find(|(at, name)| {
            !text[..*at].ends_with(joins) && !text[at + name.len()..].starts_with(joins)
        })?;
        Some((at, owner))
    };
    // A user called "a" would colour the article.
    let named = owners
        .iter()
        .filter(|owner| tone == Tone::Plain && !owner.is_strong && owner.name.len() > 1);
    named.filter_map(find).min_by_key(|(at, owner)| (*at, std::cmp::Reverse(owner.name.len())))
}

pub fn is_chinese(text: &str) -> bool {
    text.contains(|letter| ('\u{4E00}'..='\u{9FFF}').contains(&letter))
}

pub fn plain(words: &[Phrase]) -> String {
    words.iter().map(|phrase| phrase.text.as_str()).collect()
}

pub fn reading_s(text: &str) -> f64 {
    let per_s = |letter: char| if letter.width() == Some(2) { CHINESE_PER_S } else { LATIN_PER_S };
    text.chars().map(|letter| 1.0 / per_s(letter)).sum()
}

/// What a card says that was not on stage `before`.
pub fn of_card<'a>(direction: &'a Direction, before: Option<&Direction>) -> Vec<&'a Words> {
    let (Some(card), mut fresh) = (&direction.card, Vec::new()) else { return Vec::new() };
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
    fresh
}

/// What the eye needs in a beat besides its script: for a new title, a figure and callouts.
pub fn looking_s(direction: &Direction, before: Option<&Direction>) -> f64 {
    let has_new_title = before.is_none_or(|before| before.title != direction.title);
    let earlier = before.and_then(|before| before.card.as_ref());
    GLANCE_S * if has_new_title { 2.0 } else { 1.0 }
        + direction.card.as_ref().map_or(0.0, |card| card.looking_s(earlier))
        + direction.callouts.iter().map(|callout| reading_s(&plain(&callout.words))).sum::<f64>()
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
        let user =
            |(name, index)| Owner { name, ink: Ink::User(index), target: None, is_strong: false };
        let users = [("alice", 0), ("张三", 1)].map(user);
        let words = compose(text, &users, &|name| Ok(format!("*{name}*"))).unwrap().words;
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
        for text in
            ["2 * 3 * 4", "root.*", "[memory=4096,vcores=4]", "a | b]", "[me@example.org|x]"]
        {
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
            [Tone::Owner(Ink::User(0)), Tone::Plain, Tone::Owner(Ink::User(1))]
        );
    }

    #[test]
    fn a_tie_keeps_the_colour_round_it_and_knows_its_place() {
        let marked = compose("是[@cut|*a* b]，[pass@fly|{x}]", &[], &|_| Ok("9".into())).unwrap();
        let tones = Vec::from_iter(marked.words.iter().map(|phrase| phrase.tone));
        assert_eq!(tones, [Tone::Plain, Tone::Strong, Tone::Plain, Tone::Pass]);
        let [cut, fly] = ["cut", "fly"].map(|name| Mark::Name(name.into()));
        assert_eq!(marked.marks, [(3, cut), (9, fly), (9, Mark::Value("x".into()))]);
    }

    #[test]
    fn broken_markup_is_refused() {
        for text in ["{alice.limit", "[limit|open", "[limt|x]"] {
            assert!(compose(text, &[], &|_| Ok(String::new())).is_err(), "{text}");
        }
    }
}
