//! The one description of a picture, which every renderer draws.

use impasse_puzzle::grid::Grid as Lattice;
use impasse_puzzle::{Board, Cell};

/// Panels side by side, above a legend.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    /// The drawings, in reading order.
    pub panels: Vec<Panel>,
    /// What the tones mean.
    pub legend: Vec<Key>,
}

impl Scene {
    /// A scene of one panel with no title.
    pub fn of(drawing: impl Into<Drawing>) -> Self {
        Self::default().panel("", drawing)
    }

    /// Adds a panel. A solid, which a page shows in perspective, is followed by its layers.
    #[must_use]
    pub fn panel(mut self, title: impl Into<String>, drawing: impl Into<Drawing>) -> Self {
        let (title, drawing) = (title.into(), drawing.into());
        let layers = match &drawing {
            Drawing::Grid(grid) => grid.layers(),
            Drawing::Network(_) => Vec::new(),
        };
        self.panels.push(Panel { title, drawing });
        let several = layers.len() > 1;
        for (number, layer) in (1..).zip(layers) {
            self.panels.push(Panel {
                title: if several { format!("Layer {number}") } else { String::new() },
                drawing: layer.into(),
            });
        }
        self
    }

    /// Adds a line to the legend. `label` is the text that squares of this kind carry, if any.
    #[must_use]
    pub fn key(mut self, tone: Tone, label: impl Into<String>, meaning: impl Into<String>) -> Self {
        self.legend.push(Key { sample: Square::new(tone, label.into()), meaning: meaning.into() });
        self
    }

    /// Adds a line to the legend on what a ring means.
    #[must_use]
    pub fn ring_key(mut self, meaning: impl Into<String>) -> Self {
        self.legend.push(Key { sample: Square::new(Tone::Light, " ").ringed(true), meaning: meaning.into() });
        self
    }

    /// Adds lines to the legend on the marks of a start and of a goal, each by the name of its square.
    #[must_use]
    pub fn end_keys(mut self, start: Option<String>, goal: Option<String>) -> Self {
        if start == goal
            && let Some(both) = &start
        {
            return self.ring_key(format!("the start and the goal, {both}"));
        }
        if let Some(start) = start {
            self = self.ring_key(format!("the start, {start}"));
        }
        let sample = Square::new(Tone::Light, " ").as_end(false, true);
        self.legend.extend(goal.map(|goal| Key { sample, meaning: format!("the goal, {goal}") }));
        self
    }
}

/// One drawing under its title.
#[derive(Debug, Clone, PartialEq)]
pub struct Panel {
    /// A few words, or none.
    pub title: String,
    /// What is drawn.
    pub drawing: Drawing,
}

/// What a panel holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Drawing {
    /// Squares in rows and columns.
    Grid(Grid),
    /// Points joined by lines. A terminal shows only its strong links and its nodes, as boxes.
    Network(Network),
}

impl From<Grid> for Drawing {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<Network> for Drawing {
    fn from(network: Network) -> Self {
        Self::Network(network)
    }
}

/// One line of a legend.
#[derive(Debug, Clone, PartialEq)]
pub struct Key {
    /// A square of this kind.
    pub sample: Square,
    /// What it stands for.
    pub meaning: String,
}

/// A colour by its role. Tones differ in lightness too, so that a figure survives greyscale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tone {
    /// Nothing to say about it; the light squares of a chessboard.
    #[default]
    Light,
    /// The dark squares of a chessboard, or those that an argument counts.
    Dark,
    /// Where to look.
    Accent,
    /// Out of play, or in the background.
    Muted,
    /// One of several classes; see [`Tone::name`]. They repeat after [`Tone::CLASSES`].
    Class(u8),
    /// A soft fill that only tells a piece from its neighbours, and means nothing.
    Tint(u8),
}

impl Tone {
    /// How many classes have a colour of their own.
    pub const CLASSES: u8 = 8;

    /// The everyday name of the colour.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; Tone::CLASSES as usize] =
            ["red", "blue", "yellow", "green", "purple", "sky blue", "orange", "black"];
        match self {
            Self::Light | Self::Tint(_) => "light",
            Self::Dark => "dark",
            Self::Accent => "orange",
            Self::Muted => "grey",
            Self::Class(class) => NAMES[usize::from(class % Self::CLASSES)],
        }
    }
}

/// One place of a grid.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Square {
    /// Its colour.
    pub tone: Tone,
    /// A number, a letter or a short name; often empty.
    pub label: Box<str>,
    /// Squares of one group are outlined together, as one piece.
    pub group: Option<u32>,
    /// Whether it is ringed for attention.
    pub ringed: bool,
    /// Whether that ring has corners, which tells a goal from a start.
    pub is_goal: bool,
}

impl Square {
    /// A square of this tone with this label.
    pub fn new(tone: Tone, label: impl ToString) -> Self {
        Self { tone, label: label.to_string().into(), ..Self::default() }
    }

