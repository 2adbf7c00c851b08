// Withholds the clock's next rising edge. `hold` must settle while the clock is still high, that
// is, within half a period of the last rising edge. Put your library's gating cell here.
//
// Synthesis must not merge this gate with other logic, which could make the clock glitch.
(* keep_hierarchy *)
module clock_gate (
    input  clk,
    input  hold,
    output gated
);
  assign gated = clk | hold;
endmodule
