//! A job in Spark's own terms, and the containers that Spark asks YARN for.

use std::collections::BTreeMap;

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
}

impl SparkOptions {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn job(&self, language: Language) -> Result<Option<SparkJob>> {
        if !self.is_given() {
            return Ok(None);
        }
        let mut submission = match &self.spark_submit {
            Some(line) if line == "-" => {
                Submission::read(&files::read_or_stdin(line.as_ref())?.text)?
            }
            Some(line) => Submission::read(line)?,
            None => Submission::default(),
        };
        let count = |count: Option<u32>| count.map(|count| count.to_string());
        let mode = self.spark_submit.is_none().then(|| "cluster".into());
        for (property, value) in [
            ("spark.driver.memory", self.driver_memory.clone()),
            ("spark.executor.memory", self.executor_memory.clone()),
            ("spark.executor.cores", count(self.executor_cores)),
            ("spark.executor.instances", count(self.num_executors)),
            ("spark.submit.deployMode", self.deploy_mode.clone().or(mode)),
        ] {
            submission.properties.extend(value.map(|value| (property.into(), value)));
        }
        submission.job(language).map(Some)
    }
}

impl SparkJob {
    /// The job of a `spark-submit` command with which the text starts, perhaps after a prompt.
    pub fn from_text(text: &str, language: Language) -> Option<Result<Self>> {
        let first_line = text.trim_start().lines().next()?;
        let is_command = first_line.split_whitespace().take(4).any(is_program);
        is_command.then(|| Submission::read(text)?.job(language))
    }
}

fn is_program(word: &str) -> bool {
    PROGRAMS.contains(&word.rsplit(['/', '\\']).next().unwrap_or(word))
}

#[derive(Default)]
struct Submission {
    properties: BTreeMap<String, String>,
    user: Option<String>,
    is_python: bool,
}

impl Submission {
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
        working.push(phrase!(language, "spark-what-not-given").into());
        let tasks = (executors.count > 0).then_some(executors).into_iter().collect();
        let queue = self.text("spark.yarn.queue").map(Into::into);
        Ok(SparkJob { am, tasks, queue, user: self.user.clone(), working })
    }

    fn am(&self, is_cluster: bool, language: Language, working: &mut Vec<String>) -> Result<Am> {
        let mode = |text: &str| ["client", "cluster"].contains(&text).then_some(text == "cluster");
        let is_cluster = self
            .parsed("spark.submit.deployMode", said!("spark-cluster-client"), mode)?
            .unwrap_or(is_cluster);
        let (owner, default_mb) =
            if is_cluster { ("spark.driver", 1024) } else { ("spark.yarn.am", 512) };
        let (heap_mb, overhead_mb) = self.heap_and_overhead_mb(owner, default_mb)?;
        let memory_mb = heap_mb.saturating_add(overhead_mb);
        working.push(match is_cluster {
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
            if let Some(more_mb) = self.size_mb(property)?.filter(|_| counts) {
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
        working.push(tr!(language, "spark-executors-each-mb", count, sum, memory_mb, vcores));
        if self
            .properties
            .keys()
            .any(|property| property.contains(".resource.") && property.ends_with(".amount"))
        {
            working.push(phrase!(language, "spark-job-also-asks").into());
        }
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
