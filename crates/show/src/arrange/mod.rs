//! Words and pictures for arrangements.

mod count;
mod names;
mod picture;
mod reason;
mod sum;

use impasse_check::best::passing;
use impasse_puzzle::Finding;
use impasse_puzzle::arrange::{Limit, Proof, Puzzle, gaps};
use impasse_puzzle::best::{self, Extent};
use impasse_puzzle::moves::{Aim, Domain, Shape, Span};

use crate::explanation::Explain;
use crate::moves::names::{Speller, clipped, declared, numbers, range};
use crate::moves::rules::{after_story, story};
use crate::words::{count, list, number, some_of};
use crate::{Argument, Block, Medium, Scene, Step};
use names::Names;
pub use names::{broken, shown};
use reason::Reason;
pub(crate) use reason::branching;

/// The most conditions that are read back, and the most values or gaps that get a paragraph each.
const MOST_LISTED: usize = 12;

/// "25", "from 5 to 7", "at least 5".
pub(crate) fn extent(Extent { best, at_least, at_most }: &Extent) -> String {
    match (best, at_least, at_most) {
        (Some(best), ..) => number(best),
        (_, Some(least), Some(most)) => format!("at least {} and at most {}", number(least), number(most)),
        (_, Some(least), None) => format!("at least {}", number(least)),
        (_, None, most) => format!("at most {}", number(most.as_deref().unwrap_or_default())),
    }
}

/// "the greatest value of sum(king)", "the values of x when y = 0".
fn sought(puzzle: &Puzzle) -> Option<String> {
    let (system, sought) = (puzzle.system(), puzzle.system().sought.as_ref()?);
    let which = match sought.aim {
        Aim::Most => "the greatest value",
        Aim::Least => "the least value",
        Aim::Every => "the values",
    };
    let when = if system.goal_text.is_empty() {
        String::new()
    } else {
        format!(" when {}", clipped(&system.goal_text, 200))
    };
    Some(format!("{which} of {}{when}", clipped(&sought.text, 200)))
}

/// The numbers of an example that its picture does not make plain, as a sentence.
fn spelt_out(puzzle: &Puzzle, example: &[i64]) -> String {
    let (system, state) = (puzzle.system(), puzzle.state(example));
    let open = declared(system).filter(|array| {
        array.shape != Shape::Grid && array.cells().any(|cell| system.open.binary_search(&cell).is_ok())
    });
    let each = open.map(|array| {
        let values: Vec<i64> = array.cells().map(|cell| state[cell as usize]).collect();
        if values.len() > 12 && values.iter().all(|value| (0..=1).contains(value)) && values.contains(&1) {
            let ones =
                (0..).zip(&values).filter(|&(_, &value)| value == 1).map(|(place, _): (usize, _)| place);
            format!("{} is 1 just at {}", array.name, some_of(ones, 100))
        } else {
            format!(
                "{} = {}",
                array.name,
                if values.len() > 100 {
                    numbers(&values)
                } else {
                    Vec::from_iter(values.iter().map(i64::to_string)).join(" ")
                }
            )
        }
    });
    match some_of(each, 26) {
        text if text.is_empty() => text,
        text => format!(" In it, {text}."),
    }
}

/// Why no value passes a limit.
fn bounding(puzzle: &Puzzle, Limit { value, bound }: &Limit, medium: Medium) -> Option<Reason> {
    Reason::of(&Names::of(puzzle)?, passing(puzzle.aim()?, *value).ok()?, bound, medium)
}

/// The one reason of a proof that has one.
fn reason(puzzle: &Puzzle, proof: &Proof, medium: Medium) -> Option<Reason> {
    match proof {
        Proof::NoArrangement { bound } => Reason::of(&Names::of(puzzle)?, Span::default(), bound, medium),
        Proof::Best { limit, .. } => bounding(puzzle, limit.as_ref()?, medium),
        _ => None,
    }
}

