//! Lists of vertices as users type them: moves, and openings.

use impasse_puzzle::Invalid;
use impasse_puzzle::game::{Arena, Name, Position, Vertex};

use crate::board::read_cell;
use crate::table::{Separator, Table};
use crate::{InputError, Source, nearest};

/// The most names in a list: every opening of the largest game whose moves are listed.
const MAX_NAMES: usize = 10_000_000;

/// Reads a list of moves and plays them. After an error the position is as it was.
pub fn read_moves(position: &mut Position<'_>, list: &Source) -> Result<Vec<Vertex>, InputError> {
    read(position, list, Position::play_all)
}

/// Reads a list of openings, and allows only those.
pub fn read_openings(position: &mut Position<'_>, list: &Source) -> Result<Vec<Vertex>, InputError> {
    read(position, list, Position::allow_only)
}

/// Reads names apart by lines, commas or spaces, and places any fault that `apply` finds in them.
fn read<'a>(
    position: &mut Position<'a>,
    list: &Source,
    apply: impl FnOnce(&mut Position<'a>, &[Vertex]) -> Result<(), (usize, Invalid)>,
) -> Result<Vec<Vertex>, InputError> {
    let (mut places, mut vertices) = (Vec::new(), Vec::new());
    let is_name = |text: &str| position.arena().find(&text.into()).is_some();
    let mut table = Table::new(list, Separator::Space);
    for line in list.lines() {
        let separator = match Separator::of([line.text]) {
            _ if is_name(line.text) && line.text.contains([' ', '\t']) => Separator::Mark(b'\n'),
            _ if line.text.split(' ').all(is_name) => Separator::Space,
            separator => separator,
        };
        if separator != table.separator() {
            table = Table::new(list, separator);
        }
        for field in table.fields(line.text) {
            if vertices.len() == MAX_NAMES {
                return Err(list.error(format!("the list is past the limit of {MAX_NAMES} names")));
            }
            let field = field?;
            if !field.text.is_empty() {
                vertices.push(read_vertex(position.arena(), list, field.place, &field.text)?);
                places.push(field.place);
            }
        }
    }
    apply(position, &vertices)
        .map_err(|(index, error)| list.place(places.get(index).unwrap_or(&list.text()), error))?;
    Ok(vertices)
}

/// The vertex that a user means by `word`, which stands at `place` in `source`.
fn read_vertex(arena: &Arena, source: &Source, place: &str, word: &str) -> Result<Vertex, InputError> {
    match arena {
        Arena::Numbers(numbers) => {
            word.parse::<u64>().ok().and_then(|at| arena.find(&at.into())).ok_or_else(|| {
                source
                    .error_at(place, format!("`{word}` is not a number of this game"))
                    .help(format!("the numbers run from 1 to {}", numbers.n))
            })
        }
        Arena::Graph(graph) => arena.find(&word.into()).ok_or_else(|| {
            const COMPARED: usize = 1000;
            let names: Vec<String> = graph.names().iter().take(COMPARED).map(Name::to_string).collect();
            let help = match nearest(word, names.iter().map(String::as_str)) {
                Some(name) if word.chars().count() > 1 || name.eq_ignore_ascii_case(word) => {
                    format!("the nearest name is `{name}`")
                }
                _ => "spell it as the graph file does".to_owned(),
            };
            source.error_at(place, format!("the graph has no vertex `{word}`")).help(help)
        }),
        Arena::Board(board, _) => {
            let place = board.index(read_cell(board, source, place.trim_matches('"'))?);
            Ok(Vertex(place.expect("a cell that was read is on the board") as u64))
        }
    }
}
