//! The `-o` option of the solving commands, and the options that shape a picture.

mod side_file;

use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use linefree::draw::{DrawOptions, Drawing, Excerpt, MAX_BOARDS, PictureFormat, PicturePart};
use linefree::{Budget, Report};

use crate::exit::{Outcome, refuse, refuse_options};
use crate::flags::{Flags, Offer};
use crate::output::remark;
use crate::saving;
use crate::session::Session;

/// The flags that shape a picture.
pub type Look = Flags<DrawOptions, WithOutput>;

#[derive(Clone)]
pub struct WithOutput;

impl Offer for WithOutput {
    fn offer(_: &str, flag: Arg) -> Option<Arg> {
        Some(flag.requires("output"))
    }
}

/// Refuses what a page on which something is played cannot do.
pub fn validate_for_page(look: &DrawOptions) -> Outcome<()> {
    look.validate_for(PictureFormat::Html)?;
    refuse_options(&[("--stack", look.stack), ("--hide board", !look.shows(PicturePart::Board))], "to this page")
}

#[derive(Args)]
pub struct Picture {
    /// Also draw the result, as .svg, .png, .pdf, .tex (TikZ) or .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
    /// If the user has not named the file, how they could.
    #[arg(skip)]
    naming: Option<&'static str>,
}

impl Picture {
    pub fn wanted(&self) -> bool {
        self.output.is_some()
    }

    /// Another picture that looks the same.
    pub fn at(&self, path: Option<PathBuf>) -> Self {
        Self { output: path, look: self.look.clone(), naming: None }
    }

    /// The same in a [side file](side_file), for which `naming` says how to choose another.
    pub fn beside(&self, path: Option<PathBuf>, naming: &'static str) -> Self {
        Self { naming: Some(naming), ..self.at(path) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// `None` unless the name is that of a picture.
    pub fn format(&self) -> Option<PictureFormat> {
        PictureFormat::from_path(self.path()?).ok()
    }

    /// The flags that shape the picture, as `refuse_options` takes them.
    pub fn given_looks(&self) -> Vec<(&str, bool)> {
        self.look.given()
    }

    pub fn is_page(&self) -> bool {
        self.format() == Some(PictureFormat::Html)
    }

    /// Writes the page on which a puzzle is played.
    pub fn save_playable(
        &self,
        page: impl FnOnce(&Budget) -> linefree::Result<String>,
        session: &Session,
    ) -> Outcome<()> {
        let Some(path) = self.path() else { return Ok(()) };
        validate_for_page(&self.look)?;
        let page = self.look.restyle(&page(&session.budget)?);
        saving::save(path.display(), session.time_to_save(), |budget| {
            Ok(linefree::write_file_within(path, budget, |file| file.write_all(page.as_bytes()))?)
        })
    }

    /// Refuses a file that cannot be drawn, before the work starts.
    pub fn validate(&self) -> Outcome<()> {
        let Some(path) = self.path() else { return Ok(()) };
        validate(path)?;
        self.look.validate_for(PictureFormat::from_path(path)?)?;
        self.naming.map_or(Ok(()), |naming| side_file::validate(path, naming))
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
        let mut options = self.look.to_options().with_excerpt(excerpt);
        if excerpt == Excerpt::Answers && self.format() == Some(PictureFormat::Pdf) {
            options.paper = options.paper_for_puzzles();
        }
        match &self.output {
            Some(path) if results.is_empty() => {
                remark(format!("{} is not written: there is no board to draw", path.display()))
            }
            Some(path) => saving::save(path.display(), session.time_to_save(), |budget| {
                let drawing = Drawing::of_reports(results, &options)?;
                let Some(naming) = self.naming else { return write(&drawing, path, budget) };
                let format = PictureFormat::from_path(path)?;
                let bytes = side_file::sealed(&drawing.bytes(format)?, format);
                // The file may have come since the work began.
                side_file::validate(path, naming)?;
                Ok(linefree::write_file_within(path, budget, |file| file.write_all(&bytes))?)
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
    validate_place(path)
}

/// Refuses a path at which no file can be written.
pub fn validate_place(path: &Path) -> Outcome<()> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => refuse(format!("{}: there is no folder {}", path.display(), folder.display())),
        None => Ok(linefree::check_writable(path)?),
    }
}

pub fn write(drawing: &Drawing, path: &Path, budget: &Budget) -> Outcome<()> {
    let bytes = drawing.bytes(PictureFormat::from_path(path)?)?;
    Ok(linefree::write_file_within(path, budget, |file| file.write_all(&bytes))?)
}
