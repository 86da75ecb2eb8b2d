//! The search for a fix, and the end of the report, which tells what it found.

use std::thread;
use std::time::{Duration, Instant};

use itertools::{Itertools, chain};
use tree_cases::Case;
use tree_core::{escape, grouped, tr};
use tree_draw::TextStyle;
use tree_fix::{Brief, Change, ChangeKind, Ending, Example, Search, StuckLoop, Suspicion};
use tree_judge::{Cause, Language, Limits, Verdict, Workshop};
use tree_stress::{Candidate, Diagnosis, Note, small_cases};

use super::progress::Progress;
use super::terms::Terms;
use super::{excerpt, report};
use crate::Problem;
use crate::failure::{Failure, error};

/// The last resort, in seconds from the start of the command: for C and C++, and for the others.
/// Windows starts processes so slowly that it always gets the second.
const MOST_SECONDS: [u64; 2] = [21, 75];
/// How many small cases an edit must pass before it gets a whole run.
const EXAMPLES: usize = 120;
/// A program that seems stuck gets this much more than its limit, in case it is only slow.
const GRACE_MILLISECONDS: u64 = 1500;
const MOST_SUSPECT_LINES: usize = 8;

/// A failure of a source, and what a fix must pass.
pub(super) struct Patient<'a, P: Problem> {
    pub(super) workshop: &'a Workshop,
    pub(super) candidate: &'a Candidate,
    pub(super) failure: &'a tree_stress::Failure<P>,
    /// The texts of the user's own inputs that count.
    pub(super) own_inputs: &'a [String],
    pub(super) terms: &'a Terms,
    pub(super) started: Instant,
}

fn example<P: Problem>(case: &Case<P>) -> Example {
    Example { input: case.text.clone(), expected: case.expected.clone() }
}

