//! Pictures of a game: a board, a drawn graph, the two sides of a trap, or a table of pairs.

use impasse_puzzle::game::{Arena, Name, Proof, Puzzle};
use impasse_puzzle::{Board, Cell};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout;
use crate::scene::{Grid, Link, Network, Node, Square, Tone};
use crate::words::{count, number};
use crate::{Medium, Scene};

/// The largest graph whose edges are drawn.
const MOST_DRAWN_VERTICES: u64 = 64;
const MOST_DRAWN_EDGES: usize = 160;
/// The longest name that is drawn in full.
const LONGEST_LABEL: usize = 24;

/// Where everything of a game goes, whatever has been played.
pub(super) struct Picture<'a> {
    proof: Option<&'a Proof>,
    plan: Plan<'a>,
    /// Whether the barrier is part of the argument, and can be shown whole.
    shows_barrier: bool,
    medium: Medium,
}

enum Plan<'a> {
    Board(&'a Board),
    /// The vertices with their places, and the edges between them.
    Network {
        title: String,
        names: Vec<Name>,
        places: Vec<[f32; 2]>,
        edges: Vec<[usize; 2]>,
    },
}

impl<'a> Picture<'a> {
    /// The best picture that fits the medium. There always is one of a proof.
    pub fn new(puzzle: &'a Puzzle, proof: Option<&'a Proof>, medium: Medium) -> Option<Self> {
        let (rows, columns) = if medium == Medium::Terminal { (20, 20) } else { (60, 60) };
        let plan = match (&puzzle.arena, proof) {
            (Arena::Board(board, _), _) if board.rows() <= rows && board.columns() <= columns => {
                Plan::Board(board)
            }
            (_, Some(proof)) if proof.barrier.is_none() && proof.pairs.len() <= 20 => trap(puzzle, proof),
            (arena, _) => drawn(arena).or_else(|| Some(table(proof?, medium)))?,
        };
        let picture = Self { proof, plan, shows_barrier: false, medium };
        let shows_barrier =
            picture.is_whole() && proof.is_some_and(|proof| super::needs_barrier(puzzle, proof));
        Some(Self { shows_barrier, ..picture })
    }

    /// Whether it shows every pair.
    pub fn is_whole(&self) -> bool {
        !matches!(&self.plan, Plan::Network { title, .. } if !title.is_empty())
    }

    /// The picture after these moves, with the winning move marked.
    pub fn scene(&self, played: &[Name], winning: Option<&Name>) -> Scene {
        let pairs = self.proof.map_or(&[][..], |proof| &proof.pairs);
        let barrier =
            if self.shows_barrier { self.proof.and_then(|proof| proof.barrier.as_ref()) } else { None };
        let barrier: FxHashSet<&Name> = barrier.into_iter().flatten().collect();
        let visited: FxHashSet<&Name> = played.iter().collect();
        let is_board = matches!(self.plan, Plan::Board(_));
        let square = |name: &Name, label: String| {
            let tone = match name {
                _ if winning == Some(name) => Tone::Accent,
                _ if visited.contains(name) => Tone::Muted,
                _ if barrier.contains(name) => Tone::Dark,
                _ => Tone::Light,
            };
            // A terminal may have no colour, so there the tone is also written.
            let label = match tone {
                Tone::Dark if self.medium == Medium::Terminal => label + "#",
                Tone::Muted if self.medium == Medium::Terminal && !is_board => label + "~",
                _ => label,
            };
            Square::new(tone, label).ringed(
                tone == Tone::Accent
                    || (self.medium == Medium::Page && winning.or(played.last()) == Some(name)),
            )
        };
        let (mut scene, tones): (Scene, Vec<Tone>) = match &self.plan {
            Plan::Board(board) => {
                let numbered =
                    (1..).zip(pairs).flat_map(|(pair, ends)| ends.each_ref().map(|end| (end, pair)));
                let numbers: FxHashMap<&Name, u32> = numbered.collect();
                let grid = Grid::of_board(board, |cell: Cell| {
                    let name = Name::from(board.name(cell).as_str());
                    let label = match numbers.get(&name) {
                        _ if winning == Some(&name) => "*".to_owned(),
                        _ if visited.contains(&name) => "x".to_owned(),
                        pair => pair.map_or(String::new(), u32::to_string),
                    };
                    square(&name, label)
                });
                let tones = grid.squares.iter().flatten().map(|square| square.tone).collect();
                (Scene::of(grid), tones)
            }
            Plan::Network { title, names, places, edges } => {
                let node =
                    |(name, &[x, y]): (&Name, &[f32; 2])| Node { x, y, look: square(name, label(name)) };
                let nodes: Vec<Node> = names.iter().zip(places).map(node).collect();
                let paired: FxHashSet<[&Name; 2]> =
                    pairs.iter().take(names.len()).map(|pair| pair.each_ref()).collect();
                let link = |&ends: &[usize; 2]| {
                    let [one, other] = ends.map(|end| &names[end]);
                    let strong = paired.contains(&[one, other]) || paired.contains(&[other, one]);
                    Link { ends, tone: if strong { Tone::Dark } else { Tone::Muted }, strong }
                };
                let tones = nodes.iter().map(|node| node.look.tone).collect();
                (
                    Scene::default().panel(title, Network { nodes, links: edges.iter().map(link).collect() }),
                    tones,
                )
            }
        };
        if is_board && !pairs.is_empty() {
            scene = scene.key(Tone::Light, "1", "squares with the same number are a pair");
        }
        let marks = match (is_board, self.medium) {
            (true, _) => ["*", "x", ""],
            (false, Medium::Terminal) => ["( )", "~", "#"],
            (false, Medium::Page) => [""; 3],
        };
        let keys = [(Tone::Accent, "the winning move"), (Tone::Muted, "played"), (Tone::Dark, "the barrier")];
        for ((tone, meaning), mark) in
            keys.into_iter().zip(marks).filter(|((tone, _), _)| tones.contains(tone))
        {
            scene = scene.key(tone, mark, meaning);
        }
        scene
    }
}

