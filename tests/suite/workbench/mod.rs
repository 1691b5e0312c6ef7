//! The workbench: keys in, screens and files out.

mod editing;
pub mod harness;
