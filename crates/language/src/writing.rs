//! Sums as the language writes them.

/// "a - b + c", for some terms, each with whether it is taken away.
pub fn written_sum(terms: impl IntoIterator<Item = (bool, String)>) -> String {
    let mut text = String::new();
    for (is_negative, term) in terms {
        text += match (text.is_empty(), is_negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &term;
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// The terms of "2*x - y + 1", with a positive one first.
pub fn written_terms<'a>(
    terms: impl IntoIterator<Item = (i64, &'a str)>,
    constant: i64,
) -> Vec<(bool, String)> {
    let mut terms =
        Vec::from_iter(terms.into_iter().chain([(constant, "")]).filter(|&(times, _)| times != 0));
    if let Some(first) =
        terms.iter().position(|&(times, _)| times > 0).and_then(|positive| terms.get_mut(..=positive))
    {
        first.rotate_right(1);
    }
    let term = |(times, name): (i64, &str)| match (times.unsigned_abs(), name) {
        (size, "") => (times < 0, size.to_string()),
        (1, _) => (times < 0, name.to_owned()),
        (size, _) => (times < 0, format!("{size}*{name}")),
    };
    terms.into_iter().map(term).collect()
}
