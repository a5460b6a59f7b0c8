//! A theorem as a textbook has it: the statement, a paragraph for each case, and the pictures.

mod boxes;
mod colouring;
pub(crate) mod formula;
mod json;
mod map;
mod numbers;
mod obstacles;
mod puzzles;
mod sizes;
mod tilings;

use impasse_check::theorem::CheckedTheorem;
use impasse_puzzle::Verdict;
use impasse_puzzle::theorem::{Case, Formula, Proof, Question, Subject, Theorem};

use crate::tile::drawn::Numbered;
use crate::words::capital;
use crate::{Argument, Block, Explanation, Medium, Reveal, Scene};
pub(crate) use colouring::figure as obstacle_figure;
use formula::Speller;
pub use json::Json;
pub use map::without_map;
pub(crate) use obstacles::{blocks as obstacle, hints as obstacle_hints};

/// A longer condition is not spelt out.
const LONGEST: usize = 600;

/// The theorem in one sentence, as it follows its verdict.
fn headline(theorem: &Theorem) -> String {
    let (question, condition) = (&theorem.question, &theorem.condition);
    let [does, does_not] = match &question.about {
        Subject::Tilings(tilings) => tilings::claims(question, tilings),
        Subject::Boxes(boxes) => boxes::claims(question, boxes),
        Subject::Puzzle(text) => puzzles::claims(text),
        Subject::Wreaths => numbers::wreath_claims(&question.letters[0]),
        Subject::Blackboards => numbers::game_claims(&question.letters[0]),
    };
    let [first, second] =
        question.verdicts().map(|verdict| theorem.cases.iter().any(|case| case.verdict == verdict));
    let letters = crate::words::list(&question.letters, "and");
    let whatever = format!("whatever {letters} may be");
    let spelt = Speller::of(question).condition(condition);
    let when =
        || if spelt.len() <= LONGEST { spelt.as_str() } else { "none of the obstacles in the cases applies" };
    match (first, second, theorem.is_complete()) {
        // It is the losing positions that have a rule.
        (true, true, true) if matches!(&question.about, Subject::Puzzle(text) if text.is_game()) => {
            format!("{does_not} exactly when {}.", Speller::of(question).condition(&condition.negated()))
        }
        (true, true, true) => format!("{does} exactly when {}.", when()),
        (true, false, true) => format!("{does}, {whatever}."),
        (false, true, true) => format!("{does_not}, {whatever}."),
        (true, true, false) => {
            format!("{does} only when {}; of those cases some are proved, and some are open.", when())
        }
        (false, true, false) => format!("{does} only when {}; whether that is ever enough is open.", when()),
        (true, false, false) => format!("{does} in some cases, and the others are open."),
        (false, false, _) => "nothing was proved either way.".to_owned(),
    }
}

/// The theorem in one sentence. Certificates hold it, and are rejected if it differs, so its words are part of
/// their format.
pub fn statement(checked: &CheckedTheorem) -> String {
    capital(&headline(checked.theorem()))
}

/// What the values of a theorem's letters must satisfy.
pub fn domain(checked: &CheckedTheorem) -> String {
    match &checked.theorem().question.about {
        Subject::Tilings(tilings) if tilings.removed.is_empty() => "each side is at least 1".to_owned(),
        Subject::Tilings(_) => {
            "each side is at least 1, and the removed cells are different cells of the board, counted from 0"
                .to_owned()
        }
        Subject::Boxes(_) => "each side is at least 1".to_owned(),
        Subject::Puzzle(text) => puzzles::domain(text),
        Subject::Wreaths | Subject::Blackboards => "the letter runs over 1, 2, 3, ...".to_owned(),
    }
}

/// Explains a checked theorem.
pub fn explain(checked: &CheckedTheorem, reveal: Reveal, medium: Medium) -> Explanation {
    let theorem = checked.theorem();
    let question = &theorem.question;
    let (asked, bare) = match &question.about {
        Subject::Tilings(tilings) => (tilings::question(question, tilings), tilings::pieces(tilings)),
        Subject::Boxes(boxes) => (boxes::question(question, boxes), boxes::brick(boxes)),
        Subject::Puzzle(text) => (puzzles::question(text), Scene::default()),
        Subject::Wreaths => (numbers::wreath_question(&question.letters[0]), numbers::bare_wreath(medium)),
        Subject::Blackboards => (numbers::game_question(&question.letters[0]), Scene::default()),
    };
    let (hints, answer, figure) = match reveal {
        Reveal::Question => (Vec::new(), None, bare),
        Reveal::Hints(level) => {
            let figure = if level < 3 { bare } else { pictures(theorem, bare, medium) };
            (hints(theorem).into_iter().take(level).collect(), None, figure)
        }
        Reveal::Answer => {
            let figure = map::added(pictures(theorem, Scene::default(), medium), theorem);
            (Vec::new(), Some((theorem.conclusion, argument(theorem))), figure)
        }
    };
    let (story, rules) = match &question.about {
        Subject::Puzzle(text) => (crate::moves::rules::story(text.example().system()), puzzles::rules(text)),
        _ => Default::default(),
    };
    let mut explanation = Explanation { question: asked, story, rules, hints, answer, figure: Some(figure) };
    if let (Subject::Tilings(tilings), Medium::Page) = (&question.about, medium) {
        Numbered::of(&tilings.pieces, tilings.turns).apply(&mut explanation);
    }
    explanation
}

