// Twofish-128 with one S-box look-up a clock, in 290 clocks a block. ../README.md describes the
// ports.
//
// One lane of h serves everything, so a word takes four clocks. A round needs four words: A and B
// for its subkeys, then T0 and T1. Each is added into F0 and F1 in the clock after its last.
// Whitening half of the block is a round that stops after B, so a block is 20 steps, one for each
// pair of subkeys.
module twofish_serial (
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
  localparam [1:0] A = 0, B = 1, T0 = 2, T1 = 3;

  wire [127:0] m;
  wire [31:0] s0, s1;
  twofish_key key_words (clk, load_key, key, ready, m, s0, s1, );

  // Control. Steps 0, 1, 18 and 19 whiten.
  reg running;
  reg [4:0] step;
  reg [1:0] word, lane, added_word;
  reg step_ended, f_ready;  // one clock after the end of a step, and two
  wire decrypting;
  scan_register direction (clk, start, decrypt, decrypting, decrypting);

  wire is_round = step >= 2 && step < 18;
  wire f_is_round = step >= 3 && step < 19;
  wire step_ends = running && lane == 3 && word == (is_round ? T1 : B);
  wire block_ends = step == 20;
  wire restart = start || load_key;
  assign done = f_ready && block_ends;

  always @(posedge clk) begin
    running <= !load_key && (start || running && !block_ends);
    step <= start ? 5'd0 : step + {4'd0, step_ends};
    {word, lane} <= start || step_ends ? 4'd0 : {word, lane} + {3'd0, running};
    added_word <= word;
    step_ended <= step_ends && !restart;
    f_ready <= step_ended && !restart;
  end

  // Each step swaps the halves, so encryption takes the pairs of subkeys in the order
  // 1, 0, 4 to 19, 2, 3. Decryption takes them in reverse.
  wire [4:0] place = decrypting ? 5'd19 - step : step;
  wire [4:0] pair = is_round ? place + 5'd2 : {3'd0, place[4], place[0] ^ !place[4]};

  // The function h, a lane a clock.
  wire [31:0] a, b, c, d;
  reg [31:0] x, l1, l0;
  always @*
    case (word)
      A:  {x, l1, l0} = {{4{2'b00, pair, 1'b0}}, m[64+:32], m[0+:32]};
      B:  {x, l1, l0} = {{4{2'b00, pair, 1'b1}}, m[96+:32], m[32+:32]};
      T0: {x, l1, l0} = {a, s0, s1};
      T1: {x, l1, l0} = {{b[23:0], b[31:24]}, s0, s1};
    endcase

  wire [7:0] first, second, last;
  twofish_q q_first (clk, lane[0], x[8*lane+:8], first);
  twofish_q q_second (clk, lane[1], first ^ l1[8*lane+:8], second);
  twofish_q q_last (clk, !lane[0], second ^ l0[8*lane+:8], last);

  wire [31:0] column;
  twofish_mds_column mds (lane, last, column);
  reg [31:0] h;  // the lanes so far, and in lane 0 the whole of the word before
  always @(posedge clk) h <= column ^ (lane == 0 ? 32'd0 : h);

  // F0 = A + B + T0 + T1, and F1 = rol(A + 2 B, 9) + T0 + 2 T1.
  wire [31:0] f0, f1;
  wire [31:0] term = added_word == B ? {h[23:0], h[31:24]} : h;
  wire doubled = added_word == B || added_word == T1;
  wire [31:0] sum0 = (added_word == A ? 32'd0 : f0) + term;
  wire [31:0] sum1 = (added_word == A ? 32'd0 : f1) + (doubled ? term << 1 : term);
  wire [31:0] next_f1 = added_word == B ? {sum1[22:0], sum1[31:23]} : sum1;
  scan_register #(64) f (clk, lane == 0, {next_f1, sum0}, {f1, f0}, {f1, f0});

  // The block takes F one clock later, while the lane is busy with the next step's subkeys.
  wire [31:0] new_c, new_d;
  twofish_feistel feistel (f_is_round, decrypting, c, d, f0, f1, new_c, new_d);

  wire [127:0] words;
  twofish_byte_order block_order (block, words);
  wire [127:0] next = start ? words : {b, a, new_d, new_c};
  scan_register #(128) state (clk, start || f_ready, next, {d, c, b, a}, {d, c, b, a});

  // The last step swaps nothing, and the register is free for the next block.
  twofish_byte_order result_order ({new_d, new_c, b, a}, result);
endmodule
