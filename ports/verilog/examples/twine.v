// Encrypts the paper's TWINE-80 vector, and decrypts it again. From ports/verilog:
//
//     iverilog -o /tmp/example -y . -y twine examples/twine.v && vvp /tmp/example
module example;
  reg clk = 0, start = 0, decrypt;
  reg [79:0] key;
  reg [63:0] block;
  wire done;
  wire [63:0] result;
  wire [79:0] final_key;

  twine #(.KEY_BITS(80), .DECRYPTS(1)) core (
      .clk(clk), .start(start), .decrypt(decrypt), .key(key), .block(block),
      .done(done), .result(result), .final_key(final_key)
  );

  always #1 clk = !clk;

  task run(input backward, input [79:0] with_key, input [63:0] on_block);
    begin
      {start, decrypt, key, block} = {1'b1, backward, with_key, on_block};
      @(negedge clk) start = 0;
      while (!done) @(negedge clk);
      $display("%h", result);
    end
  endtask

  initial begin
    @(negedge clk) run(0, 80'h00112233445566778899, 64'h0123456789ABCDEF);
    // Decryption starts from the key that encryption ended with.
    run(1, final_key, result);
    $finish;
  end
endmodule
