//! The inner loop of the search: partial placements wait in a stack for each level, and advance a batch at a time.
//!
//! A partial placement is a row of 16-bit fields, two to a word. Field 0 has the open columns, and above them a label
//! of the group. Field k has the free squares of the row that is filled when k rows are left. A step takes the lowest
//! free square of the last field and strikes it from the others. The child goes on unless a field is empty, and
//! the parent stays while it has another square. Both are packed to the front of their vector, so nothing branches.

use super::super::vector::{Job, Lanes, MOST_LANES, Vector, routines};

pub(super) const MOST_ROWS: usize = 12;
const WORDS: usize = MOST_ROWS / 2 + 1;
const BATCH: usize = 512;
/// A stack is worked on once it holds a batch, so it never holds two.
const ROOM: usize = 2 * BATCH;
const LOW: u32 = 0xffff;
const HIGH: u32 = LOW << 16;
const MOST_COUNTERS: usize = 1 << 15;

/// The placements of the first quarter.
#[derive(Default)]
pub(super) struct Roots {
    /// The diagonals of each direction that a placement uses.
    sums: Vec<u32>,
    differences: Vec<u32>,
    /// Field 0 of each.
    open: Vec<u32>,
    /// The squares of a row.
    all: u32,
}

impl Roots {
    pub fn clear(&mut self) {
        [&mut self.sums, &mut self.differences, &mut self.open].into_iter().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn extend(&mut self, n: usize, placements: &[u64], open: u32, all: u32) {
        self.sums.extend(placements.iter().map(|&diagonals| diagonals as u32));
        self.differences.extend(placements.iter().map(|&diagonals| (diagonals >> n) as u32));
        self.open.resize(self.sums.len(), open);
        self.all = all;
    }
}

#[derive(Clone, Copy)]
struct Stack {
    words: [[u32; ROOM + 2 * MOST_LANES]; WORDS],
    len: usize,
    /// For each word, the factors that shift a queen to the squares that it attacks there: by the low half of
    /// the product in its column and to the left, and by the high half to the right.
    attacks: [[u32; 2]; WORDS],
}

impl Stack {
    /// The words up to `last` of the placements from `at` on.
    #[inline(always)]
    fn load<L: Lanes>(&self, last: usize, at: usize) -> [L; WORDS] {
        let mut words = [L::splat(0); WORDS];
        for (word, stored) in words.iter_mut().zip(&self.words).take(last + 1) {
            *word = L::load(&stored[at..]);
        }
        words
    }
}

pub(super) struct Levels {
    /// By the rows that are left.
    stacks: Box<[Stack; MOST_ROWS + 1]>,
    /// By field 0 of the finished placements, without its lowest bit, which the number of queens implies.
    counters: Box<[u32; MOST_COUNTERS]>,
}

impl Default for Levels {
    fn default() -> Self {
        let stack = Stack { words: [[0; ROOM + 2 * MOST_LANES]; WORDS], len: 0, attacks: [[0; 2]; WORDS] };
        Self { stacks: Box::new([stack; MOST_ROWS + 1]), counters: Box::new([0; MOST_COUNTERS]) }
    }
}

impl Levels {
    /// Counts the completions of the roots, by field 0, which stays below `end`. For each row, the last to be filled
    /// first, `shifts` has the numbers of the two diagonals through its first square.
    #[inline(always)]
    pub fn complete<V: Vector>(&mut self, roots: &Roots, shifts: &[[u32; 2]], end: usize) -> &[u32] {
        self.counters[..end / 2].fill(0);
        for (left, stack) in self.stacks.iter_mut().enumerate().take(shifts.len() + 1).skip(1) {
            stack.attacks = [[0; 2]; WORDS];
            // Field 0 loses the column alone. The last field loses nothing, so it does not look empty once out of use.
            stack.attacks[0][0] = 1;
            for field in 1..left {
                let distance = shifts[field - 1][0].abs_diff(shifts[left - 1][0]);
                let [to_left, to_right] = &mut stack.attacks[field / 2];
                *to_left |= (1 << distance | 1) << (16 * (field % 2));
                *to_right |= 1 << (16 - distance) << (16 * (field % 2));
            }
        }
        if shifts.is_empty() {
            roots.open.iter().for_each(|&open| self.counters[open as usize / 2] += 1);
        } else {
            V::run_apart(Complete { levels: self, roots, shifts });
        }
        &self.counters[..]
    }
}

struct Complete<'a> {
    levels: &'a mut Levels,
    roots: &'a Roots,
    shifts: &'a [[u32; 2]],
}

impl Job for Complete<'_> {
    type Output = ();
    routines!();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { levels, roots, shifts } = self;
        let (top, mut started) = (shifts.len(), 0);
        // The deepest full stack goes first. When none is full and the roots are spent, the stacks drain from the top.
        let mut full = 0_u32;
        loop {
            let left = if full != 0 {
                full.trailing_zeros() as usize
            } else if started < roots.open.len() {
                start::<V::Lanes>(roots, started, shifts, &mut levels.stacks[top]);
                started += BATCH;
                full = u32::from(levels.stacks[top].len >= BATCH) << top;
                continue;
            } else if let Some(left) = (1..=top).rfind(|&left| levels.stacks[left].len > 0) {
                left
            } else {
                return;
            };
            let [.., children, parents] = &mut levels.stacks[..=left] else { unreachable!("a row is left") };
            match left {
                1 => step::<V::Lanes, 1>(parents, children),
                2 => step::<V::Lanes, 2>(parents, children),
                3 => step::<V::Lanes, 3>(parents, children),
                4 => step::<V::Lanes, 4>(parents, children),
                5 => step::<V::Lanes, 5>(parents, children),
                6 => step::<V::Lanes, 6>(parents, children),
                7 => step::<V::Lanes, 7>(parents, children),
                8 => step::<V::Lanes, 8>(parents, children),
                9 => step::<V::Lanes, 9>(parents, children),
                10 => step::<V::Lanes, 10>(parents, children),
                11 => step::<V::Lanes, 11>(parents, children),
                _ => step::<V::Lanes, 12>(parents, children),
            }
            if left == 1 {
                count(&children.words[0][..std::mem::take(&mut children.len)], &mut levels.counters);
            }
            full &= !(u32::from(parents.len < BATCH) << left);
            full |= u32::from(children.len >= BATCH) << (left - 1);
        }
    }
}

