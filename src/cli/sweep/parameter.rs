//! The parameters of a sweep, and the places in its question where they stand.

use impasse_read::InputError;
use impasse_read::Source;

use super::MAX_CASES;

const HOW_TO_GIVE: &str = "give a name and its values, such as n=2..40, n=2..40:2 or piece=T4,L4";

pub(in crate::cli) struct Parameter {
    pub name: String,
    pub values: Vec<String>,
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(is_in_name)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Parameter {
    /// Reads one or two, each of which `question` must use.
    pub fn read_all(arguments: &[String], question: &[String]) -> Result<Vec<Self>, InputError> {
        let read = |text: &String| Self::read(&Source::new("the parameter", text).plain());
        let all: Vec<Self> = arguments.iter().map(read).collect::<Result<_, _>>()?;
        let is_used = |parameter: &&Self| {
            let places = question.iter().flat_map(|word| word.split('{').skip(1));
            let mut names = places
                .flat_map(|place| Some(place.split_once('}')?.0))
                .flat_map(|sum| sum.split(|letter| !is_in_name(letter)));
            names
                .any(|name| name.trim_start_matches(|letter: char| letter.is_ascii_digit()) == parameter.name)
        };
        if all.is_empty() {
            return Err(InputError::new("there is no parameter").help(HOW_TO_GIVE));
        } else if all.len() > 2 {
            return Err(InputError::past_limit("the number of parameters", all.len(), 2));
        } else if let [one, other] = &all[..]
            && one.name == other.name
        {
            return Err(InputError::new(format!("{} is given twice", one.name))
                .help("give each parameter its own name"));
        } else if let Some(Self { name, .. }) = all.iter().find(|parameter| !is_used(parameter)) {
            return Err(InputError::new(format!("the question does not use {name}"))
                .help(format!("write {{{name}}} where its value goes, such as --set '{name}={{{name}}}'")));
        }
        match all.iter().map(|parameter| parameter.values.len() as u64).product::<u64>() {
            cases if cases > MAX_CASES as u64 => {
                Err(InputError::past_limit("the number of questions", cases, MAX_CASES))
            }
            _ => Ok(all),
        }
    }

    fn read(source: &Source) -> Result<Self, InputError> {
        let fault = |part: &str, message: &str| source.error_at(part, message).help(HOW_TO_GIVE);
        let text = source.text();
        let (name, list) = text.split_once('=').ok_or_else(|| fault(text, "this has no `=`"))?;
        if !is_name(name.trim()) {
            return Err(fault(name, "a name is a letter, and then any letters and digits"));
        }
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim) {
            let is_number = |first: &&str| first.trim().parse::<i128>().is_ok();
            let Some((first, rest)) = item.split_once("..").filter(|(first, _)| is_number(first)) else {
                if item.is_empty() {
                    return Err(fault(item, "a value is missing"));
                }
                values.push(item.to_owned());
                continue;
            };
            let number = |part: &str| {
                part.trim()
                    .parse::<i64>()
                    .map(i128::from)
                    .map_err(|_| fault(part, "this is not a whole number of at most 18 digits"))
            };
            let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
            let (first, last, step) = (number(first)?, number(last)?, number(step)?);
            if first > last || step < 1 {
                return Err(fault(item, "a range must rise, by a step of at least 1"));
            }
            let length = (last - first) / step + 1;
            if length + values.len() as i128 > MAX_CASES as i128 {
                return Err(
                    source.place(item, InputError::past_limit("the number of questions", length, MAX_CASES))
                );
            }
            values.extend((0..length).map(|index| (first + index * step).to_string()));
        }
        Ok(Self { name: name.trim().to_owned(), values })
    }
}

/// Every choice of a value for each parameter, the last changing fastest.
pub(super) fn combinations(parameters: &[Parameter]) -> Vec<Vec<String>> {
    impasse_puzzle::moves::combinations(parameters.iter().map(|parameter| parameter.values.clone()))
}

/// A word of the question with each `{...}` replaced by its value.
pub(in crate::cli) fn fill(
    word: &str,
    parameters: &[Parameter],
    values: &[String],
) -> Result<String, InputError> {
    let source = Source::new("the question", word);
    let value = |name: &str| {
        parameters.iter().zip(values).find(|(known, _)| known.name == name).map(|(_, value)| value)
    };
    let fault = |part: &str| {
        let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        source.error_at(part, "this has no value").help(format!(
            "between braces, put {} or a sum of whole numbers, such as {{2*{}+1}}",
            names.join(" or "),
            names[0]
        ))
    };
    let mut parts = source.text().split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (place, rest) = part.split_once('}').ok_or_else(|| fault(part))?;
        let number = || Some(sum(place, |name| value(name)?.parse().ok())?.to_string());
        filled += &value(place.trim()).cloned().or_else(number).ok_or_else(|| fault(place))?;
        filled += rest;
    }
    Ok(filled)
}

/// A sum of products, such as `2n + n*m - 1`. `None` if it is not one, or is too large.
fn sum(text: &str, value: impl Fn(&str) -> Option<i128>) -> Option<i128> {
    let factor = |factor: &str| {
        let name = factor.trim_start_matches(|letter: char| letter == '-' || letter.is_ascii_digit());
        match &factor[..factor.len() - name.len()] {
            number if name.is_empty() => number.parse().ok(),
            "" => value(name),
            "-" => value(name)?.checked_neg(),
            times => value(name)?.checked_mul(times.parse().ok()?),
        }
    };
    let text = text.replace(' ', "").replace('-', "+-");
    text.strip_prefix('+').unwrap_or(&text).split('+').try_fold(0, |sum: i128, term| {
        sum.checked_add(
            term.split('*').try_fold(1, |product: i128, part| product.checked_mul(factor(part)?))?,
        )
    })
}
