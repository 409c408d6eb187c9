//! A certificate as a proof that VeriPB can check.
//!
//! VeriPB has no lemmas about shapes, so a lemma is proved again for each copy of its box, and a case that a
//! mirror stands for is proved again through that mirror.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::System;
use linefree_cover::opb::{self, Opb, Sense};
use linefree_cover::veripb::{Literal, ProofWriter};
use linefree_model::Shape;
use linefree_model::rules::ForbiddenSets;
use linefree_model::stones::{Certificate, Lemma, Part, Proof, Removed, Step, StonesAnswer, StonesProblem, SubBox};
use linefree_run::{Budget, Error, PendingFile, Result, check_writable};

use super::grid::{Given, Grid};
use super::task::Task;

/// The most cells that the model's rows may have in all.
const MAX_ENTRIES: f64 = 2e7;
const MAX_DEPTH: usize = 4096;
/// The second line of a proof's model has these words, and that of no other file.
const MEANING: &str = "A variable is 1 where its cell, counted from 1, has no stone.";

/// Writes a proof of the answer's bound to `path` in VeriPB's format 3.0, and the model beside it, ending in `.opb`.
///
/// Returns the model's path and the bound that was proved. Where the answer's own bound rests on a search,
/// that is the weaker bound of its `checkable` certificate. `veripb MODEL PROOF` checks the pair.
/// If the budget ends first, it fails with [`Error::Stopped`] and writes neither file. It refuses to replace an `.opb` file
/// that is not the model of an earlier proof.
pub fn write_proof_within(answer: &StonesAnswer, path: impl AsRef<Path>, budget: &Budget) -> Result<(PathBuf, u64)> {
    answer.check().map_err(Error::refuted)?;
    let claim = answer.certificate.as_ref().zip(answer.removed).zip(answer.board().ok());
    write_files(&Task::new(&answer.problem)?, claim, path.as_ref(), budget)
}

/// Refuses what [`write_proof_within`] would refuse for any answer to this problem, so that no search is wasted.
pub fn check_proof_request(problem: &StonesProblem, path: impl AsRef<Path>) -> Result<()> {
    check_request(&Task::new(problem)?, path.as_ref())
}

fn check_request(task: &Task, path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let model = path.with_extension("opb");
    let blame = |fault: &str| format!("{}: {fault}", path.display());
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("opb")) {
        let fault =
            "the model is written beside the proof with the ending .opb, so give the proof another, such as .pbp";
        Err(Error::Invalid(blame(fault)))
    } else if path.is_dir() || !folder.is_dir() {
        Err(Error::Invalid(blame("this is no file in an existing folder")))
    } else if task.entries() > MAX_ENTRIES {
        Err(Error::TooLarge(blame(&format!(
            "a board of {} is too large for a proof file: the limit is {MAX_ENTRIES} cells in all its {} together",
            task.shape,
            task.noun()
        ))))
    } else if !is_free_for_model(&model) {
        let fault = "the proof's model would replace this file, which is not the model of an earlier proof";
        Err(Error::in_file(&model, format!("{fault}; move it, or give the proof another name")))
    } else {
        check_writable(path).and_then(|()| check_writable(&model))
    }
}

/// The user has not named the model, so nothing may be in its place but the model of an earlier proof.
fn is_free_for_model(path: &Path) -> bool {
    let is_ours = || {
        let mut opening = Vec::new();
        File::open(path).ok()?.take(1000).read_to_end(&mut opening).ok()?;
        Some(String::from_utf8_lossy(&opening).lines().nth(1)?.contains(MEANING))
    };
    fs::symlink_metadata(path).is_err() || path.is_file() && is_ours() == Some(true)
}

