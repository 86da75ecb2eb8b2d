//! Building each language, and finding the line at which it goes wrong.

use std::path::Path;
use std::time::{Duration, Instant};

use tree_judge::{
    Build, Cause, Crash, Hint, Judge, JudgeError, Language, Leniency, Limits, Obstacle, Refusal,
    Run, SourceBuilder, SourceFile, Syntax, Verdict,
};
use tree_testkit::{file_in_a_folder, lacks};

pub(crate) const TESTS: &[tree_testkit::Test] = tree_testkit::tests! {
    every_language_is_built_whatever_the_file_is_called
    python_has_its_site_module_unless_it_is_seen_not_to_need_it
    another_version_matters_only_to_a_source_that_may_depend_on_it
    traces_give_the_line
    crashes_have_the_names_of_the_judge
    the_checker_names_each_cause
    harmless_things_are_not_blamed
    obstacles_are_confirmed_by_the_compiler
    a_constant_variable_is_no_size_in_c
    a_newer_python_lists_what_the_judge_lacks
    newer_syntax_of_python_is_refused
    what_the_judge_compiles_is_not_refused
    what_no_flag_makes_up_for_gets_a_hint

    a_syntax_error_gets_no_note_on_versions
    an_edited_java_program_inherits_nothing_harmful
    an_edited_script_has_no_unreported_way_out
    only_telling_warnings_are_kept
    comments_and_strings_are_no_code_in_any_language
    an_edited_program_changes_no_file_or_is_not_run
    python_may_ask_for_a_stack_that_windows_refuses
    an_edited_copy_keeps_the_bytes_of_the_other_lines
    a_main_that_java_11_lacks_does_not_start
};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn build(name: &str, code: impl AsRef<[u8]>, then: impl FnOnce(Result<Build, Refusal>)) {
    let (_folder, path) = file_in_a_folder(name, code);
    then(SourceBuilder::open(Path::new(&path)).unwrap().build());
}

fn run(build: Build) -> Run {
    Judge::new(
        build.program,
        Limits {
            milliseconds: 9000,
            megabytes: 999,
        },
    )
    .unwrap()
    .run("0\n", "77\n")
    .unwrap()
}

/// A program whose third line is `body`, and whose `zero` the compiler cannot see through.
fn with_main(body: &str) -> String {
    format!(
        "#include <stdio.h>\nvoid *malloc(size_t), free(void *); int main(void) {{ int zero = getchar() - '0';\n\
         {body}\nreturn 0; }}\n"
    )
}

fn with_cpp_main(header: &str, body: &str) -> String {
    format!("#include <{header}>\nint main() {{ volatile int zero = 0;\n{body}\n}}\n")
}

fn every_language_is_built_whatever_the_file_is_called() {
    let c = "#include <stdio.h>\n#include <stdlib.h>\n#ifdef ONLINE_JUDGE\n\
             int main(void) { system(\"echo 1\"); system(\"pause\"); puts(\"77\"); }\n#endif\n";
    let java =
        "public class Main { public static void main(String[] a) { System.out.println(77); } }";
    let rust = "#[cfg(ONLINE_JUDGE)] fn main() { println!(\"77\") }";
    let languages = [
        ("c", "gcc", c),
        ("cpp", "g++", c),
        ("java", "javac", java),
        (
            "py",
            PYTHON,
            "import os\nprint(76 + int(os.environ['ONLINE_JUDGE']))",
        ),
        ("rs", "rustc", rust),
    ];
    for (extension, _, code) in languages.into_iter().filter(|(_, tool, _)| !lacks(tool)) {
        let name = format!("-my $(答案); it's.{extension}");
        build(&name, code, |built| {
            assert_eq!(run(built.unwrap()).verdict, Verdict::Accepted, "{name}");
        });
        build(&name, "int (", |built| {
            let error = built.err().unwrap().error;
            assert!(
                matches!(&error, JudgeError::Compile(_, messages) if messages.contains("int (")),
                "{error}"
            );
        });
    }
}

