//! Replies of the ResourceManager's web services, in JSON or XML, whichever release wrote them and
//! whatever has been done to them since.

mod apps;
mod implied;
mod nodes;
mod scheduler;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use yarnscope_core::{
    error::{Problem, Result},
    source::Source,
};

pub use self::{apps::*, nodes::*, scheduler::*};
use super::Evidence;
use crate::config::{Element, body_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scheduler,
    Apps,
    Nodes,
    Metrics,
    Labels,
}

pub struct Reply {
    pub kind: Kind,
    pub source: Arc<Source>,
    pub document: Element,
}

impl Kind {
    /// What a reply of this kind has to say, also in what `jq` has left of it. `None` for any other.
    pub fn items_in(self, document: &Element) -> Option<Vec<&Element>> {
        let (list, mark) = match self {
            Self::Scheduler => {
                let outer = document.child("").unwrap_or(document);
                return Some(vec![
                    outer.child("scheduler").unwrap_or(outer).child("schedulerInfo")?,
                ]);
            }
            Self::Apps => ("apps", is_app as fn(&Element) -> bool),
            Self::Nodes => ("nodes", is_node as _),
            Self::Metrics => {
                ("clusterMetrics", (|it: &Element| it.child("activeNodes").is_some()) as _)
            }
            Self::Labels => {
                ("nodeLabelsInfo", (|it: &Element| it.child("exclusivity").is_some()) as _)
            }
        };
        // An empty list shows by nothing but its name.
        let is_list =
            document.name == list || document.child("").is_some_and(|it| it.child(list).is_some());
        Some(find(document, mark))
            .filter(|items| is_list && self != Self::Metrics || !items.is_empty())
    }
}

fn find(element: &Element, is_wanted: fn(&Element) -> bool) -> Vec<&Element> {
    match is_wanted(element) {
        true => vec![element],
        false => element.children.iter().flat_map(|child| find(child, is_wanted)).collect(),
    }
}

pub fn is_app(element: &Element) -> bool {
    element.text_of("id").is_some_and(|id| id.starts_with("application_"))
}

pub fn is_node(element: &Element) -> bool {
    element.child("availMemoryMB").is_some()
}

fn printable(owner: &Element, name: &str) -> Option<String> {
    let text = owner.text_of(name).filter(|text| !text.is_empty())?;
    Some(text.chars().take(400).map(|it| if it.is_control() { '?' } else { it }).collect())
}

/// A count, which Hadoop gives as -1 where there is none.
fn count(owner: &Element, name: &str) -> Option<i64> {
    owner.whole(name).filter(|count| *count >= 0).map(|count| count.min(i32::MAX.into()))
}

/// Whether the text opens as a reply.
pub fn is_announced(text: &str) -> bool {
    let body = body_of(text).1;
    let body = body.strip_prefix("<?xml").and_then(|it| it.split_once('>')).map_or(body, |it| it.1);
    let mut words =
        body.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let names = ["scheduler", "apps", "app", "nodes", "node", "clusterMetrics"];
    body.trim_start().starts_with(['{', '<']) && words.next().is_some_and(|it| names.contains(&it))
}

/// The refusal of a reply from any scheduler but ours, and the byte that names it.
pub fn other_scheduler(document: &Element) -> Option<(Problem, usize)> {
    let kind = Kind::Scheduler.items_in(document)?[0].child("type")?;
    let name = match kind.text.trim() {
        "fairScheduler" => "Fair",
        "fifoScheduler" => "FIFO",
        _ => return None,
    };
    let problem = Problem::new(say!("reply-cluster-runs-scheduler", name));
    Some((problem.help(said!("reply-yarnscope-models-capacity")), kind.byte))
}

impl Reply {
    /// `None` for any other text. Only for a reply is it an error to be malformed.
    pub fn read(source: &Arc<Source>) -> Result<Option<Self>> {
        let (start, body) = body_of(&source.text);
        let document = match body.chars().next() {
            Some('<') => Element::from_xml(body),
            Some('{' | '[') => Element::from_json(body),
            _ => return Ok(None),
        };
        let mut document = match document {
            Ok(document) => document,
            Err((cause, byte)) if is_announced(body) => {
                return Err(Problem::new(cause).discreetly_at(source, start + byte));
            }
            Err(_) => return Ok(None),
        };
        if let Some((problem, byte)) = other_scheduler(&document) {
            return Err(problem.discreetly_at(source, start + byte));
        }
        // JSON has an empty list as null, which leaves no element.
        let empty = document.children.iter_mut().find(|outer| outer.children.is_empty());
        if let Some(outer) = empty.filter(|_| is_announced(body) && body.starts_with('{')) {
            let name = body.split('"').nth(1).unwrap_or("").into();
            outer.children.push(Element { name, ..Element::default() });
        }
        let kinds = [Kind::Scheduler, Kind::Apps, Kind::Nodes, Kind::Metrics, Kind::Labels];
        let kind = kinds.into_iter().find(|kind| kind.items_in(&document).is_some());
        Ok(kind.map(|kind| Self { kind, source: source.clone(), document }))
    }

    pub fn items(&self) -> Vec<&Element> {
        self.kind.items_in(&self.document).unwrap_or_default()
    }

    pub fn apps(&self) -> usize {
        if self.kind == Kind::Apps { self.items().len() } else { 0 }
    }
}

impl Evidence {
    /// Says whether it is used. Lists of apps add up, as pages do. Of any other kind the first counts.
    pub(super) fn add_reply(&mut self, reply: Reply) -> bool {
        let is_known = self.replies.iter().any(|it| it.kind == reply.kind);
        let items = reply.items();
        match reply.kind {
            Kind::Apps => {
                let apps = self.apps.get_or_insert_default();
                let known = apps.len();
                apps.extend(items.into_iter().filter_map(LiveApp::read));
                // As numbers: the ResourceManager's start, and then the app's own.
                apps.sort_by_cached_key(|app| {
                    Vec::from_iter(app.id.split('_').map(|it| (it.len(), it.to_owned())))
                });
                apps.dedup_by(|later, first| later.id == first.id);
                if is_known && apps.len() == known {
                    return false;
                }
            }
            _ if is_known => return false,
            Kind::Scheduler => self.live = Live::read(&reply.document),
            Kind::Nodes => self.nodes = Some(LiveNode::read_all(&items)),
            Kind::Metrics => self.metrics = Some(Census::of_metrics(items[0])),
            Kind::Labels => {
                let shared = items.into_iter().filter(|it| it.number("exclusivity") == Some(false));
                self.shared_labels =
                    Some(shared.filter_map(|label| printable(label, "name")).collect());
            }
        }
        self.replies.push(reply);
        true
    }
}
