//! Other names for a run's queues and users, which shuffle Java's hash tables and change nothing else.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use regex::Regex;

use crate::scene::{Queue, Run, Step};

/// Each number gives other names.
#[derive(Clone, Copy)]
pub struct Renaming(pub u64);

impl Renaming {
    pub fn of_run(self, run: &Run) -> Run {
        let mut run = run.clone();
        self.rename_queues(&mut run.queues);
        for step in &mut run.steps {
            match step {
                Step::Submit(submit) => {
                    submit.user = self.of_name(&submit.user);
                    submit.queue = self.of_path(&submit.queue);
                }
                Step::Set { queues } => self.rename_queues(queues),
                _ => {}
            }
        }
        run
    }

    /// Puts the first names back into a trace.
    pub fn undo(trace: &str) -> String {
        static TAG: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("_z[0-9]+z_").expect("it is valid"));
        TAG.replace_all(trace, "").into_owned()
    }

    fn rename_queues(self, queues: &mut [Queue]) {
        for queue in queues {
            queue.name = self.of_path(&queue.name);
            queue.path = self.of_path(&queue.path);
            let weights = queue.user_weights.iter();
            queue.user_weights =
                weights.map(|(user, &weight)| (self.of_name(user), weight)).collect();
            self.rename_queues(&mut queue.queues);
        }
    }

    fn of_path(self, path: &str) -> String {
        let rename =
            |name: &str| if matches!(name, "" | "root") { name.into() } else { self.of_name(name) };
        path.split('.').map(rename).collect::<Vec<String>>().join(".")
    }

    fn of_name(self, name: &str) -> String {
        let mut hasher = DefaultHasher::new();
        (self.0, name).hash(&mut hasher);
        format!("{name}_z{}z_", hasher.finish() % 100_000)
    }
}
