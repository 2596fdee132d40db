//! What a saved `/scheduler` reply shows: each user against their limit, and books that disagree.

use super::{Explanation, Finding};
use crate::{
    config::{LiveLeaf, LiveUser, Reply},
    language::Language,
};

pub fn explain_reply(reply: &Reply, language: Language) -> Explanation {
    let mut explanation = Explanation::default();
    for leaf in &reply.leaves {
        let (path, used_mb) = (&leaf.path, leaf.used_mb);
        if leaf.users.is_empty() && used_mb > 0 {
            explanation.remarks.push(tr!(
                language,
                "{path} uses {used_mb} MB, but the reply lists none of its users, so they cannot be checked.",
                "{path} 已用 {used_mb} MB，但返回里没有列出它的用户，无法逐个核对。"
            ));
        }
        explanation.findings.extend(forgotten_use(leaf, language));
        explanation.findings.extend(leaf.users.iter().map(|user| standing(leaf, user, language)));
    }
    if explanation.findings.is_empty() && explanation.remarks.is_empty() {
        let line =
            language.pick("No queue in this reply has a user.", "这份返回里所有队列都没有用户。");
        explanation.preface.push(line.into());
    }
    explanation
}

fn forgotten_use(leaf: &LiveLeaf, language: Language) -> Option<Finding> {
    let (queue_mb, users_mb) =
        (leaf.used_mb, leaf.users.iter().map(|user| user.used_mb).sum::<i64>());
    if leaf.users.is_empty()
        || queue_mb == users_mb && leaf.users.iter().all(|user| user.used_mb >= 0)
    {
        return None;
    }
    let gap_mb = queue_mb - users_mb;
    let reason = tr!(
        language,
        "The queue uses {queue_mb} MB, but its users' figures add up to {users_mb} MB, a gap of {gap_mb} MB: the sign of YARN-11396.",
        "队列已用 {queue_mb} MB，各用户的用量加起来却是 {users_mb} MB，相差 {gap_mb} MB：这是 YARN-11396 的典型症状。"
    );
    let note = language.pick(
        "When an AM fails and its containers are kept, as Flink's are, the queue forgets what the user holds, and the user limit lets as much through again. \
         Look for apps with several attempts; maximum-capacity still binds them. A gap that is gone from a second reply was only a grant in passing.",
        "AM 失败而 container 被保留时（Flink 就是这样），队列会丢掉该用户的用量记录，用户资源使用上限于是又放行同样多的资源。\
         请排查有多次 attempt 的应用；maximum-capacity 对它们仍然有效。如果再取一次返回时差额消失，那只是恰好赶上了一次分配。",
    );
    Some(Finding {
        verdict: "yarn_11396",
        queue: Some(leaf.path.clone()),
        reason,
        notes: vec![note.into()],
        ..Finding::default()
    })
}

fn standing(leaf: &LiveLeaf, user: &LiveUser, language: Language) -> Finding {
    let LiveUser { name, used_mb, active_apps: active, pending_apps: pending, .. } = user;
    let is_above = user.limit_mb.is_some_and(|limit_mb| *used_mb > limit_mb);
    let against = match user.limit_mb {
        Some(limit_mb) if is_above => {
            tr!(
                language,
                "above the user limit of {limit_mb} MB",
                "超过了用户资源使用上限 {limit_mb} MB"
            )
        }
        Some(limit_mb) => {
            tr!(
                language,
                "within the user limit of {limit_mb} MB",
                "没有超过用户资源使用上限 {limit_mb} MB"
            )
        }
        None => {
            tr!(language, "and the reply gives no user limit", "返回里没有给出用户资源使用上限")
        }
    };
    let mut finding = Finding {
        user: Some(name.clone()),
        queue: Some(leaf.path.clone()),
        reason: tr!(
            language,
            "{name} holds {used_mb} MB, {against} (apps: {active} active, {pending} pending).",
            "{name} 已用 {used_mb} MB，{against}（应用：{active} 个已激活，{pending} 个待激活）。"
        ),
        ..Finding::default()
    };
    let is_full = |used_mb: Option<i64>, limit_mb: Option<i64>| {
        used_mb.zip(limit_mb).is_some_and(|(used, limit)| used >= limit)
    };
    let [own, own_limit, all, all_limit] =
        [user.am_used_mb, leaf.user_am_limit_mb, leaf.am_used_mb, leaf.am_limit_mb]
            .map(|size_mb| size_mb.map_or("?".into(), |size_mb| size_mb.to_string()));
    if *pending > 0 {
        finding.notes.push(tr!(
            language,
            "The user's AMs hold {own} of {own_limit} MB, and the queue's {all} of {all_limit} MB. The reply lacks the size of the pending AMs.",
            "该用户的 AM 已用 {own} MB，上限 {own_limit} MB；整个队列的 AM 已用 {all} MB，上限 {all_limit} MB。返回里没有待激活 AM 的大小。"
        ));
    }
    finding.verdict = if is_above {
        "user_limit"
    } else if *pending > 0 && is_full(leaf.am_used_mb, leaf.am_limit_mb) {
        "queue_am_limit"
    } else if *pending > 0 && is_full(user.am_used_mb, leaf.user_am_limit_mb) {
        "user_am_limit"
    } else if *pending > 0 {
        "not_activated"
    } else if leaf.used_mb > 0 && is_full(Some(leaf.used_mb), leaf.maximum_mb) {
        let queue_mb = leaf.used_mb;
        finding.notes.push(tr!(
            language,
            "The queue is at its maximum, with {queue_mb} MB.",
            "队列已用 {queue_mb} MB，达到了最大容量。"
        ));
        "queue_maximum"
    } else {
        "within_limits"
    };
    finding
}
