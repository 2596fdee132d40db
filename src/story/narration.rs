//! Captions for runs that no author tells, and for forks.

use unicode_width::UnicodeWidthChar;

use super::{
    Focus, Words,
    events::{Event, Kind},
    words,
};
use crate::{
    language::Language,
    naming::{self, Unit, decimal},
    policy::Amount,
    scene::Calculator,
    trace::{
        AppId, Check, ContainerSpan, Ending, Happening, Moment, QueueId, ReservationSpan, Trace,
    },
};

/// Keeps a caption with several long names within its two lines.
const NAME_COLUMNS: usize = 20;
/// How many apps are examined for one that waits.
const MOST_APPS_EXAMINED: usize = 200;

pub struct Narrator<'a> {
    pub trace: &'a Trace,
    pub moment: Moment,
    pub language: Language,
}

/// A sentence in English and in Chinese, in the markup of captions.
type Template = [&'static str; 2];
/// The values of a template's placeholders.
type Values = Vec<(&'static str, String)>;

impl Narrator<'_> {
    fn say(&self, template: Template, values: &Values) -> Words {
        let value_of = |name: &str| {
            let value = values.iter().rfind(|(known, _)| *known == name);
            debug_assert!(value.is_some(), "no value for {name}");
            Ok(value.map(|(_, value)| value.clone()).unwrap_or_default())
        };
        let template = template[self.language as usize];
        let mut words = words::compose(template, &self.trace.users, &value_of).unwrap_or_default();
        words.iter_mut().for_each(|phrase| phrase.text = closed_up(&phrase.text));
        words
    }

    fn size(&self, amount: Amount) -> String {
        let memory = Unit::of(self.trace).size(amount.memory_mb);
        match self.trace.calculator {
            Calculator::Memory => memory,
            Calculator::Dominant => format!("{memory} / {} vcores", amount.vcores),
        }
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

    pub fn opening(&self) -> Words {
        let count = self.trace.nodes.len();
        let template = match count {
            0 => ["No node has registered.", "还没有节点注册。"],
            1 => ["The cluster is one node, with *{size}*.", "集群只有一个节点，共 *{size}*。"],
            _ => [
                "The cluster has {count} nodes, *{size}* in all.",
                "集群有 {count} 个节点，共 *{size}*。",
            ],
        };
        self.say(
            template,
            &vec![("count", count.to_string()), ("size", self.size(self.trace.cluster))],
        )
    }

    pub fn event(&self, event: &Event) -> Words {
        let mut values = event.app.map(|app| self.about(app)).unwrap_or_default();
        values.push(("count", event.count.to_string()));
        values.extend(event.node.map(|node| ("node", (node.0 + 1).to_string())));
        if let Some(app) = event.app.filter(|_| event.kind == Kind::Held || event.kind.is_refusal())
            && let Some(words) = self.waiting(app)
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

    fn grant(&self, container: &ContainerSpan, event: &Event, values: &mut Values) -> Template {
        let info = &self.trace.apps[container.app.index()];
        let before = self.trace.user_at(info.queue, info.user, event.before);
        values.extend(self.about_container(container));
        values.extend([
            ("used", self.size(before.believed)),
            ("limit", self.size(before.limit.limit)),
        ]);
        values.push(("the", if container.group == 0 { "the " } else { "" }.into()));
        let fulfils = |span: &ReservationSpan| {
            (span.app, span.node) == (container.app, container.node)
                && span.life.covers(event.before)
        };
        let is_above = before.believed.memory_mb > before.limit.limit.memory_mb;
        if is_above || self.trace.reservations.iter().any(fulfils) {
            [
                "Node {node} has room now, and {app} is [pass|granted] its {what}.",
                "节点 {node} 腾出了空间，{app} 的 {what} [pass|分配成功]。",
            ]
        } else if before.believed.memory_mb == 0 {
            [
                "Nothing counted against {user} yet, so {the}{what} is [pass|granted] on node {node}.",
                "{user} 账上的用量还是 0，{what} [pass|分配]到节点 {node}。",
            ]
        } else {
            [
                "{user} had {used}, not above the limit of [limit|{limit}]: {the}{what} is [pass|granted] on node {node}.",
                "{user} 此前用了 {used}，没有超过上限 [limit|{limit}]，{what} [pass|分配]到节点 {node}。",
            ]
        }
    }

    /// Why the app's next request waits, if a gate stops it.
    fn waiting(&self, app: AppId) -> Option<Words> {
        let mut values = self.about(app);
        let mut compare =
            |used, limit| values.extend([("used", self.size(used)), ("limit", self.size(limit))]);
        let gate = self.trace.blocking_gate(app, self.moment)?;
        match gate {
            Check::QueueAmLimit { wanted, limit } | Check::UserAmLimit { wanted, limit } => {
                compare(wanted, limit);
            }
            Check::UserLimit { used, limit } => compare(used, limit),
            Check::NodeRoom { request, most_free } => compare(request, most_free),
            Check::QueueMaximum { queue, wanted, limit } => {
                compare(wanted, limit);
                values.push(("queue", self.queue_name(queue)));
            }
            Check::ParallelApps { limit, .. } => {
                values.push(("limit", limit.unwrap_or(0).to_string()))
            }
            Check::NodesExist { .. } => {}
        }
        Some(self.say(blocked(gate), &values))
    }

    /// What waits, with those in focus first; or how full the cluster is.
    pub fn state(&self, focus: Focus) -> Words {
        let trace = self.trace;
        let submitted = trace.apps.partition_point(|app| app.submitted_seq <= self.moment.seq);
        let latest = (0..submitted as u32).rev().map(AppId).take(MOST_APPS_EXAMINED);
        let of_user = latest.clone().filter(|app| Some(trace.apps[app.index()].user) == focus.user);
        let focused = focus.app.filter(|app| app.index() < submitted);
        let mut apps = focused.into_iter().chain(of_user).chain(latest);
        if let Some(words) = apps.clone().find_map(|app| self.waiting(app)) {
            return words;
        }
        if let Some(app) = apps.next().filter(|app| trace.rejection(*app).is_some()) {
            let template = [
                "{app} was [refusal|rejected] when it was submitted, so it never waits.",
                "{app} 提交时就[refusal|被拒绝]了，并没有在排队。",
            ];
            return self.say(template, &self.about(app));
        }
        let live = trace.containers.iter().filter(|container| container.life.covers(self.moment));
        let used_mb: i64 = live.map(|container| container.size.memory_mb).sum();
        let unit = Unit::of(trace);
        let values =
            vec![("used", unit.size(used_mb)), ("size", unit.size(trace.cluster.memory_mb))];
        let template = [
            "Containers hold *{used}* of {size}, and no request is held back.",
            "集群共 {size}，已分配 *{used}*，没有请求被卡住。",
        ];
        self.say(template, &values)
    }

    /// Sums up events that pass too quickly to tell. It is true all the while that they play.
    pub fn flood(&self, events: &[Event]) -> Words {
        let count = |kinds: &[Kind]| -> usize {
            events.iter().filter(|event| kinds.contains(&event.kind)).map(|event| event.count).sum()
        };
        let grants = count(&[Kind::AmGrant, Kind::Grant]);
        let releases = count(&[Kind::Release, Kind::AmFailed, Kind::Preemption]);
        let template = match (grants, releases) {
            (0 | 1, 0 | 1) => {
                ["The scheduler works on, up to {time} s.", "调度继续进行，直到第 {time} 秒。"]
            }
            (_, 0 | 1) => [
                "Heartbeat by heartbeat, *{grants}* more containers are granted.",
                "心跳一次接一次，又分配出 *{grants}* 个 container。",
            ],
            (0 | 1, _) => [
                "*{releases}* containers end and free their memory.",
                "*{releases}* 个 container 陆续结束，释放内存。",
            ],
            _ => [
                "Up to {time} s, *{grants}* more containers are granted and *{releases}* end.",
                "到第 {time} 秒，又分配了 *{grants}* 个 container，结束了 *{releases}* 个。",
            ],
        };
        let time = decimal(self.moment.t_ms as f64 / 1000.0, 1);
        let values = vec![
            ("grants", grants.to_string()),
            ("releases", releases.to_string()),
            ("time", time),
        ];
        self.say(template, &values)
    }
}

/// Chinese templates set values off with spaces, which a value in Chinese does not want.
fn closed_up(text: &str) -> String {
    let is_wide = |letter: char| letter.width() == Some(2);
    text.split(' ')
        .map(String::from)
        .reduce(|left, right| {
            let is_tight = left.ends_with(is_wide) && right.starts_with(is_wide);
            left + if is_tight { "" } else { " " } + &right
        })
        .unwrap_or_default()
}

fn blocked(gate: Check) -> Template {
    match gate {
        Check::NodesExist { .. } => [
            "{app} stays [refusal|ACCEPTED]: the cluster has no nodes.",
            "{app} 停在 [refusal|ACCEPTED]：集群里没有节点。",
        ],
        Check::ParallelApps { .. } => [
            "{app} stays [refusal|ACCEPTED]: max-parallel-apps allows [limit|{limit}] at a time.",
            "{app} 停在 [refusal|ACCEPTED]：max-parallel-apps 只允许同时运行 [limit|{limit}] 个。",
        ],
        Check::QueueAmLimit { .. } => [
            "{app} stays [refusal|ACCEPTED]: AMs would take {used}, above the queue’s AM limit of [limit|{limit}].",
            "{app} 停在 [refusal|ACCEPTED]：AM 合计 {used}，会超过队列的 AM 上限 [limit|{limit}]。",
        ],
        Check::UserAmLimit { .. } => [
            "{app} stays [refusal|ACCEPTED]: {user}’s AMs would take {used}, above one user’s [limit|{limit}].",
            "{app} 停在 [refusal|ACCEPTED]：{user} 的 AM 合计 {used}，会超过用户 AM 上限 [limit|{limit}]。",
        ],
        Check::QueueMaximum { .. } => [
            "{app}’s {what} [refusal|waits]: {queue} would reach {used}, above its maximum of [limit|{limit}].",
            "{app} 的 {what} [refusal|只能等]：队列 {queue} 会达到 {used}，超过最大容量 [limit|{limit}]。",
        ],
        Check::UserLimit { .. } => [
            "{app}’s {what} [refusal|waits]: {user} has {used}, above the limit of [limit|{limit}].",
            "{app} 的 {what} [refusal|只能等]：{user} 已用 {used}，超过了上限 [limit|{limit}]。",
        ],
        Check::NodeRoom { .. } => [
            "{app}’s {what} [refusal|waits]: it needs {used}, and no node has that much free.",
            "{app} 的 {what} [refusal|只能等]：它需要 {used}，没有哪个节点放得下。",
        ],
    }
}

fn release(ending: Ending, count: usize) -> Template {
    match (ending, count) {
        (Ending::Failed, _) => {
            ["The node reports that {app}’s {am} has failed.", "节点上报：{app} 的 {am} 已经失败。"]
        }
        (Ending::Preempted, 1) => [
            "Time is up: {app}’s {what} is [refusal|preempted], which frees {size}.",
            "时间到，{app} 的 {what} [refusal|被抢占]，让出 {size}。",
        ],
        (Ending::Preempted, _) => [
            "Time is up: {count} marked containers are [refusal|preempted].",
            "时间到，{count} 个被标记的 container [refusal|被抢占]。",
        ],
        (_, 1) => {
            ["{app}’s {what} ends, which frees {size}.", "{app} 的 {what} 结束，释放 {size}。"]
        }
        _ => [
            "{count} containers end and free their memory.",
            "{count} 个 container 结束，释放内存。",
        ],
    }
}

fn simple(event: &Event) -> Template {
    match event.kind {
        Kind::Submit if event.count > 1 => {
            ["{count} apps are submitted together.", "同时提交了 {count} 个应用。"]
        }
        Kind::Submit => [
            "{user} submits {app} to queue {queue}. Its {am} needs {size}.",
            "{user} 向队列 {queue} 提交 {app}，{am} 需要 {size}。",
        ],
        Kind::Held => ["{app} stays [refusal|ACCEPTED].", "{app} 停在 [refusal|ACCEPTED]。"],
        Kind::Rejected => [
            "{app} is [refusal|rejected] as it is submitted.",
            "{app} 一提交就[refusal|被拒绝]了。",
        ],
        Kind::Activated => [
            "{app} is [pass|activated], and waits for its {am}.",
            "{app} [pass|已激活]，等待分配 {am}。",
        ],
        Kind::Finished => ["{app} has finished.", "{app} 运行结束。"],
        Kind::Set => ["The queues are refreshed with new settings.", "刷新队列，新配置生效。"],
        Kind::FailAm => {
            ["{app}’s {am} is made to [refusal|fail].", "让 {app} 的 {am} [refusal|异常退出]。"]
        }
        Kind::Kill => ["{app} is [refusal|killed].", "{app} [refusal|被 kill]。"],
        Kind::Request => [
            "{app}’s {am} has started, and asks for {what}: {size}.",
            "{app} 的 {am} 启动完毕，开始申请 {what}：{size}。",
        ],
        Kind::Reservation => [
            "Node {node} has too little free, so {app} *reserves* it and waits for room.",
            "节点 {node} 的空闲内存不够，{app} 先把它*预留*下来。",
        ],
        Kind::Mark if event.count > 1 => [
            "{count} containers are [refusal|marked] for preemption, and have {wait} s left.",
            "{count} 个 container [refusal|被标记]为待抢占，还剩 {wait} 秒。",
        ],
        Kind::Mark => [
            "{app}’s {what} is [refusal|marked] for preemption, and has {wait} s left.",
            "{app} 的 {what} [refusal|被标记]为待抢占，还剩 {wait} 秒。",
        ],
        Kind::RecordDeleted => [
            "The queue [refusal|deletes its record] of {user}, who still holds {size}.",
            "队列[refusal|删掉了] {user} 的记录，可是还有 {size} 没释放。",
        ],
        Kind::NewAttempt => ["{app} starts a new attempt.", "{app} 开始新的 attempt。"],
        Kind::NoRoom => [
            "Node {node} has [refusal|no room] for {app}’s {what}.",
            "节点 {node} [refusal|放不下] {app} 的 {what}。",
        ],
        _ => [
            "Node {node}’s heartbeat has [refusal|nothing] for {app}’s {what}.",
            "节点 {node} 的这次心跳[refusal|没能分配] {app} 的 {what}。",
        ],
    }
}
