//! From guesses to an invariant, for goals, processes and games alike.
//!
//! Each of those has facts of its own, and its own way to ask whether they are enough. The steps are the same:
//! keep the guesses that hold one another up, leave out those that are not needed, and split on the first move
//! where nothing holds from the start. Every step only chooses among facts, so the checker still has the last word.

/// The most of some facts that keep one another true (Houdini). `is_kept` says whether, given some facts, no move
/// breaks one of them. It is asked about each fact once a round, and every round but the last drops some.
pub fn inductive<F>(mut facts: Vec<F>, is_kept: &mut dyn FnMut(&[F], &F) -> bool) -> Vec<F> {
    loop {
        let kept = Vec::from_iter(facts.iter().map(|fact| is_kept(&facts, fact)));
        if !kept.contains(&false) {
            return facts;
        }
        facts = facts.into_iter().zip(kept).filter_map(|(fact, is_kept)| is_kept.then_some(fact)).collect();
    }
}

/// Some parts less each that the others can do without, from the last back, so that the plainest stay.
/// `is_needless` is given the others and that part, once for each.
pub fn thinned<P>(mut parts: Vec<P>, is_needless: &mut dyn FnMut(&[P], &P) -> bool) -> Vec<P> {
    for place in (0..parts.len()).rev() {
        let part = parts.remove(place);
        if !is_needless(&parts, &part) {
            parts.insert(place, part);
        }
    }
    parts
}

/// Cases that between them hold after every first move. One is sought only where no earlier one holds.
pub fn by_first_move<S, C>(
    firsts: &[S],
    holds: impl Fn(&C, &S) -> bool,
    mut case_from: impl FnMut(&S) -> Option<C>,
) -> Option<Vec<C>> {
    let mut cases = Vec::new();
    for first in firsts {
        if !cases.iter().any(|case| holds(case, first)) {
            cases.push(case_from(first)?);
        }
    }
    Some(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fact_falls_with_the_one_that_it_rests_on() {
        // Each rests on the next, and 6 on itself.
        let kept = inductive(vec![1, 2, 3, 5, 6], &mut |given, &fact| given.contains(&(fact + 1).min(6)));
        assert_eq!(kept, [5, 6]);
    }

    #[test]
    fn the_earliest_parts_that_are_enough_stay() {
        let left = thinned(vec![3, 1, 4, 2], &mut |others, _| others.iter().sum::<i32>() >= 7);
        assert_eq!(left, [3, 4]);
    }

    #[test]
    fn a_case_serves_every_first_move_that_it_holds_after() {
        let holds = |divisor: &i32, first: &i32| first % divisor == 0;
        assert_eq!(by_first_move(&[2, 4, 3, 9], holds, |&first| Some(first)), Some(vec![2, 3]));
        assert_eq!(by_first_move(&[2, 3], holds, |&first| (first == 2).then_some(2)), None);
    }
}
