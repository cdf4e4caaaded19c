#![no_main]

use exclusive_time::Format;

libfuzzer_sys::fuzz_target!(|input: &[u8]| -> libfuzzer_sys::Corpus {
    exclusive_time_fuzz::check_marked(input, Format::Chrome, &["ProfileChunk"])
});
