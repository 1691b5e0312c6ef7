//! ILASP's bias flags, from the command line or a `%@ flags` line, and our own limits.

/// A limit that is `None` has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    /// `-ml`
    pub max_body_literals: Option<u32>,
    /// `--max-rule-length`
    pub max_rule_literals: Option<u32>,
    /// `--max-wc-length`
    pub max_weak_literals: Option<u32>,
    /// `-nc`
    pub no_constraints: bool,
    /// `-na`
    pub no_choice_rules: bool,
    pub strict_types: bool,
    /// `--override-default-sm`
    pub bias_stands_alone: bool,
    /// `--max-space`
    pub max_space: Option<u32>,
    /// `--max-ground`
    pub max_ground: Option<u32>,
    /// Lets a cancellation stop clingo's grounder inside a join, which slows it. It is for a process
    /// that goes on afterwards: until one grounding ends, no other can start.
    pub stoppable: bool,
}

impl Flags {
    /// Takes one word, such as `-ml=4`. `Ok(false)`: it is no bias flag.
    pub fn accept(&mut self, word: &str) -> Result<bool, String> {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let number = || value.parse().map(Some).map_err(|_| format!("`{name}` needs a number, as in `{name}=4`"));
        match (name, word) {
            ("-ml", _) => self.max_body_literals = number()?,
            ("--max-rule-length", _) => self.max_rule_literals = number()?,
            ("--max-wc-length", _) => self.max_weak_literals = number()?,
            ("--max-space", _) => self.max_space = number()?,
            ("--max-ground", _) => self.max_ground = number()?,
            (_, "-nc" | "--no-constraints") => self.no_constraints = true,
            (_, "-na" | "--no-aggregates") => self.no_choice_rules = true,
            (_, "--strict-types") => self.strict_types = true,
            (_, "--override-default-sm") => self.bias_stands_alone = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// These flags, with `fallback`'s where they say nothing.
    pub fn or(&self, fallback: &Self) -> Self {
        Self {
            max_body_literals: self.max_body_literals.or(fallback.max_body_literals),
            max_rule_literals: self.max_rule_literals.or(fallback.max_rule_literals),
            max_weak_literals: self.max_weak_literals.or(fallback.max_weak_literals),
            no_constraints: self.no_constraints || fallback.no_constraints,
            no_choice_rules: self.no_choice_rules || fallback.no_choice_rules,
            strict_types: self.strict_types || fallback.strict_types,
            bias_stands_alone: self.bias_stands_alone || fallback.bias_stands_alone,
            max_space: self.max_space.or(fallback.max_space),
            max_ground: self.max_ground.or(fallback.max_ground),
            stoppable: self.stoppable || fallback.stoppable,
        }
    }

    /// The most rules in a hypothesis space.
    pub fn space_limit(&self) -> usize {
        self.max_space.unwrap_or(10_000_000) as usize
    }

    /// The most atoms, and the most rules, in one ground program.
    pub fn ground_limit(&self) -> usize {
        self.max_ground.unwrap_or(3_000_000) as usize
    }
}
