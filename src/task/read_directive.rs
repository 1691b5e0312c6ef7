//! Reading the statements that begin with `#`.

use super::read::{Parsed, Reader};
use super::*;
use crate::asp::{BinaryOp, BodyLiteral, Head, Literal, Name, Parser, Sign, Symbol, SyntaxError, Term, Token, UnaryOp};
use indexmap::IndexMap;

/// Every directive that begins a statement, and the part of the task that it belongs to.
pub const DIRECTIVES: &[(&str, Part)] = &[
    ("#pos", Part::Examples),
    ("#neg", Part::Examples),
    ("#brave_ordering", Part::Examples),
    ("#cautious_ordering", Part::Examples),
    ("#modeh", Part::Space),
    ("#modeha", Part::Space),
    ("#modeb", Part::Space),
    ("#modeo", Part::Space),
    ("#modec", Part::Space),
    ("#modem", Part::Space),
    ("#predicate", Part::Space),
    ("#constant", Part::Space),
    ("#maxv", Part::Space),
    ("#minhl", Part::Space),
    ("#maxhl", Part::Space),
    ("#maxp", Part::Space),
    ("#weight", Part::Space),
    ("#bias", Part::Space),
    ("#max_penalty", Part::Space),
    ("#disallow_multiple_head_variables", Part::Space),
    ("#const", Part::Background),
    ("#include", Part::Background),
    ("#show", Part::Background),
    ("#minimize", Part::Background),
    ("#maximize", Part::Background),
    ("#external", Part::Background),
    ("#defined", Part::Background),
];

/// Directives of ILASP, FastLAS and clingo that would change the answer, and what to write instead.
const REFUSED: &[(&str, &str)] = &[
    ("#script", "a task never runs code: write what the script computes as facts"),
    ("#inject", "filter the rules with `#bias`, list them as `N ~ rule`, or add examples"),
    ("#predict", "it is FastLAS's: learn first, then run `laslab check --hypothesis` on the test examples"),
    ("#final_bias", "it is FastLAS's scoring: set lengths with `N ~ rule`, or with `cost(N, Id)` in `#bias`"),
    ("#opt", "state the preference with `#brave_ordering` or `#cautious_ordering`"),
    ("#optimal_ordering", "state the preference with `#brave_ordering` or `#cautious_ordering`"),
    ("#maxbl", "write the line `%@ flags -ml=N`"),
    ("#no_constraints", "write the line `%@ flags -nc`"),
    ("#theory", "write the constraints in plain ASP"),
    ("#edge", "define reachability with rules, and forbid `reach(X,X)`"),
];

