//! The grammar of terms, by precedence climbing.

use super::parser::Parsed;
use super::{BinaryOp, MAX_NESTING, Name, Parser, Symbol, SyntaxError, Term, Token, UnaryOp, Value};
use smallvec::SmallVec;

fn binary_op(token: Token) -> Option<BinaryOp> {
    Some(match token {
        Token::Caret => BinaryOp::Xor,
        Token::Question => BinaryOp::Or,
        Token::Ampersand => BinaryOp::And,
        Token::Plus => BinaryOp::Add,
        Token::Minus => BinaryOp::Subtract,
        Token::Star => BinaryOp::Multiply,
        Token::Slash => BinaryOp::Divide,
        Token::Backslash => BinaryOp::Modulo,
        Token::Power => BinaryOp::Power,
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn term(&mut self) -> Parsed<Term> {
        self.operation(0)
    }

    pub(super) fn at_term(&self) -> bool {
        use Token::*;
        match self.peek() {
            Identifier | Variable | Anonymous | Number | String | OpenParen | Bar | Minus | Tilde => true,
            Directive => matches!(self.text(), "#inf" | "#infimum" | "#sup" | "#supremum"),
            _ => false,
        }
    }

    fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(SyntaxError::new(self.range(), format!("this term nests more than {MAX_NESTING} deep"))
                .help("describe the structure with facts instead"));
        }
        Ok(())
    }

    /// A term whose operators bind at least as tightly as `least`.
    fn operation(&mut self, least: u8) -> Parsed<Term> {
        let (depth, start) = (self.depth, self.range().start);
        self.deeper()?;
        let mut left = self.primary()?;
        loop {
            if least == 0 && self.eat(Token::Dots) {
                left = Term::Interval(Box::new([left, self.operation(1)?]));
            } else if let Some(op) = binary_op(self.peek()).filter(|op| op.precedence() >= least) {
                self.advance();
                let right = self.operation(op.precedence() + u8::from(op != BinaryOp::Power))?;
                if right
                    .evaluate()
                    .is_some_and(|b| b == Symbol::number(-1) && left.evaluate().is_some_and(|a| op.overflows(a, b)))
                {
                    return Err(
                        SyntaxError::new(self.since(start), "this division overflows").help("integers have 32 bits")
                    );
                }
                left = Term::binary(op, left, right);
            } else {
                self.depth = depth;
                return Ok(left);
            }
            self.deeper()?;
        }
    }

    fn primary(&mut self) -> Parsed<Term> {
        if self.peek() == Token::At {
            return Err(SyntaxError::new(self.range(), "`@` calls a script, and a task never runs code")
                .help("write the function's values as facts"));
        }
        if !self.at_term() {
            return Err(self.unexpected("a term"));
        }
        let token = self.peek();
        match token {
            Token::Number => return Ok(Term::number(self.number(false)?)),
            Token::String => return Ok(Term::Value(Symbol::new(Value::String(Name::new(&self.string(false)?))))),
            _ => {}
        }
        let text = self.advance();
        Ok(match token {
            Token::Identifier | Token::Variable if self.eat(Token::OpenParen) => {
                self.saw_predicate_variable |= token == Token::Variable;
                self.arguments(Name::new(text), false)?
            }
            Token::Identifier => Term::Value(Symbol::constant(text)),
            Token::Variable => Term::variable(text),
            Token::Anonymous => Term::Anonymous,
            Token::OpenParen => self.arguments(Name::tuple(), true)?,
            Token::Minus if self.peek() == Token::Number => Term::number(self.number(true)?),
            Token::Minus => Term::unary(UnaryOp::Minus, self.operation(u8::MAX)?),
            Token::Tilde => Term::unary(UnaryOp::Complement, self.operation(u8::MAX)?),
            Token::Bar => {
                let alternatives = self.separated(Token::Semicolon, Self::term)?;
                self.expect(Token::Bar, "a closing `|`")?;
                Term::unary(UnaryOp::Absolute, pool(alternatives))
            }
            _ if text.starts_with("#inf") => Term::Value(Symbol::new(Value::Infimum)),
            _ => Term::Value(Symbol::new(Value::Supremum)),
        })
    }

    /// What follows an opening parenthesis.
    fn arguments(&mut self, name: Name, bare: bool) -> Parsed<Term> {
        let mut alternatives = Vec::new();
        loop {
            let mut args = SmallVec::<[Term; 4]>::new();
            let ends = |parser: &Self| matches!(parser.peek(), Token::CloseParen | Token::Semicolon);
            let mut comma = false;
            while comma && !bare || !ends(self) {
                args.push(self.term()?);
                comma = self.eat(Token::Comma);
                if !comma {
                    break;
                }
            }
            let term = if bare && !comma && args.len() == 1 { args.remove(0) } else { Term::function(name, args) };
            if self.eat(Token::Semicolon) {
                alternatives.push(term);
                continue;
            }
            self.expect(Token::CloseParen, "`,` or `)`")?;
            if alternatives.is_empty() {
                return Ok(term);
            }
            alternatives.push(term);
            return Ok(pool(alternatives));
        }
    }

    /// An integer literal, whose minus sign has been read if `negative`.
    pub fn number(&mut self, negative: bool) -> Parsed<i32> {
        let range = self.range();
        let text = self.expect(Token::Number, "a number")?;
        let (digits, radix) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0o", digits)) => (digits, 8),
            Some(("0b", digits)) => (digits, 2),
            _ => (text, 10),
        };
        let wide = i64::from_str_radix(digits, radix).ok().map(|value| if negative { -value } else { value });
        wide.and_then(|value| i32::try_from(value).ok())
            .ok_or_else(|| SyntaxError::new(range, "this number is too large").help("integers have 32 bits"))
    }

    /// A string's content. Only a `program` may span lines or hold a lone backslash.
    pub fn string(&mut self, program: bool) -> Parsed<String> {
        let start = self.range().start;
        let quoted = self.expect(Token::String, "a string in \"quotes\"")?;
        let mut content = String::new();
        let mut characters = quoted[1..quoted.len() - 1].char_indices();
        while let Some((at, character)) = characters.next() {
            let here = start + at + 1..start + at + 2;
            match character {
                '\\' => match characters.next().map(|(_, escaped)| escaped) {
                    Some(escaped @ ('"' | '\\')) => content.push(escaped),
                    Some('n') => content.push('\n'),
                    Some(other) if program => content.extend(['\\', other]),
                    _ => {
                        return Err(
                            SyntaxError::new(here, "unknown escape in a string").help("write a backslash as `\\\\`")
                        );
                    }
                },
                '\n' if !program => {
                    return Err(SyntaxError::new(start..start + 1, "this string does not end on its line")
                        .help("close it with `\"`"));
                }
                '\0' => return Err(SyntaxError::new(here, "a string cannot hold a NUL character")),
                // Every byte that could not be decoded looks alike, so different strings would become one.
                char::REPLACEMENT_CHARACTER if !program => {
                    let here = here.start..here.start + character.len_utf8();
                    return Err(SyntaxError::new(here, "this string holds a byte that is not UTF-8")
                        .help("save the file as UTF-8, and type the character again if it is lost"));
                }
                other => content.push(other),
            }
        }
        Ok(content)
    }
}

fn pool(mut alternatives: Vec<Term>) -> Term {
    if alternatives.len() == 1 { alternatives.remove(0) } else { Term::Pool(alternatives.into()) }
}
