//! Ground programs as one shared circuit, where they have no cycle.
//!
//! An atom on no cycle is a gate: a disjunction of conjunctions. Examples that begin or end alike have
//! equal gates, and share them, along with all that the solver learns about them.

use crate::clingo::{Backend, Lit};
use crate::ground::{Body, GroundRule, Head, Lits, Loader, Program, Switch, components};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::sync::Arc;

/// Conjunctions. They are sorted, and so is each.
type Bodies = Arc<[Lits]>;

#[derive(Default)]
pub struct Gates {
    /// Whether a gate is a free atom, tied to its inputs only in the direction that a constraint needs
    /// (Plaisted and Greenbaum). That makes long proofs much quicker, but leaves more to decide in a model.
    lean: bool,
    shared: FxHashMap<Bodies, Lit>,
    /// For a true gate, the bodies of which one holds; for a false one, those that all fail.
    /// An entry goes once the solver has been told.
    untold: FxHashMap<Lit, Bodies>,
    forbidden: FxHashSet<Lits>,
}

fn normal(mut body: Lits) -> Lits {
    body.sort_unstable();
    body.dedup();
    body
}

fn bodies(all: impl IntoIterator<Item = Lits>) -> Bodies {
    all.into_iter().map(normal).sorted_unstable().dedup().collect()
}

/// An atom that is derived from each of `all`.
fn derived(backend: &mut Backend<'_>, all: &[Lits]) -> Lit {
    let gate = backend.atom();
    if all.len() > 2 && all.iter().all(|body| body.len() == 1) {
        // One long body is far smaller, once completed, than a rule for each literal.
        let none = backend.atom();
        backend.rule(&[none], &all.iter().map(|body| !body[0]).collect_vec());
        backend.rule(&[gate], &[!none]);
    } else {
        all.iter().for_each(|body| backend.rule(&[gate], body));
    }
    gate
}

impl Gates {
    pub fn new(lean: bool) -> Self {
        Self { lean, ..Self::default() }
    }

    /// A literal that stands for the truth of some body. Rules may read it only once it is exact.
    pub fn any(&mut self, backend: &mut Backend<'_>, all: impl IntoIterator<Item = Lits>) -> Lit {
        let all = bodies(all);
        if let [body] = &all[..]
            && let [only] = body[..]
        {
            return only;
        }
        self.shared.get(&all).copied().unwrap_or_else(|| {
            let gate = if self.lean { self.between(backend, all.clone(), all.clone()) } else { derived(backend, &all) };
            self.shared.insert(all, gate);
            gate
        })
    }

    /// An atom that is true if a `forcing` body holds, and only if an `allowing` one does.
    fn between(&mut self, backend: &mut Backend<'_>, forcing: Bodies, allowing: Bodies) -> Lit {
        let gate = backend.free_atom();
        self.untold.extend([(gate, allowing), (!gate, forcing)]);
        gate
    }

    /// Rules out that all of `body` holds.
    pub fn forbid(&mut self, backend: &mut Backend<'_>, body: impl IntoIterator<Item = Lit>) {
        let body = normal(body.into_iter().collect());
        if self.forbidden.insert(body.clone()) {
            backend.rule(&[], &body);
            self.justify(backend, body.iter().map(|&lit| !lit));
        }
    }

    /// Makes each of `lits` say just what its gate computes.
    fn exact(&mut self, backend: &mut Backend<'_>, lits: impl IntoIterator<Item = Lit>) {
        lits.into_iter().for_each(|lit| self.justify(backend, [lit, !lit]));
    }

    /// Lets each of these literals hold only if its gate's inputs bear it out.
    pub fn justify(&mut self, backend: &mut Backend<'_>, lits: impl IntoIterator<Item = Lit>) {
        let mut agenda = lits.into_iter().filter(|lit| self.untold.contains_key(lit)).collect_vec();
        while let Some(lit) = agenda.pop() {
            let Some(all) = self.untold.remove(&lit) else { continue };
            let conflicts: Vec<Lits> = match &all[..] {
                _ if !lit.is_positive() => all.to_vec(),
                [first, ..] if first.is_empty() => Vec::new(),
                [only] => only.iter().map(|&input| Lits::from_slice(&[!input])).collect(),
                _ => vec![self.factors(backend, &all).into_iter().map(|factor| !factor).collect()],
            };
            for mut conflict in conflicts {
                agenda.extend(conflict.iter().map(|&input| !input));
                conflict.push(lit);
                backend.rule(&[], &conflict);
            }
        }
    }

