#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| exclusive_time_fuzz::check_pattern(input));
