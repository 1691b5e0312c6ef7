//! The language of answer set programs: symbols, syntax trees, and their text.
//!
//! Every tree prints as valid clingo input, and reads back as itself.

mod arithmetic;
mod intern;
mod lexer;
mod parse_rule;
mod parse_term;
mod parser;
mod print;
mod rule;
mod symbol;
mod term;
mod unpool;

pub use arithmetic::{BinaryOp, Relation, UnaryOp};
pub use lexer::{Lexeme, Token, Tokens};
pub use parser::{MAX_NESTING, Parser, SyntaxError, parse_rule, parse_term};
pub use rule::{
    Aggregate, AggregateFunction, BodyLiteral, Conditional, Cost, Element, Guard, Head, Literal, Rule, Sign,
};
pub use symbol::{Name, Signature, Symbol, Value};
pub use term::{Atom, Term};
pub use unpool::MAX_INSTANCES;
