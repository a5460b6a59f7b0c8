//! Small random questions against trying everything.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use impasse::{Answer, Moves, Options, Tile, Verdict};
use impasse_check::best::{Facts, Halt, Limit, Ranges};
use impasse_puzzle::arrange::Puzzle;
use impasse_puzzle::moves::{Exact, Interpreter, Span};
use impasse_read::Source;
use impasse_read::moves::read_puzzle;
use serde_json::Value;

use crate::mutation::change;

const TERMS: [&str; 12] = [
    "a[I]",
    "a[I] + a[I]",
    "a[I] + a[I] + a[I]",
    "K*a[I] - a[I]",
    "sum(a)",
    "count(a = K)",
    "abs(a[I] - a[I])",
    "a[I]*a[I]",
    "(a[I] + a[I]) % 3",
    "min(a[I], a[I])",
    "(a[I] xor a[I])",
    "K*a[I] + K*a[I] + K*a[I]",
];
const CLAIMS: [&str; 12] = [
    "T <= K",
    "T >= K",
    "T = K",
    "T != T",
    "T <= T",
    "a[I] = 0 or T >= K",
    "T < K or T > K",
    "all different a",
    "for i in 0..3: a[i] + a[i+1] <= K",
    "for i in 0..4: a[i] + a[i+1] + a[i+2] >= 1",
    "a[I] + a[I] <= 1",
    "T = K mod 2",
];

fn expanded(pattern: &str, random: &mut Rng) -> String {
    let part = |letter| match letter {
        'T' => expanded(TERMS[random.usize(..TERMS.len())], random),
        'I' => random.usize(..5).to_string(),
        'K' => random.usize(..4).to_string(),
        other => other.to_string(),
    };
    pattern.chars().map(part).collect()
}

/// A text, the pattern of its question, and the least value of a cell and the number of them.
pub fn random_arrangement(random: &mut Rng) -> (String, &'static str, i64, i64) {
    let (kind, low, width) = [
        ("bit a", 0, 2),
        ("bit a", 0, 2),
        ("int a in -1..1", -1, 3),
        ("int a in 1..5", 1, 5),
        ("mod 3 a", 0, 3),
    ][random.usize(..5)];
    let mut text = format!("ring 5 of {kind} = any\n");
    for _ in 0..random.usize(1..5) {
        text += &format!("require {}\n", expanded(CLAIMS[random.usize(..CLAIMS.len())], random));
    }
    let question =
        ["most sum(a)", "least sum(a)", "most T", "least T when T > K", "find T", "goal T = K", ""]
            [random.usize(..7)];
    text += &expanded(question, random);
    (text, question, low, width)
}

/// The value in every arrangement of five cells, by the reference interpreter; 0 where none is sought.
fn values(text: &str, low: i64, width: i64) -> BTreeSet<i64> {
    let mut interpreter = Interpreter::new(text, &BTreeMap::new()).unwrap();
    let value = |code: i64| {
        let cells = Vec::from_iter((0..5).map(|place| Exact::from(low + code / width.pow(place) % width)));
        let holds = interpreter.start_with(&cells).unwrap().is_none() && interpreter.is_goal().unwrap();
        holds.then(|| interpreter.sought().ok().flatten().map_or(0, |value| value.small().unwrap()))
    };
    (0..width.pow(5)).filter_map(value).collect()
}

/// No change to the proof of an answer, or to what it states, is accepted with another verdict or another best value.
fn cannot_be_bent(found: &Answer, random: &mut Rng) {
    assert!(found.to_string().contains("Checked: ") && found.to_svg().ends_with("</svg>\n"));
    let honest: Value = serde_json::from_str(&found.to_json()).unwrap();
    for _ in 0..6 {
        let mut changed = honest.clone();
        change(&mut changed["proof"], random);
        if let Ok(read) = impasse::check(&changed.to_string()) {
            assert!(
                (read.verdict(), read.best()) == (found.verdict(), found.best())
                    && read.to_string().contains("Checked: ")
            );
        }
    }
    // The same proof for a limit that is one too strict, beside an example that is left as it is.
    let (mut stricter, is_least) = (honest.clone(), found.to_string().contains("the least "));
    if let Some(limit) = ["/proof/limit/value", "/proof/limit"]
        .into_iter()
        .find(|at| honest.pointer(at).is_some_and(Value::is_i64))
    {
        let (best, step) = (honest.pointer(limit).unwrap().as_i64().unwrap(), if is_least { 1 } else { -1 });
        *stricter.pointer_mut(limit).unwrap() = (best + step).into();
        let [least, most] = if is_least { [best + step, best] } else { [best, best + step] };
        (stricter["best"], stricter["unfinished"]) = (Value::Null, "".into());
        (stricter["at_least"], stricter["at_most"]) = (least.to_string().into(), most.to_string().into());
        assert!(impasse::check(&stricter.to_string()).is_err(), "{stricter}");
    }
}

