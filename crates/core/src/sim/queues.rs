//! Queues: their use of each partition, and what a refresh or a change of the cluster does to them.

use bevy_ecs::prelude::*;

use super::{
    activation::{self, LeafApps},
    log::Log,
    parallel_apps, placement,
    store::Store,
    users::{self, Users},
    world::Sim,
};
use crate::{
    error::{Problem, Result},
    policy,
    policy::{Amount, QueueRules, Scale},
    scene,
    sorting::Sorting,
    trace::{
        ByPartition, Happening, PartitionId, QueueId, QueueInfo,
        history::{QueueHistory, Remark},
    },
};

#[derive(Component)]
pub struct Queue {
    pub id: QueueId,
    /// With this queue's place among its children.
    pub parent: Option<(Entity, usize)>,
    pub children: Vec<Entity>,
    pub is_leaf: bool,
    /// The attempts that count against `max_parallel_apps`.
    pub running: u32,
    /// As in `Child`.
    pub is_settled: bool,
    pub parts: ByPartition<QueuePart>,
}

/// A queue on one partition.
pub struct QueuePart {
    pub rules: QueueRules,
    /// With reservations.
    pub used: Amount,
    pub reserved: Amount,
    /// Containers asked for, by activated apps or not.
    pub outstanding: u64,
    /// Its place among siblings that are equally full.
    tie: u32,
    /// What a walk needs to know of the children, side by side.
    pub children: Vec<Child>,
}

#[derive(Clone, Copy)]
pub struct Child {
    /// The lowest is tried first.
    pub rank: u64,
    pub used: Amount,
    pub asks: bool,
    /// It was turned down at its limit, nothing in it has changed since, and no reservation could
    /// get it past. While its parent can spare nothing, a visit would do nothing. Kept for the
    /// default partition only.
    pub is_settled: bool,
}

/// The queue's settings as written, with every `Set` so far.
#[derive(Component)]
pub struct Settings(pub scene::Queue);

impl Queue {
    /// For the settings that are the same on every partition.
    pub fn rules(&self) -> &QueueRules {
        &self.parts[PartitionId::DEFAULT].rules
    }
}

impl QueuePart {
    /// Siblings go by access, then by use over capacity, then by the larger capacity, then as listed.
    #[inline]
    fn as_child(&self, scale: Scale) -> Child {
        let rules = &self.rules;
        let has_no_capacity = rules.share == 0.0;
        let fullness = match has_no_capacity {
            true => rules.share_used(self.used, scale),
            false => rules.fullness(self.used, scale),
        };
        let class = u64::from(!rules.is_accessible) << 1 | u64::from(has_no_capacity);
        Child {
            rank: class << 62 | u64::from(fullness.abs().to_bits()) << 30 | u64::from(self.tie),
            used: self.used,
            asks: self.outstanding > 0,
            is_settled: false,
        }
    }
}

/// Applies `change` to a leaf and each of its ancestors, on one partition.
#[inline]
pub fn edit_lineage(
    sim: &mut Sim,
    leaf: Entity,
    partition: PartitionId,
    mut change: impl FnMut(&mut QueuePart),
) {
    let (mut entity, mut below) = (leaf, None);
    let mut queues = sim.world.all_mut::<Queue>();
    loop {
        let queue = queues.get_mut(entity).expect("queues are never removed").into_inner();
        if let Some((place, child)) = below {
            queue.parts[PartitionId::DEFAULT].children[place as usize].is_settled = false;
            queue.parts[partition].children[place as usize] = child;
        }
        if std::mem::take(&mut queue.is_settled) {
            sim.log.file_settled(queue.id, false);
        }
        let part = &mut queue.parts[partition];
        let before = part.used;
        change(part);
        if part.used != before && sim.log.keeps_decisions() {
            sim.log.file_use(queue.id, partition, part.used);
        }
        let Some((parent, place)) = queue.parent else { return };
        (entity, below) = (parent, Some((place as u32, part.as_child(sim.cluster.scale))));
    }
}

/// Where only the ends of `Wait` steps will be asked about, use is filed only there.
pub fn file_the_rest(sim: &mut Sim) {
    if sim.log.keeps_decisions() {
        return;
    }
    for queue in sim.roster.queues.iter().map(|&queue| sim.world.read::<Queue>(queue)) {
        for partition in queue.parts.ids() {
            sim.log.file_use(queue.id, partition, queue.parts[partition].used);
        }
    }
}

/// Makes the next walk visit the leaf.
pub fn unsettle(sim: &mut Sim, leaf: Entity) {
    edit_lineage(sim, leaf, PartitionId::DEFAULT, |_| {});
}

/// A leaf and its ancestors.
pub fn lineage<'a>(world: &'a Store, leaf: Entity) -> impl Iterator<Item = (Entity, &'a Queue)> {
    let with_queue = |entity| (entity, world.read::<Queue>(entity));
    std::iter::successors(Some(with_queue(leaf)), move |(_, queue)| {
        Some(with_queue(queue.parent?.0))
    })
}

