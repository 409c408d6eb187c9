//! The options that every solving command takes.

use std::time::Duration;

use clap::Args;
use linefree::Budget;
use linefree_run::quantity::{bytes, duration};

#[derive(Args, Default)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// Print JSON, which counts rows and columns from 0
    #[arg(long)]
    pub json: bool,
    /// Print no progress and no remarks
    #[arg(long, short)]
    pub quiet: bool,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u32).range(1..=Budget::MAX_THREADS as i64))]
    pub threads: Option<u32>,
    /// Stop after this long: 30s, 5m, 2h, 1d, or a number of seconds
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Seed for random choices [default: 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Memory for search tables: 500MB, 16GB [default: 2GB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
}
