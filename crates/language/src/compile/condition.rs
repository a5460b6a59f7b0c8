//! Conditions.

use super::scope::{Compiler, Member, Value, fits};
use crate::syntax::{Expression, Fault, Node, Read};
use crate::{Condition, Form, Operation, TooLarge};

impl<'a> Compiler<'a> {
    pub fn condition(&mut self, expression: &Expression<'a>) -> Read<'a, Condition> {
        let at = expression.text;
        self.spend(at, 1)?;
        match &expression.node {
            Node::Tuple(members) if members.len() == 1 => self.joined(true, members),
            Node::Join(every, parts) => self.joined(*every, parts),
            Node::Prefix("not", inner) => fits(at, self.condition(inner)?.negated()),
            Node::Prefix("no", inner) => fits(at, self.quantified("some", inner)?.negated()),
            Node::Prefix(word @ ("all" | "some"), inner) => self.quantified(word, inner),
            Node::Prefix("all equal", inner) => self.all_equal(inner),
            Node::Prefix(world, inner) => self.position(at, world, inner),
            Node::Call(word @ ("all" | "some"), arguments) if arguments.len() == 1 => {
                arguments.iter().try_fold(Condition::constant(true), |_, inner| self.quantified(word, inner))
            }
            Node::Over(word @ ("all" | "some"), body, binders) => {
                let (every, mut parts) = (*word == "all", Vec::new());
                self.each(binders, &mut |compiler, filter| {
                    let filter = if every { fits(at, filter.negated())? } else { filter };
                    parts.push(Condition::joined([filter, compiler.condition(body)?], !every));
                    Ok(())
                })?;
                Ok(Condition::joined(parts, every))
            }
            Node::Compare(first, rest) => self.needing(|compiler| {
                let lefts = [&**first].into_iter().chain(rest.iter().map(|(_, right)| right));
                let links =
                    lefts.zip(rest).map(|(left, (sign, right))| compiler.comparison(at, left, sign, right));
                Ok(Condition::all(links.collect::<Read<'a, Vec<_>>>()?))
            }),
            Node::Congruent(parts) => match &**parts {
                [Expression { node: Node::Compare(left, rest), .. }, modulus] => {
                    self.needing(|compiler| match rest.as_slice() {
                        [(sign @ ("=" | "!="), right)] => compiler.congruence(at, left, sign, right, modulus),
                        _ => Err(Fault::new(at, "only one `=` or `!=` can be taken modulo a number")),
                    })
                }
                _ => Err(not_a_condition(at)),
            },
            _ => Err(not_a_condition(at)),
        }
    }

    /// A comparison, which is false unless its divisions are exact.
    pub fn needing(&mut self, compare: impl FnOnce(&mut Self) -> Read<'a, Condition>) -> Read<'a, Condition> {
        let earlier = self.needs.len();
        let compared = compare(self)?;
        Ok(Condition::all(self.needs.split_off(earlier).into_iter().chain([compared])))
    }

    /// Once a constant part settles the whole, later parts are not looked at.
    fn joined(&mut self, every: bool, parts: &[Expression<'a>]) -> Read<'a, Condition> {
        let mut conditions = Vec::new();
        for part in parts {
            let condition = self.condition(part)?;
            if condition.as_constant() == Some(!every) && self.member.is_none() {
                return Ok(condition);
            }
            conditions.push(condition);
        }
        Ok(Condition::joined(conditions, every))
    }

    pub fn quantified(&mut self, word: &str, inner: &Expression<'a>) -> Read<'a, Condition> {
        let every = word == "all";
        if let Some(condition) = self.of_bag(every, inner)? {
            return Ok(condition);
        }
        let mut parts = Vec::new();
        for (chosen, condition) in self.for_members(inner)? {
            let chosen = chosen.map(|chosen| if every { chosen.negated() } else { Ok(chosen) }).transpose();
            parts.push(Condition::joined(fits(inner.text, chosen)?.into_iter().chain([condition]), !every));
        }
        Ok(Condition::joined(parts, every))
    }

    /// A condition for each member of the sets that it names, after that of being in a chosen subset.
    pub fn for_members(&mut self, inner: &Expression<'a>) -> Read<'a, Vec<(Option<Condition>, Condition)>> {
        let outer = self.member.take();
        let mut conditions = Vec::new();
        let ended = loop {
            self.member = Some(Member { index: conditions.len(), ..Member::default() });
            let condition = self.condition(inner);
            let member = self.member.unwrap_or_default();
            match (condition, member.of) {
                (Err(fault), _) => break Err(fault),
                (_, None) => {
                    let fault = Fault::new(inner.text, "this names no array or set of cells to run over");
                    break Err(fault.help("write `all a = 1`, or `all(a[i] = i for i in a)`"));
                }
                (Ok(condition), Some(members)) => {
                    let chosen = member
                        .chosen
                        .map(|chosen| Condition::Zero(Form { terms: vec![(chosen, 1)], constant: -1 }));
                    conditions.extend((members > 0).then_some((chosen, condition)));
                    if conditions.len() == members {
                        break Ok(conditions);
                    }
                }
            }
        };
        self.member = outer;
        ended
    }

    fn all_equal(&mut self, inner: &Expression<'a>) -> Read<'a, Condition> {
        if self.is_bag(inner) {
            return self.is_so(inner.text, crate::Measure::AllEqual);
        }
        let value = self.value(inner)?;
        let numbers = self.numbers(inner.text, value)?;
        let pairs =
            numbers.first().into_iter().flat_map(|first| numbers.iter().map(|other| other.plus(-1, first)));
        Ok(Condition::all(
            fits(inner.text, pairs.collect::<Result<Vec<_>, _>>())?.into_iter().map(Condition::zero),
        ))
    }

    fn comparison(
        &mut self,
        at: &'a str,
        left: &Expression<'a>,
        sign: &str,
        right: &Expression<'a>,
    ) -> Read<'a, Condition> {
        if matches!(sign, "!=" | "not in") {
            return fits(
                at,
                self.comparison(at, left, if sign == "!=" { "=" } else { "in" }, right)?.negated(),
            );
        }
        if sign == "="
            && matches!(left.node, Node::Name)
            && matches!(left.text, "word" | "bag" | "board")
            && self.member.is_none()
            && (self.known(left.text).is_none() || matches!(right.node, Node::Text(_)))
        {
            return self.position(at, left.text, right);
        }
        let value = self.value(left)?;
        let value = self.member_of(left.text, value)?;
        if let (Node::Text(symbol), "=") = (&right.node, sign) {
            return self.shows(right.text, &value, symbol);
        }
        if sign == "=" && matches!(value, Value::Array(_) | Value::Set(_) | Value::Tuple(_)) {
            return self.same_values(left.text, value, right);
        }
        let number = self.as_number(left.text, value.clone())?;
        if sign == "in" {
            return self.membership(at, &number, self.wrap_of(left, &number), right);
        }
        // `x = 1 mod 3` is a congruence, as it is on a blackboard.
        if let (Node::Binary("mod", sides), "=", None) = (&right.node, sign, number.as_number())
            && let [residue, modulus] = &**sides
            && self.number(residue)?.as_number().is_some()
        {
            return self.congruence(at, left, sign, residue, modulus);
        }
        let other = self.number(right)?;
        if sign != "=" {
            return fits(at, ordered(&number, sign, &other));
        }
        match self.wrap_of(left, &number) {
            None => self.holding(at, &other, self.wrap_of(right, &other), &number),
            modulus => self.holding(at, &number, modulus, &other),
        }
    }

    /// The modulus of a cell that is named by itself, and not as a sum or a count that has one term.
    fn wrap_of(&self, written: &Expression<'a>, form: &Form) -> Option<i64> {
        if let Node::Tuple(members) = &written.node
            && let [inside] = members.as_slice()
        {
            return self.wrap_of(inside, form);
        }

        let is_computed = matches!(written.node, Node::Call(..) | Node::Over(..) | Node::Binary(..));
        self.modulus_of(form.as_variable().filter(|_| !is_computed)?)
    }

    fn modulus_of(&self, cell: u32) -> Option<i64> {
        self.system.cells.get(cell as usize)?.modulus
    }

    /// That `cell` equals `value`. If the cell wraps, so does a value made of numbers and such cells.
    fn holding(
        &mut self,
        at: &'a str,
        cell: &Form,
        modulus: Option<i64>,
        value: &Form,
    ) -> Read<'a, Condition> {
        let wraps = |modulus: &i64| {
            value.as_variable().is_none()
                && value.terms.iter().all(|&(other, _)| self.modulus_of(other) == Some(*modulus))
        };
        let held = match (modulus.filter(wraps), value.as_number()) {
            (Some(modulus), Some(number)) => Form::number(number.rem_euclid(modulus)),
            (Some(modulus), None) => {
                self.operate(at, Operation::Remainder, value.clone(), Form::number(modulus))?
            }
            (None, _) => value.clone(),
        };
        fits(at, ordered(cell, "=", &held))
    }

    pub fn same_values(
        &mut self,
        at: &'a str,
        left: Value<'a>,
        right: &Expression<'a>,
    ) -> Read<'a, Condition> {
        let left = self.numbers(at, left)?;
        let right = self.values_for(left.len(), right)?;
        let pairs = left.iter().zip(&right).map(|(left, right)| {
            let modulus = left.as_variable().and_then(|cell| self.modulus_of(cell));
            self.holding(at, left, modulus, right)
        });
        Ok(Condition::all(pairs.collect::<Read<'a, Vec<_>>>()?))
    }

    /// One value for each of so many cells: a list of that length, or one value for all.
    pub fn values_for(&mut self, cells: usize, list: &Expression<'a>) -> Read<'a, Vec<Form>> {
        if cells == 1 && matches!(list.node, Node::List(_)) {
            return Ok(vec![self.number(list)?]);
        }
        let value = self.value(list)?;
        let is_single = matches!(value, Value::Number(_) | Value::Cell(_));
        let values = self.numbers(list.text, value)?;
        match values.first() {
            Some(value) if is_single => {
                self.spend(list.text, cells.saturating_mul(1 + value.terms.len()))?;
                Ok(vec![value.clone(); cells])
            }
            _ if values.len() == cells => Ok(values),
            _ => Err(Fault::new(list.text, format!("there are {} values for {cells} cells", values.len()))
                .help(
                    "give one value for each cell, or one for all; `1 -1` is two values, and `1 - 1` is one",
                )),
        }
    }

    fn membership(
        &mut self,
        at: &'a str,
        number: &Form,
        modulus: Option<i64>,
        among: &Expression<'a>,
    ) -> Read<'a, Condition> {
        if let Node::Range(ends) = &among.node {
            let [low, high] = &**ends;
            let (low, high) = (self.number(low)?, self.number(high)?);
            return Ok(Condition::all([
                fits(at, ordered(&low, "<=", number))?,
                fits(at, ordered(number, "<=", &high))?,
            ]));
        }
        let among = self.value(among)?;
        let options = self.numbers(at, among)?;
        self.spend(at, options.len().saturating_mul(number.terms.len()))?;
        let each = options.iter().map(|option| self.holding(at, number, modulus, option));
        Ok(Condition::any(each.collect::<Read<'a, Vec<_>>>()?))
    }

    fn congruence(
        &mut self,
        at: &'a str,
        left: &Expression<'a>,
        sign: &str,
        right: &Expression<'a>,
        modulus: &Expression<'a>,
    ) -> Read<'a, Condition> {
        let difference = fits(at, self.number(left)?.plus(-1, &self.number(right)?))?;
        let modulus = self.number(modulus)?;
        let same = Condition::zero(self.operate(at, Operation::Remainder, difference, modulus)?);
        if sign == "=" { Ok(same) } else { fits(at, same.negated()) }
    }
}

fn ordered(left: &Form, sign: &str, right: &Form) -> Result<Condition, TooLarge> {
    let (greater, lesser) = if sign.starts_with('<') { (right, left) } else { (left, right) };
    let excess = greater.plus(-1, lesser)?;
    Ok(match sign {
        "=" => Condition::zero(excess),
        "<" | ">" => Condition::not_negative(excess.less(1)?),
        _ => Condition::not_negative(excess),
    })
}

fn not_a_condition(at: &str) -> Fault<'_> {
    Fault::new(at, format!("`{at}` is a value, where a condition is needed"))
        .help(format!("compare it, as in `{at} = 0`"))
}
