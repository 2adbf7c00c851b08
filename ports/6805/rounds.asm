; Encryption and decryption a round at a time, for the classes whose g is too long to have twice.
;
; The two share the body of a round, and differ only in the order of the subkeys and in which words
; are rotated before and after it.

; tf_index is an offset from tf_round_keys, or a subkey's number if they are not stored.
        IF TF_HAS_SUBKEYS
TF_FIRST_ROUND  = 0
TF_ROUND_STEP   = 8
        ELSE
TF_FIRST_ROUND  = 8
TF_ROUND_STEP   = 2
        ENDIF

twofish_encrypt SUBROUTINE
        bsr tf_whiten_plaintext
        lda #TF_FIRST_ROUND
.round  sta tf_index
        TF_ROTATE_LEFT tf_d
        bsr tf_feistel
        TF_ROTATE_RIGHT tf_a
        lda tf_index
        add #TF_ROUND_STEP
        IF TF_HAS_SUBKEYS
        bpl .round
        ELSE
        cmp #TF_FIRST_ROUND + 16 * TF_ROUND_STEP
        bne .round
        ENDIF
        bsr tf_swap_halves
        jmp tf_whiten_ciphertext

twofish_decrypt SUBROUTINE
        jsr tf_whiten_ciphertext
        lda #TF_FIRST_ROUND + 15 * TF_ROUND_STEP
.round  sta tf_index
        TF_ROTATE_LEFT tf_c
        bsr tf_feistel
        TF_ROTATE_RIGHT tf_b
        lda tf_index
        sub #TF_ROUND_STEP
        IF !TF_HAS_SUBKEYS
        cmp #TF_FIRST_ROUND
        ENDIF
        bpl .round
        bsr tf_swap_halves
        jmp tf_whiten_plaintext

; (a, b, c, d) = (c ^ F0, d ^ F1, a, b), where
;
;     T0 = g(a)                          F0 = T0 +   T1 + K0
;     T1 = g(b rotated left by a byte)   F1 = T0 + 2 T1 + K1
tf_feistel SUBROUTINE
        IF TF_HAS_SUBKEYS

        TF_G tf_b, 1                    ; v = T1
        TF_STORE_ROWS tf_v, 0
        TF_G tf_a, 0                    ; u = T0 + T1
        TF_ADD_ROWS tf_u, tf_v, 0

        ldx tf_index                    ; v = T1 + K1
tf_byte SET 0
        REPEAT 4
        lda tf_v + tf_byte
        TF_ADD_INDEXED tf_byte, tf_round_keys + 4 + tf_byte
        sta tf_v + tf_byte
tf_byte SET tf_byte + 1
        REPEND

tf_byte SET 0                           ; F0 = u + K0
        REPEAT 4
        IF tf_byte > 0
        ldx tf_index
        ENDIF
        lda tf_u + tf_byte
        TF_ADD_INDEXED tf_byte, tf_round_keys + tf_byte
        TF_MIX_AND_SWAP tf_c + tf_byte
tf_byte SET tf_byte + 1
        REPEND

        ELSE

; The subkeys fill u and v, so there is no room for T0 or T1: each is added as it is made.
        jsr tf_make_subkeys             ; u = K0, and v = K1 rotated right by a bit
        ldx tf_v + 3                    ; v = K1 - 2 K0, as twice (v - u) plus v's top bit
tf_byte SET 0
        REPEAT 4
        lda tf_v + tf_byte
        IF tf_byte == 0
        sub tf_u
        ELSE
        sbc tf_u + tf_byte
        ENDIF
        sta tf_v + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        lslx
        TF_SHIFT_IN tf_v

        TF_G tf_b, 1                    ; u = T1 + K0
        TF_ADD_ROWS tf_u, tf_u, 0
        TF_ADD_TO tf_v, tf_u            ; v = F1 - F0

        TF_G tf_a, 0                    ; u = F0
tf_byte SET 0
        REPEAT 4
        TF_ROW tf_byte
        TF_ADD tf_byte, tf_u + tf_byte
        sta tf_u + tf_byte
        TF_MIX_AND_SWAP tf_c + tf_byte
tf_byte SET tf_byte + 1
        REPEND

        ENDIF
        TF_MIX_SUM TF_MIX_AND_SWAP, tf_d ; F1 = u + v
        rts
