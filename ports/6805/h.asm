; The function h: four lanes of q permutations and key bytes, then the MDS matrix.
;
; The matrix is applied a row at a time. That leaves the result's bytes in A, lowest first, where
; they can be added to a word without being stored.

; TF_LANE lane, first key byte, second key byte, offset
; Sends X + offset down the lane, and leaves the result in A.
        MAC TF_LANE
        IF {1} == 0
        TF_THREE_QS tf_q0 + {4}, {2}, tf_q0, {3}, tf_q1
        ENDIF
        IF {1} == 1
        TF_THREE_QS tf_q1 + {4}, {2}, tf_q0, {3}, tf_q0
        ENDIF
        IF {1} == 2
        TF_THREE_QS tf_q0 + {4}, {2}, tf_q1, {3}, tf_q1
        ENDIF
        IF {1} == 3
        TF_THREE_QS tf_q1 + {4}, {2}, tf_q1, {3}, tf_q0
        ENDIF
        ENDM

; TF_THREE_QS q, key byte, q, key byte, q
        MAC TF_THREE_QS
        lda {1},x
        eor {2}
        tax
        lda {3},x
        eor {4}
        tax
        lda {5},x
        ENDM

; TF_SBOX lane
; Leaves in A the key-dependent S-box's value for X, worked out from the S words.
        MAC TF_SBOX
        TF_LANE {1}, tf_list + 4 + {1}, tf_list + {1}, 0
        ENDM

; TF_G_LANES word, turn, stored
; Fills y from the word rotated left by "turn" bytes, through stored S-boxes or computed ones.
        MAC TF_G_LANES
tf_lane SET 0
        REPEAT 4
        ldx {1} + [[tf_lane - {2}] & 3]
        IF {3}
        lda tf_sboxes + 256 * tf_lane,x
        ELSE
        TF_SBOX tf_lane
        ENDIF
        sta tf_y + tf_lane
tf_lane SET tf_lane + 1
        REPEND
        ENDM

; TF_MDS_ROW row
; Leaves in A that byte of the matrix times y. Row 0 expects y3 in A, where the lanes leave it.
; Every row has one factor twice, so two look-ups do its three multiplications.
        MAC TF_MDS_ROW
        IF {1} == 0                     ; 01 EF 5B 5B
        TF_MDS_TERMS 2, tf_times_5b, 1, tf_times_ef, 0
        ENDIF
        IF {1} == 1                     ; 5B EF EF 01
        lda tf_y + 1
        TF_MDS_TERMS 2, tf_times_ef, 0, tf_times_5b, 3
        ENDIF
        IF {1} == 2                     ; EF 5B 01 EF
        lda tf_y
        TF_MDS_TERMS 3, tf_times_ef, 1, tf_times_5b, 2
        ENDIF
        IF {1} == 3                     ; EF 01 EF 5B
        lda tf_y
        TF_MDS_TERMS 2, tf_times_ef, 3, tf_times_5b, 1
        ENDIF
        ENDM

; TF_MDS_TERMS i, first table, j, second table, k
; A = first table[A ^ yi] ^ second table[yj] ^ yk
        MAC TF_MDS_TERMS
        eor tf_y + {1}
        tax
        lda {2},x
        ldx tf_y + {3}
        eor {4},x
        eor tf_y + {5}
        ENDM

; TF_PRODUCT_ROW row, word, turn
; Leaves in A that byte of g of the word rotated left by "turn" bytes, from the stored products.
        MAC TF_PRODUCT_ROW
        IF {1} == 0
        TF_PRODUCTS {2}, {3}, tf_sboxes, tf_sboxes_ef, tf_sboxes_5b, tf_sboxes_5b
        ENDIF
        IF {1} == 1
        TF_PRODUCTS {2}, {3}, tf_sboxes_5b, tf_sboxes_ef, tf_sboxes_ef, tf_sboxes
        ENDIF
        IF {1} == 2
        TF_PRODUCTS {2}, {3}, tf_sboxes_ef, tf_sboxes_5b, tf_sboxes, tf_sboxes_ef
        ENDIF
        IF {1} == 3
        TF_PRODUCTS {2}, {3}, tf_sboxes_ef, tf_sboxes, tf_sboxes_ef, tf_sboxes_5b
        ENDIF
        ENDM

; TF_PRODUCTS word, turn, and the tables for lanes 0 to 3
        MAC TF_PRODUCTS
        ldx {1} + [[0 - {2}] & 3]
        lda {3},x
        ldx {1} + [[1 - {2}] & 3]
        eor {4} + 256,x
        ldx {1} + [[2 - {2}] & 3]
        eor {5} + 512,x
        ldx {1} + [[3 - {2}] & 3]
        eor {6} + 768,x
        ENDM

; TF_ADD_G result, word, turn, class, ahead
; result = g(word rotated left by "turn" bytes) + subkey, using what that class of key memory
; stores. The result is u, for subkey tf_index + ahead, or v, for the next. If subkeys are not
; stored, the result holds its subkey beforehand.
        MAC TF_ADD_G
        IF {4} < 3256
        TF_G_LANES {2}, {3}, {4} == 1208
        ENDIF
tf_byte SET 0
        REPEAT 4
        IF {4} < 3256
        TF_MDS_ROW tf_byte
        ELSE
        TF_PRODUCT_ROW tf_byte, {2}, {3}
        ENDIF
        IF {4} == 24
        TF_ADD tf_byte, {1} + tf_byte
        ELSE
        ldx tf_index
        TF_ADD_INDEXED tf_byte, tf_subkeys + 4 * {5} + [{1} - tf_u] + tf_byte
        ENDIF
        sta {1} + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM
