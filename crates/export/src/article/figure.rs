//! A figure's block, and the story that it comes to.

use std::{ops::Range, path::Path, rc::Rc, sync::Arc};
use yarnscope_film::artwork::Artwork;

use serde::de::{DeserializeOwned, IntoDeserializer, value};
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Choice, Pace, Run, Scene, Spotlight, Step, Text},
    source::Source,
};
use yarnscope_film::{
    frame::{Aspect, Look, Theme},
    story::{Story, shown_runs},
};
use yarnscope_lab::{Knob, Place, duration_ms, lengthen};
use yarnscope_player::{Loaded, Package, Setup, Viewer};
use yarnscope_words::Language;

use super::OpenScene;
use crate::publish::package_of;

const KEYS: [&str; 14] = [
    "scene", "run", "span", "shot", "focus", "hide", "from", "until", "set", "knobs", "ask",
    "choice", "expect", "caption",
];
const REPEATABLE: [&str; 3] = ["set", "choice", "expect"];
/// They restage a run, which a span of a story does not allow.
const OF_A_SHOT: [&str; 7] = ["focus", "hide", "from", "until", "set", "ask", "choice"];
const LONGEST_S: f64 = 86_400.0;

pub struct Figure {
    pub package: Package,
    pub setup: Setup,
    pub caption: String,
    pub loaded: Rc<Loaded>,
    /// Where an article has it.
    pub place: Option<(Arc<Source>, Range<usize>)>,
}

struct Field<'a> {
    key: &'a str,
    value: &'a str,
    source: &'a Arc<Source>,
    place: Range<usize>,
}

impl Field<'_> {
    fn blame(&self, problem: Problem) -> Problem {
        problem.at(self.source, self.place.clone())
    }

    fn list(&self) -> impl Iterator<Item = &str> {
        self.value.split([',', '，']).map(str::trim).filter(|item| !item.is_empty())
    }

    /// One of the names of a `T`.
    fn named<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        T::deserialize(name.into_deserializer())
            .map_err(|cause: value::Error| self.blame(Problem::new(cause.to_string())))
    }

    fn time_ms(&self) -> Result<u64> {
        let time_s = self
            .value
            .trim_end_matches('s')
            .trim()
            .parse()
            .ok()
            .filter(|it| (0.0..=LONGEST_S).contains(it));
        time_s
            .map(|time_s: f64| (time_s * 1000.0).round() as u64)
            .ok_or_else(|| self.blame(Problem::new(say!("article-not-a-time", most = LONGEST_S))))
    }
}

struct Block<'a>(Vec<Field<'a>>);

impl<'a> Block<'a> {
    /// `lines` are those between the fences.
    fn read(source: &'a Arc<Source>, lines: &[Range<usize>]) -> Result<Self> {
        let mut fields: Vec<Field> = Vec::new();
        for place in lines {
            let line = source.text[place.clone()].trim();
            let here = |problem: Problem| {
                problem.at(
                    source,
                    place.start..place.start + source.text[place.clone()].trim_end().len(),
                )
            };
            if line.is_empty() {
                continue;
            }
            let (key, value) = line
                .split_once([':', '：'])
                .ok_or_else(|| here(Problem::new(said!("article-not-a-field"))))?;
            let key = key.trim();
            if !KEYS.contains(&key) {
                return Err(here(
                    Problem::new(say!("article-unknown-field", key)).suggest(key, KEYS),
                ));
            } else if !REPEATABLE.contains(&key) && fields.iter().any(|field| field.key == key) {
                return Err(here(Problem::new(say!("article-field-twice", key))));
            }
            fields.push(Field {
                key,
                value: value.trim(),
                source,
                place: place.start..place.start + source.text[place.clone()].trim_end().len(),
            });
        }
        Ok(Self(fields))
    }

