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
        "graph { subgraph s { 1 } subgraph t { subgraph s { 4 } } 2 -- subgraph s { 3 } }",
        "1,2,{'weight': 1}\n2,3,{'weight': 2}\n4,4,{'weight': 2}\n",
        "2: 1 3\n1:\n3:\n4:\n",
        "1 1\n2 {}\n2 1\n3 {'a': 1}\n3 0\n4 0\n",
        "4 2 1\n2 7\n1 7 3 9\n2 9\n\n",
        ",1,2,3,4\n1,0,1,0,0\n2,1,0,2.5,0\n3,0,2.5,0,0\n4,0,0,0,0\n",
        ",0,1\n0,1,2.0\n1,2,3.0\n5,4,\n",
        "% sym unweighted\n% 2 4 4\n1 2\n2 3\n",
        "# Directed graph\n1 2\n2 1\n2 3\n3 2\n4\n",
        "*Network n\n*Vertices 4\n1 \"2\"\n2 \"1\" 0.5 0.5\n*Edgeslist\n1 2\n*Arcs\n1 3\n3 1\n",
        "Creator \"x [\"\ngraph [ edge [ source 7 target 2 ] node [ id 7 label \"&#49;\" g [ id 9 ] ]\n\
         node [ id 2 ] node [ id 3 ] node [ id 4 ] edge [ source 2 target 3 ] ]",
        "<graphml><graph><node id='1'/><node id='2'/><node id='3'/><node id='4'/>\
         <edge source='1' target='2'/><!-- <edge source='1' target='4'/> --><edge source='3' target='2'/></graph></graphml>",
        r#"{"nodes": [{"id": 1}, {"id": "2"}, {"id": 3}, {"id": 4}],
            "links": [{"source": 1, "target": "2"}, {"source": "2", "target": 3}]}"#,
    ] {
        assert_eq!(shape(text, &[]), "1~2 2~3 4", "{text}");
    }
}

#[test]
fn a_table_that_fits_two_formats_is_refused_until_one_is_named() {
    for (text, format, as_list, as_named) in [
        ("4 2\n1 2\n2 3\n", "sized-list", "1~2 2~3 2~4", "1~2 2~3 4"),
        ("3 1\n2\n1\n\n", "metis", "1~3 2", "1~2 3"),
        ("0 1 2\n1 0 3\n2 3 0\n", "matrix", "0~1 2~3", "0~1 0~2 1~2"),
        ("# 2\n1\n3\n# 4\n", "lgl", "1 3", "1~2 2~3 4"),
        ("1 2 3\n2\n3\n", "adjacency-list", "1~2 3", "1~2 1~3"),
        ("0,5,6\n1,6,7\n2,7,8\n", "indexed-list", "0~5 1~6 2~7", "5~6 6~7 7~8"),
    ] {
        assert!(
            read(text, &[]).refused().contains(&format!("--format edge-list or --format {format}")),
            "{text}"
        );
        assert_eq!(shape(text, &["--format", "edge-list"]), as_list);
        assert_eq!(shape(text, &["--format", format]), as_named);
    }
    assert!(read(",a,b,c\na,0,1,0\nb,1,0,1\n", &[]).refused().contains("a matrix that is not square"));
    assert_eq!(shape(",0,1\n0,1,4\n1,4,2\n", &[]), "1~4 2~4");
    assert!(read("u,v\n1,2\n", &[]).refused().contains("a header or an edge"));
    assert!(read("a,2\n2.0,b\n", &[]).refused().contains("one vertex or two"));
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
    assert!(read("0,1\n1,4\n", &[]).err.contains("give --header"));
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
        "% asym unweighted\n1 2\n",
        "0 1 0\n0 0 1\n0 0 0\n",
        "*Vertices 2\n*Arcs\n1 2\n",
        "graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]",
        "<graphml><graph edgedefault='directed'><node id='a'/><node id='b'/><edge source='a' target='b'/></graph></graphml>",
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
        ("1 2 3\n2 4\n", "line 2, column 1: this line has 2 fields"),
        ("graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "`2` is never declared"),
        ("graph [ node [ id 1 ] node [ id 1 ] ]", "declared twice"),
        ("graph [ node [ id 1 ]", "ends before"),
        ("<graphml><graph><node id='a'/>", "ends before"),
        (">>graph6<<DQc\n", "graph6"),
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
        "graph [ node [ id 1 label \"é\" ] edge [ source 1 target 1 ] ]",
        "<graphml><graph><node id='é'/></graph></graphml>",
        "*Vertices 2\n1 é\n*Matrix\n0 1\n1 0\n",
        ",a,b\na,0,1\nb,1,0\n",
        "2 1 11\n5 2 1\n5 1 1\n",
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
