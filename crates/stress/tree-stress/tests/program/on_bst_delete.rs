//! What is found on bst-delete alone.

use bst_delete::BstDelete;
use tree_testkit::{Test, tests};

use crate::subject::stress_of;

pub(crate) const TESTS: &[Test] = tests! {
    stress_names_splicing
    stress_names_preferring_the_successor
    stress_catches_unlisted_mistakes_and_names_none
    the_submission_passes
};

const LEAF: &str = "[None, None] => break,";

const LEFT_FIRST: &str = "[Some(_), _] => LEFT,\n                [None, _] => RIGHT,";

const RIGHT_FIRST: &str = "[_, Some(_)] => RIGHT, [_, None] => LEFT,";

fn splice_if(condition: &str) -> String {
    format!(
        "{LEAF} [None, only] | [only, None] if {condition} => \
         return self.children[place.0][place.1] = only,"
    )
}

fn stress_names_splicing() {
    let program = stress_of::<BstDelete>();
    program.assert_caught(&[(LEAF, &splice_if("true"))], 6, Some("splicing. "));
    program.assert_caught(
        &[(LEAF, &splice_if("self.keys[node] != key"))],
        7,
        Some("splicing the donor"),
    );
}

fn stress_names_preferring_the_successor() {
    let program = stress_of::<BstDelete>();
    program.assert_caught(
        &[(LEFT_FIRST, RIGHT_FIRST)],
        6,
        Some("preferring the successor"),
    );
    let both = [(LEFT_FIRST, RIGHT_FIRST), (LEAF, &splice_if("true"))];
    program.assert_caught(&both, 6, Some("the textbook deletion"));
}

fn stress_catches_unlisted_mistakes_and_names_none() {
    let program = stress_of::<BstDelete>();
    program.assert_caught(&[("queue.pop_front()", "queue.pop_back()")], 7, None);
    // It splices on the failing case, but not on further ones.
    program.assert_caught(
        &[(LEAF, &splice_if("self.children[node][LEFT].is_none()"))],
        6,
        None,
    );
}

fn the_submission_passes() {
    stress_of::<BstDelete>().assert_the_submission_passes();
}
