//! From a file or a bundled name to checked runs, with their includes and configurations.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    config::{ClusterOptions, Configuration, ReleaseOption, looks_like_configuration},
    error::{Problem, Result, Source, likely},
    files::{self, MAX_FILE_MB},
    language::Language,
    scene::{
        Deriver, Entry, Flaw, Folder, Origin, Release, Run, Scene, SceneFile, Text, bundled,
        flaws_of, full_width_markup,
        limits::{MAX_DEPTH, MAX_RUNS},
        looks_like_scene,
    },
    snapshot,
};

impl Scene {
    /// Reads a file, a folder of replies, a ResourceManager's URL, or else a bundled scene.
    pub fn open(name: &Path) -> Result<Self> {
        Self::open_as(name, None)
    }

    /// As [`Self::open`]. A `release` takes the place of each run's own.
    pub fn open_as(name: &Path, release: Option<Release>) -> Result<Self> {
        if snapshot::is_named(name) {
            let options =
                ClusterOptions { release: ReleaseOption { hadoop: release }, ..Default::default() };
            return Ok(snapshot::open(name, &options, Language::En)?.into_scene());
        }
        let mut loader = Loader { release, ..Loader::default() };
        let document = loader.find(Some(Path::new("")), name)?;
        loader.finish(document)
    }

    /// Reads `text` as if it were the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::from_source(files::read_from(name.into(), text.as_bytes())?, None)
    }

    /// As [`Self::parse`], for text that has been read.
    pub fn from_source(source: Arc<Source>, release: Option<Release>) -> Result<Self> {
        let path = Some(source.path.clone());
        Loader { release, ..Loader::default() }.finish(Document { source, path })
    }
}

struct Document {
    source: Arc<Source>,
    /// `None` for a bundled scene.
    path: Option<PathBuf>,
}

impl Document {
    fn folder(&self) -> Option<&Path> {
        Some(self.path.as_ref()?.parent().unwrap_or(Path::new("")))
    }

    /// The same under each of a file's names.
    fn identity(&self) -> PathBuf {
        let real = self.path.as_deref().and_then(files::identity);
        real.unwrap_or_else(|| self.source.name.clone().into())
    }
}

#[derive(Default)]
struct Loader {
    scene: Scene,
    release: Option<Release>,
    /// The documents being read, outermost first.
    including: Vec<PathBuf>,
    read_bytes: usize,
    deriver: Deriver,
}

impl Loader {
    fn finish(mut self, document: Document) -> Result<Scene> {
        if looks_like_configuration(&document.source.text) {
            let name = &document.source.name;
            return Err(Problem::new(format!("{name} is not a scene")).help(format!(
                "if it is a scheduler configuration, `yarnscope import {name} --nodes 6x16g -o \
                 scene.ron` makes a scene of it"
            )));
        }
        self.scene.name = document.source.name.clone();
        self.scene.title = self.add_document(&document, &[])?;
        Ok(self.scene)
    }

