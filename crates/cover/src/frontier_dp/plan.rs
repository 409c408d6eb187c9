//! What a sweep has to remember, and how each cell changes it.
//!
//! All that the cells behind the front mean for those ahead is which rows have had only stones so
//! far. When such a row has one cell left, that cell is doomed, and every other row through it
//! is forgotten, which merges many more states. A state has a bit for each row and each doomed
//! cell near the front; bits are handed on once their owner is behind it.

use linefree_run::notebook::fingerprint;
use serde::Serialize;

use crate::model::Cover;

/// The most bits of a state.
pub const MAX_BITS: usize = 1024;

pub type State<const W: usize> = [u64; W];

/// The bits of a row's state that one cell touches, by number.
#[derive(Default, Serialize)]
struct Touches {
    position: u32,
    cost: u32,
    may_stay: bool,
    may_go: bool,
    doomed: Option<u16>,
    /// The rows through the cell that have begun.
    through: Vec<u16>,
    /// Each row that begins here, with the doomed cells that would make it needless.
    begins: Vec<(u16, Vec<u16>)>,
    /// Each row whose last cell but one is here, with its last cell and the rows through that.
    ends: Vec<(Option<u16>, u16, Vec<u16>)>,
    /// The row of each entry of `begins`, and the last cell of each entry of `ends`.
    begun_rows: Vec<u32>,
    doomed_cells: Vec<u32>,
}

/// The cells in the order of the sweep.
pub struct Plan {
    cells: Vec<Touches>,
    pub bits: usize,
}

impl Plan {
    /// Takes a cover of clauses, all its cells in the order of the sweep, and whether each may be removed.
    /// `None` if a state would pass [`MAX_BITS`].
    pub fn new(cover: &Cover, order: &[usize], may_go: impl Fn(usize) -> bool) -> Option<Self> {
        let mut time_of = vec![0; order.len()];
        order.iter().enumerate().for_each(|(time, &cell)| time_of[cell] = time);
        let forced = |cell: usize| cover.through.get(cell).iter().any(|&row| cover.rows.get(row as usize).len() == 1);
        let forced: Vec<bool> = (0..order.len()).map(forced).collect();

        let (mut spare, mut bits) = (Vec::new(), 0);
        let (mut of_row, mut of_cell) = (vec![None; cover.rows.len()], vec![None; order.len()]);
        let mut cells = Vec::new();
        for (time, &cell) in order.iter().enumerate() {
            let live = |of_row: &[Option<u16>], cell: usize| {
                cover.through.get(cell).iter().filter_map(|&row| of_row[row as usize]).collect()
            };
            let (may_stay, may_go) = (!forced[cell], may_go(cell));
            let (doomed, through) = (of_cell[cell].take(), live(&of_row, cell));
            let mut touches = Touches {
                position: cell as u32,
                cost: cover.costs[cell],
                may_stay,
                may_go,
                doomed,
                through,
                ..Touches::default()
            };
            let mut take_bit = || {
                spare.pop().unwrap_or_else(|| {
                    bits += 1;
                    bits as u16 - 1
                })
            };
            let mut ending = Vec::new();
            for &row in cover.through.get(cell) {
                let members = cover.rows.get(row as usize).iter().map(|&member| member as usize);
                if members.clone().any(|member| forced[member]) {
                    continue;
                }
                let mut ahead = members.clone().filter(|&member| time_of[member] > time);
                match (ahead.next(), ahead.clone().count()) {
                    (Some(last), 0) => ending.push((row as usize, last)),
                    (Some(_), more) if more + 2 == members.len() => {
                        let bit = *of_row[row as usize].insert(take_bit());
                        touches.begun_rows.push(row);
                        touches.begins.push((bit, members.filter_map(|member| of_cell[member]).collect()));
                    }
                    _ => {}
                }
            }
            for &(row, last) in &ending {
                touches.doomed_cells.push(last as u32);
                touches.ends.push((of_row[row], *of_cell[last].get_or_insert_with(&mut take_bit), live(&of_row, last)));
            }
            spare.extend(ending.iter().filter_map(|&(row, _)| of_row[row].take()).chain(doomed));
            cells.push(touches);
            if bits > MAX_BITS {
                return None;
            }
        }
        Some(Self { cells, bits })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// All on which the meaning of a state depends.
    pub fn fingerprint(&self) -> String {
        fingerprint(&self.cells)
    }

    pub fn position(&self, time: usize) -> u32 {
        self.cells[time].position
    }

    /// What the first `cells` cells cost together.
    pub fn cost_of_first(&self, cells: usize) -> usize {
        self.cells[..cells].iter().map(|cell| cell.cost as usize).sum()
    }

    /// The bits that this step hands out, each with the cells that it then stands for: a row, or one doomed cell.
    pub fn meanings<'a>(&'a self, cover: &'a Cover, time: usize) -> impl Iterator<Item = (usize, &'a [u32])> {
        let cell = &self.cells[time];
        let rows = cell
            .begins
            .iter()
            .zip(&cell.begun_rows)
            .map(|(begin, &row)| (begin.0.into(), cover.rows.get(row as usize)));
        rows.chain(
            cell.ends.iter().zip(&cell.doomed_cells).map(|(end, last)| (end.1.into(), std::slice::from_ref(last))),
        )
    }

