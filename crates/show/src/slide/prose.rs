//! The question, the three arguments and their hints, in words.

use impasse_puzzle::slide::{Computed, Notation, Parity, Position, Proof, Puzzle, Size, write_moves};
use impasse_read::slide::UsualGoal;

use crate::words::{self, count, number};
use crate::{Argument, Block};

/// The most cells of a position that is spelled out in a sentence.
const SPELLED_CELLS: usize = 36;
/// The longest solution that is printed whole, and how much of a longer one is.
const WHOLE_MOVES: usize = 300;
const OPENING_MOVES: usize = 60;

pub(super) fn question(puzzle: &Puzzle) -> String {
    let (size, goal) = (puzzle.start.size(), goal_in_words(&puzzle.goal));
    let start =
        if size.cells() <= SPELLED_CELLS { puzzle.start.to_string() } else { opening_of(&puzzle.start) };
    format!(
        "On the {size} board, a tile beside the blank (0) may slide into it. Can the position {start} be slid into {goal}?"
    )
}

fn opening_of(position: &Position) -> String {
    let first: Vec<String> = position.tiles().iter().take(8).map(u32::to_string).collect();
    format!("that begins {} ...", first.join(" "))
}

/// "the goal blank-last (the tiles in order, then the blank)".
pub fn goal_in_words(goal: &Position) -> String {
    let Some(usual) = UsualGoal::of(goal) else {
        let spelled = if goal.size().cells() <= SPELLED_CELLS { goal.to_string() } else { opening_of(goal) };
        return format!("the goal {spelled}");
    };
    let meaning = match usual {
        UsualGoal::BlankLast => "the tiles in order, then the blank",
        UsualGoal::BlankFirst => "the blank, then the tiles in order",
        UsualGoal::Snail => "the tiles in a clockwise spiral",
    };
    format!("the goal {} ({meaning})", usual.name())
}

/// A sentence on the usual goals that a start can reach, if there are any.
pub fn other_goals(start: &Position) -> Option<String> {
    let reachable =
        UsualGoal::ALL.into_iter().filter(|goal| start.shares_invariant(&goal.position(start.size())));
    let options = words::list(reachable.map(|goal| format!("--goal {}", goal.name())), "or");
    (!options.is_empty())
        .then(|| format!("another usual goal can be reached from this start: try {options}."))
}

fn cannot(puzzle: &Puzzle) -> String {
    format!("no moves take this {} position to {}.", puzzle.start.size(), goal_in_words(&puzzle.goal))
}

pub(super) fn path(puzzle: &Puzzle, moves: &[u32], computed: &Computed) -> Argument {
    let (size, goal, length) = (puzzle.start.size(), goal_in_words(&puzzle.goal), count(moves.len(), "move"));
    if moves.is_empty() {
        return Argument {
            headline: format!("this {size} position is already {goal}, so it takes 0 moves."),
            checked: "the start and the goal agree in every cell.".to_owned(),
            ..Argument::default()
        };
    }
    let notation = computed.written.as_ref().map_or(Notation::Tiles, |written| written.notation);
    let shown = if moves.len() <= WHOLE_MOVES { moves } else { &moves[..OPENING_MOVES] };
    let lead = match notation {
        Notation::Tiles => "Slide these tiles into the blank, in order:",
        Notation::TileDirection => {
            "Slide a tile into the blank in each of these directions (R2 is right twice):"
        }
        Notation::BlankDirection => "Move the blank in each of these directions (R2 is right twice):",
    };
    let written = write_moves(&puzzle.start, shown, notation).unwrap_or_default();
    let mut blocks = vec![Block::Paragraph(lead.to_owned()), Block::Verbatim(folded(&written))];
    if shown.len() < moves.len() {
        let rest = count(moves.len() - shown.len(), "more move");
        blocks.push(Block::Paragraph(format!("There are {rest}; --json or --out FILE.json gives them all.")));
    }
    let shortest = computed.shortest.map(|_| "no solution is shorter.".to_owned());
    let bound =
        computed.lower_bound.map(|bound| format!("every solution takes at least {}.", count(bound, "move")));
    Argument {
        headline: format!("this {size} position reaches {goal} in {length}."),
        blocks,
        computed: shortest.into_iter().chain(bound).collect(),
        checked: format!(
            "replayed {length}; each slides a tile into the blank, and the last ends at the goal."
        ),
    }
}

/// Moves in lines that fit a terminal, broken only between moves.
fn folded(mut written: &str) -> Vec<String> {
    const WIDTH: usize = 72;
    let mut lines = Vec::new();
    while written.len() > WIDTH {
        let end = written[..=WIDTH].rfind(|letter: char| !letter.is_ascii_digit()).unwrap_or(WIDTH);
        lines.push(written[..end].to_owned());
        written = written[end..].trim_start();
    }
    lines.push(written.to_owned());
    lines
}

fn row_counts(size: Size) -> bool {
    size.columns().is_multiple_of(2)
}

