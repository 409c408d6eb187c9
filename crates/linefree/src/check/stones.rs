//! A grid of stones as it stands, colour by colour.

use fixedbitset::FixedBitSet;
use linefree_model::stones::StonesProblem;
use linefree_model::{Shape, Verdict, Violation};
use linefree_read::Drawn;
use serde::{Serialize, Serializer};

/// A verdict repeats no problem with more marked cells, since the copy would dwarf the check.
pub(super) const MAX_SHOWN_CELLS: usize = 1_000_000;

/// A claim in words, with its colour if the board has two.
pub(super) fn of_colour(colour: Option<&str>, claim: String) -> String {
    match colour {
        Some(colour) => format!("colour {colour}: {claim}"),
        None => claim,
    }
}

/// Cells by their positions, which serialize as coordinates.
struct Cells<'a>(&'a Shape, &'a FixedBitSet);

impl Cells<'_> {
    fn is_empty(&self) -> bool {
        self.1.is_clear()
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.ones().map(|position| self.0.cell(position)))
    }
}

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    grid: &'a StonesProblem,
    #[serde(skip_serializing_if = "Cells::is_empty")]
    empty: Cells<'a>,
    #[serde(skip_serializing_if = "Cells::is_empty")]
    fixed: Cells<'a>,
}

/// The problem as JSON, unless it has two colours or too many cells.
pub(super) fn grid_json(grid: &StonesProblem, drawn: &[Drawn]) -> Option<String> {
    let StonesProblem { shape, empty, fixed, .. } = grid;
    match drawn {
        [] if empty.len() + fixed.len() <= MAX_SHOWN_CELLS => serde_json::to_string(grid).ok(),
        [Drawn { empty, fixed, .. }] if empty.count_ones(..) + fixed.count_ones(..) <= MAX_SHOWN_CELLS => {
            serde_json::to_string(&Listed { grid, empty: Cells(shape, empty), fixed: Cells(shape, fixed) }).ok()
        }
        _ => None,
    }
}

/// Verifies each colour. A false claim comes with its colour, if there are two.
pub(super) fn check_colours(
    mut grid: StonesProblem,
    mut drawn: Vec<Drawn>,
) -> Result<Verdict, (Violation, Option<String>)> {
    grid.empty.sort_unstable();
    grid.empty.dedup();
    if drawn.is_empty() {
        drawn.push(Drawn { colour: None, empty: FixedBitSet::new(), fixed: FixedBitSet::new() });
    }
    let mut all = Verdict::default();
    for Drawn { colour, empty, .. } in drawn {
        let holes = grid.empty.len() + empty.count_ones(..);
        let verdict = grid.check_drawn(empty).map_err(|violation| (violation, colour.clone()))?;
        let stones = grid.shape.volume().map(|cells| cells - holes);
        let stand =
            stones.map(|stones| if stones == 1 { "1 stone stands".into() } else { format!("{stones} stones stand") });
        let tally = stand.map(|stand| match (&colour, holes) {
            (Some(_), _) => stand,
            (None, 1) => format!("{stand}, and 1 cell is empty"),
            (None, _) => format!("{stand}, and {holes} cells are empty"),
        });

        all.checked.extend(verdict.checked.into_iter().chain(tally).map(|claim| of_colour(colour.as_deref(), claim)));
    }
    Ok(all)
}
