//! Captions for runs that no author tells, and for forks.

mod flood;
mod refresh;

use unicode_width::UnicodeWidthChar;
use yarnscope_core::{
    naming,
    naming::decimal,
    policy::{Amount, Gate},
    scene::Term,
    trace::{AppId, Check, ContainerSpan, Ending, Happening, Moment, QueueId, Trace},
    vocabulary::Operands,
};
use yarnscope_words::{Language, Message};

use super::{
    Clock, Focus, Inks,
    events::{Event, Kind},
    names,
    words::{self, Marked},
};

/// Keeps a caption with several long names within its two lines.
const NAME_COLUMNS: usize = 20;
/// How many apps are examined for one that waits.
const MOST_APPS_EXAMINED: usize = 200;

pub struct Narrator<'a> {
    pub trace: &'a Trace,
    pub inks: &'a Inks,
    pub moment: Moment,
    pub clock: Clock,
    pub language: Language,
}

/// The values of a template's placeholders.
type Values = Vec<(&'static str, String)>;

const WAITS: Message = message!("narration-refusal-waits");
const STAYS_ACCEPTED: Message = message!("narration-stays-refusal-accepted");

impl Narrator<'_> {
    fn say(&self, template: Message, values: &Values) -> Marked {
        self.compose(&template.with_placeholders(self.language), values)
    }

    /// `template` is in the markup of captions, which the values are never read as.
    fn compose(&self, template: &str, values: &Values) -> Marked {
        let value_of = |name: &str| {
            let value = values.iter().rfind(|(known, _)| *known == name);
            debug_assert!(value.is_some(), "no value for {name}");
            Ok(value.map(|(_, value)| value.clone()).unwrap_or_default())
        };

        let owners =
            names::owners(self.trace, self.inks, template, values.iter().map(|value| &*value.1));
        closed_up(words::compose(template, &owners, &value_of).unwrap_or_default())
    }

    /// The same words again, after a wait.
    pub fn later(&self, Marked { mut words, mut marks }: Marked) -> Marked {
        let lead = phrase!(self.language, "director-time-passes");
        words.splice(..0, words::literal(lead));
        marks.iter_mut().for_each(|mark| mark.0 += lead.len());
        Marked { words, marks }
    }

    fn size(&self, amount: Amount) -> String {
        naming::size(amount.memory_mb as f64)
    }

    fn queue_name(&self, queue: QueueId) -> String {
        words::shortened(&self.trace.queues[queue.index()].name, NAME_COLUMNS)
    }

    /// `app`, `user`, `queue`, `am`, and the next request as `what` and `size`.
    fn about(&self, app: AppId) -> Values {
        let info = &self.trace.apps[app.index()];
        let request = self.trace.app_at(app, self.moment).and_then(|at| at.next_request);
        let (group, number) = request.map_or((0, 0), |next| (next.group, next.task_number));
        vec![
            ("app", words::shortened(&info.name, NAME_COLUMNS)),
            ("user", words::shortened(&self.trace.users[info.user.index()], NAME_COLUMNS)),
            ("queue", self.queue_name(info.queue)),
            ("am", naming::role(info, 0, self.language).into()),
            ("what", naming::container_name(info, group, number, self.language)),
            ("size", self.size(request.map_or(info.am, |next| next.size))),
        ]
    }

    fn about_container(&self, container: &ContainerSpan) -> Values {
        let info = &self.trace.apps[container.app.index()];
        let name =
            naming::container_name(info, container.group, container.task_number, self.language);
        vec![("what", name), ("size", self.size(container.size))]
    }

    pub fn opening(&self) -> Marked {
        let count = self.trace.nodes.iter().filter(|node| node.life.covers(self.moment)).count();
        let template = match count {
            0 => message!("narration-no-node-registered"),
            1 => message!("narration-cluster-one-node"),
            _ => message!("narration-cluster-nodes-all"),
        };
        self.say(
            template,
            &vec![
                ("count", count.to_string()),
                ("size", self.size(self.trace.cluster_at(self.moment))),
            ],
        )
    }

    /// What a decision is about, before it is made.
    pub fn offer(&self, account: &yarnscope_core::trace::Account) -> Marked {
        let (mut values, node) = (self.about(account.app), account.node.unwrap_or_default());
        let free = self.size(self.trace.node_at(node, self.moment).free);
        values.extend([
            ("node", (node.0 + 1).to_string()),
            ("free", free),
            ("size", self.size(account.request)),
        ]);
        self.say(message!("quiz-offer"), &values)
    }

    pub fn event(&self, event: &Event) -> Marked {
        if event.kind == Kind::Set {
            return self.refresh(event.before);
        }
        let mut values = event.app.map(|app| self.about(app)).unwrap_or_default();
        values.push(("count", event.count.to_string()));
        values.extend(event.node.map(|node| ("node", (node.0 + 1).to_string())));
        if let Some(app) = event.app.filter(|_| event.kind == Kind::Held || event.kind.is_refusal())
            && let Some(words) = self.refused(app, event).or_else(|| self.waiting(app))
        {
            return words;
        }
        let template = match self.trace.entries[event.entry].what {
            Happening::Allocate(id) => {
                self.grant(&self.trace.containers[id.index()], event, &mut values)
            }
            Happening::Release(id, ending) => {
                values.extend(self.about_container(&self.trace.containers[id.index()]));
                release(ending, event.count)
            }
            Happening::Mark(id) => {
                values.extend(self.about_container(&self.trace.containers[id.index()]));
                let mark =
                    self.trace.marks.iter().find(|mark| mark.life.from_seq as usize > event.entry);
                let wait_ms = mark.map_or(0, |mark| mark.due_ms.saturating_sub(mark.marked_ms));
                values.push(("wait", decimal(wait_ms as f64 / 1000.0, 1)));
                simple(event)
            }
            Happening::NodeJoin(node) | Happening::NodeLoss(node) => {
                values.extend([
                    ("node", (node.0 + 1).to_string()),
                    ("size", self.size(self.trace.cluster_at(self.moment))),
                ]);
                simple(event)
            }
            Happening::RecordDeleted(queue, user) => {
                let held = self.trace.user_at(queue, user, self.moment).held;
                let name = words::shortened(&self.trace.users[user.index()], NAME_COLUMNS);
                values.extend([("user", name), ("size", self.size(held))]);
                simple(event)
            }
            _ => simple(event),
        };
        self.say(template, &values)
    }

    fn grant(&self, container: &ContainerSpan, event: &Event, values: &mut Values) -> Message {
        values.extend(self.about_container(container));
        values.push(("the", if container.group == 0 { "the " } else { "" }.into()));
        let mut gates = self.trace.decision_gates(event.entry).into_iter();
        // A grant that fulfils a reservation meets no user limit.
        let Some(gate) = gates.find(|gate| matches!(gate.check, Check::UserLimit { .. })) else {
            return message!("narration-node-room-now");
        };
        let ((used, limit), info) =
            (gate.amounts().unwrap_or_default(), &self.trace.apps[container.app.index()]);
        let [used_words, limit_words] = naming::gate_figures(gate, self.language);
        // The picture is of the moment after, and a grant can move the limit.
        let now = self.trace.user_at(info.queue, info.user, self.moment).limit.limit;
        values.extend([("used", used_words), ("limit", limit_words), ("now", self.size(now))]);
        if used == Amount::ZERO {
            message!("narration-nothing-counted-against")
        } else if now.memory_mb != limit.memory_mb {
            message!("narration-had-not-above")
        } else {
            message!("narration-had-not-above-limit")
        }
    }

    /// Why a heartbeat turned the app down, where that is a limit and not just this node's room.
    fn refused(&self, app: AppId, event: &Event) -> Option<Marked> {
        let gate = self.trace.decision_gates(event.entry).into_iter().find(|gate| gate.fails())?;
        (!matches!(gate.check, Check::NodeRoom { .. })).then(|| self.stopped(app, gate))
    }

    /// Why the app's next request waits, if a gate or another app stops it.
    fn waiting(&self, app: AppId) -> Option<Marked> {
        let wait = self.trace.wait(app, self.moment)?;
        let behind = |other: AppId| {
            let mut values = self.about(app);
            let name = words::shortened(&self.trace.apps[other.index()].name, NAME_COLUMNS);
            values.push(("other", name));
            self.say(message!("narration-waits-behind"), &values)
        };
        wait.gate.map(|gate| self.stopped(app, gate)).or_else(|| wait.behind.map(behind))
    }

    fn stopped(&self, app: AppId, gate: Gate) -> Marked {
        let mut values = self.about(app);
        let [used, limit] = naming::gate_figures(gate, self.language);
        values.extend([("used", used), ("limit", limit)]);
        if matches!(gate.check, Check::UserLimit { .. }) && gate.sides().0 <= gate.sides().1 {
            let template = message!("narration-refusal-waits-user");
            return self.say(template, &values);
        }
        match gate.check {
            Check::QueueMaximum { queue, .. } => values.push(("queue", self.queue_name(queue))),
            Check::ParallelApps { queue, running, .. } => {
                values.extend([("queue", self.queue_name(queue)), ("used", running.to_string())]);
            }
            Check::UserParallelApps { running, .. } => {
                let user = &self.trace.users[self.trace.apps[app.index()].user.index()];
                values.extend([("queue", user.clone()), ("used", running.to_string())]);
            }
            _ => {}
        }
        if self.trace.is_what_others_leave(app, gate.check, self.moment) {
            let template = message!("narration-refusal-waits-would");
            return self.say(template, &values);
        }
        let (limit, lead) = match gate.check {
            Check::NodeRoom { .. } => ("{limit}", WAITS),
            Check::UserLimit { .. } | Check::QueueMaximum { .. } => ("[limit|{limit}]", WAITS),
            _ => ("[limit|{limit}]", STAYS_ACCEPTED),
        };
        let operands = Operands { user: "{user}", queue: "*{queue}*", amount: "{used}", limit };
        let cause = gate.check.name().failure(operands, self.language);
        let text = format!(
            "{}{cause}{}",
            lead.with_placeholders(self.language),
            phrase!(self.language, "mark-stop")
        );
        self.compose(&text, &values)
    }

    /// One step of the limit of the app's user.
    pub fn term(&self, app: AppId, term: Term) -> Marked {
        let info = &self.trace.apps[app.index()];
        let limit = self.trace.user_at(info.queue, info.user, self.moment).limit;
        let mut values = self.about(app);
        values.extend([
            ("weight", decimal(limit.weight.into(), 2)),
            ("limit", self.size(limit.limit)),
        ]);
        let template = match term {
            Term::Cap => message!("narration-where-does-limit"),
            Term::Base => message!("narration-yarn-counts-whole"),
            Term::Limit => message!("narration-times-weight-limit"),
            _ => message!("narration-where-does-limit-come"),
        };
        self.say(template, &values)
    }

    /// What waits, with those in focus first; or how full the cluster is. Gives the app that it is about.
    pub fn state(&self, focus: Focus) -> (Marked, Option<AppId>) {
        let trace = self.trace;
        let submitted = trace.apps.partition_point(|app| app.submitted_seq <= self.moment.seq);
        let latest = (0..submitted as u32).rev().map(AppId).take(MOST_APPS_EXAMINED);
        let of_user = latest.clone().filter(|app| Some(trace.apps[app.index()].user) == focus.user);
        let focused = focus.app.filter(|app| app.index() < submitted);
        let mut apps = focused.into_iter().chain(of_user).chain(latest);
        if let Some(told) = apps.clone().find_map(|app| Some((self.waiting(app)?, Some(app)))) {
            return told;
        }
        if let Some(app) = apps.next().filter(|app| trace.rejection(*app).is_some()) {
            let template = message!("narration-was-refusal-rejected");
            return (self.say(template, &self.about(app)), Some(app));
        }
        let live = trace.containers.iter().filter(|container| container.life.covers(self.moment));
        let used_mb: i64 = live.map(|container| container.size.memory_mb).sum();
        let values = vec![
            ("used", naming::size(used_mb as f64)),
            ("size", self.size(trace.cluster_at(self.moment))),
        ];
        let template = message!("narration-containers-hold-no");
        (self.say(template, &values), None)
    }
}

