//! Words, bags and tokens: their declarations, their moves, and what a condition can say of them.

use super::effects::Changes;
use super::scope::{Compiler, Value, fits};
use super::value::varying;
use crate::syntax::{self, Action, Effect, Expression, Fault, Manner, Node, Read, Stated};
use crate::{
    Condition, Domain, FIRST_LOCAL, Form, Local, MAX_CELLS, MAX_NESTING, Measure, Piece, Rewrite, Shape,
    Span, World,
};

/// The most different symbols of a board or a word.
const MAX_SYMBOLS: usize = 256;

fn letters(text: &str) -> impl Iterator<Item = i64> + '_ {
    text.chars().map(|letter| u32::from(letter).into())
}

impl<'a> Compiler<'a> {
    pub fn world(
        &mut self,
        at: &'a str,
        keyword: &'static str,
        start: &Expression<'a>,
        option: Option<&str>,
        lines: &[Stated<'a>],
    ) -> Read<'a, ()> {
        if self.system.world != World::Cells {
            return Err(Fault::new(at, "a puzzle has only one board, word, bag or row of tokens"));
        }
        if self.known(keyword).is_some() {
            return Err(
                Fault::new(at, format!("the name `{keyword}` is already in use")).help("rename the other")
            );
        }
        let texts: Vec<&str> = lines.iter().flat_map(|stated| syntax::quoted(stated.text)).collect();
        let mut symbols: Vec<char> = texts.iter().flat_map(|text| text.chars()).collect();
        symbols.sort_unstable();
        symbols.dedup();
        if symbols.len() > MAX_SYMBOLS {
            return Err(Fault::past_limit(at, "the number of different symbols", symbols.len(), MAX_SYMBOLS));
        }
        match keyword {
            "board" => {
                self.system.world = if option == Some("unbounded") { World::Plane } else { World::Board };
                self.is_triangular = option == Some("triangular");
                let drawing = self.text(start)?;
                self.board(start.text, drawing, &texts)?;
            }
            "word" => {
                (self.system.world, self.system.symbols) = (World::Word, symbols);
                self.contents = letters(self.text(start)?).collect();
            }
            "bag" => (self.system.world, self.contents) = (World::Bag, self.bag(start)?),
            _ => {
                let tokens = self.constants(start)?;
                self.room_for(start.text, tokens.len() as u128)?;
                let row = self.add_array(
                    keyword,
                    Shape::Row,
                    tokens.len(),
                    tokens.into_iter().map(Some),
                    Domain::default(),
                );
                self.declared.insert(keyword, row);
                self.system.world = World::Tokens;
            }
        }
        if self.contents.len() > 3 * MAX_CELLS {
            return Err(Fault::past_limit(
                start.text,
                "the size of the start",
                self.contents.len(),
                3 * MAX_CELLS,
            ));
        }
        Ok(())
    }

    pub fn text(&mut self, expression: &Expression<'a>) -> Read<'a, &'a str> {
        match expression.node {
            Node::Name if self.known(expression.text).is_none() => None,
            _ => {
                if let Value::Text(text) = self.value(expression)? {
                    Some(text)
                } else {
                    None
                }
            }
        }
        .ok_or_else(|| {
            Fault::new(expression.text, "text in quotes is needed here")
                .help(format!("write `\"{}\"`", expression.text))
        })
    }

