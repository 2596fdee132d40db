//! A whole scene: its runs, and where each was written.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use super::{Branding, Folder, Key, Run, Shelf, Text, interleaving::StepPlaces, outline::Outline};
use crate::{error::Problem, source::Source};

/// A checked scene, with its includes and `config` files read in.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The file as the user named it, or the bundled name.
    pub name: String,
    pub title: Option<Text>,
    pub branding: Branding,
    /// The top of the scene's own file, if it was read from RON.
    pub top: Option<Origin>,
    /// Never empty.
    pub runs: Vec<Run>,
    /// Where each run was written. Empty for a scene that was not read from RON.
    pub origins: Vec<Origin>,
    /// Every file that was read, for reloading.
    pub files: Vec<PathBuf>,
    /// Has the images and the code that it shows.
    pub shelf: &'static dyn Shelf,
    pub warnings: Vec<Problem>,
    /// What its configurations set, that would change something, and that is left out.
    pub unmodelled: Vec<Unmodelled>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmodelled {
    pub topic: Topic,
    /// The full path of the queue that it is set on, which it may also bind the queues below.
    pub queue: Option<String>,
    /// Hadoop's full name.
    pub property: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// GPUs, and any other but memory and vcores.
    Resources,
    Labels,
    /// Rules, and queues created on demand.
    Placement,
    Acls,
    /// Of queues or of apps.
    Priority,
    MaximumAllocation,
    Lifetime,
    Preemption,
    /// The cluster does not run the Capacity Scheduler.
    Scheduler,
    Other,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,

    /// From the top of the file down to the run.
    pub keys: Vec<Key>,
    pub scope: Vec<usize>,
    pub folder: Folder,
    /// It takes `from` another run.
    pub is_derived: bool,
    /// Where its steps are not just those that were written.
    pub step_places: Option<StepPlaces>,
    /// Of the whole file, from the first time that there is something to point at.
    pub outline: Arc<OnceLock<Option<Outline>>>,
}

impl Origin {
    pub fn point(&self, keys: &[Key], problem: Problem) -> Problem {
        let keys = [self.keys.clone(), self.as_written(keys)].concat();
        let text = &self.source.text;
        let outline = self.outline.get_or_init(|| Outline::of(text)).as_ref();
        problem.at(&self.source, outline.map_or(0..0, |outline| outline.find(text, &keys)))
    }

    /// The way to what the author wrote for this part of the run.
    fn as_written(&self, keys: &[Key]) -> Vec<Key> {
        match (keys, &self.step_places) {
            ([Key::Name(field), Key::Index(step), rest @ ..], Some(places)) if field == "steps" => {
                match places.get(*step).copied().flatten() {
                    Some(place) => [&["steps".into(), place.into()], rest].concat(),
                    None => vec!["from".into()],
                }
            }
            // The list may hold changes, which are not in the tree's order.
            ([Key::Name(field), ..], _) if field == "queues" && self.is_derived => {
                vec!["queues".into()]
            }
            _ => keys.to_vec(),
        }
    }

    pub fn point_if_unplaced(&self, keys: &[Key], problem: Problem) -> Problem {
        if problem.place.is_some() { problem } else { self.point(keys, problem) }
    }
}

impl Scene {
    /// Points `problem` at a step in the file that it came from.
    pub fn at_step(&self, run: usize, step: usize, problem: Problem) -> Problem {
        match self.origins.get(run) {
            Some(origin) => origin.point(&["steps".into(), step.into()], problem),
            None => problem,
        }
    }

    /// Points `problem` at a field of the scene's own.
    pub fn at_field(&self, field: &str, problem: Problem) -> Problem {
        match &self.top {
            Some(top) => top.point(&[field.into()], problem),
            None => problem,
        }
    }

    pub fn folder(&self) -> Folder {
        self.top.as_ref().map(|top| top.folder.clone()).unwrap_or_default()
    }

    pub fn folder_of(&self, run: usize) -> Folder {
        self.origins.get(run).map(|origin| origin.folder.clone()).unwrap_or_default()
    }

    /// The runs that a run may name: those of its own file.
    pub fn named_runs(&self, run: usize) -> Vec<(&str, usize)> {
        self.named_in(self.scope_of(run))
    }

    pub fn named_in(&self, scope: &[usize]) -> Vec<(&str, usize)> {
        let runs = self.runs.iter().enumerate().filter(|(index, _)| self.scope_of(*index) == scope);
        runs.filter_map(|(index, run)| Some((run.name.as_deref()?, index))).collect()
    }

    /// Has the scene reloaded when one of these changes.
    pub fn watch<'a>(&mut self, folder: &Folder, names: impl IntoIterator<Item = &'a str>) {
        for path in names.into_iter().filter_map(|name| folder.path_of(name)) {
            if !self.files.contains(&path) {
                self.files.push(path);
            }
        }
    }

    /// Equal for runs of one file, among which names are unique: the place in `runs` of each
    /// `Include` that led there. Empty for the scene's own runs.
    pub fn scope_of(&self, run: usize) -> &[usize] {
        self.origins.get(run).map_or(&[], |origin| &origin.scope)
    }
}
