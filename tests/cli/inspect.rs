//! `inspect`

use assert_cmd::assert::OutputAssertExt;
use serde_json::{Value, json};

use crate::support::fault::{self, Fault};
use crate::support::{CHEAP, HEADER, Outcome, Sandbox, test_data};

fn objects(lines: Vec<u8>) -> Vec<Value> {
    String::from_utf8(lines)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn json_has_exactly_the_promised_fields() {
    let sandbox = Sandbox::encrypted(&format!("-k key --passphrase-file pw {CHEAP}"));
    assert_eq!(
        sandbox.run("inspect --json data.twf").text(),
        concat!(
            r#"{"path":"data.twf","version":1,"cipher":"twofish-256","mode":"ctr","armored":false,"#,
            r#""slots":[{"kind":"passphrase","memory_kib":32,"passes":1,"lanes":4},{"kind":"key"}],"#,
            r#""header_bytes":217,"chunks":5,"plaintext_bytes":300000,"plaintext_exact":true}"#,
            "\n"
        )
    );
}

#[test]
fn cbc_gives_a_bound_and_armor_on_a_pipe_is_counted() {
    let sandbox = Sandbox::encrypted("-k key -a --mode cbc");
    let object = &objects(sandbox.shell("cat data.twf | twinefish inspect --json").ok())[0];
    let fields = ["path", "armored", "chunks", "plaintext_bytes", "plaintext_exact"]
        .map(|name| &object[name]);
    assert_eq!(json!(fields), json!(["-", true, 5, 300_015, false]));
    let text = sandbox.run("inspect data.twf").text();
    assert!(text.contains("not authenticated") && text.contains("at most 300015 bytes"), "{text}");
}

#[test]
fn a_file_that_fails_gets_an_object_too() {
    let mut command =
        Sandbox::new().command("inspect --json bad-no-chunks.twf missing three-slots.twf");
    let all = objects(
        command.current_dir(test_data("format-v1")).assert().says(4, "missing: No such file"),
    );
    assert_eq!(
        all[0],
        json!({"path": "bad-no-chunks.twf", "error": "cut short: its final chunk is missing", "status": 4})
    );
    assert_eq!(all[1]["status"], 1);
    assert_eq!(all[2]["slots"][0], json!({"kind": "unknown", "id": 9}));
}

#[test]
fn only_the_header_of_a_binary_file_is_read() {
    if fault::available() {
        let sandbox = Sandbox::encrypted("-k key");
        let mut command =
            sandbox.faulty(&[Fault::BadSectorsFrom(2000 + HEADER as u64)], "inspect data.twf");
        assert!(command.assert().text().contains("plaintext  300000 bytes"));
    }
}
