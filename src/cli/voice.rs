//! The options that choose a voice.

use std::path::PathBuf;

use yarnscope_core::error::{Problem, Result};
use yarnscope_export::record::Voice;

#[derive(clap::Args)]
#[command(next_help_heading = "Voice")]
pub struct VoiceOptions {
    /// Speak the story, at the voice's pace: a Kokoro or Piper voice by name, or a Piper .onnx file [default: the language's]
    #[arg(long, value_name = "NAME")]
    voice: Option<Option<PathBuf>>,
    /// Speak with this program, which reads text on standard input and writes sound to standard output
    #[arg(long, value_name = "COMMAND", value_parser = parse_command, conflicts_with = "takes")]
    speak: Option<Voice>,
    /// Use your own voice: a folder with a recording of each beat, numbered as `script` prints them
    #[arg(long, value_name = "FOLDER")]
    takes: Option<PathBuf>,
}

impl VoiceOptions {
    pub fn get(self) -> Result<Option<Voice>> {
        match (self.speak.or(self.takes.map(Voice::Takes)), self.voice) {
            (Some(_), Some(Some(_))) => Err(Problem::new(said!("voice-named-and-other"))),
            (other, named) => Ok(other.or(named.map(Voice::Named))),
        }
    }
}

/// Words are split and unquoted as a shell would, but no shell runs them.
fn parse_command(text: &str) -> Result<Voice, &'static str> {
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.into() };
    match shlex::split(&text) {
        None => Err(said!("voice-quote-not-closed")),
        Some(words) if words.is_empty() => Err(said!("voice-name-program")),
        Some(words) => Ok(Voice::Command(words)),
    }
}
