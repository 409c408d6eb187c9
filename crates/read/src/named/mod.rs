//! A record as a problem: its board, with everything that its named values add.

mod additions;
mod sort;
mod values;

use std::iter::once;
use std::mem::take;
use std::rc::Rc;

use linefree_model::queens::QueensProblem;
use linefree_model::stones::StonesProblem;
use linefree_model::{Document, Shape};
use linefree_run::Result;

use super::context::Context;
use super::entry::{Entries, flatten, of_queens, until_error};
use super::keys::{Key, identifies, may_constrain};
use super::layout::{self, Hints, squares};
use super::source::is_number;
use super::text::{Field, Notation, Record, Rows, Scanner, Syntax, Table};
use super::{Entry, Layout, Puzzle};

use sort::Sorted;
use values::Values;

/// Puzzles may stand in a list, in an object, in a collection.
const MAX_DEPTH: usize = 8;

pub(super) fn read<'a>(context: &Rc<Context<'a>>, record: Record<'a>) -> Result<Entries<'a>> {
    nested(context, record, 0)
}

fn nested<'a>(context: &Rc<Context<'a>>, Record { fields, table }: Record<'a>, depth: usize) -> Result<Entries<'a>> {
    let source = context.source;
    if let [lone] = fields[..]
        && table.is_empty()
        && is_number(lone.word())
        && !matches!(lone.key, Key::Stars | Key::Torus | Key::Shape | Key::Length(_))
        && !identifies(lone.name)
    {
        context.note("the side of an empty board");
        return Ok(of_queens(once(source.board(lone.word()))));
    }
    let Sorted { own, puzzles } = sort::sort(context, fields)?;
    let Some(first) = puzzles.first() else { return Values::new(context, own)?.read(table) };
    if depth == MAX_DEPTH {
        return Err(source.error_at(first, format!("objects are nested more than {MAX_DEPTH} deep")));
    } else if !table.is_empty() {
        return Err(source.error_at(table.row(0).text, "this row belongs to none of the puzzles in braces"));
    }
    let context = context.clone();
    let objects = puzzles.into_iter().flat_map(move |text| until_error(objects(Scanner::new(source, text))));
    Ok(Box::new(objects.flat_map(move |members| {
        flatten(members.and_then(|members| {
            let inner = members.into_iter().map(|(name, value)| Field::new(name, value, Notation::Object));
            let record =
                Record { fields: own.iter().copied().chain(inner).collect(), table: Rows::new(source).finish() };
            nested(&context, record, depth + 1)
        }))
    })))
}

/// The members of an object, or of each in a list.
fn objects<'a>(mut scanner: Scanner<'a>) -> impl Iterator<Item = Result<Vec<(&'a str, &'a str)>>> {
    scanner.eat("[");
    std::iter::from_fn(move || {
        scanner.eat(",");
        (!scanner.eat("]") && !scanner.at_end()).then(|| scanner.object())
    })
}

impl<'a> Values<'a> {
    /// Takes out the values that each give a whole board. Pairs of queens stay, if they have another to stand on.
    fn take_boards(&mut self, has_rows: bool) -> Result<Vec<(Field<'a>, Table<'a>)>> {
        let mut boards = vec![];
        for key in [Key::Regions, Key::Board, Key::Points, Key::Unknown, Key::Queens, Key::Solution] {
            for field in self.all(key) {
                let is_first = boards.is_empty() && !has_rows;
                let is_lone = is_first && self.fields.len() == 1;
                if key == Key::Regions && Scanner::new(self.context.source, field.value).at_object() {
                    continue;
                } else if key == Key::Solution && !self.context.wants_answers && !is_lone {
                    self.context.pass_over(field.name);
                    continue;
                } else if key == Key::Unknown && !(is_first && field.is_list() && !may_constrain(field.name)) {
                    return Err(self.unknown(field));
                }
                let table = self.table(field)?;
                if key == Key::Unknown && !is_lone && !layout::is_regions(&self.context, &table) {
                    return Err(self.unknown(field));
                }
                let is_flat = table.len() == 1 && table.row(0).syntax == Syntax::List && field.value.starts_with('[');
                let has_board = !is_first || self.get(Key::Side).is_some();
                if !(key == Key::Queens && has_board && !is_flat && squares::are_pairs(&table)) {
                    boards.push((field, table));
                }
            }
        }
        let is_taken = |field: &Field| boards.iter().any(|(taken, _)| taken.value.as_ptr() == field.value.as_ptr());
        self.fields.retain(|field| !is_taken(field) && field.key != Key::Solution);
        Ok(boards)
    }

    /// Beside `points`, a `size` is their number if it can be, or if they have a `shape`.
    fn take_count(&mut self, points: &Table) -> Result<()> {
        let is_count = |field: &Field| field.name.eq_ignore_ascii_case("size") && is_number(field.word());
        let Some(at) = self.fields.iter().position(is_count) else { return Ok(()) };
        let (field, stated) = (self.fields[at], self.number(self.fields[at])?);
        if stated == points.len() {
            self.fields.remove(at);
        } else if self.get(Key::Shape).is_some() {
            return Err(self.error(field, &format!("is {stated}, but there are {} points", points.len())));
        }
        Ok(())
    }

