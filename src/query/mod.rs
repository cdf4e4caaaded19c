//! Questions about a finished trace. The answers are numbers, which `present` puts into words.

pub mod axis;
pub mod calls;
pub mod causes;
pub mod chart;
pub mod compare;
pub mod end_to_end;
pub mod medians;
pub mod merge;
pub mod order;
pub mod pairing;
pub mod places;
pub mod range;
pub mod relatives;
pub mod requests;
pub mod rewrite;
pub mod routes;
pub mod search;
pub mod slow;
mod stacks;
pub mod style;
mod sums;
mod tree_rows;
pub mod view;
pub mod window;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_samples;
