//! The simulation's values by name, for placeholders and for `Expect`.

mod arithmetic;
mod counts;
mod times;

use std::sync::Arc;

use yarnscope_core::{
    error::{Problem, Result},
    naming::{Unit, decimal},
    policy::{Amount, UserLimit},
    scene::{Capacity, Formula, Scene, Term},
    trace::{
        AppAt, AppId, Check, ContainerSpan, Ending, Happening, Moment, QueueAt, QueueId, Trace,
        UserId,
    },
};
use yarnscope_words::Language;

use super::{Clock, Reading, names};

/// A run as it stands at one moment.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub trace: &'a Trace,
    pub moment: Moment,
    /// The queue in focus, which decides for a user who has apps in several.
    pub queue: Option<QueueId>,
    pub clock: Clock,
    pub language: Language,
    /// A format changes the unit, but does not round.
    pub is_exact: bool,
    /// Where other runs are found, from the run with this index.
    pub scene: &'a Scene,
    pub traces: &'a [Arc<Trace>],
    pub run: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    SizeMb(f64),
    Number(f64),
    Percent(f64),
    Time(times::Time),
    Word(String),
}

struct Found {
    value: Value,
    /// What follows it, if the format says.
    unit: Option<&'static str>,
    size_unit: Unit,
    /// It is another run's, at that run's end.
    is_over: bool,
}

/// Parts `alice.used:GB`, but not `user:alice.used`.
fn split_format(text: &str) -> (&str, Option<&str>) {
    match text.rsplit_once(':') {
        Some((name, format)) if !format.contains(['.', ' ', ')']) => (name, Some(format)),
        _ => (text, None),
    }
}

/// All that a field with a fixed set of values can be.
const WORDS: &str = "running finished killed rejected activated nothing no_nodes max_parallel_apps \
    queue_am_limit user_am_limit queue_maximum user_limit no_room share cap true false";

/// Each field's name, and how to read it from a `T`.
type Fields<'a, T> = [(&'static str, &'a dyn Fn(&T) -> Value)];

fn size(amount: Amount) -> Value {
    Value::SizeMb(amount.memory_mb as f64)
}

fn word(text: impl ToString) -> Value {
    Value::Word(text.to_string())
}

impl<'a> Facts<'a> {
    /// What a placeholder such as `alice.limit:GB` shows.
    pub fn show(&self, placeholder: &str) -> Result<String> {
        let found = self.find(placeholder)?;
        // No later moment can complete a time that was still running when its run ended.
        let at_least = if found.is_over && found.value.is_open() { "≥ " } else { "" };
        let (figure, unit) = self.written(&found);
        Ok(format!("{at_least}{figure}{unit}"))
    }

    /// A value as a length, which may be negative.
    pub fn measure(&self, text: &str) -> Result<Reading> {
        let text = text.trim().trim_start_matches('{').trim_end_matches('}');
        let found = self.find(text)?;
        let (value, (figure, unit)) = (&found.value, self.written(&found));
        let number =
            value.number().ok_or_else(|| Problem::new(say!("facts-word-bar-needs", text)))?;
        let is_gb = matches!(value, Value::SizeMb(_)) && found.size_unit == Unit::Gb;
        Ok(Reading {
            number: if is_gb { number / 1024.0 } else { number },
            unit: unit.into(),
            figure,
            is_wait: matches!(value, Value::Time(time) if time.is_wait),
            is_open: value.is_open(),
        })
    }

