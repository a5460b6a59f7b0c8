//! What each move does to the cells of an encoding.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{
    Condition, Effort, Encoding, FIRST_LOCAL, Form, MAX_MOVES, Neighbourhood, Piece, Rewrite, Rule, Span,
    System, Tokens, TooLarge, is_odd, torus_class,
};
use rustc_hash::FxHashMap;

use super::Transition;
use super::products::Products;
use crate::arithmetic::Region;

/// The most ways to fill the cells around one transition.
const MOST_FILLINGS: usize = 20_000;

/// What a move adds to some cells.
type Changes = Vec<(u32, Form)>;

/// The cases of a transition, each with what it adds to the cells of the encoding.
pub fn refine(
    encoding: Encoding,
    system: &System,
    rule: &Rule,
    transition: &Transition,
    effort: &mut Effort,
) -> Result<Vec<(Region, Changes)>, TooLarge> {
    let first = system.cells.len() as u32;
    let mut region = transition.region.clone();
    let taken = |count: usize| (FIRST_LOCAL..).take(count).map(|local| (-1, Form::variable(local)));
    let (changes, needs): (Changes, Vec<Condition>) = match (encoding, &rule.rewrite) {
        (Encoding::Letters, Some(Rewrite::Word { names, from, to })) => {
            let (mut changes, mut needs) = (Vec::new(), Vec::new());
            for (cell, &letter) in (first..).zip(&system.symbols) {
                let within: Vec<Form> = (0..*names).map(|_| region.fresh(Span::COUNT)).collect();
                let one = Form::number(1);
                let count = |pieces: &[Piece]| {
                    Form::sum(pieces.iter().filter_map(|piece| match *piece {
                        Piece::Letter(other) => (other == i64::from(u32::from(letter))).then_some((1, &one)),
                        Piece::Name(name) => Some((1, within.get(name)?)),
                    }))
                };
                needs.push(Condition::zero(count(from)?.plus(-1, &Form::variable(cell))?));
                changes.push((cell, count(to)?.plus(-1, &count(from)?)?));
            }
            (changes, needs)
        }
        (Encoding::Totals, Some(Rewrite::Bag { taken: count, put })) => {
            let entries: Vec<(i64, Form)> =
                taken(*count).chain(put.iter().map(|form| (1, form.clone()))).collect();
            let mut products = Products::default();
            let mut squares = Form::default();
            for (sign, entry) in &entries {
                let entry = transition.solutions.reduce(entry)?;
                squares = squares.plus(*sign, &products.of(&entry, &entry, &mut region, effort)?)?;
            }
            let size = Form::number(put.len() as i64 - *count as i64);
            let sum = Form::sum(entries.iter().map(|(sign, entry)| (*sign, entry)))?;
            let enough = Condition::not_negative(Form::variable(first).less(*count as i64)?);
            ((first..).zip([size, sum, squares]).collect(), vec![enough])
        }
        (Encoding::Residues { modulus }, Some(Rewrite::Bag { taken: count, put })) => {
            let mut cases = vec![(region, Vec::new())];
            for (sign, entry) in taken(*count).chain(put.iter().map(|form| (1, form.clone()))) {
                let mut finer = Vec::new();
                for (mut region, classes) in cases {
                    let reduced = region.modulo(&entry, modulus.into())?;
                    for class in 0..modulus {
                        for case in region.cases(&Condition::zero(reduced.less(class.into())?), effort)? {
                            if case.solutions(effort)?.is_some() {
                                finer.push((case, [classes.as_slice(), &[(first + class, sign)]].concat()));
                            }
                        }
                    }
                    if finer.len() > MAX_MOVES {
                        return Err(TooLarge);
                    }
                }
                cases = finer;
            }
            return counted(cases, effort);
        }
        (Encoding::Torus { period }, Some(Rewrite::Plane(pattern))) => {
            let corners = (0..period.into()).flat_map(|top| (0..period.into()).map(move |left| (top, left)));
            let cases = corners.map(|(top, left): (i64, i64)| {
                let both = pattern.iter().flat_map(|&[down, across, from, to]| {
                    [(from, -1), (to, 1)].map(|(symbol, sign)| {
                        Some((first + torus_class(period, top + down, left + across, symbol)? as u32, sign))
                    })
                });
                (region.clone(), both.flatten().collect())
            });
            return counted(cases, effort);
        }
        (Encoding::Products, _) => {
            let mut products = Products::default();
            let after = |cell: u32| transition.solutions.reduce(&transition.after(cell)?);
            let needs = products.tie(first, &mut region, effort)?;
            let mut changes = Vec::new();
            for (cell, (one, other)) in (first..).zip(Encoding::factors(first as usize)) {
                let product = products.of(&after(one)?, &after(other)?, &mut region, effort)?;
                changes.push((cell, product.plus(-1, &Form::variable(cell))?));
            }
            (changes, needs)
        }
        (Encoding::Token { .. } | Encoding::Sign { .. }, _) => {
            let tokens = encoding.tokens(system).ok_or(TooLarge)?;
            effort.spend(system.cells.len())?;
            (rearranged(&tokens, transition, &mut region)?, tokens.implied(|cell| region.span(cell).fixed())?)
        }
        (Encoding::Neighbours, _) => {
            let array = Neighbourhood::of(system).ok_or(TooLarge)?;
            return fillings(&array, first, transition, effort);
        }
        _ => (Vec::new(), Vec::new()),
    };
    Ok(region
        .cases(&Condition::all(needs), effort)?
        .into_iter()
        .map(|case| (case, changes.clone()))
        .collect())
}

