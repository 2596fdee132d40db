use crate::error::Result;

#[derive(clap::Args)]
pub struct Still {}

impl Still {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
