//! Follows a run's story steps.

mod bet;
mod chart;
mod lookup;
mod material;
mod what_if;

use std::{path::Path, sync::Arc};
pub use what_if::WhatIf;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Chart, Framing, Happens, LitSet, Pace, Panel, Scene, Step, Text},
    trace::Trace,
};
use yarnscope_words::Language;

use super::{
    ByLanguage, ContainerSet, Direction, Words,
    caption::Caption,
    director::Director,
    facts::Facts,
    library::Library,
    names,
    passage::{Heading, Passage},
    words,
    words::{Marked, Owner},
};

/// How long the room has to guess, in a video.
const GUESS_S: f64 = 2.0;
const LONGEST_TEXT: usize = 10_000;
const LONGEST_HOLD_S: f64 = 3600.0;
const TITLE_COLUMNS: usize = 40;

struct Script<'a> {
    scene: &'a Scene,
    traces: &'a [Arc<Trace>],
    run: usize,
    director: Director,
    library: &'a mut Library,
    /// The chart on stage, which is sampled again when the run beside it changes.
    chart: Option<&'a Chart>,
    bet: Option<bet::Open<'a>>,
    /// How many have been followed.
    captions: usize,
    what_if: Option<WhatIf<'a>>,
}

/// A step that cannot be followed is added to `problems` and passed over.
pub fn tell(
    scene: &Scene,
    traces: &[Arc<Trace>],
    run: usize,
    library: &mut Library,
    what_if: Option<WhatIf>,
    problems: &mut Vec<Problem>,
) -> Passage {
    let (steps, trace) = (&scene.runs[run].steps, &traces[run]);
    let telling = || steps.iter().enumerate().filter(|(_, step)| step.only_tells());
    let cuts: Vec<u32> = telling().map(|(index, _)| trace.steps[index].start.seq).collect();
    let mut director = Director::new(run, trace, library.inks[run].clone(), &cuts);
    director.direct(|direction, _| direction.brand = library.brand.clone());
    director.direct(|direction, _| direction.is_fork = what_if.is_some());
    if let Some(WhatIf { original, beside: Some(baseline), .. }) = what_if {
        let labels = |language| [tr!(language, "fork-script"), tr!(language, "fork-what-if")];
        director.show_beside(baseline, &original.inks, Language::ALL.map(labels));
    }
    let mut script = Script {
        scene,
        traces,
        run,
        director,
        library,
        chart: None,
        bet: None,
        captions: 0,
        what_if,
    };

    let speaks = Step::speaks;
    // A run that takes from another may be there only for its cards.
    let is_derived = scene.origins.get(run).is_some_and(|origin| origin.is_derived);
    let last_words = steps
        .iter()
        .rposition(|step| speaks(step) || (is_derived && matches!(step, Step::Card(_))));
    let has_only_words = trace.nodes.is_empty() && trace.apps.is_empty() && !cuts.is_empty();
    let is_narrated = last_words.is_none() && !has_only_words;
    script.director.narrates = is_narrated;
    script.director.direct(|direction, language| direction.title = title_of(scene, language));

    let mut is_introduced = !is_narrated;
    for (index, step) in steps.iter().enumerate() {
        let is_moving = !step.only_tells() || matches!(step, Step::Until(_));
        if is_moving && !std::mem::replace(&mut is_introduced, true) {
            script.director.introduce();
        }
        if step.only_tells()
            && let Err(problem) = script.follow(index, step)
        {
            match &mut script.what_if {
                Some(what_if) => what_if.has_failed = true,
                None => problems.push(scene.at_step(run, index, problem)),
            }
            // The beat still counts, so that its notes are not reported as well.
            let is_ended =
                script.director.beats.last().is_some_and(|beat| beat.step == Some(index));
            if matches!(step, Step::Card(_)) && !is_ended {
                script.director.direct(|to, _| to.card = None);
                script.director.end_beat(false);
            }
        }
        if (speaks(step) || matches!(step, Step::Hold { .. }))
            && !script.director.direction().callouts.is_empty()
        {
            script.director.direct(|direction, _| direction.callouts.clear());
        }
        problems.extend(script.settle_bet(Some(step)).err());
        // What a viewer adds after the last words is told in one beat.
        script.director.narrates |= Some(index) == last_words && script.what_if.is_none();
    }
    if script.bet.is_some() {
        script.director.play_to(trace.end(), false);
        problems.extend(script.settle_bet(None).err());
    }
    let Script { mut director, what_if, library, .. } = script;
    if !is_introduced {
        director.introduce();
    }
    let has_been_lengthened =
        what_if.as_ref().is_some_and(|it| it.original.trace.end().t_ms < trace.end().t_ms);
    if has_been_lengthened && director.pace == Pace::Skip {
        director.pace = Pace::Auto;
    }
    play_out(&mut director, is_narrated || has_been_lengthened);
    if steps.contains(&Step::Offstage) {
        director.beats.clear();
        director.headings.clear();
    }
    library.earlier_beats += director.beats.len();
    director.finish(what_if.map(|it| it.original.clone()))
}

