//! The moves from a position.
//!
//! A move is made from top to bottom, and asks a [`Chooser`] wherever the player has a choice. Making it
//! again with other answers lists all the moves, or all that fit a move of a certificate.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::binders::{exists, groups, spread};
use super::sets::has_subsets;
use super::value::{Number, Value};
use super::{Interpreter, Position, Run, Stop, allowed, code_points, fit};
use crate::syntax::{Binder, Expression, Line, Node};
use crate::{MAX_CELLS, MAX_LISTED_SUBSETS, Played};

/// How far from 0 a choice without end is tried.
const WINDOW: i64 = 12;
/// The most memory for the positions of one list of moves.
const MOST_BYTES: usize = 128 << 20;

/// Moves, each with the position after it.
#[derive(Debug, Default)]
pub struct Moves {
    /// The moves that were found.
    pub found: Vec<(Played, Position)>,
    /// Whether there is no other.
    pub is_whole: bool,
}

/// Says which of so many options to try first.
type First<'c> = &'c mut dyn FnMut(usize) -> usize;

/// Runs through every sequence of choices, as an odometer does.
#[derive(Default)]
pub(super) struct Chooser<'c> {
    /// The only move that is of interest, if there is one.
    pub wanted: Option<&'c Played>,
    first: Option<First<'c>>,
    /// The move so far.
    pub played: Played,
    /// For each choice: how many options it has, the first one, and how many have been tried.
    wheels: Vec<(usize, usize, usize)>,
    depth: usize,
    has_left_out: bool,
}

impl Chooser<'_> {
    /// One of so many options.
    pub fn pick(&mut self, options: usize) -> Run<usize> {
        if options > 0 && self.depth == self.wheels.len() {
            let first = self.first.as_mut().map_or(0, |first| first(options));
            self.wheels.push((options, first, 0));
        }
        let &(options, first, tried) = self.wheels.get(self.depth).ok_or(Stop::NotAllowed)?;
        self.depth += 1;
        Ok((first + tried) % options)
    }

    /// Goes on to the next sequence, if there is one.
    fn advance(&mut self) -> bool {
        (self.played, self.depth) = (Played::default(), 0);
        while let Some((options, first, tried)) = self.wheels.pop() {
            if tried + 1 < options {
                self.wheels.push((options, first, tried + 1));
                return true;
            }
        }
        false
    }

    /// A number from `low` to `high`, which is `given` if a move is wanted.
    fn number(&mut self, given: Option<&i64>, low: Option<i64>, high: Option<i64>) -> Run<i64> {
        if self.wanted.is_some() {
            let range = low.unwrap_or(i64::MIN)..=high.unwrap_or(i64::MAX);
            return given.copied().filter(|given| range.contains(given)).ok_or(Stop::NotAllowed);
        }
        self.has_left_out |= high.is_none();
        let (low, high) = (i128::from(low.unwrap_or(-WINDOW)), i128::from(high.unwrap_or(WINDOW)));
        let options = i64::try_from((high - low + 1).max(0)).ok().and_then(|options| options.try_into().ok());
        (low + self.pick(options.ok_or(Stop::TooLarge)?)? as i128).try_into().map_err(|_| Stop::TooLarge)
    }

    /// The next number of `with`, which is below `options`.
    pub fn with(&mut self, options: i64) -> Run<i64> {
        let given = self.wanted.and_then(|wanted| wanted.with.get(self.played.with.len()));
        let number = self.number(given, Some(0), Some(options - 1))?;
        self.played.with.push(number);
        Ok(number)
    }

    /// The next number of `choose`.
    pub fn choose(&mut self, low: Option<i64>, high: Option<i64>) -> Run<i64> {
        let given = self.wanted.and_then(|wanted| wanted.choose.get(self.played.choose.len()));
        let number = self.number(given, low, high)?;
        self.played.choose.push(number);
        Ok(number)
    }

    /// The place of a value in a binder's list.
    fn among(&mut self, listed: &Listed<'_>) -> Run<usize> {
        let place = match self.wanted.and_then(|wanted| wanted.with.get(self.played.with.len()..)) {
            None => self.pick(listed.values.len())?,
            Some(rest) => {
                let fitting =
                    listed.lengths.iter().filter_map(|&length| listed.places.get(rest.get(..length)?));
                let fitting: BTreeSet<usize> = fitting.copied().collect();
                *fitting.iter().nth(self.pick(fitting.len())?).ok_or(Stop::NotAllowed)?
            }
        };
        self.played.with.extend(listed.keys.get(place).ok_or(Stop::NotAllowed)?);
        Ok(place)
    }
}

