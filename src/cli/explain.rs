use crate::error::Result;

#[derive(clap::Args)]
pub struct Explain {}

impl Explain {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
