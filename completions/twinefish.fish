# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_twinefish_global_optspecs
    string join \n q/quiet v/verbose h/help V/version
end

function __fish_twinefish_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_twinefish_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_twinefish_using_subcommand
    set -l cmd (__fish_twinefish_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c twinefish -n "__fish_twinefish_needs_command" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_needs_command" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_needs_command" -s V -l version -d 'Print version'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "encrypt" -d 'Encrypt FILE to FILE.twf, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "decrypt" -d 'Decrypt FILE.twf to FILE, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "keygen" -d 'Make a key, a key pair or a passphrase'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "pack" -d 'Make a folder one compressed file, FOLDER.tar.zst.twf'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "unpack" -d 'Extract or list an archive, or some of its members'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "edit" -d 'Change a file in your editor, or create one'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "sync" -d 'Open files to exactly their .twinefish-recipients'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "git" -d 'Let git diff and merge encrypted files'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "verify" -d 'Authenticate every byte, and write nothing'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "inspect" -d 'Show a file\'s header, and with a secret who has access'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "grant" -d 'Give someone access to files, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "revoke" -d 'Take someone\'s access to files away, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "rekey" -d 'Encrypt again under new secrets, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "raw" -d 'Textbook modes with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "bench" -d 'Measure this machine beside the published tables'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s o -l output -d 'Where to write, for one input; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l output-dir -d 'Write under DIR, as `cp -r` would' -r -f -a "(__fish_complete_directories)"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s t -l to -d 'Encrypt to a public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s T -l to-file -d 'Encrypt to each public key in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l cipher -d 'The cipher; twofish-256 for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l mode -d 'The mode; ctr for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-memory -d 'Argon2id\'s memory, with a unit; 256MiB for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-passes -d 'Argon2id\'s passes; 3 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-lanes -d 'Argon2id\'s lanes; 4 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l update -d 'Skip what is up to date, and replace what is not'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l remove -d 'Delete each input once its output is safe'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l delete -d 'Remove from --output-dir what is gone from the source'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l dry-run -d 'Print what would be written and removed in --output-dir, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l drop-slots -d 'Let --force replace a file that has more key slots'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l from-command -d 'Run the arguments after --, and encrypt their output'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s a -l armor -d 'Write text, for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s o -l output -d 'Where to write, for one input; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l output-dir -d 'Write under DIR, as `cp -r` would' -r -f -a "(__fish_complete_directories)"
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l offset -d 'Start here; negative counts from the end' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l length -d 'Write at most this much' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l update -d 'Skip what is up to date, and replace what is not'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l remove -d 'Delete each input once its output is safe'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l salvage -d 'Go on past damage, and list what is lost'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s o -l output -d 'Where to write; never overwritten' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l pair -d 'Make a key pair: pq, or --pair=x25519' -r -f -a "pq\t'Post-quantum, with a public key of about 2,000 characters'
x25519\t'Classical, with a short one'"
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l public -d 'Print the public keys of an identity' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l kdf-memory -d 'Argon2id\'s memory for a new passphrase, with a unit' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l kdf-passes -d 'Argon2id\'s passes for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l kdf-lanes -d 'Argon2id\'s lanes for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l words -d 'Make a passphrase of ten words (110 bits)'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l bare -d 'Print the key alone, for a CI variable'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l protect -d 'Put the key or the pair under a passphrase'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s p -l passphrase -d 'Ask for the passphrase, which is the default'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s o -l output -d 'Where to write; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l level -d 'Compress harder, from 1 to 22' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s t -l to -d 'Encrypt to a public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s T -l to-file -d 'Encrypt to each public key in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l cipher -d 'The cipher; twofish-256 for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l mode -d 'The mode; ctr for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kdf-memory -d 'Argon2id\'s memory, with a unit; 256MiB for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kdf-passes -d 'Argon2id\'s passes; 3 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kdf-lanes -d 'Argon2id\'s lanes; 4 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l drop-slots -d 'Let --force replace a file that has more key slots'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l no-pad -d 'Do not round the length up'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s a -l armor -d 'Write text, for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s C -l directory -d 'Extract into this folder, made if need be' -r -f -a "(__fish_complete_directories)"
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s f -l force -d 'Replace existing files'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s l -l list -d 'Print the members\' paths, and write nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l json -d 'List as JSON, with path, type and bytes'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l salvage -d 'Go on past damage, and name what is lost'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s t -l to -d 'Allow this recipient, and refuse a file that has others; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l cipher -d 'The cipher; twofish-256 for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l mode -d 'The mode; ctr for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kdf-memory -d 'Argon2id\'s memory, with a unit; 256MiB for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kdf-passes -d 'Argon2id\'s passes; 3 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kdf-lanes -d 'Argon2id\'s lanes; 4 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l drop-slots -d 'Drop the slots that cannot be carried over'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s a -l armor -d 'Write text, for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l check -d 'Change nothing, and fail if a file is not right'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l json -d 'With --check, print JSON for each file'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l yes -d 'Add people, or remove you, without asking'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l drop-slots -d 'Drop the slots that cannot be carried over'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -f -a "setup" -d 'Set this clone up for *.twf'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -f -a "diff-driver" -d 'For git to run: print who has access, then the plaintext'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -f -a "merge-driver" -d 'For git to run: merge the plaintexts of three versions'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s t -l to -d 'Allow this recipient, and refuse a file that has others; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l marker-size -d 'The length of a conflict\'s markers' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s t -l to -d 'Allow this recipient, and refuse a file that has others; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l json -d 'Print each file\'s status and signer as JSON'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l json -d 'Print one JSON object a line'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase-file -d 'Read the new passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase-fd -d 'Read the new passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase-env -d 'Read the new passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-key-file -d 'Use this new key; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-key-env -d 'Use a new key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-to -d 'Encrypt to this public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-to-file -d 'Encrypt to the public keys in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s t -l to -d 'Allow this recipient, and refuse a file that has others; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kdf-memory -d 'Argon2id\'s memory for a new passphrase, with a unit' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kdf-passes -d 'Argon2id\'s passes for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kdf-lanes -d 'Argon2id\'s lanes for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase -d 'Ask for a new passphrase as well'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l drop-slots -d 'Drop the slots that cannot be carried over'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l dry-run -d 'Print who would gain and lose access, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-to -d 'Remove a recipient, by key, hash or comment' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-to-file -d 'Remove each recipient in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-key-file -d 'Remove this key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s t -l to -d 'Allow this recipient, and refuse a file that has others; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-passphrase -d 'Remove the passphrase, whatever it is'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l drop-slots -d 'Drop the slots that cannot be carried over'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l dry-run -d 'Print who would gain and lose access, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l exclude -d 'Leave out what matches; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l signer -d 'Insist on a signature by a key in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-file -d 'Read the new passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-fd -d 'Read the new passphrase from an open descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-env -d 'Read the new passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-key-file -d 'Use this new key; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-key-env -d 'Use a new key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-to -d 'Encrypt to this public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-to-file -d 'Encrypt to the public keys in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l cipher -d 'The cipher; twofish-256 for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l mode -d 'The mode; ctr for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-memory -d 'Argon2id\'s memory, with a unit; 256MiB for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-passes -d 'Argon2id\'s passes; 3 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-lanes -d 'Argon2id\'s lanes; 4 for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l drop-signature -d 'Let a signed file lose its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase -d 'Ask for a new passphrase as well'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l drop-slots -d 'Allow fewer slots than before'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s a -l armor -d 'Write text, for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l no-armor -d 'Write binary in place of text'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l dry-run -d 'Print who would gain and lose access, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -f -a "encrypt" -d 'Encrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -f -a "decrypt" -d 'Decrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l cipher -d 'twofish or twine; the key\'s length picks the variant' -r -f -a "twofish\t''
twine\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l mode -d 'ecb, cbc, cfb, cfb8, ofb, ctr or ctr-le' -r -f -a "ecb\t''
cbc\t''
cfb\t''
cfb8\t''
ofb\t''
ctr\t''
ctr-le\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l key -d 'The key, in hex by default; `ps` shows it to others' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s k -l key-file -d 'The key in a file, in hex by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l key-format -d 'How the key is written: hex, base64, text or bytes' -r -f -a "hex\t''
base64\t''
text\t''
bytes\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l iv -d 'One block; all modes but ECB need this or --iv-prefix' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l padding -d 'For ECB and CBC; pkcs7 by default' -r -f -a "pkcs7\t''
pkcs5\t''
iso7816\t''
zero\t''
none\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s o -l output -d 'Where to write; stdout by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l pad-key -d 'Fill a short Twofish key with zeros, as mcrypt does'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l iv-prefix -d 'The IV is the block before the ciphertext'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l cipher -d 'twofish or twine; the key\'s length picks the variant' -r -f -a "twofish\t''
twine\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l mode -d 'ecb, cbc, cfb, cfb8, ofb, ctr or ctr-le' -r -f -a "ecb\t''
cbc\t''
cfb\t''
cfb8\t''
ofb\t''
ctr\t''
ctr-le\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l key -d 'The key, in hex by default; `ps` shows it to others' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s k -l key-file -d 'The key in a file, in hex by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l key-format -d 'How the key is written: hex, base64, text or bytes' -r -f -a "hex\t''
base64\t''
text\t''
bytes\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l iv -d 'One block; all modes but ECB need this or --iv-prefix' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l padding -d 'For ECB and CBC; pkcs7 by default' -r -f -a "pkcs7\t''
pkcs5\t''
iso7816\t''
zero\t''
none\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s o -l output -d 'Where to write; stdout by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l pad-key -d 'Fill a short Twofish key with zeros, as mcrypt does'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l iv-prefix -d 'The IV is the block before the ciphertext'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l cipher -d 'The cipher; twofish-128 in the sweep' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l mode -d 'ecb (the sweep\'s default), ctr or cbc' -r -f -a "ecb\t''
cbc\t''
ctr\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l lengths -d 'The sweep\'s lengths, such as 16,1K,1M' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l methods -d 'Only these methods, such as zero,full,avx2' -r -f -a "on-the-fly\t''
zero\t''
minimal\t''
partial\t''
full\t''
compiled\t''
partial-large\t''
full-large\t''
compiled-large\t''
full-huge\t''
full-interleaved\t''
portable\t''
ssse3-single\t''
ssse3-double\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''
aes-vector-permute\t''
aes-tables\t''
blake3\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l target -d 'Suggest Argon2id flags for this time' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l format -d 'table (the default), markdown, csv or json' -r -f -a "table\t''
markdown\t''
csv\t''
json\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l label -d 'Name this run in tables, charts and saved runs' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l plot -d 'Draw the sweep, keying, twine or hash' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l compare -d 'Give ratios to a saved run; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l from -d 'Show a saved run in place of measuring' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l kernel -d 'The kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l quick -d 'Take fewer samples'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s v -l verbose -d 'Show a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "encrypt" -d 'Encrypt FILE to FILE.twf, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "decrypt" -d 'Decrypt FILE.twf to FILE, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "keygen" -d 'Make a key, a key pair or a passphrase'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "pack" -d 'Make a folder one compressed file, FOLDER.tar.zst.twf'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "unpack" -d 'Extract or list an archive, or some of its members'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "edit" -d 'Change a file in your editor, or create one'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "sync" -d 'Open files to exactly their .twinefish-recipients'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "git" -d 'Let git diff and merge encrypted files'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "verify" -d 'Authenticate every byte, and write nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "inspect" -d 'Show a file\'s header, and with a secret who has access'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "grant" -d 'Give someone access to files, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "revoke" -d 'Take someone\'s access to files away, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "rekey" -d 'Encrypt again under new secrets, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "raw" -d 'Textbook modes with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "bench" -d 'Measure this machine beside the published tables'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git" -f -a "setup" -d 'Set this clone up for *.twf'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git" -f -a "diff-driver" -d 'For git to run: print who has access, then the plaintext'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git" -f -a "merge-driver" -d 'For git to run: merge the plaintexts of three versions'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from raw" -f -a "encrypt" -d 'Encrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from raw" -f -a "decrypt" -d 'Decrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -f -a "sweep keying twine hash stream kdf all"
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -f -a "bash elvish fish powershell zsh"
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from encrypt" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from decrypt" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from keygen" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from pack" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from unpack" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from edit" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from sync" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git; and __fish_seen_subcommand_from setup" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git; and __fish_seen_subcommand_from diff-driver" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git; and __fish_seen_subcommand_from merge-driver" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from verify" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from inspect" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from grant" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from revoke" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from rekey" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from raw; and __fish_seen_subcommand_from encrypt" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from raw; and __fish_seen_subcommand_from decrypt" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from bench" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from completions" -f -a ""
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from help" -f -a ""
