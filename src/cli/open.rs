use crate::error::Result;

#[derive(clap::Args)]
pub struct Open {}

impl Open {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
