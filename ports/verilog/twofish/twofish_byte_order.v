// Reverses 16 bytes. At the ports the first byte is leftmost, as in a test vector; inside it is
// rightmost, which makes Twofish's little-endian word n simply [32*n+:32]. This is only wiring.
module twofish_byte_order (
    input  [127:0] bytes,
    output [127:0] reversed
);
  genvar n;
  for (n = 0; n < 16; n = n + 1) begin : moves
    assign reversed[8*n+:8] = bytes[8*(15-n)+:8];
  end
endmodule