    /// A square of this tone with no label.
    pub fn toned(tone: Tone) -> Self {
        Self { tone, ..Self::default() }
    }

    /// Puts it in a group.
    #[must_use]
    pub fn in_group(self, group: u32) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Rings it, or not.
    #[must_use]
    pub fn ringed(self, ringed: bool) -> Self {
        Self { ringed, ..self }
    }

    /// Rings it if it is a start, and frames it if it is a goal.
    #[must_use]
    pub fn as_end(self, is_start: bool, is_goal: bool) -> Self {
        Self { ringed: is_start || is_goal, is_goal: is_goal && !is_start, ..self }
    }
}

/// A line through the centres of cells. A terminal draws only its steps between side neighbours.
#[derive(Debug, Clone, PartialEq)]
pub struct Trail {
    /// The cells in order; a closed tour repeats its first cell at the end.
    pub cells: Vec<Cell>,
    /// Whether each step ends in an arrowhead.
    pub arrows: bool,
}

/// Squares in rows and columns, with holes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Grid {
    /// How the places lie. Only plain squares have trails.
    pub lattice: Lattice,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub columns: u32,
    /// The places in reading order; `None` is left empty.
    pub squares: Vec<Option<Square>>,
    /// Whether a page marks the empty places, as it does the holes of a board.
    pub marks_holes: bool,
    /// Lines drawn over the squares.
    pub trails: Vec<Trail>,
    /// A label to the left of each row, or none at all.
    pub row_labels: Vec<String>,
    /// A label below each column, or none at all.
    pub column_labels: Vec<String>,
}

impl Grid {
    /// The grid of this size whose places `square` fills.
    pub fn from_fn(rows: u32, columns: u32, square: impl FnMut(Cell) -> Option<Square>) -> Self {
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)));
        Self { rows, columns, squares: places.map(square).collect(), ..Self::default() }
    }

    /// A board with its cells filled by `square`, and labelled as chess does if it is small enough.
    pub fn of_board(board: &Board, mut square: impl FnMut(Cell) -> Square) -> Self {
        let mut grid =
            Self::from_fn(board.rows(), board.columns(), |cell| board.contains(cell).then(|| square(cell)));
        (grid.lattice, grid.marks_holes) = (board.grid(), true);
        if board.grid().is_like(Lattice::Square) && board.columns() <= 26 && board.rows() <= 99 {
            grid.row_labels = (1..=board.rows()).rev().map(|rank| rank.to_string()).collect();
            grid.column_labels = ('a'..='z').take(board.columns() as usize).map(String::from).collect();
        }
        grid
    }

    /// The places that have a square, in reading order.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (Cell, &Square)> {
        let placed = (0..)
            .zip(&self.squares)
            .map(|(place, square)| (Cell::new(place / self.columns, place % self.columns), square));
        placed.filter_map(|(cell, square)| Some((cell, square.as_ref()?)))
    }

    /// Whether a triangle points up.
    pub(crate) fn points_up(&self, cell: Cell) -> bool {
        (cell.row + cell.column).is_multiple_of(2)
            == (self.lattice == Lattice::Triangle { first_is_up: true })
    }

    /// Each layer of a solid as a grid of squares, from the bottom up.
    pub(crate) fn layers(&self) -> Vec<Self> {
        let Lattice::Cube { layers } = self.lattice else { return Vec::new() };
        let (rows, columns) = (self.rows / layers, self.columns);
        self.squares
            .chunks((rows * columns) as usize)
            .map(|squares| Self {
                rows,
                columns,
                squares: squares.to_vec(),
                marks_holes: self.marks_holes,
                ..Self::default()
            })
            .collect()
    }

    /// The square at a place, if there is one.
    pub fn get(&self, cell: Cell) -> Option<&Square> {
        self.squares[self.place(cell)?].as_ref()
    }

    /// The square at a place, to change.
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut Square> {
        let place = self.place(cell)?;
        self.squares[place].as_mut()
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.column < self.columns)
            .then(|| cell.row as usize * self.columns as usize + cell.column as usize)
    }
}

/// Points joined by straight lines.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Network {
    /// The points.
    pub nodes: Vec<Node>,
    /// The lines.
    pub links: Vec<Link>,
}

/// A point of a network, drawn as a disc (or a lozenge, to hold a long label).
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    /// Across, where 1 is the side of a grid's square; a disc is 0.75 wide.
    pub x: f32,
    /// Down, in the same unit.
    pub y: f32,
    /// Its colour, label and ring.
    pub look: Square,
}

/// A line between two nodes.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    /// The indices of its ends.
    pub ends: [usize; 2],
    /// Its colour. Each class also has a dash pattern of its own.
    pub tone: Tone,
    /// Whether it is drawn thick, as a pair of a pairing is.
    pub strong: bool,
}
