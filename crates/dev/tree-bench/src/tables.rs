//! The two tables: against the baselines, and against a tenth of the size.

use std::fs;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use tree_cases::Shape;

use crate::build::Programs;
use crate::race::{self, Contender};
use crate::workloads::Problem::{self, BstDelete, DeleteSubtree, PathSum};
use crate::workloads::Values;

/// The problem, shape, nodes and rounds of each row, and its description.
const RACES: [(Problem, Shape, usize, usize, &str); 7] = [
    (
        DeleteSubtree,
        Shape::Random,
        5000,
        301,
        "5,000 nodes, 100 leaves deleted (judge's largest)",
    ),
    (
        DeleteSubtree,
        Shape::Random,
        100_000,
        11,
        "100,000 nodes, 100 leaves deleted",
    ),
    (
        BstDelete,
        Shape::Random,
        100,
        501,
        "100 keys, half deleted (judge's largest)",
    ),
    (
        BstDelete,
        Shape::Random,
        1_000_000,
        11,
        "1,000,000 keys, half deleted",
    ),
    (
        BstDelete,
        Shape::RightChain,
        30_000,
        7,
        "a chain of 30,000 keys, half deleted",
    ),
    (
        PathSum,
        Shape::Random,
        49,
        501,
        "49 nodes, no match (judge's largest)",
    ),
    (
        PathSum,
        Shape::Random,
        1_000_000,
        31,
        "1,000,000 nodes, no match",
    ),
];

pub(crate) fn against_baselines(programs: &Programs, folder: &Path) -> Result<()> {
    let [input, output, answer] = ["input", "output", "answer"].map(|name| folder.join(name));
    println!("| Work | Our time | Faster than textbook C++ | Faster than tuned C++ | Our memory |");
    println!("|---|--:|--:|--:|--:|");
    let mut over_copying = Vec::new();
    for (problem, shape, nodes, rounds, work) in RACES {
        fs::write(&input, problem.input(shape, nodes, Values::Random, 100))?;
        let baselines = ["textbook", "tuned"].map(|style| programs.baseline(problem, style));
        let executables = [programs.ours(problem)].into_iter().chain(baselines);
        let mut contenders = executables
            .map(|program| Contender::new(program, &input))
            .collect_vec();
        let expected = contenders[0].answer(&answer)?;
        if problem == DeleteSubtree && cfg!(unix) {
            let command = vec!["dd".into(), "bs=64k".into()];
            contenders.push(Contender {
                command,
                input: answer.clone(),
            });
        }
        race::check(&contenders, &expected, &output)?;
        let results = race::run(&contenders, rounds, &output)?;
        let ours = &results[0];
        println!(
            "| {}, {work} | {:.2} ms | {:.2}x | {:.2}x | {:.1} MB |",
            problem.name(),
            ours.milliseconds(),
            results[1].over(ours),
            results[2].over(ours),
            ours.peak_megabytes()
        );
        over_copying.extend(
            results
                .get(3)
                .map(|copying| format!("{:.2}x", ours.over(copying))),
        );
    }
    let over_copying = over_copying.join(" and ");
    println!("\ndelete-subtree takes {over_copying} the time of `dd bs=64k` copying its output.");
    Ok(())
}

pub(crate) fn scaling(programs: &Programs, folder: &Path) -> Result<()> {
    let [small, large, output] = ["small", "large", "output"].map(|name| folder.join(name));
    println!(
        "| 1,000,000 nodes against 100,000 | {} |",
        Problem::ALL.map(Problem::name).join(" | ")
    );
    println!("|---|--:|--:|--:|");
    let shapes = Shape::BINARY
        .iter()
        .map(|&shape| (shape, Values::Random, ""));
    let colliding = [Shape::Random, Shape::LeftChain]
        .map(|shape| (shape, Values::Colliding, ", colliding values"));
    for (shape, values, remark) in shapes.chain(colliding) {
        print!("| {}{remark} |", shape.name());
        for problem in Problem::ALL {
            fs::write(&small, problem.input(shape, 100_000, values, 1))?;
            fs::write(&large, problem.input(shape, 1_000_000, values, 1))?;
            let contenders =
                [&small, &large].map(|input| Contender::new(programs.ours(problem), input));
            let results = race::run(&contenders, 11, &output)?;
            print!(
                " {:.1}x the time, {:.0} MB |",
                results[1].over(&results[0]),
                results[1].peak_megabytes()
            );
        }
        println!();
    }
    Ok(())
}
