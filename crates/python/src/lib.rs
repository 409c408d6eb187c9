//! The native half of the Python package. Problems and results cross as the JSON that the command prints,
//! and the Python half gives them their types.

mod convert;
mod count;
mod draw;
mod files;
mod keywords;
mod queens;
mod replay;
mod run;
mod stones;
mod stream;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::count::{Ledger, UnitCounter, count_queens, devices, estimate, merge};
    #[pymodule_export]
    use super::draw::Drawing;
    #[pymodule_export]
    use super::files::{check, export, in_words, is_address, read_boards, read_collection, read_with_start};
    #[pymodule_export]
    use super::keywords::declared;
    #[pymodule_export]
    use super::queens::{
        class_size, explain, generate, link, list_queens, most_queens, most_queens_from, puzzle_page, repair,
        solve_queens, trace, trace_page,
    };
    #[pymodule_export]
    use super::replay::{ProofLedger, Worker, check_by_replay, merge_replay};
    #[pymodule_export]
    use super::run::{Run, seconds};
    #[pymodule_export]
    use super::stones::{
        check_proof_request, count_optima, count_stones, list_cells, list_stones, model_size, offsets, parse_rules,
        parse_shape, points, solve_cell, solve_stones, standing, write_proof, write_set,
    };
    #[pymodule_export]
    use super::stream::Stream;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| linefree_cli::run(arguments))
    }
}