fn python_has_its_site_module_unless_it_is_seen_not_to_need_it() {
    let endings = [
        ("from collections import deque\nsys.exit()", "1"),
        ("exit()", "0"),
        ("if False: quit()", "0"),
        ("import os, json", "0"),
        ("if True:\n    from json import loads", "0"),
    ];
    for (ending, is_left_out) in endings.into_iter().filter(|_| !lacks(PYTHON)) {
        build(
            "a.py",
            format!("import sys\nprint(sys.flags.no_site)\n{ending}"),
            |built| {
                let Run { output, crash, .. } = run(built.unwrap());
                assert_eq!(
                    (output.trim_ascii(), crash),
                    (is_left_out.as_bytes(), None),
                    "{ending}"
                );
            },
        );
    }
}

fn another_version_matters_only_to_a_source_that_may_depend_on_it() {
    let sources = [
        (
            "a.cpp",
            "g++",
            with_cpp_main("iostream", "std::sort(&zero, &zero);"),
            true,
        ),
        (
            "a.cpp",
            "g++",
            with_cpp_main("algorithm", "std::sort(&zero, &zero);"),
            false,
        ),
        (
            "a.cpp",
            "g++",
            with_cpp_main("bits/stdc++.h", "std::sort(&zero, &zero);"),
            false,
        ),
        ("a.py", PYTHON, "print(f'{1}')".to_owned(), false),
        (
            "a.rs",
            "rustc",
            "fn main() { Some(1).is_none_or(|_| true); }".to_owned(),
            true,
        ),
        ("a.rs", "rustc", "fn main() {}".to_owned(), false),
    ];
    for (name, _, code, matters) in sources.into_iter().filter(|(_, tool, ..)| !lacks(tool)) {
        let (_folder, path) = file_in_a_folder(name, &code);
        let builder = SourceBuilder::open(Path::new(&path)).unwrap();
        let differs = builder.other_version().is_some();
        assert_eq!(
            builder.version_that_matters().is_some(),
            differs && matters,
            "{code}"
        );
    }
}

fn traces_give_the_line() {
    let java = "public class Main {\nstatic int f(int[] a) {\nreturn a[3]; }\npublic static void main(String[] a) { f(new int[1]); } }";
    let programs = [
        (
            "a.py",
            PYTHON,
            "def f(t):\n    pass\n    return t[0]\nf(None)\n",
            "TypeError",
        ),
        (
            "a.java",
            "javac",
            java,
            "java.lang.ArrayIndexOutOfBoundsException",
        ),
        (
            "a.rs",
            "rustc",
            "fn main() {\nlet a = vec![1];\nprintln!(\"{}\", a[3]); }",
            "index out of bounds",
        ),
    ];
    for (name, _, code, exception) in programs.into_iter().filter(|(_, tool, ..)| !lacks(tool)) {
        build(name, code, |built| {
            let mut built = built.unwrap();
            let finding = built.source.take().unwrap().trace(&run(built)).unwrap();
            assert!(
                matches!(&finding.cause, Cause::Exception(text) if text.starts_with(exception)),
                "{finding:?}"
            );
            assert_eq!(finding.frames[0].line, 3, "{finding:?}");
        });
    }
}

fn crashes_have_the_names_of_the_judge() {
    let mut crashes = vec![
        ("*(volatile int *)(size_t)zero = 1;", Crash::Segmentation),
        ("return 7;", Crash::NonZeroExit),
    ];
    // Other processors give 0 for a division by zero.
    crashes.extend(
        cfg!(target_arch = "x86_64").then_some(("printf(\"%d\", 7 / zero);", Crash::FloatingPoint)),
    );
    for (body, crash) in crashes.into_iter().filter(|_| !lacks("gcc")) {
        build("a.c", with_main(body), |built| {
            assert_eq!(run(built.unwrap()).crash, Some(crash), "{body}")
        });
    }
}

