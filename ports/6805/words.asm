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

; TF_ADD_TO target, source
        MAC TF_ADD_TO
tf_byte SET 0
        REPEAT 4
        lda {1} + tf_byte
        TF_ADD tf_byte, {2} + tf_byte
        sta {1} + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; TF_SHIFT_IN word
; Doubles the word, and adds the carry.
        MAC TF_SHIFT_IN
        rol {1}
        rol {1} + 1
        rol {1} + 2
        rol {1} + 3
        ENDM

; TF_ROTATE_LEFT word
; Rotates by one bit.
        MAC TF_ROTATE_LEFT
        lda {1} + 3
        lsla
        TF_SHIFT_IN {1}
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

; TF_MIX_SUM mix, word
; XORs u + v into that word of the block, a byte at a time, by the macro "mix".
        MAC TF_MIX_SUM
tf_byte SET 0
        REPEAT 4
        lda tf_u + tf_byte
        TF_ADD tf_byte, tf_v + tf_byte
        {1} {2} + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; TF_MIX address
        MAC TF_MIX
        eor {1}
        sta {1}
        ENDM

; TF_KEEP_AND_MIX address
; Also keeps A as the byte of u that is being summed.
        MAC TF_KEEP_AND_MIX
        sta tf_u + tf_byte
        TF_MIX {1}
        ENDM

; TF_MIX_AND_SWAP address
; Mixes A into a byte of the block's second half, and swaps it with its fellow in the first.
        MAC TF_MIX_AND_SWAP
        eor {1}
        ldx {1} - 8
        stx {1}
        sta {1} - 8
        ENDM
