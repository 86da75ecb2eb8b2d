//! C: gcc or clang.

use crate::build::folder::{Folder, succeeded};
use crate::build::native::{Compiler, FurtherTry, NativeProfile};
use crate::build::obstacles::{Leniency, Obstacle};
use crate::language::{Language, Profile};
use crate::syntax::library::Library;

pub(super) const PROFILE: Profile = Profile {
    file: "main.c",
    extensions: &["c"],
    launchers: &[],
    usual_cases: 1000,
    stack_megabytes: 8,
    library: &LIBRARY,
    grammar: || Some(tree_sitter_c::LANGUAGE.into()),
    find: |root| Ok(Box::new(Compiler::find(root, &NATIVE_PROFILE)?)),
    traceback: |_| None,
};

/// C++ has the same library, and a few of these names are only there.
const LIBRARY: Library = Library {
    printing: &[
        "printf",
        "fprintf",
        "sprintf",
        "snprintf",
        "puts",
        "fputs",
        "putchar",
        "putc",
        "fputc",
        "fwrite",
        "write",
        "strcat",
        "put",
        "append",
        "to_string",
    ],
    scanning: &["scanf"],
    splitting: &["strtok"],
    allocating: &["malloc", "calloc"],
    freeing: &["free"],
    reading_a_line: &["fgets", "getline"],
    opening: &["fopen", "freopen", "open", "creat"],
    reopening: &["freopen"],
    exiting: &["exit", "_exit"],
    successes: &["EXIT_SUCCESS"],
    filling: &["memset"],
    raising: &["pow"],
    converting: &[],
    constants: &[
        ("INT_MAX", i32::MAX as i64),
        ("INT_MIN", i32::MIN as i64),
        ("INT32_MAX", i32::MAX as i64),
        ("INT32_MIN", i32::MIN as i64),
        ("SHRT_MAX", i16::MAX as i64),
        ("SHRT_MIN", i16::MIN as i64),
        ("USHRT_MAX", u16::MAX as i64),
        ("BUFSIZ", 8192),
    ],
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
