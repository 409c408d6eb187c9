//! Sets of points in the forms in which they are published.

use fastrand::Rng;
use itertools::Itertools;
use linefree::read::{Document, Layout, Puzzle, ReadOptions, Source, read, read_with_start};
use linefree::stones::{self, SolveOptions, StonesProblem};
use linefree::{Budget, Result, Shape};

const COLUMNS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%&@?!()[]<>{}=*+|-/~^_:;,.";

/// A box as text, and its points in order.
type Set = (String, Vec<Vec<usize>>);

fn lines() -> ReadOptions {
    ReadOptions::default().with_avoid(vec!["line:3".parse().unwrap()])
}

fn sized(size: &str) -> ReadOptions {
    lines().with_size(size.parse().unwrap())
}

fn sets(text: &str, options: &ReadOptions) -> Result<Vec<Set>> {
    let set = |document| match document {
        Document::Stones(grid) => {
            let empty = grid.empty.iter().collect::<std::collections::HashSet<_>>();
            (grid.shape.to_string(), grid.shape.cells().filter(|at| !empty.contains(at)).map(|at| at.0).collect())
        }
        other => panic!("{other:?}"),
    };
    read(&Source::new("file", text), options)?.map_ok(set).collect()
}

fn set<const AXES: usize>(shape: &str, points: &[[usize; AXES]]) -> Set {
    (shape.into(), points.iter().map(|point| point.to_vec()).sorted().collect())
}

#[track_caller]
fn assert_refused(text: &str, options: &ReadOptions, cause: &str) {
    let message = sets(text, options).expect_err(text).to_string();
    assert!(message.contains(cause), "{text}: {message}");
}

#[test]
fn a_list_is_the_same_set_however_it_is_written() {
    let wanted = [set("4x6", &[[0, 1], [1, 5], [3, 0], [3, 4]])];
    for text in [
        "0 1\n1 5\n3 0\n3 4",
        "[(3, 4), (0, 1), (1, 5), (3, 0)]",
        "[0, 1]\n[1, 5]\n[3, 0]\n[3, 4]",
        "(0,1) (1,5) (3,0) (3,4)",
        "0,1 1,5 3,0 3,4",
        "{{0, 1}, {1, 5}, {3, 0}, {3, 4}}",
        "My best set\n\nx,y\n0,1\n1,5\n\n3,0\n3,4\n",
        "\"X\";\"Y\"\r\n0.0;1.0\r\n1.0;5.0\r\n3.0;0.0\r\n3.0;4.0\r\n",
        ",x,y\n0,0,1\n1,1,5\n2,3,0\n3,3,4",
        "index,row,col\n1,0,1\n2,1,5\n3,3,0\n4,3,4",
        "y,x\n1,0\n5,1\n0,3\n4,3",
        "x10,x_2\n1,0\n5,1\n0,3\n4,3",
        "column,row\n1,0\n5,1\n0,3\n4,3",
        "# found by annealing\npoints = [(0, 1), (1, 5), (3, 0), (3, 4)]",
        r#"{"rule": "no 3 in line", "shape": [4, 6], "size": 4, "source": "a", "points": [[0,1],[1,5],[3,0],[3,4]]}"#,
        "#N mine\nx = 6, y = 4, rule = B3/S23\nbo$5b\no2$o3bo! by hand",
        "bo$5bo2$o3bo!",
        "bo$5bo2$o3bo! found in a second",
    ] {
        assert_eq!(sets(text, &lines()).unwrap_or_else(|error| panic!("{text}: {error}")), wanted, "{text}");
    }
    assert_eq!(sets("1 2\n2 6\n4 1\n4 5", &lines().with_base(1)).unwrap(), wanted);
    assert_eq!(sets("0 1\n1 0", &sized("7")).unwrap(), [set("7x7", &[[0, 1], [1, 0]])]);
    let packed = sets("012\n210", &lines().with_layout(Layout::Points)).unwrap();
    assert_eq!(packed, [set("3x2x3", &[[0, 1, 2], [2, 1, 0]])]);
}

