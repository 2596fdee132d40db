//! What differs between two runs' settings, under Hadoop's full property names.

use std::collections::{HashMap, HashSet};

use yarnscope_core::{
    error::{Problem, Result},
    naming::Unit,
    properties,
    properties::{MONITOR_KEY, Properties},
    scene::Run,
};
use yarnscope_words::Language;

use super::{Change, Listing, Row, Syntax};

const MAX_CHANGES: usize = 100;
/// Up to this many changes, a long name takes two rows, so that the type can be larger.
const MOST_SPACIOUS_CHANGES: usize = 5;
const LONG_NAME_BYTES: usize = 50;

struct Difference {
    name: String,
    /// `None` where the run leaves it to Hadoop's default, or has no such queue.
    values: [Option<String>; 2],
}

impl Listing {
    pub fn of_settings(runs: [&Run; 2], language: Language) -> Result<Self> {
        let beyond = phrase!(language, "settings-not-hadoops-files");
        let sections = [
            ("yarn-site.xml", differences(runs.map(site))),
            ("capacity-scheduler.xml", differences(runs.map(scheduler))),
            (beyond, differences(runs.map(others))),
        ];
        let count: usize = sections.iter().map(|(_, changes)| changes.len()).sum();
        if count == 0 {
            return Err(Problem::new(said!("settings-these-two-runs")));
        }
        if count > MAX_CHANGES {
            return Err(Problem::new(say!(
                "settings-these-runs-differ",
                count,
                max_changes = MAX_CHANGES
            )));
        }
        let unset = phrase!(language, "settings-not-set");
        let mut listing = Self::default();
        for (heading, changes) in sections.iter().filter(|(_, changes)| !changes.is_empty()) {
            listing.rows.push(Row::of(&format!("# {heading}"), Syntax::Comment));
            for Difference { name, values } in changes {
                let first = listing.rows.len();
                let (start, end) = name.split_at(telling_end(name));
                let mut row = Row::of(start, Syntax::Markup);
                if count <= MOST_SPACIOUS_CHANGES && name.len() > LONG_NAME_BYTES {
                    listing.rows.push(std::mem::take(&mut row));
                }
                let [old, new] = values.each_ref().map(|value| value.as_deref().unwrap_or(unset));
                listing.rows.push(
                    row.then(end, Syntax::Strong, Change::Same)
                        .then("  ", Syntax::Plain, Change::Same)
                        .then(old, Syntax::Plain, Change::Removed)
                        .then(" → ", Syntax::Markup, Change::Same)
                        .then(new, Syntax::Plain, Change::Added),
                );
                listing.lit.push(first..listing.rows.len());
            }
        }
        Ok(listing)
    }
}

/// Where the last part of a name starts, or the last two if the last says too little.
fn telling_end(name: &str) -> usize {
    let after_dot = |name: &str| name.rfind('.').map_or(0, |dot| dot + 1);
    let last = after_dot(name);
    let is_vague = last > 0 && (name.len() - last <= 8 || name.contains(".root."));
    if is_vague { after_dot(&name[..last - 1]) } else { last }
}

/// Preemption's settings have their defaults while it is off, so turning it on is one change.
fn site(run: &Run) -> Properties {
    let mut scheduler = run.scheduler.clone();
    let is_on = scheduler.preemption.is_some();
    scheduler.preemption.get_or_insert_default();
    let mut properties = properties::site_properties(&Run {
        hadoop: run.hadoop,
        cluster: run.cluster.clone(),
        scheduler,
        ..Run::default()
    });
    for (_, value) in properties.iter_mut().filter(|(name, _)| name == MONITOR_KEY) {
        *value = is_on.to_string();
    }
    properties
}

fn scheduler(run: &Run) -> Properties {
    let of_site: HashSet<_> = properties::site_properties(run).into_iter().collect();
    properties::to_properties(run)
        .into_iter()
        .filter(|property| !of_site.contains(property))
        .collect()
}

fn others(run: &Run) -> Properties {
    let groups = run.cluster.nodes.iter().map(|group| {
        let memory = Unit::Gb.size(group.memory_mb.into());
        let label = group.label.as_ref().map(|label| format!(" @{label}")).unwrap_or_default();
        format!("{} × {memory}, {} vcores{label}", group.count, group.vcores)
    });
    let settings = [
        ("hadoop", run.hadoop.unwrap_or_default().to_string()),
        ("nodes", groups.collect::<Vec<_>>().join(" + ")),
        ("heartbeat_ms", run.cluster.heartbeat_ms.to_string()),
        ("user_limit_formula", format!("{:?}", run.scheduler.user_limit_formula)),
        ("fix_yarn_11396", run.scheduler.fix_yarn_11396.to_string()),
    ];
    settings.map(|(name, value)| (name.into(), value)).into()
}

fn differences(both: [Properties; 2]) -> Vec<Difference> {
    let tables = both.each_ref().map(|all| all.iter().cloned().collect::<HashMap<_, _>>());
    let gone = both[0].iter().filter(|(name, _)| !tables[1].contains_key(name));
    let compare = |(name, _): &(String, String)| {
        let values = tables.each_ref().map(|table| table.get(name).cloned());
        (values[0] != values[1]).then(|| Difference { name: name.clone(), values })
    };
    both[1].iter().chain(gone).filter_map(compare).collect()
}
