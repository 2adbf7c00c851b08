// A Yosys `techmap` rule that builds scan_register from the scan flip-flop in prices.lib, which
// Yosys would not choose by itself.
module scan_register #(
    parameter WIDTH = 1
) (
    input              clk,
    input              select,
    input  [WIDTH-1:0] selected,
    input  [WIDTH-1:0] otherwise,
    output [WIDTH-1:0] q
);
  genvar i;
  for (i = 0; i < WIDTH; i = i + 1) begin : bits
    SCAN_DFF flip_flop (.CLK(clk), .S(select), .A(otherwise[i]), .B(selected[i]), .Q(q[i]));
  end
endmodule
