use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::{
    error::{Problem, Result},
    files,
};

const STARTER: &str = include_str!("../../scenes/starter.ron");

#[derive(clap::Args)]
pub struct New {
    /// The file to create, such as my-story.ron
    file: PathBuf,
}

impl New {
    pub fn run(self) -> Result<()> {
        let name = self.file.display();
        let create = || -> io::Result<()> {
            let mut draft = files::draft_beside(&self.file)?;
            draft.write_all(STARTER.as_bytes())?;
            draft.persist_noclobber(&self.file)?;
            Ok(())
        };
        create().map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Problem::new(format!("{name} already exists"))
                .help("choose another name; `new` never overwrites"),
            io::ErrorKind::NotFound => {
                Problem::new(format!("cannot create {name}: its folder does not exist"))
            }
            // The cause would name the draft, which the user has never heard of.
            kind => Problem::new(format!("cannot create {name}: {kind}")),
        })?;
        files::to_stdout(|out| writeln!(out, "Wrote {name}. Open it with: yarnscope {name}"))
    }
}
