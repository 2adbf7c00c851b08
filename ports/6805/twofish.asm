; Twofish with a 128-bit key, for the 6805. Include this file where the code should go.
; README.md describes the settings and the three routines.
;
; Labels that start with "twofish_" are the interface, and those that start with "tf_" are private.

        INCLUDE "settings.asm"

; Working RAM, in page zero. Words are little-endian, as in the specification.
twofish_block   = TWOFISH_RAM
tf_a            = twofish_block
tf_b            = twofish_block + 4
tf_c            = twofish_block + 8
tf_d            = twofish_block + 12
tf_u            = twofish_block + 16    ; the two words that enter the pseudo-Hadamard transform
tf_v            = tf_u + 4
tf_y            = tf_v + 4              ; the four bytes that enter the MDS matrix
tf_index        = tf_y + 4              ; the round's first subkey: its number times TF_INDEX_STEP

; Key memory in page zero. The rounds do not need it once the S-boxes are stored.
twofish_key     = tf_index + 1
tf_list         = twofish_key + 16      ; the list that g hands to h: S1, then S0
        IF TWOFISH_HOST_EXPANDS
twofish_ram_end = twofish_key
        ELSE
twofish_ram_end = tf_list + 8
        ENDIF

        IF twofish_ram_end > $100
        TF_REFUSE "TWOFISH_RAM is too high for all its bytes to be in page zero"
        ENDIF

; Key memory anywhere.
        IF TF_HAS_SUBKEYS
TF_INDEX_STEP   = 4
tf_subkeys      = TWOFISH_EXPANDED
tf_sboxes       = tf_subkeys + 160
tf_sboxes_5b    = tf_sboxes + 1024
tf_sboxes_ef    = tf_sboxes_5b + 1024
        ELSE
TF_INDEX_STEP   = 1
        ENDIF
        IFCONST TWOFISH_EXPANDED
twofish_expanded_end = TWOFISH_EXPANDED + TWOFISH_CLASS - 24
        ENDIF

        INCLUDE "words.asm"
        INCLUDE "h.asm"

twofish_rom
        IF TF_HAS_SBOXES
        INCLUDE "round_pairs.asm"
        ELSE
        INCLUDE "rounds.asm"
        ENDIF
        INCLUDE "whitening.asm"
        IF !TF_HAS_SUBKEYS
        INCLUDE "on_the_fly.asm"
        ENDIF
        IF !TWOFISH_HOST_EXPANDS
        INCLUDE "set_key.asm"
        IF TF_HAS_SUBKEYS
        INCLUDE "stored_subkeys.asm"
        ENDIF
        ENDIF
        INCLUDE "tables.asm"
twofish_rom_end
