//! When each word is said in a sound, and where the speech may wait.
//!
//! A synthesiser may tell the times. Otherwise the clauses are matched with the sound's pauses, and
//! the words of each share it by their lengths.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;
use yarnscope_film::{speech::SpokenWord, story::SaidWord};

/// A pause belongs to a word that starts this near to its end.
const NEAR_S: f64 = 0.13;
/// Within a clause, a shorter silence may be a part of a consonant.
const HESITATION_S: f64 = 0.2;

/// In a match of clauses with pauses, the cost of a comma with no pause, and of a full stop.
const RUN_ON_COSTS: [f64; 2] = [2.0, 6.0];
/// The cost of a second of pause within a clause, beyond what a consonant explains.
const HESITATION_COST: f64 = 20.0;
const CONSONANT_S: f64 = 0.07;
/// How far the length of a second's words may be from what their letters suggest.
const SPREAD_S: f64 = 0.16;
/// A match is tried with this many earlier clause ends, and pauses.
const REACH: [usize; 2] = [6, 16];
/// Any further clauses are spread evenly, which bounds the work.
const MOST_CLAUSES: usize = 500;

/// `heard_s` are the stretches of sound between its pauses, of which there is one at least.
pub fn said_words(
    words: &[SpokenWord],
    known_s: Option<Vec<f64>>,
    heard_s: &[Range<f64>],
) -> Vec<SaidWord> {
    let starts_s = known_s.unwrap_or_else(|| estimate(words, heard_s));
    let (first_s, last_s) = (heard_s[0].start, heard_s[heard_s.len() - 1].end);
    let mut said: Vec<SaidWord> = Vec::new();
    for (index, (word, start_s)) in words.iter().zip(starts_s).enumerate() {
        if said.last().is_some_and(|last| last.byte == word.byte) {
            continue;
        }
        let earliest_s = said.last().map_or(first_s, |last| last.start_s);
        let opens_clause = index > 0 && run_on_cost(&words[index - 1]).is_some();
        let is_its = |pause_s: &Range<f64>| {
            earliest_s < pause_s.start
                && (pause_s.start.min(pause_s.end - NEAR_S)..pause_s.end + NEAR_S)
                    .contains(&start_s)
                && (opens_clause || pause_s.end - pause_s.start >= HESITATION_S)
        };
        let pauses_s = heard_s.array_windows().map(|[before, after]| before.end..after.start);
        let longer = |one: &Range<f64>, other: &Range<f64>| {
            (one.end - one.start).total_cmp(&(other.end - other.start))
        };
        let (start_s, pause_s) = match pauses_s.filter(is_its).max_by(longer) {
            _ if index == 0 => (first_s, 0.0),
            Some(pause_s) => (pause_s.end, pause_s.end - pause_s.start),
            None => (start_s.clamp(earliest_s, last_s), 0.0),
        };
        said.push(SaidWord { byte: word.byte, start_s, pause_s });
    }
    said
}

/// `None` unless the word ends a clause.
fn run_on_cost(word: &SpokenWord) -> Option<f64> {
    let text = word.text.trim_end();
    let ends_sentence = text.ends_with(['.', '!', '?', '。', '！', '？']);
    (ends_sentence || text.ends_with([',', ':', ';', '，', '：', '；', '、']))
        .then_some(RUN_ON_COSTS[usize::from(ends_sentence)])
}

/// In letters. A clause's last word is drawn out.
fn length(word: &SpokenWord) -> f64 {
    let of_letter = |letter: char| match letter {
        _ if !letter.is_alphanumeric() => 0.0,
        _ if letter.width() == Some(2) => 2.0,
        // As in A-M, where each is a syllable.
        _ if letter.is_uppercase() && !word.text.contains(char::is_lowercase) => 2.5,
        _ => 1.0,
    };
    let drawn_out = if run_on_cost(word).is_some() { 2.0 } else { 0.0 };
    0.5 + drawn_out + word.text.chars().map(of_letter).sum::<f64>()
}

/// The running totals of `lengths`, from 0 to their sum.
fn totals(lengths: impl Iterator<Item = f64>) -> Vec<f64> {
    let add = |total: &mut f64, length| {
        {
            let _: () = *total += length;
            Some(())
        }
        .map(|()| *total)
    };
    [0.0].into_iter().chain(lengths).scan(0.0, add).collect()
}

fn estimate(words: &[SpokenWord], heard_s: &[Range<f64>]) -> Vec<f64> {
    // Both count the time in which there is sound.
    let stretches_s = totals(heard_s.iter().map(|span_s| span_s.end - span_s.start));
    let mut words_s = totals(words.iter().map(length));
    let letter_s = stretches_s[heard_s.len()] / words_s[words.len()];
    words_s.iter_mut().for_each(|at| *at *= letter_s);
    let mut starts_s = Vec::new();
    for &[(first, from), (end, to)] in
        anchors(words, heard_s, &words_s, &stretches_s).array_windows()
    {
        let pace = (stretches_s[to] - stretches_s[from]) / (words_s[end] - words_s[first]);
        starts_s.extend((first..end).map(|word| {
            let at_s = stretches_s[from] + pace * (words_s[word] - words_s[first]);
            let stretch =
                from + stretches_s[from + 1..to].partition_point(|start_s| *start_s <= at_s);
            heard_s[stretch].start + at_s - stretches_s[stretch]
        }));
    }
    starts_s
}

