//! Reading a move that a user types: as answers name it, by the values of its binders, or by its cells.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Played, Player, Rewrite, Rule, Shape, System};
use impasse_read::{InputError, Source};

use super::moves::{Move, described, indices, listed, place};
use crate::moves::names::{self, Speller};
use crate::words::{list, number};

/// The most choices of one rule that are listed, besides those that are typed.
const LISTED: usize = 2_000;

/// The parts of a text that can tell moves apart.
#[derive(Default)]
struct Words {
    numbers: Vec<i64>,
    /// The numbers within each pair of square brackets.
    places: Vec<Vec<i64>>,
    names: Vec<String>,
    quoted: Vec<String>,
}

impl Words {
    fn of(text: &str) -> Self {
        let (mut words, mut rest, mut is_inside) = (Self::default(), text, false);
        while let Some(first) = rest.chars().next() {
            let run = |from: usize, is_part: fn(char) -> bool| {
                rest[from..].find(|letter| !is_part(letter)).map_or(rest.len(), |end| from + end)
            };
            let mut length = first.len_utf8();
            if first.is_ascii_digit()
                || (first == '-' && rest[1..].starts_with(|next: char| next.is_ascii_digit()))
            {
                length = run(1, |letter| letter.is_ascii_digit());
                // Answers put commas between thousands.
                let digits = |from: usize| rest[from..].bytes().take_while(u8::is_ascii_digit).count();
                while !is_inside && rest[length..].starts_with(',') && digits(length + 1) == 3 {
                    length += 4;
                }
                let value = rest[..length].replace(',', "").parse().unwrap_or(i64::MAX);
                words.numbers.push(value);
                if is_inside && let Some(place) = words.places.last_mut() {
                    place.push(value);
                }
            } else if first.is_alphabetic() {
                length = run(0, |letter| letter.is_alphanumeric() || letter == '_');
                words.names.push(rest[..length].to_owned());
            } else if first == '"' {
                let end = run(1, |letter| letter != '"');
                words.quoted.push(rest[1..end].to_owned());
                length = (end + 1).min(rest.len());
            } else if matches!(first, '[' | ']') {
                is_inside = first == '[';
                words.places.extend(is_inside.then(Vec::new));
            }
            rest = &rest[length..];
        }
        words
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }
}

/// A rule with some choices, which need not be allowed.
struct Candidate {
    rule: usize,
    choose: Vec<i64>,
    name: String,
}

fn candidates(system: &System, state: &[i64], typed: &Words) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (number, rule) in system.rules.iter().enumerate() {
        let (wanted, mut lists) = (rule.chosen().count(), BTreeSet::new());
        lists.extend(typed.numbers.windows(wanted.max(1)).map(|window| window[..wanted].to_vec()));
        if let (1, [.., last]) = (wanted, typed.numbers.as_slice()) {
            // The number typed may be what a cell is left with.
            lists.extend(rule.updates.iter().filter_map(|&(cell, _)| {
                Some(vec![state[cell as usize].checked_sub(*last)?.checked_abs()?])
            }));
        }
        system.choices(rule, state, &mut |choose| {
            lists.insert(choose.to_vec());
            lists.len() < LISTED
        });
        let named = |choose: Vec<i64>| {
            Some(Candidate { rule: number, name: described(system, state, rule, &choose)?, choose })
        };
        candidates.extend(lists.into_iter().filter_map(named));
    }
    candidates
}

