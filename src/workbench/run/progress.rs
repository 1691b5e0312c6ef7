//! What a long run shows meanwhile: the time that it has taken, and some solution.

use crate::learner::any_solution;
use crate::workbench::App;
use crate::workbench::jobs::Lane;
use std::time::{Duration, Instant};

pub(super) const SCOUTING: Lane = Lane("looking for any solution");
const CLOCK: Lane = Lane("keeping time");
const TICK: Duration = Duration::from_millis(250);
/// Without penalties the first solution that the learner meets is the optimum. A run that has met
/// none after this long gets a second learner, which settles for any.
const SCOUT_AFTER: Duration = Duration::from_secs(1);

pub(super) fn follow(app: &mut App) {
    let Some(run) = &mut app.run else { return };
    let working = run.is_working();
    if run.clock.1.is_some() != working {
        run.clock = (run.elapsed(), working.then(Instant::now));
    }
    if !working {
        run.scouted = false;
        return [CLOCK, SCOUTING].into_iter().for_each(|lane| app.jobs.cancel(lane));
    }
    if !app.jobs.is_busy(CLOCK) {
        app.jobs.start(CLOCK, |job| {
            while job.wait(TICK) {
                job.send(|_| {});
            }
        });
    }
    let is_steered = !(run.query.pinned.is_empty() && run.query.banned.is_empty());
    let is_wanted = !run.is_paused() && !is_steered && run.elapsed() >= SCOUT_AFTER;
    if is_wanted && !std::mem::replace(&mut run.scouted, true) {
        let (task, space) = (run.task().clone(), run.space.clone());
        app.jobs.start(SCOUTING, move |job| {
            // Whatever makes it fail is for the run itself to meet and report.
            if let Ok(Some(solution)) = any_solution(task, space, &job.cancel) {
                job.send(|app| app.run.iter_mut().zip([solution]).for_each(|(run, found)| run.trace.offer(found)));
            }
        });
    }
}
