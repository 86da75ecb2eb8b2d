//! Builds a program with the best checks that the compiler has.

use std::io;
use std::process::{Command, Output};

use crate::build::native::Compiler;
use crate::{Language, Program};

/// Unoptimised, so that every access happens, and on its own line.
const PLAIN: &[&str] = &["-O0", "-g1", "-w", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"];
const SANITIZERS: &str =
    "-fsanitize=address,alignment,bounds,return,integer-divide-by-zero,signed-integer-overflow";
/// What guard.c can serve: with gcc 5, with gcc 4.9, and with anything.
const GUARD_CHECKS: [&[&str]; 3] = [
    &["-fsanitize=bounds,return,signed-integer-overflow"],
    &["-fsanitize=return,signed-integer-overflow"],
    &[],
];
const FILLED_LOCALS: &str = "-ftrivial-auto-var-init=pattern";

/// Leaks and `new` with `free` are harmless on the judge. We look up lines ourselves, and faster.
const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    detect_odr_violation=0:allocator_may_return_null=1:symbolize=0:print_legend=0:handle_abort=1:\
    malloc_fill_byte=190:max_malloc_fill_size=1048576:redzone=64:detect_stack_use_after_return=1";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:symbolize=0";

/// The program, and whether it has the compiler's sanitizers.
pub(super) fn build(compiler: &Compiler) -> Option<(Program, bool)> {
    let workshop = compiler.workshop;
    let probe = compiler.file.replace("main", "probe");
    workshop.write(&probe, "int main(void) { return 0; }\n").ok()?;
    let takes = |flags: &[&str]| {
        worked(compiler.run(&[flags, &["-c", &probe, "-o", "probe.o"]].concat())).is_some()
    };
    let filled = Some(FILLED_LOCALS).filter(|&flag| takes(&[flag]));
    // The linker of macOS cannot wrap a function, but its compiler fills the locals.
    let (shim, mut link): (&[_], _) = match cfg!(target_os = "macos") {
        true => (&[], vec!["checked-shim.o"]),
        false => (&["-DFILL_STACK"], vec!["checked-shim.o", "-Wl,--wrap=main"]),
    };
    link.extend(cfg!(target_os = "linux").then_some("-no-pie"));
    worked(compiler.support("shim.c", shim, "checked-shim.o"))?;

    let mut program = workshop.program("checked");
    program
        .environment
        .extend([("ASAN_OPTIONS", ASAN_OPTIONS.into()), ("UBSAN_OPTIONS", UBSAN_OPTIONS.into())]);
    // The libraries may be missing, or may not run on this system.
    let has_sanitizers =
        worked(compiler.link(&[&[&probe, SANITIZERS], &link[..]].concat(), "checked"))
            .and_then(|()| {
                worked(
                    workshop
                        .run(Command::new(&program.command[0]).envs(program.environment.clone())),
                )
            })
            .is_some();
    let checks = if has_sanitizers {
        link.push(SANITIZERS);
        &[SANITIZERS, "-fno-sanitize-recover=bounds"]
    } else {
        workshop.write("guard.c", include_str!("../../support/guard.c")).ok()?;
        let is_cpp = workshop.source.language == Language::Cpp;
        worked(compiler.support("guard.c", is_cpp.then_some("-DFOR_CPP").as_slice(), "guard.o"))?;
        link.extend(["guard.o", "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free"]);
        // Only a static C++ library lets us see what `new` allocates.
        link.extend(
            is_cpp
                .then_some(["-static-libstdc++", "-Wl,--wrap=__cxa_allocate_exception"])
                .into_iter()
                .flatten(),
        );
        link.extend(cfg!(windows).then_some("-static"));
        GUARD_CHECKS.into_iter().find(|checks| takes(checks))?
    };
    worked(compiler.compile(&[PLAIN, checks, filled.as_slice()].concat(), "checked.o"))?;
    worked(compiler.link(&[&["checked.o"], &link[..]].concat(), "checked"))?;
    Some((program, has_sanitizers))
}

fn worked(done: io::Result<Output>) -> Option<()> {
    done.ok()?.status.success().then_some(())
}
