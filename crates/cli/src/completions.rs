//! `linefree completions`

use clap::{Args, Command};
use clap_complete::Shell;

use crate::exit::{Exit, Outcome};
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree completions bash > ~/.local/share/bash-completion/completions/linefree
  linefree completions zsh > ~/.zfunc/_linefree
  linefree completions fish > ~/.config/fish/completions/linefree.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "linefree", &mut script);
        let output = Output::new();
        output.line(String::from_utf8_lossy(&script).trim_end())?;
        output.flush()?;
        Ok(Exit::Answered)
    }
}
