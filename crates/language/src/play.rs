//! Making moves from one position.

use num_integer::Integer;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::choices::Visit;
use crate::contents::{exchanged, handfuls, lengths, redrawn, rewritten, symbol_at};
use crate::{
    Exact, FIRST_LOCAL, Fold, Local, Measure, Operation, Rewrite, Rule, Span, State, System, Test, TooLarge,
    World,
};

/// One move of a solution.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// Which `move` statement, from 0.
    #[serde(rename = "move")]
    pub statement: usize,
    /// Which of its instances; see [`Rule::with`](super::Rule::with).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<i64>,
    /// The value of each [`Local::Chosen`](super::Local::Chosen).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choose: Vec<i64>,
    /// The numbers taken from the bag, if one is no integer of 64 bits. Their places in `choose` then hold 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub take: Vec<Exact>,
}

impl Played {
    /// The numbers that it takes from the bag, and perhaps further choices after them.
    pub fn taken(&self) -> impl Iterator<Item = Exact> + '_ {
        self.take.iter().cloned().chain(self.choose.iter().skip(self.take.len()).map(|&number| number.into()))
    }

    /// Makes these the numbers that it takes, which are its first choices.
    pub fn set_taken(&mut self, numbers: Vec<Exact>) {
        (self.choose, self.take) = match numbers.iter().map(Exact::small).collect() {
            Some(small) => (small, Vec::new()),
            None => (vec![0; numbers.len()], numbers),
        };
    }
}

impl Operation {
    /// The result. That of a division by 0 is 0: the compiler sees to it that nothing then rests on it.
    pub fn apply(self, left: i64, right: i64) -> Result<i64, TooLarge> {
        let (left, right) = (i128::from(left), i128::from(right));
        let result = match self {
            Self::Quotient | Self::Remainder if right == 0 => 0,
            Self::Times => left * right,
            Self::Quotient => Integer::div_floor(&left, &right),
            Self::Remainder => left.mod_floor(&right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Gcd => left.gcd(&right),
            Self::Xor => left ^ right,
            Self::Lcm => left.lcm(&right),
            Self::DigitSum => {
                let shifted =
                    std::iter::successors(Some(left.abs()), |&rest| (rest > 9).then_some(rest / 10));
                shifted.map(|rest| rest % 10).sum()
            }
            Self::Multiplicity if left == 0 || right < 2 => 0,
            Self::Multiplicity => std::iter::successors(Some(left), |rest| Some(rest / right))
                .take_while(|rest| rest % right == 0)
                .count() as i128,
            Self::Ratio => return Err(TooLarge),
            Self::Compare => left.cmp(&right) as i128,
        };
        result.try_into().map_err(|_| TooLarge)
    }
}

impl Rule {
    /// The move that plays it with these choices.
    pub fn played(&self, choose: &[i64]) -> Played {
        Played {
            statement: self.statement,
            with: self.with.clone(),
            choose: choose.to_vec(),
            take: Vec::new(),
        }
    }

    /// The variables whose values the player chooses.
    pub fn chosen(&self) -> impl Iterator<Item = u32> + '_ {
        let locals = (FIRST_LOCAL..).zip(&self.guard.locals);
        locals.filter(|(_, local)| matches!(local, Local::Chosen(_))).map(|(variable, _)| variable)
    }
}

impl System {
    /// Whether a position is a goal.
    pub fn is_goal(&self, state: &[i64]) -> Result<bool, TooLarge> {
        self.goal.as_ref().map_or(Ok(false), |goal| self.holds(goal, state))
    }

    /// Whether a test that has no choices holds of a position.
    pub fn holds(&self, test: &Test, state: &[i64]) -> Result<bool, TooLarge> {
        Ok(self.passes(test, state, &[])?.is_some())
    }

    /// The values of a test's locals, if it holds.
    #[inline]
    fn passes(&self, test: &Test, state: &[i64], choose: &[i64]) -> Result<Option<Vec<i64>>, TooLarge> {
        let locals = if test.locals.is_empty() && choose.is_empty() {
            Some(Vec::new())
        } else {
            self.locals(test, state, choose)?
        };
        let Some(locals) = locals else { return Ok(None) };
        Ok(test.condition.holds(state, &locals)?.then_some(locals))
    }

