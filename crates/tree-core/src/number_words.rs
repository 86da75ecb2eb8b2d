//! English number words from zero to ninety-nine.

const BELOW_TWENTY: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                            thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// The value of `three`, `Forty` or `twenty-one`.
pub(crate) fn value_of(word: &str) -> Option<i64> {
    match word.split_once('-') {
        Some((tens, unit)) => compound(tens, unit),
        None => position(BELOW_TWENTY, word).or_else(|| tens_value(word)),
    }
}

/// The value of two words such as `twenty` and `one`.
pub(crate) fn compound(tens: &str, unit: &str) -> Option<i64> {
    let unit = position(BELOW_TWENTY, unit).filter(|unit| (1..10).contains(unit))?;
    Some(tens_value(tens)? + unit)
}

fn tens_value(word: &str) -> Option<i64> {
    position(TENS, word).map(|index| 20 + 10 * index)
}

fn position(words: &str, word: &str) -> Option<i64> {
    let mut numbered = (0..).zip(words.split(' '));
    numbered.find_map(|(index, known)| known.eq_ignore_ascii_case(word).then_some(index))
}
