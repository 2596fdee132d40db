//! The stretch of a long run that the plot, the waits and the scrubber show.

use std::ops::Range;

/// In any one unit of time. The default is the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zoom(Option<(f64, f64)>);

impl Zoom {
    /// With a margin on either side.
    pub fn around(span: Range<f64>, whole: f64, least: f64) -> Self {
        let width = (1.5 * (span.end - span.start)).max(least);
        Self::fitted((span.start + span.end - width) / 2.0, width, whole)
    }

    fn fitted(from: f64, width: f64, whole: f64) -> Self {
        Self((width < whole).then(|| {
            let from = from.clamp(0.0, whole - width);
            (from, from + width)
        }))
    }

    pub fn is_whole(self) -> bool {
        self.0.is_none()
    }

    /// A what-if may have made the run shorter.
    pub fn span(self, whole: f64) -> Range<f64> {
        let fitted = self.0.and_then(|(from, to)| Self::fitted(from, to - from, whole).0);
        fitted.map_or(0.0..whole, |(from, to)| from..to)
    }

    /// `factor` times closer, but no narrower than `least`. `anchor` stays where it is.
    pub fn scaled(self, factor: f64, anchor: f64, whole: f64, least: f64) -> Self {
        let Range { start, end } = self.span(whole);
        let width = ((end - start) / factor).max(least);
        let share = ((anchor - start) / (end - start)).clamp(0.0, 1.0);
        Self::fitted(anchor - share * width, width, whole)
    }

    pub fn shifted(self, by: f64, whole: f64) -> Self {
        let Range { start, end } = self.span(whole);
        Self::fitted(start + by, end - start, whole)
    }

    /// Turns the page if `now` is out of view.
    pub fn following(self, now: f64, whole: f64) -> Self {
        let Range { start, end } = self.span(whole);
        if (start..=end).contains(&now) {
            self
        } else {
            self.shifted(now - 0.9 * start - 0.1 * end, whole)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_anchor_stays_put_and_the_view_stays_inside_the_run() {
        let close = Zoom::default().scaled(4.0, 80.0, 100.0, 1.0);
        assert_eq!(close.span(100.0), 60.0..85.0);
        assert_eq!(close.shifted(50.0, 100.0).span(100.0), 75.0..100.0);
        assert_eq!(close.span(50.0), 25.0..50.0);
        assert_eq!(close.scaled(1000.0, 60.0, 100.0, 1.0).span(100.0), 60.0..61.0);
        assert!(close.scaled(0.2, 80.0, 100.0, 1.0).is_whole());
        assert_eq!(close.following(12.5, 100.0).span(100.0), 10.0..35.0);
        assert_eq!(Zoom::around(0.0..10.0, 100.0, 1.0).span(100.0), 0.0..15.0);
    }
}
