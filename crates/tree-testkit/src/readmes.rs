//! Keeps the documents equal to what the programs print.

use std::fs;

use tree_commands::Problem;

use crate::Subject;

impl<P: Problem> Subject<P> {
    /// Runs each command of this program that a `console` block shows, from the workspace's root.
    /// What follows the command must be its output; with `--output FILE`, that file must be.
    pub fn the_readmes_show_real_output(&self) {
        let pages =
            [self.workspace().as_path(), self.crate_folder].map(|folder| folder.join("README.md"));
        let pages = pages.map(|page| fs::read_to_string(page).unwrap()).concat();
        let blocks =
            pages.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
        let sessions =
            blocks.flat_map(|block| block.split("$ ")).filter_map(|text| text.split_once('\n'));
        let mut checked = 0;
        for (line, shown) in sessions {
            let Some(line) = line.strip_prefix(P::STATEMENT.name) else { continue };
            let (line, shown) = match line.split_once(" --output ") {
                Some((line, file)) => {
                    (line, fs::read_to_string(self.workspace().join(file)).unwrap())
                }
                None => (line, shown.to_owned()),
            };
            // Another compiler than the judge's adds notes of its own.
            if line.contains("stress") && (!cfg!(target_os = "linux") || crate::lacks("g++")) {
                continue;
            }
            let mut command = self.command(&line.split_whitespace().collect::<Vec<_>>());
            let outcome = crate::Outcome::of(command.current_dir(self.workspace()), "");
            let printed = outcome.output + &outcome.errors;
            assert_eq!(printed.replace(" \n", "\n"), shown, "{line}");
            checked += 1;
        }
        assert_ne!(checked, 0);
    }
}
