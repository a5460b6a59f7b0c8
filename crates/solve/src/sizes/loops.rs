//! The loops that a recipe may be made of: a binder stands still near an end, or walks evenly from one, over the whole
//! array or half of it.

use impasse_puzzle::moves::{Addition, Additive, Form, Layout, combinations};
use impasse_puzzle::theorem::{Class, Linear, Loop};
use num_integer::Integer;

/// The most loops of one kind of move that are looked at.
const MOST_LOOPS: usize = 6_000;

/// The same loop of a row, from its other end.
pub fn reversed(own: &Loop, letters: usize) -> Option<Loop> {
    let mut variables = Vec::from_iter((0..letters as u32).map(Form::variable));
    variables.push(own.counts[0].0.less(1).ok()?.plus(-1, &Form::variable(letters as u32)).ok()?);
    let binders = own.binders.iter().map(|binder| binder.of(&variables).ok()).collect::<Option<_>>()?;
    Some(Loop { binders, times: own.times.of(&variables).ok()?, ..own.clone() })
}

/// How rich the loops are.
#[derive(Clone, Copy, PartialEq)]
pub struct Richness {
    /// The longest stride.
    pub stride: i64,
    /// Whether binders may also walk back from the far end, and may stop in the middle.
    pub is_mirrored: bool,
    /// Whether on one axis some binders may stand still while others walk.
    pub is_mixed: bool,
}

/// What loops are made from.
struct Maker<'a> {
    kind: &'a Addition,
    letters: u32,
    sides: Vec<Form>,
    /// The least value and the greatest of each binder, and its axis.
    ends: Vec<(Form, Form, usize)>,
    /// Whether a move can be undone, so that the plainest loops are enough.
    wraps: bool,
    is_bag: bool,
}

/// The values of the binders of one axis, and how many values its t takes.
type Walk = (Vec<Form>, Form);

/// Loops for a class. Some have moves that are not allowed.
pub fn candidates(puzzle: &Additive, class: &Class, richness: Richness) -> Vec<Loop> {
    let kinds = puzzle.moves.iter().enumerate().filter(|(_, kind)| !kind.is_guarded);
    kinds
        .filter_map(|(number, kind)| Maker::new(puzzle, kind, class)?.loops(number, richness))
        .flatten()
        .collect()
}

impl<'a> Maker<'a> {
    fn new(puzzle: &Additive, kind: &'a Addition, class: &Class) -> Option<Self> {
        let letters = class.letters();
        let sides = puzzle.sides.iter().map(|side| side.at(&letters).ok()).collect::<Option<Vec<_>>>()?;
        let (mut lows, mut highs, mut ends) = (letters.clone(), letters.clone(), Vec::new());
        for (variable, binder) in (letters.len() as u32..).zip(&kind.binders) {
            let moves_along = |&axis: &usize| {
                kind.spots.iter().any(|spot| {
                    spot.place[axis].as_ref().is_some_and(|index| index.coefficient(variable) != 0)
                })
            };
            let (low, high) = match &binder.ends {
                Some([low, high]) => (low.at(&lows).ok()?, high.at(&highs).ok()?),
                None => (Form::default(), sides[0].less(1).ok()?),
            };
            ends.push((low.clone(), high.clone(), (0..sides.len()).find(moves_along).unwrap_or(0)));
            lows.push(low);
            highs.push(high);
        }
        let is_bag = puzzle.layout == Layout::Bag;
        Some(Self {
            kind,
            letters: letters.len() as u32,
            sides,
            ends,
            wraps: puzzle.domain.modulus.is_some(),
            is_bag,
        })
    }

    fn loops(&self, kind: usize, richness: Richness) -> Option<Vec<Loop>> {
        let axes =
            (0..self.sides.len()).map(|axis| self.walks(axis, richness)).collect::<Option<Vec<_>>>()?;
        if axes.iter().map(Vec::len).product::<usize>() > MOST_LOOPS {
            return None;
        }
        let mut loops = Vec::new();
        for walks in combinations(axes) {
            let mut values = Vec::from_iter(walks.iter().map(|(values, _)| values.iter()));
            let binders = self.ends.iter().map(|(.., axis)| values[*axis].next().cloned().map(Linear));
            let own = Loop {
                kind,
                counts: walks.iter().map(|(_, count)| Linear(count.clone())).collect(),
                binders: binders.collect::<Option<_>>()?,
                times: Linear::number(1),
            };
            loops.extend(
                self.multiples(&own)?.into_iter().map(|times| Loop { times: Linear(times), ..own.clone() }),
            );
        }
        Some(loops)
    }

