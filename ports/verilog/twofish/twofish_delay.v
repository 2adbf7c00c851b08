// Delays a value by some clocks. With none, it is only wires.
module twofish_delay #(
    parameter WIDTH  = 1,
    parameter CLOCKS = 0
) (
    input              clk,
    input  [WIDTH-1:0] now,
    output [WIDTH-1:0] later
);
  wire [WIDTH*(CLOCKS+1)-1:0] history;
  assign history[0+:WIDTH] = now;
  assign later = history[WIDTH*CLOCKS+:WIDTH];

  if (CLOCKS > 0) begin : registers
    reg [WIDTH*CLOCKS-1:0] past;
    always @(posedge clk) past <= history[0+:WIDTH*CLOCKS];
    assign history[WIDTH+:WIDTH*CLOCKS] = past;
  end
endmodule
