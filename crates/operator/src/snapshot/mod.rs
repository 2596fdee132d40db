//! A real cluster as it is now, made into a scene or saved as a folder.

#[cfg(not(target_family = "wasm"))]
mod anonymous;
mod differences;
mod packing;
mod queues;
mod rebuild;
#[cfg(not(target_family = "wasm"))]
mod saving;
mod stand_ins;
mod steps;
#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub use self::anonymous::{Anonymity, anonymise_run};
pub use self::{rebuild::Rebuilt, stand_ins::Accounts};
