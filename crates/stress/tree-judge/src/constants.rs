//! The integer constants of a source, with macros, named constants and simple expressions worked out.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use crate::source::SourceFile;
use crate::syntax::kind::Kind;
use crate::syntax::node::Node;

/// An expression is worked out to this depth, which also ends a macro that names itself.
const MOST_DEPTH: usize = 12;

/// A number that stands in a source, or that a constant expression there gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    /// The number.
    pub value: i64,
    /// The line on which it stands.
    pub line: usize,
    /// The bytes of the source that give it.
    pub span: Range<usize>,
}

impl SourceFile {
    /// The constants in the order of the source, those in its strings too. The parts of a constant
    /// expression are left out, and so is a name that only stands for another constant.
    pub fn constants(&self) -> Vec<Constant> {
        let definitions = Definitions::of(self);
        let mut constants = Vec::new();
        let mut done_until = 0;
        for node in self.syntax.nodes() {
            if node.start() < done_until || definitions.0.contains_key(node.text()) {
                continue;
            }
            if node.is(Kind::Text) {
                constants.extend(constants_in_text(node));
            } else if let Some(value) = definitions.value(node, MOST_DEPTH) {
                done_until = node.end();
                let value = filled_integer(node, value).unwrap_or(value);
                constants.push(Constant {
                    value,
                    line: node.line(),
                    span: node.span(),
                });
            }
        }
        constants
    }
}

/// The expression of each name that is given a value exactly once.
struct Definitions<'a>(HashMap<&'a str, Node<'a>>);

impl<'a> Definitions<'a> {
    fn of(source: &'a SourceFile) -> Self {
        let definitions = source.syntax.nodes().filter_map(|node| {
            let (name, value) = match node.kind() {
                Kind::Assignment => (node.part("left")?, node.part("right")?),
                Kind::Update => (node.parts().next()?, node),
                _ => (
                    node.part("name").or(node.part("declarator"))?,
                    node.part("value")?,
                ),
            };
            Some((name.text(), value))
        });
        let by_name = definitions.into_group_map().into_iter();
        let single = by_name.filter(|(_, values)| values.len() == 1);
        Self(single.map(|(name, values)| (name, values[0])).collect())
    }

    fn value(&self, node: Node, depth: usize) -> Option<i64> {
        let depth = depth.checked_sub(1)?;
        let value_of = |part| self.value(part, depth);
        let text = node.text();
        let library = node.library();
        if let Some(&(_, value)) = library.constants.iter().find(|(name, _)| *name == text) {
            return Some(value);
        }
        match node.kind() {
            Kind::Name if is_being_defined(node) => None,
            Kind::Name => value_of(*self.0.get(text)?),
            Kind::Unary => unary(node.sign(), value_of(node.parts().next()?)?),
            Kind::Binary => {
                let (left, right) = node.parts().collect_tuple()?;
                binary(value_of(left)?, node.sign(), value_of(right)?)
            }
            Kind::Call => {
                let arguments: Option<Vec<_>> = node.arguments().map(value_of).collect();
                match arguments?[..] {
                    [number] if node.calls(library.converting) => Some(number),
                    [base, exponent] if node.calls(library.raising) => binary(base, "**", exponent),
                    _ => None,
                }
            }
            Kind::Number | Kind::Other if node.children().next().is_none() => literal(text),
            // A list of one number is no number.
            Kind::Other if ["[", "{"].contains(&node.sign()) => None,
            // These only wrap an expression: brackets, the body of a macro, and a cast.
            Kind::Brackets | Kind::Other => {
                let inner = node.parts().filter(|part| part.role() != "type");
                value_of(inner.exactly_one().ok()?)
            }
            _ => None,
        }
    }
}

/// The numbers that are words of a string, or the code of a character that no input has, such as `'#'`.
fn constants_in_text(text: Node) -> Vec<Constant> {
    let constant = |value, span| Constant {
        value,
        line: text.line(),
        span,
    };
    if let &[b'\'', character, b'\''] = text.text().as_bytes() {
        let is_a_mark = !character.is_ascii_digit() && !b" -".contains(&character);
        return Vec::from_iter(is_a_mark.then(|| constant(character.into(), text.span())));
    }
    let mut constants = Vec::new();
    let mut start = text.start();
    for word in text.text().split(['"', '\'', ' ']) {
        let end = start + word.len();
        constants.extend(word.parse().map(|value| constant(value, start..end)));
        start = end + 1;
    }
    constants
}

