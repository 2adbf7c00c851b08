// TWINE-80 encryption with one S-box: 20 clocks to load, then 36 rounds of 10. ../README.md
// describes the ports.
//
// The block and the key each go round a ring of nibbles, and neither needs a multiplexer to be
// permuted. The key schedule's rotation is one cycle of 20 nibbles, so it is nine steps of a ring
// that holds them in the right order. The block's permutation is two cycles of eight, so it is ten
// steps of a ring of 16. At the start of each round the rings hold these nibbles of the paper:
//
//     place  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19
//     x     11 10 12  7  1  6 14 13  5  4  2  9 15  8  0  3
//     w     12 18  1  7  9 15 17  0  6  8 14 16  3  5 11 13 19  2  4 10
//
// Each of a round's ten slots reads its operands where they happen to be, and XORs the S-box's
// output into a nibble as it leaves its place. This order of work needs few such places:
//
//     slot  work                  reads x  reads w  changes  also
//     0     X3  ^= S(X2  ^ W3)    10       12       x 15     w waits
//     1     X5  ^= S(X4  ^ W4)    10       18       x 9
//     2     W4  ^= S(W16)                  12       w 19
//     3     X15 ^= S(X14 ^ W16)   9        13       x 15
//     4     X9  ^= S(X8  ^ W13)   1        18       x 15     W19 ^= CON's low half, at w 19
//     5     X1  ^= S(X0  ^ W1)    3        6        x 9
//     6     X7  ^= S(X6  ^ W6)    11       13       x 9      W7 ^= CON's high half, at w 8
//     7     W1  ^= S(W0)                   13       w 8
//     8     X13 ^= S(X12 ^ W15)   10       12       x 15
//     9     X11 ^= S(X10 ^ W14)   10       18       x 9      CON steps
module twine_serial (
    input        clk,
    input        load,
    input  [3:0] key,
    input  [3:0] block,
    output       done,
    output [3:0] result
);
  // A Johnson counter, whose slots take one gate each to decode. Loading empties it: slot 0.
  reg [4:0] counter;
  always @(posedge clk) counter <= {counter[3:0], !counter[4] && !load};

  // Bit n of `from` is high for the five slots that begin with slot n.
  wire [9:0] from = {~counter[3:0], counter, !counter[4]};
  wire [9:0] slot = from & ~{from[0], from[9:1]};

  // A run of slots also takes only one gate.
  wire slots_3_4 = from[3] && !from[5];
  wire slots_5_6 = from[5] && !from[7];
  wire slots_6_7 = from[6] && !from[8];
  wire slots_8_to_1 = from[8] && !from[2];

  // The round constant, a power of z modulo z^6 + z + 1. Loading flushes it to 1.
  reg [5:0] constant;
  wire constant_clk;
  clock_gate constant_gate (clk, !slot[9] && !load, constant_clk);
  always @(posedge constant_clk)
    constant <= {constant[4:1], (constant[0] ^ constant[5]) && !load, constant[5] || load};

  // The 36th constant is 0B, and no earlier one ends in the same five bits.
  assign done = slot[9] && constant[4:0] == 5'h0B;

  // Place n of a ring is [4*n+:4].
  wire [0:63] x;
  wire [0:79] w;

  function [3:0] when(input now, input [3:0] nibble);
    when = nibble & {4{now}};
  endfunction

  wire [3:0] x_operand = when(slots_8_to_1, x[4*10+:4])
                       | when(slot[3], x[4*9+:4])
                       | when(slot[4], x[4*1+:4])
                       | when(slot[5], x[4*3+:4])
                       | when(slot[6], x[4*11+:4]);
  wire [3:0] w_operand = when(slot[0] || slot[2] || slot[8], w[4*12+:4])
                       | when(slot[1] || slot[4] || slot[9], w[4*18+:4])
                       | when(slot[3] || slots_6_7, w[4*13+:4])
                       | when(slot[5], w[4*6+:4]);
  wire [3:0] s;
  twine_sbox sbox (x_operand ^ w_operand, s);

  wire [3:0] into_x9 = when(slot[1] || slots_5_6 || slot[9], s);
  wire [3:0] into_x15 = when(slot[0] || slots_3_4 || slot[8], s);
  wire [3:0] into_w8 = when(slot[7], s) | when(slot[6], {1'b0, constant[5:3]});
  wire [3:0] into_w19 = when(slot[2], s) | when(slot[4], {1'b0, constant[2:0]});

  twine_ring #(.NIBBLES(16), .MIDDLE(9)) block_ring (clk, load, block, into_x9, into_x15, x);

  wire key_clk;
  clock_gate key_gate (clk, slot[0] && !load, key_clk);
  twine_ring #(.NIBBLES(20), .MIDDLE(8)) key_ring (key_clk, load, key, into_w8, into_w19, w);

  assign result = x[4*15+:4];
endmodule
