//! The `draw` command.

use tree_cases::Problem;
use tree_core::{InputError, Reader, Source, Tree, tr};

use crate::arguments::{Draw, DrawFormat};
use crate::error::CommandError;
use crate::{input, output};

pub(crate) fn run<P: Problem>(options: &Draw) -> Result<(), CommandError> {
    let format = options
        .to
        .format(options.format)?
        .unwrap_or(DrawFormat::Text);
    let (tree, later_fault) = input::read(options.input.file.as_deref(), read_tree::<P>)?;
    if let Some(fault) = later_fault {
        output::note(&tr!(
            "warning: the tree is drawn, but the lines after it are wrong: {fault}",
            fault
        ));
    }
    let figure = P::sketch(&tree).overview();
    options.to.write(options.ascii, |style| match format {
        DrawFormat::Text => figure.to_text(style),
        DrawFormat::Svg => figure.to_svg(),
        DrawFormat::Dot => figure.to_dot(),
    })
}

/// The tree, and any fault on later lines. A picture may be just what mending that fault takes,
/// so it stops us only if it casts doubt on where the tree ends.
fn read_tree<P: Problem>(source: &Source) -> Result<(Tree, Option<InputError>), InputError> {
    let mut reader = Reader::new(source);
    let tree = P::read_tree(&mut reader)?;
    if reader.is_at_end() {
        return Ok((tree, None));
    }
    match P::read(source) {
        Err(fault) if !reader.has_read_whole_lines() => Err(fault),
        whole => Ok((tree, whole.err())),
    }
}
