//! The inspector and `explain` show the gates that the trace gives, on every recording.

use yarnscope_core::{
    scene::Run,
    sim::simulate,
    trace::{AppId, Gate, Happening, Subject, Trace, Wording},
};
use yarnscope_operator::explain::describe;
use yarnscope_words::Language;

use crate::Inspector;

fn recordings() -> impl Iterator<Item = (String, Run)> {
    let first_run = |path| yarnscope_testkit::open(path).unwrap().runs.remove(0);
    yarnscope_testkit::recordings()
        .into_iter()
        .map(move |path| (path.display().to_string(), first_run(path)))
}

fn play(run: &Run) -> Trace {
    simulate(run).unwrap()
}

#[track_caller]
fn assert_shows(text: &str, gate: Gate, wording: Wording) {
    for amount in gate.amounts().into_iter().flat_map(<[_; 2]>::from) {
        assert!(text.contains(&wording.amount(amount)), "{text} for {gate:?}");
    }
}

#[test]
fn the_inspector_shows_each_gates_numbers_and_outcome() {
    for (path, run) in recordings() {
        let (trace, language) = (&play(&run), Language::En);
        let wording = Wording::new(trace, language);
        for (index, entry) in trace.entries.iter().enumerate() {
            let Some(account) = trace.decision(index).filter(|it| it.fulfils.is_none()) else {
                continue;
            };
            let moment = trace.moment_after(index);
            let report = |subject| Inspector { trace, moment, language }.report(subject);
            let subject = match entry.what {
                Happening::Allocate(id) => Subject::Container(id),
                Happening::Reserve(id) => Subject::Reservation(id),
                _ => {
                    let rows = report(Subject::Request(account.app)).gates;
                    let gates = trace.gates(account.app, moment);
                    assert_eq!(rows.len(), gates.len(), "{path}");
                    for (row, gate) in rows.iter().zip(gates) {
                        assert_eq!(row.outcome, gate.outcome, "{path}");
                        assert_shows(&row.figures, gate, wording);
                    }
                    continue;
                }
            };
            let rows = &report(subject).sections[1].rows;
            assert_eq!(rows.len(), account.gates.len(), "{path}");
            for (row, gate) in rows.iter().zip(account.gates) {
                assert_eq!(row.value, wording.outcome(gate.outcome), "{path}");
                assert_shows(&row.note, gate, wording);
            }
        }
    }
}

#[test]
fn explain_shows_each_gates_numbers_and_outcome() {
    for (path, run) in recordings() {
        let trace = &play(&run);
        let waits = |app: &AppId| trace.blocking_gate(*app, trace.end()).is_some();
        let Some(app) = (0..trace.apps.len() as u32).map(AppId).rfind(waits) else { continue };
        let rows = describe(trace, app, Language::En).unwrap().gates;
        let gates = trace.gates(app, trace.end());
        assert_eq!(rows.len(), gates.len(), "{path}");
        for (row, gate) in rows.iter().zip(gates) {
            assert_eq!(row.has_failed, gate.fails(), "{path}");
            for amount in gate.amounts().into_iter().flat_map(<[_; 2]>::from) {
                assert!(row.numbers.contains(&amount.memory_mb.to_string()), "{path}: {gate:?}");
            }
        }
    }
}
