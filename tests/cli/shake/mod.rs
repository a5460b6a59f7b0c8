//! Seeded changes to true certificates of every kind. Whatever the checker accepts is held to brute force.
//!
//! `IMPASSE_CHANGES` sets about how many changes each test makes, and `IMPASSE_SEED` their seed. `IMPASSE_KIND` confines
//! the kept certificates to those with a kind of that name. The families `reach`, `slide`, `game` and `wreath` have oracles
//! and changes of their own.

mod forger;
mod kept;
pub mod truth;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use impasse::question::{MovesQuestion, TileQuestion, TourQuestion};
use impasse::{Error, ErrorKind, Options, Question, Reply, Theorem, Verdict};
use serde_json::{Value, json};

use crate::run::setting;
use truth::Truths;

/// What became of the changes to certificates of one kind.
#[derive(Debug, Default)]
struct Tally {
    unread: u64,
    rejected: u64,
    accepted: u64,
    /// Those of the accepted that are about another puzzle, and those for which brute force has a verdict.
    elsewhere: u64,
    judged: u64,
}

struct Shake {
    random: Rng,
    tallies: BTreeMap<String, Tally>,
    failures: Vec<String>,
}

/// Checks a certificate. A theorem is given the statement that it does prove.
fn check(certificate: &mut Value) -> Result<Reply, Error> {
    Reply::check(&certificate.to_string()).or_else(|error| {
        let told = error.to_string();
        let (_, statement) = told.split_once("what it proves is this: ").ok_or(error)?;
        certificate["statement"] = statement.into();
        Reply::check(&certificate.to_string())
    })
}

/// Whether brute force settles some instance of a theorem, or else what is wrong with one.
fn judge_theorem(theorem: &Theorem, stated: &Value, truths: &mut Truths) -> Result<bool, String> {
    let (mut random, mut is_judged) = (Rng::with_seed(0), false);
    let points = (0..24)
        .map(|_| Vec::from_iter(theorem.letters().iter().map(|letter| (letter.as_str(), random.i64(0..9)))));
    for values in BTreeSet::from_iter(points) {
        let Some(verdict) = theorem.verdict_at(&values).ok().filter(|&verdict| verdict != Verdict::Unknown)
        else {
            continue;
        };
        let puzzle = if let Some(text) = stated["puzzle"]["about"].get("puzzle") {
            let mut puzzle = json!({"family": "moves", "source": text["source"], "set": text.get("set").unwrap_or(&json!({}))});
            values.iter().for_each(|&(letter, value)| puzzle["set"][letter] = value.into());
            puzzle
        } else {
            // The checker of the instance's own family is a second opinion.
            let instance = match theorem.at(&values) {
                Err(error) if error.to_string().contains("past the limit") => continue,
                built => built.map_err(|error| format!("at {values:?}, {error}"))?,
            };
            is_judged = true;
            serde_json::from_str::<Value>(&instance.to_json()).unwrap()["puzzle"].take()
        };
        match truths.of(&puzzle).verdict() {
            Some(true_one) if true_one != verdict => return Err(format!("it is false at {values:?}")),
            known => is_judged |= known.is_some(),
        }
    }
    Ok(is_judged)
}

impl Shake {
    fn new() -> Self {
        Self {
            random: Rng::with_seed(setting("IMPASSE_SEED", 0)),
            tallies: BTreeMap::new(),
            failures: Vec::new(),
        }
    }

    fn change(&mut self, honest: &Value, changes: u64) {
        let tally = self.tallies.entry(Vec::from_iter(kept::kinds(honest)).join(" + ")).or_default();
        let (mut truths, mut theorems, mut made) = (Truths::default(), BTreeMap::new(), 0);
        while made < changes {
            let mut forged = forger::forge(honest, &mut self.random);
            if forged == *honest {
                continue;
            }
            made += 1;
            let mut judge = || {
                let reply = match check(&mut forged) {
                    Ok(reply) => reply,
                    Err(error) if error.kind() == ErrorKind::Internal => return Err(error.to_string()),
                    Err(error) => {
                        *if error.kind() == ErrorKind::Rejected {
                            &mut tally.rejected
                        } else {
                            &mut tally.unread
                        } += 1;
                        return Ok(());
                    }
                };
                let stated: Value = serde_json::from_str(&reply.to_json()).unwrap();
                assert!(!reply.to_string().is_empty());
                tally.accepted += 1;
                tally.elsewhere += u64::from(stated["puzzle"] != honest["puzzle"]);
                tally.judged += u64::from(match &reply {
                    Reply::Theorem(theorem) => {
                        let claims = json!([stated["puzzle"], stated["cases"]]).to_string();
                        theorems
                            .entry(claims)
                            .or_insert_with(|| judge_theorem(theorem, &stated, &mut truths))
                            .clone()?
                    }
                    _ => {
                        let truth = truths.of(&stated["puzzle"]);
                        truth
                            .against(&stated)
                            .map_or(Ok(()), |key| Err(format!("`{key}` is false: {truth:?}")))?;
                        truth.verdict().is_some()
                    }
                });
                Ok(())
            };
            let judged = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&mut judge));
            if let Err(flaw) = judged.unwrap_or_else(|_| Err("a panic".to_owned())) {
                eprintln!("{flaw}\n{forged}");
                self.failures.push(flaw);
            }
        }
    }

    fn finish(self) {
        self.tallies.iter().for_each(|(kind, tally)| println!("{kind}: {tally:?}"));
        assert!(self.failures.is_empty(), "{:#?}", self.failures);
        let total = |part: fn(&Tally) -> u64| self.tallies.values().map(part).sum::<u64>();
        let all = total(|tally| tally.unread + tally.rejected + tally.accepted);
        assert!(
            total(|tally| tally.rejected) > all / 4
                && total(|tally| tally.judged.min(tally.elsewhere)) > all / 100
        );
    }
}