    /// The values of a test's locals, unless it wants another number of choices.
    pub fn locals(&self, test: &Test, state: &[i64], choose: &[i64]) -> Result<Option<Vec<i64>>, TooLarge> {
        self.values_of(&test.locals, state, choose)
    }

    fn values_of(
        &self,
        wanted: &[Local],
        state: &[i64],
        choose: &[i64],
    ) -> Result<Option<Vec<i64>>, TooLarge> {
        let mut choose = choose.iter().copied();
        let mut locals = Vec::with_capacity(wanted.len());
        for local in wanted {
            let value = match local {
                Local::Chosen(_) => choose.next(),
                Local::Result(operation, left, right) => {
                    Some(operation.apply(left.value(state, &locals)?, right.value(state, &locals)?)?)
                }
                Local::Truth(condition) => Some(condition.holds(state, &locals)?.into()),
                Local::Occurrences(number) => {
                    let number = number.value(state, &locals)?;
                    Some(self.measure(&Measure::Count(Span::between(number, number)), state)?)
                }
                Local::Measure(measure) => Some(self.measure(measure, state)?),
            };
            let Some(value) = value else { return Ok(None) };
            locals.push(value);
        }
        Ok(choose.next().is_none().then_some(locals))
    }

    pub(crate) fn measure(&self, measure: &Measure, state: &[i64]) -> Result<i64, TooLarge> {
        let contents = self.contents(state);
        let stride = if self.world == World::Plane { 3 } else { 1 };
        let items = contents.iter().skip(stride - 1).step_by(stride);
        Ok(match measure {
            Measure::Count(span) => items.filter(|&&item| span.contains(item)).count() as i64,
            &Measure::Congruent(residue, modulus) => {
                items.filter(|item| item.checked_rem_euclid(modulus) == Some(residue)).count() as i64
            }
            Measure::Sum => {
                items.map(|&item| i128::from(item)).sum::<i128>().try_into().map_err(|_| TooLarge)?
            }
            Measure::AllEqual => (contents.first() == contents.last()).into(),
            Measure::Is(wanted) => (contents == wanted).into(),
            Measure::At(row, column) => symbol_at(contents, *row, *column),
            Measure::AllDifferent => contents.is_sorted_by(i64::lt).into(),
            Measure::Fold(fold) => self.folded(fold, contents)?,
            Measure::Stuck => {
                let mut can_move = false;
                let is_whole = self.successors(state, &mut |_, _, _| {
                    can_move = true;
                    false
                });
                (can_move || is_whole).then_some((!can_move).into()).ok_or(TooLarge)?
            }
        })
    }

    fn folded(&self, fold: &Fold, bag: &[i64]) -> Result<i64, TooLarge> {
        let is_extreme = matches!(fold.operation, Some(Operation::Min | Operation::Max));
        let mut result = (!is_extreme).then(|| fold.of_none());
        for &number in bag {
            let term =
                fold.term.value(&[], &self.values_of(&fold.locals, &[], &[number])?.ok_or(TooLarge)?)?;
            result = Some(match (result, fold.operation) {
                (None, _) => term,
                (Some(result), None) => result.checked_add(term).ok_or(TooLarge)?,
                (Some(result), Some(operation)) => operation.apply(result, term)?,
            });
        }
        Ok(result.unwrap_or(fold.of_none()))
    }

