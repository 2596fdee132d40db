//! A job in Spark's own terms, and the containers that Spark asks YARN for.

use std::collections::BTreeMap;

use regex::Regex;
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Am, TaskGroup, limits::MAX_MEMORY_MB},
};
use yarnscope_host::files;
use yarnscope_words::Language;

use super::am_of;

const MAX_LINE_KB: usize = 256;

/// The options of `spark-submit` that stand for a property.
const OPTIONS: [(&str, &str); 8] = [
    ("--driver-memory", "spark.driver.memory"),
    ("--driver-cores", "spark.driver.cores"),
    ("--executor-memory", "spark.executor.memory"),
    ("--executor-cores", "spark.executor.cores"),
    ("--num-executors", "spark.executor.instances"),
    ("--deploy-mode", "spark.submit.deployMode"),
    ("--queue", "spark.yarn.queue"),
    ("--master", "spark.master"),
];
const PROGRAMS: [&str; 7] = [
    "spark-submit",
    "spark2-submit",
    "spark3-submit",
    "spark-shell",
    "spark-sql",
    "pyspark",
    "sparkR",
];

/// A Spark job, in place of --am and --tasks.
#[derive(clap::Args, Clone, Default, PartialEq)]
#[group(conflicts_with_all = ["am", "tasks"])]
pub struct SparkOptions {
    /// A whole spark-submit command in quotes, or - to paste it; the flags below override it
    #[arg(long, value_name = "LINE", allow_hyphen_values = true, help_heading = "Spark")]
    spark_submit: Option<String>,
    /// The driver's heap; its overhead is added [default: 1g]
    #[arg(long, value_name = "SIZE", help_heading = "Spark")]
    driver_memory: Option<String>,
    /// Each executor's heap; its overhead is added [default: 1g]
    #[arg(long, value_name = "SIZE", help_heading = "Spark")]
    executor_memory: Option<String>,
    /// Each executor's vcores [default: 1]
    #[arg(long, value_name = "COUNT", help_heading = "Spark")]
    executor_cores: Option<u32>,
    /// How many executors [default: 2]
    #[arg(long, value_name = "COUNT", help_heading = "Spark")]
    num_executors: Option<u32>,
    /// Whether the driver is the AM [default: cluster, or Spark's own for --spark-submit]
    #[arg(long, value_name = "MODE", value_parser = ["cluster", "client"], help_heading = "Spark")]
    deploy_mode: Option<String>,
}

#[derive(Debug)]
pub struct SparkJob {
    pub am: Am,
    pub tasks: Vec<TaskGroup>,
    pub queue: Option<String>,
    pub user: Option<String>,
    /// How the containers' sizes come about, and what was assumed, a sentence each.
    pub working: Vec<String>,
    /// It asks for GPUs or the like.
    pub asks_for_more: bool,
    /// How many executors its AM's log shows granted.
    pub granted: Option<u32>,
}

impl SparkOptions {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// `pasted` is the job that the input holds.
    pub fn job(&self, pasted: Option<&Submission>, language: Language) -> Result<Option<SparkJob>> {
        if !self.is_given() && pasted.is_none() {
            return Ok(None);
        }
        let mut submission = match &self.spark_submit {
            Some(line) if line == "-" => {
                let text = &files::read_or_stdin(line.as_ref())?.text;
                Submission::in_log(text)
                    .map(Ok)
                    .or_else(|| Submission::in_text(text))
                    .unwrap_or_else(|| Submission::read(text))?
            }
            Some(line) => Submission::read(line)?,
            None => pasted.cloned().unwrap_or_default(),
        };
        let count = |count: Option<u32>| count.map(|count| count.to_string());
        let mode = (self.spark_submit.is_none() && pasted.is_none()).then(|| "cluster".into());
        for (property, value) in [
            ("spark.driver.memory", self.driver_memory.clone()),
            ("spark.executor.memory", self.executor_memory.clone()),
            ("spark.executor.cores", count(self.executor_cores)),
            ("spark.executor.instances", count(self.num_executors)),
            ("spark.submit.deployMode", self.deploy_mode.clone().or(mode)),
        ] {
            submission.properties.extend(value.map(|value| (property.into(), value)));
        }
        submission.executor_mb.take_if(|_| self.executor_memory.is_some());
        submission.am_mb.take_if(|_| self.driver_memory.is_some());
        submission.job(language).map(Some)
    }
}

