//! `yarnscope trace` against traces recorded from Hadoop 3.5.0, 3.4.2 and 3.3.6.

mod command;
mod recordings;

use std::{
    ffi::OsStr,
    process::{Command, Output},
};

fn trace(arguments: &[impl AsRef<OsStr>]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_yarnscope")).arg("trace").args(arguments).output().unwrap()
}
