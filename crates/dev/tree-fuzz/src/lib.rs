//! What the fuzzer does with each input.

use tree_cases::{Problem, answer, fair_input};
use tree_core::{Reader, Source};
use tree_draw::TextStyle;

/// Gives `bytes` to all three problems.
///
/// # Panics
/// If they do, if a message holds a control character, or if the two tokenizers disagree.
pub fn exercise(bytes: &[u8]) {
    with::<bst_delete::BstDelete>(bytes);
    with::<delete_subtree::DeleteSubtree>(bytes);
    with::<path_sum::PathSum>(bytes);
}

fn with<P: Problem>(bytes: &[u8]) {
    let source = Source::new("input", bytes);
    let mut reader = Reader::new(&source);
    if let Ok(tree) = P::read_tree(&mut reader) {
        reader.has_read_whole_lines();
        P::sketch(&tree).close_up().to_text(TextStyle::PLAIN);
    }
    let solved = P::read(&source).map(|input| answer::<P>(&input));
    if let Err(error) = &solved {
        let report = error.render(&source, false);
        assert!(
            !report.contains(|c: char| c.is_control() && c != '\n'),
            "{report:?}"
        );
    }
    let Ok(text) = str::from_utf8(bytes) else {
        return;
    };
    _ = fair_input::<P>(text);
    if !text.contains(char::is_alphabetic) {
        // No-break spaces mean the same, but keep the fast tokenizer out.
        let general = text.replace(' ', "\u{A0}");
        let general = P::read(&Source::new("input", &general)).map(|input| answer::<P>(&input));
        assert_eq!(solved.ok(), general.ok());
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn every_problem_takes_every_fixture() {
        let folders = fs::read_dir("../../../fixtures").unwrap().flatten();
        let files = folders.flat_map(|folder| fs::read_dir(folder.path()).unwrap().flatten());
        let exercised = files.inspect(|file| super::exercise(&fs::read(file.path()).unwrap()));
        assert!(exercised.count() > 50);
    }
}
