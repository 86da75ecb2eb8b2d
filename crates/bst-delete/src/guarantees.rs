//! What the statement promises about an input, and what it leaves open.

use tree_cases::fits_32_bits;
use tree_core::{InputError, Source, grouped};

use crate::input::Input;

pub(crate) const MOST_KEYS: usize = 100;

pub(crate) fn check(input: &Input, source: &Source) -> Result<(), InputError> {
    let (n, k) = (input.tree.len(), input.ranks.len());
    let fault = |token, cause| Err(InputError::new(cause).at(source.token_span(token), ""));
    if n > MOST_KEYS {
        fault(0, format!("there are {} keys, but at most {MOST_KEYS} are allowed", grouped(n)))
    } else if let Some(index) = input.out_of_preorder {
        let cause = "the keys are not a preorder: this one belongs in a left subtree, but a key to \
                     the right of that subtree came before it";
        fault(1 + index, cause.to_owned())
    } else if k == 0 || k == n {
        fault(1 + n, format!("k is {k} and n is {n}, but the statement guarantees 0 < k < n"))
    } else {
        Ok(())
    }
}

pub(crate) fn doubt(input: &Input) -> Option<&'static str> {
    let all_fit = input.tree.values().iter().all(|&key| fits_32_bits(key));
    (!all_fit).then_some("a key does not fit 32 bits")
}
