//! Gives a beat its playing times. Each tied move starts on its word: the motion before it is
//! hurried or slowed, and where that is not enough the words wait at their last pause.

mod script;
mod speech;

use yarnscope_words::Language;

use self::{script::Script, speech::Speech};
use super::{
    Beat, Cue, Delivery, Shot, Stretch, TiedMove, Timeline,
    caption::{Caption, Tie},
    passage::{Draft, DraftCue, INSTANT_S},
    words,
};

/// A beat's last picture stands this long at least: while it is read, and under a voice.
const TAKE_IN_S: f64 = 1.2;
const BREATH_S: f64 = 0.5;
/// What watching adds to reading.
const WATCHING_S: f64 = 0.7;
/// From a beat's start to its first word.
const LEAD_S: f64 = 0.2;
/// Motion is hurried to this part of its length before a voice waits for it.
const BRISK: f64 = 0.8;
/// And never to less than this, since the eye would lose it.
const QUICKEST: f64 = 0.3;
/// A subtitle outlasts its words by so much.
const LINGER_S: f64 = 0.5;

/// The cues of a beat, as they are given their times.
struct Motion<'a> {
    draft: &'a Draft,
    language: Language,
    is_spoken: bool,
    cues: &'a mut Vec<Cue>,
    /// How many have been placed, and when the last of those ends.
    placed: usize,
    now_s: f64,
    /// How long the next stands before it moves.
    wait_s: f64,
}

impl Motion<'_> {
    fn natural_s(&self, until: usize) -> f64 {
        let length = |cue: &DraftCue| cue.length.move_s + cue.length.stand_s;
        // The first picture of all is on stage from the start.
        self.draft.cues[self.placed..until]
            .iter()
            .skip(usize::from(self.cues.is_empty()))
            .map(length)
            .sum()
    }

    /// Places the cues before `until`, so that they end by `due_s` if they can.
    fn place(&mut self, until: usize, due_s: f64, quickest: f64) {
        let (natural_s, room_s) = (self.natural_s(until), due_s - self.now_s - self.wait_s);
        let drafts = &self.draft.cues[self.placed..until];
        let spare_s: f64 =
            drafts.iter().map(|cue| cue.length.move_s * (cue.length.stretch - 1.0)).sum();
        let slowing = ((room_s - natural_s) / spare_s.max(INSTANT_S)).clamp(0.0, 1.0);
        let haste = (room_s / natural_s.max(INSTANT_S)).clamp(quickest, 1.0);
        for DraftCue { shots, length, .. } in drafts {
            let slowed_s = haste * length.move_s * (1.0 + slowing * (length.stretch - 1.0));
            let move_s = if self.cues.is_empty() { 0.0 } else { slowed_s };
            let (start_s, wait_s) = (self.now_s, std::mem::take(&mut self.wait_s));
            let wait_s = if self.cues.is_empty() { 0.0 } else { wait_s };
            self.now_s = start_s + wait_s + move_s + haste * length.stand_s;
            let shot =
                Shot { is_under_voice: self.is_spoken, ..shots[self.language as usize].clone() };
            let is_hurried = length.is_hurried;
            self.cues.push(Cue { start_s, wait_s, move_s, end_s: self.now_s, is_hurried, shot });
        }
        self.placed = until;
    }

    /// Has the cues before `cue` played by the word at `byte`, which may have to wait for them.
    fn meet(
        &mut self,
        cue: usize,
        speech: &mut Speech,
        since: Option<usize>,
        byte: usize,
        brisk: f64,
    ) -> f64 {
        let short_s = self.now_s + self.wait_s + brisk * self.natural_s(cue) - speech.word_s(byte);
        if short_s > 0.0 {
            speech.wait(since, byte, short_s);
        }
        speech.word_s(byte)
    }
}

