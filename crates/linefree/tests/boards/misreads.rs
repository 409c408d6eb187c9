//! Files that look like something that they are not. Each is read as what it is, or refused with the doubt.

use fastrand::Rng;
use itertools::Itertools;
use linefree::read::{Document, Layout, Puzzle, ReadOptions, Source, read, read_queens, read_stones};
use linefree::stones::{Rules, StonesProblem};
use linefree::{Result, Shape};

const REGIONS: &str = "[[0,1,2,2,2,2],[0,1,1,2,3,3],[0,1,1,3,3,3],[4,1,1,3,3,3],[4,1,5,5,3,3],[4,4,4,5,5,5]]";

fn plain() -> ReadOptions {
    ReadOptions::default()
}

fn avoiding(rule: &str) -> ReadOptions {
    plain().with_avoid(vec![rule.parse().unwrap()])
}

fn documents(text: &str, options: &ReadOptions) -> Result<Vec<Document>> {
    read(&Source::new("file", text), options)?.collect()
}

fn grid(text: &str, options: &ReadOptions) -> StonesProblem {
    match &documents(text, options).expect(text)[..] {
        [Document::Stones(grid)] => grid.clone(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(read: Result<T>, cause: &str) {
    let message = read.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn no_list_of_points_is_taken_for_a_board() {
    let mut random = Rng::with_seed(1);
    for (shape, count) in
        [("3x3", 4), ("2x2x2", 6), ("3x3x3", 9), ("3x3x3x3", 18), ("2x2x2x2x2", 12), ("9x9", 18), ("5x5x5", 10)]
    {
        let shape: Shape = shape.parse().unwrap();
        for _ in 0..50 {
            let points =
                random.choose_multiple(0..shape.volume().unwrap(), count).into_iter().map(|at| shape.cell(at).0);
            let points = points.collect_vec();
            let lines = |mark: &str| points.iter().map(|point| point.iter().join(mark)).join("\n");
            let listed = points.iter().map(|point| format!("{point:?}")).join("\n");
            let sheet = format!("My points,,\n,,\n{}", lines(","));
            for text in [lines(" "), sheet, listed, format!("{points:?}"), format!("points = {points:?}")] {
                let source = Source::new("file", &text);
                for read in [read_stones(&source, &avoiding("progression:3")), read_stones(&source, &plain())] {
                    match read {
                        Ok(grid) => {
                            let stones = grid.shape.cells().filter(|cell| !grid.empty.contains(cell));
                            assert!(stones.map(|cell| cell.0).eq(points.iter().cloned().sorted()), "{text}");
                        }
                        refused => assert_refused(refused, "layout=points"),
                    }
                }
            }
        }
    }
    assert_refused(documents("(0, 0) (0, 1) (1, 0) (1, 2) (2, 1) (2, 2)", &plain()), "list of points");
    assert_refused(documents("0222\n2021\n0101", &avoiding("progression:3")), "list of points");
    let tall = "0 1\n1 0\n1 1\n0 0";
    for (text, options) in
        [(tall.into(), plain().with_layout(Layout::Drawing)), (format!("shape 4x2\n{tall}"), plain())]
    {
        assert_eq!(grid(&text, &options).empty.len(), 4);
    }
}

#[test]
fn one_of_two_signs_may_be_the_empty_cell() {
    for [stone, other] in [["X", "O"], ["O", "X"], ["●", "○"], ["⚪", "⚫"], ["B", "W"], ["2", "1"]] {
        let drawn = |text: &str| text.replace('s', stone).replace('e', other);
        let (text, chosen) = (drawn("s e e e\ne s e e\ne s e e"), format!("{stone}=stone"));
        assert_refused(documents(&text, &plain().with_k(3)), "one of them may be the empty cell");
        let chosen = plain().with_symbols(chosen.parse().unwrap());
        assert_eq!(grid(&text, &chosen).empty.len(), 9);
        // Beside empty cells, the other sign may be a stone of the same board or of another colour.
        assert_refused(documents(&drawn("s e . e\ne s e e\n. s e e"), &chosen), "say what it means");

        let game = drawn("s e s\ns e e\ns e s");
        assert_eq!(documents(&game, &plain().with_k(3)).unwrap().len(), 2);
        assert_refused(documents(&game, &avoiding("square")), "one of them may be the empty cell");
    }
}

#[test]
fn an_answer_that_is_stored_with_its_puzzle_is_not_given() {
    let columns = [4, 2, 0, 5, 3, 1];
    let bits =
        |columns: &[usize]| columns.iter().map(|&at| (0..6).map(|c| u8::from(c == at)).collect_vec()).collect_vec();
    let pairs = columns.iter().enumerate().map(|(row, column)| [row, *column]).collect_vec();
    let given = |value: String| {
        let text = format!(r#"{{"regions": {REGIONS}, {value}}}"#);
        let Document::Queens(checked) = &documents(&text, &plain()).unwrap()[0] else { panic!("{text}") };
        (read_queens(&Source::new("file", &text), &plain()).unwrap().queens.len(), checked.queens.len())
    };
    assert_eq!(given(format!(r#""grid": {:?}"#, bits(&columns))), (0, 6));
    assert_eq!(given(format!(r#""queens": {columns:?}"#)), (0, 6));
    assert_eq!(given(format!(r#""queens": {pairs:?}"#)), (0, 6));
    assert_eq!(given(format!(r#""queens": {:?}, "board": {:?}"#, &pairs[..1], bits(&columns))).0, 1);
    // A player's moves stay, whether they are too few or wrong.
    assert_eq!(given(format!(r#""queens": {:?}"#, &pairs[..5])), (5, 5));
    assert_eq!(given(format!(r#""grid": {:?}"#, bits(&[0, 2, 4, 1, 3, 5]))), (6, 6));

    let Document::Queens(solved) =
        documents(&format!("regions = {REGIONS}\nqueens = {pairs:?}"), &plain()).unwrap().remove(0)
    else {
        panic!("no board of queens")
    };
    assert_eq!(read_queens(&Source::new("file", serde_json::to_string(&solved).unwrap()), &plain()).unwrap(), solved);
}

#[test]
fn numbers_above_regions_are_its_sides_and_stars() {
    for separator in ["", " ", ","] {
        for labels in ["ABCDEFGH", "12345678"] {
            let regions = labels.chars().map(|label| [label; 8].iter().join(separator)).join("\n");
            for options in [plain(), plain().with_layout(Layout::Regions)] {
                let read = |heading: &str| read_queens(&Source::new("file", format!("{heading}\n{regions}")), &options);
                for (heading, stars) in
                    [("2", 2), ("8\n2", 2), ("8 8 2", 2), ("8 2", 2), ("8", 1), ("8 8", 1), ("8 8 1", 1)]
                {
                    let problem = read(heading).unwrap_or_else(|error| panic!("{heading}\n{regions}: {error}"));
                    assert_eq!((problem.n, problem.per_row()), (8, stars), "{heading}");
                }
                for heading in ["3", "7 7 2", "2\n8", "stars = 1\n2"] {
                    assert!(read(heading).is_err(), "{heading}");
                }
                // Above several puzzles, a number is more likely to count them.
                assert!(documents(&format!("2\n{regions}\n{regions}"), &options).is_err());
            }
        }
    }
}

#[test]
fn pairs_with_no_name_may_be_blocked_squares() {
    let read = |text: &str, options| read_queens(&Source::new("file", text), &options);
    for text in ["6 2\n1 0\n4 2", "8 1\n0 3", "6\n1 0\n1 2", "4 5\n0 0\n0 1\n1 1\n2 2\n3 3"] {
        assert_refused(read(text, plain()), "may be queens or blocked; give layout=squares");
        assert!(!read(text, plain().with_layout(Layout::Squares)).unwrap().queens.is_empty());
    }
    for text in ["6\n1 0\n4 2", "4 4\n0 1\n1 3\n2 0\n3 2", "n = 6\nqueens = [[1, 0], [1, 2]]"] {
        assert!(!read(text, plain()).unwrap().queens.is_empty());
    }
}

#[test]
fn the_rule_in_a_title_is_not_lost() {
    let titled = |title: &str| format!("{title}\nOOO.\nO..O");
    for title in [
        "No three in a row",
        "# k = 3",
        "\u{1b}[1;31mNo 3 in a row\u{1b}[0m",
        "My best board for k=3",
        "A small one, with no 3 in a row",
    ] {
        assert_eq!(grid(&titled(title), &plain()).rules, Rules::InARow(3), "{title}");
        assert_eq!(grid(&titled(title), &plain().with_k(4)).rules, Rules::InARow(4));
        assert_refused(documents(&titled(title), &avoiding("row:5")), "its k is 3");
    }
    assert_eq!(grid(&titled("Black has three in a row"), &plain()).rules, Rules::InARow(5));
    for title in ["No three in line", "Small board, avoiding squares", "# no 3 points on a line"] {
        assert_refused(documents(&titled(title), &plain()), "line 1: this may name a rule");
        grid(&titled(title), &avoiding("line:3"));
    }
    for text in [titled("On the torus"), "Toroidal queens\n1 3 5 2 4".into()] {
        assert_refused(documents(&text, &plain()), "line 1: this speaks of a torus");
        documents(&text, &plain().with_torus(true)).unwrap();
        documents(&format!("torus: false\n{text}"), &plain()).unwrap();
    }
    for rule in ["directions: axes", "boundary = \"periodic\"", "copies: similar"] {
        assert_refused(documents(&titled(rule), &plain()), "may hold a constraint");
    }
    documents("Avoiding attacks\n2 4 1 3", &plain().with_puzzle(Puzzle::Queens)).unwrap();
}
