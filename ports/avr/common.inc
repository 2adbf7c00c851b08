// What fast.S and small.S share: the layout of the state, and the S-box.
//
// Byte j of a block holds A[j], an S-box's input, above B[j], the nibble that it changes:
//
//     B[j] ^= S(A[j] ^ RK[j])
//
// TWINE's permutation is its own mirror image: if it takes byte j's nibble to byte k, it takes
// byte 7-j's to byte 7-k. So nibbles j and 7-j can share a register through all the rounds. With
// a[j] for the pair (A[j], A[7-j]), and b[j] likewise, the permutation moves whole registers:
//
//     a[0..3] = b[0], swap(b[2]), b[1], swap(b[3])
//     b[0..3] = a[1], a[3],       a[0], a[2]

#include <avr/io.h>

#include "twine80.h"

#if !defined(__AVR_HAVE_MOVW__) || !defined(__AVR_HAVE_LPMX__)
#error "TWINE-80 needs a chip with MOVW and LPM Rd,Z"
#endif

#define ROUNDS 36
#define ROUND_KEY_LEN 4

// Where avr-gcc passes the two pointers. A function may change r0, r18 to r27 and Z, and must
// return with r1 at zero.
#define cipher_argument r24
#define cipher_argument_high r25
#define bytes_argument r22
#define bytes_argument_high r23

#define a0 r18
#define a1 r19
#define a2 r20
#define a3 r21
#define b0 r22
#define b1 r23
#define b2 r24
#define b3 r25

#define SBOX 0xC, 0x0, 0xF, 0xA, 0x2, 0xB, 0x9, 0x5, 0x8, 0x3, 0xD, 0x7, 0x1, 0xE, 0x6, 0x4

// Starts a function in a section of its own, so that --gc-sections can drop it.
.macro function name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

// \scratch is one of r16 to r31.
.macro exchange_low_nibbles x, y, scratch
    mov \scratch, \x
    eor \scratch, \y
    andi \scratch, 0x0F
    eor \x, \scratch
    eor \y, \scratch
.endm

// \result = S(the low nibble of ZL), where ZH is hi8(sbox).
.macro look_up_nibble result
    andi ZL, 0x0F
    ori ZL, lo8(sbox)
    lpm \result, Z
.endm

.macro define_sbox
    .section .progmem.twine80_sbox, "a", @progbits
    .balign 16
sbox:
    .byte SBOX
.endm