    pub fn step<const W: usize>(&self, time: usize) -> Move<W> {
        let cell = &self.cells[time];
        Move {
            cost: cell.cost,
            may_stay: cell.may_stay,
            may_go: cell.may_go,
            doomed: mask(&cell.doomed),
            through: mask(cell.through.iter().chain(&cell.doomed)),
            begins: cell.begins.iter().map(|(bit, needless)| (mask([bit]), mask(needless))).collect(),
            ends: cell
                .ends
                .iter()
                .map(|(bit, last, through)| (bit.map(|bit| mask([&bit])), mask([last]), mask(through)))
                .collect(),
        }
    }
}

fn mask<'a, const W: usize>(bits: impl IntoIterator<Item = &'a u16>) -> State<W> {
    let mut mask = [0; W];
    bits.into_iter().for_each(|&bit| mask[usize::from(bit) / 64] |= 1 << (bit % 64));
    mask
}

pub fn combine<const W: usize>(a: State<W>, b: State<W>, word: impl Fn(u64, u64) -> u64) -> State<W> {
    std::array::from_fn(|at| word(a[at], b[at]))
}

/// All ones if the two share a bit, and otherwise 0.
fn meet<const W: usize>(a: State<W>, b: State<W>) -> u64 {
    u64::from(combine(a, b, |a, b| a & b).iter().fold(0, |any, word| any | word) != 0).wrapping_neg()
}

pub fn hash<const W: usize>(state: State<W>) -> u64 {
    state.iter().fold(0, |hash: u64, word| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// One cell's step, as masks.
pub struct Move<const W: usize> {
    pub cost: u32,
    may_stay: bool,
    may_go: bool,
    doomed: State<W>,
    through: State<W>,
    begins: Vec<(State<W>, State<W>)>,
    ends: Vec<(Option<State<W>>, State<W>, State<W>)>,
}

impl<const W: usize> Move<W> {
    /// The state after removing the stone, if it may go.
    #[inline]
    pub fn remove(&self, state: State<W>) -> Option<State<W>> {
        self.may_go.then(|| combine(state, self.through, |state, through| state & !through))
    }

    /// The state after keeping it, if it may stay.
    #[inline]
    pub fn keep(&self, mut state: State<W>) -> Option<State<W>> {
        if !self.may_stay || meet(state, self.doomed) != 0 {
            return None;
        }
        for &(row, needless) in &self.begins {
            let skip = meet(state, needless);
            state = combine(state, row, |state, row| state | row & !skip);
        }
        for &(row, last, through) in &self.ends {
            let fires = row.map_or(u64::MAX, |row| meet(state, row));
            state = std::array::from_fn(|at| state[at] & !(through[at] & fires) | last[at] & fires);
        }
        Some(state)
    }

    /// The bits that this step may change.
    pub fn written(&self) -> State<W> {
        let masks = self.begins.iter().map(|begin| begin.0).chain(self.ends.iter().flat_map(|end| [end.1, end.2]));
        masks.fold(self.through, |all, mask| combine(all, mask, |a, b| a | b))
    }
}

/// Numbers the different states in the order of their arrival.
#[derive(Default)]
pub struct Table<const W: usize> {
    pub states: Vec<State<W>>,
    slots: Vec<u32>,
}

impl<const W: usize> Table<W> {
    /// Empties the table, and makes room for the successors of `parents` states.
    pub fn reset(&mut self, parents: usize) {
        self.states.clear();
        self.slots.clear();
        self.slots.resize((3 * parents + 2).next_power_of_two(), u32::MAX);
    }

    /// The number of a state that came before, or `None` for a new one, which gets the next number.
    #[inline]
    pub fn find_or_add(&mut self, state: State<W>) -> Option<usize> {
        let last = self.slots.len() - 1;
        let mut slot = (hash(state) >> last.leading_zeros()) as usize;
        loop {
            let number = self.slots[slot] as usize;
            match self.states.get(number) {
                Some(other) if *other == state => return Some(number),
                Some(_) => slot = (slot + 1) & last,
                None => break,
            }
        }
        self.slots[slot] = self.states.len() as u32;
        self.states.push(state);
        None
    }
}
