use crate::error::Result;

#[derive(clap::Args)]
pub struct Import {}

impl Import {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
