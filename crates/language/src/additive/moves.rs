//! The binders and effects of a move that only adds.

use super::reader::{Bound, Reader};
use super::{Addition, Layout, Predicate, Spot, combinations};
use crate::Form;
use crate::syntax::{Action, Binders, Effect, Expression, Node};

/// The most kinds of move that one statement expands to, and the most binders that are left in one.
const MOST_KINDS: usize = 64;
const MOST_BINDERS: usize = 4;
/// The longest side of a block, and the most that a move adds to a cell.
const LONGEST: i64 = 12;
const GREATEST: i64 = 1_000_000;

type Places = Vec<(Vec<Option<Form>>, bool)>;

impl<'a> Reader<'a> {
    /// The kinds of move of a statement.
    pub fn additions(
        &self,
        statement: usize,
        binders: &Binders<'a>,
        effects: &[Effect<'a>],
    ) -> Option<Vec<Addition>> {
        let mut first = self.clone();
        match (effects, self.layout) {
            ([Effect { action: Action::Exchange { take, .. }, .. }], Layout::Bag) => {
                for name in take.iter().filter(|item| matches!(item.node, Node::Name)).map(|item| item.text) {
                    if first.known(name).is_none()
                        && !binders.each.iter().any(|(names, _)| names.contains(&name))
                    {
                        let number = first.choose(name, None)?;
                        first.names.push((name, Bound::Number(number)));
                    }
                }
            }
            (_, Layout::Bag) => return None,
            _ => {}
        }
        let mut additions = Vec::new();
        for mut reader in first.bound(binders)? {
            let condition = binders.condition.as_ref().map(|condition| reader.predicate(condition));
            let is_guarded = matches!(condition, Some(None));
            reader.allowed.extend(condition.flatten());
            let ways =
                effects.iter().map(|effect| reader.effect(&effect.action)).collect::<Option<Vec<_>>>()?;
            if ways.iter().filter(|ways| ways.len() > 1).count() > 2 {
                return None;
            }
            for way in combinations(ways) {
                let (cases, spots): (Vec<Vec<Predicate>>, Vec<Vec<Spot>>) = way.into_iter().unzip();
                let spots = spots.concat();
                let on_array =
                    spots.iter().filter(|spot| !spot.is_optional).map(|spot| reader.contains(&spot.place));
                let allowed =
                    [reader.allowed.clone(), cases.concat(), on_array.collect::<Option<_>>()?].concat();
                // What a cell that wraps holds is not the sum of what it was given.
                let is_guarded =
                    is_guarded || (self.domain.modulus.is_some() && spots.iter().any(|spot| spot.need > 0));
                let binders = reader.binders.clone();
                additions.push(Addition {
                    statement,
                    binders,
                    allowed: Predicate::All(allowed),
                    is_guarded,
                    spots,
                });
            }
        }
        let is_small = |addition: &Addition| addition.spots.iter().all(|spot| spot.add.abs() <= GREATEST);
        (additions.len() <= MOST_KINDS && additions.iter().all(is_small)).then_some(additions)
    }

    /// That a place is on the array.
    fn contains(&self, place: &[Option<Form>]) -> Option<Predicate> {
        if self.layout != Layout::Bounded {
            return Some(Predicate::All(Vec::new()));
        }
        let indices = place.iter().zip(&self.sides);
        let within = indices.filter_map(|(index, side)| Some((index.as_ref()?, side)));
        let each = within.map(|(index, side)| Predicate::between(&Form::default(), index, &side.less(1)?));
        each.collect::<Result<_, _>>().ok().map(Predicate::All)
    }

    /// A reader for each value of the binders that are expanded.
    pub fn bound(&self, binders: &Binders<'a>) -> Option<Vec<Self>> {
        let mut readers = vec![self.clone()];
        for (names, over) in &binders.each {
            let mut further = Vec::new();
            for reader in &readers {
                further.extend(reader.bind(names, over)?);
                if further.len() > MOST_KINDS {
                    return None;
                }
            }
            readers = further;
            if !readers.iter().all(|reader| reader.binders.len() <= MOST_BINDERS) {
                return None;
            }
        }
        Some(readers)
    }

    fn bind(&self, names: &[&'a str], over: &[Expression<'a>]) -> Option<Vec<Self>> {
        let named = |(mut reader, values): (Self, Vec<Bound>)| {
            if values.len() != names.len() {
                return None;
            }
            reader.names.extend(names.iter().copied().zip(values));
            Some(reader)
        };
        let mut options = Vec::new();
        for part in over {
            options.extend(self.values(names, part, over.len() == 1)?);
        }
        options.into_iter().map(named).collect()
    }

    /// What one part of a binder gives its names.
    fn values(
        &self,
        names: &[&'a str],
        part: &Expression<'a>,
        is_alone: bool,
    ) -> Option<Vec<(Self, Vec<Bound>)>> {
        let given = |values: Vec<Bound>| (self.clone(), values);
        let ranging = |ends: Vec<[Form; 2]>| {
            let mut reader = self.clone();
            if ends.len() != names.len() || (!is_alone && names.len() != 1) {
                return None;
            }
            let each =
                names.iter().zip(ends).map(|(name, ends)| reader.choose(name, Some(ends)).map(Bound::Number));
            let values = each.collect::<Option<_>>()?;
            Some(vec![(reader, values)])
        };
        match &part.node {
            Node::Name if self.is_array(part.text) && is_alone => {
                let axes =
                    self.sides.iter().cycle().take(if self.sides.len() == 1 { names.len() } else { 2 });
                ranging(axes.map(|side| Some([Form::default(), side.less(1).ok()?])).collect::<Option<_>>()?)
            }
            Node::Range(low, high) => match (self.constant(low), self.constant(high), names) {
                (Some(low), Some(high), [_]) if high.saturating_sub(low) < 8 => {
                    Some((low..=high).map(|value| given(vec![Bound::Number(Form::number(value))])).collect())
                }
                _ => ranging(vec![[self.number(low)?, self.number(high)?]; names.len()]),
            },
            Node::List(items) => {
                items.iter().map(|item| Some(given(vec![Bound::Number(self.number(item)?)]))).collect()
            }
            Node::Tuple(members) if names.len() > 1 => {
                let values = members.iter().map(|member| self.number(member).map(Bound::Number));
                Some(vec![given(values.collect::<Option<_>>()?)])
            }
            Node::Call("neighbours" | "neighbors", _) if is_alone => {
                let one = |(place, _): (Vec<Option<Form>>, bool)| {
                    let mut reader = self.clone();
                    reader.allowed.push(self.contains(&place)?);
                    Some((reader, vec![Bound::Set(vec![(place, false)])]))
                };
                self.places(part)?.into_iter().map(one).collect()
            }
            Node::Call(family, arguments) => {
                let sets = self.family(family, arguments)?;
                Some(sets.into_iter().map(|(reader, set)| (reader, vec![Bound::Set(set)])).collect())
            }
            _ => Some(vec![given(vec![Bound::Number(self.number(part)?)])]),
        }
    }

    fn family(&self, family: &str, arguments: &[Expression<'a>]) -> Option<Vec<(Self, Places)>> {
        let (array, numbers) = arguments.split_first()?;
        if !self.is_array(array.text) {
            return None;
        }
        let number = |number| self.constant(number).filter(|number| (1..=LONGEST).contains(number));
        let numbers = numbers.iter().map(number).collect::<Option<Vec<i64>>>()?;
        let sets = match (family, numbers.as_slice(), self.sides.as_slice()) {
            ("rows" | "columns", [], [rows, columns]) => {
                let (mut reader, is_row) = (self.clone(), family == "rows");
                let (name, side) = if is_row { ("r", rows) } else { ("c", columns) };
                let line = reader.choose(name, Some([Form::default(), side.less(1).ok()?]));
                vec![(reader, vec![(if is_row { vec![line, None] } else { vec![None, line] }, false)])]
            }
            ("blocks", &[side], [_, _]) => vec![self.block(&[side, side])?],
            ("blocks", &[height, width], [_, _]) => vec![self.block(&[height, width])?],
            ("runs", &[length], [_]) => vec![self.block(&[length])?],
            ("runs", &[length], [_, _]) => vec![self.block(&[1, length])?, self.block(&[length, 1])?],
            ("crosses", [], sides) => {
                let (reader, mut set) = self.block(&vec![1; sides.len()])?;
                let centre = set.first()?.0.iter().cloned().collect::<Option<Vec<Form>>>()?;
                set.extend(around(&centre)?);
                vec![(reader, set)]
            }
            ("subsets", &[size], [side]) => {
                let (mut reader, mut low, mut set) = (self.clone(), Form::default(), Vec::new());
                for name in ["i", "j", "k", "l"].get(..usize::try_from(size).ok()?)? {
                    let index = reader.choose(name, Some([low, side.less(1).ok()?]))?;
                    low = index.less(-1).ok()?;
                    set.push((vec![Some(index)], false));
                }
                vec![(reader, set)]
            }
            _ => return None,
        };
        Some(sets)
    }

    /// A block of cells, with binders for its first corner.
    fn block(&self, lengths: &[i64]) -> Option<(Self, Places)> {
        let (mut reader, mut axes) = (self.clone(), Vec::new());
        let names: &[&str] = if lengths.len() == 1 { &["i"] } else { &["r", "c"] };
        for ((&length, side), name) in lengths.iter().zip(&self.sides).zip(names) {
            reader.allowed.push(Predicate::NotNegative(side.less(length).ok()?));
            let last = side.less(if self.layout == Layout::Ring { 1 } else { length }).ok()?;
            let first = reader.choose(name, Some([Form::default(), last]))?;
            axes.push((0..length).map(|step| first.less(-step).ok().map(Some)).collect::<Option<Vec<_>>>()?);
        }
        Some((reader, combinations(axes).into_iter().map(|place| (place, false)).collect()))
    }

    /// The cells that an effect names.
    fn places(&self, written: &Expression<'a>) -> Option<Places> {
        match &written.node {
            Node::Name if self.is_array(written.text) => Some(vec![(vec![None; self.sides.len()], false)]),
            Node::Name if let Some(Bound::Set(places)) = self.known(written.text) => Some(places.clone()),
            Node::Call("neighbours" | "neighbors", arguments) => {
                let (array, centre) = arguments.split_first()?;
                if !self.is_array(array.text) || centre.len() != self.sides.len() {
                    return None;
                }
                around(&centre.iter().map(|index| self.number(index)).collect::<Option<Vec<_>>>()?)
            }
            _ => Some(vec![(self.indices(written)?.into_iter().map(Some).collect(), false)]),
        }
    }

    fn spots(&self, written: &Expression<'a>, add: i64, need: i64) -> Option<Vec<Spot>> {
        let spot = |(place, is_optional)| Spot { place, add, need, is_optional };
        Some(self.places(written)?.into_iter().map(spot).collect())
    }

    /// The ways in which an effect may go, each with when it does.
    fn effect(&self, action: &Action<'a>) -> Option<Vec<(Vec<Predicate>, Vec<Spot>)>> {
        let spots = match action {
            Action::Assign("+=", target, amount) => self.spots(target, self.constant(amount)?, 0)?,
            Action::Assign("-=", target, amount) => self.spots(target, -self.constant(amount)?, 0)?,
            Action::Verb("flip", objects) => {
                objects.iter().map(|object| self.spots(object, 1, 0)).collect::<Option<Vec<_>>>()?.concat()
            }
            Action::Arrow { sides: [left, right], both_ways, .. } => {
                let ways = [[left, right], [right, left]].into_iter().take(1 + usize::from(*both_ways));
                let way = |[from, to]: [&Vec<Expression<'a>>; 2]| {
                    let terms = from
                        .iter()
                        .map(|sum| self.terms(sum, -1))
                        .chain(to.iter().map(|sum| self.terms(sum, 1)));
                    Some((Vec::new(), terms.collect::<Option<Vec<_>>>()?.concat()))
                };
                return ways.map(way).collect();
            }
            Action::Exchange { take, put } => {
                let spot = |number: Form, add: i64| Spot {
                    place: vec![Some(number)],
                    add,
                    need: (-add).max(0),
                    is_optional: false,
                };
                let taken =
                    take.iter().map(|item| Some(spot(self.number(item)?, -1))).collect::<Option<Vec<_>>>()?;
                if put.len() > 4 {
                    return None;
                }
                let ways =
                    combinations(put.iter().map(|item| self.pieces(item)).collect::<Option<Vec<_>>>()?);
                let way = |pieces: Vec<(Predicate, Form)>| {
                    let (cases, numbers): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
                    (
                        cases,
                        taken
                            .iter()
                            .cloned()
                            .chain(numbers.into_iter().map(|number| spot(number, 1)))
                            .collect(),
                    )
                };
                return Some(ways.into_iter().map(way).collect());
            }
            _ => return None,
        };
        Some(vec![(Vec::new(), spots)])
    }

    /// The cells on one side of a reaction, each of which gains `times`.
    fn terms(&self, sum: &Expression<'a>, times: i64) -> Option<Vec<Spot>> {
        match &sum.node {
            Node::Sum(terms) => {
                let each =
                    terms.iter().map(|(sign, term)| if *sign == 1 { self.terms(term, times) } else { None });
                Some(each.collect::<Option<Vec<_>>>()?.concat())
            }
            Node::Binary("*", factor, term) => {
                self.terms(term, times.checked_mul(self.constant(factor).filter(|&factor| factor > 0)?)?)
            }
            _ => self.spots(sum, times, times.checked_neg()?.max(0)),
        }
    }

    /// A number as one sum; or as two, each with when it is that one.
    fn pieces(&self, written: &Expression<'a>) -> Option<Vec<(Predicate, Form)>> {
        let Node::Call(function, arguments) = &written.node else {
            return Some(vec![(Predicate::All(Vec::new()), self.number(written)?)]);
        };
        let (one, other) = match (*function, arguments.as_slice()) {
            ("abs", [only]) => (self.number(only)?, self.number(only)?.times(-1).ok()?),
            ("min" | "max", [one, other]) => (self.number(one)?, self.number(other)?),
            _ => return None,
        };
        let is_one = if *function == "min" {
            Predicate::at_most(&one, &other)
        } else {
            Predicate::at_most(&other, &one)
        };
        let is_one = is_one.ok()?;
        Some(vec![(is_one.clone(), one), (is_one.negated(), other)])
    }
}

/// The side neighbours of a cell.
fn around(centre: &[Form]) -> Option<Places> {
    let neighbour = |(axis, step): (usize, i64)| {
        let each = centre
            .iter()
            .enumerate()
            .map(|(own, index)| index.less(if own == axis { step } else { 0 }).ok().map(Some));
        Some((each.collect::<Option<_>>()?, true))
    };
    (0..centre.len()).flat_map(|axis| [(axis, 1), (axis, -1)]).map(neighbour).collect()
}
