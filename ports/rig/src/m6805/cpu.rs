//! Runs 6805 code, and counts its clocks.

use anyhow::{Context, Result, ensure};

use super::clocks::Clocks;
use super::instruction::{Instruction, Mode, Unary};
use super::memory::Memory;
use super::registers::Registers;

const STACK_TOP: u8 = 0xFF;

/// A run that takes longer than this is taken to be stuck.
const MAX_CLOCKS: u64 = 1_000_000;

/// What a stretch of code did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub clocks: Clocks,
    /// A hash of the address of every instruction that ran.
    pub path: u64,
}

pub struct Cpu {
    pub registers: Registers,
    pub memory: Memory,
}

impl Cpu {
    pub fn new(memory: Memory) -> Self {
        Self { registers: Registers { sp: STACK_TOP, ..Registers::default() }, memory }
    }

    /// Runs from `start` until the next instruction is the one at `stop`.
    pub fn run(&mut self, start: u16, stop: u16) -> Result<Run> {
        self.registers.pc = start;
        let mut clocks = Clocks::default();
        let mut path = 0_u64;
        while self.registers.pc != stop {
            let pc = self.registers.pc;
            path = path.wrapping_mul(1_000_003).wrapping_add(pc.into());
            clocks += self.step().with_context(|| format!("in the instruction at ${pc:04X}"))?;
            ensure!(clocks.hc05 <= MAX_CLOCKS, "the program does not reach ${stop:04X}");
        }
        Ok(Run { clocks, path })
    }

    pub fn step(&mut self) -> Result<Clocks> {
        let opcode = self.fetch()?;
        let instruction = Instruction::decode(opcode)
            .with_context(|| format!("opcode ${opcode:02X} is not simulated"))?;
        self.execute(instruction)?;
        Ok(Clocks::of(instruction))
    }

    fn execute(&mut self, instruction: Instruction) -> Result<()> {
        match instruction {
            Instruction::Read(operation, register, mode) => {
                let address = self.address(mode)?;
                self.registers.combine(operation, register, self.memory.read(address)?);
            }
            Instruction::Store(register, mode) => {
                let address = self.address(mode)?;
                let value = self.registers[register];
                self.memory.write(address, self.registers.test(value))?;
            }
            Instruction::ChangeRegister(operation, register) => {
                let value = self.registers[register];
                self.registers[register] = self.registers.change(operation, value);
            }
            Instruction::ChangeMemory(operation, mode) => {
                let address = self.address(mode)?;
                let old = if operation == Unary::Clr { 0 } else { self.memory.read(address)? };
                let new = self.registers.change(operation, old);
                if operation != Unary::Tst {
                    self.memory.write(address, new)?;
                }
            }
            Instruction::ChangeBit { mask, set } => {
                let address = self.address(Mode::Direct)?;
                let old = self.memory.read(address)?;
                self.memory.write(address, if set { old | mask } else { old & !mask })?;
            }
            Instruction::BranchOnBit { mask, set } => {
                let address = self.address(Mode::Direct)?;
                self.registers.carry = self.memory.read(address)? & mask != 0;
                self.branch_if(self.registers.carry == set)?;
            }
            Instruction::Branch { condition, holds } => {
                self.branch_if(self.registers.holds(condition) == holds)?;
            }
            Instruction::Jump(mode) => self.registers.pc = self.address(mode)?,
            Instruction::Call(mode) => {
                let target = self.address(mode)?;
                self.call(target)?;
            }
            Instruction::CallRelative => {
                let target = self.relative_address()?;
                self.call(target)?;
            }
            Instruction::Return => {
                self.registers.pc = u16::from_be_bytes([self.pull()?, self.pull()?]);
            }
            Instruction::Transfer { from, to } => self.registers[to] = self.registers[from],
            Instruction::SetCarry(carry) => self.registers.carry = carry,
            Instruction::ResetStack => self.registers.sp = STACK_TOP,
            Instruction::Nop => {}
        }
        Ok(())
    }

    /// Steps over the next byte of the program, and gives its address.
    fn advance(&mut self) -> u16 {
        let pc = self.registers.pc;
        self.registers.pc = pc.wrapping_add(1);
        pc
    }

    fn fetch(&mut self) -> Result<u8> {
        let address = self.advance();
        self.memory.read(address)
    }

    fn fetch_address(&mut self) -> Result<u16> {
        Ok(u16::from_be_bytes([self.fetch()?, self.fetch()?]))
    }

    fn address(&mut self, mode: Mode) -> Result<u16> {
        let x = u16::from(self.registers.x);
        Ok(match mode {
            Mode::Immediate => self.advance(),
            Mode::Direct => self.fetch()?.into(),
            Mode::Extended => self.fetch_address()?,
            Mode::Indexed16 => self.fetch_address()?.wrapping_add(x),
            Mode::Indexed8 => u16::from(self.fetch()?) + x,
            Mode::Indexed => x,
        })
    }

    fn relative_address(&mut self) -> Result<u16> {
        let offset = self.fetch()?.cast_signed();
        Ok(self.registers.pc.wrapping_add_signed(offset.into()))
    }

    fn branch_if(&mut self, taken: bool) -> Result<()> {
        let target = self.relative_address()?;
        if taken {
            self.registers.pc = target;
        }
        Ok(())
    }

    fn call(&mut self, target: u16) -> Result<()> {
        for byte in self.registers.pc.to_le_bytes() {
            self.memory.write(self.registers.sp.into(), byte)?;
            self.registers.sp = self.registers.sp.checked_sub(1).context("the stack is full")?;
        }
        self.registers.pc = target;
        Ok(())
    }

    fn pull(&mut self) -> Result<u8> {
        self.registers.sp = self.registers.sp.checked_add(1).context("the stack is empty")?;
        self.memory.read(self.registers.sp.into())
    }
}
