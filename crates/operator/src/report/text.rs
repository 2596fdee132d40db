//! A report and a comparison as tables.

use std::collections::{BTreeSet, HashMap};

use comfy_table::{CellAlignment, Table, presets};
use yarnscope_core::{
    naming::{decimal, duration},
    trace::Lasted,
    vocabulary::{Verdict, Word, capitalised},
};
use yarnscope_words::Language;

use super::{Answer, AppChange, Comparison, Effect, Group, Pair, Report, Spread, TargetResult};
use crate::explain::{Basis, Remedies};

/// In one table. JSON has them all.
const MOST_ROWS: usize = 30;
const MOST_NAMED: usize = 5;

/// Names on the left, and figures on the right.
fn table(
    heading: &str,
    columns: Vec<String>,
    mut rows: Vec<Vec<String>>,
    language: Language,
) -> String {
    let more = rows.len().saturating_sub(MOST_ROWS);
    rows.truncate(MOST_ROWS);
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let (padding, alignment) =
            if index == 0 { (0, CellAlignment::Left) } else { (2, CellAlignment::Right) };
        column.set_padding((padding, 0)).set_cell_alignment(alignment);
    }
    let mut text = format!("{heading}\n{}", table.trim_fmt());
    if more > 0 {
        text += &tr!(language, "text-more-json-them", more);
    }
    text
}

fn lasted(wait: Lasted, language: Language) -> String {
    format!("{}{}", if wait.is_open { "≥ " } else { "" }, duration(wait.ms, language))
}

fn spread(spread: Option<Spread>, language: Language) -> [String; 3] {
    let all = spread.map(|it| [it.median, it.p95, it.worst].map(|wait| lasted(wait, language)));
    all.unwrap_or(["-"; 3].map(String::from))
}

fn spread_columns(language: Language) -> [&'static str; 3] {
    [
        phrase!(language, "text-median"),
        phrase!(language, "text-95"),
        phrase!(language, "text-worst"),
    ]
}

fn worst(group: &Group) -> Option<Lasted> {
    group.am_wait_s.map(|spread| spread.worst)
}

impl Report {
    pub fn to_text(&self, language: Language) -> String {
        let (apps, time) = (self.apps.len(), duration((self.duration_s * 1000.0) as u64, language));
        let mut headline = tr!(language, "text-apps", apps, time);
        let sum = |count: fn(&Group) -> usize| self.queues.iter().map(count).sum::<usize>();
        if let count @ 1.. = sum(|group| group.not_started) {
            headline += &tr!(language, "text-never-given-am", count);
        }
        if let count @ 1.. = sum(|group| group.rejected) {
            headline += &tr!(language, "text-rejected", count);
        }
        headline += &match (self.basis, self.bases.get("containers")) {
            (Basis::Simulated, _) => tr!(language, "text-all-simulated"),
            (_, None) => tr!(language, "text-as-logged"),
            _ => tr!(language, "text-waits-as-logged"),
        };
        let mut parts = vec![headline];
        if apps > 0 {
            for (word, groups) in [(Word::Queue, &self.queues), (Word::User, &self.users)] {
                let mut groups: Vec<&Group> = groups.iter().collect();
                groups.sort_by_key(|group| std::cmp::Reverse(worst(group)));
                let kind = capitalised(word.text(language));
                parts.extend([waits(&kind, &groups, language), gates(&kind, &groups, language)]);
            }
        }
        parts.join("\n\n") + "\n"
    }
}

fn waits(kind: &str, groups: &[&Group], language: Language) -> String {
    let heading = phrase!(language, "text-wait-am-worst");
    let rest = [
        phrase!(language, "text-first-task"),
        phrase!(language, "text-mean-use"),
        phrase!(language, "text-preempted"),
    ];
    let columns = [kind, phrase!(language, "table-apps")]
        .into_iter()
        .chain(spread_columns(language))
        .chain(rest);
    let row = |group: &&Group| {
        let [.., first_task] = spread(group.task_wait_s, language);
        let preempted = match group.totals.preempted_containers {
            0 => "-".into(),
            count => format!(
                "{count}, {} GB·h",
                decimal(group.totals.preempted_mb_s as f64 / 1024.0 / 3600.0, 2)
            ),
        };
        let used = format!("{} GB", decimal(group.mean_used_mb as f64 / 1024.0, 1));
        let start = [group.name.clone(), group.apps.to_string()];
        start
            .into_iter()
            .chain(spread(group.am_wait_s, language))
            .chain([first_task, used, preempted])
            .collect()
    };
    table(heading, columns.map(Into::into).collect(), groups.iter().map(row).collect(), language)
}

