use std::{
    fs, io,
    path::{Path, PathBuf},
};

use yarnscope_core::error::{Problem, Result, printable};
use yarnscope_host::files;
use yarnscope_operator::{
    evidence::{Evidence, is_folder_or_url},
    snapshot::Anonymity,
};

#[derive(clap::Args)]
pub struct Snapshot {
    /// The ResourceManager's web address, such as http://rm:8088. Or a folder of its replies, to
    /// copy with --anonymise
    #[arg(value_name = "URL")]
    source: PathBuf,
    /// The folder to make. It must be new or empty
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    anonymity: Anonymity,
}

impl Snapshot {
    pub fn run(self) -> Result<()> {
        let output = self.output.display().to_string();
        let is_empty = fs::read_dir(&self.output).is_ok_and(|mut names| names.next().is_none());
        if self.output.symlink_metadata().is_ok() && !is_empty {
            return Err(Problem::new(say!("snapshot-already-exists-not", output))
                .help(said!("snapshot-snapshot-cannot-taken")));
        }
        if !is_folder_or_url(&self.source) {
            return Err(Problem::new(say!(
                "snapshot-neither-url-nor",
                name = self.source.display()
            ))
            .help(said!("fetch-write-http-host")));
        }
        let replies = Evidence::of(&self.source)?;
        if !replies.is_snapshot() {
            return Err(Problem::new(say!("snapshot-holds-no-replies", name = replies.name))
                .help(said!("queues-save-ws-v1-cluster")));
        }
        replies.warnings.iter().for_each(Problem::print);
        let saved = replies.to_files(self.anonymity)?;
        write_folder(&self.output, &saved)
            .map_err(|cause| Problem::new(say!("snapshot-cannot-write", output, cause)))?;
        let names: Vec<&str> = saved.iter().map(|(name, _)| name.as_str()).collect();
        let output = printable(&output);
        files::to_stdout(|out| {
            writeln!(out, "{}", say!("snapshot-saved", output, names = names.join(", ")))?;
            if replies.apps.as_ref().is_some_and(|apps| apps.is_empty())
                && !replies.accounts().is_partial()
            {
                writeln!(out, "{}", say!("rebuild-no-app-runs-waits"))?;
            }
            writeln!(
                out,
                "{}",
                say!(
                    "snapshot-see-why-apps",
                    output = shlex::try_quote(&output).unwrap_or_default()
                )
            )
        })
    }
}

/// Whole or not at all.
fn write_folder(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let parent = folder.parent().unwrap_or(&folder);
    fs::create_dir_all(parent)?;
    let draft = tempfile::Builder::new().prefix(".yarnscope-").tempdir_in(parent)?;
    let inner = draft.path().join("replies");
    fs::create_dir(&inner)?;
    files.iter().try_for_each(|(name, text)| fs::write(inner.join(name), text))?;
    if !folder.exists() {
        return fs::rename(inner, folder);
    }
    // The empty folder stays, since a shell may be standing in it.
    files.iter().try_for_each(|(name, _)| fs::rename(inner.join(name), folder.join(name)))
}
