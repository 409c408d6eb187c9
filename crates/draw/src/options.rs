//! What a picture holds, and how it looks.

use std::path::Path;
use std::str::FromStr;

use linefree_run::{Error, Result};

use super::canvas::Canvas;
use super::marks;

/// What a picture holds besides the board, and how it looks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// A name for the picture, such as that of its source file. It goes into the title of an SVG, a PDF or a page.
    pub name: Option<String>,
    /// Leave out the caption and the key, as for a figure that gets its caption from a paper.
    pub hide_caption: bool,
    /// Leave out the panel with the windows and boxes of the lower bound.
    pub hide_bound: bool,
    /// Leave out the panel with the crystal, or on a crystal cell its outlines.
    pub hide_crystal: bool,
    /// Leave out the board, so that only its bound or its crystal is drawn.
    pub hide_board: bool,
    /// In colour, or in black and white.
    pub style: Style,
    /// Draw the layers of a 3-D board above each other, in perspective. Any other board is refused.
    pub stack: bool,
    /// Which part of a list the boards of a sheet are, for its caption.
    pub excerpt: Excerpt,
}

impl DrawOptions {
    /// Leaves out a part by its name: `caption`, `board`, `bound` or `crystal`.
    pub fn hide(&mut self, part: &str) -> Result<()> {
        *match part.trim().to_ascii_lowercase().as_str() {
            "caption" => &mut self.hide_caption,
            "board" => &mut self.hide_board,
            "bound" => &mut self.hide_bound,
            "crystal" => &mut self.hide_crystal,
            _ => {
                return Err(Error::Invalid(format!(
                    "a part to hide is caption, board, bound or crystal, not `{part}`"
                )));
            }
        } = true;
        Ok(())
    }

    /// Gives a page of a trace or a puzzle the `style`, and with
    /// `hide_caption` hides its heading and its help.
    pub fn restyle(&self, page: &str) -> String {
        let classes = [(self.hide_caption, "uncaptioned"), (self.style == Style::Print, "print")];
        let classes: Vec<&str> = classes.iter().filter(|(applies, _)| *applies).map(|(_, class)| *class).collect();
        page.replacen("<html class=\"\"", &format!("<html class=\"{}\"", classes.join(" ")), 1)
    }
}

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

impl FromStr for Style {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "colour" | "color" => Ok(Self::Colour),
            "print" => Ok(Self::Print),
            _ => Err(Error::Invalid(format!("a style is colour or print, not `{name}`"))),
        }
    }
}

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
    /// Vector graphics for print, with the lettering as outlines.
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
