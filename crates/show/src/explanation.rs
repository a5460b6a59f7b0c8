//! The one explanation of an answer, which every renderer sets out.

use impasse_check::Checked;
use impasse_puzzle::theorem::Conclusion;
use impasse_puzzle::{Claim, Family, Finding, Outcome, Verdict, with_claim};
use serde::Serialize;

use crate::Scene;

/// Where a picture will be shown, which decides how much it may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// About 100 columns by 40 lines of text.
    Terminal,
    /// A figure in a file or a browser.
    Page,
}

impl Medium {
    /// Whether there is room for a grid of this size.
    pub(crate) fn holds(self, rows: usize, columns: usize) -> bool {
        match self {
            Self::Terminal => rows <= 32 && columns <= 46,
            Self::Page => rows * columns <= 1_100_000,
        }
    }
}

/// How much of the answer to give away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reveal {
    /// The question alone.
    Question,
    /// The question and the first one, two or three hints.
    Hints(usize),
    /// The whole answer.
    Answer,
}

/// A piece of prose. Its text is plain: a renderer escapes it and breaks its lines.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Block {
    /// A few sentences.
    Paragraph(String),
    /// Numbered steps.
    Steps(Vec<String>),
    /// Items in no order.
    List(Vec<String>),
    /// Lines that keep their spacing, such as a table or a small drawing.
    Verbatim(Vec<String>),
}

/// Why the verdict holds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Argument {
    /// What follows the verdict and a colon: "dominoes cannot tile the 8x8 board less a1 and h8."
    pub headline: String,
    /// The reasoning, with the real numbers.
    pub blocks: Vec<Block>,
    /// A sentence for each thing that is stated but not proved; each follows "Computed: ".
    pub computed: Vec<String>,
    /// What the checker verified; it follows "Checked: ".
    pub checked: String,
}

/// One frame of a solution that a reader steps through.
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    /// What has just been done.
    pub caption: String,
    /// The value of the invariant now, in words, where there is one.
    pub invariant: Option<String>,
    /// The position now.
    pub scene: Scene,
}

impl Step {
    /// The most steps that a family returns; a longer solution takes several moves in a step.
    pub const MOST: usize = 200;
}

/// How one family puts its questions and proofs into words and pictures.
pub(crate) trait Explain: Family + Sized {
    /// The question, in words complete enough that no other puzzle could be taken for it.
    fn question(&self) -> String;

    /// The user's own words for the puzzle, if there are any. The question opens with them.
    fn story(&self) -> String {
        String::new()
    }

    /// The rules read back, where users write their own. They come before the answer.
    fn rules(&self) -> Vec<Block> {
        Vec::new()
    }

    /// The puzzle with nothing given away, or `None` if it is too large for the medium.
    fn question_figure(&self, medium: Medium) -> Option<Scene>;

    /// The argument of a checked finding.
    fn argument(&self, finding: &Finding<Self>) -> Argument;

    /// The picture of the argument, or `None` if it is too large for the medium.
    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene>;

    /// The kind of argument; its modulus or period; its weights. None states the conclusion.
    fn hints(&self, finding: &Finding<Self>) -> [String; 3];

    /// The picture beside the third hint: the weights without the totals.
    fn hint_figure(&self, _finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        self.question_figure(medium)
    }

    /// The solution move by move; for an impossible puzzle, sample moves under which the invariant
    /// holds. At most [`Step::MOST`], and none where the pictures would be too large.
    fn steps(&self, finding: &Finding<Self>) -> Vec<Step>;

    /// Lets pictures stand for what a terminal has to spell out.
    fn suit_to_page(&self, _explanation: &mut Explanation) {}
}

/// An answer, or as much of it as is to be revealed, ready for any renderer.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// The question in words.
    pub question: String,
    /// The user's own words, with which the question opens; for the forms that do not repeat it above an answer.
    pub story: String,
    /// The rules read back, where users write their own.
    pub rules: Vec<Block>,
    /// The hints that were asked for.
    pub hints: Vec<String>,
    /// The verdict and why it holds, unless that is held back.
    pub answer: Option<(Conclusion, Argument)>,
    /// The picture, unless it is too large for the medium.
    pub figure: Option<Scene>,
}