/// `claim` is the certificate, the stones removed and the board, unless the task is unsolvable.
fn write_files(
    task: &Task,
    claim: Option<((&Certificate, u64), Removed)>,
    path: &Path,
    budget: &Budget,
) -> Result<(PathBuf, u64)> {
    check_request(task, path)?;
    let nothing = Certificate { bound: 0, lemmas: vec![], proof: Proof::DisjointWindows(vec![]), checkable: None };
    let certificate = match claim.as_ref().map(|claim| claim.0.0) {
        Some(certificate) if certificate.rests_on_search() => certificate.checkable.as_deref().unwrap_or(&nothing),
        certificate => certificate.unwrap_or(&nothing),
    };
    let (grid, model_path) = (Grid::new(task), path.with_extension("opb"));
    let cell_of = |variable: u32| grid.shape.cell(grid.first_cell(variable) as usize);
    let name = |variable: u32| cell_of(variable).iter().fold("x".to_string(), |name, at| format!("{name}_{}", at + 1));
    let names = (0..grid.variables() as u32).map(name).collect_vec();
    // Lemmas speak of full boxes, so here a row stays whole even where an empty cell breaks it.
    let mut system = System::default();
    grid.for_each_set(|copy| {
        system.push(row_of(copy.cells.iter().map(|&cell| grid.variable(cell)), copy.need), copy.need)
    });
    let variables = (0..grid.given.len() as u32).map(|cell| grid.variable(cell)).collect_vec();
    let those = |wanted: fn(Given) -> bool| variables.iter().zip(&grid.given).filter(move |cell| wanted(*cell.1));
    let (settled, counted) = (those(|given| given != Given::Free), those(|given| given != Given::Empty));
    let counted = counted.map(|(&variable, _)| variable).sorted().collect_vec();

    let proof_file = PendingFile::filled(path, budget, |out| {
        let writer = ProofWriter::begin(out, &names, &system, system.rows.len() + settled.clone().count())?;
        let Some(((_, removed), holes)) = &claim else { return writer.conclude_unsolvable() };
        let mut translator = Translator { writer, grid: &grid, lemmas: &certificate.lemmas };
        let board =
            View { shape: grid.shape.clone(), cells: variables.clone(), torus: task.torus, sets: task.sets().cloned() };
        let proved = translator.prove(&board, &counted, &certificate.proof, certificate.bound)?;
        let is_hole = |variable: u32| {
            grid.given[grid.first_cell(variable) as usize] == Given::Empty || holes.contains(&cell_of(variable))
        };
        translator.writer.conclude(certificate.bound, proved, *removed, is_hole)
    })?;
    let rule = task.row_length().map_or("Nothing forbidden".into(), |k| format!("No {k} in a row"));
    let tied = if task.ties.is_some() { " It stands for the images of its cell too." } else { "" };
    let comment = format!("* {rule} on {}. {MEANING}{tied}", grid.shape);
    let model = Opb {
        variables: names.len() as u32,
        name: &|out, variable| out.write_all(names[variable as usize].as_bytes()),
        comments: &|out| writeln!(out, "{comment}"),
        objective: Some((1, &counted)),
        constraints: &|visit| {
            system
                .rows
                .iter()
                .zip(&system.needs)
                .try_for_each(|(row, &need)| visit(row, Sense::AtLeast, need as usize))?;
            settled.clone().try_for_each(|(&variable, given)| match given {
                Given::Empty => visit(&[variable], Sense::AtLeast, 1),
                _ => visit(&[variable], Sense::AtMost, 0),
            })
        },
    };
    // A proof is of no use beside the model of another.
    PendingFile::filled(&model_path, budget, |out| opb::write(&model, out))?.commit()?;
    proof_file.commit()?;
    Ok((model_path, certificate.bound))
}

fn row_of(variables: impl Iterator<Item = u32>, need: u32) -> Vec<u32> {
    variables.sorted().dedup_by(|a, b| a == b && need == 1).collect()
}

/// A box of a proof, with the variable of the board that each of its cells lies on.
struct View {
    shape: Shape,
    cells: Vec<u32>,
    torus: bool,
    /// What is forbidden on it, unless that is rows.
    sets: Option<Arc<ForbiddenSets>>,
}

impl View {
    /// The lemma's box, turned to have these sides and laid at `corner`.
    fn inner(&self, corner: &[usize], sides: &[usize], lemma: &Lemma, grid: &Grid) -> io::Result<Self> {
        let mut free: Vec<usize> = (0..sides.len()).collect();
        let mut take = |side: &usize| free.iter().position(|&axis| sides[axis] == *side).map(|at| free.remove(at));
        let axes: Vec<Option<usize>> = lemma.shape.sides().iter().map(&mut take).collect();
        let place = |cell: linefree_model::Cell| {
            let mut outer = corner.to_vec();
            for (axis, at) in axes.iter().zip(cell.iter()).filter_map(|(axis, at)| Some(((*axis)?, at))) {
                outer[axis] = (outer[axis] + at) % self.shape.sides()[axis];
            }
            self.cells[self.shape.index(&outer)]
        };
        let sets = grid.task.sets().map(|sets| sets.on(&lemma.shape, false, MAX_ENTRIES).map(Arc::new));
        let sets = sets.transpose().map_err(io::Error::other)?;
        Ok(Self { shape: lemma.shape.clone(), cells: lemma.shape.cells().map(place).collect(), torus: false, sets })
    }
}

struct Translator<'a> {
    writer: ProofWriter<'a>,
    grid: &'a Grid,
    lemmas: &'a [Lemma],
}

struct Branching<'a> {
    parts: &'a [Part],
    steps: &'a [Step],
    negation: usize,
}

