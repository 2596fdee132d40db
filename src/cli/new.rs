use crate::error::Result;

#[derive(clap::Args)]
pub struct New {}

impl New {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
