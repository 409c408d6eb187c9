//! Whatever is printed as an answer reads back as the same problem and board, with the same claims.

use fastrand::Rng;
use itertools::Itertools;
use linefree::avoid::{BoardSymmetry, Copies, Directions, Rule};
use linefree::queens::{self, Diagonal, GenerateOptions, QueensProblem, QueensSolution};
use linefree::read::{Document, ReadOptions, Source, read, read_crystal, read_queens, read_solved, read_stones};
use linefree::stones::{self, CellOptions, ListOptions, SolveOptions, Status, StonesAnswer, StonesProblem};
use linefree::{Budget, Cell, Report, Result, Shape, Violation};

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

fn documents(text: &str, options: &ReadOptions) -> Result<Vec<Document>> {
    read(&Source::new("file", text), options)?.collect()
}

fn results(text: &str) -> Vec<Report> {
    let result = |document| if let Document::Report(result) = document { result } else { panic!("a board: {text}") };
    documents(text, &ReadOptions::default()).expect(text).into_iter().map(result).collect()
}

fn result(text: &str) -> Report {
    results(text).into_iter().exactly_one().expect(text)
}

fn refusal(text: &str, options: &ReadOptions) -> String {
    documents(text, options).expect_err(text).to_string()
}

fn solve(problem: &StonesProblem) -> StonesAnswer {
    stones::solve(problem, &SolveOptions::default(), &budget()).unwrap()
}

fn in_a_row(shape: &str, k: usize) -> StonesProblem {
    StonesProblem::new(shape.parse().unwrap(), k).unwrap()
}

/// All that the text of an answer states.
fn stated(answer: &StonesAnswer) -> impl PartialEq + std::fmt::Debug + use<> {
    let cells = answer.cells.iter().flatten().cloned().sorted().collect_vec();
    (answer.problem.clone(), answer.status, answer.removed, answer.lower_bound, cells)
}

fn random_rule(random: &mut Rng, shape: &Shape) -> Rule {
    let axes = shape.dimensions();
    let vectors = (0..2).map(|at| (0..axes as i32).map(|axis| 1 - at * axis).collect()).collect();
    let directions = random.choice([Directions::Axes, Directions::Queen, Directions::Any, Directions::Listed(vectors)]);
    let (k, directions) = (random.usize(2..5), directions.unwrap());
    let copies = random.choice([Copies::Moved, Copies::Turned, Copies::Scaled, Copies::Similar]).unwrap();
    let cells = |cells: &[[usize; 2]]| cells.iter().map(|cell| Cell(cell.to_vec())).collect();
    match random.u8(..if axes == 1 { 4 } else { 10 }) {
        0 => Rule::Row { k, directions },
        1 => Rule::Progression { k, directions },
        2 => Rule::Line { k, directions },
        3 => Rule::Sets { sets: [vec![shape.cell(0), shape.cell(2)], vec![shape.cell(1)]].into() },
        4 => Rule::Square,
        5 => Rule::AnySquare,
        6 => Rule::Rectangle,
        7 => Rule::RightIsosceles,
        8 => Rule::Shape { cells: cells(&[[0, 0], [0, 1], [1, 1]]), copies },
        // No drawing in a headline has its stones in this order.
        _ => Rule::Shape { cells: cells(&[[1, 0], [0, 1], [0, 0]]), copies },
    }
}

fn random_problem(random: &mut Rng) -> StonesProblem {
    let shapes = ["9", "1x6", "6x1", "3x3", "3x4", "4x4", "2x1x4", "2x2x3", "2x2x1x3"];
    let shape: Shape = random.choice(shapes).unwrap().parse().unwrap();
    let rules = (0..random.choice([0, 0, 1, 1, 2, 5]).unwrap()).map(|_| random_rule(random, &shape)).collect_vec();
    let mut problem = match rules.is_empty() {
        true => StonesProblem::new(shape.clone(), random.usize(2..5)),
        false => StonesProblem::avoiding(shape.clone(), rules),
    }
    .unwrap()
    .with_torus(shape.dimensions() <= 2 && random.u8(..4) == 0);
    if random.u8(..4) == 0 {
        let symmetries = [BoardSymmetry::Mirror, BoardSymmetry::HalfTurn, BoardSymmetry::All];
        problem = problem.with_symmetry(random.choice(symmetries).unwrap());
    }
    for cell in shape.cells().take(if random.bool() { usize::MAX } else { 0 }) {
        match random.u8(..7) {
            0 => problem.empty.push(cell),
            1 => problem.fixed.push(cell),
            _ => {}
        }
    }
    problem
}

