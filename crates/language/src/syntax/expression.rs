//! Conditions and values, from the loosest operator to the tightest.

use super::tokens::{Class, Parser, Token};
use super::{Binders, Expression, Node, Read};

/// What may follow a value without being part of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// Nothing that could be taken for part of it.
    Alone,
    /// Another item, which may be negative.
    FirstItem,
    /// Also the `/` between two rows.
    LaterItem,
    /// As [`Self::Alone`], and `2 blue` is a product.
    Reaction,
}

impl<'a> Parser<'a> {
    pub(super) fn built(&self, first: Token<'a>, node: Node<'a>) -> Expression<'a> {
        Expression { text: self.since(first), node }
    }

    pub(super) fn expression(&mut self) -> Read<'a, Expression<'a>> {
        self.nested(|parser| {
            parser.descend()?;
            parser.joined(false)
        })
    }

    fn joined(&mut self, every: bool) -> Read<'a, Expression<'a>> {
        let first = self.peek();
        let part = |parser: &mut Self| if every { parser.prefixed() } else { parser.joined(true) };
        let mut parts = vec![part(self)?];
        while self.eat_any(if every { &["and", "&&"] } else { &["or", "||"] }).is_some() {
            parts.push(part(self)?);
        }
        Ok(self.single(first, parts, |parts| Node::Join(every, parts)))
    }

    fn single(
        &self,
        first: Token<'a>,
        parts: Vec<Expression<'a>>,
        several: impl FnOnce(Vec<Expression<'a>>) -> Node<'a>,
    ) -> Expression<'a> {
        match <[Expression<'a>; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => self.built(first, several(parts)),
        }
    }

    fn prefixed(&mut self) -> Read<'a, Expression<'a>> {
        let (first, second) = (self.peek(), self.ahead(1));
        let is_negative = second.is("-") && !self.ahead(2).spaced;
        let is_likeness = second.is("equal") || second.is("different");
        let word = if first.is("all") && is_likeness && self.ahead(2).opens_value() {
            self.eat_any(&["all equal", "all different"])
        } else if second.is("(") && !second.spaced {
            self.eat_any(&["not"])
        } else if second.opens_value()
            || is_negative
            || ["not", "all", "some"].iter().any(|word| second.is(word))
        {
            self.eat_any(&["not", "all", "some", "no", "word", "bag", "tokens", "board"])
        } else {
            None
        };
        let Some(word) = word else { return self.comparison() };
        let inner = self.nested(|parser| {
            parser.descend()?;
            match word {
                "not" | "all" | "some" | "no" => parser.prefixed(),
                "all equal" | "all different" => parser.list(false),
                _ => parser.list(word == "bag" || word == "tokens"),
            }
        })?;
        Ok(self.built(first, Node::Prefix(word, Box::new(inner))))
    }

    fn comparison(&mut self) -> Read<'a, Expression<'a>> {
        let first = self.peek();
        let left = self.range(Setting::Alone)?;
        let mut rest = Vec::new();
        while let Some(sign) = self.eat_any(&["=", "==", "!=", "<>", "<=", ">=", "<", ">", "in", "not in"]) {
            let sign = match sign {
                "==" => "=",
                "<>" => "!=",
                other => other,
            };
            let right =
                if sign.starts_with(['<', '>']) { self.range(Setting::Alone) } else { self.list(false) };
            rest.push((sign, right?));
        }
        if rest.is_empty() {
            return Ok(left);
        }
        if !self.eat("( mod") {
            return Ok(self.built(first, Node::Compare(Box::new(left), rest)));
        }
        let modulus = self.range(Setting::Alone)?;
        self.expect(")", "write a congruence as `x = 1 (mod 3)`")?;
        let Ok([(sign @ ("=" | "!="), right)]) = <[_; 1]>::try_from(rest) else {
            refuse!(self.since(first), "only one `=` or `!=` can be taken modulo a number")
        };
        Ok(self.built(first, Node::Congruent(sign, left.into(), right.into(), modulus.into())))
    }

    /// Items side by side, and if `commas` also with commas between them.
    pub(super) fn list(&mut self, commas: bool) -> Read<'a, Expression<'a>> {
        let first = self.peek();
        let mut items = vec![self.range(Setting::FirstItem)?];
        loop {
            let (before, slash) = (self.last(), self.peek());
            let separated = self.eat("/") || (commas && self.eat(","));
            let next = self.peek();
            let is_modulus = next.is("(") && self.ahead(1).is("mod");
            if !separated && (is_modulus || !(next.opens_value() || next.is("-") || next.is("+"))) {
                return Ok(self.single(first, items, Node::List));
            }
            let item = self.range(Setting::LaterItem)?;
            if slash.is("/") {
                items.push(self.built(before, Node::RowEnd { spaced: slash.spaced || next.spaced }));
            }
            items.push(item);
        }
    }

    pub(super) fn range(&mut self, setting: Setting) -> Read<'a, Expression<'a>> {
        let first = self.peek();
        let low = self.nim_sum(setting)?;
        if self.eat_any(&["..", "..."]).is_none() {
            return Ok(low);
        }
        let high = self.nim_sum(setting)?;
        Ok(self.built(first, Node::Range(low.into(), high.into())))
    }

    fn nim_sum(&mut self, setting: Setting) -> Read<'a, Expression<'a>> {
        self.nested(|parser| {
            let first = parser.peek();
            let mut left = parser.remainder(setting)?;
            while parser.has_xor && parser.peek().text == "xor" {
                parser.take();
                parser.descend()?;
                let right = parser.remainder(setting)?;
                left = parser.built(first, Node::Binary("xor", left.into(), right.into()));
            }
            Ok(left)
        })
    }

    fn remainder(&mut self, setting: Setting) -> Read<'a, Expression<'a>> {
        self.nested(|parser| {
            let first = parser.peek();
            let mut left = parser.sum(setting)?;
            while parser.eat("mod") {
                parser.descend()?;
                let right = parser.product(setting)?;
                left = parser.built(first, Node::Binary("mod", left.into(), right.into()));
                left = parser.more_terms(first, left, setting)?;
            }
            Ok(left)
        })
    }

    fn sum(&mut self, setting: Setting) -> Read<'a, Expression<'a>> {
        let first = self.peek();
        let left = self.product(setting)?;
        self.more_terms(first, left, setting)
    }

    fn more_terms(
        &mut self,
        first: Token<'a>,
        left: Expression<'a>,
        setting: Setting,
    ) -> Read<'a, Expression<'a>> {
        let in_list = matches!(setting, Setting::FirstItem | Setting::LaterItem);
        let mut terms = Vec::new();
        while !(in_list && self.peek().spaced && !self.ahead(1).spaced)
            && let Some(sign) = self.eat_any(&["+", "-"])
        {
            terms.push((if sign == "+" { 1 } else { -1 }, self.product(setting)?));
        }
        if terms.is_empty() {
            return Ok(left);
        }
        terms.insert(0, (1, left));
        Ok(self.built(first, Node::Sum(terms)))
    }

    fn product(&mut self, setting: Setting) -> Read<'a, Expression<'a>> {
        self.nested(|parser| {
            let first = parser.peek();
            let mut left = parser.signed()?;
            loop {
                let (next, after_number) = (parser.peek(), parser.last().class == Class::Number);
                let is_fraction = parser.has_fractions && !next.spaced && !parser.ahead(1).spaced;
                let ends_row = setting == Setting::LaterItem && after_number && next.is("/") && !is_fraction;
                let is_factor = next.is_name() || (next.is("(") && !parser.ahead(1).is("mod"));
                let is_counted = setting == Setting::Reaction && parser.last().class != Class::Text;
                let operator =
                    match if ends_row { None } else { parser.eat_any(&["*", "/", "%", "//", "div"]) } {
                        Some("//") => "div",
                        Some(operator) => operator,
                        None if is_factor && (is_counted || (after_number && !next.spaced)) => "*",
                        None => return Ok(left),
                    };
                parser.descend()?;
                let right = parser.signed()?;
                left = parser.built(first, Node::Binary(operator, left.into(), right.into()));
            }
        })
    }

    fn signed(&mut self) -> Read<'a, Expression<'a>> {
        self.nested(|parser| {
            let first = parser.peek();
            if let Some(sign) = parser.eat_any(&["-", "+"]) {
                parser.descend()?;
                let term = parser.signed()?;
                return Ok(parser.built(first, Node::Sum(vec![(if sign == "+" { 1 } else { -1 }, term)])));
            }
            let base = parser.primary()?;
            if !parser.eat("^") {
                return Ok(base);
            }
            parser.descend()?;
            let power = parser.signed()?;
            Ok(parser.built(first, Node::Binary("^", base.into(), power.into())))
        })
    }

    pub(super) fn primary(&mut self) -> Read<'a, Expression<'a>> {
        let first = self.peek();
        let is_call = first.class == Class::Word && self.ahead(1).is("(") && !self.ahead(1).spaced;
        if !first.opens_value() && !is_call {
            return Err(self
                .expected("a value")
                .help("a value is a number, a name, or an expression such as `2*x + 1`"));
        }
        self.take();
        let node = match first.class {
            Class::Number => match first.text.parse() {
                Ok(number) => Node::Number(number),
                Err(_) => refuse!(first.text, "this number is too large"; "the largest is {}", i64::MAX),
            },
            Class::Text => Node::Text(first.inside().unwrap_or_default()),
            Class::Word if is_call => self.call(first.text)?,
            Class::Word if self.peek().is("[") => {
                let mut indices = Vec::new();
                while self.eat("[") {
                    indices.extend(self.commas(Self::expression)?);
                    self.expect("]", "an index is written `a[i]` or `g[row, column]`")?;
                }
                Node::Index(first.text, indices)
            }
            Class::Word => Node::Name,
            _ => {
                let members = self.commas(Self::expression)?;
                self.expect(")", "close the bracket; the members of a tuple have commas between them")?;
                Node::Tuple(members)
            }
        };
        Ok(self.built(first, node))
    }

    fn call(&mut self, function: &'a str) -> Read<'a, Node<'a>> {
        self.take();
        let mut arguments = self.commas(Self::expression)?;
        let body = if arguments.len() == 1 && self.peek().is("for") { arguments.pop() } else { None };
        let node = match body {
            Some(body) => Node::Over(function, Box::new(body), Box::new(self.nested(Self::binders)?)),
            None => Node::Call(function, arguments),
        };
        self.expect(")", "close the bracket; arguments have commas between them")?;
        Ok(node)
    }

    pub(super) fn binders(&mut self) -> Read<'a, Binders<'a>> {
        let mut binders = Binders::default();
        while self.eat("for") {
            self.descend()?;
            let bracketed = self.eat("(");
            let names = self.commas(|parser| parser.descend().and_then(|()| parser.name()))?;
            if bracketed {
                self.expect(")", "write `for (a, b) in (1, 2), (3, 4)`")?;
            }
            self.expect("in", "write `for i in 0..7`")?;
            let mut over = vec![self.list(false)?];
            while self.eat(",") && !self.peek().is("for") {
                over.push(self.list(false)?);
            }
            binders.each.push((names, over));
        }
        if self.eat("if") {
            binders.condition = Some(self.expression()?);
            if self.peek().is("if") || self.peek().is("for") || self.peek().is(",") {
                return Err(self
                    .expected("`:`")
                    .help("put every `for` before the one `if`, and join conditions with `and`"));
            }
        }
        Ok(binders)
    }
}