fn of_values(puzzle: &Puzzle, examples: &[Vec<i64>], bounds: &[best::Bound]) -> Option<(String, Vec<Block>)> {
    let names = Names::of(puzzle)?;
    let values: Vec<i64> =
        examples.iter().filter_map(|example| puzzle.value(&puzzle.state(example)).ok()).collect();
    let each = values.iter().zip(examples).map(|(value, example)| {
        format!(
            "{}: {}",
            number(value),
            crate::moves::names::position(puzzle.system(), &puzzle.state(example))
        )
    });
    let rest = values
        .len()
        .checked_sub(MOST_LISTED + 1)
        .map(|more| format!("and {} more, in the certificate", number(more + 1)));
    let mut blocks = vec![
        Block::Paragraph("Examples. Each value is reached:".to_owned()),
        Block::List(each.take(MOST_LISTED).chain(rest).collect()),
    ];
    for (gap, bound) in gaps(&values).into_iter().zip(bounds).take(MOST_LISTED) {
        let there = match gap {
            Span { low: None, high: Some(high) } => format!("less than {}", number(i128::from(high) + 1)),
            Span { low: Some(low), high: None } => format!("more than {}", number(i128::from(low) - 1)),
            _ => range(gap),
        };
        blocks.push(Block::Paragraph(format!("It cannot be {there}:")));
        blocks.extend(Reason::of(&names, gap, bound, Medium::Terminal)?.blocks);
    }
    if bounds.len() > MOST_LISTED {
        blocks.push(Block::Paragraph(format!(
            "The certificate rules out {} in the same way.",
            count(bounds.len() - MOST_LISTED, "more gap")
        )));
    }
    let runs = values.chunk_by(|one, next| one.checked_add(1) == Some(*next)).flat_map(|run| match run {
        [first, _, _, _, .., last] => vec![format!("{} to {}", number(first), number(last))],
        _ => run.iter().map(number).collect(),
    });
    let headline = match values[..] {
        [only] => {
            format!("{} is {}.", sought(puzzle)?.replacen("the values", "the only value", 1), number(only))
        }
        _ => format!("{} are {}.", sought(puzzle)?, some_of(runs, 20)),
    };
    Some((headline, blocks))
}

impl Explain for Puzzle {
    fn question(&self) -> String {
        let system = self.system();
        let verb = if self.aim().is_some() { "is" } else { "are" };
        let question = match (sought(self), system.goal_text.as_str()) {
            (Some(sought), _) => format!("What {verb} {sought}?"),
            (None, "") => "Can the cells be filled so that every condition holds?".to_owned(),
            (None, goal) => {
                format!("Can the cells be filled so that every condition holds, and {}?", clipped(goal, 200))
            }
        };
        after_story(system, &question)
    }

    fn story(&self) -> String {
        story(self.system())
    }

