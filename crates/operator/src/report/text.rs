//! A report and a comparison as tables.

use std::collections::BTreeSet;

use comfy_table::{CellAlignment, Table, presets};
use yarnscope_core::{
    naming::decimal,
    trace::Lasted,
    vocabulary::{Verdict, Word, capitalised},
};
use yarnscope_words::Language;

use super::{AppChange, Comparison, Effect, Group, Pair, Report, Spread};
use crate::explain::{Remedies, duration};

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
        text += &tr!(
            language,
            "\nand {more} more; --json has them all",
            "\n另有 {more} 行，--json 里有全部数据"
        );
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
    language.pick(["Median", "95%", "Worst"], ["中位数", "95%", "最长"])
}

fn worst(group: &Group) -> Option<Lasted> {
    group.am_wait_s.map(|spread| spread.worst)
}

impl Report {
    pub fn to_text(&self, language: Language) -> String {
        let (apps, time) = (self.apps.len(), duration((self.duration_s * 1000.0) as u64, language));
        let mut headline = tr!(language, "Apps: {apps}, in {time}.", "{time}内共 {apps} 个应用。");
        let sum = |count: fn(&Group) -> usize| self.queues.iter().map(count).sum::<usize>();
        if let count @ 1.. = sum(|group| group.not_started) {
            headline +=
                &tr!(language, " Never given an AM: {count}.", "其中 {count} 个一直没有拿到 AM。");
        }
        if let count @ 1.. = sum(|group| group.rejected) {
            headline += &tr!(language, " Rejected: {count}.", "{count} 个提交被拒。");
        }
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
    let heading = language.pick(
        "The wait for an AM, the worst wait for a first task, and use:",
        "等待 AM 的时间、等待第一个任务的最长时间，以及用量：",
    );
    let rest =
        language.pick(["First task", "Mean use", "Preempted"], ["首个任务", "平均用量", "被抢占"]);
    let columns = [kind, language.pick("Apps", "应用数")]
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
    let heading = language
        .pick("Time behind each gate, summed over apps:", "卡在各项检查上的时间（各应用合计）：");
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
        let mut parts = vec![tr!(
            language,
            "Apps that gain: {gain}. That lose: {lose}. Much the same: {same}.",
            "{gain} 个应用受益，{lose} 个受损，{same} 个基本不变。"
        )];
        if !self.apps.is_empty() {
            parts.push(self.pairs(Word::Queue, &self.queues, |app| &app.queue, language));
            parts.push(self.pairs(Word::User, &self.users, |app| &app.user, language));
        }
        let most = [Effect::Gains, Effect::Loses].map(|effect| self.most(effect, language));
        parts.push(most.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        let results = self.targets.iter().map(|target| {
            let (queue, most) =
                (&target.queue, duration((target.max_wait_s * 1000.0) as u64, language));
            let found = match target.worst_wait_s.map(|it| duration((it * 1000.0) as u64, language))
            {
                Some(worst) => tr!(language, "the worst wait is {worst}", "最长等待 {worst}"),
                None => tr!(language, "an app never gets its AM", "有应用一直拿不到 AM"),
            };
            let result = if target.is_met {
                language.pick("met", "已达到")
            } else {
                language.pick("MISSED", "未达到")
            };
            tr!(
                language,
                "Target {queue} within {most}: {result}; {found}.",
                "目标 {queue} 不超过 {most}：{result}，{found}。"
            )
        });
        let remedies = self.remedies.iter().flat_map(|it| self.remedies_in_words(it, language));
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
        let row = |pair: &Pair| {
            let count = |effect| {
                self.apps
                    .iter()
                    .filter(|it| it.effect == effect && *name_of(it) == pair.name)
                    .count()
            };
            let counts = [Effect::Gains, Effect::Loses].map(count);
            let [was, is] = [&pair.before, &pair.after]
                .map(|it| spread(it.as_ref().and_then(|it| it.am_wait_s), language));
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
        let rest = language
            .pick(["Gain", "Lose"], ["受益", "受损"])
            .into_iter()
            .chain(spread_columns(language));
        let columns = [capitalised(kind.text(language))].into_iter().chain(rest.map(Into::into));
        let heading = language
            .pick("The wait for an AM, before and after:", "等待 AM 的时间（改动前 → 改动后）：");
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
                Some((true, by)) => tr!(language, "{app} ({by} sooner)", "{app}（提前 {by}）"),
                Some((false, by)) => tr!(language, "{app} ({by} later)", "{app}（推迟 {by}）"),
                None if change.after.is_rejected() => {
                    tr!(language, "{app} (rejected)", "{app}（提交被拒）")
                }
                None => tr!(
                    language,
                    "{app} (containers: {was} → {is})",
                    "{app}（container：{was} → {is}）"
                ),
            }
        });
        let named = named.collect::<Vec<_>>().join(language.pick(", ", "、"));
        (!named.is_empty()).then(|| match effect {
            Effect::Gains => tr!(language, "Gain most: {named}.", "受益最多：{named}。"),
            _ => tr!(language, "Lose most: {named}.", "受损最多：{named}。"),
        })
    }

    fn remedies_in_words(&self, remedies: &Remedies, language: Language) -> Vec<String> {
        let Remedies { nodes, fewest_nodes, settings, .. } = remedies;
        let mut lines = vec![match fewest_nodes {
            Some(fewest) => tr!(
                language,
                "The fewest nodes found to meet it: {fewest}, where there are {nodes}.",
                "找到的最少节点数是 {fewest} 个（现有 {nodes} 个）。"
            ),
            None => tr!(
                language,
                "No number of nodes was found that meets it.",
                "没有找到能达到目标的节点数。"
            ),
        }];
        if self.targets.iter().all(|target| target.is_met) {
            return lines;
        }
        lines.push(match settings.is_empty() {
            true => language
                .pick(
                    "No setting was found that meets it with no new nodes.",
                    "没有找到不加节点就能达到目标的配置。",
                )
                .into(),
            false => language
                .pick("With no new nodes, this meets it:", "不加节点的话，这样配置可以达到目标：")
                .into(),
        });
        lines.extend(settings.iter().map(|(name, value)| format!("  {name}={value}")));
        lines
    }
}
