//! From an expression to a condition on one board. A point becomes a term for each axis.
//!
//! Every value is measured as soon as it is made, so none can overflow, and none grows far past the limit of size.

use super::condition::{Comparison, Condition, Term};
use super::syntax::{Expression, Form, Link, Operator};
use super::{Fault, Formula};
use crate::Shape;
use crate::words::counted;

pub(super) fn lower(expression: &Expression, shape: &Shape, torus: bool) -> Result<Condition, Fault> {
    Lowering { shape, torus }.test(expression)
}

enum Value {
    Number(Term),
    Point(Vec<Term>),
    Test(Condition),
}

impl Value {
    fn noun(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Point(_) => "a point",
            Self::Test(_) => "a comparison",
        }
    }

    fn terms(&self) -> &[Term] {
        match self {
            Self::Number(term) => std::slice::from_ref(term),
            Self::Point(terms) => terms,
            Self::Test(_) => &[],
        }
    }

    fn size(&self) -> usize {
        if let Self::Test(test) = self { test.size() } else { self.terms().iter().map(Term::size).sum() }
    }

    fn misplaced(&self, place: usize, wanted: &str) -> Fault {
        Fault::new(place, format!("expected {wanted}, and this is {}", self.noun()))
    }
}

struct Lowering<'a> {
    shape: &'a Shape,
    torus: bool,
}

impl Lowering<'_> {
    fn test(&self, expression: &Expression) -> Result<Condition, Fault> {
        match self.value(expression)? {
            Value::Test(test) => Ok(test),
            other => Err(other.misplaced(expression.place, "a comparison")),
        }
    }

    fn point(&self, expression: &Expression) -> Result<Vec<Term>, Fault> {
        match self.value(expression)? {
            Value::Point(terms) => Ok(terms),
            other => Err(other.misplaced(expression.place, "a point")),
        }
    }

    fn value(&self, Expression { place, form }: &Expression) -> Result<Value, Fault> {
        let (place, axes) = (*place, self.shape.dimensions());
        let tests = |parts: &[Expression]| parts.iter().map(|part| self.test(part)).collect::<Result<_, _>>();
        let value = match form {
            Form::Number(number) => Value::Number(Term::Constant(*number)),
            &Form::Stone(stone) => Value::Point((0..axes).map(|axis| Term::Coordinate { stone, axis }).collect()),
            &Form::Coordinate { stone, axis } if axis < axes => Value::Number(Term::Coordinate { stone, axis }),
            Form::Coordinate { axis, .. } => {
                let words = format!("axes count from 0, so a board of {} has no axis {axis}", self.shape);
                return Err(Fault::new(place, words));
            }
            Form::Dot(arguments) => {
                let vectors = self.vectors(place, "dot", 2, arguments)?;
                let products = vectors[0].iter().zip(&vectors[1]).map(|(u, v)| u.clone().times(v.clone()));
                Value::Number(Term::Sum(products.collect()))
            }
            Form::Det(arguments) => {
                let vectors = self.vectors(place, "det", axes, arguments)?;
                Value::Number(determinant(place, &vectors, &Vec::from_iter(0..axes))?)
            }
            Form::Negated(inner) => negated(inner.place, self.value(inner)?)?,
            Form::Chain(first, links) => {
                links.iter().try_fold(self.value(first)?, |left, link| self.link(left, link))?
            }
            Form::Compared(left, comparison, right) => {
                Value::Test(self.compare(place, self.value(left)?, *comparison, self.value(right)?)?)
            }
            Form::Not(inner) => Value::Test(Condition::Not(self.test(inner)?.into())),
            Form::All(parts) => Value::Test(Condition::All(tests(parts)?)),
            Form::Any(parts) => Value::Test(Condition::Any(tests(parts)?)),
        };
        self.measured(place, value)
    }

    fn measured(&self, place: usize, value: Value) -> Result<Value, Fault> {
        ensure_size(place, value.size())?;
        if value.terms().iter().any(|term| term.magnitude(self.shape) > Term::MAX_MAGNITUDE) {
            return Err(Fault::limit(place, format!("on a board of {} this could pass the limit of 2^62", self.shape)));
        }
        Ok(value)
    }

    fn vectors(
        &self,
        place: usize,
        function: &str,
        wanted: usize,
        arguments: &[Expression],
    ) -> Result<Vec<Vec<Term>>, Fault> {
        if self.torus {
            return Err(Fault::new(place, format!("`{function}` measures lengths, which a torus does not have")));
        } else if arguments.len() != wanted {
            let (shape, vectors, given) = (self.shape, counted(wanted, "vector"), arguments.len());
            return Err(Fault::new(place, format!("on a board of {shape}, `{function}` takes {vectors}, not {given}")));
        }
        arguments.iter().map(|argument| self.point(argument)).collect()
    }

    fn link(&self, left: Value, Link { place, operator, operand }: &Link) -> Result<Value, Fault> {
        let (place, right) = (*place, self.value(operand)?);
        let value = match (operator, left, right) {
            (Operator::Plus, left, right) => sum(place, "add", left, right)?,
            (Operator::Minus, left, right) => sum(place, "subtract", left, negated(operand.place, right)?)?,
            (Operator::Times, Value::Number(left), Value::Number(right)) => Value::Number(left.times(right)),
            (Operator::Times, Value::Number(factor), Value::Point(terms))
            | (Operator::Times, Value::Point(terms), Value::Number(factor)) => {
                Value::Point(terms.into_iter().map(|term| term.times(factor.clone())).collect())
            }
            (Operator::Times, Value::Point(_), Value::Point(_)) => {
                return Err(Fault::new(place, "two points are multiplied by dot(u, v)"));
            }
            (Operator::Remainder, Value::Number(left), Value::Number(right)) => {
                let divisor = right.is_constant().then(|| right.value(&[])).filter(|&divisor| divisor > 0);
                let unfit = || Fault::new(operand.place, "`%` divides by a number above 0 that depends on no stone");
                Value::Number(Term::Remainder(left.into(), divisor.ok_or_else(unfit)?))
            }
            (Operator::Times, left, right) => return Err(mismatch(place, "multiply", &left, &right)),
            (Operator::Remainder, left, right) => return Err(mismatch(place, "divide", &left, &right)),
        };
        self.measured(place, value)
    }

    fn compare(&self, place: usize, left: Value, comparison: Comparison, right: Value) -> Result<Condition, Fault> {
        let differences = match self.measured(place, sum(place, "compare", left, negated(place, right)?)?)? {
            Value::Number(difference) => return Ok(Condition::Compare(difference, comparison)),
            point => point.terms().to_vec(),
        };
        let is_zero = |(difference, &side): (Term, &usize)| match self.torus {
            true => Condition::Congruent(difference, side as i64),
            false => Condition::Compare(difference, Comparison::Equal),
        };
        let equal = Condition::All(differences.into_iter().zip(self.shape.sides()).map(is_zero).collect());
        match comparison {
            Comparison::Equal => Ok(equal),
            Comparison::Unequal => Ok(Condition::Not(equal.into())),
            _ => Err(Fault::new(place, "points are compared only by == and !=")),
        }
    }
}

