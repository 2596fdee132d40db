//! Completions and the manual page, both made from the grammar.

use std::io::{self, Write};

use clap_mangen::Man as Page;
use yarnscope_core::error::Result;
use yarnscope_host::files;

use super::grammar;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read them
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // The generator panics when it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar(), "yarnscope", &mut script);
        files::to_stdout(|out| out.write_all(&script))
    }
}

#[derive(clap::Args)]
pub struct Man {}

impl Man {
    pub fn run(self) -> Result<()> {
        files::to_stdout(write_page)
    }
}

/// One page, with a section for each command.
fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut grammar = grammar().disable_help_subcommand(true);
    grammar.build();
    let top = Page::new(grammar.clone());
    top.render_title(out)?;
    top.render_name_section(out)?;
    write_command(&grammar, out)?;
    for command in grammar.get_subcommands().filter(|command| !command.is_hide_set()) {
        writeln!(out, ".SH \"YARNSCOPE {}\"", command.get_name().to_uppercase())?;
        let mut sections = Vec::new();
        write_command(command, &mut sections)?;
        out.write_all(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").as_bytes())?;
    }
    writeln!(out, ".SH \"EXIT STATUS\"\n0 for success, 1 for bad input and 2 for bad usage.")
}

fn write_command(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let page = Page::new(command.clone());
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    let Some(examples) = command.get_after_help().map(ToString::to_string) else { return Ok(()) };
    writeln!(out, ".SH EXAMPLES\n.nf")?;
    for line in examples.lines().skip(1) {
        writeln!(out, "\\&{}", line.trim_start().replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}
