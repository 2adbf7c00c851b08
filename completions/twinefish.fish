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
complete -c twinefish -n "__fish_twinefish_needs_command" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_needs_command" -s V -l version -d 'Print version'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "encrypt" -d 'Encrypt FILE to FILE.twf, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "decrypt" -d 'Decrypt FILE.twf to FILE, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "keygen" -d 'Generate a key, a key pair or a passphrase'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "pack" -d 'Compress and encrypt a folder into one FOLDER.tar.zst.twf'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "unpack" -d 'Extract or list an encrypted archive, or part of one'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "edit" -d 'Edit an encrypted file in your editor, or create one'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "sync" -d 'Make files\' access match their .twinefish-recipients list'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "git" -d 'Let git diff and merge encrypted files'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "verify" -d 'Check that encrypted files are intact, without writing them out'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "inspect" -d 'Show a file\'s header and, given a secret, who has access'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "grant" -d 'Give someone access to encrypted files, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "revoke" -d 'Remove someone\'s access to encrypted files, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "rekey" -d 'Re-encrypt files for a new passphrase or new keys, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "raw" -d 'Use a bare cipher mode, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "bench" -d 'Benchmark this machine, and compare with published figures'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s o -l output -d 'The output for a single input; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l output-dir -d 'Write the outputs under DIR, laid out as `cp -r` would' -r -f -a "(__fish_complete_directories)"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s t -l to -d 'Encrypt to a public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s T -l to-file -d 'Encrypt to each public key in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l cipher -d 'The cipher; twofish-256 by default for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l mode -d 'The block cipher mode; ctr by default for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-memory -d 'Memory for hashing the passphrase with Argon2id, with a unit; 256MiB by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-passes -d 'Number of Argon2id passes; 3 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-lanes -d 'Number of Argon2id lanes (its parallelism); 4 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l update -d 'Skip outputs that are up to date, and replace the others'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l remove -d 'Delete each input once its output is verified'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l delete -d 'Delete from --output-dir the files whose source is gone'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l dry-run -d 'Print what would be written and removed in --output-dir, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l drop-slots -d 'Let --force replace an encrypted file with one that has fewer key slots'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l from-command -d 'Run the command given after --, and encrypt its output'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s a -l armor -d 'Write text (ASCII armor), for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s o -l output -d 'The output for a single input; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l output-dir -d 'Write the outputs under DIR, laid out as `cp -r` would' -r -f -a "(__fish_complete_directories)"
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l offset -d 'Start at this byte; -N counts from the end' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l length -d 'Write at most this many bytes' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l update -d 'Skip outputs that are up to date, and replace the others'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l remove -d 'Delete each input once its output is verified'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l salvage -d 'Recover what is intact in a damaged file'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s o -l output -d 'Write to this file, which must not exist' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l pair -d 'Generate a key pair: pq, or --pair=x25519' -r -f -a "pq\t'Post-quantum, with a public key of about 2,000 characters'
x25519\t'Not post-quantum, with a short public key'"
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l public -d 'Print the public keys of this identity file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l kdf-memory -d 'Memory for hashing a new passphrase with Argon2id, with a unit, such as 512M' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l kdf-passes -d 'Number of Argon2id passes for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l kdf-lanes -d 'Number of Argon2id lanes (its parallelism) for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l words -d 'Generate a passphrase of ten words (110 bits)'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l bare -d 'Leave out the comments, as for a CI variable'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l protect -d 'Protect the new key with a passphrase'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits; using the key will then need this flag too'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s p -l passphrase -d 'Ask for the passphrase, which is the default'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s o -l output -d 'Where to write; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l level -d 'The zstd compression level, from 1 to 22' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s t -l to -d 'Encrypt to a public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s T -l to-file -d 'Encrypt to each public key in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l cipher -d 'The cipher; twofish-256 by default for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l mode -d 'The block cipher mode; ctr by default for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kdf-memory -d 'Memory for hashing the passphrase with Argon2id, with a unit; 256MiB by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kdf-passes -d 'Number of Argon2id passes; 3 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kdf-lanes -d 'Number of Argon2id lanes (its parallelism); 4 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l drop-slots -d 'Let --force replace an encrypted file with one that has fewer key slots'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l no-pad -d 'Do not pad the archive\'s length'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s a -l armor -d 'Write text (ASCII armor), for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand pack" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s C -l directory -d 'Extract into this folder, creating it if needed' -r -f -a "(__fish_complete_directories)"
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s f -l force -d 'Replace existing files'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s l -l list -d 'List the archive\'s paths, and extract nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l json -d 'With --list, print JSON with each member\'s path, type and size'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l salvage -d 'Recover what is intact in a damaged archive'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand unpack" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s t -l to -d 'Allow this recipient, and refuse a file with any that is not allowed; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l cipher -d 'The cipher; twofish-256 by default for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l mode -d 'The block cipher mode; ctr by default for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kdf-memory -d 'Memory for hashing the passphrase with Argon2id, with a unit; 256MiB by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kdf-passes -d 'Number of Argon2id passes; 3 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kdf-lanes -d 'Number of Argon2id lanes (its parallelism); 4 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -l drop-slots -d 'Remove any access that cannot be preserved, instead of failing'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s a -l armor -d 'Write text (ASCII armor), for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand edit" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l check -d 'Change nothing, and fail if a file needs fixing'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l json -d 'With --check, print JSON for each file'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l yes -d 'Do not ask before adding people or removing you'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -l drop-slots -d 'Remove any access that cannot be preserved, instead of failing'
complete -c twinefish -n "__fish_twinefish_using_subcommand sync" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -f -a "setup" -d 'Set this clone up to diff and merge *.twf files'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -f -a "diff-driver" -d 'Run by git: print who has access, then the plaintext'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and not __fish_seen_subcommand_from setup diff-driver merge-driver" -f -a "merge-driver" -d 'Run by git: merge the plaintexts of three versions'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s t -l to -d 'Allow this recipient, and refuse a file with any that is not allowed; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from setup" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from diff-driver" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l marker-size -d 'The length of conflict markers' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s t -l to -d 'Allow this recipient, and refuse a file with any that is not allowed; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand git; and __fish_seen_subcommand_from merge-driver" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l json -d 'Print each file\'s status and signer as JSON'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l json -d 'Print one JSON object per file'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase-file -d 'Read the new passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase-fd -d 'Read the new passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase-env -d 'Read the new passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-key-file -d 'Encrypt to this key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-key-env -d 'Encrypt to a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-to -d 'Encrypt to this public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-to-file -d 'Encrypt to the public keys in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s t -l to -d 'Allow this recipient, and refuse a file with any that is not allowed; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kdf-memory -d 'Memory for hashing a new passphrase with Argon2id, with a unit, such as 512M' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kdf-passes -d 'Number of Argon2id passes for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kdf-lanes -d 'Number of Argon2id lanes (its parallelism) for a new passphrase' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l new-passphrase -d 'Ask for a new passphrase, even with new keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l drop-slots -d 'Remove any access that cannot be preserved, instead of failing'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -l dry-run -d 'Print who would gain and lose access, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand grant" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-to -d 'Remove a recipient, by public key or comment' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-to-file -d 'Remove each recipient listed in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-key-file -d 'Remove the key that this key file holds' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s t -l to -d 'Allow this recipient, and refuse a file with any that is not allowed; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s T -l to-file -d 'Allow only the recipients in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l old-passphrase -d 'Remove the passphrase; you need not know it'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l drop-slots -d 'Remove any access that cannot be preserved, instead of failing'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -l dry-run -d 'Print who would gain and lose access, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand revoke" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l exclude -d 'Skip files that match; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-fd -d 'Read the passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-env -d 'Read the passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s k -l key-file -d 'Use a `keygen` key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l key-env -d 'Use a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s i -l identity -d 'Use an age identity or an SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l identity-env -d 'Use an identity from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l signer -d 'Require a signature by one of the public keys in this file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l sign -d 'Sign with this SSH private key' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-file -d 'Read the new passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-fd -d 'Read the new passphrase from this open file descriptor' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-env -d 'Read the new passphrase from an environment variable' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-key-file -d 'Encrypt to this key file; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-key-env -d 'Encrypt to a key from an environment variable; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-to -d 'Encrypt to this public key; may be repeated' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-to-file -d 'Encrypt to the public keys in a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l cipher -d 'The cipher; twofish-256 by default for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l mode -d 'The block cipher mode; ctr by default for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-memory -d 'Memory for hashing the passphrase with Argon2id, with a unit; 256MiB by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-passes -d 'Number of Argon2id passes; 3 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-lanes -d 'Number of Argon2id lanes (its parallelism); 4 by default for a new file' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s r -l recursive -d 'Include the files in folders and subfolders'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s p -l passphrase -d 'Ask for a passphrase, even if keys are given'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l no-kdf-limit -d 'Allow an Argon2id cost above the safety limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l hide-recipients -d 'Do not record who the recipients are'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l drop-signature -d 'Allow changing a signed file, which removes its signature'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase -d 'Ask for a new passphrase, even with new keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l drop-slots -d 'Allow fewer key slots than before'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s a -l armor -d 'Write text (ASCII armor), for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l no-armor -d 'Turn an armored (text) file into binary'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l dry-run -d 'Print who would gain and lose access, and change nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s v -l verbose -d 'Print a line for each file, and a total'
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
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s k -l key-file -d 'Read the key from a file, in hex by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l key-format -d 'How the key is written: hex, base64, text or bytes' -r -f -a "hex\t''
base64\t''
text\t''
bytes\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l iv -d 'The IV; all modes but ECB need this or --iv-prefix' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l padding -d 'The padding for ECB and CBC; pkcs7 by default' -r -f -a "pkcs7\t''
pkcs5\t''
iso7816\t''
zero\t''
none\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s o -l output -d 'Where to write; stdout by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l pad-key -d 'Fill a short Twofish key with zeros, as mcrypt does'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l iv-prefix -d 'The IV is the first block of the encrypted data'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s v -l verbose -d 'Print a line for each file, and a total'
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
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s k -l key-file -d 'Read the key from a file, in hex by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l key-format -d 'How the key is written: hex, base64, text or bytes' -r -f -a "hex\t''
base64\t''
text\t''
bytes\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l iv -d 'The IV; all modes but ECB need this or --iv-prefix' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l padding -d 'The padding for ECB and CBC; pkcs7 by default' -r -f -a "pkcs7\t''
pkcs5\t''
iso7816\t''
zero\t''
none\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s o -l output -d 'Where to write; stdout by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l pad-key -d 'Fill a short Twofish key with zeros, as mcrypt does'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l iv-prefix -d 'The IV is the first block of the encrypted data'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l cipher -d 'The cipher; the sweep\'s default is twofish-128' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l mode -d 'ecb (the sweep\'s default), ctr or cbc' -r -f -a "ecb\t''
cbc\t''
ctr\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l lengths -d 'The sweep\'s message lengths, such as 16,1K,1M' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l methods -d 'Time only these methods, such as zero,full,avx2' -r -f -a "on-the-fly\t''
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
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l target -d 'Suggest Argon2id flags that take this long' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l format -d 'table (the default), markdown, csv or json' -r -f -a "table\t''
markdown\t''
csv\t''
json\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l label -d 'Name this run in tables, charts and saved runs' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l plot -d 'Chart the sweep, keying, twine or hash table' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l compare -d 'Compare with a saved run; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l from -d 'Show a saved run instead of measuring' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s j -l threads -d 'Use at most N threads, for Argon2id too; by default, one per available core' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l kernel -d 'The cipher implementation (SIMD kernel) to use; by default the one that TWINEFISH_KERNEL names, or else the best for this CPU' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l quick -d 'Take fewer samples'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s v -l verbose -d 'Print a line for each file, and a total'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "encrypt" -d 'Encrypt FILE to FILE.twf, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "decrypt" -d 'Decrypt FILE.twf to FILE, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "keygen" -d 'Generate a key, a key pair or a passphrase'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "pack" -d 'Compress and encrypt a folder into one FOLDER.tar.zst.twf'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "unpack" -d 'Extract or list an encrypted archive, or part of one'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "edit" -d 'Edit an encrypted file in your editor, or create one'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "sync" -d 'Make files\' access match their .twinefish-recipients list'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "git" -d 'Let git diff and merge encrypted files'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "verify" -d 'Check that encrypted files are intact, without writing them out'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "inspect" -d 'Show a file\'s header and, given a secret, who has access'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "grant" -d 'Give someone access to encrypted files, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "revoke" -d 'Remove someone\'s access to encrypted files, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "rekey" -d 'Re-encrypt files for a new passphrase or new keys, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "raw" -d 'Use a bare cipher mode, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "bench" -d 'Benchmark this machine, and compare with published figures'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt keygen pack unpack edit sync git verify inspect grant revoke rekey raw bench completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git" -f -a "setup" -d 'Set this clone up to diff and merge *.twf files'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git" -f -a "diff-driver" -d 'Run by git: print who has access, then the plaintext'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from git" -f -a "merge-driver" -d 'Run by git: merge the plaintexts of three versions'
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
