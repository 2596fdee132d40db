use crate::error::Result;

#[derive(clap::Args)]
pub struct List {}

impl List {
    pub fn run(self) -> Result<()> {
        todo!()
    }
}
