// A ring of nibbles for twine_serial. On each clock every nibble moves up one place, and the two
// that leave the MIDDLE and last places take an XOR. Loading opens the ring at place 0.
module twine_ring #(
    parameter NIBBLES = 16,
    parameter MIDDLE  = 9
) (
    input                  clk,
    input                  load,
    input  [          3:0] loaded,
    input  [          3:0] into_middle,
    input  [          3:0] into_last,
    output [0:4*NIBBLES-1] places
);
  localparam LAST = NIBBLES - 1;

  scan_register #(4) first (clk, load, loaded, places[4*LAST+:4] ^ into_last, places[0:3]);

  reg [4:4*NIBBLES-1] others;
  always @(posedge clk) begin
    others <= places[0:4*LAST-1];
    others[4*(MIDDLE+1)+:4] <= places[4*MIDDLE+:4] ^ into_middle;
  end
  assign places[4:4*NIBBLES-1] = others;
endmodule
