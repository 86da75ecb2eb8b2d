//! Finds a C or C++ compiler, and the nearest flags to the judge's that it takes.

use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::OnceLock;
use std::{env, fs, io};

use itertools::{Itertools, chain};
use parking_lot::Mutex;
use tree_core::escape;

use crate::build::folder::Folder;
use crate::build::native::{Compiler, NativeProfile, TREE_CH};
use crate::error::{JudgeError, not_found};
use crate::source::decode_log;

/// The files that all builds share. The headers are used only where the compiler has none of that name.
const SUPPORT_FILES: [(&str, &str); 6] = [
    ("disarm.c", include_str!("../../../support/disarm.c")),
    ("disarm.cpp", include_str!("../../../support/disarm.cpp")),
    ("shim.c", include_str!("../../../support/shim.c")),
    ("guard.c", include_str!("../../../support/guard.c")),
    (
        "include/bits/stdc++.h",
        include_str!("../../../support/stdc++.h"),
    ),
    ("include/malloc.h", "#include <stdlib.h>\n"),
];

/// The macros of other systems than the judge's have one of these in their names.
const OTHER_SYSTEMS: [&str; 10] = [
    "WIN32", "WIN64", "WINNT", "WINDOWS", "MINGW", "CYGWIN", "MSVC", "_MSC_", "__APPLE", "__MACH__",
];

impl Compiler {
    pub(crate) fn find(root: &Folder, profile: &'static NativeProfile) -> Result<Self, JudgeError> {
        fs::create_dir_all(root.path.join("include/bits"))?;
        for (name, text) in SUPPORT_FILES {
            root.write(name, text)?;
        }
        write_the_judges_headers(root, profile)?;
        let file = profile.language.file();
        let folder = root.inner(&[(file, "")])?;
        let (name, commands) = match command_in(profile.variable.trim_start_matches('$')) {
            Some(command) => (profile.variable, vec![command]),
            None => (
                profile.names[0],
                profile.names.map(|name| vec![name.into()]).into(),
            ),
        };
        let mut last_error = not_found();
        for command in commands {
            for flags in flag_choices(profile) {
                let compiler = Self::untested(profile, command.clone(), flags);
                // This lists the compiler's own macros, and fails on a flag that it does not know.
                match compiler.run(&folder, &[&compiler.flags, &["-E", "-dM", file]]) {
                    Ok(done) if done.status.success() => {
                        return Ok(compiler.with_macros(&done.stdout));
                    }
                    Ok(done) => {
                        let messages = decode_log(&done.stderr);
                        last_error = io::Error::other(escape(messages.trim().as_bytes()));
                    }
                    Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                    Err(error) => last_error = error,
                }
            }
        }
        Err(JudgeError::NoCompiler(name, last_error))
    }

    fn untested(
        profile: &'static NativeProfile,
        command: Vec<OsString>,
        flags: Vec<&'static str>,
    ) -> Self {
        Self {
            profile,
            command,
            flags,
            is_clang: false,
            targets_msvc: false,
            version: 0,
            checks: OnceLock::new(),
            system_macros: Vec::new(),
            needed_try: OnceLock::new(),
            takes_precompiled: profile.has_heavy_headers.into(),
            writing: Mutex::new(()),
        }
    }

    /// Takes the kind and the version of the compiler from its own macros.
    fn with_macros(self, macros: &[u8]) -> Self {
        let macros = String::from_utf8_lossy(macros);
        let value = |name| {
            macros
                .split_once(name)?
                .1
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        };
        let names = macros
            .lines()
            .filter_map(|line| line.split([' ', '(']).nth(1));
        let names_a_system = |name: &&str| OTHER_SYSTEMS.iter().any(|part| name.contains(part));
        let clang = value("#define __clang_major__ ");
        let version = clang.or(value("#define __GNUC__ ")).unwrap_or(0);
        Self {
            is_clang: clang.is_some(),
            targets_msvc: macros.contains("#define _MSC_VER "),
            version,
            system_macros: names.filter(names_a_system).map(str::to_owned).collect(),
            ..self
        }
    }
}

/// Writes a header into the folder `judge` for each that brings others along. It stands in front of the
/// compiler's own, and adds the others only where the source itself includes it.
fn write_the_judges_headers(root: &Folder, profile: &NativeProfile) -> io::Result<()> {
    fs::create_dir_all(root.path.join("judge/bits"))?;
    for (headers, brought) in profile.brought_headers {
        let includes = brought
            .split(' ')
            .map(|name| format!("#include <{name}>\n"))
            .join("");
        for header in headers.split(' ') {
            let text =
                format!("#include_next <{header}>\n#if __INCLUDE_LEVEL__ == 1\n{includes}#endif\n");
            root.write(&format!("judge/{header}"), &text)?;
        }
    }
    Ok(())
}

/// The judge's flags, and then those that an older or another compiler may take instead.
fn flag_choices(profile: &NativeProfile) -> impl Iterator<Item = Vec<&'static str>> {
    let choices = profile
        .standards
        .iter()
        .cartesian_product([Some(TREE_CH), None]);
    choices.map(|(&standard, tree_ch)| {
        chain!(
            ["-DONLINE_JUDGE"],
            tree_ch,
            ["-O2", "-Wall", standard, "-pipe"]
        )
        .collect()
    })
}

/// The command in an environment variable: a path, or words such as `ccache gcc`.
fn command_in(variable: &str) -> Option<Vec<OsString>> {
    let value = env::var(variable)
        .ok()
        .filter(|value| !value.trim().is_empty())?;
    if Path::new(&value).is_file() {
        return Some(vec![absolute_if_a_path(&value)]);
    }
    Some(value.split_whitespace().map(absolute_if_a_path).collect())
}

/// The compiler runs in another folder, from where a relative path would lead nowhere.
fn absolute_if_a_path(word: &str) -> OsString {
    let is_path = word.contains(path::is_separator) && Path::new(word).is_file();
    match path::absolute(word) {
        Ok(absolute) if is_path => absolute.into(),
        _ => word.into(),
    }
}