    /// A value as a bar's length. A number stands for itself, and what follows it is its unit.
    pub fn reading(&self, text: &str) -> Result<Reading> {
        let text = text.trim().trim_start_matches('{').trim_end_matches('}');
        let (figure, unit) = text.split_at(
            text.find(|at: char| !at.is_ascii_digit() && !".-".contains(at)).unwrap_or(text.len()),
        );
        let reading = match figure.parse() {
            Ok(number) if !unit.contains('.') => {
                let unit = match unit.trim() {
                    unit @ ("" | "%") => unit.into(),
                    unit => times::in_language(&format!(" {unit}"), self.language).into(),
                };
                Reading { number, unit, figure: figure.into(), is_wait: false, is_open: false }
            }
            _ => self.measure(text)?,
        };
        if !(0.0..=1e15).contains(&reading.number) {
            return Err(Problem::new(say!("facts-bar-from-0", figure = reading.figure)));
        }
        Ok(reading)
    }

    /// The figure, and the unit that follows it.
    fn written(&self, Found { value, unit, size_unit, .. }: &Found) -> (String, &'static str) {
        let (figure, usual) = match value {
            Value::SizeMb(size_mb) if *size_unit == Unit::Gb => {
                (Unit::Gb.figure(*size_mb as i64), " GB")
            }
            Value::SizeMb(size_mb) => (decimal(*size_mb, 1), " MB"),
            Value::Number(number) => (decimal(*number, 3), ""),
            Value::Percent(percent) => (decimal(*percent, 2), "%"),
            Value::Time(time) => (decimal(time.count, usize::from(time.count < 10.0)), " s"),
            Value::Word(text) => (text.clone(), ""),
        };
        (figure, times::in_language(unit.unwrap_or(usual), self.language))
    }

