//! What other processes can get from a running twinefish.

use crate::protected_keys::with_locked_keys;
use crate::support::{Outcome, Sandbox, is_emulated, skip};

#[test]
fn another_process_of_the_same_user_cannot_look_into_its_memory() {
    if is_emulated() {
        return skip("the process would be the emulator");
    }
    // The kernel asks the same of whoever reads `maps` as of a debugger. Each program has started
    // its work by the time that it has taken more input than a pipe holds.
    let look = r#"mkfifo pipe
        for program in cat 'twinefish encrypt -k key'; do
            $program <pipe >out & exec 3>pipe; cat data >&3
            cat /proc/$!/maps >maps 2>&1 && echo open || echo closed
            exec 3>&-; wait $!
        done"#;
    let sandbox = Sandbox::new();
    sandbox.write("look", look);
    let as_any_user = match rustix::process::geteuid().is_root() {
        true => "setpriv --bounding-set -all --inh-caps -all",
        false => "",
    };
    assert_eq!(sandbox.shell(&format!("{as_any_user} bash -e look")).text(), "open\nclosed\n");
}

#[test]
fn askpass_inherits_no_secret_that_a_later_flag_names() {
    let sandbox = with_locked_keys();
    sandbox.write("ask", "#!/bin/sh\n[ -e /dev/fd/7 ] || echo closed >>seen; cat sesame\n");
    let revoke =
        "twinefish keygen -o other; twinefish encrypt -k key -k other -T age-x25519.pub data
        : >seen; SSH_ASKPASS=./ask twinefish revoke -i age-x25519 data.twf \
            --old-key-file key.locked --old-key-file /dev/fd/7 7<other";
    sandbox.shell(revoke).success();
    assert_eq!(sandbox.read("seen"), b"closed\n");
}
