// TWINE-80 for size. common.inc explains the pairs of nibbles.
//
// One loop serves both directions, and looks up a nibble at a time. The T flag is set while
// decrypting. Y points at the block, and X at the round key.

#include "common.inc"
#include "schedule.inc"

#define count r16
#define pair r0
#define low_output r1

// Moves each register's value to the next, and the last one's to the first.
.macro cycle first, second, third, fourth
    mov pair, \fourth
    mov \fourth, \third
    mov \third, \second
    mov \second, \first
    mov \first, pair
.endm

// \b ^= S(\a ^ the next byte of the round key), for both nibbles.
.macro mix a, b
    mov pair, \a
    rcall substitute
    eor \b, pair
.endm

    define_sbox

function twine80_set_key
    expand_key
    ret

function twine80_decrypt
    subi cipher_argument, lo8(ROUND_KEY_LEN - TWINE80_SCHEDULE_LEN)
    sbci cipher_argument_high, hi8(ROUND_KEY_LEN - TWINE80_SCHEDULE_LEN)
    set
    rjmp crypt

    .global twine80_encrypt
    .type twine80_encrypt, @function
twine80_encrypt:
    clt
crypt:
    push count
    push YL
    push YH
    movw XL, cipher_argument
    movw YL, bytes_argument
    rcall transpose
    .irp register, a0, a1, a2, a3, b3, b2, b1, b0
    ld \register, Y+
    .endr
    ldi ZH, hi8(sbox)
    ldi count, ROUNDS

round:
    mix a0, b0
    mix a1, b1
    mix a2, b2
    mix a3, b3
    dec count
    breq finish
    brts undo_permutation

    swap b2
    swap b3
    cycle a0, b2, a1, b0
    cycle a2, b3, a3, b1
    rjmp round

undo_permutation:
    cycle b0, a1, b2, a0
    cycle b1, a3, b3, a2
    swap b2
    swap b3
    sbiw XL, 2 * ROUND_KEY_LEN
    rjmp round

finish:
    .irp register, b0, b1, b2, b3, a3, a2, a1, a0
    st -Y, \register
    .endr
    rcall transpose
    clr r1
    pop YH
    pop YL
    pop count
    ret

// pair = S(pair ^ the byte at X), for both nibbles. X moves on.
substitute:
    ld ZL, X+
    eor pair, ZL
    mov ZL, pair
    look_up_nibble low_output
    swap pair
    mov ZL, pair
    look_up_nibble pair
    swap pair
    or pair, low_output
    ret

// Turns bytes j and 7-j of the block at Y into the pairs a[j] and b[j], or back again.
transpose:
    movw ZL, YL
    adiw ZL, TWINE80_BLOCK_LEN
1:  ld a0, Y
    ld b0, -Z
    swap b0
    exchange_low_nibbles a0, b0, count
    swap b0
    st Y+, a0
    st Z, b0
    cp YL, ZL
    brne 1b
    sbiw YL, TWINE80_BLOCK_LEN / 2
    ret
