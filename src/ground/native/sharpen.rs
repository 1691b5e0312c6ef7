//! Settling the choices that a context leaves no room for, before the space is instantiated.
//!
//! A background often chooses a board, and a context then gives one as facts, or its one example does
//! as inclusions. Only the choice's bounds show that no other atom is possible, and without that every
//! candidate would be instantiated over all boards.

use super::bundle::Bundle;
use super::instances::Roots;
use super::join::{Stop, Tables};
use super::possible::{Fact, Pass};
use super::strata::Layer;
use super::table::Table;
use crate::asp::Symbol;
use crate::ground::{Goal, Head, Request};
use crate::task::Partial;
use itertools::Itertools;

impl Pass<'_> {
    /// The context's tables again, less the choices that no answer set of interest makes. `None` if there are none.
    pub fn sharpened<'f>(
        &self,
        base: &[Table],
        context: &[Table],
        facts: impl Iterator<Item = &'f Fact>,
        request: &Request<'_>,
    ) -> Result<Option<Vec<Table>>, Stop> {
        let planner = self.planner;
        if context.iter().all(|table| (0..table.len()).all(|row| table.is_certain(row))) {
            return Ok(None);
        }
        // What no hypothesis can touch is a program of its own, and what holds in it holds always.
        let fixed = self.bundles.iter().flat_map(|bundle| &bundle.fixed).copied();
        let bundle = Bundle::new(planner, fixed, false);
        let is_fixed = |atom: &&Symbol| {
            let place = atom.as_function().and_then(|(signature, _)| planner.place_of(signature));
            place.is_some_and(|(_, place)| place.layer < Layer::Hypothesis)
        };
        let fixed = |atoms: &[Symbol]| atoms.iter().filter(is_fixed).copied().collect();
        let asked = request.partials.iter().exactly_one().ok().filter(|_| request.narrow).map(|only| Partial {
            inclusions: fixed(&only.inclusions),
            exclusions: fixed(&only.exclusions),
            excluded_patterns: Default::default(),
            context: only.context,
        });
        let (tables, asked) = (Tables([base, context, &[]]), asked.iter().collect_vec());
        let grounding = Pass { bundles: &[&bundle], ..*self }.instances(tables, Roots::Fixed(&asked), true)?;
        let goal = grounding.goals.first().and_then(Goal::literals).unwrap_or_default();
        let Some(narrowed) = grounding.program.assuming(goal) else { return Ok(None) };
        let mut declined: Vec<_> = context.iter().map(|_| Table::default()).collect();
        let mut chosen = grounding.program.per_atom(false);
        grounding
            .program
            .rules
            .iter()
            .filter_map(|rule| if let Head::Choose(atom) = rule.head { Some(atom) } else { None })
            .for_each(|atom| chosen[atom.atom() as usize] = true);
        for &(_, atom) in
            grounding.names.iter().filter(|&&(lit, _)| chosen[lit.atom() as usize] && narrowed.values.holds(!lit))
        {
            let (signature, args) = atom.as_function().expect("an atom is a function");
            let place =
                planner.place_of(signature).map(|(_, place)| place).filter(|place| place.layer == Layer::Context);
            place.into_iter().for_each(|place| _ = declined[place.table as usize].insert(args, false));
        }
        if declined.iter().all(|table| table.len() == 0) {
            return Ok(None);
        }
        self.possible(Layer::Context, [base, &[]], facts, &declined).map(Some)
    }
}
