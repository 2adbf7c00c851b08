/* The nRF51822 of a BBC micro:bit. */
MEMORY {
    flash : ORIGIN = 0, LENGTH = 256K
    ram : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(main)
EXTERN(halt)

SECTIONS {
    /* The top of the stack, then where to go on a reset, an NMI and a fault. */
    .vectors : { LONG(ORIGIN(ram) + LENGTH(ram)) LONG(main | 1) LONG(halt | 1) LONG(halt | 1) } > flash
    .text : { *(.text .text.*) } > flash
    .rodata : { *(.rodata .rodata.*) } > flash
    .data : { *(.data .data.* .bss .bss.*) } > ram
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) == 0, "there is no start-up code to fill static variables")
