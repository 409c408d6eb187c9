//! A board as the set that others publish: the points that stay, or the vertices that go.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use linefree_model::stones::{StonesAnswer, StonesProblem};
use linefree_model::{Cell, Shape};
use linefree_read::MAX_SET_CELLS;
use linefree_run::{Budget, Error, Result, write_file_within};

/// The longest line of RLE, by that format's convention.
const RLE_WIDTH: usize = 70;

/// The format of a file that holds a board as a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetFormat {
    /// `.csv`: a heading, and then each stone that stays, by its coordinates from 0.
    Csv,
    /// `.rle`: the run-length code of the Game of Life, for two dimensions.
    Rle,
    /// `.sol`: a hitting set as in the PACE challenge, for one dimension: the number removed, and each from 1.
    HittingSet,
}

impl SetFormat {
    /// The format that a name ends in, if it is one.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "rle" => Some(Self::Rle),
            "sol" => Some(Self::HittingSet),
            _ => None,
        }
    }

    /// Refuses a box that this format cannot hold, so that no search is wasted.
    pub fn validate(self, shape: &Shape) -> Result<()> {
        let refuse = |what: &str| Err(Error::Invalid(format!("{what}, and this board is {shape}; .csv takes any")));
        match (self, shape.dimensions()) {
            _ if shape.volume().is_none_or(|cells| cells > MAX_SET_CELLS) => Err(Error::TooLarge(format!(
                "the box of a set has at most {MAX_SET_CELLS} cells, and {shape} has more"
            ))),
            (Self::Csv, _) | (Self::Rle, 2) | (Self::HittingSet, 1) => Ok(()),
            (Self::Rle, _) => refuse("RLE is for two dimensions"),
            (Self::HittingSet, _) => refuse("a hitting set is for one dimension"),
        }
    }
}

/// Writes the board of an answer in the [`SetFormat`] that the name ends in, whole or not at all.
///
/// ```
/// use linefree::stones::{self, SolveOptions, StonesProblem};
/// let (folder, budget) = (tempfile::tempdir().unwrap(), linefree::Budget::default());
/// let problem = StonesProblem::avoiding("5x5".parse()?, ["line:3".parse()?])?;
/// let path = folder.path().join("points.csv");
/// stones::write_set_within(&stones::solve(&problem, &SolveOptions::default(), &budget)?, &path, &budget)?;
/// assert_eq!(std::fs::read_to_string(path).unwrap().lines().count(), 1 + 10);
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn write_set_within(answer: &StonesAnswer, path: impl AsRef<Path>, budget: &Budget) -> Result<()> {
    let (path, problem) = (path.as_ref(), &answer.problem);
    let refuse = |cause: &str| Error::Invalid(format!("{}: {cause}", path.display()));
    let format = SetFormat::of_path(path).ok_or_else(|| refuse("the name of a set ends in .csv, .rle or .sol"))?;
    format.validate(&problem.shape)?;
    answer.removed.ok_or_else(|| refuse("an unsolvable problem has no board to write"))?;
    let removed = answer.board().map_err(Error::refuted)?;
    let empty: HashSet<&Cell> = problem.empty.iter().collect();
    let kept = problem.shape.cells().filter(|cell| !removed.contains(cell) && !empty.contains(cell));
    write_file_within(path, budget, |out| match format {
        SetFormat::Csv => csv(problem.shape.dimensions(), kept, out),
        SetFormat::Rle => rle(problem, kept, out),
        SetFormat::HittingSet => hitting_set(problem.shape.cells().filter(|cell| removed.contains(cell)), out),
    })
}

fn csv(axes: usize, mut points: impl Iterator<Item = Cell>, out: &mut dyn Write) -> io::Result<()> {
    let heading = match axes {
        ..=3 => ["x", "y", "z"][..axes].join(","),
        _ => (0..axes).map(|axis| format!("x{axis}")).join(","),
    };
    writeln!(out, "{heading}")?;
    points.try_for_each(|point| writeln!(out, "{}", point.iter().format(",")))
}

/// The points come in reading order.
fn rle(problem: &StonesProblem, points: impl Iterator<Item = Cell>, out: &mut dyn Write) -> io::Result<()> {
    let sides = problem.shape.sides();
    writeln!(out, "#C {problem}\nx = {}, y = {}", sides[1], sides[0])?;
    let (mut row, mut column) = (0, 0);
    let runs = points.flat_map(|point| {
        let first_free = if point[0] == row { column } else { 0 };
        let runs = [(point[0] - row, '$'), (point[1] - first_free, 'b'), (1, 'o')];
        (row, column) = (point[0], point[1] + 1);
        runs
    });
    let runs = runs.filter(|(length, _)| *length > 0).chain([(1, '!')]);
    let joined =
        runs.coalesce(|run, next| if run.1 == next.1 { Ok((run.0 + next.0, run.1)) } else { Err((run, next)) });
    let mut width = 0;
    for (length, sign) in joined {
        let run = if length == 1 { sign.to_string() } else { format!("{length}{sign}") };
        if width + run.len() > RLE_WIDTH {
            writeln!(out)?;
            width = 0;
        }
        width += run.len();
        write!(out, "{run}")?;
    }
    writeln!(out)
}

fn hitting_set(removed: impl Iterator<Item = Cell>, out: &mut dyn Write) -> io::Result<()> {
    let vertices = removed.map(|cell| cell[0] + 1).collect_vec();
    writeln!(out, "{}", vertices.len())?;
    vertices.iter().try_for_each(|vertex| writeln!(out, "{vertex}"))
}
