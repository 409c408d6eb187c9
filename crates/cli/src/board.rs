//! The BOARD argument: a size, a range of sizes, a file, an address or standard input.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use linefree::Shape;
use linefree::queens::{QueensProblem, Square};
use linefree::read::{Collection, Source, read_collection};

use crate::boards::Boards;
use crate::exit::{Outcome, refuse, refuse_options};
use crate::output::remark;
use crate::reading::{self, OfQueens, Reading};
use crate::sizes::{Sizes, range};

fn square(text: &str) -> Result<Square, &'static str> {
    let index = |word: &str| word.trim().parse::<u32>().ok()?.checked_sub(1);
    let (row, column) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',').unwrap_or_default();
    index(row).zip(index(column)).map(Square::from).ok_or("write the row and the column, counted from 1, as in 2,5")
}

#[derive(Args)]
pub struct QueensBoard {
    /// A size (8), a file, an address of puzz.link, or - for standard input
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: PathBuf,
    /// Place a queen on this row and column, counted from 1; may be repeated
    #[arg(long, value_name = "R,C", value_parser = square)]
    queen: Vec<Square>,
    /// Keep this square empty; may be repeated
    #[arg(long, value_name = "R,C", value_parser = square)]
    block: Vec<Square>,
    #[command(flatten)]
    reading: Reading<OfQueens>,
}

impl QueensBoard {
    /// The sizes of a range such as `4..16`.
    pub fn range(&self) -> Outcome<Option<RangeInclusive<usize>>> {
        range(&self.board.to_string_lossy(), 0)
    }

    /// The empty board of side `n`, with the options applied.
    pub fn sized(&self, n: usize) -> Outcome<QueensProblem> {
        let mut problem = self.reading.empty_queens_board(n)?;
        self.add_squares(&mut problem).map(|()| problem)
    }

    fn add_squares(&self, problem: &mut QueensProblem) -> Outcome<()> {
        problem.queens.extend(&self.queen);
        problem.blocked.extend(&self.block);
        Ok(problem.validate()?)
    }

    /// Whether BOARD is a size, but not a square's.
    pub fn is_other_box(&self) -> bool {
        self.board.to_string_lossy().parse().is_ok_and(|shape| side(&shape).is_none())
    }

    /// BOARD as the box of `queens most`, where a lone side stands for a square.
    pub fn most_box(&self) -> Outcome<Shape> {
        self.reading.refuse_for_size()?;
        let unused = [
            ("--torus", self.reading.torus),
            ("--stars", self.reading.stars.is_some()),
            ("--queen", !self.queen.is_empty()),
            ("--block", !self.block.is_empty()),
        ];
        refuse_options(&unused, "to the most queens on a box")?;
        let shape: Shape = self.board.to_string_lossy().parse()?;
        Ok(side(&shape).map_or(Ok(shape), |n| Shape::new([n, n]))?)
    }

    pub fn problem(&self) -> Outcome<QueensProblem> {
        reading::only(self.entries(false)?.into_iter().collect::<Result<_, _>>()?)
    }

    pub fn problems(&self, quiet: bool) -> Outcome<Boards> {
        self.entries(quiet).map(Boards::new)
    }

    fn entries(&self, quiet: bool) -> Outcome<Vec<linefree::Result<QueensProblem>>> {
        let source = match resolve(&self.board)? {
            Board::File(source) => source,
            Board::Size(shape) => match side(&shape) {
                Some(n) => return Ok(vec![Ok(self.sized(n)?)]),
                None => return refuse("a queens board is square; for other boxes see `linefree queens most`"),
            },
        };
        let Collection { mut entries, remarks, .. } = read_collection(&source, &self.reading)?;
        reading::tell(&remarks, quiet);
        reading::refuse_for_several(
            entries.len(),
            &[("--queen", !self.queen.is_empty()), ("--block", !self.block.is_empty())],
        )?;
        if let [Ok(problem)] = &mut entries[..] {
            self.add_squares(problem)?;
        }
        // A file of excluded diagonals is a whole family of problems.
        if let Some(all @ 1..) = entries.iter().flatten().next().map(|first| first.diagonals.len())
            && self.reading.diagonals.is_none()
            && !quiet
        {
            remark(format_args!("all {all} excluded diagonals apply; --diagonals D takes the first D"));
        }
        Ok(entries)
    }
}

pub fn side(shape: &Shape) -> Option<usize> {
    match *shape.sides() {
        [n] => Some(n),
        [rows, columns] if rows == columns => Some(rows),
        _ => None,
    }
}

pub enum Board {
    Size(Shape),
    File(Source),
}

/// A size wins over a file of the same name, which is still there as `./8`.
pub fn resolve(board: &Path) -> Outcome<Board> {
    let text = board.to_string_lossy();
    if Sizes::parse(&text)?.is_some() {
        return refuse(format!("this command takes one board, not the range `{text}`"));
    }
    let like_path = text.contains(['/', '\\']) || text.contains('.') && text.contains(char::is_alphabetic);
    match text.parse() {
        Ok(shape) => Ok(Board::Size(shape)),
        Err(_) if text == "-" || like_path || board.exists() => open(board).map(Board::File),
        Err(cause) => refuse(format!("`{text}` is neither a file nor a size: {cause}")),
    }
}

pub fn open(file: &Path) -> Outcome<Source> {
    let source = match file.to_string_lossy() {
        name if name == "-" => Source::stdin()?,
        // An address holds its whole puzzle.
        name if Source::is_address(&name) && !file.exists() => Source::of_address(&name)?,
        _ => Source::from_path(file)?,
    };
    Ok(source.with_flags())
}
