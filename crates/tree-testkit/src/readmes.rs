//! Keeps the documents equal to what the programs print.

use std::fs;

use tree_commands::Problem;

use crate::Subject;

impl<P: Problem> Subject<P> {
    /// Runs each command of this program that a `console` block shows, from the workspace's root.
    /// What follows the command must be its output, in which a line `...` stands for any lines.
    pub fn the_readmes_show_real_output(&self) {
        let manuals = [
            "README.md",
            "crates/tree-commands/README.md",
            "crates/tree-commands/README.zh.md",
        ];
        let pages = manuals
            .map(|page| self.workspace().join(page))
            .into_iter()
            .chain([self.crate_folder.join("README.md")]);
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
            // Another compiler than the judge's adds notes of its own.
            if line.contains("stress") && (!cfg!(target_os = "linux") || crate::lacks("g++")) {
                continue;
            }
            let mut command = self.command(&line.split_whitespace().collect::<Vec<_>>());
            let outcome =
                crate::Outcome::of(command.current_dir(self.workspace()).env_remove("CC"), "");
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
