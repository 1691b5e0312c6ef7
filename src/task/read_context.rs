//! Reading an example's context, with the files that it includes and the constants that it defines.

use super::read::{MAX_INCLUDE_DEPTH, Parsed, Reader};
use super::{Constants, Context, Diagnostic, FileId, Located, Task};
use crate::asp::{Name, Parser, Rule, Term, Token};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// A context before constants are applied.
#[derive(Default)]
pub(super) struct WrittenContext {
    rules: Vec<Located<Rule>>,
    definitions: IndexMap<Name, Located<Term>>,
    included: Vec<FileId>,
}

impl Reader<'_> {
    pub(super) fn context(&mut self, parser: &mut Parser<'_>) -> Parsed<WrittenContext> {
        parser.expect(Token::OpenBrace, "the context, in `{ }`")?;
        let mut context = WrittenContext::default();
        while !parser.eat(Token::CloseBrace) {
            self.context_statement(parser, &mut context, 0)?;
        }
        Ok(context)
    }

    fn context_statement(&mut self, parser: &mut Parser<'_>, context: &mut WrittenContext, depth: usize) -> Parsed {
        let start = parser.range().start;
        match parser.text() {
            "#const" => {
                parser.advance();
                super::read_directive::definition(parser, self.file, start, &mut context.definitions)?;
            }
            "#include" => {
                parser.advance();
                let file = self.included_file(parser, start, depth == MAX_INCLUDE_DEPTH)?;
                if !context.included.contains(&file) {
                    context.included.push(file);
                    self.context_file(file, context, depth + 1);
                }
            }
            _ if self.program_directive(parser, &mut context.rules)? => {}
            _ => {
                let rule = self.plain_rule(parser)?;
                context.rules.push(self.locate(rule, parser.since(start)));
            }
        }
        Ok(())
    }

    fn context_file(&mut self, file: FileId, context: &mut WrittenContext, depth: usize) {
        let (outer, text) = (std::mem::replace(&mut self.file, file), self.task.sources.get(file).text.clone());
        let mut parser = Parser::new(&text, 0);
        while parser.peek() != Token::End {
            if let Err(error) = self.context_statement(&mut parser, context, depth) {
                let fault = Diagnostic::syntax(file, *error);
                self.diagnostics.extend((!self.diagnostics.contains(&fault)).then_some(fault));
                break;
            }
        }
        self.file = outer;
    }
}

impl WrittenContext {
    /// The context, and, if it defines any, all the constants of its example.
    /// `shared` caches the names that its own must not be: the rest of the task is read only once.
    pub(super) fn resolve(
        mut self,
        task: &Task,
        shared: &mut Option<FxHashSet<Name>>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Context, Option<Constants>) {
        let own = (!self.definitions.is_empty()).then(|| {
            let shared = shared.get_or_insert_with(|| shared_names(task));
            diagnostics.extend(self.definitions.iter().filter(|(name, _)| shared.contains(*name)).map(|(name, at)| {
                Diagnostic::error(at.span, format!("`{name}` is used outside contexts, so one cannot define it"))
                    .help(format!("state it as a fact, such as `{name}({}).`, and read that in the rules", at.value))
            }));
            Constants::resolve(&self.definitions, &task.constants.iter().collect_vec(), diagnostics)
        });
        self.rules.iter_mut().for_each(|rule| own.as_ref().unwrap_or(&task.constants).apply(&mut rule.value));
        (Context { rules: self.rules }, own)
    }
}

/// The constants that the background or the hypothesis space mentions or defines.
fn shared_names(task: &Task) -> FxHashSet<Name> {
    let mut names: FxHashSet<_> = task.constants.iter().map(|(name, _)| name).collect();
    let mut note = |term: &Term| {
        names.extend(term.as_value().and_then(|value| value.as_constant()));
        None
    };
    let written = task.background.iter().chain(&task.bias.metarules).map(|rule| &rule.value);
    written.chain(task.candidates.iter().map(|it| &it.value.rule)).for_each(|rule| _ = rule.rewrite(&mut note));
    task.bias.modes.iter().for_each(|mode| _ = mode.schema.rewrite(&mut note));
    task.bias.constants.iter().for_each(|constant| _ = Term::Value(constant.value.1).rewrite(&mut note));
    names
}