    /// Writes the position after a move into `next`, and says whether the move is allowed.
    pub fn apply(
        &self,
        rule: &Rule,
        state: &[i64],
        choose: &[i64],
        next: &mut State,
    ) -> Result<bool, TooLarge> {
        let Some(locals) = self.passes(&rule.guard, state, choose)? else { return Ok(false) };
        next.clear();
        next.extend_from_slice(state);
        for (cell, form) in &rule.updates {
            let value = form.value(state, &locals)?;
            let stored = self.cells.get(*cell as usize).and_then(|domain| domain.store(value));
            let (Some(stored), Some(place)) = (stored, next.get_mut(*cell as usize)) else {
                return Ok(false);
            };
            *place = stored;
        }
        if let Some(clock) = self.clock
            && let (Span { low: Some(enough), high: None }, Some(count)) =
                (clock.allowed, next.get_mut(clock.cell as usize))
        {
            *count = enough.min(*count);
        }
        let old = self.contents(state);
        let new = match &rule.rewrite {
            None => return Ok(true),
            Some(Rewrite::Word { from, to, .. }) => rewritten(old, from, to, choose)?,
            Some(Rewrite::Plane(pattern)) => redrawn(old, pattern, choose)?,
            Some(Rewrite::Bag { taken, put }) => {
                let put: Result<Vec<i64>, _> = put.iter().map(|form| form.value(state, &locals)).collect();
                exchanged(old, choose.iter().take(*taken), put?)
            }
        };
        next.truncate(self.cells.len());
        Ok(new.map(|new| next.extend(new)).is_some())
    }

    /// The rule of each move from the start and the position after it, for as long as they are allowed.
    pub fn replay<'a>(&'a self, moves: &'a [Played]) -> impl Iterator<Item = (&'a Rule, State)> + 'a {
        let mut rules: FxHashMap<(usize, &[i64]), Vec<&Rule>> = FxHashMap::default();
        self.rules.iter().for_each(|rule| rules.entry((rule.statement, &rule.with)).or_default().push(rule));
        moves.iter().scan(self.start.clone(), move |state, played| {
            let mut next = State::new();
            let mut named = rules.get(&(played.statement, played.with.as_slice()))?.iter();
            let rule = named.find(|rule| self.apply(rule, state, &played.choose, &mut next) == Ok(true))?;
            state.clone_from(&next);
            Some((*rule, next))
        })
    }

    /// Shows `visit` choices for a rule until it returns false. The result says whether they included
    /// every choice that is allowed; they may include others.
    pub fn choices(&self, rule: &Rule, state: &[i64], visit: Visit<'_>) -> bool {
        let contents = self.contents(state);
        let wanted = rule.chosen().count();
        let mut whole = true;
        let mut rest = |first: &[i64]| {
            if first.len() == wanted {
                visit(first)
            } else {
                self.integers(rule, state, first, &mut whole, visit)
            }
        };
        let ended = match &rule.rewrite {
            None => rest(&[]),
            Some(Rewrite::Word { from, .. }) => lengths(contents, from, &mut Vec::new(), &mut rest),
            Some(Rewrite::Bag { taken, .. }) => handfuls(contents, *taken, &mut Vec::new(), &mut rest),
            Some(Rewrite::Plane(pattern)) => {
                // The compiler has made sure that a pattern needs some filled cell.
                let anchor = pattern.iter().find(|[_, _, from, _]| *from != 0);
                anchor.is_some_and(|[down, across, from, _]| {
                    let mut cells = contents.as_chunks().0.iter().filter(|[_, _, symbol]| symbol == from);
                    cells.all(|[row, column, _]| rest(&[row - down, column - across]))
                })
            }
        };
        ended && whole
    }

    /// Shows `visit` each move from a position, as its rule's number, its choices and its result, until
    /// it returns false. The result says whether those were all the moves.
    pub fn successors(&self, state: &[i64], visit: &mut dyn FnMut(usize, &[i64], &State) -> bool) -> bool {
        /// The most choices that are looked at from one position.
        const MOST_CHOICES: usize = 10_000_000;
        let (mut next, mut whole, mut going, mut looked) = (State::new(), true, true, 0);
        for (number, rule) in self.rules.iter().enumerate() {
            let mut play = |choose: &[i64]| {
                match self.apply(rule, state, choose, &mut next) {
                    Ok(allowed) => going = !allowed || visit(number, choose, &next),
                    Err(TooLarge) => whole = false,
                }
                looked += 1;
                going &= looked < MOST_CHOICES;
                going
            };
            let all = if rule.guard.locals.is_empty() && rule.rewrite.is_none() {
                play(&[])
            } else {
                self.choices(rule, state, &mut play)
            };
            whole &= all;
            if !going {
                return false;
            }
        }
        whole
    }
}
