//! An explanation laid out, causes first. The terminal, the window and the page draw the same blocks.

use anstyle::{AnsiColor, Style};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;
use yarnscope_core::{error::printable, vocabulary::Verdict};
use yarnscope_words::Language;

use super::{Basis, Explanation, Finding, GateRow, Plan};
use crate::config::PREFIX;

/// With more, the apps of all queues that share a verdict are told together.
const MOST_CAUSES: usize = 6;
/// Of the causes, how many are followed into the simulation.
const MOST_OUTLOOKS: usize = 3;
const MOST_NAMED: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Block {
    pub heading: String,
    /// That of a cause, and what it says in words.
    pub verdict: Option<(String, String)>,
    pub basis: Option<Basis>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Line {
    Text(String),
    /// Of less weight: names, and what is missing or assumed.
    Aside(String),
    Advice(String),
    /// A setting or a command, to be copied.
    Code(String),
    Gate(GateRow),
}

/// "a, b and 3 more". After the first, an application id is given by its number alone.
pub fn listed(names: &[impl AsRef<str>], most: usize, language: Language) -> String {
    let start = |name: &str| {
        name.starts_with("application_").then(|| name.rfind('_')).flatten().unwrap_or(0)
    };
    let first = names.first().map_or("", |name| &name.as_ref()[..start(name.as_ref())]);
    let short = names.iter().take(most).map(AsRef::as_ref).enumerate().map(|(index, name)| {
        if index > 0 && name[..start(name)] == *first { &name[first.len()..] } else { name }
    });
    let named = short.collect::<Vec<_>>().join(phrase!(language, "mark-comma-2"));
    match names.len().saturating_sub(most) {
        0 => named,
        more => tr!(language, "answer-and-more", named, more),
    }
}

impl Explanation {
    /// The findings that are told together, the most numerous first. `in_full` leaves each on its own.
    fn causes(&self, in_full: bool) -> Vec<Vec<&Finding>> {
        let grouped = |by_queue: bool| {
            let (mut groups, mut places) =
                (Vec::<Vec<&Finding>>::new(), std::collections::HashMap::new());
            for (index, it) in self.findings.iter().enumerate() {
                let is_alike = !in_full
                    && (it.app.is_some() || it.verdict == Verdict::WithinLimits || !by_queue);
                let place = by_queue
                    .then_some((&it.queue, it.behind.is_some()))
                    .filter(|_| it.verdict != Verdict::WithinLimits);
                let key = (
                    it.verdict,
                    it.basis,
                    it.possible.is_empty(),
                    place,
                    (!is_alike).then_some(index),
                );
                let place = *places.entry(key).or_insert(groups.len());
                groups.resize_with(groups.len().max(place + 1), Vec::new);
                groups[place].push(it);
            }
            groups
        };
        let mut groups = Some(grouped(true))
            .filter(|it| in_full || it.len() <= MOST_CAUSES)
            .unwrap_or_else(|| grouped(false));
        groups.sort_by_key(|group| {
            (group[0].verdict == Verdict::WithinLimits, std::cmp::Reverse(group.len()))
        });
        groups
    }

    /// What is known before any search. `in_full` gives each app its own block, with its gates.
    pub fn verdicts(&self, in_full: bool, language: Language) -> Vec<Block> {
        let (heading, basis) = self.headline.clone().unzip();
        let mut blocks = vec![
            Block {
                lines: self.preface.iter().cloned().map(Line::Text).collect(),
                ..Block::default()
            },
            Block { heading: heading.unwrap_or_default(), basis, ..Block::default() },
        ];
        blocks.extend(self.causes(in_full).iter().map(|group| cause(group, in_full, language)));
        blocks.push(Block {
            lines: self.remarks.iter().cloned().map(Line::Text).collect(),
            ..Block::default()
        });
        blocks.retain(|block| {
            !block.heading.is_empty() || !block.lines.is_empty() || block.verdict.is_some()
        });
        blocks
    }

    /// What the search has added, and all that the simulation assumed.
    pub fn forecasts(&self, in_full: bool, language: Language) -> Vec<Block> {
        let simulated = |heading: &str, lines| Block {
            heading: heading.into(),
            basis: Some(Basis::Simulated),
            lines,
            verdict: None,
        };
        let outlook = |group: &Vec<&Finding>| {
            let notes = group[0].now.iter().flat_map(|now| &now.notes).chain(&group[0].outlook);
            let notes =
                notes.map(String::as_str).collect::<Vec<_>>().join(phrase!(language, "mark-space"));
            let app = group[0].app.as_ref().filter(|_| !notes.is_empty())?;
            let start =
                app.rfind('_').filter(|_| app.starts_with("application_")).map(|end| &app[..=end]);
            let notes = start.map_or(notes.clone(), |start| notes.replace(start, "_"));
            Some(Line::Text(tr!(language, "answer-outlook", app, notes)))
        };
        let outlooks = self.causes(in_full);
        let outlooks = outlooks.iter().filter_map(outlook).take(if in_full {
            usize::MAX
        } else {
            MOST_OUTLOOKS
        });
        let mut blocks = vec![simulated(phrase!(language, "answer-what-next"), outlooks.collect())];
        if let Some(plan) = &self.plan {
            let heading = if plan.settings.is_empty() {
                phrase!(language, "report-plan-no-change")
            } else {
                phrase!(language, "report-plan")
            };
            blocks.push(simulated(heading, plan_lines(plan, in_full, language)));
        }
        if blocks.iter().any(|it| !it.lines.is_empty())
            || self
                .headline
                .iter()
                .map(|it| it.1)
                .chain(self.findings.iter().map(|it| it.basis))
                .any(|it| it == Basis::Simulated)
        {
            let lines = self.assumptions.iter().cloned().map(Line::Aside).collect();
            blocks.push(Block {
                heading: tr!(language, "answer-assumed"),
                lines,
                ..Block::default()
            });
        }
        blocks.retain(|block| !block.lines.is_empty());
        blocks
    }

    pub fn to_text(&self, in_full: bool, language: Language) -> String {
        text_of(
            &[self.verdicts(in_full, language), self.forecasts(in_full, language)].concat(),
            language,
        )
    }
}

fn cause(group: &[&Finding], in_full: bool, language: Language) -> Block {
    let (first, count) = (group[0], group.len());
    let all = |part: fn(&Finding) -> &Option<String>| {
        let mut seen = std::collections::HashSet::new();
        Vec::from_iter(
            group.iter().filter_map(|it| part(it).as_deref()).filter(|name| seen.insert(*name)),
        )
    };
    let apps = all(|it| &it.app);
    let who = match &apps[..] {
        [_, _, ..] => tr!(language, "answer-apps", count),
        _ => apps.concat(),
    };
    let who = [who].into_iter().chain(
        [all(|it| &it.user), all(|it| &it.queue), all(|it| &it.node)]
            .map(|names| listed(&names, 3, language)),
    );
    let mut lines =
        Vec::from_iter((apps.len() > 1).then(|| Line::Aside(listed(&apps, MOST_NAMED, language))));
    let name =
        [&first.app, &first.user, &first.node].into_iter().flatten().next().filter(|_| count > 1);
    lines.extend(first.seen.iter().chain([&first.reason]).enumerate().map(|(index, reason)| {
        match name.filter(|_| index == 0) {
            Some(name) => Line::Text(tr!(language, "answer-for-one", name, reason)),
            None => Line::Text(reason.clone()),
        }
    }));
    lines.extend(first.gates.iter().filter(|_| in_full).cloned().map(Line::Gate));
    if !first.possible.is_empty() {
        let codes = listed(&Vec::from_iter(first.possible.iter().map(|it| it.code())), 9, language);
        let is_open = [Verdict::Undecided, Verdict::NotActivated].contains(&first.verdict);
        lines.push(Line::Aside(if is_open {
            tr!(language, "answer-one-of", codes)
        } else {
            tr!(language, "answer-likely", codes)
        }));
    }
    let figures = first.missing.join(phrase!(language, "mark-semicolon"));
    lines.extend(
        (!figures.is_empty()).then(|| Line::Aside(tr!(language, "report-not-given", figures))),
    );
    lines.extend(first.notes.iter().cloned().map(Line::Advice));
    Block {
        heading: who.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", "),
        verdict: Some((first.verdict.code().into(), first.verdict.text(language).into())),
        basis: Some(first.basis),
        lines,
    }
}

