use crate::error::Result;

#[derive(clap::Args)]
pub struct Limits {}

impl Limits {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
