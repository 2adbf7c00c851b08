; Checks the settings that the including program has made, and gives the others their defaults.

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
        IFNCONST TWOFISH_KEY_BITS
TWOFISH_KEY_BITS = 128
        ENDIF
        IFNCONST TWOFISH_HOST_EXPANDS
TWOFISH_HOST_EXPANDS = 0
        ENDIF
        IFNCONST TWOFISH_SUBROUTINES
TWOFISH_SUBROUTINES = 0
        ENDIF
        IFNCONST TWOFISH_MDS_TABLES
        IF TWOFISH_CLASS == 184         ; which spends the second table's room on quick key setup
TWOFISH_MDS_TABLES = 1
        ELSE
TWOFISH_MDS_TABLES = 2
        ENDIF
        ENDIF

; Each class of key memory stores what the one before it does, and one thing more.
TF_HAS_PRODUCTS = TWOFISH_CLASS == 3256
TF_HAS_SBOXES   = [TWOFISH_CLASS == 1208] || TF_HAS_PRODUCTS
TF_HAS_SUBKEYS  = [TWOFISH_CLASS == 184] || TF_HAS_SBOXES

TF_KEY_LEN      = TWOFISH_KEY_BITS / 8
TF_LIST_WORDS   = TWOFISH_KEY_BITS / 64 ; the specification's k
TF_S_WORDS_LEN  = 4 * TF_LIST_WORDS
TF_EXPANDED_LEN = TWOFISH_CLASS - 24

        IF [TWOFISH_CLASS != 24] && !TF_HAS_SUBKEYS
        TF_REFUSE "TWOFISH_CLASS must be 24 or 184 or 1208 or 3256"
        ENDIF
        IF [TWOFISH_KEY_BITS != 128] && [TWOFISH_KEY_BITS != 192] && [TWOFISH_KEY_BITS != 256]
        TF_REFUSE "TWOFISH_KEY_BITS must be 128 or 192 or 256"
        ENDIF
        IF TWOFISH_HOST_EXPANDS && !TF_HAS_SBOXES
        TF_REFUSE "TWOFISH_HOST_EXPANDS needs class 1208 or 3256"
        ENDIF
        IF [TWOFISH_MDS_TABLES < 0] || [TWOFISH_MDS_TABLES > 2]
        TF_REFUSE "TWOFISH_MDS_TABLES must be 0 or 1 or 2"
        ENDIF
        IF [TWOFISH_MDS_TABLES != 2] && TF_HAS_PRODUCTS
        TF_REFUSE "TWOFISH_MDS_TABLES must be 2 in class 3256"
        ENDIF
        IF TWOFISH_SUBROUTINES && [TF_HAS_PRODUCTS || !TF_HAS_SUBKEYS]
        TF_REFUSE "TWOFISH_SUBROUTINES needs class 184 or 1208"
        ENDIF
        IF TF_HAS_SUBKEYS
        IFNCONST TWOFISH_EXPANDED
        TF_REFUSE "set TWOFISH_EXPANDED before the include"
        ENDIF
        ENDIF
