//! Counting where each kind is used once, by always covering the item with the fewest options.
//!
//! This is Knuth's rule on bitboards, and it needs no order of the items, so it suits solids, where any order
//! leaves a wide border. An option is the set of its items and its kind. While many options are live they are
//! a list, which each choice filters. Once few are, each item has the set of its own, and a choice is a few
//! words of logic. The cost is the whole tree, which is far smaller than that of a fixed order.

use super::Cover;
use crate::{Budget, Meter, Stopped};

/// The words of a set of options.
const WORDS: usize = 3;
/// The work is dealt to threads after this many choices.
const SHARED_DEPTH: usize = 2;

/// The items of an option, and how many times a cover that has it counts.
#[derive(Clone, Copy)]
struct Choice {
    items: u128,
    weight: u64,
}

/// Part of the tree: the items still bare, the choices so far, and their weight.
#[derive(Clone, Copy)]
struct Node {
    bare: u128,
    weight: u64,
}

/// The number of covers, each counted by the product of its options' weights. `None` unless every kind is used
/// exactly once, and the items and the kinds are at most 128.
pub fn count(cover: &Cover, weight: impl Fn(u32) -> u64, budget: &Budget) -> Option<Result<u128, Stopped>> {
    let present: Vec<u32> =
        (0..).zip(&cover.present).filter(|(_, present)| **present).map(|(item, _)| item).collect();
    let all = present.len() + cover.supplies.len();
    if !(1..=128).contains(&all) || cover.supplies.iter().any(|supply| supply.limits != Some((1, 1))) {
        return None;
    }
    let choice = |option: u32| {
        let items = cover.items(option).iter().map(|item| present.partition_point(|other| other < item));
        Choice {
            items: items.chain([present.len() + cover.kind(option)]).map(|bit| 1 << bit).sum(),
            weight: weight(option),
        }
    };
    let choices: Vec<Choice> = cover
        .options()
        .filter(|&option| cover.copies(option) == 1)
        .map(choice)
        .filter(|choice| choice.weight > 0)
        .collect();
    let fitting =
        |node: Node| Vec::from_iter(choices.iter().copied().filter(|choice| choice.items & !node.bare == 0));
    let mut nodes = vec![Node { bare: u128::MAX >> (128 - all), weight: 1 }];
    for _ in 0..SHARED_DEPTH {
        nodes = nodes
            .into_iter()
            .flat_map(
                |node| if node.bare == 0 { vec![node] } else { children(node, &fitting(node)).collect() },
            )
            .collect();
    }
    let (total, done) = (nodes.len() as u64, std::sync::atomic::AtomicU64::new(0));
    let counts = budget.try_map(nodes, |node| {
        budget.report("counting", done.fetch_add(1, std::sync::atomic::Ordering::Relaxed), Some(total));
        let quiet = budget.clone().with_progress(|_| {});
        among_many(node, &fitting(node), &mut quiet.meter("counting"))
    });
    Some(counts.map(|counts| counts.into_iter().sum()))
}

fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// The ways to cover the item that has the fewest.
fn children(node: Node, live: &[Choice]) -> impl Iterator<Item = Node> {
    let mut counts = [0_u32; 128];
    live.iter().flat_map(|choice| bits(choice.items)).for_each(|item| counts[item % 128] += 1);
    let item = bits(node.bare).min_by_key(|&item| counts[item]).map_or(0, |item| 1 << item);
    let covering = live.iter().filter(move |choice| choice.items & item != 0);
    covering.map(move |choice| Node { bare: node.bare & !choice.items, weight: node.weight * choice.weight })
}

