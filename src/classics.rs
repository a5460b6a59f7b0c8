//! The puzzles that are built in.

use serde_json::{Value, json};

use crate::Question;
use crate::question::{Arena, GameQuestion, MovesQuestion, Text};

/// The name and the text of a file.
type File = (&'static str, &'static str);

pub(crate) struct Classic {
    pub name: &'static str,
    /// The question in a line.
    pub about: &'static str,
    pub question: Question,
    /// The words of the command that asks the same, to show to a user.
    pub words: Vec<String>,
    /// The file that those words name, if any.
    pub file: Option<File>,
}

macro_rules! example {
    ($file:literal) => {
        ($file, include_str!(concat!("../examples/", $file)))
    };
}

fn classic(name: &'static str, about: &'static str, command: &str, question: Value) -> Classic {
    let question = serde_json::from_value(question).expect("a classic is a question");
    Classic { name, about, question, words: command.split(' ').map(String::from).collect(), file: None }
}

fn in_language(name: &'static str, about: &'static str, file @ (path, text): File) -> Classic {
    let question = MovesQuestion::new(Text::named(path, text)).into();
    Classic { name, about, question, words: ["moves", path].map(String::from).into(), file: Some(file) }
}

fn on_graph(name: &'static str, about: &'static str, file @ (path, text): File) -> Classic {
    let question =
        GameQuestion::new(Arena::Graph { edges: Text::named(path, text), header: false, format: None })
            .into();
    Classic {
        name,
        about,
        question,
        words: ["game", "graph", path].map(String::from).into(),
        file: Some(file),
    }
}

