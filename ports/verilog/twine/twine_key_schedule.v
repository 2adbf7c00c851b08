// TWINE's key schedule, a round key a clock, in either direction.
//
// A step mixes a few nibbles and then rotates them all. Mixing undoes itself, so the same gates
// serve decryption, which starts from encryption's last mixed state and rotates the other way.
module twine_key_schedule #(
    parameter KEY_BITS = 80
) (
    input                     clk,
    input                     start,
    input                     decrypting,
    input      [0:KEY_BITS-1] key,
    input      [         5:0] constant,
    output     [        0:31] round_key,
    output reg [0:KEY_BITS-1] mixed
);
  // Verilog-2005 has no way to state an error but to name a module that does not exist.
  if (KEY_BITS != 80 && KEY_BITS != 128) KEY_BITS_must_be_80_or_128 error ();

  // The nibbles that make a round key.
  localparam [0:63] TAPS = KEY_BITS == 80
      ? {8'd1, 8'd3, 8'd4, 8'd6, 8'd13, 8'd14, 8'd15, 8'd16}
      : {8'd2, 8'd3, 8'd12, 8'd15, 8'd17, 8'd18, 8'd28, 8'd31};

  wire [0:KEY_BITS-1] w;
  wire [0:KEY_BITS-1] forward = {mixed[16:KEY_BITS-1], mixed[4:15], mixed[0:3]};
  wire [0:KEY_BITS-1] backward = {
    mixed[KEY_BITS-4+:4], mixed[KEY_BITS-16+:12], mixed[0:KEY_BITS-17]
  };
  scan_register #(KEY_BITS) state (clk, start, key, decrypting ? backward : forward, w);

  wire [3:0] s0, s16;
  twine_sbox sbox0 (w[4*0+:4], s0);
  twine_sbox sbox16 (w[4*16+:4], s16);

  // Only the longer key has a third S-box.
  wire [0:KEY_BITS-1] third;
  if (KEY_BITS == 128) begin : long_key
    wire [3:0] s30;
    twine_sbox sbox30 (w[4*30+:4], s30);
    assign third = {{23{4'h0}}, s30, {8{4'h0}}};
  end else assign third = 0;

  always @* begin
    mixed = w ^ third;
    mixed[4*1+:4] = w[4*1+:4] ^ s0;
    mixed[4*4+:4] = w[4*4+:4] ^ s16;
    mixed[4*7+:4] = w[4*7+:4] ^ {1'b0, constant[5:3]};
    mixed[4*19+:4] = w[4*19+:4] ^ {1'b0, constant[2:0]};
  end

  // Going backward, the state that encryption tapped is the one after mixing.
  wire [0:KEY_BITS-1] tapped = decrypting ? mixed : w;
  genvar n;
  for (n = 0; n < 8; n = n + 1) begin : taps
    assign round_key[4*n+:4] = tapped[4*TAPS[8*n+:8]+:4];
  end
endmodule
