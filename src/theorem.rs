//! A checked answer for every value of some letters.

use std::fmt;

use impasse_algo::Budget;
use impasse_check::Rejection;
use impasse_check::theorem::{CheckedTheorem, check};
use impasse_puzzle::theorem::{self, Case, Conclusion, MAX_VALUE};
use impasse_read::{InputError, Source, read_theorem};
use impasse_show::{Explanation, Medium, Reveal, Scene, render};
use impasse_solve::theorem::{instance, solve, unknown, with_derivation};

use crate::family::watchdog;
use crate::{Answer, Error, ErrorKind, Options, Verdict};

/// The answer to a question with letters: a statement, and cases that divide the values. The checker has
/// accepted the proof of each case that is not unknown.
///
/// ```
/// use impasse::question::TileQuestion;
/// use impasse::{Options, Theorem, Verdict};
///
/// let mut question = TileQuestion::new("mxn");
/// question.pieces.push("L4".into());
/// let theorem = impasse::prove(question, &Options::default())?;
/// assert!(theorem.statement().ends_with("exactly when mn is a multiple of 8 and neither side is 1."));
/// assert_eq!(theorem.verdict_at(&[("m", 6), ("n", 1_000_000_000_004)])?, Verdict::Possible);
///
/// // One instance has a certificate of its own, and the whole can be checked again anywhere.
/// assert_eq!(theorem.at(&[("m", 3), ("n", 8)])?.placements().map(|pieces| pieces.len()), Some(6));
/// assert!(Theorem::check(&theorem.to_json())?.is_complete());
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Theorem(CheckedTheorem);

impl Theorem {
    pub(crate) fn prove(question: theorem::Question, options: &Options) -> Result<Self, Error> {
        question.validate()?;
        let nothing = unknown(&question);
        if options.is_only_reading {
            return Self::checked(with_derivation(nothing));
        }
        let work = move |budget: &Budget| Self::checked(solve(&question, budget));
        watchdog::run(&options.budget(), work).unwrap_or_else(|| Self::checked(with_derivation(nothing)))
    }

    /// Checks a theorem that a solver of ours made.
    pub(crate) fn checked(theorem: Result<theorem::Theorem, Rejection>) -> Result<Self, Error> {
        theorem.and_then(check).map(Self).map_err(|rejection| {
            let message = format!(
                "the solver's theorem failed its own check, which is a fault in impasse: {rejection}"
            );
            Error::new(ErrorKind::Internal, message)
        })
    }

    /// Reads the certificate of a theorem and verifies it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`] if it does not parse, and [`ErrorKind::Rejected`] if it does not prove its statement.
    pub fn check(json: &str) -> Result<Self, Error> {
        Self::check_source(&Source::new("the certificate", json))
    }

    pub(crate) fn check_source(source: &Source) -> Result<Self, Error> {
        let rejected = |reason: &dyn fmt::Display| {
            Error::new(ErrorKind::Rejected, format!("the certificate does not prove its statement: {reason}"))
        };
        let (theorem, statement) = read_theorem(source)?;
        let checked =
            Self(with_derivation(theorem).and_then(check).map_err(|rejection| rejected(&rejection))?);
        if statement != checked.statement() {
            return Err(rejected(&format_args!("what it proves is this: {}", checked.statement())));
        }
        Ok(checked)
    }

    /// The theorem in one sentence.
    pub fn statement(&self) -> String {
        impasse_show::theorem::statement(&self.0)
    }

    /// The letters.
    pub fn letters(&self) -> &[String] {
        &self.0.theorem().question.letters
    }