#[rustfmt::skip]
pub(crate) fn classics() -> Vec<Classic> {
    vec![
        classic("mutilated-chessboard", "Dominoes on a chessboard less two opposite corners", "tile 8x8 --remove a1,h8",
            json!({"family": "tile", "board": "8x8", "remove": ["a1,h8"]})),
        classic("gomory", "Dominoes on a chessboard less a square of each colour", "tile 8x8 --remove c3,f7",
            json!({"family": "tile", "board": "8x8", "remove": ["c3,f7"]})),
        classic("t-tetrominoes", "Twenty-five T-tetrominoes on a 10x10 board", "tile 10x10 --piece T4",
            json!({"family": "tile", "board": "10x10", "pieces": ["T4"]})),
        classic("straight-tetrominoes", "Twenty-five 1x4 bars on a 10x10 board", "tile 10x10 --piece I4",
            json!({"family": "tile", "board": "10x10", "pieces": ["I4"]})),
        classic("leftover-square", "Which square can 21 straight trominoes leave bare?", "tile 8x8 --piece I3 --leftover",
            json!({"family": "tile", "board": "8x8", "pieces": ["I3"], "leftover": true})),
        classic("pentominoes", "The twelve pentominoes in a 6x10 box", "tile 6x10 --piece pentominoes",
            json!({"family": "tile", "board": "6x10", "pieces": ["pentominoes"]})),
        classic("most-bars", "How many 1x4 bars fit on a 10x10 board?", "tile 10x10 --piece I4:most --gaps any",
            json!({"family": "tile", "board": "10x10", "pieces": ["I4:most"], "gaps": "any"})),
        classic("soma", "The seven Soma pieces in a cube", "tile 3x3x3 --piece soma",
            json!({"family": "tile", "board": "3x3x3", "pieces": ["soma"]})),
        classic("bricks", "Twenty-seven 1x2x4 bricks in a 6x6x6 box", "tile 6x6x6 --piece 1x2x4",
            json!({"family": "tile", "board": "6x6x6", "pieces": ["1x2x4"]})),
        classic("lozenges", "Lozenges in a triangle", "tile triangle:6 --grid triangle --piece lozenge",
            json!({"family": "tile", "board": "triangle:6", "grid": "triangle", "pieces": ["lozenge"]})),
        classic("de-bruijn", "Which boards can 1x4 bars tile?", "tile mxn --piece I4",
            json!({"family": "tile", "board": "mxn", "pieces": ["I4"]})),
        classic("trominoes", "Which squares less any one cell can L-trominoes tile?", "tile nxn --remove [a,b] --piece L3",
            json!({"family": "tile", "board": "nxn", "remove": ["[a,b]"], "pieces": ["L3"]})),
        classic("walkup", "Which boards can T-tetrominoes tile?", "tile mxn --piece T4",
            json!({"family": "tile", "board": "mxn", "pieces": ["T4"]})),
        classic("hooks", "Which boards can hooks tile? (IMO 2004, problem 3)", "tile mxn --piece ###/#.#/#..",
            json!({"family": "tile", "board": "mxn", "pieces": ["###/#.#/#.."]})),
        classic("bishop", "A bishop from one corner to the next", "reach bishop a1 a8",
            json!({"family": "reach", "piece": "bishop", "from": "a1", "to": "a8"})),
        classic("knight", "A knight to the far corner in exactly 63 moves", "reach knight a1 h8 --in 63",
            json!({"family": "reach", "piece": "knight", "from": "a1", "to": "h8", "moves": 63})),
        classic("knights-tour", "A closed knight's tour", "tour knight 8x8 --closed",
            json!({"family": "tour", "piece": "knight", "board": "8x8", "closed": true})),
        classic("posa", "A closed knight's tour of four rows", "tour knight 4x8 --closed",
            json!({"family": "tour", "piece": "knight", "board": "4x8", "closed": true})),
        classic("fifteen", "The fifteen puzzle with 14 and 15 swapped", "slide 1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0",
            json!({"family": "slide", "start": "1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0"})),
        classic("hardest-eight", "An eight puzzle as far from home as any", "slide 8,6,7/2,5,4/3,0,1 --shortest",
            json!({"family": "slide", "start": "8,6,7/2,5,4/3,0,1", "shortest": true})),
        in_language("chameleons", "Can chameleons of three colours all end in one?", example!("chameleons.puzzle")),
        in_language("dragon", "A dragon whose heads grow back", example!("dragon.puzzle")),
        in_language("cups", "Set seven cups upright, turning four at a time", example!("cups-7-4.puzzle")),
        in_language("sectors", "Even out six sectors, adding to two neighbours", example!("sectors.puzzle")),
        in_language("signs", "Flip rows, columns and diagonals to clear one minus", example!("signs4.puzzle")),
        in_language("jugs", "Measure out 4 with jugs of 5 and 3", example!("jugs-5-3.puzzle")),
        in_language("lights-out", "Lights Out with one corner lit", example!("lights-corner.puzzle")),
        in_language("solitaire", "Peg solitaire on the French board", example!("peg-french.puzzle")),
        in_language("soldiers", "Can Conway's soldiers reach the fifth row?", example!("soldiers.puzzle")),
        in_language("last-number", "What is left when a and b become a + b + ab?", example!("last-number.puzzle")),
        in_language("pentagon", "Must the moves on a pentagon stop? (IMO 1986)", example!("pentagon.puzzle")),
        in_language("all-blue", "For which numbers can all the chameleons turn blue?", example!("chameleons-any.puzzle")),
        in_language("double-or-add", "How few doublings and ones make 100?", example!("double-or-add.puzzle")),
        in_language("mu", "Can MI be rewritten as MU?", example!("mu.puzzle")),
        in_language("kings", "How many kings fit, none attacking another?", example!("kings.puzzle")),
        in_language("marked-neighbours", "How few marks give every cell a marked neighbour? (IMO 1999, problem 3)", example!("imo99-3.puzzle")),
        in_language("cube-edges", "Number a cube's edges with one sum at every corner", example!("cube-edges.puzzle")),
        classic("blackboard", "Multiply or divide by a prime, and never repeat", "game blackboard 12",
            json!({"family": "game", "arena": {"blackboard": 12}})),
        classic("juniper-green", "Play a multiple or a divisor, and never repeat", "game juniper 40",
            json!({"family": "game", "arena": {"juniper": 40}})),
        on_graph("islands", "Take turns to sail to an island not yet visited", example!("islands.csv")),
        classic("wreath", "Ribbons in three colours, and no triangle with all three", "wreath 9",
            json!({"family": "wreath", "n": 9})),
        classic("uneven-wreath", "A wreath with six colours in uneven supply", "wreath 9 --counts 17,10,3,2,2,2",
            json!({"family": "wreath", "n": 9, "counts": "17,10,3,2,2,2"})),
    ]
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::Options;
    use crate::cli::Files;
    use crate::cli::question::read_words;

    #[test]
    fn the_command_that_is_shown_asks_the_same() {
        for Classic { name, question, words, file, .. } in classics() {
            let files =
                Files::Attached(file.into_iter().map(|(path, text)| (path.into(), text.into())).collect());
            let (typed, _) = read_words(&words, &files).unwrap();
            let reread: Question = serde_json::from_value(json!(question)).unwrap();
            let [typed, reread] = [typed, reread].map(|one| crate::ask(one, &Options::default()).unwrap());
            assert_eq!(typed.to_json(), reread.to_json(), "{name}");
        }
    }
}
