//! Long strips are proved at any length.

use linefree::stones::Status;

use crate::{problem, solve};

#[test]
fn three_by_anything_follows_its_short_strips() {
    // From a length of 12 on, three more columns cost four more stones.
    let short = |length: u64| solve(&problem(&format!("3x{length}"), 3)).removed.unwrap();
    let base: Vec<u64> = (30..33).map(short).collect();
    assert_eq!(short(63), base[0] + 44);
    for length in [1000, 100_000, 100_001, 1_000_000_000_002_u64] {
        let answer = solve(&problem(&format!("3x{length}"), 3));
        let expected = base[(length % 3) as usize] + (length - 30) / 3 * 4;
        assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(expected)), "{length}");
    }
}