fn is_program(word: &str) -> bool {
    PROGRAMS.contains(&word.rsplit(['/', '\\']).next().unwrap_or(word))
}

/// A job as it was submitted, or as its logs tell of it.
#[derive(Clone, Default)]
pub struct Submission {
    properties: BTreeMap<String, String>,
    user: Option<String>,
    is_python: bool,
    /// With their overhead, as a log gives them.
    am_mb: Option<u32>,
    executor_mb: Option<u32>,
    granted: Option<u32>,
}

impl Submission {
    /// A `spark-submit` command, perhaps after a prompt, or the lines of `spark-defaults.conf`.
    pub fn in_text(text: &str) -> Option<Result<Self>> {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        if lines()
            .take(1)
            .chain(lines().find(|line| !line.starts_with('#')))
            .any(|line| line.split_whitespace().take(4).any(is_program))
        {
            return Some(Self::read(text));
        }
        let pairs = lines()
            .filter(|line| line.starts_with("spark."))
            .filter_map(|line| line.split_once(['=', ' ', '\t']));
        let properties: BTreeMap<_, _> = pairs
            .map(|(key, value)| (key.into(), value.trim_start_matches(['=', ' ', '\t']).into()))
            .collect();
        (!properties.is_empty()).then(|| Ok(Self { properties, ..Self::default() }))
    }

    /// What Spark's AM has asked YARN for, by its log.
    pub fn in_log(text: &str) -> Option<Self> {
        let numbers = |pattern: &str| {
            let pattern = Regex::new(pattern).expect("the pattern is valid");
            Vec::from_iter(
                pattern.captures_iter(text).filter_map(|found| found[1].parse::<u32>().ok()),
            )
        };
        let executor_mb = *numbers(r"Will request [^\n]* and (\d+) MB memory").last()?;
        let count = numbers(r"requested a total number of (\d+) executor").pop().or(numbers(
            r"Will request (\d+) executor",
        )
        .into_iter()
        .max());
        let counts = [
            ("spark.executor.instances", count),
            ("spark.executor.cores", numbers(r"each with (\d+) core").pop()),
        ];
        Some(Self {
            properties: counts
                .into_iter()
                .filter_map(|(key, count)| Some((key.into(), count?.to_string())))
                .collect(),
            am_mb: numbers(r"Will allocate AM container, with (\d+) MB").pop(),
            executor_mb: Some(executor_mb),
            granted: Some(
                numbers(r"launching executors on (\d+) of them")
                    .into_iter()
                    .fold(0, u32::saturating_add),
            ),
            ..Self::default()
        })
    }

    /// No message quotes the line, whose other properties may be secrets.
    fn read(line: &str) -> Result<Self> {
        if line.len() > MAX_LINE_KB << 10 {
            return Err(Problem::new(say!("spark-spark-submit-line", max_line_kb = MAX_LINE_KB)));
        }
        // A page or a chat may have changed the marks, or joined the lines.
        let line =
            line.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace(['–', '—'], "--");
        let line = line.replace(['\r', '\u{a0}'], " ").replace("\\ ", " ").replace("# ", " ");
        let words = shlex::split(line.trim_end().trim_end_matches('\\'))
            .ok_or_else(|| Problem::new(said!("spark-quote-spark-submit")))?;
        let program = words.iter().position(|word| is_program(word));
        let mut submission = Self {
            is_python: program.is_some_and(|at| words[at].ends_with("pyspark")),
            ..Self::default()
        };
        let mut words =
            words[program.map_or(0, |at| at + 1)..].iter().filter(|word| !word.is_empty());
        let mut options = BTreeMap::new();
        while let Some(word) = words.next() {
            if !word.starts_with('-') {
                // The application, after which all is its own.
                submission.is_python |= word.ends_with(".py");
                break;
            }
            let (option, value) = match word.split_once('=') {
                Some(pair) => pair,
                None if ["--verbose", "-v", "--supervise", "--load-spark-defaults"]
                    .contains(&&**word) =>
                {
                    continue;
                }
                None => (&**word, words.next().map_or("", String::as_str)),
            };
            match (option, value.split_once('=')) {
                ("--conf" | "-c", Some((property, value))) => {
                    submission.properties.insert(property.trim().into(), value.trim().into());
                }
                ("--proxy-user", _) => submission.user = Some(value.into()),
                _ => {
                    let known = OPTIONS.iter().find(|(known, _)| *known == option);
                    options.extend(
                        known.map(|(_, property)| (property.to_string(), value.to_owned())),
                    );
                }
            }
        }
        submission.properties.extend(options);
        if program.is_none() && submission.properties.is_empty() {
            return Err(Problem::new(said!("spark-not-spark-submit"))
                .help(said!("spark-write-spark-submit")));
        }
        Ok(submission)
    }

