//! The registers, and the arithmetic that sets their flags.

use std::ops::{Index, IndexMut};

use super::instruction::{Binary, Condition, Register, Unary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub pc: u16,
    pub sp: u8,
    pub a: u8,
    pub x: u8,
    pub negative: bool,
    pub zero: bool,
    pub carry: bool,
}

impl Registers {
    /// Sets the flags that describe `value`, and returns it.
    pub fn test(&mut self, value: u8) -> u8 {
        self.negative = value >= 0x80;
        self.zero = value == 0;
        value
    }

    pub fn combine(&mut self, operation: Binary, register: Register, operand: u8) {
        let (value, carry) = (self[register], self.carry);
        let result;
        (result, self.carry) = match operation {
            Binary::Add => value.overflowing_add(operand),
            Binary::Adc => value.carrying_add(operand, carry),
            Binary::Sub | Binary::Cmp => value.overflowing_sub(operand),
            Binary::Sbc => value.borrowing_sub(operand, carry),
            Binary::And | Binary::Bit => (value & operand, carry),
            Binary::Ora => (value | operand, carry),
            Binary::Eor => (value ^ operand, carry),
            Binary::Load => (operand, carry),
        };
        self.test(result);
        if !matches!(operation, Binary::Cmp | Binary::Bit) {
            self[register] = result;
        }
    }

    /// Returns what `operation` makes of `value`.
    pub fn change(&mut self, operation: Unary, value: u8) -> u8 {
        let (carry, low_bit, high_bit) = (self.carry, value & 1 != 0, value & 0x80 != 0);
        let result;
        (result, self.carry) = match operation {
            Unary::Neg => value.overflowing_neg(),
            Unary::Com => (!value, true),
            Unary::Lsr => (value >> 1, low_bit),
            Unary::Ror => (value >> 1 | u8::from(carry) << 7, low_bit),
            Unary::Asr => (value >> 1 | value & 0x80, low_bit),
            Unary::Lsl => (value << 1, high_bit),
            Unary::Rol => (value << 1 | u8::from(carry), high_bit),
            Unary::Dec => (value.wrapping_sub(1), carry),
            Unary::Inc => (value.wrapping_add(1), carry),
            Unary::Tst => (value, carry),
            Unary::Clr => (0, carry),
        };
        self.test(result)
    }

    pub fn holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::Never => false,
            Condition::CarryOrZero => self.carry || self.zero,
            Condition::Carry => self.carry,
            Condition::Zero => self.zero,
            Condition::Negative => self.negative,
        }
    }
}

impl Index<Register> for Registers {
    type Output = u8;

    fn index(&self, register: Register) -> &u8 {
        match register {
            Register::A => &self.a,
            Register::X => &self.x,
        }
    }
}

impl IndexMut<Register> for Registers {
    fn index_mut(&mut self, register: Register) -> &mut u8 {
        match register {
            Register::A => &mut self.a,
            Register::X => &mut self.x,
        }
    }
}
