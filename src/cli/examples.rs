//! The examples at the end of each `--help`.

/// What each does, and what follows `yarnscope`. It is shown under the command that it starts with.
const EXAMPLES: &[(&str, &str)] = &[
    ("See what is bundled, in Chinese", "list --lang zh"),
    ("Give the whole talk", "present talk"),
    ("Take the bundled challenges", "play"),
    ("Mark a student's configuration", "mark challenges capacity-scheduler.xml --challenge 1"),
    ("Turn a post into a page", "publish post.md -o post/"),
    ("Make a video", "record capacity -o capacity.mp4"),
    ("Draw the stage half a minute in", "still capacity --at 30 -o slide.png"),
    ("Print the narration, to read from", "script capacity"),
    ("Start a story of your own", "new story.ron"),
    ("Test a story", "check story.ron"),
    ("Fail a build on any slip in a configuration", "check --strict capacity-scheduler.xml"),
    ("Follow each decision", "trace overshoot"),
    ("Save your cluster as it is now", "snapshot http://rm:8088 -o now"),
    ("Make a copy to share", "snapshot now --anonymise -o shared"),
    ("Ask why its apps wait", "explain now"),
    ("Paste the Diagnostics of a job that waits", "explain -"),
    (
        "Try three jobs on your queues",
        "explain capacity-scheduler.xml --nodes 6x16g --queue etl --am 2g --tasks 10x4g --apps 3",
    ),
    (
        "The same in Spark's terms",
        "explain capacity-scheduler.xml --nodes 6x16g --queue etl --driver-memory 2g --executor-memory 4g --num-executors 10",
    ),
    ("See every queue's limits", "limits capacity-scheduler.xml --nodes 6x16g"),
    (
        "See one branch, as shares of the cluster",
        "limits capacity-scheduler.xml --nodes 200x128g,32 --filter root.prod --percent",
    ),
    (
        "See only what will stall a job",
        "limits capacity-scheduler.xml --nodes 200x128g,32 --problems",
    ),
    (
        "Make a scene of your cluster",
        "import capacity-scheduler.xml --nodes 6x16g --yarn-site yarn-site.xml -o ours.ron",
    ),
    (
        "Replay last night",
        "import rm.log --config capacity-scheduler.xml --from 22:00 -o night.ron",
    ),
    ("Ask about one moment of it", "explain night.ron --at 02:00"),
    ("See who waited, and behind what", "report night.ron"),
    ("Try a change before you make it", "compare night.ron new-capacity-scheduler.xml"),
    ("Find what keeps a queue's waits short", "compare night.ron --max-wait adhoc=30s"),
    ("Write its queues back", "export ours.ron -o new-capacity-scheduler.xml"),
    ("Install for bash", "completions bash > ~/.local/share/bash-completion/completions/yarnscope"),
    ("Install for fish", "completions fish > ~/.config/fish/completions/yarnscope.fish"),
    ("Install it", "man > ~/.local/share/man/man1/yarnscope.1"),
];

/// The first things to try, under `yarnscope --help`.
const FIRST: &[(&str, &str)] = &[
    ("Watch a bundled story", "capacity"),
    ("Watch your own queues", "capacity-scheduler.xml --nodes 6x16g"),
    ("Ask why a job waits, by pasting its Diagnostics", "explain -"),
    ("See what each queue really allows", "limits capacity-scheduler.xml --nodes 6x16g"),
];

pub fn add_to(grammar: clap::Command) -> clap::Command {
    let with = |command: clap::Command, examples: Vec<&(&str, &str)>| {
        let lines: Vec<String> =
            examples.iter().map(|(what, line)| format!("  # {what}\n  yarnscope {line}")).collect();
        match lines.is_empty() || command.get_after_help().is_some() {
            true => command,
            false => command.after_help(format!("Examples:\n{}", lines.join("\n"))),
        }
    };
    with(grammar, FIRST.iter().collect()).mut_subcommands(|command| {
        let own = EXAMPLES
            .iter()
            .filter(|(_, line)| line.split(' ').next() == Some(command.get_name()))
            .collect();
        with(command, own)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::grammar;

    #[test]
    fn every_example_that_is_shown_is_a_valid_command_line() {
        let grammar = grammar();
        let is_shown = |(_, line): &&(&str, &str)| {
            grammar.find_subcommand(line.split(' ').next().unwrap()).is_some()
        };
        for (_, line) in EXAMPLES.iter().filter(is_shown).chain(FIRST) {
            let words =
                shlex::split(&format!("yarnscope {}", line.split(" > ").next().unwrap())).unwrap();
            grammar
                .clone()
                .try_get_matches_from(words)
                .unwrap_or_else(|error| panic!("{line}\n{error}"));
        }
    }
}
