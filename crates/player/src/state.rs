//! All that the page sets in HTML. `web/player/types.d.ts` is the other side.

use serde_json::{Value, json};
use yarnscope_core::{error::Result, vocabulary::capitalised};
use yarnscope_film::{
    frame::{self, Palette},
    story::{Beat, Phrase, Tone, chapter_index_at, hold_s},
};
use yarnscope_lab::{Inspector, Knob, Place, challenges_in};

use crate::Viewer;

/// Pieces of text, each with whether it is bold and its colour.
fn pieces(words: &[Phrase], palette: &Palette) -> Value {
    let piece = |Phrase { text, tone }: &Phrase| {
        json!([
            text,
            *tone != Tone::Plain,
            palette.tone(*tone).map(|it| palette.readable(it).to_hex())
        ])
    };
    words.iter().map(piece).collect()
}

impl Viewer {
    /// What stays the same until the story or the look changes.
    pub fn outline(&self) -> Value {
        let (timeline, language) = (self.screening.timeline(), self.language());
        let chapter = |beat: &Beat| {
            chapter_index_at(timeline, beat.start_s).map(|index| &timeline.chapters[index].title)
        };
        json!({
            "title": self.script().scene.title.as_ref().map_or(&*self.script().scene.name, |it| it.get(language)),
            "beats": Value::from_iter(timeline.beats.iter().map(|beat| json!([chapter(beat), beat.caption]))),
            "hasBets": timeline.beats.iter().any(|beat| beat.bet.is_some()),
            "challenges": Value::from_iter(challenges_in(self.script(), language).into_iter().map(|it| json!([it.key, it.title]))),
        })
    }

    pub fn state(&self) -> Value {
        let (screening, palette) = (&self.screening, self.look.theme.palette());
        let (timeline, index, at_s) =
            (screening.timeline(), screening.beat_index(), screening.at_s());
        let (beat, [start_s, end_s]) = (&timeline.beats[index], self.span_s());
        let picture_s = screening.picture_s(self.reduces_motion);
        let shot = timeline.shot_at(picture_s);
        let is_told = frame::is_told(screening.story(), at_s, self.language(), self.selection());
        let to_come = beat
            .reveals
            .iter()
            .find(|reveal| reveal.1 > picture_s)
            .map_or(usize::MAX, |reveal| reveal.0);
        let read_units = yarnscope_film::story::plain(&beat.words)
            .get(..to_come)
            .map(|read| read.encode_utf16().count());
        let is_forked = self.forks.contains_key(&self.run);
        let outcome =
            self.changes.get(&self.run).map(|change| change.gains.sentence(self.language()));
        let speech =
            beat.speech.first().map(|first| json!({ "beat": index, "startS": first.start_s }));
        json!({
            "playhead": screening.playhead,
            "spanS": [start_s, end_s],
            "beat": index,
            "isPlaying": screening.playhead.is_playing(),
            "isHeld": at_s == hold_s(beat),
            "isOver": screening.is_over() || at_s >= end_s,
            "stillS": screening.playhead.stillness_s(timeline),
            "speech": speech,
            "title": pieces(if shot.direction.card.is_none() { &shot.direction.title } else { &[] }, palette),
            "clock": (shot.direction.card.is_none()).then(|| shot.direction.clock.time_of_day(shot.moment.t_ms).unwrap_or_else(|| format!("{} s", shot.moment.t_ms / 1000))),
            "departures": Value::from_iter(frame::departures(shot, self.look).into_iter().map(|it| it.0)),
            "caption": pieces(if is_told { &beat.words } else { &[] }, palette),
            "readUnits": read_units,
            "words": timeline.words_of(index),
            "notes": beat.notes,
            "bet": self.bet(),
            "isQuiz": screening.is_quiz(),
            "score": screening.score(),
            "knobs": Value::from_iter(self.knobs.iter().filter(|_| !screening.is_quiz()).map(|knob| self.knob(knob))),
            "isForked": is_forked,
            "isCompared": self.is_compared,
            "outcome": outcome.filter(|_| self.challenge.is_none()),
            "challenge": self.challenge_state(),
            "why": self.why(),
            "values": Value::from_iter(self.setup.values.iter().map(|name| self.value(name).unwrap_or("?".into()))),
            "claims": Value::from_iter(self.setup.claims.iter().map(|claim| self.holds(claim).unwrap_or(false))),
        })
    }

