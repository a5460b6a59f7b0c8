//! A user's own formula, as a weighted sum of the cells of a puzzle and of an encoding.

use impasse_puzzle::moves::{
    Encoding, FIRST_LOCAL, Form, Local, Measure, Operation, Span, System, TooLarge, World, formula,
};
use impasse_read::moves::{placed, plain};
use impasse_read::{InputError, Source};

/// The period of the torus on which the symbols of an unbounded board are counted.
const WHOLE_PLANE: Encoding = Encoding::Torus { period: 1 };

/// A weighted sum plus a constant, perhaps modulo a number.
pub struct Quantity {
    /// What the variables of `form` are, where they are not the puzzle's own cells.
    pub encoding: Option<Encoding>,
    pub form: Form,
    /// 0 for none.
    pub modulus: i64,
}

/// Reads a formula in the puzzle's names, such as `(red - green) mod 3`.
pub fn read(system: &System, source: &Source) -> Result<Quantity, InputError> {
    let source = plain(source);
    let written = formula(system, source.text()).map_err(|fault| placed(fault, &source))?;
    let too_large = |TooLarge| source.error_at(written.text, "a number here is too large");
    let (mut terms, mut encoding) = (Vec::new(), None);
    for &(variable, times) in &written.form.terms {
        let Some(local) = variable.checked_sub(FIRST_LOCAL) else {
            terms.push((variable, times));
            continue;
        };
        let (needed, form) = encoded(system, &written.locals[local as usize])
            .filter(|(needed, _)| encoding.is_none_or(|used| used == *needed))
            .ok_or_else(|| {
                source.error_at(written.text, "this is not a weighted sum").help(
                    "add up multiples of cells, counts or products of two cells, and put any `mod` last",
                )
            })?;
        encoding = Some(needed);
        terms.extend(form.times(times).map_err(too_large)?.terms);
    }
    let form = Form::of(terms, written.form.constant).map_err(too_large)?;
    Ok(Quantity { encoding, form, modulus: written.modulus })
}

/// A local as a sum of the cells of an encoding.
fn encoded(system: &System, local: &Local) -> Option<(Encoding, Form)> {
    let within = |span: &Span, keys: Vec<i64>| {
        (0..).zip(keys).filter(|(_, key)| span.contains(*key)).map(|(cell, _)| (cell, 1)).collect()
    };
    let (encoding, terms): (Encoding, Vec<(u32, i64)>) = match (local, system.world) {
        (Local::Measure(Measure::Count(span)), World::Word) => (
            Encoding::Letters,
            within(span, system.symbols.iter().map(|&letter| u32::from(letter).into()).collect()),
        ),
        (Local::Measure(Measure::Count(span)), World::Plane) => {
            (WHOLE_PLANE, within(span, (1..system.symbols.len() as i64).collect()))
        }
        (Local::Measure(Measure::Count(span)), World::Bag) if *span == Span::default() => {
            (Encoding::Totals, vec![(0, 1)])
        }
        (Local::Measure(Measure::Sum), _) => (Encoding::Totals, vec![(1, 1)]),
        (Local::Result(Operation::Times, left, right), _) => {
            Encoding::Products.cells(system)?;
            let [(one, times), (other, by)] =
                [left, right].map(|side| match (side.terms.as_slice(), side.constant) {
                    (&[(cell, times)], 0) => (cell, times),
                    _ => (FIRST_LOCAL, 0),
                });
            let product = Encoding::factors(system.cells.len())
                .position(|pair| pair == (one.min(other), one.max(other)))?;
            (Encoding::Products, vec![(product as u32, times.checked_mul(by)?)])
        }
        _ => return None,
    };
    let first = system.cells.len() as u32;
    Some((
        encoding,
        Form { terms: terms.into_iter().map(|(cell, times)| (first + cell, times)).collect(), constant: 0 },
    ))
}
