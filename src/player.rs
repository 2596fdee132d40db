//! What a published page is made of: the light player and the laboratory as WebAssembly, which
//! `scripts/lib/web.sh` builds into a folder, and the files of `web`.

use std::path::PathBuf;

use yarnscope_core::error::{Problem, Result};
use yarnscope_export::publish::{Kit, Program};
use yarnscope_host::files;

const LIMIT_MB: usize = 200;

/// They share one scope, since a page that is opened from a file cannot import modules.
macro_rules! scripts {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../web/", $name, ".js"))),*) };
}

const SHARED: &str = scripts!("shared/words", "shared/assets", "shared/address");
const PLAYER: &str = scripts!(
    "player/elements",
    "player/canvas",
    "player/knobs",
    "player/panels",
    "player/screen",
    "player/article",
    "player/voice",
    "player/tabs",
    "player/keys",
    "player/controls",
    "player/stage",
    "player/loading",
    "player/main"
);
const LABORATORY: &str = scripts!("lab/input", "lab/typing", "lab/host", "lab/main");

/// The one in `YARNSCOPE_PLAYER`, or else the one that a release binary carries.
pub fn find(with_laboratory: bool) -> Result<Kit> {
    Ok(Kit {
        template: include_str!("../web/index.html"),
        style: concat!(
            include_str!("../web/player/style.css"),
            include_str!("../web/lab/style.css")
        ),
        player: program("player", PLAYER)?,
        laboratory: with_laboratory.then(|| program("lab", LABORATORY)).transpose()?,
    })
}

fn program(name: &str, script: &str) -> Result<Program> {
    let file = |ending| match std::env::var_os("YARNSCOPE_PLAYER").map(PathBuf::from) {
        Some(folder) => files::read_bytes(&folder.join(format!("{name}{ending}")), LIMIT_MB)
            .map_err(|problem| problem.help(said!("player-yarnscope-player-must"))),
        None => {
            let carried = CARRIED
                .iter()
                .find(|it| it.0.strip_prefix(name) == Some(ending))
                .map(|it| it.1.to_vec());
            carried.ok_or_else(|| {
                Problem::new(said!("player-build-does-not"))
                    .help(said!("player-sources-folder-scripts"))
            })
        }
    };
    let text = |ending| file(ending).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Program {
        wasm: file(".wasm.gz")?,
        script: format!("(() => {{\n{}\n{SHARED}{script}}})();", text(".js")?),
        notices: text(".txt")?,
    })
}

#[cfg(carries_player)]
macro_rules! carried {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!(env!("YARNSCOPE_CARRY_PLAYER"), "/", $name)))),*] };
}

#[cfg(carries_player)]
static CARRIED: &[(&str, &[u8])] =
    carried!("player.wasm.gz", "player.js", "player.txt", "lab.wasm.gz", "lab.js", "lab.txt");
#[cfg(not(carries_player))]
static CARRIED: &[(&str, &[u8])] = &[];
