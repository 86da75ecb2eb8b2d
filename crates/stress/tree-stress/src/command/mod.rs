//! The command line: from the arguments to a report and an exit status.
//!
//! Only this stage prints, and reads or writes the user's files.

mod arguments;
mod identify;
mod not_a_source;
mod own_inputs;
mod progress;
mod saving;
mod session;
mod terms;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use tree_commands::error::{CommandError, error};
use tree_commands::{language, output};
use tree_judge::{Build, JudgeError, SourceBuilder};

use crate::command::arguments::Arguments;
use crate::command::session::Session;
use crate::error::StressError;
use crate::problem::any::AnyProblem;
use crate::report::notes;

/// The sentences of this crate, of `tree-fix` and of `tree-judge`, in Chinese.
pub(crate) const CHINESE: &str = include_str!("../../zh.po");

/// The whole program, for these problems.
pub fn run(problems: &[&'static dyn AnyProblem]) -> ExitCode {
    if tree_judge::supervise_if_asked() {
        return ExitCode::SUCCESS;
    }
    let words = tree_commands::words();
    let mut catalogues = problems
        .iter()
        .map(|it| it.statement().chinese)
        .collect_vec();
    catalogues.push(CHINESE);
    language::choose(&words, &catalogues);
    let result = match arguments::parse(problems, &words) {
        Ok(arguments) => test_a_program(problems, &arguments),
        Err(usage) => tree_commands::tell_usage(&usage),
    };
    // Status 1 would say that the program has failed.
    tree_commands::exit_status(result.map_err(|failure| match failure {
        CommandError::Write(..) => CommandError::Refused(failure.to_string()),
        failure => failure,
    }))
}

fn test_a_program(
    problems: &[&'static dyn AnyProblem],
    arguments: &Arguments,
) -> Result<(), CommandError> {
    let started = Instant::now();
    let options = &arguments.options;
    let style = output::text_style(options.ascii);
    // A fault in the inputs is told before the build, if it is known what they are inputs of.
    let read_inputs = |problem| own_inputs::read(problem, &options.input);
    let own_inputs = arguments.problem.map(read_inputs).transpose()?;
    if let Some(cause) = options.source.as_deref().and_then(not_a_source::cause) {
        return Err(CommandError::Refused(error(cause)));
    }
    let builder = options
        .source
        .as_deref()
        .map(SourceBuilder::open)
        .transpose();
    let builder = builder.map_err(StressError::from)?.map(Arc::new);
    if let Some(folder) = &options.save {
        let source = builder.as_ref().map(|builder| &builder.source);
        saving::warn_if_taken(folder, source.filter(|_| !options.no_fix));
    }
    let build = match &builder {
        Some(builder) => builder
            .build()
            .map_err(|refusal| notes::refusal(builder, refusal))?,
        None => Build::from_command(options.command.clone()),
    };
    let problem = match arguments.problem {
        Some(problem) => problem,
        None => identify::problem_of(&build, problems, options, style)?,
    };
    let own_inputs = own_inputs.map_or_else(|| read_inputs(problem), Ok)?;
    let others = problems
        .iter()
        .filter(|it| it.statement().name != problem.statement().name);
    let session = Session {
        problem,
        other_problems: others.copied().collect(),
        options,
        builder,
        program: arguments.program(problem),
        started,
        style,
    };
    session.run(build, own_inputs)
}

impl From<StressError> for CommandError {
    fn from(cause: StressError) -> Self {
        match cause {
            StressError::Judge(JudgeError::Interrupted) => Self::Interrupted,
            cause => Self::Refused(error(cause)),
        }
    }
}
