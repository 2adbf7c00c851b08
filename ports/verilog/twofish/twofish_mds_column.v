// A byte times one column of the MDS matrix. The whole product is the XOR of the four columns'.
module twofish_mds_column (
    input      [ 1:0] lane,
    input      [ 7:0] y,
    output reg [31:0] column
);
  // Division by x, modulo x^8 + x^6 + x^5 + x^3 + 1.
  function [7:0] over_x(input [7:0] value);
    over_x = value >> 1 ^ {8{value[0]}} & 8'hB4;
  endfunction

  wire [7:0] y_5b = y ^ over_x(over_x(y));
  wire [7:0] y_ef = y_5b ^ over_x(y);

  always @*
    case (lane)
      0: column = {y_ef, y_ef, y_5b, y};
      1: column = {y, y_5b, y_ef, y_ef};
      2: column = {y_ef, y, y_ef, y_5b};
      3: column = {y_5b, y_ef, y, y_5b};
    endcase
endmodule
