//! Words, bags and tokens: their declarations, their moves, and what a condition can say of them.

use std::collections::BTreeSet;

use super::effects::Changes;
use super::scope::{Compiler, Reads, Value, unless_void};
use crate::fault::limit;
use crate::syntax::{self, Action, Binders, Effect, Expression, Manner, Node, Read};
use crate::{
    Condition, Domain, FIRST_LOCAL, Form, Local, MAX_CELLS, MAX_NESTING, Measure, Piece, Rewrite, Shape,
    Span, World,
};

/// The most different symbols of a board or a word.
const MAX_SYMBOLS: usize = 256;

pub(super) fn letters(text: &str) -> impl Iterator<Item = i64> + '_ {
    text.chars().map(|letter| u32::from(letter).into())
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

impl<'a> Compiler<'a> {
    pub fn world(
        &mut self,
        at: &'a str,
        keyword: &'static str,
        (start, binders): (&Expression<'a>, &Binders<'a>),
        option: Option<&str>,
    ) -> Read<'a, ()> {
        require!(
            self.system.world == World::Cells,
            at,
            "a puzzle has only one board, word, bag or row of tokens"
        );
        require!(self.known(keyword).is_none(), at, "the name `{keyword}` is already in use"; "rename the other");
        self.refuse_letters_unless(keyword == "bag", at)?;
        let quoted = syntax::quoted(self.source);
        let symbols: BTreeSet<char> = quoted.chars().collect();
        limit(at, "the number of different symbols", symbols.len(), MAX_SYMBOLS)?;
        match keyword {
            "board" => {
                self.system.world = if option == Some("unbounded") { World::Plane } else { World::Board };
                self.is_triangular = option == Some("triangular");
                self.board(start, &quoted)?;
            }
            "word" => {
                (self.system.world, self.system.symbols) = (World::Word, symbols.into_iter().collect());
                self.contents = letters(self.text(start)?).collect();
            }
            "bag" if self.origins.is_some() => {
                self.refuse_letters_unless(binders.each.is_empty(), at)?;
                self.bag_of_letters(start)?;
            }
            "bag" => {
                self.system.bag_has_fractions = option.is_some();
                self.each(binders, &mut |compiler, filter| compiler.fill_bag(start, &filter))?;
                self.contents.sort_unstable();
                self.system.world = World::Bag;
            }
            _ => {
                let tokens = self
                    .rows(start, None)?
                    .into_iter()
                    .map(|token| self.integer(start.text, token).map(Some));
                let tokens = tokens.collect::<Read<'a, Vec<_>>>()?;
                self.room_for(start.text, tokens.len())?;
                let row = self.add_array(keyword, Shape::Row, tokens.len(), tokens, Domain::default());
                self.declared.insert(keyword, row);
                self.system.world = World::Tokens;
            }
        }
        limit(start.text, "the size of the start", self.contents.len(), 3 * MAX_CELLS)
    }

    pub fn text(&mut self, &Expression { text: at, ref node }: &Expression<'a>) -> Read<'a, &'a str> {
        match (node, self.known(at)) {
            (Node::Text(text), _) | (Node::Name, Some(Value::Text(text))) => Ok(text),
            (Node::Tuple(members), _) if let [inside] = members.as_slice() => self.text(inside),
            _ => refuse!(at, "text in quotes is needed here"; "write `\"{at}\"`"),
        }
    }

    /// Adds some numbers to the start. In a bag of fractions they only keep the places.
    fn fill_bag(&mut self, list: &Expression<'a>, filter: &Condition) -> Read<'a, ()> {
        require!(filter.as_constant().is_some(), None, "the `if` of a bag must be about constants");
        let numbers = if self.system.bag_has_fractions {
            vec![0; self.fractions(list)?.len()]
        } else {
            self.bag(list)?
        };
        self.locals.clear();
        self.contents.extend(numbers);
        Ok(())
    }

    /// The numbers of a list that reads nothing of the position, in a puzzle with fractions.
    fn fractions(&mut self, list: &Expression<'a>) -> Read<'a, Vec<Form>> {
        if matches!(list.text, "nothing" | "empty") {
            return Ok(Vec::new());
        }
        let first = self.locals.len();
        let written = self
            .trace(|compiler| compiler.value(list).and_then(|value| compiler.numbers(list.text, &value)))?;
        let own = self.locals.iter().skip(first);
        let mut forms = own.clone().flat_map(Local::forms).chain(&written.result);
        let is_closed = forms.all(|form| form.terms.iter().all(|term| term.0 >= FIRST_LOCAL + first as u32));
        if !is_closed || own.clone().any(Local::reads_contents) {
            return Err(super::value::varying(list.text));
        }
        require!(written.needs.is_empty(), list.text, "this divides by 0, or by a fraction"; "write each number as `2/3`");
        Ok(written.result)
    }

    fn bag(&mut self, list: &Expression<'a>) -> Read<'a, Vec<i64>> {
        let mut numbers =
            if matches!(list.text, "nothing" | "empty") { Vec::new() } else { self.constants(list)? };
        numbers.sort_unstable();
        Ok(numbers)
    }

    pub fn measure(&mut self, measure: Measure) -> Form {
        self.local(Local::Measure(measure))
    }

    /// How many letters the word has, or numbers the bag.
    pub fn size(&mut self) -> Form {
        self.measure(Measure::Count(Span::default()))
    }

    /// That a measure is 1.
    pub fn is_so(&mut self, measure: Measure) -> Read<'a, Condition> {
        if let Measure::Is(contents) = &measure {
            self.spend(contents.len())?;
        }
        self.note(Reads::Other);
        Ok(Condition::zero(self.measure(measure).less(1)?))
    }

    /// That the board, word, bag or tokens are as written.
    pub fn position(&mut self, keyword: &str, written: &Expression<'a>) -> Read<'a, Condition> {
        let contents = match (keyword, self.system.world) {
            ("board", World::Board | World::Plane) => return self.looks_like(written),
            ("word", World::Word) => letters(self.text(written)?).collect(),
            ("bag", World::Bag) if self.system.bag_has_fractions => {
                let numbers = self.fractions(written)?;
                self.note(Reads::Other);
                return self.is_bag_of(&numbers);
            }
            ("bag", World::Bag) => self.bag(written)?,
            ("tokens", World::Tokens) if let Some(row) = self.declared.get(keyword).cloned() => {
                return self.same_values("tokens", &row, written);
            }
            _ => {
                refuse!(None, "this puzzle has no {keyword}"; "declare it on a line that starts with `{keyword}`")
            }
        };
        self.is_so(Measure::Is(contents))
    }

    /// Whether an expression is the `bag` or the `word` of the puzzle.
    pub fn is_whole(&self, keyword: &str, expression: &Expression<'a>) -> bool {
        let world = if keyword == "bag" { World::Bag } else { World::Word };
        self.system.world == world && expression.text == keyword && self.known(keyword).is_none()
    }

    /// A call that reads the board, the word or the bag, if this is one.
    pub fn measured(&mut self, function: &str, arguments: &[Expression<'a>]) -> Read<'a, Option<Form>> {
        let ([argument], world) = (arguments, self.system.world) else { return Ok(None) };
        let is_whole = self.is_whole("bag", argument) || self.is_whole("word", argument);
        let is_text = matches!(argument.node, Node::Text(_) | Node::Name) && self.text(argument).is_ok();
        let counted = match (function, world) {
            ("sum", World::Bag) if is_whole => return Ok(Some(self.measure(Measure::Sum))),
            (_, World::Bag) if is_whole && let Some(operation) = super::functions::combining(function) => {
                return self.fold_of_bag(operation).map(Some);
            }
            ("count" | "size" | "length", _) if is_whole => return Ok(Some(self.size())),
            ("count", World::Board | World::Plane | World::Word) if is_text => {
                let text = self.text(argument)?;
                match (world, self.one_symbol(argument.text, text)?) {
                    (World::Board, symbol) => return self.shown(symbol).map(Some),
                    (World::Word, _) => letters(text).sum(),
                    (_, 0) => refuse!(None, "an unbounded board has no end of empty cells"),
                    (_, symbol) => symbol as i64,
                }
            }
            ("count", World::Bag) if matches!(argument.node, Node::Compare(..) | Node::Congruent(..)) => {
                return self.bag_count(argument);
            }
            ("count", World::Bag) => match self.constant(argument) {
                Ok(number) => number,
                Err(fault) if fault.voids_move => return Err(fault),
                Err(_) => {
                    let number = self.number(argument)?;
                    return Ok(Some(self.local(Local::Occurrences(number))));
                }
            },
            _ => return Ok(None),
        };
        Ok(Some(self.measure(Measure::Count(Span::between(counted, counted)))))
    }

    /// How many numbers satisfy a comparison such as `bag > 1`, if this is one.
    pub fn bag_count(&mut self, comparison: &Expression<'a>) -> Read<'a, Option<Form>> {
        let (sign, right, modulus) = match &comparison.node {
            Node::Congruent(sign, left, right, modulus) if self.is_whole("bag", left) => {
                (*sign, &**right, Some(&**modulus))
            }
            Node::Compare(left, rest) if self.is_whole("bag", left) => match rest.as_slice() {
                [(sign @ ("=" | "!="), Expression { node: Node::Binary("mod", residue, modulus), .. })] => {
                    (*sign, &**residue, Some(&**modulus))
                }
                [(sign, right)] => (*sign, right, None),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        self.note(Reads::Other);
        let member = self.member.take();
        let measures = self.bag_measures(sign, right, modulus);
        self.member = member;
        let Some(measures) = measures? else { return Ok(Some(Form::default())) };
        self.spend(8 * measures.len())?;
        let counts: Vec<Form> = measures.into_iter().map(|measure| self.measure(measure)).collect();
        let count = Form::sum(counts.iter().map(|count| (1, count)))?;
        Ok(Some(if matches!(sign, "<" | ">" | "!=" | "not in") {
            self.size().plus(-1, &count)?
        } else {
            count
        }))
    }

    /// Counts that add up to how many numbers satisfy a comparison, or for `<`, `>`, `!=` and `not in` how
    /// many do not. There are none if what the bag is compared with has no value.
    fn bag_measures(
        &mut self,
        sign: &str,
        right: &Expression<'a>,
        modulus: Option<&Expression<'a>>,
    ) -> Read<'a, Option<Vec<Measure>>> {
        let is_among = sign.ends_with("in");
        let mut values = match &right.node {
            Node::Range(low, high) if is_among => vec![self.single(low)?, self.single(high)?],
            _ if is_among => self.value(right).and_then(|list| self.parts(&list))?,
            _ => vec![self.single(right)?],
        };
        values.extend(modulus.map(|modulus| self.single(modulus)).transpose()?);
        let numbers = values.into_iter().map(|value| unless_void(self.integer(right.text, value)));
        let Some(numbers) = numbers.collect::<Read<'a, Vec<_>>>()?.into_iter().collect::<Option<Vec<i64>>>()
        else {
            return Ok(None);
        };
        let count = |low, high| Measure::Count(Span { low, high });
        Ok(Some(match (sign, numbers.as_slice()) {
            ("=" | "!=", [_, 0]) => return Ok(None),
            ("=" | "!=", &[residue, modulus]) => {
                vec![Measure::Congruent(residue.rem_euclid(modulus), modulus.abs())]
            }
            ("<=" | ">", &[high]) => vec![count(None, Some(high))],
            (">=" | "<", &[low]) => vec![count(Some(low), None)],
            (_, &[low, high]) if matches!(right.node, Node::Range(..)) => {
                Vec::from_iter((low <= high).then_some(count(Some(low), Some(high))))
            }
            _ => BTreeSet::from_iter(numbers)
                .into_iter()
                .map(|number| count(Some(number), Some(number)))
                .collect(),
        }))
    }

    /// Makes the first chosen locals of a move, which say where it applies.
    pub fn matched(&mut self, effect: &Effect<'a>, binders: &Binders<'a>) -> Read<'a, ()> {
        let names: Vec<&str> = match (&effect.action, self.system.world) {
            (Action::Exchange { take, .. }, World::Bag) => take.iter().map(|taken| taken.text).collect(),
            (Action::Exchange { .. }, _) => refuse!(effect.text, "`take` and `put` need a bag";
                "declare one, as in `bag 1..10`"),
            (Action::Arrow { sides, .. }, World::Plane) if self.is_pattern(sides) => vec!["row", "column"],
            _ => Vec::new(),
        };
        limit(effect.text, "the number of things taken", names.len(), MAX_NESTING)?;
        for name in names {
            let chosen = self.local(Local::Chosen(name.to_owned()));
            let is_new =
                self.known(name).is_none() && binders.each.iter().all(|(own, _)| !own.contains(&name));
            if self.system.world == World::Bag && is_name(name) && is_new {
                self.bound.push((name, Value::varying(chosen)));
            }
        }
        Ok(())
    }

    pub fn exchange(
        &mut self,
        take: &[Expression<'a>],
        put: &[Expression<'a>],
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        for (chosen, taken) in (FIRST_LOCAL..).zip(take) {
            changes.conditions.push(Condition::zero(self.number(taken)?.plus(-1, &Form::variable(chosen))?));
        }
        let put = put.iter().map(|number| self.number(number)).collect::<Read<'a, _>>()?;
        changes.rewrite = Some(Rewrite::Bag { taken: take.len(), put });
        Ok(())
    }

    /// Whether an arrow is between texts, and not between sums of cells.
    pub fn is_pattern(&self, sides: &[Vec<Expression<'a>>; 2]) -> bool {
        let is_text = |name: &str| is_name(name) && matches!(self.known(name), None | Some(Value::Text(_)));
        sides.iter().flatten().any(|piece| {
            matches!(piece.node, Node::Text(_))
                || (self.system.world == World::Word && piece.text.split_whitespace().all(is_text))
        })
    }

    pub fn word_rule(
        &mut self,
        [from, to]: [&[Expression<'a>]; 2],
        manner: Manner,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        let anywhere = manner == Manner::Anywhere;
        require!(anywhere || manner == Manner::Unsaid, None, "a word has no directions";
            "end with `anywhere` to replace a part of the word");
        // The space keeps these two apart from the user's names.
        let mut names = Vec::from_iter(anywhere.then_some("before "));
        let (mut from, mut to) = (self.pieces(from, &mut names, true)?, self.pieces(to, &mut names, false)?);
        if anywhere {
            for side in [&mut from, &mut to] {
                side.insert(0, Piece::Name(0));
                side.push(Piece::Name(names.len()));
            }
            names.push("after ");
        }
        require!(
            !self.locals.iter().any(|local| matches!(local, Local::Chosen(_))),
            None,
            "the binders of a rule on a word must run over lists"
        );
        self.spend(from.len() + to.len())?;
        changes.locals = names.iter().map(|name| Local::Chosen(name.trim().to_owned())).collect();
        changes.rewrite = Some(Rewrite::Word { names: names.len(), from, to });
        Ok(())
    }

    fn pieces(
        &self,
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
                    self.foresee(pieces.len())?;
                    pieces.extend(letters(text).map(Piece::Letter));
                    continue;
                }
                names.extend((may_name && is_name(name) && !names.contains(&name)).then_some(name));
                limit(name, "the number of names in a rule", names.len(), MAX_NESTING)?;
                let Some(number) = names.iter().position(|known| *known == name) else {
                    refuse!(name, "`{name}` stands for no text";
                        "put letters in quotes, and use on the right only names from the left")
                };
                pieces.push(Piece::Name(number));
            }
        }
        Ok(pieces)
    }
}