    /// Literals of which one holds when one of `all` does. Bodies are grouped by their most common
    /// literal, so that one step rules out the whole group when that is false.
    fn factors(&mut self, backend: &mut Backend<'_>, all: &[Lits]) -> Vec<Lit> {
        let mut uses = FxHashMap::<Lit, u32>::default();
        all.iter().flatten().for_each(|&lit| *uses.entry(lit).or_default() += 1);
        let commonest = |body: &Lits| body.iter().copied().max_by_key(|lit| (uses[lit], Reverse(lit.atom())));
        let keyed = all.iter().map(|body| (commonest(body), body)).sorted_unstable().collect_vec();
        let factor = |group: &[(Option<Lit>, &Lits)]| {
            let members = || group.iter().map(|&(_, body)| body);
            let in_all = |lit: &Lit| members().all(|body| body.binary_search(lit).is_ok());
            let mut common: Lits = group[0].1.iter().copied().filter(in_all).collect();
            if members().all(|body| body.len() > common.len()) {
                let rest = |body: &Lits| body.iter().copied().filter(|lit| !common.contains(lit)).collect();
                common.push(self.any(backend, members().map(rest)));
            }
            self.any(backend, [common])
        };
        keyed.chunk_by(|a, b| a.0 == b.0).map(factor).collect()
    }

    /// Loads `program`, with `switch` giving each switch's literal. Where there is a `guard` and it is
    /// false, the copy forbids nothing.
    pub fn embed(
        &mut self,
        backend: &mut Backend<'_>,
        program: &Program,
        guard: Option<Lit>,
        switch: impl Fn(Switch) -> Lit,
    ) -> Loader {
        let (mut loader, definitions) = (Loader::new(program), program.definitions());
        let component = components(program.atoms, program.rules.iter(), |_| true);
        let inputs = |loader: &mut Loader, backend: &mut Backend<'_>, rule: &GroundRule| -> Lits {
            rule.body.terms().map(|term| loader.lit(backend, term.lit)).chain(rule.switch.map(&switch)).collect()
        };
        let is_choice = |rule: &GroundRule| matches!(rule.head, Head::Choose(_));
        let mut is_gate = program.per_atom(false);
        let defined = (1..=program.atoms).filter(|&atom| !definitions.of(atom).is_empty());
        for atom in defined.sorted_by_key(|&atom| Reverse(component[atom as usize])) {
            let rules = || definitions.of(atom).iter().map(|&index| &program.rules[index as usize]);
            is_gate[atom as usize] = rules().all(|rule| {
                let is_lower = |lit: &Lit| component[lit.atom() as usize] != component[atom as usize];
                (matches!(rule.head, Head::Derive(_)) || self.lean && is_choice(rule))
                    && matches!(&rule.body, Body::All(all) if all.iter().all(is_lower))
            });
            if is_gate[atom as usize] {
                let all = rules().map(|rule| inputs(&mut loader, backend, rule)).collect_vec();
                let gate = if rules().any(is_choice) {
                    let forcing = rules().zip(&all).filter(|(rule, _)| !is_choice(rule));
                    self.between(backend, bodies(forcing.map(|(_, body)| body.clone())), bodies(all))
                } else {
                    self.any(backend, all)
                };
                loader.bind(Lit::of_atom(atom), gate);
            }
        }
        for rule in program.rules.iter().filter(|rule| !rule.head.atoms().iter().any(|a| is_gate[a.atom() as usize])) {
            let read = inputs(&mut loader, backend, rule);
            if let (Head::Constraint, Body::All(_)) = (&rule.head, &rule.body) {
                self.forbid(backend, read.into_iter().chain(guard));
            } else {
                self.exact(backend, read);
                loader.add(backend, rule, rule.switch.map(&switch).into_iter().chain(guard));
            }
        }
        self.exact(backend, program.tuples.iter().filter_map(|tuple| loader.loaded(tuple.atom?)));
        loader
    }
}
