//! The trace as JSON lines.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use super::{
    AppId, Entry, Happening, Moment, NodeId, PartitionId, QueueId, ReservationId, Status, Trace,
    UserId,
};

/// Which `queue`, `user` and `app` lines follow a `Wait`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Snapshots {
    Whole,
    /// Those that differ from their last, and a `user_gone` line where a record has gone.
    Changes,
}

impl Trace {
    /// Writes each grant, release and reservation, and the state at the end of each `Wait`.
    pub fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_lines_with(Snapshots::Whole, out)
    }

    pub fn write_lines_with(&self, snapshots: Snapshots, out: &mut dyn Write) -> io::Result<()> {
        let quote = |text: &String| serde_json::Value::from(text.as_str()).to_string();
        let mut lines = Lines {
            trace: self,
            apps: self.apps.iter().map(|app| quote(&app.name)).collect(),
            users: self.users.iter().map(quote).collect(),
            queues: self.queues.iter().map(|queue| quote(&queue.path)).collect(),
            labels: self.partitions.iter().map(|partition| quote(&partition.label)).collect(),
            buffer: Buffer::default(),
            last_lines: (snapshots == Snapshots::Changes).then(HashMap::new),
            open_apps: Vec::new(),
        };
        let mut written = 0;
        for wait in self.history.waits.iter().map(Some).chain([None]) {
            let until = wait.map_or(self.end(), |&step| self.steps[step].end);
            for &entry in &self.entries[written..until.seq as usize] {
                lines.entry(entry);
                lines.buffer.spill(out)?;
            }
            written = until.seq as usize;
            if wait.is_some() {
                lines.snapshot(until);
                lines.buffer.spill(out)?;
            }
        }
        out.write_all(&lines.buffer.bytes)
    }
}

/// Names are quoted once, since a large trace prints each many times.
struct Lines<'a> {
    trace: &'a Trace,
    apps: Vec<String>,
    users: Vec<String>,
    queues: Vec<String>,
    labels: Vec<String>,
    buffer: Buffer,
    /// Without their times. Only for `Snapshots::Changes`.
    last_lines: Option<HashMap<About, Vec<u8>>>,
    /// The apps submitted so far that may have a line to come.
    open_apps: Vec<AppId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum About {
    Queue(QueueId, PartitionId),
    User(QueueId, UserId, PartitionId),
    App(AppId),
}

