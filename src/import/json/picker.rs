//! Picks some members out of many objects that are written alike.
//!
//! Most of such an object is the text between its values: `,"ts":`. The picker remembers each of those leads, and
//! which came next, so that one comparison passes over a comma, a key and a colon. What a lead accepts,
//! [`Scanner::each`] reads the same way.

use super::scanner::{Scanner, Stop, Value, slot_of};

const LONGEST: usize = 32;
/// Past this many, the objects are not alike.
const MOST_LEADS: usize = 32;

/// The text from the opening bracket or a value's end, up to the next value.
#[derive(Clone, Copy)]
struct Lead {
    text: [u128; 2],
    mask: [u128; 2],
    length: usize,
    /// How many bytes it has up to its line end, or 0 if it has none.
    first_line: usize,
    /// The index of its key among the wanted ones, or past them.
    slot: usize,
    /// The lead that followed it last time.
    next: usize,
}

#[derive(Default)]
pub struct Picker {
    leads: Vec<Lead>,
    first: usize,
}

impl Picker {
    /// The values of these keys in the object that starts here. The keys are the same each time.
    #[inline(always)]
    pub fn pick<'a, const N: usize>(
        &mut self,
        keys: &[&str; N],
        scanner: &mut Scanner<'a>,
    ) -> Result<[Value<'a>; N], Stop> {
        let mut values = [Value::default(); N];
        self.fill(keys, &mut values, scanner)?;
        Ok(values)
    }

    /// [`Self::pick`] in place, which saves a copy of the values.
    #[inline(never)]
    pub fn fill<'a>(&mut self, keys: &[&str], values: &mut [Value<'a>], scanner: &mut Scanner<'a>) -> Result<(), Stop> {
        scanner.expect(b'{')?;
        // A copy lives in registers.
        let mut inside = Scanner { depth: scanner.depth + 1, ..*scanner };
        let (mut previous, mut expected) = (None, self.first);
        let result = loop {
            let rest = inside.cursor.rest();
            let slot = match self.leads.get(expected) {
                Some(lead) if lead.begins(rest) => {
                    lead.pass(&mut inside);
                    (previous, expected) = (Some(expected), lead.next);
                    lead.slot
                }
                _ if matches!(rest, [b'}', ..]) => break Ok(()),
                _ => {
                    let mut copy = inside;
                    let found = self.unexpected(keys, &mut previous, &mut copy);
                    (inside, expected) = (copy, previous.map_or(0, |lead| self.leads[lead].next));
                    match found {
                        Ok(Some(slot)) => slot,
                        ended => break ended.map(drop),
                    }
                }
            };
            match (inside.value_inline(), values.get_mut(slot)) {
                (Ok(value), Some(wanted)) => *wanted = value,
                (Ok(_), None) => {}
                (Err(stop), _) => break Err(stop),
            }
        };
        scanner.cursor = inside.cursor;
        result?;
        scanner.cursor.skip_ascii(1);
        Ok(())
    }

    /// Moves to the next value and returns its slot, or moves to the closing bracket.
    #[inline(never)]
    fn unexpected(
        &mut self,
        keys: &[&str],
        previous: &mut Option<usize>,
        scanner: &mut Scanner,
    ) -> Result<Option<usize>, Stop> {
        let (rest, start) = (scanner.cursor.rest(), scanner.cursor.offset());
        let mut known = self.leads.iter().position(|lead| lead.begins(rest));
        let slot = match known {
            Some(at) => {
                self.leads[at].pass(scanner);
                self.leads[at].slot
            }
            None if scanner.peek()? == b'}' => return Ok(None),
            None => {
                let slot = slot_of(keys, &scanner.key()?.text()).unwrap_or(usize::MAX);
                scanner.peek()?;
                if let Some(lead) =
                    Lead::of(scanner.cursor.since(start), slot).filter(|_| self.leads.len() < MOST_LEADS)
                {
                    known = Some(self.leads.len());
                    self.leads.push(lead);
                }
                slot
            }
        };
        if let Some(at) = known {
            *previous.replace(at).map_or(&mut self.first, |before| &mut self.leads[before].next) = at;
        }
        Ok(Some(slot))
    }
}

impl Lead {
    fn of(text: &[u8], slot: usize) -> Option<Self> {
        let first_line = text.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        if text.len() > LONGEST || !text.is_ascii() || text[first_line..].contains(&b'\n') {
            return None;
        }
        let (mut bytes, mut mask) = ([0; LONGEST], [0; LONGEST]);
        bytes[..text.len()].copy_from_slice(text);
        mask[..text.len()].fill(0xFF);
        Some(Self { text: words(&bytes), mask: words(&mask), length: text.len(), first_line, slot, next: 0 })
    }

    #[inline(always)]
    fn begins(&self, text: &[u8]) -> bool {
        let Some(bytes) = text.first_chunk() else { return false };
        let [first, second] = words(bytes);
        first & self.mask[0] == self.text[0] && (self.length <= 16 || second & self.mask[1] == self.text[1])
    }

    #[inline(always)]
    fn pass(&self, scanner: &mut Scanner) {
        if self.first_line > 0 {
            scanner.cursor.skip_to_next_line(self.first_line);
        }
        scanner.cursor.skip_ascii(self.length - self.first_line);
    }
}

#[inline(always)]
fn words(bytes: &[u8; LONGEST]) -> [u128; 2] {
    let (halves, _) = bytes.as_chunks();
    [u128::from_le_bytes(halves[0]), u128::from_le_bytes(halves[1])]
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::model::seeded(300))]

    #[test]
    fn it_reads_what_the_scanner_reads(
        text in r#"(\{(( |\n +)?"(a|ab|é|a\\u0062|long_key_of_more_than_16_bytes)" ?: ?(1|"x"|null|\[2,\{\}\]|:),?){0,4}\n?\}\n?){1,12}"#,
    ) {
        use crate::import::text::cursor::Cursor;
        const KEYS: [&str; 3] = ["a", "ab", "long_key_of_more_than_16_bytes"];
        let mut slow = Scanner::new(Cursor::new(text.as_bytes(), Default::default(), true));
        let (mut fast, mut picker) = (slow, Picker::default());
        loop {
            let raw = |values: Result<[Value; 3], Stop>| values.map(|values| values.map(|value| value.raw.to_vec()));
            let expected = raw(slow.each(KEYS));
            proptest::prop_assert_eq!(&raw(picker.pick(&KEYS, &mut fast)), &expected);
            proptest::prop_assert_eq!(fast.cursor.place(), slow.cursor.place());
            if expected.is_err() {
                break;
            }
        }
    }
}
