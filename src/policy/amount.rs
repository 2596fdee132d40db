//! Hadoop's `Resource`, and its arithmetic.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amount {
    pub memory_mb: i64,
    pub vcores: i64,
}
