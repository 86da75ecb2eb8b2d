//! `stress --input`: the user's own inputs in place of generated ones.

use std::path::{Path, PathBuf};

use tree_commands::case_files::{CaseFiles, answers_beside};
use tree_commands::error::{CommandError, error, shown};
use tree_commands::{input, output};
use tree_core::{Source, decode, tr};
use tree_draw::TextStyle;
use tree_judge::Verdict;

use crate::cause::inquiry::Inquiry;
use crate::cause::outcome::Outcome;
use crate::problem::any::AnyProblem;
use crate::problem::case::Case;
use crate::report::{notes, verdict};
use crate::search::failing::FailureKind;
use crate::search::given::{GivenCase, Score, judge_given};
use crate::search::sweep::Found;

pub(super) struct OwnInput {
    file: InputFile,
    case: Case,
}

/// What there is to say about the file of an input.
struct InputFile {
    path: PathBuf,
    /// Why no program is judged on the input.
    unfairness: Option<String>,
    /// The name of an answer beside it that is not our answer.
    other_answer: Option<String>,
}

pub(super) fn read(
    problem: &dyn AnyProblem,
    paths: &[PathBuf],
) -> Result<Vec<OwnInput>, CommandError> {
    let inputs = CaseFiles::find(paths).and_then(|files| {
        if let Some(fault) = files.faults.into_iter().next() {
            return Err(fault);
        }
        files
            .inputs
            .iter()
            .map(|file| read_one(problem, file))
            .collect()
    });
    // Status 1 with no word on the input would read as a failure of the program.
    inputs.map_err(|failure| match failure {
        CommandError::Read(..) | CommandError::Plain(_) => {
            CommandError::Refused(failure.to_string())
        }
        failure => failure,
    })
}

/// The program gets the input in the judge's exact layout, however it was saved.
fn read_one(problem: &dyn AnyProblem, file: &Path) -> Result<OwnInput, CommandError> {
    let (name, bytes) = input::contents(file)?;
    let source = Source::new(&name, &*bytes);
    let input = problem
        .read(&source)
        .map_err(|error| CommandError::input(&error, &source))?;
    let broken = input
        .check_guarantees(&source)
        .err()
        .map(|error| error.to_string());
    let mut case = Case::new(input.to_text(), input);
    if broken.is_some() && bytes.iter().all(|byte| b"0123456789- \r\n".contains(byte)) {
        // The judge's layout may have no way to write it.
        case.text = String::from_utf8_lossy(&bytes).replace('\r', "");
    }
    let unfairness = broken.or_else(|| Some(problem.fair_input(&case.text).err()?.cause));
    let differs = |answer: &PathBuf| {
        input::contents(answer).is_ok_and(|(_, saved)| {
            let saved = decode(&saved).0.replace("\r\n", "\n");
            Verdict::of_output(case.expected.as_bytes(), saved.as_bytes()) != Verdict::Accepted
        })
    };
    let other_answer = answers_beside(file)
        .into_iter()
        .find(differs)
        .map(|answer| shown(&answer));
    Ok(OwnInput {
        file: InputFile {
            path: file.to_owned(),
            unfairness,
            other_answer,
        },
        case,
    })
}

/// The texts of the inputs that a program is judged on.
pub(super) fn fair_texts(inputs: &[OwnInput]) -> Vec<String> {
    let fair = inputs
        .iter()
        .filter(|input| input.file.unfairness.is_none());
    fair.map(|input| input.case.text.clone()).collect()
}

/// What judging the user's inputs has given.
pub(super) struct Judged {
    pub(super) outcome: Outcome,
    /// How many inputs count.
    pub(super) count: usize,
    /// The file of the first input that fails.
    pub(super) path: Option<PathBuf>,
}

/// Prints a verdict for each input, and examines the first failure.
pub(super) fn judge(
    inquiry: Inquiry,
    inputs: Vec<OwnInput>,
    style: TextStyle,
) -> Result<Judged, CommandError> {
    let mut files = Vec::new();
    let mut cases = Vec::new();
    for OwnInput { file, case } in inputs {
        cases.push(GivenCase {
            case,
            is_fair: file.unfairness.is_none(),
        });
        files.push(file);
    }
    let tell = |index: usize, failure| print_verdict(&files[index], failure, style);
    let Score {
        passed,
        counted,
        failures,
    } = judge_given(inquiry.candidate, cases, tell)?;
    if counted == 0 {
        let cause = tr!("none of the inputs is one that a program can be judged on");
        return Err(CommandError::Refused(error(cause)));
    }
    let mut failures = failures.into_iter();
    let Some((index, failing)) = failures.next() else {
        let notes = crate::search::notes::notes(inquiry.candidate)?;
        return Ok(Judged {
            outcome: Outcome::Passed(notes),
            count: counted,
            path: None,
        });
    };
    output::line(&(tr!("{passed} of {counted} passed.", passed, counted) + "\n"))?;
    let others = failures.map(|(_, other)| other.case.text).collect();
    let found = Found {
        index,
        failing,
        misspaced: None,
    };
    let path = Some(files.swap_remove(index).path);
    Ok(Judged {
        outcome: Outcome::of_failure(inquiry, found, others)?,
        count: counted,
        path,
    })
}

fn print_verdict(
    file: &InputFile,
    failure: Option<FailureKind>,
    style: TextStyle,
) -> Result<(), CommandError> {
    let name = shown(&file.path);
    let verdict = failure
        .as_ref()
        .map_or(Verdict::Accepted.to_string(), verdict::whole_name);
    output::line(&tr!("{name}: {verdict}", name, verdict))?;
    if let Some(name) = &file.other_answer {
        let text = tr!(
            "{name} differs from our answer, which is the one that was used",
            name
        );
        output::print(&notes::noted(&text, style))?;
    }
    if let Some(cause) = &file.unfairness {
        let text = tr!(
            "{name} is outside the statement's guarantees, so no failure on it counts: {cause}",
            name,
            cause
        );
        output::print(&notes::noted(&text, style))?;
    }
    Ok(())
}