fn label(name: &Name) -> String {
    let text = name.to_string();
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// The width of the widest of these nodes, in the units of a network.
fn width<'a>(names: impl IntoIterator<Item = &'a Name>) -> f32 {
    use unicode_width::UnicodeWidthStr;
    names.into_iter().map(|name| 0.21 * label(name).width() as f32 + 0.2).fold(0.75, f32::max)
}

/// A small graph with all its edges.
fn drawn(arena: &Arena) -> Option<Plan<'static>> {
    if arena.size() > MOST_DRAWN_VERTICES {
        return None;
    }
    let vertices: Vec<_> = arena.vertices().collect();
    let mut distinct = std::collections::BTreeSet::new();
    arena.for_each_edge(|one, other| {
        let index = |end: u32| vertices.partition_point(|&vertex| vertex < end.into());
        distinct.insert([index(one.min(other)), index(one.max(other))]);
    });
    let edges: Vec<[usize; 2]> = distinct.into_iter().collect();
    let names: Vec<Name> = vertices.iter().map(|&vertex| arena.name(vertex)).collect();
    (edges.len() <= MOST_DRAWN_EDGES).then(|| {
        let stretch = (width(&names) + 0.35) / 1.1;
        let places = layout::places(names.len(), &edges).into_iter().map(|[x, y]| [x * stretch, y]).collect();
        Plan::Network { title: String::new(), names, places, edges }
    })
}

/// The loser's numbers on the left, and the winner's on the right, with every move between them.
fn trap(puzzle: &Puzzle, proof: &Proof) -> Plan<'static> {
    let start = proof.opening.as_ref().or(puzzle.after.last());
    let names: Vec<Name> = proof.pairs.as_flattened().iter().chain(start).cloned().collect();
    let gap = width(&names) + 3.0;
    let mut places: Vec<[f32; 2]> =
        (0..2 * proof.pairs.len()).map(|end| [gap * (end % 2) as f32, 1.2 * (1 + end / 2) as f32]).collect();
    places.extend(start.map(|_| [gap, 0.0]));
    let joins =
        |&[one, other]: &[usize; 2]| match (&puzzle.arena, names[one].number().zip(names[other].number())) {
            (Arena::Numbers(numbers), Some((one, other))) => numbers.joins(one, other),
            _ => false,
        };
    let across = (0..proof.pairs.len()).flat_map(|pair| (0..names.len()).map(move |end| [2 * pair, end]));
    let edges = across.filter(|&[_, end]| places[end][0] > 0.0).filter(joins).collect();
    Plan::Network { title: String::new(), names, places, edges }
}

/// The pairs alone, or as many of them as fit, and then the opening.
fn table(proof: &Proof, medium: Medium) -> Plan<'static> {
    let (page, rows) = if medium == Medium::Terminal { (20.0, 5) } else { (24.0, 22) };
    let node = width(proof.pairs.as_flattened().iter().take(400).chain(&proof.opening));
    let columns = ((page / (2.0 * node + 1.0)) as usize).max(1);
    let shown = &proof.pairs[..proof.pairs.len().min(rows * columns)];
    let names: Vec<Name> = shown.as_flattened().iter().chain(&proof.opening).cloned().collect();
    let place = |end: usize| {
        let (row, column) = (end / 2 / columns, end / 2 % columns);
        [column as f32 * (2.0 * node + 1.0) + (end % 2) as f32 * (node + 0.35), 1.1 * row as f32]
    };
    let title = match proof.pairs.len() {
        all if all == shown.len() => String::new(),
        all => format!("The first {} of {}; --json gives them all", number(shown.len()), count(all, "pair")),
    };
    let edges = (0..shown.len()).map(|pair| [2 * pair, 2 * pair + 1]).collect();
    Plan::Network { title, places: (0..names.len()).map(place).collect(), names, edges }
}
