// The key schedule of TWINE-80.

// The paper's WK, twenty nibbles in ten registers. Each is named for its high nibble.
#define wk0 r18
#define wk2 r19
#define wk4 r20
#define wk6 r21
#define wk8 r22
#define wk10 r23
#define wk12 r24
#define wk14 r25
#define wk16 r0
#define wk18 r1

// The round constant, a power of z modulo z^6 + z + 1. It also counts the rounds.
#define constant r16
#define POLYNOMIAL 0x43
#define CONSTANT_AFTER_LAST 0x0B

// Replaces the nibble of ZL that \keep does not cover with that of \source.
.macro merge keep, source
    eor ZL, \source
    andi ZL, \keep
    eor ZL, \source
.endm

// Stores a round key at X, as the four pairs (RK[j], RK[7-j]).
.macro store_round_key
    mov ZL, wk0 // WK[1], WK[16]
    merge 0x0F, wk16
    swap ZL
    st X+, ZL

    mov ZL, wk2 // WK[3], WK[15]
    swap ZL
    merge 0xF0, wk14
    st X+, ZL

    mov ZL, wk14 // WK[4], WK[14]
    swap ZL
    merge 0x0F, wk4
    st X+, ZL

    mov ZL, wk6 // WK[6], WK[13]
    merge 0xF0, wk12
    st X+, ZL
.endm

// ZL = S(the high nibble of \source).
.macro look_up_high_nibble source
    mov ZL, \source
    swap ZL
    look_up_nibble ZL
.endm

// Takes WK and the constant from one round to the next.
.macro advance_key
    ldi ZH, hi8(sbox)
    look_up_high_nibble wk0 // WK[1] ^= S(WK[0])
    eor wk0, ZL
    look_up_high_nibble wk16 // WK[4] ^= S(WK[16])
    swap ZL
    eor wk4, ZL

    mov ZL, constant // WK[7] ^= constant >> 3
    .rept 3
    lsr ZL
    .endr
    eor wk6, ZL
    mov ZL, constant // WK[19] ^= constant & 7
    andi ZL, 7
    eor wk18, ZL

    swap wk0 // Rotate the first four nibbles by one
    swap wk2
    exchange_low_nibbles wk0, wk2, ZL
    movw ZL, wk0 // and all twenty by four.
    movw wk0, wk4
    movw wk4, wk8
    movw wk8, wk12
    movw wk12, wk16
    movw wk16, ZL

    lsl constant
    ldi ZL, POLYNOMIAL
    sbrc constant, 6
    eor constant, ZL
.endm

// The body of twine80_set_key. It leaves X at the end of the round keys.
.macro expand_key
    push constant
    movw XL, cipher_argument
    movw ZL, bytes_argument
    .irp nibbles, wk0, wk2, wk4, wk6, wk8, wk10, wk12, wk14, wk16, wk18
    ld \nibbles, Z+
    .endr
    ldi constant, 1

1:  store_round_key
    cpi constant, CONSTANT_AFTER_LAST
    breq 2f
    advance_key
    rjmp 1b

2:  clr r1
    pop constant
.endm
