//! Lists of columns, one for each row: one list a line, or one down the page.
//!
//! Such a list does not say what it counts from. A 0 shows that it counts from 0 and an n that it
//! counts from 1; with neither or both, the user has to say.

use std::iter::once;

use fixedbitset::FixedBitSet;
use itertools::Either;
use linefree_model::queens::{QueensProblem, Square};
use linefree_run::Result;

use super::seen::{Fit, Seen, is_gap, some_words};
use crate::Source;
use crate::context::Context;
use crate::entry::{Entries, of_queens};
use crate::source::is_number;
use crate::text::{Break, Row, Table};

/// A list is written with no separators only where every column is one digit.
const DIGIT_LISTS: std::ops::RangeInclusive<usize> = 4..=10;

/// One list: a row, or rows of one entry each.
#[derive(Clone)]
struct List<'a> {
    rows: Table<'a>,
    is_down: bool,
}

impl<'a> List<'a> {
    fn entries(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        match self.is_down {
            true => Either::Left(self.rows.rows().flat_map(Row::filled)),
            false => Either::Right(self.rows.row(0).cells()),
        }
    }
}

fn lists<'a>(table: &Table<'a>) -> impl Iterator<Item = List<'a>> + Clone + use<'a> {
    let table = table.clone();
    let is_digits = |word: &str| DIGIT_LISTS.contains(&word.len());
    let is_down =
        table.rows().all(|row| row.lone_word().is_some()) && !table.rows().filter_map(Row::lone_word).all(is_digits);
    if !is_down {
        return Either::Left((0..table.len()).map(move |at| List { rows: table.slice(at..at + 1), is_down: false }));
    }
    // Blank lines part lists that run down the page only if each part is a whole one.
    let fits = |block: Table| {
        block.rows().flat_map(Row::filled).all(|word| !word.parse().is_ok_and(|n: usize| n > block.len()))
    };
    let blocks = if table.blocks().all(fits) { Either::Left(table.blocks()) } else { Either::Right(once(table)) };
    Either::Right(blocks.map(|rows| List { rows, is_down: true }))
}

/// What one list shows of being columns. Queens that share a column are few, even on a wrong board.
struct Traits {
    length: usize,
    highest: i64,
    /// Whether its numbers are columns of a board as long as the list.
    is_inside: bool,
    is_distinct: bool,
    /// Whether most of them are such columns, and whether most are different ones.
    is_mostly_inside: bool,
    is_varied: bool,
}

impl Traits {
    fn of(list: &List, zero_is_open: bool) -> Self {
        let (source, length) = (list.rows.source, list.entries().count());
        let numbers = list.entries().filter(|word| !is_gap(word)).map(|word| source.integer(word).ok());
        let (mut used, mut given, mut inside, mut highest) = (FixedBitSet::with_capacity(length + 1), 0, 0, 0);
        for number in numbers.filter(|&number| number != Some(0) || !zero_is_open) {
            let column = number.and_then(|number| usize::try_from(number).ok()).filter(|&number| number <= length);
            (given, inside, highest) =
                (given + 1, inside + usize::from(column.is_some()), highest.max(number.unwrap_or(0)));
            used.extend(column);
        }
        // Digits with no separators may as well be a number, so more is asked of them.
        let is_spelled = !list.is_down && list.rows.row(0).lone_word().is_some();
        let (different, is_inside) = (used.count_ones(..), highest <= length as i64);
        Self {
            length,
            highest,
            is_inside,
            is_distinct: different == given && !(is_spelled && given + 1 < length),
            is_mostly_inside: 2 * inside >= given,
            is_varied: 2 * different > given && !(is_spelled && different + 2 < length),
        }
    }
}

