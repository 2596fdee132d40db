use std::{io, path::PathBuf, sync::mpsc, thread};

use yarnscope_core::{error::Result, sim, trace::Snapshots};
use yarnscope_host::files;

use super::options::{RunOption, open_scene_as};

const PIECES_AHEAD: usize = 8;

#[derive(clap::Args)]
pub struct Trace {
    /// A scene file, or a bundled name
    scene: PathBuf,
    #[command(flatten)]
    release: yarnscope_operator::config::ReleaseOption,
    #[command(flatten)]
    run: RunOption,
    /// After a Wait, print only the queues, users and apps that have changed
    #[arg(long)]
    changes: bool,
}

impl Trace {
    pub fn run(self) -> Result<()> {
        let scene = open_scene_as(&self.scene, self.release)?;
        let snapshots = if self.changes { Snapshots::Changes } else { Snapshots::Whole };
        let write = sim::simulate_for_lines(&scene.runs[self.run.index_in(&scene)?], snapshots)?;
        let (sender, pieces) = mpsc::sync_channel(PIECES_AHEAD);
        // Writing costs as much as formatting, so each has a thread.
        thread::scope(|scope| {
            scope.spawn(|| write(&mut Pieces(sender)));
            files::to_stdout(|out| pieces.into_iter().try_for_each(|piece| out.write_all(&piece)))
        })
    }
}

struct Pieces(mpsc::SyncSender<Vec<u8>>);

impl io::Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
