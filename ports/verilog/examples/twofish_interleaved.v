// Works on several Twofish-128 blocks at once, in both directions. From ports/verilog:
//
//     iverilog -o /tmp/example -y . -y twofish examples/twofish_interleaved.v && vvp /tmp/example
//
// Add -Pexample.BLOCKS=2, or 3, for fewer blocks.
module example;
  parameter BLOCKS = 4;

  // Under the key of all zeros, the designers' vectors take ZERO to ONCE, and ONCE to TWICE.
  localparam [127:0] ZERO = 0;
  localparam [127:0] ONCE = 128'h9F589F5CF6122C32B6BFEC2F2AE8C35A;
  localparam [127:0] TWICE = 128'hD491DB16E7B1C39E86CB086B789F5419;
  localparam [0:511] INPUTS = {ZERO, ONCE, ONCE, TWICE};
  localparam [0:3] DECRYPTS = 4'b0101;

  reg clk = 0, load_key = 0, start = 0, decrypt;
  reg [127:0] block;
  wire ready, done;
  wire [127:0] result;

  twofish #(.BLOCKS(BLOCKS)) core (
      .clk(clk), .load_key(load_key), .key(ZERO), .ready(ready),
      .start(start), .decrypt(decrypt), .block(block), .done(done), .result(result)
  );

  always #1 clk = !clk;

  integer n;
  initial begin
    @(negedge clk) load_key = 1;
    @(negedge clk) load_key = 0;
    while (!ready) @(negedge clk);

    for (n = 0; n < BLOCKS; n = n + 1) begin
      {start, decrypt, block} = {1'b1, DECRYPTS[n], INPUTS[128*n+:128]};
      @(negedge clk) start = 0;
    end

    // The results come in the same order, a clock apart.
    while (!done) @(negedge clk);
    while (done) begin
      $display("%h", result);
      @(negedge clk);
    end
    $finish;
  end
endmodule
