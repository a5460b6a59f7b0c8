//! Random puzzles from the whole grammar.
//!
//! `grammar.txt` holds the productions. A puzzle is a function of its list of choices, and the first production
//! of a rule is its simplest, so a failure shrinks by dropping choices and by making them 0.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

/// Below this depth a rule takes only the productions that are not marked as nesting.
const DEPTH: usize = 7;

struct Production {
    /// The marks that must be set, each of which `!` negates.
    needs: Vec<&'static str>,
    nests: bool,
    weight: usize,
    text: &'static str,
}

pub struct Grammar(BTreeMap<&'static str, Vec<Production>>);

/// A rule and one of its productions.
pub type Used = (&'static str, &'static str);

#[derive(Default)]
pub struct Generated {
    pub text: String,
    pub choices: Vec<usize>,
    pub used: BTreeSet<Used>,
}

impl Grammar {
    pub fn read() -> Self {
        let (mut rules, mut rule) = (BTreeMap::<_, Vec<_>>::new(), "");
        for line in
            include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let Some((head, text)) = line.split_once("| ") else {
                rule = line.trim_end_matches(':');
                continue;
            };
            let (mut needs, mut nests, mut weight) = (Vec::new(), false, 1);
            for word in head.split_whitespace() {
                match word.parse() {
                    Ok(number) => weight = number,
                    Err(_) if word == "*" => nests = true,
                    Err(_) => needs.push(word),
                }
            }
            rules.entry(rule).or_default().push(Production { needs, nests, weight, text });
        }
        Self(rules)
    }

    pub fn productions(&self) -> BTreeSet<Used> {
        self.0.iter().flat_map(|(rule, all)| all.iter().map(|production| (*rule, production.text))).collect()
    }

    pub fn random(&self, seed: u64) -> Generated {
        let mut random = Rng::with_seed(seed);
        self.generate(&mut |options| random.usize(..options))
    }

    /// The puzzle of a list of choices, which goes on with 0.
    pub fn replayed(&self, choices: &[usize]) -> Generated {
        let mut choices = choices.iter();
        self.generate(&mut |options| choices.next().map_or(0, |choice| choice % options))
    }

    fn generate(&self, choose: &mut dyn FnMut(usize) -> usize) -> Generated {
        let mut generated = Generated::default();
        self.expand("puzzle", 0, &mut Vec::new(), choose, &mut generated);
        generated.text = generated.text.replace("; ", "\n");
        generated
    }

    fn expand(
        &self,
        rule: &'static str,
        depth: usize,
        marks: &mut Vec<&'static str>,
        choose: &mut dyn FnMut(usize) -> usize,
        generated: &mut Generated,
    ) {
        let holds = |need: &&str| match need.strip_prefix('!') {
            Some(mark) => !marks.contains(&mark),
            None => marks.contains(need),
        };
        // The productions that may be taken, each with the sum of the weights up to it.
        let (mut open, mut total) = (Vec::new(), 0);
        for production in &self.0[rule] {
            if (!production.nests || depth < DEPTH) && production.needs.iter().all(holds) {
                total += production.weight;
                open.push((total, production.text));
            }
        }
        assert!(total > 0, "{rule} has no production under {marks:?}");
        let choice = choose(total);
        let (_, text) = open[open.partition_point(|&(so_far, _)| so_far <= choice)];
        generated.choices.push(choice);
        generated.used.insert((rule, text));
        let mut scope = None;
        for (index, piece) in text.split(['{', '}']).enumerate() {
            match piece.split_at_checked(1) {
                _ if index % 2 == 0 => generated.text += piece,
                Some(("+", mark)) => marks.push(mark),
                Some(("(", _)) => scope = Some(marks.len()),
                Some((")", _)) => marks.truncate(scope.unwrap()),
                Some(("~", _)) => {}
                _ => self.expand(piece, depth + 1, marks, choose, generated),
            }
        }
    }

    /// A puzzle that is no longer than this one, and still fails.
    pub fn shrink(&self, mut best: Generated, fails: impl Fn(&str) -> bool) -> Generated {
        loop {
            let (choices, length) = (&best.choices, best.choices.len());
            let spans = [16, 8, 5, 3, 2, 1]
                .into_iter()
                .flat_map(|size| (0..length).map(move |at| (at, length.min(at + size))));
            let edits = spans.flat_map(|(from, to)| {
                [&[][..], &[0]].map(|new| [&choices[..from], new, &choices[to..]].concat())
            });
            let smaller = edits.map(|edit| self.replayed(&edit)).find(|other| {
                (other.text.len(), &other.choices) < (best.text.len(), choices) && fails(&other.text)
            });
            match smaller {
                Some(smaller) => best = smaller,
                None => return best,
            }
        }
    }
}