fn gates(kind: &str, groups: &[&Group], language: Language) -> String {
    let heading = phrase!(language, "text-time-behind-each");
    let met: BTreeSet<Verdict> =
        groups.iter().flat_map(|it| it.totals.behind_s.keys().copied()).collect();
    let columns = [kind].into_iter().chain(met.iter().map(|verdict| verdict.code()));
    let row = |group: &&Group| {
        let time = |verdict| {
            group.totals.behind_s.get(verdict).map_or("-".into(), |ms| duration(*ms, language))
        };
        [group.name.clone()].into_iter().chain(met.iter().map(time)).collect()
    };
    table(heading, columns.map(Into::into).collect(), groups.iter().map(row).collect(), language)
}

impl Comparison {
    pub fn to_text(&self, language: Language) -> String {
        let count = |effect| self.apps.iter().filter(|app| app.effect == effect).count();
        let [gain, lose, same] = [Effect::Gains, Effect::Loses, Effect::Same].map(count);
        let basis = match self.replays {
            None => tr!(language, "text-all-simulated"),
            _ if self.apps.iter().all(|app| app.after.basis == Basis::Seen) => {
                tr!(language, "text-nothing-changes")
            }
            Some(replays) => tr!(language, "text-before-as-logged", replays),
        };
        let mut parts = vec![tr!(language, "text-apps-gain-lose", gain, lose, same) + &basis];
        let misses = Vec::from_iter(
            self.queues.iter().filter_map(|it| it.forecast.as_ref()?.replay_misses.as_deref()),
        );
        parts.extend(
            misses
                .first()
                .map(|miss| tr!(language, "text-replay-misses", count = misses.len(), miss)),
        );
        if !self.apps.is_empty() {
            parts.push(self.pairs(Word::Queue, &self.queues, |app| &app.queue, language));
            parts.push(self.pairs(Word::User, &self.users, |app| &app.user, language));
        }
        let most = [Effect::Gains, Effect::Loses].map(|effect| self.most(effect, language));
        parts.push(most.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        let results = self.targets.iter().map(|target| target.in_words(language));
        let remedies = self
            .remedies
            .iter()
            .filter(|_| {
                self.targets
                    .iter()
                    .all(|it| it.forecast.as_ref().is_none_or(|it| it.replay_misses.is_none()))
            })
            .flat_map(|it| self.remedies_in_words(it, language));
        parts.push(results.chain(remedies).collect::<Vec<_>>().join("\n"));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }

    fn pairs(
        &self,
        kind: Word,
        pairs: &[Pair],
        name_of: fn(&AppChange) -> &String,
        language: Language,
    ) -> String {
        let mut counts: HashMap<&String, [usize; 2]> = HashMap::new();
        for app in self.apps.iter().filter(|app| app.effect != Effect::Same) {
            counts.entry(name_of(app)).or_default()[usize::from(app.effect == Effect::Loses)] += 1;
        }
        let is_changed = self.apps.iter().any(|app| app.after.basis == Basis::Simulated);
        let row = |pair: &Pair| {
            let counts = counts.get(&pair.name).copied().unwrap_or_default();
            let [was, mut is] = [&pair.before, &pair.after]
                .map(|it| spread(it.as_ref().and_then(|it| it.am_wait_s), language));
            match pair.forecast.as_ref().filter(|_| is_changed).map(|it| it.worst_wait_range_s) {
                Some(Some(range_s)) => is[2] = range(range_s, language),
                Some(None) => is = ["?"; 3].map(String::from),
                None => {}
            }
            let moves = was
                .into_iter()
                .zip(is)
                .map(|(was, is)| if was == is { is } else { format!("{was} → {is}") });
            let cells =
                [pair.name.clone()].into_iter().chain(counts.map(|it| it.to_string())).chain(moves);
            (counts[0] + counts[1], cells.collect())
        };
        let mut rows: Vec<(usize, Vec<String>)> = pairs.iter().map(row).collect();
        rows.sort_by_key(|(changed, _)| std::cmp::Reverse(*changed));
        let rest = [phrase!(language, "text-gain"), phrase!(language, "text-lose")]
            .into_iter()
            .chain(spread_columns(language));
        let columns = [capitalised(kind.text(language))].into_iter().chain(rest.map(Into::into));
        let heading = phrase!(language, "text-wait-am-before");
        table(
            heading,
            columns.collect(),
            rows.into_iter().map(|(_, cells)| cells).collect(),
            language,
        )
    }

    fn most(&self, effect: Effect, language: Language) -> Option<String> {
        let mut apps: Vec<&AppChange> =
            self.apps.iter().filter(|app| app.effect == effect).collect();
        apps.sort_by_key(|app| std::cmp::Reverse(app.change_ms.map_or(i64::MAX, i64::abs)));
        let named = apps.iter().take(MOST_NAMED).map(|change| {
            let (app, was, is) = (&change.app, change.before.containers, change.after.containers);
            match change.change_ms.map(|ms| (ms < 0, duration(ms.unsigned_abs(), language))) {
                Some((true, by)) => tr!(language, "text-sooner", app, by),
                Some((false, by)) => tr!(language, "text-later", app, by),
                None if change.after.is_rejected() => {
                    tr!(language, "text-rejected-2", app)
                }
                None => tr!(language, "text-containers", app, was, is),
            }
        });
        let named = named.collect::<Vec<_>>().join(phrase!(language, "mark-comma-2"));
        (!named.is_empty()).then(|| match effect {
            Effect::Gains => tr!(language, "text-gain-most", named),
            _ => tr!(language, "text-lose-most", named),
        })
    }

    fn remedies_in_words(&self, remedies: &Remedies, language: Language) -> Vec<String> {
        let Remedies { nodes, fewest_nodes, settings, .. } = remedies;
        let mut lines = vec![match fewest_nodes {
            Some(fewest) => tr!(language, "text-fewest-nodes-found", fewest, nodes),
            None => tr!(language, "text-no-number-nodes"),
        }];
        if self.targets.iter().all(|target| target.is_met) {
            return lines;
        }
        lines.push(match settings.is_empty() {
            true => phrase!(language, "text-no-setting-was").into(),
            false => phrase!(language, "text-no-new-nodes").into(),
        });
        lines.extend(settings.iter().map(|(name, value)| format!("  {name}={value}")));
        lines
    }
}

fn range(range_s: [Option<f64>; 2], language: Language) -> String {
    match range_s.map(|end| end.map(|wait_s| duration((wait_s * 1000.0) as u64, language))) {
        [Some(least), Some(most)] => tr!(language, "text-range", least, most),
        [Some(least), None] => format!("≥ {least}"),
        _ => tr!(language, "text-app-never-gets"),
    }
}

impl TargetResult {
    fn in_words(&self, language: Language) -> String {
        let shown = |wait_s: f64| duration((wait_s * 1000.0) as u64, language);
        let result = match self.result {
            Answer::Met => phrase!(language, "text-met"),
            Answer::Missed => phrase!(language, "text-missed"),
            Answer::TooClose => phrase!(language, "text-too-close"),
            Answer::Unknown => phrase!(language, "text-no-answer"),
        };
        let mut found = Vec::new();
        match &self.forecast {
            Some(forecast) => {
                found.push(tr!(
                    language,
                    "text-worst-wait-seen",
                    worst = shown(forecast.seen_worst_wait_s)
                ));
                found.extend(forecast.worst_wait_range_s.map(|it| {
                    tr!(language, "text-worst-wait-simulated", worst = range(it, language))
                }));
                found.extend(
                    forecast.replay_misses.as_ref().map(|_| tr!(language, "text-no-remedies")),
                );
            }
            None => found.push(self.worst_wait_s.map_or_else(
                || tr!(language, "text-app-never-gets"),
                |it| tr!(language, "text-worst-wait", worst = shown(it)),
            )),
        }
        let found = found.join(phrase!(language, "mark-comma"));
        tr!(
            language,
            "text-target-within",
            queue = self.queue,
            most = shown(self.max_wait_s),
            result,
            found
        )
    }
}
