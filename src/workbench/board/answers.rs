//! Turning the answers of a job into the picture on view.

use super::inquiry::Answer;
use super::state::{Mode, Progress, State};
use crate::board::{Panel, Picture, Position, Scene, Stage, Verdict, Why};
use std::sync::Arc;

impl State {
    /// Takes an answer of the job that was last taken.
    pub fn receive(&mut self, answer: Answer) {
        if self.outdated || !self.is_busy() {
            return;
        }
        let first = self.progress == Progress::Asked;
        match answer {
            Answer::Stage(stage) => return self.staged(stage),
            Answer::Done => return self.progress = Progress::Done,
            Answer::Failed(cause) => return self.progress = Progress::Failed(cause),
            Answer::Picture(picture) => self.picture = Some(picture),
            Answer::Gallery(gallery) => {
                self.gallery = Some(gallery);
                self.turn_page();
            }
            Answer::Verdict(stage, verdict) => self.judged(stage, verdict),
            Answer::Why(why) => {
                // Of a board that is only unfinished, only what a rule lacks is worth saying.
                let lacks = why.attempt.is_none() && why.faults.iter().all(|fault| fault.rule.is_some());
                let worth_saying = lacks || !self.is_unfinished();
                if let Some(picture) = self.picture.as_mut().filter(|_| worth_saying) {
                    picture.why = why;
                }
            }
        }
        self.progress = Progress::Refining;
        if first {
            self.fault = None;
        }
        self.compose();
        if first && !matches!(self.mode, Mode::Try(_)) {
            let whole = self.is_browsing();
            self.frame =
                self.scenes.first().filter(|scene| !whole || !scene.blamed.is_empty()).map_or(0, Scene::opening_frame);
        }
    }

    /// Shows a board of another size at once. One of the same size waits for its answer, and so does not flicker.
    fn staged(&mut self, stage: Arc<Stage>) {
        if self.panel().is_some_and(|panel| panel.stage.grid == stage.grid) {
            return;
        }
        let mut position = Position::empty(self.context());
        if let Mode::Try(attempt) = &mut self.mode {
            attempt.cursor.row = attempt.cursor.row.min(stage.grid.rows.len().saturating_sub(1));
            attempt.cursor.col = attempt.cursor.col.min(stage.grid.cols.len().saturating_sub(1));
            position = attempt.position.clone();
        }
        let panels = vec![Panel { caption: None, stage, position, answer: None }];
        self.picture = Some(Picture { headline: String::new(), covered: None, panels, why: Why::default() });
        self.compose();
    }

    fn judged(&mut self, stage: Arc<Stage>, verdict: Verdict) {
        let Mode::Try(attempt) = &self.mode else { return };
        let (headline, covered) = match verdict {
            Verdict::Solution(_) => ("a solution", Some(true)),
            Verdict::Completable(_) => ("can be completed", None),
            Verdict::Impossible => ("impossible", Some(false)),
        };
        let answer = (verdict != Verdict::Impossible).then(|| verdict.atoms().to_vec());
        let panels = vec![Panel { caption: None, stage, position: attempt.position.clone(), answer }];
        self.picture = Some(Picture { headline: headline.into(), covered, panels, why: Why::default() });
        self.verdict = Some(verdict);
    }

    /// Makes the picture of the gallery's current page.
    pub(super) fn turn_page(&mut self) {
        let Some(gallery) = &self.gallery else { return };
        let page = if let Mode::Browse { page, .. } = self.mode { page } else { 0 };
        let board = gallery.boards.get(page).or(gallery.boards.first());
        let position = Position {
            inclusions: board.map(|b| b.atoms.clone()).unwrap_or_default(),
            ..Position::empty(self.context())
        };
        let panel =
            Panel { caption: None, stage: gallery.stage.clone(), position, answer: board.map(|b| b.atoms.clone()) };
        self.picture = Some(Picture {
            headline: board.map_or("none".into(), |_| format!("{} of {}", page + 1, gallery.count)),
            covered: None,
            panels: vec![panel],
            why: Why { faults: board.map(|board| board.faults.clone()).unwrap_or_default(), attempt: None },
        });
    }

    /// Makes the scenes of the picture.
    pub(super) fn compose(&mut self) {
        let Some(picture) = &self.picture else { return };
        // What an unfinished board lacks is marked only on request.
        let quiet = Why::default();
        let why = if self.is_unfinished() && self.fault.is_none() { &quiet } else { &picture.why };
        self.scenes = picture.panels.iter().map(|panel| panel.scene(why, self.fault)).collect();
        self.drawn.get_mut().drawings.clear();
        self.frame = self.frame.min(self.frames().saturating_sub(1));
    }
}
