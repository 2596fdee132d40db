//! From a scene's text to checked runs, with their includes and configurations.

use std::{path::PathBuf, sync::Arc};

use super::{
    Deriver, Document, Entry, Flaw, Folder, Origin, Release, Run, Scene, SceneFile, Shelf, Text,
    flaws_of,
    limits::{MAX_DEPTH, MAX_RUNS},
    looks_like_scene,
};
use crate::{
    error::{Problem, Result},
    source::{MAX_FILE_MB, Source},
};

impl Scene {
    /// Reads a scene that names no other file, as if it were the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let document = Document::of_file(Source::new(name, text.into()));
        Self::load(&document, Default::default(), None)
    }

    /// A `release` takes the place of each run's own.
    pub fn load(
        document: &Document,
        shelf: &'static dyn Shelf,
        release: Option<Release>,
    ) -> Result<Self> {
        let scene = Self { name: document.source.name.clone(), shelf, ..Self::default() };
        let mut loader = Loader { scene, release, ..Loader::default() };
        loader.count(document)?;
        loader.scene.title = loader.add_document(document, &[])?;
        Ok(loader.scene)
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
    fn count(&mut self, document: &Document) -> Result<()> {
        self.read_bytes += document.source.text.len();
        if self.read_bytes > (2 * MAX_FILE_MB) << 20 {
            let most_mb = 2 * MAX_FILE_MB;
            return Err(Problem::new(say!("load-scenes-files-pass", most_mb)));
        }
        let path = &document.source.path;
        if document.folder != Folder::Bundled && !self.scene.files.contains(path) {
            self.scene.files.push(path.clone());
        }
        Ok(())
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
                false => Problem::new(say!("load-not-scene", name = source.name)),
            }
        })?;
        self.scene.warnings.extend(self.scene.shelf.typing_slips(source));
        let title = file.title.take();
        let mut origin = Origin {
            source: document.source.clone(),

            keys: Vec::new(),
            scope: scope.into(),
            folder: document.folder.clone(),
            is_derived: false,
            step_places: None,
            outline: Arc::default(),
        };
        if scope.is_empty() {
            let branding = file.branding();
            self.scene.watch(&origin.folder, branding.file_names());
            (self.scene.branding, self.scene.top) = (branding, Some(origin.clone()));
        }
        self.including.push(document.identity.clone());
        match file.runs.take() {
            Some(entries) => {
                origin.keys.push("runs".into());
                self.add_entries(document, entries, &origin)?;
            }
            None => self.add_run(file.into_only_run(), origin)?,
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
            return Err(list.point(&[], Problem::new(said!("load-list-needs-at"))));
        }
        for (index, entry) in entries.into_iter().enumerate() {
            let mut origin = list.clone();
            origin.keys.push(index.into());
            match entry {
                Entry::Run(run) => self.add_run(*run, origin)?,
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
            let message = say!("load-includes-nested-past", max_depth = MAX_DEPTH);
            return Err(here(Problem::new(message)));
        }
        let document = self.scene.shelf.scene(&from.folder, name).map_err(here)?;
        self.count(&document).map_err(here)?;
        if self.including.contains(&document.identity) {
            return Err(here(Problem::new(say!("load-includes-itself-cycle", name))));
        }
        self.add_document(&document, &origin.scope).map(drop).map_err(here)
    }

    fn add_run(&mut self, mut run: Run, mut origin: Origin) -> Result<()> {
        if self.scene.runs.len() == MAX_RUNS {
            let message = say!("load-scene-more-than", max_runs = MAX_RUNS);
            return Err(origin.point(&[], Problem::new(message)));
        }
        let mut earlier = self.scene.runs.iter().zip(&self.scene.origins);
        if let Some(name) = &run.name
            && earlier.any(|(other, from)| other.name == run.name && from.scope == origin.scope)
        {
            let problem = Problem::new(say!("load-there-already-run", name));
            return Err(origin.point(&["name".into()], problem));
        }
        self.deriver.fill(&mut run, &mut origin, &self.scene)?;
        self.scene.watch(&origin.folder, run.file_names());
        run.hadoop = self.release.or(run.hadoop);
        let mut warnings = match run.config.take() {
            Some(name) => (self.configure(&name, &mut run, &origin))
                .map_err(|problem| origin.point_if_unplaced(&["config".into()], problem))?,
            None => doubts_about(&run, &origin)?,
        };
        // Several runs may share one configuration.
        warnings.retain(|warning| !self.scene.warnings.contains(warning));
        self.scene.warnings.extend(warnings);
        self.scene.runs.push(run);
        self.scene.origins.push(origin);
        Ok(())
    }

    /// Gives the warnings.
    fn configure(&mut self, name: &str, run: &mut Run, origin: &Origin) -> Result<Vec<Problem>> {
        if !run.queues.is_empty() {
            return Err(Problem::new(said!("load-run-either-queues")));
        }
        let configured = self.scene.shelf.configure(name, run, origin)?;
        self.count(&configured.document)?;
        self.scene.unmodelled.extend(configured.unmodelled);
        Ok(configured.warnings)
    }
}

fn doubts_about(run: &Run, origin: &Origin) -> Result<Vec<Problem>> {
    let place = |flaw: Flaw| origin.point(&flaw.keys, flaw.problem);
    let mut warnings: Vec<Problem> = flaws_of(run).map_err(place)?.into_iter().map(place).collect();
    if run.all_settings().iter().any(|queue| queue.user_limit_factor == Some(-1.0))
        && run.may_be_hadoop_3_3()
    {
        let problem =
            Problem::new(said!("load-user-limit-factor")).help(said!("load-name-release-hadoop"));
        warnings.push(origin.point(&["queues".into()], problem.warning()));
    }
    Ok(warnings)
}
