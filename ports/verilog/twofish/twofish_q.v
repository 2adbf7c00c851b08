// The byte permutations q0 and q1, from their 4-bit tables. Where `which` is a constant,
// synthesis keeps only that one's tables. It must be a constant if there are any CUTS.
module twofish_q #(
    parameter [0:1] CUTS = 0  // pipeline registers: in the middle, and at the end
) (
    input        clk,
    input        which,
    input  [7:0] x,
    output [7:0] y
);
  localparam [0:63] Q0_T0 = 64'h817D6F320B59ECA4, Q1_T0 = 64'h28BDF76E31940AC5;
  localparam [0:63] Q0_T1 = 64'hECB81235F4A6709D, Q1_T1 = 64'h1E2B4C376DA5F908;
  localparam [0:63] Q0_T2 = 64'hBA5E6D90C8F32471, Q1_T2 = 64'h4C75169A0ED82B3F;
  localparam [0:63] Q0_T3 = 64'hD7F4126E9B3085CA, Q1_T3 = 64'hB951C3DE647F208A;

  function [7:0] mix(input [3:0] a, input [3:0] b);
    mix = {a ^ b, a ^ {b[0], b[3:1]} ^ {a[0], 3'b000}};
  endfunction

  // Halves the table once for each bit of the index.
  function [3:0] look_up(input [0:63] t, input [3:0] index);
    reg [0:31] half;
    reg [0:15] quarter;
    reg [0:7] pair;
    begin
      half = index[3] ? t[32:63] : t[0:31];
      quarter = index[2] ? half[16:31] : half[0:15];
      pair = index[1] ? quarter[8:15] : quarter[0:7];
      look_up = index[0] ? pair[4:7] : pair[0:3];
    end
  endfunction

  wire [3:0] a1, b1, a3, b3;
  assign {a1, b1} = mix(x[7:4], x[3:0]);
  wire [3:0] a2 = look_up(which ? Q1_T0 : Q0_T0, a1);
  wire [3:0] b2 = look_up(which ? Q1_T1 : Q0_T1, b1);
  twofish_delay #(8, CUTS[0]) middle_cut (clk, mix(a2, b2), {a3, b3});
  wire [3:0] a4 = look_up(which ? Q1_T2 : Q0_T2, a3);
  wire [3:0] b4 = look_up(which ? Q1_T3 : Q0_T3, b3);
  twofish_delay #(8, CUTS[1]) end_cut (clk, {b4, a4}, y);
endmodule
