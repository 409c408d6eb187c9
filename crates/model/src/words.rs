//! Small pieces of English.

/// With a capital and a full stop.
pub fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}

/// A count with its noun, which takes an s unless the count is 1.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = match noun.ends_with(['s', 'x']) {
        _ if count == "1" => "",
        true => "es",
        false => "s",
    };
    format!("{count} {noun}{ending}")
}

/// To two places. Rounding up could pass a whole number, and so seem to prove more.
pub(crate) fn rounded_down(sum: f64) -> f64 {
    (100.0 * sum).floor() / 100.0
}

/// What an answer says before anything else, if its bound does not meet its board.
pub(crate) fn doubt(sought: &str, least: u64, most: u64) -> Option<String> {
    (least != most).then(|| format!("Not proved: {sought} is between {least} and {most}."))
}

/// A list such as `a, b or c`, with this word before its last item.
pub(crate) fn in_series<'a>(items: impl IntoIterator<Item = &'a str>, joint: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => (*only).into(),
        [others @ .., last] => format!("{} {joint} {last}", others.join(", ")),
    }
}
