//! C: gcc or clang.

use super::Profile;
use crate::build::folder::{Folder, succeeded};
use crate::build::native::{Compiler, FurtherTry, NativeProfile};
use crate::{Language, Leniency, Obstacle};

pub(super) const PROFILE: Profile = Profile {
    file: "main.c",
    extensions: &["c"],
    launchers: &[],
    usual_cases: 1000,
    stack_megabytes: 8,
    grammar: || Some(tree_sitter_c::LANGUAGE.into()),
    find: |root| Ok(Box::new(Compiler::find(root, &NATIVE_PROFILE)?)),
    traceback: |_| None,
};

/// clang takes `void main` only in its GNU dialect. The other flags hide most of that dialect's names.
const VOID_MAIN: FurtherTry = FurtherTry {
    error: "'main' must return 'int'",
    flags: &[
        "-std=gnu99",
        "-D__STRICT_ANSI__",
        "-fno-gnu-keywords",
        "-Ulinux",
        "-Uunix",
        "-fno-builtin-index",
    ],
    is_too_lenient: false,
};

const NATIVE_PROFILE: NativeProfile = NativeProfile {
    language: Language::C,
    variable: "$CC",
    names: ["gcc", "clang"],
    judges_version: "gcc 11",
    standards: &["-std=c99"],
    lenient: |compiler| {
        if !compiler.is_clang && compiler.version >= 14 {
            &["-fpermissive"]
        } else {
            &[]
        }
    },
    further_tries: |_| &[VOID_MAIN],
    brought_headers: &[],
    leniencies: &[(
        "function definition is not allowed here",
        Leniency::NestedFunction,
    )],
    // A plain `inline` function is there only where the optimiser has put it.
    unoptimised: &["-Dinline="],
    guard_compile_flags: &[],
    guard_link_flags: &[],
    has_heavy_headers: false,
    lacks_a_header: |_| false,
    dropped_names: &[],
    other_obstacle: |compiler, folder| looks_like_cpp(compiler, folder).then_some(Obstacle::CppInC),
};

/// Whether the source compiles only as C++. GNU C is tried too, since C++ also has names such as
/// `uint` that C99 hides, and those do not make a source C++.
fn looks_like_cpp(compiler: &Compiler, folder: &Folder) -> bool {
    let as_gnu_c = ["-std=gnu99", "-D_GNU_SOURCE", "-fsyntax-only"];
    let as_cpp = [
        "-x",
        "c++",
        "-std=c++11",
        "-fsyntax-only",
        "-idirafter",
        "../include",
        "main.c",
    ];
    succeeded(compiler.compile(folder, &as_gnu_c, "other.o")).is_none()
        && succeeded(compiler.run(folder, &[&as_cpp])).is_some()
}
