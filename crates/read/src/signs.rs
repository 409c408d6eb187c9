//! What a letter or a word looks like, wherever it stands.

use itertools::Itertools;

/// The sign of a spreadsheet's empty cell.
pub const BLANK: char = ' ';
/// The sign of a cell that is written `-1`.
pub const MINUS_ONE: char = '−';

/// The signs that may follow the label of a region: a queen, a star and a blocked square.
pub const MARKS: [char; 3] = ['♛', '★', '#'];

/// The signs that boards are commonly drawn with, whether or not their meaning is fixed.
const SIGNS: &str = "QqOoXx01.-_*+#·♛♕👑●○⚫⚪";

pub fn is_sign(letter: char) -> bool {
    SIGNS.contains(letter)
}

/// Whether this is a letter that boards are not drawn with.
pub fn is_foreign(letter: char) -> bool {
    letter.is_alphabetic() && !is_sign(letter)
}

/// The words of a text, in lower case.
pub fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub fn is_date(word: &str) -> bool {
    let day = word.split(['T', ' ']).next().unwrap_or(word);
    let is_short = |part: &str| part.parse().is_ok_and(|number: u8| (1..=31).contains(&number));
    let is_year = |part: &str| part.parse().is_ok_and(|year: u16| (1900..2200).contains(&year));
    match day.splitn(3, ['-', '/', '.']).collect_tuple() {
        Some((first, middle, last)) => {
            is_short(middle) && (is_year(first) && is_short(last) || is_short(first) && is_year(last))
        }
        None => false,
    }
}

/// The board of a record, and the fields that chess programs add.
pub fn fen_parts(record: &str) -> (&str, &str) {
    let record = record.trim().trim_matches(['"', '\'', ',', ';']);
    record.split_once([' ', '\t']).unwrap_or((record, ""))
}

pub fn is_fen(record: &str) -> bool {
    let board = fen_parts(record).0;
    let allowed = |letter: char| letter.is_ascii_digit() || "/qkrbnp".contains(letter.to_ascii_lowercase());
    // Rows of labels, or of zeros and ones, may be joined by slashes too.
    let n = board.matches('/').count() + 1;
    let is_spelled_out = board.split('/').all(|rank| rank.len() == n || rank.starts_with('0')) && !board.contains('Q');
    n > 1 && board.chars().all(allowed) && !is_spelled_out && !is_date(board)
}
