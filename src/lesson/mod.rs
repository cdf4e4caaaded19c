//! Teaching: the textbook algorithms step by step, their classic mistakes, exercises, and students' own code.

mod advice;
pub mod code;
pub mod exercise;
mod literal;
pub mod mistakes;
pub mod program;
pub mod program_quiz;
pub mod progress;
pub mod quiz;
mod random;
pub mod solution;
pub mod step;
pub mod walkthrough;

#[cfg(test)]
mod tests;
