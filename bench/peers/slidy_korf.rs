//! Prints the length of slidy's shortest solution for each 4x4 position in a file, a position a line.

use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver;

fn main() {
    let path = std::env::args().nth(1).expect("a file of positions");
    let mut solver = Solver4x4Stm::default();
    for line in std::fs::read_to_string(path).expect("a readable file").lines() {
        let puzzle: Puzzle = line.parse().expect("rows joined by /");
        println!("{}", solver.solve(&puzzle).expect("a solvable position").len_stm());
    }
}