fn argument(theorem: &Theorem) -> Argument {
    let (question, speller) = (&theorem.question, Speller::of(&theorem.question));
    if let Some(argument) = puzzles::argument(theorem) {
        return Argument { headline: headline(theorem), ..argument };
    }
    let mut blocks = Vec::new();
    for (number, case) in (1..).zip(&theorem.cases) {
        let spelt = speller.condition(&case.when);
        let values = match (case.otherwise, case.when == Formula::constant(true)) {
            (true, true) => "all that is left".to_owned(),
            (false, true) => "all values".to_owned(),
            _ if spelt.len() > LONGEST => "the values that the following reaches".to_owned(),
            (true, false) => format!("otherwise, {spelt}"),
            (false, false) => spelt,
        };
        let mut own_blocks = proof(question, case);
        let heading =
            if theorem.cases.len() == 1 { String::new() } else { format!("Case {number}: {values}. ") };
        match own_blocks.first_mut() {
            Some(Block::Paragraph(text)) => text.insert_str(0, &heading),
            _ => own_blocks.insert(0, Block::Paragraph(heading.trim_end().to_owned())),
        }
        blocks.extend(own_blocks);
    }
    obstacles::without_repeats(&mut blocks);
    let cited = theorem.cases.iter().any(|case| matches!(case.proof, Some(Proof::ThreePrimes { .. })));
    let checked = format!(
        "the proof of each case, that the cases leave nothing out, and the statement{}.",
        if cited { "; Schoenfeld's theorem is cited, not checked" } else { "" }
    );
    Argument { headline: headline(theorem), blocks, computed: Vec::new(), checked }
}

fn proof(question: &Question, case: &Case) -> Vec<Block> {
    let Some(proof) = &case.proof else {
        let first = case.example.as_ref().map(|values| {
            format!(" The smallest that was met has {}.", Speller::of(question).values(values))
        });
        return vec![Block::Paragraph(format!(
            "This is open: nothing was proved for these values.{}",
            first.unwrap_or_default()
        ))];
    };
    match &question.about {
        Subject::Tilings(tilings) if case.verdict == Verdict::Possible => tilings::blocks(tilings, proof),
        Subject::Tilings(tilings) => {
            obstacles::blocks(&question.letters, tilings, proof, case.example.as_deref().unwrap_or_default())
        }
        Subject::Boxes(boxes) => boxes::blocks(boxes, proof),
        Subject::Puzzle(text) => puzzles::blocks(text, proof),
        Subject::Wreaths | Subject::Blackboards => numbers::blocks(&question.letters[0], proof, case.verdict),
    }
}

fn pictures(theorem: &Theorem, mut scene: Scene, medium: Medium) -> Scene {
    for (number, case) in (1..).zip(&theorem.cases) {
        let Some(proof) = &case.proof else { continue };
        scene = match &theorem.question.about {
            Subject::Tilings(tilings) if case.verdict == Verdict::Possible => {
                tilings::figure(scene, tilings, proof, medium)
            }
            Subject::Tilings(tilings) => {
                colouring::figure(scene, &format!("Case {number}: "), tilings, proof)
            }
            Subject::Boxes(_) => boxes::figure(scene, &format!("Case {number}: "), proof),
            Subject::Puzzle(text) => puzzles::figure(scene, &format!("Case {number}: "), text, proof),
            Subject::Wreaths | Subject::Blackboards => numbers::figure(scene, proof, medium),
        };
    }
    scene
}

/// What kinds of argument there are; their moduli and steps; and their details.
fn hints(theorem: &Theorem) -> [String; 3] {
    let mut levels: [Vec<String>; 3] = Default::default();
    for case in &theorem.cases {
        let Some(proof) = &case.proof else { continue };
        let hints = match &theorem.question.about {
            Subject::Tilings(_) if case.verdict == Verdict::Possible => tilings::hints(proof),
            Subject::Tilings(_) => obstacles::hints(proof),
            Subject::Boxes(_) => boxes::hints(proof),
            Subject::Puzzle(text) => puzzles::hints(text, proof),
            Subject::Wreaths | Subject::Blackboards => numbers::hints(proof),
        };
        for (level, hint) in levels.iter_mut().zip(hints) {
            if !hint.is_empty() && !level.contains(&hint) {
                level.push(hint);
            }
        }
    }
    levels.map(
        |hints| if hints.is_empty() { "Try the smallest values first.".to_owned() } else { hints.join(" ") },
    )
}
