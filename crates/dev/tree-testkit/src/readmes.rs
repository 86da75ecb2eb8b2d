//! Keeps the documents equal to what the programs print.

use std::fs;

use tree_cases::Problem;

use crate::{Subject, workspace};

/// The pages that may show any problem's commands.
const PAGES: [&str; 5] = [
    "README.md",
    "crates/shared/tree-commands/README.md",
    "crates/shared/tree-commands/README.zh.md",
    "crates/stress/README.md",
    "crates/stress/README.zh.md",
];

impl<P: Problem> Subject<P> {
    /// Each command but `stress` prints what the READMEs show.
    pub fn the_readmes_show_real_output(&self) {
        self.assert_the_readmes_show(|line| !line.contains("stress"));
    }

    /// Runs each wanted command of this program that a `console` block shows, from the workspace's root.
    /// What follows the command must be its output, in which a line `...` stands for any lines.
    pub fn assert_the_readmes_show(&self, is_wanted: fn(&str) -> bool) {
        let pages = PAGES.map(|page| workspace().join(page)).into_iter();
        let pages = pages.chain([self.crate_folder().join("README.md")]);
        let pages: String = pages
            .map(|page| fs::read_to_string(page).unwrap())
            .collect();
        let blocks = pages
            .split("```console\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next());
        let sessions = blocks
            .flat_map(|block| block.split("$ "))
            .filter_map(|text| text.split_once('\n'));
        let mut checked = 0;
        for (line, shown) in sessions {
            let Some(line) = line
                .trim_start_matches("cargo run -q -p ")
                .strip_prefix(P::STATEMENT.name)
            else {
                continue;
            };
            if !is_wanted(line) {
                continue;
            }
            let mut command = self.command(&line.split_whitespace().collect::<Vec<_>>());
            let outcome = crate::Outcome::of(command.current_dir(workspace()).env_remove("CC"), "");
            let printed = outcome.output + &outcome.errors;
            let printed = printed.replace(" \n", "\n");
            let mut parts = shown.split("...\n");
            let start = printed.strip_prefix(parts.next().unwrap_or_default());
            let rest = parts.fold(start, |rest, part| Some(rest?.split_once(part)?.1));
            assert!(
                rest.is_some_and(|rest| rest.is_empty() || shown.ends_with("...\n")),
                "{line}\n{printed}"
            );
            checked += 1;
        }
        assert_ne!(checked, 0);
    }
}
