//! Boards with a queen or some stars in each row.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Malformed;
use crate::geometry::Square;

/// The column of the queen in each row, counted from 0. It prints counted from 1.
///
/// With several stars to a row, each row has that many columns: `1+3` in text, and a list in JSON.
///
/// ```
/// use linefree_model::queens::Placement;
/// assert_eq!(Placement::new(vec![1, 3, 0, 2]).to_string(), "2 4 1 3");
/// assert_eq!(Placement::of_stars(2, vec![2, 0, 4, 6]).to_string(), "1+3 5+7");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement {
    columns: Vec<u32>,
    per_row: usize,
}

impl Placement {
    /// The board with these columns, top row first. Nothing is checked.
    pub fn new(columns: Vec<u32>) -> Self {
        Self { columns, per_row: 1 }
    }

    /// The board whose top row has the first `per_row` of these columns, and so on. Nothing is checked.
    pub fn of_stars(per_row: usize, mut columns: Vec<u32>) -> Self {
        if per_row > 1 {
            columns.chunks_mut(per_row).for_each(<[u32]>::sort_unstable);
        }
        Self { columns, per_row: per_row.max(1) }
    }

    /// The board with these squares, of which each row has `per_row`. Nothing is checked.
    pub fn of_squares(per_row: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        Self::of_stars(per_row, squares.into_iter().sorted_unstable().dedup().map(|square| square.column).collect())
    }

    /// The column in each row. With several stars, those of the top row come first, from the left.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The columns, a row at a time.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.columns.chunks(self.per_row)
    }

    /// The squares that hold a queen, top row first.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        (0..).zip(self.rows()).flat_map(|(row, columns)| columns.iter().map(move |&column| Square { row, column }))
    }

    /// Whether a queen stands on this square.
    pub fn holds(&self, square: Square) -> bool {
        self.rows().nth(square.row as usize).is_some_and(|columns| columns.contains(&square.column))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for columns in self.rows() {
            for &column in columns {
                write!(f, "{}{}", std::mem::replace(&mut gap, "+"), u64::from(column) + 1)?;
            }
            gap = " ";
        }
        Ok(())
    }
}

impl FromStr for Placement {
    type Err = Malformed;

    /// Reads what it prints. Commas may stand for the spaces.
    fn from_str(text: &str) -> Result<Self, Malformed> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty());
        let per_row = words.clone().next().map_or(1, |first| first.split('+').count());
        let is_even = words.clone().all(|word| word.split('+').count() == per_row);
        let columns: Option<Vec<u32>> =
            words.flat_map(|word| word.split('+')).map(|word| word.parse::<u32>().ok()?.checked_sub(1)).collect();
        let advice = "write the column of each row, counted from 1, as in '2 4 1 3', or with two stars '1+3 5+7 ...'";
        let columns = columns.filter(|_| is_even).ok_or_else(|| Malformed::new(advice))?;
        Ok(Self::of_stars(per_row, columns))
    }
}

impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.per_row == 1 { self.columns.serialize(serializer) } else { serializer.collect_seq(self.rows()) }
    }
}

impl<'de> Deserialize<'de> for Placement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a column, or a list of the columns of one row")]
enum Row {
    One(u32),
    Several(Vec<u32>),
}

/// Reads a row at a time, since a board may have millions.
struct Rows;

impl<'de> de::Visitor<'de> for Rows {
    type Value = Placement;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of columns")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut rows: A) -> Result<Placement, A::Error> {
        let (mut columns, mut per_row) = (vec![], None);
        while let Some(row) = rows.next_element()? {
            let own = match &row {
                Row::One(column) => std::slice::from_ref(column),
                Row::Several(columns) => columns,
            };
            if own.is_empty() || own.len() != *per_row.get_or_insert(own.len()) {
                return Err(de::Error::custom("every row has the same number of columns, and at least one"));
            }
            columns.extend(own);
        }
        Ok(Placement::of_stars(per_row.unwrap_or(1), columns))
    }
}
