//! A question about boards of every size, and how those that can be tiled are.

use impasse_puzzle::Cell;
use impasse_puzzle::theorem::{self, Construction, Linear, Proof, Question, Run, Tilings};
use impasse_puzzle::tile::{Placement, Tiling, Turns};

use super::formula::Speller;
use crate::scene::{Grid, Square, Tone, Trail};
use crate::tile::{names, tiled};
use crate::words::{count, list, some_of};
use crate::{Block, Medium, Scene};

/// The most tilings that are drawn, and the most families that are listed.
const MOST_DRAWN: usize = 8;
const MOST_LISTED: usize = 10;

/// "the m x n board less [0,0]".
fn board(question: &Question, tilings: &Tilings) -> String {
    let speller = Speller::plain(&question.letters);
    let [rows, columns] = tilings.sides.each_ref().map(|side| speller.factor(side));
    let cell = |[row, column]: &[Linear; 2]| {
        format!("[{},{}]", speller.sum(row), speller.sum(column)).replace(' ', "")
    };
    match tilings.removed.as_slice() {
        [] => format!("the {rows} x {columns} board"),
        removed => format!("the {rows} x {columns} board less {}", list(removed.iter().map(cell), "and")),
    }
}

/// That the pieces tile the board, and that they do not.
pub(super) fn claims(question: &Question, tilings: &Tilings) -> [String; 2] {
    let (pieces, board) = (names::summary(&tilings.pieces, tilings.turns), board(question, tilings));
    [format!("{pieces} tile {board}"), format!("{pieces} cannot tile {board}")]
}

pub(super) fn question(question: &Question, tilings: &Tilings) -> String {
    let (letters, pieces) =
        (list(&question.letters, "and"), list(names::supplies(&tilings.pieces, tilings.turns), "and"));
    let cells = if tilings.removed.is_empty() {
        ""
    } else {
        " A cell is [row,column], counted from 0 at the top left."
    };
    format!(
        "For which {letters} can {} be tiled by {pieces}? {}{cells}",
        board(question, tilings),
        names::turning(tilings.turns)
    )
}

pub(super) fn pieces(tilings: &Tilings) -> Scene {
    tilings.pieces.iter().take(12).fold(Scene::default(), |scene, piece| {
        let square = |cell: Cell| piece.shape.contains(cell).then(|| Square::toned(Tone::Tint(0)));
        scene.panel("", Grid::from_fn(piece.shape.rows(), piece.shape.columns(), square))
    })
}

fn size([rows, columns]: [u32; 2]) -> String {
    format!("{rows}x{columns}")
}

/// "3, 5, 7, ...".
fn lengths(Run { least, step }: Run) -> String {
    let (least, step) = (u32::from(least), u32::from(step));
    if step == 0 {
        least.to_string()
    } else {
        format!("{least}, {}, {}, ...", least + step, least + 2 * step)
    }
}

/// Whether the construction is a rectangle and slabs, each cut into blocks.
fn is_glued(tilings: &Tilings, Construction { boards, cuts, tiling }: &Construction) -> bool {
    let is_straight = |axis: usize| {
        let cut = u32::from(cuts[axis][0]);
        let sides = |placement: &Placement| {
            Vec::from_iter(placement.cells.iter().map(|&cell| <[u32; 2]>::from(cell)[axis] < cut))
        };
        cut == u32::from(boards.runs[axis][0].least)
            && tiling.placements.iter().map(sides).all(|sides| sides.iter().all(|&side| side == sides[0]))
    };
    boards.removed.is_empty()
        && is_straight(0)
        && is_straight(1)
        && tiling.placements.iter().all(|placement| placement.piece >= tilings.pieces.len())
}

pub(super) fn blocks(tilings: &Tilings, proof: &Proof) -> Vec<Block> {
    let Proof::Constructions { blocks, constructions } = proof else {
        let steps = [
            "The whole rectangle has a closed tour: along an even number of lines back and forth, sparing the first cell of each for the way home.",
            "On a chessboard the tour's colours alternate, and the two removed cells have different colours. So each stretch between them has an even number of cells.",
            "Lay dominoes end to end along both stretches.",
        ];
        return vec![
            Block::Paragraph("This is Gomory's argument.".to_owned()),
            Block::Steps(steps.map(String::from).into()),
        ];
    };
    let turned = if tilings.turns == Turns::Fixed { "" } else { ", perhaps turned," };
    let more = constructions
        .len()
        .checked_sub(MOST_LISTED + 1)
        .map(|more| format!("and {} more, which --json lists", more + 1));
    if constructions.iter().all(|construction| is_glued(tilings, construction)) {
        let family = |construction: &Construction| glued(tilings, blocks, construction);
        let drawn = if blocks.len() == 1 { "block is" } else { "blocks are" };
        return vec![
            Block::Paragraph(format!(
                "The {} {drawn} tiled as in the picture. Each board of this case{turned} {} cut into blocks:",
                some_of(blocks.iter().map(|block| size(block.size)), 2 * MOST_DRAWN),
                if constructions.len() == 1 { "is then" } else { "is in one of these families, and is" },
            )),
            Block::List(constructions.iter().take(MOST_LISTED).map(family).chain(more).collect()),
        ];
    }
    let drawn = if constructions.len() > MOST_DRAWN {
        format!(" The picture has the first {MOST_DRAWN}, and --json has all.")
    } else {
        String::new()
    };
    vec![Block::Paragraph(format!(
        "Each board of this case{turned} comes from {} by stretching. In such a tiling, the pieces cross the two edges of a marked band of rows or columns \
         in the same way. So the band may be left out, or repeated any number of times, and the result is a tiling again.{drawn}",
        if constructions.len() == 1 {
            "one tiling".to_owned()
        } else {
            format!("one of {}", count(constructions.len(), "tiling"))
        }
    ))]
}

