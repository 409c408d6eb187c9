//! Which factors some terms need, and which two of them each term multiplies.
//!
//! The factors of a colour make a table, with a row for each *shape* of rows and a column for each shape of
//! columns. A shape is a pair of sets, one for each quarter of the colour. The *first* quarter's placements are
//! stored, and those of the *second* are tested against them. Among necklaces only shapes that hold line 0 are
//! kept, and every other pair of sets slides to one of them. Where the terms are closed under the mirror, it takes
//! out half of the shapes again.

use std::ops::Range;

use crate::split::terms::{Choice, EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Terms, arrangements};

/// Shapes that pair every first set with every second set.
#[derive(Debug)]
pub struct ShapePairs {
    /// The lines, as bits, of the first quarter and of the second.
    pub sets: [Vec<u32>; 2],
    /// 0 if the first sets are of even lines, and 1 if the second are.
    pub parity: usize,
    pub start: usize,
}

impl ShapePairs {
    pub fn shape(&self, first: usize, second: usize) -> usize {
        self.start + first * self.sets[1].len() + second
    }
}

/// The shapes of a colour's rows, or of its columns.
#[derive(Debug)]
pub struct Shapes {
    pub parts: Vec<ShapePairs>,
}

impl Shapes {
    /// `axes` are those of the first and of the second quarter.
    fn new(terms: &Terms, axes: [usize; 2], colour: usize) -> Self {
        let lines = |axis: usize| terms.axes[axis].iter().map(move |choice| choice.lines[colour]);
        if !terms.necklaces {
            let part = ShapePairs { sets: axes.map(|axis| lines(axis).collect()), parity: axes[0] % 2, start: 0 };
            return Self { parts: vec![part] };
        }
        let on_even = |axis: usize| {
            let kept = terms.axes[axis].iter().filter(move |choice| axis % 2 == 1 || !is_mirrored(choice, colour));
            kept.map(move |choice| choice.lines[colour] >> (axis % 2))
        };
        let leading = |axis: usize| on_even(axis).filter(|lines| lines & 1 == 1).collect::<Vec<_>>();
        let on_odd = |axis: usize| on_even(axis).map(|lines| lines << 1).collect::<Vec<_>>();
        let even = ShapePairs { sets: [leading(axes[0]), on_odd(axes[1])], parity: 0, start: 0 };
        let odd = ShapePairs {
            sets: [on_odd(axes[0]), leading(axes[1])],
            parity: 1,
            start: even.shape(even.sets[0].len(), 0),
        };
        Self { parts: vec![even, odd] }
    }

    pub fn count(&self) -> usize {
        self.parts.iter().map(|part| part.sets[0].len() * part.sets[1].len()).sum()
    }

    /// The shape of each term: by even set, then by arrangement, then by odd set. `axes` are as in `new`.
    fn of_terms(&self, terms: &Terms, axes: [usize; 2], colour: usize) -> Vec<u32> {
        let even_side = axes[0] % 2;
        let [evens, odds] = [even_side, 1 - even_side].map(|side| &terms.axes[axes[side]]);
        let mut shapes = Vec::with_capacity(arrangements(evens) as usize * odds.len());
        // What a set adds to the number of a shape.
        let offset = |part: &ShapePairs, side: usize, place: usize| {
            (if side == 0 { part.shape(place, 0) } else { place }) as u32
        };
        if !terms.necklaces {
            for even in (0..evens.len()).map(|even| offset(&self.parts[0], even_side, even)) {
                shapes.extend((0..odds.len()).map(|odd| even + offset(&self.parts[0], 1 - even_side, odd)));
            }
            return shapes;
        }
        // By the axis whose set holds line 0, then by axis, then by packed set.
        let offsets = [even_side, 1 - even_side].map(|leading| {
            [even_side, 1 - even_side].map(|side| {
                let (part, mut offsets) = (&self.parts[leading], vec![0; 1 << (terms.n / 2)]);
                for (place, &set) in part.sets[side].iter().enumerate() {
                    offsets[packed(set) as usize] = offset(part, side, place);
                }
                offsets
            })
        });
        let as_seen = |choice: &Choice, mirrored: bool| {
            packed(if mirrored { choice.lines[colour].reverse_bits() } else { choice.lines[colour] })
        };
        let odds = [false, true].map(|mirrored| odds.iter().map(|odd| as_seen(odd, mirrored)).collect::<Vec<_>>());
        for even in evens {
            let mirrored = is_mirrored(even, colour);
            let set = as_seen(even, mirrored);
            for swapped in [mirrored, true].into_iter().take(1 + usize::from(even.swaps)) {
                let parities = [u32::from(swapped), u32::from(!swapped)];
                shapes.extend(odds[usize::from(mirrored)].iter().map(|&odd| {
                    let lines = [2 * set.trailing_zeros() + parities[0], 2 * odd.trailing_zeros() + parities[1]];
                    let (slide, offsets) = (lines[0].min(lines[1]), &offsets[usize::from(lines[1] < lines[0])]);
                    let slid =
                        |set: u32, axis: usize| offsets[axis][(set >> ((slide + 1 - parities[axis]) / 2)) as usize];
                    slid(set, 0) + slid(odd, 1)
                }));
            }
        }
        shapes
    }
}

