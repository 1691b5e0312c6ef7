//! Diagnostics for people and for programs.

use super::printable;
use crate::task::{Diagnostic, Severity, Sources};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::{Value, json};

/// `file:line:column`, the underlined text, the cause and a way out. It ends with a newline.
pub fn diagnostic(sources: &Sources, diagnostic: &Diagnostic, colour: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Notice => Level::NOTE,
    };
    let excerpt = diagnostic.span.map(|span| {
        let (source, range) = (sources.get(span.file), span.range());
        // Only the first line is underlined: a statement can run over thousands.
        let start = source.text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let end = source.text[range.start..].find(['\r', '\n']).map_or(source.text.len(), |at| range.start + at);
        // The renderer spells out other controls. These have two bytes, and so has their stand-in.
        let line = source.text[start..end].replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "¿");
        let snippet =
            Snippet::source(line).line_start(sources.position(span).0).path(printable(&source.path.to_string_lossy()));
        snippet.annotation(AnnotationKind::Primary.span(range.start - start..range.end.min(end) - start))
    });
    let help = diagnostic.help.as_deref().map(|help| Level::HELP.message(printable(help)));
    let report = [level.primary_title(printable(&diagnostic.message)).elements(excerpt).elements(help)];
    if colour { Renderer::styled() } else { Renderer::plain() }.render(&report) + "\n"
}

pub fn diagnostic_json(sources: &Sources, diagnostic: &Diagnostic) -> Value {
    let position = diagnostic.span.map(|span| sources.position(span));
    json!({
        "severity": format!("{:?}", diagnostic.severity).to_lowercase(),
        "file": diagnostic.span.map(|span| sources.get(span.file).path.to_string_lossy()),
        "line": position.map(|(line, _)| line),
        "column": position.map(|(_, column)| column),
        "message": diagnostic.message,
        "help": diagnostic.help,
    })
}
