; Key setup: the S words, and whatever else the class stores.
;
; Multiplying by the RS matrix gives the check bytes of a Reed-Solomon code, so a shift register
; does it, with the generator t^4 + (x + 1/x) t^3 + x t^2 + (x + 1/x) t + 1.

TF_RS_MODULUS   = $14D

tf_register     = tf_u                  ; its three low bytes; the top one is in A
tf_other_0      = tf_v                  ; where bytes 0 and 2 are after an odd number of steps
tf_other_2      = tf_v + 1
tf_times_x      = tf_y                  ; the feedback times x
tf_unreduced    = tf_y + 1
tf_word_start   = tf_y + 2              ; the offset of this S word's first key byte

; TF_REDUCE bits
; XORs the bits into A if the carry is set. A branch would show a key bit in the time taken.
        MAC TF_REDUCE
        sta tf_unreduced
        sbc tf_unreduced
        and #{1}
        eor tf_unreduced
        ENDM

; TF_RS_STEP old byte 0, old byte 2, new byte 0, new byte 2
; Steps X back, and shifts that byte of the key into the register. The new byte 0 is the feedback.
        MAC TF_RS_STEP
        decx
        eor twofish_key,x
        sta {3}
        lsla
        TF_REDUCE TF_RS_MODULUS & $FF
        sta tf_times_x
        eor tf_register + 1
        sta {4}

        lda {3}
        lsra
        TF_REDUCE TF_RS_MODULUS >> 1
        eor tf_times_x                  ; the feedback times (x + 1/x)
        eor {1}
        sta tf_register + 1
        eor {1}
        eor {2}
        ENDM

; Tabulates the four S-boxes and, in the largest class, their products with 5B and EF.
        MAC TF_STORE_SBOXES
        clr tf_index
.next
tf_lane SET 0
        REPEAT 4
        ldx tf_index
        TF_SBOX tf_lane
        ldx tf_index
        sta tf_sboxes + 256 * tf_lane,x
        IF TF_HAS_PRODUCTS
        tax
        lda tf_times_5b,x
        ldx tf_index
        sta tf_sboxes_5b + 256 * tf_lane,x
        ldx tf_sboxes + 256 * tf_lane,x
        lda tf_times_ef,x
        ldx tf_index
        sta tf_sboxes_ef + 256 * tf_lane,x
        ENDIF
tf_lane SET tf_lane + 1
        REPEND
        inc tf_index
        beq .done
        jmp .next
.done
        ENDM

twofish_set_key SUBROUTINE
        ldx #TF_KEY_LEN
.word   txa
        sub #8
        sta tf_word_start
        clra
        sta tf_register
        sta tf_register + 1
        sta tf_register + 2
.steps  TF_RS_STEP tf_register, tf_register + 2, tf_other_0, tf_other_2
        TF_RS_STEP tf_other_0, tf_other_2, tf_register, tf_register + 2
        cpx tf_word_start
        bne .steps

        lsrx                            ; eight bytes of key make four of an S word
        sta twofish_s_words + 3,x
tf_byte SET 0
        REPEAT 3
        lda tf_register + tf_byte
        sta twofish_s_words + tf_byte,x
tf_byte SET tf_byte + 1
        REPEND
        lslx
        bne .word

        IF TF_HAS_SUBKEYS
        TF_STORE_SUBKEYS
        ENDIF
        IF TF_HAS_SBOXES
        TF_UNDO_TRANSFORMS
        TF_STORE_SBOXES
        ENDIF
        rts
