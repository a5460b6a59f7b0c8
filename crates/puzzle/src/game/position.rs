//! How far a game has come, and which moves are legal there.

use std::collections::BTreeSet;

use super::{Arena, Name, Puzzle, Rule, Vertex};
use crate::Invalid;

/// A game after some legal moves.
#[derive(Debug, Clone)]
pub struct Position<'a> {
    arena: &'a Arena,
    allowed: Option<BTreeSet<Vertex>>,
    played: Vec<Vertex>,
    visited: BTreeSet<Vertex>,
}

impl<'a> Position<'a> {
    /// The position that a puzzle asks about, if its openings and its moves so far are legal.
    pub fn of(puzzle: &'a Puzzle) -> Result<Self, Invalid> {
        let arena = &puzzle.arena;
        let find_all = |names: &[Name]| -> Result<Vec<Vertex>, Invalid> {
            let missing = |name| Invalid::new(format!("`{name}` is not a vertex of the game"));
            names.iter().map(|name| arena.find(name).ok_or_else(|| missing(name))).collect()
        };
        let mut position = Self { arena, allowed: None, played: Vec::new(), visited: BTreeSet::new() };
        if let Some(names) = &puzzle.allowed {
            position.allow_only(&find_all(names)?).map_err(|(_, error)| error)?;
        }
        position.play_all(&find_all(&puzzle.after)?).map_err(|(_, error)| error)?;
        Ok(position)
    }

    /// Where the game is played.
    pub fn arena(&self) -> &'a Arena {
        self.arena
    }

    /// The moves so far.
    pub fn played(&self) -> &[Vertex] {
        &self.played
    }

    /// The only openings that are allowed, where the question narrows them.
    pub fn allowed(&self) -> Option<&BTreeSet<Vertex>> {
        self.allowed.as_ref()
    }

    /// Whether a vertex has been played.
    pub fn is_visited(&self, vertex: Vertex) -> bool {
        self.visited.contains(&vertex)
    }

    /// Whether the game may be opened on a vertex.
    pub fn may_open(&self, vertex: Vertex) -> bool {
        (!matches!(self.arena, Arena::Numbers(_)) || vertex.0.is_multiple_of(2))
            && self.allowed.as_ref().is_none_or(|allowed| allowed.contains(&vertex))
    }

    /// Whether the player to move may play a vertex. On a graph or a board this reads every edge.
    pub fn is_legal(&self, vertex: Vertex) -> bool {
        match self.played.last() {
            Some(&last) => !self.is_visited(vertex) && self.arena.first_leap(&[last, vertex]).is_none(),
            None => self.may_open(vertex),
        }
    }

    /// The legal moves in order, in an arena whose moves can be listed. This reads every edge.
    pub fn moves(&self) -> Vec<Vertex> {
        let Some(&last) = self.played.last() else {
            return self.arena.vertices().filter(|&vertex| self.may_open(vertex)).collect();
        };
        let mut moves = Vec::new();
        self.arena.for_each_edge(|one, other| match [one, other].map(Vertex::from) {
            [from, to] | [to, from] if from == last && !self.is_visited(to) => moves.push(to),
            _ => {}
        });
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Plays a move that is known to be legal.
    pub fn play(&mut self, vertex: Vertex) {
        self.played.push(vertex);
        self.visited.insert(vertex);
    }

    /// Allows only these openings, or gives the index of one that the rules forbid.
    pub fn allow_only(&mut self, openings: &[Vertex]) -> Result<(), (usize, Invalid)> {
        if openings.is_empty() {
            return Err((0, Invalid::new("no opening is allowed").help("name at least one")));
        }
        for (index, &opening) in openings.iter().enumerate() {
            self.open(opening).map_err(|error| (index, error))?;
        }
        self.allowed = Some(openings.iter().copied().collect());
        Ok(())
    }

    fn open(&self, vertex: Vertex) -> Result<(), Invalid> {
        if self.may_open(vertex) {
            return Ok(());
        }
        let help = match self.allowed {
            Some(_) => "it is not among the allowed openings",
            None => "the opening is an even number",
        };
        Err(Invalid::new(format!("the game cannot open with {}", self.arena.name(vertex))).help(help))
    }

    /// Plays the moves, or gives the index of an illegal one and plays none.
    pub fn play_all(&mut self, moves: &[Vertex]) -> Result<(), (usize, Invalid)> {
        if let (None, Some(&opening)) = (self.played.last(), moves.first()) {
            self.open(opening).map_err(|error| (0, error))?;
        }
        let walk: Vec<Vertex> = self.played.last().into_iter().chain(moves).copied().collect();
        let leap = self.arena.first_leap(&walk).map(|index| index - (walk.len() - moves.len()));
        let mut next = self.clone();
        for (index, &vertex) in moves.iter().enumerate() {
            let name = self.arena.name(vertex);
            if next.is_visited(vertex) {
                let error = Invalid::new(format!("{name} has been played already"));
                return Err((index, error.help("nothing may be played twice")));
            }
            if leap == Some(index)
                && let Some(&last) = next.played.last()
            {
                let error = Invalid::new(format!("{name} cannot follow {}", self.arena.name(last)));
                return Err((index, error.help(self.how_to_move())));
            }
            next.play(vertex);
        }
        *self = next;
        Ok(())
    }

    fn how_to_move(&self) -> String {
        match self.arena {
            Arena::Numbers(numbers) if numbers.rule == Rule::Blackboard => {
                "a move multiplies or divides the last number by a prime".to_owned()
            }
            Arena::Numbers(_) => "a move is a multiple or a divisor of the last number".to_owned(),
            Arena::Graph(_) => "a move goes along an edge".to_owned(),
            Arena::Board(_, piece) => format!("the piece moves as a {piece}"),
        }
    }
}
