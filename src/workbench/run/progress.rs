//! What a long run shows meanwhile: the time that it has taken, and some solution.

use crate::learner::{Learner, Options, Query, Verdict};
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
    let is_wanted = run.trace.best.is_none() && !run.is_paused() && run.elapsed() >= SCOUT_AFTER;
    if is_wanted && !std::mem::replace(&mut run.scouted, true) {
        let (task, space, query) = (run.task().clone(), run.space.clone(), Query { any: true, ..run.query.clone() });
        app.jobs.start(SCOUTING, move |job| {
            let learner = Learner::new(task, space, Options::default(), &job.cancel);
            // Whatever makes it fail is for the run itself to meet and report.
            let verdict = learner.and_then(|mut learner| learner.run(&query, &mut drop)).map(|outcome| outcome.verdict);
            if let Ok(Verdict::Stopped(Some(solution)) | Verdict::Optimal(solution)) = verdict {
                job.send(|app| app.run.iter_mut().zip([solution]).for_each(|(run, found)| run.trace.offer(found)));
            }
        });
    }
}
