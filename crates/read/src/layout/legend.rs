//! What each sign of a drawing means.
//!
//! That can depend on the rest of the grid. Dots are padding where there are zeros, and blank cells
//! are where empty ones have a sign. A sign with no meaning of its own gets one only where a single
//! part is left for it: the `x` of `xxQx` can only be an empty square.

use linefree_run::Result;

use super::Hints;
use crate::context::Context;
use crate::signs::{BLANK, MINUS_ONE};
use crate::symbols::Meaning;
use crate::text::{Row, Table};
use crate::{Puzzle, quote};

/// No drawing has more different signs, so the count stops there.
const MAX_SIGNS: usize = 64;

const COLOURS: [[char; 2]; 8] =
    [['X', 'O'], ['B', 'W'], ['R', 'Y'], ['●', '○'], ['⚫', '⚪'], ['🔴', '🟡'], ['1', '2'], ['1', MINUS_ONE]];
/// The signs that are a stone where nothing else is, and those that are an empty cell where nothing else is.
const STONE_LIKE: &str = "xX×*@■█○⚫⚪BW";
const EMPTY_LIKE: &str = "+┼□⬜•";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A queen, a stone, or a stone of the first colour.
    Piece,
    /// A stone of the second colour.
    Rival,
    Empty,
    /// A blocked square, or a fixed stone.
    Barred,
    Padding,
}

struct Sign<'a> {
    letter: char,
    count: usize,
    /// Where it first stands.
    place: &'a str,
    role: Option<Role>,
    puzzle: Option<Puzzle>,
    /// Whether the user gave its meaning.
    is_named: bool,
}

impl Sign<'_> {
    fn name(&self) -> &str {
        if self.letter == MINUS_ONE { "-1" } else { self.place.get(..self.letter.len_utf8()).unwrap_or("") }
    }

    fn is_drawn_empty(&self) -> bool {
        self.role == Some(Role::Empty) && self.letter != BLANK
    }
}

pub struct Legend<'a> {
    signs: Vec<Sign<'a>>,
    /// The meanings that were deduced, in words.
    pub deduced: Vec<String>,
}

impl<'a> Legend<'a> {
    /// Counts the signs of the first so many cells, and gives them their usual meanings and the user's.
    pub fn of(context: &Context, table: &Table<'a>, cells: usize) -> Self {
        let mut signs: Vec<Sign> = vec![];
        let _ = table.rows().flat_map(Row::signs).take(cells).try_for_each(|(letter, place)| {
            match signs.iter_mut().find(|sign| sign.letter == letter) {
                Some(sign) => sign.count += 1,
                None => {
                    let named = context.options.symbols.meaning(letter);
                    let (role, puzzle) = part(named, letter);
                    signs.push(Sign { letter, count: 1, place, role, puzzle, is_named: named.is_some() });
                }
            }
            (signs.len() < MAX_SIGNS).then_some(())
        });
        Self { signs, deduced: vec![] }
    }

    fn count(&self, test: impl Fn(&Sign) -> bool) -> usize {
        self.signs.iter().filter(|sign| test(sign)).map(|sign| sign.count).sum()
    }

    pub fn total(&self, role: Role) -> usize {
        self.count(|sign| sign.role == Some(role))
    }

    /// Whether a third of the cells are signs that only a drawing has.
    pub fn is_mostly_drawn(&self) -> bool {
        let is_drawn = |sign: &Sign| {
            let is_usual = sign.role.is_some() && !sign.letter.is_ascii_digit() && sign.letter != BLANK;
            is_usual || "xX*+".contains(sign.letter)
        };
        3 * self.count(is_drawn) >= self.count(|sign| sign.letter != BLANK)
    }

    /// Whether more signs have no meaning than a drawing has parts for: a piece, a rival, an empty and a barred cell.
    pub fn is_foreign(&self) -> bool {
        self.signs.iter().filter(|sign| sign.role.is_none()).count() > 4
    }

    pub fn has_blanks(&self) -> bool {
        self.count(|sign| sign.letter == BLANK) > 0
    }

    /// Whether a digit stands beside pieces that are drawn otherwise, as the label of a row would.
    pub fn is_mixed(&self) -> bool {
        self.count(|sign| sign.letter == '1') > 0 && self.puzzle().is_some() && self.colours().is_none()
    }

    /// The puzzle that the signs belong to, if they say.
    pub fn puzzle(&self) -> Option<Puzzle> {
        self.signs.iter().find_map(|sign| sign.puzzle)
    }

