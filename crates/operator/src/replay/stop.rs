//! Stopping a run at a time that the command line names.

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Run, Step},
};

use super::Bound;
use crate::config::parse_duration_ms;

#[derive(Clone, Copy, Debug)]
pub enum Stop {
    FromStart { ms: u64 },
    OfDay(Bound),
}

impl std::str::FromStr for Stop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let of_day = text.parse().ok().filter(|_| !text.contains('-')).map(Self::OfDay);
        let from_start = parse_duration_ms(text).ok().map(|ms| Self::FromStart { ms });
        of_day.or(from_start).ok_or(said!("stop-write-90s-10m"))
    }
}

impl Stop {
    /// Takes the steps that follow out of `run`.
    pub fn split(self, run: &mut Run) -> Result<Vec<Step>> {
        let stop_ms = self.time_in(run)?;
        let mut now_ms = 0;
        for (index, step) in run.steps.iter_mut().enumerate() {
            let Step::Wait { ms } = step else { continue };
            if now_ms + *ms >= stop_ms {
                let rest = Step::Wait { ms: now_ms + *ms - stop_ms };
                *ms = stop_ms - now_ms;
                return Ok([rest].into_iter().chain(run.steps.split_off(index + 1)).collect());
            }
            now_ms += *ms;
        }
        Err(Problem::new(say!("stop-at-outside-scene", now_ms = now_ms / 1000)))
    }

    fn time_in(self, run: &Run) -> Result<u64> {
        let time = match self {
            Self::FromStart { ms } => return Ok(ms),
            Self::OfDay(time) => time,
        };
        let mut now_ms = 0;
        for step in &run.steps {
            match step {
                Step::Wait { ms } => now_ms += ms,
                Step::Clock(clock) if let Ok(clock) = clock.parse::<Bound>() => {
                    let clock_ms = clock.not_before(0);
                    return Ok(now_ms + (time.not_before(clock_ms) - clock_ms) as u64);
                }
                _ => {}
            }
        }
        Err(Problem::new(said!("stop-scene-no-clock")).help(said!("stop-give-at-time")))
    }
}
