//! A small chart of the two bounds on the score, closing over the iterations.

use super::text::plain;
use crate::report::Iteration;
use crate::workbench::App;
use crate::workbench::run::{Moment, Run};
use crate::workbench::theme::Role;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::{Axis, Block, Chart, Dataset, GraphType, Padding, Widget};

pub const LEAST_HEIGHT: u16 = 6;
pub const MOST_HEIGHT: u16 = 9;
/// The most iterations that are plotted; the bounds move one way, so a sample shows their course.
const SAMPLES: usize = 48;

pub fn draw(app: &App, run: &Run, area: Rect, buffer: &mut Buffer) {
    let kept = run.trace.kept();
    let Some(last) = run.moment().or(run.trace.last()).map(Moment::iteration).filter(|_| !area.is_empty()) else {
        return;
    };
    let sampled = (kept.start..last).step_by(kept.len().div_ceil(SAMPLES)).chain([last]);
    let points = |bound: fn(&Iteration) -> Option<u64>| {
        let point = |index| Some((index as f64, bound(run.trace.get(index)?)? as f64));
        sampled.clone().filter_map(point).collect::<Vec<_>>()
    };
    let (lower, upper) = (points(|it| Some(it.lower_bound)), points(|it| Some(it.best.as_ref()?.score)));
    let top = upper.iter().map(|point| point.1).fold(run.trace.lower_bound().max(1) as f64, f64::max);
    let style = |role| app.theme.style(role);
    let curve = |points, marker, role| {
        Dataset::default().data(points).graph_type(GraphType::Line).marker(marker).style(style(role))
    };
    let axis = |bounds, labels: [String; 2]| {
        Axis::default()
            .bounds(bounds)
            .style(style(Role::Border))
            .labels(labels.map(|text| plain(text, style(Role::Faint))))
    };
    let legend = Line::from(vec![
        plain("• possible", style(Role::Info)),
        plain("  ", style(Role::Faint)),
        plain("○ found", style(Role::Named)),
    ]);
    let iterations = [kept.start as f64, (kept.end - 1).max(kept.start + 1) as f64];
    Chart::new(vec![curve(&upper, Marker::Custom('○'), Role::Named), curve(&lower, Marker::Dot, Role::Info)])
        .style(style(Role::Text))
        .block(Block::new().title(legend.right_aligned()).padding(Padding::left(2)))
        .x_axis(axis(iterations, [(kept.start + 1).to_string(), kept.end.to_string()]))
        .y_axis(axis([0.0, top], ["0".into(), top.to_string()]))
        .render(Rect { height: area.height.min(MOST_HEIGHT), ..area }, buffer);
}
