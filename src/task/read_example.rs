//! Reading examples and orderings, and tying them to their contexts and to each other.

use super::read::{Parsed, Reader};
use super::read_context::WrittenContext;
use super::*;
use crate::asp::{Atom, MAX_INSTANCES, Parser, Relation, Symbol, SyntaxError, Term, Token};
use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

/// An example before constants are applied and ids looked up.
pub(super) struct WrittenExample {
    id: Option<Located<String>>,
    penalty: Option<u32>,
    content: Content,
    span: Span,
}

enum Content {
    Partial {
        positive: bool,
        inclusions: Vec<Located<Atom>>,
        exclusions: Vec<Located<Atom>>,
        context: Box<WrittenContext>,
    },
    Ordering {
        cautious: bool,
        sides: [Located<String>; 2],
        relation: Relation,
    },
}

impl Reader<'_> {
    /// What follows `#pos` or `#neg`.
    pub(super) fn partial_example(&mut self, parser: &mut Parser<'_>, start: usize, positive: bool) -> Parsed {
        parser.expect(Token::OpenParen, "`(`")?;
        let (mut id, mut penalty) = (None, None);
        if parser.peek() != Token::OpenBrace {
            (id, penalty) = (Some(self.id(parser)?), self.penalty(parser)?);
            parser.expect(Token::Comma, "`,`")?;
        }
        let inclusions = self.atoms(parser, "the inclusions, in `{ }`")?;
        parser.expect(Token::Comma, "`,` and the exclusions")?;
        let exclusions = self.atoms(parser, "the exclusions, in `{ }`")?;
        let context = if parser.eat(Token::Comma) { self.context(parser)?.into() } else { Box::default() };
        parser.expect(Token::CloseParen, "`)` to end the example")?;
        parser.expect(Token::Dot, "`.`")?;
        let content = Content::Partial { positive, inclusions, exclusions, context };
        self.examples.push(WrittenExample { id, penalty, content, span: self.span(parser.since(start)) });
        Ok(())
    }

    /// What follows `#brave_ordering` or `#cautious_ordering`.
    pub(super) fn ordering(&mut self, parser: &mut Parser<'_>, start: usize, cautious: bool) -> Parsed {
        parser.expect(Token::OpenParen, "`(`")?;
        let mut names = vec![self.id(parser)?];
        let penalty = self.penalty(parser)?;
        let mut relation = None;
        while relation.is_none() && parser.eat(Token::Comma) {
            relation = parser.relation();
            if relation.is_none() {
                names.push(self.id(parser)?);
            }
        }
        parser.expect(Token::CloseParen, "`,` or `)`")?;
        parser.expect(Token::Dot, "`.`")?;
        let id = (names.len() == 3 || penalty.is_some()).then(|| names.remove(0));
        let sides = names.try_into().map_err(|_| {
            SyntaxError::new(parser.since(start), "an ordering compares exactly two examples")
                .help("write `(id, better, worse)`; the id may have `@penalty`, and an operator may follow")
        })?;
        let content = Content::Ordering { cautious, sides, relation: relation.unwrap_or(Relation::Less) };
        self.examples.push(WrittenExample { id, penalty, content, span: self.span(parser.since(start)) });
        Ok(())
    }

    fn id(&self, parser: &mut Parser<'_>) -> Parsed<Located<String>> {
        let start = parser.range().start;
        let id = parser.term()?.to_string();
        Ok(self.locate(id, parser.since(start)))
    }

    fn penalty(&self, parser: &mut Parser<'_>) -> Parsed<Option<u32>> {
        if !parser.eat(Token::At) {
            return Ok(None);
        }
        let penalty = parser.number(false).map_err(|error| error.help("a penalty is a whole number, as in `e1@5`"))?;
        Ok(Some(penalty as u32))
    }

    fn atoms(&self, parser: &mut Parser<'_>, what: &str) -> Parsed<Vec<Located<Atom>>> {
        parser.expect(Token::OpenBrace, what)?;
        let mut atoms = Vec::new();
        while parser.peek() != Token::CloseBrace {
            let start = parser.range().start;
            parser.saw_predicate_variable = false;
            let atom = parser.atom()?;
            if parser.saw_predicate_variable {
                return Err(SyntaxError::new(parser.since(start), "a predicate's name begins with a small letter"));
            }
            atoms.push(self.locate(atom, parser.since(start)));
            if !parser.eat(Token::Comma) {
                break;
            }
        }
        if parser.peek() == Token::Dot {
            return Err(parser
                .unexpected("`,` or `}`")
                .help("inclusions and exclusions are separated by commas; the context comes third"));
        }
        parser.expect(Token::CloseBrace, "`,` or `}`")?;
        Ok(atoms)
    }
}

