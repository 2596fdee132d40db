//! What the inspector says about each thing on the stage, at one moment.
//!
//! Fields that the ResourceManager's pages have keep their names from there, in both languages.

mod app;
mod container;
mod formula;
mod node;
mod queue;

use yarnscope_core::{
    naming::{Unit, container_name},
    policy::Amount,
    scene::NodeGroup,
    trace::{AppId, Moment, NodeId, NodeInfo, Outcome, PartitionId, Subject, Trace, Wording},
};
use yarnscope_words::{Language, Message};

use super::Edit;

/// A longer list is cut, and says how much is left out.
const MOST_LISTED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub title: String,
    pub subtitle: String,
    /// In Hadoop's order. Empty for anything that does not wait.
    pub gates: Vec<GateRow>,
    pub diagnostics: Option<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GateRow {
    pub name: String,
    pub figures: String,
    pub outcome: Outcome,
    /// False after the gate that holds the request back.
    pub is_reached: bool,
    pub is_blocking: bool,
}

impl GateRow {
    pub fn verdict(&self, language: Language) -> &'static str {
        match (self.is_reached, self.outcome) {
            (true, Outcome::Exempt) => phrase!(language, "inspector-first-app-exempt"),
            (true, Outcome::Passed) => phrase!(language, "inspector-pass"),
            // Only a maximum that is the whole cluster gives way to a later gate.
            (true, Outcome::Failed) if !self.is_blocking => {
                phrase!(language, "inspector-cluster-full")
            }
            (true, Outcome::Failed) => phrase!(language, "inspector-fail"),
            (false, Outcome::Failed) => phrase!(language, "inspector-would-fail"),
            (false, _) => phrase!(language, "inspector-would-pass"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub heading: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub name: String,
    pub value: String,
    /// The working, or a remark.
    pub note: String,
    pub stress: Stress,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stress {
    #[default]
    Plain,
    Deciding,
    Wrong,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Inspect(Subject),
    Seek(Moment),
    LoseNode(NodeId),
    /// This many, like that one.
    AddNodes(u32, NodeId),
}

impl Link {
    /// What it does to the run, at the playhead.
    pub fn edit(self, trace: &Trace) -> Option<Edit> {
        match self {
            Self::Inspect(_) | Self::Seek(_) => None,
            Self::LoseNode(node) => Some(Edit::LoseNode(node.0 + 1)),
            Self::AddNodes(count, like) => {
                let NodeInfo { total, partition, .. } = trace.nodes[like.index()];
                let label =
                    Some(&trace.partitions[partition.index()].label).filter(|it| !it.is_empty());
                let (memory_mb, vcores) = (total.memory_mb as u32, total.vcores as u32);
                Some(Edit::AddNodes(NodeGroup { count, memory_mb, vcores, label: label.cloned() }))
            }
        }
    }
}

fn row(name: impl Into<String>, value: impl ToString) -> Row {
    Row { name: name.into(), value: value.to_string(), ..Row::default() }
}

impl Row {
    fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    fn stress_if(self, is_so: bool, stress: Stress) -> Self {
        if is_so { Self { stress, ..self } } else { self }
    }

    fn inspects(self, subject: Subject) -> Self {
        Self { link: Some(Link::Inspect(subject)), ..self }
    }

    fn links(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    fn seeks(self, moment: Moment) -> Self {
        Self { link: Some(Link::Seek(moment)), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    pub trace: &'a Trace,
    pub moment: Moment,
    pub language: Language,
}

impl Inspector<'_> {
    pub fn report(self, subject: Subject) -> Report {
        let (title, subtitle) = self.name(subject);
        let mut report = Report { title, subtitle, ..Report::default() };
        match subject {
            Subject::Node(node) => self.node(node, &mut report),
            Subject::Container(container) => self.container(container, &mut report),
            Subject::Reservation(reservation) => self.reservation(reservation, &mut report),
            Subject::Request(app) | Subject::App(app) => self.app(app, &mut report),
            Subject::User(queue, user) => self.user(queue, user, &mut report),
            Subject::Queue(queue) => self.queue(queue, &mut report),
        }
        report.sections.retain(|section| !section.rows.is_empty());
        report
    }

    /// What it is, and a line about it.
    pub fn name(self, subject: Subject) -> (String, String) {
        let Self { trace, moment, language } = self;
        match subject {
            Subject::Node(node) => {
                (self.node_name(node), self.size(trace.nodes[node.index()].total))
            }
            Subject::Container(id) => {
                let it = &trace.containers[id.index()];
                let name = self.task_name(it.app, it.group, it.task_number);
                (name, self.owner(it.app, &self.size(it.size)))
            }
            Subject::Reservation(id) => {
                let it = &trace.reservations[id.index()];
                let node = self.node_name(it.node);
                let name = tr!(language, "inspect-reservation", node);
                (name, self.owner(it.app, &self.size(it.size)))
            }
            Subject::Request(app) => match trace.app_at(app, moment).and_then(|it| it.next_request)
            {
                Some(request) => {
                    let name = self.task_name(app, request.group, request.task_number);
                    let name = tr!(language, "inspect-waiting", name);
                    (name, self.owner(app, &self.size(request.size)))
                }
                None => self.name(Subject::App(app)),
            },
            Subject::App(app) => {
                let info = &trace.apps[app.index()];
                let (user, queue) = (self.user_of(app), &trace.queues[info.queue.index()].name);
                let about = tr!(language, "inspect-app", user, queue);
                (info.name.clone(), about)
            }
            Subject::User(queue, user) => {
                let queue = &trace.queues[queue.index()].path;
                let about = tr!(language, "inspect-user", queue);
                (trace.users[user.index()].clone(), about)
            }
            Subject::Queue(queue) => {
                let info = &trace.queues[queue.index()];
                let name = &info.name;
                (tr!(language, "queue-queue", name), info.path.clone())
            }
        }
    }

    fn task_name(self, app: AppId, group: u32, task_number: u32) -> String {
        container_name(&self.trace.apps[app.index()], group, task_number, self.language)
    }

    fn user_of(&self, app: AppId) -> &str {
        &self.trace.users[self.trace.apps[app.index()].user.index()]
    }

    /// "spark-1, alice, 2048 MB".
    fn owner(self, app: AppId, more: &str) -> String {
        let name = &self.trace.apps[app.index()].name;
        [name, self.user_of(app), more].join(phrase!(self.language, "mark-comma"))
    }

    fn partitions(self) -> impl Iterator<Item = PartitionId> {
        (0..self.trace.partitions.len() as u32).map(PartitionId)
    }

    /// As the ResourceManager's pages give it.
    fn label(&self, partition: PartitionId) -> &str {
        match &*self.trace.partitions[partition.index()].label {
            "" => "<DEFAULT_PARTITION>",
            label => label,
        }
    }

    /// Nothing in a cluster without labels.
    fn label_row(self, name: &str, partition: PartitionId) -> Option<Row> {
        let shared = phrase!(self.language, "inspect-shared-tasks-name");
        let is_shared = !self.trace.partitions[partition.index()].is_exclusive;
        let row = row(name, self.label(partition)).note(if is_shared { shared } else { "" });
        (self.trace.partitions.len() > 1).then_some(row)
    }

    fn figure(self, amount: Amount) -> String {
        Unit::of(self.trace).figure(amount.memory_mb)
    }

    fn size(self, amount: Amount) -> String {
        Wording::new(self.trace, self.language).amount(amount)
    }

    fn section(self, heading: Message, rows: Vec<Row>) -> Section {
        Section { heading: heading.text(self.language).into(), rows }
    }

    fn listed<T: Copy>(self, items: &[T], row_of: impl Fn(T) -> Row) -> Vec<Row> {
        let mut rows: Vec<_> = items.iter().take(MOST_LISTED).copied().map(row_of).collect();
        let more = items.len() - rows.len();
        if more > 0 {
            rows.push(row(tr!(self.language, "notes-more", more), ""));
        }
        rows
    }

    /// Just after the entry that begins or ends a `Life`.
    fn moment_of(self, seq: u32) -> Moment {
        self.trace.moment_after(seq as usize - 1)
    }
}
