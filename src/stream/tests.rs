//! What needs the crate's insides. The rest is in `tests/library`.

use super::Source;
use super::encrypt::encrypt_under;
use crate::format::FileKey;
use crate::{Key, Options};

#[test]
fn the_worked_example_is_written_byte_for_byte() {
    let mut file_key = [0; 32];
    hex::decode_to_slice(
        "9796546c64ab15ab7468b479f3b3c20d5840af05ac0f999ad7a089512d01572e",
        &mut file_key,
    )
    .unwrap();
    let secrets = Key::from_bytes(&std::array::from_fn(|i| i as u8)).into();
    let (plaintext, mut file) = (vec![0, 1, 2, 3, 4], Vec::new());
    let source = Source::At(&plaintext, 0);
    assert_eq!(FileKey::from_bytes(&file_key).as_bytes(), &file_key);
    encrypt_under(
        &FileKey::from_bytes(&file_key),
        &secrets,
        &Options::default(),
        source,
        &mut file,
    )
    .unwrap();
    assert_eq!(file, include_bytes!("../../tests/data/format-v1/example.twf"));
}