fn plan_lines(plan: &Plan, in_full: bool, language: Language) -> Vec<Line> {
    let code = |(name, value)| Line::Code(format!("{name}={value}"));
    let mut lines: Vec<Line> = plan.settings.iter().map(code).collect();
    lines.extend(plan.notes.iter().cloned().map(Line::Text));
    if plan.settings.keys().any(|name| !name.starts_with(PREFIX)) {
        lines.push(Line::Advice(match plan.command {
            Some(_) => tr!(language, "answer-site-first"),
            None => tr!(language, "answer-site-and-restart"),
        }));
    }
    if let Some(command) = &plan.command {
        lines.push(Line::Advice(match (command.starts_with("yarn rmadmin"), &plan.patch) {
            (false, _) => tr!(language, "answer-store-is-mutable"),
            (true, Some(_)) => tr!(language, "answer-patch-and-refresh"),
            (true, None) => tr!(language, "answer-edit-and-refresh"),
        }));
        lines.push(Line::Code(command.clone()));
    }
    if in_full && plan.smallest_step != plan.settings {
        lines.push(Line::Text(tr!(language, "report-smallest-step-wins")));
        lines.extend(plan.smallest_step.iter().map(code));
    }
    lines
}

/// With colours, which `files::print_styled` drops anywhere but on a terminal.
pub fn text_of(blocks: &[Block], language: Language) -> String {
    const BOLD: Style = Style::new().bold();
    let paint = |style: Style, text: &str| format!("{style}{}{style:#}", printable(text));
    // A Chinese character takes two columns.
    let pad = |text: &str, columns: usize| {
        format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
    };
    let paragraph = |block: &Block| {
        let parts = [&*block.heading].into_iter().chain(block.verdict.iter().map(|it| &*it.0));
        let heading = parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(": ");
        let tag = block.basis.map_or(String::new(), |basis| format!(" [{}]", basis.text(language)));
        let rows = || {
            block
                .lines
                .iter()
                .filter_map(|line| if let Line::Gate(row) = line { Some(row) } else { None })
        };
        let lines = block.lines.iter().map(|line| match line {
            Line::Text(text) | Line::Aside(text) | Line::Advice(text) => printable(text).into(),
            Line::Code(text) => format!("  {}", paint(BOLD, text)),
            Line::Gate(row) => {
                let [outcomes, gates] = rows().fold([0, 0], |most, it| {
                    [most[0].max(it.outcome.width()), most[1].max(it.gate.width())]
                });
                let colour = if row.has_failed {
                    AnsiColor::Red.on_default().bold()
                } else {
                    AnsiColor::Green.on_default()
                };
                format!(
                    "  {}  {}  {}",
                    paint(colour, &pad(&row.outcome, outcomes)),
                    pad(&row.gate, gates),
                    printable(&row.numbers)
                )
            }
        });
        match heading.is_empty() {
            true => lines.map(|line| line + "\n").collect(),
            false => format!(
                "{}{tag}\n{}",
                paint(BOLD, &heading),
                String::from_iter(lines.map(|line| format!("  {line}\n")))
            ),
        }
    };
    blocks.iter().map(paragraph).collect::<Vec<_>>().join("\n")
}
