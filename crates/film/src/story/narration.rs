//! Captions for runs that no author tells, and for forks.

use unicode_width::UnicodeWidthChar;
use yarnscope_core::{
    naming,
    naming::decimal,
    policy::{Amount, Gate},
    scene::Term,
    trace::{AppId, Check, ContainerSpan, Ending, Happening, Moment, QueueId, Trace},
    vocabulary::Operands,
};
use yarnscope_words::Language;

use super::{
    Focus, Words,
    events::{Event, Kind},
    words,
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
type Template<'a> = [&'a str; 2];
/// The values of a template's placeholders.
type Values = Vec<(&'static str, String)>;

const WAITS: Template = ["{app}’s {what} [refusal|waits]: ", "{app} 的 {what} [refusal|只能等]："];
const STAYS_ACCEPTED: Template =
    ["{app} stays [refusal|ACCEPTED]: ", "{app} 停在 [refusal|ACCEPTED]："];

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

    pub fn opening(&self) -> Words {
        let count = self.trace.nodes.iter().filter(|node| node.life.covers(self.moment)).count();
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
            &vec![
                ("count", count.to_string()),
                ("size", self.size(self.trace.cluster_at(self.moment))),
            ],
        )
    }

    pub fn event(&self, event: &Event) -> Words {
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

    fn grant(
        &self,
        container: &ContainerSpan,
        event: &Event,
        values: &mut Values,
    ) -> Template<'static> {
        values.extend(self.about_container(container));
        values.push(("the", if container.group == 0 { "the " } else { "" }.into()));
        let mut gates = self.trace.decision_gates(event.entry).into_iter();
        // A grant that fulfils a reservation meets no user limit.
        let Some(gate) = gates.find(|gate| matches!(gate.check, Check::UserLimit { .. })) else {
            return [
                "Node {node} has room now, and {app} is [pass|granted] its {what}.",
                "节点 {node} 腾出了空间，{app} 的 {what} [pass|分配成功]。",
            ];
        };
        let ((used, limit), info) =
            (gate.amounts().unwrap_or_default(), &self.trace.apps[container.app.index()]);
        let [used_words, limit_words] = naming::gate_figures(gate, self.language);
        // The picture is of the moment after, and a grant can move the limit.
        let now = self.trace.user_at(info.queue, info.user, self.moment).limit.limit;
        values.extend([("used", used_words), ("limit", limit_words), ("now", self.size(now))]);
        if used == Amount::ZERO {
            [
                "Nothing counted against {user} yet, so {the}{what} is [pass|granted] on node {node}.",
                "{user} 账上的用量还是 0，{what} [pass|分配]到节点 {node}。",
            ]
        } else if now.memory_mb != limit.memory_mb {
            [
                "{user} had {used}, not above {limit}: {the}{what} is [pass|granted], and the limit moves to [limit|{now}].",
                "{user} 此前用了 {used}，没有超过当时的 {limit}，{what} [pass|分配成功]，上限随之变为 [limit|{now}]。",
            ]
        } else {
            [
                "{user} had {used}, not above the limit of [limit|{limit}]: {the}{what} is [pass|granted] on node {node}.",
                "{user} 此前用了 {used}，没有超过上限 [limit|{limit}]，{what} [pass|分配]到节点 {node}。",
            ]
        }
    }

    /// Why a heartbeat turned the app down, where that is a limit and not just this node's room.
    fn refused(&self, app: AppId, event: &Event) -> Option<Words> {
        let gate = self.trace.decision_gates(event.entry).into_iter().find(|gate| gate.fails())?;
        (!matches!(gate.check, Check::NodeRoom { .. })).then(|| self.stopped(app, gate))
    }

    /// Why the app's next request waits, if a gate stops it.
    fn waiting(&self, app: AppId) -> Option<Words> {
        let check = self.trace.blocking_gate(app, self.moment)?;
        let gate =
            self.trace.gates(app, self.moment).into_iter().find(|gate| gate.check == check)?;
        Some(self.stopped(app, gate))
    }

    fn stopped(&self, app: AppId, gate: Gate) -> Words {
        let mut values = self.about(app);
        let [used, limit] = naming::gate_figures(gate, self.language);
        values.extend([("used", used), ("limit", limit)]);
        if matches!(gate.check, Check::UserLimit { .. }) && gate.sides().0 <= gate.sides().1 {
            let template = [
                "{app}’s {what} [refusal|waits]: the user limit turns {user} down, though the figures would allow it.",
                "{app} 的 {what} [refusal|只能等]：数字虽然没有超限，用户上限这一关还是没有放行 {user}。",
            ];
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
            let template = [
                "{app}’s {what} [refusal|waits]: it would bring *{queue}* to {used}, and the other queues leave it only [limit|{limit}].",
                "{app} 的 {what} [refusal|只能等]：*{queue}* 将用到 {used}，而其他队列只给它剩下 [limit|{limit}]。",
            ];
            return self.say(template, &values);
        }
        let (limit, lead) = match gate.check {
            Check::NodeRoom { .. } => ("{limit}", WAITS),
            Check::UserLimit { .. } | Check::QueueMaximum { .. } => ("[limit|{limit}]", WAITS),
            _ => ("[limit|{limit}]", STAYS_ACCEPTED),
        };
        let operands = Operands { user: "{user}", queue: "*{queue}*", amount: "{used}", limit };
        let cause = gate.check.name().failure(operands, self.language);
        let text =
            format!("{}{cause}{}", lead[self.language as usize], self.language.pick(".", "。"));
        self.say([&text; 2], &values)
    }

    /// One step of the limit of the app's user.
    pub fn term(&self, app: AppId, term: Term) -> Words {
        let info = &self.trace.apps[app.index()];
        let limit = self.trace.user_at(info.queue, info.user, self.moment).limit;
        let mut values = self.about(app);
        values.extend([
            ("weight", decimal(limit.weight.into(), 2)),
            ("limit", self.size(limit.limit)),
        ]);
        let template = match term {
            Term::Cap => [
                "Where does that limit come from? Here it is the *cap*: the most that one user may hold.",
                "这个上限从哪来？这里起作用的是*天花板*：单个用户最多能用多少。",
            ],
            Term::Base => [
                "YARN counts in whole cells, so that is *rounded up*.",
                "YARN 只认整格，所以要*向上取整*。",
            ],
            Term::Limit => [
                "Times {user}’s weight of {weight}, that is the limit: [limit|{limit}].",
                "再乘以 {user} 的权重 {weight}，就是上限：[limit|{limit}]。",
            ],
            _ => [
                "Where does that limit come from? Here it is the *share*: the queue, cut among those who ask.",
                "这个上限从哪来？这里起作用的是*份额*：队列由正在申请的用户分。",
            ],
        };
        self.say(template, &values)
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
        let values = vec![
            ("used", naming::size(used_mb as f64)),
            ("size", self.size(trace.cluster_at(self.moment))),
        ];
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

fn release(ending: Ending, count: usize) -> Template<'static> {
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

fn simple(event: &Event) -> Template<'static> {
    match event.kind {
        Kind::Submit if event.count > 1 => {
            ["{count} apps are submitted together.", "同时提交了 {count} 个应用。"]
        }
        Kind::Submit => [
            "{user} submits {app} to queue *{queue}*. Its {am} needs {size}.",
            "{user} 向队列 *{queue}* 提交 {app}，{am} 需要 {size}。",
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
        Kind::NodeJoin => [
            "The cluster grows to *{size}*, and guarantees and limits are worked out anew.",
            "集群扩大到 *{size}*，保证容量和各项上限随之重新计算。",
        ],
        Kind::NodeLoss => [
            "Node {node} is [refusal|lost], and whatever ran on it.",
            "节点 {node} [refusal|失联]，上面运行的 container 也一起丢失。",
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
