//! Rows of symbols, and the boards that they draw.
//!
//! What a symbol means can depend on the rest of the grid: dots are padding where there are
//! zeros, and a spreadsheet's empty cells are padding where empty squares have a symbol. So the
//! rows are gathered first, a byte for each symbol, and read as a whole.

use linefree_model::Shape;
use linefree_model::queens::{QueensProblem, Square};
use linefree_model::stones::StonesProblem;

use super::source::{is_number, whole_float};
use super::{Document, Documents, Puzzle, ReadOptions, Source, quote};
use crate::Result;

/// A spreadsheet's empty cell.
const BLANK: u8 = b' ';

fn symbol(letter: char) -> Option<u8> {
    match letter {
        'Q' | 'q' | '♛' | '♕' => Some(b'Q'),
        'O' | 'o' | '●' => Some(b'O'),
        '.' | '·' | '_' | '-' => Some(b'.'),
        '#' | '0' | '1' => Some(letter as u8),
        _ => None,
    }
}

pub(super) fn is_drawing(text: &str) -> bool {
    text.chars().all(|letter| letter == ' ' || symbol(letter).is_some())
}

/// Whether a line is prose. A row with a bad cell or a note beside it is not, so it is refused, not skipped.
pub(super) fn is_title(line: &str) -> bool {
    let foreign = |letter: &char| letter.is_alphabetic() && symbol(*letter).is_none();
    // Rows may be very long, and nearly all are ruled out by their bytes alone.
    if line.bytes().all(|byte| byte < b'A' || b"OQ".contains(&byte)) {
        return false;
    }
    let Some(first) = line.chars().find(foreign) else { return false };
    if line.starts_with("//") || line.strip_prefix("# ").is_some_and(|text| text.starts_with(|c| foreign(&c))) {
        return true;
    }
    let is_data = |word: &str| !word.is_empty() && (is_drawing(word) || is_number(word));
    let words = || line.split([' ', ',', ';', '\t', '|', '"']).filter(|word| !word.trim_matches('-').is_empty());
    let has_row = words().any(|word| word.len() > 2 && is_drawing(word) && !word.trim_matches('#').is_empty());
    let has_cell = line.split([',', ';', '\t']).any(|field| is_data(field.trim().trim_matches('"')));
    let mostly_words = 2 * words().filter(|word| is_data(word)).count() <= words().count();
    let drawn = line.chars().filter(|&letter| symbol(letter).is_some() && letter != '-').count();
    let mostly_letters = 2 * line.chars().filter(foreign).count() > drawn;
    let varied = line.chars().filter(foreign).any(|letter| !letter.eq_ignore_ascii_case(&first));
    let has_word = line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() >= 3);
    varied && has_word && mostly_letters && mostly_words && !has_row && !has_cell
}

struct Row<'a> {
    place: &'a str,
    symbols: Box<[u8]>,
    /// Whether a blank line comes before it.
    parted: bool,
}

pub(super) struct SymbolRows<'a> {
    source: &'a Source,
    rows: Vec<Row<'a>>,
    parted: bool,
}

