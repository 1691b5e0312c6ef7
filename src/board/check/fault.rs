//! One reason why a board is rejected, as data and in words.

use crate::asp::{Rule, Symbol};
use crate::task::Span;
use itertools::Itertools;

/// How many links of a derivation are put into words.
const WORDED_LINKS: usize = 4;

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// An index into the rules under test.
    Rule(usize),
    Background(Span),
    Context,
}

impl Origin {
    pub fn span(self) -> Option<Span> {
        if let Self::Background(span) = self { Some(span) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The instance's body holds, and its head, if it has one, does not.
    Violated,
    /// The body of a weak constraint holds.
    Charged,
    TooFew {
        found: i64,
        least: i64,
    },
    TooMany {
        found: i64,
        most: i64,
    },
    /// No rule has these atoms in its head, in this context.
    Underivable,
    /// No answer set agrees with all of these atoms, even with no constraints and no bounds.
    Inconsistent,
}

/// An atom, and whether it holds.
pub type Premise = (Symbol, bool);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: Cause,
    /// The rule, as written. `None` if no one rule is to blame.
    pub rule: Option<(Origin, Rule)>,
    /// The atoms of the instance's body, or those of the position that are at fault.
    pub instance: Vec<Premise>,
    /// Each derived atom that the instance rests on, with what it follows from.
    pub chain: Vec<(Symbol, Vec<Premise>)>,
    /// The atoms whose cells are at fault, whether they hold or are lacking.
    pub blamed: Vec<Symbol>,
}

fn listed(premises: &[Premise]) -> String {
    premises.iter().map(|(atom, holds)| format!("{}{atom}", if *holds { "" } else { "not " })).join(", ")
}

impl Fault {
    pub(super) fn of_atoms(cause: Cause, instance: Vec<Premise>) -> Self {
        Self {
            cause,
            rule: None,
            blamed: instance.iter().map(|&(atom, _)| atom).collect(),
            instance,
            chain: Vec::new(),
        }
    }

    /// One sentence, which names the rule.
    pub fn headline(&self) -> String {
        let atoms = listed(&self.instance);
        let rule = match &self.rule {
            Some((Origin::Rule(_), rule)) => rule.to_string(),
            Some((Origin::Background(_), rule)) => format!("the background's {rule}"),
            Some((Origin::Context, rule)) => format!("the context's {rule}"),
            None => String::new(),
        };
        match self.cause {
            Cause::Violated => format!("Breaks {rule}"),
            Cause::Charged => format!("Pays for {rule}"),
            Cause::TooFew { found, least } => format!("Too few, {found} of {least}, for {rule}"),
            Cause::TooMany { found, most } => format!("Too many, {found} of at most {most}, for {rule}"),
            Cause::Underivable => format!("None of these rules can derive {atoms}."),
            Cause::Inconsistent if atoms.is_empty() => "The rules have no answer set for this board.".into(),
            Cause::Inconsistent => format!("No answer set has {atoms}."),
        }
    }

    /// The instance, and the way from it back to the board.
    pub fn details(&self) -> Vec<String> {
        let instance =
            (self.rule.is_some() && !self.instance.is_empty()).then(|| format!("at {}", listed(&self.instance)));
        let links = self.chain.iter().filter(|(_, premises)| !premises.is_empty()).take(WORDED_LINKS);
        instance.into_iter().chain(links.map(|(atom, premises)| format!("{atom} from {}", listed(premises)))).collect()
    }
}
