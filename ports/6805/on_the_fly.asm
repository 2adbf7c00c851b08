; The class of 24 bytes, which works out each pair of subkeys when it is needed.

; TF_SUBKEY_LANES odd
; Fills y for h(tf_index, even key words), or for h(tf_index + 1, odd key words).
        MAC TF_SUBKEY_LANES
tf_lane SET 0
        REPEAT 4
        ldx tf_index
        TF_LANE tf_lane, twofish_key + 8 + 4 * {1} + tf_lane, twofish_key + 4 * {1} + tf_lane, {1}
        sta tf_y + tf_lane
tf_lane SET tf_lane + 1
        REPEND
        ENDM

; Leaves subkey number tf_index in u, and the next in v.
tf_make_subkeys SUBROUTINE
        TF_SUBKEY_LANES 0               ; u = A
tf_byte SET 0
        REPEAT 4
        TF_MDS_ROW tf_byte
        sta tf_u + tf_byte
tf_byte SET tf_byte + 1
        REPEND

; B is h rotated left by a byte, so its lowest byte is row 3. It goes into v one byte further
; round, which does 8 bits of the second subkey's rotation by 9.
        TF_SUBKEY_LANES 1               ; u = A + B
tf_byte SET 0
        REPEAT 4
        IF tf_byte == 1
        lda tf_y + 3
        ENDIF
        TF_MDS_ROW [[tf_byte - 1] & 3]
        sta tf_v + [[tf_byte + 1] & 3]
        TF_ADD tf_byte, tf_u + tf_byte
        sta tf_u + tf_byte
tf_byte SET tf_byte + 1
        REPEND

tf_byte SET 0                           ; v = A + 2B, rotated left by 9
        REPEAT 4
        lda tf_u + tf_byte
        TF_ADD tf_byte, tf_v + [[tf_byte + 1] & 3]
        sta tf_v + [[tf_byte + 1] & 3]
tf_byte SET tf_byte + 1
        REPEND
        TF_ROTATE_LEFT tf_v
        rts
