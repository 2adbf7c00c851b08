; Encryption and decryption a round at a time, for the classes whose g is too long to have twice.
;
; The two share the body of a round, and differ only in the order of the subkeys and in which words
; are rotated before and after it.

twofish_encrypt SUBROUTINE
        jsr tf_whiten_plaintext
        lda #8 * TF_INDEX_STEP
.round  sta tf_index
        TF_ROTATE_LEFT tf_d
        bsr tf_feistel
        TF_ROTATE_RIGHT tf_a
        lda tf_index
        add #2 * TF_INDEX_STEP
        cmp #40 * TF_INDEX_STEP
        bne .round
        jsr tf_swap_halves
        jmp tf_whiten_ciphertext

twofish_decrypt SUBROUTINE
        jsr tf_whiten_ciphertext
        lda #38 * TF_INDEX_STEP
.round  sta tf_index
        TF_ROTATE_LEFT tf_c
        bsr tf_feistel
        TF_ROTATE_RIGHT tf_b
        lda tf_index
        sub #2 * TF_INDEX_STEP
        cmp #6 * TF_INDEX_STEP
        bne .round
        jsr tf_swap_halves
        jmp tf_whiten_plaintext

; (a, b, c, d) = (c ^ F0, d ^ F1, a, b)
tf_feistel SUBROUTINE
        IF TF_HAS_SUBKEYS
        TF_ADD_G tf_u, tf_a, 0, 184, 0
        jsr tf_add_g_of_b               ; shared with key setup, which has no room for its own
        ELSE
        jsr tf_make_subkeys
        TF_UNDO_PHT
        TF_ADD_G tf_u, tf_a, 0, 24, 0
        TF_ADD_G tf_v, tf_b, 1, 24, 0
        ENDIF
        TF_PHT TF_MIX_AND_SWAP, tf_c
        rts
