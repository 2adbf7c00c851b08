; Encryption and decryption two rounds at a time, for the classes that store the S-boxes.
;
; Their g is short enough to have a copy for each half of the block, so no round swaps the halves.

twofish_encrypt SUBROUTINE
        jsr tf_whiten_plaintext
        lda #8 * TF_INDEX_STEP
.pair   sta tf_index
        TF_ROTATE_LEFT tf_d
        jsr tf_even_round
        TF_ROTATE_RIGHT tf_c
        TF_ROTATE_LEFT tf_b
        jsr tf_odd_round
        TF_ROTATE_RIGHT tf_a
        lda tf_index
        add #4 * TF_INDEX_STEP
        cmp #40 * TF_INDEX_STEP
        bne .pair
        jsr tf_swap_halves
        jmp tf_whiten_ciphertext

twofish_decrypt SUBROUTINE
        jsr tf_whiten_ciphertext
        jsr tf_swap_halves
        lda #36 * TF_INDEX_STEP
.pair   sta tf_index
        TF_ROTATE_LEFT tf_a
        jsr tf_odd_round
        TF_ROTATE_RIGHT tf_b
        TF_ROTATE_LEFT tf_c
        bsr tf_even_round
        TF_ROTATE_RIGHT tf_d
        lda tf_index
        sub #4 * TF_INDEX_STEP
        cmp #4 * TF_INDEX_STEP
        bne .pair
        jmp tf_whiten_plaintext

; (c, d) ^= F(a, b)
tf_even_round
        TF_ADD_G tf_u, tf_a, 0, TWOFISH_CLASS, 0
        TF_ADD_G tf_v, tf_b, 1, TWOFISH_CLASS, 0
        TF_PHT TF_MIX, tf_c
        rts

; (a, b) ^= F(c, d), with the next two subkeys
tf_odd_round
        TF_ADD_G tf_u, tf_c, 0, TWOFISH_CLASS, 2
        TF_ADD_G tf_v, tf_d, 1, TWOFISH_CLASS, 2
        TF_PHT TF_MIX, tf_a
        rts
