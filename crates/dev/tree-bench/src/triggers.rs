//! The table of triggers: what `stress` tells a program whose method is wrong, and whether that holds.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};
use tempfile::TempDir;

use tree_judge::{ExtraAllowance, SourceBuilder};
use tree_stress::{
    AnyProblem, Candidate, Case, Condition, Editing, Features, Inquiry, Outcome, PROBLEMS, Plan,
    RandomCases,
};

use crate::slips::Program;

/// To refute a trigger, this many times as many cases are generated as `stress` tries.
const FURTHER_PER_USUAL_CASE: usize = 5;
/// The time for the copies of a source that are traced or changed.
const MOST_TIME: Duration = Duration::from_secs(90);

/// Each argument names a fault or a file.
pub(crate) fn table(arguments: &[String]) -> Result<()> {
    println!("| Program | It fails only when | Further cases without that | Failures among them |");
    println!("|---|---|--:|--:|");
    for program in Program::all()? {
        if !arguments.iter().any(|word| program.is_called(word)) {
            continue;
        }
        let folder = TempDir::new()?;
        let path = folder.path().join(program.name);
        fs::write(&path, &program.source)?;
        let mut problems = PROBLEMS.iter().copied();
        let problem = problems.find(|it| it.statement().name == program.problem.name());
        let cells = cells(problem.context("a problem")?, &path)?;
        println!("| {} | {cells} |", program.name);
    }
    Ok(())
}

fn cells(problem: &'static dyn AnyProblem, path: &Path) -> Result<String> {
    let builder = SourceBuilder::open(path)?;
    let build = builder.build().map_err(|refusal| refusal.error)?;
    let language = builder.source.language;
    let allowance = ExtraAllowance {
        printing: true,
        time: language.is_hosted(),
        memory: language.is_hosted(),
    };
    let candidate = Candidate::new(problem, build, problem.statement().limits, allowance)?;
    let plan = Plan::new(problem, 1, language.usual_cases(), Some(&builder.source));
    let editing = Editing {
        builder: Arc::new(builder),
        deadline: Instant::now() + MOST_TIME,
        wants_a_fix: false,
    };
    let inquiry = Inquiry {
        candidate: &candidate,
        plan: &plan,
        trigger_inputs: tree_stress::usual_trigger_inputs(language),
        editing: Some(&editing),
    };
    let Outcome::Failed { failure, .. } = tree_stress::stress(inquiry, &|_| {})? else {
        bail!("{} passes", path.display());
    };
    let Some(trigger) = failure.diagnosis.trigger else {
        return Ok(" | | ".to_owned());
    };
    let lacks = |case: &Case| !Features::of(&*case.input).meet_any(&trigger.conditions);
    // Java and Python take too long for as many cases as C gets.
    let wanted = FURTHER_PER_USUAL_CASE * language.usual_cases();
    let cases = further_cases(problem, wanted)
        .filter_map(|text| Case::fair(problem, text).ok())
        .filter(lacks);
    let mut count = 0;
    let refuting = tree_judge::par_find_first(cases.inspect(|_| count += 1), |case| {
        candidate.try_case(case)
    })?;
    let clauses = trigger.conditions.iter().copied().map(clause).join(", or ");
    Ok(format!(
        "{clauses} | {count} | {}",
        if refuting.is_some() { "some" } else { "none" }
    ))
}

/// The suite of another seed, and then random cases.
fn further_cases(problem: &dyn AnyProblem, count: usize) -> impl Iterator<Item = String> + Send {
    let random = RandomCases::new(problem, 2, &[]).up_to(*problem.statement().nodes.end());
    chain(problem.suite(2), random.take(count)).unique()
}

fn clause(condition: Condition) -> String {
    match condition {
        Condition::Has(property) => property.clause.to_owned(),
        Condition::Equals { measure, number } => format!("{} is {number}", measure.name),
        Condition::Congruent { modulus } => format!("two values are equal modulo {modulus}"),
        Condition::AtLeast { measure, bound } => format!("{} reaches {bound}", measure.name),
        Condition::Large {
            measure, threshold, ..
        } => format!("{} (from {threshold})", measure.large),
    }
}
