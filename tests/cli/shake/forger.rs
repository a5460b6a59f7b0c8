//! Changes that keep a certificate well formed more often than not, so that they reach the argument itself.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::mutation::change;

/// Words that can stand for one another.
const ALIKE: [&[&str]; 19] = [
    &["+", "-", "*"],
    &["+=", "-=", ":=", "*="],
    &["<", "<=", "=", "!=", ">=", ">"],
    &["->", "<->"],
    &["and", "or"],
    &["all", "some", "no"],
    &["sum", "product", "min", "max", "gcd", "lcm"],
    &["most", "least", "find"],
    &["count", "int", "fraction", "bit"],
    &["row", "ring"],
    &["normal", "misere"],
    &["div", "mod"],
    &["a", "b"],
    &["x", "y"],
    &["equal", "at-least", "at-most"],
    &["possible", "impossible"],
    &["first", "second"],
    &["free", "rotate", "fixed"],
    &["knight", "king", "rook"],
];

/// The certificate with up to three changes, and with the keys beside its verdict made to fit its plays.
pub fn forge(honest: &Value, random: &mut Rng) -> Value {
    let mut forged = honest.clone();
    for _ in 0..[1, 1, 1, 2, 2, 3][random.usize(..6)] {
        let keys = Vec::from_iter(
            honest.as_object().unwrap().keys().filter(|key| !["format", "statement"].contains(&key.as_str())),
        );
        let key = if random.bool() { "puzzle" } else { keys[random.usize(..keys.len())] };
        let key =
            if key == "verdict" && honest.get("proof").is_some() && random.bool() { "proof" } else { key };
        if random.u8(..5) == 0 { change(&mut forged[key], random) } else { bend(&mut forged[key], random) }
    }
    if let (Some(plays), true) =
        (forged["proof"].get("plays").and_then(Value::as_array), forged.get("values").is_some())
    {
        forged["values"] = plays.iter().map(|play| play.get("value").cloned().unwrap_or_default()).collect();
    }
    forged
}

fn bend(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Object(fields) => {
            let open =
                fields.iter_mut().filter(|(key, _)| !["family", "kind", "letters"].contains(&key.as_str()));
            let mut open = Vec::from_iter(open.map(|(_, field)| field));
            if !open.is_empty() {
                bend(open.swap_remove(random.usize(..open.len())), random);
            }
        }
        Value::Array(items) if !items.is_empty() && random.u8(..4) > 0 => {
            let place = random.usize(..items.len());
            bend(&mut items[place], random);
        }
        Value::String(text) if text.contains('\n') => *text = rewritten(text, random),
        Value::String(text) => *text = reworded(text, random),
        Value::Bool(truth) => *truth ^= true,
        Value::Null if random.bool() => *value = json!([random.u8(..3), random.u8(..4)]),
        _ => change(value, random),
    }
}

/// A `.puzzle` with one line changed, dropped, or said again with a change.
fn rewritten(text: &str, random: &mut Rng) -> String {
    let mut lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')).map(String::from));
    let Some(place) = random.choice(0..lines.len()) else { return String::new() };
    let other = reworded(&lines[place], random);
    match (random.u8(..4), other.starts_with("move") || other.starts_with("require")) {
        (0, true) => drop(lines.remove(place)),
        (1, true) => lines.push(other),
        _ => lines[place] = other,
    }
    lines.join("\n") + "\n"
}

/// A text with another number, word, sign or mark of a drawing in one place.
fn reworded(text: &str, random: &mut Rng) -> String {
    let class =
        |letter: &char| (letter.is_ascii_digit(), letter.is_alphabetic(), "+-*<>=!:".contains(*letter));
    let letters = Vec::from_iter(text.chars());
    let runs = letters.chunk_by(|one, next| class(one) == class(next) && class(one) != (false, false, false));
    let mut words = Vec::from_iter(runs.map(String::from_iter));
    if ALIKE.iter().any(|group| group.contains(&text)) {
        words = vec![text.to_owned()];
    }
    let is_drawing = !text.contains(' ') || text.contains('"');
    let mut other = |word: &str| match (word.parse::<i64>(), ALIKE.iter().find(|group| group.contains(&word)))
    {
        (Ok(number), _) => {
            Some(number.saturating_add([-2, -1, -1, 1, 1, 2, number][random.usize(..7)]).to_string())
        }
        (_, Some(group)) => Some(group[random.usize(..group.len())].to_owned()),
        _ if is_drawing && word == "." => {
            Some(if text.contains('o') && !text.contains('#') { "o" } else { "#" }.to_owned())
        }
        _ if is_drawing && word.chars().all(|mark| "#oAV".contains(mark)) => Some(format!(".{}", &word[1..])),
        _ => None,
    };
    let mut options =
        Vec::from_iter(words.iter().enumerate().filter_map(|(place, word)| Some((place, other(word)?))));
    if let Some(choice) = random.choice(0..options.len()) {
        let (place, word) = options.swap_remove(choice);
        words[place] = word;
    }
    words.concat()
}
