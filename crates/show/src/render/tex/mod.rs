//! An explanation as a LaTeX document.
//!
//! The body needs only TikZ and defines no command, so that any part of it can be pasted elsewhere.

mod escape;
mod tikz;

use super::figure::Figure;
use crate::words::capital;
use crate::{Block, Explanation};
use escape::escape;

const PREAMBLE: &str = r"% Made by impasse. Compile it with pdflatex, or paste any part into a document that loads TikZ.
\documentclass[11pt,a4paper]{article}
\usepackage[margin=24mm]{geometry}
\usepackage{tikz}
\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.2ex}
\sloppy
\begin{document}
";

/// The question, any hints, the proof and the figure. `notes` are sentences on how the input was read.
pub fn tex(explanation: &Explanation, notes: &[String]) -> String {
    let Explanation { question, rules, hints, answer, figure, .. } = explanation;
    let headed = |heading: &str, text: &str| format!("\\textbf{{{heading}}} {}\n", paragraph(text));
    let mut parts = vec![PREAMBLE.to_owned(), headed("Question.", question)];
    parts.extend(rules.iter().map(block));
    parts.extend(notes.iter().map(|note| paragraph(note) + "\n"));
    parts.extend((1..).zip(hints).map(|(level, hint)| headed(&format!("Hint {level}."), hint)));
    if let Some((verdict, argument)) = answer {
        parts.push(headed(&format!("{}:", capital(&verdict.to_string())), &argument.headline));
        parts.extend(argument.blocks.iter().map(block));
    }
    parts.push(match figure.as_ref().map(|scene| tikz::picture(&Figure::of(scene))) {
        Some(Some(picture)) => format!("\\begin{{center}}\n{picture}\\end{{center}}\n"),
        Some(None) => {
            "\\emph{The figure is too large for \\TeX. It can be written as PNG or SVG.}\n".to_owned()
        }
        None => "\\emph{The figure is too large to draw.}\n".to_owned(),
    });
    if let Some((_, argument)) = answer {
        let small =
            |label: &str, text: &str| format!("{{\\small\\emph{{{label}:}} {}\\par}}\n", paragraph(text));
        parts.extend(argument.computed.iter().map(|claim| small("Computed", claim)));
        parts.push(small("Checked", &argument.checked));
    }
    parts.join("\n") + "\n\\end{document}\n"
}

fn paragraph(text: &str) -> String {
    super::break_lines(text, 90).iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n")
}

fn block(block: &Block) -> String {
    let listed = |kind: &str, items: &[String]| {
        let items: String = items.iter().map(|item| format!("\\item {}\n", paragraph(item))).collect();
        format!("\\begin{{{kind}}}\\setlength{{\\itemsep}}{{0pt}}\n{items}\\end{{{kind}}}\n")
    };
    match block {
        Block::Paragraph(text) => paragraph(text) + "\n",
        Block::Steps(items) | Block::List(items) | Block::Verbatim(items) if items.is_empty() => {
            String::new()
        }
        Block::Steps(steps) => listed("enumerate", steps),
        Block::List(items) => listed("itemize", items),
        Block::Verbatim(lines) => {
            let line =
                |line: &String| format!("\\mbox{{}}{}\\par\n", escape(line.trim_end()).replace(' ', "\\ "));
            let lines: String = lines.iter().map(line).collect();
            format!(
                "\\begin{{quote}}\\ttfamily\\small\\raggedright\\setlength{{\\parskip}}{{0pt}}\n{lines}\\end{{quote}}\n"
            )
        }
    }
}
