//! Random boards, drawn in every style with every separator. Each reads as the same problem, or is refused.

use fastrand::Rng;
use itertools::Itertools;
use linefree::check::{CheckOptions, check};
use linefree::queens::{QueensProblem, Regions, Square};
use linefree::read::{Document, Puzzle, ReadOptions, Source, read};
use linefree::stones::StonesProblem;
use linefree::{Cell, Shape};

const CASES: usize = 4000;

type Cells = Vec<Vec<String>>;

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Rows as lines of text, perhaps with labels along the edges and in a frame.
fn as_lines(random: &mut Rng, mut rows: Cells) -> String {
    let is_short = rows.iter().flatten().all(|cell| cell.chars().count() == 1);
    let has_spaces = rows.iter().flatten().any(|cell| cell.is_empty() || cell.contains(' '));
    let separators = [",", ";", "\t", "|", " | ", ", ", " ", "  ", ""];
    let separator = pick(random, &separators[..if has_spaces { 6 } else { 8 + usize::from(is_short) }]);
    let (width, base) = (rows[0].len(), random.usize(..2));
    if !separator.is_empty() && random.u8(..5) == 0 {
        let falls = random.bool();
        let height = rows.len();
        for (at, row) in rows.iter_mut().enumerate() {
            row.insert(0, (if falls { height - at } else { at + base }).to_string());
        }
        let label = |at: usize| if falls { char::from(b'a' + at as u8).to_string() } else { (at + base).to_string() };
        let heading = std::iter::once(" ".into()).chain((0..width).map(label)).collect();
        rows.insert(if falls { height } else { 0 }, heading);
    }
    let quote = if separator.len() == 1 && ",;\t".contains(separator) && random.u8(..4) == 0 { "\"" } else { "" };
    let mut lines = rows.iter().map(|row| row.iter().map(|cell| format!("{quote}{cell}{quote}")).join(separator));
    if separator.contains('|') {
        let rule = pick(random, &["", "+---", " ---", "|---", "────"]).repeat(width);
        let between = if rule.is_empty() { String::new() } else { format!("{rule}\n") };
        return between.clone() + &lines.map(|line| format!("| {line} |\n{between}")).join("");
    }
    lines.join(pick(random, &["\n", "\n", "\r\n", " \n"]))
}

/// Rows as lists, as one language or another writes them.
fn as_lists(random: &mut Rng, rows: &Cells) -> String {
    let is_numeric = rows.iter().flatten().all(|cell| cell.parse::<u32>().is_ok());
    let is_short = rows.iter().flatten().all(|cell| cell.chars().count() == 1);
    let quote = if is_numeric { "" } else { pick(random, &["\"", "'"]) };
    let entries = |row: &Vec<String>| row.iter().map(|cell| format!("{quote}{cell}{quote}")).join(", ");
    let (height, width) = (rows.len(), rows[0].len());
    let matrix = match random.u8(..8) {
        0 => format!("[| {} |]", rows.iter().map(entries).join("\n | ")),
        1 => format!("array2d(1..{height}, 1..{width}, [{}])", rows.iter().map(entries).join(", ")),
        2 => format!(
            "[{};int(1..{height})]",
            rows.iter().map(|row| format!("[{};int(1..{width})]", entries(row))).join(",")
        ),
        3 => format!("{{{}}}", rows.iter().map(|row| format!("{{{}}}", entries(row))).join(",\n")),
        4 if is_short => format!("[{}]", rows.iter().map(|row| format!("\"{}\"", row.concat())).join(", ")),
        5 => return rows.iter().map(|row| format!("[{}]", entries(row))).join("\n"),
        _ => format!("[\n{}]", rows.iter().map(|row| format!("  [{}],\n", entries(row))).join("")),
    };
    let (before, after) = pick(
        random,
        &[
            ("", ""),
            ("board = ", ";"),
            ("letting board be ", ""),
            ("const level = {\n  name: 'First',\n  grid: ", ",\n};\nexport default level;"),
            ("{\"id\": 7, \"date\": \"2021-03-04\", \"board\": ", "}"),
        ],
    );
    format!("{before}{matrix}{after}")
}

