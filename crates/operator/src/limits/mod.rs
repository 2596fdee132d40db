//! What each queue really allows, as a table or as JSON.

mod json;
mod table;
mod trouble;

pub use json::to_json;
pub use table::{Units, to_table};
use trouble::Trouble;
use yarnscope_core::{
    error::{Problem, Result},
    policy::{Allowance, allowances_on, scale_of},
    scene::Run,
};

/// Which queues to show.
#[derive(clap::Args, Default)]
pub struct Selection {
    /// Only queues whose path holds this text, where * stands for anything; repeatable
    #[arg(long, visible_alias = "queue", value_name = "TEXT")]
    filter: Vec<String>,
    /// Only this many levels below root
    #[arg(long, value_name = "LEVELS", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Only queues with a problem, and what it is
    #[arg(long)]
    problems: bool,
    /// The limits on the nodes with this label [default: those without one]
    #[arg(long)]
    label: Option<String>,
}

struct Row {
    allowance: Allowance,
    troubles: Vec<Trouble>,
}

impl Selection {
    fn admits(&self, path: &str) -> bool {
        let holds = |pattern: &String| crate::config::holds_pattern(path, pattern);
        self.filter.is_empty() || self.filter.iter().any(holds)
    }

    /// Whether a queue may be shown without its parent.
    fn leaves_gaps(&self) -> bool {
        self.problems || !self.filter.is_empty()
    }

    /// The queues chosen, and how many there are in all.
    fn rows(&self, run: &Run) -> Result<(Vec<Row>, usize)> {
        let (label, labels) = (self.label.as_deref().unwrap_or(""), run.labels());
        if !label.is_empty() && labels.iter().all(|known| known.name != label) {
            let problem = Problem::new(say!("limits-no-node-no", label));
            return Err(problem.suggest(label, labels.iter().map(|known| &*known.name)));
        }
        let (all, scale) = (allowances_on(run, label), scale_of(run));
        // A queue that works on other nodes is not in trouble for having none of these.
        let is_meant_here =
            |queue: &Allowance| labels.is_empty() || queue.rules.guarantee.memory_mb > 0;
        if let Some(filter) =
            self.filter.first().filter(|_| !all.iter().any(|it| self.admits(&it.path)))
        {
            let name = |path: &'_ str| path.rsplit('.').next().unwrap_or(path).to_owned();
            let names: Vec<String> = all.iter().map(|it| name(&it.path)).collect();
            return Err(Problem::new(say!("limits-no-queues-path", filter))
                .suggest(&name(filter), names.iter().map(String::as_str)));
        }
        let count = all.len();
        let is_chosen = |queue: &Allowance| {
            self.admits(&queue.path) && self.depth.is_none_or(|depth| queue.depth < depth as usize)
        };
        let rows = (all.into_iter().filter(is_chosen)).map(|allowance| {
            let troubles = is_meant_here(&allowance).then(|| Trouble::all_of(&allowance, scale));
            Row { troubles: troubles.unwrap_or_default(), allowance }
        });
        Ok((rows.filter(|row| !(self.problems && row.troubles.is_empty())).collect(), count))
    }
}
