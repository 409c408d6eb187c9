//! The grammar of formulas. It knows one kind of expression, and leaves it to `lowering` to tell numbers from points.
//!
//! Chains such as `a + b + c` are lists, so only brackets make an expression deeper.

use super::condition::Comparison;
use super::{Fault, Formula};
use crate::words::in_series;

pub(in crate::rules) const STONES: [&str; 5] = ["a", "b", "c", "d", "e"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expression {
    /// Where it starts in the text, or for a comparison where its sign stands.
    pub place: usize,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Number(i64),
    Stone(usize),
    Coordinate {
        stone: usize,
        axis: usize,
    },
    Dot(Vec<Expression>),
    Det(Vec<Expression>),
    Negated(Box<Expression>),
    /// The first operand, and each of the others with the operator before it.
    Chain(Box<Expression>, Vec<Link>),
    Compared(Box<Expression>, Comparison, Box<Expression>),
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub place: usize,
    pub operator: Operator,
    pub operand: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    Remainder,
}

peg::parser! {
    grammar grammar() for str {
        pub rule formula() -> Expression = test:any() _ (![_] / expected!("the end")) { test }

        rule any() -> Expression = parts:all() ++ (_ word("or")) { joined(parts, Form::Any) }

        rule all() -> Expression = parts:denial() ++ (_ word("and")) { joined(parts, Form::All) }

        rule denial() -> Expression = _ place:position!() nots:(word("not") _)* test:comparison() {
            repeated(place, nots.len(), Form::Not, test)
        }

        rule comparison() -> Expression = left:sum() rest:(_ p:position!() c:comparer() e:sum() { (p, c, e) })? {
            match rest {
                Some((place, comparison, right)) => {
                    Expression { place, form: Form::Compared(left.into(), comparison, right.into()) }
                }
                None => left,
            }
        }

        rule comparer() -> Comparison = quiet! {
            "==" { Comparison::Equal }
            / "!=" { Comparison::Unequal }
            / "<=" { Comparison::AtMost }
            / ">=" { Comparison::AtLeast }
            / "<" { Comparison::Less }
            / ">" { Comparison::Greater }
        } / expected!("a comparison such as ==")

        rule sum() -> Expression = chain(<product()>, <"+" { Operator::Plus } / "-" { Operator::Minus }>)

        rule product() -> Expression = chain(<signed()>, <"*" { Operator::Times } / "%" { Operator::Remainder }>)

        rule chain(operand: rule<Expression>, operator: rule<Operator>) -> Expression
            = first:operand() links:link(&operand, &operator)* {
                match links[..] {
                    [] => first,
                    _ => Expression { place: first.place, form: Form::Chain(first.into(), links) },
                }
            }

        rule link(after: rule<Expression>, sign: rule<Operator>) -> Link
            = _ place:position!() operator:(quiet! { sign() } / expected!("one of + - * %")) operand:after() {
                Link { place, operator, operand }
            }

        rule signed() -> Expression = _ place:position!() signs:quiet! { ("-" _)* } operand:operand() {
            repeated(place, signs.len(), Form::Negated, operand)
        }

        rule operand() -> Expression
            = "(" inner:any() _ ")" { inner }
            / place:position!() form:plain() { Expression { place, form } }

        rule plain() -> Form
            = number:number() { Form::Number(number) }
            / function("dot") vectors:arguments() { Form::Dot(vectors) }
            / function("det") vectors:arguments() { Form::Det(vectors) }
            / stone:stone() axis:(_ quiet! { "[" } _ axis:number() _ "]" { axis as usize })? {
                axis.map_or(Form::Stone(stone), |axis| Form::Coordinate { stone, axis })
            }

        rule arguments() -> Vec<Expression> = _ "(" vectors:any() ++ (_ ",") _ ")" { vectors }

        rule stone() -> usize
            = quiet! { name:name() {? STONES.iter().position(|stone| *stone == name).ok_or("") } }
            / expected!("a stone from a to e")

        rule number() -> i64
            = quiet! { digits:$(['0'..='9']+) {? digits.parse().or(Err("")) } } / expected!("a number of up to 18 digits")

        rule function(name: &'static str) = word(name) / expected!(name)

        rule word(wanted: &str) = quiet! { name:name() {? (name == wanted).then_some(()).ok_or("") } }

        rule name() -> &'input str = $(['a'..='z' | 'A'..='Z' | '_']+)

        rule _ = quiet! { " "* }
    }
}

fn joined(mut parts: Vec<Expression>, form: fn(Vec<Expression>) -> Form) -> Expression {
    if parts.len() == 1 { parts.remove(0) } else { Expression { place: parts[0].place, form: form(parts) } }
}

/// A sign that undoes itself. An even number of them stays two, which still refuse an operand of the wrong kind.
fn repeated(place: usize, signs: usize, form: fn(Box<Expression>) -> Form, operand: Expression) -> Expression {
    let kept = if signs == 0 { 0 } else { 2 - signs % 2 };
    (0..kept).fold(operand, |inner, _| Expression { place, form: form(inner.into()) })
}

/// The expression, and the number of its stones.
pub(super) fn parse(text: &str) -> Result<(Expression, usize), Fault> {
    ensure_limits(text)?;
    let expression = grammar::formula(text).map_err(|fault| {
        let expected = fault.expected.tokens().filter(|&token| token != "EOF").map(|token| token.replace('"', "`"));
        let expected: Vec<String> = expected.collect();
        let words = format!("expected {}", in_series(expected.iter().map(String::as_str), "or"));
        Fault::new(fault.location.column - 1, words)
    })?;
    Ok((expression, count_stones(text)?))
}

fn ensure_limits(text: &str) -> Result<(), Fault> {
    let mut open = 0_usize;
    for (place, letter) in text.chars().enumerate() {
        open = (open + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        if place == Formula::MAX_LENGTH {
            return Err(Fault::limit(place, format!("the limit is {} characters", Formula::MAX_LENGTH)));
        } else if open > Formula::MAX_NESTING {
            return Err(Fault::limit(place, format!("the limit is {} brackets in each other", Formula::MAX_NESTING)));
        }
    }
    Ok(())
}

/// The text has been parsed, so a letter that stands alone is a stone.
fn count_stones(text: &str) -> Result<usize, Fault> {
    let is_letter = |place: usize| text.as_bytes().get(place).is_some_and(u8::is_ascii_alphabetic);
    let stands_alone = |&place: &usize| !is_letter(place + 1) && (place == 0 || !is_letter(place - 1));
    let first_place = |stone: &str| text.match_indices(stone).map(|(place, _)| place).find(stands_alone);
    let places = STONES.map(first_place);
    let stones = places.iter().take_while(|place| place.is_some()).count();
    match places[stones..].iter().flatten().next() {
        Some(&place) => {
            Err(Fault::new(place, format!("stones are named in order, and there is no {}", STONES[stones])))
        }
        None if stones < 2 => Err(Fault::new(0, "a formula speaks of two to five stones, named from a")),
        None => Ok(stones),
    }
}
