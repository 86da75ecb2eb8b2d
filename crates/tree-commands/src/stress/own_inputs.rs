//! `stress --input`: the user's own inputs in place of generated ones.

use std::path::{Path, PathBuf};

use tree_cases::Case;
use tree_core::{Source, decode, tr};
use tree_draw::TextStyle;
use tree_judge::Verdict;
use tree_stress::{Candidate, Outcome, Suspect};

use super::{notes, report};
use crate::error::{CommandError, error, shown};
use crate::{Problem, input, output};

pub(super) struct OwnInput<P: Problem> {
    path: PathBuf,
    case: Case<P>,
    /// Why no program is judged on it.
    unfairness: Option<String>,
    /// The name of an `.out` file beside it that is not our answer.
    other_answer: Option<String>,
}

pub(super) fn read<P: Problem>(paths: &[PathBuf]) -> Result<Vec<OwnInput<P>>, CommandError> {
    let inputs = input::with_folders_opened(paths)
        .and_then(|files| files.iter().map(|file| read_one(file)).collect());
    // Status 1 with no word on the input would read as a failure of the program.
    inputs.map_err(|failure| match failure {
        CommandError::Read(..) | CommandError::Plain(_) => {
            CommandError::Refused(failure.to_string())
        }
        failure => failure,
    })
}

/// The program gets the input in the judge's exact layout, however it was saved.
fn read_one<P: Problem>(file: &Path) -> Result<OwnInput<P>, CommandError> {
    let (name, bytes) = input::contents(file)?;
    let source = Source::new(&name, &*bytes);
    let input = P::read(&source).map_err(|error| CommandError::input(&error, &source))?;
    let broken = P::check_guarantees(&input, &source).err().map(|error| error.to_string());
    let mut case = Case::<P>::of(input);
    if broken.is_some() && bytes.iter().all(|byte| b"0123456789- \r\n".contains(byte)) {
        // The judge's layout may have no way to write it.
        case.text = String::from_utf8_lossy(&bytes).replace('\r', "");
    }
    let unfairness = broken.or_else(|| Some(Case::<P>::fair(case.text.clone()).err()?.cause));
    let answer = file.with_extension("out");
    let differs = input::contents(&answer).is_ok_and(|(_, saved)| {
        let saved = decode(&saved).0.replace("\r\n", "\n");
        Verdict::of_output(case.expected.as_bytes(), saved.as_bytes()) != Verdict::Accepted
    });
    let other_answer = differs.then(|| shown(&answer));
    Ok(OwnInput { path: file.to_owned(), case, unfairness, other_answer })
}

/// The texts of the inputs that a program is judged on.
pub(super) fn fair_texts<P: Problem>(inputs: &[OwnInput<P>]) -> Vec<String> {
    let fair = inputs.iter().filter(|input| input.unfairness.is_none());
    fair.map(|input| input.case.text.clone()).collect()
}

/// Prints a verdict for each input. Gives the outcome, how many inputs count, and the path of the
/// first of those that fails.
pub(super) fn judge<P: Problem>(
    candidate: &Candidate,
    inputs: Vec<OwnInput<P>>,
    seed: u64,
    style: TextStyle,
) -> Result<(Outcome<P>, usize, Option<PathBuf>), CommandError> {
    let mut counted = 0;
    let mut passed = 0;
    let mut first = None;
    for OwnInput { path, case, unfairness, other_answer } in inputs {
        let name = shown(&path);
        let suspect = candidate.try_case(case)?;
        output::line(&tr!("{name}: {verdict}", name, verdict = verdict(suspect.as_ref())))?;
        if let Some(name) = other_answer {
            let text = tr!("{name} differs from our answer, which is the one that was used", name);
            output::print(&notes::noted(&text, style))?;
        }
        if let Some(cause) = &unfairness {
            let text = tr!(
                "{name} is outside the statement's guarantees, so no failure on it counts: {cause}",
                name,
                cause
            );
            output::print(&notes::noted(&text, style))?;
        }
        counted += usize::from(suspect.is_none() || unfairness.is_none());
        passed += usize::from(suspect.is_none());
        first = first.or(suspect.filter(|_| unfairness.is_none()).map(|suspect| (suspect, path)));
    }
    if counted == 0 {
        let cause = tr!("none of the inputs is one that a program can be judged on");
        return Err(CommandError::Refused(error(cause)));
    }
    let Some((suspect, path)) = first else {
        return Ok((Outcome::Passed(Vec::from_iter(candidate.gap_in_checks())), counted, None));
    };
    output::line(&(tr!("{passed} of {counted} passed.", passed, counted) + "\n"))?;
    Ok((Outcome::Failed(Box::new(candidate.investigate(suspect, 1, seed)?)), counted, Some(path)))
}

fn verdict<P: Problem>(suspect: Option<&Suspect<P>>) -> String {
    match suspect.map(|suspect| report::charge(&suspect.charge())) {
        None => Verdict::Accepted.to_string(),
        Some((verdict, None)) => verdict,
        Some((verdict, Some(crash))) => format!("{verdict} ({crash})"),
    }
}
