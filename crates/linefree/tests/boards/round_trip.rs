//! Random boards, written in each format and read back, whole and damaged.

use linefree::check::{CheckOptions, check};
use linefree::queens::{Diagonal, QueensProblem, Regions, Square};
use linefree::read::{ReadOptions, Source, read_queens, read_stones};
use linefree::zero_one::{Export, ModelFormat, Subject};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A text in each queens format, with the problem that it states. `marks` has 0, 1 or 2 for each square.
fn files(n: usize, marks: &[usize]) -> Vec<(String, QueensProblem)> {
    let marked = |mark| (0..n * n).filter(move |&at| marks[at] == mark).map(|at| ((at / n) as u32, (at % n) as u32));
    let (queens, blocked): (Vec<Square>, Vec<Square>) =
        (marked(1).map(Square::from).collect(), marked(2).map(Square::from).collect());
    let with = |change: &dyn Fn(&mut QueensProblem)| {
        let mut problem = QueensProblem::new(n).unwrap();
        change(&mut problem);
        problem
    };
    let placed = with(&|problem| problem.queens = queens.clone());
    let blocks = with(&|problem| problem.blocked = blocked.clone());
    let both = with(&|problem| (problem.queens, problem.blocked) = (queens.clone(), blocked.clone()));
    let pairs = |mark, base: u32| marked(mark).map(|(row, column)| [row + base, column + base]).collect::<Vec<_>>();
    let rows = |symbols: [&str; 3]| -> Vec<String> {
        marks[..n * n].chunks(n).map(|row| row.iter().map(|&mark| symbols[mark]).collect()).collect()
    };
    let rank = |row: &String| {
        let gap = |gap: &str| if gap.is_empty() { String::new() } else { gap.len().to_string() };
        row.split('Q').map(gap).collect::<Vec<_>>().join("Q")
    };
    let (block_rows, block_columns): (Vec<_>, Vec<_>) = marked(2).map(|(row, column)| (row + 1, column + 1)).unzip();
    let facts: String = pairs(2, 1).iter().map(|[row, column]| format!("block({row},{column}). ")).collect();
    let diagonals: Vec<_> = marked(1).map(|(row, column)| [row + column, row % 2]).collect();
    let excluded = |&[number, kind]: &[u32; 2]| [Diagonal::Difference, Diagonal::Sum][kind as usize](number);
    let regions: Vec<u32> = (0..n * n).map(|at| (if at < n { at } else { (at + marks[at]) % n }) as u32).collect();
    let labels: Vec<String> = (0..n).map(|label| format!("r\"{label}")).collect();
    let matrix: Vec<Vec<_>> =
        regions.chunks(n).map(|row| row.iter().map(|&at| &labels[at as usize]).collect()).collect();
    let columns: Vec<u32> = (0..n).map(|row| (if row == 0 { n } else { (row + marks[row]) % n + 1 }) as u32).collect();
    vec![
        (format!("letting n =  {n}\nletting init =  {:?}\n", pairs(1, 0)), placed.clone()),
        (format!("letting n = {n}\nletting blocks = {:#?}", pairs(2, 1)), blocks.clone()),
        (
            format!("n = {n}\nnumdiags = {}\ndiags = {diagonals:?}", diagonals.len()),
            with(&|problem| problem.diagonals = diagonals.iter().map(excluded).collect()),
        ),
        (format!("num(1..{n}).\n{facts}"), blocks.clone()),
        (format!("row = {block_rows:?};col = {block_columns:?};\nm = {};n = {n};", blocked.len()), blocks.clone()),
        (format!(r#"{{"n": {n}, "blocks": {:?}}}"#, pairs(2, 0)), blocks),
        (rows([".", "Q", "."]).iter().map(rank).collect::<Vec<_>>().join("/"), placed.clone()),
        (format!("{:?}", rows([".", "Q", "."])), placed),
        (rows([".", "Q", "#"]).join("\n"), both.clone()),
        (serde_json::to_string(&both).unwrap(), both),
        (
            format!("{matrix:?}"),
            with(&|problem| problem.regions = Some(Regions { labels: labels.clone(), squares: regions.clone() })),
        ),
        (
            format!("{columns:?}").replace(['[', ']', ','], ""),
            with(&|problem| {
                problem.queens = (0..).zip(&columns).map(|(row, column)| (row, column - 1).into()).collect()
            }),
        ),
    ]
}

fn marks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![6 => Just(0), 1 => Just(1), 2 => Just(2)], 144)
}

