//! Writing a scene as a person would: defaults left out, one queue or step a line.

use std::{collections::HashSet, ops::Range};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Branding, Cluster, Queue, Run, Scene, Scheduler, Step, Submit,
    outline::Outline,
    syntax::{VERSION, dialect},
};

impl Scene {
    /// A file that needs no other, and reopens to equal runs.
    pub fn to_ron(&self) -> String {
        let mut lines = Lines::default();
        lines.nest("Scene(", ")", |lines| {
            lines.push(&format!("version: {VERSION},"));
            if let Some(title) = &self.title {
                lines.push(&format!("title: {},", tidy(title)));
            }
            let Branding { logo, light_logo, accent, colours, language } = &self.branding;
            for (field, value) in [
                ("logo", logo),
                ("light_logo", light_logo),
                ("accent", accent),
                ("language", language),
            ] {
                value.iter().for_each(|value| lines.push(&format!("{field}: {},", tidy(value))));
            }
            if !colours.is_empty() {
                lines.push(&format!("colours: {},", tidy(colours)));
            }
            match &self.runs[..] {
                [only] => write_run(lines, only),
                runs => {
                    lines.nest("runs: [", "],", |lines| self.write_runs(lines, 0..runs.len(), 0))
                }
            }
        });
        lines.text
    }

    /// Keeps the runs of an included file in a `Group` where their names could be confused.
    fn write_runs(&self, lines: &mut Lines, runs: Range<usize>, depth: usize) {
        let mut names = HashSet::new();
        let are_names_unique =
            self.runs.iter().filter_map(|run| run.name.as_ref()).all(|name| names.insert(name));
        let group_of = |run: usize| self.scope_of(run).get(depth).filter(|_| !are_names_unique);
        let mut next = runs.start;
        while next < runs.end {
            let first = next;
            if let Some(group) = group_of(first) {
                next += (first..runs.end).take_while(|run| group_of(*run) == Some(group)).count();
                lines
                    .nest("Group([", "]),", |lines| self.write_runs(lines, first..next, depth + 1));
            } else {
                next += 1;
                lines.nest("Run(", "),", |lines| write_run(lines, &self.runs[first]));
            }
        }
    }
}

#[derive(Default)]
struct Lines {
    text: String,
    depth: usize,
}

impl Lines {
    fn push(&mut self, line: &str) {
        self.text.extend([&"    ".repeat(self.depth), line, "\n"]);
    }

    fn nest(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.push(open);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.push(close);
    }
}

fn write_run(lines: &mut Lines, run: &Run) {
    if let Some(name) = &run.name {
        lines.push(&format!("name: {},", tidy(name)));
    }
    if let Some(release) = &run.hadoop {
        lines.push(&format!("hadoop: {},", tidy(release)));
    }
    if !run.queues.is_empty() || run.cluster != Cluster::default() {
        // Other readers of the format expect `nodes`, even when it is empty.
        let cluster = tidy(&run.cluster);
        let cluster = if cluster == "()" { "(nodes: [])" } else { &cluster };
        lines.push(&format!("cluster: {cluster},"));
    }
    if run.scheduler != Scheduler::default() {
        lines.push(&format!("scheduler: {},", tidy(&run.scheduler)));
    }
    if !run.queues.is_empty() {
        lines.nest("queues: [", "],", |lines| write_queues(lines, &run.queues));
    }
    lines.nest("steps: [", "],", |lines| {
        run.steps.iter().for_each(|step| lines.push(&format!("{},", tidy_step(step))));
    });
}

/// A snapshot's lists are long, so their items are tidied one by one.
fn tidy_step(step: &Step) -> String {
    fn list<T: Serialize + DeserializeOwned + PartialEq>(items: &[T]) -> String {
        format!("[{}]", items.iter().map(tidy).collect::<Vec<_>>().join(", "))
    }
    match step {
        Step::Offered(offers) => format!("Offered({})", list(offers)),
        // A day's log has too many to try each field, and their types leave the defaults out.
        Step::Submit(Submit { seen: Some(_), .. }) => one_line(step),
        Step::Submit(submit @ Submit { standing: Some(standing), .. }) => {
            let own = tidy(&Step::Submit(Submit { standing: None, ..submit.clone() }));
            let lists = [("holds", &standing.holds), ("reserves", &standing.reserves)];
            let lists = lists.iter().filter(|(_, items)| !items.is_empty());
            let lists = lists.map(|(name, items)| format!("{name}: {}", list(items)));
            let parts: Vec<String> = standing
                .activated
                .then(|| "activated: true".into())
                .into_iter()
                .chain(lists)
                .collect();
            format!("{}, standing: ({}))", &own[..own.len() - 1], parts.join(", "))
        }
        _ => tidy(step),
    }
}

fn write_queues(lines: &mut Lines, queues: &[Queue]) {
    for queue in queues {
        let own = tidy(&Queue { queues: Vec::new(), ..queue.clone() });
        if queue.queues.is_empty() {
            lines.push(&format!("{own},"));
        } else {
            let open = format!("{}, queues: [", &own[..own.len() - 1]);
            lines.nest(&open, "]),", |lines| write_queues(lines, &queue.queues));
        }
    }
}

/// One line of RON. A field is left out when the line reads back equal without it, so this needs
/// to know no type's defaults.
fn tidy<T: Serialize + DeserializeOwned + PartialEq>(value: &T) -> String {
    let full = one_line(value);
    let Some(outline) = Outline::of(&full) else { return full };
    let mut fields = Vec::new();
    gather_fields(&outline, &mut fields);
    let mut left_out = HashSet::new();
    for field in fields {
        left_out.insert(field);
        let shorter = dialect().from_str::<T>(&render(&full, &outline, &left_out));
        if shorter.ok().as_ref() != Some(value) {
            left_out.remove(&field);
        }
    }
    render(&full, &outline, &left_out)
}

fn one_line(value: &impl Serialize) -> String {
    let layout = ron::ser::PrettyConfig::new().depth_limit(0);
    dialect().to_string_pretty(value, layout).expect("scene types are plain data")
}

/// Each field is known by the byte at which it starts.
fn gather_fields(outline: &Outline, fields: &mut Vec<usize>) {
    for part in &outline.parts {
        fields.extend(part.name.is_some().then_some(part.start));
        gather_fields(part, fields);
    }
}

fn render(full: &str, outline: &Outline, left_out: &HashSet<usize>) -> String {
    let (Some(first), Some(last)) = (outline.parts.first(), outline.parts.last()) else {
        let text = &full[outline.start..outline.value.end];
        // Only a number can end so: a string ends with its quote.
        return text.strip_suffix(".0").unwrap_or(text).into();
    };
    let kept = outline.parts.iter().filter(|part| !left_out.contains(&part.start));
    let parts: Vec<String> = kept.map(|part| render(full, part, left_out)).collect();
    let (open, close) =
        (&full[outline.start..first.start], &full[last.value.end..outline.value.end]);
    [open, &parts.join(", "), close].concat()
}
