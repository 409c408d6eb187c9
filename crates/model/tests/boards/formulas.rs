//! What formulas mean, and how a bad one is refused.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::rules::{ForbiddenSets, Formula, Rule};
use linefree_model::{Malformed, Shape};

fn holds(text: &str, torus: bool, stones: &[&[i64]]) -> bool {
    text.parse::<Formula>().unwrap().lowered(&"7x9".parse().unwrap(), torus).unwrap().holds(stones)
}

fn refusal(text: &str, board: &str, torus: bool) -> Malformed {
    text.parse::<Formula>().and_then(|formula| formula.lowered(&board.parse().unwrap(), torus)).unwrap_err()
}

#[test]
fn operators_bind_as_in_arithmetic() {
    let stones: [&[i64]; 2] = [&[2, 3], &[5, 1]];
    for text in [
        "a[0] + a[1] * b[0] == 17",
        "a[0] - a[1] - b[0] == -6",
        "(a[0] - b[0]) % 4 == 1",
        "b[0] * a[1] % 4 * 2 == 6",
        "- -a[0] < b[0] and a[0] <= 2 and a[0] >= 2 and b[0] > 4",
        "a == b and a == b or a != b",
        "not a == b and not not a != b",
        "dot(a, b) == 13 and det(a, b) == -13",
        "b[1] * 2 * a - a * 3 == -a",
    ] {
        assert!(holds(text, false, &stones), "{text}");
        assert!(!holds(&format!("not ({text})"), false, &stones), "{text}");
    }
    assert!(holds("64 * a == a and b[0] == 5", true, &stones));
    assert!(!holds("8 * a == a and b[0] == 5", true, &stones));
}

#[test]
fn an_error_points_at_its_place() {
    for (text, column, words) in [
        ("a + == b", 5, "expected `(`, a number"),
        ("a = b", 3, "a comparison such as =="),
        ("(a == b", 8, "`)`"),
        ("a == b == c", 8, "expected"),
        ("a == f", 6, "a stone from a to e"),
        ("a == é + b", 6, "a stone from a to e"),
        ("dot(a, a) == d[0]", 14, "there is no b"),
        ("a[0] == 1", 1, "two to five stones"),
        ("a[0] == 99999999999999999999 * b[0]", 9, "up to 18 digits"),
        ("a + b", 1, "expected a comparison, and this is a point"),
        ("a < b", 3, "only by == and !="),
        ("a + 1 == b", 3, "cannot add a point and a number"),
        ("a * b == 0", 3, "dot(u, v)"),
        ("a[0] % b[0] == 0", 8, "depends on no stone"),
        ("a[0] % (2 - 2) == b[0]", 9, "above 0"),
        ("a == b or a[2] == 0", 11, "no axis 2"),
        ("0 == det(a, b, c)", 6, "takes 2 vectors, not 3"),
        ("dot(a, b[0]) == 0", 8, "expected a point"),
    ] {
        let error = refusal(text, "7x9", false).0;
        assert!(error.starts_with(&format!("formula, column {column}: ")) && error.contains(words), "{error}");
        assert!(error.ends_with(&format!("\n    {text}\n    {}^", " ".repeat(column - 1))), "{error}");
    }
    assert!(refusal("dot(a, b) == 0", "7x9", true).0.contains("measures lengths"));
}

#[test]
fn limits_are_refused_as_such() {
    let nested = |depth: usize| format!("{}a{} == b", "(".repeat(depth), ")".repeat(depth));
    assert!(holds(&nested(Formula::MAX_NESTING), false, &[&[1, 1], &[1, 1]]));
    assert!(holds(&format!("a[0]{} == b[0]", "%7".repeat(990)), false, &[&[1, 1], &[1, 1]]));
    let powers = (0..6).fold("a".to_string(), |inner, _| format!("dot({inner}, b) * a"));
    for (text, board, words) in [
        (nested(Formula::MAX_NESTING + 1), "7x9", "32 brackets"),
        (format!("a{} == b", " + a".repeat(500)), "7x9", "2000 characters"),
        ("dot(a, b) == 0".into(), "3x3000000000", "2^62"),
        (format!("{powers} == b"), "2^12", "50000 operations"),
        (format!("det({}) == 0", ["a - b"; 12].join(",")), "2^12", "50000 operations"),
    ] {
        let error = refusal(&text, board, false);
        assert!(error.is_too_large() && error.0.contains(words), "{error}");
    }
}

#[test]
fn a_formula_is_its_text_in_json() {
    let rule: Rule = "formula: a + b == c + d ".parse().unwrap();
    let json = serde_json::to_string(&rule).unwrap();
    assert_eq!(json, r#"{"rule":"formula","test":"a + b == c + d"}"#);
    assert_eq!(serde_json::from_str::<Rule>(&json).unwrap(), rule);
    assert!(serde_json::from_str::<Rule>(r#"{"rule":"formula","test":"a +"}"#).is_err());
}

fn random_test(rng: &mut Rng, depth: usize) -> String {
    let point = |rng: &mut Rng| rng.choice(["a", "b", "c", "a + b", "a - c", "b + c", "2 * c", "a + b + c"]).unwrap();
    let number = |rng: &mut Rng| match rng.u8(..4) {
        0 => format!("dot({}, {})", point(rng), point(rng)),
        1 => format!("det({}, {})", point(rng), point(rng)),
        2 => format!("(a[0] + {}[0]) % 3", rng.char('b'..='c')),
        _ => rng.i32(-2..9).to_string(),
    };
    match rng.u8(..if depth == 0 { 3 } else { 6 }) {
        0 => format!("{} == {}", point(rng), point(rng)),
        1 | 2 => format!("{} {} {}", number(rng), rng.choice(["==", "==", "<", ">=", "!="]).unwrap(), number(rng)),
        3 => format!("not ({})", random_test(rng, depth - 1)),
        4 => format!("({} or {})", random_test(rng, depth - 1), random_test(rng, depth - 1)),
        _ => format!("{} and {}", random_test(rng, depth - 1), random_test(rng, depth - 1)),
    }
}

/// The search works on many stones at once, and skips the orders that it takes to be alike.
#[test]
fn the_search_agrees_with_trying_every_order() {
    let (mut rng, shape) = (Rng::with_seed(5), Shape::new([4, 5]).unwrap());
    let mut verdicts = [0, 0];
    for _ in 0..1500 {
        let Ok(formula) = random_test(&mut rng, 2).parse::<Formula>() else { continue };
        let (condition, count) = (formula.lowered(&shape, false).unwrap(), formula.stones());
        let sets = ForbiddenSets::listed(
            vec![Rule::Formula { test: formula.clone().into() }.definition()],
            &shape,
            false,
            0.0,
        );
        let stones = rng.choose_multiple(0..20, 4).into_iter().sorted().collect_vec();
        let points = stones.iter().map(|&stone| [stone as i64 / 5, stone as i64 % 5]).collect_vec();
        let is_broken = points.iter().map(|point| &point[..]).permutations(count).any(|order| condition.holds(&order));
        assert_eq!(sets.unwrap().breaking_an_equation(&stones).unwrap().is_some(), is_broken, "{formula}: {points:?}");
        verdicts[usize::from(is_broken)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
