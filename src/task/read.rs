//! Reading files into a [`Task`]. An error costs only its own statement.

use super::read_example::{WrittenExample, resolve_examples};
use super::*;
use crate::asp::{Name, Parser, Symbol, SyntaxError, Term, Token};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub const MAX_INCLUDE_DEPTH: usize = 32;

/// Past this many errors a file is surely not a task, and reading it stops.
const MAX_ERRORS: usize = 200;

/// What the caller says over the files' own word.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub flags: Flags,
    /// Values that replace `#const` definitions.
    pub constants: Vec<(Name, Symbol)>,
}

pub struct Reading {
    /// Every statement that could be read. Do not learn from it if there are errors.
    pub task: Task,
    /// In the order of their positions.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads `sources` as one task. Included files come from disk.
pub fn read(sources: Vec<Source>, settings: &Settings) -> Reading {
    read_with(sources, settings, &Source::load)
}

/// Like [`read`], with `load` giving the included files.
pub fn read_with(sources: Vec<Source>, settings: &Settings, load: &dyn Fn(&Path) -> io::Result<Source>) -> Reading {
    let mut reader = Reader::new(Task::default(), load);
    let files: Vec<_> = sources.into_iter().map(|source| reader.task.sources.add(source)).collect();
    reader.loaded.extend(files.iter().map(|&file| (identity(&reader.task.sources.get(file).path), file)));
    reader.read.extend(&files);
    files.into_iter().for_each(|file| reader.read_file(file));
    reader.finish(settings)
}

pub(super) fn read_rules(task: &mut Task, source: Source) -> (Vec<Located<Rule>>, Vec<Diagnostic>) {
    let file = task.sources.add(source);
    let mut reader = Reader::new(Task { sources: task.sources.clone(), ..Task::default() }, &Source::load);
    reader.read_file(file);
    let settings = Settings { constants: task.constants.iter().collect(), ..Settings::default() };
    let Reading { task: read, mut diagnostics } = reader.finish(&settings);
    let foreign = statements(&read.sources.get(file).text, 0).filter(|statement| statement.part != Part::Background);
    diagnostics.extend(foreign.map(|statement| {
        Diagnostic::error(Span::new(file, statement.range), "only rules belong here")
            .help("write each rule plainly, without `N ~`")
    }));
    task.sources = read.sources;
    (read.background, diagnostics)
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

pub(super) type Parsed<T = ()> = Result<T, Box<SyntaxError>>;

/// The task so far, and the statements that wait for the constants to be known.
pub(super) struct Reader<'a> {
    pub task: Task,
    pub diagnostics: Vec<Diagnostic>,
    pub file: FileId,
    pub examples: Vec<WrittenExample>,
    pub definitions: IndexMap<Name, Located<Term>>,
    pub typed_constants: Vec<Located<(Symbol, Term)>>,
    load: &'a dyn Fn(&Path) -> io::Result<Source>,
    loaded: FxHashMap<PathBuf, FileId>,
    /// The files whose statements belong to the task itself, and not to a context.
    read: FxHashSet<FileId>,
    include_depth: usize,
}

impl<'a> Reader<'a> {
    fn new(task: Task, load: &'a dyn Fn(&Path) -> io::Result<Source>) -> Self {
        Self {
            task,
            diagnostics: Vec::new(),
            file: FileId(0),
            examples: Vec::new(),
            definitions: IndexMap::new(),
            typed_constants: Vec::new(),
            load,
            loaded: FxHashMap::default(),
            read: FxHashSet::default(),
            include_depth: 0,
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    pub fn locate<T>(&self, value: T, range: Range<usize>) -> Located<T> {
        Located { value, span: self.span(range) }
    }

    fn read_file(&mut self, file: FileId) {
        let outer = std::mem::replace(&mut self.file, file);
        let text = self.task.sources.get(file).text.clone();
        let mut parser = Parser::new(&text, 0);
        let mut errors = 0;
        while parser.peek() != Token::End && errors < MAX_ERRORS {
            let start = parser.range().start;
            let first = parser.text();
            if let Err(mut error) = self.statement(&mut parser) {
                errors += 1;
                if error.help.is_none() && DIRECTIVES.iter().any(|(name, _)| name[1..] == *first) {
                    error.help = Some(format!("if this is meant as a directive, write `#{first}`"));
                }
                self.diagnostics.push(Diagnostic::syntax(file, *error));
                let end = statements(&text, start).next().map_or(text.len(), |broken| broken.range.end);
                let mut annotations = parser.annotations;
                annotations.retain(|comment| comment.start < end);
                parser = Parser::new(&text, end);
                annotations.append(&mut parser.annotations);
                parser.annotations = annotations;
            }
        }
        for comment in parser.annotations {
            let line = text[comment.start + "%@".len()..comment.end].trim_start();
            self.annotation(line.trim_end(), comment.end - line.len());
        }
        self.file = outer;
    }

    fn annotation(&mut self, line: &str, start: usize) {
        let span = self.span(start..start + line.len());
        let mut words = line.split_whitespace();
        if words.next() != Some("flags") {
            self.task.board_lines.push(Located { value: line.into(), span });
            return;
        }
        for word in words {
            let problem = match self.task.flags.accept(word) {
                Ok(true) => continue,
                Ok(false) => format!("`{word}` is not a bias flag"),
                Err(problem) => problem,
            };
            self.diagnostics.push(Diagnostic::error(span, problem).help("for example: `%@ flags -ml=4 -nc`"));
        }
    }

    fn statement(&mut self, parser: &mut Parser<'_>) -> Parsed {
        let start = parser.range().start;
        let opens_rule =
            |word| matches!(word, "#count" | "#sum" | "#sum+" | "#min" | "#max" | "#true" | "#false" | "#inf" | "#sup");
        match parser.peek() {
            Token::Directive | Token::Script if !opens_rule(parser.text()) => self.directive(parser),
            Token::Number if parser.peek_second() == Token::Tilde => {
                let length = parser.number(false)? as u32;
                parser.advance();
                // ILASP lists the rule with an empty choice and no body, which says nothing, as `0 ~ .`
                if length == 0 && parser.eat(Token::Dot) {
                    return Ok(());
                }
                let rule = self.plain_rule(parser)?;
                self.task.candidates.push(self.locate(ExplicitRule { length, rule }, parser.since(start)));
                Ok(())
            }
            _ => {
                parser.saw_predicate_variable = false;
                let rule = parser.rule()?;
                let rule = self.locate(rule, parser.since(start));
                if parser.saw_predicate_variable { &mut self.task.bias.metarules } else { &mut self.task.background }
                    .push(rule);
                Ok(())
            }
        }
    }

    /// A rule that may not be a metarule.
    pub fn plain_rule(&self, parser: &mut Parser<'_>) -> Parsed<Rule> {
        let start = parser.range().start;
        parser.saw_predicate_variable = false;
        let rule = parser.rule()?;
        if parser.saw_predicate_variable {
            return Err(SyntaxError::new(parser.since(start), "a variable is used as a predicate").help(SMALL_LETTER));
        }
        Ok(rule)
    }

    /// What follows `#include`, outside a context.
    pub fn include(&mut self, parser: &mut Parser<'_>, start: usize) -> Parsed {
        let file = self.included_file(parser, start, self.include_depth == MAX_INCLUDE_DEPTH)?;
        if self.read.insert(file) {
            self.include_depth += 1;
            self.read_file(file);
            self.include_depth -= 1;
        }
        Ok(())
    }

    /// The file that is named after `#include`. It is loaded once, and not if that goes `too_deep`.
    pub fn included_file(&mut self, parser: &mut Parser<'_>, start: usize, too_deep: bool) -> Parsed<FileId> {
        let path = self.task.sources.get(self.file).path.with_file_name("").join(parser.string(true)?);
        parser.expect(Token::Dot, "`.`")?;
        let (identity, range) = (identity(&path), parser.since(start));
        if let Some(&file) = self.loaded.get(&identity) {
            return Ok(file);
        }
        if too_deep {
            return Err(SyntaxError::new(range, format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"))
                .help("include the files from one place, or name them all on the command line"));
        }
        let source = (self.load)(&path).map_err(|error| {
            SyntaxError::new(range, format!("cannot read {}: {error}", path.display()))
                .help("the path is taken from the folder of the including file")
        })?;
        Ok(*self.loaded.entry(identity).or_insert(self.task.sources.add(source)))
    }

    fn finish(self, settings: &Settings) -> Reading {
        let Self { mut task, mut diagnostics, examples, definitions, typed_constants, .. } = self;
        let constants = Constants::resolve(&definitions, &settings.constants, &mut diagnostics);
        task.flags = settings.flags.or(&task.flags);
        let rules = task.background.iter_mut().chain(&mut task.bias.metarules).map(|rule| &mut rule.value);
        rules
            .chain(task.candidates.iter_mut().map(|candidate| &mut candidate.value.rule))
            .for_each(|rule| constants.apply(rule));
        for mode in &mut task.bias.modes {
            // The name of a type is no use of a constant.
            mode.schema = mode.schema.rewrite(&mut |term| match term.as_function() {
                Some((name, args)) if args.len() == 1 && matches!(name.as_str(), "var" | "const") => Some(term.clone()),
                _ => constants.replacement(term),
            });
        }
        for Located { value: (kind, term), span } in typed_constants {
            let instances = term.rewrite(&mut |term| constants.replacement(term)).instances();
            match instances.and_then(|terms| terms.iter().map(Term::evaluate).collect::<Option<Vec<_>>>()) {
                Some(values) => {
                    task.bias.constants.extend(values.into_iter().map(|value| Located { value: (kind, value), span }))
                }
                None => diagnostics.push(
                    Diagnostic::error(span, format!("`{term}` is not a value or a range of values"))
                        .help("a constant has no variables, and a range holds at most a million"),
                ),
            }
        }
        if task.bias.meta_modes.is_empty() {
            diagnostics.extend(task.bias.metarules.drain(..).map(|rule| {
                Diagnostic::error(rule.span, "a variable is used as a predicate, but no `#modem` makes this a metarule")
                    .help(SMALL_LETTER)
            }));
        }
        task.constants = constants;
        resolve_examples(&mut task, examples, &mut diagnostics);
        metarule::expand(&mut task, &mut diagnostics);
        diagnostics.extend(read_bias::ignored_scores(&task));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Reading { task, diagnostics }
    }
}

const SMALL_LETTER: &str = "a predicate's name begins with a small letter";
