//! The directions of a row, by type: lines through the centre of a cube of three cells a side.

use itertools::Itertools;
use linefree_model::stones::{DirectionType, ModelSize};
use linefree_model::text::counted;
use linefree_model::{Direction, Shape};
use linefree_run::{Error, Result};

use super::canvas::Canvas;
use super::marks::{BLUE, INK};
use super::panel::Panel;

/// The pixels of one step along the columns, the rows, the layers and a fourth axis, such that no two lines fall together.
const AXES: [(f64, f64); 4] = [(66.0, 0.0), (0.0, 66.0), (29.0, -20.0), (-14.0, -31.0)];

pub(super) fn panels(size: &ModelSize) -> Result<Vec<Panel>> {
    let dimensions = size.problem.shape.dimensions();
    if dimensions > AXES.len() {
        return Err(Error::TooLarge(format!(
            "directions are drawn in up to {} dimensions, not {dimensions}",
            AXES.len()
        )));
    }
    let cube = Shape::new(vec![3; dimensions])?;
    let points: Vec<Vec<i8>> = cube.cells().map(|cell| cell.iter().map(|&at| at as i8 - 1).collect()).collect();
    let reach =
        |part: fn(&(f64, f64)) -> f64| AXES[..dimensions].iter().map(|axis| part(axis).abs()).sum::<f64>() + 6.0;
    let centre = (reach(|axis| axis.0), reach(|axis| axis.1));
    let pixel = |steps: &[i8], sign: f64| {
        let moves = steps.iter().rev().zip(AXES).map(|(&step, axis)| (sign * f64::from(step), axis));
        let (x, y) = moves.fold(centre, |(x, y), (step, axis)| (x + step * axis.0, y + step * axis.1));
        format!("{x} {y}")
    };
    let corners = points.iter().filter(|point| !point.contains(&0));
    let edges = corners.tuple_combinations().filter(|(a, b)| a.iter().zip(*b).filter(|(a, b)| a != b).count() == 1);
    let edges = edges.map(|(a, b)| format!("M{}L{}", pixel(a, 1.0), pixel(b, 1.0))).join("");
    let dots = points.iter().map(|point| format!("M{}h.01", pixel(point, 1.0))).join("");
    let panel = |kind: &DirectionType| {
        let is_of_type =
            |direction: &Direction| direction.steps().iter().filter(|&&step| step != 0).count() == kind.axes;
        let ends = Direction::all(dimensions).into_iter().filter(is_of_type);
        let ends = ends.map(|direction| [1.0, -1.0].map(|sign| pixel(direction.steps(), sign))).collect_vec();
        let lines = ends.iter().map(|[from, to]| format!("M{from}L{to}")).join("");
        let tips = ends.iter().flatten().map(|end| format!("M{end}h.01")).join("");
        let shapes = format!(
            "<path d='{edges}' stroke='#85827c'/><path d='{dots}' stroke='#85827c' stroke-width='4'/>\
             <path d='{lines}' stroke='{BLUE}' stroke-width='2' class='directions'/><path d='{tips}' stroke='{BLUE}' stroke-width='8'/>\
             <path d='M{} {}h.01' stroke='{INK}' stroke-width='11'/>",
            centre.0, centre.1
        );
        Panel {
            title: format!("{} changed", counted(kind.axes, "coordinate")),
            caption: format!("{}, {}", counted(kind.directions, "direction"), counted(&kind.windows, "window")),
            layers: vec![Canvas { width: 2.0 * centre.0, height: 2.0 * centre.1, shapes, labels: vec![] }],
            across: 1,
            pitch: AXES[0].0 as usize,
            ..Panel::default()
        }
    };
    Ok(size.types.iter().map(panel).collect())
}
