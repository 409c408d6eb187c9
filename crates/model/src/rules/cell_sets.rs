//! Sets of cells in three flat lists, since a problem may have millions.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Cell;

/// The sets of [`Rule::Sets`](super::Rule::Sets). Clones share them.
///
/// ```
/// # use linefree_model::{Cell, rules::CellSets};
/// let sets = CellSets::from(vec![vec![Cell(vec![0, 0]), Cell(vec![2, 1])]]);
/// assert_eq!(sets.iter().flatten().collect::<Vec<_>>(), [[0, 0], [2, 1]]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSets(Arc<Flat>);

#[derive(Debug, Default, PartialEq, Eq)]
struct Flat {
    coordinates: Vec<usize>,
    /// Where each cell ends among the coordinates, and each set among the cells.
    cell_ends: Vec<usize>,
    set_ends: Vec<usize>,
}

fn span(ends: &[usize], number: usize) -> Range<usize> {
    number.checked_sub(1).map_or(0, |before| ends[before])..ends[number]
}

impl CellSets {
    /// The number of sets.
    pub fn len(&self) -> usize {
        self.0.set_ends.len()
    }

    /// Whether there is no set.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each set, as the coordinates of its cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &[usize]> + Clone> {
        let Flat { coordinates, cell_ends, set_ends } = &*self.0;
        (0..set_ends.len()).map(move |set| span(set_ends, set).map(move |cell| &coordinates[span(cell_ends, cell)]))
    }
}

impl FromIterator<Vec<Cell>> for CellSets {
    fn from_iter<I: IntoIterator<Item = Vec<Cell>>>(sets: I) -> Self {
        let mut flat = Flat::default();
        for set in sets {
            for cell in set {
                flat.coordinates.extend(cell.0);
                flat.cell_ends.push(flat.coordinates.len());
            }
            flat.set_ends.push(flat.cell_ends.len());
        }
        Self(flat.into())
    }
}

impl<Sets: IntoIterator<Item = Vec<Cell>>> From<Sets> for CellSets {
    fn from(sets: Sets) -> Self {
        sets.into_iter().collect()
    }
}

impl Serialize for CellSets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Vec::from_iter))
    }
}

impl<'de> Deserialize<'de> for CellSets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut flat = Flat::default();
        Appending(&mut flat, Level::Sets).deserialize(deserializer).map(|()| Self(flat.into()))
    }
}

#[derive(Clone, Copy)]
enum Level {
    Sets,
    Set,
    Cell,
}

/// Reads a list of this level to the end of the flat ones.
struct Appending<'a>(&'a mut Flat, Level);

impl<'de> DeserializeSeed<'de> for Appending<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Appending<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.1 {
            Level::Sets => "a list of sets",
            Level::Set => "a set, which is a list of cells",
            Level::Cell => "a cell, which is a list of coordinates",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self(flat, level) = self;
        match level {
            Level::Sets => {
                while list.next_element_seed(Appending(flat, Level::Set))?.is_some() {
                    flat.set_ends.push(flat.cell_ends.len());
                }
            }
            Level::Set => {
                while list.next_element_seed(Appending(flat, Level::Cell))?.is_some() {
                    flat.cell_ends.push(flat.coordinates.len());
                }
            }
            Level::Cell => {
                while let Some(coordinate) = list.next_element()? {
                    flat.coordinates.push(coordinate);
                }
            }
        }
        Ok(())
    }
}
