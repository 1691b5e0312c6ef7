//! The sizes at which the learner changes tack. None of them can change a score.

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The fewest rules that are worth a horizon of their own.
    pub first_stage: usize,
    /// From this many rules on, analysis costs so much more than checking that each core is found a counterexample.
    pub large_space: usize,
    /// A positive example's program up to this size costs the search less than further iterations would.
    pub small_program: usize,
    /// How often an example gets clauses before it gets a program.
    pub clause_failures: u32,
    /// The first turn of each search method. A search that outlasts it is hard.
    pub first_conflicts: u64,
    pub first_updates: u64,
}

impl Tuning {
    pub const MEASURED: Self = Self {
        first_stage: 100,
        large_space: 10_000,
        small_program: 2_000,
        clause_failures: 2,
        first_conflicts: 1_000,
        first_updates: 100_000_000,
    };

    /// Takes on tasks of a few rules the routes that only large ones would, so that brute force can judge them.
    pub const EAGER: Self = Self {
        first_stage: 1,
        large_space: 6,
        small_program: 0,
        clause_failures: 1,
        first_conflicts: 0,
        first_updates: 200,
    };
}
