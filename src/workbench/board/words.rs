//! What the board pane says: its title, and the lines beside or under the board.

use super::attempt::{Attempt, Brush, brushes};
use super::state::{Mode, Progress, Setting, State};
use crate::board::draw::{self, Ink, Look, Paper};
use crate::board::{Cause, Count};
use crate::task::Task;
use crate::workbench::theme::Role;

/// How many brushes are shown on each side of the chosen one.
const NEARBY_BRUSHES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Role(Role),
    /// As on the board.
    Board(Ink, Paper),
}

const PLAIN: Tone = Tone::Role(Role::Text);
const FAINT: Tone = Tone::Role(Role::Faint);
const BAD: Tone = Tone::Role(Role::Bad);

/// A stretch of a line. A brush's can be clicked.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: String,
    pub tone: Tone,
    pub brush: Option<Brush>,
}

pub type Note = Vec<Phrase>;

fn phrase(text: impl AsRef<str>, tone: Tone) -> Phrase {
    Phrase { text: draw::printable(text.as_ref()), tone, brush: None }
}

impl State {
    /// What follows the pane's name.
    pub fn headline(&self) -> Option<String> {
        match (&self.progress, &self.picture) {
            (Progress::Failed(_), _) => Some("cannot check".into()),
            (Progress::Stopped, _) => Some("check stopped".into()),
            (Progress::Asked, _) => Some("checking".into()),
            (_, picture) => picture.as_ref().map(|picture| draw::printable(&picture.headline)),
        }
    }

    /// The one line that controls the board: the brushes, and the frame.
    pub(super) fn toolbar(&self, look: Look) -> Note {
        let mut bar = Vec::new();
        if let Some(step) = self
            .scenes
            .first()
            .filter(|scene| scene.steps.len() > 1)
            .and_then(|scene| Some((scene.steps.get(self.frame)?, scene.steps.last()?)))
        {
            let state = if self.playing { if look.ascii { " >" } else { " ▶" } } else { "" };
            bar.push(phrase(format!("step {} of {}{state}  ", step.0, step.1), PLAIN));
        }
        if let Mode::Try(attempt) = &self.mode {
            bar.extend(self.brush_bar(attempt, look));
        }
        bar
    }

    fn brush_bar(&self, attempt: &Attempt, look: Look) -> Note {
        let Some((panel, scene)) = self.panel().zip(self.scenes.first()) else { return Vec::new() };
        let (all, Some(chosen)) = (brushes(&panel.stage), attempt.brush(&panel.stage)) else { return Vec::new() };
        let at = all.iter().position(|&brush| brush == chosen).unwrap_or(0);
        let (mut bar, mut named) = (Vec::new(), None);
        for &brush in all.iter().skip(at.saturating_sub(NEARBY_BRUSHES)).take(2 * NEARBY_BRUSHES + 1) {
            if named.replace(brush.layer) != Some(brush.layer) {
                let name = scene.layout.layers[brush.layer].pattern.signature().name;
                let name = if attempt.drawing && brush.layer == chosen.layer { "drawing" } else { name.as_str() };
                bar.push(phrase(format!("{}{name} ", if bar.is_empty() { "" } else { " " }), FAINT));
            }
            let (text, ink, paper) = draw::swatch(scene, brush.layer, brush.value, look);
            let [open, close] = if brush == chosen { ["[", "]"] } else { [" ", " "] };
            let cursor = Tone::Board(Ink::Cursor, Paper::None);
            let parts = [phrase(open, cursor), phrase(text.trim(), Tone::Board(ink, paper)), phrase(close, cursor)];
            bar.extend(parts.map(|part| Phrase { brush: Some(brush), ..part }));
        }
        bar
    }

    /// What matters most comes first, since a small pane shows only the first few.
    pub(super) fn notes(&self, look: Look) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut say = |text: &str, tone| notes.push(vec![phrase(text, tone)]);
        match &self.progress {
            Progress::Failed(cause) => return vec![vec![phrase(cause, BAD)]],
            Progress::Stopped => say("The check was stopped before its answer.", FAINT),
            _ => {}
        }
        let situation = self.situation();
        situation.iter().filter(|_| self.is_browsing()).for_each(|situation| say(situation, PLAIN));
        let Some(picture) = &self.picture else { return notes };

