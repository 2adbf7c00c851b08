; The MDS matrix, with two tables, one or none.
;
; It is applied a row at a time. That leaves the result's bytes in A, lowest first, where they can
; be added to a word without being stored. So no row but the first may change the carry.
;
; With two tables, they multiply by 5B and EF. With fewer, the rows only divide by x, since
; 5B = 1 + 1/x^2 and EF = 1 + 1/x + 1/x^2. With s for the sum of all four bytes:
;
;     row 0 = 01 EF 5B 5B = s + (y1      + (s + y0) / x) / x
;     row 1 = 5B EF EF 01 = s + (y1 + y2 + (s + y3) / x) / x
;     row 2 = EF 5B 01 EF = s + (y0 + y3 + (s + y2) / x) / x
;     row 3 = EF 01 EF 5B = s + (y0 + y2 + (s + y1) / x) / x

tf_y0           = tf_y
tf_y1           = tf_y + 1
tf_y2           = tf_y + 2
tf_y3           = tf_y + 3
tf_s            = tf_y2                 ; s takes y2's place, as there is no byte to spare

; Starts on the matrix, with y2 in A and the other three bytes stored.
        MAC TF_START_ROWS
        IF TWOFISH_SUBROUTINES
        jsr tf_mds
        ELSE
        TF_TAKE_Y2
        ENDIF
        ENDM

; TF_ROW row
; Leaves in A that byte of the matrix times y. Row 0 must come straight after the start.
        MAC TF_ROW
        IF TWOFISH_SUBROUTINES
        lda tf_u + {1}
        ELSE
        TF_WORK_OUT_ROW {1}
        ENDIF
        ENDM

; TF_STORE_ROWS result, turn
; result = the matrix times y, rotated left by "turn" bytes
        MAC TF_STORE_ROWS
tf_byte SET 0
        REPEAT 4
        TF_ROW tf_byte
        sta {1} + [[tf_byte + {2}] & 3]
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; TF_ADD_ROWS result, word, turn
; result = the matrix times y, plus the word rotated right by "turn" bytes
        MAC TF_ADD_ROWS
tf_byte SET 0
        REPEAT 4
        TF_ROW tf_byte
        TF_ADD tf_byte, {2} + [[tf_byte + {3}] & 3]
        sta {1} + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM

; The body of the subroutine tf_mds. Its callers fill v before u, so u is free for its result.
        MAC TF_MDS_INTO_U
        TF_TAKE_Y2
tf_byte SET 0
        REPEAT 4
        TF_WORK_OUT_ROW tf_byte
        sta tf_u + tf_byte
tf_byte SET tf_byte + 1
        REPEND
        ENDM

        MAC TF_TAKE_Y2
        IF TWOFISH_MDS_TABLES == 2
        sta tf_y2
        ELSE
        eor tf_y0
        eor tf_y1
        eor tf_y3
        sta tf_s
        ENDIF
        ENDM

; TF_WORK_OUT_ROW row
        MAC TF_WORK_OUT_ROW
        IF TWOFISH_MDS_TABLES == 2
        TF_ROW_BY_TWO_TABLES {1}
        ELSE
        TF_LOAD_INNER_SUM {1}
        IF TWOFISH_MDS_TABLES == 1
        TF_DIVIDE_BY_TABLE {1}
        ELSE
        TF_DIVIDE_BY_SHIFTS {1}
        ENDIF
        eor tf_s
        ENDIF
        ENDM

; TF_ROW_BY_TWO_TABLES row
; Every row has one factor twice, so two look-ups do its three multiplications.
        MAC TF_ROW_BY_TWO_TABLES
        IF {1} == 0                     ; y2 is in A
        TF_TERMS tf_y3, tf_times_5b, tf_y1, tf_times_ef, tf_y0
        ENDIF
        IF {1} == 1
        lda tf_y1
        TF_TERMS tf_y2, tf_times_ef, tf_y0, tf_times_5b, tf_y3
        ENDIF
        IF {1} == 2
        lda tf_y0
        TF_TERMS tf_y3, tf_times_ef, tf_y1, tf_times_5b, tf_y2
        ENDIF
        IF {1} == 3
        lda tf_y0
        TF_TERMS tf_y2, tf_times_ef, tf_y3, tf_times_5b, tf_y1
        ENDIF
        ENDM

; TF_TERMS i, first table, j, second table, k
; A = first table[A ^ i] ^ second table[j] ^ k
        MAC TF_TERMS
        eor {1}
        tax
        lda {2},x
        ldx {3}
        eor {4},x
        eor {5}
        ENDM

; TF_LOAD_INNER_SUM row
; A = the sum that the row divides twice.
        MAC TF_LOAD_INNER_SUM
        IF {1} == 0                     ; s is in A
        eor tf_y0
        ENDIF
        IF {1} == 1
        lda tf_s
        eor tf_y3
        ENDIF
        IF {1} == 2
        lda tf_y0
        eor tf_y1
        eor tf_y3
        ENDIF
        IF {1} == 3
        lda tf_s
        eor tf_y1
        ENDIF
        ENDM

; TF_DIVIDE_BY_TABLE row
; A = (the row's outer sum + A / x) / x. In rows 1 to 3 the outer sum is A plus one byte.
        MAC TF_DIVIDE_BY_TABLE
        tax
        IF {1} == 0
        lda tf_over_x,x
        eor tf_y1
        ENDIF
        IF {1} == 1
        eor tf_over_x,x
        eor tf_y0
        ENDIF
        IF {1} == 2
        eor tf_over_x,x
        eor tf_y1
        ENDIF
        IF {1} == 3
        eor tf_over_x,x
        eor tf_y3
        ENDIF
        tax
        lda tf_over_x,x
        ENDM

; TF_DIVIDE_BY_SHIFTS row
; The same by two shifts. X collects the two bits that fall out, and one look-up reduces both.
        MAC TF_DIVIDE_BY_SHIFTS
        clrx
        IF [{1} > 0] && !TWOFISH_SUBROUTINES
        rorx                            ; the carry waits in bit 6, until rolx has run twice
        lsrx
        ENDIF
        lsra
        rolx
        IF {1} == 0
        eor tf_y1
        ENDIF
        IF {1} == 1                     ; y1 + y2
        eor tf_s
        eor tf_y0
        eor tf_y3
        ENDIF
        IF {1} == 2
        eor tf_y0
        eor tf_y3
        ENDIF
        IF {1} == 3                     ; y0 + y2
        eor tf_s
        eor tf_y1
        eor tf_y3
        ENDIF
        lsra
        rolx
        eor tf_shifted_out,x
        ENDM
