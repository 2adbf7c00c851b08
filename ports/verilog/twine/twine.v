// TWINE at a round a clock, so 36 clocks a block. ../README.md describes the ports.
//
// Inside, vectors count their bits from the left, so that nibble n of the paper is [4*n+:4].
module twine #(
    parameter KEY_BITS = 80,  // or 128
    parameter DECRYPTS = 0    // 1 adds decryption
) (
    input                 clk,
    input                 start,
    input                 decrypt,
    input  [KEY_BITS-1:0] key,
    input  [        63:0] block,
    output                done,
    output [        63:0] result,
    output [KEY_BITS-1:0] final_key
);
  // Between rounds, nibble n moves to position PI[n].
  localparam [0:63] PI = 64'h50147C38D692FABE;

  wire start_decrypting = DECRYPTS && decrypt;
  wire decrypting;
  if (DECRYPTS) scan_register direction (clk, start, decrypt, decrypting, decrypting);
  else assign decrypting = 0;

  wire [5:0] constant;
  twine_constants constants (
      .clk(clk),
      .start(start),
      .start_decrypting(start_decrypting),
      .decrypting(decrypting),
      .constant(constant),
      .last_round(done)
  );

  wire [0:31] round_key;
  twine_key_schedule #(KEY_BITS) key_schedule (
      .clk(clk),
      .start(start),
      .decrypting(decrypting),
      .key(key),
      .constant(constant),
      .round_key(round_key),
      .mixed(final_key)
  );

  wire [0:63] x, mixed, forward, backward;
  scan_register #(64) state (clk, start, block, decrypting ? backward : forward, x);

  genvar n;
  for (n = 0; n < 8; n = n + 1) begin : pairs
    wire [3:0] f;
    twine_sbox sbox (x[8*n+:4] ^ round_key[4*n+:4], f);
    assign mixed[8*n+:8] = {x[8*n+:4], x[8*n+4+:4] ^ f};
  end

  for (n = 0; n < 16; n = n + 1) begin : moves
    assign forward[4*PI[4*n+:4]+:4] = mixed[4*n+:4];
    assign backward[4*n+:4] = mixed[4*PI[4*n+:4]+:4];
  end

  // The last round moves nothing, and is not stored: the register is free for the next block.
  assign result = mixed;
endmodule
