//! Draws a story at one playing time after another, while a second thread writes the pictures.

use std::{io, panic, sync::mpsc, thread};

use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{
    frame,
    frame::{Aspect, Frame, Look},
    story::Story,
};

use super::{Progress, Request, pixels::Pixels};
use crate::record::Piece;

/// How far drawing may run ahead of writing. This bounds memory.
const FRAMES_IN_FLIGHT: usize = 4;

pub struct Camera<'a> {
    story: &'a Story,
    look: Look,
    stage: Box<dyn super::Renderer>,
    progress: &'a Progress,
}

impl<'a> Camera<'a> {
    pub fn new(story: &'a Story, request: &Request, progress: &'a Progress) -> Result<Self> {
        let look = Look { aspect: Aspect::of(request.size_px), ..request.look };
        Ok(Self { story, look, stage: (request.renderer)(request.size_px)?, progress })
    }

    pub fn frame_at(&self, at_s: f64) -> Frame {
        frame::frame(self.story, at_s, self.look)
    }

    /// Draws one frame into `pixels`, which must have followed this camera so far.
    pub fn snap(&mut self, frame: Frame, pixels: &mut impl Pixels) -> Result<()> {
        self.progress.check()?;
        let pasted = pixels.paste(&self.stage.draw(frame)?);
        self.progress.bar.inc(1);
        pasted.map_err(|cause| Problem::new(say!("camera-cannot-convert-picture", cause)))
    }

    /// Calls `write` for each time with what has changed since the camera's last picture, which may
    /// be nothing. The inner result is that of `write`.
    pub fn shoot(
        &mut self,
        times_s: impl Iterator<Item = f64>,
        mut write: impl FnMut(&[Piece]) -> io::Result<()> + Send,
    ) -> Result<io::Result<()>> {
        let progress = self.progress;
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel::<Vec<Piece>>(FRAMES_IN_FLIGHT);
            let writer = scope.spawn(move || {
                receiver.iter().try_for_each(|pieces| write(&pieces).map(|()| progress.bar.inc(1)))
            });
            for at_s in times_s {
                progress.check()?;
                let pieces = self.stage.draw(self.frame_at(at_s))?;
                if sender.send(pieces).is_err() {
                    break;
                }
            }
            drop(sender);
            Ok(writer.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    }
}
