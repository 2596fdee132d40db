//! Hadoop's messages about an app that is not running. Their spacing is Hadoop's too.

use super::{
    AppId, Moment, NodeId, Status, Trace,
    history::{Note, Remark},
};
use crate::policy::Amount;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// `allowed` is the maximum allocation, cut down to the largest node.
    AmTooLarge {
        request: Amount,
        allowed: Amount,
        configured: Amount,
    },
    /// The queue may not use the AM's label.
    LabelDenied,
    /// `AppInfo::rule` names the placement rule.
    ByRule,
    /// The queue is unknown, ambiguous or a parent, or could not be created.
    NoSuchLeaf,
    ClusterFull,
    QueueStopped,
    QueueFull {
        apps: usize,
    },
    UserFull {
        apps: i32,
    },
}

impl Trace {
    pub fn rejection(&self, app: AppId) -> Option<Rejection> {
        self.history.apps[app.index()].rejection
    }

    /// Hadoop's diagnostics for the app, word for word; `None` where it has none from the scheduler.
    ///
    /// Hadoop rewrites the message at every heartbeat that examines the app. This is the latest one
    /// at the end of a `Wait`, and within a `Wait` the one of the app's latest entry.
    pub fn diagnostics(&self, app: AppId, moment: Moment) -> Option<String> {
        let history = &self.history.apps[app.index()];
        match history.states.at(moment.seq)?.status {
            Status::Running | Status::Finished | Status::Killed => return None,
            Status::Rejected => return Some(self.rejected(app, self.rejection(app)?)),
            _ => {}
        }
        match *history.notes.at(moment)? {
            Note::Nothing => None,
            Note::Held(reason) => Some(self.held(app, reason, moment)),
            Note::Activated { remark, queue_used, seq } => {
                Some(self.activated(app, remark, queue_used, seq))
            }
            Note::Assigned => Some(
                "Scheduler has assigned a container for AM, waiting for AM container to be launched"
                    .into(),
            ),
        }
    }

    fn rejected(&self, app: AppId, rejection: Rejection) -> String {
        let info = &self.apps[app.index()];
        let queue = &self.queues[info.queue.index()].path;
        let denied = format!("org.apache.hadoop.security.AccessControlException: Queue {queue}");
        let submission =
            format!("accept submission of application: application_0_{:04}", app.0 + 1);
        match rejection {
            Rejection::AmTooLarge { request, allowed, configured } => format!(
                "Invalid resource request! Cannot allocate containers as requested resource is \
                 greater than maximum allowed allocation. Requested resource type=[{}], Requested \
                 resource={request}, maximum allowed allocation={allowed}, please note that maximum \
                 allowed allocation is calculated by scheduler based on maximum resource of \
                 registered NodeManagers, which might be less than configured maximum \
                 allocation={configured}",
                if request.memory_mb > allowed.memory_mb { "memory-mb" } else { "vcores" }
            ),
            Rejection::LabelDenied | Rejection::ByRule | Rejection::NoSuchLeaf => {
                self.history.apps[app.index()].rejection_message.clone().unwrap_or_default()
            }
            Rejection::ClusterFull => {
                format!("Maximum system application limit reached,cannot {submission}")
            }
            Rejection::QueueStopped => format!("{denied} is STOPPED. Cannot {submission}"),
            Rejection::QueueFull { apps } => {
                format!("{denied} already has {apps} applications, cannot {submission}")
            }
            Rejection::UserFull { apps } => {
                let user = &self.users[info.user.index()];
                format!(
                    "{denied} already has {apps} applications from user {user} cannot {submission}"
                )
            }
        }
    }

    fn details(&self, app: AppId) -> String {
        let label = &*self.partitions[self.apps[app.index()].partitions[0].index()].label;
        format!(
            " Details : AM Partition = {}",
            if label.is_empty() { "<DEFAULT_PARTITION>" } else { label }
        )
    }

