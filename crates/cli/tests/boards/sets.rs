//! Sets of points, hitting sets and the evidence for a range, from one command to the next.

use std::fs;

use super::run;

const HITTING_SET: &str = "c a path of four edges\np hs 5 4\n1 2\n2 3\n3 4\n4 5\n";

/// Runs a command line in which `@` stands for a folder.
fn run_in(folder: &tempfile::TempDir, line: &str, input: &str, code: i32) -> (String, String) {
    run(&line.replace('@', &folder.path().display().to_string().replace(' ', "~")), input, code)
}

#[test]
fn a_board_goes_out_as_a_set_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["@/set.csv", "@/set.rle"] {
        let run = |line: &str, code| run_in(&folder, &line.replace("FILE", file), "", code).0;
        run("stones solve 5x5 --avoid line:3 -o FILE", 0);
        assert!(run("check FILE --avoid line:3", 0).contains("10 stones stand"));
        assert!(run("check FILE --avoid line:2", 1).starts_with("invalid"));
        run("draw FILE --avoid line:3 -o @/set.svg", 0);
        assert_eq!(run("stones solve FILE --avoid line:3 --kept", 0), "10\n");
        assert_eq!(run("stones count FILE --avoid line:3", 0), "1024\n");
    }
    assert_eq!(run_in(&folder, "stones solve @/set.csv --avoid line:3 --size 6x6 --kept", "", 0).0, "12\n");
}

#[test]
fn a_hitting_set_is_solved_and_its_solution_checked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("path.hgr"), HITTING_SET).unwrap();
    assert!(run_in(&folder, "stones solve @/path.hgr -o @/path.sol", "", 0).0.contains("remove 2, keep 3 (optimal)"));
    assert_eq!(fs::read_to_string(folder.path().join("path.sol")).unwrap(), "2\n2\n4\n");
    for (solution, code) in [("2\n2\n4\n", 0), ("2\n2\n3\n", 1), ("3\n2\n4\n", 2), ("3\n2\n4\n4\n", 2)] {
        run_in(&folder, "check - --model @/path.hgr", solution, code);
    }
}

#[test]
fn one_run_of_a_range_gives_the_terms_and_their_proofs() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(&folder, "stones solve 2..4 -k 3 --kept -o @/all.json", "", 0).0, "2 4\n3 6\n4 9\n");
    assert!(run_in(&folder, "check @/all.json --strict --proof @/b.pbp", "", 0).0.contains("all 3 entries"));
    for (number, removed) in [(1, 0), (2, 3), (3, 7)] {
        let proof = fs::read_to_string(folder.path().join(format!("b-{number}.pbp"))).unwrap();
        assert!(proof.contains(&format!("conclusion BOUNDS {removed} ")), "{proof}");
        assert!(folder.path().join(format!("b-{number}.opb")).is_file());
    }
}