pub fn find(sim: &Sim, name: &str) -> Option<Entity> {
    *sim.roster.queues_by_name.get(name)?
}

/// Adds a queue and those below it. They have no capacity until their parent is worked out again.
pub fn spawn(sim: &mut Sim, mut settings: scene::Queue, parent: Option<Entity>) -> Entity {
    let (name, is_leaf) = (settings.name.clone(), parent.is_some() && settings.is_leaf());
    let above = parent.map(|parent| sim.world.read::<Queue>(parent));
    let (life, trace) = (sim.log.life_from_now(), &mut sim.log.trace);
    let id = QueueId(trace.queues.len() as u32);
    let path = above.map_or(name.clone(), |above| {
        trace.queues[above.id.index()].children.push(id);
        format!("{}.{name}", trace.queues[above.id.index()].path)
    });
    trace.queues.push(QueueInfo {
        name: name.clone(),
        path: path.clone(),
        parent: above.map(|above| above.id),
        children: Vec::new(),
        is_leaf,
        life,
        apps: Vec::new(),
        users: Vec::new(),
    });
    let mut history = QueueHistory::new(sim.cluster.totals.count());
    let parts = sim.cluster.for_each_partition(|partition| {
        let rules = QueueRules::empty(&sim.cluster.site, partition);
        history.parts[partition].rules.set(0, rules.clone());
        let zero = Amount::ZERO;
        QueuePart {
            rules,
            used: zero,
            reserved: zero,
            outstanding: 0,
            tie: 0,
            children: Vec::new(),
        }
    });
    trace.history.queues.push(history);

    let place = parent.zip(above.map(|above| above.children.len()));
    let queue = Queue {
        id,
        parent: place,
        children: Vec::new(),
        is_leaf,
        running: 0,
        is_settled: false,
        parts,
    };
    let children = std::mem::take(&mut settings.queues);
    let entity = if is_leaf {
        let (apps, users) = (LeafApps::new(sim.cluster), Users::new(id, sim.cluster));
        sim.world.spawn((queue, Settings(settings), apps, users))
    } else {
        sim.world.spawn((queue, Settings(settings)))
    };
    sim.roster.queues.push(entity);
    if let Some(parent) = parent {
        sim.world.edit::<Queue>(parent).children.push(entity);
        if name != "root" {
            let named = sim.roster.queues_by_name.entry(name);
            named.and_modify(|ambiguous| *ambiguous = None).or_insert(Some(entity));
        }
    }
    sim.roster.queues_by_name.insert(path, Some(entity));
    for child in children {
        spawn(sim, child, Some(entity));
    }
    entity
}

pub fn set(sim: &mut Sim, step: usize, changes: &[scene::Queue]) -> Result<()> {
    sim.log.record(Happening::Set { step: step as u32 });
    for change in changes {
        let unknown = || Problem::new(say!("queues-there-no-queue", path = change.path));
        let queue = find(sim, &change.path).ok_or_else(unknown)?;
        sim.world.edit::<Settings>(queue).0.apply(change);
    }
    refresh(sim);
    parallel_apps::release_all(sim);
    Ok(())
}

/// As `resize`, but the leaves also put their apps in order afresh.
pub fn refresh(sim: &mut Sim) {
    let guarantees = |&entity: &Entity| {
        let queue = sim.world.read::<Queue>(entity);
        queue.is_leaf.then(|| (entity, queue.parts.map(|part| part.rules.guarantee)))
    };
    let leaves: Vec<_> = sim.roster.queues.iter().filter_map(guarantees).collect();
    adopt_at_root(sim);
    for (leaf, mut guarantees) in leaves {
        activation::rebuild_order(sim, leaf);
        if sim.cluster.site.release.activates_on_old_figures() {
            let mut swap = |sim: &mut Sim| {
                let parts = sim.world.edit::<Queue>(leaf).parts.values_mut();
                parts
                    .zip(guarantees.values_mut())
                    .for_each(|(part, other)| std::mem::swap(&mut part.rules.guarantee, other));
            };
            let scale = sim.cluster.scale;
            let is_absolute =
                sim.world.read::<Queue>(leaf).rules().absolute_capacity() != Amount::ZERO;
            let apps = sim.world.edit::<LeafApps>(leaf);
            apps.see_whole_cluster(scale);
            apps.first_remark = if is_absolute { Remark::BeforeShares } else { Remark::None };
            swap(sim);
            users::recount(sim, leaf);
            activation::activate(sim, leaf);
            swap(sim);
            sim.world.edit::<LeafApps>(leaf).first_remark = Remark::None;
        }
    }
    reconsider(sim, sim.cluster.root, sim.cluster.scale.whole);
}

/// Works every queue's rules out again, then reconsiders every leaf. Hadoop does so a second time
/// for the node's labels, and by then the user AM limit has a fresh count of users.
pub fn resize(sim: &mut Sim) {
    adopt_at_root(sim);
    reconsider(sim, sim.cluster.root, sim.cluster.scale.whole);
    for index in 0..sim.roster.queues.len() {
        let queue = sim.roster.queues[index];
        if sim.world.get::<LeafApps>(queue).is_some_and(|apps| apps.waiting.count() > 0) {
            reconsider_apps(sim, queue);
        }
    }
}

