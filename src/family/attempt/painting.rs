//! Reading a colouring: a grid of single symbols, or of numbers or words with something between them.

use impasse_puzzle::Board;
use impasse_read::InputError;
use impasse_read::Source;
use impasse_show::attempt::Painting;
use impasse_show::words::count;

const MAX_COLOURS: usize = 1_000;
/// The most characters in the name of a colour.
const MAX_NAME: usize = 24;
const HOW_TO_DRAW: &str = "draw a symbol for each cell, such as ab/ba, or give numbers, such as '1 -1/-1 1'";

/// Reads a pattern that is no larger than the board.
pub(super) fn read(source: &Source, board: &Board) -> Result<Painting, InputError> {
    let source = source.plain();
    let rows = rows(source.text());
    let Some((_, first)) = rows.first() else {
        return Err(source.error("there is no colouring here").help(HOW_TO_DRAW));
    };
    let mut painting = Painting { names: Vec::new(), rows: Vec::new() };
    for (number, (line, symbols)) in (1..).zip(&rows) {
        if symbols.len() != first.len() {
            let message =
                format!("row {number} has {}, but row 1 has {}", count(symbols.len(), "cell"), first.len());
            return Err(source
                .error_at(line, message)
                .help("make all rows one length, with any symbol on a hole"));
        }
        let colours = symbols
            .iter()
            .map(|symbol| colour(&mut painting.names, symbol).map_err(|error| source.place(symbol, error)));
        let colours = colours.collect::<Result<_, _>>()?;
        painting.rows.push(colours);
    }
    if rows.len() > board.rows() as usize || first.len() > board.columns() as usize {
        let (drawn, whole) = ((rows.len(), first.len()), (board.rows(), board.columns()));
        let message =
            format!("the colouring is {}x{}, but the board is {}x{}", drawn.0, drawn.1, whole.0, whole.1);
        return Err(source
            .error(message)
            .help("colour the whole board, or draw a smaller pattern to repeat"));
    }
    Ok(painting)
}

/// The number of a symbol among `names`, to which a new one is added.
fn colour(names: &mut Vec<String>, symbol: &str) -> Result<u32, InputError> {
    let name = if symbol.is_empty() { "." } else { symbol };
    if let Some(known) = names.iter().position(|known| known == name) {
        return Ok(known as u32);
    } else if name.chars().count() > MAX_NAME {
        return Err(InputError::past_limit("the length of a colour's name", name.chars().count(), MAX_NAME));
    } else if names.len() == MAX_COLOURS {
        return Err(InputError::new(format!("this colour is past the limit of {MAX_COLOURS} colours")));
    }
    names.push(name.to_owned());
    Ok(names.len() as u32 - 1)
}

/// Each row with its symbols, less a title and the empty margins of a sheet.
fn rows(text: &str) -> Vec<(&str, Vec<&str>)> {
    let is_filled =
        |line: &&str| line.contains(|letter: char| !letter.is_whitespace() && !",;\"".contains(letter));
    let mut lines: Vec<&str> = text.lines().filter(is_filled).collect();
    let has_lines = lines.len() > 1;
    if let [line] = lines[..] {
        lines = line.split('/').filter(is_filled).collect();
    }
    let Some(last) = lines.last().map(|line| line.trim()) else { return Vec::new() };
    let separator = [',', ';', '\t'].into_iter().find(|&separator| last.contains(separator));
    let is_spaced = last.contains(char::is_whitespace)
        || lines.iter().any(|line| line.trim().parse().is_ok_and(i64::is_negative));
    let mut rows: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in lines {
        let symbols = match separator {
            Some('\t') if !line.trim().contains("\t\t") => line.split_whitespace().collect(),
            Some(separator) => line.split(separator).map(|field| field.trim().trim_matches('"')).collect(),
            None if is_spaced => line.split_whitespace().collect(),
            None => line.trim().trim_matches('"').matches(|_| true).collect(),
        };
        rows.push((line.trim(), symbols));
    }
    let (_, pattern) = rows[rows.len() - 1].clone();
    let has_word =
        |text: &str| text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() >= 3);
    let is_title = |(line, symbols): &&(&str, Vec<&str>)| {
        let is_alone = pattern.len() > 1 && symbols.iter().filter(|symbol| !symbol.is_empty()).count() == 1;
        let stands_out =
            is_alone || symbols.len() != pattern.len() || !pattern.iter().any(|symbol| has_word(symbol));
        has_lines
            && has_word(line)
            && stands_out
            && (is_spaced || separator.is_some() || line.contains([' ', ':']))
    };
    let titles = rows[..rows.len() - 1].iter().take_while(is_title).count();
    rows.drain(..titles);
    while rows.iter().all(|(_, symbols)| symbols.last() == Some(&"")) {
        rows.iter_mut().for_each(|(_, symbols)| symbols.truncate(symbols.len() - 1));
    }
    let margins =
        rows.iter().map(|(_, symbols)| symbols.iter().take_while(|symbol| symbol.is_empty()).count());
    let margin = margins.min().unwrap_or(0);
    rows.iter_mut().for_each(|(_, symbols)| drop(symbols.drain(..margin)));
    rows
}
