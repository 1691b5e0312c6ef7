//! Ground programs whose rules may hang on a switch: `any(Σ)`, true when the hypothesis holds a rule of Σ.

mod assume;
mod load;
mod occurrences;
mod slice;
mod well_founded;

pub use assume::Narrowed;
pub use load::Loader;
pub use occurrences::Occurrences;
pub use slice::components;
pub use well_founded::Values;

use crate::asp::Symbol;
use crate::clingo::{Lit, Weighted};
use crate::space::RuleSet;
use smallvec::SmallVec;
use std::sync::Arc;

pub type Lits = SmallVec<[Lit; 4]>;

/// An index into a program's `switches`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Switch(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Constraint,
    Derive(Lit),
    Choose(Lit),
    /// A disjunction of two or more atoms.
    Either(Box<[Lit]>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Body {
    All(Lits),
    /// The weights are positive.
    AtLeast(i32, Box<[Weighted]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroundRule {
    pub head: Head,
    pub body: Body,
    pub switch: Option<Switch>,
}

/// One distinct tuple of the weak constraints. It costs `weight` when `atom` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuple {
    /// `None` if it always holds.
    pub atom: Option<Lit>,
    pub weight: i32,
    pub level: i32,
}

/// Programs made from one another keep their atom and switch numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// Atoms are numbered from 1 to this.
    pub atoms: u32,
    pub rules: Vec<GroundRule>,
    pub switches: Arc<Vec<RuleSet>>,
    /// No rule reads a tuple's atom.
    pub tuples: Vec<Tuple>,
}

/// What makes an answer set accepting for one example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// These literals hold.
    Literals(Vec<Lit>),
    /// This inclusion is false in every answer set, under every hypothesis.
    Underivable(Symbol),
    /// For another reason, no answer set is accepting.
    Hopeless,
}

impl Goal {
    pub fn literals(&self) -> Option<&[Lit]> {
        if let Self::Literals(literals) = self { Some(literals) } else { None }
    }
}

impl Head {
    pub fn atoms(&self) -> &[Lit] {
        match self {
            Self::Constraint => &[],
            Self::Derive(atom) | Self::Choose(atom) => std::slice::from_ref(atom),
            Self::Either(atoms) => atoms,
        }
    }

    /// The head that makes one of `atoms` true.
    pub fn one_of(atoms: impl IntoIterator<Item = Lit>) -> Self {
        let mut atoms: Lits = atoms.into_iter().collect();
        atoms.sort_unstable();
        atoms.dedup();
        match atoms[..] {
            [] => Self::Constraint,
            [atom] => Self::Derive(atom),
            _ => Self::Either(atoms.into_boxed_slice()),
        }
    }
}

impl Tuple {
    /// `None` if `values` makes it false.
    fn given(&self, values: &Values) -> Option<Self> {
        match self.atom.and_then(|atom| values.of(atom)) {
            None => Some(*self),
            Some(holds) => holds.then_some(Self { atom: None, ..*self }),
        }
    }
}

/// `SmallVec` clones item by item, and copying programs is much of conflict analysis.
impl Clone for Body {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::All(literals) => Self::of(literals),
            Self::AtLeast(bound, terms) => Self::AtLeast(*bound, terms.clone()),
        }
    }
}

impl Body {
    pub fn of(literals: &[Lit]) -> Self {
        Self::All(Lits::from_slice(literals))
    }

    /// The weight that its true literals must reach.
    pub fn bound(&self) -> i64 {
        match self {
            Self::All(literals) => literals.len() as i64,
            Self::AtLeast(bound, _) => (*bound).into(),
        }
    }

    #[inline]
    pub fn terms(&self) -> impl Iterator<Item = Weighted> {
        let (plain, weighted): (&[Lit], &[Weighted]) = match self {
            Self::All(literals) => (literals, &[]),
            Self::AtLeast(_, terms) => (&[], terms),
        };
        plain.iter().map(|&lit| Weighted { lit, weight: 1 }).chain(weighted.iter().copied())
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::All(literals) if literals.is_empty())
    }

    pub fn holds(&self, mut is_true: impl FnMut(Lit) -> bool) -> bool {
        match self {
            Self::All(literals) => literals.iter().all(|&lit| is_true(lit)),
            Self::AtLeast(..) => {
                self.terms().filter(|term| is_true(term.lit)).map(|term| i64::from(term.weight)).sum::<i64>()
                    >= self.bound()
            }
        }
    }

    /// This body with the literals that have a `value` taken out. `None` if that makes it false.
    pub fn given(&self, mut value: impl FnMut(Lit) -> Option<bool>) -> Option<Self> {
        if let Self::All(literals) = self {
            let mut open = Lits::new();
            for &lit in literals {
                match value(lit) {
                    None => open.push(lit),
                    Some(true) => {}
                    Some(false) => return None,
                }
            }
            return Some(Self::All(open));
        }
        let (mut bound, mut open) = (self.bound(), Vec::new());
        for term in self.terms() {
            match value(term.lit) {
                None => open.push(term),
                Some(holds) => bound -= i64::from(term.weight) * i64::from(holds),
            }
        }
        let total: i64 = open.iter().map(|term| i64::from(term.weight)).sum();
        (bound <= total).then(|| if bound <= 0 { Self::of(&[]) } else { Self::AtLeast(bound as i32, open.into()) })
    }
}

impl Program {
    pub fn atom(&mut self) -> Lit {
        self.atoms += 1;
        Lit::of_atom(self.atoms)
    }

    /// Adds a rule that is always on.
    pub fn push(&mut self, head: Head, body: Body) {
        self.rules.push(GroundRule { head, body, switch: None });
    }

    /// With equivalence preprocessing, clingo can give such a program a model that is not stable.
    pub fn is_disjunctive(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.head, Head::Either(_)))
    }

    pub fn rules_of(&self, switch: Switch) -> &RuleSet {
        &self.switches[switch.0 as usize]
    }

    /// The same atoms and switches, under other rules.
    pub fn with_rules(&self, rules: Vec<GroundRule>, tuples: Vec<Tuple>) -> Self {
        Self { atoms: self.atoms, rules, switches: self.switches.clone(), tuples }
    }

    /// The rules for the tuples, and all the others.
    pub fn split_costs(&self) -> (Self, Self) {
        let mut is_tuple = self.per_atom(false);
        self.tuples.iter().filter_map(|tuple| tuple.atom).for_each(|atom| is_tuple[atom.atom() as usize] = true);
        let (weak, rest) = self
            .rules
            .iter()
            .cloned()
            .partition(|rule| rule.head.atoms().iter().any(|atom| is_tuple[atom.atom() as usize]));
        (self.with_rules(weak, self.tuples.clone()), self.with_rules(rest, Vec::new()))
    }

    /// A table with an entry for each atom's number.
    pub fn per_atom<T: Clone>(&self, initial: T) -> Vec<T> {
        vec![initial; self.atoms as usize + 1]
    }
}
