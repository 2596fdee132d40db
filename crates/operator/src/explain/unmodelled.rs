//! What a configuration sets and the simulation leaves out, where that bears on the answer.

use yarnscope_core::{
    scene::{Topic, Unmodelled},
    vocabulary::Verdict,
};
use yarnscope_words::Language;

use super::Explanation;

const MOST_NAMED: usize = 3;

/// Whether the simulated verdict is then about some other cluster than the real one.
fn decides(setting: &Unmodelled) -> bool {
    setting.topic == Topic::Scheduler || setting.property.ends_with("default-node-label-expression")
}

fn bears_on(setting: &Unmodelled, queue: &str) -> bool {
    let is_below = |above: &String| {
        queue.strip_prefix(above).is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    setting.queue.as_ref().is_none_or(is_below)
}

fn consequence(topic: Topic, language: Language) -> Option<&'static str> {
    let (english, chinese) = match topic {
        Topic::Scheduler => ("another scheduler decides there", "那里由别的调度器做决定"),
        Topic::Labels => (
            "an app on labelled nodes meets that label's limits instead",
            "运行在带标签节点上的应用受该标签的上限约束",
        ),
        Topic::Resources => {
            ("an app that asks for such a resource may wait for it", "申请这类资源的应用可能要等它")
        }
        Topic::Placement => ("an app may be placed in another queue", "应用可能被放到别的队列"),
        Topic::Acls => {
            ("an app may be rejected for lack of permission", "应用可能因为没有权限而提交被拒")
        }
        Topic::MaximumAllocation => {
            ("a large container may be refused", "较大的 container 可能不被接受")
        }
        Topic::Priority => {
            ("free room may go to another app first", "空出的资源可能先分给别的应用")
        }
        Topic::Lifetime | Topic::Preemption | Topic::Other => return None,
    };
    Some(language.pick(english, chinese))
}

impl Explanation {
    /// Says first what is left out in `queues`, which are the apps', and withdraws the verdicts that it decides.
    pub fn allow_for(&mut self, left_out: &[Unmodelled], queues: &[String], language: Language) {
        let mut bearing: Vec<&Unmodelled> =
            left_out.iter().filter(|it| queues.iter().any(|queue| bears_on(it, queue))).collect();
        bearing.sort_by_key(|it| (it.topic != Topic::Scheduler, it.topic as u8, !decides(it)));
        let lines =
            bearing.chunk_by(|left, right| left.topic == right.topic).filter_map(|settings| {
                let consequence = consequence(settings[0].topic, language)?;
                let names: Vec<&str> =
                    settings.iter().take(MOST_NAMED).map(|it| it.property.as_str()).collect();
                let names = yarnscope_core::error::printable(&names.join(", ")).into_owned();
                Some(tr!(
                    language,
                    "Not simulated: {names}. So {consequence}.",
                    "未模拟：{names}。因此{consequence}。"
                ))
            });
        self.assumptions.splice(..0, lines);
        for finding in &mut self.findings {
            let queue = finding.queue.as_deref().unwrap_or("");
            if bearing.iter().any(|it| decides(it) && bears_on(it, queue)) {
                finding.possible =
                    vec![std::mem::replace(&mut finding.verdict, Verdict::Unmodelled)];
                (finding.fix, finding.proof, finding.now, finding.plan) = Default::default();
                finding.notes = vec![tr!(
                    language,
                    "That is so only without what is left out, which decides here. The app's Diagnostics, or /ws/v1/cluster/scheduler, have Hadoop's own figures.",
                    "以上结论不含未模拟的配置，而它在这里起决定作用。应用的诊断信息或 /ws/v1/cluster/scheduler 里有 Hadoop 自己的数据。"
                )];
            }
        }
        if self.findings.iter().all(|finding| finding.plan.is_none()) {
            self.plan = None;
        }
    }
}