fn rounds(usual: usize) -> usize {
    std::env::var("IMPASSE_PUZZLES").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn arrangements_agree_with_trying_every_one() {
    let (mut random, mut endings) = (Rng::with_seed(17), BTreeSet::new());
    for _ in 0..rounds(300) {
        let (text, question, low, width) = random_arrangement(&mut random);
        let found = Moves::new(&text)
            .unwrap()
            .solve(&Options::default())
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        let (values, json) =
            (values(&text, low, width), serde_json::from_str::<Value>(&found.to_json()).unwrap());
        assert_eq!(
            found.verdict(),
            if values.is_empty() { Verdict::Impossible } else { Verdict::Possible },
            "{text}"
        );
        match question.split(' ').next() {
            Some("most") => assert_eq!(found.best(), values.last().map(i64::to_string), "{text}"),
            Some("least") => {
                assert_eq!(found.best(), values.first().map(i64::to_string), "{text}")
            }
            Some("find") if !values.is_empty() => {
                assert_eq!(json["values"], Value::from_iter(values.iter().map(i64::to_string)), "{text}")
            }
            _ => {}
        }
        endings.extend(
            ["sum", "remainder", "cases"]
                .into_iter()
                .filter(|by| found.to_json().contains(&format!("\"by\":{{\"{by}"))),
        );
        cannot_be_bent(&found, &mut random);
    }
    assert_eq!(endings.len(), 3, "{endings:?}");
}

/// The solver and the checker narrow ranges by the same code, so neither is a test of it.
#[test]
fn narrowing_the_ranges_loses_no_arrangement() {
    let (mut random, mut narrowed) = (Rng::with_seed(19), 0);
    for _ in 0..rounds(300) {
        let (text, _, low, width) = random_arrangement(&mut random);
        let puzzle = Puzzle::new(read_puzzle(&Source::new("", text.as_str()), BTreeMap::new()).unwrap());
        let facts = Facts::new(&puzzle.translation().unwrap().model, Span::default()).unwrap();
        let mut interpreter = puzzle.rules().interpreter().unwrap();
        let all =
            (0..width.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|place| low + code / width.pow(place) % width));
        let mut left = Vec::from_iter(all.filter(|cells| {
            interpreter.start_with(&cells.map(Exact::from)).unwrap().is_none()
                && interpreter.is_goal().unwrap()
        }));
        let mut case = Ranges::new(&facts, u64::MAX);
        for _ in 0..6 {
            let Ok(mut ranges) = case else { break };
            let is_kept =
                |cells: &[i64; 5]| (0..).zip(cells).all(|(cell, &value)| ranges.span(cell).contains(value));
            assert!(left.iter().all(is_kept), "{text}");
            narrowed += usize::from(!left.is_empty());
            let limit = Limit {
                variable: random.u32(..5),
                is_most: random.bool(),
                value: low + random.i64(0..width),
            };
            let mark = ranges.mark();
            if ranges.assume(limit.opposite().unwrap()) != Err(Halt::TooLarge) {
                ranges.go_back(mark).unwrap();
            }
            left.retain(|cells| {
                let value = cells[limit.variable as usize];
                if limit.is_most { value <= limit.value } else { value >= limit.value }
            });
            case = ranges.assume(limit).map(|()| ranges);
        }
        assert!(left.is_empty() || case.is_ok(), "{text}");
    }
    assert!(narrowed > 300, "{narrowed}");
}

/// Each number of copies of the first shape that some tiling of the cells has. Shapes are not turned.
fn copies(cells: u32, shapes: &[Vec<u32>], known: &mut BTreeMap<u32, BTreeSet<u32>>) -> BTreeSet<u32> {
    if cells == 0 {
        return [0].into();
    }
    if !known.contains_key(&cells) {
        let mut all = BTreeSet::new();
        for (shape, placements) in shapes.iter().enumerate() {
            for &laid in placements
                .iter()
                .filter(|&&laid| laid & cells == laid && laid.trailing_zeros() == cells.trailing_zeros())
            {
                all.extend(
                    copies(cells & !laid, shapes, known).into_iter().map(|rest| rest + u32::from(shape == 0)),
                );
            }
        }
        known.insert(cells, all);
    }
    known[&cells].clone()
}

#[test]
fn packings_agree_with_trying_every_one() {
    const SHAPES: [&str; 8] = ["#", "##", "#/#", "##/#.", ".#/##", "##/##", "###/.#.", "#.#"];
    let mut random = Rng::with_seed(18);
    for _ in 0..rounds(200) {
        let cells = (0..25)
            .filter(|&place| place == 0 || random.u8(..10) > 0)
            .fold(0_u32, |all, place| all | 1 << place);
        let line = |row: u32| {
            String::from_iter(
                (0..5).map(|column| if cells >> (5 * row + column) & 1 == 1 { '#' } else { '.' }),
            )
        };
        let mut drawn = Vec::from_iter((0..random.usize(1..4)).map(|_| SHAPES[random.usize(..SHAPES.len())]));
        let aim = ["most", "most", "least"][random.usize(..3)];
        let mut tile =
            Tile::new(&Vec::from_iter((0..5).map(line)).join("/")).unwrap().turns(impasse::Turns::Fixed);
        for (number, shape) in drawn.iter().enumerate() {
            tile =
                tile.piece(&if number == 0 { format!("{shape}:{aim}") } else { shape.to_string() }).unwrap();
        }
        if random.bool() {
            tile = tile.any_gaps();
            drawn.push("#");
        }
        let placements = |shape: &&str| {
            let own = Vec::from_iter((0..).zip(shape.split('/')).flat_map(|(row, line)| {
                (0..).zip(line.chars()).filter(|mark| mark.1 == '#').map(move |(column, _)| (row, column))
            }));
            let at = |place: u32| {
                own.iter().try_fold(0, |laid, (row, column)| {
                    (place / 5 + row < 5 && place % 5 + column < 5)
                        .then(|| laid | 1 << (place + 5 * row + column))
                })
            };
            Vec::from_iter((0..25).filter_map(at))
        };
        let all = copies(cells, &Vec::from_iter(drawn.iter().map(placements)), &mut BTreeMap::new());
        let found = tile.solve(&Options::default()).unwrap_or_else(|error| panic!("{tile:?}\n{error}"));
        let best = if aim == "most" { all.last() } else { all.first() }.map(u32::to_string);
        assert_eq!(
            (found.best(), found.verdict() == Verdict::Impossible),
            (best.clone(), all.is_empty()),
            "{tile:?}"
        );
        cannot_be_bent(&found, &mut random);
    }
}
