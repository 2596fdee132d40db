use crate::error::Result;

#[derive(clap::Args)]
pub struct Check {}

impl Check {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
