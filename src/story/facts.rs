//! The simulation's values by name, for placeholders and for `Expect`.

use super::names;
use crate::{
    error::{Problem, Result},
    naming::{Unit, decimal},
    policy::{Amount, UserLimit},
    scene::{Capacity, Formula, Term},
    trace::{AppAt, AppId, Check, ContainerSpan, Moment, QueueAt, QueueId, Trace, UserId},
};

/// A run as it stands at one moment.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub trace: &'a Trace,
    pub moment: Moment,
    /// The queue in focus, which decides for a user who has apps in several.
    pub queue: Option<QueueId>,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    SizeMb(f64),
    Number(f64),
    Percent(f64),
    Word(String),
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

impl Facts<'_> {
    /// What a placeholder such as `alice.limit:GB` shows.
    pub fn show(&self, placeholder: &str) -> Result<String> {
        let (value, unit) = self.evaluate(placeholder)?;
        Ok(match value {
            Value::SizeMb(size_mb) if Unit::of(self.trace) == Unit::Gb => {
                Unit::Gb.figure(size_mb as i64) + unit.unwrap_or(" GB")
            }
            Value::SizeMb(size_mb) => decimal(size_mb, 1) + unit.unwrap_or(" MB"),
            Value::Number(number) => decimal(number, 3) + unit.unwrap_or(""),
            Value::Percent(percent) => decimal(percent, 2) + unit.unwrap_or("%"),
            Value::Word(text) => text,
        })
    }

    /// Fails unless a comparison such as `alice.used > alice.limit` holds. Sizes are in MB.
    pub fn expect(&self, claim: &str) -> Result<()> {
        let spaced = |sign| Some((sign, claim.split_once(&format!(" {sign} "))?));
        let (sign, (left, right)) = ["=", "==", "!=", "<", "<=", ">", ">="]
            .into_iter()
            .find_map(spaced)
            .ok_or_else(|| {
                Problem::new(format!("`{claim}` is not a comparison")).help(
                    "write it as `alice.limit = 2048`, with spaces around =, !=, <, <=, > or >=",
                )
            })?;
        let (left, right) = (left.trim(), right.trim());
        let found = self.evaluate(left)?.0;
        let is_known = |text: &str| WORDS.split(' ').any(|word| word == text);
        let (wanted, is_named) = match right.replace('−', "-").parse() {
            Ok(number) => (Value::Number(number), false),
            Err(_) if right.contains('.') => (self.evaluate(right)?.0, true),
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
        let help = format!("at {} ms, `{left}` is {}", self.moment.t_ms, found.text());
        let help =
            if is_named { format!("{help} and `{right}` is {}", wanted.text()) } else { help };
        let holds = order.map(|order| match sign {
            "!=" => order.is_ne(),
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            ">=" => order.is_ge(),
            _ => order.is_eq(),
        });
        match holds {
            Some(true) => Ok(()),
            Some(false) => Err(Problem::new(format!("`{claim}` is false")).help(help)),
            None => Err(Problem::new(format!("the sides of `{claim}` do not compare")).help(help)),
        }
    }

    /// The value in the format asked for, and the unit to write after it if the format sets one.
    fn evaluate(&self, text: &str) -> Result<(Value, Option<&'static str>)> {
        let Some((subject, field)) = text.rsplit_once('.') else {
            return Err(Problem::new(format!("`{text}` names no value"))
                .help("name a user, app, queue or `cluster`, then a field: `alice.limit`"));
        };
        let Some((field, format)) = field.split_once(':') else {
            return Ok((self.value(subject, field)?, None));
        };
        let rounded = |number: f64, scale: f64| (number * scale).round() / scale;
        match (self.value(subject, field)?, format) {
            (value, "bare") => Ok((value, Some(""))),
            (Value::SizeMb(size_mb), "MB") => Ok((Value::Number(size_mb), Some(" MB"))),
            (Value::SizeMb(size_mb), "GB") => {
                Ok((Value::Number(rounded(size_mb / 1024.0, 10.0)), Some(" GB")))
            }
            (Value::SizeMb(size_mb), "%") => {
                let cluster_mb = self.trace.cluster.memory_mb.max(1) as f64;
                Ok((Value::Percent((100.0 * size_mb / cluster_mb).round()), None))
            }
            (_, "MB" | "GB" | "%") => {
                Err(Problem::new(format!("`:{format}` is for sizes, and `{field}` is not one")))
            }
            _ => Err(names::unknown("format", format, ["MB", "GB", "%", "bare"])),
        }
    }

    fn value(&self, subject: &str, field: &str) -> Result<Value> {
        let trace = self.trace;
        let (kind, name) = match subject.split_once(':') {
            Some((kind @ ("user" | "app" | "queue"), name)) => (kind, name),
            _ => (self.kind_of(subject)?, subject),
        };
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
            [one, other, ..] => Err(Problem::new(format!("`{name}` names more than one thing"))
                .help(format!("write `{one}:{name}` or `{other}:{name}`"))),
            [] => {
                let known = all.map(|(_, name)| name).chain(["cluster"]);
                Err(names::unknown("user, app or queue", name, known))
            }
        }
    }

    fn live(&self) -> impl Iterator<Item = &ContainerSpan> {
        self.trace.containers.iter().filter(|container| container.life.covers(self.moment))
    }

    fn of_cluster(&self, field: &str) -> Result<Value> {
        let used_mb = || self.live().map(|container| container.size.memory_mb).sum::<i64>();
        let marks = self.trace.marks.iter().filter(|mark| mark.life.covers(self.moment));
        let marked = marks.count();
        let fields: &Fields<Trace> = &[
            ("memory", &|trace| size(trace.cluster)),
            ("used", &|_| Value::SizeMb(used_mb() as f64)),
            ("free", &|trace| Value::SizeMb((trace.cluster.memory_mb - used_mb()) as f64)),
            ("minimum_allocation", &|trace| size(trace.minimum_allocation)),
            ("nodes", &|trace| Value::Number(trace.nodes.len() as f64)),
            ("containers", &|_| Value::Number(self.live().count() as f64)),
            ("marked", &|_| Value::Number(marked as f64)),
            ("kill_wait_s", &|trace| {
                let wait_ms = trace.preemption.as_ref().map_or(0, |on| on.max_wait_before_kill_ms);
                Value::Number(wait_ms as f64 / 1000.0)
            }),
            ("time_s", &|_| Value::Number(self.moment.t_ms as f64 / 1000.0)),
        ];
        Ok(names::pick("field of the cluster", field, fields)?(self.trace))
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
            ("am_used", &|at| size(at.am_used)),
            ("am_limit", &|at| size(at.am_limit.limit)),
            ("am_percent", &|at| Value::Number(at.am_limit.am_percent.into())),
            ("factor", &|at| Value::Number(at.user_limit_factor.into())),
            ("minimum_percent", &|at| Value::Percent(at.minimum_user_limit_percent.into())),
            ("max_apps", &|at| Value::Number(at.max_apps.into())),
            ("max_apps_per_user", &|at| Value::Number(at.max_apps_per_user.into())),
        ];
        let read = names::pick("field of a queue", field, fields)?;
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

    fn of_user(&self, user: UserId, field: &str) -> Result<Value> {
        let (trace, moment) = (self.trace, self.moment);
        let apps = || trace.apps.iter().filter(|app| app.user == user);
        let app = apps().find(|app| Some(app.queue) == self.queue);
        let app = app.or_else(|| apps().rfind(|app| app.submitted_seq <= moment.seq));
        let queue = app.or_else(|| apps().next()).map_or_else(QueueId::default, |app| app.queue);
        let at = trace.user_at(queue, user, moment);
        let under = |formula| trace.user_limit_under(formula, queue, user, moment);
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
        Ok(names::pick("field of a user", field, fields)?(&limit))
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
            ("attempt", &|at| Value::Number(at.attempt.into())),
            ("am", &|_| size(self.trace.apps[app.index()].am)),
            ("request", &|at| size(request(at))),
        ];
        let read = names::pick("field of an app", field, fields)?;
        self.trace.app_at(app, self.moment).map(|at| read(&at)).ok_or_else(|| {
            let name = &self.trace.apps[app.index()].name;
            Problem::new(format!("`{name}` has not been submitted yet"))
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
            Self::Word(_) => None,
        }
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
        Some(Check::ParallelApps { .. }) => "max_parallel_apps",
        Some(Check::QueueAmLimit { .. }) => "queue_am_limit",
        Some(Check::UserAmLimit { .. }) => "user_am_limit",
        Some(Check::QueueMaximum { .. }) => "queue_maximum",
        Some(Check::UserLimit { .. }) => "user_limit",
        Some(Check::NodeRoom { .. }) => "no_room",
    }
}
