//! Questions about a finished trace.

pub mod axis;
pub mod calls;
pub mod merge;
pub mod range;
pub mod relatives;
pub mod table;
pub mod window;

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
