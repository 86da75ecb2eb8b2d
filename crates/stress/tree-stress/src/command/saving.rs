//! `--save`, and the command that runs a failing input again.

use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};
use tree_commands::error::{CommandError, shown};
use tree_commands::shell::Shell;
use tree_commands::{StressOptions, new_files, output};
use tree_core::tr;
use tree_judge::SourceFile;

use crate::cause::investigate::Failure;

const FILES: [&str; 3] = ["failing.in", "expected.out", "actual.out"];

fn fixed_name(source: &SourceFile) -> String {
    format!(
        "fixed.{}",
        source
            .language
            .file()
            .rsplit('.')
            .next()
            .unwrap_or_default()
    )
}

/// The first name in the folder that is taken, of all that the run may write. `fixable` is the source,
/// if a fix to it is looked for.
fn taken_name(folder: &Path, fixable: Option<&SourceFile>) -> Option<PathBuf> {
    let names = chain(FILES.map(str::to_owned), fixable.map(fixed_name));
    names
        .map(|name| folder.join(name))
        .find(|path| path.symlink_metadata().is_ok())
}

/// Says before the run that its result could not be saved.
pub(super) fn warn_if_taken(folder: &Path, fixable: Option<&SourceFile>) {
    if let Some(taken) = taken_name(folder, fixable) {
        output::note(&tr!(
            "warning: {name} already exists, and will not be overwritten. To save a new failure, give `--save` another folder, or delete the old files.",
            name = shown(&taken)
        ));
    }
}

/// Writes nothing if any name is taken, that of the fix included.
pub(super) fn failure(
    folder: &Path,
    fixable: Option<&SourceFile>,
    failure: &Failure,
) -> Result<String, CommandError> {
    if let Some(taken) = taken_name(folder, fixable) {
        return Err(new_files::name_is_taken(&taken));
    }
    let contents = [
        failure.smallest.case.text.as_bytes(),
        failure.smallest.case.expected.as_bytes(),
        &failure.smallest.run.output,
    ];
    let files = FILES
        .map(str::to_owned)
        .into_iter()
        .zip(contents.map(Vec::from));
    new_files::write(folder, &files.collect_vec())?;
    Ok(tr!(
        "Saved failing.in, expected.out and actual.out in {folder}",
        folder = shown(folder)
    ))
}

pub(super) fn fix(folder: &Path, source: &SourceFile, fixed: &str) -> Result<String, CommandError> {
    new_files::write(folder, &[(fixed_name(source), source.encode(fixed))])?;
    let name = shown(&folder.join(fixed_name(source)));
    Ok(tr!("Saved the source with the change as {name}", name))
}

/// The command that runs `input` again, or else the cases of this seed. `program` is its first words.
pub(super) fn rerun(
    program: &str,
    options: &StressOptions,
    input: Option<&Path>,
    seed: u64,
) -> String {
    let command = |shell| command_for(shell, program, options, input, seed);
    let usual = command(Shell::USUAL);
    let mut text = format!("{}\n  {usual}", tr!("To run this input again:"));
    if cfg!(windows) && command(Shell::PowerShell) != usual {
        text += &format!(
            "\n{}\n  {}",
            tr!("In PowerShell:"),
            command(Shell::PowerShell)
        );
    }
    text
}

fn command_for(
    shell: Shell,
    program: &str,
    options: &StressOptions,
    input: Option<&Path>,
    seed: u64,
) -> String {
    let quoted_path = |path| shell.quoted_path(path);
    let option = |name, value: Option<String>| value.map(|value| format!("--{name} {value}"));
    let whole = |name, value: Option<u64>| option(name, value.map(|value| value.to_string()));
    let mut words = chain!(
        [program.to_owned()],
        options.source.as_deref().map(quoted_path),
        option("input", input.map(quoted_path)),
        whole("seed", input.is_none().then_some(seed)),
        whole(
            "cases",
            options.cases.filter(|_| input.is_none()).map(u64::from)
        ),
        whole("time-limit", options.time_limit),
        whole("memory-limit", options.memory_limit),
        options.source.is_none().then(|| "--".to_owned()),
        options.command.iter().map(|word| shell.quoted(word)),
    );
    words.join(" ")
}
