use crate::error::Result;

#[derive(clap::Args)]
pub struct Present {}

impl Present {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