fn among_many(node: Node, live: &[Choice], meter: &mut Meter<'_>) -> Result<u128, Stopped> {
    meter.spend(1 + live.len() as u64 / 16)?;
    if node.bare == 0 {
        return Ok(node.weight.into());
    }
    if live.len() <= 64 * WORDS && node.bare.count_ones() <= 64 {
        return Ok(u128::from(node.weight) * u128::from(Few::of(node.bare, live).count(meter)?));
    }
    let (mut total, mut fitting) =
        (0, vec![live.first().copied().unwrap_or(Choice { items: 0, weight: 0 }); live.len()]);
    for child in children(node, live) {
        let (mut kept, mut reached) = (0, 0);
        for &choice in live {
            let fits = choice.items & !child.bare == 0;
            fitting[kept] = choice;
            kept += usize::from(fits);
            reached |= if fits { choice.items } else { 0 };
        }
        if reached == child.bare {
            total += among_many(child, &fitting[..kept], meter)?;
        }
    }
    Ok(total)
}

type Set = [u64; WORDS];

/// A problem of few options and items, both numbered afresh.
struct Few {
    all: u64,
    /// For each item, its options.
    options: [Set; 64],
    /// For each option, its items and its weight.
    items: [(u64, u64); 64 * WORDS],
}

impl Few {
    fn of(bare: u128, live: &[Choice]) -> Self {
        let mut numbers = [0_u8; 128];
        bits(bare).zip(0..).for_each(|(item, number)| numbers[item] = number);
        let mut few = Self {
            all: u64::MAX >> (64 - bare.count_ones()),
            options: [[0; WORDS]; 64],
            items: [(0, 0); 64 * WORDS],
        };
        for (option, choice) in live.iter().enumerate() {
            let mut own = 0;
            for item in bits(choice.items).map(|item| usize::from(numbers[item % 128] % 64)) {
                few.options[item][option / 64] |= 1 << (option % 64);
                own |= 1 << item;
            }
            few.items[option] = (own, choice.weight);
        }
        few
    }

    fn count(&self, meter: &mut Meter<'_>) -> Result<u64, Stopped> {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has just been found to have the one feature that this function needs.
            return unsafe { self.with_popcnt(self.all, [u64::MAX; WORDS], meter) };
        }
        self.plainly(self.all, [u64::MAX; WORDS], meter)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt")]
    fn with_popcnt(&self, bare: u64, live: Set, meter: &mut Meter<'_>) -> Result<u64, Stopped> {
        self.step(bare, live, meter, |bare, live, meter| self.with_popcnt(bare, live, meter))
    }

    fn plainly(&self, bare: u64, live: Set, meter: &mut Meter<'_>) -> Result<u64, Stopped> {
        self.step(bare, live, meter, |bare, live, meter| self.plainly(bare, live, meter))
    }

    #[inline(always)]
    fn step(
        &self,
        bare: u64,
        live: Set,
        meter: &mut Meter<'_>,
        deeper: impl Fn(u64, Set, &mut Meter<'_>) -> Result<u64, Stopped>,
    ) -> Result<u64, Stopped> {
        let (mut rest, mut fewest) = (bare, u32::MAX);
        while rest != 0 {
            let item = rest.trailing_zeros();
            rest &= rest - 1;
            let own = &self.options[item as usize % 64];
            let ways: u32 = (0..WORDS).map(|word| (own[word] & live[word]).count_ones()).sum();
            if ways == 0 {
                return Ok(0);
            }
            fewest = fewest.min(ways << 6 | item);
        }
        if bare == 0 {
            return Ok(1);
        }
        meter.tick()?;
        let mut total = 0;
        for word in 0..WORDS {
            let mut ways = self.options[fewest as usize % 64][word] & live[word];
            while ways != 0 {
                let (items, weight) = self.items[64 * word + ways.trailing_zeros() as usize];
                ways &= ways - 1;
                let (mut left, mut rest) = (live, items);
                while rest != 0 {
                    let own = &self.options[rest.trailing_zeros() as usize % 64];
                    rest &= rest - 1;
                    (0..WORDS).for_each(|word| left[word] &= !own[word]);
                }
                total += weight * deeper(bare & !items, left, meter)?;
            }
        }
        Ok(total)
    }
}
