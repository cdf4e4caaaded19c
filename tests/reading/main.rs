//! What each kind of input means. They are one program, which compiles sooner than many and runs on all cores.

#[path = "../common/mod.rs"]
mod common;

mod app_logs;
mod consoles;
mod devtools;
mod faults;
mod folded;
mod layouts;
mod loggers;
mod logs;
mod messy;
mod profilers;
mod recorded;
mod refusals;
mod samples;
mod services;
mod spans;
mod tables;
mod traces;
