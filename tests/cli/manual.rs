//! Every command in the README and the manual is run, and prints what is shown.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines below it are its
//! output, where `...` stands for any lines. A command must exit 0 unless it ends in `# exit N`.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::run::{finish, in_repository};

fn pages(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn all_pages() -> Vec<PathBuf> {
    [pages(&in_repository("docs")), vec![in_repository("README.md")]].concat()
}

/// Each command of a page with the output that is shown for it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => commands.push((command, Vec::new())),
                None => commands.last_mut().unwrap().1.push(line),
            }
        }
    }
    commands
}

fn is_shown(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| is_shown(rest, &printed[skipped..])),
        ([line, rest @ ..], [first, others @ ..]) => {
            line.trim_end() == first.trim_end() && is_shown(rest, others)
        }
        _ => shown.iter().chain(printed).all(|line| line.is_empty()),
    }
}

#[test]
fn every_command_prints_what_is_shown() {
    // The packaging check points this at a binary that was installed.
    let binary = std::env::var_os("IMPASSE_BINARY")
        .map_or_else(|| env!("CARGO_BIN_EXE_impasse").into(), PathBuf::from);
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (mut ran, mut failures) = (0, Vec::new());
    for page in all_pages() {
        let folder = tempfile::tempdir().unwrap();
        if page != in_repository("README.md") {
            assert!(
                Command::new("cp")
                    .arg("-R")
                    .arg(in_repository("examples"))
                    .arg(folder.path())
                    .status()
                    .unwrap()
                    .success()
            );
        }
        for (line, shown) in commands(&std::fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1\n{line}")])
                .current_dir(&folder)
                .env("PATH", &path)
                .env_remove("CLICOLOR_FORCE");
            shell.env("IMPASSE_CACHE", folder.path().join("cache"));
            let ended = finish(shell, b"");
            let status = line.rsplit_once("# exit ").map_or(0, |(_, status)| status.trim().parse().unwrap());
            if ended.status != status
                || !(shown.is_empty() || is_shown(&shown, &Vec::from_iter(ended.out.lines())))
            {
                failures.push(format!("{}: $ {line}\nexit {}\n{}", page.display(), ended.status, ended.out));
            }
            ran += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(ran > 50);
}

#[test]
fn every_link_within_the_manual_leads_to_a_file() {
    for page in all_pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}
