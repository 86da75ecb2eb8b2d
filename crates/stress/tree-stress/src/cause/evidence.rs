//! All that is known about one failing case. It decides nothing.

use tree_fix::LongLoop;
use tree_judge::{Verdict, Warning};

use crate::cause::explanation::{ErrorAtALine, Explanation};
use crate::cause::growth::Growth;
use crate::cause::lost_assignment::LostAssignment;
use crate::cause::number::DecisiveNumber;
use crate::cause::trigger::Trigger;

/// What runs and the source have shown.
#[derive(Default)]
pub(crate) struct Evidence {
    /// What keeps the input from the program, or its answer from the judge.
    pub(crate) io_fault: Option<Explanation>,
    /// The known mistake that prints what the program prints, on all cases that were tried.
    pub(crate) mistake: Option<Explanation>,
    /// The error at which the checked build stopped, or that the program's own trace names.
    pub(crate) error: Option<ErrorAtALine>,
    /// What spoils an answer that is otherwise right.
    pub(crate) format_fault: Option<Explanation>,
    /// How many lines more than the answer the program always prints.
    pub(crate) extra_lines: Option<usize>,
    /// A signed overflow without which the failure goes.
    pub(crate) overflow: Option<ErrorAtALine>,
    /// The verdict of the checked build.
    pub(crate) unoptimised: Option<Verdict>,
    /// The loop that the program was stopped in.
    pub(crate) long_loop: Option<LongLoop>,
    /// The line of the loop or function in which the program spends most of its time.
    pub(crate) hot_spot: Option<usize>,
    /// The line of a `scanf` that read nothing.
    pub(crate) idle_scanf: Option<usize>,
    /// What the index or the depth of the error was seen to follow.
    pub(crate) growth: Option<Growth>,
    /// The line that numbers children as a heap does.
    pub(crate) doubling_line: Option<usize>,
    /// The assignments to pointer parameters that no caller sees, the most telling first.
    pub(crate) lost_assignments: Vec<LostAssignment>,
    pub(crate) number: Option<DecisiveNumber>,
    pub(crate) trigger: Option<Trigger>,
    pub(crate) warnings: Vec<Warning>,
    /// Whether the case has no final line end, and passes with one.
    pub(crate) needs_final_newline: bool,
    /// Whether the program has printed nothing on every input that was tried.
    pub(crate) prints_nothing: bool,
    /// Whether a program that met its time limit ends when it is given some more.
    pub(crate) ends_late: bool,
    pub(crate) has_crashed: bool,
    /// Whether the case is too small for a recursion that ends to take any time.
    pub(crate) is_tiny: bool,
    /// Whether the case sometimes passes, so that a pass of the checked build says nothing.
    pub(crate) is_flaky: bool,
}
