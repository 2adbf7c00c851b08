; Encryption and decryption two rounds at a time, for the classes that store the S-boxes.
;
; Their g is short enough to have a copy for each half of the block, so no round swaps the halves.

TF_PAIR_STEP    = 16                    ; the bytes of subkey that two rounds take

; TF_ADD_G result, word, turn, subkey
; result = g(word rotated left by "turn" bytes) + the stored word so many after tf_index.
        MAC TF_ADD_G
        IF !TF_HAS_PRODUCTS
        TF_G {2}, {3}
        ENDIF
tf_byte SET 0
        REPEAT 4
        IF TF_HAS_PRODUCTS
        TF_PRODUCT_ROW tf_byte, {2}, {3}
        ELSE
        TF_ROW tf_byte
        ENDIF
        ldx tf_index
        TF_ADD_INDEXED tf_byte, tf_round_keys + 4 * {4} + tf_byte
        sta {1} + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; TF_ROUND half, other half, subkey
; other half ^= F(half). What is stored is the pair of words whose pseudo-Hadamard transform is the
; round's subkeys, so one transform serves both g's results and the subkeys.
        MAC TF_ROUND
        TF_ADD_G tf_v, {1} + 4, 1, [{3} + 1]
        TF_ADD_G tf_u, {1}, 0, {3}
        TF_MIX_SUM TF_KEEP_AND_MIX, {2}
        TF_MIX_SUM TF_MIX, {2} + 4
        ENDM

twofish_encrypt SUBROUTINE
        jsr tf_whiten_plaintext
        clra
.pair   sta tf_index
        TF_ROTATE_LEFT tf_d
        jsr tf_even_round
        TF_ROTATE_RIGHT tf_c
        TF_ROTATE_LEFT tf_b
        jsr tf_odd_round
        TF_ROTATE_RIGHT tf_a
        lda tf_index
        add #TF_PAIR_STEP
        bpl .pair
        jsr tf_swap_halves
        jmp tf_whiten_ciphertext

twofish_decrypt SUBROUTINE
        jsr tf_whiten_ciphertext
        jsr tf_swap_halves
        lda #7 * TF_PAIR_STEP
.pair   sta tf_index
        TF_ROTATE_LEFT tf_a
        jsr tf_odd_round
        TF_ROTATE_RIGHT tf_b
        TF_ROTATE_LEFT tf_c
        bsr tf_even_round
        TF_ROTATE_RIGHT tf_d
        lda tf_index
        sub #TF_PAIR_STEP
        bpl .pair
        jmp tf_whiten_plaintext

tf_even_round
        TF_ROUND tf_a, tf_c, 0
        rts

tf_odd_round
        TF_ROUND tf_c, tf_a, 2
        rts
