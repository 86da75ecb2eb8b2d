//! Links a C or C++ program.

use std::process::{Command, Output};
use std::{env, io};

use crate::build::disarm;
use crate::build::disarm::object_file::Needs;
use crate::build::folder::{Folder, succeeded};
use crate::build::native::Compiler;
use crate::run::process_tree::STACK_BYTES;

impl Compiler {
    /// Links a program that has the judge's stack. The first of `parts` is the source's object file.
    pub(crate) fn link(&self, folder: &Folder, parts: &[&str], name: &str) -> io::Result<Output> {
        let mut parts = parts.to_vec();
        if folder.is_disarmed {
            let needs = disarm::check_object(folder, parts[0])?;
            if needs >= Needs::Replacements {
                self.support(folder, &["../disarm.c"], "../disarm.o");
                parts.push("../disarm.o");
            }
            if needs == Needs::CheckOfFileStreams {
                self.support(
                    folder,
                    &["-x", "c++", "-std=gnu++0x", "../disarm.cpp"],
                    "../streams.o",
                );
                // macOS starts the parts of a program in the order in which they are linked.
                parts.insert(0, "../streams.o");
            }
        }
        let stack = self.stack_flag();
        parts.extend(stack.as_deref());
        // Microsoft's C library has the maths functions, and there is no `m.lib`.
        parts.extend((!self.targets_msvc).then_some("-lm"));
        let name = format!("{name}{}", env::consts::EXE_SUFFIX);
        self.run(folder, &[&parts, &["-o", &name]])
    }

    /// On Windows and macOS, the linker sets the size of the stack.
    fn stack_flag(&self) -> Option<String> {
        if self.targets_msvc {
            Some(format!("-Wl,/STACK:{STACK_BYTES}"))
        } else if cfg!(windows) {
            Some(format!("-Wl,--stack,{STACK_BYTES}"))
        } else if cfg!(target_os = "macos") {
            Some(format!("-Wl,-stack_size,{STACK_BYTES:#x}"))
        } else {
            None
        }
    }

    /// Whether the linker has `--wrap`. Apple's and Microsoft's lack it.
    pub(crate) fn can_wrap(&self) -> bool {
        !cfg!(target_os = "macos") && !self.targets_msvc
    }

    /// Links `main.o` as `program`. A static program starts in half the time, but not every system
    /// can link one. Either way its addresses are high, so a truncated pointer crashes as on the judge.
    pub(super) fn link_plainly(&self, folder: &Folder, more: &[&str]) -> io::Result<Output> {
        self.support(folder, &["../shim.c"], "../shim.o");
        let link = |flags: &[&str]| {
            let parts = [&["main.o", "../shim.o"], more, flags].concat();
            self.link(folder, &parts, "program")
        };
        let static_flag = if cfg!(windows) {
            "-static"
        } else {
            "-static-pie"
        };
        if let Some(linked) = succeeded(link(&[static_flag]))
            && program_starts(folder)
        {
            return Ok(linked);
        }
        link(if cfg!(target_os = "linux") {
            &["-pie"]
        } else {
            &[]
        })
    }
}

/// With some toolchains on Linux, a static program links and then crashes before it starts.
fn program_starts(folder: &Folder) -> bool {
    let mut program = Command::new(folder.path.join("program"));
    program.env("TREE_JUDGE_ONLY_START", "1");
    !cfg!(target_os = "linux") || folder.starts(&mut program)
}
