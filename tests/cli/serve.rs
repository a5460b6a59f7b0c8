//! The playground's server and its guards. Each test starts a server of its own on the loopback address.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::run::{command, impasse, in_repository};

/// A count that takes far longer than any test.
const ENDLESS: [&str; 7] = ["tile", "10x21", "--piece", "pentominoes:0..9", "--count", "--threads", "1"];

struct Server {
    process: Child,
    /// Its host and port.
    address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut process =
            command(&[&["serve", "--port", "0"], flags].concat()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let port = line.strip_prefix("The playground is at http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { process, address: format!("127.0.0.1:{port}") }
    }

    /// Sends a head whose lines end in `\n`, where `OURS` stands for the server's address.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head =
            format!("{head}\nConnection: close\n\n").replace("OURS", &self.address).replace('\n', "\r\n");
        stream.write_all((head + body).as_bytes()).unwrap();
        stream
    }

    fn post(&self, body: &Value) -> TcpStream {
        self.post_to("/api/answer", body)
    }

    fn post_to(&self, path: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let head =
            format!("POST {path} HTTP/1.1\nHost: OURS\nOrigin: http://OURS\nContent-Type: application/json");
        self.send(&format!("{head}\nContent-Length: {}", body.len()), &body)
    }

    fn ask(&self, words: &[&str]) -> (u16, Value) {
        let (status, body) = response(self.post(&json!({"words": words})));
        (status, serde_json::from_str(&body).unwrap())
    }

    #[track_caller]
    fn refusal(&self, words: &[&str]) -> String {
        let (status, reply) = self.ask(words);
        assert_eq!(status, 422, "{words:?}");
        reply["error"]["message"].as_str().unwrap().to_owned()
    }
}

fn response(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}

#[test]
fn an_answer_has_the_commands_certificate_unless_that_is_held_back() {
    let server = Server::start(&[]);
    let (status, reply) = server.ask(&["tile", "##./###/.##", "--piece", "I3"]);
    assert_eq!((status, &reply["command"]), (200, &json!("impasse tile '##./###/.##' --piece I3")));
    assert_eq!(reply["certificate"], crate::run::answer(&["tile", "##./###/.##", "--piece", "I3"]));
    let (_, held) = server.ask(&["tile", "3x3", "--question-only"]);
    assert_eq!(Vec::from_iter(held.as_object().unwrap().keys()), ["command", "html", "puzzle"]);
    assert!(!held.to_string().to_lowercase().contains("impossible"));
    let (_, fault) = server.ask(&["tile", "##/#?"]);
    assert_eq!(fault["error"]["place"], json!({"line": 1, "column": 5, "length": 1}));
    assert_eq!(
        server.ask(&["game", "blackboard", "12", "--after", "8,4"]).1["legal_moves"],
        json!(["2", "12"])
    );
}

#[test]
fn a_question_may_be_posted_in_place_of_words() {
    let server = Server::start(&[]);
    let question = json!({"family": "tile", "board": "3x3"});
    let (status, reply) = response(server.post(&json!({"question": question})));
    let reply: Value = serde_json::from_str(&reply).unwrap();
    assert_eq!((status, &reply["certificate"]), (200, &crate::run::answer(&["tile", "3x3"])));
    assert_eq!(response(server.post(&json!({"question": question, "words": ["tile", "2x2"]}))).0, 400);
}

#[test]
fn every_file_of_the_page_is_served() {
    let (server, page) = (Server::start(&[]), in_repository("src/playground/page"));
    for folder in ["", "views/"] {
        for entry in std::fs::read_dir(page.join(folder)).unwrap().map(Result::unwrap) {
            let name = format!("{folder}{}", entry.file_name().display());
            if entry.path().is_file() && !name.ends_with(".ts") {
                let served = response(server.send(&format!("GET /{name} HTTP/1.1\nHost: OURS"), ""));
                assert!(served == (200, std::fs::read_to_string(entry.path()).unwrap()), "{name}");
            }
        }
    }
}

