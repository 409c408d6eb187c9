//! What named values add to a board, and what they are held to.

use itertools::Itertools;
use linefree_model::queens::{Diagonal, QueensProblem, Square};
use linefree_model::stones::{Rules, StonesProblem};
use linefree_model::{Document, Shape};
use linefree_run::Result;

use super::values::Values;
use crate::keys::Key;
use crate::layout::squares;
use crate::text::{Field, Notation, Row, Table};
use crate::{Entry, region_puzzle};

impl<'a> Values<'a> {
    pub(super) fn add_to(&self, Entry { document, drawn }: Entry) -> Result<Entry> {
        let document = match document {
            Document::Queens(problem) => Document::Queens(self.queens(problem)?),
            Document::Stones(problem) => Document::Stones(self.stones(problem)?),
            other => other,
        };
        if self.context.wants_answers {
            let has_rule = self.context.has_rule() || self.get(Key::K).or(self.get(Key::Avoid)).is_some();
            let has_torus = self.context.options.torus || self.get(Key::Torus).is_some();
            self.context.refuse_hinted_rules(matches!(document, Document::Stones(_)) && !has_rule, !has_torus)?;
        }
        Ok(Entry { document, drawn })
    }

    fn switch(&self, field: Field) -> Result<bool> {
        match field.word().to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(self.error(field, "is true or false")),
        }
    }

    /// Holds a board to the size that a value states.
    fn confirm_size(&self, field: Field, sides: &[usize]) -> Result<()> {
        let stated = self.sides(field)?;
        let agrees = match (field.key, stated.sides()) {
            (Key::Width, &[width]) => sides.last() == Some(&width),
            (Key::Height, &[height]) => sides.iter().nth_back(1) == Some(&height),
            (_, &[side]) => sides.iter().all(|&own| own == side),
            (_, stated) => stated == sides,
        };
        if agrees {
            Ok(())
        } else {
            Err(self.error(field, &format!("is {stated}, but the board is {}", Shape::new(sides)?)))
        }
    }

    fn stones(&self, mut problem: StonesProblem) -> Result<StonesProblem> {
        for &field in &self.fields {
            match field.key {
                Key::Side | Key::Height | Key::Width => self.confirm_size(field, problem.shape.sides())?,
                Key::K if self.get(Key::Avoid).is_some() => return Err(self.error(field, "does not go with `avoid`")),
                Key::K => problem.rules = Rules::InARow(self.number(field)?),
                Key::Torus => problem.torus = self.switch(field)?,
                Key::Empty => problem.empty = self.json(field)?,
                Key::Fixed => problem.fixed = self.json(field)?,
                Key::Shape | Key::Avoid | Key::Symmetry => {}
                _ => return Err(self.error(field, "does not apply to a board of stones")),
            }
        }
        if let Some(rules) = self.stored(Key::Avoid)? {
            problem.rules = Rules::Listed(rules);
        }
        Ok(match self.stored(Key::Symmetry)? {
            Some(symmetry) => problem.with_symmetry(symmetry),
            None => problem,
        })
    }

    fn queens(&self, mut problem: QueensProblem) -> Result<QueensProblem> {
        let n = problem.n;
        if let Some(regions) = self.stored(Key::Regions)? {
            problem.regions = Some(regions);
        }
        for &field in &self.fields {
            match field.key {
                Key::Side | Key::Height | Key::Width => self.confirm_size(field, &[n, n])?,
                Key::Torus => problem.torus = self.switch(field)?,
                Key::Stars => match (self.number(field)?, problem.stars) {
                    (stated, Some(own)) if stated != own => {
                        return Err(self.error(field, &format!("is {stated}, but the board has {own} to a row")));
                    }
                    (stated @ 1..=QueensProblem::MAX_STARS, _) => problem.stars = Some(stated),
                    _ => return Err(self.error(field, &format!("is from 1 to {}", QueensProblem::MAX_STARS))),
                },
                Key::Queens | Key::Init | Key::Blocked => {
                    let table = self.pairs(field)?;
                    let squares = squares::on_board(&self.context, &table, n, usual_base(field, &table))?;
                    // linefree's own problems have their regions as a value, and mean their queens as given.
                    let is_posted = problem.regions.is_some() && self.get(Key::Regions).is_none();
                    if field.key == Key::Blocked {
                        append(&mut problem.blocked, squares);
                    } else if !(is_posted && self.passes_over_answer(&problem, Some(field), &squares)) {
                        append(&mut problem.queens, squares);
                    }
                }
                Key::Row | Key::Col => self.add_parallel(field, &mut problem)?,
                Key::Diags | Key::DiffDiags | Key::SumDiags => self.add_diagonals(field, &mut problem)?,
                Key::Diagonals => append(&mut problem.diagonals, self.json(field)?),
                Key::Length(list) => {
                    let entries = |list| {
                        self.table(list)
                            .map(|table| if list.key == Key::Diags { table.len() } else { entries(&table).count() })
                    };
                    let found = self.get(Key::of(list)).map_or(Ok(0), entries)?;
                    if self.number(field)? != found {
                        return Err(
                            self.error(field, &format!("is {}, but `{list}` has {found} entries", field.word()))
                        );
                    }
                }
                Key::Regions => {}
                Key::Fixed => return Err(self.unknown(field)),
                _ => return Err(self.error(field, "does not apply to a board of queens")),
            }
        }
        Ok(problem)
    }

    /// Whether these queens are the puzzle's answer, and it is to be solved.
    pub(super) fn passes_over_answer(&self, puzzle: &QueensProblem, field: Option<Field>, queens: &[Square]) -> bool {
        let Some(field) = field.filter(|_| !self.context.wants_answers) else { return false };
        let (stated, mut puzzle) = (self.get(Key::Stars).and_then(|stars| self.number(stars).ok()), puzzle.clone());
        puzzle.stars = stated.or(self.context.options.stars).or(puzzle.stars);
        let is_answer = region_puzzle::is_answer(&puzzle, queens);
        if is_answer {
            self.context.pass_over(field.name);
        }
        is_answer
    }

    /// A list of pairs, or of squares by their names in chess.
    fn pairs(&self, field: Field<'a>) -> Result<Table<'a>> {
        let table = self.table(field)?;
        let is_pair =
            |row: &Row| row.fields().count() == 2 || field.key != Key::Diags && row.text.contains(char::is_alphabetic);
        match table.rows().find(|row| row.is_listed() && !is_pair(row)) {
            Some(row) => {
                let cause = format!(
                    "an entry of `{}` is a pair of numbers, and this one has {}",
                    field.name,
                    row.fields().count()
                );
                Err(table.source.error_at(row.text, cause))
            }
            None => Ok(table),
        }
    }

    /// The blocked squares as a list of their rows and one of their columns.
    fn add_parallel(&self, field: Field<'a>, problem: &mut QueensProblem) -> Result<()> {
        let other = self.get(if field.key == Key::Row { Key::Col } else { Key::Row });
        let other = other.ok_or_else(|| self.error(field, "needs both `row` and `col`, for the blocked squares"))?;
        if field.key == Key::Row {
            let (rows, columns, base) = (self.table(field)?, self.table(other)?, self.context.base().unwrap_or(1));
            let (found, wanted) = (entries(&rows).count(), entries(&columns).count());
            if found != wanted {
                return Err(self.error(field, &format!("has {found} entries and `col` has {wanted}")));
            }
            for (row, column) in entries(&rows).zip(entries(&columns)) {
                problem.blocked.push(rows.source.square(row, column, problem.n, base)?);
            }
        }
        Ok(())
    }

    /// The excluded diagonals of CSPLib 079. Its generator numbers differences from 0; its model has column - row.
    fn add_diagonals(&self, field: Field<'a>, problem: &mut QueensProblem) -> Result<()> {
        let (source, n) = (self.context.source, problem.n as i64);
        let number = |word, first: i64| match source.integer(word)? {
            number if (first..first + 2 * n - 1).contains(&number) => Ok(number),
            number => {
                let cause = format!("a board of {n} has diagonals {first} to {}, not {number}", first + 2 * n - 2);
                Err(source.error_at(word, cause))
            }
        };
        let table = if field.key == Key::Diags { self.pairs(field)? } else { self.table(field)? };
        if field.key != Key::Diags {
            return entries(&table).try_for_each(|word| {
                problem.diagonals.push(match field.key {
                    Key::SumDiags => Diagonal::Sum(number(word, 0)? as u32),
                    _ => Diagonal::Difference((n - 1 - number(word, 1 - n)?) as u32),
                });
                Ok(())
            });
        }
        for row in table.rows() {
            let [word, kind] =
                row.fields().collect_array().ok_or_else(|| self.error(field, "must be a list of pairs"))?;
            problem.diagonals.push(match source.integer(kind)? {
                0 => Diagonal::Difference(number(word, 0)? as u32),
                1 => Diagonal::Sum(number(word, 0)? as u32),
                other => return Err(source.error_at(kind, format!("a diagonal is of kind 0 or 1, not {other}"))),
            });
        }
        Ok(())
    }
}

fn entries<'a>(table: &Table<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    table.rows().flat_map(Row::fields)
}

/// Moves a long list into an empty one, instead of copying it.
fn append<T>(list: &mut Vec<T>, more: Vec<T>) {
    if list.is_empty() { *list = more } else { list.extend(more) }
}

/// What the squares under a name count from, in the formats that have that name.
fn usual_base(field: Field, table: &Table) -> Option<u32> {
    let is = |name| field.name.eq_ignore_ascii_case(name);
    match field.notation {
        _ if field.key == Key::Init => Some(0),
        Notation::Object if is("q") || is("queens") || is("blocks") || is("blocked") => Some(0),
        Notation::Assignment if is("blocks") => Some(1),
        // A model counts from 1, and a program from 0.
        Notation::Assignment if (is("q") || is("queens")) && entries(table).all(|word| word != "0") => Some(1),
        _ => None,
    }
}
