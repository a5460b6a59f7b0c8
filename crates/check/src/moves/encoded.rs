//! What each move does to the cells of an encoding, and what each goal says of them.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{
    Condition, Domain, Encoding, FIRST_LOCAL, Form, Neighbourhood, Piece, Rewrite, Rule, System, Tokens,
    TooLarge, is_odd, torus_class,
};

use super::case::Case;
use super::monomials::Monomials;
use crate::{Kernel, Rejection};

/// A system with the further cells of an encoding.
pub(super) struct Encoded<'a> {
    pub system: &'a System,
    encoding: Option<Encoding>,
    /// The puzzle's cells, and then those of the encoding.
    pub cells: Vec<Domain>,
    /// The first cell of the encoding.
    first: u32,
}

impl<'a> Encoded<'a> {
    pub fn new(system: &'a System, encoding: Option<Encoding>) -> Result<Self, Rejection> {
        let added =
            encoding.map_or(Some(Vec::new()), |encoding| encoding.cells(system)).ok_or_else(inapplicable)?;
        let cells = system.cells.iter().copied().chain(added).collect();
        Ok(Self { system, encoding, cells, first: system.cells.len() as u32 })
    }

    /// What a rule adds to a weighted sum, if that can be read off its updates: with no encoding, and no wrap.
    pub fn plain_change(&self, rule: &Rule, weights: &[i64]) -> Option<Form> {
        let (mut terms, mut constant) = (Vec::with_capacity(2 * rule.updates.len()), 0_i64);
        for (cell, new) in &rule.updates {
            let (weight, domain) = weights.get(*cell as usize).zip(self.cells.get(*cell as usize))?;
            if domain.modulus.is_some() {
                return None;
            }
            terms.push((*cell, -weight));
            for &(variable, times) in &new.terms {
                terms.push((variable, times.checked_mul(*weight)?));
            }
            constant = constant.checked_add(new.constant.checked_mul(*weight)?)?;
        }
        if self.encoding.is_some() { None } else { Form::of(terms, constant).ok() }
    }

    /// Cases that hold all the moves of a rule.
    pub fn moves(&self, rule: &Rule, kernel: &mut Kernel<'_>) -> Result<Vec<Case>, Rejection> {
        let case = Case::rule(self.system, self.encoding, rule)?;
        let Some(encoding) = self.encoding else { return Ok(vec![case]) };
        match (encoding, &rule.rewrite) {
            (Encoding::Letters, Some(Rewrite::Word { names, from, to })) => {
                Ok(vec![self.letters(case, *names, from, to)?])
            }
            (Encoding::Totals, Some(Rewrite::Bag { taken, put })) => {
                self.totals(case, &exchange(*taken, put), kernel)
            }
            (Encoding::Residues { modulus }, Some(Rewrite::Bag { taken, put })) => {
                self.residues(case, modulus, &exchange(*taken, put), kernel)
            }
            (Encoding::Torus { period }, Some(Rewrite::Plane(pattern))) => {
                self.torus(&case, period, pattern, kernel)
            }
            (Encoding::Products, _) => self.products(&case, kernel),
            (Encoding::Neighbours, _) => self.neighbours(case, kernel),
            (Encoding::Token { .. } | Encoding::Sign { .. }, _) => {
                self.rearranged(case, &encoding.tokens(self.system).ok_or_else(inapplicable)?, kernel)
            }
            (_, None) => Ok(vec![case]),
            _ => Err(inapplicable()),
        }
    }

    /// Cases that hold all the goals.
    pub fn goals(&self, kernel: &mut Kernel<'_>) -> Result<Vec<Case>, Rejection> {
        let goal = Case::goal(self.system, self.encoding)?;
        let encoding = match self.encoding {
            Some(Encoding::Products) => return self.products(&goal, kernel),
            Some(encoding @ (Encoding::Neighbours | Encoding::Token { .. } | Encoding::Sign { .. })) => {
                encoding
            }
            _ => return Ok(vec![goal]),
        };
        let mut cases = goal.divided(&self.cells, &[], kernel)?;
        for case in &mut cases {
            kernel.effort.spend(self.cells.len())?;
            let fixed = case.fixed();
            if let Some(tokens) = encoding.tokens(self.system) {
                case.premises.extend(tokens.implied(|cell| fixed.get(cell))?);
            } else if let Some(array) = Neighbourhood::of(self.system)
                && let Some(counts) = array.tally(&array.cells, &array.pairs, |cell| fixed.get(cell))
            {
                for (cell, count) in (self.first..).zip(counts) {
                    case.premises.push(Condition::is(cell, count)?);
                }
            }
        }
        Ok(cases)
    }