    fn held(&self, app: AppId, reason: Status, moment: Moment) -> String {
        let (am, details) = (self.counted_am(app, moment.seq), self.details(app));
        let pass = self.last_pass_over(app, moment);
        let figures = self.am_check_in(pass, app, am);
        // An app that joined an empty cluster was in no pass.
        let am_used =
            if reason == Status::NoNodes { pass.am_used } else { figures.queue_wanted - am };
        let reason = match reason {
            Status::QueueAmLimit => "Queue's AM resource limit exceeded.",
            Status::UserAmLimit => "User's AM resource limit exceeded.",
            _ => "Skipping AM assignment as cluster resource is empty.",
        };
        format!(
            "Application is added to the scheduler and is not yet activated. {reason} {details}; \
             AM Resource Request = {am}; Queue Resource Limit for AM = {}; User AM Resource Limit \
             of the queue = {}; Queue AM Resource Usage = {};",
            figures.queue_limit.limit, figures.user_limit.limit, am_used,
        )
    }

    fn activated(&self, app: AppId, remark: Remark, queue_used: Amount, seq: u32) -> String {
        let info = &self.apps[app.index()];
        let has_shares = remark != Remark::BeforeShares;
        let remark = match remark {
            Remark::None | Remark::BeforeShares => String::new(),
            Remark::UserLimit { .. } if !self.release.states_the_user_limit() => {
                "User capacity has reached its maximum limit.".into()
            }
            Remark::UserLimit { limit, used } => format!(
                "User capacity has reached its maximum limit, user limit is {limit}, resource used \
                 by {} is {}.",
                self.users[info.user.index()],
                used.map_or("null".into(), |used| used.to_string()),
            ),
            Remark::PassedOver { node, free, is_for_sharing } => format!(
                "{} Last Node which was processed for the application : {} ( Partition : [{}], Total \
                 resource : {}, Available resource : {free} ).",
                if is_for_sharing {
                    "Skipping assigning to Node in Ignore Exclusivity mode. "
                } else {
                    ""
                },
                address(node),
                self.partitions[self.nodes[node.index()].partition.index()].label,
                self.nodes[node.index()].total,
            ),
        };
        let (rules, details) =
            (self.rules_in(info.queue, info.partitions[0], seq), self.details(app));
        let (whole, used_share) = (rules.whole, rules.share_used(queue_used, self.scale()));
        let (share, maximum_share) =
            if has_shares { (rules.share, rules.maximum_share) } else { (0.0, 1.0) };
        let percent =
            |share, is_undefined| java_percent(if is_undefined { f32::NAN } else { share });
        format!(
            "Application is Activated, waiting for resources to be assigned for AM. {remark}\
             {details} ; Partition Resource = {whole} ; Queue's Absolute capacity = {} % ; \
             Queue's Absolute used capacity = {} % ; Queue's Absolute max capacity = {} % ; Queue's \
             capacity (absolute resource) = {} ; Queue's used capacity (absolute resource) = \
             {queue_used} ; Queue's max capacity (absolute resource) = {} ;",
            percent(share, rules.shares_are_undefined[0]),
            java_percent(used_share),
            percent(maximum_share, rules.shares_are_undefined[1]),
            rules.guarantee,
            rules.maximum,
        )
    }
}

/// A scene's nodes have no host names. These are the addresses they have when played on Hadoop.
fn address(node: NodeId) -> String {
    format!("127.1.{}.{}:8041", node.0 / 250, node.0 % 250 + 1)
}

/// Java always prints a decimal point, and an exponent below a thousandth.
fn java_percent(fraction: f32) -> String {
    let percent = fraction * 100.0;
    if percent == 0.0 || percent >= 1e-3 {
        // Between two shortest forms that are equally near, Java takes the even one.
        let shortest = format!("{percent:?}");
        let places = shortest.rsplit_once('.').map_or(1, |(_, decimals)| decimals.len());
        let even = format!("{percent:.places$}");
        return if even.parse() == Ok(percent) { even } else { shortest };
    }
    let text = format!("{percent:E}");
    if text.contains('.') { text } else { text.replace('E', ".0E") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_percentage_is_printed_as_java_prints_it() {
        let printed = [0.0, 0.25, 532.0 / 20_480.0, 1e-6].map(super::java_percent);
        assert_eq!(printed, ["0.0", "25.0", "2.5976562", "1.0E-4"]);
    }
}
