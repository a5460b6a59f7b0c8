//! A beam search: at each depth, only the positions that look nearest to the goal go on.
//!
//! It proves nothing when it fails, but it reaches depths that a breadth-first search never will.

use std::collections::BinaryHeap;

use impasse_algo::Meter;
use impasse_puzzle::moves::{Condition, FIRST_LOCAL, Game, Local, MAX_PATH, Measure, State, World};

use super::store::Store;
use super::{MAX_MEMORY, Traps};

/// How far a position looks from the goal.
struct Guide<'a> {
    game: &'a Game,
    /// Each cell of a board with its row and column, if pieces are to be kept together.
    places: Vec<(i64, i64, u32)>,
    /// Whether a value counts only as right or wrong.
    is_blunt: bool,
}

impl Guide<'_> {
    fn score(&self, state: &[i64]) -> u64 {
        let Some(goal) = &self.game.goal else { return 0 };
        let Ok(Some(mut locals)) = self.game.locals(goal, state, &[]) else { return u64::MAX };
        // That the contents are right is then 1 less their distance, and not just 0 or 1.
        for (value, local) in locals.iter_mut().zip(&goal.locals) {
            if let Local::Measure(Measure::Is(wanted)) = local {
                *value = 1 - self.apart(self.game.contents(state), wanted).min(1 << 40) as i64;
            }
        }
        self.miss(&goal.condition, state, &locals).saturating_add(self.spread(state))
    }

    fn miss(&self, condition: &Condition, state: &[i64], locals: &[i64]) -> u64 {
        let each = |part| self.miss(part, state, locals);
        match condition {
            Condition::Zero(form) => {
                let is_blunt = self.is_blunt && form.terms.len() == 1 && form.terms[0].0 < FIRST_LOCAL;
                form.value(state, locals).map_or(u64::MAX, |value| {
                    if is_blunt { (value != 0).into() } else { value.unsigned_abs() }
                })
            }
            Condition::NotZero(form) => (form.value(state, locals) == Ok(0)).into(),
            Condition::NotNegative(form) => {
                form.value(state, locals).map_or(u64::MAX, |value| value.min(0).unsigned_abs())
            }
            Condition::All(parts) => parts.iter().map(each).fold(0, u64::saturating_add),
            Condition::Any(parts) => parts.iter().map(each).min().unwrap_or(u64::MAX),
        }
    }

    fn apart(&self, contents: &[i64], wanted: &[i64]) -> u64 {
        let extra = contents.len().abs_diff(wanted.len()) as u64;
        if self.game.world == World::Bag {
            let size =
                |bag: &[i64]| bag.iter().map(|number| number.unsigned_abs()).fold(0, u64::saturating_add);
            let pairs =
                contents.iter().rev().zip(wanted.iter().rev()).map(|(one, other)| one.abs_diff(*other));
            return pairs.chain([extra, size(contents).abs_diff(size(wanted))]).fold(0, u64::saturating_add);
        }
        extra + contents.iter().zip(wanted).filter(|(one, other)| one != other).count() as u64
    }

    /// The sum of the squares of the pieces' distances from their centre.
    fn spread(&self, state: &[i64]) -> u64 {
        let drawn = self
            .places
            .iter()
            .filter(|place| state[place.2 as usize] == 1)
            .map(|&(row, column, _)| (row, column));
        let is_plane = self.game.world == World::Plane && !self.is_blunt;
        let free = self
            .game
            .contents(state)
            .as_chunks::<3>()
            .0
            .iter()
            .filter(|_| is_plane)
            .map(|&[row, column, _]| (row, column));
        let [count, rows, columns, squares] =
            drawn.chain(free).fold([0_i64; 4], |[count, rows, columns, squares], (row, column)| {
                [count + 1, rows + row, columns + column, squares + row * row + column * column]
            });
        (squares - (rows.saturating_pow(2).saturating_add(columns.saturating_pow(2))) / count.max(1))
            .unsigned_abs()
    }
}

/// Shows `visit` how many values were chosen and the position after, for the first few moves of each rule.
fn some_successors(game: &Game, state: &[i64], most_choices: usize, mut visit: impl FnMut(usize, &State)) {
    let mut next = State::new();
    for rule in &game.rules {
        let mut moves = 0;
        let mut looks = 0;
        game.choices(rule, state, &mut |choose| {
            if game.apply(rule, state, choose, &mut next) == Ok(true) {
                moves += 1;
                visit(choose.len(), &next);
            }
            looks += 1;
            moves < most_choices && looks < 64 * most_choices
        });
    }
}

/// The positions from the start to a goal, if a beam of this width meets one within the meter's steps.
/// Each `style` judges positions a little differently.
pub fn run(
    game: &Game,
    traps: &Traps,
    width: usize,
    style: u32,
    meter: &mut Meter<'_>,
) -> Option<Vec<State>> {
    let is_blunt = style % 2 == 1;
    let places = game.layers().filter(|_| !is_blunt).flat_map(|layer| layer.located()).collect();
    let guide = Guide { game, places, is_blunt };
    let mut store = Store::new(game);
    let mut layer = Vec::from_iter(store.add(&game.start, None));
    // A rule with very many choices shows only its first ones.
    let most_choices = 64 + 16 * width;
    for _ in 0..MAX_PATH {
        let mut best: BinaryHeap<(u64, u64, usize, State)> = BinaryHeap::new();
        let mut kept = rustc_hash::FxHashSet::default();
        for &node in &layer {
            let (mut cost, mut end) = (game.rules.len(), None);
            some_successors(game, &store.state(node), most_choices, |choices, next| {
                cost += 8 + next.len() / 2 + 16 * choices;
                let score = guide.score(next);
                if game.is_goal(next) == Ok(true) {
                    end = Some(next.clone());
                } else if best.len() < width || best.peek().is_some_and(|worst| score < worst.0) {
                    let print = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, next);
                    if store.find(next).is_none()
                        && traps.catching(game, next).is_none()
                        && kept.insert(print)
                    {
                        best.push((score, print, node, next.clone()));
                        drop((best.len() > width).then(|| best.pop()));
                    }
                }
            });
            if let Some(end) = end {
                let mut states: Vec<State> = [end].into_iter().chain(store.trail(node)).collect();
                states.reverse();
                return Some(states);
            }
            meter.spend(cost as u64).ok()?;
            let held = best.len() * (64 + 8 * best.peek().map_or(0, |worst| worst.3.len())) + 16 * kept.len();
            (store.memory() + held < MAX_MEMORY / 4).then_some(())?;
        }
        layer = best
            .into_sorted_vec()
            .iter()
            .filter_map(|(_, _, parent, state)| store.add(state, Some(*parent)))
            .collect();
        layer.first()?;
    }
    None
}
