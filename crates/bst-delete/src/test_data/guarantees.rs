//! What the statement promises about an input, and what it leaves open.

use tree_cases::fits_32_bits;
use tree_core::{InputError, Source, grouped, tr, translated};

use crate::input::{Input, MOST_KEYS};

pub(crate) fn check(input: &Input, source: &Source) -> Result<(), InputError> {
    let n = input.tree.len();
    let k = input.ranks.len();
    let fault = |place, cause| Err(InputError::new(cause).at(place, ""));
    if n > MOST_KEYS {
        let cause = tr!(
            "there are {n} keys, but at most {most} are allowed",
            n = grouped(n),
            most = MOST_KEYS
        );
        fault(input.key_places.count(source), cause)
    } else if let Some(index) = input.out_of_preorder {
        let cause = tr!(
            "the keys are not a preorder: this one belongs in a left subtree, but a key to \
                     the right of that subtree came before it"
        );
        fault(input.key_places.item(source, index), cause)
    } else if k == 0 || k == n {
        let cause = tr!(
            "k is {k} and n is {n}, but the statement guarantees 0 < k < n",
            k,
            n
        );
        fault(input.deletion_places.count(source), cause)
    } else {
        Ok(())
    }
}

pub(crate) fn doubt(input: &Input) -> Option<&'static str> {
    let all_fit = input.tree.values().iter().all(|&key| fits_32_bits(key));
    (!all_fit).then(|| translated("a key does not fit 32 bits"))
}
