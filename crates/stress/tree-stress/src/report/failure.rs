//! The report on a failure, with the cause first.

use itertools::Itertools;
use tree_cases::Statement;
use tree_core::tr;
use tree_draw::TextStyle;
use tree_judge::SourceFile;

use crate::cause::diagnosis::Diagnosis;
use crate::cause::investigate::Failure;
use crate::report::{case, causes, excerpt, trigger, verdict};

/// `own_input` is the name of the user's own input, if the failure was found on one. `remarks` are those on
/// the build.
pub(crate) fn text(
    failure: &Failure,
    statement: &Statement,
    source: Option<&SourceFile>,
    own_input: Option<&str>,
    remarks: String,
    style: TextStyle,
) -> String {
    let first = &failure.found.failing;
    let smallest = &failure.smallest.case;
    let mut parts = vec![verdict::opening(failure, statement, own_input, style)];
    parts.extend(own_input.map(|name| case::own(name, first, failure, style)));
    parts.extend(diagnosis(&failure.diagnosis, statement, source, style));
    parts.push(remarks);
    if own_input.is_none() || first.case.text != smallest.text {
        let mut shown = case::smallest(failure, style);
        // A trace that the diagnosis tells need not be shown again.
        if own_input.is_some() || failure.diagnosis.explanation.finding().is_none() {
            shown += &case::errors_of_the_smallest(failure);
        }
        parts.push(shown);
    }
    if failure.diagnosis.needs_a_lesson && case::is_small(&smallest.text) {
        parts.push(
            smallest
                .input
                .explain()
                .without_input_and_answer()
                .to_text(style),
        );
    }
    parts.into_iter().filter(|part| !part.is_empty()).join("\n")
}

pub(super) fn diagnosis(
    diagnosis: &Diagnosis,
    statement: &Statement,
    source: Option<&SourceFile>,
    style: TextStyle,
) -> Vec<String> {
    let mut parts = vec![causes::explanation(&diagnosis.explanation, source, style)];
    if diagnosis.prints_nothing {
        parts.push(style.wrap(&tr!(
            "It prints nothing, on this input and on every other that was tried."
        )));
    }
    if diagnosis.needs_final_newline {
        parts.push(style.wrap(&causes::final_newline()));
    }
    if let Some((lost, source)) = diagnosis.lost_assignment.as_ref().zip(source) {
        parts.push(causes::lost_assignment(lost, source, style));
    }
    if let Some(found) = &diagnosis.trigger {
        parts.push(
            trigger::show(found, style) + &trigger::advice(&diagnosis.advice, statement, style),
        );
    }
    parts.extend(
        diagnosis
            .number
            .as_ref()
            .map(|it| causes::number(it, source, style)),
    );
    parts.extend(
        diagnosis
            .growth
            .map(|growth| causes::growth(growth, source, style)),
    );
    parts.extend(excerpt::warnings(source, diagnosis.warnings.iter(), style));
    parts
}
