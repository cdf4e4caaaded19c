//! How large an input may be. Below these, time and memory grow in line with the input.

pub const EVENTS: u32 = 50_000_000;
/// How many calls the samples of a run may start and end. Those of two runs are numbered in one `u32`.
pub const SAMPLED_EVENTS: u32 = 2_000_000_000;
pub const DEPTH: usize = 1_000_000;
pub const FUNCTIONS: usize = 1_000_000;
pub const TRACKS: usize = 100_000;
pub const NAME_BYTES: usize = 64 << 10;
pub const JSON_DEPTH: usize = 512;
pub const INPUT_BYTES: u64 = 8 << 30;
/// One JSON value, table row or app-log line has to be in memory whole.
pub const RECORD_BYTES: usize = 256 << 20;
/// So has a binary profile, which takes many times its size to unpack.
pub const BINARY_BYTES: usize = 64 << 20;
/// Every figure below this is exact as a JavaScript number.
pub const SPAN: i64 = 1 << 53;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Events,
    SampledEvents,
    Depth,
    Functions,
    Tracks,
    Name,
    JsonDepth,
    Input,
    Record,
    Binary,
    Span,
}

impl Limit {
    pub fn message(self) -> &'static str {
        match self {
            Self::Events => "The log has more than the limit of 50 million events. Split it, or record a shorter run.",
            Self::SampledEvents => {
                "The samples enter and leave more than the limit of 2 billion frames. Record a shorter run."
            }
            Self::Depth => "Calls nest deeper than the limit of 1,000,000. Check that the log holds their ends.",
            Self::Functions => "There are more than the limit of 1,000,000 functions. Check n and the names.",
            Self::Tracks => {
                "There are more than the limit of 100,000 tracks. Check what is read as the thread or the parent."
            }
            Self::Name => "This name is longer than the limit of 64 KiB. Shorten it.",
            Self::JsonDepth => "The JSON nests deeper than the limit of 512. Remove the nested data.",
            Self::Input => "The input is larger than the limit of 8 GiB. Split it, or record a shorter run.",
            Self::Record => "One line or JSON value is larger than the limit of 256 MiB. Remove or split it.",
            Self::Binary => {
                "This profile is larger than the limit of 64 MiB, or 256 MiB as text. Record a shorter run."
            }
            Self::Span => {
                "The times span or add up to the limit of 2^53, counted in their last digit. \
                 Check for a stray timestamp, or use a coarser unit or fewer decimals."
            }
        }
    }
}
