//! Numbers in words, units and colours.

pub mod abridge;
pub mod call;
pub mod change;
pub mod colouring;
pub mod fate;
pub mod hiding;
pub mod histogram;
mod labels;
pub mod messages;
pub mod notes;
mod package;
pub mod palette;
pub mod program;
pub mod relatives;
pub mod requests;
pub mod ruler;
pub mod scene;
pub mod slow;
pub mod table;
pub mod tracks;
mod units;
pub mod variables;
pub mod width;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_colours;