#[test]
fn a_file_may_hold_several_sets() {
    let wanted = [set("5x5", &[[0, 4], [1, 0], [4, 3]]), set("6x6", &[[0, 5], [3, 0], [5, 4]])];
    for text in [
        "Two sets; the next is N=7.\n\nN=5:\n[(0, 4), (1, 0), (4, 3)]\n\nN=6:\n[(0, 5), (3, 0), (5, 4)]\nThat is all.",
        "[(0, 4), (1, 0), (4, 3)]\n[(0, 5), (3, 0), (5, 4)]",
        "[[[0, 4], [1, 0], [4, 3]], [[0, 5], [3, 0], [5, 4]]]",
        "Board 1\n0 4\n1 0\n4 3\nBoard 2\n0 5\n3 0\n5 4",
        "4bo$o3$3bo!\n5bo3$o2$4bo!",
    ] {
        assert_eq!(sets(text, &lines()).unwrap_or_else(|error| panic!("{text}: {error}")), wanted, "{text}");
    }
}

#[test]
fn vectors_of_a_cap_set_are_no_board_in_two_colours() {
    let caps = ReadOptions::default().with_avoid(vec!["progression:3".parse().unwrap()]).with_torus(true);
    let points = [[0, 0, 0], [0, 1, 2], [1, 2, 0], [2, 0, 1], [1, 1, 1], [2, 2, 1]];
    let text = points.iter().map(|point| format!("{point:?}")).join("\n");
    assert_eq!(sets(&text, &caps).unwrap(), [set("3x3x3", &points)]);
    let of_stones = ReadOptions::default().with_puzzle(Puzzle::Stones);
    assert_refused(&text, &of_stones, "a list of points (layout=points) or a drawing");
    assert_refused("x,y,z\n0,0,0\n2,2,1", &caps, "on a torus hangs on its size");
}

#[test]
fn every_sign_of_a_code_is_a_column() {
    let mut random = Rng::with_seed(1);
    for n in [3, 10, 63, 64, 65, 90] {
        let mut columns = (0..n).collect_vec();
        random.shuffle(&mut columns);
        let points = (0..n).flat_map(|row| [[row, columns[row]], [row, columns[(row + 1) % n]]]).collect_vec();
        let code: String = points.iter().map(|&[_, column]| COLUMNS.as_bytes()[column] as char).collect();
        let sign = |row, column| if points.contains(&[row, column]) { " o" } else { " ." };
        let drawing = (0..n).map(|row| (0..n).map(|column| sign(row, column)).join("")).join("\n");
        let page = format!("#{n}\nFrom the archive\n\n   1. solution:   symmetry iden\n{drawing}\n");
        for text in [
            format!(".{code}\n/{code}\n"),
            format!("{page}\nEncoding: .{code}\n\n{page}"),
            page.replace("solution:   symmetry", "Lösung:   Sym.-Gruppe").repeat(2),
        ] {
            let wanted = set(&format!("{n}x{n}"), &points);
            assert_eq!(sets(&text, &ReadOptions::default()).unwrap(), [wanted.clone(), wanted], "{text}");
        }
    }
    let source = Source::new("file", "x010212");
    let Some(Ok(Document::Stones(grid))) = read(&source, &ReadOptions::default()).unwrap().next() else { panic!() };
    assert_eq!(grid.to_string(), "3x3, avoiding line:3");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, cause) in [
        ("x,y\n0,1\n1,5\n0,1", "line 4: the point [0, 1], counted from 0, is listed twice"),
        ("x,y\n0,1\n-1,5", "line 3: coordinates count from 0, so none is -1"),
        ("x,y\n0,1\n1.5,5", "line 3: expected a whole number"),
        ("x,y\nn/a,1\n1,5", "line 2: expected a whole number"),
        ("0 4\n3 5\n5 1\n4 4 4", "line 4: expected a point of 2 numbers"),
        ("x,y,weight\n0,1,5\n1,5,7", "line 1: `weight` names no axis"),
        ("x,y", "a set with no point needs"),
        ("0 4\n3 5\n5 1\n4 4\n\n0 5\n3 4\n5 2\n4 3", "line 6: another set may start here"),
        ("row,col\n0,4\n3,5\n5,1\nrow,col\n0,5\n3,4\n5,2", "line 6: another set may start here"),
        ("4 4\n0 3\n3 1\n1 0\n3 3", "line 1: this line may count the points"),
        ("N=5:\n[(0, 4), (1, 5), (4, 3)]", "line 2: the point [1, 5], counted from 0, is outside a box of 5x5"),
        (r#"{"shape": [5, 5], "size": 3, "points": [[0, 4], [4, 3]]}"#, "`size` is 3, but there are 2 points"),
        ("x,y\n0,0\n9000,9000", "line 3: with this point the set passes its limit"),
        ("99999999999999999999999o$o!", "line 1: with this point the set passes its limit"),
        ("x = 9000, y = 9000\no!", "at most 4194304 cells"),
        ("200$200bo!\n2047$2047bo!", "line 2: the boxes of a file of this length"),
        ("2o$obo$\nb2o", "line 2: this board does not end with `!`"),
        ("2o$obo!\n2o$oAo!", "line 2: RLE has numbers, `b`, `o`, `$` and `!`, not `A`"),
        ("2o$obo! obo$2o!", "line 1: this line has several boards"),
        ("x = 2, y = 2\n2o$obo!", "outside a box of 2x2"),
        ("x010212\nx01021", "line 2: a code has two columns for each row, and this has 5"),
        ("x010212\nx010213", "line 2: `3` is no column of a board of 3"),
        ("x010212\n010212", "line 2: expected a code"),
        ("1. solution: symmetry x\no o .\no . o\n. o o\nEncoding: x120201", "line 5: this code is not that of"),
        ("1. solution: symmetry x\no o .\no . o", "line 2: this board has 2 rows"),
        ("p hs 3 1\n1 2", "has its own rule"),
    ] {
        assert_refused(text, &lines(), cause);
    }
    assert_refused("x010212", &sized("4x4"), "its size is 3x3, and the option `size` says 4x4");
    assert_refused("x,y\n0,1", &sized("4x4x4"), "these points have 2 coordinates");
    for (text, cause) in [
        ("c a test\np hs 3 2\n1 2\n2 4", "line 4: the vertices are 1 to 3, and this is 4"),
        ("p hs 3 2\n1 2", "line 1: this line promises 2 sets, and 1 follow"),
        ("p hs 3\n1 2", "line 1: expected the numbers of vertices and sets"),
    ] {
        assert_refused(text, &ReadOptions::default(), cause);
    }
}

