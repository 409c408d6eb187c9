//! The options that say what may not stand on a board of stones.

use clap::Args;
use linefree::avoid::{BoardSymmetry, Copies, Directions, Rule, parse_rules};
use linefree::read::ReadOptions;
use linefree::stones::StonesProblem;

use crate::exit::{Outcome, refuse};

#[derive(Args)]
pub struct RuleOptions {
    /// The length of a forbidden row [default: 5]
    #[arg(short, allow_negative_numbers = true)]
    k: Option<usize>,
    #[arg(long, value_name = "RULE", help = format!("Forbid this in place of -k; may be repeated: {}", Rule::forms()))]
    avoid: Vec<String>,
    /// The slopes of rows, progressions and lines: axes, queen, any, or vectors such as "1,0;0,1;1,1"
    /// [default: queen for rows, else any]
    #[arg(long, allow_hyphen_values = true)]
    directions: Option<Directions>,
    /// The forbidden copies of a shape: moved, turned, scaled or similar [default: turned]
    #[arg(long)]
    copies: Option<Copies>,
    /// Take only boards that have this symmetry: mirror, half-turn, quarter-turn or all
    #[arg(long)]
    symmetry: Option<BoardSymmetry>,
}

impl RuleOptions {
    pub fn added_to(&self, mut options: ReadOptions) -> Outcome<ReadOptions> {
        options.symmetry = self.symmetry;
        let (directions, copies) = (self.directions.as_ref(), self.copies);
        match (self.k, &self.avoid[..]) {
            (k, []) if directions.is_none() && copies.is_none() => options.k = k,
            (k, []) => {
                let row = format!("row:{}", k.unwrap_or(StonesProblem::DEFAULT_K));
                options.avoid = parse_rules(&[row], directions, copies)?;
            }
            (None, names) => options.avoid = parse_rules(names, directions, copies)?,
            (Some(k), _) => {
                return refuse(format!("--avoid stands in place of -k; to forbid both, add --avoid row:{k}"));
            }
        }
        Ok(options)
    }
}