/// The values of a move's binder, and the numbers of `with` that name each.
pub(super) struct Listed<'a> {
    values: Vec<Value<'a>>,
    keys: Vec<Vec<i64>>,
    /// The first place of each key.
    places: FxHashMap<Vec<i64>, usize>,
    lengths: BTreeSet<usize>,
    /// How many names take a value together.
    names: usize,
}

impl<'a> Listed<'a> {
    /// `is_last` says that the move takes no other value after one of these.
    fn new(names: usize, values: Vec<Value<'a>>, is_last: bool) -> Self {
        let mut keys: Vec<Vec<i64>> = values.iter().map(|value| key(&spread(names, value))).collect();
        let first_places = |keys: &[Vec<i64>]| -> FxHashMap<Vec<i64>, usize> {
            keys.iter().enumerate().rev().map(|(place, key)| (key.clone(), place)).collect()
        };
        let mut places = first_places(&keys);
        let is_ambiguous = keys.iter().zip(&values).enumerate().any(|(place, (key, value))| {
            let earlier =
                places.get(key).filter(|&&first| first < place).and_then(|&first| values.get(first));
            earlier.is_some_and(|earlier| earlier != value || exists(value) != Ok(Number::constant(1)))
        });
        let lengths: BTreeSet<usize> = keys.iter().map(Vec::len).collect();
        let has_prefix = |key: &Vec<i64>| {
            lengths
                .range(..key.len())
                .any(|&length| key.get(..length).is_some_and(|start| places.contains_key(start)))
        };
        if is_ambiguous || (!is_last && keys.iter().any(has_prefix)) {
            keys = (0..values.len() as i64).map(|place| vec![place]).collect();
            places = first_places(&keys);
        }
        Self { lengths: keys.iter().map(Vec::len).collect(), values, keys, places, names }
    }
}

