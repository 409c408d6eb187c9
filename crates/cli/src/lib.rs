//! The `linefree` command as a function, so that the program and the Python wheel share it.

mod board;
mod board_file;
mod boards;
mod bounds;
mod check;
mod clock;
mod completions;
mod counts;
mod devices;
mod draw;
mod exit;
mod export;
mod flags;
mod keeping;
mod log;
mod merge;
mod options;
mod output;
mod picture;
mod proof;
mod queens;
mod reading;
mod rules;
mod saving;
mod session;
mod signals;
mod sizes;
mod stones;
mod ticker;
mod verdict;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use exit::{Exit, Outcome};

/// Boards on which no line may form: n queens, and stones with no k in a row
#[derive(Parser)]
#[command(
    name = "linefree",
    bin_name = "linefree",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  linefree queens count 16
  linefree queens list 8 --limit 3
  linefree stones solve 13x17
  linefree stones solve 6x7 --json | linefree check -

Exit codes: 0 answered, 1 a claim is false, 2 bad input, 3 stopped with no complete answer"
)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

// Deferring builds only the flags of the verb in hand, which shortens the start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// Place n queens so that none attacks another
    Queens(queens::Queens),
    /// Remove the fewest stones so that no k stand in a row, or no other forbidden pattern
    Stones(stones::Stones),
    /// Write the 0-1 model for another solver
    Export(export::Export),
    /// Verify a board, a JSON result, or another solver's answer
    Check(check::Check),
    /// Draw a board or a result as SVG, PNG, PDF, TikZ or an HTML page
    Draw(draw::Draw),
    /// Add up the shards of a count or of a replay
    Merge(merge::Merge),
    /// List the OpenCL devices that can count queens
    Devices(devices::Devices),
    /// Print a script that completes linefree's words in your shell
    Completions(completions::Completions),
}

impl Verb {
    fn run(self) -> Outcome {
        ticker::start()?;
        signals::watch()?;
        match self {
            Self::Queens(verb) => verb.run(),
            Self::Stones(verb) => verb.run(),
            Self::Export(verb) => verb.run(),
            Self::Check(verb) => verb.run(),
            Self::Draw(verb) => verb.run(),
            Self::Merge(verb) => verb.run(),
            Self::Devices(verb) => verb.run(),
            Self::Completions(verb) => verb.run(Cli::command()),
        }
    }
}

/// Runs a command line, whose first word is the program's name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    signals::survive_size_limit();
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    keeping::remember(&arguments);
    let parsed = Cli::command().try_get_matches_from(arguments).inspect(clock::start);
    let exit = match parsed.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.verb.run().unwrap_or_else(exit::Failure::explain),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Answered }
        }
    };
    exit as u8
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// A command's flags come from several declarations, and clap built without its assertions takes the first of a name.
    #[test]
    fn no_command_has_two_flags_of_one_name() {
        let mut root = Cli::command();
        root.build();
        let mut commands = vec![root];
        while let Some(command) = commands.pop() {
            let (mut ids, mut longs) = (HashSet::new(), HashSet::new());
            for flag in command.get_arguments() {
                let is_new = ids.insert(flag.get_id()) && flag.get_long().is_none_or(|long| longs.insert(long));
                assert!(is_new, "`{command}` has `{}` twice", flag.get_id());
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