#[test]
fn every_kind_of_stones_problem_comes_back() {
    let (mut random, mut unsolvable, mut spoiled) = (Rng::with_seed(1), 0, 0);
    for _ in 0..300 {
        let problem = random_problem(&mut random);
        let answer = solve(&problem);
        for text in [answer.to_string(), format!("puzzle 1: {answer:#}").replace('\n', " \r\n\r\n")] {
            let back = result(&text);
            assert_eq!(stated(back.stones_answer().unwrap()), stated(&answer), "{text}");
            back.check().expect(&text);
            assert_eq!(read_stones(&Source::new("file", &text), &ReadOptions::default()).unwrap(), problem, "{text}");
        }
        unsolvable += usize::from(answer.status == Status::Unsolvable);
        let text = answer.to_string();
        let board = text.split("\n\n").skip(1).find(|part| part.contains('.') && !part.contains("stone"));
        if let Some(board) = board.filter(|_| answer.removed > Some(0) && problem.symmetry.is_none()) {
            let fault = result(&text.replacen(board, &board.replacen('.', "O", 1), 1)).check().expect_err(&text);
            assert!(matches!(fault, Violation::Row { .. } | Violation::Copy { .. }), "{fault}\n{text}");
            spoiled += 1;
        }
    }
    assert!(unsolvable > 10 && spoiled > 100, "{unsolvable} {spoiled}");
}

#[test]
fn the_bound_of_a_text_is_a_claim_and_its_board_a_start() {
    let text = "Not proved: the fewest stones to remove is between 1 and 3.\n\
                2x4, k = 3: remove 3, keep 5 (feasible, the best found)\n\nO . O O\n. . O O\n";
    let back = result(text);
    let answer = back.stones_answer().unwrap();
    assert_eq!((answer.status, answer.lower_bound), (Status::Feasible, Some(1)));
    assert!(!back.check().unwrap().verified());
    let forged = result(&text.replace("feasible, the best found", "optimal"));
    assert_eq!(forged.check().unwrap().searches().map(|claim| claim.bound).collect_vec(), [3]);

    let bettered = text.replace(". . O", "O . O");
    assert_eq!(result(&bettered).check().unwrap_err().to_string(), "the board removes 2 stones, not 3");
    let start = read_solved(&Source::new("file", bettered)).unwrap();
    assert_eq!(start.stones_answer().unwrap().removed, Some(2));
}

#[test]
fn an_option_may_repeat_the_headline_but_not_contradict_it() {
    let (text, plain) = (solve(&in_a_row("4x4", 3)).to_string(), ReadOptions::default);
    let rule = |name: &str| plain().with_avoid(vec![name.parse().unwrap()]);
    for options in [plain().with_k(3), rule("row:3")] {
        assert_eq!(documents(&text, &options).unwrap(), documents(&text, &plain()).unwrap());
    }
    let symmetric = plain().with_symmetry(BoardSymmetry::Mirror);
    for options in [plain().with_k(4), plain().with_k(5), rule("square"), plain().with_torus(true), symmetric] {
        assert!(refusal(&text, &options).contains("line 1: this is an answer for `4x4, k = 3`, and the options ask"));
        assert!(read_stones(&Source::new("file", &text), &options).is_err());
    }
    assert!(refusal(&text, &plain().with_stars(2)).contains("stars"));
}

