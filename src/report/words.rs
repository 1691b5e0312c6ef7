//! Coverage constraints as English sentences, and as the paper's formulas over rules (Definition 3.9).

use super::printable;
use crate::learner::{Clause, Constraint, Formula, ProgramConstraint, ProgramKind, Reason};
use crate::space::{RuleId, RuleSet, Space};
use crate::task::{ExampleId, ExampleKind, Task};
use itertools::Itertools;

/// The most rules of one set, and the most sets, that a formula spells out.
const SPELT_RULES: usize = 8;
const SPELT_SETS: usize = 6;

/// Such as `1 rule` or `3 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How formulas call a rule: `R1` is the first line of `laslab space`.
pub fn rule_name(rule: RuleId) -> String {
    format!("R{}", rule.0 + 1)
}

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub task: &'a Task,
    pub space: &'a Space,
}

impl Words<'_> {
    pub fn example(&self, id: ExampleId) -> String {
        printable(&self.task.example(id).name)
    }

    pub fn rule(&self, rule: RuleId) -> String {
        printable(&self.space.rule(rule).to_string())
    }

    /// Why an example is a counterexample, such as `n1 is wrongly accepted`.
    pub fn failure(&self, id: ExampleId) -> String {
        let fault = match self.task.example(id).kind {
            ExampleKind::Positive(_) => "is wrongly rejected",
            ExampleKind::Negative(_) => "is wrongly accepted",
            ExampleKind::Ordering(ordering) if ordering.cautious => "has a wrongly ordered pair",
            ExampleKind::Ordering(_) => "has no rightly ordered pair",
        };
        format!("{} {fault}", self.example(id))
    }

    /// What every hypothesis that covers the constraint's example must do.
    pub fn sentence(&self, constraint: &Constraint) -> String {
        let name = self.example(constraint.example);
        let mut ways = match &constraint.formula {
            Formula::Clause(clause) => self.ways(clause),
            Formula::Program(program) => vec![self.demand(constraint.example, program)],
        };
        ways.extend(constraint.horizon.map(|length| format!("use a rule longer than {length}")));
        match &constraint.formula {
            _ if !ways.is_empty() => format!("To cover {name}, {}.", ways.join(", or ")),
            Formula::Clause(Clause { reason: Reason::Derive(atom), .. }) => {
                format!("Nothing can cover {name}: no rule can derive {}.", printable(&atom.to_string()))
            }
            Formula::Clause(Clause { reason: Reason::Witness, .. }) => {
                format!("Nothing can cover {name}: no rule can remove its accepting answer set.")
            }
            _ => format!("Nothing can cover {name}: no choice of rules gives it an accepting answer set."),
        }
    }

    fn ways(&self, Clause { wanted, unwanted, reason }: &Clause) -> Vec<String> {
        let purpose = match reason {
            Reason::Derive(atom) | Reason::Avoid(atom) => printable(&atom.to_string()),
            Reason::Core | Reason::Witness => String::new(),
        };
        let size = counted(wanted.len(), "rule");
        let add = match (&wanted[..], reason) {
            ([], _) => None,
            ([only], Reason::Derive(_)) => {
                Some(format!("add `{}`, the one rule that can derive {purpose}", self.rule(*only)))
            }
            ([only], _) => Some(format!("add `{}`", self.rule(*only))),
            (_, Reason::Derive(_)) => Some(format!("add a rule that can derive {purpose} ({size})")),
            (_, Reason::Witness) => Some(format!("add a rule that this answer set violates ({size})")),
            _ => Some(format!("add one of {size} that could make room for it")),
        };
        let drop = |set: &RuleSet| match (&set[..], reason) {
            ([only], Reason::Avoid(_)) => format!("drop `{}`, which derives {purpose}", self.rule(*only)),
            ([only], _) => format!("drop `{}`", self.rule(*only)),
            (_, Reason::Avoid(_)) => format!("use none of the {} rules that derive {purpose}", set.len()),
            (_, Reason::Witness) => format!("use none of the {} rules that support one of its atoms", set.len()),
            _ => format!("use none of the {} rules that stand in its way", set.len()),
        };
        let drops = match unwanted.len() {
            0..=2 => unwanted.iter().map(drop).collect(),
            sets if unwanted.iter().all(|set| set.len() == 1) => vec![format!("drop one of {sets} rules")],
            sets => vec![format!("leave out all of one of {sets} sets of rules")],
        };
        add.into_iter().chain(drops).collect()
    }

    fn demand(&self, example: ExampleId, program: &ProgramConstraint) -> String {
        let compared = || match self.task.example(example).kind {
            ExampleKind::Ordering(ordering) => {
                format!("{} {} {}", self.example(ordering.left), ordering.relation, self.example(ordering.right))
            }
            _ => String::new(),
        };
        let demand = match program.kind {
            ProgramKind::Accepted => "choose rules under which it has an accepting answer set".into(),
            ProgramKind::Apart(positive) => format!(
                "make sure that the answer set which covers {} is not accepted here too",
                self.example(positive)
            ),
            ProgramKind::Refuted { exact: true } => "choose rules under which it has no accepting answer set".into(),
            ProgramKind::Refuted { exact: false } => {
                "make sure that this answer set's choices no longer lead to an accepting one".into()
            }
            ProgramKind::Ordered => format!("choose rules under which some two answer sets cost {}", compared()),
            ProgramKind::PairOrdered => {
                format!("make this pair of answer sets cost {}, or remove one of them", compared())
            }
        };
        format!("{demand} ({} can matter)", counted(program.rules.len(), "rule"))
    }

    /// Such as `R2 ∨ R3 ∨ ¬R4`. A constraint that is held as a program is only named.
    pub fn formula(&self, constraint: &Constraint, ascii: bool) -> String {
        let [or, not, dots, never] =
            if ascii { [" | ", "not ", "...", "false"] } else { [" ∨ ", "¬", "…", "⊥"] };
        let any = |set: &RuleSet| {
            let rest = (set.len() > SPELT_RULES).then(|| format!("{dots} ({} in all)", set.len()));
            set.iter().take(SPELT_RULES).map(|&rule| rule_name(rule)).chain(rest).join(or)
        };
        let mut parts = Vec::new();
        match &constraint.formula {
            Formula::Program(program) => parts.push(format!("a program of {}", counted(program.size, "ground rule"))),
            Formula::Clause(Clause { wanted, unwanted, .. }) => {
                parts.extend((!wanted.is_empty()).then(|| any(wanted)));
                let none = |set: &RuleSet| {
                    if set.len() == 1 { format!("{not}{}", any(set)) } else { format!("{not}({})", any(set)) }
                };
                parts.extend(unwanted.iter().take(SPELT_SETS).map(none));
                parts.extend((unwanted.len() > SPELT_SETS).then(|| dots.to_string()));
            }
        }
        parts.extend(constraint.horizon.map(|length| format!("any rule longer than {length}")));
        if parts.is_empty() { never.into() } else { parts.join(or) }
    }
}
