//! Who exists at a moment, at a cost that follows their number and not the run's length.

use super::{AppId, ContainerId, Life, Moment, ReservationId, Status, Trace, history::AppHistory};

const BLOCK: usize = 64;

#[derive(Debug)]
pub struct Rolls {
    apps: Roll,
    containers: Roll,
    reservations: Roll,
}

impl Trace {
    /// Those that run or wait, in order of submission.
    pub fn open_apps(&self, moment: Moment) -> Vec<AppId> {
        self.rolls().apps.at(moment, AppId)
    }

    /// In order of grant.
    pub fn containers_at(&self, moment: Moment) -> Vec<ContainerId> {
        self.rolls().containers.at(moment, ContainerId)
    }

    pub fn reservations_at(&self, moment: Moment) -> Vec<ReservationId> {
        self.rolls().reservations.at(moment, ReservationId)
    }

    fn rolls(&self) -> &Rolls {
        let ended_seq = |history: &AppHistory| {
            let last = history.states.point_at(u32::MAX);
            let over = last.filter(|(_, it)| {
                matches!(it.status, Status::Finished | Status::Killed | Status::Rejected)
            });
            over.map_or(u32::MAX, |(seq, _)| *seq)
        };
        let apps = self.apps.iter().zip(&self.history.apps);
        self.rolls.get_or_init(|| Rolls {
            apps: apps
                .map(|(app, history)| Life {
                    from_seq: app.submitted_seq,
                    until_seq: ended_seq(history),
                })
                .collect(),
            containers: self.containers.iter().map(|span| span.life).collect(),
            reservations: self.reservations.iter().map(|span| span.life).collect(),
        })
    }
}

/// Lives in order of their beginnings.
#[derive(Debug)]
struct Roll {
    lives: Vec<Life>,
    /// The last end in each block of them.
    block_ends: Vec<u32>,
}

impl FromIterator<Life> for Roll {
    fn from_iter<Lives: IntoIterator<Item = Life>>(lives: Lives) -> Self {
        let lives = Vec::from_iter(lives);
        let end = |block: &[Life]| block.iter().map(|life| life.until_seq).max().unwrap_or(0);
        Self { block_ends: lives.chunks(BLOCK).map(end).collect(), lives }
    }
}

impl Roll {
    fn at<Id>(&self, moment: Moment, id: fn(u32) -> Id) -> Vec<Id> {
        let begun = self.lives.partition_point(|life| life.from_seq <= moment.seq);
        let blocks =
            self.lives[..begun].chunks(BLOCK).zip(&self.block_ends).zip((0..).step_by(BLOCK));
        let open = blocks.filter(|((_, end), _)| **end > moment.seq);
        let lives = open.flat_map(|((block, _), first)| block.iter().zip(first..));
        lives.filter(|(life, _)| life.covers(moment)).map(|(_, index)| id(index)).collect()
    }
}