/// After an author's last words, the rest is shown only if something more happens in it.
fn play_out(director: &mut Director, is_narrated: bool) {
    let has_news = director.coming_events().iter().any(|event| !event.kind.is_refusal());
    if is_narrated || (has_news && director.pace != Pace::Skip) {
        director.play_to(director.trace.end(), false);
        if director.has_untold_picture() {
            director.describe();
        }
    }
}

/// The scene's title, or else its file's name.
pub fn title_of(scene: &Scene, language: Language) -> Words {
    match &scene.title {
        Some(title) => words::literal(title.get(language)),
        None => {
            let stem = Path::new(&scene.name).file_stem().unwrap_or_default();
            words::literal(&words::shortened(&stem.to_string_lossy(), TITLE_COLUMNS))
        }
    }
}

impl<'a> Script<'a> {
    fn follow(&mut self, index: usize, step: &'a Step) -> Result<()> {
        if !matches!(step, Step::Notes(_) | Step::Voice(_) | Step::Choices(_)) {
            self.director.play_to(self.director.trace.steps[index].start, false);
        }
        let director = &mut self.director;
        match step {
            Step::Say(text) | Step::Watch(text) | Step::Ask(text) => self.say(index, step, text)?,
            Step::Card(slide) => self.card(index, slide)?,
            Step::Choices(choices) => self.offer(index, choices)?,
            Step::Challenge(_) => self.challenge(index),
            Step::Notes(_) | Step::Voice(_)
                if self.what_if.as_ref().is_some_and(|it| it.is_off_course) => {}
            Step::Beside { .. } | Step::Alone
                if self.what_if.as_ref().is_some_and(|it| it.beside.is_some()) => {}
            Step::Notes(text) => self.notes(text)?,
            Step::Voice(text) => self.voice(text)?,
            Step::Hold { s } => self.hold(index, *s)?,
            Step::Title(text) | Step::Label(text) => {
                let (titles, is_label) = (self.compose(text)?, matches!(step, Step::Label(_)));
                let entitle = |to: &mut Direction, language: Language| {
                    (to.title, to.is_label) = (titles[language as usize].clone(), is_label)
                };
                // The old heading may name the old value.
                if matches!(self.scene.runs[self.run].steps[..index], [.., Step::Set { .. }]) {
                    self.director.redirect_present(entitle);
                }
                self.director.direct(entitle);
            }
            Step::Chapter(text) | Step::Section(text) => {
                let (beat, is_section) = (director.beats.len(), matches!(step, Step::Section(_)));
                let titles = self.compose_plain(text)?;
                self.director.headings.push(Heading { beat, is_section, titles });
            }
            Step::Until(wanted) => self.until(index, *wanted)?,
            Step::On(name) => director.name_next_move(name),
            Step::Light(set) => self.light(set)?,
            Step::Chart(chart) => {
                director.direct(|to, _| (to.framing, to.panel) = (Framing::Chart, Panel::Auto));
                self.plot(Some(chart))?;
            }
            Step::Pace(pace) => director.pace = *pace,
            Step::Focus(spotlight) => {
                let focus = names::focus(&director.trace, spotlight)?;
                director.direct(|to, _| to.focus = focus);
            }
            Step::Shot(framing) => {
                director.direct(|to, _| (to.framing, to.panel) = (*framing, Panel::Auto));
                self.plot(None)?;
            }
            Step::Panel(panel) => {
                director.direct(|to, _| (to.framing, to.panel) = (Framing::Auto, *panel));
                director.subject = None;
                self.plot(None)?;
            }
            Step::Hide(parts) => director.direct(|to, _| set(&mut to.hidden, parts, true)),
            Step::Show(parts) => director.direct(|to, _| set(&mut to.hidden, parts, false)),
            Step::HideTerms(terms) => {
                director.direct(|to, _| set(&mut to.hidden_terms, terms, true))
            }
            Step::ShowTerms(terms) => {
                director.direct(|to, _| set(&mut to.hidden_terms, terms, false))
            }
            Step::Beside { run, left, right } => self.beside(run, left, right)?,
            Step::Alone => {
                director.beside = None;
                self.plot(self.chart)?;
            }
            Step::Callout(callout) => self.callout(index, callout)?,
            Step::Clock(time) => self.set_clock(time)?,
            Step::Expect(claim) => self.facts(Language::En).expect(claim)?,
            _ => {}
        }
        Ok(())
    }

