// TWINE's S-box, C 0 F A 2 B 9 5 8 3 D 7 1 E 6 4, in eleven gates.
//
// Synthesis makes a circuit half as large again from the table. This one came from a search by
// simulated annealing, so its wires mean nothing by themselves.
module twine_sbox (
    input  [3:0] x,
    output [3:0] y
);
  wire a = ~(x[0] | x[1]);
  wire b = ~(x[2] ^ x[3]);
  wire c = x[0] ^ x[2];
  wire d = ~(x[1] & x[2] | c);
  wire e = ~(x[3] ^ a);
  wire f = ~(c & e);
  wire g = ~(x[0] & x[2] | b & e);
  wire h = ~((b | x[1]) & f);
  wire i = ~(d & f | h & x[1]);

  // The two inversions are free: each output meets an XOR, which becomes an XNOR.
  assign y = {~i, ~h, ~(g ^ i), ~((a | b) & (g | x[0]))};
endmodule
