//! C++: g++ or clang++.

use crate::build::folder::{Folder, succeeded};
use crate::build::native::{Compiler, FurtherTry, NativeProfile};
use crate::build::obstacles::{Leniency, Obstacle};
use crate::language::{Language, Profile, c};
use crate::source::SourceFile;
use crate::syntax::kind::Kind;

pub(super) const PROFILE: Profile = Profile {
    file: "main.cpp",
    extensions: &["cpp", "cc", "cxx"],
    grammar: || Some(tree_sitter_cpp::LANGUAGE.into()),
    find: |root| Ok(Box::new(Compiler::find(root, &NATIVE_PROFILE)?)),
    ..c::PROFILE
};

/// What the headers of g++ 11 declare, and those of g++ 16 or libc++ do not.
const BROUGHT_HEADERS: [(&str, &str); 11] = [
    ("iostream istream ostream sstream fstream", "cstdint"),
    ("string bitset", "cstdint ctime"),
    ("iterator", "cstdint ctime string stdexcept"),
    ("iomanip", "array cstdint memory sstream utility"),
    ("memory", "array cstdint utility"),
    ("map unordered_map unordered_set tuple", "array utility"),
    ("array", "utility"),
    (
        "algorithm",
        "array functional tuple typeinfo unordered_map utility vector",
    ),
    (
        "functional",
        "algorithm array cstdlib unordered_map utility vector",
    ),
    ("cmath", "cstdlib"),
    ("bits/stdc++.h", "cassert"),
];
const JUDGES_HEADERS: FurtherTry = FurtherTry {
    error: "error",
    flags: &["-isystem", "../judge"],
    is_too_lenient: false,
};
/// g++ 11 overlooks some errors in a template that is never used. These flags overlook them all.
const UNUSED_TEMPLATES_IN_GCC: FurtherTry = FurtherTry {
    error: "-Wtemplate-body",
    flags: &["-isystem", "../judge", "-Wno-template-body"],
    is_too_lenient: true,
};
const UNUSED_TEMPLATES_IN_CLANG: FurtherTry = FurtherTry {
    error: "error",
    flags: &["-isystem", "../judge", "-fdelayed-template-parsing"],
    is_too_lenient: true,
};

const NATIVE_PROFILE: NativeProfile = NativeProfile {
    language: Language::Cpp,
    variable: "$CXX",
    names: ["g++", "clang++"],
    judges_version: "g++ 11",
    standards: &[
        "-std=c++17",
        "-std=c++1z",
        "-std=c++14",
        "-std=c++1y",
        "-std=c++11",
        "-std=c++0x",
    ],
    // The `<filesystem>` of MinGW's gcc 8 does not compile, and `bits/stdc++.h` includes it. This macro is that
    // header's own guard.
    lenient: |compiler| {
        if !compiler.is_clang && compiler.version == 8 {
            &["-D_GLIBCXX_FILESYSTEM=1"]
        } else {
            &[]
        }
    },
    further_tries: |compiler| match compiler.version {
        _ if compiler.is_clang => &[JUDGES_HEADERS, UNUSED_TEMPLATES_IN_CLANG],
        15.. => &[JUDGES_HEADERS, UNUSED_TEMPLATES_IN_GCC],
        12.. => &[JUDGES_HEADERS],
        _ => &[],
    },
    brought_headers: &BROUGHT_HEADERS,
    leniencies: &[
        (
            "variable-sized object may not be initialized",
            Leniency::InitialisedArray,
        ),
        (
            "cannot bind non-const lvalue reference",
            Leniency::CopyWithoutConst,
        ),
        (
            "no matching constructor for initialization",
            Leniency::CopyWithoutConst,
        ),
    ],
    unoptimised: &[],
    guard_compile_flags: &["-DFOR_CPP"],
    // Only a static C++ library lets us see what `new` allocates.
    guard_link_flags: &["-static-libstdc++", "-Wl,--wrap=__cxa_allocate_exception"],
    has_heavy_headers: true,
    lacks_a_header,
    dropped_names: &[(Obstacle::Gets, "gets")],
    other_obstacle: |compiler, folder| needs_cpp_20(compiler, folder).then_some(Obstacle::NewerCpp),
};

/// Whether the source compiles as C++20, and not with the judge's standard. A source that only
/// fails to link compiles with both.
fn needs_cpp_20(compiler: &Compiler, folder: &Folder) -> bool {
    let compiles = |flags: &[&str]| succeeded(compiler.compile(folder, flags, "other.o")).is_some();
    compiles(&["-std=c++2a", "-fsyntax-only"]) && !compiles(&["-fsyntax-only"])
}

/// Headers that some versions of the library include from others, each with names that it declares.
const HEADERS: [(&[&str], &str); 11] = [
    (
        &["algorithm"],
        "sort reverse find remove unique count_if max_element min_element",
    ),
    (
        &["cstring", "string.h"],
        "memset memcpy strlen strcmp strcpy strtok",
    ),
    (
        &["climits", "limits.h"],
        "INT_MAX INT_MIN LLONG_MAX LLONG_MIN",
    ),
    (&["limits"], "numeric_limits"),
    (&["cmath", "math.h"], "pow sqrt log2"),
    (&["numeric"], "accumulate iota"),
    (&["functional"], "function"),
    (&["memory"], "unique_ptr shared_ptr"),
    (&["sstream"], "stringstream istringstream ostringstream"),
    (&["vector", "queue"], "vector"),
    (&["unordered_map"], "unordered_map"),
];

fn lacks_a_header(source: &SourceFile) -> bool {
    let paths = source
        .syntax
        .all(Kind::Include)
        .filter_map(|line| line.part("path"));
    let included = Vec::from_iter(paths.map(|path| path.text().trim_matches(['<', '>', '"'])));
    let is_own = |name: &str| {
        let mut nodes = source.syntax.nodes();
        nodes.any(|node| {
            node.text() == name && (node.role() == "declarator" || node.role() == "field")
        })
    };
    let is_missing = |(headers, names): &(&[&str], &str)| {
        let is_used = |name: &str| source.uses_any(name) && !is_own(name);
        !headers.iter().any(|header| included.contains(header)) && names.split(' ').any(is_used)
    };
    !included.contains(&"bits/stdc++.h") && HEADERS.iter().any(is_missing)
}