fn styled(random: &mut Rng, rows: Cells) -> String {
    let is_listed = random.u8(..3) == 0 && rows.iter().flatten().all(|cell| !cell.is_empty());
    let board = if is_listed { as_lists(random, &rows) } else { as_lines(random, rows) };
    let titles = [
        "Puzzle",
        "Solution 1:",
        "My board of 12 May",
        "# a small warm up",
        "// saved today",
        "id: 12",
        "Daily\n=====",
    ];
    let title =
        if random.bool() { format!("{}\n{}", pick(random, &titles), pick(random, &["", "\n"])) } else { String::new() };
    format!(
        "{}{title}{board}{}",
        pick(random, &["", "", "\u{feff}", "\n"]),
        pick(random, &["", "\n", "\n\n", "\n# the end\n"])
    )
}

fn drawn<T: Copy>(marks: &[T], width: usize, sign: impl Fn(T) -> String) -> Cells {
    marks.chunks(width).map(|row| row.iter().map(|&mark| sign(mark)).collect()).collect()
}

/// A text with junk in a few places, or cut short.
fn damage(random: &mut Rng, text: &str) -> String {
    let junk = [
        "", "\n", "\n\n", " ", ",", ";", ":", "=", "|", "\t", "[", "]", "{", "}", "(", "\"", "#", "%*", "/", "é", "0",
        "9", "Q", "-1", "1e99", "\n3\n", "\nn=", "\n--\n", "[]", "\"\"",
    ];
    let mut pieces = text.chars().map(String::from).collect_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..pieces.len());
        pieces[at] = pick(random, &junk).into();
    }
    let (start, end) = (random.usize(..pieces.len()), random.usize(..=pieces.len()));
    if start < end && random.bool() { pieces[start..end].concat() } else { pieces.concat() }
}

/// Reads each file with its puzzle named and without, and asks that nearly all of the first are read. Damaged, it must not panic.
fn read_all(seed: u64, puzzle: Puzzle, mut make: impl FnMut(&mut Rng) -> (String, Document)) {
    let (mut random, mut refusals) = (Rng::with_seed(seed), vec![]);
    for _ in 0..CASES {
        let (text, expected) = make(&mut random);
        let damaged = Source::new("file", damage(&mut random, &text));
        if let Err(error) = check(&damaged, &CheckOptions::default()) {
            assert!(error.to_string().starts_with("file"), "{error} {damaged:?}");
        }
        for named in [Some(puzzle), None] {
            let mut options = ReadOptions::default();
            options.puzzle = named;
            let source = Source::new("file", &text);
            match read(&source, &options).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
                Ok(documents) => assert_eq!(documents, std::slice::from_ref(&expected), "as {named:?}:\n{text}"),
                Err(error) => refusals.extend(named.map(|_| format!("{error}\n{text}"))),
            }
        }
    }
    assert!(refusals.len() < CASES / 50, "{} refusals:\n{}", refusals.len(), refusals[..12].join("\n\n"));
}

/// A queen in every row, or now and then in only some.
fn columns(random: &mut Rng, n: usize, may_be_open: bool) -> QueensProblem {
    let mut columns = (0..n as u32).collect_vec();
    random.shuffle(&mut columns);
    let mut problem = QueensProblem::new(n).unwrap();
    let is_whole = !may_be_open || random.bool();
    problem.queens =
        (0..).zip(columns).filter(|(row, _)| *row == 0 || is_whole || random.bool()).map(Square::from).collect();
    problem
}

#[test]
fn drawn_queens() {
    read_all(1, Puzzle::Queens, |random| {
        let n = random.usize(4..=12);
        let mut problem = columns(random, n, true);
        let sets =
            [["Q", "."], ["q", "_"], ["Q", "-"], ["♛", "·"], ["1", "0"], ["Q", "x"], ["Q", "0"], ["Q", "*"], ["Q", ""]];
        let [queen, empty] = pick(random, &sets);
        let squares = (0..n as u32).cartesian_product(0..n as u32).map(Square::from).collect_vec();
        if queen == "Q" && random.bool() {
            let free = squares.iter().filter(|square| !problem.queens.contains(square));
            problem.blocked = free.filter(|_| random.u8(..8) == 0).copied().collect();
        }
        let sign = |square| match (problem.queens.contains(&square), problem.blocked.contains(&square)) {
            (true, _) => queen.into(),
            (_, true) => "#".into(),
            _ => empty.into(),
        };
        (styled(random, drawn(&squares, n, sign)), Document::Queens(problem))
    });
}

