//! Rules by their names, with a shape from a file where one is named.

use std::path::Path;

use linefree_model::Cell;
use linefree_model::avoid::{Copies, Directions, Rule};
use linefree_run::{Error, Result};
use rustc_hash::FxHashSet;

use crate::{ReadOptions, Source, read_stones};

/// Reads rules such as `square`, `progression:3`, `shape:OO/.O` or `shape:FILE`.
///
/// The `directions` go to every rule about lines, and the `copies` to every shape. Each is refused if no rule takes it.
///
/// ```
/// # use linefree_model::avoid::{Directions, Rule};
/// # use linefree_read::parse_rules;
/// let rules = parse_rules(&["row:4", "square"], Some(&Directions::Axes), None)?;
/// assert_eq!(rules, [Rule::Row { k: 4, directions: Directions::Axes }, Rule::Square]);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn parse_rules(
    names: &[impl AsRef<str>],
    directions: Option<&Directions>,
    copies: Option<Copies>,
) -> Result<Vec<Rule>> {
    let mut rules = names.iter().map(|name| parse(name.as_ref())).collect::<Result<Vec<_>>>()?;
    let (mut unused_directions, mut unused_copies) = (directions.is_some(), copies.is_some());
    for rule in &mut rules {
        match rule {
            Rule::Row { directions: own, .. }
            | Rule::Progression { directions: own, .. }
            | Rule::Line { directions: own, .. } => {
                (*own, unused_directions) = (directions.unwrap_or(own).clone(), false);
            }
            Rule::Shape { copies: own, .. } => (*own, unused_copies) = (copies.unwrap_or(*own), false),
            _ => {}
        }
    }
    match (unused_directions, unused_copies) {
        (true, _) => Err(Error::Invalid("directions apply only to the rules row, progression and line".into())),
        (_, true) => Err(Error::Invalid("copies apply only to the rule shape".into())),
        _ => Ok(rules),
    }
}

/// A drawing wins over a file of the same name, which is still there by its full path.
fn parse(name: &str) -> Result<Rule> {
    let file = name
        .split_once(':')
        .filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("shape"))
        .map(|(_, rest)| Path::new(rest));
    match (name.parse(), file) {
        (Ok(rule), _) => Ok(rule),
        (Err(_), Some(file)) if file.is_file() || file.extension().is_some_and(|ending| ending.len() > 1) => {
            shape_in(&Source::from_path(file)?)
        }
        (Err(cause), _) => Err(cause.into()),
    }
}

fn shape_in(source: &Source) -> Result<Rule> {
    let grid = read_stones(source, &ReadOptions::default())?;
    let (empty, most): (FxHashSet<&Cell>, _) = (grid.empty.iter().collect(), Rule::MAX_STONES);
    let cells: Vec<Cell> = grid.shape.cells().filter(|cell| !empty.contains(cell)).take(most + 1).collect();
    match cells.len() {
        stones @ ..2 => Err(source.error(format!("a shape has 2 to {most} stones, not {stones}"))),
        stones if stones > most => Err(source.error(format!("a shape has 2 to {most} stones, and this has more"))),
        _ => Ok(Rule::Shape { cells, copies: Copies::default() }),
    }
}
