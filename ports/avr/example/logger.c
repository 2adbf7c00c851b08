// An ATmega16 that sends its log over the serial port, encrypted with TWINE-80 in CTR mode.
//
// It sends the 8-byte IV, then the ciphertext. README.md shows how `twinefish raw` decrypts it.
// CTR hides the log but does not authenticate it.

#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdio.h>
#include <string.h>

#include "../twine80.h"

#define F_CPU 8000000UL
#define BAUD 38400
#include <util/setbaud.h>

// Give each device a random key of its own.
static uint8_t EEMEM stored_key[TWINE80_KEY_LEN] = {
    0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99,
};
static uint32_t EEMEM stored_boots = 0;

static twine80 cipher;
static uint8_t counter[TWINE80_BLOCK_LEN];
static uint8_t keystream[TWINE80_BLOCK_LEN];
static uint8_t keystream_used = TWINE80_BLOCK_LEN;

static void send(uint8_t byte) {
    loop_until_bit_is_set(UCSRA, UDRE);
    UDR = byte;
}

// The counter is one big-endian number, as `twinefish raw` expects.
static void refill_keystream(void) {
    memcpy(keystream, counter, sizeof keystream);
    twine80_encrypt(&cipher, keystream);
    keystream_used = 0;
    for (int8_t i = TWINE80_BLOCK_LEN - 1; i >= 0; i--) {
        if (++counter[i] != 0) {
            break;
        }
    }
}

static int send_encrypted(char letter, FILE *stream) {
    (void)stream;
    if (keystream_used == TWINE80_BLOCK_LEN) {
        refill_keystream();
    }
    send(letter ^ keystream[keystream_used++]);
    return 0;
}

static FILE encrypted_log = FDEV_SETUP_STREAM(send_encrypted, NULL, _FDEV_SETUP_WRITE);

static void load_key(void) {
    uint8_t key[TWINE80_KEY_LEN];
    eeprom_read_block(key, stored_key, sizeof key);
    twine80_set_key(&cipher, key);
    for (uint8_t i = 0; i < sizeof key; i++) {
        ((volatile uint8_t *)key)[i] = 0;
    }
}

// A counter value must never recur under one key, so its high half counts the boots.
static void start_counter(void) {
    uint32_t boots = eeprom_read_dword(&stored_boots) + 1;
    eeprom_write_dword(&stored_boots, boots);
    eeprom_busy_wait();
    uint32_t big_endian = __builtin_bswap32(boots);
    memcpy(counter, &big_endian, sizeof big_endian);
}

int main(void) {
    UBRRH = UBRRH_VALUE;
    UBRRL = UBRRL_VALUE;
    UCSRB = _BV(TXEN);

    load_key();
    start_counter();
    for (uint8_t i = 0; i < sizeof counter; i++) {
        send(counter[i]);
    }

    // A real logger would read a sensor here.
    for (unsigned minute = 0; minute < 100; minute++) {
        fprintf(&encrypted_log, "minute %u: battery at %u mV\n", minute, 3300 - 2 * minute);
    }

    twine80_wipe(&cipher);
    cli();
    sleep_mode();
}
