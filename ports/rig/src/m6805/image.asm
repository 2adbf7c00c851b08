; The port alone, for measuring. Its other settings come from the command line.

        PROCESSOR 68705

        IFNCONST TWOFISH_RAM
TWOFISH_RAM      = $50
        ENDIF
        IFNCONST TWOFISH_EXPANDED
TWOFISH_EXPANDED = $100                 ; outside page zero, so at its slowest
        ENDIF

        ORG $1000
        INCLUDE "twofish.asm"

        IF TWOFISH_HOST_EXPANDS
key_end     = twofish_key
s_words_end = twofish_s_words
        ELSE
key_end     = twofish_key + TWOFISH_KEY_BITS / 8
s_words_end = twofish_s_words + TWOFISH_KEY_BITS / 16
        ENDIF

; Each is run up to its next line, so the counts include the call and its return address.
call_encrypt jsr twofish_encrypt
call_decrypt jsr twofish_decrypt
        IF !TWOFISH_HOST_EXPANDS
call_set_key jsr twofish_set_key
        ENDIF
