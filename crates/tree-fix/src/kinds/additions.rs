//! Statements that may be missing. They come from what the source does elsewhere.

use itertools::Itertools;
use tree_judge::{Kind, Language, Node};

use super::{Editor, frees, operator};
use crate::ChangeKind::Added;
use crate::names::{Declared, Sort, is_global};
use crate::sites::{Place, Site, is_in_block, is_loop, reaches_outside};
use crate::{Patch, layout};

/// Each method that adds to a container, with those that undo it.
const UNDOINGS: &str = "push_back:pop_back() push:pop() append:pop() emplace_back:pop_back() addLast:removeLast() \
    add:remove(@.size()-1) front:pop() top:pop() back:pop_back() peek:poll()";

impl<'a> Editor<'a> {
    /// The sites at which a statement can be added to a block.
    pub(super) fn gaps(&self) -> Vec<(usize, Site<'a>)> {
        let is_gap = |site: &Site| {
            site.place == Place::End
                || matches!(site.place, Place::Statement | Place::Declaration)
                    && is_in_block(site.node)
        };
        self.sites.iter().copied().enumerate().filter(|(_, site)| is_gap(site)).collect()
    }

    pub(super) fn additions(&mut self) {
        for (index, site) in self.gaps() {
            let at = if site.place == Place::End {
                site.node.span().end - 1
            } else {
                site.node.span().start
            };
            let before = match site.place {
                Place::End => site.node.parts().last(),
                _ => site
                    .node
                    .parent()
                    .and_then(|block| block.parts().take_while(|other| *other != site.node).last()),
            };
            let after = Some(site.node).filter(|_| site.place != Place::End);
            for (text, cost) in self.missing(site.node, at, before, after) {
                let Some(patch) = layout::insertion(self.source, site, &text) else { continue };
                self.add(Added, cost, ("", &text), vec![patch]);
                self.edits.last_mut().into_iter().for_each(|edit| edit.added_at = Some(index));
            }
        }
        // A body without braces gets them.
        let is_lone = |site: &&Site| {
            site.place == Place::Statement
                && matches!(site.node.kind(), Kind::Simple | Kind::Return)
                && !is_in_block(site.node)
        };
        for body in self
            .sites
            .iter()
            .filter(is_lone)
            .map(|site| site.node)
            .filter(|body| body.text() != ";")
        {
            let span = body.span();
            for (text, cost) in self.missing(body, span.start, None, Some(body)) {
                self.add(
                    Added,
                    cost + 6,
                    ("", &text),
                    vec![Patch::at(span.start, format!("{{ {text} ")), Patch::at(span.end, " }")],
                );
            }
            for (text, cost) in self
                .missing(body, span.start, Some(body), None)
                .into_iter()
                .filter(|_| body.kind() == Kind::Simple)
            {
                self.add(
                    Added,
                    cost + 6,
                    ("", &text),
                    vec![Patch::at(span.start, "{ "), Patch::at(span.end, format!(" {text} }}"))],
                );
            }
        }
    }

    /// What may be missing between two statements, with its cost. A statement costs less beside
    /// others that use its first name.
    fn missing(
        &self,
        place: Node<'a>,
        at: usize,
        before: Option<Node<'a>>,
        after: Option<Node<'a>>,
    ) -> Vec<(String, i32)> {
        let is_beside = |name: &str| {
            before
                .into_iter()
                .chain(after)
                .flat_map(Node::downwards)
                .any(|node| node.text() == name)
        };
        let mut found = self.echoes(place, at, before, after);
        found.extend(self.assignments(place, at));
        found.extend(self.exits(place, at, before, after));
        found.extend(self.calls(place, at));
        found.extend(self.line_ends(place, at));
        for (text, cost) in &mut found {
            *cost += 20 * i32::from(after.is_some_and(frees));
            let mut words =
                text.split(|character: char| !character.is_alphanumeric() && character != '_');
            *cost += 4 * i32::from(
                words
                    .find(|word| self.names.find(word, at).is_some())
                    .is_some_and(|name| !is_beside(name)),
            );
        }
        let is_new = |text: &str| {
            before
                .into_iter()
                .chain(after)
                .all(|other| other.text().replace(' ', "") != text.replace(' ', ""))
        };
        found
            .into_iter()
            .filter(|(text, _)| is_new(text))
            .sorted_by_key(|(_, cost)| *cost)
            .unique_by(|(text, _)| text.replace(' ', ""))
            .collect()
    }

