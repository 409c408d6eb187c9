//! Each rule by its definition, on boards of up to 20 cells. It shares no code with the library.

use std::collections::BTreeSet;

use itertools::Itertools;
use linefree::avoid::{BoardSymmetry, Copies, Directions, Rule};
use linefree::stones::StonesProblem;

type Point = Vec<i64>;

fn sum(a: &[i64], b: &[i64], times: i64) -> Point {
    a.iter().zip(b).map(|(a, b)| a + times * b).collect()
}

fn dot(a: &[i64], b: &[i64]) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn parallel(a: &[i64], b: &[i64]) -> bool {
    dot(a, b).pow(2) == dot(a, a) * dot(b, b)
}

fn allows(directions: &Directions, step: &[i64]) -> bool {
    let lengths = step.iter().map(|entry| entry.abs()).filter(|&entry| entry != 0);
    match directions {
        Directions::Axes => lengths.count() == 1,
        Directions::Queen => lengths.dedup().count() == 1,
        Directions::Listed(list) => {
            list.iter().any(|listed| parallel(step, &listed.iter().map(|&x| x.into()).collect_vec()))
        }
        _ => true,
    }
}

fn is_primitive(step: &[i64]) -> bool {
    (2..100).all(|factor| step.iter().any(|entry| entry % factor != 0))
}

/// The copies of a rule that have a point at the origin. On a line, `None` stands for any k of them.
fn figures(rule: &Rule, axes: usize, far: i64) -> Vec<(Vec<Point>, Option<usize>)> {
    let origin = vec![0; axes];
    let vectors =
        (0..axes).map(|_| -far..=far).multi_cartesian_product().filter(|vector| *vector != origin).collect_vec();
    let run = |step: &Point, length: usize| (0..length as i64).map(|along| sum(&origin, step, along)).collect_vec();
    let corners = || vectors.iter().cartesian_product(&vectors).filter(|(u, v)| dot(u, v) == 0);
    let upright = |(u, v): &(&Point, &Point)| allows(&Directions::Axes, u) && allows(&Directions::Axes, v);
    let equal = |(u, v): &(&Point, &Point)| dot(u, u) == dot(v, v);
    let four = |(u, v): (&Point, &Point)| vec![origin.clone(), u.clone(), v.clone(), sum(u, v, 1)];
    let along = |directions| vectors.iter().filter(move |step| allows(directions, step));
    let whole: Vec<Vec<Point>> = match rule {
        Rule::Row { k, directions } => {
            along(directions).filter(|step| is_primitive(step)).map(|step| run(step, *k)).collect()
        }
        Rule::Progression { k, directions } => along(directions).map(|step| run(step, *k)).collect(),
        Rule::Line { k, directions } => {
            return along(directions).filter(|step| is_primitive(step)).map(|step| (run(step, 20), Some(*k))).collect();
        }
        Rule::Square => corners().filter(upright).filter(equal).map(four).collect(),
        Rule::AnySquare => corners().filter(equal).map(four).collect(),
        Rule::Rectangle => corners().filter(upright).map(four).collect(),
        Rule::RightIsosceles => corners().filter(equal).map(|corner| four(corner)[..3].to_vec()).collect(),
        // The drawings of these tests hold the first cell and a neighbour of it, so every similar copy has whole steps.
        Rule::Shape { cells, copies } => {
            let is_unit = |vector: &Point, axis: usize| (0..axes).all(|at| vector[at] == i64::from(at == axis));
            let kept = |pair @ (u, v): &(&Point, &Point)| match copies {
                Copies::Moved => is_unit(u, axes - 2) && is_unit(v, axes - 1),
                Copies::Turned => dot(u, u) == 1,
                Copies::Scaled => upright(pair),
                _ => true,
            };
            let lay = |(u, v): (&Point, &Point)| {
                cells.iter().map(|cell| sum(&sum(&origin, u, cell[0] as i64), v, cell[1] as i64)).collect()
            };
            corners().filter(equal).filter(kept).map(lay).collect()
        }
        _ => vec![],
    };
    whole.into_iter().map(|points| (points, None)).collect()
}

