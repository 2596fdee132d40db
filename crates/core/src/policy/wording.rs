//! Gates and lines of working, in words.

use yarnscope_words::Language;

use super::{Amount, Case, Check, Expr, Line, Quantity, Value};
use crate::{
    scene::Term,
    vocabulary::{GateName, Word},
};

/// Writes an amount in the view's unit.
type Figure<'a> = &'a dyn Fn(Amount) -> String;

impl Check {
    pub fn name(self) -> GateName {
        match self {
            Self::NodesExist { .. } => GateName::NodesExist,
            Self::ParallelApps { .. } | Self::UserParallelApps { .. } => GateName::ParallelApps,
            Self::QueueAmLimit { .. } => GateName::QueueAmLimit,
            Self::UserAmLimit { .. } => GateName::UserAmLimit,
            Self::QueueMaximum { .. } => GateName::QueueMaximum,
            Self::UserLimit { .. } => GateName::UserLimit,
            Self::NodeRoom { .. } => GateName::NodeRoom,
        }
    }
}

impl Term {
    pub fn word(self) -> Word {
        match self {
            Self::Capacity => Word::Capacity,
            Self::Current => Word::Current,
            Self::Piece | Self::Share => Word::Share,
            Self::Cap => Word::Cap,
            Self::Base => Word::Base,
            Self::Limit => Word::Limit,
        }
    }
}

impl Quantity {
    pub fn word(self, language: Language) -> &'static str {
        match self {
            Self::Term(term) => term.word().text(language),
            Self::Guarantee => Word::Guarantee.text(language),
            Self::Maximum => Word::Maximum.text(language),
            Self::MinimumAllocation => Word::MinimumAllocation.text(language),
            Self::MinimumPercent => Word::MinimumPercent.text(language),
            Self::Factor => Word::Factor.text(language),
            Self::Weight => Word::Weight.text(language),
            Self::AmPercent => Word::AmPercent.text(language),
            Self::AmBasis => Word::Base.text(language),
            Self::UserShare => Word::Share.text(language),
            Self::QueueAmLimit => GateName::QueueAmLimit.text(language),
            Self::UserAmLimit => GateName::UserAmLimit.text(language),
            Self::QueueUsed => phrase!(language, "wording-queue-use"),
            Self::ActiveUsed => phrase!(language, "wording-active-use"),
            Self::ActiveWeights => phrase!(language, "wording-weights"),
            Self::Partition => phrase!(language, "wording-partition"),
            Self::Reach => phrase!(language, "wording-reach"),
            Self::EvenPart => phrase!(language, "wording-even-part"),
            Self::OwnAmLimit => phrase!(language, "wording-own-limit"),
        }
    }
}

impl Value {
    pub fn text(self, figure: Figure) -> String {
        let rounded = |value: f32, parts: f64| (f64::from(value) * parts).round() / parts;
        match self {
            Self::Amount(amount) => figure(amount),
            Self::Number(number) => rounded(number, 1e4).to_string(),
            Self::Percent(percent) => format!("{}%", rounded(percent, 100.0)),
        }
    }
}

impl Expr {
    /// "capacity 1228 × factor 2".
    pub fn text(&self, language: Language, figure: Figure) -> String {
        let text = |part: &Self| part.text(language, figure);
        let operand = |part: &Self| match part {
            Self::Sum(_) => format!("({})", text(part)),
            _ => text(part),
        };
        match self {
            // These two speak for themselves, and their names are long.
            Self::Of(Quantity::MinimumAllocation | Quantity::MinimumPercent, value) => {
                value.text(figure)
            }
            Self::Of(name, value) => format!("{} {}", name.word(language), value.text(figure)),
            Self::Max(both) => format!("max({}, {})", text(&both[0]), text(&both[1])),
            Self::Min(both) => format!("min({}, {})", text(&both[0]), text(&both[1])),
            Self::Sum(both) => format!("{} + {}", text(&both[0]), text(&both[1])),
            Self::Times(both) => format!("{} × {}", operand(&both[0]), operand(&both[1])),
            Self::Over(both) => format!("{} ÷ {}", operand(&both[0]), operand(&both[1])),
            Self::RoundUp(inner) => text(inner) + phrase!(language, "wording-rounded-up"),
            Self::RoundDown(inner) => text(inner) + phrase!(language, "wording-rounded-down"),
        }
    }
}

impl Case {
    pub fn text(self, language: Language, figure: Figure) -> String {
        match self {
            Self::BelowCapacity { queue_used } => {
                let used = figure(queue_used);
                tr!(language, "wording-queue-uses-only", used)
            }
            Self::NoActiveUser => tr!(language, "wording-no-user-active"),
            Self::NoFactor => tr!(language, "wording-factor-off-1"),
            Self::NoGuarantee => tr!(language, "wording-nothing-guaranteed"),
            Self::Borrowed => tr!(language, "wording-label-shared"),
            Self::WholeQueue => tr!(language, "wording-but-at-most"),
        }
    }
}

impl Line {
    /// The formula, and why it is that one.
    pub fn text(&self, language: Language, figure: Figure) -> String {
        let formula = self.formula.text(language, figure);
        match self.case {
            Some(case) => formula + phrase!(language, "mark-comma") + &case.text(language, figure),
            None => formula,
        }
    }
}
