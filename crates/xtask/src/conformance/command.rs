use std::{
    io::Write,
    path::{Path, PathBuf},
};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};
use yarnscope_core::{
    error::{Problem, Result},
    scene::{Release, Run, Scene, check_run},
};
use yarnscope_host::{files, output};
use yarnscope_testkit::random::Family;

use crate::{
    conformance,
    conformance::{Agreement, Hadoop},
    open_scene,
    workload::Workload,
};

#[derive(clap::Args)]
pub struct Conformance {
    /// Scenes to compare, in place of random ones
    scenes: Vec<PathBuf>,
    /// The families of random scenes [default: all]
    #[arg(long, value_parser = family_parser(), conflicts_with = "scenes")]
    family: Vec<Family>,
    /// The version of Hadoop to compare with: 3.3.6, 3.4.2 or 3.5.0 [default: 3.5.0]
    #[arg(long, value_name = "VERSION")]
    hadoop: Option<Release>,
    /// How many scenes of each family
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The seed of each family's first scene
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How often Hadoop plays a matching scene again under other names
    #[arg(long, default_value_t = 2)]
    renamings: u64,
    /// Write each random scene that differs into this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Write Hadoop's trace beside each scene, as .jsonl, and compare nothing. Random scenes go
    /// into the folder of --keep
    #[arg(long)]
    record: bool,
    /// Print one of the benchmark's generated scenes, and compare nothing
    #[arg(long, value_enum, conflicts_with_all = ["scenes", "family", "record"])]
    workload: Option<Workload>,
}

fn family_parser() -> impl TypedValueParser<Value = Family> {
    let name = |family: &Family| <&'static str>::from(family);
    let value = |family| {
        PossibleValue::new(name(family)).help(family.get_documentation().unwrap_or_default())
    };
    PossibleValuesParser::new(Family::VARIANTS.iter().map(value)).try_map(move |text| {
        Family::VARIANTS.iter().copied().find(|it| name(it) == text).ok_or(text)
    })
}

#[derive(Default)]
struct Tally {
    matching: u32,
    differing: u32,
    matching_a_variant: u32,
    matching_no_variant: u32,
    crashing: u32,
}

impl Conformance {
    pub fn run(self) -> Result<()> {
        if let Some(workload) = self.workload {
            return print(&workload.text(self.count));
        }
        let mut hadoop = Hadoop::start()?;
        if self.record {
            return self.record_all(&mut hadoop);
        }
        let mut tally = Tally::default();
        for path in &self.scenes {
            for run in open_scene(path)?.runs.iter().filter(|run| !run.queues.is_empty()) {
                let name =
                    format!("{} {}", path.display(), run.name.as_deref().unwrap_or_default());
                let run = &self.on_release(run)?;
                tally
                    .add(name.trim_end(), conformance::judge(&mut hadoop, run, self.renamings)?)?;
            }
        }
        if self.scenes.is_empty() {
            self.judge_random_scenes(&mut hadoop, &mut tally)?;
        }
        let Tally { matching, differing, matching_a_variant, matching_no_variant, crashing } =
            tally;
        print(&format!(
            "{matching} of {} scenes match Hadoop; {} more set aside, since Hadoop's trace \
             changes with their names: {matching_a_variant} match one of its variants, and \
             {matching_no_variant} match none\n",
            matching + differing,
            matching_a_variant + matching_no_variant
        ))?;
        if crashing > 0 {
            print(&format!("{crashing} more match until Hadoop dies of a null pointer\n"))?;
        }
        if differing > 0 { Err(Problem::new("yarnscope differs from Hadoop")) } else { Ok(()) }
    }

    /// The run as the version that is on the class path plays it.
    fn on_release(&self, run: &Run) -> Result<Run> {
        let release = self.hadoop.unwrap_or_default();
        if let Some(own) = run.hadoop.filter(|&own| own != release) {
            return Err(Problem::new(format!("the scene is for Hadoop {own}, not {release}"))
                .help(format!("add `--hadoop {}`", own.version())));
        }
        let run = Run { hadoop: self.hadoop.or(run.hadoop), ..run.clone() };
        check_run(&run).map(|()| run)
    }

    fn random_scenes(&self) -> impl Iterator<Item = (String, Run)> {
        let families = if self.family.is_empty() { Family::VARIANTS } else { &self.family };
        families.iter().flat_map(move |family| {
            let name = format!("{family:?}").to_lowercase();
            let _ = writeln!(std::io::stderr(), "Playing {} scenes of {name}", self.count);
            let seeds = (u64::from(self.seed)..).take(self.count as usize);
            seeds.map(move |seed| (format!("{name}-{seed}"), family.run_on(self.hadoop, seed)))
        })
    }

    fn judge_random_scenes(&self, hadoop: &mut Hadoop, tally: &mut Tally) -> Result<()> {
        for (name, run) in self.random_scenes() {
            let agreement =
                conformance::judge(hadoop, &run, self.renamings).map_err(|problem| Problem {
                    message: format!("{name}: {}", problem.message),
                    ..problem
                })?;
            if let (Agreement::Differs(_) | Agreement::MatchesNoVariant(_), Some(folder)) =
                (&agreement, &self.keep)
            {
                keep(folder, &name, run)?;
            }
            tally.add(&name, agreement)?;
        }
        Ok(())
    }

    fn record_all(&self, hadoop: &mut Hadoop) -> Result<()> {
        let paths = match (&self.scenes[..], &self.keep) {
            ([], Some(folder)) => self
                .random_scenes()
                .map(|(name, run)| keep(folder, &name, run))
                .collect::<Result<_>>()?,
            ([], None) => {
                return Err(Problem::new(
                    "`--record` needs scenes, or `--keep FOLDER` for random ones",
                ));
            }
            (scenes, _) => scenes.to_vec(),
        };
        for path in paths {
            let [run] = &open_scene(&path)?.runs[..] else {
                return Err(Problem::new(format!(
                    "{} has several runs; a recording has one",
                    path.display()
                )));
            };
            let trace = hadoop.play(&self.on_release(run)?)?;
            write(&path.with_extension("jsonl"), &trace)?;
        }
        Ok(())
    }
}

fn keep(folder: &Path, name: &str, run: Run) -> Result<PathBuf> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Problem::new(format!("cannot create {}: {cause}", folder.display())))?;
    let path = folder.join(format!("{name}.ron"));
    write(&path, &to_ron(run)).map(|()| path)
}

fn write(path: &Path, text: &str) -> Result<()> {
    output::write_whole(path, text.as_bytes()).map_err(|cause| output::cannot_write(path, cause))
}

impl Tally {
    fn add(&mut self, name: &str, agreement: Agreement) -> Result<()> {
        match agreement {
            Agreement::Matches => self.matching += 1,
            Agreement::HadoopCrashes => self.crashing += 1,
            Agreement::MatchesAVariant => self.matching_a_variant += 1,
            Agreement::MatchesNoVariant(difference) => {
                self.matching_no_variant += 1;
                print(&format!("{name}, set aside and matching no variant: {difference}\n"))?;
            }
            Agreement::Differs(difference) => {
                self.differing += 1;
                print(&format!("{name}: {difference}\n"))?;
            }
        }
        Ok(())
    }
}

fn to_ron(run: Run) -> String {
    Scene { runs: vec![run], ..Scene::default() }.to_ron()
}

fn print(text: &str) -> Result<()> {
    files::to_stdout(|out| out.write_all(text.as_bytes()))
}
