//! The typography of a handout (`×`, `−`, curly quotes), made plain. It is part of what a `.puzzle` means.

/// Appends the plain spelling of a character.
pub fn push_plain(text: &mut String, letter: char) {
    match letter {
        '×' | '✕' => text.push('x'),
        '\u{2010}'..='\u{2015}' | '−' => text.push('-'),
        '“' | '”' | '„' | '″' => text.push('"'),
        '‘' | '’' | '′' => text.push('\''),
        '…' => text.push_str("..."),
        '→' => text.push_str("->"),
        '≤' => text.push_str("<="),
        '≥' => text.push_str(">="),
        '≠' => text.push_str("!="),
        '\u{ff01}'..='\u{ff5e}' => text.extend(char::from_u32(u32::from(letter) - 0xfee0)),
        _ => text.push(letter),
    }
}

/// The text made plain, but for what is between quotes on one line.
pub fn plain_outside_quotes(text: &str) -> String {
    let (mut written, mut open_quote) = (String::new(), None);
    for letter in text.chars() {
        let mut plain = String::new();
        push_plain(&mut plain, letter);
        match &open_quote {
            Some(quote) if *quote != plain && letter != '\n' => plain = letter.into(),
            None if plain == "\"" || plain == "'" => open_quote = Some(plain.clone()),
            _ => open_quote = None,
        }
        written += &plain;
    }
    written
}
