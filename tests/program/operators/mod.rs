//! `limits`, `import`, `export` and `explain` as an operator uses them.

#[cfg(unix)]
mod cases;
mod command_line;
mod commands;
mod explain;
mod pages;
mod past;
mod safety;
mod snapshots;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

/// A folder that holds `capacity-scheduler.xml` and `diagnostic.txt`.
struct Desk(TempDir);

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for name in ["capacity-scheduler.xml", "diagnostic.txt"] {
            fs::copy(in_project("tests/operators").join(name), desk.0.path().join(name)).unwrap();
        }
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `line` is arguments, perhaps ending with `< FILE`. The language is English unless it is given.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yarnscope"));
        let (arguments, input) = line.split_once(" < ").unwrap_or((line, ""));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE");
        let speaks_english_alone = ["trace", "check", "completions", "man", "snapshot"];
        if !line.contains("--lang") && !speaks_english_alone.iter().any(|it| line.starts_with(it)) {
            command.args(["--lang", "en"]);
        }
        let file = (!input.is_empty()).then(|| fs::File::open(self.0.path().join(input)).unwrap());
        command.stdin(file.map_or(Stdio::null(), Stdio::from));
        command
    }

    /// Standard output and standard error, of a command that ends with `status`.
    fn run(&self, status: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{err}");
        (out, err)
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(0, line).0).unwrap()
    }
}