/// Cuts a text short, or puts `junk` in place of a stretch of it.
fn damage(text: &str, at: usize, length: usize, junk: &str) -> [String; 2] {
    let (kept, rest) = text.split_at(at % (text.len() + 1));
    [kept.into(), format!("{kept}{junk}{}", &rest[length.min(rest.len())..])]
}

const JUNK: &str = r#"([\[\](){},;.:=/"'#%$*|\n\t QqO019é-]|99999999999|\.\.|shape |Answer:|letting |num\(|/\*){0,4}"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_queens_format_comes_back(n in 2..=12_usize, marks in marks()) {
        for (text, problem) in files(n, &marks) {
            for saved in [format!("\u{feff}{}\r\n\r\n", text.replace('\n', " \r\n")), text] {
                let read = read_queens(&Source::new("file", &saved), &ReadOptions::default());
                prop_assert_eq!(read.map_err(|error| error.to_string()), Ok(problem.clone()), "{}", saved);
            }
        }
    }

    #[test]
    fn stone_grids_come_back(sides in prop::collection::vec(1..=3_usize, 1..=4), marks in marks()) {
        let shape = linefree::Shape::new(sides.clone()).unwrap();
        let marks = &marks[..shape.volume().unwrap()];
        let row = |row: &[usize]| row.iter().map(|&mark| ["O ", ". ", "# "][mark]).collect::<String>() + "\n";
        let text = format!("shape {shape}\n{}", marks.chunks(sides[sides.len() - 1]).map(row).collect::<String>());
        let grid = read_stones(&Source::new("file", text), &ReadOptions::default()).unwrap();
        let marked = |mark| shape.cells().filter(|cell| marks[shape.index(cell)] == mark).collect::<Vec<_>>();
        prop_assert_eq!((grid.empty, grid.fixed, grid.shape), (marked(1), marked(2), shape.clone()));
    }

    #[test]
    fn damaged_files_never_panic(n in 2..=6_usize, marks in marks(), at: usize, length in 0..4_usize, junk in JUNK) {
        let result = r#"{"format":1,"kind":"queens-list","problem":{"n":4},"columns":[1,3,0,2]}"#;
        let others = ["shape 2x2x2\nO.\n#O\n\n1,0\n0,1", "AAB\nCAB\nCCB", "2,4,1,3\n3,1,4,2", result];
        for text in files(n, &marks).into_iter().map(|(text, _)| text).chain(others.map(String::from)) {
            for damaged in damage(&text, at, length, &junk) {
                let source = Source::new("file", damaged);
                let errors = [
                    check(&source, &CheckOptions::default()).err(),
                    read_queens(&source, &ReadOptions::default()).err(),
                    read_stones(&source, &ReadOptions::default()).err(),
                ];
                for error in errors.into_iter().flatten() {
                    prop_assert!(error.to_string().starts_with("file"), "{error} {source:?}");
                }
            }
        }
    }

    #[test]
    fn a_damaged_answer_is_valid_only_if_it_still_solves(at: usize, length in 0..4_usize, junk in JUNK) {
        let mut model = vec![];
        Export::new(Subject::queens(QueensProblem::new(4).unwrap()), ModelFormat::Lp).unwrap().write(&mut model).unwrap();
        let options = CheckOptions::default().with_model(Source::new("model", String::from_utf8(model).unwrap()));
        for text in ["q_1_2 1\nq_2_4 1\nq_3_1 1\nq_4_3 1\n", "s SATISFIABLE\nv 2 8 9 15 0\n"] {
            prop_assert!(check(&Source::new("file", text), &options).unwrap().outcome.is_ok());
            for damaged in damage(text, at, length, &junk) {
                if let Ok(Ok(verdict)) = check(&Source::new("file", damaged), &options).map(|checked| checked.outcome) {
                    prop_assert!(verdict.checked.contains(&"their columns are 2 4 1 3".into()));
                }
            }
        }
    }
}
