; Checks the settings that the including program has made.

; TF_REFUSE message
        MAC TF_REFUSE
        ECHO "twofish:", {1}
        ERR
        ENDM

        IFNCONST TWOFISH_CLASS
        TF_REFUSE "set TWOFISH_CLASS before the include"
        ENDIF
        IFNCONST TWOFISH_RAM
        TF_REFUSE "set TWOFISH_RAM before the include"
        ENDIF
        IFNCONST TWOFISH_HOST_EXPANDS
TWOFISH_HOST_EXPANDS = 0
        ENDIF

; Each class of key memory stores what the one before it does, and one thing more.
TF_HAS_PRODUCTS = TWOFISH_CLASS == 3256
TF_HAS_SBOXES   = [TWOFISH_CLASS == 1208] || TF_HAS_PRODUCTS
TF_HAS_SUBKEYS  = [TWOFISH_CLASS == 184] || TF_HAS_SBOXES

        IF [TWOFISH_CLASS != 24] && !TF_HAS_SUBKEYS
        TF_REFUSE "TWOFISH_CLASS must be 24 or 184 or 1208 or 3256"
        ENDIF
        IF TWOFISH_HOST_EXPANDS && !TF_HAS_SBOXES
        TF_REFUSE "TWOFISH_HOST_EXPANDS needs class 1208 or 3256"
        ENDIF
        IF TF_HAS_SUBKEYS
        IFNCONST TWOFISH_EXPANDED
        TF_REFUSE "set TWOFISH_EXPANDED before the include"
        ENDIF
        ENDIF
