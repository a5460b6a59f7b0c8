//! A move, named by what it does.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Played, Player, Rewrite, Rule, Shape, State, System};

use crate::moves::names;
use crate::words::{list, number, some_of};

/// The most cells that one phrase names.
const MOST_CELLS: usize = 8;

/// A move that is allowed.
#[derive(Debug, Clone)]
pub struct Move {
    /// Its rule, by number.
    pub rule: usize,
    /// As a certificate has it.
    pub played: Played,
    /// Where it is made from.
    pub before: State,
    /// Where it leads.
    pub after: State,
}

impl Move {
    /// The move by a rule, if it is allowed.
    pub(super) fn by(system: &System, state: &[i64], rule: usize, choose: &[i64]) -> Option<Self> {
        let (own, mut after) = (system.rules.get(rule)?, State::new());
        let is_allowed = system.apply(own, state, choose, &mut after) == Ok(true);
        is_allowed.then(|| Self { rule, played: own.played(choose), before: state.to_vec(), after })
    }

    /// The move of a certificate, if it is allowed.
    pub(super) fn of(system: &System, state: &[i64], played: &Played) -> Option<Self> {
        let rules = system.rules.iter().enumerate();
        let mut named =
            rules.filter(|(_, rule)| (rule.statement, &rule.with) == (played.statement, &played.with));
        named.find_map(|(rule, _)| Self::by(system, state, rule, &played.choose))
    }

    /// What it does, as an order: "take 3 from stones".
    pub fn name(&self, system: &System) -> String {
        described(system, &self.before, &system.rules[self.rule], &self.played.choose).unwrap_or_default()
    }
}

/// Some of a player's moves, and whether those are all.
pub fn listed(system: &System, state: &[i64], player: Player, most: usize) -> (Vec<Move>, bool) {
    let mut moves = Vec::new();
    let is_whole = system.successors(state, &mut |rule, choose, after| {
        let own = &system.rules[rule];
        let made = || Move { rule, played: own.played(choose), before: state.to_vec(), after: after.clone() };
        moves.extend(system.is_open_to(own, player).then(made));
        moves.len() < most
    });
    (moves, is_whole)
}

/// Moves from the start, which are allowed.
pub(super) fn replayed(system: &System, moves: &[Played]) -> Vec<Move> {
    let step = |state: &mut State, played| {
        Move::of(system, state, played).inspect(|made| state.clone_from(&made.after))
    };
    moves.iter().scan(system.start.clone(), step).collect()
}

/// The indices of a cell, as they are written: none for a counter.
pub(super) fn indices(system: &System, cell: u32) -> Vec<i64> {
    match names::locate(system, cell) {
        Some((array, row, column)) if array.is_grid() => vec![row, column],
        Some((array, _, column)) if array.shape != Shape::Counter => vec![column],
        _ => Vec::new(),
    }
}

pub(super) fn place(indices: &[i64]) -> String {
    format!("[{}]", indices.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
}

/// Phrases, each with the things that it is said of, in the order that they are first met.
#[derive(Default)]
pub(super) struct Phrases(Vec<([String; 2], Vec<String>)>);

impl Phrases {
    /// Adds a thing, with the words before it and after it.
    pub fn add(&mut self, before: String, thing: String, after: String) {
        let words = [before, after];
        match self.0.iter_mut().take(MOST_CELLS).find(|(known, _)| *known == words) {
            Some((_, things)) => things.push(thing),
            None => self.0.push((words, vec![thing])),
        }
    }

    /// Takes come first, as they do on a table.
    pub fn each(mut self) -> Vec<String> {
        self.0.sort_by_key(|([before, _], _)| !before.starts_with("take"));
        self.0
            .into_iter()
            .map(|([before, after], things)| format!("{before} {}{after}", some_of(things, MOST_CELLS)))
            .collect()
    }
}

/// What a rule would do with these choices, whether or not it is allowed.
pub(super) fn described(system: &System, state: &[i64], rule: &Rule, choose: &[i64]) -> Option<String> {
    let locals = system.locals(&rule.guard, state, choose).ok()??;
    let (mut phrases, mut drawn) = (Phrases::default(), BTreeMap::new());
    for (cell, form) in &rule.updates {
        let (old, new, domain) =
            (state[*cell as usize], form.value(state, &locals).ok()?, system.cells[*cell as usize]);
        let (array, name) = (names::locate(system, *cell)?.0, names::cell(system, *cell));
        let stored = domain.store(new).unwrap_or(new);
        if array.shape == Shape::Layer {
            let symbol = drawn.entry(indices(system, *cell)).or_insert(system.symbols[0].to_string());
            if stored == 1 {
                symbol.clone_from(&array.name);
            }
        } else if form.coefficient(*cell) != 1 || domain.modulus.is_some() {
            phrases.add("set".to_owned(), name, format!(" to {}", number(stored)));
        } else if new != old {
            let (verb, link) = if new < old { ("take", "from") } else { ("add", "to") };
            phrases.add(format!("{verb} {} {link}", number(new.abs_diff(old))), name, String::new());
        }
    }
    if let (Some(Rewrite::Plane(pattern)), [top, left, ..]) = (&rule.rewrite, choose) {
        for &[down, across, _, new] in pattern.iter().filter(|[_, _, old, new]| old != new) {
            drawn.insert(
                vec![top.checked_add(down)?, left.checked_add(across)?],
                names::symbol(system, new).to_string(),
            );
        }
    }
    for (indices, symbol) in drawn {
        phrases.add(format!("put \"{symbol}\" on"), place(&indices), String::new());
    }
    let contents = match &rule.rewrite {
        Some(Rewrite::Bag { taken, put }) => {
            let put: Vec<i64> =
                put.iter().map(|form| form.value(state, &locals).ok()).collect::<Option<_>>()?;
            Some(match [&choose[..*taken], &put].map(|numbers| list(numbers.iter().map(number), "and")) {
                [taken, put] if put.is_empty() => format!("remove {taken}"),
                [taken, put] if taken.is_empty() => format!("put in {put}"),
                [taken, put] => format!("replace {taken} by {put}"),
            })
        }
        Some(Rewrite::Word { .. }) => {
            let mut after = State::new();
            if !system.apply(rule, state, choose, &mut after).ok()? {
                return None;
            }
            Some(format!("make the word {}", names::contents(system, system.contents(&after))))
        }
        _ => None,
    };
    let all: Vec<String> = contents.into_iter().chain(phrases.each()).collect();
    Some(if all.is_empty() { "pass".to_owned() } else { some_of(all, MOST_CELLS) })
}
