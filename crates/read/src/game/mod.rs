//! Reading games: their size, their graph, and lists of moves.

mod graph;
mod vertices;

use impasse_puzzle::game::MAX_NUMBER;

use crate::{InputError, Source};
pub use graph::{Format, Reading, read_graph};
pub use vertices::{read_moves, read_openings};

/// Reads the n of a game: `1000000`, `1,000,000`, `1_000_000`, `10^6` or `1e6`.
pub fn read_number(source: &Source) -> Result<u64, InputError> {
    let source = source.plain();
    let text = source.text().trim();
    let digits = |part: &str| {
        let mut groups = part.split([',', '_', ' ']);
        let leads = groups.next().is_some_and(|group| !group.is_empty());
        let digits = part.replace([',', '_', ' '], "");
        (leads && groups.all(|group| group.len() == 3) && digits.bytes().all(|digit| digit.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(u64::MAX))
    };
    let power = |base: u64, exponent: u64| base.saturating_pow(exponent.try_into().unwrap_or(u32::MAX));
    let number = if let Some((base, exponent)) = text.split_once('^') {
        digits(base).zip(digits(exponent)).map(|(base, exponent)| power(base, exponent))
    } else if let Some((factor, zeros)) = text.split_once(['e', 'E']) {
        digits(factor).zip(digits(zeros)).map(|(factor, zeros)| factor.saturating_mul(power(10, zeros)))
    } else {
        digits(text)
    };
    match number {
        Some(number @ 1..=MAX_NUMBER) => Ok(number),
        Some(1..) => Err(source.place(text, InputError::past_limit("n", text, "10^18"))),
        _ => Err(source
            .error_at(text, format!("`{text}` is not a whole number from 1 up"))
            .help("give the largest number of the game, such as 100 or 10^18")),
    }
}
