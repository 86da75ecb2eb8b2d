//! Reads the reports of the sanitizers of gcc and clang, and of guard.c, which imitates them.

use itertools::Itertools;
use tree_core::escape;

use crate::check::finding::{Cause, Finding};
use crate::check::symbols::Symbols;

/// Each report starts with one of these.
const STARTS: [&str; 3] = [
    "runtime error: ",
    "ERROR: AddressSanitizer: ",
    "ERROR: GuardSanitizer: ",
];
/// We, gcc and clang fill unset memory with patterns. As pointers, they start like this.
const FILLINGS: [&str; 3] = [
    "address 0xbebebebe",
    "address 0xfefefefe",
    "address 0xaaaaaaaa",
];
const SIGNALS: [&str; 3] = ["SEGV", "BUS", "access-violation"];
/// The methods with which a vector grows.
const GROWING: [&str; 5] = ["push_back", "emplace", "insert", "resize", "reserve"];
/// With fewer of the user's calls on a full stack, the calls are not what filled it.
const DEEP: usize = 20;

/// The causes that these words in a report's first line tell by themselves.
const PLAIN_CAUSES: &[(&str, Cause)] = &[
    ("value-returning function", Cause::MissingReturn),
    ("division by zero", Cause::DivisionByZero),
    ("signed integer overflow", Cause::Overflow),
    ("cannot be represented", Cause::Overflow),
    ("heap-use-after-free", Cause::UseAfterFree),
    ("container-overflow", Cause::OutsideContainer),
    ("double-free", Cause::DoubleFree),
    ("attempting free", Cause::BadFree),
    ("stack-use-after", Cause::DeadVariable),
];

pub(super) struct Report<'a> {
    /// The text from the words that name the error up to the next report.
    text: &'a str,
    /// All that the program wrote before the report.
    before: &'a str,
}

pub(super) fn reports(log: &str) -> impl Iterator<Item = Report<'_>> {
    let starts = STARTS
        .iter()
        .flat_map(|start| log.match_indices(start))
        .sorted();
    let starts = starts.chain([(log.len(), "")]).tuple_windows();
    starts.map(|((at, start), (end, _))| Report {
        text: &log[at + start.len()..end],
        before: &log[..at],
    })
}

impl Report<'_> {
    /// This gives `None` if the error is harmless, or did not happen in the user's code.
    pub(super) fn finding(&self, symbols: &Symbols) -> Option<Finding> {
        let stack = |title| {
            self.text
                .split_once(title)
                .into_iter()
                .flat_map(|(_, text)| offsets(text))
        };
        let calls = offsets(self.text)
            .filter_map(|offset| symbols.frame(offset))
            .collect_vec();
        // Up to gcc 11, the C++ library prints a failed assertion where we cannot see it.
        let mut names = offsets(self.text)
            .take(8)
            .filter_map(|offset| symbols.name(offset));
        let cause = if names.any(|name| name.contains("__replacement_assert")) {
            Cause::OutsideContainer
        } else {
            self.cause(calls.len())?
        };
        if calls.is_empty() && cause != Cause::LargeLocals {
            return None;
        }
        let users_frame = |title| stack(title).find_map(|offset| symbols.frame(offset));
        let mut freeing_calls = stack("freed by thread").filter_map(|offset| symbols.name(offset));
        let grows_a_vector = |name: &str| {
            name.contains("vector") && GROWING.iter().any(|method| name.contains(method))
        };
        Some(Finding {
            freed: users_frame("freed by thread"),
            allocated: users_frame("allocated by thread"),
            was_outgrown: freeing_calls.any(|name| grows_a_vector(&name)),
            ..Finding::new(cause, calls)
        })
    }

    /// `depth` is the number of the user's calls on the stack.
    fn cause(&self, depth: usize) -> Option<Cause> {
        let title = self.text.lines().next()?;
        let has = |words: &str| title.contains(words);
        let unread = || {
            let without_the_address = title.split(" on ").next().unwrap_or(title);
            Cause::Unread(escape(without_the_address.as_bytes()))
        };
        if has("misaligned") {
            return FILLINGS
                .into_iter()
                .any(has)
                .then_some(Cause::PointerNeverSet);
        }
        if let Some((_, cause)) = PLAIN_CAUSES.iter().find(|(words, _)| has(words)) {
            return Some(cause.clone());
        }
        let borders_on_freed_memory =
            self.text.contains("freed by thread") && self.text.contains(" is located 0 bytes ");
        let is_signal = SIGNALS.into_iter().any(has);
        let cause = if has("out of bounds") {
            index(title).unwrap_or_else(unread)
        } else if has("buffer-overflow") && borders_on_freed_memory {
            Cause::UseAfterFree
        } else if has("buffer-overflow") || has("buffer-underflow") {
            self.outside_block().unwrap_or_else(unread)
        } else if has("stack-overflow") && depth < DEEP {
            Cause::LargeLocals
        } else if has("stack-overflow") {
            Cause::Recursion
        } else if is_signal && self.text.contains("the zero page") {
            Cause::NullPointer
        } else if is_signal {
            Cause::WildPointer
        } else if has("ABRT") {
            self.abort()
        } else {
            unread()
        };
        Some(cause)
    }

    fn outside_block(&self) -> Option<Cause> {
        let width =
            number_after(self.text, "READ of size ").or(number_after(self.text, "WRITE of size "));
        let on_the_stack = self
            .text
            .lines()
            .find(|line| line.contains("<== Memory access"));
        let (offset, size) = match on_the_stack {
            Some(line) => place_in_a_local_variable(line)?,
            None => place_in_the_nearest_block(self.text)?,
        };
        let width = width.map(i64::unsigned_abs);
        Some(Cause::OutsideBlock {
            offset,
            size: size.unsigned_abs(),
            width,
        })
    }

    /// The cause of an abort. The C++ library, an `assert` or an uncaught exception has told it just before.
    fn abort(&self) -> Cause {
        let last_lines = self.before.lines().rev().take(8).collect_vec();
        let assertion = last_lines
            .iter()
            .find_map(|line| Some(&line[line.find("Assertion")?..]));
        let is_from_libcxx =
            |line: &&str| line.contains("libc++ Hardening") || line.contains("/c++/v1/");
        let is_from_libstdcxx = |text: &str| {
            text.starts_with("Assertion '")
                && ["size()", "empty()", "_Nm"]
                    .iter()
                    .any(|word| text.contains(word))
        };
        if last_lines.iter().any(is_from_libcxx) || assertion.is_some_and(is_from_libstdcxx) {
            return Cause::OutsideContainer;
        }
        let exception = last_lines.iter().find_map(|line| uncaught_exception(line));
        let text = assertion.or(exception).unwrap_or("abort()");
        Cause::Exception(escape(text.trim_matches('\'').as_bytes()))
    }
}

