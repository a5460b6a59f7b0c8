//! The cases of a sweep as a table, a map or CSV.

use std::collections::BTreeMap;
use std::io;

use impasse_read::printable;
use impasse_show::words::count;
use impasse_show::{Block, render};

use super::{Case, Parameter, Summary, pattern};
use crate::Verdict;

/// A heading and a row for each case. A column that no case fills is left out.
fn rows(parameters: &[Parameter], cases: &[Case]) -> Vec<Vec<String>> {
    let names = parameters.iter().map(|parameter| parameter.name.as_str());
    let heading = names.chain(["verdict", "proof"]).chain(Summary::COMPUTED).chain(["best", "reason"]);
    let row = |case: &Case| {
        let (kind, computed, reason) = match &case.ending {
            Ok(summary) => (summary.kind.clone(), summary.computed.clone(), String::new()),
            Err(error) => (String::new(), Default::default(), error.details().message().to_owned()),
        };
        let best = case.ending.as_ref().map(|summary| summary.best.clone()).unwrap_or_default();
        case.values.iter().cloned().chain([case.word(), kind]).chain(computed).chain([best, reason]).collect()
    };
    let mut rows: Vec<Vec<String>> = vec![heading.map(String::from).collect()];
    rows.extend(cases.iter().map(row));
    for column in (parameters.len() + 2..rows[0].len()).rev() {
        if rows[1..].iter().all(|row| row[column].is_empty()) {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    rows
}

pub(super) fn csv(parameters: &[Parameter], cases: &[Case], to: &mut dyn io::Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows(parameters, cases)
        .iter()
        .try_for_each(|row| writer.write_record(row.iter().map(|field| printable(field))))?;
    to.write_all(&writer.into_inner().map_err(|failure| failure.into_error())?)
}

/// A table for one parameter or a map for two, and what they suggest.
pub(super) fn plain(parameters: &[Parameter], cases: &[Case]) -> String {
    let shown = match parameters {
        [down, across] => map(down, across, cases),
        _ => aligned(&rows(parameters, cases), "  ", |column| column == 0),
    };
    let point = |case: &Case| {
        let verdict = case.ending.as_ref().ok()?.verdict;
        let values = case.values.iter().map(|value| value.parse::<i64>().ok().map(i128::from));
        (verdict != Verdict::Unknown).then_some((values.collect::<Option<_>>()?, verdict))
    };
    let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let noticed = pattern::notice(&names, &Vec::from_iter(cases.iter().filter_map(point)));
    let evidence = noticed.map(|rule| Block::Paragraph(format!("Evidence, not proof: {rule}.")));
    let summaries = || cases.iter().filter_map(|case| case.ending.as_ref().ok());
    let computed = if summaries().any(|summary| summary.computed.iter().any(|value| !value.is_empty())) {
        "Computed: each count or shortest length.\n"
    } else {
        ""
    };
    let decided = summaries().filter(|summary| summary.verdict != Verdict::Unknown).count();
    let evidence = render::prose(evidence.as_slice());
    format!("{shown}\n{evidence}{computed}Checked: {}, each by its own proof.\n", count(decided, "verdict"))
}

/// A mark for each case, with a key. A case whose count or best value was asked for shows that instead.
fn map(down: &Parameter, across: &Parameter, cases: &[Case]) -> String {
    let mut key: BTreeMap<(String, String), (char, usize)> = BTreeMap::new();
    let mut mark = |case: &Case| {
        let summary = case.ending.as_ref().ok();
        let mut numbers = summary.into_iter().flat_map(|summary| [&summary.computed[0], &summary.best]);
        if let Some(number) = numbers.find(|number| !number.is_empty()) {
            return number.clone();
        }
        let kind = summary.map_or_else(
            || case.ending.as_ref().err().map(|error| error.details().message()),
            |summary| Some(&summary.kind),
        );
        let kind = kind.unwrap_or_default().to_owned();
        let choices = match summary.map(|summary| summary.verdict) {
            Some(Verdict::Possible) => "#@%&*".to_owned(),
            Some(Verdict::Impossible) => format!(".{}xyz", kind.replace('-', "")),
            Some(Verdict::First) => "1F".to_owned(),
            Some(Verdict::Second) => "2S".to_owned(),
            Some(Verdict::Unknown) => "?".to_owned(),
            None => "!".to_owned(),
        };
        let free = choices.chars().find(|choice| key.values().all(|(taken, _)| taken != choice));
        // Errors share one mark, and the key gives the first of them.
        let earlier = key.keys().find(|(word, _)| summary.is_none() && *word == case.word()).cloned();
        let (mark, times) =
            key.entry(earlier.unwrap_or((case.word(), kind))).or_insert((free.unwrap_or('+'), 0));
        *times += 1;
        mark.to_string()
    };
    let mut rows = vec![[vec![format!("{} \\ {}", down.name, across.name)], across.values.clone()].concat()];
    for line in cases.chunks(across.values.len()) {
        rows.push([line[0].values[0].clone()].into_iter().chain(line.iter().map(&mut mark)).collect());
    }
    let widest = rows[0][1..].iter().map(|value| value.chars().count()).max().unwrap_or(0);
    rows.iter_mut().flatten().for_each(|field| *field = format!("{field:>widest$}"));
    let meaning = |((word, kind), (mark, times)): (&(String, String), &(char, usize))| {
        vec![format!("  {mark}"), word.clone(), count(times, "case"), kind.clone()]
    };
    let key = aligned(&Vec::from_iter(key.iter().map(meaning)), "  ", |column| column == 2);
    aligned(&rows, " ", |_| true) + if key.is_empty() { "" } else { "\n" } + &key
}

fn aligned(rows: &[Vec<String>], gap: &str, is_right: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let fields = row.iter().zip(&widths).enumerate().map(|(column, (field, &width))| {
            if is_right(column) { format!("{field:>width$}") } else { format!("{field:width$}") }
        });
        printable(fields.collect::<Vec<_>>().join(gap).trim_end()) + "\n"
    };
    rows.iter().map(line).collect()
}
