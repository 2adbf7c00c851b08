; What comes before and after the rounds.

; The ciphertext has its halves the other way round from the last round's result.
tf_swap_halves SUBROUTINE
        ldx #7
.next   lda tf_a,x
        sta tf_y
        lda tf_c,x
        sta tf_a,x
        lda tf_y
        sta tf_c,x
        decx
        bpl .next
        rts

        IF TF_HAS_SUBKEYS

; TF_WHITEN first subkey
        MAC TF_WHITEN
        IF TF_HAS_PRODUCTS              ; the only class with ROM to spare for unrolling this
.j      SET 0
        REPEAT 16
        lda twofish_block + .j
        eor tf_subkeys + 4 * {1} + .j
        sta twofish_block + .j
.j      SET .j + 1
        REPEND
        ELSE
        TF_XOR_INTO twofish_block, tf_subkeys + 4 * {1}, 16
        ENDIF
        ENDM

tf_whiten_plaintext
        TF_WHITEN 0
        rts

tf_whiten_ciphertext
        TF_WHITEN 4
        rts

        ELSE

tf_whiten_plaintext SUBROUTINE
        clra
        bra .whiten
tf_whiten_ciphertext
        lda #4
.whiten sta tf_index
        bsr tf_make_subkeys
        TF_XOR_INTO tf_a, tf_u, 8
        inc tf_index
        inc tf_index
        bsr tf_make_subkeys
        TF_XOR_INTO tf_c, tf_u, 8
        rts

        ENDIF