    /// Where the span ends.
    pub fn value(&self, name: &str) -> Result<String> {
        self.screening.story().value(name, self.language(), self.span_s()[1])
    }

    pub fn holds(&self, claim: &str) -> Result<bool> {
        self.screening.story().holds(claim, self.language(), self.span_s()[1])
    }

    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    pub fn value_of(&self, knob: &Knob) -> Option<f32> {
        knob.setting.read(self.attempt(), Place::default())
    }

    fn knob(&self, knob: &Knob) -> Value {
        let (value, language) = (self.value_of(knob), self.language());
        // No limit is at the far end.
        let stop = knob
            .stops
            .partition_point(|stop| value.is_none_or(|value| *stop < value || value < 0.0))
            .min(knob.stops.len() - 1);
        let ends = [0, knob.stops.len() - 1].map(|end| knob.shown(Some(knob.stops[end]), language));
        json!({
            "label": knob.label(language),
            "help": knob.setting.help(language),
            "stops": knob.stops,
            "stop": stop,
            "shown": knob.shown(value, language),
            "ends": ends,
        })
    }

    /// The bet that stands. Once answered, it stays while its outcome plays, and in a figure for good.
    fn bet(&self) -> Option<Value> {
        let (screening, palette, now) =
            (&self.screening, self.look.theme.palette(), self.screening.beat_index());
        let is_figure = self.setup.beats.is_some();
        let story =
            if is_figure && !screening.is_quiz() { self.script() } else { screening.story() };
        let lingers = |(beat, _): &(usize, usize)| {
            is_figure || (*beat..=beat + usize::from(!self.look.aspect.has_banner())).contains(&now)
        };
        let standing = screening.bet().map(|(_, picked)| {
            (now, picked.or(self.answered.filter(|it| it.0 == now).map(|it| it.1)))
        });
        let (beat, picked) = standing
            .or(self.answered.filter(lingers).map(|(beat, picked)| (beat, Some(picked))))?;
        let beat = story.timeline(self.language()).beats.get(beat)?;
        let bet = beat.bet.as_ref()?;
        Some(json!({
            "question": pieces(&beat.words, palette),
            "choices": Value::from_iter(bet.choices.iter().map(|choice| yarnscope_film::story::plain(&choice.words))),
            "picked": picked,
            "right": picked.map(|_| bet.right),
            "verdict": picked.map(|picked| bet.verdict(picked, self.language())),
        }))
    }

    fn challenge_state(&self) -> Option<Value> {
        let (posed, marks) = self.challenge.as_ref().filter(|_| !self.screening.is_quiz())?;
        let (story, language) = (self.screening.story(), self.language());
        let as_posed = |text| posed.worded(self.script(), text, language);
        let goals = posed.challenge.goals.iter().zip(posed.goals_at(
            story,
            language,
            self.screening.picture_s(self.reduces_motion),
        ));
        Some(json!({
            "index": posed.number(&self.script().scene) - 1,
            "brief": as_posed(&posed.challenge.brief),
            "goals": Value::from_iter(goals.map(|(goal, is_met)| json!([as_posed(&goal.text), is_met]))),
            "hints": Value::from_iter(posed.challenge.hints.iter().map(as_posed)),
            "verdict": marks.verdict(language),
            "why": marks.is_solved().then(|| posed.worded(story, &posed.challenge.why, language)),
        }))
    }

    fn why(&self) -> Option<Value> {
        let shot = self.screening.shot();
        let report =
            Inspector { trace: &shot.trace, moment: shot.moment, language: self.language() }
                .report(self.picked()?);
        let (failing, others): (Vec<_>, Vec<_>) =
            report.gates.iter().partition(|gate| gate.is_blocking);
        let rows = report.sections.iter().take(1).flat_map(|section| &section.rows);
        Some(json!({
            "title": capitalised(&report.title),
            "subtitle": report.subtitle,
            "gate": failing.first().map(|gate| [&gate.name, &gate.figures]),
            "rows": Value::from_iter(rows.map(|row| json!([row.name, row.value, row.note]))),
            "otherGates": Value::from_iter(others.iter().map(|gate| json!([gate.name, gate.verdict(self.language()), gate.figures]))),
        }))
    }
}
