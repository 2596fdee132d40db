//! Warnings about a configuration, gathered by kind so that a large file stays readable.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::{error::Problem, source::Source};
use yarnscope_words::Language;

/// A reason in English and in Chinese.
pub type Both = [String; 2];

/// In the order in which they are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Refused,
    Tags,
    OddCharacter,
    AmountIgnored,
    Misspelt,
    LacksRoot,
    NoSuchQueue,
    Unreadable,
    Fragment,
    NoLabelledNodes,
    NoApps,
    AmShareAboveOne,
    NotBoolean,
    Overridden,
    Final,
    OnParent,
    Unheeded,
    Release,
    Unknown,
    NotModelled,
    Included,
    InSiteFile,
    OverEmr,
    OverDataproc,
    OverStock,
}

/// Whether a character cannot be seen, or looks like one of a key's own.
pub fn is_odd(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{2015}' | '\u{2060}' | '−' | '。' | '\u{feff}' | '\u{ff01}'..='\u{ff5e}')
}

pub fn with_odd_shown(text: &str) -> String {
    let shown = |letter: char| {
        if is_odd(letter) { format!("<U+{:04X}>", u32::from(letter)) } else { letter.into() }
    };
    text.chars().map(shown).collect()
}

impl Kind {
    /// Whether it may be why a setting seems to be missing.
    fn hides_a_setting(self) -> bool {
        (Self::Tags..=Self::Unreadable).contains(&self)
            || self == Self::Included
            || self >= Self::OverEmr
    }

    fn title(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Refused => (
                "Hadoop would refuse to start with this file; it is played here all the same",
                "Hadoop 会拒绝这个文件，无法启动；这里仍照常模拟",
            ),
            Self::Tags => (
                "misspelt or misplaced tags, played as Hadoop reads them",
                "标签拼错或位置不对，这里按 Hadoop 的读法处理",
            ),
            Self::OddCharacter => (
                "odd white space or look-alike characters, which Hadoop takes as part of a name, so that it matches nothing",
                "含有不可见或形似的字符，Hadoop 会把它们当作名字的一部分，配置因此不生效",
            ),
            Self::AmountIgnored => (
                "amounts that Hadoop cannot read, and passes over",
                "Hadoop 读不懂这些资源量，会直接略过",
            ),
            Self::Fragment => (
                "without one <configuration> around all the properties Hadoop would refuse this file; it is assumed here",
                "所有配置项必须放在同一个 <configuration> 里，否则 Hadoop 会拒绝；这里已自动补上",
            ),
            Self::OverEmr => (
                "values assumed from EMR's own file, which a classification only overrides",
                "classification 只是覆盖 EMR 自带的配置，其余按以下默认值计算",
            ),
            Self::OverDataproc => (
                "values assumed from Dataproc's own file, which these properties only override",
                "这些属性只是覆盖 Dataproc 自带的配置，其余按以下默认值计算",
            ),
            Self::OverStock => (
                "values assumed from Hadoop's stock file, since this one names no queues",
                "文件里没有列出队列，按 Hadoop 自带配置文件的以下取值计算",
            ),
            Self::NoLabelledNodes => (
                "a default label that none of the nodes has",
                "配置了默认标签，但没有节点带这个标签",
            ),
            Self::Unheeded => {
                ("settings that Hadoop does not heed here", "这些配置在当前条件下不生效")
            }
            Self::Release => (
                "played as Hadoop 3.4 and 3.5 do, from which 3.3 differs; name yours with --hadoop, or `hadoop` in a scene",
                "这里按 Hadoop 3.4 和 3.5 的行为模拟，3.3 与此不同；请用 --hadoop 或场景里的 `hadoop` 指明版本",
            ),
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
        };
        language.pick(english, chinese)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Subject {
    name: String,
    likely: Option<String>,
    why: Option<Both>,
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
        self.push(
            kind,
            Subject { name: name.into(), likely: likely.map(Into::into), why: None },
            Some(byte),
        );
    }

    pub fn explain(&mut self, kind: Kind, name: &str, why: Both, byte: usize) {
        let name = name.trim_start_matches(super::PREFIX).into();
        self.push(kind, Subject { name, likely: None, why: Some(why) }, Some(byte));
    }

    /// For a `setting` that is nowhere in the file.
    pub fn assume(&mut self, kind: Kind, setting: String) {
        self.push(kind, Subject { name: setting, likely: None, why: None }, None);
    }

    fn push(&mut self, kind: Kind, subject: Subject, byte: Option<usize>) {
        self.bytes.entry(kind).or_default().entry(subject).or_default().extend(byte);
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.bytes.contains_key(&kind)
    }

    /// One warning for each kind.
    pub fn warnings(&self, language: Language) -> Vec<Problem> {
        let warning = |(kind, subjects): (&Kind, &BTreeMap<Subject, Vec<usize>>)| {
            let problem =
                Problem::new(kind.title(language)).help(self.rows(subjects, language).join("\n"));
            match subjects.values().flatten().min() {
                Some(first) => problem.warning().discreetly_at(&self.source, *first),
                None => problem.note(),
            }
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

fn row(lines: &[usize], Subject { name, likely, why }: &Subject, language: Language) -> String {
    const MOST_LINES: usize = 4;
    let listed: Vec<String> = lines.iter().take(MOST_LINES).map(usize::to_string).collect();
    let listed = listed.join(language.pick(", ", "、"));
    let (count, more) = (lines.len(), lines.len().saturating_sub(MOST_LINES));
    let place = match count {
        1 => tr!(language, "line {listed}", "第 {listed} 行"),
        2..=MOST_LINES => tr!(language, "lines {listed}", "第 {listed} 行"),
        _ => tr!(language, "lines {listed} and {more} more", "第 {listed} 行等 {count} 处"),
    };
    let name = &match why.as_ref().map(|[english, chinese]| language.pick(english, chinese)) {
        Some(why) if !name.is_empty() => tr!(language, "{name}: {why}", "{name}：{why}"),
        why => why.unwrap_or(name).clone(),
    };
    match likely {
        _ if lines.is_empty() => name.clone(),
        _ if name.is_empty() => place,
        None => tr!(language, "{place}: {name}", "{place}：{name}"),
        Some(likely) => tr!(
            language,
            "{place}: {name}; did you mean `{likely}`?",
            "{place}：{name}，是否应为 `{likely}`？"
        ),
    }
}
