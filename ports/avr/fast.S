// TWINE-80 for speed. common.inc explains the pairs of nibbles.
//
// A table of 256 bytes does both S-boxes of a pair at once. Four rounds bring every pair back to
// its register, so with four unrolled the permutation is only a renaming. Its swaps are left out
// too: a pair may lie reversed, as (7-j, j), and its byte of the round key is reversed to match.
//
//     round   a[0..3]       reversed   b[0..3]       reversed
//     0       a0 a1 a2 a3   0 1 0 0    b0 b1 b2 b3   1 0 1 1
//     1       b0 b2 b1 b3   1 0 0 0    a1 a3 a0 a2   1 0 0 0
//     2       a1 a0 a3 a2   1 1 0 1    b2 b3 b0 b1   0 0 1 0
//     3       b2 b0 b3 b1   0 0 0 1    a0 a2 a1 a3   1 1 1 0
//
// The next four rounds are the same with every pair the other way round. In three rounds of the
// four, a[j] and b[j] lie opposite ways, so the table reverses what it looks up.
//
// Define TWINE80_TABLE_IN_RAM to save a cycle on each look-up, for 256 bytes of RAM and a gap.

#include "common.inc"
#include "schedule.inc"

// The table's column for a[0..3], read from the top.
#define REVERSED_INPUTS 0b0100100011010001

// The low byte of the address at which the round keys run out.
#define keys_end r0
// X is free while the block is loaded and stored.
#define scratch XL

// pair_sbox[x] = (S(x's low nibble), S(x's high nibble)). It is aligned, so that ZL is the index.
#ifdef TWINE80_TABLE_IN_RAM
#define load_from_table ld

    // .noinit follows the other variables. In .data, the linker would leave a gap both before that
    // section and inside it, and copy the second gap from flash.
    .section .noinit.twine80_pairs, "aw", @nobits
    .balign 256
pair_sbox:
    .skip 256

    // The start-up code runs through .init5, before any constructor.
    .section .init5, "ax", @progbits
    ldi XL, lo8(pair_sbox)
    ldi XH, hi8(pair_sbox)
    ldi ZH, hi8(sbox)
1:  mov ZL, XL
    look_up_nibble r0
    swap r0
    look_up_high_nibble XL
    or r0, ZL
    st X, r0
    inc XL
    brne 1b
#else
#define load_from_table lpm

    .section .progmem.twine80_pairs, "a", @progbits
    .balign 256
pair_sbox:
    .irp high, SBOX
    .irp low, SBOX
    .byte \low << 4 | \high
    .endr
    .endr
#endif
    define_sbox // After pair_sbox, it needs no gap of its own.

// \b ^= S(\a ^ the byte at \key), for both nibbles. \aligned is 1 if \a and \b lie the same way.
.macro mix key, a, b, aligned
    ld ZL, \key
    eor ZL, \a
    load_from_table ZL, Z
    .if \aligned
    swap ZL
    .endif
    eor \b, ZL
.endm

.macro round in0, in1, in2, in3, out0, out1, out2, out3, aligned=0
    mix X+, \in0, \out0, \aligned
    mix X+, \in1, \out1, \aligned
    mix X+, \in2, \out2, \aligned
    mix X+, \in3, \out3, \aligned
.endm

.macro undo_round in0, in1, in2, in3, out0, out1, out2, out3, aligned=0
    mix -X, \in3, \out3, \aligned
    mix -X, \in2, \out2, \aligned
    mix -X, \in1, \out1, \aligned
    mix -X, \in0, \out0, \aligned
.endm

// From the block at Z, \a = (A[j], A[7-j]) and \b = (B[7-j], B[j]).
.macro load_pair a, b, j
    ldd \a, Z + \j
    ldd \b, Z + 7 - \j
    swap \b
    exchange_low_nibbles \a, \b, scratch
.endm

.macro store_pair a, b, j
    exchange_low_nibbles \a, \b, scratch
    swap \b
    std Z + \j, \a
    std Z + 7 - \j, \b
.endm

// Applies \move to the pairs as they lie in the first round.
.macro plaintext move
    \move a0, b0, 0
    \move a1, b1, 6
    \move a2, b2, 2
    \move a3, b3, 3
.endm

// Applies \move to the pairs as they lie in the last round.
.macro ciphertext move
    \move b2, a0, 0
    \move b0, a2, 1
    \move b3, a1, 2
    \move b1, a3, 4
.endm

// Loads the block as \text, and points X at the round keys.
.macro begin text
    push bytes_argument
    push bytes_argument_high
    movw ZL, bytes_argument
    movw r0, cipher_argument
    \text load_pair
    movw XL, r0
    ldi ZH, hi8(pair_sbox)
.endm

// Stores the block as \text, and returns.
.macro finish text
    pop ZH
    pop ZL
    \text store_pair
    clr r1
    ret
.endm

function twine80_encrypt
    begin plaintext
    ldi ZL, TWINE80_SCHEDULE_LEN
    add keys_end, ZL
1:  round a0, a1, a2, a3,  b0, b1, b2, b3
    round b0, b2, b1, b3,  a1, a3, a0, a2,  aligned=1
    round a1, a0, a3, a2,  b2, b3, b0, b1
    round b2, b0, b3, b1,  a0, a2, a1, a3
    cpse XL, keys_end
    rjmp 1b
    finish ciphertext

function twine80_decrypt
    begin ciphertext
    subi XL, lo8(-TWINE80_SCHEDULE_LEN)
    sbci XH, hi8(-TWINE80_SCHEDULE_LEN)
1:  undo_round b2, b0, b3, b1,  a0, a2, a1, a3
    undo_round a1, a0, a3, a2,  b2, b3, b0, b1
    undo_round b0, b2, b1, b3,  a1, a3, a0, a2,  aligned=1
    undo_round a0, a1, a2, a3,  b0, b1, b2, b3
    cpse XL, keys_end
    rjmp 1b
    finish plaintext

#define reversed_low r24
#define reversed_high r25
#define bytes_left r23

function twine80_set_key
    expand_key

    // From the last byte of the round keys to the first, reverse those whose pairs lie reversed.
    ldi reversed_low, lo8(REVERSED_INPUTS)
    ldi reversed_high, hi8(REVERSED_INPUTS)
    ldi bytes_left, TWINE80_SCHEDULE_LEN
1:  ld r0, -X
    lsr reversed_high
    ror reversed_low
    brcs 2f
    ori reversed_high, 0x80 // A pair that is not reversed now is so four rounds earlier.
2:  sbrs reversed_high, 7
    swap r0
    st X, r0
    dec bytes_left
    brne 1b
    ret
