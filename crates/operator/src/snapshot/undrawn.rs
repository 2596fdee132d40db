//! Requests that a scene cannot play. They are taken out, and judged by the replies' own figures.

use yarnscope_words::Language;

use super::{Ask, Live, Resource, Resources, apps::LiveApp, nodes::LiveNode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// GPUs or the like, of which too few are left.
    Spent,
    /// The same, of which some are.
    Unknown,
    NoNodeIsLargeEnough,
}

pub struct Cluster<'a> {
    pub nodes: &'a [LiveNode],
    pub live: Option<&'a Live>,
    pub language: Language,
}

impl Cluster<'_> {
    /// Takes such requests out of `app`, and says why the first waits.
    pub fn take_from(&self, app: &mut LiveApp) -> Option<(Obstacle, String)> {
        let am = (app.am_size.clone().filter(|_| !app.has_am())).map(|size| Ask {
            size,
            count: 1,
            label: app.am_label.clone(),
        });
        let mut first = am.and_then(|am| self.judge(&app.id, &app.queue, &am, true));
        app.asks.retain(|ask| {
            let found = self.judge(&app.id, &app.queue, ask, false);
            let is_playable = found.is_none();
            first = first.take().or(found);
            is_playable
        });
        first
    }

    fn judge(&self, app: &str, queue: &str, ask: &Ask, is_am: bool) -> Option<(Obstacle, String)> {
        let language = self.language;
        let others: Vec<Resource> =
            ask.size.kinds().filter(|it| !it.is_modelled()).cloned().collect();
        let is_too_large = |node: &LiveNode| !ask.size.amount().is_within(node.total.amount());
        let (obstacle, cause) = if !others.is_empty() {
            self.shortage(queue, ask, &others)
        } else if !is_am && !self.nodes.is_empty() && self.nodes.iter().all(is_too_large) {
            let cause = phrase!(language, "undrawn-no-running-node");
            (Obstacle::NoNodeIsLargeEnough, cause.into())
        } else {
            return None;
        };
        let (count, size) = (ask.count, ask.size.show_all(language));
        let reason = tr!(language, "undrawn-waits-container", app, count, size, cause);
        Some((obstacle, reason))
    }

    fn shortage(&self, queue: &str, ask: &Ask, others: &[Resource]) -> (Obstacle, String) {
        let (language, label) = (self.language, ask.label.as_deref().unwrap_or(""));
        let lacks = |total: &Resources, used: &Resources| {
            others.iter().any(|it| total.get(it) - used.get(it) < ask.size.get(it))
        };
        let nodes = || self.nodes.iter().filter(|node| node.label == label);
        let knows_nodes = nodes().any(|node| node.total.has(&others[0]));
        let sum = |part: fn(&LiveNode) -> &Resources| {
            nodes().fold(Resources::default(), |sum, node| &sum + part(node))
        };
        let figures = match knows_nodes {
            true => Some((sum(|it| &it.total), sum(|it| &it.used))),
            false => self.live.and_then(|live| {
                Some((live.totals.get(label)?.clone(), live.used.get(label)?.clone()))
            }),
        };
        if let Some((total, used)) = figures.filter(|(total, _)| total.has(&others[0]))
            && (lacks(&total, &used) || knows_nodes && nodes().all(|it| lacks(&it.total, &it.used)))
        {
            let [all, taken] = [&total, &used].map(|it| it.show(others, language));
            let cause = match all == taken {
                true => tr!(language, "undrawn-all-use", all),
                false => tr!(language, "undrawn-use-no-node", taken, all),
            };
            return (Obstacle::Spent, cause);
        }
        let lineage = self.live.into_iter().flat_map(|live| {
            live.leaves().filter(|leaf| leaf.path == queue).flat_map(|leaf| live.lineage(leaf))
        });
        for queue in lineage {
            if let (Some(maximum), Some(usage)) = (queue.maximum.get(label), queue.usage.get(label))
                && maximum.has(&others[0])
                && lacks(maximum, &usage.used)
            {
                let [most, used] = [maximum, &usage.used].map(|it| it.show(others, language));
                let path = &queue.path;
                let cause = tr!(language, "undrawn-holds-maximum", path, used, most);
                return (Obstacle::Spent, cause);
            }
        }
        let cause = phrase!(language, "undrawn-only-memory-vcores");
        (Obstacle::Unknown, cause.into())
    }
}
