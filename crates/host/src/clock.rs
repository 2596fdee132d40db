//! The wall clock. The standard library's panics in a browser, so nothing else may read it.

pub use web_time::Instant;
