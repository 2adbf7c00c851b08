; What comes before and after the rounds.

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
        ldx #15
.next   lda twofish_block,x
        eor tf_subkeys + 4 * {1},x
        sta twofish_block,x
        decx
        bpl .next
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
        bra .half
tf_whiten_ciphertext
        lda #4
.half   sta tf_index
        jsr tf_make_subkeys
        lda tf_index                    ; X = 0 for the block's first half, and 8 for its second
        and #2
        lsla
        lsla
        tax
        lda tf_v + 3                    ; the second subkey has a bit of rotation left to do
        lsla
tf_byte SET 0
        REPEAT 8
        lda tf_u + tf_byte
        IF tf_byte >= 4
        rola
        ENDIF
        eor twofish_block + tf_byte,x
        sta twofish_block + tf_byte,x
tf_byte SET tf_byte + 1
        REPEND
        lda tf_index
        add #2
        bit #2
        bne .half
        rts

        ENDIF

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
