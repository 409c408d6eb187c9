//! One problem, two spellings, and what is refused for its size alone.

use linefree_model::queens::QueensProblem;
use linefree_model::rules::Rule;
use linefree_model::stones::{BoardSymmetry, ModelSize, StonesProblem};
use linefree_model::{Cell, Malformed, Report, Searched, Shape};

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

#[test]
fn k_in_a_row_keeps_its_spelling_except_in_a_claim() {
    let with_k = StonesProblem::new("4x5".parse().unwrap(), 3).unwrap().with_torus(true).with_fixed([Cell(vec![0, 1])]);
    let listed = with_k.clone().spelled_with_rules();
    let rule = r#""avoid":[{"rule":"row","k":3,"directions":"queen"}]"#;
    assert_eq!(json(&with_k), r#"{"shape":[4,5],"k":3,"torus":true,"fixed":[[0,1]]}"#);
    assert_eq!(json(&listed), format!(r#"{{"shape":[4,5],{rule},"torus":true,"fixed":[[0,1]]}}"#));
    assert!(json(&with_k.clone().with_symmetry(BoardSymmetry::Mirror)).contains(&format!(r#"{rule},"symmetry":"#)));

    for (problem, own, other) in [(&with_k, "stones-info", "avoid-info"), (&listed, "avoid-info", "stones-info")] {
        let size = ModelSize::of(problem).unwrap();
        assert_eq!(Report::from_json(&size.to_json()).unwrap(), size.clone().into());
        assert!(size.to_json().contains(own) && Report::from_json(&size.to_json().replace(own, other)).is_err());

        let claim = Searched::new(problem, 1, "a test");
        assert!(json(&claim).contains(&json(&listed)));
        assert_eq!(serde_json::from_str::<Searched>(&json(&claim)).unwrap(), claim);
    }
    for keys in [String::new(), format!(r#","k":3,{rule}"#), r#","k":3,"symmetry":"mirror""#.into()] {
        assert!(serde_json::from_str::<StonesProblem>(&format!(r#"{{"shape":[4,5]{keys}}}"#)).is_err(), "{keys}");
    }
}

#[test]
fn too_large_is_told_from_nonsense() {
    let rule = |text: &str| text.parse::<Rule>().unwrap_err();
    let shape = |text: &str| text.parse::<Shape>().unwrap_err();
    let rules = |count| StonesProblem::avoiding("3x3".parse().unwrap(), vec![Rule::Square; count]).unwrap_err();
    let queens = |n| QueensProblem::new(n).unwrap_err();
    let pairs: [[Malformed; 2]; 5] = [
        [rule("line:1"), rule("line:257")],
        [shape("0x5"), shape(&"9".repeat(40))],
        [shape("abc"), shape("2^12x2")],
        [rules(0), rules(StonesProblem::MAX_RULES + 1)],
        [queens(0), queens(QueensProblem::MAX_SIDE + 1)],
    ];
    for [nonsense, too_large] in pairs {
        assert!(!nonsense.is_too_large() && too_large.is_too_large(), "{nonsense}; {too_large}");
    }
}
