//! From text to records: named values, and a table of the rows that have no name.
//!
//! Nothing here knows what a row means. It only gives every line its part: a row, a named value,
//! a comment, a title or a piece of a frame. What is none of the others is a row, so that a layout
//! has to account for it.

pub(super) mod lines;
mod lists;
mod records;
mod scanner;
mod settle;
mod statements;
mod table;

pub(super) use lists::{holds_objects, table_of};
pub(super) use records::{Record, Records};
pub(super) use scanner::Scanner;
pub(super) use statements::{Field, Head, Notation};
pub(super) use table::{Break, Row, Rows, Syntax, Table};
