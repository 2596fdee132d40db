//! Scene files: their types, reading and checking.

pub mod bundled;
mod load;
mod run;
mod step;
mod telling;

pub use load::*;
pub use run::*;
pub use step::*;
pub use telling::*;
