//! Puzzle boards: what the board lines mean, and what a hypothesis allows on a board.
