//! Wide gaps in the rows of a drawing. They may part boards that stand side by side, group the
//! cells of one board, or be empty cells themselves.

use itertools::Itertools;
use linefree_run::Result;

use super::legend::{Legend, Role};
use crate::text::{Break, Row, Rows, Table};
use crate::{Layout, Puzzle};

/// The numbers of the cells that stand farther from the one before than others do.
fn of_row<'a>(legend: &Legend<'a>, row: Row<'a>) -> Vec<u32> {
    let is_tight = !row.text.trim().contains([' ', '\t', '|', ',', ';']) && legend.total(Role::Padding) == 0;
    if row.is_listed() || is_tight || row.delimiter().is_some() && row.fields().count() == row.signs().count() {
        return vec![];
    }
    let distance = |((_, left), (_, right)): ((Role, &str), (Role, &str))| {
        right.as_ptr().addr().saturating_sub(left.as_ptr().addr() + left.len())
    };
    let distances = || legend.cells(row).tuple_windows().map(distance);
    let (least, most) = distances().minmax().into_option().unwrap_or_default();
    let wide = (1..).zip(distances()).take_while(|_| least < most).filter(|&(_, distance)| distance > least);
    wide.map(|(cell, _)| cell).collect()
}

/// The gaps that run down a whole block.
fn of_block<'a>(legend: &Legend<'a>, block: &Table<'a>) -> Vec<u32> {
    let mut common = of_row(legend, block.row(0));
    for row in block.rows().skip(1) {
        if common.is_empty() {
            break;
        }
        let own = of_row(legend, row);
        common.retain(|gap| own.binary_search(gap).is_ok());
    }
    common
}

/// The table with boards that stood side by side one below another.
pub fn part<'a>(
    table: Table<'a>,
    legend: &Legend<'a>,
    layout: Option<Layout>,
    puzzle: Option<Puzzle>,
) -> Result<Table<'a>> {
    if layout == Some(Layout::Drawing) {
        return Ok(table);
    }
    let is_square = |block: &Table<'a>| legend.cells(block.row(0)).count() == block.len();
    let is_one = |block: &Table<'a>| puzzle == Some(Puzzle::Queens) && is_square(block);
    let gapped = table.blocks().find(|block| !is_one(block) && !of_block(legend, block).is_empty());
    match gapped {
        _ if layout == Some(Layout::Boards) => {}
        None => return refuse_spaces(&table, legend).map(|()| table),
        Some(_) if puzzle == Some(Puzzle::Queens) => {}
        Some(block) => {
            let [boards, drawing] = ["boards", "drawing"].map(|layout| table.source.setting("layout", layout));
            let cause = format!(
                "the gaps may part boards that stand side by side ({boards}), \
                 or only group the cells of one wide board ({drawing}); say which"
            );
            return Err(table.source.error_at(block.row(0).text, cause));
        }
    }
    let mut rows = Rows::new(table.source);
    for block in table.blocks() {
        let gaps = if is_one(&block) { vec![] } else { of_block(legend, &block) };
        let mut boards = vec![vec![]; gaps.len() + 1];
        for row in block.rows() {
            let numbered = (0..).zip(legend.cells(row)).chunk_by(|(cell, _)| gaps.partition_point(|gap| gap <= cell));
            for (board, cells) in &numbered {
                let mut places = cells.map(|(_, (_, place))| place);
                let first = places.next().unwrap_or(row.text);
                boards[board].push(if gaps.is_empty() {
                    row.text
                } else {
                    row.between(first, places.last().unwrap_or(first)).text
                });
            }
        }
        for board in boards {
            rows.part(Break::Board);
            board.into_iter().for_each(|text| rows.add(text, block.row(0).syntax));
        }
    }
    Ok(rows.finish())
}

/// Where nothing else is an empty cell, uneven spaces may be.
fn refuse_spaces<'a>(table: &Table<'a>, legend: &Legend<'a>) -> Result<()> {
    if legend.total(Role::Empty) > 0 {
        return Ok(());
    }
    let indentation = |row: Row| if row.is_listed() { 0 } else { row.text.len() - row.text.trim_start().len() };
    let is_uneven = |row: &Row<'a>| indentation(*row) != indentation(table.row(0)) || !of_row(legend, *row).is_empty();
    match table.rows().find(is_uneven) {
        Some(row) => Err(table.source.error_at(
            row.text,
            format!(
                "the spaces in this row may be empty cells; write those as `.`, or give {} if they are not",
                table.source.setting("layout", "drawing")
            ),
        )),
        None => Ok(()),
    }
}