fn key(values: &[Value<'_>]) -> Vec<i64> {
    let counted = |items: Vec<i64>| [vec![items.len() as i64], items].concat();
    let each = values.iter().flat_map(|value| match value {
        Value::Number(number) if number.is_constant() => Vec::from_iter(number.defined().and_then(fit)),
        Value::Number(_) | Value::Contents => Vec::new(),
        Value::Cell(number) | Value::Array(number) => vec![*number as i64],
        Value::Text(text) => counted(code_points(text)),
        Value::Set(cells) => counted(cells.iter().map(|&cell| cell as i64).collect()),
        Value::Tuple(members) | Value::List(members) => key(members),
    });
    each.collect()
}

impl<'a> Interpreter<'a> {
    /// The position after a move of a certificate, if the move is allowed.
    pub fn play(&mut self, played: &Played) -> Run<Option<Position>> {
        let mut chooser = Chooser { wanted: Some(played), ..Chooser::default() };
        loop {
            match allowed(self.make_move(&mut chooser))? {
                Some(next) if chooser.played == *played => return Ok(Some(next)),
                _ if chooser.advance() => {}
                _ => return Ok(None),
            }
        }
    }

    /// The moves that about so many steps find. `first` says which of so many options to try first.
    pub fn moves(&mut self, steps: usize, first: &mut dyn FnMut(usize) -> usize) -> Run<Moves> {
        self.some_moves(steps, usize::MAX, first)
    }

    /// The same, until so many are found.
    pub fn some_moves(
        &mut self,
        steps: usize,
        most: usize,
        first: &mut dyn FnMut(usize) -> usize,
    ) -> Run<Moves> {
        let mut chooser = Chooser { first: Some(first), ..Chooser::default() };
        let (mut found, enough) = (Vec::new(), self.work.saturating_add(steps));
        let mut bytes = 0;
        while self.work <= enough && found.len() < most && bytes <= MOST_BYTES {
            match self.make_move(&mut chooser) {
                Ok(next) => {
                    bytes += next.bytes();
                    found.push((chooser.played.clone(), next));
                }
                Err(Stop::NotAllowed) => {}
                Err(Stop::TooLarge) => chooser.has_left_out = true,
                Err(stop) => return Err(stop),
            }
            if !chooser.advance() {
                return Ok(Moves { found, is_whole: !chooser.has_left_out });
            }
        }
        Ok(Moves { found, is_whole: false })
    }

    fn make_move(&mut self, chooser: &mut Chooser<'_>) -> Run<Position> {
        self.begin();
        self.spend(8)?;
        let lines = Rc::clone(&self.lines);
        let mut statements = lines.iter().filter_map(|stated| match &stated.line {
            Line::Move(binders, effects, _) => Some((binders, effects)),
            _ => None,
        });
        chooser.played.statement = match chooser.wanted {
            Some(wanted) => wanted.statement,
            None => chooser.pick(statements.clone().count())?,
        };
        let (binders, effects) = statements.nth(chooser.played.statement).ok_or(Stop::NotAllowed)?;
        effects.iter().try_for_each(|effect| self.pick_up(effect, binders, chooser))?;
        let mut route = vec![chooser.played.statement];
        for (later, binder) in (0..binders.each.len()).rev().zip(&binders.each) {
            if !self.choose_in_play(binder, chooser)? {
                self.choose_from_list(binder, later == 0, &mut route, chooser)?;
            }
        }
        if let Some(condition) = &binders.condition
            && !self.condition(condition)?.is_true()
        {
            return Err(Stop::NotAllowed);
        }
        let changes = self.changes(effects, chooser)?;
        let mut next = self.position.clone();
        self.spend((next.cells.len() + next.word.len() + next.bag.len()) / 16 + next.plane.len())?;
        changes.make(&mut next)?;
        // A fraction costs as much as many small numbers, and a long one as the square of its length.
        let large = next.cells.iter().chain(&next.bag).filter(|number| number.small().is_none());
        self.spend(large.map(|number| 1 + (number.bits() as usize / 16).pow(2)).sum())?;
        match self.after {
            Some((_, Some(most))) if next.moves >= most => return Err(Stop::NotAllowed),
            Some((least, most)) if most.is_some() || next.moves < least => next.moves += 1,
            _ => next.moves += i64::from(self.counts_moves),
        }
        Ok(next)
    }

    /// Binds names that run over the integers, a range that is not constant, or too many subsets to list.
    fn choose_in_play(&mut self, (names, over): &Binder<'a>, chooser: &mut Chooser<'_>) -> Run<bool> {
        let [Expression { text, node }] = over.as_slice() else { return Ok(false) };
        let (low, high) = match (node, *text, names.as_slice()) {
            (Node::Name, "int", _) if self.known(text).is_none() => (None, None),
            (Node::Name, "count", _) if self.known(text).is_none() => (Some(0), None),
            (Node::Range(low, high), ..) => match (self.number(low)?, self.number(high)?) {
                (low, high) if low.is_constant() && high.is_constant() => return Ok(false),
                (low, high) => {
                    (Some(fit(-&(-&low.defined()?).floor())?), Some(fit(high.defined()?.floor())?))
                }
            },
            (Node::Call("subsets", arguments), _, &[name]) => {
                return self.choose_subset(name, arguments, chooser);
            }
            _ => return Ok(false),
        };
        for name in names {
            self.bound.push((name, Value::Number(Number::varying(chooser.choose(low, high)?))));
        }
        Ok(true)
    }

    fn choose_subset(
        &mut self,
        name: &'a str,
        of: &[Expression<'a>],
        chooser: &mut Chooser<'_>,
    ) -> Run<bool> {
        let [whole, size] = of else { return Ok(false) };
        let (whole, size) = (self.value(whole)?, self.constant(size)?);
        let cells = self.cells(&[whole])?;
        if !has_subsets(cells.len(), size, MAX_LISTED_SUBSETS) {
            return Ok(false);
        }
        let mut subset = Vec::new();
        for (later, cell) in (0..cells.len() as i64).rev().zip(cells) {
            let missing = size - subset.len() as i64;
            if chooser.choose(Some((missing > later).into()), Some((missing > 0).into()))? == 1 {
                subset.push(cell);
            }
        }
        self.bound.push((name, Value::Set(subset.into())));
        Ok(true)
    }

    /// `route` is the statement and the place taken in each earlier list, which settle a constant list.
    fn choose_from_list(
        &mut self,
        (names, over): &Binder<'a>,
        is_last: bool,
        route: &mut Vec<usize>,
        chooser: &mut Chooser<'_>,
    ) -> Run<()> {
        let listed = if let Some(listed) = self.lists.get(route) {
            Rc::clone(listed)
        } else {
            let values = self.listed(names.len(), over, true)?;
            self.spend(8 * values.len())?;
            let is_constant =
                values.iter().all(|value| exists(value).is_ok_and(|exists| exists.is_constant()));
            let groups = groups(names, &values).len();
            let listed = Rc::new(Listed::new(names.len() / groups, values, is_last && groups == 1));
            if is_constant && self.remembered < 4 * MAX_CELLS {
                self.remembered += listed.values.len();
                self.lists.insert(route.clone(), Rc::clone(&listed));
            }
            listed
        };
        for names in names.chunks(listed.names) {
            let place = chooser.among(&listed)?;
            route.push(place);
            match listed.values.get(place) {
                Some(value) if exists(value)?.is_true() => {
                    self.bound.extend(names.iter().copied().zip(spread(names.len(), value)));
                }
                _ => return Err(Stop::NotAllowed),
            }
        }
        Ok(())
    }
}