pub(super) fn fit(seen: &Seen) -> Fit {
    let (table, base) = (&seen.table, seen.context.options.base);
    let words = || some_words(table).filter(|word| !is_gap(word));
    let is_mostly_numbers = || 2 * words().filter(|word| is_number(word)).count() > words().count() && seen.counts();
    if !seen.is_numeric && !is_mostly_numbers() {
        return Fit::No;
    }
    let zero_is_open = base == Some(1) || table.len() == 1;
    let all: Vec<Traits> = lists(table).take(Table::SAMPLE).map(|list| Traits::of(&list, zero_is_open)).collect();
    let mostly = |test: fn(&Traits) -> bool| 2 * all.iter().filter(|list| test(list)).count() >= all.len();
    let (first, highest) = (&all[0], all.iter().map(|list| list.highest).max().unwrap_or(0));
    if !seen.is_numeric {
        return if mostly(|list| list.is_varied) { Fit::Fair } else { Fit::No };
    } else if table.len() == 1 && table.row(0).lone_word().is_some_and(|word| word.len() > 1) {
        // A wrong list is worth checking, and not worth solving.
        let is_plausible = if seen.context.wants_answers { first.is_varied } else { first.is_distinct };
        let has_both_ends = table.row(0).text.contains('0') && highest == first.length as i64;
        let is_list = first.is_inside && is_plausible && !has_both_ends && DIGIT_LISTS.contains(&first.length);
        return if is_list { Fit::Likely } else { Fit::No };
    }
    let (is_one, is_pairs) = (all.len() == 1, first.length == 2 && all.len() > 2);
    let is_not_bits =
        highest > 1 || table.len() == 1 && highest == 1 && first.length > 1 && seen.hints.puzzle.is_some();
    // Pairs in one flat list have each number twice.
    let is_halved = first.length >= 8 && 2 * highest <= first.length as i64 && !first.is_varied;
    if all.iter().all(|list| list.is_inside) && mostly(|list| list.is_distinct) && is_not_bits && !is_pairs {
        Fit::Likely
    } else if mostly(|list| list.is_varied) && (highest > 1 || first.length <= 2)
        || is_one && (first.is_mostly_inside && !is_halved || table.row(0).is_listed())
        || base.is_some()
    {
        Fit::Fair
    } else {
        Fit::No
    }
}

/// What the lists of a file show about their base.
#[derive(Default)]
struct Evidence {
    length: usize,
    zero: bool,
    several_zeros: bool,
    side: bool,
}

impl Evidence {
    fn add(&mut self, source: &Source, list: &List) -> Result<()> {
        let (first, n) = (list.rows.row(0), list.entries().count());
        if n == 0 {
            return Err(source.error_at(first.text, "a list of columns is empty"));
        } else if self.length != 0 && n != self.length && first.before == Break::None {
            let cause = format!("this list has {n} columns, and the one before has {}", self.length);
            return Err(source.error_at(first.text, cause));
        } else if first.text.trim_start().starts_with([',', ';']) && list.entries().any(str::is_empty) {
            let cause = "an empty first cell may be a margin or an open row; mark open rows with `.`";
            return Err(source.error_at(first.text, cause));
        }
        let mut zeros = 0;
        for word in list.entries().filter(|word| !is_gap(word)) {
            let number = source.integer(word)?;
            if !(0..=n as i64).contains(&number) {
                let cause = format!("column {number} is outside a board of {n}, the length of this list");
                return Err(source.error_at(word, cause));
            }
            zeros += usize::from(number == 0);
            self.side |= number == n as i64;
        }
        self.zero |= zeros > 0;
        self.several_zeros |= zeros > 1;
        self.length = n;
        Ok(())
    }

    fn base(&self, context: &Context, place: &str) -> Result<u32> {
        // In a board to be completed, several zeros are more likely open rows than a clash.
        let open_rows = self.several_zeros && !context.wants_answers;
        let doubt = match (context.base(), self.zero, self.side) {
            (Some(base), ..) => return Ok(base),
            (None, true, false) if !open_rows => return Ok(0),
            (None, false, true) => return Ok(1),
            (None, true, false) => "0 may be the first column or mark an open row".into(),
            (None, true, true) => format!("it holds both 0 and {}", self.length),
            (None, false, false) => format!("it holds neither 0 nor {}", self.length),
        };
        let [zero, one] = [0, 1].map(|base| context.source.setting("base", base));
        let advice = format!("give {zero}, or {one}, under which 0 marks an open row");
        let cause = format!("cannot tell whether this list counts columns from 0 or from 1, as {doubt}; {advice}");
        Err(context.source.error_at(place, cause))
    }
}

pub(super) fn read<'a>(context: &Context<'a>, table: &Table<'a>) -> Result<Entries<'a>> {
    let (source, lists, mut evidence) = (table.source, lists(table), Evidence::default());
    lists.clone().try_for_each(|list| evidence.add(source, &list))?;
    let base = evidence.base(context, table.row(0).text)?;
    context.note(format!("the column of the queen in each row, counted from {base}"));
    Ok(of_queens(lists.map(move |list| {
        let n = list.entries().count();
        let mut problem = QueensProblem::new(n).map_err(|cause| source.error(cause.0))?;
        for (row, word) in (0..).zip(list.entries()) {
            if !(is_gap(word) || base == 1 && source.integer(word)? == 0) {
                problem.queens.push(Square { row, column: source.index("column", word, n, base)? });
            }
        }
        Ok(problem)
    })))
}