pub(super) fn resolve_examples(task: &mut Task, mut written: Vec<WrittenExample>, diagnostics: &mut Vec<Diagnostic>) {
    drop_dangling_orderings(task, &mut written, diagnostics);
    let ids: FxHashMap<String, ExampleId> = (written.iter().zip(0..))
        .filter(|(example, _)| matches!(example.content, Content::Partial { .. }))
        .filter_map(|(example, index)| Some((example.id.as_ref()?.value.clone(), ExampleId(index))))
        .collect();
    let (mut contexts, mut shared_names) = (HashTable::new(), None);
    let mut counts = FxHashMap::<&str, u32>::default();
    for WrittenExample { id, penalty, content, span } in written {
        let (word, kind) = match content {
            Content::Ordering { cautious, sides, relation } => {
                let [left, right] = sides.map(|side| ids[&side.value]);
                ("ordering", ExampleKind::Ordering(Ordering { cautious, left, relation, right }))
            }
            Content::Partial { positive, inclusions, exclusions, context } => {
                let (context, own) = context.resolve(task, &mut shared_names, diagnostics);
                let mut partial = Partial::open(intern_context(task, &mut contexts, context));
                let constants = own.as_ref().unwrap_or(&task.constants);
                partial.inclusions = ground_atoms(inclusions, None, constants, diagnostics);
                partial.exclusions =
                    ground_atoms(exclusions, Some(&mut partial.excluded_patterns), constants, diagnostics);
                if positive { ("pos", ExampleKind::Positive(partial)) } else { ("neg", ExampleKind::Negative(partial)) }
            }
        };
        let count = counts.entry(word).or_default();
        *count += 1;
        let name = id.map_or_else(|| format!("{word}#{count}"), |id| id.value);
        task.examples.push(Example { name, penalty, kind, span });
    }
}

/// Reports repeated ids, and drops each ordering that does not name two `#pos` examples.
fn drop_dangling_orderings(task: &Task, written: &mut Vec<WrittenExample>, diagnostics: &mut Vec<Diagnostic>) {
    // For each id: how many examples have it, and whether the first is positive.
    let mut known = FxHashMap::<String, (u32, bool)>::default();
    for example in written.iter() {
        if let (Some(id), Content::Partial { positive, .. }) = (&example.id, &example.content) {
            let (count, _) = known.entry(id.value.clone()).or_insert((0, *positive));
            *count += 1;
            if *count == 2 {
                let message = format!("another example is also called `{}`", id.value);
                diagnostics
                    .push(Diagnostic::warning(id.span, message).help("both count; rename one to tell them apart"));
            }
        }
    }
    let mut suggestions_left = 20;
    let mut fault = |Located { value: name, span }: &Located<String>| {
        let (problem, help): (String, String) = match known.get(name) {
            Some((1, true)) => return None,
            Some((1, false)) => {
                (format!("`{name}` is a `#neg` example"), "an ordering compares `#pos` examples".into())
            }
            Some(_) => (format!("several examples are called `{name}`"), "rename all but the one that is meant".into()),
            None => {
                suggestions_left -= 1;
                let near = (suggestions_left > 0).then(|| nearest(name, known.keys().map(String::as_str))).flatten();
                let help =
                    near.map_or("give a `#pos` example this id".into(), |near| format!("did you mean `{near}`?"));
                (format!("no example is called `{}`", task.sources.text(*span)), help)
            }
        };
        Some(Diagnostic::error(*span, problem).help(help))
    };
    written.retain(|example| {
        let before = diagnostics.len();
        if let Content::Ordering { sides, .. } = &example.content {
            diagnostics.extend(sides.iter().filter_map(&mut fault));
        }
        diagnostics.len() == before
    });
}

fn intern_context(task: &mut Task, known: &mut HashTable<(u64, ContextId)>, context: Context) -> ContextId {
    let mut hasher = FxHasher::default();
    context.rules.iter().for_each(|rule| rule.value.hash(&mut hasher));
    let hash = hasher.finish();
    let same = |&(_, id): &(u64, ContextId)| {
        task.context(id).rules.iter().map(|rule| &rule.value).eq(context.rules.iter().map(|rule| &rule.value))
    };
    if let Some(&(_, id)) = known.find(hash, same) {
        return id;
    }
    let id = ContextId(task.contexts.len() as u32);
    task.contexts.push(context);
    known.insert_unique(hash, (hash, id), |&(hash, _)| hash);
    id
}

/// The ground atoms that `atoms` stand for. Those with a `_` go to `patterns`, if allowed.
fn ground_atoms(
    atoms: Vec<Located<Atom>>,
    mut patterns: Option<&mut Vec<Atom>>,
    constants: &Constants,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Symbol> {
    let mut ground = Vec::with_capacity(atoms.len());
    for Located { value: mut atom, span } in atoms {
        if !constants.is_empty() {
            atom = atom.rewrite(&mut |term| constants.replacement(term));
        }
        if let Some(value) = atom.term().as_value() {
            ground.push(value);
            continue;
        }
        let mut report = |problem: String, help| diagnostics.push(Diagnostic::error(span, problem).help(help));
        let Some(instances) = atom.term().instances().filter(|all| all.len() + ground.len() <= MAX_INSTANCES) else {
            report(
                format!("this example names more than {MAX_INSTANCES} atoms"),
                "derive one atom from them in the background",
            );
            continue;
        };
        for instance in instances {
            let arithmetic =
                |term: &Term| matches!(term, Term::Binary(..) | Term::Interval(_)) && term.evaluate().is_none();
            if let Some(value) = instance.evaluate() {
                ground.push(value);
                continue;
            } else if instance.any(&|term| matches!(term, Term::Variable(_))) {
                report(
                    format!("`{atom}` has a variable"),
                    "the atoms of an example are ground; in an exclusion, `_` matches anything",
                );
            } else if instance.any(&arithmetic) || !instance.any(&|term| *term == Term::Anonymous) {
                report(
                    format!("the arithmetic in `{atom}` is undefined"),
                    "use numbers, or define the name with `#const`",
                );
            } else if let Some(patterns) = &mut patterns {
                patterns.extend(Atom::new(instance));
                continue;
            } else {
                report(
                    "an inclusion cannot have `_`".into(),
                    "name the atom, or derive a new one from it in the background",
                );
            }
            break;
        }
    }
    ground
}
