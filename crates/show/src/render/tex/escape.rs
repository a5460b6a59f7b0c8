//! Any text as ASCII that LaTeX sets as text, in its default font encoding as well as in T1.

use impasse_read::printable;
use unicode_normalization::UnicodeNormalization;

/// After so many characters with no space, a line may be broken.
const LONGEST_WORD: usize = 24;

pub(super) fn escape(text: &str) -> String {
    let (mut escaped, mut run) = (String::new(), 0);
    let mut letters = printable(text).nfc().collect::<Vec<_>>().into_iter().peekable();
    let mut previous = ' ';
    while let Some(letter) = letters.next() {
        run = if letter == ' ' { 0 } else { run + 1 };
        if run % LONGEST_WORD == LONGEST_WORD - 1 {
            escaped += "\\allowbreak%\n";
        }
        let next = letters.peek().copied().unwrap_or(' ');
        match letter {
            'x' if previous.is_ascii_digit() && next.is_ascii_digit() => escaped += r"$\times$",
            '<' | '>' if previous == ' ' && letters.next_if_eq(&'=').is_some() => {
                escaped += if letter == '<' { r"$\leq$" } else { r"$\geq$" };
            }
            // TeX would curl a quotation mark, and always the closing way.
            '\'' if !previous.is_alphabetic() || !(next.is_alphabetic() || previous == 's') => {
                escaped += r"{\textquotesingle}";
            }
            _ => escaped += &character(letter),
        }
        previous = letter;
    }
    without_ligatures(escaped)
}

/// Parts the signs that a font would join into a dash or a quotation mark. Empty braces would not: TeX forgets them when
/// it hyphenates, and LuaTeX always.
fn without_ligatures(text: String) -> String {
    [("-", "-"), ("dash}", "-"), (",", ","), ("'", "'")].into_iter().fold(
        text,
        |mut text, (first, second)| {
            let joined = format!("{first}{second}");
            while text.contains(&joined) {
                text = text.replace(&joined, &format!("{first}\\kern0pt{second}"));
            }
            text
        },
    )
}

fn character(letter: char) -> String {
    match letter {
        '#' | '%' | '&' => format!("\\{letter}"),
        '[' | ']' => format!("{{{letter}}}"),
        '<' | '>' | '|' => format!("${letter}$"),
        '"' | '$' | '\\' | '^' | '_' | '`' | '{' | '}' | '~' => {
            format!("\\texttt{{\\char{}}}", u32::from(letter))
        }
        _ if letter.is_ascii() => letter.to_string(),
        _ => accented(letter)
            .or_else(|| symbol(letter))
            .unwrap_or_else(|| crate::render::romanised(letter).chars().map(character).collect()),
    }
}

fn accented(letter: char) -> Option<String> {
    const ACCENTS: [(char, char); 13] = [
        ('\u{300}', '`'),
        ('\u{301}', '\''),
        ('\u{302}', '^'),
        ('\u{303}', '~'),
        ('\u{304}', '='),
        ('\u{306}', 'u'),
        ('\u{307}', '.'),
        ('\u{308}', '"'),
        ('\u{30a}', 'r'),
        ('\u{30b}', 'H'),
        ('\u{30c}', 'v'),
        ('\u{323}', 'd'),
        ('\u{327}', 'c'),
    ];
    let [base, mark] = letter.nfd().collect::<Vec<_>>()[..] else { return None };
    let (_, accent) = ACCENTS.iter().find(|(known, _)| *known == mark && base.is_ascii_alphabetic())?;
    Some(format!("\\{accent}{{{base}}}"))
}

fn symbol(letter: char) -> Option<String> {
    const TEXT: &str = "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi –textendash —textemdash …dots";
    const MATHEMATICS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda \
        μmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta \
        ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ×times ·cdot ±pm ≤le ≥ge ≠ne ≡equiv →rightarrow ←leftarrow \
        ∞infty";
    let command = |table: &'static str| table.split(' ').find_map(|entry| entry.strip_prefix(letter));
    command(TEXT)
        .map(|name| format!("{{\\{name}}}"))
        .or_else(|| Some(format!("$\\{}$", command(MATHEMATICS)?)))
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn commands_and_other_scripts_become_plain_text() {
        assert_eq!(escape(r"\input{a}%"), r"\texttt{\char92}input\texttt{\char123}a\texttt{\char125}\%");
        assert_eq!(escape("Erdős, α--ß, Юг"), r"Erd\H{o}s, $\alpha$-\kern0pt-{\ss}, Iug");
        assert_eq!(escape("8x8 box"), r"8$\times$8 box");
    }

    #[test]
    fn no_two_signs_are_joined_and_no_quotation_mark_is_curled() {
        assert_eq!(escape("---a,,"), r"-\kern0pt-\kern0pt-a,\kern0pt,");
        assert_eq!(escape("–- ―"), r"{\textendash}\kern0pt- -\kern0pt-");
        assert_eq!(escape("it's 'n'"), r"it's {\textquotesingle}n{\textquotesingle}");
    }

    #[test]
    fn every_character_becomes_ascii() {
        let all: String = ('\0'..='\u{1ffff}').collect();
        assert!(escape(&all).bytes().all(|byte| byte == b'\n' || (b' '..=b'~').contains(&byte)));
    }
}
