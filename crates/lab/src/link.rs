//! What a page's address holds. Anybody can write one, so it is checked as a file is.

use super::Pick;
use crate::Forks;
use crate::{Knob, Posed};
use base64::prelude::*;
use flate2::{
    Compression,
    read::{DeflateDecoder, DeflateEncoder},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, io::Read, sync::Arc};
use yarnscope_core::scene::Run;
use yarnscope_core::source::MAX_FILE_MB;
use yarnscope_core::trace::{Moment, NodeId};
use yarnscope_core::{
    error::{Problem, Result},
    ids::{AppId, QueueId, UserId},
    scene::{Patch, Scene},
    source::bytes_from,
    trace::{Subject, Trace},
};
use yarnscope_film::story::Story;
use yarnscope_film::{
    frame::{Look, Theme},
    story::{Command, Timeline, hold_s},
};
use yarnscope_words::Language;

/// The fields after the `#`, as they are written there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Link {
    /// A bundled name, or the name of the published story or of `scene`.
    pub story: Option<String>,
    pub view: Option<String>,
    /// From 1.
    pub beat: Option<String>,
    /// A playing time in seconds, where that is not where the beat holds.
    pub at: Option<String>,
    pub lang: Option<String>,
    pub theme: Option<String>,
    pub queue: Option<String>,
    pub user: Option<String>,
    pub app: Option<String>,
    /// From 1.
    pub node: Option<String>,
    /// Of `app`, as its attempt and its number: `1.0` is the first AM.
    pub task: Option<String>,
    /// The settings that an embedded page offers, with commas between them.
    pub sliders: Option<String>,
    /// Which of the story's challenges, from 1.
    pub challenge: Option<String>,
    /// Of that challenge, as `name:value` with commas between them.
    pub knobs: Option<String>,
    pub compare: Option<String>,
    pub what_if: Option<String>,
    /// A whole scene, where it is not one that the page has.
    pub scene: Option<String>,
}

pub fn pack(text: &str) -> String {
    let mut bytes = Vec::new();
    let mut packer = DeflateEncoder::new(text.as_bytes(), Compression::best());
    packer.read_to_end(&mut bytes).expect("memory can be read");
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// Stops at the size that a file may have.
pub fn unpack(field: &str, packed: &str) -> Result<String> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged(field))?;
    let mut unpacked = Vec::new();
    let mut decoder = DeflateDecoder::new(&bytes[..]).take(((MAX_FILE_MB as u64) << 20) + 1);
    decoder.read_to_end(&mut unpacked).map_err(|_| damaged(field))?;
    let bytes = bytes_from(&say!("link-links", field), &unpacked[..], MAX_FILE_MB)?;
    String::from_utf8(bytes).map_err(|_| damaged(field))
}

fn damaged(field: &str) -> Problem {
    Problem::new(say!("link-links-damaged", field)).help(said!("link-may-been-cut"))
}

/// The one of `choices` that a field names, if the link has that field.
pub fn choice<T: Copy>(
    field: &str,
    value: &Option<String>,
    choices: &[(&str, T)],
) -> Result<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let found = choices.iter().find(|(name, _)| name == value).map(|(_, choice)| Some(*choice));
    found.ok_or_else(|| {
        Problem::new(say!("link-link-unknown", field))
            .suggest(value, choices.iter().map(|(name, _)| *name))
    })
}

/// A link that holds the whole story. `share` leaves of a scene only what plays.
pub fn carrying(
    script: &Scene,
    forks: &Forks,
    share: impl Fn(&Scene) -> Result<Scene>,
) -> Result<Link> {
    let mut forked = script.clone();
    forks.iter().for_each(|(index, fork)| forked.runs[*index] = Run::clone(fork));
    let (script, forked) = (share(script)?, share(&forked)?);
    let runs = forked.runs.into_iter().zip(&script.runs).enumerate();
    let forks =
        runs.filter(|(_, (fork, run))| fork != *run).map(|(index, (fork, _))| (index, fork.into()));
    let what_if = pack_forks(&script, &forks.collect());
    Ok(Link {
        scene: Some(pack(&script.to_ron())),
        story: Some(script.name),
        what_if,
        ..Link::default()
    })
}

