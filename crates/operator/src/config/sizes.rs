//! Clusters and containers as they are written on the command line: `6x16g`, `10x4096m,2`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use yarnscope_core::scene::{
    Am, NodeGroup, Release, TaskGroup,
    limits::{MAX_DAYS, MAX_DURATION_MS},
};

/// What a scheduler configuration does not say about its cluster.
#[derive(clap::Args, Clone, Default)]
pub struct ClusterOptions {
    /// The cluster of a configuration: 6x16g, or 6x16384m,8 with vcores (default 8), or 2x16g@LABEL; repeatable
    #[arg(long, value_name = "COUNTxSIZE", value_parser = parse_nodes)]
    pub nodes: Vec<NodeGroup>,
    /// A yarn-site.xml, for a configuration's allocation sizes and preemption
    #[arg(long, value_name = "FILE")]
    pub yarn_site: Option<PathBuf>,
    /// A label that is not exclusive, whose idle nodes serve other tasks too; repeatable
    #[arg(long, value_name = "LABEL")]
    pub shared_label: Vec<String>,
    /// A user's groups for the placement rules, the primary one first: alice=ops,dev; repeatable
    #[arg(long, value_name = "USER=GROUPS", value_parser = parse_groups)]
    pub groups: Vec<(String, Vec<String>)>,
    #[command(flatten)]
    pub release: ReleaseOption,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct ReleaseOption {
    /// The release of Hadoop to play [default: the scene's, or 3.5]
    #[arg(long, value_name = "RELEASE", value_parser = release_parser())]
    pub hadoop: Option<Release>,
}

fn release_parser() -> impl TypedValueParser<Value = Release> {
    let value =
        |release: Release| PossibleValue::new(release.names()[0]).aliases(&release.names()[1..]);
    PossibleValuesParser::new(Release::ALL.map(value)).try_map(|name| name.parse())
}

impl ClusterOptions {
    pub fn of(nodes: &[NodeGroup]) -> Self {
        Self { nodes: nodes.into(), ..Self::default() }
    }

    /// Whether there is any that only a configuration takes.
    pub fn is_given(&self) -> bool {
        !(self.nodes.is_empty()
            && self.yarn_site.is_none()
            && self.shared_label.is_empty()
            && self.groups.is_empty())
    }
}

pub fn parse_nodes(text: &str) -> Result<NodeGroup, String> {
    let (size, label) = split_label(text);
    let (count, memory_mb, vcores) =
        parse_group(size).ok_or(said!("sizes-write-6x16g-6x16384m"))?;
    Ok(NodeGroup { count, memory_mb, vcores: vcores.unwrap_or(8), label })
}

/// As `parse_nodes` reads it.
pub fn show_nodes(NodeGroup { count, memory_mb, vcores, label }: &NodeGroup) -> String {
    let label = label.as_ref().map_or(String::new(), |label| format!("@{label}"));
    format!("{count}x{memory_mb}m,{vcores}{label}")
}

fn split_label(text: &str) -> (&str, Option<String>) {
    let labelled = text.split_once('@').filter(|(_, label)| !label.trim().is_empty());
    labelled.map_or((text, None), |(size, label)| (size, Some(label.trim().into())))
}

fn parse_groups(text: &str) -> Result<(String, Vec<String>), String> {
    let (user, groups) = text.split_once('=').ok_or(said!("sizes-write-alice-ops"))?;
    Ok((user.trim().into(), groups.split(',').map(|group| group.trim().into()).collect()))
}

pub fn parse_tasks(text: &str) -> Result<TaskGroup, String> {
    let (text, label) = split_label(text);
    let (count, memory_mb, vcores) =
        parse_group(text).ok_or(said!("sizes-write-10x4g-10x4096m"))?;
    Ok(TaskGroup { count, memory_mb, vcores: vcores.unwrap_or(1), label, ..Default::default() })
}

pub fn parse_am(text: &str) -> Result<Am, String> {
    let (text, label) = split_label(text);
    match parse_group(text) {
        Some((1, memory_mb, vcores)) => Ok(Am { label, ..am_of(memory_mb, vcores.unwrap_or(1)) }),
        _ => Err(say!("sizes-write-2g-2048m")),
    }
}

/// `90s`, `10m`, `2h`. The unit is required.
pub fn parse_duration_ms(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit_ms = match &text[digits.len()..] {
        "ms" => 1.0,
        "s" | "sec" => 1e3,
        "m" | "min" => 60e3,
        "h" => 3600e3,
        "d" => 86_400e3,
        _ => f64::NAN,
    };
    let ms = digits.trim().parse().map_or(f64::NAN, |number: f64| number * unit_ms);
    let is_in_range = (1.0..=MAX_DURATION_MS as f64).contains(&ms);
    is_in_range.then_some(ms.round() as u64).ok_or(say!("sizes-write-90s-10m", max_days = MAX_DAYS))
}

pub fn am_of(memory_mb: u32, vcores: u32) -> Am {
    Am { memory_mb, vcores, start_ms: 2000, ..Default::default() }
}

/// A count, a size in MB and vcores. The unit is required, since `6x16` could mean either.
fn parse_group(text: &str) -> Option<(u32, u32, Option<u32>)> {
    let positive = |digits: &str| digits.trim().parse().ok().filter(|number| *number > 0);
    let text = text.to_lowercase();
    let (count, rest) = text.split_once(['x', '×', '*']).unwrap_or(("1", &text));
    let (size, vcores) = match rest.split_once([',', '，']) {
        Some((size, vcores)) => (size.trim(), Some(positive(vcores)?)),
        None => (rest.trim(), None),
    };
    let digits = size.trim_end_matches(char::is_alphabetic);
    let unit_mb = match size[digits.len()..].trim_end_matches('b').trim_end_matches('i') {
        "m" => 1.0,
        "g" => 1024.0,
        "t" => 1024.0 * 1024.0,
        _ => return None,
    };
    let memory_mb = (digits.trim().parse::<f64>().ok()? * unit_mb).round();
    let is_in_range = (1.0..=f64::from(u32::MAX)).contains(&memory_mb);
    is_in_range.then_some((positive(count)?, memory_mb as u32, vcores))
}
