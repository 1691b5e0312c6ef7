//! Whether the examples settle the result: its ties, its rivals, and the examples that it can do without.

mod question;

pub use question::{Question, Rivalry};

use super::conflict::Narrowing;
use super::inquiry::{Activity, Inquiry, in_time};
use super::why_this::Purpose;
use crate::Error;
use crate::learner::{Hypothesis, Optima, Query};
use crate::task::ExampleId;

/// The most optima that are listed.
pub const MAX_TIES: usize = 20;

/// What is known of a result. A part is `None` if the time ran out before it.
#[derive(Clone, Debug, Default)]
pub struct Review {
    pub purposes: Option<Vec<Purpose>>,
    /// The result comes first.
    pub optima: Option<Optima>,
    pub rivalry: Option<Rivalry>,
    /// Without all of these together, there is still no further optimum. It is also `None` if there
    /// are too many optima to list.
    pub idle: Option<Vec<ExampleId>>,
}

impl Review {
    /// Whether the time sufficed.
    pub fn is_complete(&self) -> bool {
        self.rivalry.is_some() && (self.idle.is_some() || self.optima.as_ref().is_some_and(|optima| !optima.complete))
    }
}

impl Inquiry<'_> {
    /// Everything about an optimum. `on_part` sees the review each time that it grows.
    pub fn review(&mut self, result: &Hypothesis, on_part: &mut dyn FnMut(&Review)) -> Result<Review, Error> {
        let mut review = Review { purposes: in_time(self.purposes(result))?, ..Review::default() };
        on_part(&review);
        review.optima = in_time(self.optima(result))?;
        let Some(optima) = review.optima.clone() else { return Ok(review) };
        on_part(&review);
        review.rivalry = in_time(self.rivalry(&optima))?;
        on_part(&review);
        if optima.complete {
            review.idle = in_time(self.idle_examples(&optima.hypotheses))?;
        }
        Ok(review)
    }

    pub fn optima(&mut self, result: &Hypothesis) -> Result<Optima, Error> {
        self.step(Activity::ListingTies)?;
        self.learner.optima(&self.query, result.clone(), MAX_TIES)
    }

    /// The examples that matter are a conflict for the query "something else, that is no dearer".
    fn idle_examples(&mut self, optima: &[Hypothesis]) -> Result<Vec<ExampleId>, Error> {
        let query = Query { listed: optima.to_vec(), max_score: Some(optima[0].score), ..self.query.clone() };
        let mut narrowing = Narrowing::new(self, query);
        narrowing.make_minimal(self)?;
        let mut matters = vec![false; self.task.examples.len()];
        let paid = optima.iter().flat_map(|optimum| &optimum.uncovered);
        for &id in narrowing.conflict.examples.iter().chain(paid) {
            matters[id.index()] = true;
            if let crate::task::ExampleKind::Ordering(ordering) = &self.task.example(id).kind {
                (matters[ordering.left.index()], matters[ordering.right.index()]) = (true, true);
            }
        }
        Ok(self.task.example_ids().filter(|id| !matters[id.index()]).collect())
    }
}
