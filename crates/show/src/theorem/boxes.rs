//! Bricks in boxes of every size.

use impasse_puzzle::Cell;
use impasse_puzzle::grid::Grid as Lattice;
use impasse_puzzle::theorem::{Boxes, Formula, Proof, Question};

use super::formula::Speller;
use crate::scene::{Grid, Square, Tone};
use crate::words::{list, spelt};
use crate::{Block, Scene};

fn names(question: &Question, boxes: &Boxes) -> (String, String) {
    let speller = Speller::plain(&question.letters);
    (
        boxes.brick.map(|side| side.to_string()).join("x"),
        boxes.sides.each_ref().map(|side| speller.factor(side)).join(" x "),
    )
}

pub(super) fn claims(question: &Question, boxes: &Boxes) -> [String; 2] {
    let (brick, size) = names(question, boxes);
    ["fill", "cannot fill"].map(|fill| format!("{brick} bricks {fill} the {size} box"))
}

pub(super) fn question(question: &Question, boxes: &Boxes) -> String {
    let (brick, size) = names(question, boxes);
    format!(
        "For which {} can the {size} box be filled with {brick} bricks? A brick may be turned in space.",
        list(&question.letters, "and")
    )
}

pub(super) fn brick(boxes: &Boxes) -> Scene {
    let [layers, rows, columns] = boxes.brick;
    let grid = Grid::from_fn(layers * rows, columns, |_| Some(Square::toned(Tone::Tint(0))));
    if grid.squares.len() > 400 {
        Scene::default()
    } else {
        Scene::of(Grid { lattice: Lattice::Cube { layers }, ..grid })
    }
}

/// "two sides are even", "one side is a multiple of 4".
fn so_many(sides: usize, divisor: u32) -> String {
    match (sides, divisor) {
        (1, 2) => "one side is even".to_owned(),
        (1, _) => format!("one side is a multiple of {divisor}"),
        (_, 2) => format!("{} sides are even", spelt(sides).unwrap_or_default()),
        _ => format!("{} sides are multiples of {divisor}", spelt(sides).unwrap_or_default()),
    }
}

/// The words for what de Bruijn's theorem asks of a box, for its denial, and for stacking.
pub(super) fn phrases(boxes: &Boxes) -> Vec<(Formula, String)> {
    let mut phrases = Vec::from_iter(
        boxes
            .is_stacked()
            .map(|stacked| (stacked, "each side is a multiple of its own side of the brick".to_owned())),
    );
    for divisor in (2..=boxes.brick.into_iter().max().unwrap_or(0))
        .filter(|&divisor| (1..=2).contains(&boxes.multiples(divisor)))
    {
        let Ok(need) = boxes.has_enough(divisor) else { continue };
        let sides = boxes.multiples(divisor);
        let lacking = if sides == 1 {
            so_many(1, divisor).replacen("one", "no", 1)
        } else {
            format!("at most {}", so_many(1, divisor))
        };
        phrases.splice(
            0..0,
            [(need.negated(), lacking), (need, format!("at least {}", so_many(sides, divisor)))],
        );
    }
    phrases.retain(|(formula, _)| formula.atoms().len() > 1);
    phrases
}

pub(super) fn blocks(boxes: &Boxes, proof: &Proof) -> Vec<Block> {
    let &Proof::Sides { divisor } = proof else {
        return vec![Block::Paragraph("The brick can then be turned so that each of its sides divides the side of the box along it. Stack the bricks all that way.".to_owned())];
    };
    let sides = boxes.multiples(divisor);
    let (part, where_to) = match sides {
        1 => ("box", "No side of the box is a multiple".to_owned()),
        2 => ("face", "Take a face of the box in which neither side is a multiple".to_owned()),
        _ => ("edge", "Take an edge of the box that is not a multiple".to_owned()),
    };
    let pattern = format!(
        "1, {}-1",
        if divisor > 6 { "0, ..., 0, ".to_owned() } else { "0, ".repeat(divisor as usize - 2) }
    );
    let product = if sides == 3 { "" } else { " Give each cube there the product of its numbers." };
    let steps = vec![
        format!(
            "A brick has {}. So what it covers of the {part}, if anything, has a side that is a multiple of {divisor}.",
            so_many(sides, divisor).replace(" is ", " that is ").replace(" are ", " that are ")
        ),
        format!(
            "Along that side the numbers add up to 0, so the brick covers 0 in all. A filled {part} would then add up to 0."
        ),
        format!("But along each side of the {part} they add up to 1, so the whole {part} adds up to 1."),
    ];
    vec![
        Block::Paragraph(format!(
            "{where_to} of {divisor}. Along each side of the {part}, write {pattern} again and again.{product}"
        )),
        Block::Steps(steps),
    ]
}

pub(super) fn figure(scene: Scene, title: &str, proof: &Proof) -> Scene {
    let &Proof::Sides { divisor: divisor @ ..=12 } = proof else { return scene };
    let along = |place: u32| {
        i32::from(place.is_multiple_of(divisor)) - i32::from((place + 1).is_multiple_of(divisor))
    };
    let square = |cell: Cell| {
        let weight = along(cell.row) * along(cell.column);
        Some(Square::new([Tone::Muted, Tone::Light, Tone::Dark][(weight + 1) as usize], weight))
    };
    scene.panel(format!("{title}the first layer"), Grid::from_fn(divisor + 3, divisor + 3, square))
}

pub(super) fn hints(proof: &Proof) -> [String; 3] {
    match proof {
        Proof::Sides { divisor } => [
            "Look for numbers to write in the cubes, so that every brick covers 0.".to_owned(),
            format!("Let them repeat every {divisor} cubes."),
            "Take a product of one number for the layer, one for the row and one for the column.".to_owned(),
        ],
        _ => ["Try bricks that all lie one way.", "", ""].map(String::from),
    }
}
