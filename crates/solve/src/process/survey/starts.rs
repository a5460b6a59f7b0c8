//! Some starts of a puzzle whose cells may start as anything.

use impasse_puzzle::moves::{Interpreter, Position, System};

use super::{STARTS, State};

/// Starts that meet the requirements, of small numbers first. Each is random, and then mended a cell at a time.
pub(super) fn some_starts(
    interpreter: &mut Interpreter<'_>,
    system: &System,
    rng: &mut fastrand::Rng,
) -> Vec<(State, Position)> {
    let mut starts: Vec<(State, Position)> = Vec::new();
    let broken = |state: &[i64]| {
        system.required.iter().filter(|one| system.holds(&one.test, state) == Ok(false)).count()
    };
    let tries = (400_000 / (1 + system.required.len() + system.open.len())).min(400);
    for size in (0..3 * STARTS as i64).map(|number| 1 + number * number / 30) {
        let value = |cell: u32, rng: &mut fastrand::Rng| {
            let (span, nearest) = (system.cells[cell as usize].span, system.start[cell as usize]);
            let size = span.width().filter(|&width| width <= 64).unwrap_or(size);
            rng.i64(
                span.low.unwrap_or(i64::MIN).max(nearest.saturating_sub(size))
                    ..=span.high.unwrap_or(i64::MAX).min(nearest.saturating_add(size)),
            )
        };
        let mut state = system.start.clone();
        system.open.iter().for_each(|&cell| state[cell as usize] = value(cell, rng));
        let mut faults = broken(&state);
        for _ in 0..tries {
            if faults == 0 {
                break;
            }
            let cell = system.open[rng.usize(..system.open.len())];
            let old = std::mem::replace(&mut state[cell as usize], value(cell, rng));
            match broken(&state) {
                now if now <= faults => faults = now,
                _ => state[cell as usize] = old,
            }
        }
        let values: State = system.open.iter().map(|&cell| state[cell as usize].into()).collect();
        if starts.len() < STARTS
            && interpreter.start_with(&values) == Ok(None)
            && starts.iter().all(|(known, _)| *known != values)
        {
            starts.push((values, interpreter.position().clone()));
        }
        if starts.len() == STARTS {
            break;
        }
    }
    starts
}
