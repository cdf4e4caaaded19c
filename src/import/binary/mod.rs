//! The binary profiles that are read. Each is printed as its own tool prints it, and that text is the input from then
//! on. So it can be looked at, pointed into and put in a link like any other, and what the tool has printed is read
//! too.

mod cprofile;
mod marshal;
mod pprof;

use crate::model::bytes::string;
use crate::model::fault::Fault;
use crate::model::limits::{self, Limit};

/// How many of the first bytes tell one.
pub const SIGNATURE: usize = 64;

/// `None` for a file that is cut short or damaged, or whose text has no more room.
pub type Print = fn(&[u8], &mut Printout) -> Option<()>;

pub fn printer(bytes: &[u8]) -> Option<Print> {
    match &bytes[..bytes.len().min(SIGNATURE)] {
        first if cprofile::begins(first) => Some(cprofile::print),
        first if pprof::begins(first) => Some(pprof::print),
        _ => None,
    }
}

pub fn print(print: Print, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let (mut out, is_small) = (Printout(Vec::new()), bytes.len() <= limits::BINARY_BYTES);
    match is_small.then(|| print(bytes, &mut out)) {
        Some(Some(())) => Ok(out.0),
        Some(None) if out.0.len() <= limits::RECORD_BYTES => {
            Err(Fault::Unreadable(if cprofile::begins(bytes) { cprofile::DAMAGED } else { pprof::DAMAGED }.into()))
        }
        _ => Err(Fault::Limit(Limit::Binary)),
    }
}

/// A small file can name one long text many times over, so its room is limited.
pub struct Printout(Vec<u8>);

impl Printout {
    fn add(&mut self, text: &str) -> Option<()> {
        self.0.extend_from_slice(text.as_bytes());
        (self.0.len() <= limits::RECORD_BYTES).then_some(())
    }
}

/// A name that stays on its line. One that is too long is still so.
fn name(bytes: &[u8]) -> String {
    string(&bytes[..bytes.len().min(limits::NAME_BYTES + 1)]).replace(['\n', '\r', '\t'], " ")
}
