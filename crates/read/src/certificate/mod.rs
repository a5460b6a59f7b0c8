//! Reading a certificate. What is checked, and then restated, is what was read here.

mod game;
mod moves;
mod pack;
mod proofs;
mod theorem;

use std::collections::{BTreeMap, btree_map};
use std::sync::Arc;

use impasse_puzzle::{Certificate, Claim, FORMAT, Family, Finding, Outcome, Verdict};
use impasse_puzzle::{reach, slide, tile, tour, wreath};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde_json::value::RawValue;

use crate::{InputError, Source};
pub use theorem::{is_theorem, read_theorem};

/// The keys of a puzzle, less its family.
type Fields<'a> = MapDeserializer<'a, btree_map::IntoIter<String, &'a RawValue>, serde_json::Error>;

/// Reads the JSON answer. The puzzle is validated; the proof is not checked.
pub fn read_certificate(source: &Source) -> Result<Certificate, InputError> {
    let text = source.text();
    let keys: Keys<'_> =
        serde_json::from_str(text).map_err(|error| misread(source, "the certificate", text, &error))?;
    if keys.format != FORMAT {
        return Err(source.error(format!(
            "the certificate has format {}, and this release reads format {FORMAT}",
            keys.format
        )));
    }
    let envelope = Envelope { source, keys };
    let FamilyKey { family } = envelope.part("the puzzle", envelope.keys.puzzle.get())?;
    match family.as_str() {
        "tile" if pack::is_packing(envelope.keys.puzzle.get()) => envelope.claim(pack::puzzle, proofs::any),
        "tile" => envelope.claim(tile::Puzzle::deserialize, proofs::tile),
        "reach" => envelope.claim(reach::Puzzle::deserialize, proofs::any),
        "tour" => envelope.claim(tour::Puzzle::deserialize, proofs::any),
        "slide" => envelope.claim(slide::Puzzle::deserialize, proofs::slide),
        "moves" if moves::is_game(envelope.keys.puzzle.get()) => envelope.claim(moves::game, proofs::any),
        "moves" if moves::is_arrangement(envelope.keys.puzzle.get()) => {
            envelope.claim(moves::arrangement, proofs::any)
        }
        "moves" => envelope.claim(moves::puzzle, proofs::moves),
        "game" => envelope.claim(game::puzzle, proofs::any),
        "wreath" => envelope.claim(wreath::Puzzle::deserialize, proofs::wreath),
        _ => Err(source
            .error(format!("there is no family `{family}`"))
            .help("the families are tile, reach, tour, slide, moves, game, wreath")),
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the keys format, puzzle, verdict and proof")]
struct Keys<'a> {
    format: u64,
    #[serde(borrow)]
    puzzle: &'a RawValue,
    verdict: Verdict,
    #[serde(borrow)]
    proof: Option<&'a RawValue>,
    unfinished: Option<String>,
    #[serde(default)]
    tried: Vec<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the key family")]
struct FamilyKey {
    family: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the key kind")]
struct KindKey {
    kind: String,
}

/// A certificate whose `puzzle` and `proof` wait until the family is known.
struct Envelope<'a> {
    source: &'a Source,
    keys: Keys<'a>,
}

impl<'a> Envelope<'a> {
    fn part<T: DeserializeOwned>(&self, what: &str, text: &str) -> Result<T, InputError> {
        serde_json::from_str(text).map_err(|error| misread(self.source, what, text, &error))
    }

    fn claim<P: Family>(
        &self,
        read_puzzle: impl FnOnce(Fields<'a>) -> serde_json::Result<P>,
        read_proof: fn(&str, &str) -> serde_json::Result<P::Proof>,
    ) -> Result<Certificate, InputError>
    where
        Certificate: From<Claim<P>>,
    {
        let text = self.keys.puzzle.get();
        let mut fields: BTreeMap<String, &'a RawValue> =
            serde_json::from_str(text).map_err(|error| misread(self.source, "the puzzle", text, &error))?;
        fields.remove("family");
        let puzzle = read_puzzle(MapDeserializer::new(fields.into_iter()))
            .map_err(|error| misread(self.source, "the puzzle", text.get(..0).unwrap_or(text), &error))?;
        puzzle.validate()?;
        let outcome = match (self.keys.proof, self.keys.verdict) {
            (None, Verdict::Unknown) => Outcome::Unknown { tried: self.keys.tried.clone() },
            (None, verdict) => {
                return Err(self.source.error(format!("the verdict is {verdict}, but there is no `proof`")));
            }
            (Some(proof), verdict) => {
                let text = proof.get();
                let KindKey { kind } = self.part("the proof", text)?;
                Outcome::Found(Finding {
                    verdict,
                    proof: read_proof(&kind, text)
                        .map_err(|error| misread(self.source, "the proof", text, &error))?,
                    computed: self.part("the certificate", self.source.text())?,
                    unfinished: self.keys.unfinished.clone(),
                })
            }
        };
        Ok(Claim { puzzle: Arc::new(puzzle), outcome }.into())
    }
}

/// Places a JSON error, found in `part` of the source, within the whole of it.
fn misread(source: &Source, what: &str, part: &str, error: &serde_json::Error) -> InputError {
    let line = part.lines().nth(error.line().saturating_sub(1)).unwrap_or(part);
    let place = (0..error.column()).rev().find_map(|column| line.get(column..)).unwrap_or(line);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    source
        .error_at(place.get(..0).unwrap_or(place), format!("{what} does not parse: {cause}"))
        .help("a certificate is what a solving command prints with --json")
}
