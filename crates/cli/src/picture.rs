//! The `-o` option of the solving commands, and the options that shape a picture.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use linefree::draw::{DrawOptions, Drawing, Excerpt, MAX_BOARDS, PictureFormat, Style, puzzle_page};
use linefree::queens::QueensProblem;
use linefree::{Budget, Report};

use crate::exit::{Outcome, refuse, refuse_options};
use crate::output::remark;
use crate::saving;
use crate::session::Session;

#[derive(Args, Clone)]
pub struct Look {
    /// What to leave out of the picture
    #[arg(long, value_name = "PARTS", value_delimiter = ',', requires = "output", ignore_case = true,
        value_parser = ["caption", "board", "bound", "crystal"])]
    hide: Vec<String>,
    /// The inks of the picture; print is black and white [default: colour]
    #[arg(long, requires = "output", ignore_case = true, value_parser = style())]
    style: Option<Style>,
    /// Draw the layers of a 3-D board above each other, in perspective
    #[arg(long, requires = "output")]
    stack: bool,
}

fn style() -> impl TypedValueParser<Value = Style> {
    let names = [PossibleValue::new("colour").alias("color"), PossibleValue::new("print")];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Style>())
}

impl Look {
    pub fn options(&self) -> Outcome<DrawOptions> {
        let mut options = DrawOptions::default();
        (options.style, options.stack) = (self.style.unwrap_or_default(), self.stack);
        self.hide.iter().try_for_each(|part| options.hide(part))?;
        Ok(options)
    }

    /// The same for a page on which something is played.
    pub fn options_of_page(&self) -> Outcome<DrawOptions> {
        let options = self.options()?;
        refuse_options(&[("--stack", options.stack), ("--hide board", options.hide_board)], "to this page")?;
        Ok(options)
    }
}

#[derive(Args)]
pub struct Picture {
    /// Also draw the result, as .svg, .png, .pdf, .tex (TikZ) or .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
}

impl Picture {
    pub fn wanted(&self) -> bool {
        self.output.is_some()
    }

    /// Another picture that looks the same.
    pub fn at(&self, path: Option<PathBuf>) -> Self {
        Self { output: path, look: self.look.clone() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn is_page(&self) -> bool {
        self.path().is_some_and(|path| PictureFormat::from_path(path).ok() == Some(PictureFormat::Html))
    }

    /// Writes the page on which a puzzle is played.
    pub fn save_playable(&self, puzzle: &QueensProblem, session: &Session) -> Outcome<()> {
        let Some(path) = self.path() else { return Ok(()) };
        let page = self.look.options_of_page()?.restyle(&puzzle_page(puzzle, &session.budget)?);
        saving::save(path.display(), session.time_to_save(), |budget| {
            Ok(linefree::write_file_within(path, budget, |file| file.write_all(page.as_bytes()))?)
        })
    }

    /// Refuses a file that cannot be drawn, before the work starts.
    pub fn validate(&self) -> Outcome<()> {
        self.output.as_deref().map_or(Ok(()), validate)
    }

    /// Refuses a stack of a board with so many dimensions, before the work starts.
    pub fn validate_dimensions(&self, dimensions: usize) -> Outcome<()> {
        refuse_options(&[("--stack", self.look.stack && dimensions != 3)], "unless the board has three dimensions")
    }

    /// Keeps a result for the picture. One more than `MAX_BOARDS` shows that a list is longer.
    pub fn collect(&self, results: &mut Vec<Report>, result: Report) {
        if self.has_room(results) {
            results.push(result);
        }
    }

    pub fn has_room(&self, results: &[Report]) -> bool {
        self.wanted() && results.len() <= MAX_BOARDS
    }

    /// Draws the results, if a picture was asked for.
    pub fn save(&self, results: &[Report], session: &Session) -> Outcome<()> {
        self.save_excerpt(results, Excerpt::Whole, session)
    }

    pub fn save_excerpt(&self, results: &[Report], excerpt: Excerpt, session: &Session) -> Outcome<()> {
        let mut options = self.look.options()?;
        options.excerpt = excerpt;
        match &self.output {
            Some(path) if results.is_empty() => {
                remark(format!("{} is not written: there is no board to draw", path.display()))
            }
            Some(path) => saving::save(path.display(), session.time_to_save(), |budget| {
                write(&Drawing::of_reports(results, &options)?, path, budget)
            })?,
            None => {}
        }
        Ok(())
    }
}

/// A list that has reached its limit may well go on.
pub fn excerpt(listed: usize, limit: Option<usize>, is_stopped: bool) -> Excerpt {
    if is_stopped || limit == Some(listed) { Excerpt::First } else { Excerpt::Whole }
}

pub fn validate(path: &Path) -> Outcome<()> {
    PictureFormat::from_path(path)?;
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => refuse(format!("{}: there is no folder {}", path.display(), folder.display())),
        None => Ok(linefree::check_writable(path)?),
    }
}

pub fn write(drawing: &Drawing, path: &Path, budget: &Budget) -> Outcome<()> {
    let bytes = drawing.bytes(PictureFormat::from_path(path)?)?;
    Ok(linefree::write_file_within(path, budget, |file| file.write_all(&bytes))?)
}