/// Chinese templates set values off with spaces, which a value in Chinese does not want.
fn closed_up(Marked { mut words, mut marks }: Marked) -> Marked {
    let (text, is_wide) = (words::plain(&words), |letter: char| letter.width() == Some(2));
    let is_tight =
        |at: &usize| text[..*at].ends_with(is_wide) && text[at + 1..].starts_with(is_wide);
    let spaces: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).filter(is_tight).collect();
    let mut at = 0;
    for phrase in &mut words {
        phrase.text.retain(|letter| {
            at += letter.len_utf8();
            !spaces.contains(&(at - 1))
        });
    }
    marks.iter_mut().for_each(|mark| mark.0 -= spaces.partition_point(|space| *space < mark.0));
    Marked { words, marks }
}

fn release(ending: Ending, count: usize) -> Message {
    match (ending, count) {
        (Ending::Failed, _) => {
            message!("narration-node-reports-failed")
        }
        (Ending::Preempted, 1) => message!("narration-time-up-refusal"),
        (Ending::Preempted, _) => message!("narration-time-up-marked"),
        (_, 1) => {
            message!("narration-ends-which-frees")
        }
        _ => message!("narration-containers-end-free-their"),
    }
}

fn simple(event: &Event) -> Message {
    match event.kind {
        Kind::Submit if event.count > 1 => {
            message!("narration-apps-submitted-together")
        }
        Kind::Submit => message!("narration-submits-queue-needs"),
        Kind::Held => message!("narration-stays-refusal-accepted-2"),
        Kind::Rejected => message!("narration-refusal-rejected-submitted"),
        Kind::Activated => message!("narration-pass-activated-waits"),
        Kind::Finished => message!("narration-finished"),

        Kind::FailAm => {
            message!("narration-made-refusal-fail")
        }
        Kind::Kill => message!("narration-refusal-killed"),
        Kind::Request => message!("narration-started-asks"),
        Kind::Reservation => message!("narration-node-too-little"),
        Kind::Mark if event.count > 1 => message!("narration-containers-refusal-marked"),
        Kind::Mark => message!("narration-refusal-marked-preemption"),
        Kind::RecordDeleted => message!("narration-queue-refusal-deletes"),
        Kind::NodeJoin => message!("narration-cluster-grows-guarantees"),
        Kind::NodeLoss => message!("narration-node-refusal-lost"),
        Kind::NewAttempt => message!("narration-starts-new-attempt"),
        Kind::NoRoom => message!("narration-node-refusal-no"),
        _ => message!("narration-node-heartbeat-refusal"),
    }
}