#[test]
fn a_damaged_text_is_refused_with_its_cause() {
    let text = solve(&in_a_row("2x5", 5)).to_string();
    let (large, many) = (solve(&in_a_row("101x100", 200)), (0..2000).map(|at| vec![Cell(vec![at])]));
    let sets = StonesProblem::avoiding("2000".parse().unwrap(), [Rule::Sets { sets: many.collect() }]).unwrap();
    for (text, cause) in [
        (text.replacen("O ", "", 1), "line 4: this row has 4 cells, and a row of 2x5 has 5"),
        (text.replacen("O ", "X ", 1), "line 4: `X` is none of the signs"),
        (text.replace("2x5", "3x5"), "2 rows of 5 do not make a board of 3x5"),
        (text.replace("keep 8", "keep 7"), "do not add up"),
        (text.replace("k = 5", "avoiding circles"), "a rule is"),
        (format!("{text}\n\nO O O O O"), "no part of an answer"),
        (format!("{text}\n\ntorus = true"), "no part of an answer"),
        (large.to_string(), "does not draw its board"),
        (solve(&sets).to_string(), "does not hold its rules"),
    ] {
        let message = refusal(&text, &ReadOptions::default());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_damage_makes_the_reader_panic() {
    let cell = CellOptions::default().with_dimensions(2).with_k(5);
    let stuck =
        in_a_row("2x3", 2).with_fixed([Cell(vec![0, 0]), Cell(vec![0, 1])]).with_symmetry(BoardSymmetry::Mirror);
    let texts = [
        format!("{:#}", solve(&in_a_row("2x2x3", 2))),
        solve(&stuck).to_string(),
        format!("{:#}", stones::cell(&cell, &budget()).unwrap()),
        queens::most(&"2x3x3".parse().unwrap(), &budget()).unwrap().to_string(),
        "stars = 1\nA  A♛ B  B\nA# C  C  B♛\nD♛ C  C  B\nD  D  C♛ B\n2 4 1 3".into(),
    ];
    let junk = ["", "0", "1", "99999", "18446744073709551615", "\n", " ", "x", ",", "é", "Q", "#", "_", "(", "layer 0"];
    let mut random = Rng::with_seed(2);
    for text in texts.iter().cycle().take(10_000) {
        let mut pieces = text.chars().map(String::from).collect_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..pieces.len().min(200));
            pieces[at] = random.choice(junk).unwrap().into();
        }
        match documents(&pieces.concat(), &ReadOptions::default()) {
            Err(error) => assert!(error.to_string().starts_with("file"), "{error}"),
            Ok(read) => assert!(!read.is_empty()),
        }
    }
}

#[test]
fn lists_come_back_with_their_classes() {
    let squares = StonesProblem::avoiding("3x3".parse().unwrap(), [Rule::Square]).unwrap();
    for problem in [in_a_row("4x4", 3), in_a_row("2x2x3", 2), squares.with_torus(true)] {
        for options in [ListOptions::default(), ListOptions::default().with_unique(true)] {
            let boards: Vec<_> = stones::optima(&problem, &options, &budget()).unwrap().try_collect().unwrap();
            let text = (1..).zip(&boards).map(|(number, board)| format!("board {number}: {board}")).join("\n\n");
            for (board, back) in boards.iter().zip_eq(results(&text)) {
                assert_eq!(stated(back.stones_answer().unwrap()), stated(&board.answer));
                assert_eq!(
                    if let Report::StonesOptimum(line) = &back { line.class_size } else { None },
                    board.class_size
                );
                back.check().unwrap();
            }
        }
    }
}

