//! The characters that may stand between the markers.

/// Without branches, so that [`symbol_run`] becomes vector code.
pub fn is_symbol(byte: u8) -> bool {
    // In ASCII the ten digits follow `/`.
    is_letter(byte) | (byte.wrapping_sub(b'/') < 11) | (byte == b'+')
}

fn is_letter(byte: u8) -> bool {
    (byte | 0x20).wrapping_sub(b'a') < 26
}

/// How many Base64 symbols `text` starts with.
pub fn symbol_run(text: &[u8]) -> usize {
    let all_symbols = |group: &&[u8; 32]| group.iter().fold(true, |all, &b| all & is_symbol(b));
    let quick = 32 * text.as_chunks().0.iter().take_while(all_symbols).count();
    quick + text[quick..].iter().take_while(|&&byte| is_symbol(byte)).count()
}

/// The length of the white space character or `>` that `text` starts with.
pub fn filler_len(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    (first.is_whitespace() || first == '>').then_some(first.len_utf8())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_symbols_ends_at_the_first_other_byte() {
        for byte in 0..=u8::MAX {
            let is_base64 = base64::alphabet::STANDARD.as_str().as_bytes().contains(&byte);
            for at in [0, 31, 32, 70, 99] {
                let mut text = [b'A'; 100];
                text[at] = byte;
                assert_eq!(symbol_run(&text), if is_base64 { 100 } else { at }, "{byte} at {at}");
            }
        }
    }
}
