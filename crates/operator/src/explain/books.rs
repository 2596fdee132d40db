//! Whether a queue's use in a `/scheduler` reply agrees with its users'.

use yarnscope_core::vocabulary::Verdict::{BooksDisagree, Yarn11396};
use yarnscope_words::Language;

use super::Finding;
use crate::evidence::replies::LiveQueue;

pub fn wrong_books(queue: &LiveQueue, language: Language) -> Option<Finding> {
    let queue_mb = queue.usage[""].used.memory_mb();
    let each_mb = || queue.users.iter().map(|user| user.usage[""].used.memory_mb());
    let users_mb: i64 = each_mb().sum();
    let second_look = phrase!(language, "books-gap-gone-from");
    if queue_mb < 0 || queue_mb < users_mb {
        let reason = match queue_mb {
            ..0 => tr!(language, "books-queues-use-mb", queue_mb),
            _ => tr!(language, "books-queue-counts-mb", queue_mb, users_mb),
        };
        return Some(
            Finding::new(BooksDisagree, reason)
                .note(second_look)
                .note(phrase!(language, "books-maximum-then-lets")),
        );
    }
    if queue.users.is_empty() || queue_mb == users_mb && each_mb().all(|mb| mb >= 0) {
        return None;
    }
    let gap_mb = queue_mb - users_mb;
    let reason = tr!(language, "books-queue-uses-mb", queue_mb, users_mb, gap_mb);
    let cause = phrase!(language, "books-when-am-fails");
    Some(Finding::new(Yarn11396, reason).note(cause).note(second_look))
}