/// How closely some words fit a candidate, where 0 is best.
fn fit(system: &System, state: &[i64], candidate: &Candidate, text: &str, typed: &Words) -> Option<u8> {
    let (rule, own) = (&system.rules[candidate.rule], Words::of(&candidate.name));
    if candidate.name.eq_ignore_ascii_case(text) {
        return Some(0);
    }
    let is_other_cell =
        |name: &String| !own.has(name) && names::declared(system).any(|array| array.name == *name);
    let is_other_verb = [("take", "add"), ("add", "take")]
        .iter()
        .any(|(said, done)| typed.has(said) && !own.has(said) && own.has(done));
    if is_other_verb
        || typed.names.iter().any(is_other_cell)
        || typed.quoted.iter().any(|text| !own.quoted.contains(text))
    {
        return None;
    }
    let touched: Vec<Vec<i64>> =
        rule.updates.iter().map(|&(cell, _)| indices(system, cell)).chain(own.places).collect();
    let is_placed = typed.places.iter().all(|place| touched.contains(place));
    let outside: usize = typed.numbers.len() - typed.places.iter().map(Vec::len).sum::<usize>();
    let names_cell = typed.names.iter().any(|name| names::declared(system).any(|array| array.name == *name));
    if names_cell && outside == 1 && text.contains('=') && !text.contains("-=") && !text.contains("+=") {
        let locals = system.locals(&rule.guard, state, &candidate.choose).ok()??;
        let leaves = |(cell, new): &(u32, impasse_puzzle::moves::Form)| {
            let is_named = names::locate(system, *cell).is_some_and(|(array, ..)| typed.has(&array.name));
            is_named
                && typed.places.iter().all(|place| *place == indices(system, *cell))
                && new.value(state, &locals).ok() == typed.numbers.last().copied()
        };
        return rule.updates.iter().any(leaves).then_some(1);
    }
    let binders = [Words::of(&rule.binding).numbers, candidate.choose.clone()].concat();
    let is_word = matches!(rule.rewrite, Some(Rewrite::Word { .. }));
    if is_word {
        return (own.quoted == typed.quoted || own.quoted == [text]).then_some(1);
    }
    let has_binders = text.contains('=') || !typed.names.iter().any(|name| own.names.contains(name));
    if !typed.numbers.is_empty() && typed.numbers == own.numbers {
        Some(if has_binders { 3 } else { 1 })
    } else if typed.numbers == binders && typed.places.is_empty() {
        Some(2)
    } else if outside == 0 && !typed.places.is_empty() {
        is_placed.then_some(4)
    } else {
        let width =
            touched.iter().map(Vec::len).max().filter(|&width| width > 0 && !typed.numbers.is_empty())?;
        (typed.places.is_empty()
            && typed.numbers.chunks(width).all(|place| touched.iter().any(|own| own == place)))
        .then_some(5)
    }
}

/// Why a rule with these choices is not allowed.
fn objection(system: &System, state: &[i64], rule: &Rule, choose: &[i64]) -> Option<String> {
    let locals = system.locals(&rule.guard, state, choose).ok()??;
    if let Some(Rewrite::Bag { taken, .. }) = rule.rewrite {
        let count = |numbers: &[i64], wanted: i64| numbers.iter().filter(|&&number| number == wanted).count();
        let is_missing =
            |&&wanted: &&i64| count(&choose[..taken], wanted) > count(system.contents(state), wanted);
        if let Some(missing) = choose[..taken].iter().find(is_missing) {
            return Some(format!("the bag has no {} to take", number(missing)));
        }
    }
    if let Some(failed) =
        rule.guard.condition.conjuncts().iter().find(|part| part.holds(state, &locals) != Ok(true))
    {
        let cells: BTreeSet<u32> =
            failed.forms().iter().flat_map(|form| &form.terms).map(|term| term.0).collect();
        let cells: Vec<u32> =
            cells.into_iter().filter(|&cell| (cell as usize) < system.cells.len()).collect();
        if let [cell] = cells[..]
            && let Some((layer, ..)) =
                names::locate(system, cell).filter(|(array, ..)| array.shape == Shape::Layer)
        {
            let shown = system.symbols[system.drawn(state)[(cell - layer.numbers().start) as usize]];
            return Some(format!("{} shows \"{shown}\"", place(&indices(system, cell))));
        }
        let telling = cells.iter().filter(|&&cell| cells.len() <= 3 || state[cell as usize] != 0).take(3);
        let values = list(
            telling.map(|&cell| format!("{} is {}", names::cell(system, cell), number(state[cell as usize]))),
            "and",
        );
        let needs = Speller::new(system, &rule.guard.locals).condition(failed);
        return Some(if values.is_empty() {
            format!("it needs {needs}")
        } else {
            format!("it needs {needs}, and {values}")
        });
    }
    rule.updates.iter().find_map(|(cell, form)| {
        let (new, domain) = (form.value(state, &locals).ok()?, system.cells[*cell as usize]);
        let flaw = format!(
            "{} would be {}, and must be {}",
            names::cell(system, *cell),
            number(new),
            names::range(domain.span)
        );
        domain.store(new).is_none().then_some(flaw)
    })
}

