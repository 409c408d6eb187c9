//! Two ranges as a table.

use crate::{run, text};

#[test]
fn five_in_a_row_costs_a_fifth_of_the_board() {
    for (option, term) in [("", (|cells| cells / 5) as fn(usize) -> usize), (" --kept", |cells| cells - cells / 5)] {
        let table = text(&format!("solve 5..7x5..9{option}"));
        let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
        assert_eq!((rows.len(), &rows[0][1..]), (4, &["5", "6", "7", "8", "9"][..]));
        for (m, row) in (5..).zip(&rows[1..]) {
            let expected: Vec<String> =
                [m].into_iter().chain((5..=9).map(|n| term(m * n))).map(|at| at.to_string()).collect();
            assert_eq!(*row, expected);
        }
    }
    assert!(run("check -", &text("solve 2..3x2..4x2 -k 2 --json"), 0).0.starts_with("valid (all 6 entries)"));
}

#[test]
fn an_entry_that_is_not_proved_shows_both_ends() {
    let (table, remark) = run("stones solve 30..31x30..31 -k 3 --time-limit 0.2", "", 3);
    assert!(
        table.lines().nth(1).unwrap().contains("..") && remark.contains("the table ends at 30x30"),
        "{table}{remark}"
    );
    assert!(run("stones count 2..3x2..3", "", 2).1.contains("only one side"));
    assert!(run("stones solve 2..3x2..3x2..3", "", 2).1.contains("at most two sides"));
}
