use crate::error::Result;

#[derive(clap::Args)]
pub struct Trace {}

impl Trace {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
