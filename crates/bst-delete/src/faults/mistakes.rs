//! Wrong approaches that `stress` can name.

use itertools::Itertools;
use tree_cases::Mistake;
use tree_core::Side::Right;

use crate::input::Input;
use crate::structures::cascade::{Rules, SearchTree};

const SPLICING: &str = "splicing. It replaces a node that has one child by that child, as most \
                        textbooks do. Here only leaves are removed: such a node takes a key from \
                        its subtree, like any other. Write the three rules as one recursive \
                        function, which calls itself on that subtree with the key that moved.";

pub(crate) const ALL: &[Mistake<Input>] = &[
    Mistake {
        description: SPLICING,
        output: |input| {
            output(
                input,
                Rules {
                    splices_target: true,
                    splices_donor: true,
                    ..Rules::STATEMENT
                },
            )
        },
    },
    Mistake {
        description: SPLICING,
        output: |input| {
            output(
                input,
                Rules {
                    splices_target: true,
                    ..Rules::STATEMENT
                },
            )
        },
    },
    Mistake {
        description: "splicing the donor. It replaces the node that gave its key by that node's \
                      child. That node must be deleted by the same rules, until a leaf goes.",
        output: |input| {
            output(
                input,
                Rules {
                    splices_donor: true,
                    ..Rules::STATEMENT
                },
            )
        },
    },
    Mistake {
        description: "preferring the successor. A node with two subtrees must take the largest \
                      key on its left, not the smallest on its right.",
        output: |input| {
            output(
                input,
                Rules {
                    preferred: Right,
                    ..Rules::STATEMENT
                },
            )
        },
    },
    Mistake {
        description: "the textbook deletion, which is splicing and preferring the successor. Here \
                      only leaves are removed, and a node with a left subtree takes the largest \
                      key there.",
        output: |input| {
            output(
                input,
                Rules {
                    preferred: Right,
                    splices_target: true,
                    splices_donor: true,
                },
            )
        },
    },
];

fn output(input: &Input, rules: Rules) -> String {
    let mut tree = SearchTree::new(&input.tree);
    for key in input.deletions() {
        tree.apply(&tree.cascade(key, rules));
    }
    tree.links
        .level_order()
        .map(|(node, _)| tree.key(node))
        .join(" ")
        + "\n"
}

#[cfg(test)]
mod tests {
    use tree_cases::{Random, Shape, answer, random_case};
    use tree_core::Source;

    use super::*;
    use crate::{BstDelete, input};

    #[test]
    fn with_no_mistake_the_literal_rule_agrees_with_the_solver() {
        let mut random = Random::new(1);
        for round in 0..10_000 {
            let nodes = 2 + random.below(if round % 500 == 0 { 5000 } else { 30 });
            let shape = if round % 4 == 0 {
                random.pick(Shape::BINARY)
            } else {
                Shape::Random
            };
            let text = random_case::<BstDelete>(shape, nodes, &mut random);
            let input = input::read(&Source::new("case", &text)).unwrap();
            assert_eq!(
                answer::<BstDelete>(&input),
                output(&input, Rules::STATEMENT),
                "{text}"
            );
        }
    }
}
