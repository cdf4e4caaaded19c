//! Teaching: the textbook algorithms step by step, their classic mistakes, and exercises.

pub mod code;
pub mod exercise;
pub mod mistakes;
pub mod quiz;
pub mod step;
pub mod walkthrough;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
