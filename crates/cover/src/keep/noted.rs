//! The state of a search among kept cells, as a checkpoint has it: the open nodes, and what its dives know.

use std::cell::OnceCell;

use itertools::Itertools;
use linefree_run::Result;
use linefree_run::bits::BitSet;
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::Notes;
use linefree_run::pool::Pool;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::conflicts::{Conflicts, MAX_CELLS};
use super::dive::Node;
use super::dives::Aim;

/// Nodes, each as the words of its kept cells and then those of its candidates.
#[derive(Serialize, Deserialize)]
pub struct OpenNodes {
    /// The fingerprint of the conflicts. Nodes of others are of no use.
    cover: String,
    words: Vec<u64>,
}

impl OpenNodes {
    pub fn new<const W: usize>(cover: &str, nodes: &[Node<W>]) -> Self {
        let words = nodes.iter().flat_map(|node| [node.kept, node.candidates]).flat_map(BitSet::words);
        Self { cover: cover.into(), words: words.collect() }
    }

    /// `None` if they are of another cover, by this fingerprint or by their cells.
    pub fn nodes<const W: usize>(&self, cover: &str, conflicts: &Conflicts<W>) -> Option<Vec<Node<W>>> {
        let node = |words: &[u64]| {
            let (kept, candidates) = words.split_at_checked(W)?;
            let (kept, candidates) = (cells(kept, conflicts)?, cells(candidates, conflicts)?);
            Some(Node { kept, worth: kept.iter().map(|cell| conflicts.costs[cell]).sum(), candidates })
        };
        (self.cover == cover).then(|| self.words.chunks(2 * W).map(node).collect())?
    }
}

fn cells<const W: usize>(words: &[u64], conflicts: &Conflicts<W>) -> Option<BitSet<W>> {
    let cells = BitSet::of_words(words.try_into().ok()?);
    (cells - conflicts.from[0]).is_empty().then_some(cells)
}

/// The fields after the first are those of an [`Aim`], and what else the engine remembers.
#[derive(Serialize, Deserialize)]
struct State<More> {
    open: OpenNodes,
    dolls: Option<Vec<u32>>,
    best: (u32, Option<Vec<u64>>),
    enough: u32,
    spent: u64,
    more: More,
}

/// Keeps one search's place in its notes.
pub struct Bookmark {
    notes: Notes,
    name: &'static str,
    cover: OnceCell<String>,
    /// What the search had spent when it was last noted, or `None` before it has looked at its notes.
    noted_at: Option<u64>,
}

impl Bookmark {
    /// The ticks that are quicker to search again than to note, and those that noting one node takes a share of.
    const WORTH_NOTING: u64 = 20 * MILLION;
    const TICKS_A_NODE: u64 = 20_000;

    pub fn new(notes: &Notes, name: &'static str) -> Self {
        Self { notes: notes.clone(), name, cover: OnceCell::new(), noted_at: None }
    }

    /// The first time, puts the pool as an earlier run left it, and gives what else that noted.
    pub fn take_up<const W: usize, More: DeserializeOwned>(
        &mut self,
        conflicts: &Conflicts<W>,
        pool: &Pool<Node<W>, Aim<W>>,
    ) -> Result<Option<More>> {
        if self.noted_at.is_some() {
            return Ok(None);
        }
        self.noted_at = Some(0);
        let Some(State { open, dolls, best, enough, spent, more }) = self.notes.fact(self.name)? else {
            return Ok(None);
        };
        let Some(open) = open.nodes(self.cover.get_or_init(|| conflicts.fingerprint()), conflicts) else {
            return Ok(None);
        };
        let dolls = dolls.map(|most| std::array::from_fn::<_, { MAX_CELLS + 1 }, _>(|at| *most.get(at).unwrap_or(&0)));
        let best = (best.0, best.1.and_then(|words| cells(&words, conflicts)));
        if u64::from(best.0) > conflicts.cost_of_all() {
            return Err(self.notes.blame(self.name, "it keeps more than there is"));
        }
        let mut stock = pool.stock();
        (stock.open, stock.notes, self.noted_at) = (open, Aim { dolls, best, enough, spent }, Some(spent));
        Ok(Some(more))
    }

    /// For the end of a turn, when no thread is busy.
    pub fn note<const W: usize>(
        &mut self,
        conflicts: &Conflicts<W>,
        pool: &Pool<Node<W>, Aim<W>>,
        turn: Turn,
        more: &impl Serialize,
    ) {
        let stock = pool.stock();
        let Aim { dolls, best, enough, spent } = stock.notes;
        let unnoted = spent - self.noted_at.unwrap_or(0);
        let is_last = stock.is_finished() || turn.budget.exhausted();
        let is_due = unnoted > Self::WORTH_NOTING + Self::TICKS_A_NODE * stock.open.len() as u64;
        if self.notes.are_kept() && (is_due || is_last && spent > Self::WORTH_NOTING) {
            let open = OpenNodes::new(self.cover.get_or_init(|| conflicts.fingerprint()), &stock.open);
            let dolls = dolls.map(|most| most[..=conflicts.variables.len()].to_vec());
            let best = (best.0, best.1.map(|kept| kept.words().into_iter().collect_vec()));
            self.notes.set_fact(self.name, &State { open, dolls, best, enough, spent, more });
            self.noted_at = Some(spent);
        }
    }
}
