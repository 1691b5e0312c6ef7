//! Answers to why: no solution, this rule, not that rule; and what to ask next.
