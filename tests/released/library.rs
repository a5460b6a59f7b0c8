//! A program that uses every function and type of the released `impasse` crate.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use impasse::Verdict::{First, Impossible, Possible, Second, Unknown};
use impasse::{Answer, Error, ErrorKind, Game, Moves, Options, Reach, Slide, Tile, Turns, Verdict, Wreath};
use serde_json::{Value, json};

type Ended = Result<(), Box<dyn std::error::Error + Send + Sync>>;

fn options() -> Options {
    Options::default().time_limit(Duration::from_secs(60)).seed(7).threads(2)
}

fn key(answer: &Answer, key: &str) -> Value {
    serde_json::from_str::<Value>(&answer.to_json()).unwrap()[key].take()
}

#[test]
fn tile() -> Ended {
    let verdict = |tile: Tile| tile.solve(&options()).map(|answer: Answer| answer.verdict());
    assert_eq!(verdict(Tile::new("8x8")?.remove("a1")?.remove("h8")?)?, Impossible);
    assert_eq!(verdict(Tile::new("3x3")?.gaps(1_u32))?, Possible);
    for (turns, expected) in [(Turns::Free, Possible), (Turns::Rotate, Possible), (Turns::Fixed, Impossible)]
    {
        assert_eq!(verdict(Tile::new("#/#")?.piece("##")?.turns(turns))?, expected);
    }
    assert_eq!(key(&Tile::new("2x10")?.count().solve(&options())?, "count"), "89");
    let leftover = Tile::new("5x5")?.piece("I3")?.leftover().solve(&options())?;
    assert_eq!(key(&leftover, "leftover"), json!([[2, 2]]));
    Ok(())
}

#[test]
fn reach() -> Ended {
    let knight = Reach::new("8x8", "knight", "a1", "h8")?;
    assert_eq!(key(&knight.solve(&options())?, "shortest"), 6);
    assert_eq!(knight.exactly(63_u64).solve(&options())?.verdict(), Impossible);
    Ok(())
}

#[test]
fn slide() -> Ended {
    let slide = Slide::new("1 2 3/4 5 6/0 7 8")?;
    assert_eq!(slide.to_string(), "1 2 3/4 5 6/0 7 8");
    assert_eq!(key(&slide.clone().shortest().solve(&options())?, "shortest"), 2);
    assert_eq!(slide.verify("7 8", &options())?.verdict(), Possible);
    assert_eq!(slide.verify("8 7", &options()).unwrap_err().kind(), ErrorKind::Rejected);
    assert_eq!(slide.goal("snail")?.solve(&options())?.verdict(), Impossible);
    assert_eq!(Slide::shuffled("3x3", "snail", 5_u64)?.solve(&options())?.verdict(), Possible);
    Ok(())
}

#[test]
fn moves() -> Ended {
    let cups = "param n = 7\nrow n of bit cup = 0\nmove for S in subsets(cup, 4): flip S\ngoal all cup = 1";
    assert_eq!(Moves::new(cups)?.solve(&options())?.verdict(), Impossible);
    let even = Moves::with_parameters(cups, [("n", 6_i64)])?.shortest();
    assert_eq!(key(&even.solve(&options())?, "shortest"), 3);
    Ok(())
}

#[test]
fn game() -> Ended {
    let verdict = |game: Game| game.solve(&options()).map(|answer| answer.verdict());
    assert_eq!(verdict(Game::blackboard(12_u64)?.method("matching")?)?, First);
    assert_eq!(verdict(Game::blackboard(12)?.allow("6")?)?, Second);
    assert_eq!(verdict(Game::juniper(2_u64)?)?, Second);
    assert_eq!(verdict(Game::board("8x8", "knight")?)?, Second);
    assert_eq!(key(&Game::graph("a b\nb c")?.openings().solve(&options())?, "openings"), json!(["a", "c"]));
    let advice = Game::graph("a b\nb c\nc d\nd e")?.after("a")?.after("b")?.solve(&options())?;
    assert_eq!(key(&advice, "winning_moves"), json!(["c"]));
    Ok(())
}

#[test]
fn wreath() -> Ended {
    let verdict = |wreath: Wreath| wreath.solve(&options()).map(|answer| answer.verdict());
    assert_eq!(verdict(Wreath::new(9_u64)?.method("dp")?)?, Possible);
    assert_eq!(verdict(Wreath::new(6)?.counts([7_u64, 4, 2, 2])?)?, Impossible);
    assert_eq!(verdict(Wreath::new(4)?.colours(2_u64)?)?, Possible);
    assert_eq!(Wreath::new(3)?.counts(vec![2, 1, 0])?.verify("RR\nB")?.verdict(), Possible);
    assert_eq!(Wreath::new(3)?.verify("RB\nW").unwrap_err().kind(), ErrorKind::Rejected);
    Ok(())
}

#[test]
fn answers_and_errors() -> Ended {
    let answer = Tile::new("10x10")?.piece("T4")?.solve(&options())?;
    assert!(answer.is_complete());
    assert!(answer.to_string().starts_with("Impossible") && answer.to_svg().starts_with("<svg"));
    assert_eq!(impasse::check(&answer.to_json())?.verdict(), Impossible);

    let cancelled = options().cancel_on(Arc::new(AtomicBool::new(true)));
    let stopped = Tile::new("300x300")?.piece("Y5")?.solve(&cancelled)?;
    assert_eq!((stopped.verdict(), stopped.is_complete()), (Unknown, false));

    let forged: Error = impasse::check(&answer.to_json().replace("impossible", "possible")).unwrap_err();
    assert_eq!(forged.kind(), ErrorKind::Rejected);
    let ragged = Tile::new("###\n##").unwrap_err();
    assert_eq!((ragged.kind(), ragged.position()), (ErrorKind::Input, Some((2_usize, 1_usize))));
    assert!(![ErrorKind::Io, ErrorKind::Internal].contains(&ragged.kind()));
    Ok(())
}

#[test]
fn a_verdict_is_one_of_five_words() {
    for verdict in HashSet::from([Possible, Impossible, First, Second, Unknown]) {
        let word = match verdict {
            Possible => "possible",
            Impossible => "impossible",
            First => "first",
            Second => "second",
            Unknown => "unknown",
        };
        assert_eq!((verdict.to_string().as_str(), json!(verdict)), (word, json!(word)));
        assert_eq!(serde_json::from_value::<Verdict>(json!(word)).unwrap(), verdict);
    }
    assert_eq!(json!(Turns::default()), "free");
}

/// The traits that each type had. Losing one fails the build.
const _: () = {
    const fn shared<T: Clone + Send + Sync + Unpin + 'static>() {}
    const fn value<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    const fn word<T: Copy + Debug + Eq + Send + Sync>() {}
    shared::<Options>();
    value::<(Tile, Reach, Slide, Moves, Game, Wreath, Answer, Error)>();
    word::<(Verdict, Turns, ErrorKind)>();
};
