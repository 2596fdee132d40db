//! How large a scene may be. Each limit is far above real use.

/// Levels of queues below root, and of files that include one another.
pub const MAX_DEPTH: usize = 24;
pub const MAX_RUNS: usize = 1_000;
/// Steps and queues that all of a scene's runs take `from` others.
pub const MAX_INHERITED: usize = 2_000_000;
pub const MAX_QUEUES: usize = 20_000;
pub const MAX_NODES: u64 = 100_000;
pub const MAX_APPS: usize = 100_000;
/// Tasks asked for by all of a run's apps.
pub const MAX_TASKS: u64 = 10_000_000;
pub const MAX_DAYS: u64 = 30;
pub const MAX_DURATION_MS: u64 = MAX_DAYS * 24 * 3600 * 1000;
/// `Set` steps times queues, since each `Set` recomputes every queue.
pub const MAX_QUEUE_REFRESHES: usize = 2_000_000;
/// Of one node or container.
pub const MAX_MEMORY_MB: u32 = 1 << 30;
pub const MAX_VCORES: u32 = 10_000;
pub const MAX_NAME_CHARS: usize = 255;
pub const MAX_LABELS: usize = 250;
/// Labels times queues and apps, each of which keeps figures for every label.
pub const MAX_LABEL_FIGURES: usize = 1_000_000;
pub const MAX_RULES: usize = 10_000;