/// Sets of cells, as bits, each with the most stones that it may keep.
fn forbidden(problem: &StonesProblem) -> BTreeSet<(u32, u32)> {
    let (shape, mut sets) = (&problem.shape, BTreeSet::new());
    let bit = |point: Point| {
        let axes = point.iter().zip(shape.sides());
        let cell =
            axes.map(|(&at, &side)| if problem.torus { at.rem_euclid(side as i64) } else { at } as usize).collect_vec();
        shape.contains(&cell).then(|| 1_u32 << shape.index(&cell))
    };
    let far = if problem.torus { 13 } else { *shape.sides().iter().max().unwrap() as i64 };
    for rule in problem.listed_rules().iter() {
        if let Rule::Sets { sets: own } = rule {
            let masks = own.iter().map(|set| set.fold(0_u32, |mask, cell| mask | 1 << shape.index(cell)));
            sets.extend(masks.map(|mask| (mask, mask.count_ones() - 1)));
        }
        let may_overlap = matches!(rule, Rule::Row { directions, .. } if *directions != Directions::Any)
            || matches!(rule, Rule::Shape { copies: Copies::Moved | Copies::Turned, .. });
        for ((points, k), cell) in
            figures(rule, shape.dimensions(), far).iter().cartesian_product(shape.cells().collect_vec())
        {
            let start = cell.iter().map(|&at| at as i64).collect_vec();
            let bits = points.iter().map(|point| bit(sum(&start, point, 1))).collect_vec();
            let mask = bits.iter().flatten().fold(0, |mask, bit| mask | bit);
            match k {
                Some(k) => _ = sets.insert((mask, *k as u32 - 1)),
                None if bits.contains(&None) || !may_overlap && mask.count_ones() < points.len() as u32 => {}
                None => _ = sets.insert((mask, mask.count_ones() - 1)),
            }
        }
    }
    sets.retain(|(mask, most)| mask.count_ones() > *most);
    sets
}

/// Every valid board, as the bits of its stones.
pub fn boards(problem: &StonesProblem) -> Vec<u32> {
    let (shape, sets) = (&problem.shape, forbidden(problem));
    let mask = |cells: &[linefree::Cell]| cells.iter().fold(0, |mask, cell| mask | 1 << shape.index(cell));
    let (empty, fixed, last) = (mask(&problem.empty), mask(&problem.fixed), shape.dimensions() - 1);
    let images = |cell: &linefree::Cell| -> Vec<Vec<usize>> {
        let reversed = |mut cell: Vec<usize>, axis: usize| {
            cell[axis] = shape.sides()[axis] - 1 - cell[axis];
            cell
        };
        let mirrored = reversed(cell.0.clone(), last);
        match problem.symmetry {
            None => vec![],
            Some(BoardSymmetry::Mirror) => vec![mirrored],
            Some(BoardSymmetry::HalfTurn) => vec![if last > 0 { reversed(mirrored, last - 1) } else { mirrored }],
            Some(BoardSymmetry::QuarterTurn) => vec![[&cell[..last - 1], &[mirrored[last], cell[last - 1]]].concat()],
            _ => linefree::Symmetry::all(shape).map(|symmetry| symmetry.apply(shape, cell).0).collect(),
        }
    };
    let alike = shape
        .cells()
        .flat_map(|cell| images(&cell).into_iter().map(move |image| (shape.index(&cell), shape.index(&image))));
    let alike = alike.collect_vec();
    let is_valid = |board: &u32| {
        board & empty == 0
            && board & fixed == fixed
            && alike.iter().all(|(a, b)| board >> a & 1 == board >> b & 1)
            && sets.iter().all(|(mask, most)| (board & mask).count_ones() <= *most)
    };
    (0..1 << shape.volume().unwrap()).filter(is_valid).collect()
}

/// The fewest stones to remove, if any board is valid.
pub fn optimum(problem: &StonesProblem) -> Option<u64> {
    let stones = problem.shape.volume().unwrap() - problem.empty.iter().unique().count();
    boards(problem).into_iter().map(|board| stones as u64 - u64::from(board.count_ones())).min()
}
