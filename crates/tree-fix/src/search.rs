//! The search for a fix of one edit, for a caller that has only a source and examples.

use std::time::Instant;

use tree_judge::{JudgeError, Limits, Workshop};

use crate::{Edit, Example, Round, Setup, StuckLoop, Suspicion, Target, Watched};

/// How many edits that pass the examples get a whole run.
const MOST_WHOLE_RUNS: usize = 6;

/// What a search is given.
pub struct Brief<'a> {
    /// The user's source.
    pub workshop: &'a Workshop,
    /// The first is one that the program fails. The others should be small and varied.
    pub examples: Vec<Example>,
    /// Variants are held to this limit of memory.
    pub limits: Limits,
    /// Whether only the checked build fails the first example.
    pub needs_checks: bool,
    /// The lines at which the program was seen to go wrong.
    pub lines: Vec<usize>,
    /// Whether it went outside an array, or needs a large input to fail.
    pub lacks_room: bool,
    /// Whether [`Search::fix`] will be called, so that preparing for it pays.
    pub wants_a_fix: bool,
    /// The last resort: all work ends then.
    pub deadline: Instant,
}

/// How a search ended.
pub enum Ending {
    /// With this edit, the program passed its whole run.
    Fixed(Edit),
    /// No edit passed.
    Exhausted,
    /// The deadline came first.
    OutOfTime,
}

/// A wrong program that has been watched.
pub struct Search<'a> {
    workshop: &'a Workshop,
    round: Round,
}

/// `None` if the deadline has come.
fn in_time<T>(result: Result<T, JudgeError>) -> Result<Option<T>, JudgeError> {
    result.map(Some).or_else(|error| if error.is_late() { Ok(None) } else { Err(error) })
}

impl<'a> Search<'a> {
    /// Watches the program on the first examples. `None` if its source cannot be rewritten, or no
    /// longer fails when it is, or if the deadline comes first.
    pub fn start(brief: Brief<'a>) -> Result<Option<Self>, JudgeError> {
        let Brief { workshop, limits, needs_checks, lines, lacks_room, deadline, .. } = brief;
        let Some((example, others)) = brief.examples.split_first() else { return Ok(None) };
        let (examples, megabytes) = (others.to_vec(), limits.megabytes);
        let setup = Setup { examples, megabytes, room: 0, wants_a_fix: true, deadline };
        let target = Target { example: example.clone(), needs_checks, lines, lacks_room };
        let watched = in_time(Watched::start(workshop, &workshop.source, &setup, target, &[]))?;
        Ok(watched
            .and_then(Result::ok)
            .map(|watched| Self { workshop, round: Round::new(watched) }))
    }

    /// The loop that the program was stopped in on the failing example, if it had gone round far
    /// more often than that input has numbers, and does not count to a bound.
    pub fn stuck_loop(&self) -> Option<StuckLoop> {
        self.round.watched.long_loop().and_then(|(stuck, ends)| (!ends).then_some(stuck))
    }

    /// See [`Watched::idle_scanf`].
    pub fn idle_scanf(&self) -> Option<usize> {
        self.round.watched.idle_scanf()
    }

    /// Tries edits, the likeliest first. `whole_run` gets each edited text that passes the examples.
    /// It gives `Ok(())` if that passes everything, and else an example that it fails, if it has one.
    pub fn fix<E: From<JudgeError>>(
        &mut self,
        progress: impl Fn(usize, usize),
        mut whole_run: impl FnMut(&str) -> Result<Result<(), Option<Example>>, E>,
    ) -> Result<Ending, E> {
        for _ in 0..MOST_WHOLE_RUNS {
            let Some(next) = in_time(self.next_fix(&progress))? else {
                return Ok(Ending::OutOfTime);
            };
            let Some(edit) = next else { break };
            match whole_run(&edit.apply(&self.workshop.source.text))? {
                Ok(()) => return Ok(Ending::Fixed(edit)),
                Err(Some(example)) => _ = in_time(self.round.refuse(example))?,
                Err(None) => {}
            }
        }
        Ok(Ending::Exhausted)
    }

    fn next_fix(&mut self, progress: &impl Fn(usize, usize)) -> Result<Option<Edit>, JudgeError> {
        loop {
            progress(self.round.tried, self.round.watched.pool.edits.len());
            let fix = self.round.next_fix(self.workshop)?;
            if fix.is_some() || !self.round.next_batch(self.workshop)? {
                return Ok(fix);
            }
        }
    }

    /// The lines that ran on every failing example and on no passing one, if there are some.
    pub fn suspicion(&self) -> Result<Option<Suspicion>, JudgeError> {
        Ok(self.round.watched.suspicion())
    }
}
