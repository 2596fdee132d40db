//! Step curves, and the axes that they are drawn against.

use yarnscope_core::naming::{time_mark, time_step_ms};

use crate::frame::{
    Rect,
    picture::{Layer, Pen},
    point,
    rich::Rich,
    view::View,
};

/// The corners of a step curve, with steps narrower than `grain_ms` joined into a slope.
pub fn corners(samples: impl Iterator<Item = (u64, f64)>, grain_ms: u64) -> Vec<(u64, f64)> {
    let mut corners: Vec<(u64, f64)> = Vec::new();
    let mut push = |next: (u64, f64)| match corners[..] {
        [.., one, other] if one.1 == other.1 && other.1 == next.1 => {
            corners.pop();
            corners.push(next);
        }
        [.., last] if last == next => {}
        _ => corners.push(next),
    };
    let mut last: Option<(u64, f64)> = None;
    for next in samples {
        if let Some((_, last_mb)) = last.filter(|(last_ms, _)| next.0 - last_ms > grain_ms) {
            push((next.0, last_mb));
        }
        push(next);
        last = Some(next);
    }
    corners
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1e-9).log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|step| step * power)
        .find(|step| *step >= least)
        .unwrap_or(power)
}

/// Times along the foot of `plot`, which spans `from_ms..to_ms`.
pub fn time_axis(pen: &mut Pen, view: &View, plot: Rect, from_ms: u64, to_ms: u64) {
    let (palette, span_ms) = (view.palette, (to_ms - from_ms).max(1));
    let (step_ms, clock) =
        (time_step_ms(span_ms as f64 * 190.0 / f64::from(plot.width)), view.direction.clock);
    let mut pen = pen.group("times").on(Layer::Tray);
    pen.line(point(plot.x, plot.bottom()), point(plot.right(), plot.bottom()), 2.5, palette.rule);
    for t_ms in (clock.first_round_ms(from_ms, step_ms)..=to_ms).step_by(step_ms as usize) {
        let x = plot.x + plot.width * (t_ms - from_ms) as f32 / span_ms as f32;
        let mut pen = pen.group(t_ms);
        pen.line(point(x, plot.y), point(x, plot.bottom()), 1.5, palette.free);
        let words =
            clock.mark(t_ms, step_ms).unwrap_or_else(|| time_mark(t_ms, step_ms, view.language));
        let words = Rich::new(26.0).plain(words, palette.muted);
        let x = x.min(view.aspect.body().right() + 16.0 - words.width() / 2.0);
        // The first keeps clear of the other axis's lowest figure.
        let x = x.max(plot.x + words.width() / 2.0 - 8.0);
        pen.text_around(x, plot.bottom() + 36.0, &words);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_change_is_a_step_and_a_quick_one_a_slope() {
        let samples = [(0, 0.0), (500, 0.0), (1000, 1.0), (1010, 2.0), (2000, 2.0)];
        assert_eq!(
            corners(samples.into_iter(), 20),
            [(0, 0.0), (1000, 0.0), (1000, 1.0), (1010, 2.0), (2000, 2.0)]
        );
    }
}
