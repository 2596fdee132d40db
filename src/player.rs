//! What a published page is made of: the window as WebAssembly, which `scripts/lib/web.sh` builds
//! into a folder, and the files of `web`.

use std::path::PathBuf;

use yarnscope_core::error::{Problem, Result};
use yarnscope_export::publish::Player;
use yarnscope_host::files;

const LIMIT_MB: usize = 200;

/// They share one scope, since a page that is opened from a file cannot import modules.
const SCRIPTS: [&str; 8] = [
    include_str!("../web/page/words.js"),
    include_str!("../web/page/assets.js"),
    include_str!("../web/page/address.js"),
    include_str!("../web/page/input.js"),
    include_str!("../web/page/tabs.js"),
    include_str!("../web/page/voice.js"),
    include_str!("../web/page/host.js"),
    include_str!("../web/page/main.js"),
];

/// The one in `YARNSCOPE_PLAYER`, or else the one that a release binary carries.
pub fn find() -> Result<Player> {
    let Some(folder) = std::env::var_os("YARNSCOPE_PLAYER").map(PathBuf::from) else {
        return carried();
    };
    let text = |name| files::read(&folder.join(name)).map(|source| source.text.clone());
    let read = || {
        let wasm = files::read_bytes(&folder.join("player.wasm.gz"), LIMIT_MB)?;
        Ok(player(wasm, &text("player.js")?, text("notices.txt")?))
    };
    read().map_err(|problem: Problem| problem.help(said!("player-yarnscope-player-must")))
}

fn player(wasm: Vec<u8>, bindings: &str, notices: String) -> Player {
    Player {
        wasm,
        script: format!("{bindings}\n{}", SCRIPTS.concat()),
        notices,
        template: include_str!("../web/index.html"),
        style: include_str!("../web/page/style.css"),
    }
}

#[cfg(carries_player)]
fn carried() -> Result<Player> {
    Ok(player(
        include_bytes!(concat!(env!("YARNSCOPE_CARRY_PLAYER"), "/player.wasm.gz")).into(),
        include_str!(concat!(env!("YARNSCOPE_CARRY_PLAYER"), "/player.js")),
        include_str!(concat!(env!("YARNSCOPE_CARRY_PLAYER"), "/notices.txt")).into(),
    ))
}

#[cfg(not(carries_player))]
fn carried() -> Result<Player> {
    Err(Problem::new(said!("player-build-does-not")).help(said!("player-sources-folder-scripts")))
}
