//! Finds room along one line for labels that would like to be near their marks.

use std::ops::Range;

const GAP: f32 = 14.0;

pub struct Shelf {
    span: Range<f32>,
    taken: Vec<Range<f32>>,
}

impl Shelf {
    pub fn new(span: Range<f32>) -> Self {
        Self { span, taken: Vec::new() }
    }

    pub fn take(&mut self, span: Range<f32>) {
        self.taken.push(span);
    }

    pub fn is_free(&self, x: f32, width: f32) -> bool {
        const SLACK: f32 = 0.5;
        let is_clear = |taken: &Range<f32>| {
            x + width + GAP <= taken.start + SLACK || x + SLACK >= taken.end + GAP
        };
        x + SLACK >= self.span.start
            && x + width <= self.span.end + SLACK
            && self.taken.iter().all(is_clear)
    }

    /// The free place nearest to `wanted_x`, if one is within `reach`.
    pub fn near(&mut self, wanted_x: f32, width: f32, reach: f32) -> Option<f32> {
        let beside_others =
            self.taken.iter().flat_map(|taken| [taken.end + GAP, taken.start - GAP - width]);
        let x = [wanted_x, self.span.start, self.span.end - width]
            .into_iter()
            .chain(beside_others)
            .filter(|x| (x - wanted_x).abs() <= reach && self.is_free(*x, width))
            .min_by(|one, other| (one - wanted_x).abs().total_cmp(&(other - wanted_x).abs()))?;
        self.take(x..x + width);
        Some(x)
    }

    /// Just right of a mark, else just left of it, else as near as can be.
    pub fn beside(&mut self, mark_x: f32, width: f32) -> Option<f32> {
        const CLEARANCE: f32 = GAP + 3.0;
        self.near(mark_x + CLEARANCE, width, 1.0)
            .or_else(|| self.near(mark_x - CLEARANCE - width, width, 1.0))
            .or_else(|| self.near(mark_x + CLEARANCE, width, f32::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_changes_sides_at_the_edge_and_gives_up_when_the_line_is_full() {
        let mut shelf = Shelf::new(0.0..500.0);
        assert_eq!(shelf.beside(480.0, 100.0), Some(363.0));
        assert_eq!(shelf.near(300.0, 100.0, f32::MAX), Some(249.0));
        assert_eq!(shelf.near(0.0, 300.0, f32::MAX), None);
    }
}
