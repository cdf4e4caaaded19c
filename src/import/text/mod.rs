//! From bytes to text, and the pieces that readers look for in it.

pub mod clock;
pub mod cursor;
pub mod date;
pub mod decode;
pub mod duration;
mod gzip;
pub mod number;
pub mod tidy;
pub mod timestamp;
pub mod words;