/// Lines of one parity, with the gaps between them closed.
#[inline(always)]
pub(super) fn packed(lines: u32) -> u32 {
    let masks = [(1, 0x3333_3333), (2, 0x0f0f_0f0f), (4, 0x00ff_00ff), (8, 0xffff)];
    masks.into_iter().fold((lines | lines >> 1) & 0x5555_5555, |lines, (gap, mask)| (lines | lines >> gap) & mask)
}

/// Whether the factors of an even set of a necklace are those of its mirror image.
fn is_mirrored(even: &Choice, colour: usize) -> bool {
    let slid = |lines: u32| lines >> lines.trailing_zeros();
    !even.swaps && slid(even.lines[colour].reverse_bits()) < slid(even.lines[colour])
}

/// The table of one colour.
#[derive(Debug)]
pub struct Factors {
    pub rows: Shapes,
    pub columns: Shapes,
}

/// The rows of some terms.
#[derive(Clone, Copy, Debug)]
pub struct RowTerm {
    /// For each colour, the row of its table.
    pub shapes: [usize; 2],
    /// The key and the images of the even rows.
    pub key: u32,
    pub images: u32,
    /// Whether the odd rows have that key too.
    pub tie: bool,
}

pub struct Layout<'a> {
    pub terms: &'a Terms,
    pub colours: [Factors; 2],
    /// By their white shape.
    pub rows: Vec<RowTerm>,
    /// For each colour, the column of its table: by even columns, then by arrangement, then by odd columns.
    pub columns: [Vec<u32>; 2],
}

/// For each colour, the axes of its first and second quarter: those of the rows, then those of the columns.
/// The second quarter has the odd columns, or the even ones if the colour is `crossed`.
pub(super) fn quarters(crossed: [bool; 2]) -> [[[usize; 2]; 2]; 2] {
    let mut quarters = [[EVEN_ROWS, ODD_ROWS], [ODD_ROWS, EVEN_ROWS]].map(|rows| [rows, [EVEN_COLUMNS, ODD_COLUMNS]]);
    for colour in (0..2).filter(|&colour| crossed[colour]) {
        quarters[colour].iter_mut().for_each(|axes| axes.reverse());
    }
    quarters
}

impl<'a> Layout<'a> {
    pub fn new(terms: &'a Terms, crossed: [bool; 2]) -> Self {
        let axes = quarters(crossed);
        let colours = [0, 1].map(|colour| {
            let [rows, columns] = axes[colour].map(|axes| Shapes::new(terms, axes, colour));
            Factors { rows, columns }
        });
        let [white, black] = [0, 1].map(|colour| colours[colour].rows.of_terms(terms, axes[colour][0], colour));
        let columns = [0, 1].map(|colour| colours[colour].columns.of_terms(terms, axes[colour][1], colour));
        let pairs = white.into_iter().zip(black);
        let odd_rows = &terms.axes[ODD_ROWS];
        let sets = runs(terms, EVEN_ROWS).flat_map(|(even, _)| odd_rows.iter().map(move |odd| (even, odd)));
        let mut rows: Vec<RowTerm> = (sets.zip(pairs).filter(|((even, odd), _)| even.key <= odd.key))
            .map(|((&Choice { key, images, .. }, odd), (white, black))| RowTerm {
                shapes: [white as usize, black as usize],
                key,
                images,
                tie: odd.key == key,
            })
            .collect();
        rows.sort_by_key(|row| row.shapes);
        Self { terms, colours, rows, columns }
    }

    /// Each run of [`columns`](Self::columns) that goes through the odd columns, with its even columns.
    pub fn column_runs(&self) -> impl Iterator<Item = (&Choice, Range<usize>)> {
        runs(self.terms, EVEN_COLUMNS)
    }

    /// How many solutions each solution of a term stands for.
    pub fn weight(&self, rows: &RowTerm, even_columns: &Choice, odd_columns: &Choice) -> u32 {
        if even_columns.key.min(odd_columns.key) < rows.key {
            return 0;
        }
        self.terms.weight([rows.tie, even_columns.key == rows.key, odd_columns.key == rows.key])
            * rows.images
            * even_columns.images
    }

    /// For each row of a colour's table, whether a term needs it.
    pub fn needed(&self, colour: usize) -> Vec<bool> {
        let mut needed = vec![false; self.colours[colour].rows.count()];
        self.rows.iter().for_each(|row| needed[row.shapes[colour]] = true);
        needed
    }
}

fn runs(terms: &Terms, even_axis: usize) -> impl Iterator<Item = (&Choice, Range<usize>)> {
    let length = terms.axes[even_axis + 1].len();
    let evens = terms.axes[even_axis].iter().flat_map(|even| std::iter::repeat_n(even, 1 + usize::from(even.swaps)));
    evens.zip(0..).map(move |(even, run)| (even, run * length..(run + 1) * length))
}
