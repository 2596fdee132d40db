//! The trace as JSON lines.

use std::io::{self, Write};

use super::{AppId, Entry, Happening, Moment, QueueId, ReservationId, Status, Trace};

impl Trace {
    /// Writes each grant, release and reservation, and the state at the end of each `Wait`.
    pub fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let quote = |text: &String| serde_json::Value::from(text.as_str()).to_string();
        let mut lines = Lines {
            trace: self,
            apps: self.apps.iter().map(|app| quote(&app.name)).collect(),
            users: self.users.iter().map(quote).collect(),
            queues: self.queues.iter().map(|queue| quote(&queue.path)).collect(),
            buffer: Buffer::default(),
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
    buffer: Buffer,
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
            _ => {}
        }
    }

    fn reservation(&mut self, t_ms: u64, event: &str, reservation: ReservationId) {
        let span = &self.trace.reservations[reservation.index()];
        let line = self.buffer.begin(t_ms, event).json("app", &self.apps[span.app.index()]);
        line.number("node", span.node.0 + 1).end();
    }

    fn snapshot(&mut self, moment: Moment) {
        for (index, queue) in self.trace.queues.iter().enumerate() {
            if queue.is_leaf {
                self.leaf(QueueId(index as u32), moment);
            }
        }
        for app in (0..self.trace.apps.len() as u32).map(AppId) {
            let Some(state) = self.trace.app_at(app, moment) else { break };
            let line = self.buffer.begin(moment.t_ms, "app").json("app", &self.apps[app.index()]);
            line.word("status", state.status.name());
            if !matches!(state.status, Status::Running | Status::Finished | Status::Killed) {
                let diagnostics = self.trace.diagnostics(app, moment).unwrap_or_default();
                line.json("diagnostics", &serde_json::Value::from(diagnostics).to_string());
            }
            line.end();
        }
    }

    fn leaf(&mut self, queue: QueueId, moment: Moment) {
        let (trace, path) = (self.trace, &self.queues[queue.index()]);
        let state = trace.queue_at(queue, moment);
        let line = self.buffer.begin(moment.t_ms, "queue").json("queue", path);
        line.number("capacity_mb", state.guarantee.memory_mb);
        line.number("maximum_mb", state.maximum.memory_mb).number("used_mb", state.used.memory_mb);
        line.number("am_used_mb", state.am_used.memory_mb);
        line.number("am_limit_mb", state.am_limit.limit.memory_mb);
        line.number("max_apps", state.max_apps)
            .number("max_apps_per_user", state.max_apps_per_user);
        line.end();
        for &user in &trace.queues[queue.index()].users {
            let state = trace.user_state_at(queue, user, moment.seq);
            if !state.has_record {
                continue;
            }
            let line = self.buffer.begin(moment.t_ms, "user").json("queue", path);
            line.json("user", &self.users[user.index()])
                .number("used_mb", state.believed.memory_mb);
            if state.is_active {
                let limit = trace.user_limit_under(trace.formula, queue, user, moment).limit;
                line.number("limit_mb", limit.memory_mb).end();
            } else {
                line.json("limit_mb", "null").end();
            }
        }
    }
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
}

impl Buffer {
    fn spill(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.bytes.len() >= 1 << 16 {
            out.write_all(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn begin(&mut self, t_ms: u64, event: &str) -> &mut Self {
        self.push("{\"t\":").push(itoa::Buffer::new().format(t_ms)).word("event", event)
    }

    #[inline]
    fn json(&mut self, key: &str, json: &str) -> &mut Self {
        self.push(",\"").push(key).push("\":").push(json)
    }

    /// For text that needs no escaping.
    #[inline]
    fn word(&mut self, key: &str, word: &str) -> &mut Self {
        self.json(key, "\"").push(word).push("\"")
    }

    #[inline]
    fn number(&mut self, key: &str, number: impl itoa::Integer) -> &mut Self {
        self.json(key, itoa::Buffer::new().format(number))
    }

    fn end(&mut self) {
        self.push("}\n");
    }
}
