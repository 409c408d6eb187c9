//! The evidence for a lower bound, as it is stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::geometry::Mirror;
use crate::{Cell, Shape, Window};

/// A proof that every board removes at least `bound` stones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// What is proved.
    pub bound: u64,
    /// Bounds for full boxes. Each may use those before it, and `proof` may use them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lemmas: Vec<Lemma>,
    /// The argument for the board itself.
    pub proof: Proof,
    /// Where this certificate rests on a search, the strongest one that does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkable: Option<Box<Certificate>>,
}

/// A full box of this shape needs `bound` removals, also when it is turned in a way that leaves the rule the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    /// The box.
    pub shape: Shape,
    /// What is proved.
    pub bound: u64,
    /// The argument.
    pub proof: Proof,
}

/// An argument for a lower bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Proof {
    /// Windows that share no cell lose a stone each.
    DisjointWindows(Vec<Window>),
    /// Boxes that share no cell each lose what their lemma says.
    Blocks(Vec<Block>),
    /// The parts' needs, added up with weights, of which one stone can meet at most `denominator`.
    Weighted {
        /// The weight that counts as 1.
        denominator: u32,
        /// Windows and boxes.
        parts: Vec<Part>,
        /// One for each part.
        weights: Vec<u32>,
    },
    /// A tree of cases, each closed by weights.
    Branching {
        /// The windows and boxes that the leaves weigh.
        parts: Vec<Part>,
        /// The tree: a split, then all of its case "removed", then all of its case "kept".
        steps: Vec<Step>,
    },
    /// On a torus every shift of a lemma's box needs its removals, so the torus is at least as dense.
    Average {
        /// The lemma's position in the certificate.
        lemma: usize,
    },
    /// An exhaustive search, named here, which left no record. Only a replay checks it.
    Search(String),
}

/// A box inside the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubBox {
    /// Its first cell.
    pub corner: Cell,
    /// Its sides along the board's axes.
    pub shape: Shape,
    /// The position in the certificate of a lemma for this shape.
    pub lemma: usize,
}

/// Copies of a box, laid side by side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// The first copy.
    pub first: SubBox,
    /// How many there are along each axis.
    pub copies: Shape,
}

/// Cells among which some stones must go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// A window, which loses one.
    Window(Window),
    /// A box, which loses what its lemma says.
    Box(SubBox),
    /// A copy of what a rule forbids, by the positions of its cells in reading order. It loses what the rule says.
    Copy(Vec<usize>),
}

/// A node of a [`Proof::Branching`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Step {
    /// Either `cell` is removed, or it is kept.
    Split {
        /// A cell that is still undecided.
        cell: Cell,
        /// Symmetries of all that is decided so far. Where `cell` is kept, so are its images under them,
        /// since a board that removes an image is the mirror of one that removes `cell`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        mirrors: Vec<Mirror>,
    },
    /// Weights that prove the bound for this case.
    Leaf {
        /// The weight that counts as 1.
        denominator: u32,
        /// One for each part.
        weights: Vec<u32>,
    },
}

impl Proof {
    /// The positions of the lemmas that it names.
    pub(crate) fn lemmas_used(&self) -> BTreeSet<usize> {
        let of_part = |part: &Part| if let Part::Box(sub_box) = part { Some(sub_box.lemma) } else { None };
        match self {
            Self::Blocks(blocks) => blocks.iter().map(|block| block.first.lemma).collect(),
            Self::Weighted { parts, weights, .. } => parts
                .iter()
                .zip(weights)
                .filter(|(_, weight)| **weight > 0)
                .filter_map(|(part, _)| of_part(part))
                .collect(),
            Self::Branching { parts, .. } => parts.iter().filter_map(of_part).collect(),
            Self::Average { lemma } => [*lemma].into(),
            Self::DisjointWindows(_) | Self::Search(_) => BTreeSet::new(),
        }
    }
}

impl Certificate {
    /// Whether any part of the bound has to be taken on trust.
    pub fn rests_on_search(&self) -> bool {
        self.proofs().any(|proof| matches!(proof, Proof::Search(_)))
    }

    fn proofs(&self) -> impl Iterator<Item = &Proof> {
        self.lemmas.iter().map(|lemma| &lemma.proof).chain([&self.proof])
    }

    /// The windows that the proof lays on the board, each with a weight from 0 to 1. A branching has none.
    pub fn windows(&self) -> Vec<(&Window, f64)> {
        match &self.proof {
            Proof::DisjointWindows(windows) => windows.iter().map(|window| (window, 1.0)).collect(),
            _ => self
                .weighted()
                .filter_map(
                    |(part, weight)| if let Part::Window(window) = part { Some((window, weight)) } else { None },
                )
                .collect(),
        }
    }

    /// The boxes that the proof lays on the board, each with a weight from 0 to 1. A branching has none.
    pub fn blocks(&self) -> Vec<(Block, f64)> {
        let single = |(part, weight): (&Part, f64)| {
            let Part::Box(first) = part else { return None };
            Some((Block { first: first.clone(), copies: Shape::new(vec![1; first.shape.dimensions()]).ok()? }, weight))
        };
        match &self.proof {
            Proof::Blocks(blocks) => blocks.iter().map(|block| (block.clone(), 1.0)).collect(),
            _ => self.weighted().filter_map(single).collect(),
        }
    }

    fn weighted(&self) -> impl Iterator<Item = (&Part, f64)> {
        let (denominator, parts, weights) = match &self.proof {
            Proof::Weighted { denominator, parts, weights } => (*denominator, &parts[..], &weights[..]),
            _ => (1, &[][..], &[][..]),
        };
        parts
            .iter()
            .zip(weights)
            .map(move |(part, &weight)| (part, (f64::from(weight) / f64::from(denominator.max(1))).min(1.0)))
    }
}
