//! The JSON form of a certificate.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::{Certificate, Claim, Family, Finding, InputError, Outcome, Source, Verdict, with_claim};

/// The version of the format that this release writes.
const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Tagged<'a, P> {
    family: &'static str,
    #[serde(flatten)]
    puzzle: &'a P,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Written<'a, P: Family> {
    format: u64,
    puzzle: Tagged<'a, P>,
    verdict: Verdict,
    #[serde(flatten)]
    computed: Option<&'a P::Computed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tried: Option<&'a [String]>,
    proof: Option<&'a P::Proof>,
}

impl<P: Family> Serialize for Claim<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let finding = self.finding();
        Written {
            format: FORMAT,
            puzzle: Tagged { family: P::NAME, puzzle: &*self.puzzle },
            verdict: finding.map_or(Verdict::Unknown, |found| found.verdict),
            computed: finding.map(|found| &found.computed),
            unfinished: finding.and_then(|found| found.unfinished.as_deref()),
            tried: match &self.outcome {
                Outcome::Found(_) => None,
                Outcome::Unknown { tried } => Some(tried),
            },
            proof: finding.map(|found| &found.proof),
        }
        .serialize(serializer)
    }
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_claim!(self, claim => claim.serialize(serializer))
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
pub(crate) struct Envelope<'a> {
    source: &'a Source,
    keys: Keys<'a>,
}

impl Envelope<'_> {
    fn part<T: DeserializeOwned>(&self, what: &str, text: &str) -> Result<T, InputError> {
        serde_json::from_str(text).map_err(|error| misread(self.source, what, text, &error))
    }

    fn proof<P: Family>(&self, text: &str) -> Result<P::Proof, InputError> {
        let KindKey { kind } = self.part("the proof", text)?;
        P::read_proof(&kind, text).map_err(|error| misread(self.source, "the proof", text, &error))
    }

    pub(crate) fn claim<P: Family>(&self) -> Result<Claim<P>, InputError> {
        let text = self.keys.puzzle.get();
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(text).map_err(|error| misread(self.source, "the puzzle", text, &error))?;
        let own = fields.into_iter().filter(|(key, _)| key != "family");
        let puzzle = P::deserialize(MapDeserializer::new(own))
            .map_err(|error| misread(self.source, "the puzzle", text.get(..0).unwrap_or(text), &error))?;
        puzzle.validate()?;
        let outcome = match (self.keys.proof, self.keys.verdict) {
            (None, Verdict::Unknown) => Outcome::Unknown { tried: self.keys.tried.clone() },
            (None, verdict) => {
                return Err(self.source.error(format!("the verdict is {verdict}, but there is no `proof`")));
            }
            (Some(proof), verdict) => Outcome::Found(Finding {
                verdict,
                proof: self.proof::<P>(proof.get())?,
                computed: self.part("the certificate", self.source.text())?,
                unfinished: self.keys.unfinished.clone(),
            }),
        };
        Ok(Claim { puzzle: Arc::new(puzzle), outcome })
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

impl Certificate {
    /// Reads the JSON answer. The puzzle is validated; the proof is not checked.
    pub fn read(source: &Source) -> Result<Self, InputError> {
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
        Self::of_family(&family, &envelope).unwrap_or_else(|| {
            Err(source
                .error(format!("there is no family `{family}`"))
                .help(format!("the families are {}", Self::FAMILIES.join(", "))))
        })
    }
}
