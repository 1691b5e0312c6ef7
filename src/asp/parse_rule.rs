//! The grammar of rules.

use super::parser::Parsed;
use super::*;

impl Parser<'_> {
    /// A rule with its full stop, or a weak constraint with its `[...]`.
    pub fn rule(&mut self) -> Parsed<Rule> {
        let start = self.range().start;
        let rule = self.head_and_body()?;
        // clingo spells out every pool before it grounds, where no limit can stop it.
        if rule.pool_size() > MAX_INSTANCES {
            let message = format!("the pools of this rule stand for more than {MAX_INSTANCES} rules");
            return Err(SyntaxError::new(self.since(start), message).help("use variables, and facts for their values"));
        }
        Ok(rule)
    }

    fn head_and_body(&mut self) -> Parsed<Rule> {
        if self.eat(Token::WeakIf) {
            let body = self.body()?;
            self.expect(Token::OpenBracket, "a cost such as `[1@1]`")?;
            let cost = self.cost()?;
            self.expect(Token::CloseBracket, "`,` or `]`")?;
            return Ok(Rule { head: Head::Weak(Box::new(cost)), body });
        }
        let head = if self.peek() == Token::If { Head::None } else { self.head()? };
        if self.eat(Token::If) {
            return Ok(Rule { head, body: self.body()? });
        }
        self.expect(Token::Dot, "`.` or `:-`")?;
        Ok(Rule { head, body: Vec::new() })
    }

    /// `weight@level, terms`
    pub fn cost(&mut self) -> Parsed<Cost> {
        let weight = self.term()?;
        let level = if self.eat(Token::At) { self.term()? } else { Term::number(0) };
        let terms = if self.eat(Token::Comma) { self.separated(Token::Comma, Self::term)? } else { Vec::new() };
        Ok(Cost { weight, level, terms })
    }

    fn head(&mut self) -> Parsed<Head> {
        let start = self.range().start;
        let literal = match self.literal_or_aggregate(true)? {
            Either::Aggregate(Sign::Positive, aggregate) => return Ok(Head::Aggregate(aggregate)),
            Either::Aggregate(..) => {
                return Err(SyntaxError::new(self.since(start), "a head cannot be a negated aggregate"));
            }
            Either::Literal(literal) => literal,
        };
        let first = Conditional { literal, condition: self.condition()? };
        let separator = |token| matches!(token, Token::Semicolon | Token::Bar | Token::Comma);
        if first.condition.is_empty() && !separator(self.peek()) {
            match first.literal {
                Literal::Atom(Sign::Positive, atom) => return Ok(Head::Atom(atom)),
                Literal::Constant(false) => return Ok(Head::None),
                _ => {}
            }
        }
        let mut disjuncts = vec![first];
        while separator(self.peek()) {
            self.advance();
            disjuncts.push(Conditional { literal: self.literal()?, condition: self.condition()? });
        }
        Ok(Head::Disjunction(disjuncts))
    }

    /// Body literals and the full stop after them.
    pub fn body(&mut self) -> Parsed<Vec<BodyLiteral>> {
        let mut body = Vec::new();
        if self.eat(Token::Dot) {
            return Ok(body);
        }
        loop {
            body.push(match self.literal_or_aggregate(false)? {
                Either::Aggregate(sign, aggregate) => BodyLiteral::Aggregate(sign, aggregate),
                Either::Literal(literal) => match self.condition()? {
                    condition if condition.is_empty() => BodyLiteral::Plain(literal),
                    condition => BodyLiteral::Conditional(Box::new(Conditional { literal, condition })),
                },
            });
            if !(self.eat(Token::Comma) || self.eat(Token::Semicolon)) {
                self.expect(Token::Dot, "`,` or `.`")?;
                return Ok(body);
            }
        }
    }

    /// `: literals`, or nothing.
    pub fn condition(&mut self) -> Parsed<Vec<Literal>> {
        use Token::*;
        if self.eat(Colon) && !matches!(self.peek(), Semicolon | CloseBrace | Dot | If) {
            self.separated(Comma, Self::literal)
        } else {
            Ok(Vec::new())
        }
    }

    pub fn literal(&mut self) -> Parsed<Literal> {
        let sign = self.sign();
        self.literal_after(sign, None)
    }

    pub fn atom(&mut self) -> Parsed<Atom> {
        let start = self.range().start;
        if !self.at_term() {
            return Err(self.unexpected("an atom"));
        }
        let term = self.term()?;
        self.as_atom(start, term)
    }

    fn as_atom(&self, start: usize, term: Term) -> Parsed<Atom> {
        Atom::new(term).map_err(|term| {
            let error = SyntaxError::new(self.since(start), format!("expected an atom, found `{term}`"));
            match term {
                _ if self.peek() == Token::Unknown => self.unexpected("an atom"),
                Term::Variable(_) => error.help("a predicate's name begins with a small letter"),
                Term::Value(_) if self.peek() == Token::Identifier => {
                    error.help("a candidate rule is written `2 ~ rule`")
                }
                _ => error,
            }
        })
    }

    fn sign(&mut self) -> Sign {
        match (self.eat(Token::Not), self.eat(Token::Not)) {
            (false, _) => Sign::Positive,
            (true, false) => Sign::Not,
            (true, true) => Sign::NotNot,
        }
    }

    pub fn relation(&mut self) -> Option<Relation> {
        let relation = match self.peek() {
            Token::Less => Relation::Less,
            Token::AtMost => Relation::AtMost,
            Token::Greater => Relation::Greater,
            Token::AtLeast => Relation::AtLeast,
            Token::Equal => Relation::Equal,
            Token::Unequal => Relation::Unequal,
            _ => return None,
        };
        self.advance();
        Some(relation)
    }

    /// The rest of a literal, of which a first term and relation may have been read.
    fn literal_after(&mut self, sign: Sign, opening: Option<Opening>) -> Parsed<Literal> {
        let Opening { start, term, mut relation } = match opening {
            Some(opening) => opening,
            None if matches!(self.text(), "#true" | "#false") => {
                return Ok(Literal::Constant((self.advance() == "#true") != (sign == Sign::Not)));
            }
            None => self.opening()?,
        };
        let mut rest = Vec::new();
        while let Some(found) = relation {
            rest.push((found, self.term()?));
            relation = self.relation();
        }
        Ok(match rest.len() {
            0 => Literal::Atom(sign, self.as_atom(start, term)?),
            1 => {
                let (relation, right) = rest.remove(0);
                Literal::Comparison(term, if sign == Sign::Not { relation.negated() } else { relation }, right)
            }
            _ => Literal::Chain(sign, term, rest.into()),
        })
    }

    fn opening(&mut self) -> Parsed<Opening> {
        if self.peek() == Token::Ampersand {
            return Err(SyntaxError::new(self.range(), "theory atoms are not supported")
                .help("write the constraint in plain ASP"));
        }
        if !self.at_term() {
            return Err(self.unexpected("an atom or a comparison"));
        }
        Ok(Opening { start: self.range().start, term: self.term()?, relation: self.relation() })
    }

    fn aggregate_function(&self) -> Option<AggregateFunction> {
        Some(match (self.peek(), self.text()) {
            (Token::OpenBrace, _) => AggregateFunction::Set,
            (Token::Directive, "#count") => AggregateFunction::Count,
            (Token::Directive, "#sum") => AggregateFunction::Sum,
            (Token::Directive, "#sum+") => AggregateFunction::SumPositive,
            (Token::Directive, "#min") => AggregateFunction::Min,
            (Token::Directive, "#max") => AggregateFunction::Max,
            _ => return None,
        })
    }

    fn literal_or_aggregate(&mut self, in_head: bool) -> Parsed<Either> {
        let sign = self.sign();
        let opening = if self.at_term() { Some(self.opening()?) } else { None };
        let Some(function) = self.aggregate_function() else {
            return Ok(Either::Literal(self.literal_after(sign, opening)?));
        };
        let guard = |relation: Option<Relation>, term| Guard { relation: relation.unwrap_or(Relation::AtMost), term };
        let left = opening.map(|opening| guard(opening.relation, opening.term));
        self.eat(Token::Directive);
        self.expect(Token::OpenBrace, "`{`")?;
        let elements = match self.peek() {
            Token::CloseBrace => Vec::new(),
            _ => self.separated(Token::Semicolon, |parser| parser.element(function, in_head))?,
        };
        if self.peek() == Token::Comma {
            return Err(self.unexpected("`;` or `}`").help("the elements in braces are separated by `;`"));
        }
        self.expect(Token::CloseBrace, "`;` or `}`")?;
        let relation = self.relation();
        let right = if relation.is_some() || self.at_term() { Some(guard(relation, self.term()?)) } else { None };
        Ok(Either::Aggregate(sign, Box::new(Aggregate { left, function, elements, right })))
    }

    fn element(&mut self, function: AggregateFunction, in_head: bool) -> Parsed<Element> {
        let plain = function == AggregateFunction::Set;
        let terms =
            if plain || self.peek() == Token::Colon { Vec::new() } else { self.separated(Token::Comma, Self::term)? };
        if in_head && !plain {
            self.expect(Token::Colon, "`:` and an atom")?;
        }
        let literal = if plain || in_head { Some(self.literal()?) } else { None };
        Ok(Element { terms, literal, condition: self.condition()? })
    }
}

/// How a literal or a guarded aggregate begins.
struct Opening {
    start: usize,
    term: Term,
    relation: Option<Relation>,
}

enum Either {
    Literal(Literal),
    Aggregate(Sign, Box<Aggregate>),
}
