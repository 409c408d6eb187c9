//! What the name of a value says about it.
//!
//! A name is applied, passed over or refused. Only one that describes a puzzle is passed over:
//! skipping a constraint would solve another problem than the one that the user has.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Key {
    Side,
    Height,
    Width,
    Shape,
    K,
    Torus,
    Stars,
    /// A board in any layout.
    Board,
    Regions,
    Queens,
    Points,
    /// CSPLib's given queens, which count from 0 where its blocked squares count from 1.
    Init,
    Blocked,
    Row,
    Col,
    /// Pairs of a diagonal and its kind.
    Diags,
    DiffDiags,
    SumDiags,
    /// The excluded diagonals of linefree's own JSON.
    Diagonals,
    /// The number of entries in the list of that name.
    Length(&'static str),
    Empty,
    Fixed,
    Avoid,
    Symmetry,
    Solution,
    /// An object whose keys belong to the puzzle round it.
    Group,
    /// The name of the game.
    Variant,
    Describes,
    Unknown,
}

const DESCRIBING: &str = "id uid uuid hash slug key index idx no nr num number date day week month year time timestamp \
    made created updated modified published name title label author authors by creator setter source origin url link \
    path file image img difficulty level grade rating score comment comments note notes description text version format \
    schema seed tag tags category collection license licence copyright palette theme solutions count total unique new \
    solved status layer slice objective elapsed steps attempts";

const CONSTRAINING: &str = "given givens clue clues hint hints block blocks blocked wall walls hole holes obstacle \
    obstacles forbid forbidden exclude excluded banned barred removed fixed placed preplaced prefilled marked marks \
    cross crosses rule rules constraint constraints star stars queen queens knight knights king kings diagonal \
    diagonals wrap torus toroidal touch touching adjacent distance per max min allowed required base \
    avoid avoiding direction directions copies symmetry symmetric periodic boundary topology cylinder";

/// The words of a name in any style: `gridSize`, `grid_size` and `Grid size` are alike.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut was_lower = false;
    for letter in name.chars().take(200) {
        if !letter.is_alphabetic() || was_lower && letter.is_uppercase() {
            words.push(String::new());
        }
        was_lower = letter.is_lowercase();
        words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase().filter(|c| c.is_alphabetic())));
    }
    words
}

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| !word.is_empty() && list.split(' ').any(|known| known == word))
}

/// Whether a name, or a title, has a word that constraints are called by.
pub fn may_constrain(name: &str) -> bool {
    has_word(name, CONSTRAINING)
}

/// Whether a value of this name is never the side of a board.
pub fn identifies(name: &str) -> bool {
    has_word(name, "id date year seed version")
}

/// Whether two names differ at most in their style and their digits.
pub fn same_name(first: &str, second: &str) -> bool {
    words(first).concat() == words(second).concat()
}

impl Key {
    pub fn of(name: &str) -> Self {
        match words(name).concat().replace("colour", "color").as_str() {
            "n" | "size" | "side" | "gridsize" | "boardsize" | "dim" | "dimension" | "order" | "numqueens"
            | "nqueens" | "numberofqueens" | "numregions" | "numcolors" | "regioncount" => Self::Side,
            "height" | "numrows" | "gh" => Self::Height,
            "width" | "numcols" | "gw" => Self::Width,
            "shape" => Self::Shape,
            "k" => Self::K,
            "torus" => Self::Torus,
            "stars" | "numstars" | "numberofstars" | "starcount" | "queensperrow" | "queensperregion" => Self::Stars,
            "board" | "boards" | "grid" | "grids" | "puzzle" | "puzzles" | "problem" | "cells" | "matrix" | "map"
            | "layout" | "fen" => Self::Board,
            "regions" | "region" | "regionmap" | "regiongrid" | "colors" | "colorregions" | "colorgrid"
            | "colormap" | "areas" | "zones" => Self::Regions,
            "q" | "queens" | "columns" | "positions" => Self::Queens,
            "points" | "coordinates" | "coords" | "vectors" => Self::Points,
            "init" => Self::Init,
            "blocks" | "blocked" | "blockedcells" | "blockedsquares" => Self::Blocked,
            "row" => Self::Row,
            "col" => Self::Col,
            "diags" => Self::Diags,
            "diffdiags" => Self::DiffDiags,
            "sumdiags" => Self::SumDiags,
            "diagonals" => Self::Diagonals,
            "m" => Self::Length("row"),
            "numdiags" => Self::Length("diags"),
            "numdiff" => Self::Length("diffdiags"),
            "numsum" => Self::Length("sumdiags"),
            "empty" => Self::Empty,
            "fixed" => Self::Fixed,
            "avoid" => Self::Avoid,
            "symmetry" => Self::Symmetry,
            "solution" | "answer" => Self::Solution,
            "meta" | "metadata" | "info" | "givens" | "options" | "settings" | "constraints" => Self::Group,
            "type" | "kind" | "game" | "variant" | "mode" | "rules" => Self::Variant,
            "regioncolors" | "solutioncount" => Self::Describes,
            _ if has_word(name, DESCRIBING) && !may_constrain(name) => Self::Describes,
            _ => Self::Unknown,
        }
    }
}
