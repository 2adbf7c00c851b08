// Encrypts the paper's TWINE-80 vector, a nibble at a time. From ports/verilog:
//
//     iverilog -o /tmp/example -y . -y twine examples/twine80_serial.v && vvp /tmp/example
module example;
  // Which nibble is at each port on each of the 20 clocks of loading.
  localparam [0:159] KEY_ORDER = {
    8'd10, 8'd9, 8'd12, 8'd19, 8'd18, 8'd2, 8'd1, 8'd4, 8'd11, 8'd13,
    8'd3, 8'd6, 8'd5, 8'd8, 8'd15, 8'd14, 8'd17, 8'd16, 8'd0, 8'd7
  };
  localparam [0:63] BLOCK_ORDER = 64'h1375B9D4F028C6EA;  // on the last 16
  localparam [0:63] RESULT_ORDER = 64'h2640EA83C1B759FD;  // on the first 16

  reg [0:79] key = 80'h00112233445566778899;
  reg [0:63] plaintext = 64'h0123456789ABCDEF, ciphertext;

  reg clk = 0, load;
  reg [3:0] key_nibble, block_nibble;
  wire done;
  wire [3:0] result;

  twine80_serial core (
      .clk(clk), .load(load), .key(key_nibble), .block(block_nibble),
      .done(done), .result(result)
  );

  always #1 clk = !clk;

  // Shifts the key and the plaintext in, and the last ciphertext out. `load` gates clocks, so it
  // changes just after a rising edge, as a flip-flop's output would.
  task exchange;
    integer n;
    begin
      load <= 1;
      for (n = 0; n < 20; n = n + 1) begin
        key_nibble <= key[4*KEY_ORDER[8*n+:8]+:4];
        if (n >= 4) block_nibble <= plaintext[4*BLOCK_ORDER[4*(n-4)+:4]+:4];
        @(negedge clk) if (n < 16) ciphertext[4*RESULT_ORDER[4*n+:4]+:4] = result;
        @(posedge clk);
      end
      load <= 0;
    end
  endtask

  initial begin
    @(posedge clk) exchange;
    while (!done) @(negedge clk);
    @(posedge clk) exchange;
    $display("%h", ciphertext);
    $finish;
  end
endmodule
