//! Finds in a picture what words and callouts point at.

use yarnscope_core::trace::Subject;

use super::{Rect, picture::Picture};
use crate::story::{Shot, Target};

impl Picture {
    /// Its most telling place comes first. Empty if the picture does not have it.
    pub fn places_of(&self, wanted: Target, shot: &Shot) -> Vec<Rect> {
        let trace = &*shot.trace;
        let where_is = |is_it: &dyn Fn(Subject) -> bool| {
            Vec::from_iter(
                self.targets.iter().filter(|target| is_it(target.1)).map(|target| target.0),
            )
        };
        let is_own = |subject| match (wanted, subject) {
            (Target::Node(node), _) => subject == Subject::Node(node),
            (Target::Container(id), _) => subject == Subject::Container(id),
            (Target::Containers(set), Subject::Container(id)) => set.holds(trace, id, shot.moment),
            (Target::Queue(queue), _) => subject == Subject::Queue(queue),
            (Target::User(user), Subject::User(_, shown)) => user == shown,
            (Target::App(app), _) => {
                subject == Subject::App(app) || subject == Subject::Request(app)
            }
            _ => false,
        };
        let stands_in = |subject| match (wanted, subject) {
            // Among very many nodes, a container is only a part of its node's bar.
            (Target::Container(id), _) => {
                subject == Subject::Node(trace.containers[id.index()].node)
            }
            (Target::App(app), Subject::Container(id)) => trace.containers[id.index()].app == app,
            (Target::User(user), Subject::Request(app)) => trace.apps[app.index()].user == user,
            _ => false,
        };
        let things = Vec::from_iter(
            self.things.iter().filter(|thing| thing.1 == wanted).map(|thing| thing.0),
        );
        [things, where_is(&is_own), where_is(&stands_in)]
            .into_iter()
            .find(|places| !places.is_empty())
            .unwrap_or_default()
    }
}
