//! Twofish and TWINE.

#![no_std]