#[test]
fn a_set_is_a_start_on_its_whole_box() {
    let start = |text: &str| read_with_start(&Source::new("file", text), &sized("4x4"));
    let read = start("x,y\n0,0\n0,1\n2,1").unwrap();
    let answer = read.start.as_ref().unwrap().stones_answer().unwrap();
    assert!(answer.problem.empty.is_empty() && answer.removed == Some(13) && answer.check().is_ok());
    assert!(start("x,y\n0,0\n1,1\n2,2").unwrap_err().to_string().contains("must obey the rules"));
    assert!(start("2o$o!\no$2o!").unwrap_err().to_string().contains("several sets"));
}

#[test]
fn what_is_written_reads_back() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    for (shape, k, ending) in [
        ("9", 3, "csv"),
        ("4x5", 3, "csv"),
        ("2x3x3", 3, "csv"),
        ("2x2x2x3", 3, "csv"),
        ("5x4", 2, "rle"),
        ("1x7", 9, "rle"),
        ("20x35", 5, "rle"),
    ] {
        let shape: Shape = shape.parse().unwrap();
        let problem = StonesProblem::new(shape.clone(), k).unwrap();
        let answer = stones::solve(&problem, &SolveOptions::default(), &budget).unwrap();
        let path = folder.path().join("set").with_extension(ending);
        stones::write_set_within(&answer, &path, &budget).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.lines().all(|line| line.len() <= 70));
        let kept = shape.cells().filter(|cell| !answer.cells.as_ref().unwrap().contains(cell)).map(|cell| cell.0);
        let options = if ending == "csv" { sized(&shape.to_string()) } else { ReadOptions::default() };
        assert_eq!(sets(&text, &options).unwrap(), [(shape.to_string(), kept.collect())], "{text}");
    }
}
