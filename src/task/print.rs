//! A task as one file, which reads back as the same task. Comments are not kept.

use super::{Bias, Example, ExampleKind, Flags, Mode, ModeKind, ModeOptions, Partial, Task};
use itertools::Itertools;
use std::fmt::{Display, Formatter, Result};

impl Display for Task {
    /// Constants are already in place everywhere, so their definitions are left out.
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if self.flags != Flags::default() {
            writeln!(f, "%@ flags {}", self.flags)?;
        }
        self.board_lines.iter().try_for_each(|line| writeln!(f, "%@ {}", line.value))?;
        self.background.iter().try_for_each(|rule| writeln!(f, "{}", rule.value))?;
        self.shown.iter().try_for_each(|predicate| writeln!(f, "#show {predicate}."))?;
        self.examples.iter().try_for_each(|example| self.write_example(f, example))?;
        self.candidates.iter().try_for_each(|rule| writeln!(f, "{} ~ {}", rule.value.length, rule.value.rule))?;
        self.max_penalty.iter().try_for_each(|limit| writeln!(f, "#max_penalty({}).", limit.value))?;
        if !self.bias.programs.is_empty() {
            // The rules in a `#bias` string are read later, and may use them.
            self.constants.iter().try_for_each(|(name, value)| writeln!(f, "#const {name} = {value}."))?;
        }
        self.bias.fmt(f)
    }
}

impl Task {
    fn write_example(&self, f: &mut Formatter<'_>, example: &Example) -> Result {
        let directive = match &example.kind {
            ExampleKind::Positive(_) => "#pos",
            ExampleKind::Negative(_) => "#neg",
            ExampleKind::Ordering(ordering) if ordering.cautious => "#cautious_ordering",
            ExampleKind::Ordering(_) => "#brave_ordering",
        };
        write!(f, "{directive}(")?;
        if example.has_id() {
            f.write_str(&example.name)?;
            example.penalty.iter().try_for_each(|penalty| write!(f, "@{penalty}"))?;
            f.write_str(", ")?;
        }
        match &example.kind {
            ExampleKind::Positive(partial) | ExampleKind::Negative(partial) => self.write_partial(f, partial)?,
            ExampleKind::Ordering(ordering) => {
                let [left, right] = [ordering.left, ordering.right].map(|side| &self.example(side).name);
                write!(f, "{left}, {right}, {}", ordering.relation)?;
            }
        }
        f.write_str(").\n")
    }

    fn write_partial(&self, f: &mut Formatter<'_>, partial: &Partial) -> Result {
        let patterns = partial.excluded_patterns.iter().map(|pattern| pattern as &dyn Display);
        let exclusions = partial.exclusions.iter().map(|atom| atom as &dyn Display).chain(patterns);
        write!(f, "{{{}}}, {{{}}}", partial.inclusions.iter().format(", "), exclusions.format(", "))?;
        match &self.context(partial.context).rules[..] {
            [] => Ok(()),
            rules => write!(f, ", {{ {} }}", rules.iter().map(|rule| &rule.value).format(" ")),
        }
    }
}

impl Display for Bias {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.modes.iter().try_for_each(|mode| writeln!(f, "{mode}"))?;
        self.constants.iter().try_for_each(|typed| writeln!(f, "#constant({}, {}).", typed.value.0, typed.value.1))?;
        self.weights.iter().try_for_each(|weight| writeln!(f, "#weight({}).", weight.value))?;
        let limits = [
            ("#maxv", &self.max_variables),
            ("#minhl", &self.min_head_atoms),
            ("#maxhl", &self.max_head_atoms),
            ("#maxp", &self.max_levels),
        ];
        for (directive, limit) in limits {
            limit.iter().try_for_each(|limit| writeln!(f, "{directive}({}).", limit.value))?;
        }
        if self.single_head_variable.is_some() {
            writeln!(f, "#disallow_multiple_head_variables.")?;
        }
        let quoted = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
        self.programs.iter().try_for_each(|program| writeln!(f, "#bias(\"{}\").", quoted(&program.value)))
    }
}

impl ModeKind {
    pub fn directive(self) -> &'static str {
        match self {
            Self::Head => "#modeh",
            Self::ChoiceHead => "#modeha",
            Self::Body => "#modeb",
            Self::WeakBody => "#modeo",
            Self::Condition => "#modec",
        }
    }
}

impl Display for Mode {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}(", self.kind.directive())?;
        self.recall.iter().try_for_each(|recall| write!(f, "{recall}, "))?;
        write!(f, "{}", self.schema)?;
        let ModeOptions { positive, negative, anti_reflexive, symmetric, non_recursive } = self.options;
        let options = [
            ("positive", positive),
            ("negative", negative),
            ("anti_reflexive", anti_reflexive),
            ("symmetric", symmetric),
            ("non_recursive", non_recursive),
        ];
        if self.options != ModeOptions::default() {
            write!(f, ", ({})", set(options).format(", "))?;
        }
        f.write_str(").")
    }
}

impl Display for Flags {
    /// The words that [`Flags::accept`] takes.
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let numbers = [
            ("-ml", self.max_body_literals),
            ("--max-rule-length", self.max_rule_literals),
            ("--max-wc-length", self.max_weak_literals),
            ("--max-space", self.max_space),
            ("--max-ground", self.max_ground),
        ];
        let switches = [
            ("-nc", self.no_constraints),
            ("-na", self.no_choice_rules),
            ("--strict-types", self.strict_types),
            ("--override-default-sm", self.bias_stands_alone),
        ];
        let numbers = numbers.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value?)));
        write!(f, "{}", numbers.chain(set(switches).map(String::from)).format(" "))
    }
}

fn set<const N: usize>(switches: [(&str, bool); N]) -> impl Iterator<Item = &str> {
    switches.into_iter().filter_map(|(name, on)| on.then_some(name))
}
