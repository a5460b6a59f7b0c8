//! What the cells of an encoding are to a reader: arrays that can be drawn, and single counts with names.

use impasse_puzzle::moves::{Array, Encoding, Shape, System};

use super::names;
use crate::scene::Square;

/// An array of the puzzle or of its encoding.
pub(super) struct Field {
    pub array: Array,
    /// "sum(a)".
    pub total: String,
    /// What is added up, to be followed by "the cells marked A".
    pub adding: String,
    /// What a weight is counted for.
    pub weighing: String,
    /// Whether the picture repeats over an unbounded board.
    pub repeats: bool,
}

pub(super) fn fields(system: &System, encoding: Option<Encoding>) -> Vec<Field> {
    let symbolic = |array: Array, repeats: bool| Field {
        total: format!("count(\"{}\")", array.name),
        adding: format!("the number of \"{}\" on", array.name),
        weighing: format!("the total weight of the cells that show \"{}\"", array.name),
        array,
        repeats,
    };
    let own =
        system.arrays.iter().filter(|array| array.shape != Shape::Counter).cloned().map(|array| match array
            .shape
        {
            Shape::Layer => symbolic(array, false),
            _ => Field {
                total: format!("sum({})", array.name),
                adding: match system.cells.get(array.numbers().start as usize).map(|domain| domain.modulus) {
                    Some(Some(2)) => format!("how many have {} = 1 among", array.name),
                    _ => format!("the sum of {} over", array.name),
                },
                weighing: format!("the sum of each cell of {} times its weight", array.name),
                array,
                repeats: false,
            },
        });
    let mut fields: Vec<Field> = own.collect();
    let first = system.cells.len() as u32;
    match (encoding, system.main_array()) {
        (Some(Encoding::Torus { period }), _) => {
            fields.extend((0..).zip(&system.symbols[1..]).map(|(layer, symbol)| {
                let places =
                    (0..period * period).map(|place| Some(first + layer * period * period + place)).collect();
                symbolic(
                    Array { name: symbol.to_string(), shape: Shape::Layer, columns: period as usize, places },
                    true,
                )
            }))
        }
        (Some(Encoding::Token { token } | Encoding::Sign { token: Some(token) }), Some(array)) => {
            let mut cells = first..;
            let places = array.places.iter().map(|place| place.and_then(|_| cells.next())).collect();
            fields.push(Field {
                array: Array { shape: Shape::Layer, places, ..array.clone() },
                total: format!("count({} = {token})", array.name),
                adding: format!("how often {token} is on"),
                weighing: format!("the total weight of the cells that hold {token}"),
                repeats: false,
            });
        }
        _ => {}
    }
    fields
}

/// The name of a cell that is in no field, and what that name means if it needs saying.
pub(super) fn loose(
    system: &System,
    encoding: Option<Encoding>,
    cell: usize,
) -> (String, Option<&'static str>) {
    let (Some(added), Some(encoding)) = (cell.checked_sub(system.cells.len()), encoding) else {
        let is_clock = system.clock.is_some_and(|clock| clock.cell as usize == cell);
        return (
            names::cell(system, cell as u32),
            is_clock.then_some("Let moves be the number of moves made so far."),
        );
    };
    match encoding {
        Encoding::Letters => (format!("count(\"{}\")", system.symbols[added]), None),
        Encoding::Totals => {
            let meanings = [
                ("size", "Let size be how many numbers the bag holds."),
                ("sum", "Let sum be the sum of the numbers in the bag."),
                ("squares", "Let squares be the sum of the squares of the numbers in the bag."),
            ];
            (meanings[added].0.to_owned(), Some(meanings[added].1))
        }
        Encoding::Residues { modulus } => (
            format!("count({added} mod {modulus})"),
            Some("Let count(r mod m) be how many numbers in the bag leave r when divided by m."),
        ),
        Encoding::Products => {
            let (one, other) = Encoding::factors(system.cells.len()).nth(added).unwrap_or_default();
            let name = names::cell(system, one);
            (
                if one == other {
                    format!("{name}^2")
                } else {
                    format!("{name}*{}", names::cell(system, other))
                },
                None,
            )
        }
        Encoding::Neighbours => {
            let array = system.main_array();
            let span = array
                .and_then(|array| array.cells().next())
                .map(|cell| system.cells[cell as usize].span)
                .unwrap_or_default();
            let values = span.width().unwrap_or(0) + 1;
            let value = |class: i64| match array.map(|array| array.shape) {
                Some(Shape::Layer) => format!("\"{}\"", system.symbols[class as usize]),
                _ => (span.low.unwrap_or(0) + class).to_string(),
            };
            let meaning = if array.is_some_and(|array| array.rows() > 1) {
                "Let pairs(u, v) be how often a cell that holds u has v just right of it or just below it."
            } else {
                "Let pairs(u, v) be how often a cell that holds u is followed by one that holds v."
            };
            match (added as i64 / values, added as i64 % values) {
                (0, class) => {
                    (format!("count({})", value(class)), Some("Let count(v) be how many cells hold v."))
                }
                (first, second) => (format!("pairs({}, {})", value(first - 1), value(second)), Some(meaning)),
            }
        }
        _ => (
            "inversions".to_owned(),
            Some("Let inversions be the number of pairs of tokens in which the larger comes first."),
        ),
    }
}

impl Field {
    /// The shape that is drawn: two periods each way, where the picture repeats.
    pub fn shown(&self) -> Array {
        let times = if self.repeats { 2 } else { 1 };
        Array {
            columns: times * self.array.columns,
            places: self.array.places.repeat(times * times),
            ..self.array.clone()
        }
    }

    pub fn repeated(&self, squares: Vec<Square>) -> Vec<Square> {
        let rows = squares.chunks(self.array.columns);
        if self.repeats {
            rows.clone().chain(rows).flat_map(|row| [row, row].concat()).collect()
        } else {
            squares
        }
    }
}