    /// Copies, mirror images and undoings of the function's own statements.
    fn echoes(
        &self,
        place: Node<'a>,
        at: usize,
        before: Option<Node<'a>>,
        after: Option<Node<'a>>,
    ) -> Vec<(String, i32)> {
        let (function, end, mut found) = (Self::function(place), self.words.end, Vec::new());
        for node in function
            .downwards()
            .filter(|&node| Self::function(node) == function && !node.text().contains('\n'))
        {
            if !matches!(
                node.kind(),
                Kind::Simple | Kind::If | Kind::Update | Kind::Assignment | Kind::Call
            ) || !self.names.fits(node, at)
                || reaches_outside(node)
            {
                continue;
            }
            let (first, last) = (
                node.parts().next().map_or("", Node::text),
                node.parts().last().map_or("", Node::text),
            );
            match (node.kind(), operator(node)) {
                (Kind::Simple | Kind::If, _) => {
                    let is_next_to_it = before == Some(node) || after == Some(node);
                    found.extend(
                        self.mirrored(node)
                            .map(|mirror| (mirror, if is_next_to_it { 14 } else { 34 })),
                    );
                    found.push((node.text().to_owned(), if is_in_block(node) { 26 } else { 36 }));
                }
                (Kind::Update, sign) => found
                    .push((format!("{first}{}{end}", if sign == "++" { "--" } else { "++" }), 20)),
                (Kind::Assignment, sign @ ("+=" | "-=")) => found.push((
                    format!("{first} {} {last}{end}", if sign == "+=" { "-=" } else { "+=" }),
                    20,
                )),
                (Kind::Call, _) => {
                    let (object, method) = node
                        .text()
                        .split_once('(')
                        .and_then(|(head, _)| head.rsplit_once('.'))
                        .unwrap_or_default();
                    let undoings = UNDOINGS
                        .split_whitespace()
                        .filter_map(|pair| pair.split_once(':'))
                        .filter(|(done, _)| *done == method);
                    found.extend(undoings.map(|(_, undoing)| {
                        (
                            format!(
                                "{object}.{}{end}",
                                undoing.replace('@', object).replace('-', " - ")
                            ),
                            18,
                        )
                    }));
                }
                _ => {}
            }
        }
        found
    }

    /// Calls of the program's own functions, with one argument or none. One that nothing else calls
    /// costs less.
    fn calls(&self, place: Node<'a>, at: usize) -> Vec<(String, i32)> {
        let (values, end, mut found) = (self.values_at(place, at), self.words.end, Vec::new());
        for own in self
            .names
            .of_sort(Sort::Function)
            .filter(|own| own.node.text() != "main" && ["void", ""].contains(&&*own.of_type))
        {
            let (name, Some(function)) = ([own.node.text()], own.node.within(Kind::Function))
            else {
                continue;
            };
            let is_used = self
                .source
                .syntax
                .calls(&name)
                .any(|call| call.within(Kind::Function) != Some(function));
            let is_parameter = |old: &&Declared| {
                old.node.within(Kind::Function) == Some(function)
                    && old.node.upwards().any(|outer| outer.role() == "parameters")
            };
            let arguments =
                match self.names.of_sort(Sort::Variable).filter(is_parameter).at_most_one() {
                    _ if reaches_outside(function) || self.names.find(name[0], at).is_none() => {
                        continue;
                    }
                    Ok(Some(only)) => values
                        .iter()
                        .filter(|(_, of_type, _)| self.names.agree(of_type, &only.of_type))
                        .map(|(text, _, cost)| (&**text, *cost))
                        .collect(),
                    Ok(None) => vec![("", 0)],
                    Err(_) => continue,
                };
            found.extend(arguments.into_iter().map(|(text, cost)| {
                (format!("{}({text}){end}", name[0]), cost + if is_used { 34 } else { 18 })
            }));
        }
        found
    }

