//! A picture that the user has not named, such as the answers beside a sheet of puzzles.
//!
//! It carries a *seal*: a comment with the checksum of the rest. So a later run knows the file for its own, and leaves
//! alone any other of that name, and also one that the user has edited since.

use std::fs;
use std::path::Path;

use linefree::draw::PictureFormat;

use crate::exit::{Outcome, refuse};

/// Refuses to replace what is not a sealed picture. `advice` says how to name another file.
pub fn validate(path: &Path, advice: &str) -> Outcome<()> {
    let format = PictureFormat::from_path(path)?;
    let is_ours = || path.is_file() && fs::read(path).is_ok_and(|bytes| is_sealed(&bytes, format));
    if fs::symlink_metadata(path).is_ok() && !is_ours() {
        return refuse(format!(
            "{} would be replaced, and is not as linefree wrote it; move it, or {advice}",
            path.display()
        ));
    }
    Ok(())
}

pub fn sealed(picture: &[u8], format: PictureFormat) -> Vec<u8> {
    let (before, after) = picture.split_at(place(picture, format).unwrap_or(picture.len()));
    [before, &seal(crc32fast::hash(picture), format), after].concat()
}

fn is_sealed(file: &[u8], format: PictureFormat) -> bool {
    let Some(end) = place(file, format) else { return false };
    let Some(start) = end.checked_sub(seal(0, format).len()) else { return false };
    sealed(&[&file[..start], &file[end..]].concat(), format) == file
}

/// Where a comment may stand, just before the end of the picture.
fn place(picture: &[u8], format: PictureFormat) -> Option<usize> {
    let ending: &[u8] = match format {
        PictureFormat::Png => b"\0\0\0\0IEND",
        PictureFormat::Pdf => b"startxref",
        PictureFormat::Tikz => b"\\linefreeend",
        PictureFormat::Html => b"</html>",
        _ => b"</svg>",
    };
    picture.windows(ending.len()).rposition(|window| window == ending)
}

fn seal(checksum: u32, format: PictureFormat) -> Vec<u8> {
    let words = format!("written by linefree, crc={checksum:08x}");
    match format {
        PictureFormat::Png => {
            let data = format!("Comment\0{words}");
            let chunk = format!("tEXt{data}").into_bytes();
            [&(data.len() as u32).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
        }
        PictureFormat::Pdf | PictureFormat::Tikz => format!("% {words}\n").into_bytes(),
        _ => format!("<!-- {words} -->").into_bytes(),
    }
}