/// Reads the type of an exception from the words of libstdc++, or from those of libc++.
fn uncaught_exception(line: &str) -> Option<&str> {
    if let Some((_, name)) = line.split_once("after throwing an instance of ") {
        return Some(name);
    }
    let (_, rest) = line.split_once("uncaught exception of type ")?;
    rest.split(": ").next()
}

/// Reads the offset of an access and the size of its variable from
/// `[48, 832) 'q' (line 32) <== Memory access at offset 832 overflows this variable`.
fn place_in_a_local_variable(line: &str) -> Option<(i64, i64)> {
    let start = number_after(line, "[")?;
    let end = number_after(line, ", ")?;
    let access = number_after(line, "at offset ")?;
    Some((access - start, end - start))
}

/// Reads the offset of an access and the size of its block from `is located 8 bytes to the right of
/// 8-byte region`, or from the like words on a global variable `of size 8`.
fn place_in_the_nearest_block(report: &str) -> Option<(i64, i64)> {
    let distances = report
        .lines()
        .filter_map(|line| Some((number_after(line, "is located ")?, line)));
    let (distance, line) = distances.min_by_key(|&(distance, _)| distance)?;
    let (before_the_region, _) = line.split_once("-byte region").unwrap_or_default();
    let region_size = before_the_region.rsplit(' ').next()?.parse().ok();
    let size = region_size.or(number_after(line, " of size "))?;
    let offset = if line.contains("to the right of") || line.contains(" after ") {
        size + distance
    } else if line.contains("to the left of") || line.contains(" before ") {
        -distance
    } else {
        distance
    };
    Some((offset, size))
}

/// Reads `index 98 out of bounds for type 'Node *[98]'`.
fn index(title: &str) -> Option<Cause> {
    let length = title.split('[').nth(1)?.split(']').next()?.parse().ok()?;
    Some(Cause::Index {
        index: number_after(title, "index ")?,
        length,
    })
}

fn number_after(text: &str, words: &str) -> Option<i64> {
    let rest = text.split_once(words)?.1;
    rest.split(|next: char| !next.is_ascii_digit() && next != '-')
        .next()?
        .parse()
        .ok()
}

/// The offsets of the frames in the first stack of `text`, whose lines look like `#3 0x4f (checked+0x4f)`.
fn offsets(text: &str) -> impl Iterator<Item = u64> {
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let is_next_title = |line: &&str| line.contains(" by thread") && !line.contains("ERROR");
    let lines = text
        .lines()
        .skip(1)
        .take_while(move |line| !is_next_title(line));
    let stack = lines
        .skip_while(move |line| !is_frame(line))
        .take_while(is_frame);
    stack.filter_map(|line| {
        let offset = line
            .rsplit_once("checked")?
            .1
            .split_once("+0x")?
            .1
            .split(')')
            .next()?;
        u64::from_str_radix(offset, 16).ok()
    })
}
