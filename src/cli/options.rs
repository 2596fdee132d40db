//! Options that several commands share.

use std::path::{Path, PathBuf};
use yarnscope_export::article::Article;
use yarnscope_host::{bundled, files};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;
use yarnscope_core::{
    error::{Problem, Result},
    scene::Scene,
};
use yarnscope_film::{
    frame::{Look, Theme},
    story::Story,
};
use yarnscope_operator::{
    config::{ClusterOptions, ReleaseOption},
    evidence::Evidence,
    load,
};
use yarnscope_words::Language;

/// Opens a scene and prints its warnings.
pub fn open_scene(name: &Path) -> Result<Scene> {
    open_scene_as(name, ReleaseOption::default())
}

pub fn open_scene_as(name: &Path, release: ReleaseOption) -> Result<Scene> {
    let scene = load::open_as(name, release.hadoop)?;
    scene.warnings.iter().for_each(Problem::print);
    Ok(scene)
}

/// A figure's scene is a file beside the article, or else a bundled one.
pub fn open_article(path: &Path, language: Option<Language>) -> Result<Article> {
    let open = |name: &Path| {
        let beside = path.with_file_name("").join(name);
        files::refuse_special(&beside)?;
        match name.to_str().filter(|name| bundled::text(name).is_some() && !files::is_file(&beside))
        {
            Some(name) => load::open_bundled(name),
            None => load::open(&beside),
        }
    };
    Article::read(path, language, &open)
}

/// The scene that stands for any evidence, with its warnings printed.
pub fn scene_of(name: &Path, cluster: &ClusterOptions) -> Result<Scene> {
    let evidence = Evidence::of(name)?;
    evidence.require_nodes(cluster)?;
    let scene = evidence.to_scene(cluster, Language::of_reader())?;
    scene.warnings.iter().for_each(Problem::print);
    Ok(scene)
}

/// Takes one of `all` by its name, and lists the names in the help.
pub fn one_of<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Into<&'static str> + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(|choice| (*choice).into()))
        .try_map(|name| all.iter().copied().find(|choice| (*choice).into() == name).ok_or(name))
}

#[derive(clap::Args)]
pub struct FontOption {
    /// A TrueType or OpenType font for characters that the built-in ones lack
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

impl FontOption {
    pub fn install(&self) -> Result<()> {
        self.font.as_deref().map_or(Ok(()), crate::assets::use_extra_font)
    }
}

#[derive(clap::Args)]
pub struct DrawOptions {
    /// The colours
    #[arg(long, value_parser = one_of(Theme::VARIANTS), default_value = "dark")]
    theme: Theme,
    /// The size in pixels [default: 1920x1080 for a file]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    #[command(flatten)]
    font: FontOption,
}

impl DrawOptions {
    /// Installs `--font`, and gives the look that the options ask for.
    pub fn prepare(&self) -> Result<Look> {
        self.font.install()?;
        Ok(Look {
            language: Language::of_reader(),
            theme: self.theme,
            aspect: Default::default(),
            has_captions: true,
        })
    }
}

/// The one that `--lang` names, or else the story's own, or else the locale's.
pub fn language_of(story: &Story) -> Language {
    story
        .own_language()
        .filter(|_| super::usage::named_language().is_none())
        .unwrap_or(Language::of_reader())
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|px| (16..=8192).contains(px));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| say!("options-write-1920x1080-each"))
}

#[derive(clap::Args)]
pub struct RunOption {
    /// Which run of a story, by name or by number from 1 [default: the first that has queues]
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
}

impl RunOption {
    pub fn index_in(&self, scene: &Scene) -> Result<usize> {
        let Some(wanted) = &self.run else {
            let mut with_queues =
                (0..scene.runs.len()).filter(|&index| !scene.runs[index].queues.is_empty());
            let first = with_queues.next().unwrap_or(0);
            if with_queues.next().is_some() {
                let message = say!("options-several-runs-first", name = scene.name);
                Problem::new(message).help(choices(scene)).warning().print();
            }
            return Ok(first);
        };
        let count = scene.runs.len();
        let by_number =
            || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < count);
        let by_name = scene.runs.iter().position(|run| run.name.as_ref() == Some(wanted));
        by_name.or_else(by_number).ok_or_else(|| {
            Problem::new(say!("options-no-run", name = scene.name, wanted)).help(choices(scene))
        })
    }
}

fn choices(scene: &Scene) -> String {
    let names: Vec<&str> = scene.runs.iter().filter_map(|run| run.name.as_deref()).collect();
    let or_names = if names.is_empty() {
        String::new()
    } else {
        say!("options-one", names = names.join(", "))
    };
    say!("options-give-run-number", count = scene.runs.len(), or_names)
}
