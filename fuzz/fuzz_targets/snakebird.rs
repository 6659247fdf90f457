#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| unriddle_fuzz::exercise("snakebird", bytes));