impl Reader<'_> {
    pub(super) fn directive(&mut self, parser: &mut Parser<'_>) -> Parsed {
        let mut rules = Vec::new();
        let (word, range) = (parser.text(), parser.range());
        if word == "#show" {
            self.task.shown.extend(shown_signature(parser.clone()));
        }
        if self.program_directive(parser, &mut rules)? {
            self.task.background.append(&mut rules);
            return Ok(());
        }
        let start = range.start;
        parser.advance();
        match word {
            "#pos" | "#neg" => return self.partial_example(parser, start, word == "#pos"),
            "#brave_ordering" | "#cautious_ordering" => {
                return self.ordering(parser, start, word == "#cautious_ordering");
            }
            "#const" => return definition(parser, self.file, start, &mut self.definitions),
            "#include" => return self.include(parser, start),
            "#disallow_multiple_head_variables" => self.task.bias.single_head_variable = Some(self.span(range)),
            _ if word.starts_with("#ilasp_script") && word.ends_with("#end") => {
                let span = self.span(start..start + "#ilasp_script".len());
                self.diagnostics
                    .push(Diagnostic::notice(span, "this script is skipped, since it only steers ILASP's own loop"));
            }
            _ if word.starts_with("#ilasp_script") => {
                return Err(SyntaxError::new(start..start + "#ilasp_script".len(), "this script never ends")
                    .help("close it with `#end.`"));
            }
            _ if DIRECTIVES.iter().any(|(name, _)| *name == word) => {
                parser.expect(Token::OpenParen, "`(`")?;
                self.declaration(parser, word, start)?;
                parser.expect(Token::CloseParen, "`)`")?;
            }
            _ => return Err(unknown(word, start)),
        }
        parser.expect(Token::Dot, "`.`").map(drop)
    }

    /// Reads a directive that a context may hold too; `false` if there is none.
    pub(super) fn program_directive(&self, parser: &mut Parser<'_>, rules: &mut Vec<Located<Rule>>) -> Parsed<bool> {
        let (word, start) = (parser.text(), parser.range().start);
        match word {
            "#minimize" | "#minimise" | "#maximize" | "#maximise" => {
                parser.advance();
                parser.expect(Token::OpenBrace, "`{`")?;
                while !parser.eat(Token::CloseBrace) {
                    let mut cost = parser.cost()?;
                    if word.starts_with("#max") {
                        cost.weight = Term::unary(UnaryOp::Minus, cost.weight);
                    }
                    let body = parser.condition()?.into_iter().map(BodyLiteral::Plain).collect();
                    rules.push(self.locate(Rule { head: Head::Weak(Box::new(cost)), body }, parser.since(start)));
                    if parser.peek() != Token::CloseBrace {
                        parser.expect(Token::Semicolon, "`;` or `}`")?;
                    }
                }
                parser.expect(Token::Dot, "`.`")?;
            }
            // None of these changes which answer sets there are: an external atom is false unless derived.
            "#show" | "#defined" | "#project" | "#heuristic" | "#external" | "#program" => {
                parser.advance();
                let subject = if parser.peek() == Token::Dot { None } else { Some(parser.term()?) };
                if parser.eat(Token::Colon) {
                    parser.body()?;
                } else {
                    parser.expect(Token::Dot, "`.`")?;
                }
                if word == "#program" && subject != Some(Term::Value(Symbol::constant("base"))) {
                    return Err(SyntaxError::new(parser.since(start), "only the program part `base` is supported")
                        .help("give the parameter a range, as in `step(1..9).`"));
                }
                if parser.eat(Token::OpenBracket) {
                    let value = parser.cost()?.weight;
                    parser.expect(Token::CloseBracket, "`]`")?;
                    if word == "#external" && value != Term::Value(Symbol::constant("false")) {
                        return Err(SyntaxError::new(parser.since(start), "an external atom cannot be given a value")
                            .help("write a fact, or a choice such as `{ a }.`"));
                    }
                }
            }
            _ if parser.peek() == Token::Script && word.starts_with("#script") => {
                return Err(unknown("#script", start));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The arguments of a bias directive.
    fn declaration(&mut self, parser: &mut Parser<'_>, word: &str, start: usize) -> Parsed {
        let file = self.file;
        // The span takes in the closing parenthesis, which is the current token.
        let span = |parser: &Parser<'_>| Span::new(file, start..parser.range().end);
        let count = |parser: &mut Parser<'_>| -> Parsed<_> {
            let value = parser.number(false)? as u32;
            Ok(Some(Located { value, span: span(parser) }))
        };
        let bias = &mut self.task.bias;
        match word {
            "#maxv" => bias.max_variables = count(parser)?,
            "#minhl" => bias.min_head_atoms = count(parser)?,
            "#maxhl" => bias.max_head_atoms = count(parser)?,
            "#maxp" => bias.max_levels = count(parser)?,
            "#max_penalty" => {
                self.task.max_penalty =
                    count(parser)?.map(|Located { value, span }| Located { value: value.into(), span });
            }
            "#weight" => bias.weights.push(Located { value: value(parser, "a number or a type")?, span: span(parser) }),
            "#bias" => {
                let span = Span::new(file, parser.range());
                bias.programs.push(Located { value: parser.string(true)?, span });
            }
            "#constant" | "#predicate" => {
                let kind = value(parser, "a type")?;
                parser.expect(Token::Comma, "`,`")?;
                let term = parser.term()?;
                if word == "#constant" {
                    self.typed_constants.push(Located { value: (kind, term), span: span(parser) });
                } else {
                    let Signature { name, arity, .. } = signature(&term).ok_or_else(|| {
                        SyntaxError::new(parser.since(start), "expected a predicate with its arity, such as `edge/2`")
                    })?;
                    bias.predicates.push(Located { value: (kind, name, arity), span: span(parser) });
                }
            }
            "#modem" => {
                let length = leading_number(parser)?.unwrap_or(1);
                let (schema, options) = (parser.term()?, self.options(parser)?);
                self.task.bias.meta_modes.push(MetaMode { length, schema, options, span: span(parser) });
            }
            _ => {
                let mode = self.mode(parser, word, start)?;
                self.task.bias.modes.push(mode);
            }
        }
        Ok(())
    }

    fn mode(&mut self, parser: &mut Parser<'_>, word: &str, start: usize) -> Parsed<Mode> {
        let kind = match word {
            "#modeh" => ModeKind::Head,
            "#modeha" => ModeKind::ChoiceHead,
            "#modeb" => ModeKind::Body,
            "#modeo" => ModeKind::WeakBody,
            _ => ModeKind::Condition,
        };
        let in_head = matches!(kind, ModeKind::Head | ModeKind::ChoiceHead);
        let recall = leading_number(parser)?.filter(|&recall| recall > 0);
        let from = parser.range().start;
        parser.saw_predicate_variable = false;
        let (schema, negated) = match schema(parser)? {
            Literal::Atom(Sign::Not, atom) if !in_head => (Literal::Atom(Sign::Positive, atom), true),
            schema => (schema, false),
        };
        let refuse = |problem, help| Err(SyntaxError::new(parser.since(from), problem).help(help));
        let mut open = parser.saw_predicate_variable;
        schema.each_term(&mut |term| open |= term.any(&|term| matches!(term, Term::Variable(_))));
        let mut numeric = false;
        schema.rewrite(&mut |term| {
            numeric |= term.as_function().is_some_and(|(name, args)| (name.as_str(), args.len()) == ("num_var", 1));
            None
        });
        match schema {
            _ if numeric => {
                return refuse(
                    "FastLAS's `num_var` is not supported",
                    "write `var(t)`, and bound it with modes such as `#modeb(var(t) >= const(t)).`",
                );
            }
            _ if open => return refuse("a mode cannot hold a variable", "write `var(type)` in its place"),
            Literal::Atom(Sign::Positive, _) => {}
            Literal::Comparison(..) if !in_head => {}
            _ => {
                return refuse(
                    "this cannot be a mode",
                    "a head mode is an atom; other modes may also be `not` and an atom, or one comparison",
                );
            }
        }
        let mut options = self.options(parser)?;
        if negated {
            (options.positive, options.negative) = (false, true);
        }
        Ok(Mode { kind, recall, schema, options, span: self.span(start..parser.range().end) })
    }

    /// `, (option, ...)`, or nothing.
    fn options(&mut self, parser: &mut Parser<'_>) -> Parsed<ModeOptions> {
        const NAMES: [&str; 5] = ["positive", "negative", "anti_reflexive", "symmetric", "non_recursive"];
        let mut set = [false; NAMES.len()];
        while parser.eat(Token::Comma) {
            let wrapped = parser.eat(Token::OpenParen);
            while parser.peek() == Token::Identifier {
                let (span, word) = (self.span(parser.range()), parser.advance());
                match NAMES.iter().position(|name| *name == word) {
                    Some(position) => set[position] = true,
                    None => {
                        let help = nearest(word, NAMES).map_or_else(
                            || format!("the options are {}", NAMES.join(", ")),
                            |near| format!("did you mean `{near}`?"),
                        );
                        self.diagnostics.push(
                            Diagnostic::warning(span, format!("`{word}` is no option, and is ignored")).help(help),
                        );
                    }
                }
                if !(wrapped && parser.eat(Token::Comma)) {
                    break;
                }
            }
            if wrapped {
                parser.expect(Token::CloseParen, "an option or `)`")?;
            }
        }
        let [positive, negative, anti_reflexive, symmetric, non_recursive] = set;
        Ok(ModeOptions { positive, negative, anti_reflexive, symmetric, non_recursive })
    }
}

/// A mode's literal. A comparison may stand in parentheses.
fn schema(parser: &mut Parser<'_>) -> Parsed<Literal> {
    if parser.peek() == Token::OpenParen {
        let mut inside = parser.clone();
        inside.advance();
        if let Ok(comparison @ Literal::Comparison(..)) = inside.literal()
            && inside.eat(Token::CloseParen)
        {
            *parser = inside;
            return Ok(comparison);
        }
    }
    parser.literal()
}

/// `N,` or nothing.
fn leading_number(parser: &mut Parser<'_>) -> Parsed<Option<u32>> {
    if parser.peek() != Token::Number || parser.peek_second() != Token::Comma {
        return Ok(None);
    }
    let number = parser.number(false)?;
    parser.advance();
    Ok(Some(number as u32))
}

fn value(parser: &mut Parser<'_>, wanted: &str) -> Parsed<Symbol> {
    let start = parser.range().start;
    parser.term()?.evaluate().ok_or_else(|| SyntaxError::new(parser.since(start), format!("expected {wanted}")))
}

/// The predicate that a term such as `edge/2` names.
fn signature(term: &Term) -> Option<Signature> {
    let Term::Binary(BinaryOp::Divide, pair) = term else { return None };
    let (predicate, _) = pair[0].as_value()?.as_function().filter(|(_, args)| args.is_empty())?;
    Some(Signature { arity: pair[1].as_value()?.as_number()?.try_into().ok()?, ..predicate })
}

fn shown_signature(mut at_show: Parser<'_>) -> Option<Signature> {
    at_show.advance();
    signature(&at_show.term().ok()?)
}

fn unknown(word: &str, start: usize) -> Box<SyntaxError> {
    let range = start..start + word.len();
    if let Some((_, instead)) = REFUSED.iter().find(|(name, _)| *name == word) {
        return SyntaxError::new(range, format!("`{word}` is not supported")).help(*instead);
    }
    let help = nearest(word, DIRECTIVES.iter().map(|(name, _)| *name))
        .map_or_else(|| "comments begin with `%`".into(), |near| format!("did you mean `{near}`?"));
    SyntaxError::new(range, format!("`{word}` is not a directive")).help(help)
}

/// What follows `#const`.
pub(super) fn definition(
    parser: &mut Parser<'_>,
    file: FileId,
    start: usize,
    definitions: &mut IndexMap<Name, Located<Term>>,
) -> Parsed {
    let name = Name::new(parser.expect(Token::Identifier, "a constant's name")?);
    parser.expect(Token::Equal, "`=`")?;
    let term = parser.term()?;
    parser.expect(Token::Dot, "`.`")?;
    let mut overrides = false;
    if parser.eat(Token::OpenBracket) {
        overrides = parser.expect(Token::Identifier, "`default` or `override`")? == "override";
        parser.expect(Token::CloseBracket, "`]`")?;
    }
    if let Some(earlier) = definitions.get(&name).filter(|earlier| earlier.value != term && !overrides) {
        let message = format!("`{name}` is already defined as `{}`", earlier.value);
        return Err(SyntaxError::new(parser.since(start), message).help("keep one definition"));
    }
    definitions.insert(name, Located { value: term, span: Span::new(file, parser.since(start)) });
    Ok(())
}
