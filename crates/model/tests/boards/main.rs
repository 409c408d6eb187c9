//! Problems, their rules and the checker.

mod drawn;
mod leaders;
mod lying_searches;
mod queens;
mod rule_table;
mod shapes;
mod spelling;
mod unlisted_rules;
