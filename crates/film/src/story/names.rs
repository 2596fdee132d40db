//! Finding what a story step names, or saying what it probably meant.

use yarnscope_core::{
    error::{Problem, Result},
    scene::Spotlight,
    trace::{AppId, QueueId, Trace, UserId},
};

use super::{Focus, Inks, Target, words::Owner};

pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::new(say!("names-unknown", kind, name)).suggest(name, known)
}

pub fn pick<T: Copy>(kind: &str, name: &str, table: &[(&str, T)]) -> Result<T> {
    let found = table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value);
    found.ok_or_else(|| unknown(kind, name, table.iter().map(|(known, _)| *known)))
}

pub fn find_user(trace: &Trace, name: &str) -> Option<UserId> {
    trace.users.iter().position(|user| user == name).map(|index| UserId(index as u32))
}

pub fn find_app(trace: &Trace, name: &str) -> Option<AppId> {
    trace.apps.iter().position(|app| app.name == name).map(|index| AppId(index as u32))
}

pub fn user(trace: &Trace, name: &str) -> Result<UserId> {
    find_user(trace, name)
        .ok_or_else(|| unknown("user", name, trace.users.iter().map(String::as_str)))
}

pub fn app(trace: &Trace, name: &str) -> Result<AppId> {
    find_app(trace, name)
        .ok_or_else(|| unknown("app", name, trace.apps.iter().map(|app| &*app.name)))
}

/// By full path, or by a name that only one queue has.
pub fn queue(trace: &Trace, name: &str) -> Result<QueueId> {
    let queues = || (0..).map(QueueId).zip(&trace.queues);
    if let Some((id, _)) = queues().find(|(_, queue)| queue.path == name) {
        return Ok(id);
    }
    let named: Vec<_> = queues().filter(|(_, queue)| queue.name == name).collect();
    match named[..] {
        [(id, _)] => Ok(id),
        [(_, one), (_, other), ..] => Err(Problem::new(say!("names-several-queues-called", name))
            .help(say!("names-write-full-path", path = one.path, other_path = other.path))),
        [] if name.contains('.') => {
            Err(unknown("queue", name, queues().map(|(_, queue)| queue.path.as_str())))
        }
        [] => Err(unknown("queue", name, queues().map(|(_, queue)| queue.name.as_str()))),
    }
}

pub fn focus(trace: &Trace, spotlight: &Spotlight) -> Result<Focus> {
    Ok(Focus {
        span_ms: None,
        node: None,
        queue: spotlight.queue.as_deref().map(|name| queue(trace, name)).transpose()?,
        user: spotlight.user.as_deref().map(|name| user(trace, name)).transpose()?,
        app: spotlight.app.as_deref().map(|name| app(trace, name)).transpose()?,
        term: spotlight.term,
        part: spotlight.part,
    })
}

/// Parts `queue:etl` into its kind and its name.
pub fn with_kind(written: &str) -> (Option<&str>, &str) {
    match written.split_once(':') {
        Some((kind @ ("user" | "app" | "queue"), name)) => (Some(kind), name),
        _ => (None, written),
    }
}

/// The users and the queues that `text`, or one of its `values`, may name.
pub fn owners<'a, 't>(
    trace: &'a Trace,
    inks: &Inks,
    text: &'t str,
    values: impl Iterator<Item = &'t str>,
) -> Vec<Owner<'a>> {
    let text = String::from_iter(values.chain([text]));
    let users = (0..).map(UserId).zip(&trace.users).map(|(user, name)| Owner {
        name,
        ink: inks.user(user),
        target: Some(Target::User(user)),
        is_strong: false,
    });
    let leaves = (0..).map(QueueId).zip(&trace.queues).filter(|(_, queue)| queue.is_leaf);
    let queues = leaves.map(|(id, queue)| Owner {
        name: &queue.name,
        ink: inks.queue(id),
        target: Some(Target::Queue(id)),
        is_strong: true,
    });
    users.chain(queues).filter(|owner| text.contains(owner.name)).collect()
}