    pub fn colours(&self) -> Option<[&str; 2]> {
        let name = |role| self.signs.iter().find(|sign| sign.role == Some(role)).map(Sign::name);
        Some([name(Role::Piece)?, name(Role::Rival)?])
    }

    /// The cells of a row with their places, less the padding.
    pub fn cells(&self, row: Row<'a>) -> impl Iterator<Item = (Role, &'a str)> + use<'a, '_> {
        let role = |letter| self.signs.iter().find(|sign| sign.letter == letter).and_then(|sign| sign.role);
        row.signs()
            .filter_map(move |(letter, place)| Some((role(letter).filter(|role| *role != Role::Padding)?, place)))
    }

    /// Gives every sign a meaning, or names the first that is in doubt.
    pub fn settle(&mut self, table: &Table<'a>, hints: &Hints) -> Result<()> {
        let has_queens = self.count(|sign| sign.puzzle == Some(Puzzle::Queens)) > 0;
        if has_queens {
            let stones = self.signs.iter_mut().filter(|sign| sign.puzzle == Some(Puzzle::Stones) && !sign.is_named);
            stones.for_each(|sign| (sign.role, sign.puzzle) = (None, None));
        } else {
            self.find_colours();
        }
        self.deduce(has_queens, hints);
        if let Some(sign) = self.signs.iter().find(|sign| sign.role.is_none()) {
            let name = sign.name();
            let cause = match sign.letter {
                char::REPLACEMENT_CHARACTER => "a cell is in another encoding than UTF-8; save the file in that".into(),
                _ => format!(
                    "{} is not a symbol of this board; say what it means with {}, which is queen, \
                     stone, empty, blocked or fixed",
                    quote(name),
                    table.source.setting("symbols", format!("'{}=MEANING'", name.escape_debug()))
                ),
            };
            return Err(table.source.error_at(sign.place, cause));
        } else if has_queens && self.count(|sign| sign.puzzle == Some(Puzzle::Stones)) > 0 {
            return Err(table.source.error("this grid holds both queens and stones"));
        }
        self.find_padding(table)
    }

    fn find_colours(&mut self) {
        let colour_of =
            |sign: &Sign, pair: [char; 2]| pair.iter().position(|colour| sign.letter.eq_ignore_ascii_case(colour));
        let has_both = |pair: &[char; 2]| {
            [0, 1].into_iter().all(|at| self.signs.iter().any(|sign| colour_of(sign, *pair) == Some(at)))
        };
        let Some(pair) = COLOURS.into_iter().find(has_both) else { return };
        let mut named = self.signs.iter().filter(|sign| sign.is_named && colour_of(sign, pair).is_some()).peekable();
        if named.peek().is_some() {
            // Once one colour is chosen, the other is no stone just because it usually is.
            let is_chosen = named.any(|sign| sign.role == Some(Role::Piece));
            let others = self.signs.iter_mut().filter(|sign| !sign.is_named && colour_of(sign, pair).is_some());
            return others.filter(|_| is_chosen).for_each(|sign| (sign.role, sign.puzzle) = (None, None));
        }
        for sign in &mut self.signs {
            match colour_of(sign, pair) {
                Some(at) => (sign.role, sign.puzzle) = (Some([Role::Piece, Role::Rival][at]), Some(Puzzle::Stones)),
                // A stone of neither colour.
                None if sign.role != Some(Role::Empty) => sign.role = None,
                None => {}
            }
        }
    }

    fn deduce(&mut self, has_queens: bool, hints: &Hints) {
        let (pieces, cells) = (self.total(Role::Piece), self.count(|sign| sign.letter != BLANK));
        let draws_empty = self.count(|sign| sign.is_drawn_empty()) > 0;
        let names_stone = !has_queens && self.count(|sign| sign.is_named && sign.role == Some(Role::Piece)) > 0;
        let mut unknown = self.signs.iter_mut().filter(|sign| sign.role.is_none());
        let (Some(sign), None) = (unknown.next(), unknown.next()) else { return };
        let fills = has_queens && 2 * sign.count >= cells && !sign.letter.is_numeric() && sign.letter != '\u{fffd}';
        let (pieces_like, piece) = match hints.puzzle {
            Some(Puzzle::Queens) if hints.is_answer => (STONE_LIKE, "a queen or a star"),
            Some(Puzzle::Queens) if hints.has_stars => ("*", "a star"),
            Some(Puzzle::Queens) => ("", ""),
            _ => (STONE_LIKE, "a stone"),
        };
        let (role, meaning) =
            if pieces > 0 && !draws_empty && (fills || names_stone || EMPTY_LIKE.contains(sign.letter)) {
                (Role::Empty, "empty")
            } else if pieces == 0 && !has_queens && pieces_like.contains(sign.letter) {
                (Role::Piece, piece)
            } else {
                return;
            };
        sign.role = Some(role);
        self.deduced.push(format!("{} as {meaning}", quote(sign.name())));
    }