    fn rules(&self) -> Vec<Block> {
        let system = self.system();
        let each = declared(system).take(MOST_LISTED).map(|array| {
            let (name, first) = (&array.name, array.numbers().start);
            let whole = match array.shape {
                Shape::Grid => format!("each cell of the {}x{} grid {name}", array.rows(), array.columns),
                Shape::Row => format!("each of the {} cells of the row {name}", array.columns),
                Shape::Ring => format!("each of the {} cells of the ring {name}", array.columns),
                _ => name.clone(),
            };
            let open = array.cells().filter(|cell| system.open.binary_search(cell).is_ok()).count();
            let values = match system.cells[first as usize] {
                _ if system.fractions.contains(&first) => "any fraction".to_owned(),
                Domain { span, .. } if span == Span::between(0, 1) => "0 or 1".to_owned(),
                Domain { span: span @ Span { low: Some(_), high: Some(_) }, .. } => {
                    format!("a whole number from {}", range(span))
                }
                Domain { span, .. } if span == Span::default() => "any integer".to_owned(),
                Domain { span, .. } => format!("a whole number, {}", range(span)),
            };
            match array.cells().count() - open {
                0 => format!("Choose for {whole}: {values}."),
                _ if open == 0 => {
                    format!("Given: {name} = {}.", crate::moves::names::values(array, &system.start))
                }
                given => format!(
                    "Choose for {whole}: {values}; but {} given.",
                    if given == 1 { "1 is".to_owned() } else { format!("{given} are") }
                ),
            }
        });
        let mut items: Vec<String> = each.collect();
        for (statement, text) in system.requirements.iter().enumerate().take(MOST_LISTED) {
            let instances: Vec<_> =
                system.required.iter().filter(|required| required.statement == statement).collect();
            let cases = match instances[..] {
                [] => " It asks nothing: check its indices and its `if`.".to_owned(),
                [_] => String::new(),
                [first, ..] if !first.test.locals.is_empty() => {
                    format!(" That is {}.", count(instances.len(), "case"))
                }
                [first, ..] => {
                    let example = Speller::new(system, &[]).condition(&first.test.condition);
                    format!(
                        " That is {}, such as {}.",
                        count(instances.len(), "case"),
                        clipped(&example, 160)
                    )
                }
            };
            items.push(format!("Condition {}: {}.{cases}", statement + 1, clipped(text, 200)));
        }
        items.extend(
            system
                .requirements
                .len()
                .checked_sub(MOST_LISTED + 1)
                .map(|more| format!("And {}.", count(more + 1, "more condition"))),
        );
        let heading =
            match some_of(system.parameters.iter().map(|(name, value)| format!("{name} = {value}")), 8)
                .as_str()
            {
                "" => "The rules, as read:".to_owned(),
                parameters => format!("The rules, as read with {parameters}:"),
            };
        vec![Block::Paragraph(heading), Block::List(items)]
    }

    fn question_figure(&self, medium: Medium) -> Option<Scene> {
        Some(picture::blank(self.system(), medium))
    }

    fn argument(&self, finding: &Finding<Self>) -> Argument {
        let (system, reason) =
            (self.system(), reason(self, &finding.proof, Medium::Terminal).unwrap_or_default());
        let (sought, text) =
            (sought(self).unwrap_or_default(), system.sought.as_ref().map_or("", |sought| &sought.text));
        let having = |example: &[i64]| {
            let value = self.value(&self.state(example)).map(number).unwrap_or_default();
            Block::Paragraph(format!(
                "Example. Here is an arrangement with {} = {value}.{}",
                clipped(text, 200),
                spelt_out(self, example)
            ))
        };
        let tested = "the example";
        let (headline, blocks, checked) = match &finding.proof {
            Proof::Arrangement { example } => {
                let blocks = vec![Block::Paragraph(format!("Here is one.{}", spelt_out(self, example)))];
                ("there is such an arrangement.".to_owned(), blocks, "every condition".to_owned())
            }
            Proof::NoArrangement { .. } => {
                ("there is no such arrangement.".to_owned(), reason.blocks, reason.checked.to_owned())
            }
            Proof::Best { example, limit } => {
                let better = if self.aim() == Some(best::Aim::Most) { "more" } else { "less" };
                let (opening, checked) = match limit {
                    Some(limit) => (
                        format!("Bound. It cannot be {better} than {}:", number(limit.value)),
                        format!("{tested}, and {}", reason.checked),
                    ),
                    None => ("No bound was found, and there may be none.".to_owned(), tested.to_owned()),
                };
                let blocks =
                    [having(example), Block::Paragraph(opening)].into_iter().chain(reason.blocks).collect();
                let sought = if limit.is_some() { sought } else { format!("{sought}, if it has one,") };
                (format!("{sought} is {}.", extent(&finding.computed.extent)), blocks, checked)
            }
            Proof::Unlimited { example, step } => {
                let changes = system.open.iter().zip(step).filter(|&(_, &change)| change != 0);
                let changes = changes.map(|(&cell, change)| {
                    format!("{change} to {}", crate::moves::names::cell(system, cell))
                });
                let way = if self.aim() == Some(best::Aim::Most) { "greater" } else { "less" };
                let again = format!(
                    "Now add {}. Every condition still holds, and the value is {way}. That can be done again and again.",
                    some_of(changes, 30)
                );
                let headline = format!("there is no {}.", sought.trim_start_matches("the "));
                (
                    headline,
                    vec![having(example), Block::Paragraph(again)],
                    format!("{tested}, and what the step does to each condition"),
                )
            }
            Proof::Values { examples, gaps } => {
                let (headline, blocks) = of_values(self, examples, gaps).unwrap_or_default();
                (headline, blocks, "each example, and that no other value is possible".to_owned())
            }
        };
        Argument { headline, blocks, computed: Vec::new(), checked: checked + "." }
    }

