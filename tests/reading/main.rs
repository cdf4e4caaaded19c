//! What each kind of input means. They are one program, which compiles sooner than many and runs on all cores.

#[path = "../common/mod.rs"]
mod common;

mod app_logs;
mod faults;
mod folded;
mod layouts;
mod loggers;
mod logs;
mod messy;
mod samples;
mod services;
mod spans;
mod tables;
mod traces;
