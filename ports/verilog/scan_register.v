// A register with two inputs. Cell libraries sell the multiplexer and the flip-flop together, as
// a scan flip-flop, for less than the two apart; synthesis can swap this module for those.
module scan_register #(
    parameter WIDTH = 1
) (
    input                  clk,
    input                  select,
    input      [WIDTH-1:0] selected,
    input      [WIDTH-1:0] otherwise,
    output reg [WIDTH-1:0] q
);
  always @(posedge clk) q <= select ? selected : otherwise;
endmodule