    fn facts(&self, language: Language) -> Facts<'_> {
        let director = &self.director;
        Facts {
            trace: &director.trace,
            moment: director.at,
            queue: director.direction().focus.queue,
            clock: director.direction().clock,
            language,
            is_exact: false,
            scene: self.scene,
            traces: self.traces,
            run: self.run,
        }
    }

    fn marked(&self, text: &Text, language: Language) -> Result<Marked> {
        if text.get(language).chars().count() > LONGEST_TEXT {
            return Err(Problem::new(say!("script-text-at-most", longest_text = LONGEST_TEXT)));
        }
        let (facts, text) = (self.facts(language), text.get(language));
        let mut owners = names::owners(facts.trace, &self.director.inks, text, std::iter::empty());
        if facts.trace.apps.is_empty() {
            let users = self.library.users.iter().filter(|(name, _)| text.contains(name));
            owners.extend(users.map(|(name, ink)| Owner {
                name,
                ink: *ink,
                target: None,
                is_strong: false,
            }));
        }
        words::compose(text, &owners, &|name| facts.show(name))
    }

    fn compose_in(&self, text: &Text, language: Language) -> Result<Words> {
        Ok(self.marked(text, language)?.words)
    }

    /// `text`, tied to the beat with this index.
    fn caption(&self, text: &Text, beat: usize) -> Result<ByLanguage<Caption>> {
        in_each(|language| {
            let marked = self.marked(text, language)?;
            let untied = self
                .what_if
                .as_ref()
                .map(|_| Caption { words: marked.words.clone(), ties: Vec::new() });
            // A what-if may lack a move that the script has.
            self.director.beats[beat].tied(marked, self).or_else(|problem| untied.ok_or(problem))
        })
    }

    /// Ends a beat, even if its words are at fault, so that its notes are not reported as well.
    fn end_beat(&mut self, index: usize, text: Option<&Text>, is_over_motion: bool) -> Result<()> {
        let beat = self.director.beats.len();
        self.director.end_beat(is_over_motion).step = Some(index);
        if let Some(text) = text {
            self.director.beats[beat].captions = self.caption(text, beat)?;
        }
        Ok(())
    }

    fn light(&mut self, set: &LitSet) -> Result<()> {
        let trace = &*self.director.trace;
        let containers = ContainerSet {
            sort: set.only,
            queue: set.queue.as_deref().map(|name| names::queue(trace, name)).transpose()?,
            user: set.user.as_deref().map(|name| names::user(trace, name)).transpose()?,
            app: set.app.as_deref().map(|name| names::app(trace, name)).transpose()?,
        };
        let labels = in_each(|language| self.words(set.label.as_ref(), language))?;
        let is_any = containers != ContainerSet::default();
        self.director.direct(|to, language| {
            to.lit = is_any.then(|| (containers, labels[language as usize].clone()))
        });
        Ok(())
    }

    fn compose(&self, text: &Text) -> Result<ByLanguage<Words>> {
        in_each(|language| self.compose_in(text, language))
    }

    fn compose_plain(&self, text: &Text) -> Result<ByLanguage<String>> {
        Ok(self.compose(text)?.map(|words| words::plain(&words)))
    }

    fn say(&mut self, index: usize, step: &Step, text: &Text) -> Result<()> {
        let (is_doubted, captions_before) = (self.doubts(text), Some(self.captions));
        self.captions += 1;
        if is_doubted {
            self.director.direct(|to, _| to.callouts.clear());
            self.director.describe();
            self.director.beats.last_mut().into_iter().for_each(|beat| beat.step = Some(index));
            return Ok(());
        }
        let told = self.end_beat(index, Some(text), matches!(step, Step::Watch(_)));
        self.director
            .beats
            .last_mut()
            .into_iter()
            .for_each(|beat| beat.captions_before = captions_before);
        told?;
        if let (Step::Ask(_), Some(beat)) = (step, self.director.beats.last_mut()) {
            beat.silence_s += GUESS_S;
            // The motion that leads up to a question must not give its answer away either.
            for shot in beat.cues.iter_mut().flat_map(|cue| &mut cue.shots) {
                Arc::make_mut(&mut shot.direction).is_question = true;
            }
        }
        Ok(())
    }

    /// Its caption says how the run stands, which is what a player needs to know after each move.
    fn challenge(&mut self, index: usize) {
        self.director.subject = None;
        self.director.describe();
        if let Some(beat) = self.director.beats.last_mut() {
            (beat.step, beat.is_challenge) = (Some(index), true);
        }
    }

    fn notes(&mut self, text: &Text) -> Result<()> {
        let notes = self.compose_plain(text)?;
        let beats = &mut self.director.beats;
        let Some(step) = beats.last().map(|beat| beat.step) else {
            return Err(
                Problem::new(said!("script-these-notes-no")).help(said!("script-put-notes-after"))
            );
        };
        // A card that is revealed line by line is several beats with one set of notes.
        let count =
            beats.iter().rev().take_while(|beat| step.is_some() && beat.step == step).count();
        for beat in beats.iter_mut().rev().take(count.max(1)) {
            for (all, new) in beat.notes.iter_mut().zip(&notes) {
                *all = if all.is_empty() { new.clone() } else { format!("{all}\n{new}") };
            }
        }
        Ok(())
    }

    /// The beats of a card that is revealed line by line take their texts in turn.
    fn voice(&mut self, text: &Text) -> Result<()> {
        let beats = &self.director.beats;
        let step = beats.last().and_then(|beat| beat.step);
        let of_step =
            (0..beats.len()).rev().take_while(|at| step.is_some() && beats[*at].step == step);
        let beat = of_step.filter(|at| beats[*at].spoken.is_none()).last().ok_or_else(|| {
            Problem::new(said!("script-voice-no-beat")).help(said!("script-put-one-voice"))
        })?;
        self.director.beats[beat].spoken = Some(self.caption(text, beat)?);
        Ok(())
    }

    fn hold(&mut self, index: usize, hold_s: f64) -> Result<()> {
        if !(0.0..=LONGEST_HOLD_S).contains(&hold_s) {
            return Err(Problem::new(say!(
                "script-hold-lasts-from",
                longest_hold_s = LONGEST_HOLD_S
            )));
        }
        if self.director.has_untold_picture() {
            self.director.end_beat(false).step = Some(index);
        }
        if let Some(beat) = self.director.beats.last_mut() {
            beat.silence_s += hold_s;
        }
        Ok(())
    }

    fn until(&mut self, index: usize, wanted: Happens) -> Result<()> {
        let steps = self.scene.runs[self.run].steps.iter().enumerate().skip(index);
        let Some((wait, Step::Wait { .. })) = steps.clone().find(|(_, step)| !step.only_tells())
        else {
            return Err(
                Problem::new(said!("script-until-no-wait")).help(said!("script-stops-inside-next"))
            );
        };
        let limit = self.director.trace.steps[wait].end;
        let target = self.director.next(wanted, limit);
        // A what-if shows the decision that went the other way.
        if target.is_none()
            && self.what_if.is_some()
            && wanted == Happens::Refusal
            && let Some(grant) = self.director.next(Happens::Grant, limit)
        {
            self.director.play_to(grant, true);
        }
        let target = target.ok_or_else(|| {
            let (from_ms, to_ms) = (self.director.at.t_ms, limit.t_ms);
            Problem::new(say!(
                "script-there-no-between",
                wanted = format!("{wanted:?}"),
                from_ms,
                to_ms
            ))
            .help(said!("script-lengthen-next-wait"))
        })?;
        self.director.play_to(target, true);
        Ok(())
    }

    fn beside(&mut self, name: &str, left: &Text, right: &Text) -> Result<()> {
        let other = names::pick("run", name, &self.scene.named_runs(self.run))?;
        let (left, right) = (self.compose_plain(left)?, self.compose_plain(right)?);
        let labels = std::array::from_fn(|at| [left[at].clone(), right[at].clone()]);
        self.director.show_beside(&self.traces[other], &self.library.inks[other], labels);
        self.plot(self.chart)
    }
}

fn set<T: Copy + PartialEq>(hidden: &mut Vec<T>, items: &[T], is_hidden: bool) {
    hidden.retain(|item| !items.contains(item));
    hidden.extend(items.iter().filter(|_| is_hidden));
}

fn in_each<T>(make: impl FnMut(Language) -> Result<T>) -> Result<ByLanguage<T>> {
    let mut all = Language::ALL.into_iter().map(make).collect::<Result<Vec<T>>>()?.into_iter();
    Ok(Language::ALL.map(|_| all.next().expect("there is one for each")))
}
