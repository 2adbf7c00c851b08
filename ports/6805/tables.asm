; The tables, which the assembler works out from the specification.

; TF_LOOK_UP nibble, entries 0 to 7, entries 8 to 15
; Replaces the symbol "nibble" with its entry in a table written as hexadecimal digits.
        MAC TF_LOOK_UP
        IF {1} < 8
{1}     SET [{2} >> [28 - 4 * {1}]] & 15
        ELSE
{1}     SET [{3} >> [60 - 4 * {1}]] & 15
        ENDIF
        ENDM

; The step of q that mixes its two nibbles.
        MAC TF_MIX_NIBBLES
tf_mixed SET tf_high ^ tf_low
tf_low  SET [tf_high ^ [tf_low >> 1] ^ [tf_low << 3] ^ [tf_high << 3]] & 15
tf_high SET tf_mixed
        ENDM

; TF_Q_TABLE t0, t1, t2, t3, each in two halves
        MAC TF_Q_TABLE
.x      SET 0
        REPEAT 256
tf_high SET .x >> 4
tf_low  SET .x & 15
        TF_MIX_NIBBLES
        TF_LOOK_UP tf_high, {1}, {2}
        TF_LOOK_UP tf_low, {3}, {4}
        TF_MIX_NIBBLES
        TF_LOOK_UP tf_high, {5}, {6}
        TF_LOOK_UP tf_low, {7}, {8}
        DC.B [tf_low << 4] | tf_high
.x      SET .x + 1
        REPEND
        ENDM

TF_MDS_MODULUS  = $169

; TF_TIMES_TABLE factor
; Every byte times the factor, in the field of the MDS matrix.
        MAC TF_TIMES_TABLE
.x      SET 0
        REPEAT 256
.sum    SET 0
.bit    SET 7
        REPEAT 8
.sum    SET [.sum << 1] ^ [[.sum >> 7] * TF_MDS_MODULUS] ^ [[[.x >> .bit] & 1] * {1}]
.bit    SET .bit - 1
        REPEND
        DC.B .sum
.x      SET .x + 1
        REPEND
        ENDM

; TF_LANE counts on q1 following q0.
        IF !TWOFISH_HOST_EXPANDS
tf_q0   TF_Q_TABLE $817D6F32,$0B59ECA4,$ECB81235,$F4A6709D,$BA5E6D90,$C8F32471,$D7F4126E,$9B3085CA
tf_q1   TF_Q_TABLE $28BDF76E,$31940AC5,$1E2B4C37,$6DA5F908,$4C75169A,$0ED82B3F,$B951C3DE,$647F208A
        ENDIF

TF_MDS_OVER_X   = TF_MDS_MODULUS >> 1   ; 1/x

        IF [TWOFISH_MDS_TABLES == 2] && ![TWOFISH_HOST_EXPANDS && TF_HAS_PRODUCTS]
tf_times_5b TF_TIMES_TABLE $5B
tf_times_ef TF_TIMES_TABLE $EF
        ENDIF
        IF TWOFISH_MDS_TABLES == 1
tf_over_x TF_TIMES_TABLE TF_MDS_OVER_X
        ENDIF
        IF TWOFISH_MDS_TABLES == 0
; What the two bits that were shifted out add: the first is worth 1/x^2, and the second 1/x.
tf_shifted_out DC.B 0, TF_MDS_OVER_X, TF_MDS_OVER_X >> 1, TF_MDS_OVER_X ^ [TF_MDS_OVER_X >> 1]
        ENDIF
