; The port alone, for measuring. Its class is set on the command line.

        PROCESSOR 68705

        IFNCONST TWOFISH_RAM
TWOFISH_RAM      = $50
        ENDIF
        IFNCONST TWOFISH_EXPANDED
TWOFISH_EXPANDED = $100                 ; outside page zero, so at its slowest
        ENDIF

        ORG $1000
        INCLUDE "twofish.asm"

; Each is run up to its next line, so the counts include the call and its return address.
call_encrypt jsr twofish_encrypt
call_decrypt jsr twofish_decrypt
        IF !TWOFISH_HOST_EXPANDS
call_set_key jsr twofish_set_key
        ENDIF
