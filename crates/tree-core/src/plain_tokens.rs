//! The fast tokenizer, for ASCII integers between ASCII whitespace.
//!
//! It classifies 64 bytes at once into bit masks, finds the tokens by counting zero bits, and
//! converts eight digits at once. It stops at anything else and never reports an error: the
//! general tokenizer takes the next token, and then this one tries again.

use wide::u8x16;

const WINDOW: usize = 64;
/// The most digits that this path converts.
const DIGITS: usize = 16;
/// A window holds at most this many tokens.
const MOST_PER_WINDOW: usize = WINDOW / 2;

/// A window, and room to load [`DIGITS`] bytes from any place in it.
type Padded = [u8; WINDOW + DIGITS];

/// Converts tokens from `text[*at..]` into `numbers`, moves `at` past them and returns how many
/// they are. `at` must not be inside a token.
pub(crate) fn scan(text: &[u8], at: &mut usize, numbers: &mut [i64]) -> usize {
    let mut offset = *at;
    let mut count = 0;
    while let Some(window) = text[offset..].first_chunk()
        && let Some(slots) = numbers[count..].first_chunk_mut()
    {
        let (bytes, tokens) = scan_window(window, slots);
        if bytes == 0 {
            break;
        }
        offset += bytes;
        count += tokens;
    }
    *at = offset;
    count
}

/// Converts the tokens that end inside the window. Returns the bytes and the tokens taken.
fn scan_window(window: &Padded, numbers: &mut [i64; MOST_PER_WINDOW]) -> (usize, usize) {
    let digit = mask(window, |bytes| {
        let value = bytes - u8x16::splat(b'0');
        value.min(u8x16::splat(9)).cmp_eq(value)
    });
    let minus = mask(window, |bytes| is(bytes, b'-'));
    let space = mask(window, |b| {
        is(b, b' ') | is(b, b'\n') | is(b, b'\r') | is(b, b'\t')
    });

    // Take whole tokens only: up to the last space before the first thing that is not plain.
    let sign = minus & (space << 1 | 1) & digit >> 1;
    let too_long = [1, 2, 4, 8, 1]
        .iter()
        .fold(digit, |run, shift| run & run >> shift);
    let trouble = !(digit | sign | space) | too_long;
    let spaces_before_trouble = space & trouble.wrapping_sub(1) & !trouble;
    let bytes = WINDOW - spaces_before_trouble.leading_zeros() as usize;
    if bytes == 0 {
        return (0, 0);
    }
    let digit = digit & u64::MAX >> (WINDOW - bytes);

    let mut starts = digit & !(digit << 1);
    let mut ends = !digit & digit << 1;
    let mut count = 0;
    while starts != 0 {
        let start = starts.trailing_zeros() as usize;
        let length = ends.trailing_zeros() as usize - start;
        let magnitude = convert(&window[start..start + DIGITS], length);
        let negative = (sign << 1 >> start) & 1 == 1;
        numbers[count % MOST_PER_WINDOW] = if negative { -magnitude } else { magnitude };
        count += 1;
        starts &= starts - 1;
        ends &= ends - 1;
    }
    (bytes, count)
}

fn is(bytes: u8x16, byte: u8) -> u8x16 {
    bytes.cmp_eq(u8x16::splat(byte))
}

/// One bit for each byte of the window, set where `test` holds.
fn mask(window: &Padded, test: impl Fn(u8x16) -> u8x16) -> u64 {
    let (lanes, _) = window[..WINDOW].as_chunks();
    let bits = lanes
        .iter()
        .map(|&lane| u64::from(test(u8x16::new(lane)).move_mask() as u16));
    bits.rfold(0, |mask, bits| mask << 16 | bits)
}

/// The value of the first `length` of these sixteen bytes.
fn convert(bytes: &[u8], length: usize) -> i64 {
    if length <= 8 {
        up_to_eight(bytes, length)
    } else {
        up_to_eight(bytes, length - 8) * 100_000_000 + up_to_eight(&bytes[length - 8..], 8)
    }
}

/// Shifts the digits to the top of a word, then merges neighbours: pairs, fours, all eight.
fn up_to_eight(bytes: &[u8], length: usize) -> i64 {
    let word = bytes
        .first_chunk()
        .map_or(0, |&eight| u64::from_le_bytes(eight));
    let ones = word << (64 - 8 * length) & 0x0F0F_0F0F_0F0F_0F0F;
    let pairs = ones.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
