//! Finding a mode for each literal of a rule, within constants, options, types and recalls.

use super::{Obstacle, ObstacleKind};
use crate::Error;
use crate::asp::{Literal, Name, Rule, Sign, Symbol, Term};
use crate::space::bias::BiasProgram;
use crate::space::budget::Budget;
use crate::space::fit::{Fit, body_literals, head_literals};
use crate::task::{Mode, ModeKind, Task};
use itertools::Itertools;

/// A literal, and a mode that gives it.
struct Way<'a> {
    literal: Literal,
    mode: &'a Mode,
    fit: Fit,
}

pub(super) fn obstacles(bias: &BiasProgram, rule: &Rule, budget: &Budget<'_>) -> Result<Vec<Obstacle>, Error> {
    let body = rule.body.iter().flat_map(|part| body_literals(part, rule.is_weak()));
    let literals = head_literals(&rule.head).into_iter().chain(body).collect_vec();
    let (all_ways, mut found): (Vec<_>, Vec<_>) =
        literals.iter().map(|(kind, literal)| ways(budget.task, bias, *kind, literal)).partition_result();
    // Of all ways to give each literal a mode, the first with the fewest conflicts.
    let mut fewest: Option<Vec<Obstacle>> = None;
    for chosen in all_ways.iter().multi_cartesian_product() {
        budget.step()?;
        let conflicts = conflicts(&chosen);
        if conflicts.is_empty() {
            fewest = None;
            break;
        }
        fewest = fewest.into_iter().chain([conflicts]).min_by_key(Vec::len);
    }
    found.extend(fewest.into_iter().flatten());
    Ok(found.into_iter().unique_by(|obstacle| obstacle.message.clone()).collect())
}

/// The modes that give `literal`, or what stops the one that comes nearest.
fn ways<'a>(task: &'a Task, bias: &BiasProgram, kind: ModeKind, literal: &Literal) -> Result<Vec<Way<'a>>, Obstacle> {
    let modes = task.bias.modes.iter().filter(|mode| mode.kind == kind);
    let judged = modes.filter_map(|mode| Some((mode, Fit::of(mode, literal)?))).map(|(mode, fit)| {
        let declared =
            |(kind, value): &&(Symbol, Symbol)| bias.constants.get(kind).is_some_and(|all| all.contains(value));
        let (kind, message, help) = if let Some((kind, value)) = fit.constants.iter().find(|c| !declared(c)) {
            let help = format!("add `#constant({kind}, {value}).`");
            (ObstacleKind::Constant, format!("`{value}` is not a constant of type `{kind}`"), help)
        } else if let Some(option) = fit.barring_option(mode, literal) {
            (ObstacleKind::Option, format!("the option `{option}` rules out `{literal}`"), "remove that option".into())
        } else if literal.atom().is_none() && matches!(fit.variables[..], [(a, _), (b, _)] if a == b) {
            (ObstacleKind::Form, format!("`{literal}` compares a variable with itself"), "use two variables".into())
        } else {
            return Ok(Way { literal: literal.clone(), mode, fit });
        };
        Err(Obstacle::new(kind, mode.span, message, help))
    });
    let (ways, near_misses): (Vec<_>, Vec<_>) = judged.partition_result();
    if !ways.is_empty() {
        return Ok(ways);
    }
    Err(near_misses.into_iter().next().unwrap_or_else(|| {
        let (directive, schema) = (kind.directive(), schema_for(literal));
        let message = format!("no `{directive}` gives `{literal}`");
        let types = if schema.to_string().contains("var(t)") { ", with your types for `t`" } else { "" };
        Obstacle::new(ObstacleKind::Mode, None, message, format!("add `{directive}({schema}).`{types}"))
    }))
}

fn schema_for(literal: &Literal) -> Literal {
    let placeholder = Term::Value(Symbol::function(Name::new("var"), &[Symbol::constant("t")]));
    match literal.rewrite(&mut |term| matches!(term, Term::Variable(_)).then(|| placeholder.clone())) {
        Literal::Atom(_, atom) => Literal::Atom(Sign::Positive, atom),
        other => other,
    }
}

fn conflicts(chosen: &[&Way<'_>]) -> Vec<Obstacle> {
    let mut found = Vec::new();
    let typings = chosen.iter().flat_map(|way| way.fit.variables.iter().map(move |&(name, kind)| (name, kind, way)));
    let clashes = typings.collect_vec().into_iter().array_combinations().filter(|[a, b]| a.0 == b.0 && a.1 != b.1);
    for [(name, one, first), (_, other, second)] in clashes.unique_by(|[a, _]| a.0) {
        let message =
            format!("`{name}` has the type `{one}` in `{}` but `{other}` in `{}`", first.literal, second.literal);
        found.push(Obstacle::new(ObstacleKind::Type, second.mode.span, message, "give both places one type"));
    }
    for mode in chosen.iter().map(|way| way.mode).unique_by(|mode| mode.span) {
        let own = chosen.iter().filter(|way| way.mode.span == mode.span).collect_vec();
        if let Some(recall) = mode.recall.filter(|&n| own.len() > n as usize && mode.kind != ModeKind::Condition) {
            let message = format!("it needs {} literals from `{mode}`, whose recall is {recall}", own.len());
            found.push(Obstacle::new(ObstacleKind::Recall, mode.span, message, format!("raise it to {}", own.len())));
        }
        let mirrored = |[a, b]: &[&&&Way<'_>; 2]| {
            let (one, other) = (&a.fit.variables, &b.fit.variables);
            one.len() == 2 && a.fit.constants == b.fit.constants && one.iter().eq(other.iter().rev())
        };
        let in_body = matches!(mode.kind, ModeKind::Body | ModeKind::WeakBody) && mode.schema.atom().is_some();
        if let Some([a, b]) =
            own.iter().array_combinations().find(mirrored).filter(|_| mode.options.symmetric && in_body)
        {
            let message = format!("the option `symmetric` keeps `{}` and `{}` apart", a.literal, b.literal);
            found.push(Obstacle::new(ObstacleKind::Option, mode.span, message, "remove that option"));
        }
    }
    found
}
