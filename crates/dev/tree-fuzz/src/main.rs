//! The libFuzzer entry point.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tree_fuzz::exercise(bytes));
