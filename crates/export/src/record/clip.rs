//! Which frames a video has.

use std::ops::Range;

use yarnscope_core::error::{Problem, Result};

/// Consecutive frames of the whole story's video, in which frame n is the stage at n/fps.
pub struct Clip {
    frames: Range<u64>,
    fps: u32,
}

impl Clip {
    fn new(span_s: &Range<f64>, fps: u32) -> Self {
        // 0.28 × 25 is a little over 7 in floating point, and must not round up to 8.
        let first_at = |at_s: f64| (at_s * f64::from(fps) - 1e-6).ceil() as u64;
        Self { frames: first_at(span_s.start)..first_at(span_s.end), fps }
    }

    pub fn of(span_s: &Range<f64>, fps: u32) -> Result<Self> {
        let clip = Self::new(span_s, fps);
        if clip.frames.is_empty() {
            return Err(Problem::new(say!(
                "clip-at-frames-second",
                fps,
                start = span_s.start,
                end = span_s.end
            )));
        }
        Ok(clip)
    }

    /// The playing time of its frames.
    pub fn span_s(&self) -> Range<f64> {
        self.seconds(self.frames.start)..self.seconds(self.frames.end)
    }

    pub fn frame_count(&self) -> u64 {
        self.frames.end - self.frames.start
    }

    fn seconds(&self, frames: u64) -> f64 {
        frames as f64 / f64::from(self.fps)
    }

    pub fn duration_s(&self) -> f64 {
        self.seconds(self.frame_count())
    }

    pub fn times_s(&self) -> impl Iterator<Item = f64> {
        self.frames.clone().map(|frame| self.seconds(frame))
    }

    /// When the frames of `span_s` play in this clip, if it has any of them.
    pub fn own_span_ms(&self, span_s: &Range<f64>) -> Option<Range<u64>> {
        let Range { start, end } = Self::new(span_s, self.fps).frames;
        let [start_ms, end_ms] = [start, end].map(|frame| {
            let own = frame.clamp(self.frames.start, self.frames.end) - self.frames.start;
            own * 1000 / u64::from(self.fps)
        });
        (start_ms < end_ms).then_some(start_ms..end_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_includes_its_start_and_not_its_end() {
        assert_eq!(Clip::new(&(0.28..0.56), 25).frames, 7..14);
        assert_eq!(Clip::new(&(0.01..1.01), 10).frames, 1..11);
    }

    #[test]
    fn spans_are_cut_to_the_clip_and_counted_from_its_start() {
        let clip = Clip::new(&(2.0..4.0), 10);
        assert_eq!(clip.own_span_ms(&(1.0..2.55)), Some(0..600));
        assert_eq!(clip.own_span_ms(&(3.0..9.0)), Some(1000..2000));
        assert_eq!(clip.own_span_ms(&(0.0..2.0)), None);
    }
}