    /// The verdict for all values, or `None` if it depends on them.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.conclusion() {
            Conclusion::All(verdict) => Some(verdict),
            Conclusion::Depends => None,
        }
    }

    /// Whether no values are left open.
    pub fn is_complete(&self) -> bool {
        self.0.theorem().is_complete()
    }

    /// The verdict for one value of each letter, read off the theorem.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`] unless each letter is given once, and the values are within the question.
    pub fn verdict_at(&self, values: &[(&str, i64)]) -> Result<Verdict, Error> {
        Ok(self.case(&self.in_order(values)?)?.verdict)
    }

    /// The answer for one value of each letter, with a proof of its own that is built from the theorem's.
    ///
    /// # Errors
    ///
    /// Those of [`Self::verdict_at`], and [`ErrorKind::Input`] if the instance is past a limit.
    pub fn at(&self, values: &[(&str, i64)]) -> Result<Answer, Error> {
        let values = self.in_order(values)?;
        let case = self.case(&values)?;
        let checked = impasse_check::check(instance(&self.0.theorem().question, case, &values)?);
        match checked.map(Answer::new) {
            Ok(answer) if answer.verdict() == case.verdict => Ok(answer),
            Ok(_) => Err(Error::new(
                ErrorKind::Internal,
                "the theorem gave no proof for these values, which is a fault in impasse",
            )),
            Err(rejection) => Err(Error::new(
                ErrorKind::Input,
                format!("this instance cannot be checked on its own: {rejection}"),
            )),
        }
    }

    /// The certificate, which [`Self::check`] reads with nothing else at hand.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&impasse_show::theorem::Json(&self.0))
            .expect("a certificate has only string keys")
    }

    /// The picture, as an SVG document.
    pub fn to_svg(&self) -> String {
        render::svg(&self.explain(Reveal::Answer, Medium::Page))
    }

    pub(crate) fn conclusion(&self) -> Conclusion {
        self.0.theorem().conclusion
    }

    pub(crate) fn explain(&self, reveal: Reveal, medium: Medium) -> Explanation {
        impasse_show::theorem::explain(&self.0, reveal, medium)
    }

    pub(crate) fn take_map_from(&self, figure: &mut Scene) {
        impasse_show::theorem::without_map(figure, &self.0);
    }

    /// What is given for each letter, in the order of the letters.
    pub(crate) fn in_order<T: Clone>(&self, given: &[(&str, T)]) -> Result<Vec<T>, InputError> {
        let letters = impasse_show::words::list(self.letters(), "and");
        if let Some((name, _)) =
            given.iter().find(|(name, _)| self.letters().iter().all(|letter| letter != name))
        {
            return Err(InputError::new(format!("the theorem has no letter `{name}`"))
                .help(format!("it has {letters}")));
        }
        let value = |letter: &String| match Vec::from_iter(given.iter().filter(|(name, _)| name == letter))
            .as_slice()
        {
            [(_, value)] => Ok(value.clone()),
            [] => Err(InputError::new(format!("`{letter}` has no value"))
                .help(format!("give one for each of {letters}"))),
            _ => Err(InputError::new(format!("`{letter}` is given twice"))),
        };
        self.letters().iter().map(value).collect()
    }

    /// The case of some values, unless they are outside the question.
    pub(crate) fn case_at(&self, values: &[i64]) -> Result<Option<&Case>, InputError> {
        let too_large = || InputError::new("a value is past the limit of 10^18");
        if values.iter().any(|value| value.unsigned_abs() > MAX_VALUE.unsigned_abs()) {
            return Err(too_large());
        }
        self.0.theorem().case_at(values).map_err(|_| too_large())
    }

    fn case(&self, values: &[i64]) -> Result<&Case, InputError> {
        self.case_at(values)?.ok_or_else(|| {
            let given =
                self.letters().iter().zip(values).map(|(letter, value)| format!("{letter} = {value}"));
            InputError::new(format!("{} is outside the question", impasse_show::words::list(given, "with")))
                .help(impasse_show::theorem::domain(&self.0))
        })
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::terminal(
            &self.explain(Reveal::Answer, Medium::Terminal),
            &[],
            render::Ink::Plain,
        ))
    }
}
