//! From the parts and steps of a proof, which name cells, to the covering problem that `cover` checks.

use std::collections::HashMap;

use super::proof::{Lemma, Part, Step};
use super::space::Space;
use crate::cover::{Assignment, Row, Rows, StoredTree};
use crate::verdict::ensure;
use crate::work::Work;
use crate::{Orbits, Violation};

/// The most cells of a board whose proof has weights.
const MAX_CELLS: usize = 1 << 24;

/// The parts of a proof as rows. A variable stands for a cell, or for the cells that a symmetry ties together.
pub(crate) struct LaidOut<'a> {
    space: &'a dyn Space,
    ties: Option<Orbits>,
    pub rows: Rows,
    pub given: Vec<Assignment>,
}

impl<'a> LaidOut<'a> {
    pub fn new(space: &'a dyn Space, parts: &[Part], lemmas: &[Lemma], work: &mut Work) -> Result<Self, Violation> {
        let frame = space.frame();
        let (shape, volume) = (frame.shape, frame.volume()?);
        ensure(volume <= MAX_CELLS, || format!("weights are for boards of at most {MAX_CELLS} cells"))?;
        work.spend(volume as u128)?;
        let ties = space.ties();
        let variable = |position: usize| ties.as_ref().map_or(position, |ties| ties.orbit_of[position] as usize);
        let mut costs = ties.as_ref().map_or_else(|| vec![1; volume], |ties| ties.sizes.clone());
        let mut assignments = vec![Assignment::Open; costs.len()];
        let mut empty: Vec<usize> = frame.empty.iter().map(|cell| shape.index(cell)).collect();
        empty.sort_unstable();
        empty.dedup();
        for position in empty {
            assignments[variable(position)] = Assignment::Removed;
            costs[variable(position)] -= 1;
        }
        frame.fixed.iter().for_each(|cell| assignments[variable(shape.index(cell))] = Assignment::Kept);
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
            work.spend(sub_box.shape.sides().iter().product::<usize>() as u128 * 128)?;
            let mut positions = vec![0];
            for ((&from, &length), &side) in sub_box.corner.iter().zip(sub_box.shape.sides()).zip(shape.sides()) {
                positions =
                    positions.into_iter().flat_map(|outer| outer * side + from..outer * side + from + length).collect();
            }
            Ok(Row { variables: positions.into_iter().map(variable).collect(), need })
        };
        let mut rows = Rows::new(costs);
        for part in parts {
            let Row { variables, need } = lay(part)?;
            rows.push(variables.into_iter().map(|variable| variable as u32), need);
        }
        Ok(Self { space, rows, given: assignments, ties })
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
                    ensure(shape.contains(cell), || format!("cell {cell} is not on the board"))?;
                    for mirror in mirrors {
                        if !tested.contains_key(&mirror.0) {
                            work.spend(volume as u128 * 32)?;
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
            take().map_err(|fault| Violation::Claim(format!("step {number} of the branching: {fault}")))?;
        }
        tree.finish()
    }
}
