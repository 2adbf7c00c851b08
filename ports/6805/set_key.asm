; Key setup: the S words, and whatever else the class stores.

twofish_set_key SUBROUTINE
        IF TF_HAS_SUBKEYS
        jsr tf_store_subkeys            ; first, since it borrows the S words' place
        ENDIF

        ldx #15
        bsr tf_make_s_word
        lda tf_s_word
        sta tf_list
        lda tf_s_word + 1
        sta tf_list + 1
        lda tf_s_word + 2
        sta tf_list + 2
        lda tf_s_word + 3
        sta tf_list + 3
        IF TF_HAS_SBOXES
        bsr tf_make_s_word
        jmp tf_store_sboxes
        ENDIF
        ; The other classes run on into the second S word, and return from there.

tf_s_word       = tf_list + 4
tf_feedback     = tf_y
tf_times_x      = tf_y + 1              ; the feedback times x
tf_times_sum    = tf_y + 2              ; the feedback times (x + 1/x)
TF_RS_MODULUS   = $14D

; TF_REDUCE scratch, bits
; XORs the bits into A if the carry is set. A branch would show a key bit in the time taken.
        MAC TF_REDUCE
        sta {1}
        sbc {1}
        and #{2}
        eor {1}
        ENDM

; Makes tf_s_word from the eight key bytes that end at offset X, and takes 8 from X.
;
; Multiplying by the RS matrix gives the check bytes of a Reed-Solomon code, so a shift register
; does it, with the generator t^4 + (x + 1/x) t^3 + x t^2 + (x + 1/x) t + 1.
tf_make_s_word SUBROUTINE
        clra
        sta tf_s_word
        sta tf_s_word + 1
        sta tf_s_word + 2
        sta tf_s_word + 3
.next   lda twofish_key,x
        eor tf_s_word + 3
        sta tf_feedback
        lsla
        TF_REDUCE tf_times_x, TF_RS_MODULUS & $FF
        sta tf_times_x
        lda tf_feedback
        lsra
        TF_REDUCE tf_times_sum, TF_RS_MODULUS >> 1
        eor tf_times_x
        sta tf_times_sum

        eor tf_s_word + 2
        sta tf_s_word + 3
        lda tf_times_x
        eor tf_s_word + 1
        sta tf_s_word + 2
        lda tf_times_sum
        eor tf_s_word
        sta tf_s_word + 1
        lda tf_feedback
        sta tf_s_word

        txa
        decx
        and #7
        bne .next
        rts

        IF TF_HAS_SBOXES
; Tabulates the four S-boxes and, in the largest class, their products with 5B and EF.
tf_store_sboxes SUBROUTINE
.input  = tf_y
        clr .input
.next
tf_lane SET 0
        REPEAT 4
        ldx .input
        TF_SBOX tf_lane
        ldx .input
        sta tf_sboxes + 256 * tf_lane,x
        IF TF_HAS_PRODUCTS
        tax
        lda tf_times_5b,x
        ldx .input
        sta tf_sboxes_5b + 256 * tf_lane,x
        ldx tf_sboxes + 256 * tf_lane,x
        lda tf_times_ef,x
        ldx .input
        sta tf_sboxes_ef + 256 * tf_lane,x
        ENDIF
tf_lane SET tf_lane + 1
        REPEND
        inc .input
        beq .done
        jmp .next
.done   rts
        ENDIF