#[inline(always)]
fn count(finished: &[u32], counters: &mut [u32; MOST_COUNTERS]) {
    let (eights, rest) = finished.as_chunks::<8>();
    for &eight in eights {
        // All are loaded first, since many processors let no load pass a store whose address is not yet known.
        eight.into_iter().for_each(|open| counters[open as usize % MOST_COUNTERS] += 1);
    }
    rest.iter().for_each(|&open| counters[open as usize % MOST_COUNTERS] += 1);
}

/// Pushes a batch of roots, except those that leave a row no square.
#[inline(always)]
fn start<L: Lanes>(roots: &Roots, first: usize, shifts: &[[u32; 2]], stack: &mut Stack) {
    for first in (first..roots.open.len().min(first + BATCH)).step_by(L::COUNT) {
        let open = L::load_or_zero(&roots.open[first..]);
        let sums = L::load_or_zero(&roots.sums[first..]);
        let differences = L::load_or_zero(&roots.differences[first..]);
        let (mut words, mut least) = ([L::splat(HIGH); WORDS], L::splat(u32::MAX));
        words[0] = open;
        for (field, &[sum, difference]) in (1..).zip(shifts) {
            let free = L::splat(roots.all).without(sums.lowered(sum).or(differences.lowered(difference)));
            let word = &mut words[field / 2];
            *word = if field % 2 == 0 { word.or(free) } else { word.and(L::splat(LOW)).or(free.raised(16)) };
        }
        let words = &words[..=shifts.len() / 2];
        for &word in words {
            least = least.least_fields(word);
        }
        let alive = least.with_both_fields();
        for (word, stored) in words.iter().zip(&mut stack.words) {
            word.packed(alive).store(&mut stored[stack.len % ROOM..]);
        }
        stack.len += alive.count_ones() as usize;
    }
}

/// Places one more queen on each of the top batch of `parents`, which have `LEFT` rows to fill.
#[inline(always)]
fn step<L: Lanes, const LEFT: usize>(parents: &mut Stack, children: &mut Stack) {
    let (last, end) = (LEFT / 2, parents.len);
    let first = end.saturating_sub(BATCH);
    // Words of zero have no child, and do not stay.
    for words in &mut parents.words[..=last] {
        L::splat(0).store(&mut words[end % ROOM..]);
    }
    let mut attacks = [[L::splat(0); 2]; WORDS];
    for (attacks, [to_left, to_right]) in attacks.iter_mut().zip(parents.attacks).take(LEFT.div_ceil(2)) {
        *attacks = [L::splat(to_left), L::splat(to_right)];
    }
    let (mut kept, mut born, mut at) = (first, children.len, first);
    // Each turn is worked out before the last one is stored, so that no store waits for a long chain of instructions.
    let mut waiting = Turn::new::<LEFT>(parents.load(last, at % ROOM), &attacks);
    while at < end {
        let Turn { child, alive, parent, staying } = waiting;
        if LEFT == 1 {
            child[0].and(L::splat(LOW)).lowered(1).store(&mut children.words[0][born % ROOM..]);
            born += L::COUNT.min(end - at);
        } else {
            for (word, stored) in child.iter().zip(&mut children.words).take(LEFT.div_ceil(2)) {
                word.packed(alive).store(&mut stored[born % ROOM..]);
            }
            born += alive.count_ones() as usize;
        }
        let words = parents.load(last, at % ROOM + L::COUNT);
        for (word, stored) in parent.iter().zip(&mut parents.words).take(last + 1) {
            word.packed(staying).store(&mut stored[kept % ROOM..]);
        }
        kept += staying.count_ones() as usize;
        waiting = Turn::new::<LEFT>(words, &attacks);
        at += L::COUNT;
    }
    (parents.len, children.len) = (kept, born);
}

/// A vector of placements after one step: their children and what is left of them, with the lanes of each that go on.
struct Turn<L> {
    child: [L; WORDS],
    alive: u32,
    parent: [L; WORDS],
    staying: u32,
}

impl<L: Lanes> Turn<L> {
    #[inline(always)]
    fn new<const LEFT: usize>(mut words: [L; WORDS], attacks: &[[L; 2]; WORDS]) -> Self {
        let last = LEFT / 2;
        let squares = words[last].in_both_fields(LEFT % 2);
        let queens = squares.lowest_bits();
        let mut child = words;
        for (word, &[to_left, to_right]) in child.iter_mut().zip(attacks).take(LEFT.div_ceil(2)) {
            let attacked = queens.low_products(to_left).or(queens.high_products(to_right));
            *word = word.without(if LEFT == 1 { queens } else { attacked });
        }
        let mut least = child[0];
        for &word in &child[1..LEFT.div_ceil(2)] {
            least = least.least_fields(word);
        }
        words[last] = words[last].without(queens.and(L::splat(if LEFT.is_multiple_of(2) { LOW } else { HIGH })));
        Self { child, alive: least.with_both_fields(), parent: words, staying: squares.unlike(queens) }
    }
}
