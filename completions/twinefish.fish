# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_twinefish_global_optspecs
    string join \n q/quiet h/help V/version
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
complete -c twinefish -n "__fish_twinefish_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_needs_command" -s V -l version -d 'Print version'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "encrypt" -d 'Encrypt FILE to FILE.twf, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "decrypt" -d 'Decrypt FILE.twf to FILE, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "verify" -d 'Authenticate every byte, and write nothing'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "inspect" -d 'Show a file\'s header; needs no secret'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "rekey" -d 'Encrypt again under new secrets, in place'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "keygen" -d 'Make a key file or a passphrase'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "raw" -d 'Textbook modes with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "bench" -d 'Measure this machine beside the published tables'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c twinefish -n "__fish_twinefish_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s o -l output -d 'Where to write, for one input; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l passphrase-env -d 'Read the passphrase from an environment variable' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l key-env -d 'Use a key from an environment variable; may be repeated' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l cipher -d 'The cipher; twofish-256 for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l mode -d 'The mode; ctr for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-memory -d 'Argon2id\'s memory; 256MiB for a new file' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-passes -d 'Argon2id\'s passes; 3 for a new file' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kdf-lanes -d 'Argon2id\'s lanes; 4 for a new file' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l remove -d 'Delete each input once its output is safe'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s a -l armor -d 'Write text, for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand encrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s o -l output -d 'Where to write, for one input; - is stdout' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l passphrase-env -d 'Read the passphrase from an environment variable' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l key-env -d 'Use a key from an environment variable; may be repeated' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l offset -d 'Start here; negative counts from the end' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l length -d 'Write at most this much' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s c -l stdout -d 'Write to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l remove -d 'Delete each input once its output is safe'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -l salvage -d 'Go on past damage, and list what is lost'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l passphrase-env -d 'Read the passphrase from an environment variable' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l key-env -d 'Use a key from an environment variable; may be repeated' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -l json -d 'Print one JSON object a line'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand inspect" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-file -d 'Read the passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-fd -d 'Read the passphrase from an open descriptor' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l passphrase-env -d 'Read the passphrase from an environment variable' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s k -l key-file -d 'Use a key from `keygen`; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l key-env -d 'Use a key from an environment variable; may be repeated' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-file -d 'Read the new passphrase from a file' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-fd -d 'Read the new passphrase from an open descriptor' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase-env -d 'Read the new passphrase from an environment variable' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-key-file -d 'Use this new key; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l cipher -d 'The cipher; twofish-256 for a new file' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l mode -d 'The mode; ctr for a new file' -r -f -a "ctr\t''
cbc\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-memory -d 'Argon2id\'s memory; 256MiB for a new file' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-passes -d 'Argon2id\'s passes; 3 for a new file' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kdf-lanes -d 'Argon2id\'s lanes; 4 for a new file' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s r -l recursive -d 'Walk directories'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s p -l passphrase -d 'Ask for a passphrase as well as using keys'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l no-kdf-limit -d 'Allow Argon2id costs above the readers\' limits'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l new-passphrase -d 'Ask for a new passphrase as well'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l drop-slots -d 'Allow fewer slots than before'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s a -l armor -d 'Write text, for mail and chat'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -l no-armor -d 'Write binary in place of text'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand rekey" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s o -l output -d 'Where to write; never overwritten' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -l words -d 'Make a passphrase of ten words (110 bits)'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand keygen" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -f -a "encrypt" -d 'Encrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and not __fish_seen_subcommand_from encrypt decrypt" -f -a "decrypt" -d 'Decrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l cipher -d 'twofish or twine; the key\'s length picks the variant' -r -f -a "twofish\t''
twine\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l mode -d 'ecb, cbc or ctr' -r -f -a "ecb\t''
cbc\t''
ctr\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l key -d 'The key, which other users can see with `ps`' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s k -l key-file -d 'The key in a file, as hex or else as raw bytes' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l iv -d 'One block; needed for CBC and CTR' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l padding -d 'pkcs7 (the default), zero or none; CTR has none' -r -f -a "pkcs7\t''
zero\t''
none\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s o -l output -d 'Where to write; stdout by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -l pad-key -d 'Fill a short Twofish key with zeros, as mcrypt does'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from encrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l cipher -d 'twofish or twine; the key\'s length picks the variant' -r -f -a "twofish\t''
twine\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l mode -d 'ecb, cbc or ctr' -r -f -a "ecb\t''
cbc\t''
ctr\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l key -d 'The key, which other users can see with `ps`' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s k -l key-file -d 'The key in a file, as hex or else as raw bytes' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l iv -d 'One block; needed for CBC and CTR' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l padding -d 'pkcs7 (the default), zero or none; CTR has none' -r -f -a "pkcs7\t''
zero\t''
none\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s o -l output -d 'Where to write; stdout by default' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -l pad-key -d 'Fill a short Twofish key with zeros, as mcrypt does'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s f -l force -d 'Replace an existing output'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand raw; and __fish_seen_subcommand_from decrypt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l cipher -d 'The cipher; twofish-128 in the sweep' -r -f -a "twofish-128\t''
twofish-192\t''
twofish-256\t''
twine-80\t''
twine-128\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l mode -d 'ecb (the sweep\'s default), ctr or cbc' -r -f -a "ecb\t''
cbc\t''
ctr\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l lengths -d 'The sweep\'s lengths, such as 16,1K,1M' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l target -d 'Suggest Argon2id flags for this time' -r
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l format -d 'table (the default), markdown, csv or json' -r -f -a "table\t''
markdown\t''
csv\t''
json\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l plot -d 'Draw the sweep' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l compare -d 'Show a saved run too; may be repeated' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l from -d 'Show a saved run in place of measuring' -r -F
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s j -l threads -d 'The most threads to use, for Argon2id too; the cores available by default' -r -f
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l kernel -d 'The highest kernel to use; TWINEFISH_KERNEL or the CPU\'s best by default' -r -f -a "portable\t''
ssse3\t''
avx2\t''
avx512\t''
neon\t''"
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -l quick -d 'Take fewer samples'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand bench" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s q -l quiet -d 'Show no progress and no warnings'
complete -c twinefish -n "__fish_twinefish_using_subcommand completions" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "encrypt" -d 'Encrypt FILE to FILE.twf, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "decrypt" -d 'Decrypt FILE.twf to FILE, or stdin to stdout'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "verify" -d 'Authenticate every byte, and write nothing'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "inspect" -d 'Show a file\'s header; needs no secret'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "rekey" -d 'Encrypt again under new secrets, in place'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "keygen" -d 'Make a key file or a passphrase'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "raw" -d 'Textbook modes with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "bench" -d 'Measure this machine beside the published tables'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and not __fish_seen_subcommand_from encrypt decrypt verify inspect rekey keygen raw bench completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from raw" -f -a "encrypt" -d 'Encrypt, with no header and no authentication'
complete -c twinefish -n "__fish_twinefish_using_subcommand help; and __fish_seen_subcommand_from raw" -f -a "decrypt" -d 'Decrypt, with no header and no authentication'
