//! Checks of what an app holds when it is found.

use super::{Checked, check_range};
use crate::scene::Submit;

/// A node that the cluster lacks is no fault, since a what-if may have taken it away.
pub fn check(submit: &Submit) -> Checked {
    let Some(standing) = &submit.standing else { return Ok(()) };
    let counts = [1].into_iter().chain(submit.tasks.iter().map(|group| group.count));
    let mut left: Vec<u32> = counts.collect();
    for (list, holdings) in [("holds", &standing.holds), ("reserves", &standing.reserves)] {
        for (index, holding) in holdings.iter().enumerate() {
            let group = holding.group as usize;
            let most = if list == "holds" { left.get(group).copied().unwrap_or(0) } else { 1 };
            check_range("group", group, 0, submit.tasks.len())
                .and_then(|()| check_range("node", holding.node, 1, u32::MAX))
                .and_then(|()| check_range("count", holding.count, 1, most))
                .map_err(|flaw| flaw.in_item(list, index))?;
            let tasks = group.checked_sub(1).map(|index| &submit.tasks[index]);
            if tasks.is_some_and(|tasks| {
                tasks.after.is_some() || tasks.doubling_ms.is_some() || tasks.delay_ms > 0
            }) {
                refuse!([list, index], "standing-group-after-doubling");
            }
            left[group] = left[group].saturating_sub(holding.count);
        }
    }
    Ok(())
}
