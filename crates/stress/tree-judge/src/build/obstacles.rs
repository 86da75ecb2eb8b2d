//! The usual reasons why a student's source does not compile on the judge.

use itertools::{Itertools, chain};
use tree_core::{escape, to_ascii_twin};

use crate::build::messages::located;
use crate::build::native::NativeProfile;
use crate::language::Language;
use crate::source::SourceFile;
use crate::syntax::kind::Kind;
use crate::syntax::node::Node;

/// A usual reason why a source does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A full-width character stands where a plain one belongs.
    WidePunctuation {
        /// The character that was typed.
        wide: char,
        /// The character that was meant.
        narrow: char,
    },
    /// A `.c` file compiles as C++, and not as C.
    CppInC,
    /// A function or header that only Windows has.
    OnlyOnWindows(&'static str),
    /// C++ has dropped `gets`.
    Gets,
    /// The source compiles as C++20, and not as C++17.
    NewerCpp,
    /// An array of C needs a constant size, and has the variable of this name, which is escaped.
    VariableSize(String),
    /// The source declares a global of this name, which is escaped, and `std` has that name too.
    ClashesWithStd(String),
    /// Only a newer Python than the judge's takes this syntax.
    NewerSyntax,
    /// Only a newer Python than the judge's has this module or name.
    NewerImport(String),
    /// An annotation has this name, which is escaped, before the name is defined. Only Python 3.14 takes that.
    EarlyAnnotation(String),
}

/// How the judge differs from this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The source includes a file of its own, but the judge takes one file.
    LocalHeader {
        /// The name of the file, escaped.
        name: String,
        /// The line that includes it.
        line: usize,
    },
    /// The public class on this line is not called `Main`.
    NotMain(usize),
    /// The tools are of other versions.
    OtherVersion {
        /// Such as `Python 3.12`.
        ours: String,
        /// Such as `Python 3.10`.
        judges: &'static str,
    },
    /// The tools are older than the judge's, so a right program may fail here.
    OlderVersion {
        /// Such as `Python 3.8`.
        ours: String,
        /// Such as `Python 3.10`.
        judges: &'static str,
    },
    /// This line says that a Python source has another encoding than pasted text has.
    CodingLine(usize),
    /// The compiler refuses something that the judge's takes.
    OnlyRefusedHere {
        /// What it refuses.
        leniency: Leniency,
        /// The line of its error.
        line: usize,
    },
}

/// What the judge's gcc takes, and a newer gcc or clang refuses whatever its flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// An array of C++ whose size is a variable has first values.
    InitialisedArray,
    /// A local variable is returned, and its copy constructor takes a reference that is not `const`.
    CopyWithoutConst,
    /// A function of C is defined within another.
    NestedFunction,
}

const ONLY_ON_WINDOWS: &str = "windows.h conio.h stdafx.h pch.h tchar.h io.h direct.h process.h \
    scanf_s printf_s gets_s sscanf_s sprintf_s strcpy_s strcat_s strtok_s fopen_s freopen_s \
    itoa _itoa ltoa strrev strupr strlwr stricmp getch _getch Sleep __int64";

/// The header that a directive includes, with its brackets or quotes.
fn header(include: Node<'_>) -> Option<&str> {
    Some(include.part("path")?.text())
}

/// A name or a header that a source uses, and that the judge's compiler lacks.
pub(super) struct Missing {
    pub(super) obstacle: Obstacle,
    name: &'static str,
    /// The first line that uses it.
    pub(super) line: usize,
}

pub(super) fn missing_on_the_judge(source: &SourceFile, profile: &NativeProfile) -> Vec<Missing> {
    let of_windows = ONLY_ON_WINDOWS
        .split(' ')
        .map(|name| (Obstacle::OnlyOnWindows(name), name));
    let all = of_windows.chain(profile.dropped_names.iter().cloned());
    let used = all.filter_map(|(obstacle, name)| {
        Some(Missing {
            obstacle,
            name,
            line: first_use(source, name)?,
        })
    });
    used.collect()
}

/// The first line that uses a name or includes a header, unless the source declares that name itself.
fn first_use(source: &SourceFile, name: &str) -> Option<usize> {
    let is_the_header = |path: &str| {
        path.trim_matches(['<', '>', '"'])
            .eq_ignore_ascii_case(name)
    };
    let is_a_use = |node: &Node| match node.kind() {
        Kind::Include => header(*node).is_some_and(is_the_header),
        Kind::Name | Kind::TypeName | Kind::FieldName => node.text() == name,
        _ => false,
    };
    let mut uses = source.syntax.nodes().filter(is_a_use);
    if uses
        .clone()
        .any(|node| ["declarator", "name"].contains(&node.role()))
    {
        return None;
    }
    uses.next().map(Node::line)
}

/// The first lines that have Chinese punctuation outside their strings and comments.
pub(super) fn wide_punctuation(source: &SourceFile) -> Vec<(Obstacle, usize)> {
    // Without a parse, strings and comments are not known.
    if source.syntax.nodes().next().is_none() {
        return Vec::new();
    }
    let code = source.syntax.without_texts();
    let lines = (1..).zip(code.lines());
    let wide = lines.filter_map(|(number, line)| {
        let wide = line
            .chars()
            .find(|&character| to_ascii_twin(character) != character)?;
        Some((
            Obstacle::WidePunctuation {
                wide,
                narrow: to_ascii_twin(wide),
            },
            number,
        ))
    });
    wide.take(5).collect()
}

