// Runs AVR firmware in simavr, and reports on its calls of the named functions.
//
// Usage: simulate CHIP FIRMWARE.elf [FUNCTION]...
//
// The firmware reads standard input by calling host_read, and writes by calling host_write or
// through its serial port. It runs until the input ends, or it sleeps with interrupts off. Output:
//
//     byte VALUE                                     for each byte that it writes
//     call FUNCTION INSTRUCTIONS CYCLES STACK PATH   for each call; PATH hashes the addresses run
//     stack DEPTH                                    at the end: the deepest the whole stack went
//
// It fails if a call does not restore a register that belongs to the caller. The functions may take
// arguments only in r18 to r25.
//
// This links simavr, which is under the GPL. It is built for a measurement and then deleted.

#include <err.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

#define CYCLE_LIMIT 2000000000
#define MAX_FUNCTIONS 8
#define NO_SUCH_SYMBOL UINT32_MAX
// Where avr-gcc passes and returns a byte.
#define BYTE_REGISTER 24
#define ZERO_REGISTER 1
#define RETURN_ADDRESS_LEN 2

// A call in progress.
struct call {
    const char *function;
    avr_cycle_count_t first_cycle;
    uint32_t return_address;
    uint16_t stack_top, stack_bottom;
    uint64_t instructions, path;
    // What the caller had in each register, and what the function was given in its place.
    uint8_t callers[32], given[32];
};

static uint32_t address_of(const elf_firmware_t *firmware, const char *name) {
    for (uint32_t i = 0; i < firmware->symbolcount; i++) {
        if (strcmp(firmware->symbol[i]->symbol, name) == 0) {
            return firmware->symbol[i]->addr;
        }
    }
    return NO_SUCH_SYMBOL;
}

static uint16_t stack_pointer(const avr_t *avr) {
    return avr->data[R_SPH] << 8 | avr->data[R_SPL];
}

// Whether the next instruction is an OUT to the register at data address `address`.
static bool is_out_to(const avr_t *avr, uint16_t address) {
    uint16_t opcode = avr->flash[avr->pc + 1] << 8 | avr->flash[avr->pc];
    uint16_t port = (opcode >> 5 & 0x30) | (opcode & 0x0F);
    return opcode >> 11 == 0x17 && AVR_IO_TO_DATA(port) == address;
}

static bool is_callee_saved(int r) {
    return (r >= 2 && r <= 17) || r == 28 || r == 29;
}

static struct call begin_call(avr_t *avr, const char *function, avr_cycle_count_t cycle) {
    uint16_t sp = stack_pointer(avr);
    struct call call = {
        .function = function,
        .instructions = 1,
        .first_cycle = cycle,
        .return_address = 2 * (avr->data[sp + 1] << 8 | avr->data[sp + 2]),
        .stack_top = sp + RETURN_ADDRESS_LEN,
        .stack_bottom = sp,
    };
    // A caller often keeps a copy of an argument in such a register, and a function that puts the
    // same value there would seem to have restored it. So the function gets noise.
    for (int r = 0; r < 32; r++) {
        if (is_callee_saved(r)) {
            call.callers[r] = avr->data[r];
            avr->data[r] = call.given[r] = rand();
        }
    }
    return call;
}

static void end_call(avr_t *avr, struct call *call) {
    if (avr->data[ZERO_REGISTER] != 0) {
        errx(1, "%s did not restore r%d", call->function, ZERO_REGISTER);
    }
    for (int r = 0; r < 32; r++) {
        if (is_callee_saved(r)) {
            if (avr->data[r] != call->given[r]) {
                errx(1, "%s did not restore r%d", call->function, r);
            }
            avr->data[r] = call->callers[r];
        }
    }
    printf("call %s %" PRIu64 " %" PRIu64 " %d %" PRIu64 "\n", call->function, call->instructions,
           avr->cycle - call->first_cycle, call->stack_top - call->stack_bottom, call->path);
    call->function = NULL;
}

static void print_byte(avr_irq_t *irq, uint32_t byte, void *context) {
    (void)irq, (void)context;
    printf("byte %" PRIu32 "\n", byte);
}

static avr_t *start(const char *chip, elf_firmware_t *firmware) {
    avr_t *avr = avr_make_mcu_by_name(chip);
    if (!avr || avr_init(avr) != 0) {
        errx(1, "simavr has no %s", chip);
    }
    avr_load_firmware(avr, firmware);

    // By default simavr echoes the serial port as text, and sleeps in real time while it is polled.
    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_t *serial = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT);
    avr_irq_register_notify(serial, print_byte, NULL);
    return avr;
}

int main(int argc, char **argv) {
    char **functions = argv + 3;
    int function_count = argc - 3;
    if (function_count < 0 || function_count > MAX_FUNCTIONS) {
        errx(2, "usage: simulate CHIP FIRMWARE.elf [FUNCTION]...");
    }
    static elf_firmware_t firmware;
    if (elf_read_firmware(argv[2], &firmware) != 0) {
        errx(1, "cannot read %s", argv[2]);
    }
    avr_t *avr = start(argv[1], &firmware);

    uint32_t host_read = address_of(&firmware, "host_read");
    uint32_t host_write = address_of(&firmware, "host_write");
    uint32_t entries[MAX_FUNCTIONS];
    for (int i = 0; i < function_count; i++) {
        entries[i] = address_of(&firmware, functions[i]);
    }

    struct call call = {0};
    uint16_t stack_bottom = avr->ramend;
    bool stack_pointer_is_torn = false;
    while (avr->state != cpu_Done) {
        if (avr->pc == host_write) {
            print_byte(NULL, avr->data[BYTE_REGISTER], NULL);
        } else if (avr->pc == host_read) {
            int byte = getchar();
            if (byte == EOF) {
                break;
            }
            avr->data[BYTE_REGISTER] = byte;
        }

        // Compilers move the stack pointer a half at a time, the high one first.
        if (is_out_to(avr, R_SPH) || is_out_to(avr, R_SPL)) {
            stack_pointer_is_torn = is_out_to(avr, R_SPH);
        }
        avr_cycle_count_t cycle = avr->cycle;
        if (avr_run(avr) == cpu_Crashed || cycle > CYCLE_LIMIT) {
            errx(1, "the firmware crashed or hung at %#x", avr->pc);
        }

        uint16_t sp = stack_pointer(avr);
        if (!stack_pointer_is_torn) {
            stack_bottom = sp < stack_bottom ? sp : stack_bottom;
            call.stack_bottom = sp < call.stack_bottom ? sp : call.stack_bottom;
        }
        call.instructions++;
        call.path = call.path * 1000003 + avr->pc;
        if (call.function && avr->pc == call.return_address && sp == call.stack_top) {
            end_call(avr, &call);
        }
        for (int i = 0; i < function_count && !call.function; i++) {
            if (avr->pc == entries[i]) {
                call = begin_call(avr, functions[i], cycle);
            }
        }
    }
    printf("stack %d\n", avr->ramend - stack_bottom);
}
