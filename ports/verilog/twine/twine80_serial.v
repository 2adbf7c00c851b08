// TWINE-80 encryption with one S-box: 20 clocks to load, then 36 rounds of 10. ../README.md
// describes the ports.
//
// The block and the key each go round a ring of nibbles, with a single XOR after its last place.
// The rings' sidings reorder the nibbles so that each reaches that XOR in its turn, and so that ten
// clocks make the cipher's own permutation. At the start of each round the rings hold these nibbles
// of the paper, with the sidings in brackets:
//
//     place  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19
//     x     10 14  6[12  8] 2  0 15[ 4 13] 9 11  5  7  3  1
//     w      7  0 16 17 14 15  8[ 5  6  3 13 11  4] 1  2 18 19 12  9 10
//
// Each of a round's ten slots reads its operands where they happen to be. A search of the sidings
// and of the orders of work chose these, which need only five such places:
//
//     slot  work                  reads x  reads w  x still   w still  also
//     0     X1  ^= S(X0  ^ W1)    6        13       3-4, 8-9           CON steps
//     1     X3  ^= S(X2  ^ W3)    6        10       3-4
//     2     X7  ^= S(X6  ^ W6)    6        10       3-4, 8-9  7-12
//     3     X5  ^= S(X4  ^ W4)    9        15       8-9       all
//     4     X11 ^= S(X10 ^ W14)   6        13       3-4                W19 ^= CON's low half
//     5     X9  ^= S(X8  ^ W13)   6        13                 7-12
//     6     X15 ^= S(X14 ^ W16)   9        13                 7-12
//     7     W1  ^= S(W0)                   13       all
//     8     W4  ^= S(W16)                  15       all
//     9     X13 ^= S(X12 ^ W15)   6        10       3-4                W11 ^= next CON's high half
//
// W11 is the next round's W7, so slot 9 does that round's XOR early. The first round misses
// nothing, since the high half of its constant is zero.
module twine80_serial (
    input        clk,
    input        load,
    input  [3:0] key,
    input  [3:0] block,
    output       done,
    output [3:0] result
);
  // A Johnson counter. Loading empties it within five clocks: slot 0.
  reg [4:0] counter;
  always @(posedge clk) counter <= {counter[3:0], !counter[4] && !load};

  // Bit n of `from` is high for the five slots that begin with slot n. So a slot, or a run of
  // slots, takes one gate to decode.
  wire [9:0] from = {~counter[3:0], counter, !counter[4]};
  wire [9:0] slot = from & ~{from[0], from[9:1]};

  // The columns of the table above.
  wire works_on_key = from[7] && !from[9];
  wire reads_x9 = slot[3] || slot[6];
  wire reads_x6 = !reads_x9 && !works_on_key;
  wire reads_w10 = from[9] && !from[3] && !slot[0];
  wire reads_w15 = slot[3] || slot[8];
  wire reads_w13 = !reads_w10 && !reads_w15;
  wire x3_still = slot[4] || !from[3] || from[7];
  wire x8_still = slot[0] || from[2] && !from[4] || works_on_key;
  wire w7_still = from[2] && !slot[4];

  // The round constant, a power of z modulo z^6 + z + 1. Loading flushes it to 1 / z.
  reg [5:0] constant;
  wire [5:0] times_z = {constant[4] || load, constant[3:1], constant[0] ^ constant[5], constant[5]};
  wire constant_clk;
  clock_gate constant_gate (clk, !slot[0], constant_clk);
  always @(posedge constant_clk) constant <= times_z;

  // These four bits tell the 36th round from every earlier one.
  assign done = slot[9] && times_z[4:1] == 4'b1011;

  // Place n of a ring is [4*n+:4].
  wire [0:63] x;
  wire [0:79] w;

  function [3:0] when(input now, input [3:0] nibble);
    when = nibble & {4{now}};
  endfunction

  wire [3:0] x_operand = when(reads_x9, x[4*9+:4]) | when(reads_x6, x[4*6+:4]);
  wire [3:0] w_operand = when(reads_w10, w[4*10+:4])
                       | when(reads_w15, w[4*15+:4])
                       | when(reads_w13, w[4*13+:4]);
  wire [3:0] s;
  twine_sbox sbox (x_operand ^ w_operand, s);

  wire [3:0] low_half = {1'b0, constant[2:0]}, next_high_half = {1'b0, constant[4:2]};
  wire [3:0] half_constant = when(slot[4], low_half) | when(slot[9], next_high_half);
  wire [3:0] into_key = when(works_on_key, s) | half_constant;

  // Every place must move while it is being loaded. A signal that is low in slot 0 needs no gate
  // for that, if the counter has emptied by the time that the first nibble reaches its places.
  twine_ring #(.NIBBLES(16), .SIDINGS(2), .LAYOUT("...00...11......")) block_ring (
      .clk(clk),
      .load(load),
      .loaded(block),
      .mixed_in(s),
      .hold(works_on_key),
      .bypass({x8_still && !load, x3_still && !load}),
      .places(x)
  );
  twine_ring #(.NIBBLES(20), .SIDINGS(1), .LAYOUT(".......000000.......")) key_ring (
      .clk(clk),
      .load(load),
      .loaded(key),
      .mixed_in(into_key),
      .hold(slot[3] && !load),
      .bypass(w7_still),
      .places(w)
  );

  assign result = x[4*15+:4];
endmodule
