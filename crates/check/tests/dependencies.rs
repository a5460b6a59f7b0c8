//! The checker stands apart from everything that reads a user's file or searches for an answer.

use std::process::Command;

const TRUSTED: [&str; 3] = ["impasse-check", "impasse-language", "impasse-puzzle"];

#[test]
fn the_checker_depends_on_no_reader_and_no_solver() {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--package", "impasse-check", "--edges", "no-dev", "--prefix", "none"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let packages: Vec<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();

    assert!(packages.contains(&"impasse-puzzle"), "{tree}");
    for package in packages {
        assert!(!package.starts_with("impasse") || TRUSTED.contains(&package), "{package} is not trusted");
        assert!(!["csv", "yore"].contains(&package), "{package} reads users' files");
    }
}
