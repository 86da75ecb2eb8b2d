//! The table of triggers: what `stress` tells a program whose method is wrong, and whether that holds.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use bst_delete::BstDelete;
use delete_subtree::DeleteSubtree;
use itertools::{Itertools, chain};
use path_sum::PathSum;
use tempfile::TempDir;
use tree_cases::{Case, Condition, Measure, Random, suite};
use tree_judge::{Build, ExtraAllowance};
use tree_stress::{Candidate, Outcome};

use crate::slips::Program;
use crate::workloads::Problem;

/// How many further cases are generated to refute a trigger.
const FURTHER_CASES: usize = 5000;

/// Each argument names a set or a fault.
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
        let cells = match program.problem {
            Problem::DeleteSubtree => cells::<DeleteSubtree>(&path)?,
            Problem::BstDelete => cells::<BstDelete>(&path)?,
            Problem::PathSum => cells::<PathSum>(&path)?,
        };
        println!("| {}/{} | {cells} |", program.set, program.name);
    }
    Ok(())
}

fn cells<P: tree_cases::Problem>(path: &Path) -> Result<String> {
    let build = Build::from_source(path).map_err(|refusal| refusal.error)?;
    let Some(language) = build.source.as_ref().map(|source| source.language) else {
        bail!("a built source has a language");
    };
    let allowance = ExtraAllowance {
        printing: true,
        time: language.is_hosted(),
        memory: language.is_hosted(),
    };
    let candidate = Candidate::new(build, P::STATEMENT.limits, allowance)?;
    let Outcome::Failed(failure) = candidate.stress::<P>(1, language.usual_cases(), &|_| {})?
    else {
        bail!("{} passes", path.display());
    };
    let Some(trigger) = failure.trigger else {
        return Ok(" | | ".to_owned());
    };
    let lacks = |case: &Case<P>| {
        !trigger
            .conditions
            .iter()
            .any(|it| it.holds::<P>(&case.input))
    };
    let cases = further_cases::<P>()
        .filter_map(|text| Case::fair(text).ok())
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

/// The suite of another seed, and then random cases of every shape. One in fifty may have any size.
fn further_cases<P: tree_cases::Problem>() -> impl Iterator<Item = String> + Send {
    let mut random = Random::new(2);
    let generated = (0..FURTHER_CASES).map(move |index| {
        let most_nodes = match index % 50 {
            0 => *P::STATEMENT.nodes.end(),
            _ => random.pick(&[8, 12, 20, 50, 100]),
        };
        let nodes = P::STATEMENT.nearest_size(1 + random.below(most_nodes));
        let shape = if index % 2 == 0 {
            P::STATEMENT.shapes[0]
        } else {
            random.pick(P::STATEMENT.shapes)
        };
        P::generate(shape, nodes, &mut random)
    });
    chain(suite::<P>(2).into_iter().map(|(_, text)| text), generated).unique()
}

fn clause(condition: Condition) -> String {
    match condition {
        Condition::Has(property) => property.clause.to_owned(),
        Condition::AtLeast(Measure::Levels, count) => format!("{count} levels or more"),
        Condition::AtLeast(Measure::Nodes, count) => format!("{count} nodes or more"),
        Condition::AtLeast(Measure::Digits, count) => format!("{count} digits or more"),
    }
}
