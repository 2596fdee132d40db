//! A run's challenge: marking an attempt at it, and proving that it can be solved.

use std::collections::BTreeMap;
use std::{collections::BTreeSet, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{self, Challenge, Run, Scene, Step},
    work,
};
use yarnscope_film::story::{Story, Timeline, hold_s};
use yarnscope_words::Language;

use super::{Knob, Place, knob::settings_by_name};

/// Goals, and knobs.
const MOST: usize = 8;

/// A challenge, with its knobs found.
#[derive(Clone, Debug)]
pub struct Posed {
    pub run: usize,
    step: usize,
    pub challenge: Challenge,
    pub knobs: Vec<Knob>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// For each goal.
    pub met: Vec<bool>,
    /// How many knobs were turned.
    pub changes: usize,
    pub par: usize,
    /// The other settings that were changed, which spoil it.
    pub strays: Vec<String>,
}

impl Marks {
    pub fn is_solved(&self) -> bool {
        self.strays.is_empty() && !self.met.contains(&false)
    }

    pub fn verdict(&self, language: Language) -> String {
        let Self { changes, par, .. } = self;
        let (met, count) = (self.met.iter().filter(|it| **it).count(), self.met.len());
        match (self.is_solved(), self.strays.is_empty()) {
            (true, _) => tr!(language, "challenge-solved", changes, par),
            (_, true) => tr!(language, "challenge-unsolved", met, count, par),
            _ => tr!(language, "challenge-strays", names = self.strays.join(", ")),
        }
    }
}

/// One of a story's challenges, for a list of them.
pub struct Listed {
    pub run: usize,
    /// What a record of progress knows it by.
    pub key: String,
    pub title: String,
    /// Where its replay starts, and where it holds.
    pub span_s: [f64; 2],
}

pub fn challenges_in(story: &Story, language: Language) -> Vec<Listed> {
    let (timeline, scene) = (story.timeline(language), &story.scene);
    let stem = std::path::Path::new(&scene.name).file_stem().unwrap_or_default().to_string_lossy();
    let listed = |hold_s: f64| {
        let shot = timeline.shot_at(hold_s);
        let name = scene.runs[shot.run].name.clone().unwrap_or_else(|| (shot.run + 1).to_string());
        let span_s = [start_s(timeline, shot.run), hold_s];
        Listed {
            run: shot.run,
            key: format!("{stem}/{name}"),
            title: yarnscope_film::story::plain(&shot.direction.title),
            span_s,
        }
    };
    timeline.beats.iter().filter(|beat| beat.is_challenge).map(hold_s).map(listed).collect()
}

pub fn posing_runs(scene: &Scene) -> impl Iterator<Item = usize> {
    (0..scene.runs.len())
        .filter(|run| scene.runs[*run].steps.iter().any(|step| matches!(step, Step::Challenge(_))))
}

fn start_s(timeline: &Timeline, run: usize) -> f64 {
    timeline.cues.iter().find(|cue| cue.shot.run == run).map_or(0.0, |cue| cue.rest_s())
}

impl Posed {
    pub fn of(scene: &Scene, run: usize) -> Result<Option<Self>> {
        let (scripted, mut posed) = (&scene.runs[run], None);
        for (step, found) in scripted.steps.iter().enumerate() {
            let Step::Challenge(challenge) = found else { continue };
            let here = |problem| scene.at_step(run, step, problem);
            let Challenge { goals, knobs, par, .. } = &**challenge;
            if posed.is_some() {
                return Err(here(Problem::new(said!("challenge-twice"))));
            } else if !(1..=MOST).contains(&goals.len())
                || knobs.len() > MOST
                || !(1..=knobs.len()).contains(par)
            {
                return Err(here(Problem::new(say!("challenge-needs", most = MOST))));
            }
            // A queue's setting that names no queue is of the first app's.
            let (queues, first) =
                (scripted.queues_by_path(), scripted.submissions().next().map(|it| &it.1.queue));
            let usual = queues
                .iter()
                .find(|(path, queue)| first == Some(path) || first == Some(&queue.name))
                .map(|it| it.0.as_str());
            let knobs = knobs
                .iter()
                .map(|knob| Knob::named(knob, scripted, usual))
                .collect::<Result<_>>()
                .map_err(here)?;
            posed = Some(Self { run, step, challenge: Challenge::clone(challenge), knobs });
        }
        Ok(posed)
    }