/// A family of rectangles, and the blocks that its first board and its slabs are cut into.
fn glued(tilings: &Tilings, blocks: &[theorem::Block], construction: &Construction) -> String {
    let [down, along] = construction.boards.runs.each_ref().map(|runs| runs[0]);
    let sizes = |is_first: bool| {
        let in_first = |placement: &&Placement| {
            (placement.cells[0].row < down.least.into() && placement.cells[0].column < along.least.into())
                == is_first
        };
        let used = construction
            .tiling
            .placements
            .iter()
            .filter(in_first)
            .map(|placement| blocks[placement.piece - tilings.pieces.len()].size);
        list(std::collections::BTreeSet::from_iter(used).into_iter().map(size), "and")
    };
    let family = format!("rows {} and columns {}", lengths(down), lengths(along));
    let (first, slabs) = (size([down.least.into(), along.least.into()]), sizes(false));
    let steps = [(down.step, "row"), (along.step, "column")]
        .into_iter()
        .filter(|&(step, _)| step > 0)
        .map(|(step, line)| count(step, line));
    let start = if sizes(true).contains(" and ")
        || construction.tiling.placements[0].cells.len() != usize::from(down.least) * usize::from(along.least)
    {
        format!("cut {first} into {} blocks", sizes(true))
    } else {
        format!("start from the {first} block")
    };
    if slabs.is_empty() {
        format!("{family}: {start}.")
    } else {
        format!("{family}: {start}, and add {} at a time, made of {slabs} blocks.", list(steps, "or"))
    }
}

pub(super) fn figure(mut scene: Scene, tilings: &Tilings, proof: &Proof, medium: Medium) -> Scene {
    let Proof::Constructions { blocks, constructions } = proof else {
        return scene.panel("A closed tour", tour());
    };
    let drawn = |size: [u32; 2], holes: &[Cell], tiling: &Tiling| {
        if !medium.holds(size[0] as usize, size[1] as usize) {
            return None;
        }
        let mut puzzle = tilings.puzzle(size, holes).ok()?;
        let most = tiling.placements.iter().map(|placement| placement.piece + 1).max().unwrap_or(0);
        puzzle.pieces.resize(most.max(tilings.pieces.len()), tilings.pieces[0].clone());
        Some(Grid {
            row_labels: Vec::new(),
            column_labels: Vec::new(),
            ..tiled::grid(&puzzle, tiling, tiling.placements.len())
        })
    };
    for block in blocks.iter().take(MOST_DRAWN) {
        scene = drawn(block.size, &[], &block.tiling)
            .into_iter()
            .fold(scene, |scene, grid| scene.panel(size(block.size), grid));
    }
    let length = |run: Run| u32::from(run.least) + u32::from(run.step);
    let stretched = constructions.iter().filter(|construction| {
        !is_glued(tilings, construction) && !construction.tiling.placements.is_empty()
    });
    for Construction { boards, cuts, tiling } in stretched.take(MOST_DRAWN) {
        let Some((sides, holes)) = boards.board(length) else { continue };
        let Some(mut grid) = drawn(sides, &holes, tiling) else { continue };
        let starts = boards.starts(length);
        [grid.row_labels, grid.column_labels] = [0, 1].map(|axis| {
            let mut marks = vec![String::new(); sides[axis] as usize];
            for (((run, &cut), start), mark) in
                boards.runs[axis].iter().zip(&cuts[axis]).zip(&starts[axis]).zip("*+*+*".chars())
            {
                marks[(start + u32::from(cut)) as usize..][..run.step.into()].fill(mark.to_string());
            }
            marks
        });
        scene = scene.panel("", grid);
    }
    scene
}

/// The tour of a 4x6 board.
fn tour() -> Grid {
    let (rows, columns) = (4, 6);
    let out = (0..rows).flat_map(|row| {
        (1..columns).map(move |along| Cell::new(row, if row % 2 == 0 { along } else { columns - along }))
    });
    let cells = out.chain((0..rows).rev().map(|row| Cell::new(row, 0))).chain([Cell::new(0, 1)]).collect();
    let chequered = |cell: Cell| {
        Some(Square::toned(if (cell.row + cell.column) % 2 == 1 { Tone::Dark } else { Tone::Light }))
    };
    Grid { trails: vec![Trail { cells, arrows: false }], ..Grid::from_fn(rows, columns, chequered) }
}

pub(super) fn hints(proof: &Proof) -> [String; 3] {
    match proof {
        Proof::Constructions { blocks, .. } if !blocks.is_empty() => [
            "Tile a few small rectangles, and put larger ones together from them.".to_owned(),
            format!("It takes {}.", count(blocks.len(), "small rectangle")),
            format!("Tile {}.", some_of(blocks.iter().map(|block| size(block.size)), 2 * MOST_DRAWN)),
        ],
        Proof::Constructions { .. } => [
            "Find tilings that can be stretched.",
            "",
            "Look for two lines that the pieces cross in the same way.",
        ]
        .map(String::from),
        _ => [
            "Look for one construction that serves nearly every board.",
            "Draw a closed tour through every cell of the full rectangle.",
            "",
        ]
        .map(String::from),
    }
}