fn ensure_size(place: usize, size: usize) -> Result<(), Fault> {
    let limit = Formula::MAX_OPERATIONS;
    if size <= limit {
        return Ok(());
    }
    Err(Fault::limit(place, format!("written out in coordinates, this passes the limit of {limit} operations")))
}

fn mismatch(place: usize, verb: &str, left: &Value, right: &Value) -> Fault {
    Fault::new(place, format!("cannot {verb} {} and {}", left.noun(), right.noun()))
}

fn negated(place: usize, value: Value) -> Result<Value, Fault> {
    match value {
        Value::Number(term) => Ok(Value::Number(term.negated())),
        Value::Point(terms) => Ok(Value::Point(terms.into_iter().map(Term::negated).collect())),
        Value::Test(_) => Err(value.misplaced(place, "a number or a point")),
    }
}

fn sum(place: usize, verb: &str, left: Value, right: Value) -> Result<Value, Fault> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => Ok(Value::Number(left.plus(right))),
        (Value::Point(left), Value::Point(right)) => {
            Ok(Value::Point(left.into_iter().zip(right).map(|(left, right)| left.plus(right)).collect()))
        }
        (left, right) => Err(mismatch(place, verb, &left, &right)),
    }
}

/// Of these axes of the vectors, by Laplace's expansion along the first vector.
fn determinant(place: usize, vectors: &[Vec<Term>], axes: &[usize]) -> Result<Term, Fault> {
    let (first, rest) = (&vectors[0], &vectors[1..]);
    if let [axis] = axes {
        return Ok(first[*axis].clone());
    }
    let (mut terms, mut size) = (vec![], 0);
    for (number, &axis) in axes.iter().enumerate() {
        let others = [&axes[..number], &axes[number + 1..]].concat();
        let term = first[axis].clone().times(determinant(place, rest, &others)?);
        size += term.size();
        ensure_size(place, size)?;
        terms.push(if number % 2 == 0 { term } else { term.negated() });
    }
    Ok(Term::Sum(terms))
}
