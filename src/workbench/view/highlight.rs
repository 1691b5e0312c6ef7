//! Syntax highlighting, one line at a time and only for what is on view.

use super::text::plain;
use crate::workbench::App;
use crate::workbench::theme::Role;
use ratatui::text::Span;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxDefinition, SyntaxSet, SyntaxSetBuilder};

const MAX_CACHED_LINES: usize = 2000;
const BLOCK_COMMENT: &str = "%* ";
const SCOPES: [(&str, Role); 6] = [
    ("comment", Role::Comment),
    ("string", Role::String),
    ("support", Role::Directive),
    ("variable", Role::Variable),
    ("keyword", Role::Operator),
    ("constant", Role::Number),
];

/// Stretches of bytes that cover a line, in order.
pub type Roles = Rc<[(Range<usize>, Role)]>;

pub struct Highlighter {
    syntax: SyntaxSet,
    scopes: Vec<(Scope, Role)>,
    cache: RefCell<FxHashMap<String, Roles>>,
}

impl Highlighter {
    pub fn new() -> Self {
        let mut syntax = SyntaxSetBuilder::new();
        syntax.add(SyntaxDefinition::load_from_str(include_str!("las.sublime-syntax"), false, None).expect("valid"));
        let scopes = SCOPES.iter().map(|&(name, role)| (Scope::new(name).expect("a scope's name"), role)).collect();
        Self { syntax: syntax.build(), scopes, cache: RefCell::default() }
    }

    pub fn roles(&self, line: &str, starts_in_comment: bool) -> Roles {
        if starts_in_comment {
            let shift = |byte: usize| byte.saturating_sub(BLOCK_COMMENT.len());
            let roles = self.roles(&format!("{BLOCK_COMMENT}{line}"), false);
            return roles.iter().map(|(bytes, role)| (shift(bytes.start)..shift(bytes.end), *role)).collect();
        }
        let mut cache = self.cache.borrow_mut();
        if cache.len() > MAX_CACHED_LINES {
            cache.clear();
        }
        cache.entry(line.into()).or_insert_with(|| self.parse(line)).clone()
    }

    fn parse(&self, line: &str) -> Roles {
        let changes = ParseState::new(&self.syntax.syntaxes()[0]).parse_line(line, &self.syntax).unwrap_or_default();
        let mut stack = ScopeStack::new();
        let stretches = ScopeRangeIterator::new(&changes, line).map(|(bytes, change)| {
            _ = stack.apply(change);
            let is_open = |(scope, _): &&(Scope, Role)| stack.as_slice().iter().any(|open| scope.is_prefix_of(*open));
            (bytes, self.scopes.iter().find(is_open).map_or(Role::Text, |(_, role)| *role))
        });
        stretches.filter(|(bytes, _)| !bytes.is_empty()).collect()
    }
}

/// A rule or other code, highlighted.
pub fn code(app: &App, text: &str) -> Vec<Span<'static>> {
    let roles = app.highlighter.roles(text, false);
    roles.iter().map(|(bytes, role)| plain(&text[bytes.clone()], app.theme.ink(*role))).collect()
}