pub fn pack_forks(script: &Scene, forks: &Forks) -> Option<String> {
    let patch = |(&run, fork): (&usize, &Arc<_>)| (run, Patch::between(&script.runs[run], fork));
    let patches: BTreeMap<usize, Patch> = forks.iter().map(patch).collect();
    serde_json::to_string(&patches).ok().filter(|_| !forks.is_empty()).map(|json| pack(&json))
}

impl Link {
    /// From an address, or its part from the `#` on.
    pub fn parse(address: &str) -> Result<Self> {
        let fields = address.trim().rsplit('#').next().unwrap_or_default().as_bytes();
        let fields = form_urlencoded::parse(fields)
            .map(|(name, value)| (name.into_owned(), value.into_owned().into()));
        serde_json::from_value(serde_json::Value::Object(fields.collect()))
            .map_err(|_| damaged("#"))
    }

    /// The part of an address from the `#` on.
    pub fn to_fragment(&self) -> String {
        let fields = serde_json::to_value(self).unwrap_or_default();
        let fields = fields
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(name, value)| Some((name, value.as_str()?)));
        let fields = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        format!("#{}", fields.replace("%3A", ":").replace("%2C", ","))
    }

    /// `usual`, but for what the link says.
    pub fn look(&self, usual: Look) -> Result<Look> {
        let code = self
            .lang
            .as_deref()
            .map(|code| Language::of(code).map_or(code, |it| it.code()).to_owned());
        let languages = Language::ALL.map(|language| (language.code(), language));
        Ok(Look {
            language: choice("lang", &code, &languages)?.unwrap_or(usual.language),
            theme: choice("theme", &self.theme, &[("dark", Theme::Dark), ("light", Theme::Light)])?
                .unwrap_or(usual.theme),
            ..usual
        })
    }

    pub fn select(&mut self, pick: Pick) {
        match pick {
            Pick::Node(node) => self.node = Some((node.0 + 1).to_string()),
            Pick::Queue(queue) => self.queue = Some(queue),
            Pick::User { queue, user } => (self.queue, self.user) = (Some(queue), Some(user)),
            Pick::App(app) | Pick::Reservation { app, .. } => self.app = Some(app),
            Pick::Task { app, attempt, task_number } => {
                (self.app, self.task) = (Some(app), Some(format!("{attempt}.{task_number}")))
            }
        }
    }

    /// What it has selected.
    pub fn subject(&self, trace: &Trace, moment: Moment) -> Result<Option<Subject>> {
        fn find<'a>(
            field: &str,
            wanted: &Option<String>,
            names: impl Iterator<Item = &'a str> + Clone,
        ) -> Result<Option<u32>> {
            let Some(wanted) = wanted else { return Ok(None) };
            let index =
                names.clone().position(|name| name == wanted).map(|index| Some(index as u32));
            let problem = || Problem::new(say!("wish-links-not-run", field));
            index.ok_or_else(|| problem().suggest(wanted, names))
        }
        let queue = find("queue", &self.queue, trace.queues.iter().map(|queue| &*queue.path))?;
        let user = find("user", &self.user, trace.users.iter().map(String::as_str))?.map(UserId);
        let app = find("app", &self.app, trace.apps.iter().map(|app| &*app.name))?;
        let task = || {
            let (attempt, number) = self.task.as_ref()?.split_once('.')?;
            Some(Pick::Task {
                app: self.app.clone()?,
                attempt: attempt.parse().ok()?,
                task_number: number.parse().ok()?,
            })
        };
        let node =
            || Some(Pick::Node(NodeId(self.node.as_ref()?.parse::<u32>().ok()?.checked_sub(1)?)));
        let exact = task().or_else(node).and_then(|pick| pick.resolve(trace, moment));
        Ok(exact.or(app.map(|app| Subject::App(AppId(app)))).or(queue.map(QueueId).map(|queue| {
            let user = user.filter(|user| trace.queues[queue.index()].users.contains(user));
            user.map_or(Subject::Queue(queue), |user| Subject::User(queue, user))
        })))
    }

    /// The challenge that it names.
    pub fn posed(&self, script: &Scene) -> Result<Option<Posed>> {
        self.challenge.as_ref().map(|number| Posed::named(script, number)).transpose()
    }

    /// Of an attempt at a challenge. It names the knobs, and so outlasts an edit of the words.
    pub fn to_attempt(script: &Scene, posed: &Posed, attempt: &Run) -> Self {
        let values =
            posed.values_in(attempt).into_iter().zip(posed.values_in(&script.runs[posed.run]));
        let turn = |(knob, (own, usual)): (&Knob, (Option<f32>, _))| {
            Some(format!("{}:{}", knob.name, own.filter(|_| own != usual)?))
        };
        let knobs = Vec::from_iter(posed.knobs.iter().zip(values).filter_map(turn)).join(",");
        Self {
            challenge: Some(posed.number(script).to_string()),
            knobs: Some(knobs).filter(|it| !it.is_empty()),
            ..Self::default()
        }
    }

    pub fn forks(&self, script: &Scene) -> Result<Forks> {
        if let Some((posed, knobs)) = self.posed(script)?.zip(self.knobs.as_ref()) {
            let turn = |written: &str| {
                written
                    .rsplit_once(':')
                    .and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)))
            };
            let turns = knobs
                .split(',')
                .map(|written| turn(written).ok_or_else(|| damaged("knobs")))
                .collect::<Result<_>>()?;
            return Ok(Forks::from([(
                posed.run,
                Arc::new(posed.turned(script, &posed.values_with(script, &turns)?)?),
            )]));
        }
        let Some(packed) = &self.what_if else { return Ok(Forks::new()) };
        let patches: BTreeMap<usize, Patch> =
            serde_json::from_str(&unpack("what-if", packed)?).map_err(|_| damaged("what-if"))?;
        let fork = |(index, patch): (usize, Patch)| {
            let run = script.runs.get(index).ok_or_else(|| damaged("what-if"))?;
            let fork = patch.apply(run).map_err(|problem| {
                Problem::new(say!("link-links-what-if", cause = problem.message))
            })?;
            Ok((index, Arc::new(fork)))
        };
        patches.into_iter().map(fork).collect()
    }

    /// What takes the playhead to the link's place, if it names one.
    pub fn place(&self, story: &Story, language: Language) -> Result<Option<Command>> {
        if let Some(at) = &self.at {
            let at_s = at.parse().ok().filter(|at_s: &f64| at_s.is_finite());
            let problem = || Problem::new(said!("link-links-at-not"));
            return Ok(Some(Command::Seek(at_s.ok_or_else(problem)?)));
        }
        let Some(beat) = &self.beat else {
            return Ok(self
                .posed(&story.scene)?
                .map(|posed| Command::Seek(posed.hold_s(story, language))));
        };
        let count = story.timeline(language).beats.len();
        match beat.parse::<usize>().ok().filter(|beat| (1..=count).contains(beat)) {
            Some(beat) => Ok(Some(Command::Beat(beat - 1))),
            None => Err(Problem::new(say!("link-links-beat-not", count))),
        }
    }

    /// The beat always, and with `is_exact` the very moment.
    pub fn set_place(&mut self, timeline: &Timeline, at_s: f64, is_exact: bool) {
        let index = timeline.beat_index_at(at_s);
        let is_held = at_s == hold_s(&timeline.beats[index]);
        self.beat = Some((index + 1).to_string());
        // Upwards, since a little earlier may be another cue's.
        let at_s = (at_s * 1000.0).ceil() / 1000.0;
        self.at = (is_exact && !is_held).then(|| at_s.to_string());
    }
}
