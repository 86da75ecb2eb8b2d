//! C++: g++ or clang++.

use super::{Profile, c};
use crate::build::native::{Compiler, Flavour};
use crate::{Language, Obstacle};

pub(super) const PROFILE: Profile = Profile {
    file: "main.cpp",
    extensions: &["cpp", "cc", "cxx"],
    grammar: || Some(tree_sitter_cpp::LANGUAGE.into()),
    find: |root| Ok(Box::new(Compiler::find(root, &FLAVOUR)?)),
    ..c::PROFILE
};

const FLAVOUR: Flavour = Flavour {
    language: Language::Cpp,
    variable: "$CXX",
    names: ["g++", "clang++"],
    standards: &[
        "-std=c++17",
        "-std=c++1z",
        "-std=c++14",
        "-std=c++1y",
        "-std=c++11",
        "-std=c++0x",
    ],
    lenient: |_| &[],
    second_try: None,
    unoptimised: &[],
    // Only a static C++ library lets us see what `new` allocates.
    guard: (&["-DFOR_CPP"], &["-static-libstdc++", "-Wl,--wrap=__cxa_allocate_exception"]),
    has_heavy_headers: true,
    dropped_names: &[(Obstacle::Gets, "gets")],
    other_obstacle: |_, _| None,
};
