//! The user limit, step by step.

use super::{Inspector, Row, Stress, row};
use crate::{
    naming::decimal,
    policy::UserLimit,
    scene::{Formula, Term},
};

impl Inspector<'_> {
    pub(super) fn formula(self, it: &UserLimit) -> Vec<Row> {
        let language = self.language;
        let number = |value: f32| decimal(value.into(), 3);
        let [factor, weight] = [it.factor, it.weight].map(number);
        let [guarantee, step, queue_used, capacity, base] =
            [it.guarantee, it.minimum_allocation, it.queue_used, it.capacity, it.base]
                .map(|amount| self.figure(amount));
        let is_hadoop = it.formula == Formula::Hadoop;
        let capacity_note = match is_hadoop {
            true => tr!(
                language,
                "max(guarantee {guarantee}, {step})",
                "max(保证容量 {guarantee}, {step})"
            ),
            false => language.pick("the queue's guarantee", "队列的保证容量").into(),
        };
        let plus_step = if is_hadoop { format!(" + {step}") } else { String::new() };
        let current_note = match it.is_at_capacity {
            true => tr!(
                language,
                "queue use {queue_used}{plus_step}",
                "队列已用 {queue_used}{plus_step}"
            ),
            false => tr!(
                language,
                "capacity, as the queue uses only {queue_used}",
                "队列已用 {queue_used}，未达到 capacity"
            ),
        };
        let cap = row("cap", self.size(it.cap)).note(
            match it.factor == -1.0 || it.guarantee.memory_mb == 0 {
                true => language
                    .pick(
                        "the queue's maximum, as no factor applies",
                        "不按倍数限制，取队列最大容量",
                    )
                    .into(),
                false => format!("{capacity} × user-limit-factor {factor}"),
            },
        );
        let smaller = self.figure(if it.decided_by == Term::Cap { it.cap } else { it.share });
        vec![
            row("capacity", self.size(it.capacity)).note(capacity_note),
            row("current", self.size(it.current)).note(current_note),
            row("share", self.size(it.share))
                .note(self.share_working(it))
                .stress_if(it.decided_by == Term::Share, Stress::Deciding),
            cap.stress_if(it.decided_by == Term::Cap, Stress::Deciding),
            row("base", self.size(it.base)).note(tr!(
                language,
                "{smaller} rounded up in steps of {step}",
                "{smaller} 向上取整到 {step} 的整数倍"
            )),
            row("limit", self.size(it.limit)).note(match is_hadoop && it.weight.fract() != 0.0 {
                true => tr!(
                    language,
                    "{base} × weight {weight}, rounded down",
                    "{base} × 权重 {weight}，向下取整"
                ),
                false => tr!(language, "{base} × weight {weight}", "{base} × 权重 {weight}"),
            }),
        ]
    }

    fn share_working(self, it: &UserLimit) -> String {
        let [weights, percent] =
            [it.active_weights, it.minimum_percent].map(|it| decimal(it.into(), 3));
        let [active_used, step, current] =
            [it.active_used, it.minimum_allocation, it.current].map(|amount| self.figure(amount));
        if it.active_weights == 0.0 {
            return tr!(
                self.language,
                "{current} × {percent}%, as no user is active",
                "{current} × {percent}%（没有活跃用户）"
            );
        }
        let shared = match it.formula {
            Formula::Hadoop => tr!(
                self.language,
                "(active use {active_used} + {step})",
                "(活跃用户已用 {active_used} + {step})"
            ),
            Formula::Article => current.clone(),
        };
        tr!(
            self.language,
            "the larger of {current} × {percent}% and\n{shared} ÷ weights {weights}",
            "取较大者：{current} × {percent}%，或\n{shared} ÷ 权重和 {weights}"
        )
    }
}
