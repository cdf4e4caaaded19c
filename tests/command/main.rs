//! The jobs that the command does for other programs.

#![cfg(feature = "cli")]

mod gate;
mod sites;
