//! Builds a program with the best checks that the compiler has.

use std::io;
use std::process::{Command, Output};

use crate::build::folder::{Folder, succeeded};
use crate::build::native::Compiler;
use crate::program::Program;
use crate::syntax::Syntax;
use crate::syntax::kind::Kind;
use crate::syntax::node::Node;

/// A checked build is not optimised, so that every access happens, and on its own line.
const PLAIN: &[&str] = &["-O0", "-g1", "-w", "-fno-omit-frame-pointer"];
const LIBRARY_ASSERTIONS: &[&str] = &[
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
/// From gcc 15 on, an unoptimised build has the assertions unless it is told otherwise.
pub(crate) const NO_ASSERTIONS: &str = "-D_GLIBCXX_NO_ASSERTIONS";
const SANITIZERS: &str =
    "-fsanitize=address,alignment,bounds,return,integer-divide-by-zero,signed-integer-overflow";
/// The compiler's checks whose reports guard.c can print: for gcc 5, for gcc 4.9, and for any compiler.
const GUARD_CHECKS: [&[&str]; 3] = [
    &["-fsanitize=bounds,return,signed-integer-overflow"],
    &["-fsanitize=return,signed-integer-overflow"],
    &[],
];
const FILLED_LOCALS: &str = "-ftrivial-auto-var-init=pattern";

/// Leaks and `new` with `free` are harmless on the judge. We look up lines ourselves, and faster.
const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    detect_odr_violation=0:allocator_may_return_null=1:symbolize=0:print_legend=0:handle_abort=1:\
    malloc_fill_byte=190:max_malloc_fill_size=1048576:redzone=64";
/// This finds dead local variables. The stack that holds them is kept small, since a deep recursion fills it,
/// and each further call then searches all of it.
const FAKE_STACK: &str = "detect_stack_use_after_return=1:max_uar_stack_size_log=16";
const NO_FAKE_STACK: &str = "detect_stack_use_after_return=0";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:symbolize=0";

/// The checks that a compiler has.
pub(crate) struct Checks {
    compile: Vec<&'static str>,
    link: Vec<&'static str>,
    pub(crate) has_sanitizers: bool,
}

impl Checks {
    pub(crate) fn of<'a>(compiler: &'a Compiler, folder: &Folder) -> Option<&'a Self> {
        compiler
            .checks
            .get_or_init(|| Self::probe(compiler, folder))
            .as_ref()
    }

    fn probe(compiler: &Compiler, folder: &Folder) -> Option<Self> {
        let probe = compiler.profile.language.file();
        let folder = &folder
            .inner(&[(probe, "int main(void) { return 0; }\n")])
            .ok()?;
        let takes =
            |flags: &[&str]| succeeded(compiler.run(folder, &[flags, &["-c", probe]])).is_some();
        let mut compile = PLAIN.to_vec();
        compile.extend(Some(FILLED_LOCALS).filter(|&flag| takes(&[flag])));
        compile.extend(compiler.profile.unoptimised);
        let mut shim = vec!["../shim.c"];
        let mut link = vec!["../checked-shim.o"];
        // A linker that cannot wrap a function goes with clang, which fills the locals itself.
        if compiler.can_wrap() {
            shim.push("-DFILL_STACK");
            link.push("-Wl,--wrap=main");
        }
        link.extend(cfg!(target_os = "linux").then_some("-no-pie"));
        compiler.support(folder, &shim, "../checked-shim.o")?;

        let has_sanitizers = Self::sanitizers_work(compiler, folder, &link);
        if has_sanitizers {
            link.push(SANITIZERS);
            compile.extend([SANITIZERS, "-fno-sanitize-recover=bounds"]);
        } else if !compiler.can_wrap() {
            // guard.c could not take the place of `malloc`.
            return None;
        } else {
            let guard = [&["../guard.c"], compiler.profile.guard_compile_flags].concat();
            compiler.support(folder, &guard, "../guard.o")?;
            link.extend([
                "../guard.o",
                "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
            ]);
            link.extend(compiler.profile.guard_link_flags);
            link.extend(cfg!(windows).then_some("-static"));
            compile.extend(GUARD_CHECKS.into_iter().find(|checks| takes(checks))?);
        }
        Some(Self {
            compile,
            link,
            has_sanitizers,
        })
    }

    /// Builds and runs the folder's empty program. The sanitizers' libraries may be missing, and on some
    /// systems they crash or hang at the start.
    fn sanitizers_work(compiler: &Compiler, folder: &Folder, link_flags: &[&str]) -> bool {
        let parts = [&[compiler.profile.language.file(), SANITIZERS], link_flags].concat();
        if succeeded(compiler.link(folder, &parts, "checked")).is_none() {
            return false;
        }
        let Program {
            command,
            environment,
            ..
        } = Self::program(folder);
        folder.starts(Command::new(&command[0]).envs(environment))
    }

    /// The flags for a source. `&v[v.size()]` and `&grid[rows][0]` touch no memory, but the checks
    /// of an index would object. Where they may occur, only a real access is looked for.
    pub(crate) fn flags(&self, syntax: &Syntax) -> Vec<&'static str> {
        let mut flags = self.compile.clone();
        let is_address_in_macro =
            |define: Node| define.text().contains('&') && define.text().contains('[');
        if addressed_items(syntax).next().is_none()
            && !syntax.all(Kind::Define).any(is_address_in_macro)
        {
            flags.extend(LIBRARY_ASSERTIONS);
        } else {
            flags.push(NO_ASSERTIONS);
            flags.extend(self.has_sanitizers.then_some("-D_GLIBCXX_SANITIZE_VECTOR"));
        }
        let is_nested = |item: Node| {
            item.parts()
                .next()
                .is_some_and(|base| base.is(Kind::Subscript))
        };
        if addressed_items(syntax).any(is_nested)
            && flags.iter().any(|flag| flag.contains("bounds"))
        {
            flags.push("-fno-sanitize=bounds");
        }
        flags
    }

    /// Links `checked.o`.
    pub(crate) fn link(
        &self,
        compiler: &Compiler,
        folder: &Folder,
        more: &[&str],
    ) -> io::Result<Output> {
        compiler.link(
            folder,
            &[&["checked.o"], more, &self.link].concat(),
            "checked",
        )
    }

    /// The program that [`link`](Self::link) has made.
    pub(crate) fn program(folder: &Folder) -> Program {
        Self::program_with(folder, FAKE_STACK)
    }

    /// The checked program, set up for a very deep recursion.
    pub(crate) fn deep_program(folder: &Folder) -> Program {
        Self::program_with(folder, NO_FAKE_STACK)
    }

    fn program_with(folder: &Folder, stack_options: &str) -> Program {
        let mut program = folder.executable("checked");
        program.environment.extend([
            (
                "ASAN_OPTIONS",
                format!("{ASAN_OPTIONS}:{stack_options}").into(),
            ),
            ("UBSAN_OPTIONS", UBSAN_OPTIONS.into()),
        ]);
        program
    }
}

/// Each `x[i]` of an `&x[i]`, but for those that `scanf` is about to write.
fn addressed_items(syntax: &Syntax) -> impl Iterator<Item = Node<'_>> {
    let is_read_into = |address: Node| {
        address
            .within(Kind::Call)
            .is_some_and(|it| it.called() == "scanf")
    };
    let addresses = syntax
        .all(Kind::Unary)
        .filter(move |&it| it.sign() == "&" && !is_read_into(it));
    let is_operand = |node: &Node| !matches!(node.kind(), Kind::Token | Kind::Brackets);
    let operands =
        addresses.filter_map(move |address| address.downwards().skip(1).find(is_operand));
    operands.filter(|operand| operand.is(Kind::Subscript))
}
