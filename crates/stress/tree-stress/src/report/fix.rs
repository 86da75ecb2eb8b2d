//! The end of the report: the fix, or why there is none.

use itertools::{Itertools, chain};
use tree_cases::Statement;
use tree_core::{grouped, tr, translated};
use tree_draw::TextStyle;
use tree_fix::{ChangeKind, Description, Edit, Patch, Unsearchable};
use tree_judge::SourceFile;

use crate::cause::diagnosis::Hopeless;
use crate::fix::changes::{Change, Mended};
use crate::fix::partial::PartialFix;
use crate::fix::repair::Repair;
use crate::report::{case, diff, excerpt, failure, mention, verdict};

/// Code in a sentence is cut after this many characters.
const MOST_QUOTED: usize = 70;

pub(crate) fn parts(
    repair: &Repair,
    statement: &Statement,
    source: &SourceFile,
    style: TextStyle,
) -> Vec<String> {
    let why = match repair {
        Repair::Fixed { changes, cases } => return fix(changes, &grouped(*cases), source, style),
        Repair::Partial(partial) => return partial_fix(partial, statement, source, style),
        Repair::NotFound => {
            return vec![style.wrap(&tr!(
                "No fix was found: none of the small changes that were tried mends it."
            ))];
        }
        Repair::OutOfTime => {
            return vec![style.wrap(&tr!(
                "No fix was found in the time that the search may take."
            ))];
        }
        Repair::Hopeless(Hopeless::Flaky) => {
            tr!("the failure comes and goes, so a change could pass by chance")
        }
        Repair::Hopeless(Hopeless::Slow) => {
            tr!("a small change seldom makes a slow method fast")
        }
        Repair::Broken(cause) => {
            return vec![style.wrap(&tr!("The search for a fix had to stop: {cause}", cause))];
        }
        Repair::Unsearchable(Unsearchable::TooLong) => {
            tr!("the source is too long, or too deeply nested")
        }
        Repair::Unsearchable(Unsearchable::ReachesOutside(name)) => {
            match mention::find(name, source) {
                Some(word) => tr!(
                    "line {line} uses `{name}`, so a changed copy might write, remove or start something",
                    line = word.line(),
                    name = word.text()
                ),
                None => tr!(
                    "it uses `{name}`, so a changed copy might write, remove or start something",
                    name
                ),
            }
        }
        Repair::Unsearchable(Unsearchable::NotFollowed) => tr!(
            "the source could not be followed, since a rewritten copy does not compile or does not behave as it does"
        ),
        Repair::Hopeless(Hopeless::Explained) => return Vec::new(),
    };
    vec![style.wrap(&tr!("No fix was looked for: {why}.", why))]
}

fn fix(changes: &[Change], count: &str, source: &SourceFile, style: TextStyle) -> Vec<String> {
    if let [only] = changes {
        let remarks = [
            description(&only.edit, source),
            tr!("with this change, all {count} cases pass", count),
        ];
        let title = tr!("A change that fixes it:");
        return vec![diff::show(&title, source, &[], &only.edit, &remarks, style)];
    }
    let all = changes.len();
    let shown = changes.iter().enumerate().map(|(index, change)| {
        let title = tr!("Change {number} of {all}:", number = index + 1, all);
        diff::show(
            &title,
            source,
            &changes[..index],
            &change.edit,
            &remarks(change, source),
            style,
        )
    });
    let start = tr!(
        "These {all} changes together fix it. With them, all {count} cases pass.",
        all,
        count
    );
    chain([style.wrap(&start)], shown).collect()
}

fn partial_fix(
    PartialFix {
        change,
        mended,
        remaining,
    }: &PartialFix,
    statement: &Statement,
    source: &SourceFile,
    style: TextStyle,
) -> Vec<String> {
    let start = tr!(
        "No fix was found, but the program has more than one fault, and this change mends one. The program is still wrong with it."
    );
    let title = tr!("A change that mends one fault:");
    let shown = diff::show(
        &title,
        source,
        &[],
        &change.edit,
        &remarks(change, source),
        style,
    );
    let verdict = verdict::whole_name(&remaining.smallest.kind());
    let mut heading = style.wrap(&tr!(
        "The fault that is left with this change: {verdict}.",
        verdict
    ));
    if mended.text.lines().count() != source.text.lines().count() {
        heading += &style.wrap(&tr!("The lines below are numbered as in the changed file."));
    }
    let cause = failure::diagnosis(&remaining.diagnosis, statement, Some(mended), style);
    let parts = chain!(
        [style.wrap(&start), shown, heading],
        cause,
        [case::remaining(remaining, style)]
    );
    parts.filter(|part| !part.is_empty()).collect()
}

