//! What follows from this: a closed tour has two links at each point, and is one loop.

#![allow(clippy::indexing_slicing, reason = "every index is a point or a link of the graph")]

use super::graph::{Graph, Links};

/// Why the forced moves make no tour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// A point has fewer than two links left.
    Starved(usize),
    /// A point is forced to have three.
    Crowded(usize),
    /// They close a loop through this point that misses others.
    Loop(usize),
    /// The links that are left do not lead from the first point to this one.
    Apart(usize),
}

/// The links that a tour is known to have, and known not to have.
#[derive(Clone)]
pub struct Forced<'a> {
    links: &'a Links,
    is_made: Vec<Option<bool>>,
    /// At each point, how many links are made, and how many are not ruled out.
    degrees: Vec<[u32; 2]>,
    /// For each end of a chain of made links, its other end.
    far_end: Vec<usize>,
    made: usize,
    waiting: std::collections::VecDeque<usize>,
}

impl<'a> Forced<'a> {
    /// All that is forced with no choice made; or how far that got, and why it fails.
    pub fn start(graph: &Graph<'_>, links: &'a Links) -> Result<Self, (Box<Self>, Fault)> {
        let points = links.at.len();
        let mut forced = Self {
            links,
            is_made: vec![None; links.ends.len()],
            degrees: links.at.iter().map(|at| [0, at.len() as u32]).collect(),
            far_end: (0..points).collect(),
            made: 0,
            waiting: (0..points).collect(),
        };
        let mut ends = graph.puzzle.ends().filter_map(|end| graph.link(links, (end, None)));
        match ends.try_for_each(|link| forced.make(link)).and_then(|()| forced.settle()) {
            Ok(()) => Ok(forced),
            Err(fault) => Err((Box::new(forced), fault)),
        }
    }

    /// All that is forced once a link in doubt is decided, unless that fails.
    pub fn after(&self, link: usize, is_made: bool) -> Option<Self> {
        let mut next = self.clone();
        if is_made {
            next.make(link).ok()?
        } else {
            next.rule_out(link)
        }
        next.settle().ok().map(|()| next)
    }

    /// Whether a tour has a link, if that is known.
    pub fn is_made(&self, link: usize) -> Option<bool> {
        self.is_made[link]
    }

    /// How many links at a point are made, and how many are not ruled out.
    pub fn degrees(&self, point: usize) -> [u32; 2] {
        self.degrees[point]
    }

    fn make(&mut self, link: usize) -> Result<(), Fault> {
        let (ends @ [one, other], points) = (self.links.ends[link], self.degrees.len());
        self.is_made[link] = Some(true);
        self.made += 1;
        for point in ends {
            self.degrees[point][0] += 1;
            self.waiting.push_back(point);
            if self.degrees[point][0] > 2 {
                return Err(Fault::Crowded(point));
            }
        }
        let [first, last] = [self.far_end[one], self.far_end[other]];
        if first == other && self.made < points {
            return Err(Fault::Loop(one));
        }
        (self.far_end[first], self.far_end[last]) = (last, first);
        self.waiting.push_back(first);
        Ok(())
    }

    fn rule_out(&mut self, link: usize) {
        self.is_made[link] = Some(false);
        for point in self.links.ends[link] {
            self.degrees[point][1] -= 1;
            self.waiting.push_back(point);
        }
    }

    fn settle(&mut self) -> Result<(), Fault> {
        let links = self.links;
        while let Some(point) = self.waiting.pop_front() {
            if self.degrees[point][1] < 2 {
                return Err(Fault::Starved(point));
            }
            for &link in &links.at[point] {
                let [made, left] = self.degrees[point];
                let is_loop = made == 1 && self.far_end[point] == links.across(link, point);
                if self.is_made[link].is_some() {
                } else if left == 2 {
                    self.make(link)?;
                } else if made == 2 || (is_loop && self.made + 1 < links.at.len()) {
                    self.rule_out(link);
                }
            }
        }
        let (mut is_reached, mut waiting) = (vec![false; links.at.len()], vec![0]);
        while let Some(point) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[point], true) {
                let left = links.at[point].iter().filter(|&&link| self.is_made[link] != Some(false));
                waiting.extend(left.map(|&link| links.across(link, point)));
            }
        }
        is_reached.iter().position(|&is_reached| !is_reached).map_or(Ok(()), |point| Err(Fault::Apart(point)))
    }
}
