//! The examples that end `--help` and each manual page.

pub const TOOL: &str = "\
Examples:
  twinefish encrypt report.pdf
  twinefish decrypt report.pdf.twf
  twinefish pack -T alice.pub photos
  pg_dump shop | twinefish encrypt --passphrase-file pw > shop.sql.twf
  tar -I 'twinefish -k key' -cf photos.tar.twf photos";

pub const ENCRYPT: &str = "\
Examples:
  # Ask for a passphrase, and write report.pdf.twf
  twinefish encrypt report.pdf
  # A whole folder under one passphrase, deleting the originals
  twinefish encrypt -r --remove taxes/
  # A passphrase and a recovery key, either of which decrypts
  twinefish encrypt -p -k recovery.key diary.txt
  # For a colleague's SSH key, signed with yours
  twinefish encrypt -T alice.pub --sign ~/.ssh/id_ed25519 plan.pdf
  # A backup that exists only if the dump succeeded
  twinefish encrypt -k key -f -o db.sql.twf --from-command -- pg_dump shop
  # An encrypted mirror, brought up to date
  twinefish encrypt -k key -r documents --output-dir /mnt/cloud --update --delete
  # Text to paste into mail or chat
  echo 'the door code is 4711' | twinefish encrypt -a -k key";

pub const DECRYPT: &str = "\
Examples:
  twinefish decrypt report.pdf.twf
  twinefish decrypt --passphrase-file pw < photos.tar.twf | tar x
  # The last MiB of a log, without reading the rest
  twinefish decrypt -k key --offset -1M server.log.twf
  # Recover what is left after a bad sector
  twinefish decrypt -k key --salvage -o rescued.tar backup.twf";

pub const VERIFY: &str = "\
Examples:
  twinefish verify -k key backup.twf
  twinefish verify -i me.key --signer alice.pub --json plan.pdf.twf
  twinefish verify -r --passphrase-file pw archive/";

pub const INSPECT: &str = "\
Examples:
  twinefish inspect report.pdf.twf
  twinefish inspect -i me.key -r secrets/
  twinefish inspect --json *.twf";

pub const REKEY: &str = "\
Examples:
  # Ask for the old passphrase, then twice for the new one
  twinefish rekey diary.txt.twf
  # Use the recovery key to set a new passphrase, and keep that key working
  twinefish rekey -k recovery.key --new-passphrase \\
      --new-key-file recovery.key diary.txt.twf";

pub const GRANT: &str = "\
Examples:
  twinefish grant -i me.key --new-to-file bob.pub -r secrets/
  twinefish grant --new-key-file recovery.key diary.txt.twf";

pub const REVOKE: &str = "\
Examples:
  # Remove Bob by his key's comment; all who remain must be in team.txt
  twinefish revoke -i me.key --old-to bob@laptop -T team.txt -r secrets/
  twinefish revoke -k backup.key --old-passphrase backup.twf";

pub const KEYGEN: &str = "\
Examples:
  twinefish keygen -o backup.key
  twinefish keygen --words
  twinefish keygen --pair -o me.key
  twinefish keygen --public me.key > me.pub
  # A key pair with a passphrase, saved where it is found without -i
  mkdir -p ~/.config/twinefish
  twinefish keygen --pair --protect -o ~/.config/twinefish/identity";

pub const RAW: &str = "\
Examples:
  twinefish raw decrypt --cipher twofish --mode cbc --key-file key.hex \\
      --key-format hex --iv 000102030405060708090a0b0c0d0e0f data.bin
  # Data from PHP's mcrypt: a text key, the IV first, and zeros as padding
  twinefish raw decrypt --cipher twofish --mode cbc --key-file key.txt \\
      --key-format text --pad-key --iv-prefix --padding zero data.bin";

pub const BENCH: &str = "\
Examples:
  twinefish bench --quick --plot sweep.svg
  twinefish bench --cipher twine-128 --mode ctr --lengths 16,1K,1M
  twinefish bench keying --methods full,full-large,full-huge
  twinefish bench all --label before --format json > before.json
  twinefish bench all --compare before.json
  twinefish bench kdf --target 2";

pub const COMPLETIONS: &str = "\
Examples:
  source <(twinefish completions bash)
  twinefish completions zsh > ~/.zfunc/_twinefish
  twinefish completions fish > ~/.config/fish/completions/twinefish.fish";
