//! The size of a board's class under the symmetries of its problem.

use std::collections::HashSet;

use crate::certificate::Space;
use crate::geometry::Mirror;
use crate::violation::ensure;
use crate::work::Work;
use crate::{Cell, Verdict, Violation};

/// Adds to the verdict of a valid board that its class has `claimed` boards.
pub(crate) fn check_class(
    space: &dyn Space,
    removed: Option<&[Cell]>,
    claimed: u64,
    verdict: Verdict,
) -> Result<Verdict, Violation> {
    let (frame, mut work) = (space.frame(), Work::default());
    let sets: Vec<HashSet<&Cell>> =
        [frame.empty, frame.fixed].into_iter().chain(removed).map(|cells| cells.iter().collect()).collect();
    let symmetries = (1..=frame.shape.dimensions()).map(|axes| 2 * axes).fold(1, usize::saturating_mul);
    if sets.len() < 3 || symmetries.saturating_mul(1 + sets.iter().map(HashSet::len).sum::<usize>()) > 1 << 26 {
        return Ok(verdict.trusted(format!("that its class has {claimed} boards, which is too long to count")));
    }
    let (mut of_problem, mut of_board, ties) = (0, 0, space.ties());
    for mirror in Mirror::all(frame.shape) {
        let keeps = |set: &HashSet<&Cell>| set.iter().all(|cell| set.contains(&mirror.apply(frame.shape, cell)));
        let keeps_ties =
            |ties: &crate::Orbits| mirror.images(frame.shape).is_some_and(|images| ties.are_kept_by(&images));
        if keeps(&sets[0])
            && keeps(&sets[1])
            && ties.as_ref().is_none_or(keeps_ties)
            && space.check_mirror(&mirror, &mut work).is_ok()
        {
            of_problem += 1;
            of_board += u64::from(keeps(&sets[2]));
        }
        work.spend(1)?;
    }
    let size = of_problem / of_board.max(1);
    ensure(size == claimed, || format!("the board's class has {size} boards, not {claimed}"))?;
    Ok(verdict.proved(format!("its class has {size} of the boards")))
}
