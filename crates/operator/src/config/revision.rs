//! A run's settings written into an operator's own file, which keeps all that the run does not say.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Calculator, Dial, Inherits, Queue, QueueSetting, Rule, Run, Scheduler},
    source::{Source, encoding_of},
};

use super::{
    Configuration, PREFIX, Properties, looks_like_configuration, queue_properties,
    scheduler_properties,
    settings::Settings,
    xml_edit::{Edits, edited},
};

/// Taking a property out can uncover one that a parent or a template hands down.
const MOST_ROUNDS: usize = 4;

pub struct Revision {
    /// In the file's own encoding.
    pub bytes: Vec<u8>,
    /// Each changed property's name, with its value before and after.
    pub changes: Vec<(String, [Option<String>; 2])>,
}

impl Revision {
    /// `None` where `bytes`, which are those of the file at `path`, are no configuration.
    pub fn of(path: &Path, bytes: &[u8], run: &Run) -> Result<Option<Self>> {
        if !looks_like_configuration(&encoding_of(bytes).decode(bytes).0) {
            return Ok(None);
        }
        let revise = || {
            let original = Source::decode(path.into(), bytes)?;
            if !original.text.trim_start().starts_with('<') {
                return Err(Problem::new(said!("revision-not-xml")));
            }
            let (before, mut source, mut changes) =
                (played_by(&original, run)?, original.clone(), Edits::new());
            for round in 0.. {
                let edits = edits_for(&source, run)?;
                if edits.is_empty() {
                    break;
                } else if round == MOST_ROUNDS {
                    let names = Vec::from_iter(edits.into_keys().take(5)).join(", ");
                    return Err(Problem::new(say!("revision-other-settings-overrule", names)));
                }
                source = Source::new(path, edited(&source, &edits)?);
                changes.extend(edits);
            }
            let change =
                |(name, after): (String, _)| (name.clone(), [before.get(&name).cloned(), after]);
            Ok(Self {
                bytes: encoded_like(bytes, &source.text),
                changes: changes.into_iter().map(change).collect(),
            })
        };
        revise().map(Some).map_err(|problem| Problem {
            message: say!(
                "revision-cannot-change-keep",
                path = path.display(),
                cause = problem.message
            ),
            help: Some(say!("revision-write-new-name")),
            ..problem
        })
    }
}

type ByName = BTreeMap<String, String>;

/// What the file comes to, on the cluster and the release of `run`.
fn played_by(source: &Arc<Source>, run: &Run) -> Result<ByName> {
    let settings = Settings::read(source)?;
    if settings.written(&format!("{PREFIX}root.queues")).is_none() {
        return Ok(ByName::new());
    }
    let scheduler = Scheduler { am_label: run.scheduler.am_label.clone(), ..Scheduler::default() };
    let mut played =
        Run { hadoop: run.hadoop, cluster: run.cluster.clone(), scheduler, ..Run::default() };
    let mut configuration = Configuration::read(source, &mut played)?;
    configuration.add_features(&mut played);
    // A run that does not say how it schedules leaves that to the file.
    played.scheduler.asynchronous = run.scheduler.asynchronous.and(configuration.asynchronous);
    Ok(properties_for(&settings, &played))
}

/// A file that has its rules as JSON goes on having them so.
fn properties_for(file: &Settings, run: &Run) -> ByName {
    let mut properties = ByName::from_iter(scheduler_properties(run));
    let [format, json, mappings] = ["mapping-rule-format", "mapping-rule-json", "queue-mappings"]
        .map(|name| format!("{PREFIX}{name}"));
    if file.is(&format, "json") && properties.remove(&mappings).is_some() {
        properties.extend([
            (format, "json".into()),
            (json, Rule::to_json(&run.scheduler.placement.rules)),
        ]);
    }
    properties
}

fn edits_for(source: &Arc<Source>, run: &Run) -> Result<Edits> {
    let (played, wanted) = (played_by(source, run)?, properties_for(&Settings::read(source)?, run));
    let unsaid = unsaid_in(run);
    let edit = |name: &String| {
        let [now, then] = [&played, &wanted].map(|all| all.get(name).or(unsaid.get(name)));
        let plain = |value: Option<&String>| {
            value.map(|value| {
                if value == "-1" && name.ends_with("maximum-capacity") {
                    "100".into()
                } else {
                    value.clone()
                }
            })
        };
        (plain(now) != plain(then)).then(|| (name.clone(), then.cloned()))
    };
    Ok(played.keys().chain(wanted.keys()).filter_map(edit).collect())
}

/// The value that each property has in `run` if it is not set.
fn unsaid_in(run: &Run) -> ByName {
    fn add(parent: &str, above: &Queue, queues: &[Queue], run: &Run, all: &mut Properties) {
        for queue in queues {
            let (path, mut unsaid) = (format!("{parent}.{}", queue.name), Queue::default());
            for &setting in QueueSetting::ALL {
                let dial = Dial::from(setting);
                match setting.row().inherits {
                    Inherits::Parent => setting.fill(&mut unsaid, above),
                    Inherits::Scheduler(value) => {
                        dial.put(&mut unsaid, value(&run.scheduler), None)
                    }
                    Inherits::Nothing => {}
                }
                if !setting.row().is_keyed() && setting.of(&unsaid).texts().is_empty() {
                    dial.put(&mut unsaid, dial.default(), None);
                }
            }
            all.extend(queue_properties(&path, &unsaid));
            unsaid.apply(queue);
            add(&path, &unsaid, &queue.queues, run, all);
        }
    }
    let scheduler = Scheduler {
        resource_calculator: Some(Calculator::default()),
        maximum_am_resource_percent: QueueSetting::MaximumAmResourcePercent.row().default,
        maximum_applications: Some(10_000),
        maximum_offswitch_assignments: Some(1),
        asynchronous: Some(run.hadoop.unwrap_or_default().schedules_asynchronously()),
        ..Scheduler::default()
    };
    let mut all = scheduler_properties(&Run { scheduler, ..Run::default() });
    add("root", &Queue::default(), &run.queues, run, &mut all);
    all.into_iter().collect()
}

fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let mark = &original[..Encoding::for_bom(original).map_or(0, |(_, length)| length)];
    // encoding_rs reads UTF-16, and does not write it.
    let body: Vec<u8> = match encoding_of(original) {
        encoding if encoding == UTF_16LE => {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        encoding if encoding == UTF_16BE => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        encoding => encoding.encode(text).0.into(),
    };
    [mark, &body].concat()
}