impl<'a> SymbolRows<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, rows: vec![], parted: true }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| row.symbols.iter().all(|&symbol| symbol == BLANK))
    }

    /// Notes a blank line.
    pub fn part(&mut self) {
        self.parted = true;
    }

    pub fn push_row(&mut self, fields: &[&'a str]) -> Result<()> {
        let mut symbols = Vec::with_capacity(fields.iter().map(|field| field.len()).sum());
        for field in fields {
            if field.is_empty() {
                symbols.push(BLANK);
            } else if let Some(bit @ 0..=1) = whole_float(field).filter(|_| fields.len() > 1) {
                symbols.push(b'0' + bit as u8);
                continue;
            }
            for (at, letter) in field.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
                symbols.push(symbol(letter).ok_or_else(|| {
                    let found = quote(&field[at..at + letter.len_utf8()]);
                    let known = "Q is a queen, O or 1 a stone, . or 0 empty, # blocked or fixed";
                    self.source.error_at(field, format!("{found} is not a symbol of a board ({known})"))
                })?);
            }
        }
        let place = fields.first().copied().unwrap_or("");
        self.rows.push(Row { place, symbols: symbols.into(), parted: std::mem::take(&mut self.parted) });
        Ok(())
    }

    fn holds(&self, symbol: u8) -> bool {
        self.rows.iter().any(|row| row.symbols.contains(&symbol))
    }

    fn drop_padding(&mut self) -> Result<()> {
        let zeros = self.holds(b'0');
        if !(zeros && self.holds(b'.') || self.holds(BLANK) && (zeros || self.holds(b'.'))) {
            return Ok(());
        }
        let mut parted = false;
        for row in &mut self.rows {
            let inner = row.symbols.trim_ascii();
            if inner.contains(&BLANK) {
                return Err(self.source.error_at(row.place, "a cell of this row is blank, and others are drawn empty"));
            }
            row.symbols = inner.iter().copied().filter(|&symbol| !zeros || symbol != b'.').collect();
            row.parted |= parted;
            parted = row.symbols.is_empty();
        }
        self.rows.retain(|row| !row.symbols.is_empty());
        Ok(())
    }

    fn puzzle(&self, shaped: bool, options: &ReadOptions) -> Result<Puzzle> {
        let n = self.rows.len();
        let square = self.rows.iter().all(|row| row.symbols.len() == n);
        let ones = || self.rows.iter().flat_map(|row| &row.symbols).filter(|&&symbol| symbol == b'1').count();
        match (self.holds(b'Q'), self.holds(b'O'), options.puzzle) {
            (true, true, _) => Err(self.source.error("this grid holds both queens and stones")),
            (true, false, _) => Ok(Puzzle::Queens),
            (false, true, _) => Ok(Puzzle::Stones),
            (false, false, Some(puzzle)) => Ok(puzzle),
            _ if shaped || options.k.is_some() || !square => Ok(Puzzle::Stones),
            _ if ones() == 0 => Ok(Puzzle::Queens),
            _ if ones() == n && n > 3 => Err(self.source.error(format!(
                "{n} ones on {n}x{n} may be queens or stones; give --puzzle queens or --puzzle stones"
            ))),
            _ => Ok(Puzzle::Stones),
        }
    }

    pub fn documents(mut self, shape: Option<Shape>, options: &ReadOptions) -> Result<Documents<'a>> {
        self.drop_padding()?;
        if self.rows.is_empty() {
            return Err(self.source.error("there is no board in it, in any known format"));
        }
        options.refuse_base(self.source)?;
        if self.puzzle(shape.is_some(), options)? == Puzzle::Stones {
            return Ok(Documents::one(Document::Stones(self.stones(shape)?)));
        }
        let mut done = 0;
        Ok(Documents::boards(std::iter::from_fn(move || {
            let rest = self.rows.get(done..).filter(|rest| !rest.is_empty())?;
            done += rest[0].symbols.len();
            Some(self.queens(rest))
        })))
    }

    fn check_widths(&self, rows: &[Row], width: usize, standard: &str) -> Result<()> {
        match rows.iter().find(|row| row.symbols.len() != width) {
            Some(row) => {
                let cause = format!("this row has {} cells, and {standard} has {width}", row.symbols.len());
                Err(self.source.error_at(row.place, cause))
            }
            None => Ok(()),
        }
    }

    /// The board at the start of `rows`. It is square, so its first row gives its height.
    fn queens(&self, rows: &[Row]) -> Result<QueensProblem> {
        let n = rows[0].symbols.len();
        let own = &rows[..n.min(rows.len())];
        self.check_widths(own, n, "the first")?;
        let parted = own.iter().skip(1).filter(|row| row.parted).count();
        let runs_on = rows.get(n).is_some_and(|next| !next.parted);
        if own.len() < n || n == 0 || runs_on || rows.len() > n && (1..n - 1).contains(&parted) {
            let height = if own.len() < n { own.len() } else { 1 + rows[1..].iter().take_while(|r| !r.parted).count() };
            let cause = format!("a queens board is square, and this one has {height} rows of {n} cells");
            return Err(self.source.error_at(rows[0].place, cause));
        }
        let mut problem = QueensProblem::new(n)?;
        for (row, drawn) in (0..).zip(own) {
            for (column, symbol) in (0..).zip(&drawn.symbols) {
                match symbol {
                    b'Q' | b'1' => problem.queens.push(Square { row, column }),
                    b'#' => problem.blocked.push(Square { row, column }),
                    _ => {}
                }
            }
        }
        Ok(problem)
    }

    /// The shape that blank lines suggest.
    fn layers(&self) -> Result<Shape> {
        let width = self.rows[0].symbols.len();
        self.check_widths(&self.rows, width, "the first")?;
        let layers: Vec<&[Row]> = self.rows.chunk_by(|_, next| !next.parted).collect();
        let height = layers[0].len();
        if let Some(odd) = layers.iter().find(|layer| layer.len() != height) {
            let cause = format!("this layer has {} rows, and the first has {height}", odd.len());
            return Err(self.source.error_at(odd[0].place, cause));
        }
        let shape = match (layers.len(), height) {
            (1, 1) => Shape::new([width]),
            (1, _) => Shape::new([height, width]),
            (count, 1) => {
                let advice = format!("start the file with `shape {count}x{width}` or `shape {count}x1x{width}`");
                let cause = format!("these may be layers of one row, or double-spaced rows; {advice}");
                return Err(self.source.error_at(layers[1][0].place, cause));
            }
            (count, _) => Shape::new([count, height, width]),
        };
        shape.map_err(|cause| self.source.error(cause.0))
    }

    fn stones(&self, stated: Option<Shape>) -> Result<StonesProblem> {
        let blank_edge =
            |edge: fn(&[u8]) -> Option<&u8>| self.rows.iter().all(|row| edge(&row.symbols) == Some(&BLANK));
        let blank_row = self.rows.iter().any(|row| row.symbols.trim_ascii().is_empty());
        if stated.is_none() && (blank_row || blank_edge(<[u8]>::first) || blank_edge(<[u8]>::last)) {
            return Err(self.source.error("a blank row or column may be a margin; write empty cells as `.`"));
        }
        let shape = stated.map_or_else(|| self.layers(), Ok)?;
        let width = shape.sides()[shape.dimensions() - 1];
        self.check_widths(&self.rows, width, &format!("a row of {shape}"))?;
        if shape.volume() != self.rows.len().checked_mul(width) {
            return Err(self.source.error(format!("{} rows of {width} do not make a box of {shape}", self.rows.len())));
        }
        let mut problem = StonesProblem::new(shape, StonesProblem::DEFAULT_K)?;
        for (index, symbol) in self.rows.iter().flat_map(|row| &row.symbols).enumerate() {
            match symbol {
                b'O' | b'1' => {}
                b'#' => problem.fixed.push(problem.shape.cell(index)),
                _ => problem.empty.push(problem.shape.cell(index)),
            }
        }
        Ok(problem)
    }
}
