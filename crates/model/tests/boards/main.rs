//! Problems, their rules and the checker.

mod drawn;
mod equations;
mod formulas;
mod leaders;
mod lying_searches;
mod queens;
mod rule_table;
mod shapes;
mod similar;
mod spelling;
mod unlisted_rules;
