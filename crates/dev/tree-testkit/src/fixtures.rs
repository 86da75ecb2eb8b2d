//! The commands that read a file, over every fixture.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tree_cases::Problem;

use crate::Subject;

impl<P: Problem> Subject<P> {
    /// Solves a fixture by name and from standard input. `bad-*` must be refused, and any other
    /// must give its `.out` file byte for byte.
    pub fn solve_fixture(&self, path: &Path) -> String {
        let name = path.file_name().unwrap().to_str().unwrap();
        let outcome = self.run(&[name], "");
        let expected = if name.starts_with("bad-") {
            (Some(1), String::new())
        } else {
            (
                Some(0),
                fs::read_to_string(path.with_extension("out")).unwrap(),
            )
        };
        for piped in [
            self.run(&[], fs::read(path).unwrap()),
            self.run(&["-"], fs::read(path).unwrap()),
        ] {
            assert_eq!((piped.status, piped.output), expected, "{name}");
        }
        assert_eq!((outcome.status, outcome.output.clone()), expected, "{name}");
        outcome.transcript()
    }

    /// `draw` over the fixtures.
    pub fn draw(&self) -> String {
        self.over_fixtures(&["draw"])
    }

    /// `explain` over the fixtures.
    pub fn explain(&self) -> String {
        self.over_fixtures(&["explain"])
    }

    /// `validate` over the fixtures. Every official sample must pass.
    pub fn validate(&self) -> String {
        let mut samples = self.fixture_names();
        samples.retain(|name| name.starts_with("sample") && !name.contains("words"));
        let arguments = ["validate"]
            .into_iter()
            .chain(samples.iter().map(String::as_str));
        assert_eq!(
            self.run(&arguments.collect_vec(), "")
                .assert(0, &[])
                .output
                .lines()
                .count(),
            samples.len()
        );
        self.over_fixtures(&["validate"])
    }

    /// The other formats on the sample. The SVG of every fixture must be well-formed.
    pub fn svg_and_dot(&self) -> String {
        for name in self
            .fixture_names()
            .iter()
            .filter(|name| !name.starts_with("bad-"))
        {
            for command in ["draw", "explain"] {
                let svg = self.output(&[command, name, "--format", "svg"], "");
                let document = roxmltree::Document::parse(&svg).unwrap();
                assert!(
                    document.root_element().has_attribute("viewBox"),
                    "{command} {name}"
                );
            }
        }
        let ascii = self.output(&["explain", "--ascii"], P::STATEMENT.sample());
        assert!(ascii.is_ascii(), "{ascii}");
        let formats = ["--ascii", "--format=dot", "--format=svg"];
        formats
            .map(|format| self.output(&["draw", format], P::STATEMENT.sample()))
            .join("\n")
    }

    /// Each distinct result once, under the names of the fixtures that give it. Errors that solving
    /// gives too are in its snapshots already.
    fn over_fixtures(&self, arguments: &[&str]) -> String {
        let mut results: Vec<(Vec<String>, String)> = Vec::new();
        for name in self.fixture_names() {
            let outcome = self.run(&[arguments, &[&name]].concat(), "");
            let text = if outcome.status == Some(1)
                && outcome.errors.starts_with(&self.run(&[&name], "").errors)
                && name.starts_with("bad-")
            {
                "refused as when solving\n".to_owned()
            } else {
                outcome.transcript().replace(&name, "FILE")
            };
            match results.iter_mut().find(|(_, known)| *known == text) {
                Some((names, _)) => names.push(name),
                None => results.push((vec![name], text)),
            }
        }
        results
            .iter()
            .map(|(names, text)| format!("===== {}\n{text}", names.join(" ")))
            .join("\n")
    }

    fn fixture_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.fixtures()).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names
            .filter(|name| name.ends_with(".in"))
            .sorted()
            .collect()
    }
}
