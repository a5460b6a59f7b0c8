//! BurrTools' files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::run::{Ran, answer, impasse};

const FILE: &str = r#"<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <colors/>
 <shapes>
  <voxel x="2" y="1" z="1" type="0" name="domino">##</voxel>
  <voxel x="2" y="2" z="2" type="0">########</voxel>
  <voxel x="5" y="1" z="1" type="0">+###+</voxel>
 </shapes>
 <problems>
  <problem name="cube" state="0"><shapes><shape id="0" count="4"/></shapes><result id="1"/><bitmap/></problem>
  <problem name="a &amp; b" state="0"><shapes><shape id="0" min="1" max="3"/></shapes><result id="2"/></problem>
 </problems>
</puzzle>"#;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn tile(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.xmpuzzle");
    std::fs::write(&path, bytes).unwrap();
    impasse(&[&["tile", path.to_str().unwrap()], flags].concat())
}

#[test]
fn a_problem_is_chosen_by_number_or_name_and_variable_voxels_may_stay_empty() {
    for bytes in [FILE.as_bytes().to_vec(), gzipped(FILE.as_bytes())] {
        let cube = tile(&bytes, &["--problem", "1", "--count"]).ok().replace('\n', " ");
        assert!(cube.contains("9 tilings") && cube.contains("not about taking them apart"), "{cube}");
        assert!(tile(&bytes, &["--problem", "a & b", "--count"]).ok().contains("2 tilings"));
        assert!(tile(&bytes, &[]).refused().contains("--problem: 1 (\"cube\"), 2 (\"a & b\")"));
    }
}

#[test]
fn what_is_not_modelled_or_is_broken_is_refused_by_name() {
    for (bytes, cause) in [
        (FILE.replace("<gridType type=\"0\"", "<gridType type=\"2\"").into_bytes(), "spheres"),
        (FILE.replace(">##<", ">#1#<").into(), "colour constraints"),
        (FILE.replace(">##<", ">###<").into(), "has 3 voxels"),
        (FILE.replace("result id=\"1\"", "result id=\"9\"").into(), "no shape 9"),
        (FILE[..300].into(), "does not parse"),
        (gzipped(FILE.as_bytes())[..60].into(), "cannot be unpacked"),
        (gzipped(&vec![b' '; 33 << 20]), "past the limit of 32 MiB"),
    ] {
        let message = tile(bytes, &["--problem", "1"]).refused();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_written_file_reads_back_as_the_same_question() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soma.xmpuzzle");
    let path = path.to_str().unwrap();
    let asked = answer(&["tile", "3x3x3", "--piece", "soma", "--out", path]);
    assert_eq!(answer(&["tile", path])["puzzle"], asked["puzzle"]);
}
