// TWINE-80 for 8-bit AVRs. Link with one of fast.S and small.S.
//
// Each function runs the same instructions, in the same number of cycles, for every key and block.
// All are reentrant, and leave interrupts as they are.

#ifndef TWINE80_H
#define TWINE80_H

#define TWINE80_KEY_LEN 10
#define TWINE80_BLOCK_LEN 8
#define TWINE80_SCHEDULE_LEN 144

#ifndef __ASSEMBLER__

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The round keys, which serve both directions. fast.S and small.S lay them out differently.
typedef struct {
    uint8_t round_keys[TWINE80_SCHEDULE_LEN];
} twine80;

// Expands `key`, which is in RAM and is not needed afterwards.
void twine80_set_key(twine80 *cipher, const uint8_t key[TWINE80_KEY_LEN]);

// Encrypts one block in place.
void twine80_encrypt(const twine80 *cipher, uint8_t block[TWINE80_BLOCK_LEN]);

// Decrypts one block in place.
void twine80_decrypt(const twine80 *cipher, uint8_t block[TWINE80_BLOCK_LEN]);

// Erases the round keys, with writes that the compiler cannot drop.
static inline void twine80_wipe(twine80 *cipher) {
    volatile uint8_t *bytes = cipher->round_keys;
    for (uint8_t i = 0; i < TWINE80_SCHEDULE_LEN; i++) {
        bytes[i] = 0;
    }
}

#ifdef __cplusplus
}
#endif

#endif // __ASSEMBLER__
#endif // TWINE80_H
