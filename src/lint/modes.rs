//! Declarations that give no rule, or not the rules that they seem to.

use super::MAX_ALIKE;
use crate::asp::Symbol;
use crate::space::{Limits, Placeholder};
use crate::task::{Diagnostic, Mode, ModeKind, Task, nearest};
use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(super) fn check(task: &Task) -> Vec<Diagnostic> {
    let (mut found, bias) = (Vec::new(), &task.bias);
    let with_constants: FxHashSet<_> = bias.constants.iter().map(|constant| constant.value.0).collect();
    let derives_constants = super::bias::derives_constants(task);
    let (bound, bound_weakly) = (types(task, ModeKind::Body), types(task, ModeKind::WeakBody));
    let bound: FxHashSet<_> = bound.into_iter().chain(types(task, ModeKind::Condition)).collect();
    for mode in &bias.modes {
        let placeholders = Placeholder::all(&mode.schema);
        let in_head = matches!(mode.kind, ModeKind::Head | ModeKind::ChoiceHead);
        let barren = placeholders.iter().find_map(|placeholder| match *placeholder {
            Placeholder::Constant(kind) if !with_constants.contains(&kind) && !derives_constants => Some((
                format!("the type `{kind}` has no constants"),
                suggestion(kind, &with_constants).unwrap_or_else(|| format!("add `#constant({kind}, value).`")),
            )),
            Placeholder::Variable(kind) if kind == Symbol::constant("any") => {
                Some(("`any` is not a type".into(), "name the variable's type".into()))
            }
            Placeholder::Variable(kind) if in_head && !bound.contains(&kind) && !task.flags.strict_types => Some((
                format!("no body mode has a variable of type `{kind}`"),
                suggestion(kind, &bound).unwrap_or_else(|| format!("add a `#modeb` with `var({kind})`")),
            )),
            _ => None,
        });
        found.extend(barren.map(|(cause, help): (String, String)| {
            Diagnostic::warning(mode.span, format!("this mode gives no rule: {cause}")).help(help)
        }));
        found.extend(idle_option(mode, &placeholders));
    }
    found.truncate(MAX_ALIKE);

    let first = |kind| bias.modes.iter().find(|mode| mode.kind == kind);
    if let Some(mode) = first(ModeKind::WeakBody).filter(|_| bias.weights.is_empty()) {
        found.push(
            Diagnostic::warning(mode.span, "`#modeo` gives no weak constraint without a weight")
                .help("add `#weight(1).`"),
        );
    }
    for weight in bias.weights.iter().filter(|w| w.value.as_number().is_none() && !bound_weakly.contains(&w.value)) {
        let help =
            suggestion(weight.value, &bound_weakly).unwrap_or("a weight is a number or a variable's type".into());
        let message = format!("no `#modeo` has a variable of type `{}`", weight.value);
        found.push(Diagnostic::warning(weight.span, message).help(help));
    }
    let Limits { min_head, max_head, rule, .. } = Limits::of(task);
    if let Some((declared, _)) = bias.min_head_atoms.as_ref().zip(first(ModeKind::ChoiceHead))
        && min_head > max_head.min(rule)
    {
        let limit = if min_head > max_head { "#maxhl" } else { "--max-rule-length" };
        let message = format!("no choice head is possible: `{limit}` allows fewer than {min_head} atoms");
        found.push(Diagnostic::warning(declared.span, message).help(format!("raise `{limit}`")));
    }
    found
}

/// The types of the variables in the modes of one kind.
fn types(task: &Task, kind: ModeKind) -> FxHashSet<Symbol> {
    let modes = task.bias.modes.iter().filter(|mode| mode.kind == kind);
    let placeholders = modes.flat_map(|mode| Placeholder::all(&mode.schema));
    placeholders.filter_map(|one| if let Placeholder::Variable(kind) = one { Some(kind) } else { None }).collect()
}

fn suggestion(kind: Symbol, known: &FxHashSet<Symbol>) -> Option<String> {
    let word = kind.as_constant()?.as_str();
    let near = nearest(word, known.iter().filter_map(|known| Some(known.as_constant()?.as_str())))?;
    (word.len() > 1).then(|| format!("did you mean `{near}`?"))
}

fn idle_option(mode: &Mode, placeholders: &[Placeholder]) -> Option<Diagnostic> {
    let options = mode.options;
    if options.positive && options.negative && !matches!(mode.kind, ModeKind::Head | ModeKind::ChoiceHead) {
        let message = "this mode gives no rule: it is both `positive` and `negative`";
        return Some(Diagnostic::warning(mode.span, message).help("leave out both options to allow both signs"));
    }
    let variables = placeholders.iter().filter(|one| matches!(one, Placeholder::Variable(_))).collect_vec();
    let option = if options.anti_reflexive { "anti_reflexive" } else { options.symmetric.then_some("symmetric")? };
    (variables.len() > 2 && !variables.iter().all_unique()).then(|| {
        Diagnostic::warning(mode.span, format!("`{option}` has no effect on a mode with more than two variables"))
            .help("forbid the unwanted literals with `#bias`, as in `:- body(p(X,X,_)).`")
    })
}
