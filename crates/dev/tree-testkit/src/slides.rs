//! The sample's slides as plain text, which a reviewer of the snapshot can read.

use std::fs;

use itertools::Itertools;
use roxmltree::{Document, Node};
use tempfile::TempDir;
use tree_cases::Problem;

use crate::subject::Subject;

/// How many pixels of a slide one column of its text stands for.
const COLUMN_PIXELS: f32 = 9.0;
/// The brackets that stand for a node's mark, by the colour that it is filled with.
const BRACKETS: [(&str, &str, &str); 4] = [
    ("#ffffff", "", ""),
    ("#ffebe9", "[", "]"),
    ("#ddf4ff", "(", ")"),
    ("#fff8c5", "<", ">"),
];
/// Any other colour marks a node of the answer.
const ANSWER: (&str, &str) = ("*", "*");

/// Something that is written at a place of a slide.
struct Label {
    x: f32,
    y: f32,
    text: String,
}

impl<P: Problem> Subject<P> {
    /// Each slide's words and trees, at their places. Fixed-width type stands in backquotes. All slides are 16:9.
    pub fn slides(&self) -> String {
        let folder = TempDir::new().unwrap();
        let path = folder.path().to_str().unwrap();
        self.output(&["explain", "sample.in", "--steps", path], "");
        let slide = |number| {
            let svg = fs::read_to_string(format!("{path}/{number}.svg")).ok()?;
            assert!(svg.contains(r#"width="1280" height="720""#));
            Some(format!("===== {number}.svg\n{}", to_text(&svg)))
        };
        (1..).map_while(slide).join("\n")
    }
}

/// One line for each height at which something stands.
fn to_text(svg: &str) -> String {
    let document = Document::parse(svg).unwrap();
    let labels = document.descendants().filter_map(label);
    let rows = labels.into_group_map_by(|label| label.y.round() as i32);
    let line = |(_, labels): (i32, Vec<Label>)| {
        let mut line = String::new();
        for Label { x, text, .. } in labels.into_iter().sorted_by(|a, b| a.x.total_cmp(&b.x)) {
            let column = (x / COLUMN_PIXELS) as usize;
            let least_gap = usize::from(!line.is_empty());
            line += &" ".repeat(column.saturating_sub(line.chars().count()).max(least_gap));
            line += &text;
        }
        line + "\n"
    };
    rows.into_iter()
        .sorted_by_key(|&(y, _)| y)
        .map(line)
        .collect()
}

/// The label for a text or an edge.
fn label(tag: Node) -> Option<Label> {
    let (x, y, text) = if tag.has_tag_name("text") {
        let number = |name| tag.attribute(name).map_or(0.0, |it| it.parse().unwrap());
        (number("x"), number("y"), marked(tag))
    } else {
        let [x1, y1, x2, y2] = numbers(tag.attribute("d")?).collect_array()?;
        let slope = if x2 < x1 {
            "/"
        } else if x2 > x1 {
            "\\"
        } else {
            "|"
        };
        (x1.midpoint(x2), y1.midpoint(y2), slope.to_owned())
    };
    // A tree is moved and scaled as a whole.
    let transform = tag.parent()?.attribute("transform").unwrap_or_default();
    let [left, top, scale] = numbers(transform)
        .collect_array()
        .unwrap_or([0.0, 0.0, 1.0]);
    Some(Label {
        x: left + scale * x,
        y: top + scale * y,
        text,
    })
}

/// A node's label in the brackets of its mark, or any other text with its type.
fn marked(text: Node) -> String {
    if !text.has_attribute("text-anchor") {
        return typeset(text);
    }
    let fill = text
        .prev_sibling_element()
        .and_then(|shape| shape.attribute("fill"));
    let known = BRACKETS
        .into_iter()
        .find(|&(colour, ..)| Some(colour) == fill);
    let (opening, closing) = known.map_or(ANSWER, |(_, opening, closing)| (opening, closing));
    format!("{opening}{}{closing}", typeset(text))
}

fn typeset(piece: Node) -> String {
    if piece.is_text() {
        return piece.text().unwrap_or_default().to_owned();
    }
    let text = piece.children().map(typeset).join("");
    if piece.has_attribute("font-family") {
        format!("`{text}`")
    } else if piece.has_attribute("text-decoration") {
        format!("<{text}>")
    } else {
        text
    }
}

fn numbers(attribute: &str) -> impl Iterator<Item = f32> {
    let words = attribute.split(|character| !matches!(character, '0'..='9' | '.' | '-'));
    words.filter_map(|word| word.parse().ok())
}
