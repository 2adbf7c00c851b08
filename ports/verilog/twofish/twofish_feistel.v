// XORs F's two words into the other half of the block, with a round's one-bit rotations.
// Without them, it whitens that half.
module twofish_feistel (
    input         rotate,
    input         decrypting,
    input  [31:0] c,
    input  [31:0] d,
    input  [31:0] f0,
    input  [31:0] f1,
    output [31:0] new_c,
    output [31:0] new_d
);
  wire forward = rotate && !decrypting, backward = rotate && decrypting;

  wire [31:0] mixed_c = f0 ^ (backward ? {c[30:0], c[31]} : c);
  wire [31:0] mixed_d = f1 ^ (forward ? {d[30:0], d[31]} : d);
  assign new_c = forward ? {mixed_c[0], mixed_c[31:1]} : mixed_c;
  assign new_d = backward ? {mixed_d[0], mixed_d[31:1]} : mixed_d;
endmodule
