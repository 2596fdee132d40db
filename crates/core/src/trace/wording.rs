//! A gate's figures in words, for `explain` and for the window's inspector.

use yarnscope_words::Language;

use super::Wait;
use crate::{
    naming::Unit,
    policy::Amount,
    scene::Calculator,
    trace::{AppId, Check, Outcome, Trace},
    vocabulary::{GateName, Operands, Word, capitalised},
};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub trace: &'a Trace,
    pub language: Language,
    pub unit: Unit,
}

impl<'a> Wording<'a> {
    /// In the stage's unit.
    pub fn new(trace: &'a Trace, language: Language) -> Self {
        Self { trace, language, unit: Unit::of(trace) }
    }

    /// "2048 MB", with its vcores where they count.
    pub fn amount(self, amount: Amount) -> String {
        let (size, vcores) = (self.unit.size(amount.memory_mb), amount.vcores);
        let word = Word::Vcores.text(self.language);
        match self.trace.calculator {
            Calculator::Memory => size,
            Calculator::Dominant if vcores == 1 => {
                format!("{size} / 1 {}", word.trim_end_matches('s'))
            }
            Calculator::Dominant => format!("{size} / {vcores} {word}"),
        }
    }

    pub fn name(self, check: Check) -> String {
        capitalised(check.name().text(self.language))
    }

    pub fn outcome(self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Passed => Word::Passed.text(self.language).into(),
            Outcome::Exempt => Word::Exempt.text(self.language).into(),
            Outcome::Failed => Word::Failed.text(self.language).to_uppercase(),
        }
    }

    /// The two sides of the gate's comparison. A count may have no limit.
    fn sides(self, check: Check) -> (String, Option<String>) {
        match check {
            Check::NodesExist { count } => (count.to_string(), None),
            Check::ParallelApps { running, limit, .. } => {
                (running.to_string(), limit.map(|limit| limit.to_string()))
            }
            Check::UserParallelApps { running, limit } => {
                (running.to_string(), Some(limit.to_string()))
            }
            Check::QueueAmLimit { wanted: left, limit: right }
            | Check::UserAmLimit { wanted: left, limit: right }
            | Check::QueueMaximum { wanted: left, limit: right, .. }
            | Check::UserLimit { used: left, limit: right }
            | Check::NodeRoom { request: left, most_free: right } => {
                (self.amount(left), Some(self.amount(right)))
            }
        }
    }

    /// The figures that the gate compares, short enough for one row.
    pub fn numbers(self, check: Check) -> String {
        let language = self.language;
        let ([of_left, of_right], (left, right)) =
            (check.name().sides(language), self.sides(check));
        let is_count = matches!(
            check,
            Check::NodesExist { .. } | Check::ParallelApps { .. } | Check::UserParallelApps { .. }
        );
        let left = match is_count {
            true => tr!(language, "wording-left-of-left", left, of_left),
            false => format!("{of_left} {left}"),
        };
        match (right, check) {
            (Some(right), _) => {
                tr!(language, "wording-left-of-right-right", left, of_right, right)
            }
            (None, Check::NodesExist { .. }) => left,
            (None, _) => tr!(language, "wording-no-limit", left),
        }
    }

    /// Why `app` waits, as a clause.
    pub fn reason(self, app: AppId, Wait { verdict, gate, behind, partition }: Wait) -> String {
        let (language, label) = (self.language, &self.trace.partitions[partition.index()].label);
        let other = behind.map(|other| &self.trace.apps[other.index()].name);
        match (gate.map(|gate| gate.check), other) {
            (None, None) => tr!(language, "wording-turn-not-come"),
            (None, Some(other)) => tr!(language, "wording-stands-behind", other),
            (Some(_), Some(other)) => tr!(language, "wording-room-withheld", other),
            (Some(check), None) if verdict != check.name().verdict() => {
                tr!(language, "wording-cluster-full", cause = self.cause(app, check))
            }
            (Some(check), None) if check.name() == GateName::ParallelApps => self.cause(app, check),
            (Some(check), None) => self.cause(app, check) + &on_label(label, language),
        }
    }

    /// The same at a gate that it fails.
    pub fn cause(self, app: AppId, check: Check) -> String {
        let app = &self.trace.apps[app.index()];
        let user = &self.trace.users[app.user.index()];
        let whose = match check {
            Check::ParallelApps { queue, .. } | Check::QueueMaximum { queue, .. } => {
                &self.trace.queues[queue.index()].path
            }
            Check::UserParallelApps { .. } => user,
            _ => &self.trace.queues[app.queue.index()].path,
        };
        let (amount, limit) = self.sides(check);
        let operands =
            Operands { user, queue: whose, amount: &amount, limit: &limit.unwrap_or_default() };
        check.name().failure(operands, self.language)
    }
}

/// To follow a clause. Empty for the nodes without a label.
pub fn on_label(label: &str, language: Language) -> String {
    if label.is_empty() { String::new() } else { tr!(language, "advice-nodes-labelled", label) }
}
