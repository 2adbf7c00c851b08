// Firmware that runs a port of TWINE-80 on the vectors that simulate.c feeds it.

#include "twine80.h"

// The simulator steps in when either is called. `weak` stops the compiler from seeing through them.
__attribute__((weak)) uint8_t host_read(uint8_t replaced) { return replaced; }
__attribute__((weak)) void host_write(uint8_t byte) { (void)byte; }

static void receive(uint8_t *bytes, uint8_t len) {
    while (len--) {
        *bytes++ = host_read(0);
    }
}

static void send(const uint8_t *bytes, uint8_t len) {
    while (len--) {
        host_write(*bytes++);
    }
}

int main(void) {
    // Each vector moves the buffers on by a byte, so that they meet every page boundary.
    static uint8_t arena[UINT8_MAX + sizeof(twine80) + TWINE80_KEY_LEN];
    for (uint8_t offset = 0;; offset++) {
        twine80 *cipher = (twine80 *)&arena[offset];
        uint8_t *bytes = &arena[offset + sizeof *cipher];

        receive(bytes, TWINE80_KEY_LEN);
        twine80_set_key(cipher, bytes);

        receive(bytes, TWINE80_BLOCK_LEN);
        twine80_encrypt(cipher, bytes);
        send(bytes, TWINE80_BLOCK_LEN);

        receive(bytes, TWINE80_BLOCK_LEN);
        twine80_decrypt(cipher, bytes);
        send(bytes, TWINE80_BLOCK_LEN);
    }
}