#[test]
fn cells_come_back_upright_or_sheared() {
    let cell = |axes: usize, k: usize, period: Option<&str>| {
        let mut options = CellOptions::default().with_dimensions(axes).with_k(k);
        options.period = period.map(|period| period.parse().unwrap());
        stones::cell(&options, &budget()).unwrap()
    };
    let knight = cell(2, 5, None);
    // With a weaker bound for every period, its own period is named beside the upright cell.
    let mut sheared = knight.clone();
    (sheared.sparsest, sheared.density_bound.shape) = (false, "6".parse().unwrap());
    let upright = [cell(1, 3, None), cell(2, 3, Some("2x4")), cell(3, 2, Some("2x1x3")), cell(4, 2, Some("2x2x1x2"))];
    for cell in upright.into_iter().chain([knight, sheared]) {
        for text in [cell.to_string(), format!("cell 1: {cell:#}")] {
            let Report::CrystalCell(back) = result(&text) else { panic!("{text}") };
            assert_eq!(
                (&back.problem.rules, back.status, back.shown()),
                (&cell.problem.rules, cell.status, cell.shown()),
                "{text}"
            );
            assert!(cell.sparsest || back.lattice == cell.lattice, "{text}");
            Report::from(back).check().expect(&text);
            let crystal = read_crystal(&Source::new("file", &text), &ReadOptions::default()).unwrap();
            assert_eq!(crystal.upright(), cell.shown().upright());
        }
    }
    let forged = cell(2, 3, Some("3x3")).to_string().replace("for this period", ", and no period can do better");
    assert!(result(&forged).check().unwrap_err().to_string().contains("`sparsest` is true"));
}

#[test]
fn the_most_queens_come_back() {
    for shape in ["1", "5", "4x4", "2x60", "3x3x3", "30x2x2", "2x2x2x2"] {
        let most = queens::most(&shape.parse().unwrap(), &budget()).unwrap();
        let Report::MostQueens(back) = result(&most.to_string()) else { panic!("{most}") };
        let stated = |most: &queens::MostQueens| {
            (most.problem.clone(), most.status, most.upper_bound, most.cells.iter().cloned().sorted().collect_vec())
        };
        assert_eq!(stated(&back), stated(&most));
        Report::from(back).check().unwrap();
    }
}

#[test]
fn solved_queens_and_puzzles_come_back_with_their_rules() {
    let board = |n: usize, change: fn(&mut QueensProblem)| {
        let mut problem = QueensProblem::new(n).unwrap();
        change(&mut problem);
        problem
    };
    let mut problems = vec![
        board(1, |_| {}),
        board(12, |problem| problem.blocked = vec![(0, 0).into(), (3, 4).into()]),
        board(7, |problem| problem.torus = true),
        board(6, |problem| problem.diagonals = vec![Diagonal::Sum(0), Diagonal::Difference(5)]),
        board(5, |problem| problem.stars = Some(1)),
        board(8, |problem| problem.stars = Some(2)),
    ];
    let read_back = |text: String| read_queens(&Source::new("file", &text), &ReadOptions::default()).expect(&text);
    let plain = GenerateOptions::default;
    for (n, options) in [(6, plain()), (5, plain().with_regions(true)), (9, plain().with_stars(2))] {
        let puzzle = queens::generate(n, &options, &budget()).unwrap().next().unwrap().unwrap();
        assert_eq!(read_back(puzzle.to_string()), puzzle.problem);
        problems.push(puzzle.problem);
    }
    for labels in [["1", "2", "3", "4"], ["Q", "O", "x", "."], ["red", "light_blue", "#00ff00", "Zürich"]] {
        let regions =
            queens::Regions { labels: labels.map(String::from).into(), squares: (0..16).map(|at| at / 4).collect() };
        let mut problem = board(4, |problem| problem.blocked = vec![(0, 0).into()]);
        problem.regions = Some(regions);
        problems.push(problem);
    }
    for mut problem in problems {
        let answer = queens::solve(&problem, &budget()).unwrap();
        let columns = answer.columns.clone().unwrap();
        assert_eq!(QueensSolution::new(problem.clone(), columns.clone()).to_string(), answer.to_string());
        problem.queens = columns.squares().collect();
        assert_eq!(read_back(answer.to_string()), problem);
    }
    let edited = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n3 1 4 2";
    assert!(refusal(edited, &ReadOptions::default()).contains("line 5: these columns differ from the board"));
}
