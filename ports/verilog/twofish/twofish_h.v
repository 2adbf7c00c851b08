// The function h for a 128-bit key, with a lane for each byte. It is kept whole, as q is, so that
// synthesis works on it once however many there are.
(* keep_hierarchy *)
module twofish_h #(
    parameter [0:6] CUTS = 0  // pipeline registers: two places in each q, and one after the MDS
) (
    input         clk,
    input  [31:0] x,
    input  [31:0] l1,
    input  [31:0] l0,
    output [31:0] y
);
  wire [127:0] columns;
  genvar n;
  for (n = 0; n < 4; n = n + 1) begin : lanes
    localparam [1:0] LANE = n;
    wire [7:0] first, second, last;
    twofish_fixed_q #(LANE[0], CUTS[0:1]) q_first (clk, x[8*n+:8], first);
    twofish_fixed_q #(LANE[1], CUTS[2:3]) q_second (clk, first ^ l1[8*n+:8], second);
    twofish_fixed_q #(!LANE[0], CUTS[4:5]) q_last (clk, second ^ l0[8*n+:8], last);
    twofish_mds_column mds (LANE, last, columns[32*n+:32]);
  end
  wire [31:0] product = columns[0+:32] ^ columns[32+:32] ^ columns[64+:32] ^ columns[96+:32];
  twofish_delay #(32, CUTS[6]) mds_cut (clk, product, y);
endmodule

// q0 or q1 alone.
(* keep_hierarchy *)
module twofish_fixed_q #(
    parameter [0:0] WHICH = 0,
    parameter [0:1] CUTS  = 0
) (
    input        clk,
    input  [7:0] x,
    output [7:0] y
);
  twofish_q #(CUTS) q (clk, WHICH, x, y);
endmodule