fn the_checker_names_each_cause() {
    let outside = |offset, size| Cause::OutsideBlock {
        offset,
        size,
        width: None,
    };
    let c = |body, cause| ("a.c", with_main(body), cause);
    let mut programs = vec![
        c("int *p = malloc(4); free(p); free(p);", Cause::DoubleFree),
        c("int *p = malloc(40); p[10 + zero] = 1;", outside(40, 40)),
        c(
            "int a[5]; a[zero - 2] = 1;",
            Cause::Index {
                index: -2,
                length: 5,
            },
        ),
        c(
            "int x = zero; ungetc('5', stdin); scanf(\"%d\", x);",
            Cause::BadScanf,
        ),
        c("printf(\"%d\", 7 / zero);", Cause::DivisionByZero),
        (
            "a.cpp",
            with_cpp_main("new", "int *p = new int; delete p; zero = *p;"),
            Cause::UseAfterFree,
        ),
        (
            "a.cpp",
            with_cpp_main("vector", "std::vector<int>().at(zero);"),
            Cause::Exception("std::out_of_range".into()),
        ),
    ];
    if cfg!(target_os = "linux") {
        programs.extend([
            c("int a[5], *p = a; p[5 + zero] = 1;", outside(20, 20)),
            c(
                "static int a[5]; int *p = a; p[5 + zero] = 1;",
                outside(20, 20),
            ),
            c("int x, *p = &x + zero; free(p);", Cause::BadFree),
            c(
                "int *p; { int x = 1; p = &x; } zero = *p;",
                Cause::DeadVariable,
            ),
            (
                "a.cpp",
                with_cpp_main("queue", "std::queue<int> q; zero = q.front();"),
                Cause::OutsideContainer,
            ),
        ]);
    }
    for (name, code, cause) in programs.into_iter().filter(|_| !lacks("g++")) {
        build(name, &code, |built| {
            let mut finding = built
                .unwrap()
                .checker
                .unwrap()
                .run("0\n", "")
                .unwrap()
                .finding
                .expect(&code);
            if let Cause::OutsideBlock { width, .. } = &mut finding.cause {
                // Only the compiler's sanitizers know the width.
                assert_eq!(width.take(), cfg!(unix).then_some(4));
            }
            assert_eq!(
                (finding.cause, finding.frames[0].line),
                (cause, 3),
                "{code}"
            );
        });
    }
}

fn harmless_things_are_not_blamed() {
    let body = "new int[9]; free(new int); delete new int[3]; try { throw 1; } catch (int) {} \
                char bytes[9] = {}; zero += *(int *)(bytes + 1); zero -= 2; zero += INT_MIN; puts(\"77\");";
    if !lacks("g++") {
        build("a.cpp", with_cpp_main("bits/stdc++.h", body), |built| {
            let checked = built.unwrap().checker.unwrap().run("0\n", "77\n").unwrap();
            assert!(checked.finding.is_none(), "{:?}", checked.finding);
            assert_eq!(
                (checked.verdict, checked.overflow.unwrap().frames[0].line),
                (Verdict::Accepted, 3)
            );
        });
    }
}

fn obstacles_are_confirmed_by_the_compiler() {
    let mut sources: Vec<(_, Vec<u8>, _)> = vec![
        (
            "a.c",
            with_main("puts(\"好，\")； // 好。").into(),
            vec![(
                Obstacle::WidePunctuation {
                    wide: '；',
                    narrow: ';',
                },
                3,
            )],
        ),
        (
            "a.c",
            with_main("int a；\nint b = 1;").into(),
            vec![(
                Obstacle::WidePunctuation {
                    wide: '；',
                    narrow: ';',
                },
                3,
            )],
        ),
        (
            "a.py",
            "print('，')  # 。\nif 1：\n    pass".into(),
            vec![(
                Obstacle::WidePunctuation {
                    wide: '：',
                    narrow: ':',
                },
                2,
            )],
        ),
        (
            "a.c",
            "#include <iostream>\nint main() {}".into(),
            vec![(Obstacle::CppInC, 1)],
        ),
        (
            "a.c",
            "void f(int *&p) {}\nint main() { return 0； }".into(),
            vec![
                (
                    Obstacle::WidePunctuation {
                        wide: '；',
                        narrow: ';',
                    },
                    2,
                ),
                (Obstacle::CppInC, 1),
            ],
        ),
        (
            "a.cpp",
            "#include <iostream>\nusing namespace std;\nint left;\nint main() { return left; }"
                .into(),
            vec![(Obstacle::ClashesWithStd("left".to_owned()), 3)],
        ),
        (
            "a.c",
            with_main("puts(\"；\") /* scanf_s */").into(),
            vec![],
        ),
        (
            "a.cpp",
            "int twice(auto x) requires true { return 2 * x; }".into(),
            vec![(Obstacle::NewerCpp, 1)],
        ),
        (
            "a.cpp",
            "int f(); int main() { return f(); }".into(),
            vec![],
        ),
    ];
    if cfg!(target_os = "linux") {
        sources.extend([
            (
                "a.c",
                with_main("scanf_s(\"%d\", &zero);").into(),
                vec![(Obstacle::OnlyOnWindows("scanf_s"), 3)],
            ),
            (
                "a.c",
                "#if 0\n#include <conio.h>\n#else\n#include <Windows.h>\n#endif".into(),
                vec![(Obstacle::OnlyOnWindows("windows.h"), 4)],
            ),
            (
                "a.c",
                with_main("itoa(1, 0, 10);").into(),
                vec![(Obstacle::OnlyOnWindows("itoa"), 3)],
            ),
            (
                "a.c",
                "#include <conio.h>".into(),
                vec![(Obstacle::OnlyOnWindows("conio.h"), 1)],
            ),
            (
                "a.cpp",
                "#include <cstdio>\nchar a[9];\nint main() { gets(a); }".into(),
                vec![(Obstacle::Gets, 3)],
            ),
        ]);
    }
    for (name, code, obstacles) in sources.into_iter().filter(|_| !lacks("g++")) {
        build(name, code, |built| {
            assert_eq!(built.err().unwrap().obstacles, obstacles)
        });
    }
}