/// What a goal region says of cells that are worked out from other cells.
pub fn implied(
    encoding: Encoding,
    system: &System,
    goal: &mut Region,
    effort: &mut Effort,
) -> Result<Vec<Condition>, TooLarge> {
    let first = system.cells.len() as u32;
    match encoding {
        Encoding::Products => Products::default().tie(first, goal, effort),
        Encoding::Neighbours => {
            let counts = Neighbourhood::of(system)
                .and_then(|array| array.tally(&array.cells, &array.pairs, |cell| goal.span(cell).fixed()));
            (first..)
                .zip(counts.unwrap_or_default())
                .map(|(cell, count)| Condition::is(cell, count))
                .collect()
        }
        Encoding::Token { .. } | Encoding::Sign { .. } => {
            encoding.tokens(system).ok_or(TooLarge)?.implied(|cell| goal.span(cell).fixed())
        }
        _ => Ok(Vec::new()),
    }
}

/// Transitions that take one from, or add one to, each of some counts. What is taken must be there.
fn counted(
    cases: impl IntoIterator<Item = (Region, Vec<(u32, i64)>)>,
    effort: &mut Effort,
) -> Result<Vec<(Region, Changes)>, TooLarge> {
    let mut transitions = Vec::new();
    for (region, steps) in cases {
        let taken = Form::of(steps.iter().copied().filter(|&(_, sign)| sign < 0).collect(), 0)?;
        let needs = taken
            .terms
            .iter()
            .map(|&(cell, times)| Condition::NotNegative(Form { terms: vec![(cell, 1)], constant: times }));
        let changes: Changes =
            Form::of(steps, 0)?.terms.iter().map(|&(cell, by)| (cell, Form::number(by))).collect();
        transitions.extend(
            region.cases(&Condition::all(needs), effort)?.into_iter().map(|case| (case, changes.clone())),
        );
    }
    Ok(transitions)
}

/// What a transition adds to the cells of the encoding. It fails unless the transition is a rearrangement.
fn rearranged(
    tokens: &Tokens,
    transition: &Transition,
    region: &mut Region,
) -> Result<Vec<(u32, Form)>, TooLarge> {
    let mut moved = Vec::new();
    for (cell, change) in &transition.changes {
        if let Ok(place) = tokens.cells.binary_search(cell) {
            let old = Form::variable(*cell);
            moved.push((
                place as u32,
                transition.solutions.reduce(&old)?,
                transition.solutions.reduce(&old.plus(1, change)?)?,
            ));
        }
    }
    let mut holders = FxHashMap::<&Form, Vec<u32>>::default();
    moved.iter().for_each(|(place, old, _)| holders.entry(old).or_default().push(*place));
    let (mut changes, mut sources) = (Vec::new(), Vec::new());
    for (place, _, new) in &moved {
        let source = holders.get_mut(new).and_then(Vec::pop).ok_or(TooLarge)?;
        sources.push(i64::from(source));
        let change = Form::of(vec![(tokens.first + source, 1), (tokens.first + place, -1)], 0)?;
        changes.extend(tokens.marked.map(|_| (tokens.first + place, change)));
    }
    if tokens.signed && is_odd(&sources) {
        let wraps = region.fresh(Span::between(0, 1));
        changes.push((tokens.first + tokens.marks() as u32, Form::number(1).plus(-2, &wraps)?));
    }
    Ok(changes)
}

/// A case for each way to fill the cells that a transition changes, and their neighbours.
fn fillings(
    array: &Neighbourhood,
    first: u32,
    transition: &Transition,
    effort: &mut Effort,
) -> Result<Vec<(Region, Changes)>, TooLarge> {
    effort.spend(array.pairs.len() * transition.changes.len())?;
    let changed = transition.changes.iter().map(|(cell, _)| *cell);
    let changed: Vec<u32> = changed.filter(|cell| array.cells.binary_search(cell).is_ok()).collect();
    let pairs = array.pairs_at(&changed);
    let after: BTreeMap<u32, Form> =
        changed.iter().map(|&cell| Ok((cell, transition.after(cell)?))).collect::<Result<_, _>>()?;
    let read = after.values().flat_map(|form| form.terms.iter().map(|&(variable, _)| variable));
    let variables: BTreeSet<u32> = read.chain(pairs.iter().flatten().chain(&changed).copied()).collect();
    let mut cases = vec![transition.region.clone()];
    for variable in variables {
        let mut finer = Vec::new();
        for case in cases {
            let span = case.span(variable);
            for value in span.low.ok_or(TooLarge)?..=span.high.ok_or(TooLarge)? {
                effort.spend(case.size() + MOST_FILLINGS / 1000)?;
                let mut part = case.clone();
                part.fix(variable, value);
                finer.extend(part.tighten().then_some(part));
                if finer.len() > MOST_FILLINGS {
                    return Err(TooLarge);
                }
            }
        }
        cases = finer;
    }
    let mut refined = Vec::new();
    for case in cases {
        let old = |cell: u32| case.span(cell).fixed();
        let mut new = BTreeMap::new();
        for (&cell, form) in &after {
            new.insert(cell, case.range(form).fixed().ok_or(TooLarge)?);
        }
        let new = array.tally(&changed, &pairs, |cell| new.get(&cell).copied().or_else(|| old(cell)));
        // A case that leaves a cell out of range guessed wrongly how often it wraps.
        if let (Some(old), Some(new)) = (array.tally(&changed, &pairs, old), new) {
            let changes = (first..).zip(new.iter().zip(old).map(|(new, old)| new - old));
            let changes = changes.filter(|&(_, by)| by != 0).map(|(cell, by)| (cell, Form::number(by)));
            refined.push((case, changes.collect()));
        }
    }
    Ok(refined)
}
