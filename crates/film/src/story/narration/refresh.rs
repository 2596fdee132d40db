//! What a refresh of the queues changed.

use yarnscope_core::{
    naming::{decimal, size},
    policy::QueueRules,
    sorting::Sorting,
    trace::{Moment, QueueId},
    vocabulary::Word,
};
use yarnscope_words::Language;

use super::Narrator;
use crate::story::words::Marked;

/// The settings that a caption can name.
fn settings(rules: &QueueRules, language: Language) -> [(&'static str, String); 6] {
    let number = |value: f32| decimal(value.into(), 3);
    [
        ("user-limit-factor", number(rules.factor)),
        ("minimum-user-limit-percent", number(rules.minimum_percent)),
        ("maximum-am-resource-percent", number(rules.am_percent)),
        ("state", if rules.is_stopped { "STOPPED" } else { "RUNNING" }.into()),
        (Word::Guarantee.text(language), size(rules.guarantee.memory_mb as f64)),
        (Word::Maximum.text(language), size(rules.maximum.memory_mb as f64)),
    ]
}

impl Narrator<'_> {
    /// Names the first change since `before`, in the busiest queue that has one.
    pub(super) fn refresh(&self, before: Moment) -> Marked {
        let mut queues = Vec::from_iter((0..self.trace.queues.len() as u32).map(QueueId));
        queues.order_by_key(|queue| std::cmp::Reverse(self.trace.queues[queue.index()].apps.len()));
        let mut changes = queues.into_iter().flat_map(|queue| {
            let [old, new] = [before, self.moment]
                .map(|at| settings(self.trace.rules_at(queue, at.seq), self.language));
            old.into_iter()
                .zip(new)
                .filter(|(old, new)| old != new)
                .map(move |(old, new)| (queue, old, new.1))
        });
        let Some((queue, (setting, from), to)) = changes.next() else {
            return self.say(message!("narration-queues-refreshed-new"), &Vec::new());
        };
        let template = match changes.next() {
            Some(_) => message!("narration-refresh-changes-several"),
            None => message!("narration-refresh-changes-one"),
        };
        let values = vec![
            ("queue", self.queue_name(queue)),
            ("setting", setting.into()),
            ("from", from),
            ("to", to),
        ];
        self.say(template, &values)
    }
}
