
use builtin;
use str;

set edit:completion:arg-completer[twinefish] = {|@words|
    fn spaces {|n|
        builtin:repeat $n ' ' | str:join ''
    }
    fn cand {|text desc|
        edit:complex-candidate $text &display=$text' '(spaces (- 14 (wcswidth $text)))$desc
    }
    var command = 'twinefish'
    for word $words[1..-1] {
        if (str:has-prefix $word '-') {
            break
        }
        set command = $command';'$word
    }
    var completions = [
        &'twinefish'= {
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
            cand -V 'Print version'
            cand --version 'Print version'
            cand encrypt 'Encrypt FILE to FILE.twf, or stdin to stdout'
            cand decrypt 'Decrypt FILE.twf to FILE, or stdin to stdout'
            cand verify 'Authenticate every byte, and write nothing'
            cand inspect 'Show a file''s header; needs no secret'
            cand rekey 'Encrypt again under new secrets, in place'
            cand keygen 'Make a key file or a passphrase'
            cand raw 'Textbook modes with no header and no authentication'
            cand bench 'Measure this machine beside the published tables'
            cand completions 'Print a shell''s completion script'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'twinefish;encrypt'= {
            cand -o 'Where to write, for one input; - is stdout'
            cand --output 'Where to write, for one input; - is stdout'
            cand --passphrase-file 'Read the passphrase from a file'
            cand --passphrase-fd 'Read the passphrase from an open descriptor'
            cand --passphrase-env 'Read the passphrase from an environment variable'
            cand -k 'Use a key from `keygen`; may be repeated'
            cand --key-file 'Use a key from `keygen`; may be repeated'
            cand --key-env 'Use a key from an environment variable; may be repeated'
            cand --cipher 'The cipher; twofish-256 for a new file'
            cand --mode 'The mode; ctr for a new file'
            cand --kdf-memory 'Argon2id''s memory; 256MiB for a new file'
            cand --kdf-passes 'Argon2id''s passes; 3 for a new file'
            cand --kdf-lanes 'Argon2id''s lanes; 4 for a new file'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand -c 'Write to stdout'
            cand --stdout 'Write to stdout'
            cand -f 'Replace an existing output'
            cand --force 'Replace an existing output'
            cand --remove 'Delete each input once its output is safe'
            cand -r 'Walk directories'
            cand --recursive 'Walk directories'
            cand -p 'Ask for a passphrase as well as using keys'
            cand --passphrase 'Ask for a passphrase as well as using keys'
            cand --no-kdf-limit 'Allow Argon2id costs above the readers'' limits'
            cand -a 'Write text, for mail and chat'
            cand --armor 'Write text, for mail and chat'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;decrypt'= {
            cand -o 'Where to write, for one input; - is stdout'
            cand --output 'Where to write, for one input; - is stdout'
            cand --passphrase-file 'Read the passphrase from a file'
            cand --passphrase-fd 'Read the passphrase from an open descriptor'
            cand --passphrase-env 'Read the passphrase from an environment variable'
            cand -k 'Use a key from `keygen`; may be repeated'
            cand --key-file 'Use a key from `keygen`; may be repeated'
            cand --key-env 'Use a key from an environment variable; may be repeated'
            cand --offset 'Start here; negative counts from the end'
            cand --length 'Write at most this much'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand -c 'Write to stdout'
            cand --stdout 'Write to stdout'
            cand -f 'Replace an existing output'
            cand --force 'Replace an existing output'
            cand --remove 'Delete each input once its output is safe'
            cand -r 'Walk directories'
            cand --recursive 'Walk directories'
            cand -p 'Ask for a passphrase as well as using keys'
            cand --passphrase 'Ask for a passphrase as well as using keys'
            cand --no-kdf-limit 'Allow Argon2id costs above the readers'' limits'
            cand --salvage 'Go on past damage, and list what is lost'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;verify'= {
            cand --passphrase-file 'Read the passphrase from a file'
            cand --passphrase-fd 'Read the passphrase from an open descriptor'
            cand --passphrase-env 'Read the passphrase from an environment variable'
            cand -k 'Use a key from `keygen`; may be repeated'
            cand --key-file 'Use a key from `keygen`; may be repeated'
            cand --key-env 'Use a key from an environment variable; may be repeated'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand -r 'Walk directories'
            cand --recursive 'Walk directories'
            cand -p 'Ask for a passphrase as well as using keys'
            cand --passphrase 'Ask for a passphrase as well as using keys'
            cand --no-kdf-limit 'Allow Argon2id costs above the readers'' limits'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;inspect'= {
            cand --json 'Print one JSON object a line'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;rekey'= {
            cand --passphrase-file 'Read the passphrase from a file'
            cand --passphrase-fd 'Read the passphrase from an open descriptor'
            cand --passphrase-env 'Read the passphrase from an environment variable'
            cand -k 'Use a key from `keygen`; may be repeated'
            cand --key-file 'Use a key from `keygen`; may be repeated'
            cand --key-env 'Use a key from an environment variable; may be repeated'
            cand --new-passphrase-file 'Read the new passphrase from a file'
            cand --new-passphrase-fd 'Read the new passphrase from an open descriptor'
            cand --new-passphrase-env 'Read the new passphrase from an environment variable'
            cand --new-key-file 'Use this new key; may be repeated'
            cand --cipher 'The cipher; twofish-256 for a new file'
            cand --mode 'The mode; ctr for a new file'
            cand --kdf-memory 'Argon2id''s memory; 256MiB for a new file'
            cand --kdf-passes 'Argon2id''s passes; 3 for a new file'
            cand --kdf-lanes 'Argon2id''s lanes; 4 for a new file'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand -r 'Walk directories'
            cand --recursive 'Walk directories'
            cand -p 'Ask for a passphrase as well as using keys'
            cand --passphrase 'Ask for a passphrase as well as using keys'
            cand --no-kdf-limit 'Allow Argon2id costs above the readers'' limits'
            cand --new-passphrase 'Ask for a new passphrase as well'
            cand --drop-slots 'Allow fewer slots than before'
            cand -a 'Write text, for mail and chat'
            cand --armor 'Write text, for mail and chat'
            cand --no-armor 'Write binary in place of text'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;keygen'= {
            cand -o 'Where to write; never overwritten'
            cand --output 'Where to write; never overwritten'
            cand --words 'Make a passphrase of ten words (110 bits)'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;raw'= {
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
            cand encrypt 'Encrypt, with no header and no authentication'
            cand decrypt 'Decrypt, with no header and no authentication'
        }
        &'twinefish;raw;encrypt'= {
            cand --cipher 'twofish or twine; the key''s length picks the variant'
            cand --mode 'ecb, cbc or ctr'
            cand --key 'The key, which other users can see with `ps`'
            cand -k 'The key in a file, as hex or else as raw bytes'
            cand --key-file 'The key in a file, as hex or else as raw bytes'
            cand --iv 'One block; needed for CBC and CTR'
            cand --padding 'pkcs7 (the default), zero or none; CTR has none'
            cand -o 'Where to write; stdout by default'
            cand --output 'Where to write; stdout by default'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand --pad-key 'Fill a short Twofish key with zeros, as mcrypt does'
            cand -f 'Replace an existing output'
            cand --force 'Replace an existing output'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;raw;decrypt'= {
            cand --cipher 'twofish or twine; the key''s length picks the variant'
            cand --mode 'ecb, cbc or ctr'
            cand --key 'The key, which other users can see with `ps`'
            cand -k 'The key in a file, as hex or else as raw bytes'
            cand --key-file 'The key in a file, as hex or else as raw bytes'
            cand --iv 'One block; needed for CBC and CTR'
            cand --padding 'pkcs7 (the default), zero or none; CTR has none'
            cand -o 'Where to write; stdout by default'
            cand --output 'Where to write; stdout by default'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand --pad-key 'Fill a short Twofish key with zeros, as mcrypt does'
            cand -f 'Replace an existing output'
            cand --force 'Replace an existing output'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;bench'= {
            cand --cipher 'The cipher; twofish-128 in the sweep'
            cand --mode 'ecb (the sweep''s default), ctr or cbc'
            cand --lengths 'The sweep''s lengths, such as 16,1K,1M'
            cand --target 'Suggest Argon2id flags for this time'
            cand --format 'table (the default), markdown, csv or json'
            cand --plot 'Draw the sweep'
            cand --compare 'Show a saved run too; may be repeated'
            cand --from 'Show a saved run in place of measuring'
            cand -j 'The most threads to use, for Argon2id too; the cores available by default'
            cand --threads 'The most threads to use, for Argon2id too; the cores available by default'
            cand --kernel 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default'
            cand --quick 'Take fewer samples'
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;completions'= {
            cand -q 'Show no progress and no warnings'
            cand --quiet 'Show no progress and no warnings'
            cand -h 'Print help (see more with ''--help'')'
            cand --help 'Print help (see more with ''--help'')'
        }
        &'twinefish;help'= {
            cand encrypt 'Encrypt FILE to FILE.twf, or stdin to stdout'
            cand decrypt 'Decrypt FILE.twf to FILE, or stdin to stdout'
            cand verify 'Authenticate every byte, and write nothing'
            cand inspect 'Show a file''s header; needs no secret'
            cand rekey 'Encrypt again under new secrets, in place'
            cand keygen 'Make a key file or a passphrase'
            cand raw 'Textbook modes with no header and no authentication'
            cand bench 'Measure this machine beside the published tables'
            cand completions 'Print a shell''s completion script'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'twinefish;help;encrypt'= {
        }
        &'twinefish;help;decrypt'= {
        }
        &'twinefish;help;verify'= {
        }
        &'twinefish;help;inspect'= {
        }
        &'twinefish;help;rekey'= {
        }
        &'twinefish;help;keygen'= {
        }
        &'twinefish;help;raw'= {
            cand encrypt 'Encrypt, with no header and no authentication'
            cand decrypt 'Decrypt, with no header and no authentication'
        }
        &'twinefish;help;raw;encrypt'= {
        }
        &'twinefish;help;raw;decrypt'= {
        }
        &'twinefish;help;bench'= {
        }
        &'twinefish;help;completions'= {
        }
        &'twinefish;help;help'= {
        }
    ]
    $completions[$command]
}
