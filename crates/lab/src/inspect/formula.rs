//! A limit's working, and the gates of a decision, as rows.

use yarnscope_core::{
    policy::{Line, Value},
    trace::{Account, Gate, Wording},
};

use super::{Inspector, Row, Section, Stress, row};

impl Inspector<'_> {
    pub(super) fn formula(self, working: &[Line]) -> Vec<Row> {
        let figure = |amount| self.figure(amount);
        let rows = working.iter().map(|line| {
            let value = match line.value {
                Value::Amount(amount) => self.size(amount),
                other => other.text(&figure),
            };
            row(line.name.word(self.language), value)
                .note(line.text(self.language, &figure))
                .stress_if(line.decides, Stress::Deciding)
        });
        rows.collect()
    }

    /// How the limit of one of the account's gates comes about.
    pub(super) fn working_of(self, account: &Account, gate: Gate) -> Section {
        let rows = self.formula(&account.working(gate.check));
        self.section(message!("formula-how-limit-comes"), rows)
    }

    pub(super) fn gate_rows(self, gates: &[Gate]) -> Vec<Row> {
        let wording = Wording::new(self.trace, self.language);
        let rows = gates.iter().map(|gate| {
            row(wording.name(gate.check), wording.outcome(gate.outcome))
                .note(wording.numbers(gate.check))
                .stress_if(gate.fails(), Stress::Wrong)
        });
        rows.collect()
    }
}
