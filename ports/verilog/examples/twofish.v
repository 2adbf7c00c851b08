// Encrypts one of the designers' Twofish-128 vectors, and decrypts it again. From ports/verilog:
//
//     iverilog -o /tmp/example -y . -y twofish examples/twofish.v && vvp /tmp/example
//
// The two cores have the same ports: add -DCORE=twofish_serial for the small one.
`ifndef CORE
`define CORE twofish
`endif

module example;
  reg clk = 0, load_key = 0, start = 0, decrypt;
  reg [127:0] key = 128'h9F589F5CF6122C32B6BFEC2F2AE8C35A, block;
  wire ready, done;
  wire [127:0] result;

  `CORE core (
      .clk(clk), .load_key(load_key), .key(key), .ready(ready),
      .start(start), .decrypt(decrypt), .block(block), .done(done), .result(result)
  );

  always #1 clk = !clk;

  task run(input backward, input [127:0] on_block);
    begin
      {start, decrypt, block} = {1'b1, backward, on_block};
      @(negedge clk) start = 0;
      while (!done) @(negedge clk);
      $display("%h", result);
    end
  endtask

  initial begin
    @(negedge clk) load_key = 1;
    @(negedge clk) load_key = 0;
    while (!ready) @(negedge clk);

    run(0, 128'hD491DB16E7B1C39E86CB086B789F5419);
    run(1, result);
    $finish;
  end
endmodule