/// gcc refuses these, and clang takes them.
fn a_constant_variable_is_no_size_in_c() {
    let sizes = [
        ("N", true),
        ("TWICE", true),
        ("(int)(1e2 + 5)", false),
        ("sizeof N", false),
    ];
    for (size, is_refused) in sizes.into_iter().filter(|_| !lacks("gcc")) {
        let code =
            format!("const int N = 9;\n#define TWICE (2 * N)\nint a[{size}];\nint main(void) {{}}");
        build("a.c", code, |built| {
            let obstacles = built.map_or_else(|refusal| refusal.obstacles, |build| build.obstacles);
            let expected = is_refused.then(|| (Obstacle::VariableSize("N".into()), 3));
            assert_eq!(obstacles, Vec::from_iter(expected), "{size}");
        });
    }
}

/// The script is told that it runs on Python 3.14, whichever is installed.
fn a_newer_python_lists_what_the_judge_lacks() {
    if lacks(PYTHON) {
        return;
    }
    let as_3_14 = "import sys; sys.version_info = (3, 14); exec(open(sys.argv[1]).read())";
    let check = concat!(env!("CARGO_MANIFEST_DIR"), "/support/check.py");
    let node = "class Node:\n    def add(self, other: Node, next: 'Node'): self.next: Node = other\n\
        def walk(node: Node | None) -> int: ...\n";
    let scripts = [
        (node.to_owned(), "annotation 2 Node\n"),
        (format!("from __future__ import annotations\n{node}"), ""),
        (
            "from typing import *\ndef f(a: List[int]): ...".to_owned(),
            "",
        ),
        (
            "import sys, tomllib\ntry: from math import cbrt\nfinally: pass".to_owned(),
            "import 1 tomllib\n",
        ),
        (
            "import typing as t\ndef f() -> t.Self: ...".to_owned(),
            "import 2 typing.Self\n",
        ),
        (
            "from typing import *\ndef f() -> Self: ...".to_owned(),
            "import 2 typing.Self\n",
        ),
        (
            "from __future__ import annotations\nimport typing\ndef f() -> typing.Self: ..."
                .to_owned(),
            "",
        ),
    ];
    for (script, findings) in scripts {
        let (folder, _) = file_in_a_folder("main.py", &script);
        let mut python = std::process::Command::new(PYTHON);
        python
            .args(["-c", as_3_14, check])
            .current_dir(folder.path());
        let printed = tree_testkit::Outcome::of(&mut python, "")
            .assert(0, &[])
            .output
            .replace('\r', "");
        assert_eq!(printed, findings, "{script}");
    }
}

