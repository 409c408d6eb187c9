//! Solving, listing and counting on boards with queens, blocks, excluded diagonals, regions or stars.
//!
//! What is given is taken off first (`open`), so the work depends on the rows that are left and
//! not on the side. The free squares then form an exact cover problem (`cover`), which is searched
//! by backtracking (`search`, helped by `relax`, on several threads by `team`) in a `race` with a SAT solver (`sat`). Boards
//! with room to spare are solved by `repair`, and empty ones by `construct`.

mod construct;
mod count;
mod cover;
mod list;
mod open;
mod race;
mod relax;
mod repair;
mod sat;
mod search;
mod solve;
mod team;

pub use count::{count_by_sat, count_constrained};
pub use cover::Cover;
pub use list::{ListOptions, Listing, list};
pub use open::OpenBoard;
pub use relax::is_hopeless;
pub(super) use solve::any_solution;
pub use solve::{SolveEngine, solve, solve_with};