    /// By its number from 1, or by its run's name.
    pub fn named(scene: &Scene, wanted: &str) -> Result<Self> {
        let runs = Vec::from_iter(posing_runs(scene));
        let by_name = runs.iter().find(|run| scene.runs[**run].name.as_deref() == Some(wanted));
        let run = by_name.or_else(|| runs.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        let posed = run.map(|run| Self::of(scene, *run)).transpose()?.flatten();
        posed.ok_or_else(|| Problem::new(say!("challenge-unknown", wanted, count = runs.len())))
    }

    /// Among the story's challenges, from 1.
    pub fn number(&self, scene: &Scene) -> usize {
        posing_runs(scene).take_while(|run| *run <= self.run).count()
    }

    /// The script's value of each knob, but for those that `turns` names.
    pub fn values_with(
        &self,
        script: &Scene,
        turns: &BTreeMap<String, f32>,
    ) -> Result<Vec<Option<f32>>> {
        let mut values = self.values_in(&script.runs[self.run]);
        for (name, value) in turns {
            let names = || self.knobs.iter().map(|knob| knob.name.as_str());
            let index = names().position(|known| known == name);
            values[index.ok_or_else(|| {
                Problem::new(say!("challenge-no-knob", name)).suggest(name, names())
            })?] = Some(*value);
        }
        Ok(values)
    }

    /// Where `story`, which is the script or a fork, is judged.
    pub fn hold_s(&self, story: &Story, language: Language) -> f64 {
        let mut all = challenges_in(story, language).into_iter();
        all.find(|it| it.run == self.run).map_or(0.0, |it| it.span_s[1])
    }

    /// One of its texts, with the values that `story` has where it is judged.
    pub fn worded(&self, story: &Story, text: &scene::Text, language: Language) -> String {
        story
            .worded(text, language, self.hold_s(story, language))
            .unwrap_or_else(|problem| problem.message)
    }

    /// A goal about something that has not happened yet is not met.
    pub fn goals_at(&self, story: &Story, language: Language, at_s: f64) -> Vec<bool> {
        self.challenge
            .goals
            .iter()
            .map(|goal| story.holds(&goal.when, language, at_s).unwrap_or(false))
            .collect()
    }

    pub fn values_in(&self, run: &Run) -> Vec<Option<f32>> {
        self.knobs.iter().map(|knob| knob.setting.read(run, Place::default())).collect()
    }

    /// The script's run with its knobs at these values.
    pub fn turned(&self, script: &Scene, values: &[Option<f32>]) -> Result<Run> {
        let scripted = &script.runs[self.run];
        let mut run = scripted.clone();
        for ((knob, &value), usual) in self.knobs.iter().zip(values).zip(self.values_in(scripted)) {
            let (least, most) = (knob.stops[0], knob.stops[knob.stops.len() - 1]);
            if value != usual {
                if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                    return Err(Problem::new(say!(
                        "challenge-out-of-range",
                        name = knob.name,
                        least,
                        most,
                        value
                    )));
                }
                knob.turn(value, &mut run, scripted, Place::default());
            }
        }
        scene::check_run(&run).map(|()| run)
    }

    /// The script's run with `attempt`'s values for the knobs, and no other change of its.
    pub fn fair(&self, script: &Scene, attempt: &Run) -> Result<Run> {
        self.turned(script, &self.values_in(attempt))
    }

