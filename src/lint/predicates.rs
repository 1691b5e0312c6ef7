//! Predicates that are used but never defined, and facts that look like directives.

use super::{MAX_ALIKE, names_in, narrow, written_rules};
use crate::asp::{Atom, Name, Signature, Symbol};
use crate::space::Placeholder;
use crate::task::{DIRECTIVES, Diagnostic, ModeKind, Part, Span, Task, nearest, statements};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Example,
    Mode,
    /// `--strict-types` makes a predicate of a type.
    Type,
    Rule,
}

/// The first definition and the first use of each predicate.
#[derive(Default)]
struct Census {
    defined: IndexMap<Signature, Span, FxBuildHasher>,
    used: IndexMap<Signature, (Use, Span), FxBuildHasher>,
}

impl Census {
    fn of(task: &Task) -> Self {
        let mut census = Self::default();
        for example in &task.examples {
            let Some(partial) = example.partial() else { continue };
            let atoms = partial.inclusions.iter().chain(&partial.exclusions).filter_map(|atom| atom.as_function());
            let patterns = partial.excluded_patterns.iter().map(Atom::signature);
            census.add_uses(atoms.map(|(predicate, _)| predicate).chain(patterns), Use::Example, example.span);
        }
        for mode in &task.bias.modes {
            let predicates = mode.schema.atom().into_iter().flat_map(Atom::signatures);
            match mode.kind {
                ModeKind::Head | ModeKind::ChoiceHead => census.add_definitions(predicates, mode.span),
                _ => census.add_uses(predicates, Use::Mode, mode.span),
            }
            if task.flags.strict_types {
                let types = Placeholder::all(&mode.schema).into_iter().filter_map(|placeholder| match placeholder {
                    Placeholder::Variable(kind) => Symbol::as_constant(kind),
                    Placeholder::Constant(_) => None,
                });
                census.add_uses(types.map(|name| Signature { negated: false, arity: 1, name }), Use::Type, mode.span);
            }
        }
        for (rule, span) in written_rules(task) {
            census.add_definitions(rule.head.derived().flat_map(Atom::signatures), span);
            rule.each_read(&mut |atom| census.add_uses(atom.signatures(), Use::Rule, span));
        }
        census
    }

    fn add_uses(&mut self, predicates: impl IntoIterator<Item = Signature>, kind: Use, span: Span) {
        predicates.into_iter().for_each(|predicate| _ = self.used.entry(predicate).or_insert((kind, span)));
    }

    fn add_definitions(&mut self, predicates: impl Iterator<Item = Signature>, span: Span) {
        predicates.for_each(|predicate| _ = self.defined.entry(predicate).or_insert(span));
    }

    /// The defined predicate that `predicate` is most likely a slip for.
    fn nearest(&self, predicate: Signature) -> Option<Signature> {
        let alike = || self.defined.keys().copied().filter(|other| other.arity == predicate.arity);
        self.defined.keys().copied().find(|other| other.name == predicate.name).or_else(|| {
            let name = nearest(predicate.name.as_str(), alike().map(|other| other.name.as_str()))?;
            alike().find(|other| other.name.as_str() == name)
        })
    }
}

pub(super) fn check(task: &Task, read: &[Diagnostic]) -> Vec<Diagnostic> {
    let census = Census::of(task);
    let unknown = unread_names(task, read);
    let undefined = census.used.iter().filter(|(predicate, _)| {
        !census.defined.contains_key(*predicate) && !unknown.contains(predicate.name.as_str())
    });
    let undefined = undefined.take(MAX_ALIKE).filter_map(|(&predicate, &(kind, span))| {
        // A rule often reads what only other instances of a problem define; `a1` is no slip for `a2`.
        let stem = |name: Name| name.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
        let near = census.nearest(predicate);
        let near = near.filter(|near| near.name == predicate.name || stem(near.name) != stem(predicate.name));
        let consequence = match kind {
            Use::Example => "so no answer set holds this atom",
            Use::Mode => "so the atoms of this mode are never true",
            Use::Type => "which `--strict-types` adds for each variable of this type",
            Use::Rule => near.filter(|_| predicate.name.as_str().len() > 2).map(|_| "so this atom is never true")?,
        };
        let help = near.map_or_else(
            || "define it in the background or a context, or let a candidate derive it".into(),
            |near| format!("did you mean `{near}`?"),
        );
        let message = format!("nothing defines `{predicate}`, {consequence}");
        Some(Diagnostic::warning(narrow(task, span, predicate.name), message).help(help))
    });
    undefined.chain(missing_hashes(task, &census)).collect()
}

/// The names in statements whose effect is not known: those with errors, and `#bias` that may write rules.
fn unread_names<'a>(task: &'a Task, read: &[Diagnostic]) -> FxHashSet<&'a str> {
    let mut names = FxHashSet::default();
    let errors = read.iter().filter(|found| found.is_error()).filter_map(|error| error.span);
    for (file, errors) in errors.into_group_map_by(|span| span.file) {
        for statement in statements(&task.sources.get(file).text, 0) {
            let span = Span::new(file, statement.range);
            let next = errors.partition_point(|error| error.start < span.start);
            if errors.get(next).is_some_and(|error| error.start < span.end) {
                names.extend(names_in(task, span).map(|(name, _)| name));
            }
        }
    }
    if super::bias::writes_rules(task) {
        let texts = task.bias.programs.iter().map(|program| &program.value);
        names.extend(texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')));
    }
    names
}

/// Facts such as `maxv(3).`, which nothing reads.
fn missing_hashes<'a>(task: &'a Task, census: &'a Census) -> impl Iterator<Item = Diagnostic> + 'a {
    let facts = task.background.iter().filter(|rule| rule.value.body.is_empty());
    let facts = facts.filter_map(|rule| Some((rule.value.head.derived().next()?.signature(), rule.span)));
    let suspects = facts.filter(|(predicate, _)| !census.used.contains_key(predicate) && is_directive(*predicate));
    suspects.take(MAX_ALIKE).map(|(Signature { name, .. }, span)| {
        Diagnostic::warning(narrow(task, span, name), format!("without its `#`, `{name}` is a fact that nothing reads"))
            .help(format!("write `#{name}`"))
    })
}

fn is_directive(Signature { negated, arity, name }: Signature) -> bool {
    let arities = match name.as_str() {
        "disallow_multiple_head_variables" => 0..=0,
        "constant" | "predicate" => 2..=2,
        "brave_ordering" | "cautious_ordering" => 2..=3,
        "pos" | "neg" => return false,
        mode if mode.starts_with("mode") => 1..=3,
        _ => 1..=1,
    };
    let is_named = |&(word, part): &(&str, Part)| part != Part::Background && word[1..] == *name.as_str();
    !negated && arities.contains(&arity) && DIRECTIVES.iter().any(is_named)
}
