//! The tasks of `sample_tasks/`, built into the binary.

use crate::task::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its file's name, without `.las`.
    pub name: &'static str,
    pub title: &'static str,
    /// One line on what it teaches.
    pub description: &'static str,
    pub text: &'static str,
}

macro_rules! sample {
    ($name:literal, $title:literal, $description:literal) => {
        Sample {
            name: $name,
            title: $title,
            description: $description,
            text: include_str!(concat!("../../sample_tasks/", $name, ".las")),
        }
    };
}

/// Simplest first.
pub const ALL: &[Sample] = &[
    sample!("nqueens", "N-queens", "Six rules and six examples: the one to step through first"),
    sample!("nqueens_solved", "N-queens, from solutions", "Solved boards alone: let suggestions find the rules"),
    sample!("star_battle_loose", "Star Battle, to repair", "The tutorial: find a wrong board and reject it"),
    sample!("star_battle", "Star Battle", "Contexts give each example its own layout"),
    sample!("flow_lines", "Flow Lines", "Pipes between dots: recursion in the background"),
    sample!("sliding_puzzle", "Sliding puzzle", "Planning over time, with frames to play"),
    sample!("sudoku", "Sudoku, 4 x 4", "Every rule generated from modes"),
    sample!("light_up", "Light Up", "A puzzle drawn by five board lines"),
    sample!("pizza", "Pizza preferences", "Weak constraints learned from orderings"),
    sample!("noisy_animals", "Noisy animals", "Penalties: when an example is not worth a rule"),
];

/// The sample called `name`, with or without `.las`.
pub fn find(name: &str) -> Option<&'static Sample> {
    let name = name.strip_suffix(".las").unwrap_or(name);
    ALL.iter().find(|sample| sample.name == name)
}

impl Sample {
    pub fn file_name(&self) -> String {
        format!("{}.las", self.name)
    }

    pub fn source(&self) -> Source {
        Source::new(self.file_name(), self.text)
    }
}