    /// How often a letter is in the text of each name is an unknown.
    fn letters(&self, mut case: Case, names: usize, from: &[Piece], to: &[Piece]) -> Result<Case, TooLarge> {
        for (cell, &letter) in (self.first..).zip(&self.system.symbols) {
            let within: Vec<Form> = (0..names).map(|_| Form::variable(case.unknown())).collect();
            let count = |side: &[Piece]| {
                side.iter().try_fold(Form::number(0), |count, piece| match *piece {
                    Piece::Letter(other) => count.less(-i64::from(other == i64::from(u32::from(letter)))),
                    Piece::Name(name) => count.plus(1, within.get(name).ok_or(TooLarge)?),
                })
            };
            let (before, after) = (count(from)?, count(to)?);
            case.premises.push(Condition::zero(before.plus(-1, &Form::variable(cell))?));
            case.premises.extend(within.into_iter().map(Condition::NotNegative));
            case.changes.push((cell, after.plus(-1, &before)?));
        }
        Ok(case)
    }

    fn totals(
        &self,
        mut whole: Case,
        exchange: &[(i64, Form)],
        kernel: &mut Kernel<'_>,
    ) -> Result<Vec<Case>, Rejection> {
        let counts: Vec<_> = exchange.iter().map(|&(sign, _)| (self.first, sign)).collect();
        count(&mut whole, counts)?;
        whole
            .changes
            .push((self.first + 1, Form::sum(exchange.iter().map(|(sign, number)| (*sign, number)))?));
        let mut cases = whole.divided(&self.cells, &[], kernel)?;
        for case in &mut cases {
            let mut monomials = Monomials::default();
            let mut squares = Form::number(0);
            for (sign, number) in exchange {
                squares =
                    squares.plus(*sign, &monomials.product(number, number, case, &mut kernel.effort)?)?;
            }
            case.changes.push((self.first + 2, squares));
            monomials.tie(case, &mut kernel.effort)?;
        }
        Ok(cases)
    }

    /// There is a case for each way that the numbers can leave remainders.
    fn residues(
        &self,
        mut whole: Case,
        modulus: u32,
        exchange: &[(i64, Form)],
        kernel: &mut Kernel<'_>,
    ) -> Result<Vec<Case>, Rejection> {
        let remainders = exchange.iter().map(|(_, number)| whole.name(number, modulus.into()));
        let remainders = remainders.collect::<Result<Vec<u32>, _>>()?;
        let mut cases = whole.divided(&self.cells, &remainders, kernel)?;
        for case in &mut cases {
            let fixed = case.fixed();
            let mut counts = Vec::new();
            for (&(sign, _), &remainder) in exchange.iter().zip(&remainders) {
                let class = fixed.needed(remainder)?.rem_euclid(modulus.into());
                counts.push((self.first + class as u32, sign));
            }
            count(case, counts)?;
        }
        Ok(cases)
    }

    /// There is a case for each class of the pattern's corner.
    fn torus(
        &self,
        whole: &Case,
        period: u32,
        pattern: &[[i64; 4]],
        kernel: &mut Kernel<'_>,
    ) -> Result<Vec<Case>, Rejection> {
        let mut cases = Vec::new();
        for corner in 0..period * period {
            kernel.effort.spend(64 + 8 * pattern.len())?;
            let (top, left) = (i64::from(corner / period), i64::from(corner % period));
            let mut counts = Vec::new();
            for &[down, across, from, to] in pattern {
                for (symbol, sign) in [(from, -1), (to, 1)] {
                    let class = torus_class(period, top + down, left + across, symbol);
                    counts.extend(class.map(|class| (self.first + class as u32, sign)));
                }
            }
            let mut case = whole.clone();
            count(&mut case, counts)?;
            cases.push(case);
        }
        Ok(cases)
    }

    fn products(&self, whole: &Case, kernel: &mut Kernel<'_>) -> Result<Vec<Case>, Rejection> {
        let factors: Vec<_> = Encoding::factors(self.first as usize).zip(self.first..).collect();
        let mut cases = whole.divided(&self.cells, &[], kernel)?;
        for case in &mut cases {
            let mut monomials = Monomials(factors.iter().copied().collect());
            for &((one, other), cell) in &factors {
                let product =
                    monomials.product(&case.after(one)?, &case.after(other)?, case, &mut kernel.effort)?;
                case.changes.push((cell, product.plus(-1, &Form::variable(cell))?));
            }
            monomials.tie(case, &mut kernel.effort)?;
        }
        Ok(cases)
    }

