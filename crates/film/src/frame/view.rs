//! One run at one moment, with the queue, user and app that the stage is about.

use std::sync::Arc;

use yarnscope_core::{
    naming::Unit,
    policy::{Amount, Gate, QueueRules, UserLimit},
    scene::{Formula, Framing, Part},
    sorting::Sorting,
    trace::*,
};
use yarnscope_words::Language;

use super::{
    Aspect, Colour, Look, Palette,
    focus::{leaf_and_app, partition_of},
    picture::{DIMMING, Inks},
    rich::short_name,
};
use crate::story::{self, Direction, Focus, Move, Phase, Shot, USER_COLOURS};

/// Room for a name such as `recommendation_feed`. A longer one loses its middle.
const NAME_EM: f32 = 11.5;

/// The most users that have a bar, or a line, of their own.
pub const USER_ROWS: usize = 5;

#[derive(Clone)]
pub struct View<'a> {
    pub trace: &'a Arc<Trace>,
    pub moment: Moment,
    pub since_ms: u64,
    pub framing: Framing,
    pub phase: Phase,
    pub direction: &'a Direction,
    pub language: Language,
    pub aspect: Aspect,
    pub palette: &'static Palette,
    /// The unit of the tables.
    pub unit: Unit,
    /// What the shot is about. Until `Phase::Done` it has yet to happen.
    pub happening: Option<Happening>,
    /// What that met, if a heartbeat decided it.
    pub decision: Option<Account>,
    pub heartbeat: Option<NodeId>,
    /// The heartbeat comes with this cue, and was not in the last.
    pub is_beating: bool,
    /// `happening` takes place with this cue.
    pub is_news: bool,
    /// The decision follows a close shot of its request, so the request has stepped up already.
    pub was_close: bool,
    /// The picture is wanted only as the one that the next cue moves on from.
    pub is_past: bool,
    /// The picture before is of the same shot, or for a past picture the one after. What is drawn
    /// at `now_ms` then needs no fading.
    pub goes_on: bool,
    /// The simulated time that the cue has come to.
    pub now_ms: u64,
    /// Of the run beside this one.
    pub is_other: bool,
    /// What a whole bar stands for.
    pub scale_mb: f64,
    pub selected_node: Option<NodeId>,
    /// As in `Focus`.
    pub span_ms: Option<(u64, u64)>,
    /// The nodes whose use and limits are drawn. Hadoop keeps both for each label.
    pub partition: PartitionId,
    /// Always a leaf.
    pub queue: QueueId,
    pub user: Option<UserId>,
    pub app: Option<AppId>,
    /// The user was named, not merely followed, so the others fade.
    pub is_user_lit: bool,
    /// The queue that was named, leaf or parent.
    pub lit_queue: Option<QueueId>,
    inks: &'a story::Inks,
    /// More users have come than there are colours.
    is_crowded: bool,
    /// Those that run or wait.
    pub open_apps: Vec<AppId>,
    /// In order of grant.
    pub containers: Vec<ContainerId>,
    pub reservations: Vec<ReservationId>,
    /// The users that have a bar of their own, now or later in the run.
    pub listed_users: Vec<UserId>,
    pub unlisted_users: Vec<UserId>,
}

impl<'a> View<'a> {
    /// `trace` at `moment`, shown as `shot` is. `None` for a run without queues. `followed` is the
    /// app of the latest decision shown.
    pub fn new(
        shot: &'a Shot,
        (trace, inks, moment): (&'a Arc<Trace>, &'a story::Inks, Moment),
        focus: Focus,
        followed: Option<AppId>,
        look: Look,
    ) -> Option<Self> {
        let (queue, app) = leaf_and_app(trace, moment, focus, followed)?;
        let palette = look.theme.palette();
        let mut view = Self {
            trace,
            moment,
            since_ms: shot.since_ms,
            framing: shot.framing,
            phase: shot.phase,
            direction: &shot.direction,
            language: look.language,
            aspect: look.aspect,
            palette,
            unit: Unit::of(trace),
            happening: None,
            decision: None,
            heartbeat: None,
            is_beating: false,
            is_news: false,
            was_close: false,
            is_past: false,
            goes_on: false,
            now_ms: moment.t_ms,
            is_other: false,
            scale_mb: 0.0,
            selected_node: focus.node.filter(|node| node.index() < trace.nodes.len()),
            span_ms: focus.span_ms,
            partition: partition_of(trace, moment, app),
            queue,
            user: app.map(|app| trace.apps[app.index()].user),
            app,
            is_user_lit: focus.user.is_some() || focus.app.is_some(),
            lit_queue: focus.queue,
            inks,
            is_crowded: is_crowded(trace, moment),
            open_apps: trace.open_apps(moment),
            containers: trace.containers_at(moment),
            reservations: trace.reservations_at(moment),
            listed_users: Vec::new(),
            unlisted_users: Vec::new(),
        };
        view.list_users();
        view.scale_mb = super::part::scale::most_mb(&view);
        Some(view)
    }

