//! Teaching by pointing: the board on view becomes an example.

use super::state::{Mode, Progress, State};
use crate::board::{Position, Verdict};
use crate::task::{Example, ExampleKind, Part, Task};
use crate::workbench::App;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// The board must be allowed.
    Allow,
    /// The whole board, with what is filled in, must not be.
    Reject,
    /// No board with the marks that are placed may be allowed, however it is finished.
    RejectMarks,
}

/// The example that says what `position` does, if the task has one.
fn twin<'a>(task: &'a Task, position: &Position) -> Option<&'a Example> {
    let same = |a: &[_], b: &[_]| a.len() == b.len() && a.iter().sorted().eq(b.iter().sorted());
    task.examples.iter().find(|example| {
        example.partial().is_some_and(|partial| {
            same(&partial.inclusions, &position.inclusions)
                && same(&partial.exclusions, &position.exclusions)
                && partial.excluded_patterns == position.excluded_patterns
                && task.context(partial.context).rules.iter().map(|rule| &rule.value).eq(&position.context)
        })
    })
}

pub fn teach(app: &mut App, lesson: Lesson) {
    if matches!((&app.board.mode, &app.board.progress), (Mode::Try(_), Progress::Asked)) {
        return app.board.lesson = Some(lesson);
    }
    // An id is only sure to be free in the text as it stands.
    let analysis = app.current_analysis().ok_or_else(|| String::from("The last change is still being read"));
    match analysis.and_then(|analysis| app.board.example(&analysis.task, lesson)) {
        Err(reason) => app.warn(reason),
        Ok(example) => {
            app.append_and_learn(Part::Examples, &example);
            let opening = example.split(',').next().unwrap_or_default();
            app.notify(format!("Added {opening}, ...) to the examples"));
        }
    }
}

impl State {
    /// The text of the example, or the reason why there is none.
    fn example(&self, task: &Task, lesson: Lesson) -> Result<String, String> {
        let picture = self.picture.as_ref().ok_or("There is no board yet")?;
        if !matches!(self.progress, Progress::Done | Progress::Refining) {
            return Err("The board on view has not been checked yet".into());
        }
        let [panel] = &picture.panels[..] else {
            return Err("An ordering is two boards; select one of its sides".into());
        };
        let changed = |constant: &&(_, _)| !task.constants.iter().contains(*constant);
        if let Some((name, _)) = self.instance().iter().flat_map(|(_, instance)| &instance.constants).find(changed) {
            return Err(format!("An example cannot change `#const {name}`; give the instance as facts instead"));
        }
        // The weaker claim is the safe one: a part of a good board is good, and a bad part makes the whole bad.
        let partly = match (&self.mode, lesson) {
            _ if self.is_browsing() && panel.answer.is_none() => return Err("There is no board on view".into()),
            (_, Lesson::RejectMarks) => true,
            (Mode::Try(_), Lesson::Allow) => !matches!(self.verdict, Some(Verdict::Solution(_))),
            _ => false,
        };
        let position = match &panel.answer {
            Some(answer) if !partly => panel.stage.whole(panel.position.context.clone(), answer),
            _ => panel.position.clone(),
        };
        let positive = lesson == Lesson::Allow;
        if !positive && position == Position::empty(position.context.clone()) {
            return Err("With no marks, this would reject every board".into());
        }
        match twin(task, &position) {
            None => Ok(position.to_example(task, positive)),
            Some(twin) if matches!(twin.kind, ExampleKind::Positive(_)) == positive => {
                Err(format!("{} says so already", twin.name))
            }
            Some(twin) => Err(format!("{} says the opposite; remove it first", twin.name)),
        }
    }
}
