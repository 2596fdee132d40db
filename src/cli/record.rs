use crate::error::Result;

#[derive(clap::Args)]
pub struct Record {}

impl Record {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