/// Reads a player's move from a part of a source.
pub fn read_move(
    system: &System,
    state: &[i64],
    player: Player,
    source: &Source,
    part: &str,
) -> Result<Move, InputError> {
    let (mut text, mut statement) = (part.trim(), None);
    if let Some(rest) = text.strip_prefix("move").map(str::trim_start) {
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if let Ok(number @ 1..) = digits.parse::<usize>() {
            (text, statement) = (rest.trim_start_matches([':', ',', ' ']), Some(number - 1));
        }
    }
    let typed = Words::of(text);
    let names_nothing =
        typed.numbers.is_empty() && typed.names.is_empty() && typed.quoted.is_empty() && statement.is_none();
    let all = if names_nothing { Vec::new() } else { candidates(system, state, &typed) };
    let mut fitting: Vec<(u8, Candidate)> = all
        .into_iter()
        .filter(|candidate| {
            statement.is_none_or(|statement| system.rules[candidate.rule].statement == statement)
        })
        .filter_map(|candidate| Some((fit(system, state, &candidate, text, &typed)?, candidate)))
        .filter(|(fit, _)| *fit <= 1 || !typed.numbers.is_empty() || text.is_empty())
        .collect();
    fitting.sort_by_key(|(fit, candidate)| (*fit, !system.is_open_to(&system.rules[candidate.rule], player)));
    let Some((best, first)) = fitting.first() else {
        let examples = listed(system, state, player, 2).0;
        let help = match list(examples.iter().map(|made| format!("`{}`", made.name(system))), "or") {
            examples if examples.is_empty() => format!("{} has no move here", super::player(player)),
            examples => format!("write one as in {examples}, or give its cells or the values of its binders"),
        };
        return Err(source
            .error_at(part, format!("there is no move `{}`", names::clipped(part.trim(), 60)))
            .help(help));
    };
    let closest = fitting
        .iter()
        .filter(|(fit, candidate)| fit == best && system.is_open_to(&system.rules[candidate.rule], player));
    let mut allowed: Vec<Move> = closest
        .filter_map(|(_, candidate)| Move::by(system, state, candidate.rule, &candidate.choose))
        .collect();
    let mut seen = BTreeSet::new();
    allowed.retain(|made| seen.insert(made.after.clone()));
    match allowed.as_slice() {
        [only] => Ok(only.clone()),
        [one, other, ..] => Err(source
            .error_at(part, format!("this may mean {} different moves", allowed.len()))
            .help(format!("say which, as in `{}` or `{}`", one.name(system), other.name(system)))),
        [] => {
            let rule = &system.rules[first.rule];
            let reason = match system.is_open_to(rule, player) {
                true => objection(system, state, rule, &first.choose)
                    .unwrap_or("its pattern does not lie there".to_owned()),
                false => format!("that is a move for {} only", super::player(player.other())),
            };
            Err(source.error_at(part, format!("you cannot {}: {reason}", first.name)))
        }
    }
}

/// Reads the moves from the start. They have `;` between them, or commas if each is one number.
pub fn read_moves(system: &System, source: &Source) -> Result<Vec<Played>, InputError> {
    let are_numbers = source.text().chars().all(|letter| letter.is_ascii_digit() || ", -".contains(letter));
    let parts = source
        .text()
        .split(if are_numbers { &[','][..] } else { &[';', '\n'] })
        .filter(|part| !part.trim().is_empty());
    let (mut state, mut player, mut moves) = (system.start.clone(), Player::First, Vec::new());
    for part in parts {
        let made = read_move(system, &state, player, source, part)?;
        (state, player) = (made.after, player.other());
        moves.push(made.played);
    }
    Ok(moves)
}
