//! How long each instruction takes. That depends on the opcode alone: a 6805 has no cache, and a
//! branch takes as long whether or not it is taken.

use super::instruction::{Instruction, Mode, Unary};

/// Bus clocks, on each of the two generations of the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clocks {
    pub hc05: u64,
    /// The original part, such as the MC68705.
    pub hmos: u64,
}

impl Clocks {
    pub fn of(instruction: Instruction) -> Self {
        use Instruction::*;
        let (hc05, hmos) = match instruction {
            Read(_, _, mode) => beyond_a_read(mode, 0, 0),
            Store(_, mode) => beyond_a_read(mode, 1, 1),
            ChangeMemory(Unary::Tst, mode) => beyond_a_read(mode, 1, 2),
            ChangeMemory(_, mode) => beyond_a_read(mode, 2, 2),
            Jump(mode) => beyond_a_read(mode, -1, -1),
            Call(mode) => beyond_a_read(mode, 2, 3),
            ChangeRegister(..) | Branch { .. } => (3, 4),
            ChangeBit { .. } => (5, 7),
            BranchOnBit { .. } => (5, 10),
            CallRelative => (6, 8),
            Return => (6, 6),
            Transfer { .. } | SetCarry(_) | ResetStack | Nop => (2, 2),
        };
        Self { hc05, hmos }
    }
}

/// The clocks that a load takes in `mode`, and so many more on each part.
fn beyond_a_read(mode: Mode, more_on_hc05: i64, more_on_hmos: i64) -> (u64, u64) {
    let (hc05, hmos): (u64, u64) = match mode {
        Mode::Immediate => (2, 2),
        Mode::Direct | Mode::Indexed => (3, 4),
        Mode::Extended | Mode::Indexed8 => (4, 5),
        Mode::Indexed16 => (5, 6),
    };
    (hc05.saturating_add_signed(more_on_hc05), hmos.saturating_add_signed(more_on_hmos))
}

impl std::ops::AddAssign for Clocks {
    fn add_assign(&mut self, other: Self) {
        self.hc05 += other.hc05;
        self.hmos += other.hmos;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The clocks of each opcode, as hexadecimal digits, with a line for each high nibble. The
    /// figures are those of MAME's 6805 emulator: `s_hc_cycles`, then `s_hmos_cycles`.
    const PUBLISHED: [(&str, &str); 16] = [
        ("5555555555555555", "AAAAAAAAAAAAAAAA"),
        ("5555555555555555", "7777777777777777"),
        ("3333333333333333", "4444444444444444"),
        ("5..55.55555.54.5", "6..66.66666.66.6"),
        ("3.B33.33333.33.3", "4..44.44444.44.4"),
        ("3..33.33333.33.3", "4..44.44444.44.4"),
        ("6..66.66666.65.6", "7..77.77777.77.7"),
        ("5..55.55555.54.5", "6..66.66666.66.6"),
        ("96.A..........22", "96.B............"),
        (".......2222222.2", ".......2222222.2"),
        ("2222222.2222.62.", "2222222.2222.82."),
        ("3333333433332534", "4444444544443745"),
        ("4444444544443645", "5555555655554856"),
        ("5555555655554756", "6666666766665967"),
        ("4444444544443645", "5555555655554856"),
        ("3333333433332534", "4444444544443745"),
    ];

    #[test]
    fn every_opcode_takes_its_published_clocks() {
        for opcode in 0..=u8::MAX {
            let Some(instruction) = Instruction::decode(opcode) else { continue };
            let (hc05, hmos) = PUBLISHED[usize::from(opcode >> 4)];
            let figure = |line: &str| {
                u64::from_str_radix(&line[usize::from(opcode & 15)..][..1], 16).unwrap()
            };
            let published = Clocks { hc05: figure(hc05), hmos: figure(hmos) };
            assert_eq!(Clocks::of(instruction), published, "{instruction:?}");
        }
    }
}
