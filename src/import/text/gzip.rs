//! Unpacks gzip as it arrives: any number of members, with or without zeros after them.

use crate::model::bytes::run;
use flate2::write::GzDecoder;
use std::io::{self, Write};

#[derive(Default)]
pub struct Gunzip {
    /// `None` between members.
    member: Option<GzDecoder<Vec<u8>>>,
    is_damaged: bool,
}

impl Gunzip {
    /// Takes some of `packed`, and returns what that unpacks to, which is never much.
    pub fn unpack(&mut self, packed: &mut &[u8]) -> Vec<u8> {
        if self.member.is_none() {
            *packed = &packed[run(packed, |&byte| byte == 0)..];
        }
        if self.is_damaged || packed.is_empty() {
            *packed = &[];
            return Vec::new();
        }
        let member = self.member.get_or_insert_with(|| GzDecoder::new(Vec::new()));
        let taken: io::Result<usize> = member.write(packed);
        self.is_damaged = member.flush().is_err() || taken.is_err();
        let unpacked = std::mem::take(member.get_mut());
        match taken {
            Ok(0) => self.end_member(),
            Ok(length) => *packed = &packed[length..],
            Err(_) => {}
        }
        unpacked
    }

    /// Whether every member was whole, and had the right checksum.
    pub fn finish(&mut self) -> bool {
        self.end_member();
        !self.is_damaged
    }

    fn end_member(&mut self) {
        self.is_damaged |= self.member.take().is_some_and(|member| member.finish().is_err());
    }
}
