//! Places for the vertices of a small graph.
//!
//! Each component is laid out by stress majorisation, which makes distances on the page follow
//! distances in the graph, from several seeded starts. The one whose edges keep clearest of other
//! vertices is kept, and the components are then set in rows.

type Point = [f32; 2];

/// The length of an edge, and the least distance between two vertices.
const EDGE: f32 = 2.0;
const APART: f32 = 1.15;
/// How wide a row of components may grow.
const ROW: f32 = 14.0;
const STARTS: usize = 12;
const ROUNDS: usize = 120;

pub(super) fn places(vertices: usize, edges: &[[usize; 2]]) -> Vec<Point> {
    let hops = hops(vertices, edges);
    let mut components: Vec<Vec<usize>> = (0..vertices)
        .map(|vertex| (0..vertices).filter(|&other| hops[vertex][other].is_finite()).collect())
        .collect();
    components.sort_by_key(|members| (std::cmp::Reverse(members.len()), members[0]));
    components.dedup();
    let mut places = vec![[0.0; 2]; vertices];
    let [mut left, mut top, mut bottom] = [0.0_f32; 3];
    for members in components {
        let tries = (1..=STARTS).map(|start| relaxed(&members, &hops, start));
        let scored = tries.map(|points| (clutter(&members, edges, &points), points));
        let Some((_, points)) = scored.min_by(|one, other| one.0.total_cmp(&other.0)) else { continue };
        let span = |axis: usize| {
            let values = members.iter().map(|&member| points[member][axis]);
            (values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max))
        };
        let ((least_x, most_x), (least_y, most_y)) = (span(0), span(1));
        if left > 0.0 && left + most_x - least_x > ROW {
            [left, top] = [0.0, bottom + 1.3];
        }
        for &member in &members {
            places[member] = [left + points[member][0] - least_x, top + points[member][1] - least_y];
        }
        left += most_x - least_x + 1.3;
        bottom = bottom.max(top + most_y - least_y);
    }
    places
}

/// The distances in the graph, by Floyd and Warshall's method.
fn hops(vertices: usize, edges: &[[usize; 2]]) -> Vec<Vec<f32>> {
    let mut hops = vec![vec![f32::INFINITY; vertices]; vertices];
    for &[one, other] in edges {
        (hops[one][other], hops[other][one]) = (1.0, 1.0);
    }
    for via in 0..vertices {
        hops[via][via] = 0.0;
        let onward = hops[via].clone();
        for row in &mut hops {
            let there = row[via];
            row.iter_mut().zip(&onward).for_each(|(known, onward)| *known = known.min(there + onward));
        }
    }
    hops
}

fn distance([x, y]: Point, [to_x, to_y]: Point) -> f32 {
    ((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y)).sqrt().max(1e-3)
}

/// One component, relaxed from a scattered start and turned to lie along its longest reach.
fn relaxed(members: &[usize], hops: &[Vec<f32>], start: usize) -> Vec<Point> {
    let scatter = |vertex: usize, step: usize| {
        ((vertex + start) * (vertex + 7) * step * start % 101) as f32 + vertex as f32 / 64.0
    };
    let mut points: Vec<Point> =
        (0..hops.len()).map(|vertex| [scatter(vertex, 37), scatter(vertex, 59)]).collect();
    let edge = EDGE.max((members.len() as f32).sqrt() / 2.0);
    let rounds = if members.len() > 1 { ROUNDS } else { 0 };
    for round in 0..rounds {
        for &vertex in members.iter() {
            let (mut sum, mut total) = ([0.0; 2], 0.0);
            for &other in members.iter().filter(|&&other| other != vertex) {
                let (now, hops) = (distance(points[vertex], points[other]), hops[vertex][other]);
                let is_crowded = now < APART && round > ROUNDS / 2;
                let (wanted, weight) =
                    if is_crowded { (1.2 * APART, 8.0) } else { (edge * hops, 1.0 / (hops * hops)) };
                for (axis, sum) in sum.iter_mut().enumerate() {
                    *sum += weight
                        * (points[other][axis] + wanted * (points[vertex][axis] - points[other][axis]) / now);
                }
                total += weight;
            }
            points[vertex] = sum.map(|sum| sum / total);
        }
    }
    let all_pairs = members.iter().flat_map(|&one| members.iter().map(move |&other| [one, other]));
    let reach = |ends: &[usize; 2]| distance(points[ends[0]], points[ends[1]]);
    let Some(ends) = all_pairs.max_by(|one, other| reach(one).total_cmp(&reach(other))) else {
        return points;
    };
    let [cos, sin] = [0, 1].map(|axis| (points[ends[0]][axis] - points[ends[1]][axis]) / reach(&ends));
    points.iter().map(|&[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
}

/// How far vertices intrude on each other, and on edges that are not theirs.
fn clutter(members: &[usize], edges: &[[usize; 2]], points: &[Point]) -> f32 {
    let mut clutter = 0.0;
    for &vertex in members {
        let at = points[vertex];
        let others = members.iter().filter(|&&other| other != vertex);
        clutter += others.map(|&other| 4.0 * (0.9 - distance(at, points[other])).max(0.0)).sum::<f32>();
        for edge in edges.iter().filter(|edge| !edge.contains(&vertex) && members.contains(&edge[0])) {
            let [from, to] = edge.map(|end| points[end]);
            let along: f32 = (0..2).map(|axis| (at[axis] - from[axis]) * (to[axis] - from[axis])).sum();
            let share = (along / distance(from, to).powi(2)).clamp(0.0, 1.0);
            clutter += (0.6 - distance(at, [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))))
                .max(0.0);
        }
    }
    clutter
}