        let (faults, index) = (&picture.why.faults, self.fault.unwrap_or(0));
        picture.why.preamble().into_iter().for_each(|preamble| say(preamble, PLAIN));
        if let Some(fault) = faults.first().filter(|_| self.is_unfinished() && self.fault.is_none()) {
            say(&format!("Not done yet. {}", fault.headline()), FAINT);
        } else if let Some(fault) = faults.get(index) {
            let count = if faults.len() > 1 { format!("{}/{} ", index + 1, faults.len()) } else { String::new() };
            // Where a rule bites, the rule has just been named.
            if !matches!(self.mode, Mode::Browse { without: Some(_), .. }) || fault.cause != Cause::Violated {
                say(&format!("{count}{}", fault.headline()), BAD);
            }
            fault.details().iter().for_each(|detail| say(detail, FAINT));
        }
        situation.iter().filter(|_| !self.is_browsing()).for_each(|situation| say(situation, PLAIN));
        self.scenes.iter().filter_map(|scene| scene.off_grid()).for_each(|note| say(&note, PLAIN));
        let unbroken = |words: &str| format!(" {words}").replace(' ', if look.ascii { " " } else { "\u{a0}" }) + "  ";
        let entries = self.scenes.first().map(|scene| draw::legend(scene, look)).unwrap_or_default().into_iter();
        let legend: Note = entries
            .flat_map(|(sample, ink, meaning)| {
                [phrase(sample, Tone::Board(ink, Paper::None)), phrase(unbroken(meaning), FAINT)]
            })
            .collect();
        notes.extend((!legend.is_empty()).then_some(legend));
        notes
    }

    /// Which rules and which instance the board is about, where the title does not say.
    fn situation(&self) -> Option<String> {
        let whose = match (&self.typed, self.rules()) {
            (Some(_), _) => "your rules",
            (None, Some(_)) => "the rules",
            (None, None) => "the background alone",
        };
        let place = match (self.instance(), &self.setting()) {
            (Some((text, _)), _) => format!(" with {}", text.trim_end_matches('.')),
            (_, Some(Setting::Own(name, _))) => format!(" in {name}"),
            (_, Some(Setting::Task(id))) => self.task().and_then(|task| context_name(task, *id)).unwrap_or_default(),
            (_, None) => String::new(),
        };
        let none =
            self.progress != Progress::Asked && self.gallery.as_ref().is_some_and(|g| g.count == Count::Exactly(0));
        match &self.mode {
            Mode::Browse { without: Some(rule), .. } => {
                let held = self.rules().is_some_and(|rules| rules.contains(rule));
                let how = match (rule.is_weak(), held) {
                    (true, true) => "is charged by",
                    (true, false) => "would be charged by",
                    (false, true) => "is ruled out by this rule alone:",
                    (false, false) => "would be ruled out by adding",
                };
                Some(format!("{} board{place} {how} {rule}", if none { "No" } else { "This" }))
            }
            _ if self.is_browsing() && none => Some(format!("No board is allowed by {whose}{place}.")),
            _ if self.is_browsing() => Some(format!("Allowed by {whose}{place}.")),
            Mode::Try(_) if self.rules().is_none() => Some(format!("There is no hypothesis: under {whose}{place}.")),
            _ if self.typed.is_some() || self.instance().is_some() => Some(format!("Under {whose}{place}.")),
            _ => None,
        }
    }
}

/// Names a context by the first example that has it, if the task has several.
fn context_name(task: &Task, id: crate::task::ContextId) -> Option<String> {
    let first = task.examples.iter().find(|example| example.partial().is_some_and(|partial| partial.context == id))?;
    (task.contexts.len() > 1).then(|| format!(" in {}'s context", first.name))
}