/// The pairs of a word and a stretch that start together, from the first of each to past the last.
/// They are the cheapest: where the pace is even, and clauses and pauses go together.
fn anchors(
    words: &[SpokenWord],
    heard_s: &[Range<f64>],
    words_s: &[f64],
    stretches_s: &[f64],
) -> Vec<(usize, usize)> {
    let opens_clause = |word: &usize| run_on_cost(&words[word - 1]).is_some();
    let inner = (1..words.len()).filter(opens_clause).take(MOST_CLAUSES);
    let clauses = Vec::from_iter([0].into_iter().chain(inner).chain([words.len()]));
    let run_ons = totals(
        clauses[1..].iter().map(|end| words[..*end].last().and_then(run_on_cost).unwrap_or(0.0)),
    );
    let hesitations = totals(heard_s.array_windows().map(|[before, after]| {
        HESITATION_COST * (after.start - before.end - CONSONANT_S).clamp(0.0, 0.5)
    }));
    let cost = |(first, from): (usize, usize), (end, to): (usize, usize)| {
        let expected_s = words_s[clauses[end]] - words_s[clauses[first]];
        let off_s = stretches_s[to] - stretches_s[from] - expected_s;
        off_s * off_s / (2.0 * SPREAD_S * SPREAD_S * expected_s)
            + (run_ons[end - 1] - run_ons[first])
            + (hesitations[to - 1] - hesitations[from])
    };
    let last = (clauses.len() - 1, heard_s.len());
    // For each pair, its least cost and the pair before it.
    let mut best = vec![vec![(0.0, (0, 0)); last.1 + 1]; last.0 + 1];
    let pairs = |ends: Range<usize>, stretches: Range<usize>| {
        ends.flat_map(move |clause| stretches.clone().map(move |stretch| (clause, stretch)))
    };
    for pair @ (end, to) in pairs(1..last.0, 1..last.1).chain([last]) {
        let [clauses, stretches] = if pair == last { [end, to] } else { REACH };
        let earlier =
            pairs(end.saturating_sub(clauses).max(1)..end, to.saturating_sub(stretches).max(1)..to);
        let by = |before: (usize, usize)| (best[before.0][before.1].0 + cost(before, pair), before);
        best[end][to] = earlier
            .map(by)
            .fold(by((0, 0)), |one, other| if other.0 < one.0 { other } else { one });
    }
    let before = |&(end, to): &(usize, usize)| (end > 0).then(|| best[end][to].1);
    let path = std::iter::successors(Some(last), before);
    let mut anchors = Vec::from_iter(path.map(|(clause, stretch)| (clauses[clause], stretch)));
    anchors.reverse();
    anchors
}

#[cfg(test)]
mod tests {
    use yarnscope_film::speech::spoken_words;
    use yarnscope_words::Language;

    use super::*;

    /// The start of the word at `part`, and the pause before it.
    fn times_s(
        text: &str,
        known_s: Option<Vec<f64>>,
        heard_s: &[Range<f64>],
        part: &str,
    ) -> [f64; 2] {
        let language = if text.is_ascii() { Language::En } else { Language::Zh };
        let said = said_words(&spoken_words(text, language), known_s, heard_s);
        assert!(
            said.is_sorted_by_key(|word| word.start_s) && said.is_sorted_by_key(|word| word.byte)
        );
        let word = said.iter().find(|word| Some(word.byte) == text.find(part)).unwrap();
        [word.start_s, word.pause_s].map(|time_s| (time_s * 100.0).round() / 100.0)
    }

    #[test]
    fn clauses_start_where_pauses_end_despite_a_hesitation_and_a_comma_that_is_run_over() {
        let text =
            "Well, she holds nothing at all, so the driver is granted. The second one waits.";
        let heard_s = [0.1..1.0, 1.3..2.1, 2.5..3.0, 3.08..4.2, 5.4..6.7];
        assert_eq!(times_s(text, None, &heard_s, "so the"), [2.5, 0.4]);
        assert_eq!(times_s(text, None, &heard_s, "The second"), [5.4, 1.2]);
        let [she_s, pause_s] = times_s(text, None, &heard_s, "she");
        assert!((0.3..0.7).contains(&she_s) && pause_s == 0.0, "{she_s}");
        let heard_s = [0.0..1.4, 1.7..2.6, 3.5..4.2];
        assert_eq!(
            times_s("集群共 12288 MB，队列很小。怎么办？", None, &heard_s, "队"),
            [1.7, 0.3]
        );
    }

    #[test]
    fn known_times_are_kept_and_only_a_real_pause_lets_the_speech_wait() {
        let (text, heard_s) = ("It has 30%, or so, we think.", [0.0..0.55, 0.63..1.5, 1.8..3.0]);
        let times_s = |part| {
            times_s(text, Some(vec![0.0, 0.2, 0.6, 1.0, 1.85, 2.0, 2.4, 2.6]), &heard_s, part)
        };
        assert_eq!(["30%", "or", "we"].map(times_s), [[0.6, 0.0], [1.8, 0.3], [2.4, 0.0]]);
    }

    #[test]
    fn any_count_of_words_fits_any_count_of_pauses() {
        for (clauses, stretches) in [(0, 3), (1, 1), (1, 40), (40, 1), (700, 60)] {
            let words = spoken_words(&"yes, ".repeat(clauses), Language::En);
            let heard_s =
                Vec::from_iter((0..stretches).map(|at| f64::from(at)..f64::from(at) + 0.5));
            let said = said_words(&words, None, &heard_s);
            assert_eq!(said.len(), clauses);
            assert!(said.is_sorted_by_key(|word| word.start_s));
            assert!(said.iter().all(|word| (0.0..f64::from(stretches)).contains(&word.start_s)));
        }
    }
}