fn definition(size: Size) -> String {
    let row = if row_counts(size) { " Add the number of the blank's row, from 1 at the top." } else { "" };
    format!(
        "Read the tiles row by row, and count the pairs that are out of order, the larger tile first.{row}"
    )
}

pub(super) fn parity(puzzle: &Puzzle, start: Parity, goal: Parity) -> Argument {
    let size = puzzle.start.size();
    let passed = size.columns() - 1;
    let changes = match passed {
        0 => "0".to_owned(),
        1..=5 => words::list((passed % 2..=passed).step_by(2), "or"),
        _ => format!("an {} number", words::parity(passed % 2 == 1)),
    };
    let (total, with_row) = if row_counts(size) {
        ("sum", ", and the row changes by 1: an even change in all")
    } else {
        ("count", ": an even change")
    };
    let invariant = format!(
        "No move changes whether this {total} is even or odd. A move along a row changes nothing in it. A move up or \
         down takes one tile past {}, so the count changes by {changes}{with_row}.",
        count(passed, "other")
    );
    let steps = vec![
        invariant,
        format!("At the start: {}.", value(&puzzle.start, start)),
        format!("At the goal: {}.", value(&puzzle.goal, goal)),
    ];
    let [from, to] = [start, goal].map(|parity| words::parity(parity.is_odd(size)));
    Argument {
        headline: cannot(puzzle),
        blocks: vec![
            Block::Paragraph(definition(size)),
            Block::Steps(steps),
            Block::Paragraph(format!("The {total} stays {from} for ever, and the goal needs it {to}.")),
        ],
        computed: other_goals(&puzzle.start).into_iter().collect(),
        checked: "recounted both positions; their parities differ.".to_owned(),
    }
}

/// "1 pair out of order (15 before 14) + blank in row 4 = 5, which is odd".
pub(super) fn value(position: &Position, parity: Parity) -> String {
    /// So few pairs, on so few cells, are named.
    const NAMED_PAIRS: u64 = 3;
    const NAMED_CELLS: usize = 400;
    let size = position.size();
    let mut text = format!("{} out of order", count(parity.inversions, "pair"));
    if (1..=NAMED_PAIRS).contains(&parity.inversions) && size.cells() <= NAMED_CELLS {
        let pairs = position.order().enumerate().flat_map(|(index, first)| {
            let smaller = position.order().skip(index).filter(move |&second| second < first);
            smaller.map(move |second| format!("{first} before {second}"))
        });
        text += &format!(" ({})", words::list(pairs, "and"));
    }
    if row_counts(size) {
        let row = parity.blank_row + 1;
        text += &format!(" + blank in row {row} = {}", number(parity.inversions + row));
    }
    format!("{text}, which is {}", words::parity(parity.is_odd(size)))
}

/// "1 + 4 = 5, odd".
pub(super) fn short_value(size: Size, parity: Parity) -> String {
    let (row, word) = (parity.blank_row + 1, words::parity(parity.is_odd(size)));
    if row_counts(size) {
        format!("{} + {row}, {word}", number(parity.inversions))
    } else {
        format!("{}, {word}", number(parity.inversions))
    }
}

pub(super) fn order(puzzle: &Puzzle, [first, second]: [u32; 2]) -> Argument {
    let (line, before) =
        if puzzle.start.size().rows() == 1 { ("row", "to the left of") } else { ("column", "above") };
    let steps = vec![
        format!("No move changes the order of the tiles: in a single {line}, no tile can get past another."),
        format!("At the start, {first} is {before} {second}."),
        format!("At the goal, {second} is {before} {first}."),
    ];
    Argument {
        headline: cannot(puzzle),
        blocks: vec![Block::Steps(steps)],
        computed: other_goals(&puzzle.start).into_iter().collect(),
        checked: format!(
            "the board is one {line}, and tiles {first} and {second} change places between start and goal."
        ),
    }
}

pub(super) fn hints(puzzle: &Puzzle, proof: &Proof) -> [String; 3] {
    let size = puzzle.start.size();
    match proof {
        Proof::Parity { .. } => [
            "Look for something that no move changes.".to_owned(),
            "It is a parity. Read the tiles row by row: what does a move do to that order?".to_owned(),
            format!("{} Do that for the start and for the goal.", definition(size)),
        ],
        Proof::Order { tiles: [first, second] } => [
            "Look for something that no move changes.".to_owned(),
            "Leave out the blank, and read the tiles from one end to the other.".to_owned(),
            format!("Watch tiles {first} and {second}."),
        ],
        Proof::Path { moves } => [
            "Try to bring the tiles home a few at a time.".to_owned(),
            if size.is_line() {
                "Only the place of the blank can change.".to_owned()
            } else {
                "Finish an outer row or column, its last two tiles together, and then leave it alone."
                    .to_owned()
            },
            match moves.len() {
                0 => "Compare the start with the goal, cell by cell.".to_owned(),
                _ => format!(
                    "Try beginning with {}.",
                    words::list(moves.iter().take(moves.len().div_ceil(2).min(3)), "and then")
                ),
            },
        ],
    }
}
