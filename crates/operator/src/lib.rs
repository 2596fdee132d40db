//! An operator's evidence (configurations, replies and logs), and the answers that follow from it.

#[macro_use]
extern crate yarnscope_words;

pub mod config;
pub mod evidence;
pub mod explain;
pub mod limits;
pub mod load;
pub mod replay;
pub mod report;
pub mod snapshot;
