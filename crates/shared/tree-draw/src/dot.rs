//! Graphviz output.

use tree_core::Side;

use crate::figure::Figure;

impl Figure {
    /// The figure in the DOT language.
    pub fn to_dot(&self) -> String {
        let mut lines = vec![
            "graph [ordering=out, nodesep=0.15, ranksep=0.3, splines=line]".to_owned(),
            "node [shape=box, style=rounded, width=0.4, height=0.35, fontname=monospace]"
                .to_owned(),
            "edge [arrowhead=none]".to_owned(),
        ];
        lines.extend(self.caption().map(|caption| format!("label=\"{caption}\"")));
        for (index, node) in self.nodes.iter().enumerate() {
            let style = if node.is_stand_in() {
                ", style=\"rounded,dashed\""
            } else {
                ""
            };
            lines.push(format!("n{index} [label=\"{}\"{style}]", node.label()));
        }
        for index in 0..self.nodes.len() {
            self.edges(index, &mut lines);
        }
        let body: String = lines.iter().map(|line| format!("  {line};\n")).collect();
        format!("digraph tree {{\n{body}}}\n")
    }

    /// Graphviz would hang a lone child straight down. An invisible point, pulled hard under the
    /// parent, keeps left children to its left and right children to its right.
    fn edges(&self, parent: usize, lines: &mut Vec<String>) {
        let children = &self.nodes[parent].children;
        let edges = |side| {
            let on_side = children
                .iter()
                .filter(move |&&child| self.nodes[child].side == side);
            on_side.map(|child| format!("n{parent} -> n{child}"))
        };
        lines.extend(edges(None).chain(edges(Some(Side::Left))));
        if children
            .iter()
            .any(|&child| self.nodes[child].side.is_some())
        {
            lines.push(format!("m{parent} [shape=point, style=invis, width=0.01]"));
            lines.push(format!("n{parent} -> m{parent} [style=invis, weight=100]"));
        }
        lines.extend(edges(Some(Side::Right)));
    }
}
