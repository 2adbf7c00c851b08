//! Armor after mail and chat.

use crate::support::{Sandbox, utf16};

#[test]
fn it_reads_back_after_anything_that_keeps_its_characters() {
    let sandbox = Sandbox::encrypted("-k key --armor");
    let text = String::from_utf8(sandbox.read("data.twf")).unwrap();
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| format!("{before}{line}{after}")).collect::<String>()
    };
    for abused in [
        each_line("", "\r\n").into_bytes(),
        each_line("    ", "\n").into(),
        each_line("> > ", "  \n").into(),
        each_line("", " ").into(),
        each_line("", "").into(),
        format!("Hi,\n\n```\n{text}```\n-- \nme\n").into(),
        format!("\u{FEFF}{text}").into(),
        utf16(&each_line("", "\r\n"), u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ] {
        sandbox.write("abused", abused);
        assert!(sandbox.decrypted("abused") == Sandbox::data());
    }
}

#[test]
fn damage_to_it_is_refused_with_its_line() {
    let sandbox = Sandbox::encrypted("-k key -a");
    let refuses = |edit, status, message| {
        sandbox.refuses(&format!("twinefish -d -k key -o out <({edit} data.twf)"), status, message)
    };
    refuses("sed '3000s/^./*/'", 4, "damaged armor on line 3000");
    refuses("sed '$d'", 4, "the END marker is missing");
    refuses("sed 3000d", 4, "chunk 2 is damaged");
    refuses("sed 2d", 4, "does not start with a twinefish header");
    refuses("sed -n '1p;$p'", 4, "cut short");
    refuses("cat data.twf", 5, "more than one armored file");
}
