//! From bytes to text, in whichever encoding `chardetng` finds.

use crate::Result;
use crate::refusal::refuse;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding};

/// The detector is slow, so it is given no more than this.
const EVIDENCE_BYTES: usize = 1 << 16;

/// Whether some bytes are the same text in every encoding that can be detected.
pub fn is_neutral(bytes: &[u8]) -> bool {
    bytes.is_ascii() && !bytes.contains(&0x1b)
}

/// `is_all` says that the file ends with these bytes.
pub fn detect(bytes: &[u8], is_all: bool) -> &'static Encoding {
    let (mut detector, mut room) = (EncodingDetector::new(Iso2022JpDetection::Allow), EVIDENCE_BYTES);
    for line in bytes.split_inclusive(|byte| b"\n\r".contains(byte)).filter(|line| !is_neutral(line)) {
        let first = line.iter().position(|&byte| !is_neutral(&[byte])).unwrap_or(0);
        let line = &line[first.saturating_sub(16)..];
        detector.feed(&line[..line.len().min(room)], false);
        room = room.saturating_sub(line.len());
        if room == 0 {
            break;
        }
    }
    detector.feed(&[], is_all && room > 0);
    detector.guess(None, Utf8Detection::Allow)
}

/// Bytes that mean nothing in the encoding are refused, since replacing them would make different words the same.
pub fn decode(decoder: &mut Decoder, bytes: &[u8], last: bool) -> Result<String> {
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or(0));
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, last);
    if text.contains('\0') {
        return refuse("This is not a table in text. Choose another file, or save it as UTF-8 CSV.");
    }
    if result != DecoderResult::InputEmpty {
        let line = text.rsplit(['\n', '\r']).next().unwrap_or_default();
        return refuse(format!(
            "The file's encoding seems to be {}, but the bytes after \"{line:.60}\" are not. \
             Mend them, or save it as UTF-8 CSV.",
            decoder.encoding().name()
        ));
    }
    Ok(text)
}