/// What a change does, and the input that it mends.
fn remarks(Change { edit, mends }: &Change, source: &SourceFile) -> Vec<String> {
    let mends = mends.as_ref().map(
        |Mended {
             input,
             leaves_spaces,
         }| {
            let title = if *leaves_spaces {
                tr!("it mends the numbers for this input, but not yet the spaces:")
            } else {
                tr!("it mends this input:")
            };
            case::input(&title, input)
        },
    );
    chain([description(edit, source)], mends).collect()
}

/// What an edit does at all its places.
fn description(edit: &Edit, source: &SourceFile) -> String {
    let kind = edit.description.kind;
    if kind == ChangeKind::Enlarged {
        // Each array has its own size.
        let change = |patch: &Patch| Description {
            kind,
            old: source.text[patch.span.clone()].to_owned(),
            new: patch.text.clone(),
        };
        let sentences = edit
            .patches
            .iter()
            .map(|patch| sentence(&change(patch)))
            .collect_vec();
        let counted = sentences
            .iter()
            .unique()
            .map(|it| at_places(it, sentences.iter().filter(|other| other == &it).count()));
        return counted.collect_vec().join(translated("; "));
    }
    at_places(&sentence(&edit.description), edit.count())
}

fn at_places(change: &str, places: usize) -> String {
    match places {
        1 => change.to_owned(),
        _ => tr!("{change}, at {places} places in all", change, places),
    }
}

/// What a change does. It says nothing on what the author meant.
pub(crate) fn sentence(Description { kind, old, new }: &Description) -> String {
    let [old, new] = [old, new].map(|code| excerpt::cut(code, MOST_QUOTED));
    match kind {
        ChangeKind::Operator => tr!("the operator changes from `{old}` to `{new}`", old, new),
        ChangeKind::Negated => tr!("the condition is turned round"),
        ChangeKind::Mirrored => tr!("`{old}` becomes its counterpart `{new}`", old, new),
        ChangeKind::Extended => tr!("`{new}` is added", new),
        ChangeKind::Shortened => tr!("`{old}` is dropped", old),
        ChangeKind::Swapped => tr!("`{old}` and `{new}` change places", old, new),
        ChangeKind::Deleted => tr!("the statement is deleted"),
        ChangeKind::Added => tr!("the statement `{new}` is added", new),
        ChangeKind::Guarded => tr!("the statement now runs only if `{new}`", new),
        ChangeKind::Moved => tr!("the statement `{old}` is moved", old),
        ChangeKind::ResultUsed => tr!("the result of `{old}` was thrown away", old),
        ChangeKind::ResultTested => {
            tr!(
                "it now returns only if `{old}` succeeds, and else goes on",
                old
            )
        }
        ChangeKind::Repeated => {
            tr!("the `if` becomes a loop, which repeats for as long as its condition holds")
        }
        ChangeKind::Text => tr!("the text changes from `{old}` to `{new}`", old, new),
        ChangeKind::Format => tr!("the format `{old}` becomes `{new}` everywhere", old, new),
        ChangeKind::Equals => {
            tr!("the values are compared, and not whether they are the same object")
        }
        ChangeKind::Copied => {
            tr!(
                "a copy of `{old}` is taken, which later changes to it do not reach",
                old
            )
        }
        ChangeKind::ByReference => {
            tr!(
                "`{old}` becomes a reference, so the caller sees changes to it",
                old
            )
        }
        ChangeKind::Enlarged => tr!("the size grows from {old} to {new}", old, new),
        ChangeKind::Retyped => tr!("the type changes from `{old}` to `{new}`", old, new),
        ChangeKind::Replaced => tr!("`{old}` becomes `{new}`", old, new),
        ChangeKind::Nested => tr!("`{old}` now belongs to the `{new}` above it", old, new),
        ChangeKind::Unnested => tr!(
            "`{old}` no longer belongs to the `{new}` above it",
            old,
            new
        ),
        ChangeKind::Separated => tr!("a space is now printed only between the numbers"),
        ChangeKind::Converted => tr!("`{old}` gives text, which is now turned into numbers", old),
        ChangeKind::Unshared => {
            tr!(
                "`{old}` was made once and then shared, and is now made anew each time",
                old
            )
        }
        ChangeKind::RecursionLimit => {
            tr!(
                "the limit on recursion is raised from {old} to {new}",
                old,
                new
            )
        }
    }
}
