//! Finds the problem that a program is meant for, by its samples.

use tree_commands::error::{CommandError, error};
use tree_commands::{StressOptions, output};
use tree_core::tr;
use tree_draw::TextStyle;
use tree_judge::{Build, Judge};

use crate::command::arguments::names;
use crate::command::terms::Terms;
use crate::error::Result;
use crate::problem::any::AnyProblem;
use crate::problem::case::Case;
use crate::report::verdict;
use crate::search::failing::is_worse_than_spacing;

/// The one problem whose samples the program passes. The user is told which it is.
pub(super) fn problem_of(
    build: &Build,
    problems: &[&'static dyn AnyProblem],
    options: &StressOptions,
    style: TextStyle,
) -> std::result::Result<&'static dyn AnyProblem, CommandError> {
    let fitting = fitting(build, problems, options)?;
    let cause = match fitting[..] {
        [problem] => {
            let name = verdict::problem_name(problem.statement(), style);
            output::print(&style.wrap(&tr!(
                "Problem: {name}, since the program gives the numbers of its samples.",
                name
            )))?;
            return Ok(problem);
        }
        [] => tr!(
            "the program passes the samples of no problem, so name one of {names} before it",
            names = names(problems)
        ),
        _ => tr!(
            "the program passes the samples of several problems, so name one of {names} before it",
            names = names(&fitting)
        ),
    };
    Err(CommandError::Refused(error(cause)))
}

/// The problems whose samples the program passes.
pub(super) fn fitting(
    build: &Build,
    problems: &[&'static dyn AnyProblem],
    options: &StressOptions,
) -> Result<Vec<&'static dyn AnyProblem>> {
    let mut fitting = Vec::new();
    for &problem in problems {
        if passes_the_samples(build, problem, options)? {
            fitting.push(problem);
        }
    }
    Ok(fitting)
}

/// A space too many does not make it another problem's program.
fn passes_the_samples(
    build: &Build,
    problem: &dyn AnyProblem,
    options: &StressOptions,
) -> Result<bool> {
    let terms = Terms::of(problem.statement(), options, build);
    let judge = Judge::new(build.program.clone(), terms.limits)?.with_allowance(terms.allowance);
    for sample in problem.statement().samples {
        let case = Case::fair(problem, sample.to_string())?;
        if is_worse_than_spacing(&judge.run(&case.text, &case.expected)?.verdict) {
            return Ok(false);
        }
    }
    Ok(true)
}
