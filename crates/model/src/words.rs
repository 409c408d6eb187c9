//! Small pieces of English.

/// With a capital and a full stop.
pub fn sentence(clause: impl ToString) -> String {
    let mut text = clause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    // A number that is cut has dots enough.
    if text.ends_with("...") { text } else { text + "." }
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

/// A small number as a word, and any other in digits.
pub(crate) fn number(count: usize) -> String {
    const WORDS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    count.checked_sub(2).and_then(|at| WORDS.get(at)).map_or(count.to_string(), |&word| word.into())
}

/// A fraction as `3`, `2.5` or `11.66...`. It is cut and never rounded, and never cut to look like a whole number.
pub(crate) fn decimal(numerator: u128, denominator: u128) -> String {
    let (whole, mut rest, mut places) = (numerator / denominator, numerator % denominator, String::new());
    while rest > 0 && (places.len() < 2 || places.bytes().all(|digit| digit == b'0')) {
        places += &(10 * rest / denominator).to_string();
        rest = 10 * rest % denominator;
    }
    let (point, more) = (if places.is_empty() { "" } else { "." }, if rest > 0 { "..." } else { "" });
    format!("{whole}{point}{places}{more}")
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
