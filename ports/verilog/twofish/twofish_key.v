// Holds a 128-bit key, and works out its two S words in the 16 clocks after `load_key`.
//
// The RS matrix is a Reed-Solomon encoder: an S word is the remainder of eight key bytes after
// division by a fixed polynomial. So a shift register finds it, taking the last byte first.
module twofish_key (
    input              clk,
    input              load_key,
    input      [127:0] key,
    output             ready,
    output     [127:0] m,         // the key's words, M0 rightmost
    output     [ 31:0] s0,
    output     [ 31:0] s1,
    output reg [  4:0] count      // key bytes taken so far
);
  wire [127:0] words;
  twofish_byte_order key_order (key, words);
  scan_register #(128) key_register (clk, load_key, words, m, m);

  assign ready = count[4];
  always @(posedge clk) count <= load_key ? 5'd0 : count + {4'd0, !ready};

  // Multiplication and division by x, modulo x^8 + x^6 + x^3 + x^2 + 1.
  function [7:0] times_x(input [7:0] value);
    times_x = value << 1 ^ {8{value[7]}} & 8'h4D;
  endfunction
  function [7:0] over_x(input [7:0] value);
    over_x = value >> 1 ^ {8{value[0]}} & 8'hA6;
  endfunction

  // Both remainders are worked out in s0. The first is S1, and moves out as the second begins.
  wire [ 3:0] position = ~count[3:0];
  wire [31:0] remainder = count[2:0] == 0 ? 32'd0 : s0;
  wire [ 7:0] top = remainder[31:24] ^ m[8*position+:8];
  wire [ 7:0] top_a4 = times_x(top) ^ over_x(top);
  wire [31:0] next = remainder << 8 ^ {top_a4, times_x(top), top_a4, top};

  scan_register #(32) s0_register (clk, ready, s0, next, s0);
  scan_register #(32) s1_register (clk, count[3:0] == 8, s0, s1, s1);
endmodule