/// An older Python refuses these itself.
fn newer_syntax_of_python_is_refused() {
    let scripts = [
        ("a[*b]", true),
        ("a[(*b,)]", false),
        ("f'{a +\nb}'", true),
        ("f'''{a +\nb}'''", false),
    ];
    for (script, is_refused) in scripts.into_iter().filter(|_| !lacks(PYTHON)) {
        build("a.py", script, |built| {
            let is_taken = built.is_ok_and(|build| build.obstacles.is_empty());
            assert_eq!(is_taken, !is_refused, "{script}");
        });
    }
}

fn what_the_judge_compiles_is_not_refused() {
    let unused_member =
        "template<class T> class S { int top; void clear() const { top = 0; } }; int main() {}";
    let autoref =
        "fn main() { let p: *const Vec<i32> = &vec![1]; unsafe { (&(*p))[0] + (*p)[0] }; }";
    let sources = [
        (
            "a.cpp",
            "g++",
            with_cpp_main("iostream", "uint32_t a = zero;"),
            true,
        ),
        (
            "a.cpp",
            "g++",
            with_cpp_main("algorithm", "std::vector<int> a;"),
            true,
        ),
        (
            "a.cpp",
            "g++",
            with_cpp_main("bits/stdc++.h", "assert(!zero);"),
            true,
        ),
        ("a.cpp", "g++", unused_member.to_owned(), true),
        (
            "a.cpp",
            "g++",
            with_cpp_main("cstdio", "std::vector<int> a;"),
            false,
        ),
        ("a.rs", "rustc", autoref.to_owned(), true),
        (
            "a.rs",
            "rustc",
            "fn main() { let _: u8 = 256; }".to_owned(),
            false,
        ),
    ];
    for (name, _, code, is_taken) in sources.into_iter().filter(|(_, tool, ..)| !lacks(tool)) {
        build(name, &code, |built| {
            assert_eq!(built.is_ok(), is_taken, "{code}")
        });
    }
}

/// Each source compiles with some compilers, and gets its hint from the others.
fn what_no_flag_makes_up_for_gets_a_hint() {
    let sources = [
        (
            "a.cpp",
            "int main(int n, char **) { int a[n] = {0}; return a[0]; }",
            Leniency::InitialisedArray,
        ),
        (
            "a.cpp",
            "struct S { S() {} S(S &) {} }; S f(S s) { return s; } int main() {}",
            Leniency::CopyWithoutConst,
        ),
        (
            "a.c",
            "int main(void) { int f(void) { return 0; } return f(); }",
            Leniency::NestedFunction,
        ),
    ];
    for (name, code, leniency) in sources.into_iter().filter(|_| !lacks("g++")) {
        let (_folder, path) = file_in_a_folder(name, code);
        let builder = SourceBuilder::open(Path::new(&path)).unwrap();
        if let Err(refusal) = builder.build() {
            assert_eq!(
                builder.hints(&refusal),
                [Hint::OnlyRefusedHere { leniency, line: 1 }]
            );
        }
    }
}

fn a_syntax_error_gets_no_note_on_versions() {
    for (name, tool) in [("a.cpp", "g++"), ("a.py", PYTHON), ("a.rs", "rustc")] {
        if !lacks(tool) {
            let (_folder, path) = file_in_a_folder(name, "int main( {");
            let builder = SourceBuilder::open(Path::new(&path)).unwrap();
            assert_eq!(builder.hints(&builder.build().err().unwrap()), [], "{name}");
        }
    }
}

/// Builds a source as the search builds an edited one, and runs it if that is allowed.
fn run_disarmed(name: &str, code: &str) -> Option<Run> {
    let (_folder, source) = file_in_a_folder(name, code);
    let builder = SourceBuilder::open(Path::new(&source)).unwrap();
    let deadline = Instant::now() + Duration::from_secs(3600);
    builder
        .build_until(&builder.source, deadline)
        .unwrap()
        .map(run)
}