    /// The last of the moves that build the shot up so far, unless it has had them all.
    pub fn built(&self) -> Option<Move> {
        if let Phase::Build(what) = self.phase {
            Some(what)
        } else {
            self.direction.reach(self.framing)
        }
    }

    pub fn has_built(&self, what: Move) -> bool {
        self.built().is_none_or(|built| what <= built)
    }

    /// What the partition's live nodes add up to.
    pub fn cluster_mb(&self) -> f64 {
        self.trace.partition_at(self.partition, self.moment).memory_mb as f64
    }

    pub fn cell_mb(&self) -> f64 {
        self.trace.minimum_allocation.memory_mb as f64
    }

    /// In order of arrival. Where they outnumber the rows: the one in focus, the largest, and the rest.
    fn list_users(&mut self) {
        let rows = USER_ROWS;
        let queue = &self.trace.queues[self.queue.index()];
        let mut users = queue.users.clone();
        if users.len() > rows {
            users.retain(|user| self.has_arrived(*user) || Some(*user) == self.user);
        }
        if users.len() > rows {
            let held = |user| self.user_state(user).held;
            users.order_by_key(|user| (Some(*user) != self.user, -held(*user).memory_mb, *user));
            self.unlisted_users = users.split_off(rows - 1);
        }
        users.order_by_key(|user| self.arrival_seq(*user));
        self.listed_users = users;
    }

    pub fn shows(&self, part: Part) -> bool {
        !self.direction.hidden.contains(&part)
    }

    /// The background, if the story has put the light on another part than these.
    pub fn dimming(&self, parts: &[Part]) -> Option<Colour> {
        self.direction
            .focus
            .part
            .filter(|lit| !parts.contains(lit))
            .map(|_| self.palette.background)
    }

    pub fn user_at(&self, user: UserId) -> UserAt {
        self.trace.user_in(self.queue, user, self.partition, self.moment)
    }

    pub fn user_state(&self, user: UserId) -> history::UserState {
        self.trace.user_state_in(self.queue, user, self.partition, self.moment.seq)
    }

    pub fn limit_under(&self, formula: Formula, user: UserId) -> UserLimit {
        self.trace.user_limit_under(formula, self.queue, user, self.partition, self.moment)
    }

