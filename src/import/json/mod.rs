//! What the JSON formats share: a scanner, a walk through a file's outer structure, and an outline to detect them by.

mod outline;
mod picker;
mod scanner;
mod time;
mod walk;

pub use outline::{Outline, after_remarks, lists_records, starts};
pub use picker::Picker;
pub use scanner::{Scanner, Stop, Value, unescape};
pub use time::time_of;
pub use walk::{Visit, Visitor, Walk, skip_section};
