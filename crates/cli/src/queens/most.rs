//! `linefree queens most`

use std::collections::HashSet;

use linefree::queens::{self, MostQueens, MostStatus};
use linefree::{Report, Shape};

use crate::exit::{Exit, Outcome, refuse};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Picture;
use crate::session::Session;
use crate::sizes::range;

/// Past this many cells, the text lists the queens instead of drawing the box.
const MAX_DRAWN_CELLS: usize = 4096;
const LINE_WIDTH: usize = 100;

/// The most queens on a box of any dimension, with a bound
#[derive(clap::Args)]
#[command(after_help = "\
The search ends when the bound meets the board, or after 10 s unless --time-limit says otherwise.

Examples:
  linefree queens most 5x5x5
  linefree queens most 7x7x7 -o cube.svg
  linefree queens most 4x4x4x4 --json | linefree check -")]
pub struct Most {
    /// The sides of the box, as 5x5x5. One number stands for a square
    #[arg(allow_negative_numbers = true)]
    shape: String,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    options: RunOptions,
}

impl Most {
    pub fn run(self) -> Outcome {
        if range(&self.shape, 1)?.is_some() {
            return refuse("a range does not apply to the most queens: give one box, as in 5x5x5");
        }
        let mut shape: Shape = self.shape.parse()?;
        if let [n] = *shape.sides() {
            shape = Shape::new([n, n])?;
        }
        self.picture.validate()?;
        let session = Session::start(&self.options, None);
        let answer = queens::most(&shape, &session.budget)?;
        session.clear_bar();
        let output = Output::new();
        let report = Report::from(answer.clone());
        if self.options.json {
            output.json(&report)?;
        } else {
            print(&answer, &output)?;
        }
        output.flush()?;
        self.picture.save(&[report], &session)?;
        Ok(Exit::Answered)
    }
}

fn print(answer: &MostQueens, output: &Output) -> std::io::Result<()> {
    let (shape, placed) = (&answer.problem.shape, answer.placed);
    let status = if answer.status == MostStatus::Optimal { "optimal" } else { "the best found" };
    output.line(format_args!("{shape}: {placed} {}, {status}", if placed == 1 { "queen" } else { "queens" }))?;
    output.line(format_args!("upper bound {}: {}", answer.upper_bound, answer.certificate.reason()))?;

    let (outer, layer) = shape.sides().split_at(shape.dimensions() - 2);
    let (rows, columns, layers) = (layer[0], layer[1], outer.iter().product::<usize>());
    if layers * rows * columns > MAX_DRAWN_CELLS || 2 * columns > LINE_WIDTH {
        return answer.cells.iter().try_for_each(|cell| output.line(cell));
    }
    let queens: HashSet<usize> = answer.cells.iter().map(|cell| shape.index(cell)).collect();
    let label = |layer: usize| {
        let corner = shape.cell(layer * rows * columns);
        let from_one: Vec<String> = corner[..outer.len()].iter().map(|at| (at + 1).to_string()).collect();
        format!("layer {}", from_one.join(","))
    };
    let width = (2 * columns).max(label(layers - 1).len()) + 2;
    for band in (0..layers).collect::<Vec<_>>().chunks((LINE_WIDTH / width).max(1)) {
        let side_by_side = |text: &dyn Fn(usize) -> String| {
            output.line(band.iter().map(|&layer| format!("{:width$}", text(layer))).collect::<String>().trim_end())
        };
        output.line("")?;
        if !outer.is_empty() {
            side_by_side(&label)?;
        }
        for row in 0..rows {
            side_by_side(&|layer| {
                let cells = (0..columns).map(|column| (layer * rows + row) * columns + column);
                cells.map(|cell| if queens.contains(&cell) { "Q " } else { ". " }).collect()
            })?;
        }
    }
    Ok(())
}
