//! Finding what a story step names, or saying what it probably meant.

use yarnscope_core::{
    error::{Problem, Result},
    scene::Spotlight,
    trace::{AppId, QueueId, Trace, UserId},
};

use super::Focus;

pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem::new(say!("names-unknown", kind, name)).suggest(name, known)
}

pub fn pick<T: Copy>(kind: &str, name: &str, table: &[(&str, T)]) -> Result<T> {
    let found = table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value);
    found.ok_or_else(|| unknown(kind, name, table.iter().map(|(known, _)| *known)))
}

pub fn user(trace: &Trace, name: &str) -> Result<UserId> {
    let names = || trace.users.iter().map(String::as_str);
    let index = names().position(|user| user == name);
    index.map(|index| UserId(index as u32)).ok_or_else(|| unknown("user", name, names()))
}

pub fn app(trace: &Trace, name: &str) -> Result<AppId> {
    let names = || trace.apps.iter().map(|app| app.name.as_str());
    let index = names().position(|app| app == name);
    index.map(|index| AppId(index as u32)).ok_or_else(|| unknown("app", name, names()))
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

/// The same focus in another version of the run, where ids may have moved.
pub fn refocus(focus: Focus, from: &Trace, to: &Trace) -> Focus {
    Focus {
        queue: focus.queue.and_then(|id| queue(to, &from.queues[id.index()].path).ok()),
        user: focus.user.and_then(|id| user(to, &from.users[id.index()]).ok()),
        app: focus.app.and_then(|id| app(to, &from.apps[id.index()].name).ok()),
        ..focus
    }
}