    pub fn rules(&self, queue: QueueId) -> &'a QueueRules {
        self.trace.rules_in(queue, self.partition, self.moment.seq)
    }

    pub fn used(&self, queue: QueueId) -> Amount {
        self.trace.used_in(queue, self.partition, self.moment.seq)
    }

    /// The queues under root that exist by now, depth first.
    pub fn queues(&self) -> Vec<QueueId> {
        let (mut found, mut to_visit) = (Vec::new(), vec![QueueId(0)]);
        while let Some(queue) = to_visit.pop() {
            let info = &self.trace.queues[queue.index()];
            if info.life.covers(self.moment) {
                found.extend(info.parent.map(|_| queue));
                to_visit.extend(info.children.iter().rev());
            }
        }
        found
    }

    pub fn queue_at(&self) -> QueueAt {
        self.trace.queue_in(self.queue, self.partition, self.moment)
    }

    pub fn app_info(&self, app: AppId) -> &'a AppInfo {
        &self.trace.apps[app.index()]
    }

    pub fn container(&self, container: ContainerId) -> &'a ContainerSpan {
        &self.trace.containers[container.index()]
    }

    /// The leaf's apps that have been submitted.
    pub fn apps_in(&self, queue: QueueId) -> impl Iterator<Item = AppId> {
        let apps = self.trace.queues[queue.index()].apps.iter().copied();
        apps.take_while(|app| self.app_info(*app).submitted_seq <= self.moment.seq)
    }

    /// The user's apps in the queue in focus that have been submitted.
    pub fn apps_of(&self, user: UserId) -> impl Iterator<Item = AppId> {
        self.apps_in(self.queue).filter(move |app| self.app_info(*app).user == user)
    }

    pub fn open_in(&self, queue: QueueId) -> impl Iterator<Item = AppId> {
        self.open_apps.iter().copied().filter(move |app| self.app_info(*app).queue == queue)
    }

    pub fn open_of(&self, user: UserId) -> impl Iterator<Item = AppId> {
        self.open_in(self.queue).filter(move |app| self.app_info(*app).user == user)
    }

    /// When the user first submitted to the queue in focus.
    fn arrival_seq(&self, user: UserId) -> Option<u32> {
        let history = &self.trace.history.queues[self.queue.index()];
        Some(history.arrival_seqs[*history.places.get(&user)?])
    }

    pub fn has_arrived(&self, user: UserId) -> bool {
        self.arrival_seq(user).is_some_and(|seq| seq <= self.moment.seq)
    }

    pub fn is_asking(&self, app: AppId) -> bool {
        self.trace.app_at(app, self.moment).is_some_and(|app| app.next_request.is_some())
    }

    /// Whether the stage may say how a comparison came out.
    pub fn gives_answers(&self) -> bool {
        self.shows(Part::Verdict) && !self.direction.is_question
    }

    /// Whether the app has been accepted but not yet activated.
    pub fn is_held_back(&self, app: AppId) -> bool {
        use Status::{MaxParallelApps, NoNodes, QueueAmLimit, UserAmLimit};
        let status = self.trace.app_at(app, self.moment).map(|app| app.status);
        matches!(status, Some(QueueAmLimit | UserAmLimit | MaxParallelApps | NoNodes))
    }

    /// What stops the app, once the scheduler has had its turn to say so.
    pub fn known_obstacle(&self, app: AppId) -> Option<Gate> {
        const LOOK_BACK_ENTRIES: usize = 200;
        let gate = self.trace.wait(app, self.moment)?.gate?;
        let waits_for_a_heartbeat = matches!(
            gate.check,
            Check::UserLimit { .. } | Check::QueueMaximum { .. } | Check::NodeRoom { .. }
        );
        let latest = self.trace.entries[..self.moment.seq as usize]
            .iter()
            .rev()
            .take(LOOK_BACK_ENTRIES)
            .take_while(|entry| entry.t_ms + self.trace.heartbeat_ms > self.moment.t_ms)
            .find(|entry| self.trace.app_of(entry.what) == Some(app));
        let is_unheard = latest.is_some_and(|entry| {
            !matches!(entry.what, Happening::Refuse { .. } | Happening::Reserve(_))
        });
        (!(waits_for_a_heartbeat && is_unheard)).then_some(gate)
    }

    /// Whether the container has outlived the attempt that asked for it.
    pub fn is_kept(&self, span: &ContainerSpan) -> bool {
        self.shows(Part::Attempts) && story::is_kept(self.trace, span, self.moment)
    }

    /// Whether the AM's container has ended with an error that its node has yet to report.
    pub fn is_failing(&self, span: &ContainerSpan) -> bool {
        let since_grant =
            || &self.trace.entries[span.life.from_seq as usize..self.moment.seq as usize];
        span.group == 0
            && since_grant()
                .iter()
                .rev()
                .take_while(|entry| entry.t_ms + self.trace.heartbeat_ms >= self.moment.t_ms)
                .any(|entry| entry.what == Happening::FailAm(span.app))
    }

    /// Without those that were spared when the others of their round were killed.
    pub fn marks(&self) -> impl Iterator<Item = &'a MarkSpan> {
        let (trace, moment) = (self.trace, self.moment);
        let was_killed = |mark: &&MarkSpan| {
            let until_seq = trace.containers[mark.container.index()].life.until_seq;
            until_seq <= moment.seq
                && trace.entries[until_seq as usize - 1].what
                    == Happening::Release(mark.container, Ending::Preempted)
        };
        let settled_ms = trace.marks.iter().filter(was_killed).map(|mark| mark.due_ms).max();
        trace
            .marks
            .iter()
            .filter(move |mark| mark.life.covers(moment) && Some(mark.due_ms) > settled_ms)
    }

    /// Containers wear their user's colour, unless the shot is of queues and the users are too many.
    pub fn is_by_queue(&self) -> bool {
        use Framing::{QueueBars, QueueChart, Queues, Timeline};
        let has_rivals =
            || self.trace.queues.iter().filter(|queue| !queue.apps.is_empty()).count() > 1;
        self.framing == QueueChart
            || (self.is_crowded
                && matches!(self.framing, Queues | QueueBars | Timeline)
                && has_rivals())
    }

    /// In a crowd, only those that have a bar wear their colour.
    pub fn ink(&self, user: UserId) -> Colour {
        let is_grey = self.is_crowded && !self.listed_users.contains(&user);
        if is_grey { self.palette.muted } else { self.palette.ink(self.inks.user(user)) }
    }

    pub fn queue_ink(&self, queue: QueueId) -> Colour {
        self.palette.ink(self.inks.queue(queue))
    }

    /// Whether other containers are lit, and this one is not.
    pub fn is_unlit(&self, id: ContainerId) -> bool {
        self.direction.lit.as_ref().is_some_and(|(set, _)| {
            // The other run has ids of its own.
            let set = if self.is_other {
                story::ContainerSet { sort: set.sort, ..Default::default() }
            } else {
                *set
            };
            !set.holds(self.trace, id, self.moment)
        })
    }

    pub fn dimmed(&self, colour: Colour) -> Colour {
        colour.towards(self.palette.background, DIMMING)
    }

    pub fn app_ink(&self, app: AppId) -> Colour {
        let info = self.app_info(app);
        if self.is_by_queue() { self.queue_ink(info.queue) } else { self.ink(info.user) }
    }

    /// As `app_ink`, for all at once.
    pub fn inks(&self) -> Inks {
        let is_by_queue = self.is_by_queue();
        let of_users =
            || (0..self.trace.users.len() as u32).map(|user| self.ink(UserId(user))).collect();
        Inks {
            is_by_queue,
            colours: if is_by_queue {
                (0..self.trace.queues.len() as u32)
                    .map(|queue| self.queue_ink(QueueId(queue)))
                    .collect()
            } else {
                of_users()
            },
        }
    }

    /// The background, if the user is a bystander.
    pub fn user_dimming(&self, user: UserId) -> Option<Colour> {
        (self.is_user_lit && self.user != Some(user)).then_some(self.palette.background)
    }

    pub fn label_of(&self, partition: PartitionId) -> String {
        match self.trace.partitions[partition.index()].label.as_str() {
            "" => phrase!(self.language, "view-no-label").into(),
            label => short_name(label, 7.0),
        }
    }

    pub fn user_name(&self, user: UserId) -> String {
        short_name(&self.trace.users[user.index()], NAME_EM)
    }

    pub fn app_name(&self, app: AppId) -> String {
        short_name(&self.app_info(app).name, NAME_EM)
    }

    pub fn queue_name(&self, queue: QueueId) -> String {
        short_name(&self.trace.queues[queue.index()].name, NAME_EM)
    }

    pub fn figure(&self, amount: Amount) -> String {
        self.unit.figure(amount.memory_mb)
    }
}

fn is_crowded(trace: &Trace, moment: Moment) -> bool {
    let submitted = trace.apps.iter().take_while(|app| app.submitted_seq <= moment.seq);
    // Users are numbered as they come.
    trace.users.len() > USER_COLOURS.len()
        && submitted.into_iter().any(|app| app.user.index() >= USER_COLOURS.len())
}
