//! Pictures of a strategy: the winning and losing cells, the pairs, or the first moves of a game.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use impasse_puzzle::moves::{Array, Player, System};
use impasse_puzzle::play::{Length, Losing, Pairing, Proof, Puzzle};

use super::reasoning::Reasoning;
use super::strategy::Strategy;
use crate::moves::{names, picture};
use crate::scene::{Grid, Square, Tone};
use crate::{Medium, Scene};

pub(super) fn figure(puzzle: &Puzzle, strategy: &Strategy<'_>, medium: Medium) -> Option<Scene> {
    let (reasoning, start) = (Reasoning::new(puzzle.system(), strategy.proof), puzzle.position());
    let first = if strategy.winner == puzzle.mover() { strategy.reply(start, None) } else { None };
    let in_binary = |scene: Scene| {
        let scene = reasoning.binary(scene, "In binary", start);
        first.iter().fold(scene, |scene, first| reasoning.binary(scene, "After the first move", &first.after))
    };
    let scene = match strategy.proof {
        Proof::Nim(_) | Proof::HeapNim { .. } => Some(in_binary(Scene::default())),
        Proof::Grundy { .. } => Some(in_binary(reasoning.values(Scene::default()))),
        Proof::Pairing(pairing) => pairs(puzzle, strategy, pairing, medium),
        Proof::Length(length) if let Some(array) = reasoning.weighted(&length.rank) => {
            let weights = array.cells().map(|cell| Square::new(Tone::Light, length.rank.0.coefficient(cell)));
            let (grid, part) = picture::of_array(array, &Vec::from_iter(weights), medium);
            Some(Scene::default().panel(format!("Weights{part}"), grid))
        }
        _ => outcomes(puzzle, strategy).or_else(|| first_moves(puzzle, strategy, medium)),
    };
    scene.filter(|scene| !scene.panels.is_empty())
}

/// The values of a cell that are drawn: so many, from the end that play goes to.
fn window(puzzle: &Puzzle, proof: &Proof, cell: u32, most: i64) -> Option<RangeInclusive<i64>> {
    let (start, span) = (puzzle.position()[cell as usize], puzzle.system().cells[cell as usize].span);
    let (low, high) = match proof {
        Proof::Table(table) if !table.packed => {
            let values = || table.losing.iter().map(|state| state[cell as usize]).chain([start]);
            let low = values().min()?;
            (span.low.filter(|floor| low.abs_diff(*floor) < 4).unwrap_or(low), values().max()?)
        }
        Proof::Losing(Losing { rank, .. }) | Proof::Length(Length { rank, .. }) => {
            let (times, left) = (rank.0.coefficient(cell), rank.0.value(puzzle.position(), &[]).ok()?);
            let end = start.checked_sub(left.checked_div(times)?)?;
            let end = end.clamp(span.low.unwrap_or(end.min(start)), span.high.unwrap_or(end.max(start)));
            (start.min(end), start.max(end))
        }
        _ => return None,
    };
    Some(if low == start && high > start {
        low.max(high.saturating_sub(most - 1))..=high
    } else {
        low..=high.min(low.saturating_add(most - 1))
    })
}

/// A strip or a grid of winning and losing cells, for an impartial game on one or two counters.
fn outcomes(puzzle: &Puzzle, strategy: &Strategy<'_>) -> Option<Scene> {
    const ACROSS: i64 = 10;
    let (system, start) = (puzzle.system(), puzzle.position());
    let cells: BTreeSet<u32> =
        system.rules.iter().flat_map(|rule| &rule.updates).map(|&(cell, _)| cell).collect();
    let cells = Vec::from_iter(cells);
    if !system.is_impartial() || system.has_contents() {
        return None;
    }
    let square = |values: &[i64]| {
        let mut state = start.clone();
        cells.iter().zip(values).for_each(|(&cell, &value)| state[cell as usize] = value);
        if let Proof::Losing(Losing { invariant, .. }) | Proof::Length(Length { invariant, .. }) =
            strategy.proof
            && !invariant.holds(&state).ok()?
        {
            return None;
        }
        let square = if strategy.is_losing(&state)? {
            Square::new(Tone::Accent, "L")
        } else {
            Square::new(Tone::Light, "W")
        };
        Some(square.ringed(state == *start))
    };
    let (title, grid) = match cells[..] {
        [cell] => {
            let values = window(puzzle, strategy.proof, cell, 120)?;
            let first = values.start().checked_sub(values.start().rem_euclid(ACROSS))?;
            let rows = (values.end() - first) / ACROSS + 1;
            let mut grid = Grid::from_fn(rows as u32, ACROSS as u32, |place| {
                let value = first.checked_add(i64::from(place.row) * ACROSS + i64::from(place.column))?;
                values.contains(&value).then(|| square(&[value]))?
            });
            grid.row_labels = (0..rows).map(|row| format!("{} +", first + row * ACROSS)).collect();
            grid.column_labels = (0..ACROSS).map(|column| column.to_string()).collect();
            (format!("Each value of {}", names::cell(system, cell)), grid)
        }
        [across, up] => {
            let [columns, rows] =
                [across, up].map(|cell| window(puzzle, strategy.proof, cell, 16).map(Vec::from_iter));
            let (columns, rows): (Vec<i64>, Vec<i64>) = (columns?, rows?.into_iter().rev().collect());
            let mut grid = Grid::from_fn(rows.len() as u32, columns.len() as u32, |place| {
                square(&[columns[place.column as usize], rows[place.row as usize]])
            });
            (grid.row_labels, grid.column_labels) =
                (rows.iter().map(i64::to_string).collect(), columns.iter().map(i64::to_string).collect());
            (format!("{} across, {} up", names::cell(system, across), names::cell(system, up)), grid)
        }
        _ => return None,
    };
    let has_start = grid.squares.iter().flatten().any(|square| square.ringed);
    let scene = Scene::default().panel(title, grid).key(Tone::Accent, "L", "the player to move loses").key(
        Tone::Light,
        "W",
        "the player to move wins",
    );
    Some(if has_start { scene.ring_key("the start") } else { scene })
}

