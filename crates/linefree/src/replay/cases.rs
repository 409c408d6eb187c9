//! The search for the cases of one bound. Its tree is laid out by the checker, from the claim alone.

use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::LocalSearch;
use linefree_cover::branch::{self, CaseTree, Decision, Node, Outcome};
use linefree_cover::lp::Program;
use linefree_model::cover::{Outline, Path};
use linefree_model::{Cell, Searched};
use linefree_run::meter::{MILLION, Turn};
use linefree_run::{Budget, Error, Result, Spending};
use linefree_stones::covering::Covering;
use linefree_stones::grid::Grid;
use linefree_stones::symmetries;
use linefree_stones::task::Task;

/// The board of a claim as a covering problem, unless it has more than `most_cells` or does not fit in the memory.
pub fn covering(claim: &Searched, most_cells: usize, budget: &Budget) -> Result<Covering> {
    let task = Task::new(&claim.problem)?;
    if task.shape.volume().is_none_or(|volume| volume > most_cells)
        || task.entries() > task.most_held() + most_cells as f64
    {
        return Err(Error::TooLarge(format!("a board of {} is too large to be searched", task.shape)));
    }
    budget.afford(task.search_bytes() + task.plan_bytes(), || format!("searching a board of {}", task.shape))?;
    let grid = claim.lattice.clone().map_or_else(|| Grid::new(&task), |lattice| Grid::periodic(lattice, &task));
    Ok(Covering::new(Arc::new(grid)))
}

/// The cells that these variables remove.
fn cells(Covering { grid, .. }: &Covering, variables: &[u32]) -> Vec<Cell> {
    grid.stones_of(variables).into_iter().map(|stone| grid.shape.cell(stone as usize)).collect()
}

/// The cells of a board below the bound, if a short local search finds one.
pub fn better_board(claim: &Searched, budget: &Budget) -> Option<Vec<Cell>> {
    const TICKS: u64 = 100 * MILLION;
    if budget.exhausted() {
        return None;
    }
    let covering = covering(claim, Outline::MAX_DEPTH, budget).ok()?;
    let mut boards = LocalSearch::new(covering.cover.clone(), &[], budget.seed());
    boards.run(claim.bound.saturating_sub(1), &mut Turn { budget, ticks: TICKS }.meter());
    (boards.best_cost() < claim.bound).then(|| cells(&covering, boards.best()))
}

/// What a piece of work came to.
pub enum Grown {
    Cases(Outline),
    /// The cells of a board below the bound.
    Better(Vec<Cell>),
}

pub struct CaseSearch {
    pub claim: Searched,
    covering: Covering,
    pub program: Program,
    tree: CaseTree,
    /// A tree may take very long to come upon a better board that local search finds at once.
    boards: Option<LocalSearch>,
}

impl CaseSearch {
    /// The percent of the work for local search, at first and after so many ticks.
    const BOARD_SHARES: (u64, u64, u64) = (10, 10_000 * MILLION, 2);

    pub fn new(claim: &Searched, budget: &Budget) -> Result<Self> {
        // An orbit has at most so many cells for each variable of a tree.
        let cells_a_variable = if claim.problem.symmetry.is_some() { 48 } else { 1 };
        let covering = covering(claim, Outline::MAX_DEPTH * cells_a_variable, budget)?;
        let parts = (0..covering.named_rows()).map(|row| covering.part(row)).collect_vec();
        let symmetries = symmetries::all(&covering.grid);
        let tree = claim.tree(&parts, symmetries).map_err(|refusal| Error::Invalid(refusal.to_string()))?;
        let mut program = Program::new(&covering.cover);
        program.advance(u64::MAX, &mut Turn { budget, ticks: u64::MAX }.meter());
        if !program.settled {
            return Err(stopped());
        }
        let tree = CaseTree::new(Decision { cover: covering.cover.clone(), tree, recorded: false }, vec![], 0);
        Ok(Self { claim: claim.clone(), covering, program, tree, boards: None })
    }

    /// The ticks of its tree so far.
    pub fn spent(&self) -> u64 {
        self.tree.spent
    }

    /// The top of the tree, with about this many open cases.
    pub fn cut(&mut self, units: usize, budget: &Budget) -> Result<Grown> {
        let root = Node::new(self.tree.decision.tree.restart(), self.program.point());
        let board = branch::cut(&self.tree.decision, root, units, &mut Turn { budget, ticks: u64::MAX }.meter());
        if budget.exhausted() { Err(stopped()) } else { Ok(self.grown(board)) }
    }

    /// Works on these cases for a turn, the last of them first.
    pub fn work(&mut self, cases: &[Path], turn: Turn) -> Result<Grown> {
        let open = self.tree.decision.restart(cases, &self.program.point());
        self.tree.open =
            open.ok_or_else(|| Error::Invalid("a case names a cell that the board does not have".into()))?;
        let board = match self.tree.advance(turn, turn.budget.memory()) {
            Some(Outcome::Board(board)) => Some(board),
            Some(Outcome::Exhausted(_)) => None,
            Some(Outcome::TooLarge) => {
                let (board, limit) = (&self.claim.problem, turn.budget.memory() / 1_000_000);
                return Err(Error::TooLarge(format!("the open cases of {board} pass the memory limit of {limit} MB")));
            }
            None => self.look_for_board(turn),
        };
        Ok(self.grown(board))
    }

    fn look_for_board(&mut self, turn: Turn) -> Option<Vec<u32>> {
        let ((first, ticks, later), cover) = (Self::BOARD_SHARES, &self.covering.cover);
        let boards = self.boards.get_or_insert_with(|| LocalSearch::new(cover.clone(), &[], turn.budget.seed()));
        boards.run(
            self.claim.bound.saturating_sub(1),
            &mut turn.percent(if self.tree.spent < ticks { first } else { later }).meter(),
        );
        (boards.best_cost() < self.claim.bound).then(|| boards.best().into())
    }

    fn grown(&self, board: Option<Vec<u32>>) -> Grown {
        match board {
            Some(variables) => Grown::Better(cells(&self.covering, &variables)),
            None => Grown::Cases(self.tree.decision.tree.outline()),
        }
    }
}

fn stopped() -> Error {
    Error::Stopped("the replay had not begun".into())
}
