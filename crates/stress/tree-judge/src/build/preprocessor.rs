//! Asks the compiler which code the judge's preprocessor keeps.

use std::ops::Range;

use crate::build::folder::{Folder, succeeded};
use crate::build::native::Compiler;
use crate::syntax::blank;

const AS_ON_THE_JUDGE: &str =
    "#define __linux__ 1\n#define __linux 1\n#define __unix__ 1\n#define __unix 1\n";

/// Puts spaces in place of each conditional directive, and of the code that it drops. `code` must have
/// no comments. This gives `None` if it has no conditional directive.
pub(super) fn kept_code(compiler: &Compiler, root: &Folder, code: &str) -> Option<String> {
    // Only directives go to the compiler. A mark before each conditional one stands for the code
    // since the previous one.
    let undefined = compiler
        .system_macros
        .iter()
        .map(|name| format!("#undef {name}\n"));
    let mut skeleton = String::from_iter(undefined) + AS_ON_THE_JUDGE;
    let mut conditionals = Vec::new();
    for (name, span) in directives(code).filter(|(name, _)| !["include", "error"].contains(name)) {
        if name.starts_with("if") || name.starts_with("el") || name == "endif" {
            skeleton += &format!("kept_{}_\n", conditionals.len());
            conditionals.push(span.clone());
        }
        skeleton += &format!("{}\n", &code[span]);
    }
    if conditionals.is_empty() {
        return None;
    }
    let file = compiler.profile.language.file();
    let folder = root.inner(&[(file, &skeleton)]).ok()?;
    let marks = succeeded(compiler.run(&folder, &[&compiler.flags, &["-E", "-w", file]]))?.stdout;
    let marks = String::from_utf8_lossy(&marks);
    let mut kept = code.to_owned();
    let mut start = 0;
    for (number, span) in conditionals.into_iter().enumerate() {
        let is_kept = marks.contains(&format!("kept_{number}_"));
        let first_dropped = if is_kept { span.start } else { start };
        blank(&mut kept, first_dropped..span.end);
        start = span.end;
    }
    Some(kept)
}

/// The name and the whole lines of each directive.
fn directives(code: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut start = 0;
    let mut end = 0;
    code.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        if line.trim_end().ends_with('\\') {
            return None;
        }
        let span = std::mem::replace(&mut start, end)..end;
        let words = code[span.clone()]
            .trim_start()
            .strip_prefix('#')?
            .trim_start();
        Some((
            words
                .split(|character: char| !character.is_ascii_alphabetic())
                .next()?,
            span,
        ))
    })
}
