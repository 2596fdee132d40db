use std::{io::Read, path::PathBuf, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Scene, Text, check_run},
    source::{MAX_FILE_MB, Source},
};
use yarnscope_host::files;
use yarnscope_operator::{
    config::{ClusterOptions, reply},
    replay::{Bound, LogReader, Past, first_time_ms},
    snapshot,
    snapshot::Anonymity,
};
use yarnscope_words::Language;

use super::{
    input::open_configuration,
    stream::{Stream, cannot_read},
};

#[derive(clap::Args)]
pub struct Import {
    /// capacity-scheduler.xml, an Ambari, Cloudera Manager or EMR export, a saved REST reply, or a
    /// snapshot's folder or URL. With
    /// --config: the ResourceManager's logs, plain or gzipped, or a reply of /ws/v1/cluster/apps
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The scheduler configuration that the logs' cluster ran with
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Leave out apps that had ended by then: 02:00, or "2026-03-02 02:00"
    #[arg(long, value_name = "TIME", requires = "config")]
    from: Option<Bound>,
    /// Leave out apps that were submitted after then
    #[arg(long, value_name = "TIME", requires = "config")]
    to: Option<Bound>,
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
        let needs_config = || {
            Problem::new(said!("import-log-needs-queues")).help(said!("import-add-config-capacity"))
        };
        let (mut scene, mut comment) = match (&self.config, &self.inputs[..]) {
            (Some(config), _) => self.replay(&files::read_or_stdin(config)?, language)?,
            (None, [only]) if snapshot::is_named(only) => {
                let found = snapshot::open(only, &self.cluster, language)?;
                let comment = found.assumptions.iter().map(|line| format!("// {line}\n")).collect();
                let scene = found.into_scene();
                scene.warnings.iter().for_each(Problem::print);
                (scene, comment)
            }
            (None, [only]) => {
                let (mut stream, mut head) = (Stream::open(only)?, Vec::new());
                stream.fill(&mut head, MAX_FILE_MB)?;
                if first_time_ms(&head[..head.len().min(200)]).is_some() {
                    return Err(needs_config());
                }
                let comment = phrase!(language, "import-queues-configurations-apps");
                let source = Source::read(stream.path, &head[..])?;
                let scene = open_configuration(&source, &self.cluster, language)?;

                (scene, comment.into())
            }
            (None, _) => return Err(needs_config()),
        };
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

    fn replay(&self, config: &Arc<Source>, language: Language) -> Result<(Scene, String)> {
        let mut past = self.read_past()?;
        past.cut(self.from, self.to)?;
        let mut cluster = self.cluster.clone();
        if cluster.nodes.is_empty() {
            cluster.nodes = past.node_groups();
        }
        let mut scene = open_configuration(config, &cluster, language)?;

        scene.title = self.inputs[0].file_name().map(|name| Text::Any(name.display().to_string()));
        let run = &mut scene.runs[0];
        past.fit(&mut run.cluster, cluster.yarn_site.is_some());
        let assumptions = past.put_into(run, language)?;
        check_run(run).map_err(|it| Problem {
            message: say!("import-workload-cannot-played", cause = it.message),
            ..it
        })?;
        // The first holds for every import of its kind.
        for (index, line) in assumptions.iter().enumerate() {
            let remark = Problem::new(line);
            if index == 0 { remark.note() } else { remark.warning() }.print();
        }
        let closeness = past.closeness(run, language)?;
        closeness.iter().for_each(|line| eprintln!("{line}"));
        let comment =
            closeness.iter().chain(&assumptions).map(|line| format!("// {line}\n")).collect();
        Ok((scene, comment))
    }

    fn read_past(&self) -> Result<Past> {
        let mut logs = Vec::new();
        for path in &self.inputs {
            let (mut stream, mut head) = (Stream::open(path)?, Vec::new());
            stream.fill(&mut head, 1)?;
            if reply::is_announced(&String::from_utf8_lossy(&head)) && self.inputs.len() == 1 {
                let source = stream.into_reply(head)?;
                let past = reply::document_of(&source)?.and_then(|it| Past::of_finished_apps(&it));
                let refusal = Problem::new(say!("import-lists-no-finished", name = source.name));
                return past
                    .filter(|past| !past.apps.is_empty())
                    .ok_or(refusal.help(said!("import-save-ws-v1")));
            }
            match first_time_ms(&head) {
                Some(first_ms) => logs.push((first_ms, head, stream)),
                // A log that has just been rotated.
                None if head.is_empty() => {}
                None => {
                    return Err(Problem::new(say!(
                        "import-no-resourcemanagers-log",
                        name = stream.name
                    ))
                    .help(said!("import-lines-should-start")));
                }
            }
        }
        logs.sort_by_key(|(first_ms, ..)| *first_ms);
        let mut reader = LogReader::default();
        for (_, head, Stream { name, bytes, .. }) in logs {
            reader.read(head.chain(bytes)).map_err(|cause| cannot_read(&name, &cause))?;
        }
        let past = reader.finish();
        if past.apps.is_empty() {
            return Err(Problem::new(say!(
                "import-no-app-accepted",
                inputs = self.inputs[0].display()
            ))
            .help(said!("import-give-resourcemanagers-own")));
        }
        Ok(past)
    }
}