#[test]
fn no_change_to_a_kept_certificate_proves_anything_false() {
    let (mut shake, mut kept) = (Shake::new(), kept::all());
    if let Ok(wanted) = std::env::var("IMPASSE_KIND") {
        kept.retain(|honest| kept::kinds(honest).iter().any(|kind| kind.contains(&wanted)));
    }
    // A long certificate costs more to check, and a theorem most.
    let share = |honest: &Value| {
        let cost = if honest.get("cases").is_some() { 8 } else { 1 };
        1_000_000 / (cost * (500 + honest.to_string().len() as u64))
    };
    let (changes, all) = (setting("IMPASSE_CHANGES", 6_000), kept.iter().map(share).sum::<u64>());
    kept.iter().for_each(|honest| shake.change(honest, (changes * share(honest)).div_ceil(all)));
    shake.finish();
}

fn random_question(random: &mut Rng) -> Question {
    let drawing = |random: &mut Rng, rows: usize| {
        let columns = random.usize(2..5);
        let mut row =
            |_| String::from_iter((0..columns).map(|_| if random.u8(..8) == 0 { '.' } else { '#' }));
        Vec::from_iter((0..rows).map(&mut row)).join("/")
    };
    let text = match random.u8(..8) {
        0 => {
            let piece = ["knight", "leaper:0,1", "king"][random.usize(..3)];
            let mut tour = TourQuestion::new(piece, drawing(random, 3).as_str());
            tour.closed = random.bool();
            return tour.into();
        }
        1 => {
            let mut question = json!({"board": drawing(random, 4), "pieces": []});
            let piece = ["##", "##/#.", "###", "##/##"][random.usize(..4)];
            question["pieces"] = match random.u8(..3) {
                0 => json!([piece]),
                1 => json!([format!("{piece}:most"), "#"]),
                _ => json!(["#:least", piece]),
            };
            match random.u8(..4) {
                0 => question["grid"] = "hex".into(),
                1 => question["wrap"] = ["cylinder", "torus"][random.usize(..2)].into(),
                _ => {}
            }
            return serde_json::from_value::<TileQuestion>(question).unwrap().into();
        }
        2 | 3 => crate::best::oracle::random_arrangement(random).0,
        4 => crate::play::oracle::random_game(random),
        _ => crate::process::generated::random_question(random).0,
    };
    let mut question = MovesQuestion::new(text.as_str());
    if let Some((rules, goal)) =
        text.split_once("\nfind ").and_then(|(rules, asked)| Some((rules, asked.split_once(" when ")?.1)))
        && text.contains("move ")
        && random.bool()
    {
        question = MovesQuestion::new(format!("{rules}\ngoal {goal}\n").as_str());
        question.shortest = true;
    }
    question.into()
}

#[test]
fn no_change_to_the_answer_of_a_random_question_proves_anything_false() {
    const EACH: u64 = 100;
    let (mut shake, mut left) = (Shake::new(), setting("IMPASSE_CHANGES", 6_000) / EACH);
    let mut random = shake.random.fork();
    while left > 0 {
        let options = Options::default().time_limit(Duration::from_secs(2)).threads(1);
        match impasse::answer(random_question(&mut random), &options) {
            Ok(answer) if answer.verdict() != Verdict::Unknown => {
                shake.change(&serde_json::from_str(&answer.to_json()).unwrap(), EACH);
                left -= 1;
            }
            Ok(_) => {}
            Err(error) => assert_eq!(error.kind(), ErrorKind::Input, "{error}"),
        }
    }
    shake.finish();
}
