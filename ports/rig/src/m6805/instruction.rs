//! Decodes opcodes. The high nibble gives the addressing mode, and the low nibble the operation.
//!
//! What the ports could not use is left out: interrupts, sleep, the half carry, and the
//! multiplication that only the 68HC05 has.

/// Where an operand is in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Immediate,
    /// An address in page zero.
    Direct,
    Extended,
    /// X plus a 16-bit offset.
    Indexed16,
    /// X plus an 8-bit offset.
    Indexed8,
    Indexed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    X,
}

/// Operations that combine a register with a byte of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Sub,
    Cmp,
    Sbc,
    And,
    Bit,
    Load,
    Eor,
    Adc,
    Ora,
    Add,
}

/// Operations that change one byte in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Neg,
    Com,
    Lsr,
    Ror,
    Asr,
    Lsl,
    Rol,
    Dec,
    Inc,
    Tst,
    Clr,
}

/// What a branch looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// Never holds, so the branch that wants it false is always taken.
    Never,
    CarryOrZero,
    Carry,
    Zero,
    Negative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Read(Binary, Register, Mode),
    Store(Register, Mode),
    ChangeRegister(Unary, Register),
    ChangeMemory(Unary, Mode),
    ChangeBit { mask: u8, set: bool },
    BranchOnBit { mask: u8, set: bool },
    Branch { condition: Condition, holds: bool },
    Jump(Mode),
    Call(Mode),
    CallRelative,
    Return,
    Transfer { from: Register, to: Register },
    SetCarry(bool),
    ResetStack,
    Nop,
}

impl Instruction {
    pub fn decode(opcode: u8) -> Option<Self> {
        use Register::{A, X};
        let low = opcode & 15;
        let (mask, even) = (1 << (low / 2), low.is_multiple_of(2));
        Some(match opcode {
            0x00..=0x0F => Self::BranchOnBit { mask, set: even },
            0x10..=0x1F => Self::ChangeBit { mask, set: even },
            0x20..=0x2F => Self::Branch { condition: condition(low / 2)?, holds: !even },
            0x30..=0x3F => Self::ChangeMemory(unary(low)?, Mode::Direct),
            0x40..=0x4F => Self::ChangeRegister(unary(low)?, A),
            0x50..=0x5F => Self::ChangeRegister(unary(low)?, X),
            0x60..=0x6F => Self::ChangeMemory(unary(low)?, Mode::Indexed8),
            0x70..=0x7F => Self::ChangeMemory(unary(low)?, Mode::Indexed),
            0x81 => Self::Return,
            0x97 => Self::Transfer { from: A, to: X },
            0x98 | 0x99 => Self::SetCarry(!even),
            0x9C => Self::ResetStack,
            0x9D => Self::Nop,
            0x9F => Self::Transfer { from: X, to: A },
            0xAD => Self::CallRelative,
            0x80..=0x9F | 0xA7 | 0xAC | 0xAF => return None,
            0xA0..=0xAF => Self::with_operand(low, Mode::Immediate),
            0xB0..=0xBF => Self::with_operand(low, Mode::Direct),
            0xC0..=0xCF => Self::with_operand(low, Mode::Extended),
            0xD0..=0xDF => Self::with_operand(low, Mode::Indexed16),
            0xE0..=0xEF => Self::with_operand(low, Mode::Indexed8),
            0xF0..=0xFF => Self::with_operand(low, Mode::Indexed),
        })
    }

    fn with_operand(low: u8, mode: Mode) -> Self {
        use Register::{A, X};
        match low {
            0x0 => Self::Read(Binary::Sub, A, mode),
            0x1 => Self::Read(Binary::Cmp, A, mode),
            0x2 => Self::Read(Binary::Sbc, A, mode),
            0x3 => Self::Read(Binary::Cmp, X, mode),
            0x4 => Self::Read(Binary::And, A, mode),
            0x5 => Self::Read(Binary::Bit, A, mode),
            0x6 => Self::Read(Binary::Load, A, mode),
            0x7 => Self::Store(A, mode),
            0x8 => Self::Read(Binary::Eor, A, mode),
            0x9 => Self::Read(Binary::Adc, A, mode),
            0xA => Self::Read(Binary::Ora, A, mode),
            0xB => Self::Read(Binary::Add, A, mode),
            0xC => Self::Jump(mode),
            0xD => Self::Call(mode),
            0xE => Self::Read(Binary::Load, X, mode),
            _ => Self::Store(X, mode),
        }
    }
}

fn unary(low: u8) -> Option<Unary> {
    Some(match low {
        0x0 => Unary::Neg,
        0x3 => Unary::Com,
        0x4 => Unary::Lsr,
        0x6 => Unary::Ror,
        0x7 => Unary::Asr,
        0x8 => Unary::Lsl,
        0x9 => Unary::Rol,
        0xA => Unary::Dec,
        0xC => Unary::Inc,
        0xD => Unary::Tst,
        0xF => Unary::Clr,
        _ => return None,
    })
}

fn condition(pair: u8) -> Option<Condition> {
    Some(match pair {
        0 => Condition::Never,
        1 => Condition::CarryOrZero,
        2 => Condition::Carry,
        3 => Condition::Zero,
        5 => Condition::Negative,
        _ => return None,
    })
}
