//! Whether a queue's use in a `/scheduler` reply agrees with its users'.

use yarnscope_core::vocabulary::Verdict::{BooksDisagree, Yarn11396};
use yarnscope_words::Language;

use crate::{explain::Finding, snapshot::LiveQueue};

pub fn wrong_books(queue: &LiveQueue, language: Language) -> Option<Finding> {
    let queue_mb = queue.usage[""].used.memory_mb();
    let each_mb = || queue.users.iter().map(|user| user.usage[""].used.memory_mb());
    let users_mb: i64 = each_mb().sum();
    let second_look = language.pick(
        "A gap that is gone from a second reply was only a grant in passing.",
        "如果再取一次返回时差额消失，那只是恰好赶上了一次分配。",
    );
    if queue_mb < 0 || queue_mb < users_mb {
        let reason = match queue_mb {
            ..0 => tr!(
                language,
                "The queue's use is {queue_mb} MB, below zero, so its books are wrong.",
                "队列的用量是 {queue_mb} MB，小于 0，账目有误。"
            ),
            _ => tr!(
                language,
                "The queue counts {queue_mb} MB, less than the {users_mb} MB of its users, so its books are wrong.",
                "队列记录的用量是 {queue_mb} MB，比各用户合计的 {users_mb} MB 还少，账目有误。"
            ),
        };
        return Some(Finding::new(BooksDisagree, reason).note(second_look).note(language.pick(
            "Its maximum then lets too much through. A restart or failover of the ResourceManager rebuilds the figures.",
            "这时最大容量会放行过多的资源。重启 ResourceManager 或做一次主备切换，可以重建这些数字。",
        )));
    }
    if queue.users.is_empty() || queue_mb == users_mb && each_mb().all(|mb| mb >= 0) {
        return None;
    }
    let gap_mb = queue_mb - users_mb;
    let reason = tr!(
        language,
        "The queue uses {queue_mb} MB, but its users' figures add up to {users_mb} MB, a gap of {gap_mb} MB: the sign of YARN-11396.",
        "队列已用 {queue_mb} MB，各用户的用量加起来却是 {users_mb} MB，相差 {gap_mb} MB：这是 YARN-11396 的典型症状。"
    );
    let cause = language.pick(
        "When an AM fails and its containers are kept, as Flink's are, the queue forgets what the user holds, and the user limit lets as much through again. \
         Look for apps with several attempts; maximum-capacity still binds them.",
        "AM 失败而 container 被保留时（Flink 就是这样），队列会丢掉该用户的用量记录，用户资源使用上限于是又放行同样多的资源。\
         请排查有多次 attempt 的应用；maximum-capacity 对它们仍然有效。",
    );
    Some(Finding::new(Yarn11396, reason).note(cause).note(second_look))
}
