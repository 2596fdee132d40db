//! One account of every decision: what the scheduler decided by is what the trace gives back.

use std::{fs, path::Path};

use super::*;
use crate::{
    policy::{Expr, Line, Value},
    scene::Calculator,
    trace::Check,
};

fn recordings() -> Vec<(String, Run)> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let families = list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recordings"));
    let files = families.flat_map(|family| list(&family).collect::<Vec<_>>());
    let scenes = files.filter(|path| path.extension().is_some_and(|it| it == "ron"));
    let runs: Vec<_> = scenes
        .map(|path| (path.display().to_string(), parse(&fs::read_to_string(&path).unwrap())))
        .collect();
    assert!(runs.iter().any(|(path, _)| path.contains("quirks")));
    runs
}

/// The account of each decision has the scheduler's own gates, with sides that bear them out.
pub fn check_decisions(trace: &Trace, label: &str) {
    for (index, entry) in trace.entries.iter().enumerate() {
        let Some(account) = trace.decision(index) else {
            use Happening::*;
            assert!(!matches!(entry.what, Allocate(_) | Reserve(_) | Refuse { .. }), "{label}");
            continue;
        };
        let decided_by = &trace.history.decided_by[&(index as u32)];
        assert!(account.gates.ends_with(decided_by), "{label}, {entry:?}: {account:#?}");
        let is_granted = matches!(entry.what, Happening::Allocate(_));
        assert_eq!(
            account.gates.iter().all(|gate| !gate.fails()),
            is_granted,
            "{label}, {entry:?}"
        );
        assert_eq!(account.gates.last().unwrap().fails(), !is_granted, "{label}, {entry:?}");
        let has_forgotten =
            trace.entries[..index].iter().any(|it| matches!(it.what, Happening::RecordDeleted(..)));
        for gate in decided_by {
            let is_of_user = matches!(gate.check, Check::UserLimit { .. });
            if !(is_of_user && has_forgotten) {
                let (left, right) = gate.sides();
                assert_eq!(
                    left > right,
                    gate.outcome != crate::policy::Outcome::Passed,
                    "{label}, {entry:?}: {gate:?}"
                );
                assert!(!is_of_user || account.user_limit.is_some(), "{label}, {entry:?}");
            }
        }
    }
}

#[test]
fn the_trace_gives_back_the_gates_that_the_scheduler_decided_by() {
    for (path, run) in recordings() {
        check_decisions(&play(&run), &path);
    }
}

/// The formula in MB, with no rounding but where it says so.
fn evaluate(formula: &Expr, step_mb: f64) -> f64 {
    let of = |part| evaluate(part, step_mb);
    match formula {
        Expr::Of(_, Value::Amount(amount)) => amount.memory_mb as f64,
        Expr::Of(_, Value::Number(number)) => f64::from(*number),
        Expr::Of(_, Value::Percent(percent)) => f64::from(*percent) / 100.0,
        Expr::Max(both) => of(&both[0]).max(of(&both[1])),
        Expr::Min(both) => of(&both[0]).min(of(&both[1])),
        Expr::Sum(both) => of(&both[0]) + of(&both[1]),
        Expr::Times(both) => of(&both[0]) * of(&both[1]),
        Expr::Over(both) => of(&both[0]) / of(&both[1]),
        Expr::RoundUp(inner) => (of(inner).round() / step_mb).ceil() * step_mb,
        Expr::RoundDown(inner) => (of(inner) / step_mb).floor() * step_mb,
    }
}

#[test]
fn every_line_of_working_comes_to_its_value() {
    for (path, run) in recordings() {
        let trace = play(&run);
        if trace.calculator == Calculator::Dominant {
            continue;
        }
        for account in (0..trace.entries.len()).filter_map(|index| trace.decision(index)) {
            for line in account.gates.iter().flat_map(|gate| account.working(gate.check)) {
                let Line { value: Value::Amount(amount), formula, .. } = &line else { continue };
                let worked_mb = evaluate(formula, trace.minimum_allocation.memory_mb as f64);
                assert!((worked_mb - amount.memory_mb as f64).abs() <= 1.0, "{path}: {line:?}");
            }
        }
    }
}
