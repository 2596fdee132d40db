//! The command line: one file a command.

mod changed;
mod check;
mod compare;

mod examples;
mod explain;
mod export;
mod import;

mod limits;
mod list;
mod manual;
mod mark;
mod new;
mod options;
mod play;
mod progress;
mod report;
mod script;
mod snapshot;

mod trace;
mod usage;

mod open;
mod present;
mod publish;
mod record;
mod still;
mod voice;

use std::{path::Path, process::ExitCode};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};
use yarnscope_core::error::{Result, likely, printable};
use yarnscope_host::bundled;
use yarnscope_operator::evidence::fetch::Access;
use yarnscope_words::Language;

/// Watch Hadoop YARN's Capacity Scheduler decide.
///
/// With no command, opens a window on SCENE: a file, a bundled name (see `list`), a snapshot's
/// folder or URL, or a scheduler configuration with --nodes.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    open: open::Open,
    /// The language of the output, errors included [default: the locale's]
    #[arg(long, global = true, value_parser = options::one_of(&Language::ALL))]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled scenes
    List(list::List),
    /// Present a story full screen, one beat a click
    Present(present::Present),
    /// Solve challenges, by turning the scheduler's knobs
    Play(play::Play),
    /// List the goals of a challenge that a link or a configuration meets
    Mark(mark::Mark),
    /// Record a story as MP4, WebM, GIF, PDF, PowerPoint or numbered PNGs
    Record(record::Record),
    /// Draw the stage at one playing time to a PNG or an SVG
    Still(still::Still),
    /// Print what is said in each beat, to read from
    Script(script::Script),
    /// Write a story or an article as a web page: one file, or a site
    Publish(publish::Publish),
    /// Write a short commented story to start from
    New(new::New),
    /// Check scenes (syntax, Expect steps, bets, challenges, that text fits), articles and scheduler configurations
    Check(check::Check),
    /// Print the scheduler's decisions as JSON lines
    Trace(trace::Trace),
    /// Save a ResourceManager's replies in a folder, which every command takes as a scene
    Snapshot(snapshot::Snapshot),
    /// Say why each app waits, and what change lets it move
    Explain(Box<explain::Explain>),
    /// Give each queue's and user's waiting times, and the time behind each gate
    Report(report::Report),
    /// Play a scene's workload under another configuration: who gains, and who loses
    Compare(compare::Compare),
    /// Tabulate what each queue of a configuration really allows
    Limits(limits::Limits),
    /// Turn a scheduler configuration, or the ResourceManager's log, into a scene
    Import(import::Import),
    /// Write a scene's queues as capacity-scheduler.xml
    Export(export::Export),
    /// Print the extension of the best format that this machine can record, for scripts/run
    #[command(hide = true)]
    BestFormat,
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

/// Runs the command line of this process. The status is 1 for bad input and 2 for bad usage.
pub fn run() -> ExitCode {
    crate::assets::hand_in();
    usage::language().make_the_readers();
    let arguments = match parse() {
        Ok(arguments) => arguments,
        Err(error) => return usage::report(&error),
    };
    match dispatch(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            problem.print();
            ExitCode::FAILURE
        }
    }
}

/// Every command and flag, with the examples.
fn grammar() -> clap::Command {
    let takes_url = |command: &clap::Command| {
        !["list", "new", "best-format", "completions", "man"].contains(&command.get_name())
    };
    let with_access =
        |command| if takes_url(&command) { Access::augment_args(command) } else { command };
    examples::add_to(Access::augment_args(Arguments::command()).mut_subcommands(with_access))
}

fn parse() -> Result<Arguments, clap::Error> {
    let mut grammar = grammar();
    let first = std::env::args_os().nth(1).and_then(|first| first.into_string().ok());
    if let Some(first) = first
        && let Some(command) = mistyped_command(&first, &grammar)
    {
        let message = say!("cli-there-no-command", first = printable(&first), command);
        return Err(grammar.error(ErrorKind::InvalidSubcommand, message));
    }
    let matches = grammar.try_get_matches()?;
    let own = matches.subcommand().map_or(&matches, |(_, own)| own);
    if own.try_contains_id("timeout").unwrap_or(false) {
        Access::from_arg_matches(own)?.use_everywhere();
    }
    Arguments::from_arg_matches(&matches)
}

/// The command that `word` is a slip for. With no command, it would be taken for a scene.
fn mistyped_command(word: &str, grammar: &clap::Command) -> Option<String> {
    let is_meant =
        word.contains(['.', '/', '\\']) || word.starts_with('-') || Path::new(word).exists();
    if is_meant || word == "help" || grammar.find_subcommand(word).is_some() {
        return None;
    }
    let commands = grammar.get_subcommands().filter(|it| !it.is_hide_set()).map(|it| it.get_name());
    let closest = likely(word, bundled::names().chain(commands).chain(["help"]))?;
    (bundled::text(word).is_none() && bundled::text(closest).is_none()).then(|| closest.into())
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Some(Command::List(command)) => command.run(),
        Some(Command::Present(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Mark(command)) => command.run(),
        Some(Command::Record(command)) => command.run(),
        Some(Command::Still(command)) => command.run(),
        Some(Command::BestFormat) => yarnscope_host::files::to_stdout(|out| {
            writeln!(out, "{}", yarnscope_export::record::best_extension())
        }),
        Some(Command::Script(command)) => command.run(),
        Some(Command::Publish(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Trace(command)) => command.run(),
        Some(Command::Snapshot(command)) => command.run(),
        Some(Command::Explain(command)) => command.run(),
        Some(Command::Report(command)) => command.run(),
        Some(Command::Compare(command)) => command.run(),
        Some(Command::Limits(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Man(command)) => command.run(),

        None => arguments.open.run(),
    }
}