    /// The settings that `attempt` has changed although no knob does.
    pub fn strays(&self, script: &Scene, attempt: &Run) -> Result<Vec<String>> {
        let (fair, mut seen) = (self.fair(script, attempt)?, BTreeSet::new());
        let differs = |setting: &super::Setting| {
            let [own, allowed] =
                [attempt, &fair].map(|run| setting.read(run, Place::default()).unwrap_or(-1.0));
            // The siblings of a queue whose capacity is dragged share out the rest, with some rounding.
            (own - allowed).abs() > 0.005 * allowed.abs()
        };
        let settings = settings_by_name(&fair, None)
            .into_iter()
            .filter(|(_, setting)| seen.insert(format!("{setting:?}")) && differs(setting));
        Ok(settings
            .map(|(name, _)| name)
            .chain((attempt.steps != fair.steps).then(|| "steps".into()))
            .collect())
    }

    /// `story` is `script`, or a fork of it.
    pub fn marks(&self, script: &Scene, story: &Story) -> Marks {
        let attempt = &story.scene.runs[self.run];
        let values =
            self.values_in(attempt).into_iter().zip(self.values_in(&script.runs[self.run]));
        Marks {
            met: self.goals_at(story, Language::En, self.hold_s(story, Language::En)),
            changes: values.filter(|(own, usual)| own != usual).count(),
            par: self.challenge.par,
            strays: self.strays(script, attempt).unwrap_or_else(|problem| vec![problem.message]),
        }
    }

    pub fn play(&self, script: &Story, run: Run) -> Result<Arc<Story>> {
        work::finish(script.fork(self.run, run, None)).map(Arc::new)
    }

    pub fn marks_of(&self, script: &Story, values: &[Option<f32>]) -> Result<Marks> {
        Ok(self.marks(&script.scene, &*self.play(script, self.turned(&script.scene, values)?)?))
    }

    /// Fails unless it starts unsolved, and its solution meets every goal within the par.
    fn prove(&self, script: &Story) -> Result<()> {
        let (scene, Challenge { brief, goals, hints, solution, why, par, .. }) =
            (&script.scene, &self.challenge);
        let values = self.values_with(scene, solution)?;
        let solved = self.play(script, self.turned(scene, &values)?)?;
        for language in Language::ALL {
            let posed = goals
                .iter()
                .map(|goal| &goal.text)
                .chain(hints)
                .chain([brief])
                .map(|text| (script, text));
            for (story, text) in posed.chain([(&*solved, why)]) {
                story.worded(text, language, self.hold_s(story, language))?;
            }
        }
        for goal in goals {
            if !solved.holds(&goal.when, Language::En, self.hold_s(&solved, Language::En))? {
                return Err(Problem::new(say!("challenge-solution-misses", when = goal.when)));
            }
        }
        let changes = self.marks(scene, &solved).changes;
        let at_end = |end: fn(&[f32]) -> Option<&f32>| {
            let values = Vec::from_iter(self.knobs.iter().map(|knob| end(&knob.stops).copied()));
            self.marks_of(script, &values).is_ok_and(|marks| marks.is_solved())
        };
        if self.marks(scene, script).is_solved() {
            Err(Problem::new(said!("challenge-starts-solved")))
        } else if changes > *par {
            Err(Problem::new(say!("challenge-over-par", changes, par)))
        } else if at_end(<[f32]>::first) || at_end(<[f32]>::last) {
            Err(Problem::new(said!("challenge-falls-to-ends")).warning())
        } else {
            Ok(())
        }
    }
}

/// What is wrong with each of a story's challenges.
pub fn challenge_problems(script: &Story) -> Vec<Problem> {
    let prove = |run: usize| {
        let Some(posed) = Posed::of(&script.scene, run)? else { return Ok(()) };
        posed.prove(script).map_err(|problem| script.scene.at_step(run, posed.step, problem))
    };
    (0..script.scene.runs.len()).filter_map(|run| prove(run).err()).collect()
}
