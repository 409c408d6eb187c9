//! What a picture holds, and how it looks.

use std::path::Path;

use linefree_run::{Error, Result, choice, options};

use super::canvas::Canvas;
use super::marks;

options! {
    /// What a picture holds besides the board, and how it looks.
    pub struct DrawOptions {
        /// What to leave out of the picture.
        #[flag(value = "PARTS", commas = true)]
        pub hide: Vec<PicturePart>,
        /// The inks of the picture; print is black and white.
        #[flag]
        pub style: Style,
        /// Draw the layers of a 3-D board above each other, in perspective.
        #[flag]
        pub stack: bool,
        /// Print a PDF in pages of this size. Puzzles to hand out get A4 unasked.
        #[flag]
        pub paper: Option<Paper>,
        /// A name for the picture, such as that of its source file. It goes into the title of an SVG, a PDF or a page.
        pub name: Option<String>,
        /// Which part of a list the boards of a sheet are, for its caption.
        pub excerpt: Excerpt,
    }
}

impl DrawOptions {
    /// Whether this part is not hidden.
    pub fn shows(&self, part: PicturePart) -> bool {
        !self.hide.contains(&part)
    }

    /// The paper on which puzzles to hand out are printed. With no caption they are a figure, unless a paper is named.
    pub fn paper_for_puzzles(&self) -> Option<Paper> {
        self.paper.or(self.shows(PicturePart::Caption).then_some(Paper::A4))
    }

    /// Refuses a format that has no use for the `paper`.
    pub fn validate_for(&self, format: PictureFormat) -> Result<()> {
        match self.paper {
            Some(paper) if format != PictureFormat::Pdf => {
                Err(Error::Invalid(format!("the paper {paper} does not apply to this picture: only a PDF has pages")))
            }
            _ => Ok(()),
        }
    }

    /// Gives a page of a trace or a puzzle the `style`. Its heading and its help count as its caption.
    pub fn restyle(&self, page: &str) -> String {
        let classes = [(!self.shows(PicturePart::Caption), "uncaptioned"), (self.style == Style::Print, "print")];
        let classes: Vec<&str> = classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect();
        page.replacen("<html class=\"\"", &format!("<html class=\"{}\"", classes.join(" ")), 1)
    }
}

/// A part of a picture that can be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PicturePart {
    /// The caption and the key, which a figure in a paper does without.
    Caption,
    /// The board, without which only its bound or its crystal is drawn.
    Board,
    /// The panel with the windows and boxes of the lower bound.
    Bound,
    /// The panel with the crystal, or on a crystal cell its outlines.
    Crystal,
}

choice!(PicturePart, "a part to hide", Caption = "caption", Board = "board", Bound = "bound", Crystal = "crystal");

/// The inks of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Colours, which also read in grey and for the colour-blind.
    #[default]
    Colour,
    /// Black on white, with grey for dark squares and faint lines.
    Print,
}

impl Style {
    pub(super) fn applied(self, mut canvas: Canvas) -> Canvas {
        if self == Self::Print {
            canvas.shapes = marks::in_print(&canvas.shapes);
            canvas.labels.iter_mut().for_each(|label| label.colour = "#000000");
        }
        canvas
    }
}

choice!(Style, "a style", Colour = "colour" | "color", Print = "print");

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// The width and the height.
    pub(super) fn points(self) -> (f64, f64) {
        if self == Self::A4 { (595.276, 841.89) } else { (612.0, 792.0) }
    }
}

choice!(Paper, "a paper", A4 = "a4", Letter = "letter");

/// Which part of a list a sheet shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Excerpt {
    /// All that there was to draw, as in "12 classes of 92 boards".
    #[default]
    Whole,
    /// The start of a list that was not followed to its end, as in "the first 5 boards".
    First,
    /// A stretch that does not begin at the start.
    Later,
    /// The solutions that go with a sheet of puzzles.
    Answers,
}

/// The kinds of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Vector graphics, with the lettering as text.
    Svg,
    /// Pixels, with lettering that needs no font.
    Png,
    /// A page that needs no network.
    Html,
    /// Vector graphics for print, with the lettering as text.
    Pdf,
    /// LaTeX source, in a file that ends in `.tex`.
    Tikz,
}

impl PictureFormat {
    /// The format that the ending of a file's name stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("html" | "htm") => Ok(Self::Html),
            Some("pdf") => Ok(Self::Pdf),
            Some("tex" | "tikz") => Ok(Self::Tikz),
            _ => Err(Error::Invalid(format!(
                "{}: a picture's name ends in .pdf, .tex, .svg, .png or .html",
                path.display()
            ))),
        }
    }
}
