//! Where there is speech in a sound, and where a pause.

use std::ops::Range;

const FRAME_S: f64 = 0.01;
const LEAST_PAUSE_S: f64 = 0.06;
/// A pause has less than this part of the power of loud speech: -30 dB.
const QUIET: f64 = 1e-3;
/// In a noisy room it is near the noise instead, but 15 dB under the speech at least.
const ABOVE_NOISE: f64 = 4.0;
const LOUDEST_PAUSE: f64 = 0.03;

/// The stretches between the pauses, in order. Silence counts as one.
pub fn heard_s(samples: &[i16], rate_hz: u32) -> Vec<Range<f64>> {
    let power = |frame: &[i16]| frame.iter().map(|sample| f64::from(*sample).powi(2)).sum::<f64>();
    let powers = Vec::from_iter(samples.chunks((FRAME_S * f64::from(rate_hz)) as usize).map(power));
    let mut sorted = powers.clone();
    sorted.sort_by(f64::total_cmp);
    let [noise, loud] =
        [3, 95].map(|percent| sorted.get(sorted.len() * percent / 100).copied().unwrap_or(0.0));
    let least = (noise * ABOVE_NOISE).clamp(loud * QUIET, loud * LOUDEST_PAUSE);
    let mut heard_s: Vec<Range<f64>> = Vec::new();
    for (index, _) in powers.iter().enumerate().filter(|(_, power)| **power >= least) {
        let at_s = index as f64 * FRAME_S;
        match heard_s.last_mut() {
            Some(last) if at_s - last.end < LEAST_PAUSE_S - FRAME_S / 2.0 => {
                last.end = at_s + FRAME_S
            }
            _ => heard_s.push(at_s..at_s + FRAME_S),
        }
    }
    heard_s
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_are_found_in_silence_and_over_a_hum_but_not_in_a_consonant() {
        for hum in [0, 400] {
            let parts = [(100, 0), (500, 9000), (30, 0), (370, 3000), (300, 0), (700, 9000)];
            let level = |(length_ms, level): (usize, i16)| vec![level + hum; length_ms];
            let found = heard_s(&parts.map(level).concat(), 1000);
            let edges_ms =
                found.iter().map(|it| [it.start, it.end].map(|at_s| (at_s * 1000.0).round()));
            assert_eq!(Vec::from_iter(edges_ms), [[100.0, 1000.0], [1300.0, 2000.0]]);
        }
        assert_eq!(heard_s(&[0; 500], 1000).len(), 1);
    }
}
