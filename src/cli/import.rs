use std::path::PathBuf;

use yarnscope_core::{
    error::{Problem, Result},
    source::MAX_FILE_MB,
};
use yarnscope_host::files;
use yarnscope_operator::{
    config::ClusterOptions,
    evidence::{Evidence, Intake},
    replay::Window,
    snapshot::{self, Anonymity},
};
use yarnscope_words::Language;

#[derive(clap::Args)]
pub struct Import {
    /// The ResourceManager's logs, plain or gzipped, or a reply of /ws/v1/cluster/apps. Or
    /// capacity-scheduler.xml, an Ambari, Cloudera Manager or EMR export, or a snapshot's folder or URL
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The scheduler configuration that the logs' cluster ran with [default: what their start lists]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    window: Window,
    #[command(flatten)]
    cluster: ClusterOptions,
    #[command(flatten)]
    anonymity: Anonymity,
    /// The scene to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let language = Language::of_reader();
        let wants_past = self.config.is_some() || self.window.from.or(self.window.to).is_some();
        let mut evidence =
            Evidence::read(&self.inputs, &Intake { language, wants_past, ..Intake::default() })?;
        if let Some(config) = &self.config {
            evidence.queues = Some(files::read_or_stdin(config)?);
        }
        if evidence.is_scene() {
            evidence.to_scene(&ClusterOptions::default(), language)?;
            return Err(Problem::new(say!("input-scene-not-scheduler", name = evidence.name)));
        }
        let (mut scene, mut comment) = if wants_past || evidence.has_past() {
            let mut rebuilt = evidence.replay(&self.cluster, self.window, language)?;
            rebuilt.scene.warnings.splice(..0, evidence.warnings);
            let comment = rebuilt
                .assumptions
                .iter()
                .chain(&rebuilt.differences)
                .map(|line| format!("// {line}\n"))
                .collect();
            (rebuilt.into_scene(), comment)
        } else {
            evidence.require_nodes(&self.cluster)?;
            let scene = evidence.to_scene(&self.cluster, language)?;
            let comment = match evidence.is_snapshot() {
                true => scene
                    .warnings
                    .iter()
                    .filter(|it| it.is_note)
                    .map(|it| format!("// {}\n", it.message))
                    .collect(),
                false => tr!(language, "import-queues-configurations-apps"),
            };
            (scene, comment)
        };
        scene.warnings.iter().for_each(Problem::print);
        if self.anonymity.anonymise {
            snapshot::anonymise_run(&mut scene.runs[0], self.anonymity);
            // Both may name a host or a queue.
            (scene.title, comment) = (None, String::new());
        }
        let text = comment + &scene.to_ron();
        if text.len() > MAX_FILE_MB << 20 {
            return Err(Problem::new(say!("import-scene-would-larger", max_file_mb = MAX_FILE_MB))
                .help(said!("rebuild-give-from")));
        }
        yarnscope_host::output::write_or_print(self.output.as_deref(), &text)
    }
}
