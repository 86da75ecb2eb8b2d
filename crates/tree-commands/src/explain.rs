//! The `explain` command.

use crate::arguments::{Explain, ExplainFormat};
use crate::failure::Failure;
use crate::{Problem, input, output};

pub(crate) fn run<P: Problem>(options: &Explain) -> Result<(), Failure> {
    let story = P::explain(&input::read(options.input.file.as_deref(), P::read)?);
    output::print(&match options.format {
        ExplainFormat::Text => story.to_text(output::text_style(options.ascii)),
        ExplainFormat::Svg => story.to_svg(),
    })
}
