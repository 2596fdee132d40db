//! Who has borrowed from whom. Hadoop keeps no such record, so the stage shares it out by one rule:
//! a queue borrows from the nearest queues in the tree first, in proportion to what they leave idle.

use yarnscope_core::{
    sorting::Sorting,
    trace::{Moment, PartitionId, QueueId, Trace},
};

/// Smaller borrowers under one parent are put together.
const MOST_NAMED_BORROWERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loan {
    pub lender: QueueId,
    /// `None` for several small ones.
    pub borrower: Option<QueueId>,
    pub size_mb: f64,
}

/// Each leaf's use beyond its guarantee, or below it where that is negative.
type Balances = Vec<(QueueId, f64)>;

pub fn loans(trace: &Trace, partition: PartitionId, moment: Moment) -> Vec<Loan> {
    let mut loans = Vec::new();
    settle(trace, partition, moment, QueueId(0), &mut loans);
    loans
}

/// Matches the borrowers and the lenders under `queue`, and returns what is left for its parent.
fn settle(
    trace: &Trace,
    partition: PartitionId,
    moment: Moment,
    queue: QueueId,
    loans: &mut Vec<Loan>,
) -> Balances {
    let info = &trace.queues[queue.index()];
    if info.children.is_empty() {
        let (used, rules) = (
            trace.used_in(queue, partition, moment.seq),
            trace.rules_in(queue, partition, moment.seq),
        );
        return vec![(queue, (used.memory_mb - rules.guarantee.memory_mb) as f64)];
    }
    let mut balances: Balances = info
        .children
        .iter()
        .flat_map(|child| settle(trace, partition, moment, *child, loans))
        .collect();
    balances.order_by(|one, other| other.1.total_cmp(&one.1));
    let excess_mb: f64 = balances.iter().map(|balance| balance.1.max(0.0)).sum();
    let idle_mb: f64 = balances.iter().map(|balance| (-balance.1).max(0.0)).sum();
    let lent_mb = excess_mb.min(idle_mb);
    if lent_mb < 1.0 {
        return balances;
    }
    let named = balances.iter().take(MOST_NAMED_BORROWERS).filter(|balance| balance.1 > 0.0);
    let mut borrowers: Vec<_> = named.map(|(queue, mb)| (Some(*queue), mb / excess_mb)).collect();
    borrowers.push((None, 1.0 - borrowers.iter().map(|(_, part)| part).sum::<f64>()));
    for (lender, balance_mb) in balances.iter().filter(|balance| balance.1 < 0.0) {
        let given_mb = -balance_mb / idle_mb * lent_mb;
        let loan = |(borrower, part): &(Option<QueueId>, f64)| Loan {
            lender: *lender,
            borrower: *borrower,
            size_mb: given_mb * part,
        };
        loans.extend(borrowers.iter().map(loan).filter(|loan| loan.size_mb >= 1.0));
    }
    for (_, balance_mb) in &mut balances {
        *balance_mb *= 1.0 - lent_mb / if *balance_mb > 0.0 { excess_mb } else { idle_mb };
    }
    balances
}
