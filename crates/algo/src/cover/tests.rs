use std::ops::ControlFlow;

use super::*;
use crate::Budget;

/// Twelve items spread over up to `length` places, and three kinds of options of 1, 2 and 3 of them.
fn random_cover(random: &mut fastrand::Rng, length: usize) -> Cover {
    let places = random.choose_multiple(0..length as u32, 12);
    let mut supply = |size| {
        let least = random.u32(0..3);
        Supply { limits: random.bool().then(|| (least, least + random.u32(0..3))), size }
    };
    let present = (0..length as u32).map(|place| places.contains(&place)).collect();
    let mut cover = Cover::new(present, vec![supply(1), supply(2), supply(3)], None);
    let mut options = std::collections::BTreeSet::new();
    for kind in (0..3).cycle().take(36) {
        let mut items = random.choose_multiple(places.iter().copied(), kind + 1);
        items.sort_unstable();
        options.insert((kind, items));
    }
    options.into_iter().for_each(|(kind, items)| cover.add(kind, 1, items));
    cover
}

fn by_brute_force(cover: &Cover, bare: &[u32], used: [u32; 3]) -> u64 {
    let Some(first) = bare.first() else {
        return cover
            .supplies
            .iter()
            .zip(used)
            .all(|(supply, used)| (supply.least()..=supply.most()).contains(&used))
            .into();
    };
    let fits = |&option: &u32| {
        cover.items(option)[0] == *first && cover.items(option).iter().all(|item| bare.contains(item))
    };
    let after = |option: u32| {
        let rest: Vec<u32> =
            bare.iter().copied().filter(|item| !cover.items(option).contains(item)).collect();
        by_brute_force(
            cover,
            &rest,
            std::array::from_fn(|kind| used[kind] + u32::from(kind == cover.kind(option))),
        )
    };
    cover.options().filter(fits).map(after).sum()
}

#[test]
fn every_technique_counts_as_brute_force_does() {
    let budget = Budget::default().with_threads(1);
    let mut random = fastrand::Rng::with_seed(4);
    let mut with_covers = 0;
    for length in [12, 60, 128].into_iter().cycle().take(240) {
        let cover = random_cover(&mut random, length);
        let bare: Vec<u32> = (0..length as u32).filter(|&item| cover.present[item as usize]).collect();
        let expected = by_brute_force(&cover, &bare, [0; 3]);
        with_covers += usize::from(expected > 0);

        assert_eq!(profile::count(&cover, &mut budget.meter("")), Ok(Some(expected.into())));
        let mut listed = 0;
        let mut visit = |_| {
            listed += 1;
            ControlFlow::Continue(())
        };
        assert_eq!(sweep::each(&cover, &mut budget.meter(""), &mut visit), Some(Ok(())));
        assert_eq!(listed, expected);
        let covering = cover.covering();
        let pinned = sweep::count(&cover, &covering[bare[5] as usize], &budget).unwrap().unwrap();
        assert_eq!(pinned.iter().sum::<u64>(), expected);
        for rule in [Rule::InOrder, Rule::Fewest] {
            let mut search = Search::new(&cover, &covering, rule, 1000);
            let mut found = std::collections::BTreeSet::new();
            while let Event::Cover(mut options) = search.next(&mut budget.meter("")).unwrap() {
                options.sort_unstable();
                found.insert(options);
            }
            assert_eq!(found.len() as u64, expected);
        }
    }
    assert!((50..230).contains(&with_covers), "{with_covers}");
}
