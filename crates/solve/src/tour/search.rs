//! Every case, by the checker's own forced moves and a choice where the fewest moves are left.

use fastrand::Rng;
use impasse_algo::{Budget, Stopped};
use impasse_check::tour::{Forced, Graph, Links, MAX_WORK};
use impasse_puzzle::Cell;
use impasse_puzzle::tour::Proof;

/// The most squares that are searched.
const MAX_SQUARES: usize = 20_000;

/// A tour or a proof that there is none, unless that takes more than so many choices.
pub(super) fn cases(
    graph: &Graph<'_>,
    most: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Proof>, Stopped> {
    if graph.cells.len() > MAX_SQUARES {
        return Ok(None);
    }
    let links = graph.links();
    let [limit, most_open] = MAX_WORK.map(|work| work / links.ends.len().max(1));
    let (mut open, mut choices) = (Vec::from_iter(Forced::start(graph, &links).ok()), Vec::new());
    while let Some(case) = open.pop() {
        budget.check()?;
        let doubts = |point: usize| {
            let [made, left] = case.degrees(point);
            (left, 2 - made)
        };
        let unsettled = (0..links.at.len()).filter(|&point| doubts(point).1 > 0);
        let Some(point) = unsettled.min_by_key(|&point| (doubts(point), random.u8(..))) else {
            return Ok(Some(Proof::Path { cells: tour(graph, &links, &case) }));
        };
        let in_doubt = links.at[point].iter().copied().filter(|&link| case.is_made(link).is_none());
        let link = in_doubt.min_by_key(|&link| (doubts(links.across(link, point)), random.u8(..)));
        let has_room = choices.len() < limit && (choices.len() as u64) < most && open.len() < most_open;
        let (Some(link), true) = (link, has_room) else { return Ok(None) };
        let [from, to] = links.ends[link];
        choices.push((graph.cells[from], graph.cells.get(to).copied()));
        open.extend([false, true].into_iter().filter_map(|is_made| case.after(link, is_made)));
    }
    Ok(Some(Proof::Cases { choices }))
}

/// The squares in the order of the loop that a settled case is.
fn tour(graph: &Graph<'_>, links: &Links, case: &Forced<'_>) -> Vec<Cell> {
    let last = links.at.len() - 1;
    let onwards = |&[before, point]: &[usize; 2]| {
        let made = links.at[point].iter().filter(|&&link| case.is_made(link) == Some(true));
        Some([point, made.map(|&link| links.across(link, point)).find(|&next| next != before)?])
    };
    let points = std::iter::successors(Some([last, last]), onwards).take(last + 1);
    let mut cells = Vec::from_iter(points.filter_map(|[_, point]| graph.cells.get(point).copied()));
    if cells.last() == graph.puzzle.from.as_ref() || cells.first() == graph.puzzle.to.as_ref() {
        cells.reverse();
    }
    cells
}
