//! Lists the fonts of added languages. With `YARNSCOPE_CARRY_PLAYER=FOLDER`, the binary also carries
//! that player for `publish`.
#![allow(clippy::disallowed_methods, reason = "it runs on the machine that builds")]

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-env-changed=YARNSCOPE_CARRY_PLAYER");
    println!("cargo::rustc-check-cfg=cfg(carries_player)");
    if env::var_os("YARNSCOPE_CARRY_PLAYER").is_some() {
        println!("cargo::rustc-cfg=carries_player");
    }

    println!("cargo::rerun-if-changed=assets/fonts");
    let names = fs::read_dir("assets/fonts").unwrap().map(|entry| entry.unwrap().file_name());
    let font = |name: std::ffi::OsString| {
        let (code, _) = name
            .to_str()?
            .split_once('.')
            .filter(|(code, kind)| code.len() <= 3 && *kind != "txt")?;
        Some(format!(
            r#"({code:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/", {name:?}))),"#
        ))
    };
    let list = format!("&[{}]", String::from_iter(names.filter_map(font)));
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("fonts.rs"), list).unwrap();
}