#[test]
fn the_page_is_told_no_more_than_it_is_to_show_and_is_held_to_the_time_limit() {
    let server = Server::start(&["--time-limit", "1"]);
    let tell = |kind: &str, question: Value, hints: Value| {
        let wanted = json!({"subject": {"question": question}, "hints": hints, "seconds": 9999});
        response(server.post_to("/api/page", &json!({kind: wanted})))
    };
    for (kind, hints) in [("read", Value::Null), ("answer", json!(2))] {
        let (status, reply) = tell(kind, json!({"family": "tile", "board": "3x3"}), hints);
        assert!(
            status == 200 && reply.contains("Can the 3x3 board") && !reply.contains("mpossible"),
            "{reply}"
        );
    }
    let (status, fault) = tell("read", json!({"family": "tile", "board": "triangle:3"}), Value::Null);
    assert!(status == 422 && fault.contains(r#""source":"the board""#) && !fault.contains("--"), "{fault}");
    let endless = json!({"family": "tile", "board": "10x21", "pieces": ["pentominoes:0..9"], "count": true});
    assert!(tell("answer", endless, Value::Null).1.contains(r#""isComplete":false"#));
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    let cases = [
        ("Host: OURS".to_owned(), 200),
        (format!("Host: localhost:{port}\nOrigin: http://localhost:{port}"), 200),
        (format!("Host: other.example:{port}"), 403),
        (format!("Host: localhost.other.example:{port}"), 403),
        ("Host: localhost".to_owned(), 403),
        ("Accept: */*".to_owned(), 403),
        ("Host: OURS\nOrigin: http://other.example".to_owned(), 403),
        ("Host: OURS\nOrigin: null".to_owned(), 403),
    ];
    for (headers, status) in cases {
        assert_eq!(response(server.send(&format!("GET / HTTP/1.1\n{headers}"), "")).0, status, "{headers}");
    }
}

#[test]
fn a_malformed_or_oversized_request_is_refused() {
    let server = Server::start(&[]);
    let post = "POST /api/answer HTTP/1.1\nHost: OURS\nContent-Type:";
    let cases = [
        (format!("{post} application/json\nContent-Length: 262145"), "", 413),
        (format!("{post} text/plain\nContent-Length: 2"), "{}", 415),
        (format!("{post} application/json\nContent-Length: 2"), "{}", 400),
        ("GET /api/answer HTTP/1.1\nHost: OURS".to_owned(), "", 405),
        ("GET /api/page HTTP/1.1\nHost: OURS".to_owned(), "", 405),
        (
            "POST /api/page HTTP/1.1\nHost: OURS\nContent-Type: text/plain\nContent-Length: 2".to_owned(),
            "{}",
            415,
        ),
        ("GET /../Cargo.toml HTTP/1.1\nHost: OURS".to_owned(), "", 404),
    ];
    for (head, body, status) in cases {
        assert_eq!(response(server.send(&head, body)).0, status, "{head}");
    }
    let chunked = format!("40001\r\n{}", " ".repeat(0x40001));
    assert_eq!(
        response(server.send(&format!("{post} application/json\nTransfer-Encoding: chunked"), &chunked)).0,
        413
    );
}

#[test]
fn no_file_is_read_or_written() {
    let server = Server::start(&[]);
    let lines = [
        "tile examples/cross.txt",
        "tile -",
        "tile 8x8 --piece examples/cross.txt",
        "reach rook a2 b2 --board examples/cross.txt",
        "slide examples/eight-puzzle.txt",
        "slide --batch examples/slide-positions.txt",
        "moves examples/chameleons.puzzle",
        "game graph examples/islands.csv",
        "game board examples/cross.txt",
        "game blackboard 12 --play",
        "wreath 6 --verify examples/wreath.txt",
        "check tests/certificates/tile-weights.json",
        "tables clear",
    ];
    for line in lines {
        assert_eq!(server.ask(&Vec::from_iter(line.split(' '))).0, 422, "{line}");
    }
    assert!(in_repository("examples/islands.csv").exists());
    assert!(server.refusal(&["game", "graph", "examples/islands.csv"]).contains("reads no file"));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("answer.svg");
    assert!(server.refusal(&["tile", "2x2", "--out", out.to_str().unwrap()]).contains("writes no file"));
    assert!(!out.exists());
    let attached = json!({"words": ["tile", "b.txt"], "files": {"b.txt": "##\n##"}, "form": "txt"});
    assert!(response(server.post(&attached)).1.starts_with("Possible"));
}

#[test]
fn a_request_cannot_raise_the_time_limit() {
    let (status, reply) =
        Server::start(&["--time-limit", "0.2"]).ask(&[&ENDLESS[..], &["--time-limit", "9999"]].concat());
    assert_eq!((status, &reply["certificate"]["count"]), (200, &Value::Null));
}

#[test]
fn a_question_that_takes_too_much_memory_is_ended_alone() {
    let server = Server::start(&["--memory-limit", "64"]);
    assert!(server.refusal(&["tile", "4000x4000"]).contains("64 MiB of memory"));
    assert_eq!(server.ask(&["tile", "2x2"]).0, 200);
}

#[test]
fn solves_are_bounded_and_an_abandoned_one_gives_up_its_place() {
    let server = Server::start(&["--solves", "1", "--time-limit", "600"]);
    let endless = server.post(&json!({"words": ENDLESS}));
    // The quick question may overtake the endless one at first.
    assert!((0..20).any(|_| server.ask(&["tile", "2x2"]).0 == 503));
    let workers = || {
        let id = server.process.id();
        std::fs::read_to_string(format!("/proc/{id}/task/{id}/children")).ok()
    };
    let before = workers();
    drop(endless);
    assert_eq!(server.ask(&["tile", "2x2"]).0, 200);
    // Where the system lists a process's children, the worker is seen to go.
    let is_gone = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        before.is_none() || workers() != before
    };
    assert!((0..500).any(is_gone));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let server = Server::start(&[]);
    assert!(
        impasse(&["serve", "--port", server.address.rsplit(':').next().unwrap()])
            .refused()
            .contains("is in use")
    );
}
