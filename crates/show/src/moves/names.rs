//! Cells, sums, conditions and positions, in the user's own names.

use impasse_puzzle::moves::{
    Array, Bounds, Condition, FIRST_LOCAL, Fold, Form, Local, Measure, Operation, Shape, Span, State, System,
    World, linear, written_sum, written_terms,
};

use crate::words::{count, list, some_of};

/// The most terms of a sum, or parts of a condition, that are written out.
const MOST_TERMS: usize = 10;

/// The text, cut short if it has more than `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        text.to_owned()
    } else {
        text.chars().take(most - 3).chain("...".chars()).collect()
    }
}

/// The array of a cell, with the cell's row and column.
pub fn locate(system: &System, cell: u32) -> Option<(&Array, i64, i64)> {
    let after = system.arrays.partition_point(|array| array.cells().next() <= Some(cell));
    let array = &system.arrays[after.checked_sub(1)?];
    let skipped = (cell - array.cells().next()?) as usize;
    let place = if array.places.get(skipped) == Some(&Some(cell)) {
        skipped
    } else {
        array.places.iter().position(|&other| other == Some(cell))?
    };
    Some((array, (place / array.columns) as i64, (place % array.columns) as i64))
}

pub fn cell(system: &System, cell: u32) -> String {
    let Some((array, row, column)) = locate(system, cell) else { return String::new() };
    match array.shape {
        Shape::Counter => array.name.clone(),
        Shape::Row | Shape::Ring => format!("{}[{column}]", array.name),
        Shape::Grid => format!("{}[{row},{column}]", array.name),
        Shape::Layer => format!("(\"{}\" at [{row},{column}])", array.name),
    }
}

/// "2*x - y + 1".
pub fn sum(terms: impl IntoIterator<Item = (i64, String)>, constant: i64) -> String {
    let named = Vec::from_iter(terms);
    let mut terms = written_terms(named.iter().map(|(times, name)| (*times, name.as_str())), constant);
    if terms.len() > MOST_TERMS + 2 {
        terms.splice(3..terms.len() - 1, [(false, "...".to_owned())]);
    }
    written_sum(terms)
}

/// The text, in brackets if it is a sum.
pub fn bracketed(text: &str) -> String {
    let mut depth = 0;
    let is_loose = text.chars().any(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && letter == ' '
    });
    if is_loose { format!("({text})") } else { text.to_owned() }
}

/// Writes what is in a move or a goal.
#[derive(Clone, Copy)]
pub struct Speller<'a> {
    system: &'a System,
    locals: &'a [Local],
    /// How many more locals may be written out, one within another.
    depth: u32,
}

impl<'a> Speller<'a> {
    pub fn new(system: &'a System, locals: &'a [Local]) -> Self {
        Self { system, locals, depth: 3 }
    }

    fn variable(self, variable: u32) -> String {
        let Some(local) = variable.checked_sub(FIRST_LOCAL) else { return cell(self.system, variable) };
        let Some(depth) = self.depth.checked_sub(1) else { return "...".to_owned() };
        let inner = Self { depth, ..self };
        match &self.locals[local as usize] {
            Local::Chosen(name) => name.clone(),
            Local::Truth(condition) => format!("(1 if {})", inner.condition(condition)),
            Local::Result(operation, left, right) => {
                let is_size = left.plus(1, right).is_ok_and(|sum| sum == Form::default());
                let (left, right) = (inner.form(left), inner.form(right));
                match operation {
                    Operation::Times => format!("{}*{}", bracketed(&left), bracketed(&right)),
                    Operation::Quotient => format!("({} div {})", bracketed(&left), bracketed(&right)),
                    Operation::Remainder => format!("({} mod {})", bracketed(&left), bracketed(&right)),
                    Operation::Max if is_size => format!("abs({right})"),
                    Operation::Min => format!("min({left}, {right})"),
                    Operation::Max => format!("max({left}, {right})"),
                    Operation::Xor => format!("({} xor {})", bracketed(&left), bracketed(&right)),
                    Operation::Gcd => format!("gcd({left}, {right})"),
                    Operation::Lcm => format!("lcm({left}, {right})"),
                    Operation::Multiplicity => format!("multiplicity({left}, {right})"),
                    Operation::DigitSum => format!("digitsum({left})"),
                    Operation::Ratio => format!("{}/{}", bracketed(&left), bracketed(&right)),
                    Operation::Compare => format!("(the sign of {left} - {})", bracketed(&right)),
                }
            }
            Local::Measure(Measure::Count(span)) if *span == Span::default() => "size".to_owned(),
            Local::Measure(Measure::Count(span)) => match (self.system.world, span.fixed()) {
                (World::Bag, _) | (_, None) => format!("count({})", range(*span)),
                (_, Some(symbol)) => format!("count(\"{}\")", self::symbol(self.system, symbol)),
            },
            Local::Measure(Measure::Congruent(residue, modulus)) => {
                format!("count(bag = {residue} mod {modulus})")
            }
            Local::Occurrences(number) => format!("count({})", inner.form(number)),
            Local::Measure(Measure::Fold(fold)) => self.fold(fold),
            Local::Measure(Measure::Stuck) => "(1 if no move is allowed)".to_owned(),
            Local::Measure(Measure::AllDifferent) => "(1 if all are different)".to_owned(),
            Local::Measure(Measure::Sum) => "sum(bag)".to_owned(),
            Local::Measure(Measure::AllEqual) => "(1 if all are equal)".to_owned(),
            Local::Measure(Measure::Is(wanted)) => format!("(1 if it is {})", contents(self.system, wanted)),
            Local::Measure(Measure::At(row, column)) => format!("board[{row},{column}]"),
        }
    }

