//! Recording in the background, for the window.

use std::{sync::Arc, time::Duration};

use indicatif::ProgressBar;
use yarnscope_core::error::Result;
use yarnscope_film::story::Story;
use yarnscope_host::{jobs::Job, output::Written};

use super::{Phase, Progress, Request, record};

/// A recording in the background, with its own renderer. Dropping it cancels the recording.
pub struct Export {
    progress: Progress,
    job: Job<Written>,
}

impl Export {
    pub fn start(story: Arc<Story>, request: Request) -> Self {
        let progress = Progress::new(ProgressBar::hidden());
        let shared = progress.clone();
        let job = Job::start(async move |_| record(&story, &request, &shared));
        Self { progress, job }
    }

    pub fn phase(&self) -> Option<Phase> {
        self.progress.phase()
    }

    /// Of the present phase.
    pub fn fraction(&self) -> f32 {
        let bar = &self.progress.bar;
        bar.length().map_or(0.0, |frames| bar.position() as f32 / frames.max(1) as f32)
    }

    /// `None` while it runs, then the result, once.
    pub fn outcome(&mut self) -> Option<Result<Written>> {
        self.job.outcome()
    }
}

impl Drop for Export {
    /// Waits, so that the draft is gone before the process can end.
    fn drop(&mut self) {
        self.progress.cancel();
        self.job.outcome_within(Duration::MAX);
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path, thread};

    use yarnscope_film::frame::{Area, Frame, Look, Theme};
    use yarnscope_words::Language;

    use super::*;
    use crate::record::{Piece, Renderer};

    struct Grey([u32; 2]);

    impl Renderer for Grey {
        fn draw(&mut self, _: Frame) -> Result<Vec<Piece>> {
            let ([width, height], area) = (self.0, Area::of_size(self.0));
            Ok(vec![Piece {
                area,
                rgba: vec![128; (4 * width * height) as usize],
                stride: 4 * width,
            }])
        }
    }

    fn start(path: &Path, end_s: f64) -> Export {
        crate::bundled_fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
        let story = Story::play(yarnscope_testkit::open("capacity").unwrap()).unwrap();
        let look = Look {
            language: Language::En,
            theme: Theme::Dark,
            aspect: Default::default(),
            has_captions: true,
        };
        let span_s = Some(0.0..end_s);
        Export::start(
            story.into(),
            Request {
                size_px: [320, 180],
                span_s,
                ..Request::new(path, look, |size_px| Ok(Box::new(Grey(size_px))))
            },
        )
    }

    #[test]
    fn one_export_finishes_while_a_dropped_one_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut dropped = start(&folder.path().join("dropped.mp4"), f64::INFINITY);
        let mut kept = start(&folder.path().join("kept.gif"), 1.0);
        while dropped.fraction() == 0.0 {
            assert_eq!(dropped.outcome(), None);
            thread::sleep(Duration::from_millis(5));
        }
        drop(dropped);
        let outcome = loop {
            match kept.outcome() {
                Some(outcome) => break outcome,
                None => thread::sleep(Duration::from_millis(5)),
            }
        };
        assert_eq!((outcome.unwrap().paths.len(), kept.fraction()), (1, 1.0));
        let entries = fs::read_dir(folder.path()).unwrap();
        assert_eq!(Vec::from_iter(entries.map(|entry| entry.unwrap().file_name())), ["kept.gif"]);
    }
}
