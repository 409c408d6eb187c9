//! `linefree queens repair`

use clap::Args;
use linefree::Error;
use linefree::queens::{self, RepairOptions};

use super::puzzles::PuzzleFlags;
use crate::board::QueensBoard;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::output::remark;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
BOARD is a draft of regions with several solutions, or none. The puzzle is printed as by `generate`, with
connected regions. A remark says which squares have moved: as few as were found, which may not be the fewest there are.
Another --seed may give another repair.

Examples:
  linefree queens repair draft.txt > puzzle.txt
  linefree queens repair draft.txt --stars 2 --level hard -o moved.svg
  linefree queens repair draft.txt --link")]
pub struct Repair {
    #[command(flatten)]
    board: QueensBoard,
    #[command(flatten)]
    options: Flags<RepairOptions>,
    #[command(flatten)]
    puzzles: PuzzleFlags,
    #[command(flatten)]
    run: RunOptions,
}

impl Repair {
    pub fn run(self) -> Outcome {
        refuse_options(&[("--memory", self.run.memory.is_some())], "to a repair, which needs little")?;
        let drafts = self.board.problems(self.run.quiet)?;
        drafts.iter().filter(|_| self.puzzles.link).try_for_each(|draft| draft.validate_link())?;
        let (mut batch, mut exit) = (self.puzzles.batch(drafts.len(), self.run.json)?, Exit::Answered);
        let session = Session::start(&self.run, None);
        for (index, draft) in drafts.iter().enumerate() {
            let number = drafts.numbering(index);
            match queens::repair(draft, &self.options, &session.budget) {
                Ok(puzzle) => {
                    let words =
                        format!("{number}{} Grade: {}.", puzzle.moves_in_words().unwrap_or_default(), puzzle.grade);
                    batch.add(puzzle)?;
                    batch.flush()?;
                    session.remark(words);
                }
                Err(Error::Stopped(cause)) => {
                    remark(format_args!("stopped: {number}{cause}"));
                    exit = if exit == Exit::Answered { Exit::Stopped } else { exit };
                }
                Err(error) => {
                    remark(format_args!("error: {number}{error}"));
                    exit = Exit::BadInput;
                }
            }
            if session.budget.exhausted() && index + 1 < drafts.len() {
                remark(format_args!("stopped with {} of {} drafts left", drafts.len() - index - 1, drafts.len()));
                exit = Exit::Stopped;
                break;
            }
        }
        batch.save(&session).map(|()| drafts.ending(exit))
    }
}
