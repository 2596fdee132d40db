//! Warnings about a configuration, gathered by kind so that a large file stays readable.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    error::{Problem, Source},
    language::Language,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Misspelt,
    LacksRoot,
    NoSuchQueue,
    Unreadable,
    NoApps,
    AmShareAboveOne,
    Untrimmed,
    NotBoolean,
    Overridden,
    Final,
    OnParent,
    Unknown,
    NotModelled,
    Included,
    InSiteFile,
    Unrelated,
}

impl Kind {
    /// Whether it may be why a setting seems to be missing.
    fn hides_a_setting(self) -> bool {
        self <= Self::Unreadable || self == Self::Included
    }

    fn title(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Misspelt => {
                ("misspelt keys, which Hadoop ignores", "配置项拼写有误，Hadoop 会忽略")
            }
            Self::LacksRoot => (
                "keys that lack `root.`, which Hadoop ignores",
                "配置项缺少 `root.`，Hadoop 会忽略",
            ),
            Self::NoSuchQueue => (
                "settings for a queue that does not exist: no `queues` list names it",
                "配置了不存在的队列：它不在任何 `queues` 列表里",
            ),
            Self::Unreadable => ("lines that are not key=value", "这些行不是 key=value 格式"),
            Self::NoApps => (
                "queues whose app limit rounds to 0, so they reject every app; set their maximum-applications",
                "队列的应用数上限取整后为 0，提交的应用都会被拒绝；请为其设置 maximum-applications",
            ),
            Self::AmShareAboveOne => (
                "maximum-am-resource-percent is a fraction: 0.2 means 20%, and these are above 1",
                "maximum-am-resource-percent 是比例，0.2 表示 20%，而这些值大于 1",
            ),
            Self::Untrimmed => (
                "Hadoop refuses spaces around these values; they are read without them here",
                "这些值的前后有空白，Hadoop 会拒绝；这里按去掉空白处理",
            ),
            Self::NotBoolean => (
                "values that are neither true nor false, so Hadoop takes the default",
                "取值既不是 true 也不是 false，Hadoop 会使用默认值",
            ),
            Self::Overridden => {
                ("duplicate keys, where the last value wins", "配置项重复，以最后一次出现的值为准")
            }
            Self::Final => (
                "duplicate keys that lose to an earlier `final` value",
                "配置项重复，前面的值标记了 `final`，以前面的为准",
            ),
            Self::OnParent => (
                "leaf settings on a parent queue, which its children do not inherit",
                "这些配置只对叶子队列生效，写在父队列上不会被继承",
            ),
            Self::Unknown => ("keys that Hadoop 3.5 does not know", "Hadoop 3.5 不识别的配置项"),
            Self::NotModelled => (
                "settings that yarnscope does not model, and leaves out",
                "yarnscope 不模拟这些配置，已略去",
            ),
            Self::Included => (
                "included files are not read; paste their properties in",
                "不会读取 include 的文件，请把其中的配置直接写进来",
            ),
            Self::InSiteFile => (
                "the scheduler's own keys are not read from --yarn-site",
                "不会从 --yarn-site 读取容量调度器自己的配置项",
            ),
            Self::Unrelated => {
                ("settings unrelated to the scheduler are left out", "与调度器无关的配置已略去")
            }
        };
        language.pick(english, chinese)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Subject {
    name: String,
    likely: Option<String>,
}

#[derive(Clone)]
pub struct Notes {
    source: Arc<Source>,
    bytes: BTreeMap<Kind, BTreeMap<Subject, Vec<usize>>>,
}

impl Notes {
    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), bytes: BTreeMap::new() }
    }

    /// `name` is printed, so it is a scheduler's key or a queue, and never a value.
    pub fn add(&mut self, kind: Kind, name: &str, byte: usize) {
        self.add_with_likely(kind, name, None, byte);
    }

    pub fn add_with_likely(&mut self, kind: Kind, name: &str, likely: Option<&str>, byte: usize) {
        let subject = Subject { name: name.into(), likely: likely.map(Into::into) };
        self.bytes.entry(kind).or_default().entry(subject).or_default().push(byte);
    }

    /// One warning for each kind.
    pub fn warnings(&self, language: Language) -> Vec<Problem> {
        let warning = |(kind, subjects): (&Kind, &BTreeMap<Subject, Vec<usize>>)| {
            let first = subjects.values().flatten().min().copied().unwrap_or(0);
            (Problem::new(kind.title(language)).warning())
                .help(self.rows(subjects, language).join("\n"))
                .discreetly_at(&self.source, first)
        };
        self.bytes.iter().map(warning).collect()
    }

    /// Adds the slips that may have caused an error to its help.
    pub fn add_suspects(&self, mut problem: Problem) -> Problem {
        let mut lines: Vec<String> = problem.help.take().into_iter().collect();
        for (kind, subjects) in self.bytes.iter().filter(|(kind, _)| kind.hides_a_setting()) {
            lines.push(format!("see also the {}", kind.title(Language::En)));
            lines.extend(self.rows(subjects, Language::En).iter().map(|row| format!("  {row}")));
        }
        if lines.is_empty() { problem } else { problem.help(lines.join("\n")) }
    }

    fn rows(&self, subjects: &BTreeMap<Subject, Vec<usize>>, language: Language) -> Vec<String> {
        const MOST_ROWS: usize = 40;
        let newlines: Vec<usize> = self.source.text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |byte: &usize| newlines.partition_point(|newline| newline < byte) + 1;
        let mut placed: Vec<(Vec<usize>, &Subject)> = Vec::new();
        for (subject, bytes) in subjects {
            let mut lines: Vec<usize> = bytes.iter().map(line_of).collect();
            lines.sort_unstable();
            lines.dedup();
            placed.push((lines, subject));
        }
        placed.sort();
        let mut rows: Vec<String> = (placed.iter().take(MOST_ROWS))
            .map(|(lines, subject)| row(lines, subject, language))
            .collect();
        if let more @ 1.. = placed.len().saturating_sub(MOST_ROWS) {
            rows.push(tr!(language, "and {more} more", "另有 {more} 项"));
        }
        rows
    }
}

fn row(lines: &[usize], Subject { name, likely }: &Subject, language: Language) -> String {
    const MOST_LINES: usize = 4;
    let listed: Vec<String> = lines.iter().take(MOST_LINES).map(usize::to_string).collect();
    let listed = listed.join(language.pick(", ", "、"));
    let (count, more) = (lines.len(), lines.len().saturating_sub(MOST_LINES));
    let place = match count {
        1 => tr!(language, "line {listed}", "第 {listed} 行"),
        2..=MOST_LINES => tr!(language, "lines {listed}", "第 {listed} 行"),
        _ => tr!(language, "lines {listed} and {more} more", "第 {listed} 行等 {count} 处"),
    };
    match likely {
        _ if name.is_empty() => place,
        None => tr!(language, "{place}: {name}", "{place}：{name}"),
        Some(likely) => tr!(
            language,
            "{place}: {name}; did you mean `{likely}`?",
            "{place}：{name}，是否应为 `{likely}`？"
        ),
    }
}
