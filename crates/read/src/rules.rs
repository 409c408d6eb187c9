//! Rules by their names, with a shape from a file where one is named.

use std::path::Path;

use linefree_model::Cell;
use linefree_model::rules::{Copies, Directions, Rule, RuleSettings};
use linefree_run::Result;
use rustc_hash::FxHashSet;

use crate::problems::read_drawing;
use crate::{ReadOptions, Source};

/// Reads rules such as `square`, `progression:3`, `shape:OO/.O` or `shape:FILE`.
///
/// The `directions` go to every rule about lines, and the `copies` to every shape. Each is refused if no rule takes it.
///
/// ```
/// # use linefree_model::rules::{Directions, Rule};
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
    let settings = RuleSettings { directions: directions.cloned(), copies };
    let rules = names.iter().map(|name| parse(name.as_ref(), &settings)).collect::<Result<_>>()?;
    settings.refuse_unused(names)?;
    Ok(rules)
}

/// A drawing wins over a file of the same name, which is still there by its full path.
fn parse(name: &str, settings: &RuleSettings) -> Result<Rule> {
    let file = name
        .split_once(':')
        .filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("shape"))
        .map(|(_, rest)| Path::new(rest));
    match (Rule::parse_with(name, settings), file) {
        (Ok(rule), _) => Ok(rule),
        (Err(_), Some(file)) if file.is_file() || file.extension().is_some_and(|ending| ending.len() > 1) => {
            shape_in(&Source::from_path(file)?, settings.copies.unwrap_or_default())
        }
        (Err(cause), _) => Err(cause.into()),
    }
}

fn shape_in(source: &Source, copies: Copies) -> Result<Rule> {
    let grid = read_drawing(source, &ReadOptions::default())?;
    if grid.spelled_k().is_none() {
        return Err(source.error("this board has rules of its own, in place of k in a row"));
    }
    let (empty, most): (FxHashSet<&Cell>, _) = (grid.empty.iter().collect(), Rule::MAX_STONES);
    let cells: Vec<Cell> = grid.shape.cells().filter(|cell| !empty.contains(cell)).take(most + 1).collect();
    match cells.len() {
        stones @ ..2 => Err(source.error(format!("a shape has 2 to {most} stones, not {stones}"))),
        stones if stones > most => Err(source.error(format!("a shape has 2 to {most} stones, and this has more"))),
        _ => Ok(Rule::Shape { cells, copies }),
    }
}