fn is_being_defined(name: Node) -> bool {
    ["name", "declarator", "left"].contains(&name.role()) && !name.is_in(Kind::Binary)
}

/// Reads a literal such as `0x3f3f3f3f`, `1'000LL` or `1e9`, if it is a whole number.
fn literal(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let digits = digits.replace(['_', '\''], "").to_ascii_lowercase();
    let digits = digits.trim_end_matches(['u', 'l']);
    let magnitude = match digits.as_bytes() {
        [b'0', b'x', ..] => i64::from_str_radix(&digits[2..], 16).ok()?,
        [b'0', b'b', ..] => i64::from_str_radix(&digits[2..], 2).ok()?,
        [b'0', b'o' | b'0'..=b'7', ..] => i64::from_str_radix(&digits.replace('o', ""), 8).ok()?,
        [b'0'..=b'9', ..] => {
            let number: f64 = digits.trim_end_matches(['f', 'd']).parse().ok()?;
            let is_exact = number.fract() == 0.0 && number < 2f64.powi(53);
            is_exact.then_some(number as i64)?
        }
        _ => return None,
    };
    Some(sign * magnitude)
}

fn unary(sign: &str, operand: i64) -> Option<i64> {
    match sign {
        "-" => operand.checked_neg(),
        "+" => Some(operand),
        "~" => Some(!operand),
        _ => None,
    }
}

fn binary(left: i64, sign: &str, right: i64) -> Option<i64> {
    match sign {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" | "//" => left.checked_div(right),
        "%" => left.checked_rem(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(binary(2, "**", right)?),
        ">>" => left.checked_shr(right.try_into().ok()?),
        "&" => Some(left & right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        _ => None,
    }
}

/// The `int` that `memset` leaves behind, if this node is the byte that it fills with.
fn filled_integer(node: Node, byte: i64) -> Option<i64> {
    let call = node.within(Kind::Call)?;
    let is_the_byte = call.calls(call.library().filling) && call.arguments().nth(1) == Some(node);
    is_the_byte.then(|| i32::from_ne_bytes([byte as u8; 4]).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    #[test]
    fn constants_are_worked_out_in_each_language() {
        let c = "#define N 100 // 7\n#define LOW -(1 << 20)\n#define SELF SELF\nint a[N + 5];\n\
            const int M = 1e9 + 7; int f() { memset(a, 0x3f, M); return (int)-M + INT_MAX / 2; }";
        let cpp = "constexpr long long K = 1'000LL * 010;\nenum { GONE = ~K }; auto s = \"99 %5d\"; char c = '#', d = '0';";
        let java =
            "class A { static final int X = 0x3f3f_3f3f;\nint y = -X, z = (int) Math.pow(10, 4); }";
        let python = "INF = 10 ** 9\nn = 5\nn += 6\nif x == -INF or n + 70 > int(2e3): y = 0.5";
        let sources: [(_, _, &[_]); 4] = [
            (
                Language::C,
                c,
                &[
                    (100, 1),
                    (-1_048_576, 2),
                    (105, 4),
                    (1_000_000_007, 5),
                    (0x3f3f_3f3f, 5),
                    (73_741_816, 5),
                ],
            ),
            (
                Language::Cpp,
                cpp,
                &[(8000, 1), (-8001, 2), (99, 2), (35, 2)],
            ),
            (
                Language::Java,
                java,
                &[(0x3f3f_3f3f, 1), (-0x3f3f_3f3f, 2), (10_000, 2)],
            ),
            (
                Language::Python,
                python,
                &[
                    (1_000_000_000, 1),
                    (5, 2),
                    (6, 3),
                    (-1_000_000_000, 4),
                    (70, 4),
                    (2000, 4),
                ],
            ),
        ];
        for (language, text, expected) in sources {
            let constants = SourceFile::of_bytes(text.into(), language).constants();
            let firsts = constants.iter().unique_by(|it| it.value);
            assert_eq!(
                firsts.map(|it| (it.value, it.line)).collect_vec(),
                expected,
                "{text}"
            );
        }
    }
}
