//! Generating rules from mode declarations, without text and without a solver.

mod bodies;
mod draft;
mod elements;
mod heads;
mod pattern;
mod redundancy;
mod rules;
mod schema;
mod sieve;
mod symmetry;

pub use pattern::{MAX_VARIABLES, Placeholder};
pub(super) use pattern::{each_bound, variable};
pub(super) use schema::TypedConstants;

use super::bias::{Author, BiasProgram, Judge, Role};
use super::budget::Budget;
use super::{Limits, SpaceBuilder};
use crate::Error;
use crate::asp::Symbol;
use crate::task::{Diagnostic, Mode, ModeKind, Task};
use bodies::{Search, Strict};
use draft::Drafts;
use itertools::Itertools;
use rules::Assembler;
use schema::{Grain, Schemas};
use sieve::{Purpose, Sieve, possible_atoms};

/// Which rules the task asks for.
struct Plan {
    /// Lowered to what a rule can reach.
    limits: Limits,
    constraints: bool,
    choices: bool,
    disjunctions: bool,
    single_head_variable: bool,
    weights: Vec<Symbol>,
    /// With `--strict-types`, the pattern of each type's atom.
    type_atoms: Option<Vec<u32>>,
    /// `#bias` may reject a rule or change its length.
    filtered: bool,
    /// `#bias` rewrites rules, so none can stand in for another.
    exhaustive: bool,
    /// `#bias` may treat a rule differently when the variables are numbered differently.
    naming_matters: bool,
}

/// Adds the rules that the task's modes give, as `bias` filters or rewrites them.
pub(super) fn generate(bias: &BiasProgram, budget: &Budget<'_>, builder: &mut SpaceBuilder) -> Result<(), Error> {
    let task = budget.task;
    if task.bias.modes.is_empty() {
        return Ok(());
    }
    let grain = Grain { typed: task.flags.strict_types || bias.reads("var", 2), oriented: bias.role != Role::Idle };
    let mut schemas = Schemas::new(&bias.constants, grain, budget)?;
    let plan = Plan::new(task, bias, &mut schemas)?;
    let drafts = match bias.role {
        Role::Idle => assemble(&schemas, &plan, None, budget)?,
        Role::Filter => {
            let judge = Judge::new(bias, possible_atoms(bias, &schemas, &plan, budget)?, budget)?;
            assemble(&schemas, &plan, Some(Purpose::Filter(judge)), budget)?
        }
        Role::Author => {
            let mut atoms = Vec::new();
            assemble(&schemas, &plan, Some(Purpose::Survey { atoms: &mut atoms, rules: 0 }), budget)?;
            let judge = Judge::new(bias, atoms, budget)?;
            let mut author = Author::new(&judge, budget, builder);
            let write = &mut |judge: &mut Judge<'_>, switches: &[_]| author.write(judge, switches);
            assemble(&schemas, &plan, Some(Purpose::Write(judge, write)), budget)?;
            return author.finish();
        }
    };
    budget.allow(drafts.len())?;
    drafts.store(&schemas, plan.limits.variables, builder);
    Ok(())
}

fn assemble<'a>(
    schemas: &'a Schemas,
    plan: &'a Plan,
    purpose: Option<Purpose<'a>>,
    budget: &'a Budget<'a>,
) -> Result<Drafts, Error> {
    let sieve = purpose.map(|purpose| Sieve::new(schemas, plan, budget, purpose));
    let mut assembler = Assembler::new(schemas, plan, sieve, budget);
    let (spare_types, most_spare) = plan.spare_variables(schemas);
    let search = |kind, most_literals, most_spare| Search {
        schemas,
        shapes: schemas.shapes(kind),
        most_literals,
        most_variables: plan.limits.variables,
        strict: plan.type_atoms.is_some().then_some(Strict { spare_types: &spare_types, most_spare }),
        budget,
    };
    if plan.constraints || plan.choices || !schemas.shapes(ModeKind::Head).is_empty() {
        search(ModeKind::Body, plan.limits.body, most_spare).run(&mut |body| assembler.add_rules(body))?;
    }
    if !plan.weights.is_empty() && plan.limits.levels > 0 {
        search(ModeKind::WeakBody, plan.limits.weak_body, 0).run(&mut |body| assembler.add_weak_constraints(body))?;
    }
    Ok(assembler.drafts)
}

