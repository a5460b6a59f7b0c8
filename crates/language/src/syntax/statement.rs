//! Statements, and the effects of a move.

use super::expression::Setting;
use super::tokens::{Class, Parser};
use super::{Action, After, Binders, Declared, Effect, Expression, Kind, Line, Manner, Node, Read, Stated};
use crate::fault::limit;
use crate::{Aim, Ending, MAX_BYTES, Player, Shape};

const KEYWORDS: [&str; 21] = [
    "param", "count", "int", "mod", "bit", "fraction", "row", "ring", "grid", "board", "word", "bag",
    "tokens", "start", "require", "move", "goal", "find", "most", "least", "play",
];

const FRACTION: [&str; 2] = ["fraction", "fractions"];

/// The statements of a text, in the order that they take effect.
pub(crate) fn lines(text: &str) -> Read<'_, Vec<Stated<'_>>> {
    limit(None, "the length of the puzzle in bytes", text.len(), MAX_BYTES)?;
    let (has_xor, has_fractions) = (!names_xor(text), has_fractions(text));
    let lines = text.lines().filter_map(|text| line(text.trim(), has_xor, has_fractions).transpose());
    let mut lines = lines.collect::<Read<'_, Vec<_>>>()?;
    lines.sort_by_key(|stated| match stated.line {
        Line::Param(_) => 0,
        Line::Cells { .. } => 1,
        Line::World { .. } => 2,
        Line::Start(..) => 3,
        Line::Require(..) => 4,
        Line::Goal(..) | Line::Play(_) | Line::Forever | Line::Seek(..) => 5,
        Line::Move(..) => 6,
    });
    Ok(lines)
}

/// Whether `xor` is a name in a text. Where a name is declared or bound, no value follows it.
fn names_xor(text: &str) -> bool {
    text.lines().filter(|line| line.contains("xor")).flat_map(Parser::new).any(|mut parser| {
        while parser.peek().class != Class::End {
            let (token, next) = (parser.take(), parser.peek());
            let is_value = next.opens_value() || next.is("-") || next.is("all") || next.is("some");
            if token.text == "xor" && !is_value {
                return true;
            }
        }
        false
    })
}

/// Whether a text declares fractions.
pub(crate) fn has_fractions(text: &str) -> bool {
    let mut parsers =
        text.lines().filter(|line| line.to_lowercase().contains("fraction")).flat_map(Parser::new);
    parsers.any(|mut parser| {
        if ["row", "ring", "grid", "bag"].iter().any(|word| parser.peek().is(word)) {
            while parser.peek().class != Class::End && !parser.take().is("of") {}
        }
        parser.eat_any(&FRACTION).is_some()
    })
}

