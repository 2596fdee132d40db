use std::{
    fs::File,
    path::{Path, PathBuf},
};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Formula, Run, Step},
    source::{MAX_FILE_MB, bytes_from},
};
use yarnscope_host::output;
use yarnscope_operator::{config, config::Revision};
use yarnscope_words::Language;

use super::options::{RunOption, open_scene_as};

#[derive(clap::Args)]
pub struct Export {
    /// A scene file or a bundled name
    scene: PathBuf,
    /// The capacity-scheduler.xml to write. In one that exists, only the properties that differ change [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the queues as the scene's Set steps leave them, not as they start
    #[arg(long)]
    at_end: bool,
    #[command(flatten)]
    release: yarnscope_operator::config::ReleaseOption,
    #[command(flatten)]
    run: RunOption,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let mut scene = open_scene_as(&self.scene, self.release)?;
        let mut run = scene.runs.swap_remove(self.run.index_in(&scene)?);
        if run.queues.is_empty() {
            return Err(Problem::new(say!("export-run-no-queues", name = scene.name)));
        }
        if self.at_end {
            apply_sets(&mut run)?;
        }
        match self.output.as_deref().filter(|path| path.is_file()) {
            Some(path) => write_over(path, &run)?,
            None => write_anew(self.output.as_deref(), &run)?,
        }
        left_out(&run, Language::of_reader())
            .into_iter()
            .for_each(|problem| problem.warning().print());
        Ok(())
    }
}

fn write_anew(path: Option<&Path>, run: &Run) -> Result<()> {
    output::write_or_print(path, &config::to_xml(run))?;
    Problem::new(said!("export-configuration-no-acls"))
        .help(said!("export-keep-clusters-acls"))
        .warning()
        .print();
    Ok(())
}

fn write_over(path: &Path, run: &Run) -> Result<()> {
    output::check(path)?;
    // Not through `files`, which would make it an input.
    let file = File::open(path).map_err(|cause| output::cannot_write(path, cause))?;
    let bytes = bytes_from(&path.display().to_string(), file, MAX_FILE_MB)?;
    let Some(Revision { bytes, changes }) = Revision::of(path, &bytes, run)? else {
        return write_anew(Some(path), run);
    };
    let name = path.display();
    if changes.is_empty() {
        Problem::new(say!("export-already-these-settings", name)).note().print();
        return Ok(());
    }
    output::revise(path, &bytes)?.warn();
    let line = |(name, values): (String, [Option<String>; 2])| {
        let [before, after] = values.map(|value| value.unwrap_or_else(|| "—".into()));
        format!("{}: {before} → {after}", name.trim_start_matches(config::PREFIX))
    };
    let lines: Vec<String> = changes.into_iter().map(line).collect();
    Problem::new(say!("export-only-these-properties", name)).help(lines.join("\n")).note().print();
    Ok(())
}

fn apply_sets(run: &mut Run) -> Result<()> {
    for step in std::mem::take(&mut run.steps) {
        let Step::Set { queues: changes } = step else { continue };
        for change in changes {
            let queue = run.queue_mut(&change.path);
            queue.ok_or_else(|| Problem::new(said!("export-at-end-cannot")))?.apply(&change);
        }
    }
    Ok(())
}

/// What the run depends on and the file cannot hold.
fn left_out(run: &Run, language: Language) -> Vec<Problem> {
    let mut problems = Vec::new();
    let stock = config::site_properties(&Run::default());
    let changed = config::site_properties(run).into_iter().filter(|pair| !stock.contains(pair));
    let lines: Vec<String> = changed.map(|(name, value)| format!("{name}={value}")).collect();
    if !lines.is_empty() {
        let message = phrase!(language, "export-these-belong-yarn");
        problems.push(Problem::new(message).help(lines.join("\n")));
    }
    if run.steps.iter().any(|step| matches!(step, Step::Set { .. })) {
        problems.push(Problem::new(phrase!(language, "export-these-queues-they")));
    }
    if run.scheduler.fix_yarn_11396 || run.scheduler.user_limit_formula != Formula::Hadoop {
        problems.push(Problem::new(phrase!(language, "export-hadoop-no-setting")));
    }
    problems
}
