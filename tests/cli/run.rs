//! Running the binary, and reading the cases.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// How one run ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Standard output, of a run that must have exited with 0.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.out
    }

    /// Standard error, of a run that must have refused its input.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!((self.status, self.out.as_str()), (2, ""), "{self:#?}");
        self.err
    }
}

/// A path within the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The binary, to be run from the repository's root with a cache that holds nothing.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_impasse"));
    command
        .args(arguments)
        .current_dir(in_repository(""))
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command.env("IMPASSE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-cache"));
    command
}

/// Runs a command to its end, with `input` on standard input.
pub fn finish(mut command: Command, input: &[u8]) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command may end without reading its input.
        scope.spawn(move || pipe.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs `impasse` with these arguments.
pub fn impasse(arguments: &[&str]) -> Ran {
    impasse_with(arguments, "")
}

/// Runs `impasse` with these arguments and this standard input.
pub fn impasse_with(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    finish(command(arguments), input.as_ref())
}

/// The JSON answer of a solving command, which must also pass `impasse check`.
#[track_caller]
pub fn answer(arguments: &[&str]) -> Value {
    let json = impasse(&[arguments, &["--json"]].concat()).ok();
    impasse_with(&["check", "-"], &json).ok();
    serde_json::from_str(&json).unwrap()
}

/// Why `impasse check` rejects a forged certificate, as it must.
#[track_caller]
pub fn rejection(certificate: &Value) -> String {
    let ran = impasse_with(&["check", "-"], certificate.to_string());
    assert_eq!(ran.status, 1, "{ran:#?}");
    ran.err
}

/// The rows of a `.tsv` file in `tests/cases`, less its header.
pub fn rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(in_repository("tests/cases").join(file)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The objects of a `.jsonl` file in `tests/cases`.
pub fn objects(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(in_repository("tests/cases").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A number that the environment may set for a long run.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}
