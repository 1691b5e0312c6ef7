//! Atoms that have no grid: a table for each predicate, with a column for each argument.

use super::canvas::width;
use super::marks::cut;
use super::{Canvas, Ink, Look, Paper, View};
use crate::asp::{Signature, Symbol};
use crate::board::{Scene, Standing};
use itertools::Itertools;

/// Past these, a line says how many more there are.
const MAX_TABLES: usize = 100;
const MAX_ROWS: usize = 200;
const MAX_COLUMN: usize = 32;

/// A table's rows run on in a second block beside the first when they pass this many.
const LEAST_BLOCK: usize = 8;

/// What opens the row of an atom.
pub(super) fn sign(standing: Standing, look: Look) -> &'static str {
    match standing {
        Standing::Included => look.pick("●", "+"),
        Standing::Excluded => look.pick("×", "x"),
        Standing::Given => look.pick("▪", "="),
        Standing::Filled => look.pick("○", "o"),
    }
}

pub(super) fn draw(scene: &Scene, view: &View) -> Canvas {
    // Atoms without arguments share a table.
    let (plain, others): (Vec<_>, Vec<_>) = scene.tables.iter().partition(|(predicate, _)| predicate.arity == 0);
    let plain = plain.into_iter().flat_map(|(_, rows)| rows).copied().collect_vec();
    let mut tables = Vec::from_iter((!plain.is_empty()).then(|| table(scene, None, &plain, view)));
    tables.extend(others.iter().take(MAX_TABLES).map(|(predicate, rows)| table(scene, Some(*predicate), rows, view)));
    if others.len() > MAX_TABLES {
        tables.push(note(&format!("and {} more predicates", others.len() - MAX_TABLES)));
    }
    if tables.is_empty() { note("no atoms") } else { Canvas::flow(&tables, view.room.0, 3) }
}

fn note(text: &str) -> Canvas {
    let mut canvas = Canvas::new(width(text), 1);
    canvas.write(0, 0, text, Ink::Faint);
    canvas
}

fn table(scene: &Scene, predicate: Option<Signature>, rows: &[(Symbol, Standing)], view: &View) -> Canvas {
    // If rows must go, those that the example names stay.
    let named = |standing| matches!(standing, Standing::Included | Standing::Excluded);
    let kept = rows.iter().sorted_by_key(|&&(_, standing)| !named(standing)).take(MAX_ROWS).sorted().collect_vec();
    let text = |term: &Symbol| cut(&term.to_string(), MAX_COLUMN);
    let fields =
        |atom: &Symbol| if predicate.is_some() { atom.args().iter().map(text).collect() } else { vec![text(atom)] };
    let lines: Vec<Vec<String>> = kept.iter().map(|(atom, _)| fields(atom)).collect();
    let columns = lines.first().map_or(0, Vec::len);
    let widths =
        (0..columns).map(|column| lines.iter().map(|line| width(&line[column])).max().unwrap_or(0)).collect_vec();
    let block_width = widths.iter().map(|width| width + 1).sum::<usize>() + 3;
    let wanted = lines.len().div_ceil(LEAST_BLOCK.max(view.room.1.saturating_sub(1)));
    let blocks = wanted.min((view.room.0 + 2) / block_width).max(1);
    let high = lines.len().div_ceil(blocks).max(1);
    let more = (rows.len() > kept.len()).then(|| format!("and {} more", rows.len() - kept.len()));
    let wide = (blocks * block_width - 2).max(more.as_deref().map_or(0, width));
    let mut canvas = Canvas::new(wide, high + usize::from(more.is_some()));
    for (index, (line, &&(atom, standing))) in lines.iter().zip(&kept).enumerate() {
        let (left, y) = (index / high * block_width, index % high);
        let ink = Ink::from(standing);
        let blamed = scene.blamed.contains(&atom);
        canvas.write(left, y, sign(standing, view.look), ink);
        let mut x = left + 2;
        for (field, column) in line.iter().zip(&widths) {
            canvas.write(x, y, field, ink);
            x += column + 1;
        }
        if blamed {
            canvas.put(left + 1, y, '!', ink);
            (left..x - 1).for_each(|x| canvas.tint(x, y, Paper::Fault));
        }
    }
    more.into_iter().for_each(|more| canvas.write(0, high, &more, Ink::Faint));
    canvas.captioned(&predicate.map_or("atoms".into(), |predicate| predicate.to_string()))
}
