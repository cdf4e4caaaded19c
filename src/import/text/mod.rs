//! From bytes to text, and the pieces that readers look for in it.

pub mod clock;
pub mod cursor;
pub mod date;
pub mod decode;
mod gzip;
pub mod tidy;
pub mod timestamp;
pub mod words;
