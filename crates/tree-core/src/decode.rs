//! From bytes to text, for inputs, sources and all that programs print.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How much of the start tells the encoding.
const SAMPLE_BYTES: usize = 64 << 10;

/// The text without its byte-order mark, and the encoding that it was in.
///
/// ```
/// assert_eq!(tree_core::decode(b"\xc7\xeb: ").0, "请: ");
/// assert_eq!(tree_core::decode(b"\xff\xfe1\0").0, "1");
/// ```
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], false);
    let (text, encoding, _) = detector
        .guess(Some(b"cn"), Utf8Detection::Allow)
        .decode(bytes);
    (text, encoding)
}
