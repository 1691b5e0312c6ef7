//! Whether a body is the least of its spellings, and which renamings leave it as it is.

use super::pattern::{Args, Instance};
use super::schema::Schemas;
use crate::Error;
use crate::space::budget::Budget;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// `None` if another order of the literals, with the variables numbered afresh, spells `body` less.
/// Otherwise its symmetries, but for the identity: each gives the new number of every variable.
pub(super) fn symmetries_if_least(
    body: &[Instance],
    schemas: &Schemas,
    budget: &Budget<'_>,
) -> Result<Option<Vec<Args>>, Error> {
    let commutes = |literal: &Instance| schemas.pattern(literal.pattern).commutes;
    if !body.windows(2).any(|pair| alike(&pair[0], &pair[1])) && !body.iter().any(commutes) {
        return Ok(Some(Vec::new()));
    }
    let mut search = Respelling { body, schemas, budget, placed: SmallVec::new(), order: Args::new(), found: vec![] };
    Ok(search.stays_least()?.then_some(search.found))
}

fn alike(a: &Instance, b: &Instance) -> bool {
    (a.pattern, a.negated) == (b.pattern, b.negated)
}

struct Respelling<'a> {
    body: &'a [Instance],
    schemas: &'a Schemas,
    budget: &'a Budget<'a>,
    /// The literals that spell the same as the start of the body.
    placed: SmallVec<[usize; 8]>,
    /// Their variables, as they first occur.
    order: Args,
    found: Vec<Args>,
}

impl Respelling<'_> {
    fn stays_least(&mut self) -> Result<bool, Error> {
        let Some(target) = self.body.get(self.placed.len()) else {
            if !self.order.is_sorted() {
                self.budget.step()?;
                self.found.push(self.order.clone());
            }
            return Ok(true);
        };
        let known = self.order.len();
        let turns = 1 + usize::from(self.schemas.pattern(target.pattern).commutes);
        for (index, literal) in self.body.iter().enumerate().filter(|(_, literal)| alike(literal, target)) {
            if self.placed.contains(&index) {
                continue;
            }
            for turn in 0..turns {
                let renamed = (0..literal.args.len()).map(|slot| self.number(literal.args[slot ^ turn]));
                match renamed.cmp(target.args.iter().copied()) {
                    Ordering::Less => return Ok(false),
                    Ordering::Greater => {}
                    Ordering::Equal => {
                        self.placed.push(index);
                        if !self.stays_least()? {
                            return Ok(false);
                        }
                        self.placed.pop();
                    }
                }
                self.order.truncate(known);
            }
        }
        Ok(true)
    }

    fn number(&mut self, variable: u8) -> u8 {
        let known = self.order.iter().position(|&seen| seen == variable);
        known.unwrap_or_else(|| {
            self.order.push(variable);
            self.order.len() - 1
        }) as u8
    }
}