    /// There is a case for each way to fill the cells that change and their neighbours, before and after.
    fn neighbours(&self, mut whole: Case, kernel: &mut Kernel<'_>) -> Result<Vec<Case>, Rejection> {
        let array = Neighbourhood::of(self.system).ok_or_else(inapplicable)?;
        kernel.effort.spend(array.pairs.len() * (8 + whole.changes.len()))?;
        let changed = whole.changes.iter().map(|&(cell, _)| cell);
        let changed: Vec<u32> = changed.filter(|cell| array.cells.binary_search(cell).is_ok()).collect();
        let pairs = array.pairs_at(&changed);
        let mut later = BTreeMap::new();
        for &cell in &changed {
            later.insert(cell, whole.name(&whole.after(cell)?, 0)?);
        }
        let wanted: BTreeSet<u32> =
            pairs.iter().flatten().chain(&changed).chain(later.values()).copied().collect();
        let mut cases = whole.divided(&self.cells, &Vec::from_iter(wanted), kernel)?;
        for case in &mut cases {
            let fixed = case.fixed();
            let before = array.tally(&changed, &pairs, |cell| fixed.get(cell));
            let after = array.tally(&changed, &pairs, |cell| fixed.get(*later.get(&cell).unwrap_or(&cell)));
            let (before, after) =
                before.zip(after).ok_or_else(|| Rejection::new("a case leaves a neighbour open"))?;
            let changes = before.iter().zip(after).map(|(before, after)| Form::number(after - before));
            case.changes.extend((self.first..).zip(changes));
        }
        Ok(cases)
    }

    /// Each case must show from which place each place that changes takes its token.
    fn rearranged(
        &self,
        mut whole: Case,
        tokens: &Tokens,
        kernel: &mut Kernel<'_>,
    ) -> Result<Vec<Case>, Rejection> {
        let fixed = whole.fixed();
        let mut holders: BTreeMap<Form, Vec<u32>> = BTreeMap::new();
        let mut arrivals = Vec::new();
        for (cell, change) in &whole.changes {
            if let Ok(place) = tokens.cells.binary_search(cell) {
                let old = Form::variable(*cell);
                holders.entry(fixed.substitute(&old)?).or_default().push(place as u32);
                arrivals.push((place as u32, fixed.substitute(&old.plus(1, change)?)?));
            }
        }

        // Most new values are written just as some old one is. For the others, cases tell which are equal.
        let mut sources: BTreeMap<u32, u32> = BTreeMap::new();
        arrivals.retain(|(place, new)| match holders.get_mut(new).and_then(Vec::pop) {
            Some(source) => sources.insert(*place, source).is_some(),
            None => true,
        });
        let mut gaps = Vec::new();
        for (place, new) in &arrivals {
            for (old, source) in
                holders.iter().flat_map(|(old, all)| all.iter().map(move |&source| (old, source)))
            {
                kernel.effort.spend(256)?;
                let gap = whole.name(&new.plus(-1, old)?, 0)?;
                let is_equal = Condition::is(gap, 0)?;
                whole.premises.push(Condition::any([is_equal.negated()?, is_equal]));
                gaps.push((*place, source, gap));
            }
        }

        let mut cases = whole.divided(&self.cells, &[], kernel)?;
        for case in &mut cases {
            kernel.effort.spend(tokens.cells.len())?;
            let (fixed, mut sources) = (case.fixed(), sources.clone());
            for &(place, source, gap) in &gaps {
                if fixed.get(gap) == Some(0) && !sources.values().any(|&used| used == source) {
                    sources.entry(place).or_insert(source);
                }
            }
            require!(
                arrivals.iter().all(|(place, _)| sources.contains_key(place)),
                "a move may do more than rearrange the tokens"
            );
            case.premises.extend(tokens.implied(|cell| fixed.get(cell))?);
            if tokens.marked.is_some() {
                for (place, source) in &sources {
                    let change = Form::of(vec![(self.first + source, 1), (self.first + place, -1)], 0)?;
                    case.changes.push((self.first + place, change));
                }
            }
            if tokens.signed && is_odd(&Vec::from_iter(sources.into_values().map(i64::from))) {
                let parity = self.first + tokens.marks() as u32;
                case.changes.push((parity, Form::number(1).plus(-2, &Form::variable(parity))?));
            }
        }
        Ok(cases)
    }
}

fn inapplicable() -> Rejection {
    Rejection::new("the encoding does not apply to this puzzle")
}

/// The numbers that a move takes from the bag, each after -1, and those that it puts in, each after 1.
fn exchange(taken: usize, put: &[Form]) -> Vec<(i64, Form)> {
    let taken = (FIRST_LOCAL..).take(taken).map(|local| (-1, Form::variable(local)));
    taken.chain(put.iter().map(|number| (1, number.clone()))).collect()
}

/// Takes one from, or adds one to, each of some counts. What is taken must be there.
fn count(case: &mut Case, steps: Vec<(u32, i64)>) -> Result<(), TooLarge> {
    let taken = Form::of(steps.iter().copied().filter(|&(_, sign)| sign < 0).collect(), 0)?;
    for (cell, change) in taken.terms {
        case.premises.push(Condition::NotNegative(Form::of(vec![(cell, 1)], change)?));
    }
    case.changes
        .extend(Form::of(steps, 0)?.terms.into_iter().map(|(cell, change)| (cell, Form::number(change))));
    Ok(())
}