impl Translator<'_> {
    fn lemma(&mut self, view: &View, corner: &[usize], sides: &[usize], lemma: usize) -> io::Result<usize> {
        let lemma = &self.lemmas[lemma];
        let inner = view.inner(corner, sides, lemma, self.grid)?;
        self.prove(&inner, &inner.cells, &lemma.proof, lemma.bound)
    }

    /// The constraint for a part. On a small torus, a window's is that of the shorter cycle which it runs round.
    fn part(&mut self, view: &View, part: &Part) -> io::Result<usize> {
        let (positions, need) = match (part, self.grid.task.row_length()) {
            (Part::Box(SubBox { corner, shape, lemma }), _) => return self.lemma(view, corner, shape.sides(), *lemma),
            (Part::Window(window), Some(k)) => {
                let cells = window.cells(&view.shape, k, view.torus).unwrap_or_default();
                (cells.iter().map(|cell| view.shape.index(cell)).collect(), 1)
            }
            (Part::Copy(positions), _) => {
                (positions.clone(), view.sets.as_ref().and_then(|sets| sets.need(positions)).unwrap_or(0) as u32)
            }
            _ => return Err(io::Error::other("this kind of part has no VeriPB form")),
        };
        self.writer.row(&row_of(positions.into_iter().map(|position| view.cells[position]), need), need)
    }

    /// `known` has the constraints of the parts that were weighed before in this view.
    fn weighed(
        &mut self,
        view: &View,
        parts: &[Part],
        weights: &[u32],
        known: &mut [Option<usize>],
    ) -> io::Result<Vec<(usize, u32)>> {
        let weighed = parts.iter().zip(known).zip(weights).filter(|(_, weight)| **weight > 0);
        let term = |((part, known), &weight): ((_, &mut Option<usize>), _)| {
            let number = known.map_or_else(|| self.part(view, part), Ok)?;
            Ok((*known.insert(number), weight))
        };
        weighed.map(term).collect()
    }

    /// Derives that the variables `counted` hold at least `bound` holes, and gives the number of that constraint.
    fn prove(&mut self, view: &View, counted: &[u32], proof: &Proof, bound: u64) -> io::Result<usize> {
        let (mut summed, mut denominator) = (Vec::new(), 1);
        match proof {
            Proof::DisjointWindows(windows) => {
                for window in windows {
                    summed.push((self.part(view, &Part::Window(window.clone()))?, 1));
                }
            }
            Proof::Blocks(blocks) => {
                for (first, copy) in
                    blocks.iter().flat_map(|block| block.copies.cells().map(move |copy| (&block.first, copy)))
                {
                    let sides = first.shape.sides();
                    let corner =
                        (0..sides.len()).map(|axis| first.corner[axis] + copy[axis] * sides[axis]).collect_vec();
                    summed.push((self.lemma(view, &corner, sides, first.lemma)?, 1));
                }
            }
            Proof::Average { lemma } => {
                let mut sides = self.lemmas[*lemma].shape.sides().to_vec();
                sides.retain(|&side| side > 1 || !self.grid.task.has_interchangeable_axes());
                sides.resize(view.shape.dimensions(), 1);
                denominator = sides.iter().product::<usize>() as u32;
                for corner in view.shape.cells() {
                    summed.push((self.lemma(view, &corner, &sides, *lemma)?, 1));
                }
            }
            Proof::Weighted { denominator: whole, parts, weights } => {
                (denominator, summed) = (*whole, self.weighed(view, parts, weights, &mut vec![None; parts.len()])?)
            }
            Proof::Branching { .. } => {}
            _ => return Err(io::Error::other("this kind of proof has no VeriPB form")),
        }
        let negation = self.writer.claim(counted, bound)?;
        if let Proof::Branching { parts, steps } = proof {
            self.branch(view, &Branching { parts, steps, negation }, 0, &mut Vec::new(), &mut vec![None; parts.len()])?;
        } else {
            self.writer.refute(negation, denominator, &summed, &[])?;
        }
        self.writer.qed()
    }

    /// Refutes the subtree that starts at step `at`, and gives the step after it.
    fn branch(
        &mut self,
        view: &View,
        tree: &Branching,
        at: usize,
        path: &mut Vec<Literal>,
        known: &mut [Option<usize>],
    ) -> io::Result<usize> {
        let depth = path.len();
        Ok(match &tree.steps[at] {
            Step::Leaf { denominator, weights } => {
                let summed = self.weighed(view, tree.parts, weights, known)?;
                self.writer.refute(tree.negation, *denominator, &summed, path)?;
                at + 1
            }
            Step::Split { cell, mirrors } if depth < MAX_DEPTH => {
                let mut kept = Vec::new();
                let mut removing = |view: &View, known: &mut [Option<usize>]| {
                    let cell = view.cells[view.shape.index(cell)];
                    kept.push((cell, false));
                    path.push((cell, true));
                    self.branch(view, tree, at + 1, path, known).inspect(|_| path.truncate(depth))
                };
                for images in mirrors.iter().filter_map(|mirror| mirror.images(&view.shape)) {
                    let cells = images.iter().map(|&image| view.cells[image as usize]).collect();
                    let mirrored =
                        View { shape: view.shape.clone(), cells, torus: view.torus, sets: view.sets.clone() };
                    removing(&mirrored, &mut vec![None; known.len()])?;
                }
                let after = removing(view, known)?;
                path.extend(kept);
                let after = self.branch(view, tree, after, path, known)?;
                path.truncate(depth);
                self.writer.forbid(path)?;
                after
            }
            _ => return Err(io::Error::other("this branching has no VeriPB form")),
        })
    }
}
