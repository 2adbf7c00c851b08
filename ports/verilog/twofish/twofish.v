// Twofish-128 at a round a clock, so 16 clocks a block. ../README.md describes the ports.
//
// Two h units make g, and two more make each round's subkeys as it needs them, which takes less
// room than storing them. Only the eight whitening subkeys are stored.
module twofish (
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
  wire [127:0] m;
  wire [31:0] s0, s1;
  wire [4:0] setup_count;
  twofish_key key_words (clk, load_key, key, ready, m, s0, s1, setup_count);

  // Control.
  reg running;
  reg [3:0] rounds_done;
  wire decrypting;
  scan_register direction (clk, start, decrypt, decrypting, decrypting);
  assign done = running && rounds_done == 15;
  always @(posedge clk) begin
    running <= !load_key && (start || running && !done);
    rounds_done <= start ? 4'd0 : rounds_done + {3'd0, running};
  end

  // Subkeys 2 * pair and 2 * pair + 1. Key setup goes round the four whitening pairs.
  wire [3:0] round = decrypting ? ~rounds_done : rounds_done;
  wire [4:0] pair = ready ? round + 5'd4 : {3'd0, setup_count[1:0]};
  wire [31:0] h_even, h_odd;
  twofish_h even_unit ({4{2'b00, pair, 1'b0}}, m[64+:32], m[0+:32], h_even);
  twofish_h odd_unit ({4{2'b00, pair, 1'b1}}, m[96+:32], m[32+:32], h_odd);
  wire [31:0] key_b = {h_odd[23:0], h_odd[31:24]};
  wire [31:0] k_even = h_even + key_b;
  wire [31:0] key_sum = k_even + key_b;
  wire [31:0] k_odd = {key_sum[22:0], key_sum[31:23]};

  wire [255:0] whitening;
  scan_register #(256) whitening_keys (
      clk, ready, whitening, {k_odd, k_even, whitening[255:64]}, whitening
  );
  wire [127:0] k0_to_k3 = whitening[127:0], k4_to_k7 = whitening[255:128];

  // The function F.
  wire [31:0] a, b, c, d, t0, t1;
  twofish_h g0 (a, s0, s1, t0);
  twofish_h g1 ({b[23:0], b[31:24]}, s0, s1, t1);
  wire [31:0] sum = t0 + t1;
  wire [31:0] f0 = sum + k_even;
  wire [31:0] f1 = sum + t1 + k_odd;

  wire [31:0] new_c, new_d;
  twofish_feistel feistel (1'b1, decrypting, c, d, f0, f1, new_c, new_d);

  wire [127:0] words;
  twofish_byte_order block_order (block, words);
  wire [127:0] whitened = words ^ (decrypt ? k4_to_k7 : k0_to_k3);
  scan_register #(128) state (clk, start, whitened, {b, a, new_d, new_c}, {d, c, b, a});

  // The last round swaps nothing, and is not stored: the register is free for the next block.
  wire [127:0] output_words = {new_d, new_c, b, a} ^ (decrypting ? k0_to_k3 : k4_to_k7);
  twofish_byte_order result_order (output_words, result);
endmodule
