//! Splitting text into lines, a piece at a time.

use super::limits::MAX_ROW_BYTES;
use crate::Result;
use crate::refusal::refuse;

/// A line's number, from 1, and its text without padding.
pub type Line<'a> = (u64, &'a str);

#[derive(Default)]
pub struct Lines {
    /// The start of a line that the last piece did not finish.
    unfinished: String,
    count: u64,
}

impl Lines {
    /// Hands on the lines that this text completes, but for blank ones and comments, which begin with %.
    pub fn push(&mut self, text: &str, last: bool, take: impl FnOnce(&[Line]) -> Result<()>) -> Result<()> {
        let mut text = std::mem::take(&mut self.unfinished) + text;
        // A carriage return at the very end may yet be followed by its line feed.
        let ended = text.strip_suffix('\r').unwrap_or(&text).rfind(['\n', '\r']).map_or(0, |at| at + 1);
        self.unfinished = text.split_off(if last { text.len() } else { ended });
        let mut lines = Vec::new();
        for line in text.lines().flat_map(|line| line.split('\r')) {
            self.count += 1;
            check_length(self.count, line)?;
            if !(line.trim().is_empty() || line.trim_start().starts_with('%')) {
                lines.push((self.count, line.trim()));
            }
        }
        check_length(self.count + 1, &self.unfinished)?;
        take(&lines)
    }
}

fn check_length(number: u64, line: &str) -> Result<()> {
    match line.len() {
        ..=MAX_ROW_BYTES => Ok(()),
        _ => refuse(format!("Line {number} is longer than {} MiB. Use fewer columns.", MAX_ROW_BYTES >> 20)),
    }
}
