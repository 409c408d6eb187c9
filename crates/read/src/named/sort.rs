//! Sorts a record's values: those that bear on its problem, those that hold further puzzles, and those to pass over.

use linefree_run::Result;

use crate::context::Context;
use crate::keys::{Key, may_constrain};
use crate::signs::{is_date, words_of};
use crate::source::is_number;
use crate::text::{Field, Notation, Scanner, holds_objects};

/// The most values that bear on one problem. Every known name together comes to fewer.
const MAX_VALUES: usize = 100;

/// The names of games whose rules are ours.
const OUR_GAMES: [&str; 9] =
    ["n", "queen", "queens", "nqueens", "linkedin", "regions", "classic", "standard", "puzzle"];

pub struct Sorted<'a> {
    pub own: Vec<Field<'a>>,
    /// The text of objects, or of lists of them.
    pub puzzles: Vec<&'a str>,
}

pub fn sort<'a>(context: &Context<'a>, fields: Vec<Field<'a>>) -> Result<Sorted<'a>> {
    let mut sorted = Sorted { own: vec![], puzzles: vec![] };
    for field in fields {
        let mut scanner = Scanner::new(context.source, field.value);
        if field.key == Key::Group && scanner.at_object() && !is_skipped(context, field) {
            let members = scanner.object()?.into_iter().map(|(name, value)| Field::new(name, value, Notation::Object));
            members.into_iter().try_for_each(|member| sorted.add(context, member))?;
        } else {
            sorted.add(context, field)?;
        }
    }
    Ok(sorted)
}

impl<'a> Sorted<'a> {
    fn add(&mut self, context: &Context<'a>, field: Field<'a>) -> Result<()> {
        let is_skipped = is_skipped(context, field);
        if !is_skipped && holds_puzzles(context, field) {
            self.puzzles.push(field.value);
        } else if let Some(key) = key_by_value(context, field).filter(|_| !is_skipped) {
            if self.own.len() == MAX_VALUES {
                return Err(context.source.error_at(field.name, format!("a puzzle has at most {MAX_VALUES} values")));
            }
            self.own.push(Field { key, ..field });
        } else if matches!(field.key, Key::Describes | Key::Unknown | Key::Variant | Key::Group) || !is_void(field) {
            context.pass_over(field.name);
        }
        Ok(())
    }
}

fn is_skipped(context: &Context, field: Field) -> bool {
    context.options.skip_keys.iter().any(|name| name.eq_ignore_ascii_case(field.name))
}

fn holds_puzzles(context: &Context, field: Field) -> bool {
    let gives_board = |&(name, value): &(&str, &str)| match Field::new(name, value, Notation::Object) {
        member if matches!(member.key, Key::Side | Key::Shape) => true,
        member if matches!(member.key, Key::Board | Key::Regions) => !is_number(member.word()),
        member => member.is_list() && field.key != Key::Unknown || holds_objects(context.source, value),
    };
    let mut scanner = Scanner::new(context.source, field.value);
    scanner.eat("[");
    let may_hold = matches!(field.key, Key::Board | Key::Describes | Key::Unknown | Key::Group | Key::Variant);
    may_hold
        && holds_objects(context.source, field.value)
        && (field.name.is_empty()
            || field.notation == Notation::Assignment && field.key != Key::Describes && !may_constrain(field.name)
            || scanner.object().is_ok_and(|members| members.iter().any(gives_board)))
}

/// Whether a value says that there is nothing of its kind.
fn is_void(field: Field) -> bool {
    let is_empty = field.value.chars().all(|letter| "[](){}\"'` \n\t".contains(letter));
    is_empty || matches!(field.value, "null" | "None")
}

/// What a value is, by its name and by its form. `None` if it can be passed over.
fn key_by_value(context: &Context, field: Field) -> Option<Key> {
    let (word, is_list) = (field.word(), field.is_list());
    let mut inside = Scanner::new(context.source, field.value);
    let is_object = inside.at_object();
    let is_matrix = !is_object && inside.eat("[") && inside.rest().starts_with('[');
    let is_size = !is_list && word.parse::<linefree_model::Shape>().is_ok() && word.len() < 12;
    let name = field.name.to_ascii_lowercase();
    let is_text =
        !is_list && !word.contains(|letter: char| letter.is_ascii_digit()) && !word.eq_ignore_ascii_case("true");
    match field.key {
        // An empty list of blocked squares still has a length to be held to.
        Key::Row | Key::Col | Key::Diags | Key::DiffDiags | Key::SumDiags | Key::Blocked | Key::Init if is_list => {
            Some(field.key)
        }
        Key::Board if is_list && is_void(field) && field.notation == Notation::Assignment => Some(Key::Board),
        _ if is_void(field) => None,
        Key::Describes if is_matrix && !name.contains("col") && !name.contains("pal") => Some(Key::Unknown),
        Key::Describes => None,
        Key::Points if !is_list => Some(Key::Unknown),
        // A rule in words, which the options have put in ours.
        Key::Unknown if name == "rule" && !is_list && !context.options.avoid.is_empty() => None,
        Key::Unknown if is_size && name == "rows" => Some(Key::Height),
        Key::Unknown if is_size && name == "cols" => Some(Key::Width),
        Key::Queens if is_size && name == "columns" && word.len() < 4 => Some(Key::Width),
        Key::Queens | Key::Regions if is_size && word.len() < 4 => Some(Key::Side),
        Key::Board if is_size && !is_number(word) && word.starts_with(|digit| ('2'..='9').contains(&digit)) => {
            Some(Key::Side)
        }
        Key::Board | Key::Solution if is_size && word.len() < 4 => None,
        Key::Solution if is_object || is_text && !word.contains('.') => None,
        // A list of colours, or a table of them by label, is the palette.
        Key::Regions
            if name.starts_with("colo") && (is_object || !is_matrix && is_list && field.value.contains('#')) =>
        {
            None
        }
        Key::Variant if !is_list && words_of(word).all(|word| OUR_GAMES.contains(&word.as_str())) && is_text => None,
        Key::Variant | Key::Group => Some(Key::Unknown),
        Key::Unknown
            if !may_constrain(field.name)
                && (is_text && !may_constrain(word) || is_date(word) || word.starts_with("http")) =>
        {
            None
        }
        key => Some(key),
    }
}