    fn figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let mut scene = match finding.proof.example() {
            Some(example) => picture::filled(self.system(), &self.state(example), &[], medium),
            None => picture::blank(self.system(), medium),
        };
        scene
            .panels
            .extend(reason(self, &finding.proof, medium).into_iter().flat_map(|reason| reason.figure.panels));
        Some(scene)
    }

    fn hints(&self, finding: &Finding<Self>) -> [String; 3] {
        let first = match (self.aim(), &self.system().sought) {
            (Some(_), _) => "An answer has two halves: an example, and a reason that nothing does better.",
            (None, Some(_)) => {
                "An answer needs an example for each value, and a reason that there is no other."
            }
            (None, None) => "See what the conditions give when they are added up.",
        };
        let [second, third] = match (reason(self, &finding.proof, Medium::Terminal), &finding.proof) {
            (Some(reason), _) => reason.hints,
            (
                None,
                Proof::Arrangement { example }
                | Proof::Best { example, .. }
                | Proof::Unlimited { example, .. },
            ) => {
                let cells = self.system().open.iter().zip(example).take(example.len().div_ceil(3).min(8));
                let cells = cells.map(|(&cell, value)| {
                    format!("{} = {value}", crate::moves::names::cell(self.system(), cell))
                });
                [
                    "Begin with the cells that are in the most conditions.".to_owned(),
                    format!("Try {}.", list(cells, "and")),
                ]
            }
            (None, _) => {
                ["First find how large and how small the value can be.", "Then try each number in between."]
                    .map(String::from)
            }
        };
        [first.to_owned(), second, third]
    }

    fn hint_figure(&self, finding: &Finding<Self>, medium: Medium) -> Option<Scene> {
        let figure = reason(self, &finding.proof, medium).map(|reason| reason.figure);
        figure.filter(|scene| !scene.panels.is_empty()).or_else(|| self.question_figure(medium))
    }

    /// The example, filled in by a cell that is not 0 at a time.
    fn steps(&self, finding: &Finding<Self>) -> Vec<Step> {
        const MOST_CELLS: usize = 1_600;
        let system = self.system();
        if system.cells.len() > MOST_CELLS {
            return Vec::new();
        }
        let Some(example) = finding.proof.example() else { return Vec::new() };
        let places = Vec::from_iter((0..example.len()).filter(|&place| example[place] != 0));
        let step = |filled: usize| {
            let end = places.get(filled).copied().unwrap_or(example.len());
            let caption = match filled.checked_sub(1).map(|last| places[last]) {
                Some(last) => {
                    format!("{} is {}.", crate::moves::names::cell(system, system.open[last]), example[last])
                }
                None => "The example, from its first cell on.".to_owned(),
            };
            let scene = picture::begun(system, &self.state(example), system.open.get(end).copied());
            Step { caption, invariant: None, scene }
        };
        let stride = places.len().div_ceil(Step::MOST - 1).max(1);
        (0..places.len())
            .step_by(stride)
            .chain([places.len()])
            .map(step)
            .take_while(|step| !step.scene.panels.is_empty())
            .collect()
    }
}
