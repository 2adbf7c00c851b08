; Works out the forty subkeys once, for the classes that store them.
;
; It is written for size. g is h with the S words as its list, so g's code makes subkeys too, once
; key words stand in for the S words and the subkey that it adds is zero.

tf_input        = tf_a                  ; the byte that h is given next
tf_offset       = tf_a + 1              ; where the next byte of subkey goes
TF_LAST_PAIR    = 38 * 4

tf_store_subkeys SUBROUTINE
        ldx #TF_LAST_PAIR               ; the last pair is zero until its turn comes
        stx tf_index
        clra
        sta tf_input
        sta tf_offset
.clear  sta tf_subkeys,x
        incx
        cpx #TF_LAST_PAIR + 8
        bne .clear

.pair   ldx #3                          ; v = A
.even   lda twofish_key,x
        sta tf_list,x
        lda twofish_key + 8,x
        sta tf_list + 4,x
        decx
        bpl .even
        jsr tf_next_h

        ldx #3                          ; u = A, and v = B rotated right by a byte
.odd    lda tf_v,x
        sta tf_u,x
        lda twofish_key + 4,x
        sta tf_list,x
        lda twofish_key + 12,x
        sta tf_list + 4,x
        decx
        bpl .odd
        jsr tf_next_h

tf_byte SET 0                           ; u = A + B
        REPEAT 4
        lda tf_u + tf_byte
        TF_ADD tf_byte, tf_v + [[tf_byte - 1] & 3]
        sta tf_u + tf_byte
tf_byte SET tf_byte + 1
        REPEND

tf_byte SET 0                           ; v = A + 2B, rotated left by 9
        REPEAT 4
        lda tf_u + tf_byte
        TF_ADD tf_byte, tf_v + [[tf_byte - 1] & 3]
        sta tf_y + [[tf_byte + 1] & 3]
tf_byte SET tf_byte + 1
        REPEND
        lda tf_y + 3
        lsla
tf_byte SET 0
        REPEAT 4
        lda tf_y + tf_byte
        rola
        sta tf_v + tf_byte
tf_byte SET tf_byte + 1
        REPEND

        lda tf_input                    ; the subkeys that whiten are stored as they are
        cmp #8
        bls .store
        TF_UNDO_PHT

.store  clr tf_y                        ; counts the pair's eight bytes
.copy   ldx tf_y
        lda tf_u,x
        ldx tf_offset
        sta tf_subkeys,x
        inc tf_offset
        inc tf_y
        brclr 3,tf_y,.copy
        cpx #40 * 4 - 1
        beq .done
        jmp .pair
.done   rts

; v = h(tf_input in every byte, tf_list), and steps tf_input on.
tf_next_h SUBROUTINE
        lda tf_input
        inc tf_input
        sta tf_b
        sta tf_b + 1
        sta tf_b + 2
        sta tf_b + 3
        ; Runs on into g.

; v = g(b rotated left by a byte) + subkey, without stored S-boxes.
tf_add_g_of_b
        TF_ADD_G tf_v, tf_b, 1, 184, 0
        rts
