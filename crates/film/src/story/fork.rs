//! Paces a changed run: generated captions, with a stop wherever the script has one.

use std::sync::Arc;

use yarnscope_core::{
    scene::{Framing, Panel, Scene},
    trace::{Moment, Trace},
};
use yarnscope_words::Language;

use super::{
    Focus, Inks,
    director::Director,
    names,
    passage::{Heading, Passage},
    script, seek,
};

pub fn tell(
    scene: &Scene,
    run: usize,
    (trace, inks): (&Arc<Trace>, Arc<Inks>),
    original: &Arc<Passage>,
    beside_original: bool,
) -> Passage {
    let mut director = Director::new(run, trace, inks, &[]);
    director.narrates = true;
    director
        .direct(|to, language| (to.title, to.is_fork) = (script::title_of(scene, language), true));
    if let Some(told) = original.beats.last().map(|beat| &beat.shot().direction) {
        director.direct(|to, _| (to.clock, to.brand) = (told.clock, told.brand.clone()));
    }
    if beside_original {
        let labels = |language: Language| {
            [phrase!(language, "fork-script"), phrase!(language, "fork-what-if")]
        };
        let labels = Language::ALL.map(|language| labels(language).map(String::from));
        director.show_beside(&original.trace, &original.inks, labels);
    }
    director.introduce();

    // Stopping at the script's moments, with its shots, keeps the picture still under a slider.
    let mut first_beats = vec![0];
    for beat in &original.beats {
        let shot = beat.shot();
        if shot.direction.card.is_none() {
            let moment = seek::translate(shot.moment, &original.trace, trace);
            let focus = names::refocus(shot.direction.focus, &original.trace, trace);
            let wish =
                (shot.direction.framing, shot.direction.panel, Focus { part: None, ..focus });
            stop_at(&mut director, moment, shot.entry.is_some(), wish);
        }
        first_beats.push(director.beats.len());
    }
    stop_at(&mut director, trace.end(), false, Wish::default());
    let moved = |heading: &Heading| Heading { beat: first_beats[heading.beat], ..heading.clone() };
    director.headings = original.headings.iter().map(moved).collect();
    director.finish(Some(original.clone()))
}

/// What the script asks to be shown.
type Wish = (Framing, Panel, Focus);

fn stop_at(director: &mut Director, moment: Moment, dwells: bool, wish: Wish) {
    director.play_to(moment, dwells);
    if !dwells {
        director.subject = None;
    }
    let is_told = director.beats.last().map(|beat| beat.shot()).is_some_and(|shot| {
        let told = (shot.direction.framing, shot.direction.panel, shot.direction.focus);
        shot.moment == director.at && (wish == Wish::default() || wish == told)
    });
    if !is_told {
        director.direct(|to, _| (to.framing, to.panel, to.focus) = wish);
        director.describe();
        director.direct(|to, _| (to.framing, to.panel, to.focus) = Wish::default());
    }
}
