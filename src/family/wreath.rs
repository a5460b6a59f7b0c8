//! The library's question about colouring a wreath.

use impasse_check::wreath::three_coloured_triangle;
use impasse_puzzle::wreath::{Colour, Proof, Puzzle, colour_of};
use impasse_puzzle::{Claim, Family, Finding, Outcome};
use impasse_read::InputError;
use impasse_read::Source;
use impasse_read::wreath::{Names, Table};
use impasse_show::Scene;
use impasse_show::words::{count, list, number};
use impasse_solve::wreath::Method;

use crate::{Answer, Error, ErrorKind, Options, Verdict};

/// Can the edges between n vertices be coloured, so many in each colour, with no triangle in three
/// colours?
///
/// ```
/// use impasse::{Options, Verdict, Wreath};
///
/// let options = Options::default();
/// assert_eq!(Wreath::new(9)?.solve(&options)?.verdict(), Verdict::Possible);
/// assert_eq!(Wreath::new(6)?.counts([7, 4, 2, 2])?.solve(&options)?.verdict(), Verdict::Impossible);
/// assert!(Wreath::new(3)?.verify("RB\nW").is_err());
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Wreath {
    puzzle: Puzzle,
    method: Option<Method>,
}

/// Why a user's colouring is not a solution.
pub(crate) struct Flaw {
    pub reason: String,
    /// The triangle in three colours, if that is the reason.
    pub picture: Option<Scene>,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::new(ErrorKind::Rejected, format!("this is not a solution: {}", flaw.reason))
            .with_picture("A triangle in three colours", flaw.picture)
    }
}

impl Wreath {
    /// The contest's question for `n` vertices: three colours, each on exactly a third of the edges.
    ///
    /// # Errors
    ///
    /// Unless `n` is from 1 to 10,000.
    pub fn new(n: u64) -> Result<Self, Error> {
        Self { puzzle: Puzzle::contest(n), method: None }.validated()
    }

    /// Asks instead for so many edges of each colour. A count may be 0.
    ///
    /// # Errors
    ///
    /// Unless there are from 1 to 10,000 counts.
    pub fn counts(self, counts: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        Self { puzzle: Puzzle { counts: Some(counts.into_iter().collect()), ..self.puzzle }, ..self }
            .validated()
    }

    /// Asks instead for so many colours, with counts as equal as can be.
    ///
    /// # Errors
    ///
    /// Unless `colours` is from 1 to 10,000.
    pub fn colours(self, colours: u64) -> Result<Self, Error> {
        Ok(Self { puzzle: Puzzle::balanced(self.puzzle.n, colours)?, ..self })
    }

    /// Colours only by `construct`, `dp`, `random`, `climb` or `anneal`. If that fails, the verdict is
    /// `unknown`.
    ///
    /// # Errors
    ///
    /// If there is no such method.
    pub fn method(self, name: &str) -> Result<Self, Error> {
        let known = Self::METHODS.into_iter().find(|(known, _)| name.trim().eq_ignore_ascii_case(known));
        let (_, method) = known.ok_or_else(|| {
            InputError::new(format!("there is no method `{name}`"))
                .help(format!("the methods are {}", list(Self::METHODS.map(|(name, _)| name), "and")))
        })?;
        Ok(Self { method: Some(method), ..self })
    }

    pub(crate) const METHODS: [(&str, Method); 5] = [
        ("construct", Method::Construct),
        ("dp", Method::Dp),
        ("random", Method::Random),
        ("climb", Method::Climb),
        ("anneal", Method::Anneal),
    ];

    /// A checked colouring, or a checked proof that there is none.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        let method = self.method;
        super::answer(self.puzzle.clone(), options, move |puzzle, budget| {
            impasse_solve::wreath::solve(puzzle, method, budget)
        })
    }

    /// Tests your own colouring: n - 1 rows, row i with the colours of the edges from i to each later
    /// vertex.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Rejected`], naming a triangle in three colours or a wrong count, if it is no
    /// solution, and [`ErrorKind::Input`] if the text is not such a table.
    pub fn verify(&self, colouring: &str) -> Result<Answer, Error> {
        Ok(self.test(self.read(&Source::new("the colouring", colouring))?)?)
    }

    fn validated(self) -> Result<Self, Error> {
        self.puzzle.validate()?;
        Ok(self)
    }

    pub(crate) fn read(&self, source: &Source) -> Result<Table, InputError> {
        Table::read(&source.plain(), &self.puzzle)
    }

    /// The answer that a table of the right shape gives, if it is a solution.
    pub(crate) fn test(&self, Table { rows, words, title }: Table) -> Result<Answer, Flaw> {
        let names = Names::of(self.puzzle.colours());
        let word = |colour: Colour| words.get(&colour).cloned().unwrap_or_else(|| names.label(colour));
        let proof = Proof::Colouring { rows: rows.clone(), splits: None };
        let outcome = Outcome::Found(Finding::new(Verdict::Possible, proof));
        let rejection =
            match impasse_check::check(Claim { puzzle: self.puzzle.clone().into(), outcome }.into()) {
                Ok(checked) => {
                    let title = title.map(|line| format!("Line {line} was passed over as a title."));
                    return Ok(Answer::new(checked)
                        .with_notes(title.into_iter().chain(["Your colouring is right.".into()])));
                }
                Err(rejection) => rejection,
            };
        if let Some(corners @ [a, b, c]) = three_coloured_triangle(&rows) {
            let edge = |(one, other): (usize, usize)| {
                format!(
                    "{}-{} is {}",
                    one + 1,
                    other + 1,
                    colour_of(&rows, one, other).map(word).unwrap_or_default()
                )
            };
            let edges = list([(a, b), (a, c), (b, c)].map(edge), "and");
            return Err(Flaw {
                reason: format!("the triangle {}, {}, {} has three colours: {edges}", a + 1, b + 1, c + 1),
                picture: Some(impasse_show::wreath::triangle(&rows, corners, word)),
            });
        }
        let reason = self.miscount(&rows, word).unwrap_or_else(|| rejection.to_string());
        Err(Flaw { reason, picture: None })
    }

    fn miscount(&self, rows: &[Vec<Colour>], word: impl Fn(Colour) -> String) -> Option<String> {
        let Some(wanted) = self.puzzle.wanted() else {
            return Some(format!(
                "three colours cannot share {} equally",
                count(self.puzzle.edges(), "edge")
            ));
        };
        let mut used = vec![0u64; wanted.len()];
        for &colour in rows.iter().flatten() {
            let Some(edges) = used.get_mut(usize::from(colour)) else {
                return Some(format!("it has more than {}", count(wanted.len(), "colour")));
            };
            *edges += 1;
        }
        let (colour, (used, wanted)) =
            (0..).zip(used.into_iter().zip(wanted)).find(|(_, (used, wanted))| used != wanted)?;
        Some(format!("colour {} is on {}, not {}", word(colour), count(used, "edge"), number(wanted)))
    }
}