    /// Resets, steps, and one value given to another.
    fn assignments(&self, place: Node<'a>, at: usize) -> Vec<(String, i32)> {
        let (values, end, mut found) = (self.values_at(place, at), self.words.end, Vec::new());
        let is_constant = |name: &str| {
            let around = self
                .names
                .find(name, at)
                .into_iter()
                .flat_map(|declared| declared.node.upwards().take(3));
            around.flat_map(Node::children).any(|word| {
                ["const", "constexpr"].contains(&word.text()) || word.text().ends_with("final")
            })
        };
        for (target, of_type, cost) in values.iter().filter(|(target, ..)| !is_constant(target)) {
            let is_flag = self.is_flag(target);
            for (index, constant) in self.constants(of_type).into_iter().enumerate() {
                let cost = if is_flag {
                    22
                } else if of_type.ends_with('*') {
                    26 + cost / 2
                } else {
                    30 + cost
                };
                found.push((format!("{target} = {constant}{end}"), cost + 4 * index as i32));
            }
            if of_type == "int" && !is_flag {
                let steps =
                    if self.is(Language::Python) { [" += 1", " -= 1"] } else { ["++", "--"] };
                found.extend(steps.map(|step| (format!("{target}{step}{end}"), 34 + cost)));
            }
            let written = self.names.find(target, at).map_or("", |declared| declared.written);
            if of_type == "[]" || self.is_container(target, of_type, at) {
                found.push((format!("{target}.clear(){end}"), 26));
            } else if written == "StringBuilder" {
                found.push((format!("{target}.setLength(0);"), 26));
            }
            let is_single = |of_type: &str| !of_type.ends_with("[]") && !is_flag;
            for (value, other, more) in values.iter().filter(|(value, other, _)| {
                value != target && is_single(other) && self.names.agree(of_type, other)
            }) {
                let is_step = value.starts_with(target.as_str()) && *cost == 0;
                let cost = if is_step {
                    24
                } else {
                    32 + cost + more + 6 * i32::from(!other.ends_with('*'))
                };
                found.push((format!("{target} = {value}{end}"), cost));
            }
        }
        found
    }

    /// Ways out of a function or a loop, with and without a condition; and Python's `global`.
    fn exits(
        &self,
        place: Node<'a>,
        at: usize,
        before: Option<Node<'a>>,
        after: Option<Node<'a>>,
    ) -> Vec<(String, i32)> {
        let (function, end) = (Self::function(place), self.words.end);
        let own = self
            .names
            .of_sort(Sort::Function)
            .find(|own| own.node.within(Kind::Function) == Some(function));
        let result = own.map_or("void", |own| &own.of_type);
        let mut exits = self
            .constants(result)
            .into_iter()
            .map(|constant| format!("return {constant}{end}"))
            .collect_vec();
        if own.is_some() && (result == "void" || self.is(Language::Python)) {
            exits.insert(0, format!("return{end}"));
        }
        if place.upwards().skip(1).any(is_loop) {
            exits.extend(["break", "continue"].map(|word| format!("{word}{end}")));
        }
        let has_result = own.is_some()
            && (!self.is(Language::Python)
                || function
                    .downwards()
                    .any(|node| node.kind() == Kind::Return && node.parts().next().is_some()));
        let returned = |value: &str| {
            self.names
                .find(value, at)
                .is_some_and(|variable| has_result && self.names.agree(&variable.of_type, result))
        };
        let mut found = exits.iter().map(|exit| (exit.clone(), 19)).collect_vec();
        found.extend(
            self.names
                .variables(at)
                .map(|variable| variable.node.text())
                .filter(|name| returned(name))
                .map(|name| (format!("return {name}{end}"), 22)),
        );
        // An exit without a condition would leave dead code behind it.
        found.retain(|_| after.is_none());
        // Such a test usually comes first, after another of its kind, or after a call.
        let is_usual_place = before.is_none_or(|before| {
            before.text().starts_with("if") && before.text().lines().count() <= 2
                || before.kind() != Kind::If
                    && before.downwards().any(|node| node.kind() == Kind::Call)
        });
        for test in self.tests_at(place, at) {
            let is_about = |node: Option<Node>| {
                node.is_some_and(|node| node.downwards().any(|inner| inner.text() == test.subject))
            };
            if test.cost == 0 || is_about(before) || is_about(after) {
                let own = returned(&test.subject).then(|| format!("return {}{end}", test.subject));
                found.extend(own.iter().chain(&exits).map(|exit| {
                    (self.when(&test.text, exit), if is_usual_place { 20 } else { 26 } + test.cost)
                }));
            }
        }
        let is_top = before.is_none()
            && place.parent().and_then(Node::parent) == Some(function)
            && self.is(Language::Python);
        let targets = function.downwards().filter(|node| {
            is_top
                && node.kind() == Kind::Name
                && node.role() == "left"
                && !is_global(function, node.text())
        });
        for name in targets.map(Node::text).filter(|name| {
            self.names.all.iter().filter(|other| other.node.text() == *name).count() > 1
        }) {
            found.extend(["global", "nonlocal"].map(|word| (format!("{word} {name}"), 8)));
        }
        found
    }
}
