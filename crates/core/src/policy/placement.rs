//! Which queue the placement rules give an app.

use super::Site;
use crate::scene::{DEFAULT_QUEUE, Found, Kind, Otherwise, Rule, Submit, Target, Then, When};

/// Rules count from 0.
#[derive(Debug, PartialEq)]
pub enum Placed {
    AsNamed,
    In { rule: u32, path: String },
    Rejected { rule: u32, message: String },
}

struct Applicant<'a> {
    submit: &'a Submit,
    groups: Vec<&'a str>,
    default_queue: String,
    look_up: &'a dyn Fn(&str) -> Found,
}

pub fn place(site: &Site, submit: &Submit, look_up: &dyn Fn(&str) -> Found) -> Placed {
    let placement = &site.scheduler.placement;
    if placement.rules.is_empty() {
        return Placed::AsNamed;
    }
    let groups = placement.groups_of(&submit.user);
    let mut applicant = Applicant { submit, groups, default_queue: "root.default".into(), look_up };
    let applies = placement.overrides || submit.queue == DEFAULT_QUEUE;
    let mut rules = (0..).zip(&placement.rules);
    let placed = match site.release.has_flexible_queues() {
        true => rules.filter(|_| applies).find_map(|(index, rule)| applicant.follow(index, rule)),
        false => (rules.find(|(_, rule)| applicant.matches(&rule.when)))
            .and_then(|(index, rule)| applicant.map(index, rule, applies)),
    };
    placed.unwrap_or(Placed::AsNamed)
}

fn without_dots(name: &str) -> String {
    name.replace('.', "_dot_")
}

impl Applicant<'_> {
    fn matches(&self, when: &When) -> bool {
        match when {
            When::Anyone => true,
            When::User(user) => *user == self.submit.user || user == "%user",
            When::Group(group) => self.groups.contains(&&**group),
            When::App(app) => *app == self.submit.app || app == "%application",
        }
    }

    /// `None` leaves the app to the next rule.
    fn follow(&mut self, index: u32, rule: &Rule) -> Option<Placed> {
        let rejected = || {
            Placed::Rejected {
            rule: index,
            message: "Application submission have been rejected by a mapping rule. Please see the logs for details".into(),
        }
        };
        let otherwise = match &rule.then {
            _ if !self.matches(&rule.when) => Otherwise::Skip,
            Then::Default => match Target::of(&self.default_queue, self.look_up) {
                Target::Leaf(_) => Otherwise::Default,
                _ => rule.otherwise,
            },
            Then::Reject => Otherwise::Reject,
            Then::SetDefault(pattern) => {
                self.default_queue = self.fill(pattern);
                Otherwise::Skip
            }
            Then::Queue(pattern) => match Target::of(&self.fill(pattern), self.look_up) {
                Target::Leaf(path) => return Some(Placed::In { rule: index, path }),
                Target::Creatable(path) if rule.create => {
                    return Some(Placed::In { rule: index, path });
                }
                _ => rule.otherwise,
            },
        };
        match (otherwise, Target::of(&self.default_queue, self.look_up)) {
            (Otherwise::Skip, _) => None,
            (Otherwise::Default, Target::Leaf(path)) => Some(Placed::In { rule: index, path }),
            _ => Some(rejected()),
        }
    }

    /// The secondary group is the first that has a queue at its place in the path.
    fn fill(&self, pattern: &str) -> String {
        let mut path = String::new();
        for part in pattern.split('.') {
            let has_queue = |group: &String| {
                matches!((self.look_up)(&format!("{path}{group}")), Found::Queue { .. })
            };
            let name = match part {
                "%user" => without_dots(&self.submit.user),
                "%primary_group" => without_dots(self.groups[0]),
                "%secondary_group" => self.groups[1..]
                    .iter()
                    .map(|it| without_dots(it))
                    .find(has_queue)
                    .unwrap_or_default(),
                "%application" => self.submit.app.clone(),
                "%specified" if self.submit.queue == DEFAULT_QUEUE => String::new(),
                "%specified" => self.submit.queue.clone(),
                "%default" => self.default_queue.clone(),
                name => name.into(),
            };
            path = path + &name + ".";
        }
        path.pop();
        path
    }

    /// Hadoop 3.3 stops at the first mapping that matches. Where that leads nowhere, the app goes to
    /// the queue that it names.
    fn map(&self, index: u32, rule: &Rule, applies: bool) -> Option<Placed> {
        let Then::Queue(pattern) = &rule.then else { return None };
        let exists = |name: &&&str| matches!((self.look_up)(name), Found::Queue { .. });
        let is_group = matches!(rule.when, When::Group(_));
        let fill = |part: &str| match part {
            "%user" if !matches!(rule.when, When::User(_)) => Some(self.submit.user.clone()),
            "%primary_group" if !is_group => Some(self.groups[0].into()),
            "%secondary_group" if !is_group => {
                self.groups[1..].iter().find(exists).map(|&it| it.into())
            }
            name => Some(name.into()),
        };
        let (parent, leaf) = pattern
            .rsplit_once('.')
            .map_or((None, &**pattern), |(parent, leaf)| (Some(parent), leaf));
        let leaf = fill(leaf)?;
        let path = match parent {
            None => {
                let Found::Queue { path, .. } = (self.look_up)(&leaf) else { return None };
                path
            }
            Some(parent) => {
                let Found::Queue { path, creates, .. } = (self.look_up)(&fill(parent)?) else {
                    return None;
                };
                Some(format!("{path}.{leaf}"))
                    .filter(|path| creates == Some(Kind::Legacy) || exists(&&&**path))?
            }
        };
        (applies || self.submit.queue == leaf).then_some(Placed::In { rule: index, path })
    }
}
