// Twofish-128 at a round a clock, on one block or on several in turn. ../README.md describes the
// ports.
//
// Two h units make g, and two more make each round's subkeys as it needs them, which takes less
// room than storing them. Only the eight whitening subkeys are stored.
//
// To interleave, registers cut the round into a stage for each block, so that the clock can be
// faster. The subkeys pass through the same stages, so each block has its own round and direction.
module twofish #(
    parameter BLOCKS = 1  // at once, up to 4
) (
    input          clk,
    input          load_key,
    input  [127:0] key,
    output         ready,
    input          start,
    input          decrypt,
    input  [127:0] block,
    output         done,
    output [127:0] result
);
  // Verilog-2005 has no way to state an error but to name a module that does not exist.
  if (BLOCKS < 1 || BLOCKS > 4) BLOCKS_must_be_1_to_4 error ();

  // Where the registers go, for stages of about equal delay. The digits stand for the middle and
  // the end of each of h's three layers of q, the end of its MDS matrix, and the end of the PHT.
  localparam [0:7] CUTS = BLOCKS == 2 ? 8'b00_00_10_0_0
                        : BLOCKS == 3 ? 8'b00_10_00_1_0
                        : BLOCKS == 4 ? 8'b00_10_01_0_1
                        : 0;
  localparam [0:6] H_CUTS = CUTS[0:6];
  localparam [0:0] PHT_CUT = CUTS[7];

  // Round r takes pair r + 4 of the subkeys, so the pair also counts the rounds.
  localparam [4:0] LOWEST_PAIR = 4, HIGHEST_PAIR = 19;

  wire [127:0] m;
  wire [31:0] s0, s1;
  wire [4:0] setup_count;
  twofish_key key_words (clk, load_key, key, ready, m, s0, s1, setup_count);

  // A block as it enters the first stage, and as it reaches the last.
  reg first_running;
  reg [4:0] first_pair;
  wire first_decrypting, running, decrypting;
  wire [4:0] pair;
  wire [127:0] first_words;
  wire [31:0] a, b, c, d;
  twofish_delay #(135, BLOCKS - 1) stages (
      clk,
      {first_running, first_decrypting, first_pair, first_words},
      {running, decrypting, pair, d, c, b, a}
  );

  // Control. Key setup empties the stages, and sends the four whitening pairs through them, early
  // enough that pair 3 arrives in its last clock.
  wire [1:0] whitening_pair = setup_count[1:0] + BLOCKS;
  assign done = ready && running && pair == (decrypting ? LOWEST_PAIR : HIGHEST_PAIR);
  scan_register direction (clk, start, decrypt, decrypting, first_decrypting);
  always @(posedge clk) begin
    first_running <= ready && (start || running && !done);
    if (!ready) first_pair <= {3'd0, whitening_pair};
    else if (start) first_pair <= decrypt ? HIGHEST_PAIR : LOWEST_PAIR;
    else first_pair <= pair + (decrypting ? -5'd1 : 5'd1);
  end

  // Subkeys 2 * pair and 2 * pair + 1.
  wire [31:0] h_even, h_odd, k_even, key_sum;
  twofish_h #(H_CUTS) even_unit (clk, {4{2'b00, first_pair, 1'b0}}, m[64+:32], m[0+:32], h_even);
  twofish_h #(H_CUTS) odd_unit (clk, {4{2'b00, first_pair, 1'b1}}, m[96+:32], m[32+:32], h_odd);
  twofish_pht #(PHT_CUT) key_pht (clk, h_even, {h_odd[23:0], h_odd[31:24]}, k_even, key_sum);
  wire [31:0] k_odd = {key_sum[22:0], key_sum[31:23]};

  wire [255:0] whitening;
  scan_register #(256) whitening_keys (
      clk, ready, whitening, {k_odd, k_even, whitening[255:64]}, whitening
  );
  wire [127:0] k0_to_k3 = whitening[127:0], k4_to_k7 = whitening[255:128];

  // The function F.
  wire [31:0] first_a = first_words[0+:32], first_b = first_words[32+:32];
  wire [31:0] t0, t1, sum0, sum1;
  twofish_h #(H_CUTS) g0 (clk, first_a, s0, s1, t0);
  twofish_h #(H_CUTS) g1 (clk, {first_b[23:0], first_b[31:24]}, s0, s1, t1);
  twofish_pht #(PHT_CUT) pht (clk, t0, t1, sum0, sum1);

  wire [31:0] new_c, new_d;
  twofish_feistel feistel (1'b1, decrypting, c, d, sum0 + k_even, sum1 + k_odd, new_c, new_d);

  wire [127:0] words;
  twofish_byte_order block_order (block, words);
  wire [127:0] whitened = words ^ (decrypt ? k4_to_k7 : k0_to_k3);
  scan_register #(128) state (clk, start, whitened, {b, a, new_d, new_c}, first_words);

  // The last round swaps nothing, and is not stored: the register is free for the next block.
  wire [127:0] output_words = {new_d, new_c, b, a} ^ (decrypting ? k0_to_k3 : k4_to_k7);
  twofish_byte_order result_order (output_words, result);
endmodule
