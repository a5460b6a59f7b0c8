//! Moves from a position whose numbers are polynomials: where they lead, and what it means that none is allowed.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Form, Local, Operation, Piece, Rewrite, Rule, Span, TooLarge};

use super::algebra::{Atom, Worked};
use super::polynomial::{Polynomial, Premise, Sign};

use super::position::{Position, Symbolic, within};

/// The moves of one rule from a position.
pub struct Transition {
    /// What is true of them. Without a word or an unbounded board, that is just when they are allowed.
    pub allowed: Premise,
    /// Where they lead.
    pub after: Position,
}

impl Symbolic<'_> {
    /// Every position that has the numbers that a rule takes, which come first in its bag.
    pub fn before(&mut self, rule: &Rule) -> Worked<Position> {
        let names = rule
            .guard
            .locals
            .iter()
            .filter_map(|local| if let Local::Chosen(name) = local { Some(name.as_str()) } else { None });
        self.any_position(&Vec::from_iter(names.take(taken(rule))), true)
    }

    /// That a number may be stored where only whole ones are.
    fn is_whole(&mut self, number: &Polynomial) -> Worked<Premise> {
        self.vanishes(number, 1)
    }

    /// The moves of a rule that take the first numbers of the bag, and make these further choices or any.
    pub fn play(&mut self, rule: &Rule, position: &Position, choices: &[Polynomial]) -> Worked<Transition> {
        let (handful, kept) = position.named.split_at_checked(taken(rule)).ok_or(TooLarge)?;
        let locals = self.locals(&rule.guard.locals, position, &[handful, choices].concat())?;
        let (mut allowed, mut after) =
            (vec![self.condition(&rule.guard.condition, &position.cells, &locals)?], position.clone());
        for (cell, update) in &rule.updates {
            let (domain, mut new) = (
                self.system.cells.get(*cell as usize).ok_or(TooLarge)?,
                self.form(update, &position.cells, &locals)?,
            );
            if !self.system.fractions.contains(cell) {
                allowed.push(self.is_whole(&new)?);
            }
            let copies_its_like =
                update.as_variable().is_some_and(|from| self.system.cells.get(from as usize) == Some(domain));
            let is_flip =
                domain.modulus == Some(2) && *update == Form { terms: vec![(*cell, -1)], constant: 1 };
            match domain.modulus {
                _ if copies_its_like || is_flip => {}
                Some(modulus) => {
                    new = self.algebra.operate(Operation::Remainder, &new, &Polynomial::number(modulus))?
                }
                None => allowed.push(within(domain.span, &new)),
            }
            if let Some(Span { low: Some(enough), high: None }) =
                self.system.clock.filter(|clock| clock.cell == *cell).map(|clock| clock.allowed)
            {
                new = self.algebra.operate(Operation::Min, &new, &Polynomial::number(enough))?;
            }
            *after.cells.get_mut(*cell as usize).ok_or(TooLarge)? = new;
        }
        match &rule.rewrite {
            Some(Rewrite::Bag { put, .. }) => {
                after.named = put
                    .iter()
                    .map(|number| self.form(number, &position.cells, &locals))
                    .collect::<Worked<_>>()?;
                if !self.system.bag_has_fractions {
                    for number in &after.named {
                        allowed.push(self.is_whole(number)?);
                    }
                }
                after.named.extend_from_slice(kept);
            }
            Some(Rewrite::Word { names, from, to }) => {
                for (&letter, count) in self.system.symbols.iter().zip(&mut after.named) {
                    let within = (0..*names).map(|_| self.count("")).collect::<Worked<Vec<_>>>()?;
                    allowed.push(Premise::equal(count, &occurrences(letter, from, &within)?));
                    *count = count
                        .plus(1, &occurrences(letter, to, &within)?)
                        .plus(-1, &occurrences(letter, from, &within)?);
                }
            }
            Some(Rewrite::Plane(_)) | None => {}
        }
        Ok(Transition { allowed: Premise::all(allowed), after })
    }

    /// Some of what is true where no move is allowed: that each of a few moves is not.
    pub(super) fn refusals(&mut self, position: &Position) -> Worked<Premise> {
        const MOST_TAKEN: usize = 3;
        let mut refusals = Vec::new();
        for rule in &self.system.rules {
            if matches!(rule.rewrite, Some(Rewrite::Word { .. } | Rewrite::Plane(_)))
                || taken(rule) > MOST_TAKEN
            {
                continue;
            }
            let further = rule.chosen().count() - taken(rule);
            for (are_there, handful) in self.handfuls(position, taken(rule))? {
                for choice in 0..if further == 0 { 1 } else { 3 } {
                    let choices = [handful.clone(), vec![Polynomial::number(choice); further]].concat();
                    let allowed = self.allows(rule, position, &choices)?;
                    refusals.push(are_there.implies(allowed.negated()));
                }
            }
        }
        Ok(Premise::all(refusals))
    }

    /// That a rule may be played with all these choices, if the numbers that it takes are in the bag.
    pub(super) fn allows(
        &mut self,
        rule: &Rule,
        position: &Position,
        choices: &[Polynomial],
    ) -> Worked<Premise> {
        let put = if let Some(Rewrite::Bag { put, .. }) = &rule.rewrite { put.clone() } else { Vec::new() };
        let putting =
            Rule { rewrite: rule.rewrite.as_ref().map(|_| Rewrite::Bag { taken: 0, put }), ..rule.clone() };
        Ok(self.play(&putting, position, choices)?.allowed)
    }

    /// Ways to take so many numbers, each with what shows that the bag has them.
    fn handfuls(&mut self, position: &Position, wanted: usize) -> Worked<Vec<(Premise, Vec<Polynomial>)>> {
        let mut options = position.named.clone();
        let mut handfuls = Vec::new();
        if position.has_rest && wanted > 0 {
            let some =
                (0..wanted as u8).map(|place| self.algebra.member(u32::MAX, place)).collect::<Worked<_>>()?;
            handfuls.push((Sign::NotNegative.of(self.algebra.unnamed()?.less(wanted as i64)), some));
            let rests = self.algebra.atoms().filter_map(|(number, atom)| match atom {
                Atom::Rest(Some(operation), _) if *operation != Operation::Times => Some(number),
                _ => None,
            });
            let is_sum = |&(number, atom): &(u32, &Atom)| {
                wanted == 1 && matches!(atom, Atom::Rest(None, _)) && !self.algebra.is_count(number)
            };
            let (rests, sums) = (
                Vec::from_iter(rests),
                Vec::from_iter(self.algebra.atoms().filter(is_sum).map(|(number, _)| number)),
            );
            options = sums
                .into_iter()
                .flat_map(|sum| [(sum, 0), (sum, 1)])
                .map(|(sum, end)| self.algebra.member(sum, end))
                .collect::<Worked<_>>()?;
            for rest in rests {
                options.push(if self.algebra.is_member(rest) {
                    Polynomial::atom(rest)
                } else {
                    self.algebra.member(rest, 0)?
                });
            }
        }
        let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..wanted {
            let longer = orders.iter().flat_map(|order| {
                (0..options.len())
                    .filter(|next| !order.contains(next))
                    .map(|next| [order.as_slice(), &[next]].concat())
            });
            orders = longer.collect();
        }
        for order in orders {
            let numbers: Vec<Polynomial> =
                order.iter().filter_map(|&place| options.get(place).cloned()).collect();
            // Members of the rest are different entries where their values differ.
            let mut needs = BTreeSet::new();
            if position.has_rest && wanted > 0 {
                needs.insert(Sign::Positive.of(self.algebra.unnamed()?));
                for (place, one) in numbers.iter().enumerate() {
                    needs
                        .extend(numbers.iter().take(place).map(|other| Premise::equal(one, other).negated()));
                }
            }
            handfuls.push((Premise::all(needs), numbers));
        }
        Ok(handfuls)
    }
}

/// How many numbers a rule takes from the bag.
pub fn taken(rule: &Rule) -> usize {
    if let Some(Rewrite::Bag { taken, .. }) = rule.rewrite { taken } else { 0 }
}

/// How often a letter is in a side of a rule, given how often it is in the text of each name.
fn occurrences(letter: char, side: &[Piece], within: &[Polynomial]) -> Worked<Polynomial> {
    side.iter().try_fold(Polynomial::default(), |count, piece| match *piece {
        Piece::Letter(other) => Ok(count.less(-i64::from(other == i64::from(u32::from(letter))))),
        Piece::Name(name) => Ok(count.plus(1, within.get(name).ok_or(TooLarge)?)),
    })
}
