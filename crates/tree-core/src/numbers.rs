//! The stream of numbers in a source, in batches: the place where the two tokenizers meet.

use crate::plain_tokens;
use crate::tokens::Tokens;
use crate::unreadable::Unreadable;

/// A batch of this many numbers is small enough to stay in the first-level cache.
pub(crate) const BATCH: usize = 256;

pub(crate) struct Numbers<'a> {
    tokens: Tokens<'a>,
    batch: [i64; BATCH],
    waiting: std::ops::Range<usize>,
    /// Whether the batch is the single token `#`, which reads as 0.
    pub(crate) is_hash: bool,
    /// How many tokens were consumed: the index of the next one.
    pub(crate) taken: usize,
}

impl<'a> Numbers<'a> {
    pub(crate) fn new(tokens: Tokens<'a>) -> Self {
        Self {
            tokens,
            batch: [0; BATCH],
            waiting: 0..0,
            is_hash: false,
            taken: 0,
        }
    }

    /// The next few numbers; none only at the end of the input.
    pub(crate) fn peek(&mut self) -> Result<&[i64], Unreadable> {
        if self.waiting.is_empty() {
            self.refill()?;
        }
        Ok(&self.batch[self.waiting.clone()])
    }

    pub(crate) fn consume(&mut self, count: usize) {
        self.waiting.start += count;
        self.taken += count;
    }

    /// No more tokens than this can follow, so it is safe to reserve memory for them.
    pub(crate) fn most_left(&self) -> usize {
        self.waiting.len() + (self.tokens.text.len() - self.tokens.at).div_ceil(2)
    }

    fn refill(&mut self) -> Result<(), Unreadable> {
        let Tokens { text, at } = &mut self.tokens;
        self.waiting = 0..plain_tokens::scan(text, at, &mut self.batch);
        self.is_hash = false;
        if self.waiting.is_empty() {
            let mut ahead = self.tokens.clone();
            if let Some(token) = ahead.next().transpose()? {
                self.batch[0] = token.number.unwrap_or(0);
                self.is_hash = token.number.is_none();
                self.waiting = 0..1;
            }
            self.tokens = ahead;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    type Outcome = (Vec<Option<i64>>, Option<Unreadable>);

    fn by_both_paths(text: &[u8]) -> Outcome {
        let mut numbers = Numbers::new(Tokens { text, at: 0 });
        let mut read = Vec::new();
        loop {
            match numbers.peek() {
                Ok(&[first, ..]) => read.push((!numbers.is_hash).then_some(first)),
                end => return (read, end.err()),
            }
            numbers.consume(1);
        }
    }

    fn by_general_path(text: &[u8]) -> Outcome {
        let mut tokens = Tokens { text, at: 0 };
        let read = tokens
            .clone()
            .map_while(Result::ok)
            .map(|token| token.number)
            .collect();
        (read, tokens.find_map(Result::err))
    }

    fn piece() -> impl Strategy<Value = String> {
        prop_oneof![
            100 => "-?[0-9]{1,18}[ \n\r\t]{1,2}",
            60 => "[0-9] ",
            4 => "(#|\\+5|twenty|one|５|\u{200B}7| {70})[ ,\u{A0}\u{B}]",
            1 => "[-0-9,./:\u{0}\u{1F}]{1,4}|[0-9]{19,70}",
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 250,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_fast_path_agrees_with_the_general_one(pieces in prop::collection::vec(piece(), 0..400)) {
            let text = pieces.concat();
            prop_assert_eq!(by_both_paths(text.as_bytes()), by_general_path(text.as_bytes()));
        }
    }

    #[test]
    fn plain_text_takes_the_fast_path() {
        let text = "-1234567890123456 0\r\n".repeat(100);
        let mut numbers = Numbers::new(Tokens {
            text: text.as_bytes(),
            at: 0,
        });
        let batch = numbers.peek().unwrap();
        assert_eq!(batch[..2], [-1_234_567_890_123_456, 0]);
        assert!(
            batch.len() > 190,
            "only {} numbers came at once",
            batch.len()
        );
    }
}