    fn read(mut self, rows: Table<'a>) -> Result<Entries<'a>> {
        let (context, has_values) = (self.context.clone(), !self.fields.is_empty());
        let named = self.take_boards(!rows.is_empty())?;
        let mut boards: Vec<_> = named.into_iter().map(|(field, table)| (Some(field), table)).collect();
        if let Some([puzzle, drawing]) = layout::split_drawing(&rows).filter(|_| boards.is_empty()) {
            boards = vec![(None, puzzle), (Some(Field::new("drawing", "", Notation::Label)), drawing)];
        } else if !rows.is_empty() || !has_values {
            boards.insert(0, (None, rows));
        }
        let options = &context.options;
        let points = boards.iter().find(|(field, _)| field.is_some_and(|field| field.key == Key::Points));
        // A lone value may have any name, also if it lists the squares of queens.
        let has_points = points.is_some() && !self.fields.is_empty();
        if let Some((_, points)) = points {
            self.take_count(points)?;
        }
        let shape = self.get(Key::Shape).map(|field| self.sides(field)).transpose()?;
        let side = self.get(Key::Side).map(|field| self.sides(field)).transpose()?.map(|size| size.sides()[0]);
        let is_stones = has_points || shape.is_some() || options.k.is_some() || self.get(Key::K).is_some();
        let states_stars = options.stars.is_some() || self.get(Key::Stars).is_some();
        let is_queens = |key| matches!(key, Key::Queens | Key::Solution) || boards.len() > 1 || states_stars;
        let hints = |field: &Option<Field>, is_main: bool, side| {
            let key = field.map_or(Key::Unknown, |field| field.key);
            let puzzle = is_stones.then_some(Puzzle::Stones).or(is_queens(key).then_some(Puzzle::Queens));
            let puzzle = options.puzzle.or(puzzle);
            let layout = match key {
                Key::Regions => Some(Layout::Regions),
                Key::Points if puzzle == Some(Puzzle::Stones) => options.layout.or(Some(Layout::Points)),
                _ => options.layout.or(options.size.as_ref().map(|_| Layout::Points)).filter(|_| is_main),
            };
            Hints {
                layout,
                puzzle,
                shape: shape.clone(),
                side,
                states_stars,
                has_stars: states_stars || !is_main,
                is_answer: key == Key::Solution,
                is_named: !matches!(key, Key::Unknown | Key::Points),
            }
        };
        let mut entries = match boards.first() {
            Some((field, table)) => layout::read(&context, table, &hints(field, true, side))?,
            None => Box::new(once(self.empty_board(shape.clone(), side))),
        };
        if boards.len() > 1 {
            let mut whole = self.only_queens(entries, &boards[0].1)?;
            let mut views = vec![(boards[0].0, take(&mut whole.queens))];
            for (field, table) in &boards[1..] {
                let mut part =
                    self.only_queens(layout::read(&context, table, &hints(field, false, Some(whole.n)))?, table)?;
                views.push((*field, take(&mut part.queens)));
                merge(&mut whole, part).map_err(|cause| context.source.error_at(table.row(0).text, cause))?;
            }
            let most = views.iter().map(|(_, queens)| queens.len()).max().unwrap_or(0);
            if whole.regions.is_some() && whole.stars.is_none() && !states_stars && most >= 2 * whole.n {
                let advice = context.source.setting("stars", most / whole.n);
                let cause =
                    format!("this puzzle does not state its stars, and {most} stand on it; give them, as in {advice}");
                return Err(context.source.error_at(boards[0].1.row(0).text, cause));
            }
            views.retain(|(field, queens)| !self.passes_over_answer(&whole, *field, queens));
            whole.queens.extend(views.into_iter().flat_map(|(_, queens)| queens));
            entries = of_queens(once(Ok(whole)));
        }
        Ok(Box::new(entries.map(move |entry| self.add_to(entry?))))
    }

    fn empty_board(&self, shape: Option<Shape>, side: Option<usize>) -> Result<Entry> {
        let source = self.context.source;
        let notation = self.fields.first().map(|field| field.notation);
        self.context.note(if notation == Some(Notation::Object) {
            "a problem in JSON"
        } else {
            "a problem as named values"
        });
        Ok(Entry::from(match (shape, side) {
            (Some(_), _) if notation == Some(Notation::Label) => {
                return Err(source.error("there is no board below its shape"));
            }
            (Some(shape), _) => Document::Stones(
                StonesProblem::new(shape, StonesProblem::DEFAULT_K).map_err(|cause| source.error(cause.0))?,
            ),
            (None, Some(n)) => Document::Queens(QueensProblem::new(n).map_err(|cause| source.error(cause.0))?),
            (None, None) => return Err(source.error("`n`, the side of the board, is missing")),
        }))
    }

    fn only_queens(&self, mut entries: Entries<'a>, table: &Table) -> Result<QueensProblem> {
        match (entries.next().transpose()?, entries.next()) {
            (Some(Entry { document: Document::Queens(board), .. }), None) => Ok(board),
            _ => {
                let place = table.rows().next().map_or("", |row| row.text);
                Err(self
                    .context
                    .source
                    .error_at(place, "a puzzle that has several boards needs each to be one board of queens"))
            }
        }
    }
}

/// Lays another view of the same puzzle on it, such as its blocked squares on its regions.
fn merge(whole: &mut QueensProblem, part: QueensProblem) -> Result<(), String> {
    if part.n != whole.n {
        return Err(format!("this board has a side of {}, and the puzzle one of {}", part.n, whole.n));
    }
    match (&whole.regions, part.regions) {
        (Some(first), Some(second)) if first.squares != second.squares => {
            return Err("these regions differ from the first".into());
        }
        (None, regions) => whole.regions = regions,
        _ => {}
    }
    whole.stars = whole.stars.or(part.stars);
    whole.blocked.extend(part.blocked);
    Ok(())
}
