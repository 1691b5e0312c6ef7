//! The board pane's questions, answered off the interface's thread.

use crate::asp::{Rule, Symbol};
use crate::board::{Check, Gallery, Instance, Layout, Picture, Position, Stage, Verdict, Why};
use crate::task::{ExampleId, Task};
use crate::workbench::view;
use crate::{Cancel, Error};
use std::sync::{Arc, OnceLock};

/// One reading of the task, with its layout once a job has worked that out.
#[derive(Clone)]
pub struct Version {
    pub task: Arc<Task>,
    pub layout: Arc<OnceLock<Arc<Layout>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// With the witness of its coverage constraint, which may be empty.
    Example(ExampleId, Arc<[Symbol]>),
    Browse(Vec<Rule>),
    /// Of a rule that is, or could join, the rules under test.
    Bites(Rule, Vec<Rule>),
    Judge(Position),
}

pub struct Inquiry {
    pub version: Version,
    /// Show tables, even if there is a grid.
    pub tables: bool,
    /// `None` before there is a candidate.
    pub rules: Option<Arc<[Rule]>>,
    pub instance: Option<Instance>,
    pub question: Question,
}

/// A job may give several, each fuller than the last.
#[derive(Debug)]
pub enum Answer {
    /// The empty board, since solving may take long.
    Stage(Arc<Stage>),
    Picture(Picture),
    Gallery(Gallery),
    Verdict(Arc<Stage>, Verdict),
    /// Why the position just judged is impossible or not yet a solution, or why there is no board.
    Why(Why),
    Failed(String),
    Done,
}

impl Inquiry {
    pub fn run(&self, cancel: &Cancel, send: &mut dyn FnMut(Answer)) {
        match self.answer(cancel, send) {
            Ok(()) => send(Answer::Done),
            Err(Error::Cancelled) => {}
            Err(error) => send(Answer::Failed(view::failure_text(&self.version.task, &error))),
        }
    }

    fn layout(&self, cancel: &Cancel) -> Result<Arc<Layout>, Error> {
        let Version { task, layout } = &self.version;
        if self.tables {
            return Ok(Arc::default());
        }
        if let Some(layout) = layout.get() {
            return Ok(layout.clone());
        }
        let found = Layout::of(task, cancel)?;
        Ok(layout.get_or_init(|| Arc::new(found)).clone())
    }

    fn answer(&self, cancel: &Cancel, send: &mut dyn FnMut(Answer)) -> Result<(), Error> {
        let (written, layout) = (&*self.version.task, self.layout(cancel)?);
        let resized = self.instance.iter().find(|instance| !instance.constants.is_empty());
        let resized = resized.map(|instance| instance.task(written)).transpose()?;
        let task = resized.as_ref().unwrap_or(written);
        let mut rules = self.rules.as_deref().unwrap_or_default().to_vec();
        if let Question::Bites(rule, _) = &self.question {
            rules.retain(|other| other != rule);
            rules.insert(0, rule.clone());
        }
        let rules = Instance::carry(&rules, written, task);
        let check = Check { task, layout: &layout, rules: &rules, cancel };

        let last = match &self.question {
            Question::Example(id, _) if self.rules.is_none() => Answer::Picture(check.sketch(*id)?),
            Question::Example(id, witness) => Answer::Picture(check.picture(*id, witness)?),
            Question::Browse(context) => {
                let position = Position::empty(context.clone());
                let grounding = check.ground(&position)?;
                send(Answer::Stage(grounding.stage.clone()));
                let gallery = grounding.browse(&position, &mut |first| send(Answer::Gallery(first)))?;
                if !gallery.boards.is_empty() {
                    Answer::Gallery(gallery)
                } else {
                    send(Answer::Gallery(gallery));
                    Answer::Why(check.why(&position)?)
                }
            }
            Question::Bites(_, context) => {
                Answer::Gallery(
                    check.bites(0, &Position::empty(context.clone()), &mut |first| send(Answer::Gallery(first)))?,
                )
            }
            Question::Judge(position) => {
                let mut grounding = check.ground(position)?;
                send(Answer::Stage(grounding.stage.clone()));
                let verdict = grounding.judge(position)?;
                send(Answer::Verdict(grounding.stage.clone(), verdict.clone()));
                match verdict {
                    Verdict::Solution(_) => return Ok(()),
                    Verdict::Completable(_) => Answer::Why(check.why(&grounding.stage.close(position))?),
                    Verdict::Impossible => Answer::Why(check.why(position)?),
                }
            }
        };
        send(last);
        Ok(())
    }
}