/// The one board or array that play is on, with what each of its places shows.
fn board<'a>(system: &'a System, state: &[i64]) -> Option<(&'a Array, Vec<Square>)> {
    let shown = |label: String, is_empty: bool| {
        if is_empty { Square::toned(Tone::Light) } else { Square::new(Tone::Muted, label) }
    };
    if let Some(layer) = system.layers().next() {
        return Some((
            layer,
            system
                .drawn(state)
                .into_iter()
                .map(|symbol| shown(system.symbols[symbol].to_string(), symbol == 0))
                .collect(),
        ));
    }
    let array = system.only_array()?;
    Some((
        array,
        array
            .cells()
            .map(|cell| state[cell as usize])
            .map(|value| shown(value.to_string(), value == 0))
            .collect(),
    ))
}

fn pairs(puzzle: &Puzzle, strategy: &Strategy<'_>, pairing: &Pairing, medium: Medium) -> Option<Scene> {
    let (array, mut squares) = board(puzzle.system(), puzzle.position())?;
    let places: Vec<(i64, i64, u32)> = strategy.walk.as_ref()?.array.located().collect();
    let touch = |pair: &[u32; 2]| {
        let [one, other] = pair.map(|place| places.get(place as usize));
        one.zip(other).is_some_and(|(one, other)| one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1)
    };
    let are_dominoes = array.rows() > 1 && pairing.pairs.iter().all(touch);
    for (number, pair) in (1..).zip(&pairing.pairs) {
        let tone = Tone::Tint((number % 8) as u8);
        for &place in pair {
            *squares.get_mut(place as usize)? =
                if are_dominoes { Square::toned(tone).in_group(number) } else { Square::new(tone, number) };
        }
    }
    if let Some(opening) = pairing.opening {
        squares[opening as usize] = Square::new(Tone::Accent, "*");
    }
    let (grid, part) = picture::of_array(array, &squares, medium);
    let scene = Scene::default().panel(format!("The pairs{part}"), grid);
    Some(if pairing.opening.is_some() { scene.key(Tone::Accent, "*", "the first move") } else { scene })
}

/// The first moves of a game on a board, numbered, for as long as each is made on fresh places.
fn first_moves(puzzle: &Puzzle, strategy: &Strategy<'_>, medium: Medium) -> Option<Scene> {
    let system = puzzle.system();
    let (array, mut squares) = board(system, puzzle.position())?;
    let tone = |player: Player| Tone::Class(if player == Player::First { 5 } else { 2 });
    let length = if strategy.winner == puzzle.mover() { 7 } else { 6 };
    let mut used = BTreeSet::new();
    for (number, (player, made)) in (1..).zip(strategy.sample(length)) {
        let ((_, before), (_, after)) = (board(system, &made.before)?, board(system, &made.after)?);
        let changed: Vec<usize> = (0..squares.len()).filter(|&place| before[place] != after[place]).collect();
        if !changed.iter().all(|&place| used.insert(place)) {
            return None;
        }
        changed
            .into_iter()
            .for_each(|place| squares[place] = Square::new(tone(player), number).in_group(number));
    }
    let (grid, part) = picture::of_array(array, &squares, medium);
    let scene = Scene::default().panel(format!("The first moves of a game{part}"), grid);
    let keyed = |scene: Scene, (number, player): (u32, Player)| {
        scene.key(tone(player), number.to_string(), format!("by {}", super::player(player)))
    };
    (!used.is_empty())
        .then(|| [(1, puzzle.mover()), (2, puzzle.mover().other())].into_iter().fold(scene, keyed))
}