    /// The facts that a name such as `before/q1.wait` is about, and the rest of the name. Another
    /// run is read at its end, unless `@now` or `@90s` follows its name.
    pub fn in_run<'t>(&self, text: &'t str) -> Result<(Self, &'t str)> {
        let Some((prefix, name)) = text.split_once('/') else { return Ok((*self, text)) };
        let (run, when) =
            prefix.split_once('@').map_or((prefix, None), |(run, at)| (run, Some(at)));
        let run = match names::pick("run", run, &self.scene.named_runs(self.run)) {
            Ok(run) => run,
            // A Kerberos name has a slash of its own.
            Err(_)
                if self.named(split_format(text).0).is_ok()
                    || names::find_user(self.trace, text).is_some() =>
            {
                return Ok((*self, text));
            }
            Err(problem) => return Err(problem),
        };
        let trace = &*self.traces[run];
        let moment = match when {
            None => trace.end(),
            Some("now") => super::seek::translate(self.moment, self.trace, trace),
            Some(when) => times::moment_at(when, trace)?,
        };
        Ok((Self { moment, ..self.in_trace(trace) }, name))
    }

    /// The same questions, of another run.
    pub fn in_trace<'t>(&self, trace: &'t Trace) -> Facts<'t>
    where
        'a: 't,
    {
        let path = self.queue.map(|queue| &self.trace.queues[queue.index()].path);
        Facts { trace, queue: path.and_then(|path| names::queue(trace, path).ok()), ..*self }
    }

    fn read(&self, text: &str) -> Result<Value> {
        Ok(self.find(text)?.value)
    }

    /// Fails unless a comparison such as `alice.used > alice.limit` holds. Sizes are in MB, and
    /// times in seconds.
    pub fn expect(&self, claim: &str) -> Result<()> {
        self.refutation(claim)?.map_or(Ok(()), Err)
    }

    pub fn holds(&self, claim: &str) -> Result<bool> {
        Ok(self.refutation(claim)?.is_none())
    }

    /// Why the first false one of the comparisons that `and` joins is so.
    fn refutation(&self, claim: &str) -> Result<Option<Problem>> {
        let all =
            claim.split(" and ").map(|it| self.compare(it.trim())).collect::<Result<Vec<_>>>()?;
        Ok(all.into_iter().flatten().next())
    }

    fn compare(&self, claim: &str) -> Result<Option<Problem>> {
        let spaced = |sign| Some((sign, claim.split_once(&format!(" {sign} "))?));
        let (sign, (left, right)) = ["=", "==", "!=", "<", "<=", ">", ">="]
            .into_iter()
            .find_map(spaced)
            .ok_or_else(|| {
                Problem::new(say!("facts-not-comparison", claim))
                    .help(said!("facts-write-alice-limit"))
            })?;
        let (left, right) = (left.trim(), right.trim());
        let found = self.read(left)?;
        let is_known = |text: &str| WORDS.split(' ').any(|word| word == text);
        let (wanted, is_named) = match right.replace('−', "-").parse() {
            Ok(number) => (Value::Number(number), false),
            Err(_) if right.contains('.') => (self.read(right)?, true),
            // A misspelt word would differ from everything, and so pass any `!=`.
            Err(_) if is_known(&found.text()) && !is_known(right) => {
                return Err(names::unknown("word", right, WORDS.split(' ')));
            }
            Err(_) => (word(right), false),
        };
        let order = match (found.number(), wanted.number()) {
            (Some(found), Some(wanted)) => found.partial_cmp(&wanted),
            (None, None) if sign.contains(['<', '>']) => None,
            (None, None) => Some(found.text().cmp(&wanted.text())),
            _ => None,
        };
        let help = say!("facts-at-ms", t_ms = self.moment.t_ms, left, text = found.text());
        let help =
            if is_named { say!("facts-and-is", help, right, text = wanted.text()) } else { help };
        let holds = order.map(|order| match sign {
            "!=" => order.is_ne(),
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            ">=" => order.is_ge(),
            _ => order.is_eq(),
        });
        match holds {
            Some(true) => Ok(None),
            Some(false) => Ok(Some(Problem::new(say!("facts-false", claim)).help(help))),
            None => Err(Problem::new(say!("facts-sides-do-not", claim)).help(help)),
        }
    }

    /// The value of a name or a sum, in the format asked for.
    fn find(&self, text: &str) -> Result<Found> {
        let (field, format) = split_format(text);
        let (value, facts) = self.sum(field)?;
        let is_over = field.contains('/') && facts.moment == facts.trace.end();
        let rounded = |number: f64, scale: f64| {
            if self.is_exact { number } else { (number * scale).round() / scale }
        };
        let (value, unit) = match (value, format.unwrap_or("")) {
            (value, "") => (value, None),
            (value, "bare") => (value, Some("")),
            (Value::SizeMb(size_mb), "MB") => (Value::Number(size_mb), Some(" MB")),
            (Value::SizeMb(size_mb), "GB") => {
                (Value::Number(rounded(size_mb / 1024.0, 10.0)), Some(" GB"))
            }
            (Value::SizeMb(size_mb), "%") => {
                let cluster_mb = facts.trace.cluster_at(facts.moment).memory_mb.max(1) as f64;
                (Value::Percent(rounded(100.0 * size_mb / cluster_mb, 1.0)), None)
            }
            (Value::Number(fraction), "%") => {
                (Value::Percent(rounded(100.0 * fraction, 1.0)), None)
            }
            (Value::Time(time), "s") => (Value::Time(time), None),
            (Value::Time(time), "min") => (Value::Time(time.per(60.0)), Some(" min")),
            (Value::Time(time), "h") => (Value::Time(time.per(3600.0)), Some(" h")),
            (_, format @ ("s" | "min" | "h")) => {
                return Err(Problem::new(say!("facts-times-not-one", format, field)));
            }
            (_, format @ ("MB" | "GB" | "%")) => {
                return Err(Problem::new(say!("facts-sizes-not-one", format, field)));
            }
            (_, format) => {
                return Err(names::unknown(
                    "format",
                    format,
                    ["MB", "GB", "%", "s", "min", "h", "bare"],
                ));
            }
        };
        Ok(Found { value, unit, size_unit: Unit::of(facts.trace), is_over })
    }

    /// One name, in this run.
    fn named(&self, text: &str) -> Result<Value> {
        let (subject, field) = text.rsplit_once('.').ok_or_else(|| {
            Problem::new(say!("facts-names-no-value", text)).help(said!("facts-name-user-app"))
        })?;
        self.value(subject, field)
    }

    fn value(&self, subject: &str, field: &str) -> Result<Value> {
        let trace = self.trace;
        let (kind, name) = names::with_kind(subject);
        let kind = kind.map_or_else(|| self.kind_of(name), Ok)?;
        if let Some(count) = self.count(kind, name, field)? {
            return Ok(count);
        }
        if let Some(time) = self.time(kind, name, field)? {
            return Ok(Value::Time(time));
        }
        match kind {
            "user" => self.of_user(names::user(trace, name)?, field),
            "app" => self.of_app(names::app(trace, name)?, field),
            "queue" => self.of_queue(names::queue(trace, name)?, field),
            _ => self.of_cluster(field),
        }
    }

    fn kind_of(&self, name: &str) -> Result<&'static str> {
        let trace = self.trace;
        let users = trace.users.iter().map(|user| ("user", user.as_str()));
        let apps = trace.apps.iter().map(|app| ("app", app.name.as_str()));
        let queues = trace.queues.iter().flat_map(|queue| [&queue.name, &queue.path]);
        let all = users.chain(apps).chain(queues.map(|name| ("queue", name.as_str())));
        let mut kinds: Vec<_> =
            all.clone().filter(|(_, known)| *known == name).map(|(kind, _)| kind).collect();
        kinds.dedup();
        match kinds[..] {
            _ if name == "cluster" => Ok("cluster"),
            [kind] => Ok(kind),
            [one, other, ..] => Err(Problem::new(say!("facts-names-more-than", name)).help(say!(
                "facts-write",
                one,
                name,
                other
            ))),
            [] => {
                let known = all.map(|(_, name)| name).chain(["cluster"]);
                Err(names::unknown(said!("facts-user-app-queue"), name, known))
            }
        }
    }

    fn live(&self) -> impl Iterator<Item = &ContainerSpan> {
        self.trace
            .containers_at(self.moment)
            .into_iter()
            .map(|id| &self.trace.containers[id.index()])
    }

    /// How many of these apps' containers have been preempted so far.
    fn preempted(&self, is_counted: impl Fn(AppId) -> bool) -> Value {
        let entries = self.trace.entries[..self.moment.seq as usize].iter();
        let count = entries.filter(|entry| {
            matches!(entry.what, Happening::Release(id, Ending::Preempted)
                if is_counted(self.trace.containers[id.index()].app))
        });
        Value::Number(count.count() as f64)
    }

    fn of_cluster(&self, field: &str) -> Result<Value> {
        let used_mb = || self.live().map(|container| container.size.memory_mb).sum::<i64>();
        let marks = self.trace.marks.iter().filter(|mark| mark.life.covers(self.moment));
        let marked = marks.count();
        if field == "clock" && self.clock == Clock::default() {
            return Err(
                Problem::new(said!("facts-run-no-time")).help(said!("facts-set-one-earlier"))
            );
        }
        let fields: &Fields<Trace> = &[
            ("memory", &|trace| size(trace.cluster_at(self.moment))),
            ("used", &|_| Value::SizeMb(used_mb() as f64)),
            ("free", &|trace| {
                Value::SizeMb((trace.cluster_at(self.moment).memory_mb - used_mb()) as f64)
            }),
            ("minimum_allocation", &|trace| size(trace.minimum_allocation)),
            ("nodes", &|trace| {
                Value::Number(
                    trace.nodes.iter().filter(|node| node.life.covers(self.moment)).count() as f64,
                )
            }),
            ("containers", &|_| Value::Number(self.live().count() as f64)),
            ("marked", &|_| Value::Number(marked as f64)),
            ("kill_wait_s", &|trace| {
                let wait_ms = trace.preemption.as_ref().map_or(0, |on| on.max_wait_before_kill_ms);
                Value::Number(wait_ms as f64 / 1000.0)
            }),
            ("preempted", &|_| self.preempted(|_| true)),
            ("clock", &|_| word(self.clock.time_of_day(self.moment.t_ms).unwrap_or_default())),
            ("time_s", &|_| Value::Number(self.moment.t_ms as f64 / 1000.0)),
        ];
        Ok(times::pick(said!("facts-field-cluster"), field, fields, false)?(self.trace))
    }

    fn of_queue(&self, queue: QueueId, field: &str) -> Result<Value> {
        let setting = |capacity| match capacity {
            Capacity::Percent(percent) => Value::Percent(percent.into()),
            other => word(other),
        };
        let fields: &Fields<QueueAt> = &[
            ("capacity", &|at| setting(at.capacity)),
            ("maximum_capacity", &|at| at.maximum_capacity.map_or(Value::Percent(100.0), setting)),
            ("guarantee", &|at| size(at.guarantee)),
            ("exact_guarantee", &|_| Value::SizeMb(self.exact_guarantee_mb(queue))),
            ("maximum", &|at| size(at.maximum)),
            ("used", &|at| size(at.used)),
            ("borrowed", &|at| {
                Value::SizeMb((at.used.memory_mb - at.guarantee.memory_mb).max(0) as f64)
            }),
            ("am_used", &|at| size(at.am_used)),
            ("am_limit", &|at| size(at.am_limit.limit)),
            ("am_percent", &|at| Value::Number(at.am_limit.am_percent.into())),
            ("factor", &|at| Value::Number(at.user_limit_factor.into())),
            ("minimum_percent", &|at| Value::Percent(at.minimum_user_limit_percent.into())),
            ("max_apps", &|at| Value::Number(at.max_apps.into())),
            ("max_apps_per_user", &|at| Value::Number(at.max_apps_per_user.into())),
        ];
        let read = times::pick(said!("facts-field-queue"), field, fields, false)?;
        Ok(read(&self.trace.queue_at(queue, self.moment)))
    }

    /// The product of the percentages, before Hadoop drops its fraction.
    fn exact_guarantee_mb(&self, queue: QueueId) -> f64 {
        let at = self.trace.queue_at(queue, self.moment);
        match (self.trace.queues[queue.index()].parent, at.capacity) {
            (Some(parent), Capacity::Percent(percent)) => {
                self.exact_guarantee_mb(parent) * f64::from(percent) / 100.0
            }
            _ => at.guarantee.memory_mb as f64,
        }
    }

    /// The queue in focus if the user has an app there, or else that of their latest app.
    pub fn queue_of(&self, user: UserId) -> QueueId {
        let apps = || self.trace.apps.iter().filter(|app| app.user == user);
        let app = apps().find(|app| Some(app.queue) == self.queue);
        let app = app.or_else(|| apps().rfind(|app| app.submitted_seq <= self.moment.seq));
        app.or_else(|| apps().next()).map_or_else(QueueId::default, |app| app.queue)
    }

    fn of_user(&self, user: UserId, field: &str) -> Result<Value> {
        let (trace, moment, queue) = (self.trace, self.moment, self.queue_of(user));
        let at = trace.user_at(queue, user, moment);
        let under =
            |formula| trace.user_limit_under(formula, queue, user, Default::default(), moment);
        let (field, limit) = match field.split_once('_') {
            Some(("article", field)) => (field, under(Formula::Article)),
            Some(("hadoop", field)) => (field, under(Formula::Hadoop)),
            _ => (field, at.limit),
        };
        let is_own = |container: &&ContainerSpan| {
            let app = &trace.apps[container.app.index()];
            (app.user, app.queue) == (user, queue)
        };
        let fields: &Fields<UserLimit> = &[
            ("used", &|_| size(at.held)),
            ("believed", &|_| size(at.believed)),
            ("forgotten", &|_| Value::SizeMb((at.held.memory_mb - at.believed.memory_mb) as f64)),
            ("containers", &|_| Value::Number(self.live().filter(is_own).count() as f64)),
            ("has_record", &|_| word(at.has_record)),
            ("is_active", &|_| word(at.is_active)),
            ("am_used", &|_| size(at.am_used)),
            ("am_limit", &|_| size(at.am_limit.limit)),
            ("limit", &|limit| size(limit.limit)),
            ("capacity", &|limit| size(limit.capacity)),
            ("current", &|limit| size(limit.current)),
            ("even_share", &|limit| size(limit.even_share)),
            ("minimum_share", &|limit| size(limit.minimum_share)),
            ("share", &|limit| size(limit.share)),
            ("cap", &|limit| size(limit.cap)),
            ("base", &|limit| size(limit.base)),
            ("weight", &|limit| Value::Number(limit.weight.into())),
            ("active_weights", &|limit| Value::Number(limit.active_weights.into())),
            ("active_used", &|limit| size(limit.active_used)),
            ("decided_by", &|limit| {
                word(if limit.decided_by == Term::Cap { "cap" } else { "share" })
            }),
        ];
        Ok(times::pick(said!("facts-field-user"), field, fields, false)?(&limit))
    }

    fn of_app(&self, app: AppId, field: &str) -> Result<Value> {
        let containers = || self.live().filter(|container| container.app == app);
        let request = |at: &AppAt| at.next_request.map(|request| request.size).unwrap_or_default();
        let fields: &Fields<AppAt> = &[
            ("status", &|at| word(at.status.name())),
            ("waits_for", &|_| word(gate_name(self.trace.blocking_gate(app, self.moment)))),
            ("used", &|at| size(at.used)),
            ("containers", &|_| Value::Number(containers().count() as f64)),
            ("largest_container", &|_| {
                let sizes_mb = containers().map(|container| container.size.memory_mb);
                Value::SizeMb(sizes_mb.max().unwrap_or(0) as f64)
            }),
            ("preempted", &|_| self.preempted(|owner| owner == app)),
            ("attempt", &|at| Value::Number(at.attempt.into())),
            ("am", &|_| size(self.trace.apps[app.index()].am)),
            ("request", &|at| size(request(at))),
        ];
        let read = times::pick(said!("facts-field-app"), field, fields, true)?;
        self.trace.app_at(app, self.moment).map(|at| read(&at)).ok_or_else(|| {
            let name = &self.trace.apps[app.index()].name;
            Problem::new(say!("facts-not-been-submitted", name))
        })
    }
}

