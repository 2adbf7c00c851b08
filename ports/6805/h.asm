; The function h: four lanes of q permutations and key bytes, then the MDS matrix.

; TF_LANE lane, list, step, offset
; Sends X + offset down the lane, and leaves the result in A. The list's words are "step" apart.
        MAC TF_LANE
        IF {1} == 0
        TF_QS $11001, {2}, {3}, {4}
        ENDIF
        IF {1} == 1
        TF_QS $01100, {2} + 1, {3}, {4}
        ENDIF
        IF {1} == 2
        TF_QS $00011, {2} + 2, {3}, {4}
        ENDIF
        IF {1} == 3
        TF_QS $10110, {2} + 3, {3}, {4}
        ENDIF
        ENDM

; TF_QS digits, key byte, step, offset
; The digits choose q0 or q1 for each look-up, from the left. A key under 256 bits skips the first.
        MAC TF_QS
.word   SET TF_LIST_WORDS
        lda tf_q0 + 256 * [[{1} >> [4 * .word]] & 1] + {4},x
        REPEAT TF_LIST_WORDS
.word   SET .word - 1
        eor {2} + {3} * .word
        tax
        lda tf_q0 + 256 * [[{1} >> [4 * .word]] & 1],x
        REPEND
        ENDM

; TF_SBOX lane
; Leaves in A the key-dependent S-box's value for X. Its list is the S words, last first.
        MAC TF_SBOX
        TF_LANE {1}, twofish_s_words + 4 * [TF_LIST_WORDS - 1], [-4], 0
        ENDM

; TF_LANES lane macro, and two arguments for it
; Runs the four lanes. It leaves y2 in A, as TF_START_ROWS wants, and stores the others.
        MAC TF_LANES
        {1} 0, {2}, {3}
        sta tf_y0
        {1} 1, {2}, {3}
        sta tf_y1
        {1} 3, {2}, {3}
        sta tf_y3
        {1} 2, {2}, {3}
        ENDM

; TF_G word, turn
; Starts g of the word rotated left by "turn" bytes, 0 or 1. TF_ROW then gives the result's bytes.
        MAC TF_G
        IF TWOFISH_SUBROUTINES
        lda {1} + [[0 - {2}] & 3]
        ldx #{1} - {2}
        jsr tf_g
        ELSE
        TF_LANES TF_G_LANE, {1}, {2}
        TF_START_ROWS
        ENDIF
        ENDM

; The start of the subroutine tf_g. Byte 0 of its input is in A, and byte n is at X + n.
        MAC TF_G_SUBROUTINE_LANES
        sta tf_y0
tf_byte SET 1
        REPEAT 3
        lda tf_byte,x
        sta tf_y + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        TF_LANES TF_G_LANE, tf_y, 0
        ENDM

; TF_G_LANE lane, word, turn
        MAC TF_G_LANE
        ldx {2} + [[{1} - {3}] & 3]
        IF TF_HAS_SBOXES
        lda tf_sboxes + 256 * {1},x
        ELSE
        TF_SBOX {1}
        ENDIF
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
