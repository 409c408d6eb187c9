//! Similar copies on tori of three and four dimensions, against the figures of the endless grid themselves.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use itertools::Itertools;
use linefree_model::rules::{Copies, ForbiddenSets, Rule};
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Shape};

type Vector = Vec<i64>;
type Sets = BTreeSet<Vec<usize>>;

fn similar(cells: &[&[usize]]) -> Rule {
    Rule::Shape { cells: cells.iter().map(|cell| Cell(cell.to_vec())).collect(), copies: Copies::Similar }
}

fn listed(rule: &Rule, torus: &Shape) -> Sets {
    let mut sets = Sets::new();
    let _ = ForbiddenSets::new(std::slice::from_ref(rule), torus, true, 1e9).unwrap().try_for_each(|set| {
        assert!(sets.insert(set.cells.iter().map(|&cell| cell as usize).sorted().collect()));
        ControlFlow::<()>::Continue(())
    });
    sets
}

fn distance(a: &[i64], b: &[i64]) -> i64 {
    a.iter().zip(b).map(|(a, b)| (a - b).pow(2)).sum()
}

/// Wraps every figure that has the proportions of `cells`, and no step from its first point past `reach`.
fn by_trial(cells: &[&[usize]], torus: &Shape, reach: i64) -> Sets {
    let points: Vec<Vector> = cells.iter().map(|cell| cell.iter().map(|&at| at as i64).collect()).collect();
    let origin = vec![0; torus.dimensions()];
    let vectors = origin.iter().map(|_| -reach..=reach).multi_cartesian_product();
    let by_length: HashMap<i64, Vec<Vector>> = vectors.into_group_map_by(|vector| distance(vector, &origin));
    let wrapped = |point: &[i64], shift: &[usize]| {
        let axes = point.iter().zip(shift).zip(torus.sides());
        axes.fold(0, |index, ((at, &by), &side)| index * side + (at + by as i64).rem_euclid(side as i64) as usize)
    };
    let (unit, unmoved, mut forms) = (distance(&points[0], &points[1]), torus.cell(0), Sets::new());
    for (&length, seconds) in by_length.iter().filter(|(length, _)| **length > 0) {
        let mut figures = seconds.iter().map(|second| vec![&origin, second]).collect_vec();
        for next in &points[2..] {
            let candidates =
                by_length.get(&(distance(&points[0], next) * length / unit)).map_or(&[][..], Vec::as_slice);
            let fits = |figure: &[&Vector], image: &Vector| {
                figure.iter().zip(&points).all(|(a, b)| distance(a, image) * unit == distance(b, next) * length)
            };
            let pairs = figures.iter().cartesian_product(candidates).filter(|(figure, image)| fits(figure, image));
            figures = pairs.map(|(figure, image)| [&figure[..], &[image]].concat()).collect();
        }
        forms.extend(figures.iter().map(|figure| figure.iter().map(|point| wrapped(point, &unmoved)).collect_vec()));
    }
    let point = |&position: &usize| torus.cell(position).iter().map(|&at| at as i64).collect_vec();
    let apart = forms.iter().filter(|form| form.iter().all_unique()).map(|form| form.iter().map(point).collect_vec());
    let shifted = apart.cartesian_product(torus.cells().collect_vec());
    shifted.map(|(form, shift)| form.iter().map(|point| wrapped(point, &shift)).sorted().collect()).collect()
}

const HALF_SQUARE: &[&[usize]] = &[&[0, 0], &[0, 1], &[1, 0]];
const SQUARE: &[&[usize]] = &[&[0, 0], &[0, 1], &[1, 0], &[1, 1]];
const LONG_CORNER: &[&[usize]] = &[&[0, 0], &[0, 1], &[2, 0]];
const OBTUSE: &[&[usize]] = &[&[0, 1], &[0, 0], &[3, 2]];
const EQUILATERAL: &[&[usize]] = &[&[1, 0, 0], &[0, 1, 0], &[0, 0, 1]];
const UNEVEN_ROW: &[&[usize]] = &[&[0, 1], &[0, 0], &[0, 3]];
const CUBE_CORNER: &[&[usize]] = &[&[0, 0, 0], &[0, 0, 1], &[0, 1, 0], &[1, 0, 0]];
const TETRAHEDRON: &[&[usize]] = &[&[0, 0, 0], &[0, 1, 1], &[1, 0, 1], &[1, 1, 0]];
const SCREW: &[&[usize]] = &[&[0, 0, 0], &[0, 0, 1], &[0, 1, 0], &[2, 1, 0]];

#[test]
fn the_copies_are_those_of_the_endless_grid() {
    let shapes = [HALF_SQUARE, SQUARE, LONG_CORNER, OBTUSE, EQUILATERAL, UNEVEN_ROW, CUBE_CORNER, TETRAHEDRON, SCREW];
    let in_space = shapes.into_iter().cartesian_product(["2x2x2", "3x3x3", "5x2x2", "2x3x4", "1x4x4", "4x4x2"]);
    let beyond = [HALF_SQUARE, LONG_CORNER, EQUILATERAL].into_iter().cartesian_product(["2x2x2x2", "3x2x1x3"]);
    for (cells, torus) in in_space.chain(beyond) {
        let torus: Shape = torus.parse().unwrap();
        let found = listed(&similar(cells), &torus);
        // Trial can only miss copies, so it goes on until it has as many.
        let reaches = if torus.dimensions() == 3 { [8, 14, 22, 40] } else { [3, 4, 5, 7] };
        let mut trials = reaches.into_iter().map(|reach| by_trial(cells, &torus, reach));
        assert!(trials.find(|tried| tried.len() >= found.len()) == Some(found), "{cells:?} on {torus}");
    }
}

#[test]
fn the_way_of_drawing_changes_nothing() {
    let half_squares: [&[&[usize]]; 4] = [
        &[&[0, 0], &[0, 1], &[1, 1]],
        &[&[0, 0], &[0, 4], &[2, 2]],
        &[&[900, 0], &[0, 300], &[600, 600]],
        &[&[1, 2, 4], &[0, 0, 2], &[2, 1, 0]],
    ];
    for torus in ["3x3x3", "5x2x2", "4x4x4", "6x2x3", "2x2x2x3", "2x2x2x2x2"] {
        let torus: Shape = torus.parse().unwrap();
        let named = listed(&Rule::RightIsosceles, &torus);
        for drawing in half_squares {
            assert!(listed(&similar(drawing), &torus) == named, "{drawing:?} on {torus}");
        }
    }
}

#[test]
fn a_board_that_only_a_large_copy_breaks_is_not_valid() {
    let torus: Shape = "3x3x3".parse().unwrap();
    let stones = [1, 5, 6, 9, 13, 17, 20, 21, 25];
    let empty = (0..27).filter(|position| !stones.contains(position)).map(|position| torus.cell(position));
    let problem = StonesProblem::avoiding(torus.clone(), [similar(&[&[0, 0], &[0, 1], &[1, 1]])]).unwrap();
    let fault = problem.with_torus(true).with_empty(empty).check_grid().unwrap_err();
    assert!(fault.to_string().ends_with("break the rule shape:OO/.O (similar)"));
}

#[test]
fn a_solid_shape_is_refused_on_a_torus_of_four_dimensions() {
    let refusal = ForbiddenSets::new(&[similar(CUBE_CORNER)], &"3x3x3x3".parse().unwrap(), true, 1e9).unwrap_err();
    assert!(refusal.is_too_large() && refusal.0.contains("a torus of three dimensions"));
}
