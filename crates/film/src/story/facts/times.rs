//! How long an app waited or ran, and the median and the worst of several apps.

use yarnscope_core::{
    error::{Problem, Result},
    sorting::Sorting,
    trace::{AppInfo, Lasted, Moment, Span, Trace},
};
use yarnscope_words::Language;

use super::Facts;
use crate::story::names;

const SPANS: [(&str, Span); 6] = [
    ("wait", Span::Wait),
    ("am_wait", Span::AmWait),
    ("task_wait", Span::TaskWait),
    ("last_task_wait", Span::LastTaskWait),
    ("run_time", Span::RunTime),
    ("total_time", Span::TotalTime),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// In seconds, unless a format has asked for another unit.
    pub count: f64,
    pub is_wait: bool,
    /// It may yet grow.
    pub is_open: bool,
}

impl Time {
    pub fn per(self, unit_s: f64) -> Self {
        Self { count: self.count / unit_s, ..self }
    }
}

impl Facts<'_> {
    /// `None` if `field` is not a time of this `kind` of subject.
    pub(super) fn time(&self, kind: &str, name: &str, field: &str) -> Result<Option<Time>> {
        let (trace, is_app) = (self.trace, kind == "app");
        let (summary, span) = match field.split_once('_') {
            _ if is_app => ("worst", field),
            Some(parts @ ("median" | "worst", _)) => parts,
            _ => return Ok(None),
        };
        let Some(&(_, span)) = SPANS.iter().find(|(known, _)| *known == span) else {
            return Ok(None);
        };
        let counts = self.selection(kind, name)?;
        let all = trace.apps.iter().zip(trace.milestones()).filter(|(app, _)| counts(app));
        let mut times: Vec<Lasted> =
            all.filter_map(|(_, own)| own.span(span, self.moment)).collect();
        times.order();
        let Some(last) = times.len().checked_sub(1) else {
            return Err(Problem::new(say!("times-no-at-ms", name, field, t_ms = self.moment.t_ms))
                .help(match span {
                    Span::TaskWait | Span::LastTaskWait => said!("times-starts-when-am"),
                    Span::RunTime => said!("times-starts-apps-first"),
                    _ => said!("times-starts-when-app"),
                }));
        };
        let (low, high) =
            if summary == "median" { (last / 2, last.div_ceil(2)) } else { (last, last) };
        Ok(Some(Time {
            count: (times[low].ms + times[high].ms) as f64 / 2000.0,
            is_wait: !matches!(span, Span::RunTime | Span::TotalTime),
            // One that is longer already cannot move the median by growing.
            is_open: times[..=high].iter().any(|time| time.is_open),
        }))
    }

    /// Tells a subject's apps from the others. A parent queue has those of its leaves.
    pub(super) fn selection(
        &self,
        kind: &str,
        name: &str,
    ) -> Result<Box<dyn Fn(&AppInfo) -> bool + '_>> {
        let trace = self.trace;
        Ok(match kind {
            "app" => {
                let wanted = &trace.apps[names::app(trace, name)?.index()];
                Box::new(move |app| app.name == wanted.name)
            }
            "user" => {
                let user = names::user(trace, name)?;
                Box::new(move |app| app.user == user)
            }
            "queue" => {
                let queue = names::queue(trace, name)?;
                Box::new(move |app| trace.lineage(app.queue).any(|at| at == queue))
            }
            _ => Box::new(|_| true),
        })
    }
}

/// As [`names::pick`], but the times are among its suggestions.
pub fn pick<T: Copy>(kind: &str, field: &str, table: &[(&str, T)], is_app: bool) -> Result<T> {
    names::pick(kind, field, table).map_err(|problem| {
        let prefixes: &[&str] = if is_app { &[""] } else { &["median_", "worst_"] };
        let times: Vec<String> = prefixes
            .iter()
            .flat_map(|prefix| SPANS.map(|(span, _)| format!("{prefix}{span}")))
            .collect();
        let counts = super::counts::FIELDS.into_iter().filter(|_| !is_app);
        let known = table.iter().map(|(known, _)| *known).chain(counts);
        problem.suggest(field, known.chain(times.iter().map(String::as_str)))
    })
}

/// The moment that a text such as "90s" names.
pub fn moment_at(when: &str, trace: &Trace) -> Result<Moment> {
    let end_s = trace.end().t_ms as f64 / 1000.0;
    match when.strip_suffix('s').and_then(|seconds| seconds.parse::<f64>().ok()) {
        Some(seconds) if (0.0..=end_s).contains(&seconds) => {
            Ok(trace.moment_at((1000.0 * seconds).round() as u64).min(trace.end()))
        }
        _ => Err(Problem::new(say!("times-not-time-run", when))
            .help(say!("times-write-now-from", end_s))),
    }
}

/// Units of time are words in Chinese.
pub fn in_language(unit: &str, language: Language) -> &str {
    match unit {
        " s" => phrase!(language, "unit-seconds-after"),
        " min" => phrase!(language, "times-min"),
        " h" => phrase!(language, "times-h"),
        _ => unit,
    }
}
