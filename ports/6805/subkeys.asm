; The subkeys. Class 24 works out each pair when it is needed, and the others store all forty.
;
;     A = h(i in every byte, even key words)
;     B = h(i + 1 in every byte, odd key words), rotated left by 8 bits
;     K[i] = A + B
;     K[i + 1] = A + 2B, rotated left by 9 bits

; TF_SUBKEY_LANE lane, odd, unused
        MAC TF_SUBKEY_LANE
        ldx tf_index
        TF_LANE {1}, twofish_key + 4 * {2}, 8, {2}
        ENDM

; With i in tf_index, leaves K[i] in u, and in v all but the last bit of rotation of K[i + 1].
; A is v's lowest byte. If subkeys are stored, this stores K[i], and X is its offset.
        MAC TF_SUBKEY_PAIR
        TF_LANES TF_SUBKEY_LANE, 1, 0   ; v = B, rotated left by a byte
        TF_START_ROWS
        TF_STORE_ROWS tf_v, 2
        TF_LANES TF_SUBKEY_LANE, 0, 0   ; u = A + B
        TF_START_ROWS
        TF_ADD_ROWS tf_u, tf_v, 1

        IF TF_HAS_SUBKEYS
        ldx tf_index
        lslx
        lslx
        ENDIF
tf_byte SET 0                           ; v = A + 2B, rotated left by a byte
        REPEAT 4
        lda tf_u + tf_byte
        IF TF_HAS_SUBKEYS
        sta tf_subkeys + tf_byte,x
        ENDIF
        TF_ADD tf_byte, tf_v + [[tf_byte + 1] & 3]
        sta tf_v + [[tf_byte + 1] & 3]
tf_byte SET tf_byte + 1
        REPEND
        ENDM

        IF !TF_HAS_SUBKEYS
tf_make_subkeys
        TF_SUBKEY_PAIR
        rts
        ENDIF

        MAC TF_STORE_SUBKEYS
        lda #38
.pair   sta tf_index
        TF_SUBKEY_PAIR
        lsla                            ; the last bit of rotation, from byte 1 round to byte 0
tf_byte SET 1
        REPEAT 4
        lda tf_v + tf_byte
        rola
        sta tf_subkeys + 4 + tf_byte,x
tf_byte SET [tf_byte + 1] & 3
        REPEND

        lda tf_index
        sub #2
        bmi .done
        jmp .pair
.done
        ENDM

; TF_SUBTRACT_STORED target, source
; Both are offsets from the stored word at X.
        MAC TF_SUBTRACT_STORED
tf_byte SET 0
        REPEAT 4
        lda tf_subkeys + {1} + tf_byte,x
        IF tf_byte == 0
        sub tf_subkeys + {2},x
        ELSE
        sbc tf_subkeys + {2} + tf_byte,x
        ENDIF
        sta tf_subkeys + {1} + tf_byte,x
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; Turns each round's subkeys into the two words whose pseudo-Hadamard transform they are, which is
; how round_pairs.asm takes them.
        MAC TF_UNDO_TRANSFORMS
        lda #8 * 4
.pair   tax
        TF_SUBTRACT_STORED 4, 0
        TF_SUBTRACT_STORED 0, 4
        txa
        add #2 * 4
        cmp #40 * 4
        bne .pair
        ENDM
