// TWINE's round constants, the powers of z modulo z^6 + z + 1. They also count the rounds.
module twine_constants (
    input            clk,
    input            start,
    input            start_decrypting,
    input            decrypting,
    output reg [5:0] constant,
    output           last_round
);
  // The paper lists 35 constants. LAST is the next power, which only `final_key` depends on.
  localparam [5:0] FIRST = 6'h01, LAST = 6'h0B;

  wire [5:0] times_z = {constant[4:1], constant[0] ^ constant[5], constant[5]};
  wire [5:0] over_z = {constant[0], constant[5:2], constant[1] ^ constant[0]};

  assign last_round = constant == (decrypting ? FIRST : LAST);

  always @(posedge clk)
    if (start) constant <= start_decrypting ? LAST : FIRST;
    else if (last_round) constant <= 0;  // Zero stays zero, so the core rests.
    else constant <= decrypting ? over_z : times_z;
endmodule
