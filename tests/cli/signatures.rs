//! `--sign` and `--signer`

use serde_json::{Value, json};

use crate::public_keys::{has, inspected, with_keys};
use crate::support::{CHUNK, Outcome, Sandbox};

#[test]
fn an_untrusted_file_gives_6_and_no_output_however_it_is_read() {
    let sandbox = with_keys();
    sandbox
        .shell("twinefish -k key <data >unsigned; twinefish -k key --sign ssh-rsa <data >other")
        .ok();
    for (file, message) in [("unsigned", "not signed"), ("other", "which is not trusted")] {
        for command in
            ["decrypt -o out", "decrypt -c --salvage", "decrypt --offset 5", "verify", "inspect"]
        {
            sandbox.refuses(
                &format!("twinefish {command} -k key --signer ssh-ed25519.pub {file}"),
                6,
                message,
            );
        }
    }
    sandbox.shell("echo \"* namespaces=\\\"git\\\" $(cat ssh-rsa.pub)\" >allowed").ok();
    sandbox.refuses(
        "twinefish verify -k key --signer allowed other",
        1,
        "no key in it can be trusted",
    );
}

#[test]
fn verify_gives_each_files_status_and_signer_and_damage_outranks_distrust() {
    let sandbox = with_keys();
    let make =
        "twinefish -k key --sign ssh-ecdsa <data | tee good >bad; twinefish -k key <data >unsigned";
    sandbox.shell(make).ok();
    sandbox.flip("bad", 2 * CHUNK);
    let verify = "verify --json -j1 -k key --signer ssh-ecdsa.pub missing good unsigned";
    sandbox.run(verify).says(6, "unsigned: not signed");
    let lines = sandbox.run(&format!("{verify} bad")).says(4, "chunk 1 is damaged");
    let lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect();
    let statuses = Value::from_iter(lines.iter().map(|line| json!([line["path"], line["status"]])));
    assert_eq!(statuses, json!([["missing", 1], ["good", 0], ["unsigned", 6], ["bad", 4]]));
    assert_eq!(inspected(&sandbox, "good")["slots"][1], json!({ "kind": "signature" }));
    assert_eq!(inspected(&sandbox, "-k key good")["signer"], lines[1]["signer"]);
    if has("ssh-keygen") {
        let listed = sandbox.shell("ssh-keygen -lf ssh-ecdsa.pub").text();
        assert_eq!(lines[1]["signer"], listed.split(' ').nth(1).unwrap());
    }
}

#[test]
fn replacing_a_signed_file_by_its_like_loses_no_slot() {
    let nightly = "twinefish encrypt -k key --sign ssh-ed25519 -f data";
    with_keys().shell(&format!("{nightly}; {nightly}")).ok();
}

#[test]
fn a_pub_file_signs_by_way_of_an_agent() {
    if !(has("ssh-keygen") && has("ssh-agent")) {
        return;
    }
    let sandbox = with_keys();
    let sign = "twinefish encrypt -k key --sign ssh-ed25519.pub data";
    sandbox
        .shell(&format!(
            "mv ssh-ed25519 loaded; ssh-agent -a socket sh -c 'ssh-add -q loaded; {sign}'"
        ))
        .ok();
    assert!(
        sandbox.run("decrypt -k key --signer ssh-ed25519.pub -c data.twf").ok() == Sandbox::data()
    );
    sandbox
        .shell(&format!("unset SSH_AUTH_SOCK; {sign} -o other"))
        .says(1, "cannot sign with ssh-keygen");
    assert!(!sandbox.has("other"));
}

#[test]
fn a_signature_is_neither_lost_nor_lent_by_accident() {
    let sandbox = with_keys();
    sandbox.run("encrypt -i age-x25519 -T ssh-rsa.pub --sign ssh-rsa data").ok();
    for change in [
        "rekey --drop-slots --new-to-file age-x25519.pub",
        "grant --new-key-file key",
        "revoke --old-to rsa-test",
    ] {
        let change = format!("twinefish {change} -i age-x25519 copy");
        let signer = |flags: &str| {
            sandbox.shell(&format!("cp data.twf copy; {change} {flags}")).success();
            assert!(sandbox.run("decrypt -i age-x25519 -c copy").ok() == Sandbox::data());
            inspected(&sandbox, "-i age-x25519 copy")["signer"].clone()
        };
        sandbox.shell("cp data.twf copy").ok();
        sandbox.refuses(&change, 1, "--drop-signature");
        if !change.contains("rekey") {
            sandbox.refuses(&format!("{change} --sign ssh-ed25519"), 6, "refusing to sign");
        }
        assert_eq!(signer("--drop-signature"), Value::Null);
        let (same, other) =
            (signer("--sign ssh-rsa"), signer("--sign ssh-ed25519 --signer ssh-rsa.pub"));
        assert!(same.is_string() && other.is_string() && same != other);
    }
}
