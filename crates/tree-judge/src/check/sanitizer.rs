//! Reads the reports of the sanitizers of gcc and clang, and of guard.c, which imitates them.

use itertools::Itertools;
use tree_core::escape;

use super::symbols::Symbols;
use super::{Cause, Finding};

const STARTS: [&str; 3] =
    ["runtime error: ", "ERROR: AddressSanitizer: ", "ERROR: GuardSanitizer: "];
/// How the addresses start that we, gcc and clang fill unset memory with.
const FILLINGS: [&str; 3] = ["address 0xbebebebe", "address 0xfefefefe", "address 0xaaaaaaaa"];
const SIGNALS: [&str; 3] = ["SEGV", "BUS", "access-violation"];
const GROWING: [&str; 5] = ["push_back", "emplace", "insert", "resize", "reserve"];
/// With fewer of the user's calls on a full stack, the calls are not what filled it.
const DEEP: usize = 20;

pub(super) struct Report<'a> {
    /// From the words that name the error up to the next report.
    text: &'a str,
    /// All that the program wrote before it.
    before: &'a str,
}

pub(super) fn reports(log: &str) -> impl Iterator<Item = Report<'_>> {
    let starts = STARTS.iter().flat_map(|start| log.match_indices(start)).sorted();
    let starts = starts.chain([(log.len(), "")]).tuple_windows();
    starts.map(|((at, start), (end, _))| Report {
        text: &log[at + start.len()..end],
        before: &log[..at],
    })
}

