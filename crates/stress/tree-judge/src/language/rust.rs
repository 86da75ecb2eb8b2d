//! Rust.

use std::process::Command;

use itertools::Itertools;

use crate::build::folder::Folder;
use crate::build::toolchain::{Toolchain, Version};
use crate::build::{Build, Refusal, messages};
use crate::check::finding::Frame;
use crate::error::{JudgeError, not_found};
use crate::language::{Profile, Traceback, c};
use crate::run::process_tree::STACK_BYTES;
use crate::source::SourceFile;
use crate::syntax::library::Library;

pub(super) const PROFILE: Profile = Profile {
    file: "main.rs",
    extensions: &["rs"],
    library: &Library::UNKNOWN,
    grammar: || None,
    find,
    traceback,
    ..c::PROFILE
};

const FLAGS: [&str; 6] = [
    "--edition=2018",
    "-O",
    "--cfg",
    "ONLINE_JUDGE",
    "--crate-name=program",
    "-Awarnings",
];

/// Names of the standard library that came after Rust 1.79, and that a solution might use.
const NEWER_NAMES: &str = "LazyCell LazyLock take_if trim_ascii split_at_checked as_flattened \
    is_none_or repeat_n is_sorted is_sorted_by_key isqrt midpoint pop_if pop_front_if pop_back_if \
    get_disjoint_mut extract_if is_multiple_of cast_signed cast_unsigned as_chunks array_windows";

/// The lints that Rust 1.79 denies. A newer Rust denies more, and is told to allow those.
const DENIED_BY_THE_JUDGE: &str = "ambiguous-associated-items arithmetic-overflow bindings-with-variant-name \
    cenum-impl-drop-cast conflicting-repr-hints deprecated-cfg-attr-crate-type-name enum-intrinsics-non-enums \
    ill-formed-attribute-input incomplete-include ineffective-unstable-trait-impl invalid-atomic-ordering \
    invalid-doc-attributes invalid-from-utf8-unchecked invalid-reference-casting invalid-type-param-default \
    let-underscore-lock long-running-const-eval macro-expanded-macro-exports-accessed-by-absolute-paths \
    missing-fragment-specifier mutable-transmutes named-asm-labels no-mangle-const-items \
    order-dependent-trait-objects overflowing-literals patterns-in-fns-without-body proc-macro-back-compat \
    proc-macro-derive-resolution-fallback pub-use-of-private-extern-crate soft-unstable test-unstable-lint \
    text-direction-codepoint-in-comment text-direction-codepoint-in-literal unconditional-panic \
    undropped-manually-drops unknown-crate-types useless-deprecated";

struct Rustc {
    /// The output of `rustc -vV`, which names the version and the host.
    description: String,
    /// The flags that allow each lint which this version denies and the judge's does not.
    allowances: Vec<String>,
}

fn find(root: &Folder) -> Result<Box<dyn Toolchain>, JudgeError> {
    let description = root.output_of(Command::new("rustc").arg("-vV"));
    let description = description.ok_or_else(|| JudgeError::NoCompiler("rustc", not_found()))?;
    let lints = root
        .output_of(Command::new("rustc").arg("-Whelp"))
        .unwrap_or_default();
    let allowances = lints.lines().filter_map(allowance).collect();
    Ok(Box::new(Rustc {
        description,
        allowances,
    }))
}

/// Reads a row of the table of lints, which starts with a name and its level.
fn allowance(row: &str) -> Option<String> {
    let (name, level) = row.split_whitespace().next_tuple()?;
    let is_newly_denied = level == "deny" && !DENIED_BY_THE_JUDGE.split(' ').contains(name);
    is_newly_denied.then(|| format!("-A{name}"))
}

impl Toolchain for Rustc {
    fn build(&self, folder: &Folder, source: &SourceFile) -> Result<Build, Refusal> {
        let option = if self.description.contains("msvc") {
            "/STACK:"
        } else {
            "-Wl,--stack,"
        };
        let stack = cfg!(windows).then(|| format!("-Clink-arg={option}{STACK_BYTES}"));
        let done = folder.run(
            Command::new("rustc")
                .args(FLAGS)
                .args(&self.allowances)
                .args(stack)
                .arg(PROFILE.file),
        )?;
        messages::accepted(source, &done)?;
        Ok(Build::of(folder.executable("program")))
    }

    fn version(&self) -> Option<Version> {
        let number = self.description.split(' ').nth(1)?;
        let (major_and_minor, _) = number.rsplit_once('.')?;
        let ours = format!("Rust {major_and_minor}");
        Some(Version {
            ours,
            judges: "Rust 1.79",
            is_older: false,
        })
    }

    fn may_fail_on_the_judge(&self, source: &SourceFile) -> bool {
        source.uses_any(NEWER_NAMES)
    }
}

/// Rust prints `panicked at a.rs:7:5:`, and the message on the next line.
fn traceback(log: &str) -> Option<Traceback<'_>> {
    let Some((_, panic)) = log.rsplit_once("panicked at ") else {
        let overflow = log
            .lines()
            .find(|line| line.contains("has overflowed its stack"));
        return Some((overflow?, Vec::new()));
    };
    let mut lines = panic.lines();
    let place = lines.next()?.rsplit_once(PROFILE.file);
    let frame = place.and_then(|(_, place)| Frame::read(place.split(':').nth(1)?, ""));
    Some((lines.next()?, Vec::from_iter(frame)))
}
