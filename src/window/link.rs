//! What a page's address holds. Anybody can write one, so it is checked as a file is.

use std::{collections::BTreeMap, io::Read, sync::Arc};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{DeflateDecoder, DeflateEncoder},
};
use serde::{Deserialize, Serialize};
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Patch, Run, Scene},
    source::Source,
};
use yarnscope_film::story::{Extras, Shared};
use yarnscope_lab::Forks;

use super::{Command, Session, playhead::hold_s};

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
    /// The settings that an embedded page offers, with commas between them.
    pub sliders: Option<String>,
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
    let source = Source::read(say!("link-links", field).into(), DeflateDecoder::new(&bytes[..]))?;
    Ok(source.text.clone())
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

pub fn pack_forks(script: &Scene, forks: &Forks) -> Option<String> {
    let patch = |(&run, fork): (&usize, &Arc<_>)| (run, Patch::between(&script.runs[run], fork));
    let patches: BTreeMap<usize, Patch> = forks.iter().map(patch).collect();
    serde_json::to_string(&patches).ok().filter(|_| !forks.is_empty()).map(|json| pack(&json))
}

impl Link {
    /// With what plays of a scene that the page lacks, and `forks` as changes to that.
    pub fn carrying(self, script: &Scene, forks: &Forks) -> Result<Self> {
        let share = |scene: &Scene| Shared::of(scene, Extras::default()).map(|shared| shared.scene);
        let mut forked = script.clone();
        forks.iter().for_each(|(index, fork)| forked.runs[*index] = Run::clone(fork));
        let (script, forked) = (share(script)?, share(&forked)?);
        let runs = forked.runs.into_iter().zip(&script.runs).enumerate();
        let forks = runs
            .filter(|(_, (fork, run))| fork != *run)
            .map(|(index, (fork, _))| (index, fork.into()));
        let what_if = pack_forks(&script, &forks.collect());
        Ok(Self { scene: Some(pack(&script.to_ron())), story: Some(script.name), what_if, ..self })
    }

    pub fn forks(&self, script: &Scene) -> Result<Forks> {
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
    pub fn place(&self, session: &Session) -> Result<Option<Command>> {
        if let Some(at) = &self.at {
            let at_s = at.parse().ok().filter(|at_s: &f64| at_s.is_finite());
            let problem = || Problem::new(said!("link-links-at-not"));
            return Ok(Some(Command::Seek(at_s.ok_or_else(problem)?)));
        }
        let Some(beat) = &self.beat else { return Ok(None) };
        let count = session.timeline().beats.len();
        match beat.parse::<usize>().ok().filter(|beat| (1..=count).contains(beat)) {
            Some(beat) => Ok(Some(Command::Beat(beat - 1))),
            None => Err(Problem::new(say!("link-links-beat-not", count))),
        }
    }

    /// The beat always, and with `is_exact` the very moment.
    pub fn set_place(&mut self, session: &Session, is_exact: bool) {
        let index = session.beat_index();
        let is_held = session.at_s() == hold_s(&session.timeline().beats[index]);
        self.beat = Some((index + 1).to_string());
        // Upwards, since a little earlier may be another cue's.
        let at_s = (session.at_s() * 1000.0).ceil() / 1000.0;
        self.at = (is_exact && !is_held).then(|| at_s.to_string());
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    fn overshoot() -> Scene {
        yarnscope_testkit::open("overshoot").unwrap()
    }

    fn with_what_if(packed: String) -> Link {
        Link { what_if: Some(packed), ..Link::default() }
    }

    #[test]
    fn a_what_if_is_short_and_comes_back_whole() {
        let script = overshoot();
        let mut run = script.runs[0].clone();
        run.queues[0].user_limit_factor = Some(4.0);
        let forks = Forks::from([(0, Arc::new(run))]);
        let packed = pack_forks(&script, &forks).unwrap();
        assert!(packed.len() < 120, "{packed}");
        assert_eq!(with_what_if(packed.clone()).forks(&script), Ok(forks));
        for length in 0..packed.len() - 4 {
            assert!(with_what_if(packed[..length].into()).forks(&script).is_err());
        }
    }

    #[test]
    fn a_link_to_a_visitors_scene_holds_only_what_plays() {
        let text = r#"// zz
        Scene(version: 2, title: "Ours", cluster: (nodes: [(memory_mb: 4096)]), queues: [(name: "a", capacity: 100)],
            steps: [Say("Seen."), Notes("zz"), Voice("zz"), Wait(ms: 5)])"#;
        let script = Scene::parse("zz/zz.ron", text).unwrap();
        let mut fork = script.runs[0].clone();
        fork.steps.rotate_right(1);
        let link = Link::default().carrying(&script, &Forks::from([(0, Arc::new(fork))])).unwrap();
        let [scene, what_if] =
            [&link.scene, &link.what_if].map(|it| unpack("", it.as_ref().unwrap()).unwrap());
        assert!(!format!("{scene}{what_if}{:?}", link.story).contains("zz"), "{scene}{what_if}");
        let forks = link.forks(&Scene::parse("a", &scene).unwrap()).unwrap();
        assert_eq!(forks[&0].steps.len(), 2);
    }

    #[test]
    fn a_link_cannot_unpack_to_more_than_a_file_or_name_a_run_that_is_not_there() {
        let huge = pack(&" ".repeat((yarnscope_core::source::MAX_FILE_MB << 20) + 1));
        assert!(unpack("scene", &huge).unwrap_err().message.contains("limit"));
        assert!(with_what_if(pack(r#"{"7":[0,[]]}"#)).forks(&overshoot()).is_err());
    }
}