#[test]
fn listed_queens() {
    read_all(2, Puzzle::Queens, |random| {
        let (n, base) = (random.usize(4..=12), random.u32(..2));
        let problem = columns(random, n, false);
        let queens = || problem.queens.iter().map(|queen| (queen.row + base, queen.column + base));
        let separator = pick(random, &[" ", ",", ", ", ";", "\t", "\n"]);
        let list = queens().map(|(_, column)| column).join(separator);
        let chess = |queen: &Square| format!("{}{}", char::from(b'a' + queen.column as u8), n as u32 - queen.row);
        let text = match random.u8(..11) {
            0 => list,
            1 => format!("Solution 1: {}", list.replace('\n', " ")),
            2 => format!("[{}]", list.replace(';', ",")),
            3 => format!("q = array1d({base}..{}, [{}]);\n----------\n", n as u32 + base - 1, list.replace(';', ",")),
            4 => format!("q = [{}];", queens().map(|(row, column)| format!("{row}: {column}")).join(", ")),
            5 => format!("letting q be [{};int(1..{n})]", list.replace(';', ",")),
            6 => queens().map(|(row, column)| format!("({row}, {column})")).join(separator),
            7 => format!("{n}\n{}", queens().map(|(row, column)| format!("{row} {column}")).join("\n")),
            8 => queens().map(|(row, column)| format!("{row},{column}")).join(pick(random, &[" ", "\n"])),
            9 => format!(
                "[{}]",
                queens().map(|(row, column)| format!("{{\"col\": {column}, \"row\": {row}}}")).join(",")
            ),
            _ => problem.queens.iter().map(chess).join(separator),
        };
        (format!("{}{text}", pick(random, &["", "My answer\n", "# queens\n\n"])), Document::Queens(problem))
    });
}

#[test]
fn region_puzzles() {
    let names = ["light red", "sky blue", "green", "gold", "dark grey", "pink", "plum", "sand", "teal", "lime", "rust"];
    read_all(3, Puzzle::Queens, |random| {
        let n = random.usize(4..=11);
        // Each square joins the nearest of n centres.
        let centres = random.choose_multiple(0..n * n, n);
        let nearest =
            |at: usize| centres.iter().position_min_by_key(|&&c| (c / n).abs_diff(at / n) + (c % n).abs_diff(at % n));
        let marks = (0..n * n).map(|at| nearest(at).unwrap()).collect_vec();
        let mut letters = ('a'..='z').collect_vec();
        random.shuffle(&mut letters);
        let style = random.u8(..7);
        let label = |mark: usize| match style {
            0 => char::from(b'A' + mark as u8).to_string(),
            1 => letters[mark].to_string(),
            2 => letters[mark].to_ascii_uppercase().to_string(),
            3 => mark.to_string(),
            4 => (mark + 1).to_string(),
            5 => names[mark].replace(' ', ""),
            _ => names[mark].into(),
        };
        let order = marks.iter().copied().unique().collect_vec();
        let squares = marks.iter().map(|mark| order.iter().position(|first| first == mark).unwrap() as u32).collect();
        let mut problem = QueensProblem::new(n).unwrap();
        problem.regions = Some(Regions { labels: order.into_iter().map(label).collect(), squares });
        let rows = drawn(&marks, n, label);
        let text = match random.u8(..12) {
            0 if style < 3 => rows.iter().map(|row| row.concat()).join(pick(random, &["|", "/", " ", ",", ""])),
            1 => format!("{}\nstars = 1", as_lines(random, rows)),
            2 => format!("{n}\n{}", rows.iter().map(|row| row.join(",")).join("\n")),
            _ => styled(random, rows),
        };
        (text, Document::Queens(problem))
    });
}

#[test]
fn drawn_stones() {
    read_all(4, Puzzle::Stones, |random| {
        let shape = Shape::new([random.usize(3..=9), random.usize(3..=9)]).unwrap();
        let [stone, empty] =
            pick(random, &[["O", "."], ["o", "_"], ["1", "0"], ["X", "-"], ["●", "+"], ["*", "."], ["x", "."]]);
        let mut problem = StonesProblem::new(shape.clone(), 5).unwrap();
        // One row in a few is empty, and could pass for a rule.
        let bare = random.usize(..3 * shape.sides()[0]) + 1;
        problem.empty =
            shape.cells().filter(|cell| shape.index(cell) > 0 && (cell[0] == bare || random.u8(..4) == 0)).collect();
        let positions = (0..shape.volume().unwrap()).collect_vec();
        let is_empty = |cell: Cell| problem.empty.contains(&cell);
        let sign = |at| if is_empty(shape.cell(at)) { empty.into() } else { stone.into() };
        (styled(random, drawn(&positions, shape.sides()[1], sign)), Document::Stones(problem))
    });
}