    /// Looks in `folder`, which a bundled scene does not have, and then among the bundled scenes.
    fn find(&mut self, folder: Option<&Path>, name: &Path) -> Result<Document> {
        let path = folder.map(|folder| folder.join(name));
        let shown = name.display().to_string();
        match (path, bundled::text(&shown)) {
            (Some(path), text)
                if files::exists(&path) && !(files::is_folder(&path) && text.is_some()) =>
            {
                Ok(Document { source: self.read(&path)?, path: Some(path) })
            }
            (_, Some(text)) => {
                let source = Source::new(name, text.into());
                Ok(Document { source, path: None })
            }
            (path, None) => {
                let help = match likely_name(name, path.as_deref()) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => format!("the bundled scenes are: {}", bundled::ALL.join(", ")),
                };
                Err(Problem::new(format!("there is no file or bundled scene `{shown}`")).help(help))
            }
        }
    }

    fn read(&mut self, path: &Path) -> Result<Arc<Source>> {
        // Only the scene itself may come through a pipe.
        if !self.including.is_empty() {
            files::refuse_special(path)?;
        }
        let source = files::read(path)?;
        self.read_bytes += source.text.len();
        if self.read_bytes > (2 * MAX_FILE_MB) << 20 {
            let most_mb = 2 * MAX_FILE_MB;
            return Err(Problem::new(format!("the scene's files pass the limit of {most_mb} MB")));
        }
        if !self.scene.files.iter().any(|known| known == path) {
            self.scene.files.push(path.into());
        }
        Ok(source)
    }

    /// Adds a document's runs, and gives its title.
    fn add_document(&mut self, document: &Document, scope: &[usize]) -> Result<Option<Text>> {
        let source = &document.source;
        let mut file = SceneFile::parse(source).map_err(|problem| {
            // A scene may come from a stranger, and name any file to have a line of it shown.
            let opens_as_scene =
                source.text.trim_start().starts_with('(') && source.text.contains("version:");
            match scope.is_empty() || looks_like_scene(&source.text) || opens_as_scene {
                true => problem,
                false => Problem::new(format!("{} is not a scene", source.name)),
            }
        })?;
        self.scene.warnings.extend(full_width_markup(source));
        let title = file.title.take();
        let mut origin = Origin {
            source: document.source.clone(),
            version: file.version,
            keys: Vec::new(),
            scope: scope.into(),
            folder: document.folder().map_or(Folder::Bundled, |folder| Folder::At(folder.into())),
            step_places: None,
            outline: Arc::default(),
        };
        if scope.is_empty() {
            let branding = file.branding();
            self.scene.watch(&origin.folder, branding.file_names());
            (self.scene.branding, self.scene.top) = (branding, Some(origin.clone()));
        }
        self.including.push(document.identity());
        match file.runs.take() {
            Some(entries) => {
                origin.keys.push("runs".into());
                self.add_entries(document, entries, &origin)?;
            }
            None => self.add_run(document, file.into_only_run(), origin)?,
        }
        self.including.pop();
        Ok(title)
    }

    fn add_entries(
        &mut self,
        document: &Document,
        entries: Vec<Entry>,
        list: &Origin,
    ) -> Result<()> {
        if entries.is_empty() {
            return Err(list.point(&[], Problem::new("this list needs at least one run")));
        }
        for (index, entry) in entries.into_iter().enumerate() {
            let mut origin = list.clone();
            origin.keys.push(index.into());
            match entry {
                Entry::Run(run) => self.add_run(document, *run, origin)?,
                Entry::Include(name) => {
                    origin.scope.push(index);
                    self.include(document, &name, &origin)?;
                }
                Entry::Group(entries) => {
                    origin.scope.push(index);
                    origin.keys.push(0.into());
                    self.add_entries(document, entries, &origin)?;
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, from: &Document, name: &str, origin: &Origin) -> Result<()> {
        let here = |problem| origin.point_if_unplaced(&[], problem);
        if origin.scope.len() > MAX_DEPTH {
            let message = format!("includes are nested past the limit of {MAX_DEPTH} levels");
            return Err(here(Problem::new(message)));
        }
        let document = self.find(from.folder(), Path::new(name)).map_err(here)?;
        if self.including.contains(&document.identity()) {
            return Err(here(Problem::new(format!("`{name}` includes itself, in a cycle"))));
        }
        self.add_document(&document, &origin.scope).map(drop).map_err(here)
    }

    fn add_run(&mut self, document: &Document, mut run: Run, mut origin: Origin) -> Result<()> {
        if self.scene.runs.len() == MAX_RUNS {
            let message = format!("the scene has more than the limit of {MAX_RUNS} runs");
            return Err(origin.point(&[], Problem::new(message)));
        }
        let mut earlier = self.scene.runs.iter().zip(&self.scene.origins);
        if let Some(name) = &run.name
            && earlier.any(|(other, from)| other.name == run.name && from.scope == origin.scope)
        {
            let problem = Problem::new(format!("there is already a run named `{name}`"));
            return Err(origin.point(&["name".into()], problem));
        }
        self.deriver.fill(&mut run, &mut origin, &self.scene)?;
        self.scene.watch(&origin.folder, run.file_names());
        run.hadoop = self.release.or(run.hadoop);
        let mut configuration = match run.config.take() {
            Some(name) => Some(
                (self.read_configuration(document, &name, &mut run))
                    .map_err(|problem| origin.point_if_unplaced(&["config".into()], problem))?,
            ),
            None => None,
        };
        configuration.iter_mut().for_each(|file| file.add_features(&mut run, origin.version > 1));
        let mut place = |flaw: Flaw| match &mut configuration {
            Some(file) if flaw.keys.first() == Some(&"queues".into()) => file.place(&run, flaw),
            _ => origin.point(&flaw.keys, flaw.problem),
        };
        let doubts = flaws_of(&run).map_err(&mut place)?;
        let mut warnings: Vec<Problem> = doubts.into_iter().map(place).collect();
        if let Some(file) = &mut configuration {
            file.add_warnings(&run, Language::En, &mut warnings);
            self.scene.unmodelled.extend(file.unmodelled());
        } else if origin.version > 1
            && run.all_settings().iter().any(|queue| queue.user_limit_factor == Some(-1.0))
            && run.may_be_hadoop_3_3()
        {
            let problem =
                Problem::new("a user_limit_factor of -1 lifts the limit only from Hadoop 3.4 on")
                    .help("name the release, as with `hadoop: \"3.5\"`");
            warnings.push(origin.point(&["queues".into()], problem.warning()));
        }
        // Several runs may share one configuration.
        warnings.retain(|warning| !self.scene.warnings.contains(warning));
        self.scene.warnings.extend(warnings);
        self.scene.runs.push(run);
        self.scene.origins.push(origin);
        Ok(())
    }

    fn read_configuration(
        &mut self,
        from: &Document,
        name: &str,
        run: &mut Run,
    ) -> Result<Configuration> {
        if !run.queues.is_empty() {
            return Err(Problem::new("a run has either `queues` or `config`, not both"));
        }
        let source = self.read(&from.folder().unwrap_or(Path::new("")).join(name))?;
        Configuration::read(&source, run)
    }
}

/// A bundled scene, or a file in the folder where `path` would be, whose name is close.
fn likely_name(name: &Path, path: Option<&Path>) -> Option<String> {
    const MOST_LOOKED_AT: usize = 2_000;
    let folder = path.and_then(Path::parent).map(|folder| Path::new(".").join(folder));
    let neighbours: Vec<String> =
        folder.iter().flat_map(|folder| files::names_in(folder)).take(MOST_LOOKED_AT).collect();
    let file = likely(name.file_name()?.to_str()?, neighbours.iter().map(String::as_str));
    match file {
        Some(file) => Some(name.with_file_name(file).display().to_string()),
        None => likely(name.file_stem()?.to_str()?, bundled::ALL.iter().copied()).map(Into::into),
    }
}
