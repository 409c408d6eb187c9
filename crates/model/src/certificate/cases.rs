//! From the parts and steps of a proof, which name cells, to the covering problem that `cover` checks.

use std::collections::HashMap;

use itertools::Itertools;

use super::proof::{Lemma, Part, Step};
use super::space::Space;
use crate::cover::{Assignment, Row, Rows, StoredTree};
use crate::violation::{ensure, ensure_fits};
use crate::work::{Work, ensure_room};
use crate::{Cell, Orbits, Violation};

/// The most cells of a board whose proof has weights.
const MAX_CELLS: usize = 1 << 24;
/// The most cells of a board on which every cell gets a variable, whether or not a part holds it.
const MAX_WHOLE: usize = 1 << 20;

/// The parts of a proof as rows. A variable stands for a cell, or for the cells that a symmetry ties together.
pub(crate) struct LaidOut<'a> {
    space: &'a dyn Space,
    ties: Option<Orbits>,
    pub rows: Rows,
    pub given: Vec<Assignment>,
}

impl<'a> LaidOut<'a> {
    pub fn new(space: &'a dyn Space, parts: &[Part], lemmas: &[Lemma], work: &mut Work) -> Result<Self, Violation> {
        let volume = space.frame().volume()?;
        ensure_fits(volume <= MAX_WHOLE, || format!("cases are for boards of at most {MAX_WHOLE} cells"))?;
        Self::for_weights(space, parts, lemmas, work)
    }

    /// On a large board with no ties, it leaves out the cells that no part holds, which add nothing to a bound.
    pub fn for_weights(
        space: &'a dyn Space,
        parts: &[Part],
        lemmas: &[Lemma],
        work: &mut Work,
    ) -> Result<Self, Violation> {
        let (frame, ties) = (space.frame(), space.ties());
        let (shape, volume) = (frame.shape, frame.volume()?);
        ensure_fits(volume <= MAX_CELLS, || format!("weights are for boards of at most {MAX_CELLS} cells"))?;
        work.spend(volume as u128)?;
        let variable = |position: usize| ties.as_ref().map_or(position, |ties| ties.orbit_of[position] as usize);
        let listed = parts.iter().map(|part| if let Part::Copy(cells) = part { cells.len() } else { 1 }).sum();
        let mut lay = |part: &Part| -> Result<Row, Violation> {
            let Part::Box(sub_box) = part else {
                let Row { variables, need } = space.row(part, work)?;
                let mut variables: Vec<usize> = variables.into_iter().map(variable).collect();
                if need == 1 {
                    variables.sort_unstable();
                    variables.dedup();
                }
                return Ok(Row { variables, need });
            };
            let need = space.need(sub_box, &vec![1; shape.dimensions()], lemmas, work)?;
            let cells = sub_box.shape.sides().iter().product();
            ensure_room("a box", cells, 0)?;
            work.spend(cells as u128 * 128)?;
            let mut positions = vec![0];
            for ((&from, &length), &side) in sub_box.corner.iter().zip(sub_box.shape.sides()).zip(shape.sides()) {
                positions =
                    positions.into_iter().flat_map(|outer| outer * side + from..outer * side + from + length).collect();
            }
            Ok(Row { variables: positions.into_iter().map(variable).collect(), need })
        };
        let mut rows = Rows::new(vec![]);
        for part in parts {
            let Row { variables, need } = lay(part)?;
            rows.push(variables.into_iter().map(|variable| variable as u32), need);
            ensure_room("the parts", if volume > MAX_WHOLE { rows.entries() } else { 0 }, listed)?;
        }
        let holds_few_cells = volume > MAX_WHOLE.max(rows.entries());
        let held = (holds_few_cells && ties.is_none()).then(|| rows.renumber());
        let variable_of = |cell: &Cell| match &held {
            Some(positions) => positions.binary_search(&(shape.index(cell) as u32)).ok(),
            None => Some(variable(shape.index(cell))),
        };
        let mut costs =
            ties.as_ref().map_or_else(|| vec![1; held.as_ref().map_or(volume, Vec::len)], |ties| ties.sizes.clone());
        let mut given = vec![Assignment::Open; costs.len()];
        for variable in frame.empty.iter().sorted().dedup().filter_map(variable_of) {
            given[variable] = Assignment::Removed;
            costs[variable] -= 1;
        }
        frame.fixed.iter().filter_map(variable_of).for_each(|variable| given[variable] = Assignment::Kept);
        Ok(Self { space, rows: rows.with_costs(costs), given, ties })
    }

    /// The bound that these weights prove.
    pub fn weigh(self, denominator: u32, weights: &[u32], work: &mut Work) -> Result<u128, Violation> {
        StoredTree::new(self.rows, self.given).weigh(denominator, weights, work)
    }

    /// Verifies that the steps are one whole tree, and that each leaf proves `bound`.
    pub fn check_tree(self, steps: &[Step], bound: u64, work: &mut Work) -> Result<(), Violation> {
        let (shape, volume) = (self.space.frame().shape, self.space.frame().volume()?);
        ensure(bound <= volume as u64, || format!("a board of {shape} cannot need {bound}"))?;
        let (mut tested, mut tree) = (HashMap::new(), StoredTree::new(self.rows, self.given));
        for (number, step) in steps.iter().enumerate() {
            let mut take = || match step {
                Step::Leaf { denominator, weights } => tree.close(*denominator, weights, bound, work),
                Step::Split { cell, mirrors } => {
                    ensure(shape.contains(cell), || format!("cell {cell:#} is not on the board"))?;
                    for mirror in mirrors {
                        if !tested.contains_key(&mirror.0) {
                            work.spend(volume as u128 * 32)?;
                            ensure_room("the mirrors", (tested.len() + 1) * volume, steps.len())?;
                            let images = mirror.images(shape).filter(|_| self.ties.is_none());
                            let images =
                                images.ok_or_else(|| Violation::Claim("a mirror is none of this board".into()))?;
                            self.space.check_mirror(mirror, work)?;
                            tested.insert(&mirror.0, images);
                        }
                    }
                    let symmetries: Vec<&[u32]> = mirrors.iter().map(|mirror| &tested[&mirror.0][..]).collect();
                    let position = shape.index(cell);
                    let variable = self.ties.as_ref().map_or(position, |ties| ties.orbit_of[position] as usize);
                    tree.split(variable, &symmetries, work)
                }
            };
            take().map_err(|fault| fault.within(format!("step {number} of the branching")))?;
        }
        tree.finish()
    }
}
