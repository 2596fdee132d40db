//! Which node holds which container. No reply says, but `/nodes` has what they add up to on each.

use std::collections::BTreeSet;

use yarnscope_core::policy::{Amount, Scale};

use crate::evidence::replies::{ByLabel, LiveNode};

/// Past this many nodes that cannot take a container whole, it is cut.
const MOST_TRIED: usize = 256;

/// The node that lacks the largest containers comes last, and then the one with most room.
type Turn = (i64, i64, usize);

pub struct Packing<'a> {
    nodes: &'a [LiveNode],
    scale: Scale,
    spots: Vec<Spot>,
    /// The nodes that have room.
    turns: ByLabel<BTreeSet<Turn>>,
}

struct Spot {
    free: Amount,
    /// What the reply shows there that has yet to be placed.
    lacks: Amount,
    lacks_count: i64,
    is_reserved: bool,
}

impl<'a> Packing<'a> {
    pub fn new(nodes: &'a [LiveNode], scale: Scale) -> Self {
        let spot = |node: &LiveNode| Spot {
            free: node.total.amount(),
            lacks: node.used.amount(),
            lacks_count: node.containers,
            is_reserved: false,
        };
        let spots = nodes.iter().map(spot).collect();
        let mut packing = Self { nodes, scale, spots, turns: ByLabel::new() };
        (0..nodes.len()).for_each(|node| packing.line_up(node));
        packing
    }

    fn turn(&self, node: usize) -> Turn {
        let Spot { free, lacks, lacks_count, .. } = self.spots[node];
        let lacks_mb =
            if lacks.memory_mb < self.scale.step.memory_mb { 0 } else { lacks.memory_mb };
        (lacks_mb / lacks_count.max(1), free.memory_mb, usize::MAX - node)
    }

    fn line_up(&mut self, node: usize) {
        if self.scale.fits(self.scale.step, self.spots[node].free) {
            let turn = self.turn(node);
            self.turns.entry(self.nodes[node].label.clone()).or_default().insert(turn);
        }
    }

    /// Says whether it fitted.
    pub fn put_on(&mut self, node: usize, size: Amount) -> bool {
        if !self.scale.fits(size, self.spots[node].free) {
            return false;
        }
        let turn = self.turn(node);
        self.turns.get_mut(&self.nodes[node].label).map(|turns| turns.remove(&turn));
        let spot = &mut self.spots[node];
        (spot.free, spot.lacks) = (spot.free - size, spot.lacks - size);
        spot.lacks_count -= 1;
        self.line_up(node);
        true
    }

    fn candidates(&self, label: &str) -> impl Iterator<Item = (usize, &Spot)> + Clone {
        let turns = self.turns.get(label).into_iter().flat_map(|it| it.iter().rev());
        turns.take(MOST_TRIED).map(|turn| usize::MAX - turn.2).map(|node| (node, &self.spots[node]))
    }

    /// For a container that cannot be cut.
    pub fn put_whole(&mut self, label: &str, size: Amount) -> Option<usize> {
        let fitting = self.candidates(label).filter(|(_, spot)| self.scale.fits(size, spot.free));
        let lacking = fitting.clone().find(|(_, spot)| self.scale.fits(size, spot.lacks));
        let (node, _) = lacking.or(fitting.min_by_key(|(_, spot)| -spot.free.memory_mb))?;
        self.put_on(node, size).then_some(node)
    }

    /// Places the container, or a part of it where only that keeps each node's use as reported.
    /// The room left on each node decides who is served next; a container's size is only a guess.
    pub fn put(&mut self, label: &str, size: Amount) -> Option<(usize, Amount)> {
        let (scale, step) = (self.scale, self.scale.step);
        let (first, spot) = self.candidates(label).next()?;
        let follows_reply = spot.lacks.memory_mb >= step.memory_mb;
        let room =
            |spot: &Spot| if follows_reply { spot.free.min_each(spot.lacks) } else { spot.free };
        let whole = self.candidates(label).find(|(_, spot)| scale.fits(size, room(spot)));
        let (node, size) = whole.map_or_else(
            || {
                let memory_mb = size.memory_mb.min(room(spot).memory_mb);
                let vcores = (size.vcores * memory_mb / size.memory_mb).min(spot.free.vcores);
                let piece = Amount::new(memory_mb, vcores);
                (first, piece.zip(step, |value, step| (value / step).max(1) * step))
            },
            |(node, _)| (node, size),
        );
        self.put_on(node, size).then_some((node, size))
    }

    /// A node is reserved when it has some room, and too little.
    pub fn reserve(&mut self, label: &str, size: Amount) -> Option<usize> {
        let is_candidate = |&node: &usize| {
            let LiveNode { label: own, total, .. } = &self.nodes[node];
            own == label && !self.spots[node].is_reserved && self.scale.fits(size, total.amount())
        };
        let node = (0..self.nodes.len()).filter(is_candidate).min_by_key(|&node| {
            let free = self.spots[node].free;
            (self.scale.fits(size, free), -free.memory_mb)
        })?;
        self.spots[node].is_reserved = true;
        Some(node)
    }
}