/// The comment lines that open a text, joined.
pub(crate) fn story(text: &str) -> String {
    let lines = text.lines().map(str::trim).skip_while(|line| line.is_empty());
    let comments = lines.map_while(|line| line.strip_prefix('#'));
    let words = comments.flat_map(|comment| comment.trim_start_matches('#').split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

/// The statement on a line, unless it holds only a comment.
fn line(text: &str, has_xor: bool, has_fractions: bool) -> Read<'_, Option<Stated<'_>>> {
    let mut parser = Parser::new(text)?;
    (parser.has_xor, parser.has_fractions) = (has_xor, has_fractions);
    let keyword = parser.peek();
    if keyword.class == Class::End {
        return Ok(None);
    }
    let second = parser.ahead(1);
    let line = parser.statement()?;
    let text = parser.since(second);
    while parser.eat_any(&[";", ","]).is_some() {}
    if parser.peek().class != Class::End {
        return Err(parser.expected("the end of the line").help(match line {
            Line::Goal(..) => {
                "join conditions with `and` or `or`; the values of an array have spaces between them"
            }
            Line::Seek(..) => "write one value, and then any condition: `find sum(bag) when size = 1`",
            Line::Move(_, effects, _) if matches!(effects.last(), Some(Effect { action: Action::Exchange { .. }, .. })) => {
                "`put` takes the rest of the line, so other effects go first: `move score += a*b, take a, b put a + b`"
            }
            Line::Move(..) => {
                "put commas between effects, and a condition first: `move if x > 0: x -= 1, y += 1`"
            }
            _ => "write one statement on each line, and start a comment with #",
        }));
    }
    Ok(Some(Stated { keyword: keyword.text, text, line }))
}

/// All that is between quotes in a text, joined.
pub(crate) fn quoted(text: &str) -> String {
    let mut texts = String::new();
    for mut parser in text.lines().flat_map(Parser::new) {
        while parser.peek().class != Class::End {
            texts.extend(parser.take().inside());
        }
    }
    texts
}

/// A text that is one expression.
pub(crate) fn formula(text: &str) -> Read<'_, Expression<'_>> {
    let mut parser = Parser::new(text)?;
    let formula = parser.expression()?;
    if parser.peek().class != Class::End {
        return Err(parser
            .expected("the end of the formula")
            .help("write a formula such as `(red - green) mod 3`"));
    }
    Ok(formula)
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Read<'a, Line<'a>> {
        if let Some(kind) = self.kind()? {
            let names = self.declared(false)?;
            return Ok(Line::Cells { shape: Shape::Counter, size: Vec::new(), kind, names });
        }
        let first = self.peek();
        Ok(match self.eat_any(&KEYWORDS) {
            Some("param") => Line::Param(self.declared(true)?),
            Some("row") => self.array(Shape::Row)?,
            Some("ring") => self.array(Shape::Ring)?,
            Some("grid") => self.array(Shape::Grid)?,
            Some("start") => Line::Start(self.heading()?, self.commas(|parser| parser.effect(true))?),
            Some("move") => {
                let by = self.player()?;
                let mut binders = self.heading()?;
                let effects = self.commas(|parser| parser.effect(false))?;
                if binders.condition.is_none() && self.eat("if") {
                    binders.condition = Some(self.expression()?);
                }
                Line::Move(binders, effects, by)
            }
            Some("play") => match self.eat_any(&["normal", "misere", "misère"]) {
                Some("normal") => Line::Play(Ending::Normal),
                Some(_) => Line::Play(Ending::Misere),
                None => {
                    return Err(self.expected("`normal` or `misere`").help(
                        "under `play normal` a player who cannot move loses, and under `play misere` wins",
                    ));
                }
            },
            Some("require") => Line::Require(self.heading()?, self.expression()?),
            Some("goal") if self.ahead(1).class == Class::End && self.eat("forever") => Line::Forever,
            Some("goal") => Line::Goal(self.expression()?, self.after()?),
            Some("find") => self.seek(Aim::Every)?,
            Some("most") => self.seek(Aim::Most)?,
            Some("least") => self.seek(Aim::Least)?,
            Some(keyword @ "bag") => {
                let option = self.eat_any(&["of fractions", "of fraction"]).map(|_| "fractions");
                let start = self.list(true)?;
                let binders = if self.peek().is("for") { self.binders()? } else { Binders::default() };
                Line::World { keyword, start, option, binders }
            }
            Some(keyword) => {
                let start = if keyword == "tokens" { self.list(true)? } else { self.primary()? };
                let option =
                    if keyword == "board" { self.eat_any(&["triangular", "unbounded"]) } else { None };
                Line::World { keyword, start, option, binders: Binders::default() }
            }
            None => {
                let fault = fault!(first.text, "no statement starts with `{}`", first.text;
                    "a line starts with one of {}; a comment starts with #", KEYWORDS.join(", "));
                return Err(fault.or_slip(first.text, KEYWORDS));
            }
        })
    }

    fn seek(&mut self, aim: Aim) -> Read<'a, Line<'a>> {
        let value = self.expression()?;
        Ok(Line::Seek(aim, value, self.eat("when").then(|| self.expression()).transpose()?))
    }

    /// The `by first` or `by second` that opens a move. A cell may still be called `by`.
    fn player(&mut self) -> Read<'a, Option<Player>> {
        let is_side = self.ahead(2).is("->") || self.ahead(2).is("<->");
        if !self.peek().is("by") || !self.ahead(1).is_name() || is_side {
            return Ok(None);
        }
        let player = match self.eat_any(&["by first", "by second"]) {
            Some("by first") => Player::First,
            Some(_) => Player::Second,
            None => refuse!(self.ahead(1).text, "there is no player `{}`", self.ahead(1).text;
                "write `move by first ...` or `move by second ...`"),
        };
        self.eat(":");
        Ok(Some(player))
    }

    fn kind(&mut self) -> Read<'a, Option<Kind<'a>>> {
        if self.eat_any(&FRACTION).is_some() {
            return Ok(Some(Kind::Fraction));
        }
        Ok(match self.eat_any(&["count", "int", "bit", "mod"]) {
            Some("count") => Some(Kind::Count),
            Some("int") => Some(Kind::Int),
            Some("bit") => Some(Kind::Bit),
            Some(_) => Some(Kind::Mod(self.range(Setting::Alone)?)),
            None => None,
        })
    }

    fn array(&mut self, shape: Shape) -> Read<'a, Line<'a>> {
        const FORM: &str = "write `row 6 of count a = 0` or `grid 5 x 5 of bit lamp = 0`";
        let mut size = vec![self.range(Setting::Alone)?];
        if shape == Shape::Grid {
            self.eat_any(&["x", "by", ","]).ok_or_else(|| self.expected("`x`").help(FORM))?;
            size.push(self.range(Setting::Alone)?);
        }
        self.expect("of", FORM)?;
        let kind = self
            .kind()?
            .ok_or_else(|| self.expected("`count`, `int`, `bit`, `mod` or `fraction`").help(FORM))?;
        Ok(Line::Cells { shape, size, kind, names: self.declared(false)? })
    }

    fn declared(&mut self, are_parameters: bool) -> Read<'a, Vec<Declared<'a>>> {
        self.commas(|parser| {
            if parser.last().is(",") && !parser.peek().is_name() {
                return Err(parser
                    .expected("a name")
                    .help("the values of an array have spaces between them: `a = 1 0 1`"));
            }
            let name = parser.name()?;
            if are_parameters && parser.eat(">=") {
                return Ok(Declared {
                    name,
                    range: None,
                    start: None,
                    least: Some(parser.range(Setting::Alone)?),
                });
            }
            let range = parser.eat("in").then(|| parser.range(Setting::Alone)).transpose()?;
            let start = parser.eat_any(&["=", ":="]).map(|_| parser.list(false)).transpose()?;
            Ok(Declared { name, range, start, least: None })
        })
    }

    fn heading(&mut self) -> Read<'a, Binders<'a>> {
        let binders = self.binders()?;
        if !binders.each.is_empty() || binders.condition.is_some() {
            self.expect(":", "write `move for i in a if a[i] > 0: a[i] -= 1`")?;
        }
        Ok(binders)
    }

    fn after(&mut self) -> Read<'a, Option<After<'a>>> {
        if !self.eat("after") {
            return Ok(None);
        }
        let bound = self.eat_any(&["at least", "at most", "exactly"]);
        let moves = self.range(Setting::Alone)?;
        let help = "write `after 63 moves`, `after at least 1 move` or `after at most 10 moves`";
        self.eat_any(&["moves", "move"]).ok_or_else(|| self.expected("`moves`").help(help))?;
        Ok(Some(After { moves, or_more: bound == Some("at least"), or_fewer: bound == Some("at most") }))
    }

    fn effect(&mut self, is_start: bool) -> Read<'a, Effect<'a>> {
        let first = self.peek();
        let has_object = self.ahead(1).opens_value() || (self.ahead(1).is("-") && first.is("put"));
        let verbs = ["flip", "swap", "reverse", "pour", "cycles", "cycle", "take", "put"];
        let action = match if has_object { self.eat_any(&verbs) } else { None } {
            Some("take") => {
                let take = self.handful()?;
                Action::Exchange { take, put: if self.eat("put") { self.handful()? } else { Vec::new() } }
            }
            Some("put") => Action::Exchange { take: Vec::new(), put: self.handful()? },
            Some("cycles" | "cycle") => self.cycles()?,
            Some(verb) => Action::Verb(verb, self.objects(verb)?),
            None => self.change(is_start)?,
        };
        Ok(Effect { text: self.since(first), action })
    }

    /// What is taken from a bag, or put in it.
    fn handful(&mut self) -> Read<'a, Vec<Expression<'a>>> {
        if self.eat("nothing") { Ok(Vec::new()) } else { self.commas(|parser| parser.range(Setting::Alone)) }
    }

    fn cycles(&mut self) -> Read<'a, Action<'a>> {
        const FORM: &str = "write cycles as `(0 1 2)(3 4)`";
        let mut cycles = Vec::new();
        while cycles.is_empty() || self.peek().is("(") {
            self.expect("(", FORM)?;
            cycles.push(self.list(true)?);
            self.expect(")", FORM)?;
        }
        Ok(Action::Cycles(cycles))
    }

    fn objects(&mut self, verb: &str) -> Read<'a, Vec<Expression<'a>>> {
        let mut objects = vec![self.primary()?];
        match verb {
            "pour" => self.expect("into", "write `pour big into small`")?,
            "swap" => drop(self.eat_any(&[",", "and", "with"])),
            _ => {
                while self.peek().opens_value() || self.eat_bare_object() {
                    objects.push(self.primary()?);
                }
                return Ok(objects);
            }
        }
        objects.push(self.primary()?);
        Ok(objects)
    }

    /// Takes the comma of `flip a[i], a[j]`, but not one that another effect follows.
    fn eat_bare_object(&mut self) -> bool {
        let (mut skipped, mut open) = (2, 0);
        while self.ahead(skipped).class != Class::End {
            let token = self.ahead(skipped);
            if token.is("[") || (token.is("(") && (open > 0 || !token.spaced)) {
                open += 1;
            } else if open == 0 {
                break;
            } else if token.is("]") || token.is(")") {
                open -= 1;
            }
            skipped += 1;
        }
        let next = self.ahead(skipped);
        self.ahead(1).is_name()
            && (next.class == Class::End || next.is(",") || next.is("if"))
            && self.eat(",")
    }

    /// An assignment, a reaction or a pattern.
    fn change(&mut self, is_start: bool) -> Read<'a, Action<'a>> {
        let mut left = self.side()?;
        if let Some(arrow) = self.eat_any(&["->", "<->"]) {
            let sides = [left, self.side()?];
            let manner = match self.eat_any(&["as drawn", "in any direction", "in any symmetry", "anywhere"])
            {
                Some("as drawn") => Manner::AsDrawn,
                Some("in any direction") => Manner::AnyDirection,
                Some("in any symmetry") => Manner::AnySymmetry,
                Some(_) => Manner::Anywhere,
                None if self.peek().is("in") || self.peek().is("as") => {
                    return Err(self.expected("`as drawn`, `in any direction` or `in any symmetry`"));
                }
                None => Manner::Unsaid,
            };
            return Ok(Action::Arrow { sides, both_ways: arrow == "<->", manner });
        }
        let sign = if is_start && self.eat("=") {
            Some(":=")
        } else {
            self.eat_any(&["+=", "-=", "*=", "/=", ":="])
        };
        match (sign, left.pop()) {
            (Some(sign), Some(target)) if left.is_empty() => {
                Ok(Action::Assign(sign, target, self.list(false)?))
            }
            _ if is_start => Err(self.expected("`=`").help("write `start lamp[0,0] = 1`")),
            _ if self.peek().is("=") => {
                Err(self.expected("`:=`").help("a move sets a cell with `:=`, and `=` compares"))
            }
            _ => Err(self.expected("`+=`, `-=`, `:=` or `->`").help(
                "an effect is such as `x += 1`, `a + b -> 2 c`, `flip S`, `swap a, b` or `pour a into b`",
            )),
        }
    }

    /// One side of an arrow: a sum of cells, or texts and names side by side.
    fn side(&mut self) -> Read<'a, Vec<Expression<'a>>> {
        let mut pieces = Vec::new();
        while self.peek().opens_value() {
            pieces.push(self.range(Setting::Reaction)?);
        }
        pieces.retain(|piece| !matches!((&piece.node, piece.text), (Node::Name, "nothing")));
        Ok(pieces)
    }
}
