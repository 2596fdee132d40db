//! The two limits on ApplicationMasters, which keep an app in ACCEPTED.

use super::{
    heading, in_unit,
    working::{self, Row},
};
use crate::{
    frame::{picture::Pen, rich::em, view::View},
    naming::decimal,
    policy::Amount,
    trace::UserId,
};

const AM_PERCENT: &str = "maximum-am-resource-percent";

pub fn of_queue(pen: &mut Pen, view: &View) {
    let (language, state) = (view.language, view.queue_at());
    let (name, limit) = (view.queue_name(view.queue), state.am_limit);
    heading(
        pen,
        view,
        tr!(language, "AM limit of queue {name}", "队列 {name} 的 AM 上限"),
        in_unit(view),
    );
    let (basis, percent) = (em(view.figure(limit.basis)), decimal(limit.am_percent.into(), 3));
    let guarantee = em(view.figure(limit.guarantee));
    let rows = [
        Row::new(
            language.pick("reach", "可用"),
            language.pick("what the queue could grow to", "队列当前最多能用到"),
            view.figure(limit.current_limit),
        ),
        Row::new(
            language.pick("basis", "基数"),
            tr!(
                language,
                "that, or its guarantee {guarantee} if more",
                "与保证容量 {guarantee} 取较大值"
            ),
            view.figure(limit.basis),
        ),
        Row::new(language.pick("times", "乘以"), AM_PERCENT, &percent),
        Row::new(
            language.pick("AM limit", "AM 上限"),
            tr!(language, "{basis} × {percent}, rounded up", "{basis} × {percent}，向上取整"),
            view.figure(limit.limit),
        )
        .lit(
            language.pick("for all of the queue’s AMs together", "队列里所有 AM 加起来不能超过它"),
        ),
        demand(view, state.am_used),
    ];
    working::draw(pen, view, &rows);
}

pub fn of_user(pen: &mut Pen, view: &View, user: UserId) {
    let (language, state) = (view.language, view.user_at(user));
    let (name, limit) = (view.user_name(user), state.am_limit);
    heading(pen, view, tr!(language, "{name}’s AM limit", "{name} 的 AM 上限"), in_unit(view));
    let queue_limit = em(view.figure(limit.queue_limit));
    let (expression, note) = if limit.limit == limit.own_limit {
        (
            tr!(language, "the product, rounded up", "四项相乘，向上取整"),
            tr!(
                language,
                "the queue’s own AM limit is {queue_limit}",
                "队列自己的 AM 上限是 {queue_limit}"
            ),
        )
    } else {
        let own = em(view.figure(limit.own_limit));
        (
            tr!(language, "the queue’s AM limit", "取队列的 AM 上限"),
            tr!(language, "smaller than the product, {own}", "它比四项的乘积 {own} 更小"),
        )
    };
    let rows = [
        Row::new(
            language.pick("capacity", "容量"),
            language.pick("the queue’s guarantee", "队列的保证容量"),
            view.figure(limit.guarantee),
        ),
        Row::new(
            language.pick("× percent", "× 比例"),
            AM_PERCENT,
            decimal(limit.am_percent.into(), 3),
        ),
        Row::new(
            language.pick("× share", "× 份额"),
            language.pick("this user’s part of the queue", "该用户在队列中的份额"),
            format!("{}%", decimal(f64::from(limit.user_share) * 100.0, 1)),
        ),
        Row::new(
            language.pick("× factor", "× 倍数"),
            "user-limit-factor",
            decimal(limit.factor.into(), 2),
        ),
        Row::new(language.pick("AM limit", "AM 上限"), expression, view.figure(limit.limit))
            .lit(note),
        demand(view, state.am_used),
    ];
    working::draw(pen, view, &rows);
}

/// What the AMs hold, with the AM in focus added if it is still held back.
fn demand(view: &View, am_used: Amount) -> Row {
    let language = view.language;
    let used = em(view.figure(am_used));
    let name = language.pick("AMs", "AM 合计");
    match view.app.filter(|app| view.is_held_back(*app)) {
        Some(app) => {
            let am = view.app_info(app).am;
            let (asked, total) =
                (em(view.figure(am)), view.unit.figure(am_used.memory_mb + am.memory_mb));
            Row::new(
                name,
                tr!(language, "admitted {used} + this one {asked}", "已有 {used} + 新申请 {asked}"),
                total,
            )
        }
        None => {
            Row::new(name, language.pick("admitted so far", "已经放行的 AM"), view.figure(am_used))
        }
    }
}