    /// The sign that was taken for a stone although it has no meaning of its own.
    pub fn guessed_piece(&self) -> Option<&str> {
        let is_guess = |sign: &&Sign| sign.role == Some(Role::Piece) && sign.puzzle.is_none() && sign.letter != '1';
        self.signs.iter().find(is_guess).map(Sign::name)
    }

    fn find_padding(&mut self, table: &Table<'a>) -> Result<()> {
        let has_zeros = self.count(|sign| sign.letter == '0' && !sign.is_named) > 0;
        let is_dot = |sign: &Sign| has_zeros && sign.is_drawn_empty() && sign.letter != '0' && !sign.is_named;
        if let Some(dot) = self.signs.iter().find(|sign| is_dot(sign)) {
            let stands_alone =
                table.rows().any(|row| row.lone_word().is_none() && row.words().any(|word| word == dot.name()));
            if stands_alone || self.total(Role::Piece) == 0 {
                let cause = format!(
                    "both `0` and {} are drawn as cells; say what `0` means, as in {} or {}",
                    quote(dot.name()),
                    table.source.setting("symbols", "0=stone"),
                    table.source.setting("symbols", "0=empty")
                );
                return Err(table.source.error_at(dot.place, cause));
            }
        }
        let draws_empty = self.count(|sign| sign.is_drawn_empty()) > 0;
        for sign in self.signs.iter_mut().filter(|sign| is_dot(sign) || sign.letter == BLANK && draws_empty) {
            sign.role = Some(Role::Padding);
        }
        Ok(())
    }

    /// Two colours with no empty cell are a game that has filled its board, or else one of them is the empty cell.
    pub fn refuse_background(&self, table: &Table, has_other_rules: bool) -> Result<()> {
        let Some([first, second]) = self.colours().filter(|_| self.total(Role::Empty) == 0) else { return Ok(()) };
        if self.total(Role::Piece).abs_diff(self.total(Role::Rival)) <= 1 && !has_other_rules {
            return Ok(());
        }
        let [one, other] = [first, second].map(|sign| table.source.setting("symbols", format!("{sign}=stone")));
        let cause = format!(
            "`{first}` and `{second}` may be two colours, or one of them may be the empty cell; \
             say which is the stone, with {one} or {other}, or check each in turn"
        );
        Err(table.source.error_at(table.row(0).text, cause))
    }

    /// Refuses a board of two colours as a problem to solve.
    pub fn refuse_colours(&self, table: &Table) -> Result<()> {
        let Some([first, second]) = self.colours() else { return Ok(()) };
        let place = self.signs.iter().rfind(|sign| sign.name() == first || sign.name() == second);
        let cause = format!(
            "`{first}` and `{second}` are stones of two colours, which can be checked but not solved; \
             choose one, as in {}",
            table.source.setting("symbols", format!("'{first}=empty,{second}=stone'"))
        );
        Err(table.source.error_at(place.map_or("", |sign| sign.place), cause))
    }
}

fn part(named: Option<Meaning>, letter: char) -> (Option<Role>, Option<Puzzle>) {
    let usual = match letter {
        'Q' | 'q' | '♛' | '♕' | '👑' | '★' | '☆' | '⭐' => Some(Meaning::Queen),
        'O' | 'o' | '●' => Some(Meaning::Stone),
        '.' | '·' | '_' | '-' | '0' | BLANK => Some(Meaning::Empty),
        _ => None,
    };
    match (named.or(usual), letter) {
        (Some(Meaning::Queen), _) => (Some(Role::Piece), Some(Puzzle::Queens)),
        (Some(Meaning::Stone), _) => (Some(Role::Piece), Some(Puzzle::Stones)),
        (Some(Meaning::Blocked), _) => (Some(Role::Barred), Some(Puzzle::Queens)),
        (Some(Meaning::Fixed), _) => (Some(Role::Barred), Some(Puzzle::Stones)),
        (Some(Meaning::Empty), _) => (Some(Role::Empty), None),
        (None, '1') => (Some(Role::Piece), None),
        (None, '#') => (Some(Role::Barred), None),
        (None, _) => (None, None),
    }
}