impl Explanation {
    /// Rewrites each sentence of the hints and of the answer, and the titles in the figure.
    pub fn reword_answer(&mut self, reworded: impl Fn(&str) -> String) {
        let mut sentences = Vec::from_iter(&mut self.hints);
        if let Some((_, Argument { headline, blocks, computed, .. })) = &mut self.answer {
            sentences.extend([headline].into_iter().chain(computed));
            sentences.extend(blocks.iter_mut().flat_map(|block| match block {
                Block::Paragraph(text) => std::slice::from_mut(text),
                Block::Steps(items) | Block::List(items) => items,
                Block::Verbatim(_) => &mut [],
            }));
        }
        sentences
            .extend(self.figure.iter_mut().flat_map(|scene| &mut scene.panels).map(|panel| &mut panel.title));
        sentences.into_iter().for_each(|sentence| *sentence = reworded(sentence));
    }
}

/// Whose words the free text of a certificate is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    /// A solver of this process.
    Solver,
    /// Whoever wrote the file. The checker does not read free text, so it is only quoted.
    Unknown,
}

/// Explains a checked answer, whoever wrote it.
pub fn explain(checked: &Checked, reveal: Reveal, medium: Medium) -> Explanation {
    explain_by(Author::Unknown, checked, None, reveal, medium)
}

/// Explains a checked answer by this author. `question` is for one that asks more than its puzzle says.
pub fn explain_by(
    author: Author,
    checked: &Checked,
    question: Option<&str>,
    reveal: Reveal,
    medium: Medium,
) -> Explanation {
    with_claim!(checked.certificate(), claim => {
        let mut explanation = explain_claim(claim, author, reveal, medium);
        if let Some(question) = question {
            question.clone_into(&mut explanation.question);
        }
        if medium == Medium::Page {
            claim.puzzle.suit_to_page(&mut explanation);
        }
        explanation
    })
}

/// The frames of a checked answer, to step through.
pub fn steps(checked: &Checked) -> Vec<Step> {
    with_claim!(checked.certificate(), claim => {
        claim.finding().map_or_else(Vec::new, |finding| claim.puzzle.steps(finding))
    })
}

fn explain_claim<P: Explain>(
    claim: &Claim<P>,
    author: Author,
    reveal: Reveal,
    medium: Medium,
) -> Explanation {
    let puzzle = &*claim.puzzle;
    let (hints, answer, figure) = match (reveal, &claim.outcome) {
        (Reveal::Question, _) => (Vec::new(), None, puzzle.question_figure(medium)),
        (_, Outcome::Unknown { tried }) => (
            Vec::new(),
            Some((Conclusion::All(Verdict::Unknown), unknown(puzzle, author, tried))),
            puzzle.question_figure(medium),
        ),
        (Reveal::Hints(level), Outcome::Found(finding)) => {
            let figure =
                if level < 3 { puzzle.question_figure(medium) } else { puzzle.hint_figure(finding, medium) };
            (puzzle.hints(finding).into_iter().take(level).collect(), None, figure)
        }
        (Reveal::Answer, Outcome::Found(finding)) => {
            let mut argument = puzzle.argument(finding);
            match (&finding.unfinished, author) {
                (None, _) => {}
                (Some(text), Author::Solver) => argument.blocks.push(Block::Paragraph(text.clone())),
                (Some(text), Author::Unknown) => argument.blocks.extend([
                    Block::Paragraph(
                        "The certificate has this note on unfinished work, which is not checked:".into(),
                    ),
                    Block::List(vec![quotation(text)]),
                ]),
            }
            (Vec::new(), Some((Conclusion::All(finding.verdict), argument)), puzzle.figure(finding, medium))
        }
    };
    Explanation {
        question: puzzle.question(),
        story: puzzle.story(),
        rules: puzzle.rules(),
        hints,
        answer,
        figure,
    }
}

/// A text between quotation marks that it cannot close.
fn quotation(text: &str) -> String {
    let is_mark = |letter: char| deunicode::deunicode_char(letter).is_some_and(|plain| plain.contains('"'));
    format!("\"{}\"", text.replace(is_mark, "'").replace("''", "'"))
}

fn unknown(puzzle: &impl Explain, author: Author, tried: &[String]) -> Argument {
    let (lead, tried) = match author {
        Author::Solver => ("This was tried:", tried.to_vec()),
        Author::Unknown => (
            "The certificate says that this was tried, which is not checked:",
            tried.iter().map(|text| quotation(text)).collect(),
        ),
    };
    Argument {
        headline: "nothing was proved either way.".into(),
        blocks: vec![Block::Paragraph(format!("{} {lead}", puzzle.question())), Block::List(tried)],
        computed: Vec::new(),
        checked: "nothing, since there is no verdict to check.".into(),
    }
}
