//! Playing the same run here and on real Hadoop, and comparing the two traces.

mod command;
mod hadoop;
mod renaming;

pub use command::Conformance;
pub use hadoop::Hadoop;
use yarnscope_core::{error::Result, scene::Run, sim};

use self::renaming::Renaming;

/// A hash order of two things comes out the same half of the time, so a run that differs gets this
/// many tries under other names before it is blamed on yarnscope.
const RENAMINGS_AFTER_A_DIFFERENCE: u64 = 16;

pub enum Agreement {
    Matches,
    /// With the first difference.
    Differs(String),
    /// Hadoop's own trace changes when the names do, since it rests on a Java hash order.
    /// yarnscope's is one of those that Hadoop gave.
    MatchesAVariant,
    /// The same, but Hadoop gave yarnscope's trace under none of the names tried.
    MatchesNoVariant(String),
    /// The ResourceManager died of a null pointer, and the traces match until then.
    HadoopCrashes,
}

/// Hadoop plays the run again under other names, `renamings` times.
pub fn judge(hadoop: &mut Hadoop, run: &Run, renamings: u64) -> Result<Agreement> {
    let theirs = hadoop.play(run)?;
    let ours = our_lines(run)?;
    let difference = first_difference(&theirs, &ours);
    let (before, crash) = theirs.trim_end().rsplit_once('\n').unwrap_or(("", theirs.trim_end()));
    if crash.contains(r#""event":"crash""#) {
        let t_ms = in_time_order(crash)[0].0;
        let [before, ours] = [before, &ours]
            .map(|all| in_time_order(all).into_iter().take_while(move |line| line.0 < t_ms));
        if before.eq(ours) {
            return Ok(Agreement::HadoopCrashes);
        }
    }
    let tries =
        if difference.is_some() { renamings.max(RENAMINGS_AFTER_A_DIFFERENCE) } else { renamings };
    let mut varies = false;
    for renaming in (0..tries).map(Renaming) {
        let again = Renaming::undo(&hadoop.play(&renaming.of_run(run))?);
        varies |= first_difference(&theirs, &again).is_some();
        if varies && (difference.is_none() || first_difference(&again, &ours).is_none()) {
            return Ok(Agreement::MatchesAVariant);
        }
    }
    Ok(match difference {
        None => Agreement::Matches,
        Some(difference) if varies => Agreement::MatchesNoVariant(difference),
        Some(difference) => Agreement::Differs(difference),
    })
}

fn our_lines(run: &Run) -> Result<String> {
    let mut bytes = Vec::new();
    sim::simulate(run)?.write_lines(&mut bytes).expect("writing to memory cannot fail");
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whole lines are compared, diagnostics included, in any order within a millisecond.
fn first_difference(hadoop: &str, ours: &str) -> Option<String> {
    let (hadoop, ours) = (in_time_order(hadoop), in_time_order(ours));
    let same = hadoop.iter().zip(&ours).take_while(|(left, right)| left == right).count();
    let t_ms = [hadoop.get(same), ours.get(same)].into_iter().flatten().map(|line| line.0).min()?;
    let mut report = format!("at {t_ms} ms");
    for (label, side, other) in [("Hadoop", &hadoop, &ours), ("yarnscope", &ours, &hadoop)] {
        let at_that_time = side[same..].iter().take_while(|line| line.0 == t_ms);
        for (_, line) in
            at_that_time.filter(|line| other[same..].binary_search(line).is_err()).take(4)
        {
            report += &format!("\n    {label} only: {line}");
        }
    }
    Some(report)
}

fn in_time_order(trace: &str) -> Vec<(u64, &str)> {
    let time_ms = |line: &str| line.strip_prefix("{\"t\":")?.split(',').next()?.parse().ok();
    let mut lines: Vec<_> = trace.lines().map(|line| (time_ms(line).unwrap_or(0), line)).collect();
    lines.sort_unstable();
    lines
}

#[cfg(test)]
mod tests {
    use yarnscope_testkit::random::Family;

    use super::*;

    const A: &str = r#"{"t":9,"event":"a"}"#;
    const B: &str = r#"{"t":9,"event":"b"}"#;
    const LATER: &str = r#"{"t":10,"event":"a"}"#;

    fn difference(hadoop: &[&str], ours: &[&str]) -> Option<String> {
        first_difference(&hadoop.join("\n"), &ours.join("\n"))
    }

    #[test]
    fn order_within_a_millisecond_does_not_count() {
        assert_eq!(difference(&[A, B, LATER], &[B, A, LATER]), None);
    }

    #[test]
    fn the_earliest_missing_extra_or_repeated_line_is_reported() {
        assert_eq!(
            difference(&[A, B, LATER], &[B]),
            Some(format!("at 9 ms\n    Hadoop only: {A}"))
        );
        assert_eq!(
            difference(&[A], &[A, LATER]),
            Some(format!("at 10 ms\n    yarnscope only: {LATER}"))
        );
        assert_eq!(difference(&[A], &[A, A]), Some(format!("at 9 ms\n    yarnscope only: {A}")));
    }

    #[test]
    fn our_own_trace_does_not_rest_on_names() {
        for seed in 0..20 {
            let run = Family::Mixed.run(seed);
            let (plain, renamed) = (our_lines(&run), our_lines(&Renaming(seed).of_run(&run)));
            assert_ne!(renamed, plain);
            assert_eq!(renamed.map(|lines| Renaming::undo(&lines)), plain, "seed {seed}");
        }
    }
}