impl Plan {
    fn new(task: &Task, bias: &BiasProgram, schemas: &mut Schemas) -> Result<Self, Error> {
        let mut limits = Limits::of(task);
        let constraints = !task.flags.no_constraints && !bias.no_constraints;
        let choices = !task.flags.no_choice_rules && !schemas.shapes(ModeKind::ChoiceHead).is_empty();
        let needs_head = !(constraints || (choices && limits.min_head == 0));
        limits.body = limits.body.min(limits.rule.saturating_sub(needs_head.into()));
        limits.variables = limits.variables.min(reachable_variables(task, limits));
        if limits.variables > MAX_VARIABLES {
            let span = task.bias.max_variables.as_ref().map(|declared| declared.span);
            return Err(Error::limit(
                Diagnostic::error(span, format!("a generated rule can have at most {MAX_VARIABLES} variables"))
                    .help("lower `#maxv`; `--max-space=N` does not lift this limit"),
            ));
        }
        Ok(Self {
            limits,
            constraints,
            choices,
            disjunctions: bias.allows_disjunction,
            single_head_variable: task.bias.single_head_variable.is_some(),
            weights: task.bias.weights.iter().map(|weight| weight.value).unique().collect(),
            type_atoms: task.flags.strict_types.then(|| schemas.add_type_atoms()).transpose()?,
            filtered: bias.role != Role::Idle,
            naming_matters: bias.naming_matters,
            exhaustive: bias.role == Role::Author,
        })
    }

    /// The types, with their patterns, that a variable outside the plain body can have; and how many
    /// such variables a rule can use.
    fn spare_variables(&self, schemas: &Schemas) -> (Vec<(pattern::TypeId, u32)>, usize) {
        let Some(patterns) = &self.type_atoms else { return (Vec::new(), 0) };
        let conditions = !schemas.shapes(ModeKind::Condition).is_empty();
        let kinds = [ModeKind::Head, ModeKind::ChoiceHead, ModeKind::Condition, ModeKind::Body];
        let shapes = kinds[..if conditions { 4 } else { 2 }].iter().flat_map(|&kind| schemas.shapes(kind));
        let slots = shapes.flat_map(|shape| &shape.sources).map(|source| &source.types);
        let types = slots.clone().flatten().copied().sorted().dedup();
        let literals = match () {
            _ if conditions => self.limits.rule,
            _ if self.choices || self.disjunctions => self.limits.max_head.max(1),
            _ => 1,
        };
        let most = slots.map(|types| types.len()).max().unwrap_or(0) * literals;
        (types.map(|kind| (kind, patterns[usize::from(kind)])).collect(), most)
    }
}

/// No rule has more slots in the literals that can bring a variable.
fn reachable_variables(task: &Task, limits: Limits) -> usize {
    let modes = &task.bias.modes;
    let slots = |mode: &Mode| {
        Placeholder::all(&mode.schema).iter().filter(|one| matches!(one, Placeholder::Variable(_))).count()
    };
    let most = |kinds: &[ModeKind], literals: usize| {
        let recall = |mode: &Mode| mode.recall.filter(|_| mode.kind != ModeKind::Condition).unwrap_or(u32::MAX);
        let widest = modes.iter().filter(|mode| kinds.contains(&mode.kind)).map(|mode| (slots(mode), recall(mode)));
        let take = |(sum, left): (usize, usize), (slots, recall): (usize, u32)| {
            let taken = left.min(recall as usize);
            (sum + slots * taken, left - taken)
        };
        widest.sorted().rev().fold((0, literals), take).0
    };
    let free = if task.flags.strict_types { limits.max_head.max(1) } else { 0 };
    let in_rule = most(&[ModeKind::Body], limits.body)
        + most(&[ModeKind::Condition], limits.rule)
        + most(&[ModeKind::Head, ModeKind::ChoiceHead], free);
    in_rule.max(most(&[ModeKind::WeakBody], limits.weak_body))
}
