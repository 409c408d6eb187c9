//! Other solvers' answers to our models.
//!
//! A file is a run of blocks, each in the dialect of some solver, so that a log round a solution,
//! or several files joined, are read too. The dialects turn it into a `Transcript` of boards and
//! claims, and only that is judged. A line that no dialect understands is refused if it names a
//! variable, and gets a remark if it may be data.

mod board;
mod cbc;
mod competition;
mod cplex;
mod glpk;
mod highs;
mod json;
mod open;
mod pairs;
mod reader;
mod statements;
mod status;
mod transcript;

use linefree_model::{Verdict, Violation};
use linefree_read::Source;
use linefree_run::Result;

use self::reader::Reader;
use crate::zero_one::Exported;
use crate::zero_one::model::Model;

/// A dialect reads its block if one starts at the reader's next line, and returns whether one did.
type Dialect = fn(&mut Reader) -> Result<bool>;

/// GLPK comes before the competitions, since its raw form also has lines that start with `c` and `s`.
const DIALECTS: [Dialect; 6] = [cplex::read, json::read, cbc::read, glpk::read, highs::read, competition::read];

/// Says what a solver's output was taken for, such as "CBC's solution file", and checks each board in it.
pub(super) fn check_answers(
    source: &Source,
    exported: Exported,
) -> Result<(&'static str, impl Iterator<Item = Result<Verdict, Violation>> + use<>)> {
    let model = Model::new(exported.subject)?;
    let mut reader = Reader::new(source, &model, exported.numbered);
    'blocks: while reader.peek().is_some() {
        for dialect in DIALECTS {
            if dialect(&mut reader)? {
                continue 'blocks;
            }
        }
        if let Some(line) = reader.next_line() {
            pairs::read_line(&mut reader, line)?;
        }
    }
    let transcript = reader.finish()?;
    Ok((transcript.dialect.unwrap_or("a list of names and values"), transcript.judge(model, exported.objective)))
}