pub fn add_beat(
    timeline: &mut Timeline,
    draft: &Draft,
    language: Language,
    voice: Option<&Delivery>,
) {
    let (start_s, first_cue) = (timeline.duration_s, timeline.cues.len());
    let before = timeline.cues.last().map(|cue| cue.shot.direction.clone());
    let direction = &draft.cues[draft.cues.len() - 1].shots[language as usize].direction;
    let caption = &draft.captions[language as usize];
    let of_card =
        words::of_card(direction, before.as_deref()).into_iter().filter(|it| !it.is_empty());
    let lead: String = of_card.map(|words| words::plain(words) + "\n").collect();
    let written = Script::of(&lead, caption);
    let spoken = draft.spoken.as_ref().map(|all| Script::of("", &all[language as usize]));
    let script = spoken.as_ref().filter(|_| voice.is_some()).unwrap_or(&written);
    let reading = Delivery::of_reading(&script.text);
    // The first frame is a video's poster, so it has its first words.
    let lead_s = if first_cue == 0 && voice.is_none() { 0.0 } else { LEAD_S };
    let stretches = vec![Stretch { from_s: 0.0, start_s: start_s + lead_s }];
    let mut speech = Speech { delivery: voice.unwrap_or(&reading), stretches };

    let (cues, is_spoken) = (&mut timeline.cues, timeline.is_spoken);
    let mut motion =
        Motion { draft, language, is_spoken, cues, placed: 0, now_s: start_s, wait_s: 0.0 };
    let (brisk, mut since, mut moves) =
        (if voice.is_some() { BRISK } else { 1.0 }, None, Vec::new());
    // Words about the last movement wait for it, unless they are tied to an earlier one.
    let first_tied = script
        .ties
        .iter()
        .find_map(|tie| if let Tie::Move(cue) = tie.1 { Some(cue) } else { None });
    if first_tied.is_none_or(|cue| cue > draft.first_told) {
        let word_s = motion.meet(draft.first_told, &mut speech, None, 0, brisk);
        motion.place(draft.first_told, word_s, QUICKEST);
    }
    for &(byte, tie) in &script.ties {
        let (Tie::Move(cue) | Tie::Result(cue)) = tie else { continue };
        if cue < motion.placed || (cue == motion.placed && tie == Tie::Result(cue)) {
            continue;
        }
        let word_s = motion.meet(cue, &mut speech, since, byte, brisk);
        motion.place(cue, word_s, QUICKEST);
        if tie == Tie::Move(cue) {
            motion.wait_s = (word_s - motion.now_s).max(0.0);
            moves.push(TiedMove { word_s, move_s: motion.now_s + motion.wait_s });
        }
        since = Some(byte);
    }
    let (take_in_s, read_s) = match voice {
        Some(_) => (BREATH_S, speech.end_s() + BREATH_S),
        None => (
            TAKE_IN_S,
            speech.end_s() - lead_s + words::looking_s(direction, before.as_deref()) + WATCHING_S,
        ),
    };
    // A card has its own pace, which a voice does not slow.
    let is_own_pace = voice.is_some() && direction.card.is_some();
    let due_s = if is_own_pace {
        motion.now_s + motion.wait_s + motion.natural_s(draft.cues.len())
    } else {
        read_s - take_in_s
    };
    motion.place(draft.cues.len(), due_s, brisk);

    let Some(last) = timeline.cues.last_mut() else { return };
    let (still_s, told_s) = (last.rest_s(), read_s.max(last.rest_s() + take_in_s));
    let end_s = told_s + draft.silence_s;
    last.end_s = end_s;
    let reveals = match std::ptr::eq(script, &written) {
        true => Vec::from_iter(
            written.breaks(lead.len()).map(|at| (at - lead.len(), speech.word_s(at))),
        ),
        false => reveals_under(&Script::of("", caption), &speech, &timeline.cues[first_cue..]),
    };
    let lights = script.lights(&speech, told_s - 0.1);
    let ends_s = lights.iter().map(|light| light.span_s.end);
    let rest_s =
        ends_s.chain(reveals.last().map(|last| last.1 + Beat::REVEAL_S)).fold(still_s, f64::max);
    let subtitled = if voice.is_some() { 0 } else { lead.len() };
    let last_s = if voice.is_some() { end_s.min(speech.end_s() + LINGER_S) } else { end_s };
    timeline.subtitles.extend(script.subtitles(subtitled, &speech, last_s));
    timeline.beats.push(Beat {
        start_s,
        rest_s,
        end_s,
        caption: summary(caption, direction, before.as_deref()),
        words: caption.words.clone(),
        reveals,
        lights,
        moves,
        script: spoken.as_ref().unwrap_or(&written).text.trim_end().into(),
        speech: if voice.is_some() { speech.stretches } else { Vec::new() },
        notes: draft.notes[language as usize].clone(),
        step: draft.step,
        is_challenge: draft.is_challenge,
        bet: draft.bet.as_ref().map(|all| all[language as usize].clone()),
    });
    timeline.duration_s = end_s;
}

/// The caption or, on a card that has none, its newest words.
fn summary(
    caption: &Caption,
    direction: &super::Direction,
    before: Option<&super::Direction>,
) -> String {
    let Some(card) = direction.card.as_ref().filter(|_| caption.words.is_empty()) else {
        return words::plain(&caption.words);
    };
    let is_revealing =
        before.and_then(|before| before.card.as_ref()).is_some_and(|it| it.title == card.title);
    let newest = card.lines.get(card.lines_shown.wrapping_sub(1)).filter(|_| is_revealing);
    words::plain(newest.unwrap_or(&card.title))
}

/// A caption under other words keeps pace with them, but never runs ahead of its own moves.
fn reveals_under(caption: &Script, speech: &Speech, cues: &[Cue]) -> Vec<(usize, f64)> {
    let reveal = |at: usize| {
        let said_s =
            speech.playing_s(speech.delivery.length_s * at as f64 / caption.text.len() as f64);
        let shown = caption.ties.iter().filter(|tie| tie.0 <= at).filter_map(|tie| match tie.1 {
            Tie::Move(cue) => Some(cues[cue].start_s + cues[cue].wait_s),
            Tie::Result(cue) => Some(cues[cue - 1].rest_s()),
            Tie::Thing { .. } => None,
        });
        (at, shown.fold(said_s, f64::max))
    };
    caption.breaks(0).map(reveal).collect()
}