impl Value {
    /// To three decimals, so that a setting held as an `f32` equals what the author wrote.
    fn number(&self) -> Option<f64> {
        match self {
            Self::SizeMb(number) | Self::Number(number) | Self::Percent(number) => {
                Some((number * 1000.0).round() / 1000.0)
            }
            Self::Time(time) => Self::Number(time.count).number(),
            Self::Word(_) => None,
        }
    }

    fn is_open(&self) -> bool {
        matches!(self, Self::Time(time) if time.is_open)
    }

    fn text(&self) -> String {
        match self {
            Self::Word(text) => text.clone(),
            _ => self.number().unwrap_or_default().to_string(),
        }
    }
}

fn gate_name(gate: Option<Check>) -> &'static str {
    match gate {
        None => "nothing",
        Some(Check::NodesExist { .. }) => "no_nodes",
        Some(Check::ParallelApps { .. } | Check::UserParallelApps { .. }) => "max_parallel_apps",
        Some(Check::QueueAmLimit { .. }) => "queue_am_limit",
        Some(Check::UserAmLimit { .. }) => "user_am_limit",
        Some(Check::QueueMaximum { .. }) => "queue_maximum",
        Some(Check::UserLimit { .. }) => "user_limit",
        Some(Check::NodeRoom { .. }) => "no_room",
    }
}
