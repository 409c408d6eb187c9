//! The CRC-32 at the end of each line.

/// Writes and reads the lines under one first line. The default is for the first line itself.
#[derive(Debug, Default)]
pub struct Seal(crc32fast::Hasher);

impl Seal {
    /// `header` is the first line without its own CRC.
    pub fn new(header: &str) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(header.as_bytes());
        hasher.update(b"\n");
        Self(hasher)
    }

    fn crc(&self, text: &str) -> u32 {
        let mut hasher = self.0.clone();
        hasher.update(text.as_bytes());
        hasher.finalize()
    }

    pub fn write(&self, text: &str) -> String {
        format!("{text} crc={:08x}", self.crc(text))
    }

    /// The text of a line, if its CRC is right.
    pub fn read<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (text, digits) = line.rsplit_once(" crc=")?;
        (digits.len() == 8 && u32::from_str_radix(digits, 16) == Ok(self.crc(text))).then_some(text)
    }
}
