//! The last step of a proof by facts: what they come to in a goal.

use impasse_check::process::{Polynomial, Symbolic, hold, read};
use impasse_puzzle::moves::process::{Fact, Play, Quantity, Relation};
use impasse_puzzle::moves::{Aim, Condition, Exact, FIRST_LOCAL, Rule, System, World, parts};

use super::expression::Speller;
use super::spelling::{self, exact, is_condition};
use super::working::{guard, statements};
use super::{leaves_one, plays};
use crate::moves::names::{self, clipped};
use crate::words::{capital, list};

/// What some facts leave to a goal: the values of some plays, or nothing.
pub fn conclusion(system: &System, plays: &[Play], facts: &[Fact]) -> String {
    let those = if facts.len() == 1 { "that" } else { "all that" };
    let worked = [when_stuck(system, plays, facts), with_the_goal_put_in(system, facts)].concat();
    let (Some(sought), [_, ..]) = (&system.sought, plays) else {
        let goal = match system.goal_text.as_str() {
            "" => "the value".to_owned(),
            "stuck" => "no move left".to_owned(),
            text => clipped(text, 100),
        };
        return match in_the_goal(system, facts) {
            Some(broken) => format!("{broken} So the goal is never reached."),
            None => format!("{worked}No position with {goal} satisfies {those}, so none is ever reached."),
        };
    };
    let (value, when) = super::sought(system, &sought.text);
    let all = plays::values(&Vec::from_iter(plays.iter().filter_map(|play| play.value.clone())));
    let left = match sought.aim {
        Aim::Every => format!("can only be {all}"),
        Aim::Most => format!("is at most {all}"),
        Aim::Least => format!("is at least {all}"),
    };
    if worked.is_empty() {
        format!("{} still holds{when}, and then {value} {left}.", capital(those))
    } else {
        format!("{worked}So {value} {left}.")
    }
}

/// "When pieces = 61, that says that 61 + moves is odd. ", where a goal gives some cells their values, or has just one
/// number in its bag.
pub fn with_the_goal_put_in(system: &System, facts: &[Fact]) -> String {
    let parts = system.goal.iter().flat_map(|goal| goal.condition.conjuncts());
    let roots = parts.filter_map(|part| if let Condition::Zero(form) = part { form.root() } else { None });
    let fixed = Vec::from_iter(roots.filter(|&(cell, _)| cell < FIRST_LOCAL));
    let said = |fact: &Fact| {
        let (mut symbolic, quantity) = (Symbolic::new(system), fact.read(system).ok()?.quantity);
        let mut position = symbolic.any_position(&["x"], !leaves_one(system)).ok()?;
        let (_, before) = symbolic.quantity(&quantity, &position).ok()?;
        for &(cell, value) in &fixed {
            position.cells[cell as usize] = Polynomial::number(value);
        }
        let (_, value) = symbolic.quantity(&quantity, &position).ok()?;
        let told = Speller(system, &symbolic.algebra).polynomial(&value)?;
        (leaves_one(system) || value != before)
            .then(|| format!("{told} {}", spelling::predicate(system, fact)))
    };
    let said = list(facts.iter().filter(|fact| !is_condition(fact)).filter_map(said), "and");
    if said.is_empty() {
        return said;
    }
    let when = if leaves_one(system) {
        "one number x is left".to_owned()
    } else {
        let each = fixed.iter().map(|&(cell, value)| format!("{} = {value}", names::cell(system, cell)));
        crate::words::some_of(each, 8)
    };
    format!("When {when}, that says that {said}. ")
}

/// What it means that no move is left, where the moves are few.
fn when_stuck(system: &System, plays: &[Play], facts: &[Fact]) -> String {
    let is_plain = matches!(system.world, World::Cells | World::Bag)
        && system.goal_text == "stuck"
        && statements(system).count() == system.rules.len();
    if !is_plain {
        return String::new();
    }
    let lacking = |rule: &Rule| {
        let condition = guard(system, rule)?;
        Some(match super::working::exchange(system, rule) {
            Some([taken, _]) if !taken.is_empty() => {
                format!("the bag has no {} such that {condition}", list(taken, "and"))
            }
            _ => format!("it is false that {condition}"),
        })
    };
    let each = system.rules.iter().take(8).map(lacking).collect::<Option<Vec<_>>>();
    let Some(each) = each else { return String::new() };
    let sought = system.sought.as_ref().and_then(|sought| parts::call(&sought.text));
    // The proof shows that the value is that of the one play. So it equals whatever is kept at that value.
    let equals = |function: &str| {
        let [Play { value: Some(value), .. }] = plays else { return false };
        system.sought.as_ref().is_some_and(|sought| sought.aim == Aim::Every)
            && facts.contains(&Fact::new(format!("{function}(bag)"), Relation::Equal, value))
    };
    let divisors = match sought {
        Some(("max", "bag", "")) if equals("lcm") => {
            "Then every number divides the greatest, which is therefore their least common multiple. "
        }
        Some(("min", "bag", "")) if equals("gcd") => {
            "Then the least number divides them all, and is therefore their greatest common divisor. "
        }
        _ => "",
    };
    format!("When no move is left, {}. {divisors}", each.join("; and "))
}

/// "But in the goal, the sum is 7.", where the goal is one position.
fn in_the_goal(system: &System, facts: &[Fact]) -> Option<String> {
    if system.has_fractions() || system.clock.is_some_and(|clock| clock.allowed.fixed().is_none()) {
        return None;
    }
    let goal: Vec<Exact> = names::goal_position(system)?.into_iter().map(Exact::from).collect();
    let mut broken = facts
        .iter()
        .filter(|&fact| read(system, [fact]).is_ok_and(|fact| hold(system, &fact, &goal) == Ok(false)));
    broken.find_map(|fact| {
        if is_condition(fact) {
            return Some(format!("But in the goal it is false that {}.", spelling::clause(system, fact)));
        }
        let value = Quantity::read(system, &fact.quantity).ok()?.at(system, &goal).ok()??;
        Some(format!("But in the goal, {} is {}.", spelling::quantity(system, &fact.quantity), exact(&value)))
    })
}
