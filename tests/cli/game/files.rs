//! Graph files in every format.

use serde_json::{Value, json};

use super::names;
use crate::run::{Ran, impasse, impasse_with};

fn read(text: &str, flags: &[&str]) -> Ran {
    impasse_with(&[&["game", "graph", "-", "--json"], flags].concat(), text)
}

/// The distinct edges, and then the vertices that have none.
#[track_caller]
fn shape(text: &str, flags: &[&str]) -> String {
    let found: Value = serde_json::from_str(&read(text, flags).ok()).unwrap();
    let edges: Vec<Vec<&str>> = found["puzzle"]["edges"].as_array().unwrap().iter().map(names).collect();
    let mut parts: Vec<String> =
        edges.iter().map(|ends| format!("{}~{}", ends[0].min(ends[1]), ends[0].max(ends[1]))).collect();
    parts.sort();
    parts.dedup();
    let lone = names(&found["puzzle"]["vertices"]).into_iter().filter(|name| !edges.concat().contains(name));
    parts.extend(lone.map(String::from));
    parts.join(" ")
}

#[test]
fn every_format_gives_the_same_graph() {
    for text in [
        "1 2\n2 3\n4\n",
        "\u{feff}# a title\r\n\r\n 1\t2 \r\n2   3 # a remark\r\n3 2\r\n4 4\r\n",
        "1 2 0.5\n2 3 7\n4\n",
        "1 2 {'a': 1, 'b': 2}\n2 3 {}\n4\n",
        "```\n1 -- 2\n2 - 3\n4\n```",
        "Source,Target\n1,2\n\"2\", 3\n4,\n,\n",
        "My graph;;\nid;from;to\n7;1;2\n8;2;3\n9;;4\n",
        "sep=;\n1;2;0,5\n2;3;1,5\n4;;\n",
        "from\tto\tkind\n1\t2\troad\n2\t3\tsea\n\t4\n",
        "c a comment\np edge 4 2\ne 1 2\ne 2 3\n",
        "p sp 4 4\na 1 2 9\na 2 1 9\na 2 3 1\na 3 2 1\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n% note\n4 4 2\n2 1\n3 2\n",
        "%%MatrixMarket matrix coordinate real general\n4 4 5\n2 1 1\n1 2 1\n3 2 .5\n2 3 .5\n4 1 0\n",
        "%%MatrixMarket matrix array integer symmetric\n4 4\n0\n1\n0\n0\n0\n1\n0\n0\n0\n0\n",
        "/* x */ strict Graph \"g\" { rankdir=LR; node [label=\"]\"]\n 1 -- 2:n -- \"3\" [label=<<b>-></b>>]; 4 // y\n}",
        "graph { 2 -- { 1 3 } subgraph s { 4 } }",
    ] {
        assert_eq!(shape(text, &[]), "1~2 2~3 4", "{text}");
    }
}

#[test]
fn names_are_kept_as_written() {
    assert_eq!(shape("New York,\"Paris, \"\"TX\"\"\"\n007,7\n", &[]), "007~7 New York~Paris, \"TX\"");
    assert_eq!(shape("p q\nc p\ngraph e\n", &[]), "c~p e~graph p~q");
    for text in ["Rome a\nROME b\n", "Zoé a\nZoe\u{301} b\n"] {
        assert!(read(text, &[]).err.contains("were read as two vertices"), "{text}");
    }
    let advice = read("New York,Rome\nRome,Åre\n", &["--after", "New York"]).ok();
    assert_eq!(serde_json::from_str::<Value>(&advice).unwrap()["legal_moves"], json!(["Rome"]));
}

#[test]
fn a_first_line_is_a_header_only_if_usual_or_declared() {
    assert!(read("from,to\na,b\n", &[]).err.contains("Line 1 (`from,to`) was read as a header"));
    assert_eq!(shape("left,right\na,b\n", &[]), "a~b left~right");
    assert!(read("left,right\na,b\n", &[]).err.contains("give --header"));
    assert!(read("3 2\n1 2\n2 3\n", &[]).err.contains("give --header"));
    assert_eq!(shape("left,right\na,b\n", &["--header"]), "a~b");
}

#[test]
fn directed_graphs_are_refused_with_the_reason() {
    for text in [
        "digraph { a -> b }",
        "graph { a -> b }",
        "a -> b\n",
        "a->b\n",
        "source,target,type\na,b,Directed\n",
        "p sp 2 1\na 1 2 5\n",
        "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n",
    ] {
        assert!(read(text, &[]).refused().contains("does not hold on a directed graph"), "{text}");
    }
}

#[test]
fn bad_files_are_refused_at_their_fault() {
    for (text, cause) in [
        ("", "there is no graph"),
        ("a b\nc d e\n", "line 2, column 1: this line has 3 fields"),
        ("1 2\n2 3 4\n", "line 2, column 1: this line has 3 fields"),
        ("My graph\na,b\nb,c\n", "line 1, column 1: this line is not parted"),
        ("a-b\nb-c\n", "not parted"),
        ("a,\"b\n", "line 1, column 3: this quoted name"),
        ("a,#b\n", "would be a comment"),
        ("p edge 2 1\ne 1 3\n", "line 2, column 1: there is no vertex 3"),
        ("p edge 3 3\ne 1 2\n", "promises 3 edges"),
        ("p edge 99999999999 1\n", "past the limit"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 0\n", "not square"),
        ("graph { a -- }", "column 14: a name was expected"),
        ("graph { a -- b", "the file ends"),
        (&format!("graph {}", "{".repeat(100_000)), "past the limit"),
    ] {
        let message = read(text, &[]).refused();
        assert!(message.contains(cause), "{message}");
    }
    assert!(
        impasse(&["game", "board", "1000x1000", "--piece", "queen"]).refused().contains("past the limit")
    );
}

#[test]
fn no_damaged_file_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let samples = [
        "from,to\n\"a\",é,1\n",
        "p edge 3 1\ne 1 2\n",
        "graph{a--{b \"c\"}[x=<y>]}",
        "%%MatrixMarket array\n1 1\n1\n",
    ];
    let mut read = 0;
    for round in 0..20_000 {
        let mut text: Vec<char> = samples[round % samples.len()].chars().collect();
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..text.len());
            text[at] = random.choice("\"\n\t ,;{}<>-#0é9\\".chars().collect::<Vec<_>>()).unwrap();
        }
        read += usize::from(impasse::Game::graph(&String::from_iter(text)).is_ok());
    }
    assert!((1000..19_000).contains(&read), "{read}");
}
