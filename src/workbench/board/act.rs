//! What each of the board's commands does to the pane.

use super::attempt::{Attempt, brushes};
use super::state::{Mode, Progress, Setting, State};
use crate::asp::{Rule, Symbol};
use crate::board::{Cell, Instance, Position, Refusal, Source, Stage};
use crate::task::{ContextId, Task};

/// The reason why a command did nothing, for the user.
pub type Acted = Result<(), String>;

impl State {
    fn enter(&mut self, mode: Mode) {
        self.setting = match &self.mode {
            Mode::Try(Attempt { position, .. }) if position.context != self.context() => {
                Some(Setting::Own("your layout".into(), position.context.clone()))
            }
            _ => self.setting(),
        };
        self.instance = self.instance().cloned();
        (self.mode, self.verdict, self.playing) = (mode, None, false);
        self.ask();
    }

    pub fn browse(&mut self) {
        self.enter(Mode::Browse { without: None, page: 0 });
    }

    pub fn bite(&mut self, rule: Rule) {
        self.enter(Mode::Browse { without: Some(rule), page: 0 });
    }

    pub fn bite_next(&mut self) -> Acted {
        let rules = self.rules().map_or(&[][..], |rules| rules);
        let current = match &self.mode {
            Mode::Browse { without: Some(rule), .. } => rules.iter().position(|other| other == rule),
            _ => None,
        };
        let next = rules.get(current.map_or(0, |index| (index + 1) % rules.len()));
        self.bite(next.ok_or("There is no rule to leave out")?.clone());
        Ok(())
    }

    /// Marks where `rule` bites on the board on view, if it does.
    pub fn mark_rule(&mut self, rule: &Rule) {
        let faults = self.picture.iter().flat_map(|picture| &picture.why.faults);
        self.fault =
            faults.map(|fault| fault.rule.as_ref().map(|(_, rule)| rule)).position(|other| other == Some(rule));
        self.compose();
    }

    /// Starts from the board on view.
    pub fn try_board(&mut self) -> Acted {
        let panel = self.panel().ok_or("There is no board yet")?;
        if !panel.stage.layout.is_grid() || panel.stage.grid.is_empty() {
            return Err("Only a grid can be edited: add a board line such as `%@ piece p(Row,Col)`".into());
        }
        let mut position = panel.position.clone();
        if self.is_browsing() {
            let played = |atom: &Symbol| {
                panel.stage.layout.marks(*atom).any(|m| panel.stage.source_of(m.layer) == Source::Played)
            };
            position.inclusions.retain(played);
        }
        self.enter(Mode::Try(Attempt::new(position)));
        Ok(())
    }

    pub fn return_to_selection(&mut self) {
        (self.mode, self.setting, self.instance, self.playing) = (Mode::Follow, None, None, false);
    }

    /// Leaves the mode or, outside one, the typed rules.
    pub fn back(&mut self) {
        if matches!(self.mode, Mode::Follow) {
            self.typed = None;
        }
        self.return_to_selection();
        self.ask();
    }

    /// Gives up the check that is running. Its job is cancelled by whoever started it.
    pub fn stop(&mut self) {
        self.progress = Progress::Stopped;
    }

    pub fn next_context(&mut self) -> Acted {
        let count = self.task().map_or(0, |task| task.contexts.len());
        let current = if let Some(Setting::Task(id)) = self.setting() { Some(id) } else { None };
        if count == 0 || count == 1 && current.is_some() {
            return Err("The examples have no other context; give one as another instance".into());
        }
        self.move_to(Setting::Task(ContextId(current.map_or(0, |id| (id.0 + 1) % count as u32))));
        Ok(())
    }

    /// Goes on browsing or trying, in `setting`.
    fn move_to(&mut self, setting: Setting) {
        self.setting = Some(setting);
        self.mode = match &self.mode {
            Mode::Try(_) => Mode::Try(Attempt::new(Position::empty(self.context()))),
            Mode::Browse { without, .. } => Mode::Browse { without: without.clone(), page: 0 },
            Mode::Follow => Mode::Browse { without: None, page: 0 },
        };
        self.ask();
    }

    /// Reads `text` as another instance. Constants alone keep the context.
    pub fn set_instance(&mut self, text: &str) -> Acted {
        let task = self.task().ok_or("There is no task yet")?;
        let instance = Instance::read(task, text).map_err(|error| error.to_string())?;
        let unused = |name: &str| {
            task.sources.iter().all(|(_, source)| {
                !source.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
            })
        };
        if let Some((name, _)) =
            instance.constants.iter().find(|(name, _)| instance.context.is_empty() && unused(name.as_str()))
        {
            return Err(format!("The task has no constant `{name}`; give facts instead, as in its contexts"));
        }
        let setting = match self.setting() {
            Some(Setting::Task(id)) if instance.context.is_empty() => Setting::Task(id),
            _ => Setting::Own(text.trim().into(), instance.context.clone()),
        };
        self.instance = (!text.trim().is_empty()).then(|| (text.trim().into(), instance));
        self.move_to(setting);
        Ok(())
    }

