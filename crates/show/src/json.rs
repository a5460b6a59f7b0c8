//! A certificate as JSON.

use impasse_puzzle::game::{self, Arena, Graph, Name, Numbers, Rule};
use impasse_puzzle::{Certificate, Claim, FORMAT, Family, Outcome, Verdict};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// A certificate, to be serialised as `docs/certificates` specifies.
pub struct Json<'a>(pub &'a Certificate);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Certificate::Tile(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Pack(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Arrange(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Reach(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Tour(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Slide(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Moves(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Play(claim) => written(claim, &*claim.puzzle).serialize(serializer),
            Certificate::Game(claim) => written(claim, GameKeys(&claim.puzzle)).serialize(serializer),
            Certificate::Wreath(claim) => written(claim, &*claim.puzzle).serialize(serializer),
        }
    }
}

#[derive(Serialize)]
struct Tagged<K> {
    family: &'static str,
    #[serde(flatten)]
    keys: K,
}

#[derive(Serialize)]
#[serde(bound = "K: Serialize")]
struct Written<'a, P: Family, K> {
    format: u64,
    puzzle: Tagged<K>,
    verdict: Verdict,
    #[serde(flatten)]
    computed: Option<&'a P::Computed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tried: Option<&'a [String]>,
    proof: Option<&'a P::Proof>,
}

/// A claim whose puzzle is written as `keys`.
fn written<P: Family, K>(claim: &Claim<P>, keys: K) -> Written<'_, P, K> {
    let finding = claim.finding();
    Written {
        format: FORMAT,
        puzzle: Tagged { family: P::NAME, keys },
        verdict: finding.map_or(Verdict::Unknown, |found| found.verdict),
        computed: finding.map(|found| &found.computed),
        unfinished: finding.and_then(|found| found.unfinished.as_deref()),
        tried: match &claim.outcome {
            Outcome::Found(_) => None,
            Outcome::Unknown { tried } => Some(tried),
        },
        proof: finding.map(|found| &found.proof),
    }
}

/// The edges of a graph, by the names of their ends.
struct NamedEdges<'a>(&'a Graph);

impl Serialize for NamedEdges<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(graph) = self;
        serializer
            .collect_seq(graph.edges().iter().map(|edge| edge.map(|end| graph.names().get(end as usize))))
    }
}

/// The `puzzle` of a game, less its family.
struct GameKeys<'a>(&'a game::Puzzle);

impl Serialize for GameKeys<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(puzzle) = self;
        let mut keys = serializer.serialize_map(None)?;
        match &puzzle.arena {
            Arena::Numbers(Numbers { rule, n }) => {
                let game = if *rule == Rule::Blackboard { "blackboard" } else { "juniper" };
                keys.serialize_entry("game", &game)?;
                keys.serialize_entry("n", &Name::from(*n))?;
            }
            Arena::Graph(graph) => {
                keys.serialize_entry("game", "graph")?;
                keys.serialize_entry("vertices", graph.names())?;
                keys.serialize_entry("edges", &NamedEdges(graph))?;
            }
            Arena::Board(board, piece) => {
                keys.serialize_entry("game", "board")?;
                keys.serialize_entry("board", board)?;
                keys.serialize_entry("piece", piece)?;
            }
        }
        if let Some(allowed) = &puzzle.allowed {
            keys.serialize_entry("allowed", allowed)?;
        }
        if !puzzle.after.is_empty() {
            keys.serialize_entry("after", &puzzle.after)?;
        }
        keys.end()
    }
}