    fn fold(self, fold: &Fold) -> String {
        let function = match fold.operation {
            Some(Operation::Min) => "min",
            Some(Operation::Max) => "max",
            Some(Operation::Gcd) => "gcd",
            Some(Operation::Lcm) => "lcm",
            Some(_) => "product",
            None => "sum",
        };
        let inner = Speller::new(self.system, &fold.locals);
        match (inner.form(&fold.term), inner.variable(FIRST_LOCAL)) {
            (term, name) if term == name => format!("{function}(bag)"),
            (term, name) => format!("{function}({term} for {name} in bag)"),
        }
    }

    pub fn form(self, form: &Form) -> String {
        let is_shown = |index: usize| index < MOST_TERMS + 2 || index + 1 == form.terms.len();
        let terms = form.terms.iter().enumerate().filter(|&(index, _)| is_shown(index));
        sum(terms.map(|(_, &(variable, times))| (times, self.variable(variable))), form.constant)
    }

    pub fn condition(self, condition: &Condition) -> String {
        let (form, signs) = match condition {
            Condition::Zero(form) => (form, ["=", "="]),
            Condition::NotZero(form) => (form, ["!=", "!="]),
            Condition::NotNegative(form) => (form, [">=", "<="]),
            Condition::All(parts) => return some_of(parts.iter().map(|part| self.part(part)), 5),
            Condition::Any(parts) => {
                return list(
                    parts
                        .iter()
                        .take(5)
                        .map(|part| self.part(part))
                        .chain((parts.len() > 5).then(|| "...".to_owned())),
                    "or",
                );
            }
        };
        if let (Condition::NotNegative(_), &[(variable, sign @ (1 | -1))]) =
            (condition, form.terms.as_slice())
            && let Some(Local::Result(Operation::Compare, left, right)) =
                variable.checked_sub(FIRST_LOCAL).map(|local| &self.locals[local as usize])
        {
            let relation = [["<=", "<"], [">=", ">"]][usize::from(sign > 0)][usize::from(form.constant < 0)];
            return format!("{} {relation} {}", self.form(left), self.form(right));
        }
        if let (Condition::Zero(_), Some(&(variable, times))) = (condition, form.terms.last())
            && let Some(Local::Result(Operation::Quotient, whole, divisor)) =
                variable.checked_sub(FIRST_LOCAL).map(|local| &self.locals[local as usize])
            && divisor.as_number() == Some(-times)
            && whole.plus(times, &Form::variable(variable)).as_ref() == Ok(form)
        {
            return format!("{} is a multiple of {}", self.form(whole), -times);
        }
        let is_turned = form.terms.iter().all(|&(_, times)| times < 0);
        let form = form.times(if is_turned { -1 } else { 1 }).unwrap_or_default();
        let side = |sign: i64, constant: i64| {
            let terms = form.terms.iter().filter(|(_, times)| times.signum() == sign);
            self.form(&Form {
                terms: terms.map(|&(variable, times)| (variable, times * sign)).collect(),
                constant,
            })
        };
        format!("{} {} {}", side(1, 0), signs[usize::from(is_turned)], side(-1, -form.constant))
    }

