; Arithmetic on 32-bit words, a byte at a time.
;
; Loads, stores and EOR leave the carry alone, so a sum can run across the code that makes its
; bytes. Counters such as tf_byte are global, since dasm hides local ones from a nested macro.

; TF_ADD byte, address
; Adds to A as that byte of a sum, which takes the carry from the byte below.
        MAC TF_ADD
        IF {1} == 0
        add {2}
        ELSE
        adc {2}
        ENDIF
        ENDM

; TF_ADD_INDEXED byte, address
; The same, from address + X.
        MAC TF_ADD_INDEXED
        IF {1} == 0
        add {2},x
        ELSE
        adc {2},x
        ENDIF
        ENDM

; TF_SUBTRACT result, left, right
        MAC TF_SUBTRACT
.j      SET 0
        REPEAT 4
        lda {2} + .j
        IF .j == 0
        sub {3}
        ELSE
        sbc {3} + .j
        ENDIF
        sta {1} + .j
.j      SET .j + 1
        REPEND
        ENDM

; TF_ROTATE_LEFT word
; Rotates by one bit.
        MAC TF_ROTATE_LEFT
        lda {1} + 3
        lsla
        rol {1}
        rol {1} + 1
        rol {1} + 2
        rol {1} + 3
        ENDM

; TF_ROTATE_RIGHT word
        MAC TF_ROTATE_RIGHT
        lda {1}
        lsra
        ror {1} + 3
        ror {1} + 2
        ror {1} + 1
        ror {1}
        ENDM

; TF_XOR_INTO target, source, length
        MAC TF_XOR_INTO
        ldx #{3} - 1
.next   lda {1},x
        eor {2},x
        sta {1},x
        decx
        bpl .next
        ENDM

; TF_PHT mix, half
; The pseudo-Hadamard transform: F0 = u + v and F1 = F0 + v. Each byte goes from A into that half
; of the block, by the macro "mix".
        MAC TF_PHT
tf_byte SET 0
        REPEAT 4
        lda tf_u + tf_byte
        TF_ADD tf_byte, tf_v + tf_byte
        sta tf_u + tf_byte
        {1} {2} + tf_byte
tf_byte SET tf_byte + 1
        REPEND

tf_byte SET 0
        REPEAT 4
        lda tf_u + tf_byte
        TF_ADD tf_byte, tf_v + tf_byte
        {1} {2} + 4 + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; TF_MIX address
        MAC TF_MIX
        eor {1}
        sta {1}
        ENDM

; TF_MIX_AND_SWAP address
; Mixes A into a byte of the block's second half, and swaps it with its fellow in the first.
        MAC TF_MIX_AND_SWAP
        eor {1}
        ldx {1} - 8
        stx {1}
        sta {1} - 8
        ENDM

; TF_UNDO_PHT
; Turns the subkeys in u and v into the two words whose pseudo-Hadamard transform they are.
; A round adds g's results to those, so one transform serves both g and the subkeys.
        MAC TF_UNDO_PHT
        TF_SUBTRACT tf_v, tf_v, tf_u
        TF_SUBTRACT tf_u, tf_u, tf_v
        ENDM