/// The obstacles that the compiler's errors confirm.
pub(super) fn confirmed(
    source: &SourceFile,
    profile: &NativeProfile,
    messages: &str,
) -> Vec<(Obstacle, usize)> {
    let errors = located(messages, source.language.file(), "error").collect_vec();
    // gcc takes such a mark for part of a name, and so may object only on a later line.
    let is_objected_to = |number| errors.iter().any(|&(line, _)| line >= number);
    let wide = wide_punctuation(source)
        .into_iter()
        .filter(|&(_, number)| is_objected_to(number));
    let unlinked = messages
        .lines()
        .filter(|it| it.contains("undefined") || it.contains("referenced from"));
    let complaints = errors
        .iter()
        .map(|&(_, text)| text)
        .chain(unlinked)
        .join("\n")
        .to_lowercase();
    let mut missing = missing_on_the_judge(source, profile);
    missing.retain(|missing| complaints.contains(&missing.name.to_lowercase()));
    let missing = missing.into_iter().map(|it| (it.obstacle, it.line));
    let sizes = variable_sizes(source, messages, "error");
    chain!(wide, missing, sizes, clashes_with_std(source, messages)).collect()
}

/// The globals whose uses are ambiguous, since the compiler finds their names in `std` too.
fn clashes_with_std(source: &SourceFile, messages: &str) -> Vec<(Obstacle, usize)> {
    let errors = located(messages, source.language.file(), "error");
    let names = errors.filter_map(|(_, text)| {
        let (_, rest) = text.split_once("reference to ")?;
        let quoted = rest.strip_suffix(" is ambiguous")?;
        Some(quoted.trim_matches(['\'', '‘', '’']))
    });
    let clash = |name: &str| {
        let declares_it =
            |node: &Node| node.text() == name && ["declarator", "name"].contains(&node.role());
        let declared = source
            .syntax
            .nodes()
            .filter(|node| node.within(Kind::Block).is_none())
            .find(declares_it)?;
        let is_in_std = messages.contains(&format!("std::{name}"));
        is_in_std.then(|| {
            (
                Obstacle::ClashesWithStd(escape(name.as_bytes())),
                declared.line(),
            )
        })
    };
    names.unique().filter_map(clash).collect()
}

/// The arrays of C that need a constant size, and whose size is a `const` variable. gcc refuses those, and
/// clang only warns. `level` is that of the messages to look at.
pub(super) fn variable_sizes(
    source: &SourceFile,
    messages: &str,
    level: &str,
) -> Vec<(Obstacle, usize)> {
    let is_about_a_size = |text: &str| {
        let phrases = [
            "variably modified",
            "variable length array folded",
            "variable-sized object",
        ];
        phrases.iter().any(|phrase| text.contains(phrase))
    };
    let lines =
        located(messages, Language::C.file(), level).filter(|(_, text)| is_about_a_size(text));
    let obstacle = |line| {
        let arrays = source
            .syntax
            .all(Kind::ArrayOf)
            .filter(|array| array.line() == line);
        let mut sizes = arrays.filter_map(|array| array.part("size"));
        let variable = sizes.find_map(|size| variable_in(source, size))?;
        Some((Obstacle::VariableSize(escape(variable.as_bytes())), line))
    };
    lines
        .map(|(line, _)| line)
        .dedup()
        .filter_map(obstacle)
        .collect()
}

/// The name of a variable that an expression uses, itself or through a macro.
fn variable_in<'a>(source: &'a SourceFile, expression: Node<'a>) -> Option<&'a str> {
    let is_measured = |name: &Node| name.upwards().any(|outer| outer.sign() == "sizeof");
    let names_in = |node: Node<'a>| {
        node.all(Kind::Name)
            .filter(move |name| !is_measured(name))
            .map(Node::text)
    };
    let is_used = |define: &Node| {
        let name = define.part("name").map_or("", Node::text);
        names_in(expression).contains(name)
    };
    let macros = source.syntax.all(Kind::Define).filter(is_used);
    let bodies = macros.filter_map(|define| define.part("value"));
    let is_a_variable = |name: &&str| {
        let mut declared = source
            .syntax
            .all(Kind::Name)
            .filter(|it| it.role() == "declarator");
        declared.any(|it| it.text() == *name)
    };
    chain([expression], bodies)
        .flat_map(names_in)
        .find(is_a_variable)
}

/// A header of the user's own, at which the compiler stopped.
pub(super) fn local_header(
    source: &SourceFile,
    profile: &NativeProfile,
    messages: &str,
) -> Option<Hint> {
    located(messages, &source.name, "error").find_map(|(line, _)| {
        let include = source
            .syntax
            .all(Kind::Include)
            .find(|include| include.line() == line)?;
        let name = header(include)?.strip_prefix('"')?.trim_end_matches('"');
        let is_known = missing_on_the_judge(source, profile)
            .iter()
            .any(|missing| missing.line == line);
        (!is_known).then(|| Hint::LocalHeader {
            name: escape(name.as_bytes()),
            line,
        })
    })
}

/// The errors that the judge's compiler would not give.
pub(super) fn leniencies(
    source: &SourceFile,
    profile: &NativeProfile,
    messages: &str,
) -> Vec<Hint> {
    let returns_a_name = |line| {
        let mut returns = source.syntax.all(Kind::Return);
        returns.any(|it| it.line() == line && it.parts().any(|value| value.is(Kind::Name)))
    };
    let hint = |(line, text): (usize, &str)| {
        let &(_, leniency) = profile
            .leniencies
            .iter()
            .find(|(words, _)| text.contains(words))?;
        // A missing brace gives the same error as a nested function.
        let is_confirmed = match leniency {
            Leniency::InitialisedArray => true,
            Leniency::CopyWithoutConst => returns_a_name(line),
            Leniency::NestedFunction => !source.syntax.has_errors,
        };
        is_confirmed.then_some(Hint::OnlyRefusedHere { leniency, line })
    };
    located(messages, &source.name, "error")
        .filter_map(hint)
        .dedup()
        .collect()
}