    fn part(self, part: &Condition) -> String {
        let text = self.condition(part);
        if matches!(part, Condition::All(_) | Condition::Any(_)) { format!("({text})") } else { text }
    }
}

/// "3", "0..7", "at least 0".
pub fn range(span: Span) -> String {
    match (span.low, span.high) {
        (Some(low), Some(high)) if low == high => low.to_string(),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("at least {low}"),
        (None, Some(high)) => format!("at most {high}"),
        (None, None) => "any integer".to_owned(),
    }
}

/// A letter of the word, or a symbol of the board.
pub fn symbol(system: &System, code: i64) -> char {
    let symbol = if system.world == World::Word {
        char::from_u32(code as u32)
    } else {
        system.symbols.get(code as usize).copied()
    };
    symbol.unwrap_or('?')
}

/// Numbers side by side, with a long run as a range.
pub fn numbers(values: &[i64]) -> String {
    let runs = values.chunk_by(|one, next| one.checked_add(1) == Some(*next)).flat_map(|run| match run {
        [first, .., last] if run.len() > 8 => vec![format!("{first}..{last}")],
        _ => run.iter().map(i64::to_string).collect(),
    });
    clipped(&runs.take(60).collect::<Vec<_>>().join(" "), 70)
}

pub fn contents(system: &System, contents: &[i64]) -> String {
    match system.world {
        World::Word => format!(
            "\"{}\"",
            clipped(&contents.iter().map(|&letter| symbol(system, letter)).collect::<String>(), 60)
        ),
        World::Bag if contents.is_empty() => "nothing".to_owned(),
        World::Bag => numbers(contents),
        _ => count(contents.len() / 3, "filled cell"),
    }
}

/// The values of an array.
pub fn values(array: &Array, state: &[i64]) -> String {
    let values: Vec<i64> = array.cells().map(|cell| state[cell as usize]).collect();
    if values.len() > 3 && values.iter().all(|value| *value == values[0]) {
        return format!("{} throughout", values[0]);
    }
    let rows = values.chunks(array.columns).take(40).map(numbers);
    clipped(&rows.collect::<Vec<_>>().join(" / "), 70)
}

/// A drawn board, as it would be typed.
pub fn drawing(system: &System, state: &[i64]) -> Option<String> {
    let (layer, mut drawn) = (system.layers().next()?, system.drawn(state).into_iter());
    let symbols: Vec<char> = layer
        .places
        .iter()
        .map(|place| place.and_then(|_| drawn.next()).map_or('_', |symbol| system.symbols[symbol]))
        .collect();
    Some(format!(
        "\"{}\"",
        clipped(&symbols.chunks(layer.columns).map(String::from_iter).collect::<Vec<_>>().join("/"), 70)
    ))
}

/// The arrays that a user declared by name.
pub fn declared(system: &System) -> impl Iterator<Item = &Array> + Clone {
    system.arrays.iter().filter(|array| {
        array.shape != Shape::Layer
            && system.clock.is_none_or(|clock| array.cells().next() != Some(clock.cell))
    })
}

/// A whole position.
pub fn position(system: &System, state: &[i64]) -> String {
    let arrays = declared(system).take(12).map(|array| format!("{} = {}", array.name, values(array, state)));
    let rest = drawing(system, state)
        .or_else(|| system.has_contents().then(|| contents(system, system.contents(state))));
    clipped(&rest.into_iter().chain(arrays).collect::<Vec<_>>().join(", "), 120)
}

/// The one goal position, if the goal is just one.
pub fn goal_position(system: &System) -> Option<State> {
    let goal = system.goal.as_ref()?;
    let declared = (0..).zip(system.cells.iter().map(|domain| domain.span));
    let mut bounds = Bounds { values: &[], spans: declared.collect() };
    if !bounds.narrow(&[&linear(system, None, goal).ok()?]) {
        return None;
    }
    let cells: Vec<i64> =
        (0..system.cells.len() as u32).map(|cell| bounds.span(cell).fixed()).collect::<Option<_>>()?;
    let contents = match goal.locals.as_slice() {
        [Local::Measure(Measure::Is(contents))] => contents.clone(),
        _ if system.has_contents() => return None,
        _ => Vec::new(),
    };
    Some([cells, contents].concat())
}