    /// Checks boards against the rules in `text`, not against the candidate.
    pub fn set_rules(&mut self, text: &str) -> Acted {
        let read = Task::parse(text)
            .map_err(|errors| errors.iter().find(|e| e.is_error()).map(|e| e.message.clone()).unwrap_or_default())?;
        let explicit = read.candidates.into_iter().map(|candidate| candidate.value.rule);
        self.typed = Some(read.background.into_iter().map(|rule| rule.value).chain(explicit).collect());
        if let Mode::Browse { without, page } = &mut self.mode {
            (*without, *page) = (None, 0);
        }
        self.ask();
        Ok(())
    }

    pub fn toggle_tables(&mut self) {
        self.tables = !self.tables;
        if matches!(self.mode, Mode::Try(_)) { self.browse() } else { self.ask() }
    }

    pub fn page(&mut self, by: isize) {
        if matches!(self.mode, Mode::Follow) && self.is_browsing() {
            (self.setting, self.instance) = (self.setting(), None);
            self.mode = Mode::Browse { without: None, page: 0 };
        }
        let pages = self.gallery.as_ref().map_or(0, |gallery| gallery.boards.len());
        if let (Mode::Browse { page, .. }, true) = (&mut self.mode, pages > 0 && self.progress != Progress::Asked) {
            (*page, self.fault) = ((*page as isize + by).rem_euclid(pages as isize) as usize, None);
            self.turn_page();
            self.compose();
        }
    }

    /// Marks each fault by itself in turn, and then all again.
    pub fn next_fault(&mut self) -> Acted {
        let count = self.picture.as_ref().map_or(0, |picture| picture.why.faults.len());
        if count == 0 {
            return Err("No rule objects to this board".into());
        }
        self.fault = Some(self.fault.map_or(0, |fault| fault + 1)).filter(|&fault| fault < count);
        self.compose();
        if let Some(scene) = self.scenes.first().filter(|scene| scene.blamed_spots().any(|spot| spot.step.is_some())) {
            self.frame = scene.opening_frame();
        }
        Ok(())
    }

    pub fn step_frame(&mut self, by: isize) {
        (self.frame, self.playing) = (self.frame.saturating_add_signed(by).min(self.frames().saturating_sub(1)), false);
    }

    pub fn play(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.frame + 1 >= self.frames() {
            self.frame = 0;
        }
    }

    /// Shows the next frame of those that are playing.
    pub fn tick(&mut self) {
        if self.playing {
            self.step_frame(1);
            self.playing = self.frame + 1 < self.frames();
        }
    }

    /// Applies `edit` to the board that is being tried, in the frame on view.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Attempt, &Stage, Option<Symbol>) -> Result<(), Refusal>) -> Acted {
        let step = self.scenes.first().and_then(|scene| scene.steps.get(self.frame)).copied();
        let stage = self.panel().map(|panel| panel.stage.clone());
        let (Mode::Try(attempt), Some(stage)) = (&mut self.mode, stage) else { return Ok(()) };
        let before = attempt.position.clone();
        let outcome = edit(attempt, &stage, step);
        if attempt.position != before {
            self.ask();
        }
        outcome.map_err(|refusal| refusal.to_string())
    }

    /// Like [`State::edit`], for what cannot be refused.
    pub fn handle(&mut self, change: impl FnOnce(&mut Attempt, &Stage)) {
        _ = self.edit(|attempt, stage, _| {
            change(attempt, stage);
            Ok(())
        });
    }

    pub fn has_several_brushes(&self) -> bool {
        self.panel().is_some_and(|panel| brushes(&panel.stage).len() > 1)
    }

    /// Takes away all that was placed or ruled out.
    pub fn clear(&mut self) {
        self.handle(|attempt, _| attempt.replace(Position::empty(attempt.position.context.clone())));
    }

    /// Moves the cursor of the board that is being tried.
    pub fn go(&mut self, down: isize, right: isize, drawing: bool) -> Acted {
        self.edit(|attempt, stage, step| match stage.grid.beside(attempt.cursor, down, right) {
            Some(to) => attempt.go(stage, step, to, drawing || attempt.drawing),
            None => Ok(()),
        })
    }

    /// Draws from the cursor to `target`, one cell at a time, since a quick drag skips some.
    pub fn drag(&mut self, target: Cell) -> Acted {
        while let Mode::Try(Attempt { cursor, .. }) = self.mode {
            let towards = |from: usize, to: usize| to.cmp(&from) as isize;
            let (down, right) = (towards(cursor.row, target.row), towards(cursor.col, target.col));
            self.go(down, if down == 0 { right } else { 0 }, true)?;
            if matches!(&self.mode, Mode::Try(attempt) if attempt.cursor == cursor) {
                break;
            }
        }
        Ok(())
    }

    /// Places what the solver filled in.
    pub fn fill_in(&mut self) -> Acted {
        let answer = self.panel().and_then(|panel| panel.answer.clone()).filter(|_| self.progress != Progress::Asked);
        let answer = answer.ok_or("There is no completion to take")?;
        self.handle(|attempt, stage| {
            let whole = stage.whole(attempt.position.context.clone(), &answer);
            attempt.replace(Position { inclusions: whole.inclusions, ..attempt.position.clone() });
        });
        Ok(())
    }
}
