// The pseudo-Hadamard transform, a + b and a + 2 b, with a pipeline register after it if CUT is 1.
module twofish_pht #(
    parameter [0:0] CUT = 0
) (
    input         clk,
    input  [31:0] a,
    input  [31:0] b,
    output [31:0] first,
    output [31:0] second
);
  twofish_delay #(64, CUT) cut (clk, {a + b, a + (b << 1)}, {first, second});
endmodule