    fn constants(&mut self, list: &Expression<'a>) -> Read<'a, Vec<i64>> {
        let value = self.value(list)?;
        self.numbers(list.text, value)?
            .iter()
            .map(|number| number.as_number().ok_or_else(|| varying(list.text)))
            .collect()
    }

    fn bag(&mut self, list: &Expression<'a>) -> Read<'a, Vec<i64>> {
        let mut numbers =
            if matches!(list.text, "nothing" | "empty") { Vec::new() } else { self.constants(list)? };
        numbers.sort_unstable();
        Ok(numbers)
    }

    pub fn measure(&mut self, measure: Measure) -> Form {
        Form::variable(self.local(Local::Measure(measure)))
    }

    /// That a measure is 1.
    pub fn is_so(&mut self, at: &'a str, measure: Measure) -> Read<'a, Condition> {
        if let Measure::Is(contents) = &measure {
            self.spend(at, contents.len())?;
        }
        Ok(Condition::zero(fits(at, self.measure(measure).less(1))?))
    }

    /// That the board, word, bag or tokens are as written.
    pub fn position(&mut self, at: &'a str, keyword: &str, written: &Expression<'a>) -> Read<'a, Condition> {
        let contents = match (keyword, self.system.world) {
            ("board", World::Board | World::Plane) => {
                let drawing = self.text(written)?;
                return self.looks_like(written.text, drawing);
            }
            ("word", World::Word) => letters(self.text(written)?).collect(),
            ("bag", World::Bag) => self.bag(written)?,
            ("tokens", World::Tokens) => {
                let row = self.declared.get("tokens").cloned().ok_or_else(|| self.unknown(at))?;
                return self.same_values(at, row, written);
            }
            _ => {
                return Err(Fault::new(at, format!("this puzzle has no {keyword}"))
                    .help(format!("declare it on a line that starts with `{keyword}`")));
            }
        };
        self.is_so(at, Measure::Is(contents))
    }

    /// `size` and `length`, where they are not the user's own names.
    pub fn named_measure(&mut self, name: &str) -> Option<Form> {
        let applies =
            matches!(name, "size" | "length") && matches!(self.system.world, World::Word | World::Bag);
        applies.then(|| self.measure(Measure::Count(Span::default())))
    }

    pub fn is_bag(&self, expression: &Expression<'a>) -> bool {
        self.system.world == World::Bag && expression.text == "bag"
    }

    /// A call that reads the board, the word or the bag, if this is one.
    pub fn measured(
        &mut self,
        at: &'a str,
        function: &str,
        arguments: &[Expression<'a>],
    ) -> Read<'a, Option<Form>> {
        let ([argument], world) = (arguments, self.system.world) else { return Ok(None) };
        let is_whole = self.is_bag(argument) || (world == World::Word && argument.text == "word");
        let is_text = matches!(argument.node, Node::Text(_))
            || matches!(self.known(argument.text), Some(Value::Text(_)));
        let span = match (function, world) {
            ("sum", World::Bag) if is_whole => return Ok(Some(self.measure(Measure::Sum))),
            ("count" | "size" | "length", _) if is_whole => Span::default(),
            ("count", World::Board | World::Plane | World::Word) if is_text => {
                let text = self.text(argument)?;
                let symbol = self.one_symbol(argument.text, text)?;
                let counted = match world {
                    World::Board => return self.shown(at, symbol).map(Some),
                    World::Word => letters(text).sum(),
                    _ if symbol == 0 => {
                        return Err(Fault::new(at, "an unbounded board has no end of empty cells"));
                    }
                    _ => symbol as i64,
                };
                Span::between(counted, counted)
            }
            ("count", World::Bag) => match self.bag_count(argument)? {
                Some(count) => return Ok(Some(count)),
                None if matches!(argument.node, Node::Compare(..)) => return Ok(None),
                None => self.constant(argument).map(|number| Span::between(number, number))?,
            },
            _ => return Ok(None),
        };
        Ok(Some(self.measure(Measure::Count(span))))
    }

    /// How many numbers satisfy a comparison such as `bag > 1`, if this is one.
    fn bag_count(&mut self, comparison: &Expression<'a>) -> Read<'a, Option<Form>> {
        let Node::Compare(left, rest) = &comparison.node else { return Ok(None) };
        let ([(sign, right)], true) = (rest.as_slice(), self.is_bag(left)) else { return Ok(None) };
        let (at, number) = (comparison.text, self.constant(right)?);
        let span = match *sign {
            "<=" | ">" => Span { low: None, high: Some(number) },
            ">=" | "<" => Span { low: Some(number), high: None },
            _ => Span::between(number, number),
        };
        let count = self.measure(Measure::Count(span));
        if matches!(*sign, "<" | ">" | "!=" | "not in") {
            return fits(at, self.measure(Measure::Count(Span::default())).plus(-1, &count)).map(Some);
        }
        Ok(Some(count))
    }

    /// `all` or `some` of a comparison with the bag, if this is one.
    pub fn of_bag(&mut self, every: bool, comparison: &Expression<'a>) -> Read<'a, Option<Condition>> {
        let Some(count) = self.bag_count(comparison)? else { return Ok(None) };
        let least = if every { self.measure(Measure::Count(Span::default())) } else { Form::number(1) };
        Ok(Some(Condition::not_negative(fits(comparison.text, count.plus(-1, &least))?)))
    }

    /// Makes the first chosen locals of a move, which say where it applies.
    pub fn matched(&mut self, effect: &Effect<'a>) -> Read<'a, ()> {
        let names: Vec<&str> = match (&effect.action, self.system.world) {
            (Action::Exchange { take, .. }, World::Bag) => take.iter().map(|taken| taken.text).collect(),
            (Action::Exchange { .. }, _) => {
                return Err(Fault::new(effect.text, "`take` and `put` need a bag")
                    .help("declare one, as in `bag 1..10`"));
            }
            (Action::Arrow { sides, .. }, World::Plane) if self.is_pattern(sides) => vec!["row", "column"],
            _ => Vec::new(),
        };
        if names.len() > MAX_NESTING {
            return Err(Fault::past_limit(
                effect.text,
                "the number of things taken",
                names.len(),
                MAX_NESTING,
            ));
        }
        for name in names {
            let chosen = Form::variable(self.local(Local::Chosen(name.to_owned())));
            let is_name = name.starts_with(char::is_alphabetic)
                && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            if is_name && self.system.world == World::Bag && self.known(name).is_none() {
                self.bound.push((name, Value::Number(chosen)));
            }
        }
        Ok(())
    }

    pub fn exchange(&mut self, effect: &Effect<'a>, changes: &mut Changes) -> Read<'a, ()> {
        let Action::Exchange { take, put } = &effect.action else { return Ok(()) };
        for (chosen, taken) in (FIRST_LOCAL..).zip(take) {
            let same = self.number(taken)?.plus(-1, &Form::variable(chosen));
            changes.conditions.push(Condition::zero(fits(taken.text, same)?));
        }
        let put = put.iter().map(|number| self.number(number)).collect::<Read<'a, _>>()?;
        changes.rewrite = Some(Rewrite::Bag { taken: take.len(), put });
        Ok(())
    }

    pub fn word_rule(
        &mut self,
        at: &'a str,
        from: &[Expression<'a>],
        to: &[Expression<'a>],
        manner: Manner,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        let anywhere = manner == Manner::Anywhere;
        if !anywhere && manner != Manner::Unsaid {
            return Err(Fault::new(at, "a word has no directions")
                .help("end with `anywhere` to replace a part of the word"));
        }
        let mut names = Vec::from_iter(anywhere.then_some("before"));
        let mut from = self.pieces(from, &mut names, true)?;
        let mut to = self.pieces(to, &mut names, false)?;
        for side in [&mut from, &mut to].into_iter().filter(|_| anywhere) {
            side.insert(0, Piece::Name(0));
            side.push(Piece::Name(names.len()));
        }
        names.extend(anywhere.then_some("after"));
        if names.len() > MAX_NESTING {
            return Err(Fault::past_limit(at, "the number of names in a rule", names.len(), MAX_NESTING));
        }
        if self.locals.iter().any(|local| matches!(local, Local::Chosen(_))) {
            return Err(Fault::new(at, "the binders of a rule on a word must run over lists"));
        }
        self.spend(at, from.len() + to.len())?;
        changes.locals = names.iter().map(|name| Local::Chosen((*name).to_owned())).collect();
        changes.rewrite = Some(Rewrite::Word { names: names.len(), from, to });
        Ok(())
    }

    fn pieces(
        &mut self,
        side: &[Expression<'a>],
        names: &mut Vec<&'a str>,
        may_name: bool,
    ) -> Read<'a, Vec<Piece>> {
        let mut pieces = Vec::new();
        for piece in side {
            if let Node::Text(text) = piece.node {
                pieces.extend(letters(text).map(Piece::Letter));
                continue;
            }
            // Names side by side have been read as a product.
            for name in piece.text.split_whitespace() {
                if let Some(Value::Text(text)) = self.known(name) {
                    self.foresee(name, pieces.len())?;
                    pieces.extend(letters(text).map(Piece::Letter));
                    continue;
                }
                let is_name = name.starts_with(char::is_alphabetic)
                    && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
                names.extend(
                    (may_name && is_name && !names.contains(&name) && names.len() <= MAX_NESTING)
                        .then_some(name),
                );
                pieces.push(Piece::Name(names.iter().position(|known| *known == name).ok_or_else(|| {
                    Fault::new(name, format!("`{name}` stands for no text"))
                        .help("put letters in quotes, and use on the right only names from the left")
                })?));
            }
        }
        Ok(pieces)
    }
}
