//! The readers that only the command has, opened to the fuzz targets. They touch no file.

use std::collections::BTreeMap;
use std::time::Duration;

use impasse_read::Source;

use super::question::read_words;
use super::{Files, judge, sweep};
use crate::{Error, Options, Reply};

/// Answers the words that would follow `impasse`.
pub fn ask(words: &[String], time_limit: Duration) -> Result<Reply, Error> {
    let (question, flags) = read_words(words, &Files::Attached(BTreeMap::new()))?;
    crate::ask(question, &flags.options().time_limit(time_limit))
}

/// Has each contest rule on an output, and returns the errors.
pub fn validate(input: &str, output: &str, options: &Options) -> Vec<Error> {
    let (input, output) = (Source::new("the input", input), Source::new("the output", output));
    judge::CONTESTS.iter().filter_map(|contest| contest.validate(&input, &output, options).err()).collect()
}

/// The first question of a sweep over one word.
pub fn first_of_sweep(parameters: &[String], word: &str) -> Result<String, Error> {
    let parameters = sweep::parameter::Parameter::read_all(parameters, &[word.to_owned()])?;
    let values: Vec<String> =
        parameters.iter().filter_map(|parameter| parameter.values.first().cloned()).collect();
    Ok(sweep::parameter::fill(word, &parameters, &values)?)
}
