//! Scene files: their types, syntax and checks.

mod capacity;
mod check;
mod derived;
mod dial;
mod framing;
mod labels;
pub mod limits;
mod load;
mod material;
mod outline;
mod shelf;

mod patch;
mod placement;
mod punctuation;
mod queue;
mod release;
mod rule_text;
mod run;
mod seen;
mod setting;
mod standing;
mod step;
mod syntax;
mod telling;
mod term;
#[cfg(test)]
mod tests;
mod tidy;
mod value;
mod whole;

pub use capacity::*;
pub use check::*;
pub use derived::Deriver;
pub use dial::*;
pub use framing::*;
pub use labels::*;
pub use material::*;
pub use outline::Key;
pub use patch::Patch;
pub use placement::*;
pub use punctuation::full_width_markup;
pub use queue::*;
pub use release::Release;
pub use run::*;
pub use seen::{Doubt, Fate, Seen};
pub use setting::{Inherits, Row, Scope, Stops};
pub use shelf::*;
pub use standing::*;
pub use step::*;
pub use syntax::{Entry, SceneFile, looks_like_scene};
pub use telling::*;
pub use term::Term;
pub use value::*;
pub use whole::*;