impl Lines<'_> {
    fn entry(&mut self, Entry { t_ms, what }: Entry) {
        match what {
            Happening::Allocate(container) => {
                let span = &self.trace.containers[container.index()];
                let line =
                    self.buffer.begin(t_ms, "allocate").json("app", &self.apps[span.app.index()]);
                line.number("attempt", span.attempt).number("container", span.number);
                line.number("group", span.group).number("node", span.node.0 + 1);
                line.number("memory_mb", span.size.memory_mb)
                    .number("vcores", span.size.vcores)
                    .end();
            }
            Happening::Release(container, ending) => {
                let span = &self.trace.containers[container.index()];
                let line =
                    self.buffer.begin(t_ms, "release").json("app", &self.apps[span.app.index()]);
                line.number("container", span.number).word("why", ending.name()).end();
            }
            Happening::Reserve(reservation) => self.reservation(t_ms, "reserve", reservation),
            Happening::Unreserve(reservation) => self.reservation(t_ms, "unreserve", reservation),
            Happening::NodeJoin(node) => self.node(t_ms, "node_join", node),
            Happening::NodeLoss(node) => self.node(t_ms, "node_loss", node),
            Happening::Submit(app) => {
                self.open_apps.push(app);
                if !self.trace.placement_rules.is_empty() && self.trace.rejection(app).is_none() {
                    let queue = &self.queues[self.trace.apps[app.index()].queue.index()];
                    self.buffer
                        .begin(t_ms, "place")
                        .json("app", &self.apps[app.index()])
                        .json("queue", queue)
                        .end();
                }
            }
            _ => {}
        }
    }

    fn node(&mut self, t_ms: u64, event: &str, node: NodeId) {
        self.buffer.begin(t_ms, event).number("node", node.0 + 1).end();
    }

    /// Takes back the line that begins at `start` if only changes are wanted and it is none.
    fn keep_if_new(&mut self, about: About, start: usize) {
        let Some(last_lines) = &mut self.last_lines else { return };
        let line = &self.buffer.bytes[start..];
        let timeless = &line[line.iter().position(|&byte| byte == b',').unwrap_or(0)..];
        let last = last_lines.entry(about).or_default();
        if last == timeless {
            self.buffer.bytes.truncate(start);
        } else {
            timeless.clone_into(last);
        }
    }

    fn reservation(&mut self, t_ms: u64, event: &str, reservation: ReservationId) {
        let span = &self.trace.reservations[reservation.index()];
        let line = self.buffer.begin(t_ms, event).json("app", &self.apps[span.app.index()]);
        line.number("node", span.node.0 + 1).end();
    }

    fn snapshot(&mut self, moment: Moment) {
        let trace = self.trace;
        for (queue, info) in (0..).map(QueueId).zip(&trace.queues) {
            if info.is_leaf && info.life.covers(moment) {
                for partition in (0..trace.partitions.len() as u32).map(PartitionId) {
                    self.leaf(queue, partition, moment);
                }
            }
        }
        let mut open_apps = std::mem::take(&mut self.open_apps);
        open_apps.retain(|&app| {
            let status = trace.app_at(app, moment).map_or(Status::Rejected, |state| state.status);
            let start = self.buffer.bytes.len();
            let line = self.buffer.begin(moment.t_ms, "app").json("app", &self.apps[app.index()]);
            line.word("status", status.name());
            if let Some(diagnostics) = trace.diagnostics(app, moment) {
                line.json("diagnostics", &serde_json::Value::from(diagnostics).to_string());
            } else if !matches!(status, Status::Running | Status::Finished | Status::Killed) {
                line.word("diagnostics", "");
            }
            line.end();
            self.keep_if_new(About::App(app), start);
            self.last_lines.is_none()
                || !matches!(status, Status::Finished | Status::Killed | Status::Rejected)
        });
        self.open_apps = open_apps;
    }

    /// Begins a line about a leaf. One about the default partition does not name it.
    fn about(&mut self, t_ms: u64, event: &str, queue: QueueId, partition: PartitionId) -> usize {
        let start = self.buffer.bytes.len();
        self.buffer.begin(t_ms, event).json("queue", &self.queues[queue.index()]);
        if partition != PartitionId::DEFAULT {
            self.buffer.json("label", &self.labels[partition.index()]);
        }
        start
    }

    fn leaf(&mut self, queue: QueueId, partition: PartitionId, moment: Moment) {
        let trace = self.trace;
        let state = trace.queue_in(queue, partition, moment);
        let start = self.about(moment.t_ms, "queue", queue, partition);
        let line = self.buffer.number("capacity_mb", state.guarantee.memory_mb);
        line.number("maximum_mb", state.maximum.memory_mb).number("used_mb", state.used.memory_mb);
        line.number("am_used_mb", state.am_used.memory_mb);
        line.number("am_limit_mb", state.am_limit.limit.memory_mb);
        line.number("max_apps", state.max_apps)
            .number("max_apps_per_user", state.max_apps_per_user);
        line.end();
        self.keep_if_new(About::Queue(queue, partition), start);
        for &user in &trace.queues[queue.index()].users {
            let about = About::User(queue, user, partition);
            let state = trace.user_state_in(queue, user, partition, moment.seq);
            if !state.has_record {
                if self.last_lines.as_mut().is_some_and(|lines| lines.remove(&about).is_some()) {
                    self.about(moment.t_ms, "user_gone", queue, partition);
                    self.buffer.json("user", &self.users[user.index()]).end();
                }
                continue;
            }
            let start = self.about(moment.t_ms, "user", queue, partition);
            let line = self.buffer.json("user", &self.users[user.index()]);
            line.number("used_mb", state.believed.memory_mb);
            if state.is_active {
                let limit = trace.user_limit_in(queue, user, partition, moment.seq).limit;
                line.number("limit_mb", limit.memory_mb).end();
            } else {
                line.json("limit_mb", "null").end();
            }
            self.keep_if_new(about, start);
        }
    }
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
}

/// Inlined, so that the keys are copied as constants.
impl Buffer {
    fn spill(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.bytes.len() >= 1 << 16 {
            out.write_all(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn begin(&mut self, t_ms: u64, event: &str) -> &mut Self {
        self.push("{\"t\":").push(itoa::Buffer::new().format(t_ms)).word("event", event)
    }

    #[inline(always)]
    fn json(&mut self, key: &str, json: &str) -> &mut Self {
        self.push(",\"").push(key).push("\":").push(json)
    }

    /// For text that needs no escaping.
    #[inline(always)]
    fn word(&mut self, key: &str, word: &str) -> &mut Self {
        self.json(key, "\"").push(word).push("\"")
    }

    #[inline(always)]
    fn number(&mut self, key: &str, number: impl itoa::Integer) -> &mut Self {
        self.json(key, itoa::Buffer::new().format(number))
    }

    fn end(&mut self) {
        self.push("}\n");
    }
}
