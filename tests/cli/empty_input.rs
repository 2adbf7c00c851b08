//! Inputs that are empty by accident.

use crate::support::{Outcome, Sandbox};

#[test]
fn an_empty_stream_replaces_no_data() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell(": >nothing; mkdir -p unmounted fresh/lost+found").ok();
    for script in [
        "true | twinefish encrypt -k key -f -o data.twf",
        "twinefish encrypt -k key -f -o data.twf <nothing",
        "twinefish encrypt -k key -f -o data.twf <(false)",
        "twinefish encrypt -k key -f -o data.twf /dev/fd/3 3<nothing",
        "twinefish pack -k key -f -o data.twf pw unmounted",
        "twinefish pack -k key -f -o data.twf fresh",
        "twinefish encrypt -k key -f -o data.twf --from-command -- true",
        "{ all=$(cat); twinefish encrypt -k key -f -o data.twf; } <pw",
        "true | twinefish raw encrypt --cipher twofish --mode ecb -k key -f -o data.twf",
        "true | twinefish raw decrypt --cipher twofish --mode ctr --iv-prefix -k key -f -o data.twf",
    ] {
        sandbox.refuses(script, 1, "it is empty, so it does not replace the data in data.twf");
    }
    sandbox.run("encrypt -k key -f -o data.twf nothing").ok();
    for output in ["data.twf", "nothing", "new.twf"] {
        sandbox.shell(&format!("true | twinefish encrypt -k key -f -o {output}")).ok();
        assert_eq!(sandbox.decrypted(output), b"");
    }
}

#[test]
fn an_input_that_the_shell_has_emptied_is_not_encrypted() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.write("data", "");
    for args in ["-f data >data", "-o new data >data", "-f -r --exclude pw . >data"] {
        sandbox.refuses(&format!("twinefish encrypt -k key {args}"), 1, "the shell has emptied it");
    }
    sandbox.refuses(
        "twinefish pack -k key -f -o data.twf data >data",
        1,
        "the shell has emptied it",
    );
    sandbox.shell("mkdir logs; twinefish encrypt -k key -r logs >logs/own").ok();
    let pack = "twinefish pack -k key -f -o data.twf logs";
    sandbox.refuses(&format!("{pack} >logs/own"), 1, "logs/own: the shell has emptied it");
    sandbox.shell(&format!("{pack} >>logs/own")).ok();
}
