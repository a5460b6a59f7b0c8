//! Every command in the README and the manual is run, and prints what is shown.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines below it are its
//! output, where `...` stands for any lines. A command must exit 0 unless it ends in `# exit N`. In the guide, a command
//! that fills a cell of a table is run too. A `text` block that follows "`NAME.puzzle`:" is saved as that file.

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

/// Each command that fills a cell of a table.
fn tabulated(page: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let cells = page.split('|').filter_map(|cell| cell.strip_prefix(" `")?.strip_suffix("` "));
    cells.filter(|cell| cell.starts_with("impasse ")).map(|command| (command, Vec::new()))
}

/// The name and the text of each file that the reader is to save.
fn files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.match_indices("`:\n\n```text\n")
        .map(|(at, opening)| {
            let (name, rest) = (page[..at].rsplit('`').next().unwrap(), &page[at + opening.len()..]);
            (name, rest.split("```").next().unwrap())
        })
        .filter(|(name, _)| name.ends_with(".puzzle"))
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
        let text = std::fs::read_to_string(&page).unwrap();
        let mut commands = commands(&text);
        for (name, content) in files(&text) {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        // The README and the guide are for a reader who has only the command.
        if page.starts_with(in_repository("docs/guide")) {
            commands.extend(tabulated(&text));
        } else if page != in_repository("README.md") {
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
        for (line, shown) in commands {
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

/// The fragment that links to each heading of a page.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    page.lines().filter(|line| line.starts_with("##")).map(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').collect()
    })
}

#[test]
fn every_link_within_the_manual_leads_to_a_file_and_a_heading() {
    for page in all_pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let headed = std::fs::read_to_string(target).unwrap();
                assert!(anchors(&headed).any(|known| known == anchor), "{}: {link}", page.display());
            }
        }
    }
}

#[test]
fn the_help_of_each_command_fits_a_screen() {
    let help = |words: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_impasse"));
        command.args(words).arg("--help").env_remove("COLUMNS");
        finish(command, b"").out
    };
    let overview = help(&[]);
    let listed = overview.lines().skip_while(|&line| line != "Commands:").take_while(|line| !line.is_empty());
    let names = Vec::from_iter(listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(names.contains(&"tile"));
    for name in names.into_iter().filter(|name| !["", "help"].contains(name)) {
        let lines = help(&[name]).lines().count();
        assert!((3..=50).contains(&lines), "{name} has {lines} lines of help");
    }
}