impl<P: Problem> Patient<'_, P> {
    /// The parts that end the report, and the fixed source.
    pub(super) fn examine(
        &self,
        wants_a_fix: bool,
        style: TextStyle,
    ) -> Result<(Vec<String>, Option<String>), Failure> {
        let (source, failure) = (&self.workshop.source, self.failure);
        let (advice, verdict) = (
            report::limit_advice(failure).map(|advice| style.wrap(&advice)),
            &failure.trial.run.verdict,
        );
        let is_timeout = matches!(verdict, Verdict::TimeLimit { .. });
        let was_stopped = verdict.is_over_a_limit();
        // No edit can be tried on a failure that comes and goes, or on a program that does not start.
        let is_searchable = failure.frequency.is_none()
            && source.language != Language::Rust
            && !matches!(failure.diagnosis, Diagnosis::NoMain(_));
        if !is_searchable
            || !(wants_a_fix || was_stopped || source.syntax.calls(&["scanf"]).next().is_some())
        {
            return Ok((Vec::from_iter(advice), None));
        }
        let progress = Progress::new(1);
        progress.say(&tr!("Watching the program run..."));
        let grace = failure.trial.limits.milliseconds.saturating_add(GRACE_MILLISECONDS);
        let (candidate, brief) = (self.candidate, self.brief(wants_a_fix));
        let (search, ends) = thread::scope(|scope| {
            let ends =
                is_timeout.then(|| scope.spawn(|| candidate.ends_within(&failure.case, grace)));
            (Search::start(brief), ends.and_then(|ends| ends.join().ok()).transpose())
        });
        let (mut search, ends) = (search?, ends? == Some(true));
        let stuck = search.as_ref().and_then(Search::stuck_loop).filter(|_| was_stopped && !ends);
        let at =
            |sentence: String, line| excerpt::show(&sentence, Some((source, line)), &[], style);
        let mut parts = Vec::new();
        let idle = search
            .as_ref()
            .and_then(Search::idle_scanf)
            .filter(|_| !matches!(failure.diagnosis, Diagnosis::Slip(_)));
        parts.extend(idle.map(|line| at(tr!("On this input, this `scanf` read nothing:"), line)));
        parts.extend(stuck.map(|StuckLoop { line, rounds }| {
            // The count depends on when the program was stopped, so only its size is told.
            let rounds = grouped(10usize.pow(rounds.ilog10().min(4)));
            at(error(tr!("this loop had not ended after more than {rounds} rounds", rounds)), line)
        }));
        let is_slow = is_timeout && stuck.is_none() && advice.is_some();
        let advice = advice.filter(|_| stuck.is_none());
        if !wants_a_fix || is_slow {
            return Ok((chain(parts, advice).collect(), None));
        }
        let Some(search) = &mut search else {
            parts.push(style.wrap(&tr!("No fix was looked for: this failure could not be repeated in a rewritten copy of the source.")));
            return Ok((chain(parts, advice).collect(), None));
        };
        let show = |done, all| {
            progress.say(&tr!("Looking for a fix: {done} of {all} changes tried...", done, all))
        };
        match search.fix(show, |text| self.whole_run(text, &progress))? {
            Ending::Fixed(edit) => {
                let count = grouped(self.terms.thorough_count() + self.own_inputs.len());
                let remarks = [
                    sentence(&edit.change),
                    tr!("with this change, all {count} cases pass", count),
                ];
                let fixed = edit.apply(&source.text);
                parts.push(excerpt::change(
                    &tr!("A change that fixes it:"),
                    source,
                    &fixed,
                    &remarks,
                    style,
                ));
                return Ok((parts, Some(fixed)));
            }
            Ending::Exhausted => {
                parts.push(style.wrap(&tr!("No single small change that was tried makes it pass.")))
            }
            Ending::OutOfTime => parts.push(style.wrap(&tr!(
                "No fix was found in the {seconds} seconds that the search may take.",
                seconds = self.most_seconds()
            ))),
        }
        if let Some(Suspicion { lines, failing, passing }) = search.suspicion()? {
            let title = tr!(
                "These lines ran on all {failing} failing inputs that were traced, and on none of the {passing} passing ones:",
                failing,
                passing
            );
            parts.push(excerpt::lines(
                &title,
                source,
                &lines[..lines.len().min(MOST_SUSPECT_LINES)],
                &[],
                style,
            ));
        }
        Ok((chain(parts, advice).collect(), None))
    }

    fn most_seconds(&self) -> u64 {
        MOST_SECONDS[usize::from(cfg!(windows) || !self.workshop.source.language.is_native())]
    }

    fn brief(&self, wants_a_fix: bool) -> Brief<'_> {
        let failure = self.failure;
        let finding =
            if let Diagnosis::Fault(finding) = &failure.diagnosis { Some(finding) } else { None };
        let frames = finding
            .iter()
            .flat_map(|finding| finding.frames.first().into_iter().chain(&finding.freed));
        let others = small_cases::<P>(self.terms.seed).take(EXAMPLES).map(|case| example(&case));
        Brief {
            workshop: self.workshop,
            examples: [example(&failure.case)].into_iter().chain(others).collect(),
            limits: Limits { megabytes: failure.trial.limits.megabytes, ..self.terms.limits },
            needs_checks: failure.trial.run.verdict == Verdict::Accepted
                || failure.verdict == Verdict::Accepted,
            lines: frames.map(|frame| frame.line).collect(),
            lacks_room: failure.case.tree().len() >= 10
                || finding.is_some_and(|finding| {
                    matches!(finding.cause, Cause::Index { index: 1.., .. })
                }),
            wants_a_fix,
            deadline: self.started + Duration::from_secs(self.most_seconds()),
        }
    }

    /// Builds an edited text as the judge does, and runs it on all that the source had to pass.
    fn whole_run(
        &self,
        text: &str,
        progress: &Progress,
    ) -> Result<Result<(), Option<Example>>, Failure> {
        progress.say(&tr!("Testing a change on every case..."));
        let build = match self.workshop.build_edited(text.to_owned()) {
            Ok(build) => build,
            Err(refusal) if matches!(refusal.error, tree_judge::JudgeError::Compile(..)) => {
                return Ok(Err(None));
            }
            Err(refusal) => return Err(refusal.error.into()),
        };
        let edited = Candidate::new(build, self.terms.limits, self.terms.room)?;
        let known = [&self.failure.case.text, &self.failure.first.input]
            .into_iter()
            .chain(self.own_inputs)
            .unique();
        for text in known {
            let case = Case::<P>::fair(text.clone())?;
            let failed = example(&case);
            if edited.try_case(case)?.is_some() {
                return Ok(Err(Some(failed)));
            }
        }
        if let Some(case) =
            edited.first_failure::<P>(self.terms.seed, self.terms.thorough_count())?
        {
            return Ok(Err(Some(example(&case))));
        }
        // An edit must not pass by escaping the checks.
        let is_unchecked =
            |candidate: &Candidate| matches!(candidate.gap_in_checks(), Some(Note::Unchecked));
        Ok(if is_unchecked(&edited) && !is_unchecked(self.candidate) { Err(None) } else { Ok(()) })
    }
}

/// What a change does. It says nothing on what the author meant.
fn sentence(Change { kind, old, new }: &Change) -> String {
    let [old, new] =
        [old, new].map(|code| escape(code.lines().map(str::trim).join(" ").as_bytes()));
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
        ChangeKind::Repeated => {
            tr!("the `if` becomes a loop, which repeats for as long as its condition holds")
        }
        ChangeKind::Text => tr!("the text changes from `{old}` to `{new}`", old, new),
        ChangeKind::Format => tr!("the format `{old}` becomes `{new}` everywhere", old, new),
        ChangeKind::Equals => {
            tr!("the values are compared, and not whether they are the same object")
        }
        ChangeKind::Copied => {
            tr!("a copy of `{old}` is taken, which later changes to it do not reach", old)
        }
        ChangeKind::ByReference => {
            tr!("`{old}` becomes a reference, so the caller sees changes to it", old)
        }
        ChangeKind::Enlarged => tr!("the size grows from {old} to {new}", old, new),
        ChangeKind::Retyped => tr!("the type changes from `{old}` to `{new}`", old, new),
        _ => tr!("`{old}` becomes `{new}`", old, new),
    }
}
