//! The `explain` command.

use tree_cases::Problem;
use tree_core::{Noun, tr};

use crate::arguments::{Explain, ExplainFormat};
use crate::error::{CommandError, shown};
use crate::{input, new_files, output};

pub(crate) fn run<P: Problem>(options: &Explain) -> Result<(), CommandError> {
    let format = options
        .to
        .format(options.format)?
        .unwrap_or(ExplainFormat::Text);
    let story = P::explain(&input::read(options.input.file.as_deref(), P::read)?);
    if let Some(folder) = &options.steps {
        let pictures = (1..).zip(story.to_svg_steps());
        let files = Vec::from_iter(
            pictures.map(|(number, svg)| (format!("{number}.svg"), svg.into_bytes())),
        );
        new_files::write(folder, &files)?;
        let pictures = Noun("picture", "pictures").count(files.len());
        return output::line(&tr!(
            "Wrote {pictures} to {folder}",
            pictures,
            folder = shown(folder)
        ));
    }
    options.to.write(options.ascii, |style| match format {
        ExplainFormat::Text => story.to_text(style),
        ExplainFormat::Svg => story.to_svg(),
    })
}