    fn all(&self, key: &'static str) -> impl Iterator<Item = &Field<'a>> {
        self.0.iter().filter(move |field| field.key == key)
    }

    fn get(&self, key: &'static str) -> Option<&Field<'a>> {
        self.all(key).next()
    }

    fn run_in(&self, scene: &Scene) -> Result<Option<usize>> {
        let Some(field) = self.get("run") else { return Ok(None) };
        let by_name = scene.runs.iter().position(|run| run.name.as_deref() == Some(field.value));
        let by_number = || {
            field
                .value
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|index| *index < scene.runs.len())
        };
        let unknown = || {
            Problem::new(say!("options-no-run", name = scene.name, wanted = field.value))
                .suggest(field.value, scene.runs.iter().filter_map(|run| run.name.as_deref()))
        };
        by_name.or_else(by_number).map(Some).ok_or_else(|| field.blame(unknown()))
    }

    /// The first beat and the last of the run or the span that is named.
    fn beats_in(&self, story: &Story, run: Option<usize>) -> Result<[usize; 2]> {
        let timeline = story.timeline(Language::En);
        let mut span = 0..timeline.beats.len();
        if let Some(field) = self.get("span") {
            let chapters = || {
                Language::ALL
                    .into_iter()
                    .flat_map(|it| story.timeline(it).chapters.iter().zip(&timeline.chapters))
            };
            let unknown = || {
                Problem::new(say!("article-no-span", span = field.value))
                    .suggest(field.value, chapters().map(|it| &*it.0.title))
            };
            let span_s = &chapters()
                .find(|it| it.0.title == field.value)
                .ok_or_else(|| field.blame(unknown()))?
                .1
                .span_s;
            span = timeline.beat_index_at(span_s.start)
                ..timeline.beats.partition_point(|beat| beat.start_s < span_s.end);
        }
        let mut beats = span.filter(|beat| {
            run.is_none_or(|run| timeline.shot_at(timeline.beats[*beat].rest_s).run == run)
        });
        let first = beats
            .next()
            .ok_or_else(|| self.0[0].blame(Problem::new(said!("article-empty-span"))))?;
        Ok([first, beats.next_back().unwrap_or(first)])
    }

    /// The run without its own telling, in the shot. It has two beats: where it starts, and where it ends.
    fn restaged(&self, scripted: &Run, shot: &Field) -> Result<Run> {
        let mut run = Run { name: None, ..scripted.clone() };
        run.steps.retain(|step| !step.only_tells() || matches!(step, Step::Clock(_)));
        let focus = self.focus_in(&run)?;
        for field in self.all("set") {
            let before = run.clone();
            let (name, value) = field.value.split_once('=').unwrap_or((field.value, ""));
            let knob = Knob::named(name, &run, queue_of(&run, &focus).as_deref())
                .map_err(|problem| field.blame(problem))?;
            let value = knob
                .setting
                .parse(value, Language::of_reader())
                .map_err(|problem| field.blame(problem))?;
            knob.turn(Some(value), &mut run, &before, Place::default());
        }
        let end_ms = self.get("until").map_or(Ok(duration_ms(&run)), Field::time_ms)?;
        lengthen(&mut run, end_ms);
        let last = Place::late_in(end_ms).insert(&mut run, Step::Say(Text::Any(String::new())));
        run.steps.truncate(last + 1);
        let start_ms = self.get("from").map_or(Ok(0), Field::time_ms)?.min(end_ms);
        let opening = self.opening()?;
        let first = Place::late_in(start_ms).insert(&mut run, Step::Pace(Pace::Auto));
        run.steps.splice(first..first, opening);
        let hidden = self
            .all("hide")
            .flat_map(|field| field.list().map(|name| field.named(name)))
            .collect::<Result<_>>()?;
        run.steps.splice(
            0..0,
            [
                Step::Shot(shot.named(shot.value)?),
                Step::Hide(hidden),
                Step::Focus(focus),
                Step::Pace(Pace::Skip),
            ],
        );
        Ok(run)
    }

    fn opening(&self) -> Result<Vec<Step>> {
        let text = |text: &str| Text::Any(text.trim().into());
        let choice = |field: &Field| match Vec::from_iter(field.value.splitn(3, '|'))[..] {
            [words, when, ref reply @ ..] => Ok(Choice {
                text: text(words),
                when: when.trim().into(),
                reply: reply.first().map(|it| text(it)),
            }),
            _ => Err(field.blame(Problem::new(said!("article-not-a-choice")))),
        };
        let choices = self.all("choice").map(choice).collect::<Result<Vec<_>>>()?;
        Ok(match self.get("ask") {
            Some(ask) => vec![Step::Ask(text(ask.value)), Step::Choices(choices)],
            None if choices.is_empty() => vec![Step::Say(text(""))],
            None => vec![Step::Choices(choices)],
        })
    }

    fn focus_in(&self, run: &Run) -> Result<Spotlight> {
        let (mut focus, queues) = (Spotlight::default(), run.queues_by_path());
        let Some(field) = self.get("focus") else { return Ok(focus) };
        let (users, apps): (Vec<&str>, Vec<&str>) =
            run.submissions().map(|(_, it)| (&*it.user, &*it.app)).unzip();
        for name in field.list() {
            let own = match queues.iter().any(|(path, queue)| path == name || queue.name == name) {
                _ if users.contains(&name) => &mut focus.user,
                _ if apps.contains(&name) => &mut focus.app,
                true => &mut focus.queue,
                false => {
                    let known = users
                        .iter()
                        .chain(&apps)
                        .copied()
                        .chain(queues.iter().map(|it| &*it.1.name));
                    return Err(field.blame(
                        Problem::new(say!(
                            "names-unknown",
                            kind = said!("facts-user-app-queue"),
                            name
                        ))
                        .suggest(name, known),
                    ));
                }
            };
            *own = Some(name.into());
        }
        Ok(focus)
    }
}

/// The path of the queue in focus, or else of the first app's.
fn queue_of(run: &Run, focus: &Spotlight) -> Option<String> {
    let mut apps = run.submissions().map(|it| it.1).filter(|it| {
        focus.user.as_ref().is_none_or(|user| *user == it.user)
            && focus.app.as_ref().is_none_or(|app| *app == it.app)
    });
    let name = focus.queue.as_ref().or_else(|| Some(&apps.next()?.queue))?;
    run.queues_by_path()
        .into_iter()
        .find(|(path, queue)| path == name || queue.name == *name)
        .map(|it| it.0)
}

impl Figure {
    /// `fence` is the block's first line.
    pub(super) fn read(
        source: &Arc<Source>,
        fence: Range<usize>,
        lines: &[Range<usize>],
        open: OpenScene,
    ) -> Result<Self> {
        let block = Block::read(source, lines)?;
        let named = block
            .get("scene")
            .ok_or_else(|| Problem::new(said!("article-no-scene")).at(source, fence.clone()))?;
        let scene = open(Path::new(named.value)).map_err(|problem| {
            if problem.place.is_some() { problem } else { named.blame(problem) }
        })?;
        let (run, mut setup) = (block.run_in(&scene)?, Setup::default());
        let stray = |keys: &[&str]| block.0.iter().find(|field| keys.contains(&field.key));
        let (package, loaded) = if let Some(shot) = block.get("shot") {
            if let Some(field) = stray(&["span"]) {
                return Err(field.blame(Problem::new(said!("article-span-with-shot"))));
            }
            let run = run
                .or_else(|| scene.runs.iter().position(|run| !run.queues.is_empty()))
                .unwrap_or(0);
            let run = block.restaged(&scene.runs[run], shot)?;
            setup.shot = Some(shot.named(shot.value)?);
            (setup.beats, setup.queue) = (Some([0, 1]), queue_of(&run, &block.focus_in(&run)?));
            let branding =
                yarnscope_core::scene::Branding { logo: None, light_logo: None, ..scene.branding };
            let made =
                Scene { name: "figure".into(), runs: vec![run], branding, ..Scene::default() };
            package_of(&made, false, None)
                .map_err(|problem| block.get("ask").unwrap_or(shot).blame(problem))?
        } else {
            if let Some(field) = stray(&OF_A_SHOT) {
                return Err(field.blame(Problem::new(say!("article-needs-shot", key = field.key))));
            }
            let story = Story::play(scene)?;
            if run.is_some_and(|run| !shown_runs(&story.scene).contains(&run)) {
                return Err(named.blame(Problem::new(said!("article-empty-span"))));
            }
            setup.beats = Some(block.beats_in(&story, run)?);
            package_of(&story.scene, false, None)?
        };
        setup.knobs =
            block.get("knobs").iter().flat_map(|field| field.list()).map(Into::into).collect();
        let caption = block.get("caption").map_or("", |field| field.value).into();
        let figure = Self {
            package,
            setup,
            caption,
            loaded: Rc::new(loaded),
            place: Some((source.clone(), fence)),
        };
        let viewer = figure
            .viewer(Language::En)
            .map_err(|problem| block.get("knobs").unwrap_or(named).blame(problem))?;
        for field in block.all("expect") {
            if !viewer.holds(field.value).map_err(|problem| field.blame(problem))? {
                return Err(field.blame(Problem::new(say!("facts-false", claim = field.value))));
            }
        }
        Ok(figure)
    }

    pub(crate) fn url_of(&self, artwork: &Artwork) -> Result<String> {
        Ok(self.package.images[artwork.id as usize].url.clone())
    }

    /// As it first stands in a column of text.
    pub fn viewer(&self, language: Language) -> Result<Viewer> {
        let look = Look {
            language,
            theme: Theme::Light,
            aspect: Aspect::in_page(700.0),
            has_captions: true,
        };
        Viewer::new(self.loaded.clone(), self.setup.clone(), look)
    }
}
