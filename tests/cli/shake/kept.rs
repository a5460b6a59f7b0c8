//! `tests/certificates` has each kind of proof, and `docs/certificates` specifies each.

use std::collections::BTreeSet;

use impasse_puzzle::{
    Certificate, arrange, game, moves, pack, play, reach, slide, theorem, tile, tour, wreath,
};
use impasse_read::{Source, read_certificate};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::run::in_repository;

pub fn all() -> Vec<Value> {
    let paths =
        std::fs::read_dir(in_repository("tests/certificates")).unwrap().map(|entry| entry.unwrap().path());
    let read = |path| serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    BTreeSet::from_iter(paths).into_iter().map(read).collect()
}

/// The kinds of proof in a true certificate, each after the name of its type.
pub fn kinds(certificate: &Value) -> BTreeSet<String> {
    let named = |name: &str, proof: &Value| Some(format!("{name} {}", proof["kind"].as_str()?));
    if let Some(cases) = certificate["cases"].as_array() {
        return cases.iter().filter_map(|case| named("theorem", &case["proof"])).collect();
    }
    let name = match read_certificate(&Source::new("", certificate.to_string())).unwrap() {
        Certificate::Pack(_) => "pack",
        Certificate::Play(_) => "play",
        Certificate::Arrange(_) => "arrange",
        Certificate::Moves(claim) if matches!(claim.finding().unwrap().proof, moves::Proof::Process(_)) => {
            "process"
        }
        _ => certificate["puzzle"]["family"].as_str().unwrap(),
    };
    [named(name, &certificate["proof"]), named("fewest", &certificate["fewest"]["proof"])]
        .into_iter()
        .flatten()
        .collect()
}

/// The kinds that a type of proof has, which its reader lists when it meets another.
fn known<P: DeserializeOwned>() -> Vec<String> {
    let told = serde_json::from_str::<P>(r#"{"kind": "?"}"#).err().unwrap().to_string();
    let kinds = Vec::from_iter(
        told.split_once("expected").unwrap().1.split('`').skip(1).step_by(2).map(String::from),
    );
    assert!(!kinds.is_empty(), "{told}");
    kinds
}

#[test]
fn each_kind_of_proof_has_a_kept_certificate_and_a_specification() {
    let types = [
        ("tile", known::<tile::Proof>(), "tile theorems"),
        ("pack", known::<pack::Proof>(), "best"),
        ("arrange", known::<arrange::Proof>(), "best"),
        ("reach", known::<reach::Proof>(), "reach"),
        ("tour", known::<tour::Proof>(), "tour"),
        ("slide", known::<slide::Proof>(), "slide"),
        ("moves", known::<moves::Proof>(), "moves"),
        ("process", known::<moves::process::Proof>(), "processes"),
        ("fewest", vec!["facts".to_owned(), "exhaustion".to_owned()], "moves"),
        ("play", known::<play::Proof>(), "play"),
        ("game", known::<game::Proof>(), "game"),
        ("wreath", known::<wreath::Proof>(), "wreath"),
        ("theorem", known::<theorem::Proof>(), "theorems play processes sizes"),
    ];
    let (kept, mut lacking) = (BTreeSet::from_iter(all().iter().flat_map(kinds)), Vec::new());
    for (name, kinds, pages) in types {
        let page =
            |page| std::fs::read_to_string(in_repository(&format!("docs/certificates/{page}.md"))).unwrap();
        let pages = String::from_iter(pages.split(' ').map(page));
        for kind in kinds {
            lacking.extend(
                (!kept.contains(&format!("{name} {kind}")))
                    .then(|| format!("a certificate of {name} {kind}")),
            );
            lacking.extend(
                (!pages.contains(&format!("`{kind}`"))).then(|| format!("a specification of {name} {kind}")),
            );
        }
    }
    assert!(lacking.is_empty(), "these are lacking: {lacking:#?}");
}
