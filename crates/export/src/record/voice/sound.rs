//! A piece of speech as raw samples on disk, trimmed and at one loudness.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use ebur128::{EbuR128, Mode};
use yarnscope_core::error::{Problem, Result};
use yarnscope_host::output;

use super::pauses;
use crate::record::{Progress, ffmpeg, process};

pub const RAW_FORMAT: &str = "-f s16le -ar 48000 -ac 1";
const RATE_HZ: u32 = 48_000;
const SAMPLE_BYTES: u64 = 2;
/// Samples are kept well under the web's -16 LUFS, so that no peak is clipped. The filter makes up
/// the difference, and half a decibel for the peaks that it then holds 2 dB under full scale.
const KEPT_LUFS: f64 = -28.0;
pub const LEVEL_FOR_THE_WEB: &str = "volume=12.5dB,alimiter=limit=0.79:level=0";
const LONGEST_S: f64 = 600.0;
/// Either end is cut where it is this much quieter than the loudest part, leaving a margin.
const QUIET_RATIO: f32 = 0.02;
const MARGIN_SAMPLES: usize = RATE_HZ as usize / 16;

pub fn byte_at(at_s: f64) -> u64 {
    (at_s * f64::from(RATE_HZ)).round() as u64 * SAMPLE_BYTES
}

/// Speech without the silence at its ends.
pub struct Trimmed {
    bytes: Vec<u8>,
    /// What was cut from its start.
    pub cut_s: f64,
}

impl Trimmed {
    /// Reads `source`, in any format that ffmpeg does. Errors call it `name`.
    pub fn read(source: &Path, name: &str, progress: &Progress) -> Result<Self> {
        let samples = decode(source, name, progress)?;
        if samples.is_empty() {
            return Err(Problem::new(say!("sound-holds-no-sound", name)));
        }
        if samples.len() as f64 > LONGEST_S * f64::from(RATE_HZ) {
            return Err(Problem::new(say!("sound-lasts-longer-than", name, longest_s = LONGEST_S)));
        }
        let kept = kept_part(&samples);
        let (cut_s, samples) = (kept.start as f64 / f64::from(RATE_HZ), &samples[kept]);
        let gain = gain(samples).unwrap_or_else(|| {
            progress.warn(Problem::new(say!("sound-silent", name)));
            1.0
        });
        let levelled = samples.iter().map(|sample| (sample * gain * f32::from(i16::MAX)) as i16);
        Ok(Self { bytes: levelled.flat_map(i16::to_le_bytes).collect(), cut_s })
    }

    pub fn keep(self, path: PathBuf) -> Result<Sound> {
        output::write_whole(&path, &self.bytes)
            .map_err(|cause| output::cannot_write(&path, cause))?;
        Ok(Sound { path, byte_count: self.bytes.len() as u64 })
    }
}

pub struct Sound {
    path: PathBuf,
    byte_count: u64,
}

impl Sound {
    /// One that [`Trimmed::keep`] has kept.
    pub fn find(path: PathBuf) -> Option<Self> {
        let byte_count = path.metadata().ok()?.len();
        (byte_count > 0 && byte_count % SAMPLE_BYTES == 0).then_some(Self { path, byte_count })
    }

    pub fn byte_count(&self) -> u64 {
        self.byte_count
    }

    pub fn length_s(&self) -> f64 {
        self.byte_count as f64 / byte_at(1.0) as f64
    }

    /// The stretches between its pauses.
    pub fn heard_s(&self) -> Result<Vec<Range<f64>>> {
        let bytes = self.bytes(0..self.byte_count).map_err(|cause| {
            Problem::new(say!("ffmpeg-cannot-read", path = self.path.display(), cause))
        })?;
        let samples = bytes.as_chunks().0.iter().map(|sample| i16::from_le_bytes(*sample));
        Ok(pauses::heard_s(&Vec::from_iter(samples), RATE_HZ))
    }

    pub fn bytes(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) =
            (File::open(&self.path)?, vec![0; (range.end - range.start) as usize]);
        file.seek(SeekFrom::Start(range.start))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}

fn decode(source: &Path, name: &str, progress: &Progress) -> Result<Vec<f32>> {
    let mut command = ffmpeg::command("");
    ffmpeg::add_input(&mut command, source)?;
    command.args(
        format!("-map 0:a:0 -t {} -f f32le -ar {RATE_HZ} -ac 1 -", LONGEST_S + 1.0).split(' '),
    );
    let decoded = tempfile::NamedTempFile::new().and_then(|output| {
        process::complete(command.stdout(output.reopen()?), progress, || Ok(()))?;
        fs::read(&output)
    });
    progress.check()?;
    let bytes = decoded
        .map_err(|cause| Problem::new(say!("soundtrack-ffmpeg-cannot-read", name, cause)))?;
    Ok(bytes.as_chunks().0.iter().map(|sample| f32::from_le_bytes(*sample)).collect())
}

fn kept_part(samples: &[f32]) -> Range<usize> {
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let is_heard = |sample: &f32| sample.abs() >= QUIET_RATIO * peak;
    let first = samples.iter().position(is_heard).unwrap_or(0);
    let last = samples.iter().rposition(is_heard).unwrap_or(samples.len());
    first.saturating_sub(MARGIN_SAMPLES)..samples.len().min(last + MARGIN_SAMPLES)
}

/// `None` for silence.
fn gain(samples: &[f32]) -> Option<f32> {
    let mut meter = EbuR128::new(1, RATE_HZ, Mode::I).ok()?;
    // The measure needs 0.4 s, so one short word is heard several times.
    for _ in 0..(RATE_HZ as usize).div_ceil(samples.len()) {
        meter.add_frames_f32(samples).ok()?;
    }
    let lufs = meter.loudness_global().ok().filter(|lufs| lufs.is_finite())?;
    Some(10f64.powf((KEPT_LUFS - lufs) / 20.0) as f32)
}
