; Twofish for the 6805. Include this file where the code should go.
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
tf_index        = tf_y + 4              ; where the round's subkeys are, or which to work out
TF_WORKING_LEN  = tf_index + 1 - TWOFISH_RAM

; TF_PLACE label, setting, length
; Puts the label where the setting says, or else next in page zero. The rounds need neither the key
; nor the S words once the S-boxes are stored, so they take no room if the host expands the key.
        MAC TF_PLACE
        IFCONST {2}
{1}     = {2}
        ELSE
{1}     = tf_next_free
        IF !TWOFISH_HOST_EXPANDS
tf_next_free SET tf_next_free + {3}
        ENDIF
        ENDIF
        ENDM

tf_next_free SET TWOFISH_RAM + TF_WORKING_LEN
        TF_PLACE twofish_key, TWOFISH_KEY, TF_KEY_LEN
        TF_PLACE twofish_s_words, TWOFISH_S_WORDS, TF_S_WORDS_LEN
twofish_ram_end = tf_next_free

        IF twofish_ram_end > $100
        TF_REFUSE "TWOFISH_RAM is too high for all its bytes to be in page zero"
        ENDIF

; The rest of key memory.
        IF TF_HAS_SUBKEYS
tf_subkeys      = TWOFISH_EXPANDED
tf_round_keys   = tf_subkeys + 32       ; 128 bytes, so an offset past either end is negative
tf_sboxes       = tf_subkeys + 160
tf_sboxes_5b    = tf_sboxes + 1024
tf_sboxes_ef    = tf_sboxes_5b + 1024
        ENDIF
        IFCONST TWOFISH_EXPANDED
twofish_expanded_end = TWOFISH_EXPANDED + TF_EXPANDED_LEN
        ENDIF

; TF_KEEP_APART label, length, other label, other length
; An overlap would give wrong ciphertext, and nothing else would show it.
        MAC TF_KEEP_APART
        IF [{1} < {3} + {4}] && [{3} < {1} + {2}]
        ECHO "twofish: the memory at", {1}, "overlaps that at", {3}
        ERR
        ENDIF
        ENDM

        IF TF_HAS_SUBKEYS
        TF_KEEP_APART TWOFISH_EXPANDED, TF_EXPANDED_LEN, TWOFISH_RAM, TF_WORKING_LEN
        ENDIF
        IF !TWOFISH_HOST_EXPANDS
        TF_KEEP_APART twofish_key, TF_KEY_LEN, TWOFISH_RAM, TF_WORKING_LEN
        TF_KEEP_APART twofish_s_words, TF_S_WORDS_LEN, TWOFISH_RAM, TF_WORKING_LEN
        TF_KEEP_APART twofish_s_words, TF_S_WORDS_LEN, twofish_key, TF_KEY_LEN
        IF TF_HAS_SUBKEYS
        TF_KEEP_APART TWOFISH_EXPANDED, TF_EXPANDED_LEN, twofish_key, TF_KEY_LEN
        TF_KEEP_APART TWOFISH_EXPANDED, TF_EXPANDED_LEN, twofish_s_words, TF_S_WORDS_LEN
        ENDIF
        ENDIF

        INCLUDE "words.asm"
        INCLUDE "mds.asm"
        INCLUDE "h.asm"

twofish_rom
        INCLUDE "whitening.asm"
        IF TF_HAS_SBOXES
        INCLUDE "round_pairs.asm"
        ELSE
        INCLUDE "rounds.asm"
        ENDIF
        IF !TWOFISH_HOST_EXPANDS
        INCLUDE "subkeys.asm"
        INCLUDE "set_key.asm"
        ENDIF
        IF TWOFISH_SUBROUTINES
tf_g    TF_G_SUBROUTINE_LANES           ; runs on into tf_mds
tf_mds  TF_MDS_INTO_U
        rts
        ENDIF
        INCLUDE "tables.asm"
twofish_rom_end
