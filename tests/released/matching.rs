//! A program that uses all of the released `impasse_algo::matching`, and the `Budget` that it takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use impasse_algo::matching::{Class, Edges, Graph, Matching};
use impasse_algo::{Budget, Meter, Progress, Stopped};

#[test]
fn matching() -> Result<(), Stopped> {
    let path = Graph::from_edges(5_u32, [[0, 1], [1, 2], [3, 4]]);
    let listed = Graph::from_listing(5, |edges: &mut Edges| edges.add(3, 4));
    assert_eq!((listed.vertices(), listed.neighbours(3)), (5_u32, &[4_u32][..]));

    let matching: Matching = path.clone().maximum_matching(&Budget::default())?.clone();
    assert_eq!(
        (matching.size(), matching.mate(3), matching.pairs().last()),
        (2_usize, Some(4), Some([3, 4]))
    );
    let letter = |vertex: u32| match matching.class(vertex) {
        Class::Missable => 'D',
        Class::Barrier => 'A',
        Class::Covered => 'C',
    };
    assert_eq!(String::from_iter((0..5).map(letter)), "DADCC");
    assert_eq!(matching.pairs_missing(0).map(Vec::from_iter), Some(vec![[1, 2], [3, 4]]));
    assert!(matching.pairs_missing(1).is_none());
    Ok(())
}

#[test]
fn budget() {
    let (flag, heard) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
    let ear = Arc::clone(&heard);
    let budget = Budget::default()
        .with_time_limit(Duration::from_secs(3600))
        .with_cancellation(Arc::clone(&flag))
        .with_progress(move |Progress { task, done, total, .. }: Progress<'_>| {
            ear.store(task.len() as u64 + done + total.unwrap_or(0), Ordering::Relaxed);
        })
        .with_seed(7)
        .with_threads(3);
    assert_eq!((budget.seed(), budget.threads(), budget.check()), (7_u64, 3_usize, Ok(())));
    assert!(budget.remaining().is_some_and(|left: Duration| left <= Duration::from_secs(3600)));
    budget.report("task", 10, Some(100));
    assert_eq!(heard.load(Ordering::Relaxed), 114);

    let mut meter: Meter<'_> = budget.meter("counting").limited(10);
    assert_eq!((meter.tick(), meter.spend(3), meter.steps()), (Ok(()), Ok(()), 4));
    assert_eq!(meter.spend(6), Err(Stopped));

    flag.store(true, Ordering::Relaxed);
    let stopped: Box<dyn std::error::Error> = budget.clone().check().unwrap_err().into();
    assert!(stopped.to_string().contains("cancelled"));
}
