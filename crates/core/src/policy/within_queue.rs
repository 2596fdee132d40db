//! Preemption within one leaf: what each app must give up to apps of starved users, or of higher
//! priority.

use super::{Amount, Scale};

#[derive(Clone, Copy, Debug)]
pub struct UserClaim {
    pub used: Amount,
    /// The AMs of the user's activated apps, granted or not.
    pub am_used: Amount,
    /// The user limit among all users.
    pub limit: Amount,
}

#[derive(Clone, Copy, Debug)]
pub struct AppClaim {
    /// An index into the users' claims.
    pub user: usize,
    pub priority: i32,
    pub used: Amount,
    pub am_used: Amount,
    pub demand: Amount,
    /// What preemption between queues has already chosen from it.
    pub chosen: Amount,
}

/// What each of `apps`, which are listed most deserving first, gives up. `reassignable` is what the
/// leaf holds for tasks, and `allowance` the most that may move in one round.
pub fn rebalance(
    scale: Scale,
    users: &[UserClaim],
    apps: &[AppClaim],
    reassignable: Amount,
    allowance: Amount,
) -> Vec<Amount> {
    let mut users: Vec<User> = users.iter().map(User::new).collect();
    let mut apps: Vec<Standing> = apps.iter().map(Standing::new).collect();
    find_ideals(scale, &mut users, &mut apps, reassignable);
    find_surpluses(scale, &mut apps, allowance);
    let givers: Vec<usize> =
        (0..apps.len()).rev().filter(|&app| scale.is_positive(apps[app].surplus)).collect();
    for taker in 0..apps.len() {
        if scale.is_positive(apps[taker].shortfall) {
            for &giver in &givers {
                let moved = transfer(scale, &mut users, apps[taker], apps[giver]);
                apps[taker].shortfall -= moved;
                apps[giver].to_give += moved;
            }
        }
    }
    apps.iter().map(|app| app.to_give).collect()
}

/// A user's figures without the AMs.
struct User {
    used: Amount,
    limit: Amount,
    ideal: Amount,
    chosen: Amount,
    has_given_excess: bool,
}

impl User {
    fn new(claim: &UserClaim) -> Self {
        Self {
            used: claim.used - claim.am_used,
            limit: claim.limit - claim.am_used,
            ideal: Amount::ZERO,
            chosen: Amount::ZERO,
            has_given_excess: false,
        }
    }
}

#[derive(Clone, Copy)]
struct Standing {
    claim: AppClaim,
    /// The claim's figure, but zero for an app that the sharing never reached.
    chosen: Amount,
    ideal: Amount,
    shortfall: Amount,
    surplus: Amount,
    to_give: Amount,
}

impl Standing {
    fn new(&claim: &AppClaim) -> Self {
        let zero = Amount::ZERO;
        Self { claim, chosen: zero, ideal: zero, shortfall: zero, surplus: zero, to_give: zero }
    }
}

fn find_ideals(scale: Scale, users: &mut [User], apps: &mut [Standing], mut left: Amount) {
    for app in apps {
        if !scale.has_each(left) {
            return;
        }
        let user = &mut users[app.claim.user];
        app.chosen = app.claim.chosen;
        user.chosen += app.chosen;
        if !scale.is_above(user.limit, user.ideal) {
            continue;
        }
        let kept = app.claim.used - app.claim.am_used - app.chosen;
        app.ideal = scale.min(left, scale.min(kept + app.claim.demand, user.limit - user.ideal));
        user.ideal += app.ideal;
        if scale.is_above(app.ideal, kept) {
            app.shortfall = app.ideal - kept;
        }
        left = (left - app.ideal).at_least_zero();
    }
}

/// An app keeps one minimum allocation above its ideal, since the user limit allows that overshoot.
fn find_surpluses(scale: Scale, apps: &mut [Standing], mut allowance: Amount) {
    for app in apps.iter_mut().rev() {
        if scale.is_positive(allowance) && scale.is_positive(app.claim.used) {
            let over = app.claim.used - app.ideal - app.chosen - app.claim.am_used - scale.step;
            app.surplus = scale.min(over.at_least_zero(), allowance);
            allowance = (allowance - app.surplus).at_least_zero();
        }
    }
}

/// Within a user, resources move only to a higher priority; between users, only from one who is
/// over the limit.
fn transfer(scale: Scale, users: &mut [User], taker: Standing, giver: Standing) -> Amount {
    let user = &mut users[giver.claim.user];
    let is_same_user = taker.claim.user == giver.claim.user;
    let may_take = if is_same_user {
        taker.claim.priority > giver.claim.priority
    } else {
        scale.is_above(user.used, user.limit)
    };
    if !may_take || !scale.is_above(giver.surplus, giver.to_give) || taker.shortfall == Amount::ZERO
    {
        return Amount::ZERO;
    }
    let mut spare = giver.surplus - giver.to_give;
    if !is_same_user && taker.claim.priority == giver.claim.priority {
        let excess =
            if user.has_given_excess { Amount::ZERO } else { user.used - user.chosen - user.limit };
        if scale.is_above(spare, excess) {
            user.has_given_excess = true;
            spare = excess;
        }
    }
    if scale.is_positive(spare) { scale.min(taker.shortfall, spare) } else { Amount::ZERO }
}
