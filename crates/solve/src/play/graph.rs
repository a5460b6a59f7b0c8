//! Retrograde analysis: the positions near some starts, worked backwards from the end. It copes with play that
//! comes round, and with a game that is too large to list whole.

use std::collections::VecDeque;

use impasse_algo::Meter;
use impasse_puzzle::moves::{Player, State, System};
use impasse_puzzle::play::{Arena, States, is_misere};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The bytes of a position besides its numbers, and of a move.
const NODE_BYTES: usize = 200;
const EDGE_BYTES: usize = 16;

pub(super) struct Graph {
    /// Each position with who is to move, which in an impartial game is always the first player.
    pub nodes: IndexSet<(State, Player), FxBuildHasher>,
    /// The moves from the first nodes.
    edges: Vec<Vec<u32>>,
    /// Whether each node is losing, where that is settled.
    pub is_losing: Vec<Option<bool>>,
    /// The settled nodes, each after those that settle it.
    pub order: Vec<usize>,
    /// Whether every move from every node is listed.
    pub is_whole: bool,
    /// Whether the moves from some node could not all be listed.
    pub has_endless_choice: bool,
}

impl Graph {
    /// Explores breadth first, within some memory.
    pub fn of(
        system: &System,
        starts: Vec<State>,
        mover: Player,
        memory: usize,
        meter: &mut Meter<'_>,
    ) -> Self {
        let is_impartial = system.is_impartial();
        let turn = |player: Player| if is_impartial { Player::First } else { player };
        let mut nodes: IndexSet<_, FxBuildHasher> =
            starts.into_iter().map(|state| (state, turn(mover))).collect();
        let (mut edges, mut unsettled, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mut has_endless_choice = false;
        while let Some((state, player)) = nodes.get_index(edges.len()).cloned() {
            let mut ends = Vec::new();
            let is_whole = States(system).moves(&state, player, |next| {
                let (end, is_new) = nodes.insert_full((next.clone(), turn(player.other())));
                bytes += EDGE_BYTES + if is_new { NODE_BYTES + 8 * next.len() } else { 0 };
                ends.push(end as u32);
                bytes < memory
            });
            has_endless_choice |= !is_whole && bytes < memory;
            let is_stopped = meter.spend((system.rules.len() + 4 * ends.len()) as u64).is_err();
            // A move that is not listed is never settled.
            unsettled.push(ends.len() + usize::from(!is_whole));
            edges.push(ends);
            if bytes >= memory || is_stopped {
                break;
            }
        }
        let is_whole = edges.len() == nodes.len() && bytes < memory && !has_endless_choice;
        let is_losing = vec![None; nodes.len()];
        let mut graph = Self { nodes, edges, is_losing, order: Vec::new(), is_whole, has_endless_choice };
        graph.settle(unsettled, is_misere(system));
        graph
    }

    /// `unsettled` counts the moves from each node that are not known to lead to a winning one.
    fn settle(&mut self, mut unsettled: Vec<usize>, is_misere: bool) {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        for (node, ends) in self.edges.iter().enumerate() {
            ends.iter().for_each(|&end| sources[end as usize].push(node as u32));
        }
        let mut pending: VecDeque<usize> =
            (0..unsettled.len()).filter(|&node| unsettled[node] == 0).collect();
        pending.iter().for_each(|&node| self.is_losing[node] = Some(!is_misere));
        while let Some(node) = pending.pop_front() {
            self.order.push(node);
            let is_losing = self.is_losing[node] == Some(true);
            for source in sources[node].iter().map(|&source| source as usize) {
                unsettled[source] -= 1;
                if self.is_losing[source].is_none() && (is_losing || unsettled[source] == 0) {
                    self.is_losing[source] = Some(!is_losing);
                    pending.push_back(source);
                }
            }
        }
    }

    /// Each settled position with whether it is losing, nearest the end first.
    pub fn settled(&self) -> impl Iterator<Item = (&State, bool)> {
        self.order.iter().map(|&node| (&self.nodes[node].0, self.is_losing[node] == Some(true)))
    }

    /// A play from the first node through unsettled ones, until it comes round or leaves what was explored.
    pub fn endless(&self) -> Vec<State> {
        let (mut play, mut node) = (IndexSet::<usize, FxBuildHasher>::default(), 0);
        let state = |&node: &usize| self.nodes[node].0.clone();
        while play.insert(node) {
            let ends = self.edges.get(node).into_iter().flatten().map(|&end| end as usize);
            let open = ends.filter(|&end| self.is_losing[end].is_none());
            match open.min_by_key(|end| (!play.contains(end), *end)) {
                Some(next) => node = next,
                None => return play.iter().map(state).collect(),
            }
        }
        play.iter().chain([&node]).map(state).collect()
    }
}