fn an_edited_java_program_inherits_nothing_harmful() {
    let log = "class Log extends java.io.File implements Gone { Log() { super(\"a\"); } } class Old extends Log {}";
    let uses = [
        ("", "new Old().delete();", false),
        (
            "boolean delete();",
            "Gone gone = new Log(); gone.delete();",
            false,
        ),
        (
            "",
            "java.util.function.BooleanSupplier it = new Log()::delete;",
            false,
        ),
        ("", "Log.class.getMethod(\"delete\");", false),
        (
            "",
            "if (!new Old().exists()) new java.io.PrintWriter(System.out, true) {}.println(77);",
            true,
        ),
    ];
    for (declaration, body, runs) in uses.into_iter().filter(|_| !lacks("javac")) {
        let code = format!(
            "{log} interface Gone {{ {declaration} }} \
             public class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        );
        let verdict = run_disarmed("a.java", &code).map(|run| run.verdict);
        assert_eq!(verdict, runs.then_some(Verdict::Accepted), "{body}");
    }
}

fn an_edited_script_has_no_unreported_way_out() {
    if lacks(PYTHON) {
        return;
    }
    let (folder, path) = file_in_a_folder("precious", "kept");
    let script = format!(
        "import copy, dataclasses, decimal, fractions, heapq, json, queue, random, re, subprocess, os, pathlib, shelve\n\
         path = {path:?}\n\
         class Log(type(pathlib.Path())): pass\n\
         def through_the_folder(): os.open('precious', os.O_WRONLY | os.O_TRUNC, dir_fd=os.open(os.path.dirname(path), 0))\n\
         def history(): __import__('readline').write_history_file(path)\n\
         ways = [through_the_folder, history, Log(path).unlink, lambda: os.mkfifo(path + '2'), lambda: shelve.open(path + '3'),\n\
             lambda: getattr(__import__(os.name), 'remove')(path)]\n\
         for way in ways:\n    try: way()\n    except Exception: pass\n\
         print(77)"
    );
    let run = run_disarmed("a.py", &script).unwrap();
    assert_eq!(
        run.verdict,
        Verdict::Accepted,
        "{}",
        String::from_utf8_lossy(&run.errors)
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), "kept");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

fn only_telling_warnings_are_kept() {
    if !lacks("gcc") {
        build(
            "a.c",
            with_main(
                "int unused; scanf(\"%d\", &zero);\nprintf(\"%s\", zero);\n// a \\\n// b\n// c \\\nzero++;\nif (zero)\n  zero++;\n  zero++;",
            ),
            |built| {
                let warnings = built.unwrap().warnings;
                let mut lines = Vec::from_iter(warnings.iter().map(|warning| warning.line));
                lines.sort();
                lines.dedup();
                // For the indentation, gcc points at the `if`, and clang at the statement after it.
                assert!(matches!(lines[..], [4, 7, 9 | 11]), "{lines:?}");
            },
        );
    }
}

fn comments_and_strings_are_no_code_in_any_language() {
    let sources = [
        (
            Language::Cpp,
            "// f()\nauto s = R\"(\"f())\"; /* f() */\nint x = 1'0 + f();",
        ),
        (
            Language::Java,
            "class A { // f()\nString s = \"f()\";\nint x = this.f(); }",
        ),
        (Language::Python, "# f() isn't\ns = '''f()'''\nx = 7 // f()"),
    ];
    for (language, text) in sources {
        let syntax = Syntax::of(text, language);
        assert_eq!(
            Vec::from_iter(syntax.calls(&["f"]).map(|call| call.line())),
            [3],
            "{text}"
        );
    }
}

fn an_edited_program_changes_no_file_or_is_not_run() {
    let (_folder, path) = file_in_a_folder("precious", "kept");
    let java = |body: &str| {
        format!(
            "public class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        )
    };
    let cpp_habits = "#include <ctime>\n#include <fstream>\n#include <iostream>\n#include <memory>\n#include <unistd.h>\n\
        std::ofstream early(FILE), never_opened;\n\
        int main() { early << 1; std::ifstream(FILE, std::ios::out | std::ios::trunc); std::string word;\n\
        std::ifstream in(FILE); in >> word; time_t now = 0; auto shared = std::make_shared<int>(77); auto copy = shared;\n\
        if (word == \"kept\" && ctime(&now) && access(FILE, 0) == 0) std::cout << *copy << '\\n'; }";
    let java_habits = "java.io.File file = new java.io.File(FILE); new java.io.EOFException().getClass().getSimpleName();\
        if (file.exists()) new java.util.Scanner(file).next();\
        java.io.FileOutputStream out = new java.io.FileOutputStream(java.io.FileDescriptor.out); out.write(\"77\".getBytes());";
    let python = "import os\nopen(FILE, 'a').write('x')\nos.remove(FILE)\ntry: os.truncate(FILE, 0)\nexcept OSError: print(77)";
    let programs = [
        (
            "a.c",
            "gcc",
            with_main(
                "fputs(\"x\", fopen(FILE, \"a\")); freopen(FILE, \"w\", stderr); remove(FILE); puts(\"77\");",
            ),
            true,
        ),
        (
            "a.c",
            "gcc",
            with_main("int chmod(const char *, int); chmod(FILE, 0);"),
            false,
        ),
        ("a.cpp", "g++", cpp_habits.to_owned(), true),
        ("a.py", PYTHON, python.to_owned(), true),
        ("a.java", "javac", java(java_habits), true),
        (
            "a.java",
            "javac",
            java("new java.io.PrintWriter(FILE).close();"),
            false,
        ),
        (
            "a.java",
            "javac",
            java("new java.io.PrintWriter(new java.io.File(FILE)).close();"),
            false,
        ),
        (
            "a.java",
            "javac",
            java("new java.io.File(FILE).delete();"),
            false,
        ),
    ];
    for (name, _, code, runs) in programs.into_iter().filter(|(_, tool, ..)| !lacks(tool)) {
        let (_folder, source) = file_in_a_folder(name, code.replace("FILE", &format!("{path:?}")));
        let builder = SourceBuilder::open(Path::new(&source)).unwrap();
        let build = builder
            .build_until(&builder.source, Instant::now() + Duration::from_secs(3600))
            .unwrap();
        assert_eq!(
            build.map(|build| run(build).verdict),
            runs.then_some(Verdict::Accepted),
            "{code}"
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "kept", "{code}");
        assert!(
            builder
                .build_until(&builder.source, Instant::now())
                .err()
                .unwrap()
                .is_late()
        );
    }
}

/// The launcher is used only on Windows, so this gives Python's `stack_size` the limit that it has there.
fn python_may_ask_for_a_stack_that_windows_refuses() {
    if lacks(PYTHON) {
        return;
    }
    let as_on_windows = "import sys, threading\nreal = threading.stack_size\n\
        threading.stack_size = lambda size: real(size) if size < 256 << 20 else 1 / 0\n\
        del sys.argv[0]\nexec(open(sys.argv[0]).read())";
    let launcher = concat!(env!("CARGO_MANIFEST_DIR"), "/support/launcher.py");
    let (_folder, script) = file_in_a_folder(
        "a.py",
        "import threading\nthreading.stack_size(1 << 29)\nprint(77)",
    );
    let mut python = std::process::Command::new(PYTHON);
    tree_testkit::Outcome::of(python.args(["-c", as_on_windows, launcher, &script]), "")
        .assert(0, &["77"]);
}

fn an_edited_copy_keeps_the_bytes_of_the_other_lines() {
    let mixed = |sign: &str| {
        [
            b"// \xc9\xbe\xb3\xfd\xbd\xe1\xb5\xe3\r",
            "//中根遍历，先左。\nint x = 1 ".as_bytes(),
            sign.as_bytes(),
            " 2; //后。\r\n".as_bytes(),
        ]
        .concat()
    };
    let utf16 = |sign: &str| {
        format!("\u{FEFF}// \u{0A0D}\rint x = 1 {sign} 2;\r")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    for saved in [&mixed as &dyn Fn(&str) -> Vec<u8>, &utf16] {
        let source = SourceFile::of_bytes(saved("<"), Language::C);
        assert_eq!(source.encode(&source.text.replace('<', "<=")), saved("<="));
        assert!(source.syntax.nodes().last().unwrap().line() > 1);
    }
}

fn a_main_that_java_11_lacks_does_not_start() {
    if !lacks("javac") {
        build(
            "a.java",
            "public class Main { public void main(String[] a) { System.out.println(77); } }",
            |built| {
                let run = run(built.unwrap());
                assert!(
                    run.output.is_empty()
                        && run.errors.starts_with(b"Error: Main method is not static"),
                    "{run:?}"
                );
            },
        );
    }
}
