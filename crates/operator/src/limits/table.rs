//! The limits for people to read.

use anstyle::Style;
use comfy_table::{CellAlignment, Table, presets};
use yarnscope_core::{
    error::Result,
    naming::decimal,
    policy::{Allowance, Amount, Scale, scale_of},
    scene::{Calculator, Run},
};
use yarnscope_words::Language;

use super::{Row, Selection};

const BOLD: Style = Style::new().bold();
const TB_IN_MB: i64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Units {
    /// Exact, in MB
    Mb,
    /// In MB, GB or TB, to about three figures
    Readable,
    /// As percentages of the cluster
    Percent,
}

impl Units {
    fn show(self, amount: Amount, scale: Scale) -> String {
        let percent = |part: i64, whole: i64| {
            format!("{}%", rounded(100.0 * part as f64 / whole.max(1) as f64))
        };
        let (memory, vcores) = match self {
            Self::Mb => (amount.memory_mb.to_string(), amount.vcores.to_string()),
            Self::Readable => (readable(amount.memory_mb), amount.vcores.to_string()),
            Self::Percent => (
                percent(amount.memory_mb, scale.whole.memory_mb),
                percent(amount.vcores, scale.whole.vcores),
            ),
        };
        if scale.calculator == Calculator::Dominant { format!("{memory}/{vcores}") } else { memory }
    }

    fn caption(self, scale: Scale, language: Language) -> &'static str {
        match (self, scale.calculator) {
            (Self::Mb, Calculator::Memory) => phrase!(language, "table-sizes-mb"),
            (Self::Mb, _) => phrase!(language, "table-sizes-mb-vcores"),
            (Self::Readable, Calculator::Memory) => "",
            (Self::Readable, _) => {
                phrase!(language, "table-sizes-memory-vcores")
            }
            (Self::Percent, Calculator::Memory) => {
                phrase!(language, "table-sizes-shares-memory")
            }
            (Self::Percent, _) => phrase!(language, "table-sizes-shares-memory-vcores"),
        }
    }
}

/// To about three figures. What is not 0 never shows as 0.
fn rounded(number: f64) -> String {
    decimal(number, (2.0 - number.max(1e-6).log10().floor()).max(0.0) as _)
}

fn readable(memory_mb: i64) -> String {
    match memory_mb {
        ..1024 => format!("{memory_mb} MB"),
        1024..TB_IN_MB => format!("{} GB", rounded(memory_mb as f64 / 1024.0)),
        _ => format!("{} TB", rounded(memory_mb as f64 / TB_IN_MB as f64)),
    }
}

/// Without `units`, sizes are in MB unless the cluster has a terabyte.
pub fn to_table(
    run: &Run,
    selection: &Selection,
    units: Option<Units>,
    language: Language,
) -> Result<String> {
    let (rows, count) = selection.rows(run)?;
    let mut partition = run.cluster.clone();
    partition.nodes.retain(|group| group.label == selection.label);
    let is_whole = partition.nodes.len() == run.cluster.nodes.len() && selection.label.is_none();
    let scale =
        scale_of(&Run { cluster: partition, scheduler: run.scheduler.clone(), ..Run::default() });
    let Amount { memory_mb, vcores } = scale.whole;
    let units = units.unwrap_or(if memory_mb < TB_IN_MB { Units::Mb } else { Units::Readable });
    let memory = if units == Units::Mb { format!("{memory_mb} MB") } else { readable(memory_mb) };
    let (caption, shown, step_mb) =
        (units.caption(scale, language), rows.len(), scale.step.memory_mb);
    if rows.is_empty() {
        return Ok(match selection.problems {
            true => tr!(language, "table-no-problem-was"),
            false => tr!(language, "table-no-such-queue"),
        });
    }
    let owner = match &selection.label {
        _ if is_whole => phrase!(language, "table-cluster").to_owned(),
        Some(label) => tr!(language, "table-partition", label),
        None => phrase!(language, "table-partition-without-label").into(),
    };
    let mut text = tr!(language, "table-vcores", owner, memory, vcores, caption);
    let labels: Vec<String> = run.labels().into_iter().map(|label| label.name).collect();
    if selection.label.is_none() && !labels.is_empty() {
        let labels = labels.join(", ");
        text += &tr!(language, "table-label-shows-another", labels);
    }
    if shown < count {
        text += &tr!(language, "table-queues-shown", shown, count);
    }
    let cells = |row: &Row| {
        cells(&row.allowance, selection.leaves_gaps(), &|it| units.show(it, scale), language)
    };
    text += &format!("\n{}\n\n", grid(rows.iter().map(cells), language));
    if selection.problems {
        return Ok(text + &problems(&rows, language));
    }
    text += &tr!(language, "table-one-user-what", step_mb);
    if let troubled @ 1.. = rows.iter().filter(|row| !row.troubles.is_empty()).count() {
        text += &tr!(language, "table-queues-problem-see", troubled);
    }
    Ok(text)
}

/// Each kind once, with its queues.
fn problems(rows: &[Row], language: Language) -> String {
    let mut kinds: Vec<_> = rows.iter().flat_map(|row| &row.troubles).copied().collect();
    kinds.sort_by_key(|kind| *kind as u8);
    kinds.dedup();
    let mut text = String::new();
    for kind in kinds {
        text += &format!("{BOLD}{}{BOLD:#}\n", kind.describe(language));
        let having = rows.iter().filter(|row| row.troubles.contains(&kind));
        text.extend(having.map(|row| format!("  {}\n", row.allowance.path)));
    }
    text
}

fn grid(rows: impl Iterator<Item = Vec<String>>, language: Language) -> String {
    let headings = [
        phrase!(language, "table-queue"),
        phrase!(language, "table-guarantee"),
        phrase!(language, "table-maximum"),
        phrase!(language, "table-user-limit"),
        phrase!(language, "table-one-user"),
        phrase!(language, "word-am-limit"),
        phrase!(language, "table-users-ams"),
        phrase!(language, "table-apps"),
        phrase!(language, "table-per-user"),
    ];
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings);
    table.add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        match index {
            0 => column.set_padding((0, 0)),
            _ => column.set_padding((2, 0)),
        }
        .set_cell_alignment(if index == 0 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let table = table.trim_fmt();
    let (heading, rows) = table.split_once('\n').unwrap_or((&table, ""));
    format!("{BOLD}{heading}{BOLD:#}\n{rows}")
}

fn cells(
    queue: &Allowance,
    is_by_path: bool,
    size: &dyn Fn(Amount) -> String,
    language: Language,
) -> Vec<String> {
    let Allowance { path, depth, rules, leaf } = queue;
    let indented = || "  ".repeat(*depth) + path.rsplit('.').next().unwrap_or(path);
    let mut name = if is_by_path { path.clone() } else { indented() };
    if rules.is_stopped {
        name += phrase!(language, "table-stopped");
    }
    if let Some(most) = rules.max_parallel_apps {
        name += &tr!(language, "table-at-time", most);
    }
    let mut cells = vec![name, size(rules.guarantee), size(rules.maximum)];
    if let Some(leaf) = leaf {
        let mut am_limits = vec![size(leaf.busy_am_limit), size(leaf.am_limit)];
        am_limits.dedup();
        cells.extend([size(leaf.user_limit), size(leaf.one_user), am_limits.join("-")]);
        cells.push(size(leaf.user_am_limit));
        cells.extend([rules.max_apps, rules.max_apps_per_user].map(|count| count.to_string()));
    }
    cells
}
