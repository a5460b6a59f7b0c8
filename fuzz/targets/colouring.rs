//! The readers of a wreath's counts and of a user's own colouring: `COUNTS|TABLE`.

#![no_main]

use impasse::Wreath;
use impasse_fuzz::{briefly, show, texts};
use impasse_read::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some([counts, table]) = texts(bytes)
        && let Ok(counts) = impasse_read::wreath::read_counts(&Source::new("counts", counts))
    {
        let edges = counts.iter().fold(0, |edges: u64, &count| edges.saturating_add(count));
        let wreath = Wreath::new((1..40).find(|n| n * (n - 1) / 2 >= edges).unwrap_or(4))
            .and_then(|wreath| wreath.counts(counts));
        show(wreath.and_then(|wreath| {
            if table.is_empty() { wreath.solve(&briefly()) } else { wreath.verify(&table) }
        }));
    }
});
