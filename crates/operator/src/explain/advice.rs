//! The next steps that messages and replies share. With no workload to play, none is proved.

use yarnscope_core::vocabulary::Verdict;
use yarnscope_words::Language;

use crate::snapshot::Resource;

/// What to change for a gate. `label` is that of the partition whose figures failed it.
pub fn for_gate(verdict: Verdict, label: Option<&str>, language: Language) -> String {
    let prefix = label.map_or(String::new(), |label| format!("accessible-node-labels.{label}."));
    match verdict {
        Verdict::QueueAmLimit => tr!(
            language,
            "Wait for one of the queue's apps to end, ask for a smaller AM, or raise the queue's {prefix}maximum-am-resource-percent, leaving room for the tasks.",
            "可以等队列里的某个应用结束、调小 AM，或调大队列的 {prefix}maximum-am-resource-percent（要给任务留出空间）。"
        ),
        Verdict::UserAmLimit => tr!(
            language,
            "Raise the queue's user-limit-factor or {prefix}maximum-am-resource-percent, or submit as another user.",
            "可以调大队列的 user-limit-factor 或 {prefix}maximum-am-resource-percent，或者换一个用户提交。"
        ),
        Verdict::UserLimit => tr!(
            language,
            "Raise the queue's user-limit-factor; if several users are active, its minimum-user-limit-percent.",
            "可以调大队列的 user-limit-factor；如果有多个活跃用户，则调大 minimum-user-limit-percent。"
        ),
        Verdict::QueueMaximum => tr!(
            language,
            "Raise the {prefix}maximum-capacity of the queue or of its parent, or wait for its work to end.",
            "可以调大该队列或其父队列的 {prefix}maximum-capacity，或者等队列里的作业结束。"
        ),
        Verdict::MaxParallelApps => tr!(
            language,
            "It starts when another app ends. To run more at once, raise max-parallel-apps: the queue's, a parent's or the user's.",
            "等别的应用结束后它就会启动。想同时运行更多应用，可以调大队列、父队列或用户的 max-parallel-apps。"
        ),
        Verdict::NoNodes => tr!(
            language,
            "No queue setting will help. See `yarn node -list -all` and the NodeManagers' logs.",
            "改队列配置没有用。请查看 `yarn node -list -all` 和 NodeManager 的日志。"
        ),
        _ => tr!(
            language,
            "Room comes when other work ends or is killed, by preemption, or with more nodes. Changing a limit frees nothing that is running.",
            "只有其他作业结束或被 kill、发生资源抢占，或者增加节点，才会腾出空间。修改上限不会释放正在运行的 container。"
        ),
    }
}

/// For a queue whose limit in a partition is 0.
pub fn for_no_share(label: Option<&str>, language: Language) -> String {
    match label {
        Some(label) => tr!(
            language,
            "Either the queue has no share of the label {label}, or no running node has that label. Set accessible-node-labels.{label}.capacity on the queue and on each ancestor, root included, and see `yarn node -list -showDetails`.",
            "要么队列在标签 {label} 下没有容量，要么没有运行中的节点带这个标签。请在该队列及其各级父队列（包括 root）上设置 accessible-node-labels.{label}.capacity，并查看 `yarn node -list -showDetails`。"
        ),
        None => tr!(
            language,
            "Either the queue's capacity, maximum-capacity or AM percent is 0, or every running node has a label. See `yarn queue -status QUEUE` and `yarn node -list -showDetails`.",
            "要么队列的 capacity、maximum-capacity 或 AM 比例为 0，要么所有运行中的节点都带了标签。请查看 `yarn queue -status 队列名` 和 `yarn node -list -showDetails`。"
        ),
    }
}

/// Says so where something other than memory binds.
pub fn for_resources(binding: &[Resource], language: Language) -> Option<String> {
    match binding.iter().find(|resource| !resource.is_modelled()).or(binding.first())? {
        Resource::Memory => None,
        Resource::Vcores => Some(tr!(
            language,
            "It is vcores that bind, not memory, as they can under DominantResourceCalculator.",
            "起限制作用的是 vcores 而不是内存；使用 DominantResourceCalculator 时会这样。"
        )),
        Resource::Other(name) => Some(tr!(
            language,
            "It is {name} that binds, which yarnscope does not simulate. Ask for less of it, or give the queue more.",
            "起限制作用的是 {name}，yarnscope 不模拟这种资源。请少申请一些，或给队列多分一些。"
        )),
    }
}

pub fn on_label(label: Option<&str>, language: Language) -> String {
    label.map_or(String::new(), |label| {
        tr!(language, " on the nodes labelled {label}", "（标签为 {label} 的节点）")
    })
}

pub fn simulate(language: Language) -> &'static str {
    language.pick(
        "For a tested value, run: yarnscope explain CONFIG --nodes ... --queue ...",
        "想得到经过模拟验证的取值，请运行：yarnscope explain 配置文件 --nodes ... --queue ...",
    )
}

pub fn fetch_scheduler(language: Language) -> &'static str {
    language.pick(
        "To settle it, save the ResourceManager's /ws/v1/cluster/scheduler and explain that file.",
        "要确定原因，请保存 ResourceManager 的 /ws/v1/cluster/scheduler，再对该文件运行 explain。",
    )
}

pub fn fetch_diagnostics(app: Option<&str>, language: Language) -> String {
    let app = app.unwrap_or("ID");
    tr!(
        language,
        "The cause is in the Diagnostics row of the app's page: yarn application -status {app} | yarnscope explain -",
        "原因在应用页面的 Diagnostics 一栏：yarn application -status {app} | yarnscope explain -"
    )
}

pub fn other_scheduler(language: Language) -> &'static str {
    language.pick(
        "This cluster runs the Fair Scheduler, and yarnscope simulates only the Capacity Scheduler.",
        "这个集群用的是 Fair Scheduler（公平调度器），yarnscope 只模拟容量调度器。",
    )
}
