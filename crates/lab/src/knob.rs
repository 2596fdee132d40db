//! A setting that a link, an article or a challenge offers by name.

use std::collections::BTreeSet;
use yarnscope_core::trace::Check;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Measure, QueueSetting, Run},
    sorting::Sorting,
};
use yarnscope_words::Language;

use crate::{ClusterSetting, Control, InForce, Place, Setting};

#[derive(Clone, Debug)]
pub struct Knob {
    /// As it was written, without its range.
    pub name: String,
    pub setting: Setting,
    /// Ascending.
    pub stops: Vec<f32>,
}

impl Knob {
    /// Reads `small.capacity`, `nodes` or `weight-of-bob 1..4`. A queue's setting without a queue is of the one at `queue`.
    pub fn named(written: &str, run: &Run, queue: Option<&str>) -> Result<Self> {
        let (name, range) =
            written.trim().split_once(' ').map_or((written.trim(), None), |it| (it.0, Some(it.1)));
        let all = settings_by_name(run, queue);
        let (_, setting) =
            all.iter().find(|it| it.0.eq_ignore_ascii_case(name)).ok_or_else(|| {
                Problem::new(say!("knob-unknown", name)).suggest(name, all.iter().map(|it| &*it.0))
            })?;
        let mut stops = match setting.control(Language::En) {
            Control::Slider(stops) => stops,
            _ => vec![0.0, 1.0],
        };
        if let Some(range) = range {
            let ends = range
                .split_once("..")
                .and_then(|(least, most)| least.trim().parse().ok().zip(most.trim().parse().ok()));
            stops.retain(|stop| ends.is_some_and(|(least, most)| (least..=most).contains(stop)));
        }
        if stops.len() < 2 {
            return Err(Problem::new(say!("knob-bad-range", written)));
        }
        // It must be able to come back to where it was.
        stops.extend(
            setting
                .read(run, Place::default())
                .filter(|value| *value >= 0.0 && !stops.contains(value)),
        );
        stops.order_by(f32::total_cmp);
        Ok(Self { name: name.into(), setting: setting.clone(), stops })
    }

    /// Those that bear most on why an app of this queue waits at a gate.
    pub fn bearing_on(gate: Option<Check>, run: &Run, queue: &str) -> Vec<Self> {
        let named =
            |setting: &QueueSetting| Self::named(setting.row().property, run, Some(queue)).ok();
        // A lone queue's capacity cannot change.
        let has_siblings = run.queues_by_path().len() > 1;
        settings_behind(gate)
            .iter()
            .filter(|it| has_siblings || **it != QueueSetting::Capacity)
            .filter_map(named)
            .collect()
    }

    /// `run`, a fork of `script`, with the value that is in force at `place` changed.
    pub fn turn(&self, value: Option<f32>, run: &mut Run, script: &Run, place: Place) {
        super::Edit::Change(self.setting.clone(), value).apply(run, script, place);
    }

    /// With its queue's name, if it was written with one.
    pub fn label(&self, language: Language) -> String {
        match &self.setting {
            Setting::Queue(path, _) if self.name.contains('.') => {
                format!("{}: {}", path.trim_start_matches("root."), self.setting.name(language))
            }
            setting => setting.name(language),
        }
    }

    pub fn shown(&self, value: Option<f32>, language: Language) -> String {
        let Some(value) = value else { return tr!(language, "slider-unset") };
        match (self.setting.control(language), &self.setting) {
            (Control::Choice(names), _) => names[usize::from(value > 0.0)].into(),
            (Control::Switch, _) if value > 0.0 => tr!(language, "knob-on"),
            (Control::Switch, _) => tr!(language, "knob-off"),
            (_, Setting::Queue(_, dial))
                if dial.measure == Some(Measure::Percent)
                    || dial.setting == QueueSetting::MinimumUserLimitPercent =>
            {
                format!("{value}%")
            }
            _ => value.to_string(),
        }
    }
}

/// What sets the gate's limit, with the likeliest first. With no gate, what is most often turned.
pub fn settings_behind(gate: Option<Check>) -> &'static [QueueSetting] {
    use QueueSetting::*;
    match gate {
        Some(Check::QueueAmLimit { .. }) => &[MaximumAmResourcePercent, Capacity, MaximumCapacity],
        Some(Check::UserAmLimit { .. }) => {
            &[MaximumAmResourcePercent, UserLimitFactor, Capacity, MinimumUserLimitPercent]
        }
        Some(Check::QueueMaximum { .. }) => &[MaximumCapacity, Capacity, UserLimitFactor],
        Some(Check::ParallelApps { .. }) => &[MaxParallelApps],
        _ => &[UserLimitFactor, Capacity, MinimumUserLimitPercent],
    }
}

pub(super) fn settings_by_name(run: &Run, usual_queue: Option<&str>) -> Vec<(String, Setting)> {
    let name_of =
        |setting: &Setting| setting.name(Language::En).trim_end_matches(" (ms)").replace(' ', "-");
    let users = BTreeSet::from_iter(run.submissions().map(|(_, submit)| &*submit.user));
    let (mut all, queues) = (Vec::new(), run.queues_by_path());
    for (path, queue) in &queues {
        for dial in (InForce { run, steps_done: run.steps.len() })
            .settings(path, users.iter().copied().collect())
        {
            let setting = Setting::Queue(path.clone(), dial);
            let starts = [format!("{}.", queue.name), format!("{path}.")]
                .into_iter()
                .chain((usual_queue == Some(path)).then(String::new));
            all.extend(starts.map(|start| (start + &name_of(&setting), setting.clone())));
        }
    }
    all.extend(
        ClusterSetting::all_of(run)
            .into_iter()
            .map(Setting::Cluster)
            .map(|setting| (name_of(&setting), setting)),
    );
    all
}
