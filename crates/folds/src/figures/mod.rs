//! What the search asks of a rule by equation: which cells would complete a copy with some given stones?
//!
//! A *threat* is a copy but for one stone, with the cells on which that stone would complete it. A [`Figure`] finds the
//! threats that a new stone makes. `formula` does so for equations of up to five stones, and serves the named rules
//! too where it can. `lines`, `runs` and `flats` serve the others, with any number of stones.

mod flats;
mod formula;
mod lines;
pub mod masks;
mod runs;
mod threats;

use std::sync::Arc;

use linefree_cover::Interrupted;
use linefree_model::rules::Equation;

pub use threats::Threats;

use crate::effort::Effort;
use crate::ground::Ground;
use masks::Masks;

/// A stone that is new among others.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub new: u32,
    pub others: &'a [u32],
    /// A threat may be left out unless it has one of so many first `others`, and two of so many.
    pub partners: [usize; 2],
    /// Whether it is enough to find each copy among these stones, as one of its threats.
    pub seeks_copies: bool,
}

impl<'a> Arrival<'a> {
    pub fn among(new: u32, others: &'a [u32]) -> Self {
        Self { new, others, partners: [others.len(); 2], seeks_copies: false }
    }
}

trait Figure: Send + Sync {
    /// The stones of one copy.
    fn stones(&self) -> usize;

    /// Adds each threat of the new stone and some others. Its cells are all those that complete it, with a stone or not.
    fn find(&self, arrival: Arrival, threats: &mut Threats, effort: &mut Effort) -> Result<(), Interrupted>;

    fn as_formula(&self) -> Option<&formula::Solver> {
        None
    }
}

/// All the rules of a problem.
pub struct Figures {
    figures: Vec<Box<dyn Figure>>,
    /// Whether what looks like a symmetry on a sample of copies is sure to be one.
    pub are_named: bool,
}

impl Figures {
    /// The equations must be valid on this ground.
    pub fn new(equations: &[Equation], ground: &Arc<Ground>) -> Self {
        let are_named = !equations.iter().any(|equation| matches!(equation, Equation::Formula(_)));
        Self { figures: equations.iter().map(|equation| figure(equation, ground)).collect(), are_named }
    }

    pub fn most_stones(&self) -> usize {
        self.figures.iter().map(|figure| figure.stones()).max().unwrap_or(0)
    }

    /// Puts the threats of the new stone in the place of those that were there.
    #[inline]
    pub fn find(&self, arrival: Arrival, threats: &mut Threats, effort: &mut Effort) -> Result<(), Interrupted> {
        threats.clear();
        let mut possible = self.figures.iter().filter(|figure| arrival.others.len() + 2 >= figure.stones());
        possible.try_for_each(|figure| figure.find(arrival, threats, effort))
    }

    /// With no threat yet. `None` unless masks are quicker than lists for this rule and board.
    pub fn masks(&self) -> Option<Masks> {
        let [figure] = &self.figures[..] else { return None };
        figure.as_formula()?.masks()
    }

    /// Adds each threat of the new stone to the [`masks`](Self::masks). It bars its own stones too.
    pub fn mark(&self, arrival: Arrival, masks: &mut Masks, effort: &mut Effort) -> Result<(), Interrupted> {
        masks.fresh.clear();
        let solver = self.figures[0].as_formula().filter(|solver| arrival.others.len() + 2 >= solver.stones());
        solver.map_or(Ok(()), |solver| solver.mark(arrival, masks, effort))
    }

    /// Whether some of these stones form a copy. They are in reading order.
    pub fn forbid(&self, stones: &[u32], effort: &mut Effort) -> Result<bool, Interrupted> {
        let mut threats = Threats::default();
        for (before, &new) in stones.iter().enumerate() {
            self.find(Arrival { seeks_copies: true, ..Arrival::among(new, &stones[..before]) }, &mut threats, effort)?;
            if threats.all_cells().iter().any(|cell| stones.binary_search(cell).is_ok()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn figure(equation: &Equation, ground: &Arc<Ground>) -> Box<dyn Figure> {
    const CIRCLE: &str = "dot(b-a, b-a) * det(c-a, d-a) - dot(c-a, c-a) * det(b-a, d-a) \
        + dot(d-a, d-a) * det(b-a, c-a) == 0";
    const SPHERE: &str = "dot(b-a, b-a) * det(c-a, d-a, e-a) - dot(c-a, c-a) * det(b-a, d-a, e-a) \
        + dot(d-a, d-a) * det(b-a, c-a, e-a) - dot(e-a, e-a) * det(b-a, c-a, d-a) == 0";
    let written = |text: &str| formula::Solver::new(&text.parse().expect("it is well formed"), ground);
    let boxed = |solver| Box::new(solver) as Box<dyn Figure>;
    let flats = |dimension, is_lifted, k| Box::new(flats::Flats { ground: ground.clone(), dimension, is_lifted, k });
    // A determinant is refused on a board with other dimensions than its own.
    let or_flats = |text: &str, least: usize, dimension, is_lifted, k| match (k == least).then(|| written(text)) {
        Some(Some(solver)) => boxed(solver),
        _ => flats(dimension, is_lifted, k),
    };
    match *equation {
        Equation::Line { k } => Box::new(lines::Lines::new(ground, k)),
        Equation::Progression { k: 3 } => boxed(written("a + c == 2 * b").expect("it suits every board")),
        Equation::Progression { k } => Box::new(runs::Runs::new(ground, k)),
        Equation::Isosceles => boxed(written("dot(a-b, a-b) == dot(c-b, c-b)").expect("it suits every box")),
        Equation::Circle { k } => or_flats(CIRCLE, 4, 2, true, k),
        Equation::Plane { k } => or_flats("det(b-a, c-a, d-a) == 0", 4, 2, false, k),
        Equation::Sphere { k } => or_flats(SPHERE, 5, 3, true, k),
        Equation::Formula(ref formula) => boxed(formula::Solver::new(formula, ground).expect("the problem is valid")),
    }
}
