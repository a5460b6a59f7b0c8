//! How far a position looks from the goal: a guess, which only chooses what to try first.

use impasse_puzzle::moves::{Condition, FIRST_LOCAL, Local, Measure, Rule, State, System, World};

/// What a value that is wrong counts for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// 1, however wrong it is.
    Blunt,
    /// Its distance from the goal's.
    Plain,
    /// The square of that, so that evening out two errors is progress.
    Squared,
}

pub struct Guide<'a> {
    system: &'a System,
    /// Each cell of a board with its row and column, if pieces are to be kept together.
    places: Vec<(i64, i64, u32)>,
    scale: Scale,
}

impl<'a> Guide<'a> {
    pub fn new(system: &'a System, scale: Scale) -> Self {
        let places = if scale == Scale::Plain {
            system.layers().flat_map(|layer| layer.located()).collect()
        } else {
            Vec::new()
        };
        Self { system, places, scale }
    }

    pub fn score(&self, state: &[i64]) -> u64 {
        let Some(goal) = &self.system.goal else { return 0 };
        let Ok(Some(mut locals)) = self.system.locals(goal, state, &[]) else { return u64::MAX };
        // That the contents are right is then 1 less their distance, and not just 0 or 1.
        for (value, local) in locals.iter_mut().zip(&goal.locals) {
            if let Local::Measure(Measure::Is(wanted)) = local {
                *value = 1 - self.apart(self.system.contents(state), wanted).min(1 << 40) as i64;
            }
        }
        self.miss(&goal.condition, state, &locals).saturating_add(self.spread(state))
    }

    fn miss(&self, condition: &Condition, state: &[i64], locals: &[i64]) -> u64 {
        let each = |part| self.miss(part, state, locals);
        match condition {
            Condition::Zero(form) => {
                let is_cell = form.terms.len() == 1 && form.terms[0].0 < FIRST_LOCAL;
                form.value(state, locals).map_or(u64::MAX, |value| match self.scale {
                    Scale::Blunt if is_cell => (value != 0).into(),
                    Scale::Squared => value.unsigned_abs().saturating_pow(2),
                    _ => value.unsigned_abs(),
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
        if self.system.world == World::Bag {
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
        let is_plane = self.system.world == World::Plane && self.scale == Scale::Plain;
        let contents = if is_plane { self.system.contents(state) } else { &[] };
        let free = contents.as_chunks::<3>().0.iter().map(|&[row, column, _]| (row, column));
        let [count, rows, columns, squares] =
            drawn.chain(free).fold([0_i64; 4], |[count, rows, columns, squares], (row, column)| {
                [count + 1, rows + row, columns + column, squares + row * row + column * column]
            });
        (squares - (rows.saturating_pow(2).saturating_add(columns.saturating_pow(2))) / count.max(1))
            .unsigned_abs()
    }
}

/// Shows `visit` the rule, its choices and the position after, for the first few moves of each rule.
pub fn some_successors(
    system: &System,
    state: &[i64],
    most_choices: usize,
    mut visit: impl FnMut(&Rule, &[i64], &State),
) {
    let mut next = State::new();
    for rule in &system.rules {
        let mut moves = 0;
        let mut looks = 0;
        system.choices(rule, state, &mut |choose| {
            if system.apply(rule, state, choose, &mut next) == Ok(true) {
                moves += 1;
                visit(rule, choose, &next);
            }
            looks += 1;
            moves < most_choices && looks < 64 * most_choices
        });
    }
}
