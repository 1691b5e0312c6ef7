//! Coverage constraints as one ground program in a solver, whose answer sets are hypotheses.

use super::counter::Counter;
use super::gates::Gates;
use super::shortlist::{SetId, Shortlist};
use crate::clingo::{Backend, Lit, Weighted};
use crate::ground::{Lits, Loader};
use crate::learner::{Clause, Constraint, Formula, ProgramConstraint, ProgramKind};
use crate::space::RuleSet;
use crate::task::{ExampleId, Task};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// That the hypothesis covers an example.
pub struct Claim {
    pub lit: Lit,
    penalty: Option<u32>,
}

/// What the solver's atoms stand for.
#[derive(Default)]
pub struct Encoding {
    /// For each shortlisted rule, whether the hypothesis holds it.
    pub rules: Vec<Lit>,
    /// For each example that has a constraint, and that a hypothesis may come not to cover.
    pub claims: IndexMap<ExampleId, Claim>,
    /// Whether any example may be removed later, so that even one without a penalty has a claim.
    revocable: bool,
    /// The claims of removed examples that the solver has yet to give up.
    revoked: Vec<Lit>,
    /// What giving up claims has added to the counter.
    forfeit: u64,
    pub gates: Gates,
    /// Lengths and penalties, for the ascent.
    pub counter: Counter,
    sets: Vec<Option<Lit>>,
    embedded: FxHashMap<ExampleId, Loader>,
}

impl Encoding {
    pub fn new(gates: Gates, revocable: bool) -> Self {
        Self { gates, revocable, ..Self::default() }
    }

    /// The claims that no penalty can buy off. They are left to be assumed.
    pub fn required(&self) -> impl Iterator<Item = Lit> {
        self.claims.values().filter(|claim| claim.penalty.is_none()).map(|claim| claim.lit)
    }

    /// Makes ready for another shortlist, which begins with the same rules but numbers its sets afresh.
    pub fn forget_sets(&mut self) {
        self.sets.clear();
    }

    /// Takes the examples to their new ids.
    pub fn renumber(&mut self, moved: impl Fn(ExampleId) -> Option<ExampleId>) {
        for (id, claim) in std::mem::take(&mut self.claims) {
            match moved(id) {
                Some(id) => _ = self.claims.insert(id, claim),
                None => {
                    self.revoked.push(claim.lit);
                    self.forfeit += u64::from(claim.penalty.unwrap_or(0));
                }
            }
        }
        self.embedded = self.embedded.drain().filter_map(|(id, loader)| Some((moved(id)?, loader))).collect();
    }

    fn any(&mut self, backend: &mut Backend<'_>, shortlist: &Shortlist, set: &RuleSet) -> Lit {
        let id @ SetId(index) = shortlist.id(set);
        self.sets.resize(shortlist.set_count(), None);
        *self.sets[index as usize].get_or_insert_with(|| {
            self.gates.any(backend, shortlist.members(id).map(|position| Lits::from_slice(&[self.rules[position]])))
        })
    }

    /// The conjunction that holds when `clause` does not.
    pub fn breach(&mut self, backend: &mut Backend<'_>, shortlist: &Shortlist, clause: &Clause) -> Vec<Lit> {
        let mut body: Vec<_> =
            shortlist.members(shortlist.id(&clause.wanted)).map(|position| !self.rules[position]).collect();
        body.extend(clause.unwanted.iter().map(|set| self.any(backend, shortlist, set)));
        body
    }

    /// The assumption that the score is `most` or less. `None` if that would take too many gates.
    pub fn within(&mut self, backend: &mut Backend<'_>, most: u64) -> Option<Lit> {
        self.revoked.drain(..).for_each(|claim| backend.rule(&[], &[claim]));
        let within = !self.counter.exceeds(backend, &mut self.gates, most + self.forfeit)?;
        self.gates.justify(backend, [within]);
        Some(within)
    }

    /// The least score above `score` that a hypothesis may have.
    pub fn after(&self, score: u64) -> u64 {
        self.counter.after(score + self.forfeit) - self.forfeit
    }

    fn claim(&mut self, backend: &mut Backend<'_>, task: &Task, example: ExampleId) -> Option<Lit> {
        let penalty = task.example(example).penalty;
        let new = || {
            let lit = backend.free_atom();
            if let Some(penalty) = penalty {
                backend.minimize(0, &[Weighted { lit: !lit, weight: penalty as i32 }]);
                self.counter.add(!lit, penalty);
            }
            Claim { lit, penalty }
        };
        (penalty.is_some() || self.revocable).then(|| self.claims.entry(example).or_insert_with(new).lit)
    }

    pub fn add(&mut self, backend: &mut Backend<'_>, task: &Task, shortlist: &Shortlist, constraint: &Constraint) {
        let claim = self.claim(backend, task, constraint.example);
        let breach = match &constraint.formula {
            Formula::Clause(clause) => Some(self.breach(backend, shortlist, clause)),
            Formula::Program(ProgramConstraint { kind: ProgramKind::Apart(positive), fragment, .. }) => {
                let accepting = self.embedded[positive].assumptions(&fragment.forbidden);
                accepting.map(|body| body.into_iter().chain(self.claim(backend, task, *positive)).collect())
            }
            Formula::Program(ProgramConstraint { kind, fragment, .. }) => {
                let mut differences = BTreeMap::new();
                for (part, sign) in fragment.parts.iter().zip([1, -1]) {
                    let mut switches = FxHashMap::default();
                    for switch in part.rules.iter().filter_map(|rule| rule.switch) {
                        switches.entry(switch).or_insert_with(|| self.any(backend, shortlist, part.rules_of(switch)));
                    }
                    let loader = self.gates.embed(backend, part, claim, |switch| switches[&switch]);
                    loader.add_costs(part, sign, &mut differences);
                    if *kind == ProgramKind::Accepted {
                        self.embedded.insert(constraint.example, loader);
                    }
                }
                fragment.order.map(|relation| {
                    let mut body = vec![!backend.compare(&differences, relation)];
                    fragment.unless.iter().for_each(|clause| body.extend(self.breach(backend, shortlist, clause)));
                    body
                })
            }
        };
        if let Some(body) = breach {
            self.gates.forbid(backend, body.into_iter().chain(claim));
        }
    }
}
