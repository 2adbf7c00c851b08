; Encrypts a block and decrypts it again, under a key in ROM. Assemble it with
;
;     dasm example.asm -f3 -oexample.bin

        PROCESSOR 68705

TWOFISH_CLASS   = 24
TWOFISH_RAM     = $50
ciphertext      = twofish_ram_end

        ORG $1000

; Vector 49 of the Twofish team's ecb_tbl.txt, whose ciphertext is 5D9D4EEF...815A12E0.
TWOFISH_KEY HEX BCA724A54533C6987E14AA827952F921
message HEX 6B459286F3FFD28D49F15B1581B08E42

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

start   jsr twofish_set_key

        COPY twofish_block, message
        jsr twofish_encrypt
        COPY ciphertext, twofish_block

        jsr twofish_decrypt             ; twofish_block holds the message again
done    bra done
