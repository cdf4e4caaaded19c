//! What the JSON formats share: a scanner, a walk through a file's outer structure, and an outline to detect them by.

mod document;
mod outline;
mod picker;
mod printed;
mod scanner;
mod time;
mod walk;

pub use document::reach_document;
pub use outline::{Outline, lists_records, starts};
pub use picker::Picker;
pub use printed::Printed;
pub use scanner::{Scanner, Stop, Value, unescape};
pub use time::time_of;
pub use walk::{Visit, Visitor, Walk, skip_section};
