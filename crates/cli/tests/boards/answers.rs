//! `check ANSWER --model MODEL`, on small answers in each solver's dialect.

use tempfile::NamedTempFile;

use crate::run;

/// Four stones in a row with k = 3: the second or the third must go.
const STONES: &str = "stones 1x4 -k 3";
const INFEASIBLE: &str = "stones 1x4 -k 3 --at-most 0";
const OPTIMAL: &str = "  checked: the solver's claim that no board is better";
const NO_SOLUTION: &str = "  checked: the solver's claim that the model has no solution";

struct Model(NamedTempFile);

impl Model {
    fn new(problem: &str, format: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, run(&format!("export {problem} --format {format}"), "", 0).0).unwrap();
        Self(file)
    }

    /// Asserts the exit code and some words, and gives all that is printed.
    fn says(&self, answer: &str, code: i32, words: &str) -> String {
        let (out, remarks) = run(&format!("check - --model {}", self.0.path().display()), answer, code);
        let all = out + &remarks;
        assert!(all.contains(words), "{answer}\n{all}");
        all
    }
}

const GLPK: &str = "Problem:\nRows:       2\nColumns:    4 (4 integer, 4 binary)\nNon-zeros:  6
Status:     INTEGER OPTIMAL\nObjective:  obj = @ (MINimum)\n
   No.   Row name        Activity     Lower bound   Upper bound
------ ------------    ------------- ------------- -------------
     1 window1                     1             1
     2 window2                     1             1\n
   No. Column name       Activity     Lower bound   Upper bound
------ ------------    ------------- ------------- -------------
     1 x_1_1        *              0             0             1
     2 x_1_2\n                    *              1             0             1
     3 x_1_3        *              0             0             1
     4 x_1_4        *              0             0             1\n
Integer feasibility conditions:\n
KKT.PE: max.abs.err = 0.00e+00 on row 0\n        max.rel.err = 0.00e+00 on row 0\n        High quality\n
End of output\n";

const HIGHS: &str = "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective @
# Columns 4\nx_1_1 0\nx_1_2 1\nx_1_3 0\nx_1_4 0\n# Rows 2\nwindow1 1\nwindow2 1\n
# Dual solution values\nFeasible\n# Columns 4\nx_1_1 0.5\nx_1_2 0\nx_1_3 0\nx_1_4 1\n# Rows 2\nwindow1 1\nwindow2 0\n
# Basis\nHiGHS v1\nValid\n# Columns 4\n0 1 0 0\n# Rows 2\n0 1\n";

const HIGHS_PRETTY: &str = "Columns\n Index Status Lower Upper Primal Dual Type Name
 0 0 1 -0 Integer x_1_1\n 1 0 1 1 Integer x_1_2\n 2 0 1 0 Integer x_1_3\n 3 0 1 0 Integer x_1_4
Rows\n Index Status Lower Upper Primal Dual Name\n 0 1 inf 1 window1\n 1 1 inf 1 window2\n
Model status: Optimal\n\nObjective value: @\n";

const CPLEX: &str = r#"<?xml version = "1.0" encoding="UTF-8" standalone="yes"?>
<CPLEXSolution version="1.2">
 <header objectiveValue="@" solutionStatusValue="101" solutionStatusString="integer optimal solution"/>
 <linearConstraints><constraint name="window1" index="0" slack="0"/></linearConstraints>
 <variables>
  <variable name="x_1_1" index="0" value="-0"/> <variable value="1" index="1" name="x_1_2"/>
  <!-- <variable name="x_1_3" index="2" value="1"/> -->
  <variable name="x_1_3" index="2" value="0"/> <variable name="x_1_4" index="3" value="0"/>
 </variables>
</CPLEXSolution>"#;

