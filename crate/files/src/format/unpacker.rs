//! Decompressing a file, a step at a time.

use super::limits::GZIP_MAGIC;
use super::plain::{Format, Plain, Sink};
use crate::pace::STEP;
use crate::{Refusal, Result, room};
use encoding_rs::Encoding;
use flate2::write::MultiGzDecoder;
use std::io::Write;

/// A file of so few steps takes little memory, and a trial of more would be its largest allocation.
const SMALL_STEPS: usize = 6;

#[derive(Default)]
enum Packing {
    #[default]
    Unknown,
    None,
    Gzip(Box<MultiGzDecoder<Vec<u8>>>),
    /// Every byte has been handed on.
    Spent,
}

#[derive(Default)]
pub struct Unpacker {
    /// The bytes that have been given, of which the first `used` are done with.
    given: Vec<u8>,
    used: usize,
    has_all: bool,
    packing: Packing,
    plain: Plain,
    steps: usize,
}

fn damaged(cause: std::io::Error) -> Refusal {
    Refusal::new(format!("The gzip file is damaged or cut short ({cause}). Download or compress it again."))
}

impl Unpacker {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { plain: Plain::new(encoding), ..Self::default() }
    }

    pub fn give(&mut self, bytes: &[u8], last: bool) -> Result<()> {
        self.given.drain(..std::mem::take(&mut self.used));
        room::grow(&mut self.given, bytes.len())?;
        self.given.extend(bytes);
        self.has_all |= last;
        Ok(())
    }

    /// Does a step of work. It returns true once there is none left to do with the bytes given.
    pub fn step(&mut self, sink: Sink) -> Result<bool> {
        self.steps += 1;
        if self.steps > SMALL_STEPS {
            room::check(0)?;
        }
        Ok(!(self.plain.work(sink)? || self.inflate()?))
    }

    /// Hands on a few more bytes, if there are any.
    fn inflate(&mut self) -> Result<bool> {
        let piece = &self.given[self.used..self.given.len().min(self.used + STEP)];
        if let Packing::Unknown = self.packing {
            self.packing = match piece.starts_with(GZIP_MAGIC) {
                true => Packing::Gzip(MultiGzDecoder::new(Vec::new()).into()),
                false if piece.len() < GZIP_MAGIC.len() && !self.has_all => return Ok(false),
                false => Packing::None,
            };
        }
        match &mut self.packing {
            _ if piece.is_empty() && !self.has_all => return Ok(false),
            _ if piece.is_empty() => match std::mem::replace(&mut self.packing, Packing::Spent) {
                Packing::Spent => return Ok(false),
                Packing::Gzip(gzip) => self.plain.take(&gzip.finish().map_err(damaged)?, true)?,
                _ => self.plain.take(&[], true)?,
            },
            // Each write inflates only a little.
            Packing::Gzip(gzip) => {
                match gzip.write(piece).map_err(damaged)? {
                    0 => return Err(damaged(std::io::ErrorKind::InvalidData.into())),
                    taken => self.used += taken,
                }
                self.plain.take(gzip.get_ref(), false)?;
                gzip.get_mut().clear();
            }
            _ => {
                self.used += piece.len();
                self.plain.take(piece, false)?;
            }
        }
        Ok(true)
    }

    /// Takes bytes, and does all the work that they allow.
    pub fn push(&mut self, bytes: &[u8], sink: Sink) -> Result<()> {
        for piece in bytes.chunks(STEP) {
            self.give(piece, false)?;
            while !self.step(sink)? {}
        }
        Ok(())
    }

    pub fn finish(mut self, sink: Sink) -> Result<Format> {
        self.has_all = true;
        while !self.step(sink)? {}
        Ok(self.plain.into_format())
    }
}
