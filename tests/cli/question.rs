//! The library's `Question`, and the values of its `Answer`.

use impasse::{Answer, Error, ErrorKind, Options, Question, Verdict};
use serde_json::{Value, json};

use crate::run;

fn ask(question: Value) -> Result<Answer, Error> {
    let question: Question = serde_json::from_value(question).unwrap();
    // What is written is read back as the same question.
    let reread: Question = serde_json::from_value(json!(question)).unwrap();
    assert_eq!(json!(reread), json!(question));
    impasse::answer(reread, &Options::default())
}

#[test]
fn a_question_gets_the_certificate_that_its_command_prints() {
    let cups = include_str!("../../examples/cups-7-4.puzzle");
    let pairs = [
        (
            "tile 3x3 --remove a1 --piece L3:2 --turns rotate --gaps 2 --count",
            json!({"family": "tile", "board": "3x3", "remove": ["a1"], "turns": "rotate", "gaps": 2, "count": true,
                   "pieces": [{"drawing": {"name": "l.txt", "text": "#.\n##"}, "count": "2"}]}),
        ),
        (
            "tile 6x6 --piece T4 --try ab/ba",
            json!({"family": "tile", "board": "6x6", "pieces": ["T4"], "try": "ab/ba"}),
        ),
        (
            "reach king a1 c3 --board 3x3 --remove b2 --in 5",
            json!({"family": "reach", "piece": "king", "from": "a1", "to": "c3", "board": "3x3", "remove": ["b2"], "moves": 5}),
        ),
        (
            "slide 1,0,2,3,4,5 --size 2x3 --goal blank-first --notation tile-direction --verify R",
            json!({"family": "slide", "start": "1,0,2,3,4,5", "size": "2x3", "goal": "blank-first",
                   "notation": "tile-direction", "verify": "R"}),
        ),
        (
            "slide --shuffle 3x3 --seed 0 --shortest",
            json!({"family": "slide", "shuffle": "3x3", "shortest": true}),
        ),
        (
            "moves examples/cups-7-4.puzzle --set n=6 --shortest",
            json!({"family": "moves", "puzzle": cups, "set": {"n": 6}, "shortest": true}),
        ),
        (
            "game blackboard 12 --allow 2,4 --after 4 --method matching",
            json!({"family": "game", "arena": {"blackboard": 12}, "allow": "2,4", "after": 4, "method": "matching"}),
        ),
        (
            "game board 3x3 --piece king --remove b2 --openings",
            json!({"family": "game", "arena": {"board": {"board": "3x3", "piece": "king", "remove": "b2"}}, "openings": true}),
        ),
        (
            "wreath 5 --colours 2 --method dp",
            json!({"family": "wreath", "n": 5, "colours": 2, "method": "dp"}),
        ),
    ];
    for (command, question) in pairs {
        let certificate: Value = serde_json::from_str(&ask(question).unwrap().to_json()).unwrap();
        assert_eq!(certificate, run::answer(&Vec::from_iter(command.split(' '))), "{command}");
    }
}

#[test]
fn a_text_is_never_taken_for_a_path() {
    let error = ask(json!({"family": "tile", "board": "examples/cross.txt"})).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    let error = ask(json!({"family": "tile", "board": {"name": "mine.txt", "text": "###\n##"}})).unwrap_err();
    assert!(error.to_string().starts_with("mine.txt, line 2"), "{error}");
}

#[test]
fn a_misspelt_field_or_two_that_clash_are_refused() {
    let misspelt =
        serde_json::from_value::<Question>(json!({"family": "tile", "board": "2x2", "piece": ["T4"]}));
    assert!(misspelt.unwrap_err().to_string().contains("unknown field `piece`"));
    for question in [
        json!({"family": "tile", "board": "2x2", "try": "ab", "count": true}),
        json!({"family": "slide", "start": "1 2/3 0", "shuffle": "2x2"}),
        json!({"family": "moves", "puzzle": "", "try": "x", "shortest": true}),
        json!({"family": "game", "arena": {"juniper": 9}, "openings": true, "after": "2"}),
        json!({"family": "wreath", "n": 3, "counts": "1,2", "colours": 2}),
        json!({"family": "wreath", "n": 3, "verify": "RR\nB", "method": "dp"}),
    ] {
        assert!(ask(question.clone()).unwrap_err().to_string().contains("cannot go with"), "{question}");
    }
    assert!(ask(json!({"family": "slide"})).unwrap_err().to_string().contains("no position"));
}

#[test]
fn an_answer_gives_its_details_as_values() -> Result<(), Error> {
    let strip = ask(json!({"family": "tile", "board": "2x100", "count": true}))?;
    assert_eq!(strip.count().unwrap().to_string(), "573147844013817084101");
    let square = ask(json!({"family": "tile", "board": "2x2", "count": true}))?;
    assert_eq!(square.count_up_to_symmetry(), Some(1_u8.into()));
    let bar = ask(json!({"family": "tile", "board": "1x2"}))?;
    let placements = bar.placements().unwrap();
    assert_eq!(
        (placements.len(), placements[0].piece, &placements[0].cells[..]),
        (1, 0, &[[0, 0], [0, 1]][..])
    );
    assert_eq!((bar.count(), bar.moves(), bar.shortest()), (None, None, None));
    let bare = ask(json!({"family": "tile", "board": "5x5", "pieces": ["I3"], "leftover": true}))?;
    assert_eq!(bare.leftover(), Some(vec![[2, 2]]));

    let rook = ask(json!({"family": "reach", "piece": "rook", "from": "a1", "to": "a8"}))?;
    assert_eq!((rook.journey(), rook.shortest()), (Some((vec![[7, 0], [0, 0]], 0)), Some(1)));
    let slide = ask(json!({"family": "slide", "start": "1 2 3/4 5 6/0 7 8", "shortest": true}))?;
    assert_eq!((slide.slides(), slide.shortest()), (Some(&[7, 8][..]), Some(2)));
    let jump =
        ask(json!({"family": "moves", "puzzle": "int x = 0\nmove for k in 2, 5: x := x + k\ngoal x = 5"}))?;
    let moves = jump.moves().unwrap();
    assert_eq!((moves.len(), moves[0].statement, &moves[0].values[..]), (1, 0, &[5][..]));

    let path = ask(json!({"family": "game", "arena": {"graph": {"edges": "a b\nb c"}}, "openings": true}))?;
    let openings = path.winning_moves().unwrap();
    assert_eq!((path.verdict(), &openings), (Verdict::First, &vec!["a".to_owned(), "c".to_owned()]));
    assert!(openings.contains(&path.winning_move().unwrap()));
    let wreath = ask(json!({"family": "wreath", "n": 3, "counts": "2,1,0", "verify": "RR\nB"}))?;
    assert_eq!(wreath.colouring(), Some(&[vec![0, 0], vec![1]][..]));
    Ok(())
}
