//! Unpacks gzip as it arrives: any number of members, with or without zeros after them.
//!
//! flate2 reads members too, but carries its checksum's tables as data, which do not compress. With them it is 4% of the script.

use crate::model::bytes::run;
use crc::{CRC_32_ISO_HDLC, Crc, Digest, Table};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};
use std::sync::LazyLock;

static CRC: LazyLock<Crc<u32, Table<16>>> = LazyLock::new(|| Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC));
const PART: usize = 32 << 10;
/// Room for an extra field, a name and a comment of 64 kB each.
const LONGEST_HEADER: usize = 200_000;

/// The part of a member that comes next.
pub enum Gunzip {
    /// What has arrived of it.
    Header(Vec<u8>),
    Body {
        state: Box<InflateState>,
        crc: Digest<'static, u32, Table<16>>,
        length: u32,
    },
    /// What is still to come, if the body was right.
    Trailer(Vec<u8>),
    Damaged,
}

impl Gunzip {
    /// Takes some of `packed`, and returns what that unpacks to, which is never much.
    pub fn unpack(&mut self, packed: &mut &[u8]) -> Vec<u8> {
        let mut unpacked = Vec::new();
        match self {
            Self::Header(header) => {
                if header.is_empty() {
                    *packed = &packed[run(packed, |&byte| byte == 0)..];
                }
                let known = header.len();
                header.extend_from_slice(&packed[..packed.len().min(1024)]);
                let length = header_length(header);
                *packed = &packed[length.unwrap_or(header.len()) - known..];
                if header.len() > LONGEST_HEADER || header.iter().zip([0x1F, 0x8B, 8]).any(|(&a, b)| a != b) {
                    *self = Self::Damaged;
                } else if length.is_some() {
                    *self =
                        Self::Body { state: InflateState::new_boxed(DataFormat::Raw), crc: CRC.digest(), length: 0 };
                }
            }
            Self::Body { state, crc, length } => {
                // The last of the input can leave more than one part to fetch.
                let status = loop {
                    let known = unpacked.len();
                    unpacked.resize(known + PART, 0);
                    let step = inflate(state, packed, &mut unpacked[known..], MZFlush::None);
                    unpacked.truncate(known + step.bytes_written);
                    *packed = &packed[step.bytes_consumed..];
                    if !packed.is_empty() || step.bytes_written == 0 || step.status != Ok(MZStatus::Ok) {
                        break step.status;
                    }
                };
                crc.update(&unpacked);
                *length = length.wrapping_add(unpacked.len() as u32);
                match status {
                    Ok(MZStatus::StreamEnd) => {
                        *self = Self::Trailer([crc.clone().finalize(), *length].map(u32::to_le_bytes).concat());
                    }
                    Ok(_) => {}
                    Err(MZError::Buf) if packed.is_empty() => {}
                    Err(_) => *self = Self::Damaged,
                }
            }
            Self::Trailer(expected) => {
                let (part, rest) = packed.split_at(expected.len().min(packed.len()));
                *packed = rest;
                *self = match expected.strip_prefix(part) {
                    Some([]) => Self::Header(Vec::new()),
                    Some(left) => Self::Trailer(left.into()),
                    None => Self::Damaged,
                };
            }
            Self::Damaged => *packed = &[],
        }
        unpacked
    }

    /// Whether every member was whole, and had the right checksum.
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Header(header) if header.is_empty())
    }
}

/// `None` until all of it has arrived. RFC 1952 has ten bytes, and then the fields that their flags announce.
fn header_length(bytes: &[u8]) -> Option<usize> {
    let flags = *bytes.get(3)?;
    let [has_checksum, has_extra, has_name, has_comment] = [2, 4, 8, 16].map(|flag| flags & flag != 0);
    let mut length = 10;
    if has_extra {
        length += 2 + usize::from(u16::from_le_bytes(*bytes.get(length..)?.first_chunk()?));
    }
    for _ in 0..u8::from(has_name) + u8::from(has_comment) {
        length += memchr::memchr(0, bytes.get(length..)?)? + 1;
    }
    length += 2 * usize::from(has_checksum);
    (length <= bytes.len()).then_some(length)
}
