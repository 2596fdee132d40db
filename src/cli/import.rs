use std::path::PathBuf;

use super::{input::open_configuration, options::LanguageOption};
use crate::{config::ClusterOptions, error::Result, files};

#[derive(clap::Args)]
pub struct Import {
    /// capacity-scheduler.xml, an Ambari, Cloudera Manager or EMR export, or a saved REST reply
    config: PathBuf,
    #[command(flatten)]
    cluster: ClusterOptions,
    /// The scene to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageOption,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let language = self.language.get();
        let scene =
            open_configuration(&files::read_or_stdin(&self.config)?, &self.cluster, language)?;
        let comment = language.pick(
            "// The queues are the configuration's. The apps are samples that ask for more than a user\n\
             // can get: replace them with your own, then see `yarnscope explain`.\n",
            "// 队列来自配置文件。应用只是示例，申请的资源超过了单个用户的上限：\n\
             // 换成你自己的应用，再用 `yarnscope explain` 查看。\n",
        );
        files::write_or_print(
            self.output.as_deref(),
            &scene.files,
            &[comment, &scene.to_ron()].concat(),
        )
    }
}
