//! Ranges as the searches need them: how far a sum is outside one, and ends for those that have none.

use impasse_check::best::Facts;
use impasse_puzzle::best::Rule;
use impasse_puzzle::moves::Span;

/// How far a fact's sum is from its span: above it, or below.
pub(super) fn excess(span: Span, sum: i64) -> i64 {
    match span {
        Span { low: Some(low), .. } if sum < low => sum.saturating_sub(low),
        Span { high: Some(high), .. } if sum > high => sum.saturating_sub(high),
        _ => 0,
    }
}

/// The ranges, with an end supplied where one is missing: at 0 or a little way off, and further in later turns.
pub(super) fn boxed(facts: &Facts<'_>, turn: u32) -> Vec<Span> {
    let ends = facts.all().flat_map(|Rule { span, .. }| [span.low, span.high]).flatten();
    let reach =
        (ends.map(|end| end.saturating_abs()).fold(8, i64::max).min(1 << 40)) << (turn / 2 * 2).min(12);
    let close = |span: &Span| {
        let below = span.high.map_or(0, |high| high.min(0)).saturating_sub(reach);
        let low = span.low.unwrap_or(if turn.is_multiple_of(2) && span.high.is_none() { 0 } else { below });
        Span::between(low, span.high.unwrap_or(low.max(0).saturating_add(reach)))
    };
    facts.model.spans.iter().map(close).collect()
}
