//! Random changes to a certificate, as a forger or a damaged file would make them.

use fastrand::Rng;
use serde_json::{Value, json};

/// How many rounds of changes a test makes. `IMPASSE_ROUNDS` multiplies them, for a long run.
pub fn rounds(usual: u64) -> u64 {
    usual * crate::run::setting("IMPASSE_ROUNDS", 1)
}

/// The certificate with one or two of its parts changed.
pub fn mutate(certificate: &Value, random: &mut Rng) -> Value {
    let mut changed = certificate.clone();
    for _ in 0..random.usize(1..3) {
        let key =
            ["puzzle", "puzzle", "puzzle", "proof", "proof", "proof", "proof", "verdict"][random.usize(..8)];
        change(&mut changed[key], random);
    }
    changed
}

/// Changes one number, word or list somewhere within a value.
pub fn change(value: &mut Value, random: &mut Rng) {
    let extremes = [
        json!(0),
        json!(1),
        json!(-1),
        json!(i64::MAX),
        json!(i64::MIN),
        json!(u64::MAX),
        json!(u32::MAX),
        json!(null),
    ];
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let field = random.usize(..fields.len());
            change(fields.values_mut().nth(field).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            let (one, other) = (random.usize(..items.len()), random.usize(..items.len()));
            match random.u8(..10) {
                0 => drop(items.remove(one)),
                1 => items.insert(one, items[other].clone()),
                2 => items.swap(one, other),
                _ => change(&mut items[one], random),
            }
        }
        Value::String(text) => {
            let words = [
                ["possible", "impossible"],
                ["free", "rotate"],
                ["fixed", "free"],
                ["knight", "king"],
                ["bishop", "queen"],
                ["rook", "leaper:0,1"],
            ];
            if let Some(pair) = words.iter().find(|pair| pair.contains(&text.as_str())) {
                *text = pair[usize::from(*text == pair[0])].to_owned();
            } else if !text.is_empty() && text.is_ascii() {
                let place = random.usize(..text.len());
                text.replace_range(place..=place, if text[place..].starts_with('#') { "." } else { "#" });
            }
        }
        Value::Number(number) if random.u8(..4) > 0 => {
            *value = json!(number.as_i64().unwrap_or(0).saturating_add(random.i64(-2..=2)))
        }
        _ => *value = extremes[random.usize(..extremes.len())].clone(),
    }
}
