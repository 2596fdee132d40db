use crate::error::Result;

#[derive(clap::Args)]
pub struct Export {}

impl Export {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