impl Report<'_> {
    /// `None` if it is harmless, or did not happen in the user's code.
    pub(super) fn finding(&self, symbols: &Symbols) -> Option<Finding> {
        let stack =
            |title| self.text.split_once(title).into_iter().flat_map(|(_, text)| offsets(text));
        let calls = offsets(self.text).filter_map(|offset| symbols.frame(offset)).collect_vec();
        // Up to gcc 11, the C++ library prints a failed assertion where we cannot see it.
        let mut names = offsets(self.text).take(8).filter_map(|offset| symbols.name(offset));
        let cause = match names.any(|name| name.contains("__replacement_assert")) {
            true => Cause::OutsideContainer,
            false => self.cause(calls.len())?,
        };
        let [freed, allocated] = ["freed by thread", "allocated by thread"]
            .map(|title| stack(title).find_map(|offset| symbols.frame(offset)));
        let is_placed = !calls.is_empty() || cause == Cause::LargeLocals;
        let was_outgrown =
            stack("freed by thread").filter_map(|offset| symbols.name(offset)).any(|name| {
                name.contains("vector") && GROWING.iter().any(|method| name.contains(method))
            });
        is_placed.then(|| Finding { freed, was_outgrown, allocated, ..Finding::new(cause, calls) })
    }

    fn cause(&self, depth: usize) -> Option<Cause> {
        let title = self.text.lines().next()?;
        let is = |words: &[&str]| words.iter().any(|words| title.contains(words));
        let unread =
            || Cause::Unread(escape(title.split(" on ").next().unwrap_or(title).as_bytes()));
        Some(match () {
            () if is(&["misaligned"]) => return is(&FILLINGS).then_some(Cause::PointerNeverSet),
            () if is(&["out of bounds"]) => index(title).unwrap_or_else(unread),
            () if is(&["value-returning function"]) => Cause::MissingReturn,
            () if is(&["division by zero"]) => Cause::DivisionByZero,
            () if is(&["signed integer overflow", "cannot be represented"]) => Cause::Overflow,
            () if is(&["heap-use-after-free"]) => Cause::UseAfterFree,
            () if is(&["buffer-overflow"])
                && self.text.contains("freed by thread")
                && self.text.contains(" is located 0 bytes ") =>
            {
                Cause::UseAfterFree
            }
            () if is(&["container-overflow"]) => Cause::OutsideContainer,
            () if is(&["double-free"]) => Cause::DoubleFree,
            () if is(&["attempting free"]) => Cause::BadFree,
            () if is(&["stack-use-after"]) => Cause::DeadVariable,
            () if is(&["buffer-overflow", "buffer-underflow"]) => {
                self.outside_block().unwrap_or_else(unread)
            }
            () if is(&["stack-overflow"]) && depth < DEEP => Cause::LargeLocals,
            () if is(&["stack-overflow"]) => Cause::Recursion,
            () if is(&SIGNALS) && self.text.contains("the zero page") => Cause::NullPointer,
            () if is(&SIGNALS) => Cause::WildPointer,
            () if is(&["ABRT"]) => self.abort(),
            () => unread(),
        })
    }

    fn outside_block(&self) -> Option<Cause> {
        let width =
            number_after(self.text, "READ of size ").or(number_after(self.text, "WRITE of size "));
        let (offset, size) = match self.text.lines().find(|line| line.contains("<== Memory access"))
        {
            // [48, 832) 'q' (line 32) <== Memory access at offset 832 overflows this variable
            Some(line) => {
                let start = number_after(line, "[")?;
                (number_after(line, "at offset ")? - start, number_after(line, ", ")? - start)
            }
            // is located 8 bytes to the right of 8-byte region, or of global variable ... of size 8
            None => {
                let distance = |line: &&str| number_after(line, "is located ");
                let line =
                    self.text.lines().filter(|it| distance(it).is_some()).min_by_key(distance)?;
                let distance = distance(&line)?;
                let start = line.split_once("-byte region").unwrap_or_default().0;
                let region = start.rsplit(' ').next()?.parse().ok();
                let size = region.or(number_after(line, " of size "))?;
                let is = |words: [&str; 2]| words.iter().any(|words| line.contains(words));
                match (is(["to the right of", " after "]), is(["to the left of", " before "])) {
                    (true, _) => (size + distance, size),
                    (_, true) => (-distance, size),
                    _ => (distance, size),
                }
            }
        };
        let size = size.unsigned_abs();
        let width = width.map(i64::unsigned_abs);
        Some(Cause::OutsideBlock { offset, size, width })
    }

    /// The C++ library, an `assert` or an uncaught exception has said why just before.
    fn abort(&self) -> Cause {
        let said = self.before.lines().rev().take(8).collect_vec();
        let assertion = said.iter().find_map(|line| Some(&line[line.find("Assertion")?..]));
        let thrown = said.iter().find_map(|line| {
            let of_libcxx = || line.split_once("uncaught exception of type ")?.1.split(": ").next();
            line.split_once("after throwing an instance of ")
                .map(|(_, name)| name)
                .or_else(of_libcxx)
        });
        let is_libcxx =
            |line: &&str| line.contains("libc++ Hardening") || line.contains("/c++/v1/");
        match (assertion, thrown) {
            _ if said.iter().any(is_libcxx) => Cause::OutsideContainer,
            (Some(text), _)
                if text.starts_with("Assertion '")
                    && ["size()", "empty()", "_Nm"].iter().any(|word| text.contains(word)) =>
            {
                Cause::OutsideContainer
            }
            (Some(text), _) | (_, Some(text)) => {
                Cause::Exception(escape(text.trim_matches('\'').as_bytes()))
            }
            _ => Cause::Exception("abort()".to_owned()),
        }
    }
}

/// index 98 out of bounds for type 'Node *[98]'
fn index(title: &str) -> Option<Cause> {
    let length = title.split('[').nth(1)?.split(']').next()?.parse().ok()?;
    Some(Cause::Index { index: number_after(title, "index ")?, length })
}

fn number_after(text: &str, words: &str) -> Option<i64> {
    let rest = text.split_once(words)?.1;
    rest.split(|next: char| !next.is_ascii_digit() && next != '-').next()?.parse().ok()
}

/// The offsets of the frames in the first stack of `text`, whose lines look like `#3 0x4f (checked+0x4f)`.
fn offsets(text: &str) -> impl Iterator<Item = u64> {
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let is_next_title = |line: &&str| line.contains(" by thread") && !line.contains("ERROR");
    let lines = text.lines().skip(1).take_while(move |line| !is_next_title(line));
    let stack = lines.skip_while(move |line| !is_frame(line)).take_while(is_frame);
    stack.filter_map(|line| {
        let offset = line.rsplit_once("checked")?.1.split_once("+0x")?.1.split(')').next()?;
        u64::from_str_radix(offset, 16).ok()
    })
}