    fn text(&self, property: &str) -> Option<&str> {
        self.properties.get(property).map(String::as_str)
    }

    fn parsed<T>(
        &self,
        property: &str,
        wanted: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let option = OPTIONS.iter().find(|(_, known)| *known == property);
        let name = option.map_or(property.into(), |(option, _)| format!("{option} ({property})"));
        let read = |text: &str| {
            parse(text).ok_or_else(|| {
                Problem::new(say!("spark-which-not", name, text = format!("{text:.40}"), wanted))
            })
        };
        self.text(property).map(read).transpose()
    }

    fn size_mb(&self, property: &str) -> Result<Option<u32>> {
        self.parsed(property, said!("spark-size-spark-takes"), megabytes)
    }

    fn count(&self, property: &str) -> Result<Option<u32>> {
        self.parsed(property, said!("spark-whole-number"), |text| text.parse().ok())
    }

    fn is_on(&self, property: &str) -> bool {
        self.text(property).is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    /// The heap and the overhead of `spark.driver`, `spark.executor` or `spark.yarn.am`.
    fn heap_and_overhead_mb(&self, owner: &str, default_mb: u32) -> Result<(u32, u32)> {
        let heap_mb = self.size_mb(&format!("{owner}.memory"))?.unwrap_or(default_mb);
        let older = format!("{}.memoryOverhead", owner.replace("spark.", "spark.yarn."));
        let given_mb = self.size_mb(&format!("{owner}.memoryOverhead"))?.or(self.size_mb(&older)?);
        let fraction =
            |text: &str| text.parse().ok().filter(|factor| (0.0..=100.0).contains(factor));
        let factor: Option<f64> = self.parsed(
            &format!("{owner}.memoryOverheadFactor"),
            said!("spark-fraction"),
            fraction,
        )?;
        let least_mb = self.size_mb(&format!("{owner}.minMemoryOverhead"))?.unwrap_or(384);
        let by_factor_mb = (factor.unwrap_or(0.1) * f64::from(heap_mb)) as u32;
        Ok((heap_mb, given_mb.unwrap_or(by_factor_mb.max(least_mb))))
    }

    fn job(&self, language: Language) -> Result<SparkJob> {
        let master = self.text("spark.master").unwrap_or("yarn");
        if ["local", "spark:", "k8s:", "mesos:"].iter().any(|other| master.starts_with(other)) {
            return Err(Problem::new(said!("spark-job-does-not")));
        }
        let mut working = Vec::new();
        let am = self.am(master == "yarn-cluster", language, &mut working)?;
        let executors = self.executors(language, &mut working)?;
        working.extend(self.executor_mb.is_none().then(|| tr!(language, "spark-what-not-given")));
        let asks_for_more = self.properties.iter().any(|(key, value)| {
            key.contains(".resource.") && key.ends_with(".amount") && value != "0"
        });
        let tasks = (executors.count > 0).then_some(executors).into_iter().collect();
        let queue = self.text("spark.yarn.queue").map(Into::into);
        Ok(SparkJob {
            am,
            tasks,
            queue,
            user: self.user.clone(),
            working,
            asks_for_more,
            granted: self.granted,
        })
    }

    fn am(&self, is_cluster: bool, language: Language, working: &mut Vec<String>) -> Result<Am> {
        let mode = |text: &str| ["client", "cluster"].contains(&text).then_some(text == "cluster");
        let is_cluster = self
            .parsed("spark.submit.deployMode", said!("spark-cluster-client"), mode)?
            .unwrap_or(is_cluster);
        let (owner, default_mb) =
            if is_cluster { ("spark.driver", 1024) } else { ("spark.yarn.am", 512) };
        let (heap_mb, overhead_mb) = self.heap_and_overhead_mb(owner, default_mb)?;
        let memory_mb = self.am_mb.unwrap_or(heap_mb.saturating_add(overhead_mb));
        working.push(match is_cluster {
            _ if self.am_mb.is_some() => tr!(language, "spark-am-by-log", memory_mb),
            _ if self.executor_mb.is_some() => tr!(language, "spark-am-assumed", memory_mb),
            true => tr!(language, "spark-driver-am-cluster", heap_mb, overhead_mb, memory_mb),
            false => tr!(language, "spark-driver-runs-outside", heap_mb, overhead_mb, memory_mb),
        });
        let label = self.text("spark.yarn.am.nodeLabelExpression").map(Into::into);
        Ok(Am { label, ..am_of(memory_mb, self.count(&format!("{owner}.cores"))?.unwrap_or(1)) })
    }

    fn executors(&self, language: Language, working: &mut Vec<String>) -> Result<TaskGroup> {
        let (heap_mb, overhead_mb) = self.heap_and_overhead_mb("spark.executor", 1024)?;
        let mut memory_mb = heap_mb.saturating_add(overhead_mb);
        let mut sum = tr!(language, "spark-mb-mb-overhead", heap_mb, overhead_mb);
        for (property, counts, name) in [
            (
                "spark.memory.offHeap.size",
                self.is_on("spark.memory.offHeap.enabled"),
                phrase!(language, "spark-off-heap"),
            ),
            ("spark.executor.pyspark.memory", self.is_python, phrase!(language, "spark-python")),
        ] {
            // This one alone is in bytes where it has no unit.
            let in_bytes = self
                .text(property)
                .filter(|_| property.ends_with("offHeap.size"))
                .and_then(|it| it.parse::<u64>().ok());
            let more_mb = in_bytes.map_or_else(
                || self.size_mb(property),
                |bytes| Ok(megabytes(&format!("{bytes}b"))),
            )?;
            if let Some(more_mb) = more_mb.filter(|_| counts) {
                memory_mb = memory_mb.saturating_add(more_mb);
                sum += &format!(" + {more_mb} MB {name}");
            }
        }
        let vcores = self.count("spark.executor.cores")?.unwrap_or(1);
        let mut count = self.count("spark.executor.instances")?.unwrap_or(2);
        if self.is_on("spark.dynamicAllocation.enabled") {
            let [most, initial, least] = ["max", "initial", "min"]
                .map(|which| self.count(&format!("spark.dynamicAllocation.{which}Executors")));
            let floor = count.max(initial?.max(least?).unwrap_or(0));
            let most = most?;
            count = most.unwrap_or(floor);
            working.push(match most {
                Some(_) => tr!(language, "spark-dynamic-allocation-taken", count),
                None => tr!(language, "spark-dynamic-allocation-no", count),
            });
        }
        memory_mb = self.executor_mb.unwrap_or(memory_mb);
        working.push(match self.executor_mb {
            Some(_) => tr!(language, "spark-executors-by-log", count, memory_mb, vcores),
            None => tr!(language, "spark-executors-each-mb", count, sum, memory_mb, vcores),
        });
        let label = self.text("spark.yarn.executor.nodeLabelExpression").map(Into::into);
        Ok(TaskGroup { count, memory_mb, vcores, label, ..TaskGroup::default() })
    }
}

/// Spark's sizes: no fractions, and a bare number is in MB.
fn megabytes(text: &str) -> Option<u32> {
    let text = text.to_lowercase();
    let digits = text.trim_end_matches(char::is_alphabetic);
    let shift = match &text[digits.len()..] {
        "b" => 0,
        "k" | "kb" => 10,
        "" | "m" | "mb" => 20,
        "g" | "gb" => 30,
        "t" | "tb" => 40,
        _ => return None,
    };
    let size_mb = u128::from(digits.parse::<u64>().ok()?) << shift >> 20;
    u32::try_from(size_mb).ok().filter(|size_mb| *size_mb <= MAX_MEMORY_MB)
}