/// The same below a queue that has gained a child. Hadoop then offers it the whole cluster.
pub fn take_up_child(sim: &mut Sim, parent: Entity, child: Entity) {
    let rules = sim.world.read::<Queue>(parent).parts.map(|part| part.rules.clone());
    adopt(sim, parent, rules);
    let scale = sim.cluster.scale;
    if sim.cluster.site.release.reconsiders_siblings() {
        reconsider(sim, parent, scale.whole);
    } else {
        sim.world.edit::<LeafApps>(child).see_limit(scale, scale.whole, scale.whole);
        activation::activate(sim, child);
    }
    unsettle(sim, parent);
}

fn adopt_at_root(sim: &mut Sim) {
    let cluster = &*sim.cluster;
    let settings = |&queue: &Entity| &sim.world.read::<Settings>(queue).0;
    let all = || sim.roster.queues.iter().flat_map(|queue| settings(queue).and_all_below());
    let is_configured = |label: &str| all().any(|queue| queue.configures(label));
    let rules = cluster.site.root(settings(&cluster.root), &cluster.totals, is_configured);
    adopt(sim, sim.cluster.root, rules);
}

fn adopt(sim: &mut Sim, entity: Entity, mut rules: ByPartition<QueueRules>) {
    // A queue that was stopped with its parent stays so until it is itself set to run.
    let is_unset = sim.world.read::<Settings>(entity).0.state.is_none();
    let queue = sim.world.edit::<Queue>(entity);
    let stays_stopped = is_unset && queue.rules().is_stopped;
    let seq = sim.log.seq();
    for partition in rules.ids() {
        rules[partition].is_stopped |= stays_stopped;
        queue.parts[partition].rules = rules[partition].clone();
        let history = &mut sim.log.trace.history.queues[queue.id.index()];
        history.parts[partition].rules.set(seq, rules[partition].clone());
        sim.log.count_work(Log::WORK_OF_AN_EVENT);
    }
    if std::mem::take(&mut queue.is_settled) {
        sim.log.file_settled(queue.id, false);
    }
    let children = queue.children.clone();
    let settings: Vec<_> =
        children.iter().map(|&child| &sim.world.read::<Settings>(child).0).collect();
    let flexible = children.iter().filter(|&&child| placement::is_flexible_child(sim, child));
    let below = sim.cluster.site.children(&rules, &settings, flexible.count(), sim.cluster.scale);
    for (&child, rules) in children.iter().zip(below) {
        adopt(sim, child, rules);
    }
    for partition in rules.ids() {
        rank_children(sim, entity, &children, partition);
    }
}

fn rank_children(sim: &mut Sim, parent: Entity, children: &[Entity], partition: PartitionId) {
    let size = |&child: &Entity| {
        let rules = &sim.world.read::<Queue>(child).parts[partition].rules;
        let Amount { memory_mb, vcores } = rules.absolute_capacity();
        std::cmp::Reverse((memory_mb, vcores, rules.share.abs().to_bits()))
    };
    let mut by_size = children.to_vec();
    by_size.order_by_key(size);
    for (tie, child) in (0..).zip(by_size) {
        sim.world.edit::<Queue>(child).parts[partition].tie = tie;
    }
    let as_child = |&child: &Entity| {
        sim.world.read::<Queue>(child).parts[partition].as_child(sim.cluster.scale)
    };
    let ranked = children.iter().map(as_child).collect();
    sim.world.edit::<Queue>(parent).parts[partition].children = ranked;
}

fn reconsider(sim: &mut Sim, entity: Entity, limit: Amount) {
    let scale = sim.cluster.scale;
    let queue = sim.world.read::<Queue>(entity);
    let part = &queue.parts[PartitionId::DEFAULT];
    let (is_leaf, used, maximum) = (queue.is_leaf, part.used, part.rules.maximum);
    let children: Vec<_> =
        queue.children.iter().zip(&part.children).map(|(&child, it)| (child, it.used)).collect();
    let is_bounded = sim.cluster.site.release.offers_within_the_parent();
    let left = if is_bounded { scale.min(limit, maximum) } else { limit } - used;
    for (child, child_used) in children {
        let ceiling = (!is_bounded).then(|| sim.world.read::<Queue>(child).rules().maximum);
        reconsider(sim, child, policy::child_limit(scale, left, child_used, ceiling));
    }
    if is_leaf {
        sim.world.edit::<LeafApps>(entity).see_limit(scale, maximum, limit);
        users::recount(sim, entity);
        reconsider_apps(sim, entity);
    }
}

fn reconsider_apps(sim: &mut Sim, leaf: Entity) {
    activation::activate(sim, leaf);
    sim.world.edit::<Users>(leaf).version += 1;
    if !sim.world.read::<LeafApps>(leaf).active.is_empty() {
        users::refresh_limit(sim, leaf, PartitionId::DEFAULT);
    }
}
