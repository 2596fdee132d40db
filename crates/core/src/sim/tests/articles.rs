//! The articles' figures, as the stage reads them from the trace.

use super::*;
use crate::{
    scene::{Formula, Term},
    trace::{AppId, Check, Ending, NodeId, Outcome, Refusal, Status, UserAt},
};

macro_rules! article {
    ($name:literal) => {
        parse(include_str!(concat!("../../../../../tests/recordings/articles/", $name, ".ron")))
    };
}

const FIRST_APP: AppId = AppId(0);

fn first_user(trace: &Trace, moment: Moment) -> UserAt {
    trace.user_at(trace.apps[0].queue, trace.apps[0].user, moment)
}

#[test]
fn the_second_executor_is_refused_at_the_next_heartbeat() {
    let trace = play(&article!("capacity-overshoot"));
    let grants = moments_after(&trace, |what| matches!(what, Happening::Allocate(_)));
    let checked = |&grant| {
        let user = first_user(&trace, just_before(grant));
        (user.believed.memory_mb, user.limit.limit.memory_mb, user.limit.decided_by)
    };
    assert_eq!(
        grants.iter().map(checked).collect::<Vec<_>>(),
        [(0, 2048, Term::Cap), (2048, 2048, Term::Cap)]
    );

    let refusals: Vec<_> = trace
        .entries
        .iter()
        .filter(|entry| matches!(entry.what, Happening::Refuse { .. }))
        .collect();
    let refusal = Happening::Refuse { app: FIRST_APP, node: NodeId(1), cause: Refusal::UserLimit };
    assert_eq!(
        refusals.iter().map(|entry| (entry.t_ms, entry.what)).collect::<Vec<_>>(),
        [(2333, refusal)]
    );
    let Some(Check::UserLimit { used, limit }) = trace.blocking_gate(FIRST_APP, trace.end()) else {
        panic!("the user limit should bind");
    };
    assert_eq!((used.memory_mb, limit.memory_mb), (4096, 2048));
    assert_eq!(trace.app_at(FIRST_APP, trace.end()).unwrap().next_request.unwrap().task_number, 2);
}

#[test]
fn an_app_asks_for_nothing_between_its_am_and_the_ams_start() {
    let trace = play(&article!("capacity-overshoot"));
    let ask = moments_after(&trace, |what| what == Happening::Ask(FIRST_APP))[0];
    assert_eq!(trace.app_at(FIRST_APP, Moment::default()), None);
    assert_eq!(trace.gates(FIRST_APP, just_before(ask)), []);
    assert_eq!((ask.t_ms, trace.gates(FIRST_APP, ask).len()), (2000, 7));
    assert!(!first_user(&trace, just_before(ask)).is_active && first_user(&trace, ask).is_active);
}

#[test]
fn the_first_app_is_exempt_from_the_am_limits() {
    let trace = play(&article!("capacity-five-percent"));
    let gates = trace.gates(FIRST_APP, trace.moment_after(0));
    assert!(matches!(gates[3].check, Check::UserAmLimit { .. }));
    assert_eq!(gates[3].outcome, Outcome::Exempt);
    assert_eq!(trace.containers.len(), 1);
}

#[test]
fn a_second_app_waits_for_one_of_three_reasons() {
    let reason = |run: Run| {
        let trace = play(&run);
        (
            trace.app_at(AppId(1), trace.end()).unwrap().status,
            trace.blocking_gate(AppId(1), trace.end()),
        )
    };
    assert!(matches!(
        reason(article!("capacity-user-limit")),
        (Status::Activated, Some(Check::UserLimit { .. }))
    ));
    assert!(matches!(
        reason(article!("capacity-user-am-limit")),
        (Status::UserAmLimit, Some(Check::UserAmLimit { .. }))
    ));
    assert!(matches!(
        reason(article!("capacity-queue-am-limit")),
        (Status::QueueAmLimit, Some(Check::QueueAmLimit { .. }))
    ));
}

#[test]
fn both_formulas_can_be_read_from_one_run() {
    let mut run = article!("weights");
    let trace = play(&run);
    let limits_mb = |formula| {
        [&trace.apps[0], &trace.apps[4]].map(|app| {
            trace
                .user_limit_under(formula, app.queue, app.user, Default::default(), trace.end())
                .limit
                .memory_mb
        })
    };
    assert_eq!(limits_mb(Formula::Article), [4096, 24_576]);
    assert_eq!(limits_mb(Formula::Hadoop), [3072, 21_504]);

    run.scheduler.user_limit_formula = Formula::Article;
    let under_article = play(&run);
    assert_eq!(first_user(&under_article, under_article.end()).limit.formula, Formula::Article);
    assert_ne!(under_article.entries, trace.entries);
}

#[test]
fn the_record_vanishes_and_returns_at_zero_while_the_containers_run() {
    let trace = play(&article!("yarn-11396-small"));
    let deleted = moments_after(&trace, |what| matches!(what, Happening::RecordDeleted(..)))[0];
    let restarted = moments_after(&trace, |what| what == Happening::AttemptStart(FIRST_APP))[0];
    let books = |moment| {
        let user = first_user(&trace, moment);
        (user.has_record, user.believed.memory_mb, user.held.memory_mb)
    };
    assert_eq!(books(just_before(deleted)), (true, 5120, 5120));
    assert_eq!(books(deleted), (false, 0, 5120));
    assert_eq!(books(restarted), (true, 0, 5120));
    assert_eq!(books(trace.end()), (true, 6144, 11_264));
    assert!(trace.app_at(FIRST_APP, deleted).unwrap().is_between_attempts);
    assert_eq!(trace.app_at(FIRST_APP, restarted).unwrap().attempt, 2);
}

#[test]
fn the_fix_keeps_the_user_at_the_limit() {
    let mut run = article!("yarn-11396-full");
    let bug = play(&run);
    assert_eq!(first_user(&bug, bug.end()).held.memory_mb, bug.cluster.memory_mb);
    run.scheduler.fix_yarn_11396 = true;
    let fixed = play(&run);
    let user = first_user(&fixed, fixed.end());
    assert_eq!((user.believed.memory_mb, user.held.memory_mb), (260_096, 260_096));
}

#[test]
fn a_preempted_container_was_marked_and_dies_when_it_is_due() {
    let trace = play(&article!("sixty-percent-preempted"));
    let deaths =
        moments_after(&trace, |what| matches!(what, Happening::Release(_, Ending::Preempted)));
    assert!(!deaths.is_empty());
    for death in deaths {
        let mark = trace.marks.iter().find(|mark| mark.life.until_seq == death.seq).unwrap();
        assert_eq!(mark.due_ms, death.t_ms);
        assert_eq!(
            trace.entries[mark.life.from_seq as usize - 1].what,
            Happening::Mark(mark.container)
        );
    }
}