/// The format of a model, an answer that removes the second stone with `@` for its objective, and whether it says optimal.
const DIALECTS: [(&str, &str, bool); 22] = [
    ("lp", GLPK, true),
    ("lp", "s mip 2 4 o @\ni 1 1\ni 2 1\nj 1 0\nj 2 1\nj 3 0\nj 4 0\ne o f", true),
    ("lp", "s bas 2 4 f f @\ni 1 l 1 1\ni 2 b 1 0\nj 1 l 0 0\nj 2 b 1 0\nj 3 l 0 0\nj 4 l 0 1\ne o f", true),
    ("lp", HIGHS, true),
    ("lp", HIGHS_PRETTY, true),
    ("lp", "Model status\nOptimal\n# Primal solution values\nFeasible\nObjective @\n# Columns -1\nx_1_2 1 1", true),
    ("lp", CPLEX, true),
    ("mps", "Optimal - objective value @.00000000\n      1 x_1_2        1        0", true),
    ("mps", "Stopped on time - objective value @\n 0 window1 1 0\n 1 window2 1 0\n 1 x_1_2 1 0", false),
    ("lp", "# Solution for model obj\n# Objective value = @\nx_1_1 0\nx_1_2 1\nx_1_3 -0\nx_1_4 0", false),
    ("lp", r#"{"SolutionInfo": {"Status": 2, "ObjVal": "@"}, "Vars": [{"VarName": "x_1_2", "X": 1}]}"#, true),
    ("lp", "solution status: optimal solution found\nobjective value:   @\nx_1_2    1 \t(obj:1)", true),
    ("opb", "objective value:   @\nx2    1 \t(obj:1)", false),
    ("mzn", "x_1_1 = 0;\nx_1_2 = 1;\nx_1_3 = 0;\nx_1_4 = 0;\n_objective = @;\n----------\n==========", true),
    ("mzn", "{\"x_1_2\"\n: 1, \"_objective\":\n@}\n% time elapsed: 0.1 s\n----------", false),
    ("mzn", r#"{"type": "solution", "output": {"dzn": "x_1_2 = 1;\n_objective = @;\n", "raw": "x_1_2 = 1;"}}"#, false),
    ("mzn", r#"{"output": {"json": {"x_1_2": true, "_objective": @}}, "type": "solution", "time": 9}"#, false),
    ("wcnf", "c a comment\ns OPTIMUM FOUND\no @\nv -1 2 -3 -4", true),
    ("wcnf22", "o 3\no @\ns SATISFIABLE\nv 0100", false),
    ("opb", "c Answer: 1\nv -x1 x2\nv -x3 -x4\no 1\ns OPTIMUM FOUND\nc Optimization : @", true),
    (
        "opb",
        r#"{"Call": [{"Witnesses": [{"Value": [-1, 2, -3, -4], "Costs": [@]}]}], "Result": "OPTIMUM FOUND"}"#,
        true,
    ),
    ("lp", "name,solution\nx_1_1,0\nx_1_2,1\nx_1_3,0\nx_1_4,0\nobjective,@", false),
];

#[test]
fn every_dialect_is_read_whole_and_its_objective_is_checked() {
    for (format, answer, is_optimal) in DIALECTS {
        let model = Model::new(STONES, format);
        let said = model.says(&answer.replace('@', "1"), 0, "removes 1 stones");
        assert_eq!((said.contains(OPTIMAL), said.contains("passed over")), (is_optimal, false), "{answer}\n{said}");
        for wrong in ["0", "2", "-1"] {
            model.says(&answer.replace('@', wrong), 1, &format!("stated as {wrong}, but the board gives 1"));
        }
        model.says(&format!("UNSATISFIABLE\n{}", answer.replace('@', "1")), 1, "the values in the file are one");
        model.says(&format!("{}\n\n{}", answer.replace('@', "1"), answer.replace('@', "1")), 0, "all 2 entries");
    }
}

#[test]
fn the_objective_is_that_of_the_model_file() {
    let cases = [("lp", 2), ("lng", 2), ("mzn", 2), ("mps", -2), ("opb", -2), ("wcnf", 4), ("wcnf22", 4), ("cnf", 0)];
    for (format, right) in cases {
        let model = Model::new("queens 2x3 --at-least 1", format);
        for stated in [2, -2, 4, 0] {
            model.says(&format!("o {stated}\nv 1 6 0"), i32::from(stated != right), "");
        }
    }
    let model = Model::new("queens 4", "lp");
    model.says("o 0\nv 2 8 9 15 0", 0, "4 queens stand");
    model.says("o 4\nv 2 8 9 15 0", 1, "stated as 4, but the board gives 0");
}

#[test]
fn infeasible_is_settled_whatever_is_printed_under_it() {
    let glpk = GLPK.replace("OPTIMAL", "EMPTY").replace('@', "0");
    let pretty =
        "Columns\n Index Status Lower Upper Primal Dual Type Name\n 0 0 1 Integer x_1_1\nModel status: Infeasible";
    let model = Model::new(INFEASIBLE, "lp");
    for answer in [
        "Infeasible - objective value 1.00000000\n 0 x_1_1 0 0\n** 1 x_1_2 1 0",
        "Integer infeasible - objective value 0.00000000\n 0 x_1_1 0.5 0",
        &glpk,
        &glpk[..glpk.find("   No.").unwrap()].replace("= 0", "= inf"),
        "s mip 4 4 n inf",
        "Model status\nInfeasible\n\n# Primal solution values\nNone\n\n# Dual solution values\nNone",
        pretty,
        &CPLEX.replace("integer optimal solution", "integer infeasible"),
        "solution status: infeasible\nno solution available",
        r#"{"SolutionInfo": {"Status": 3, "ObjBound": 1e+100}}"#,
        "=====UNSATISFIABLE=====",
        r#"{"type": "status", "status": "UNSATISFIABLE"}"#,
        r#"{"Call": [{}], "Result": "UNSATISFIABLE", "Models": {"Number": 0}}"#,
        "s UNSATISFIABLE",
        "s SOLUTIONS 0",
        "UNSAT",
    ] {
        assert!(!model.says(answer, 0, NO_SOLUTION).contains("passed over"), "{answer}");
    }
    model.says("no solution available", 3, "unchecked: the solver's word that it found no solution");
    Model::new(STONES, "lp").says(&glpk, 1, "the values in the file are one");
    Model::new("queens 4", "cnf").says("s UNSATISFIABLE", 1, "");
}

#[test]
fn what_a_solver_says_of_other_boards_is_searched_again() {
    let gurobi = |board: &str, bound: f64| {
        format!(
            r#"{{"SolutionInfo": {{"Status": 9, "ObjBound": {bound}}}, "Vars": [{{"VarName": "{board}", "X": 1}}]}}"#
        )
    };
    for (problem, format, answer, code, words) in [
        (STONES, "lp", "Optimal\nx_1_1 1\nx_1_2 1", 1, "enough to remove these 1"),
        (STONES, "lp", "Infeasible", 1, "there is a solution"),
        (STONES, "lp", &gurobi("x_1_2", 0.9), 0, "  checked: the solver's bound"),
        (STONES, "lp", &gurobi("x_1_2", 1.1), 1, "the bound of 2"),
        ("queens 2x3", "lp", "Optimal\nq_1_1 1", 1, "2 queens fit, not 1"),
        ("queens 2x3", "lp", &gurobi("q_1_1", 2.9), 0, "  checked: the solver's bound"),
        ("queens 2x3", "mps", &gurobi("q_1_1", -1.9), 1, "2 queens fit, not 1"),
        ("queens 2x3 --at-least 2", "cnf", "UNSAT", 1, "2 queens fit, not 1"),
        ("queens 2x3 --at-least 3", "cnf", "UNSAT", 0, NO_SOLUTION),
        ("stones 1x4 -k 3 --at-most 1", "cnf", "v 2 0\nv 3 0\ns SOLUTIONS 2", 0, "recomputed"),
        ("stones 1x4 -k 3 --at-most 1", "cnf", "v 2 0\ns SOLUTIONS 1", 1, "gives 2, not 1"),
        ("stones 1x4 -k 3 --at-most 2", "cnf", "v 2 0\nv 3 0\ns SOLUTIONS 2", 1, "gives 8, not 2"),
    ] {
        Model::new(problem, format).says(answer, code, words);
    }
}

#[test]
fn a_board_of_zeros_needs_no_values() {
    let (free, stones) = (Model::new("stones 1x2 -k 3", "lp"), Model::new(STONES, "lp"));
    for answer in [
        "objective value:     0",
        "Optimal - objective value 0.00000000",
        "Model status\nOptimal\n# Primal solution values\nFeasible\nObjective 0\n# Columns 0 sparse",
        r#"{"SolutionInfo": {"Status": 2, "ObjVal": 0}, "Vars": []}"#,
        "s SATISFIABLE\nv 0",
    ] {
        free.says(answer, 0, "removes 0 stones");
        stones.says(answer, 1, "3 stones stand in a row");
    }
}

#[test]
fn each_of_several_boards_is_checked_with_its_own_objective() {
    let model = Model::new(STONES, "wcnf");
    let solution = &CPLEX[CPLEX.find("<CPLEXSolution").unwrap()..];
    let larger = solution.replace('@', "#").replace(r#""3" value="0""#, r#""3" value="1""#);
    let pool = format!("<CPLEXSolutions>{}{solution}</CPLEXSolutions>", larger.replace("optimal", "feasible"));
    for answer in [
        "v 1 2 -3 -4 0\no #\nv -1 2 -3 -4 0\no @\ns OPTIMUM FOUND",
        "o 4\no #\nv x1 x2 -x3 -x4\no @\nv -x1 x2 -x3 -x4\ns OPTIMUM FOUND",
        "o #\nv 1100\no @\ns OPTIMUM FOUND\nv 0100",
        "x_1_1 = 1; x_1_2 = 1;\n_objective = #;\n----------\nx_1_2 = 1;\n_objective = @;\n----------\n==========",
        r#"[{"x_1_1": 1, "x_1_2": 1, "objective": #}, {"status": "optimal", "cost": @, "x": {"x_1_2": 1}}]"#,
        &pool,
    ] {
        let stating = |first, second| answer.replace('#', first).replace('@', second);
        assert!(model.says(&stating("2", "1"), 0, "all 2 entries").contains(OPTIMAL));
        model.says(&stating("3", "1"), 1, "stated as 3, but the board gives 2");
        model.says(&stating("2", "2"), 1, "stated as 2, but the board gives 1");
    }
    // RC2 gives the cost of its first board only.
    model.says("s OPTIMUM FOUND\no 1\nv -1 2 -3 -4\nv 1 2 -3 -4", 0, "all 2 entries");
    model.says("s OPTIMUM FOUND\no 2\nv 1 2 -3 -4\nv -1 2 -3 -4", 1, "calls an objective of 2 optimal");
    // clasp can list boards in any order.
    model.says("v 2 0\no 1\nv 1 2 0\no 2\ns OPTIMUM FOUND", 0, OPTIMAL);
    model.says("v 1 -2 -3 -4\nv -1 2 -3 -4", 1, "3 stones stand in a row");
    model.says("o 0\no 1\nv 0100", 3, "unchecked: `o 0`, the objective of a board");
    let queens = Model::new("queens 4", "cnf");
    for end in ["s SOLUTIONS 2", "s UNSATISFIABLE", "=========="] {
        queens.says(
            &format!("v 2 8 9 15 0\nv 3 5 12 14 0\n{end}"),
            0,
            "recomputed: the solver's claim that there is no other",
        );
        queens.says(&format!("v 2 8 9 15 0\nv 2 8 9 15 0\n{end}"), 1, "counting again gives 2, not 1");
    }
    queens.says("v 2 8 9 15 0\ns SOLUTIONS 2", 2, "line 2: it counts 2 solutions and lists 1");
}

#[test]
fn nothing_that_may_be_data_is_passed_over_in_silence() {
    let model = Model::new(STONES, "wcnf");
    for (answer, code, words) in [
        ("My best board\nx_1_2 1\nhelper 7\n12", 0, "note: `helper 7` in line 3, and 1 more like it"),
        ("# Objective value = 5 stones\nx_1_2 1", 0, "note: `# Objective value = 5 st...` in line 1"),
        ("x_1_2 1 0", 0, "note: `0` in line 1"),
        ("x_1_2 1\nIt is not optimal", 0, "in line 2, which was passed over"),
        ("{\"x_1_2\": 1,\n\"gap\": 3}", 0, "note: `gap: 3` in line 2"),
        ("x_1_2 1\nand not x_1_3", 2, "line 2: `and not x_1_3` names a variable"),
        ("x_1_2 1\nx_1_3 0,9999", 2, "line 2: `9999` follows the value"),
        ("x_1_2 1\n\nx_1_2 1", 2, "line 3: x_1_2 is given twice"),
        ("{\"x_1_2\": 1,\n\"x_1_2\": 0}", 2, "line 2: x_1_2 is given both as 0 and as 1"),
        ("x_1_2 nan", 2, "not 0 or 1"),
        ("Objective nan\nx_1_2 1", 1, "stated as NaN"),
        ("Objective 1.3\nx_1_2 1", 1, "stated as 1.3"),
        ("v -1 2 -3 -4 5 0", 2, "`5` is none of the model's 4 variables"),
        ("v 01000", 2, "5 bits for the model's 4 variables"),
        ("v 010", 2, "3 bits"),
        ("0 1 0 0", 2, "follows the 0"),
        ("{\"x_1_2\": 1,\n\"x_1_3\" 0}", 2, "line 2: this is not JSON"),
        ("{\"x_1_2\": 1,", 2, "cut short"),
        (&CPLEX[..CPLEX.find("  <!--").unwrap()].replace('@', "1"), 2, "cut short"),
        (&HIGHS[..HIGHS.find("x_1_3").unwrap()].replace('@', "1"), 2, "cut short"),
        (&GLPK[..GLPK.find("     4 x").unwrap()].replace('@', "1"), 2, "cut short"),
        (&GLPK.replace("OPTIMAL", "UNDEFINED"), 2, "line 5: the solver stopped with no solution"),
        ("Stopped on time (no integer solution - continuous used) - objective value 1\n 1 x_1_2 1 0", 2, "stopped"),
        ("solution status: time limit reached\nno solution available", 2, "stopped"),
        ("s OPTIMUM FOUND\no 0", 2, "no values"),
    ] {
        model.says(answer, code, words);
    }
}

#[test]
fn the_helpers_of_clauses_are_variables_too() {
    for format in ["cnf", "wcnf", "wcnf22"] {
        let model = Model::new("stones 1x4 -k 3 --at-most 2", format);
        // The totalizer has two helpers for each half, and three for the whole.
        model.says("SAT\n-1 2 -3 -4 5 -6 -7 -8 9 -10 -11 0", 0, "removes 1 stones");
        model.says("v 01001000100", 0, "removes 1 stones");
        model.says("v 2 12 0", 2, "none of the model's 11 variables");
    }
}
