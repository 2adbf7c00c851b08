// A ring of nibbles for twine80_serial. On each clock every nibble moves up one place, and the one
// that leaves the last place takes an XOR. Loading opens the ring there.
//
// LAYOUT has a character for each place. A run of the digit n is siding n: while `bypass[n]` is
// high its nibbles stand still, and the rest of the ring goes round without them. That reorders
// nibbles for the price of one multiplexer and one clock gate. No siding may touch another, or
// either end.
module twine_ring #(
    parameter                 NIBBLES = 4,
    parameter                 SIDINGS = 1,
    parameter [0:8*NIBBLES-1] LAYOUT  = ".00."
) (
    input                  clk,
    input                  load,
    input  [          3:0] loaded,
    input  [          3:0] mixed_in,
    input                  hold,      // stops the ring; raise every bit of `bypass` with it
    input  [  SIDINGS-1:0] bypass,
    output [0:4*NIBBLES-1] places
);
  wire ring_clk;
  wire [SIDINGS-1:0] siding_clk;
  clock_gate ring_gate (clk, hold, ring_clk);
  clock_gate siding_gates[SIDINGS-1:0] (clk, bypass, siding_clk);

  // The last place before place n that is not in a siding.
  function integer junction_before(input integer n);
    integer place;
    for (place = 0; place < n; place = place + 1)
      if (LAYOUT[8*place+:8] == ".") junction_before = place;
  endfunction

  wire [3:0] last = places[4*(NIBBLES-1)+:4];
  scan_register #(4) first (ring_clk, load, loaded, last ^ mixed_in, places[0:3]);

  genvar n;
  for (n = 1; n < NIBBLES; n = n + 1) begin : others
    localparam [7:0] HERE = LAYOUT[8*n+:8], BEHIND = LAYOUT[8*(n-1)+:8];
    wire [3:0] behind = places[4*(n-1)+:4];

    if (HERE == "." && BEHIND != ".") begin : after_siding
      localparam JUNCTION = junction_before(n);
      scan_register #(4) place (
          ring_clk, bypass[BEHIND-"0"], places[4*JUNCTION+:4], behind, places[4*n+:4]
      );
    end else begin : plain
      reg [3:0] place;
      if (HERE == ".") always @(posedge ring_clk) place <= behind;
      else always @(posedge siding_clk[HERE-"0"]) place <= behind;
      assign places[4*n+:4] = place;
    end
  end
endmodule
