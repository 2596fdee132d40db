//! Reading and writing the settings of the cluster and of the scheduler as a whole.

use yarnscope_core::scene::{Calculator, Formula, NodeGroup, Preemption, Run};

use super::ClusterSetting;

/// The articles' two clusters, each of three nodes.
pub const CLUSTER_PRESETS_GB: [u32; 2] = [12, 27];

pub fn preset_nodes(total_gb: u32) -> Vec<NodeGroup> {
    vec![NodeGroup { count: 3, memory_mb: total_gb * 1024 / 3, vcores: 8, ..Default::default() }]
}

pub fn is_preset(run: &Run) -> bool {
    CLUSTER_PRESETS_GB.iter().any(|total_gb| run.cluster.nodes == preset_nodes(*total_gb))
}

impl ClusterSetting {
    /// Those that have an effect on `run`, in the panel's order.
    pub fn all_of(run: &Run) -> Vec<Self> {
        let counts_vcores = run.scheduler.resource_calculator == Some(Calculator::Dominant);
        let mut all = Vec::new();
        for group in 0..run.cluster.nodes.len() {
            all.extend([Self::NodeCount(group), Self::NodeMemory(group)]);
            all.extend(counts_vcores.then_some(Self::NodeVcores(group)));
        }
        all.extend([Self::MinimumAllocation, Self::Formula, Self::FixYarn11396, Self::Preemption]);
        if run.scheduler.preemption.is_some() {
            all.extend([Self::IntraQueuePreemption, Self::WaitBeforeKill]);
        }
        all.extend([Self::MaximumAllocation, Self::Calculator]);
        all
    }

    /// The articles' formula is for their clusters, and their fix for apps that keep containers.
    pub fn applies_to(self, run: &Run) -> bool {
        match self {
            Self::Formula => is_preset(run) || run.scheduler.user_limit_formula == Formula::Article,
            Self::FixYarn11396 => {
                run.scheduler.fix_yarn_11396
                    || run.submissions().any(|(_, app)| app.keep_containers)
            }
            _ => true,
        }
    }

    /// `None` for a group of nodes that the run does not have.
    pub(super) fn read(self, run: &Run) -> Option<f32> {
        let Run { cluster, scheduler, .. } = run;
        let preemption = scheduler.preemption.clone().unwrap_or_default();
        Some(match self {
            Self::NodeCount(group) => cluster.nodes.get(group)?.count as f32,
            Self::NodeMemory(group) => cluster.nodes.get(group)?.memory_mb as f32,
            Self::NodeVcores(group) => cluster.nodes.get(group)?.vcores as f32,
            Self::MinimumAllocation => cluster.minimum_allocation_mb as f32,
            Self::MaximumAllocation => cluster.maximum_allocation_mb as f32,
            Self::Calculator => {
                (scheduler.resource_calculator == Some(Calculator::Dominant)).into()
            }
            Self::Formula => (scheduler.user_limit_formula == Formula::Article).into(),
            Self::FixYarn11396 => scheduler.fix_yarn_11396.into(),
            Self::Preemption => scheduler.preemption.is_some().into(),
            Self::IntraQueuePreemption => preemption.intra_queue.into(),
            Self::WaitBeforeKill => preemption.max_wait_before_kill_ms as f32,
        })
    }

    /// A value that `script` has is written as it is there, so that the two are equal again.
    pub(super) fn write(self, run: &mut Run, script: &Run, value: f32) {
        let Run { cluster, scheduler, .. } = run;
        let (whole, is_on) = (value as u32, value != 0.0);
        let mut on_group = |group: usize, write: &dyn Fn(&mut NodeGroup)| {
            cluster.nodes.get_mut(group).into_iter().for_each(write);
        };
        let mut on_preemption = |write: &dyn Fn(&mut Preemption)| {
            scheduler.preemption.iter_mut().for_each(write);
        };
        match self {
            Self::NodeCount(group) => on_group(group, &|nodes| nodes.count = whole),
            Self::NodeMemory(group) => on_group(group, &|nodes| nodes.memory_mb = whole),
            Self::NodeVcores(group) => on_group(group, &|nodes| nodes.vcores = whole),
            Self::IntraQueuePreemption => on_preemption(&|it| it.intra_queue = is_on),
            Self::WaitBeforeKill => on_preemption(&|it| it.max_wait_before_kill_ms = whole.into()),
            Self::MinimumAllocation => cluster.minimum_allocation_mb = whole,
            Self::MaximumAllocation => cluster.maximum_allocation_mb = whole,
            Self::Calculator if self.read(script) == Some(value) => {
                scheduler.resource_calculator = script.scheduler.resource_calculator;
            }
            Self::Calculator => {
                scheduler.resource_calculator = is_on.then_some(Calculator::Dominant);
            }
            Self::Formula if is_on => scheduler.user_limit_formula = Formula::Article,
            Self::Formula => scheduler.user_limit_formula = Formula::Hadoop,
            Self::FixYarn11396 => scheduler.fix_yarn_11396 = is_on,
            Self::Preemption => {
                scheduler.preemption =
                    is_on.then(|| script.scheduler.preemption.clone().unwrap_or_default());
            }
        }
    }
}
