; Encrypts a block and decrypts it again. Assemble it with
;
;     dasm example.asm -f3 -oexample.bin

        PROCESSOR 68705

TWOFISH_CLASS   = 24
TWOFISH_RAM     = $50
ciphertext      = twofish_ram_end

        ORG $1000
        INCLUDE "twofish.asm"

; COPY target, source
; Copies 16 bytes.
        MAC COPY
        ldx #15
.next   lda {2},x
        sta {1},x
        decx
        bpl .next
        ENDM

start   COPY twofish_key, key
        jsr twofish_set_key

        COPY twofish_block, message
        jsr twofish_encrypt
        COPY ciphertext, twofish_block

        jsr twofish_decrypt             ; twofish_block holds the message again
done    bra done

; Vector 49 of the Twofish team's ecb_tbl.txt, whose ciphertext is 5D9D4EEF...815A12E0.
key     HEX BCA724A54533C6987E14AA827952F921
message HEX 6B459286F3FFD28D49F15B1581B08E42
