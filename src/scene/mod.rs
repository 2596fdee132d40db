//! Scene files: their types, reading and checking.

pub mod bundled;
mod capacity;
mod check;
pub mod limits;
mod load;
mod outline;
mod run;
mod step;
mod syntax;
mod telling;
#[cfg(test)]
mod tests;
mod tidy;

pub use capacity::*;
pub use check::*;
pub use load::*;
pub use outline::Key;
pub use run::*;
pub use step::*;
pub use syntax::looks_like_scene;
pub use telling::*;