    /// Sums for how often a move is made, of which every sum that is never negative is a combination.
    fn multiples(&self, own: &Loop) -> Option<Vec<Form>> {
        let mut multiples = vec![Form::number(1)];
        if own.counts.iter().all(|count| count.0.as_number().is_some()) {
            let used = self.sides.iter().flat_map(|side| &side.terms);
            multiples.extend(used.map(|&(q, _)| Form::variable(q)));
        } else if let ([count], false) = (own.counts.as_slice(), self.wraps || self.is_bag) {
            // A cell that is met at every t would get a square.
            let variables = Vec::from_iter(
                (0..self.letters)
                    .map(|_| Form::default())
                    .chain(own.binders.iter().map(|binder| binder.0.clone())),
            );
            let walks = |index: &Option<Form>| {
                index
                    .as_ref()
                    .and_then(|index| index.at(&variables).ok())
                    .is_some_and(|index| index.coefficient(self.letters) != 0)
            };
            let t = Form::variable(self.letters);
            if self.kind.spots.iter().all(|spot| walks(&spot.place[0])) {
                multiples.extend([count.0.less(1).ok()?.plus(-1, &t).ok()?, t]);
            }
        }
        Some(multiples)
    }

    fn walks(&self, axis: usize, richness: Richness) -> Option<Vec<Walk>> {
        let ends = Vec::from_iter(self.ends.iter().filter(|(.., own)| *own == axis));
        let (side, t) = (&self.sides[axis], Form::variable(self.letters + axis as u32));
        let still = |(low, high, _): &(Form, Form, usize)| {
            let near = side.as_number().unwrap_or(3).min(12);
            let mut values =
                Vec::from_iter((0..near).flat_map(|by| [low.less(-by), high.less(by)]).flatten());
            values.sort();
            values.dedup();
            values
        };
        let limited = |options: Vec<Vec<Form>>| {
            if options.iter().map(Vec::len).product::<usize>() <= MOST_LOOPS {
                combinations(options)
            } else {
                Vec::new()
            }
        };
        let mut walks = Vec::new();
        let strides = (1..=richness.stride)
            .rev()
            .filter(|stride| !ends.is_empty() && side.step(0) > 0 && side.step(0) % stride == 0);
        for stride in strides {
            let offsets = if self.wraps && ends.len() == 1 { stride } else { stride + 2 };
            let options = ends.iter().map(|own @ (low, high, _)| {
                let mut options = Vec::from_iter((0..offsets).flat_map(|by| low.less(-by)?.plus(stride, &t)));
                if richness.is_mirrored {
                    options.extend((0..offsets).flat_map(|by| high.less(by)?.plus(-stride, &t)));
                }
                if richness.is_mixed && ends.len() > 1 {
                    options.extend(still(own));
                }
                options
            });
            for values in limited(options.collect()) {
                let counts = self.counts(&values, &ends, (stride, richness), self.letters + axis as u32)?;
                walks.extend(counts.into_iter().map(|count| (values.clone(), count)));
            }
        }
        walks.extend(
            limited(ends.iter().map(|own| still(own)).collect())
                .into_iter()
                .map(|values| (values, Form::number(1))),
        );
        Some(walks)
    }

    /// How far binders may walk: until one comes to an end, or to about the middle.
    fn counts(
        &self,
        values: &[Form],
        ends: &[&(Form, Form, usize)],
        (stride, richness): (i64, Richness),
        t: u32,
    ) -> Option<Vec<Form>> {
        let mut room = Vec::new();
        for (value, (low, high, _)) in values.iter().zip(ends).filter(|(value, _)| value.coefficient(t) != 0)
        {
            let first = value.plus(-value.coefficient(t), &Form::variable(t)).ok()?;
            room.push(
                if value.coefficient(t) > 0 { high.plus(-1, &first) } else { first.plus(-1, low) }.ok()?,
            );
        }
        let Some(room) = room.into_iter().min_by_key(|room| room.constant) else { return Some(Vec::new()) };
        let steps = |stride: i64, more: i64| {
            let terms = Vec::from_iter(room.terms.iter().map(|&(q, times)| (q, times / stride)));
            (room.step(stride) == stride)
                .then_some(Form { terms, constant: Integer::div_floor(&room.constant, &stride) + 1 + more })
        };
        // A move that reaches past its binders must stop a step or two sooner.
        let whole =
            [0, -1, -2].map(|more| steps(stride, more)).into_iter().take(if stride == 1 { 3 } else { 2 });
        let mut counts = Vec::from_iter(whole.flatten());
        if richness.is_mirrored {
            counts.extend([0, -1].into_iter().flat_map(|more| steps(2 * stride, more)));
        }
        Some(counts)
    }
}
