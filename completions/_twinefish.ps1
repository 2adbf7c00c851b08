
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'twinefish' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'twinefish'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'twinefish' {
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt FILE to FILE.twf, or stdin to stdout')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt FILE.twf to FILE, or stdin to stdout')
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a key, a key pair or a passphrase')
            [CompletionResult]::new('pack', 'pack', [CompletionResultType]::ParameterValue, 'Make a folder one compressed file, FOLDER.tar.zst.twf')
            [CompletionResult]::new('unpack', 'unpack', [CompletionResultType]::ParameterValue, 'Extract or list an archive, or some of its members')
            [CompletionResult]::new('edit', 'edit', [CompletionResultType]::ParameterValue, 'Change a file in your editor, or create one')
            [CompletionResult]::new('git', 'git', [CompletionResultType]::ParameterValue, 'Let git diff and merge encrypted files')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Authenticate every byte, and write nothing')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show a file''s header, and with a secret who has access')
            [CompletionResult]::new('grant', 'grant', [CompletionResultType]::ParameterValue, 'Give someone access to files, in place')
            [CompletionResult]::new('revoke', 'revoke', [CompletionResultType]::ParameterValue, 'Take someone''s access to files away, in place')
            [CompletionResult]::new('rekey', 'rekey', [CompletionResultType]::ParameterValue, 'Encrypt again under new secrets, in place')
            [CompletionResult]::new('raw', 'raw', [CompletionResultType]::ParameterValue, 'Textbook modes with no header and no authentication')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Measure this machine beside the published tables')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'twinefish;encrypt' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--output-dir', '--output-dir', [CompletionResultType]::ParameterName, 'Write under DIR, as `cp -r` would')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Encrypt to a public key; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Encrypt to a public key; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Encrypt to each public key in a file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Encrypt to each public key in a file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-256 for a new file')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'The mode; ctr for a new file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory, with a unit; 256MiB for a new file')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes; 3 for a new file')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes; 4 for a new file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--stdout', '--stdout', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--update', '--update', [CompletionResultType]::ParameterName, 'Skip what is up to date, and replace what is not')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Delete each input once its output is safe')
            [CompletionResult]::new('--delete', '--delete', [CompletionResultType]::ParameterName, 'Remove from --output-dir what is gone from the source')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print what would be written and removed in --output-dir, and change nothing')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Let --force replace a file that has more key slots')
            [CompletionResult]::new('--from-command', '--from-command', [CompletionResultType]::ParameterName, 'Run the arguments after --, and encrypt their output')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--armor', '--armor', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;decrypt' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--output-dir', '--output-dir', [CompletionResultType]::ParameterName, 'Write under DIR, as `cp -r` would')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--offset', '--offset', [CompletionResultType]::ParameterName, 'Start here; negative counts from the end')
            [CompletionResult]::new('--length', '--length', [CompletionResultType]::ParameterName, 'Write at most this much')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--stdout', '--stdout', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--update', '--update', [CompletionResultType]::ParameterName, 'Skip what is up to date, and replace what is not')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Delete each input once its output is safe')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--salvage', '--salvage', [CompletionResultType]::ParameterName, 'Go on past damage, and list what is lost')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;keygen' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; never overwritten')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; never overwritten')
            [CompletionResult]::new('--pair', '--pair', [CompletionResultType]::ParameterName, 'Make a key pair: pq, or --pair=x25519')
            [CompletionResult]::new('--public', '--public', [CompletionResultType]::ParameterName, 'Print the public keys of an identity')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory for a new passphrase, with a unit')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes for a new passphrase')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes for a new passphrase')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--words', '--words', [CompletionResultType]::ParameterName, 'Make a passphrase of ten words (110 bits)')
            [CompletionResult]::new('--bare', '--bare', [CompletionResultType]::ParameterName, 'Print the key alone, for a CI variable')
            [CompletionResult]::new('--protect', '--protect', [CompletionResultType]::ParameterName, 'Put the key or the pair under a passphrase')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for the passphrase, which is the default')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for the passphrase, which is the default')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;pack' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; - is stdout')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--level', '--level', [CompletionResultType]::ParameterName, 'Compress harder, from 1 to 22')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Encrypt to a public key; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Encrypt to a public key; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Encrypt to each public key in a file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Encrypt to each public key in a file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-256 for a new file')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'The mode; ctr for a new file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory, with a unit; 256MiB for a new file')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes; 3 for a new file')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes; 4 for a new file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--stdout', '--stdout', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Let --force replace a file that has more key slots')
            [CompletionResult]::new('--no-pad', '--no-pad', [CompletionResultType]::ParameterName, 'Do not round the length up')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--armor', '--armor', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;unpack' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Extract into this folder, made if need be')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Extract into this folder, made if need be')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace existing files')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace existing files')
            [CompletionResult]::new('-l', '-l', [CompletionResultType]::ParameterName, 'Print the members'' paths, and write nothing')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'Print the members'' paths, and write nothing')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'List as JSON, with path, type and bytes')
            [CompletionResult]::new('--salvage', '--salvage', [CompletionResultType]::ParameterName, 'Go on past damage, and name what is lost')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;edit' {
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-256 for a new file')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'The mode; ctr for a new file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory, with a unit; 256MiB for a new file')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes; 3 for a new file')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes; 4 for a new file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('--drop-signature', '--drop-signature', [CompletionResultType]::ParameterName, 'Let a signed file lose its signature')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Drop the slots that cannot be carried over')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--armor', '--armor', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;git' {
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('setup', 'setup', [CompletionResultType]::ParameterValue, 'Set this clone up for *.twf')
            [CompletionResult]::new('diff-driver', 'diff-driver', [CompletionResultType]::ParameterValue, 'For git to run: print who has access, then the plaintext')
            [CompletionResult]::new('merge-driver', 'merge-driver', [CompletionResultType]::ParameterValue, 'For git to run: merge the plaintexts of three versions')
            break
        }
        'twinefish;git;setup' {
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('--drop-signature', '--drop-signature', [CompletionResultType]::ParameterName, 'Let a signed file lose its signature')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;git;diff-driver' {
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;git;merge-driver' {
            [CompletionResult]::new('--marker-size', '--marker-size', [CompletionResultType]::ParameterName, 'The length of a conflict''s markers')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('--drop-signature', '--drop-signature', [CompletionResultType]::ParameterName, 'Let a signed file lose its signature')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;verify' {
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print each file''s status and signer as JSON')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;inspect' {
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object a line')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;grant' {
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--new-passphrase-file', '--new-passphrase-file', [CompletionResultType]::ParameterName, 'Read the new passphrase from a file')
            [CompletionResult]::new('--new-passphrase-fd', '--new-passphrase-fd', [CompletionResultType]::ParameterName, 'Read the new passphrase from an open descriptor')
            [CompletionResult]::new('--new-passphrase-env', '--new-passphrase-env', [CompletionResultType]::ParameterName, 'Read the new passphrase from an environment variable')
            [CompletionResult]::new('--new-key-file', '--new-key-file', [CompletionResultType]::ParameterName, 'Use this new key; may be repeated')
            [CompletionResult]::new('--new-key-env', '--new-key-env', [CompletionResultType]::ParameterName, 'Use a new key from an environment variable; may be repeated')
            [CompletionResult]::new('--new-to', '--new-to', [CompletionResultType]::ParameterName, 'Encrypt to this public key; may be repeated')
            [CompletionResult]::new('--new-to-file', '--new-to-file', [CompletionResultType]::ParameterName, 'Encrypt to the public keys in a file')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory for a new passphrase, with a unit')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes for a new passphrase')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes for a new passphrase')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--new-passphrase', '--new-passphrase', [CompletionResultType]::ParameterName, 'Ask for a new passphrase as well')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('--drop-signature', '--drop-signature', [CompletionResultType]::ParameterName, 'Let a signed file lose its signature')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Drop the slots that cannot be carried over')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print who would gain and lose access, and change nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;revoke' {
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--old-to', '--old-to', [CompletionResultType]::ParameterName, 'Remove a recipient, by key, hash or comment')
            [CompletionResult]::new('--old-to-file', '--old-to-file', [CompletionResultType]::ParameterName, 'Remove each recipient in this file')
            [CompletionResult]::new('--old-key-file', '--old-key-file', [CompletionResultType]::ParameterName, 'Remove this key')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Allow this recipient, and refuse a file that has others; may be repeated')
            [CompletionResult]::new('-T', '-T ', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('--to-file', '--to-file', [CompletionResultType]::ParameterName, 'Allow only the recipients in this file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--old-passphrase', '--old-passphrase', [CompletionResultType]::ParameterName, 'Remove the passphrase, whatever it is')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('--drop-signature', '--drop-signature', [CompletionResultType]::ParameterName, 'Let a signed file lose its signature')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Drop the slots that cannot be carried over')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print who would gain and lose access, and change nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;rekey' {
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out what matches; may be repeated')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity', '--identity', [CompletionResultType]::ParameterName, 'Use an age identity or an SSH private key')
            [CompletionResult]::new('--identity-env', '--identity-env', [CompletionResultType]::ParameterName, 'Use an identity from an environment variable; may be repeated')
            [CompletionResult]::new('--signer', '--signer', [CompletionResultType]::ParameterName, 'Insist on a signature by a key in this file')
            [CompletionResult]::new('--sign', '--sign', [CompletionResultType]::ParameterName, 'Sign with this SSH private key')
            [CompletionResult]::new('--new-passphrase-file', '--new-passphrase-file', [CompletionResultType]::ParameterName, 'Read the new passphrase from a file')
            [CompletionResult]::new('--new-passphrase-fd', '--new-passphrase-fd', [CompletionResultType]::ParameterName, 'Read the new passphrase from an open descriptor')
            [CompletionResult]::new('--new-passphrase-env', '--new-passphrase-env', [CompletionResultType]::ParameterName, 'Read the new passphrase from an environment variable')
            [CompletionResult]::new('--new-key-file', '--new-key-file', [CompletionResultType]::ParameterName, 'Use this new key; may be repeated')
            [CompletionResult]::new('--new-key-env', '--new-key-env', [CompletionResultType]::ParameterName, 'Use a new key from an environment variable; may be repeated')
            [CompletionResult]::new('--new-to', '--new-to', [CompletionResultType]::ParameterName, 'Encrypt to this public key; may be repeated')
            [CompletionResult]::new('--new-to-file', '--new-to-file', [CompletionResultType]::ParameterName, 'Encrypt to the public keys in a file')
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-256 for a new file')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'The mode; ctr for a new file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory, with a unit; 256MiB for a new file')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes; 3 for a new file')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes; 4 for a new file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--hide-recipients', '--hide-recipients', [CompletionResultType]::ParameterName, 'Do not record who the recipients are')
            [CompletionResult]::new('--drop-signature', '--drop-signature', [CompletionResultType]::ParameterName, 'Let a signed file lose its signature')
            [CompletionResult]::new('--new-passphrase', '--new-passphrase', [CompletionResultType]::ParameterName, 'Ask for a new passphrase as well')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Allow fewer slots than before')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--armor', '--armor', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--no-armor', '--no-armor', [CompletionResultType]::ParameterName, 'Write binary in place of text')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Print who would gain and lose access, and change nothing')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;raw' {
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt, with no header and no authentication')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt, with no header and no authentication')
            break
        }
        'twinefish;raw;encrypt' {
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'twofish or twine; the key''s length picks the variant')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'ecb, cbc, cfb, cfb8, ofb, ctr or ctr-le')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key, in hex by default; `ps` shows it to others')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The key in a file, in hex by default')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'The key in a file, in hex by default')
            [CompletionResult]::new('--key-format', '--key-format', [CompletionResultType]::ParameterName, 'How the key is written: hex, base64, text or bytes')
            [CompletionResult]::new('--iv', '--iv', [CompletionResultType]::ParameterName, 'One block; all modes but ECB need this or --iv-prefix')
            [CompletionResult]::new('--padding', '--padding', [CompletionResultType]::ParameterName, 'For ECB and CBC; pkcs7 by default')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('--pad-key', '--pad-key', [CompletionResultType]::ParameterName, 'Fill a short Twofish key with zeros, as mcrypt does')
            [CompletionResult]::new('--iv-prefix', '--iv-prefix', [CompletionResultType]::ParameterName, 'The IV is the block before the ciphertext')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;raw;decrypt' {
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'twofish or twine; the key''s length picks the variant')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'ecb, cbc, cfb, cfb8, ofb, ctr or ctr-le')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key, in hex by default; `ps` shows it to others')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The key in a file, in hex by default')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'The key in a file, in hex by default')
            [CompletionResult]::new('--key-format', '--key-format', [CompletionResultType]::ParameterName, 'How the key is written: hex, base64, text or bytes')
            [CompletionResult]::new('--iv', '--iv', [CompletionResultType]::ParameterName, 'One block; all modes but ECB need this or --iv-prefix')
            [CompletionResult]::new('--padding', '--padding', [CompletionResultType]::ParameterName, 'For ECB and CBC; pkcs7 by default')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('--pad-key', '--pad-key', [CompletionResultType]::ParameterName, 'Fill a short Twofish key with zeros, as mcrypt does')
            [CompletionResult]::new('--iv-prefix', '--iv-prefix', [CompletionResultType]::ParameterName, 'The IV is the block before the ciphertext')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;bench' {
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-128 in the sweep')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'ecb (the sweep''s default), ctr or cbc')
            [CompletionResult]::new('--lengths', '--lengths', [CompletionResultType]::ParameterName, 'The sweep''s lengths, such as 16,1K,1M')
            [CompletionResult]::new('--methods', '--methods', [CompletionResultType]::ParameterName, 'Only these methods, such as zero,full,avx2')
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Suggest Argon2id flags for this time')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'table (the default), markdown, csv or json')
            [CompletionResult]::new('--label', '--label', [CompletionResultType]::ParameterName, 'Name this run in tables, charts and saved runs')
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Draw the sweep, keying, twine or hash')
            [CompletionResult]::new('--compare', '--compare', [CompletionResultType]::ParameterName, 'Give ratios to a saved run; may be repeated')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Show a saved run in place of measuring')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--quick', '--quick', [CompletionResultType]::ParameterName, 'Take fewer samples')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;completions' {
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Show a line for each file, and a total')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;help' {
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt FILE to FILE.twf, or stdin to stdout')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt FILE.twf to FILE, or stdin to stdout')
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a key, a key pair or a passphrase')
            [CompletionResult]::new('pack', 'pack', [CompletionResultType]::ParameterValue, 'Make a folder one compressed file, FOLDER.tar.zst.twf')
            [CompletionResult]::new('unpack', 'unpack', [CompletionResultType]::ParameterValue, 'Extract or list an archive, or some of its members')
            [CompletionResult]::new('edit', 'edit', [CompletionResultType]::ParameterValue, 'Change a file in your editor, or create one')
            [CompletionResult]::new('git', 'git', [CompletionResultType]::ParameterValue, 'Let git diff and merge encrypted files')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Authenticate every byte, and write nothing')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show a file''s header, and with a secret who has access')
            [CompletionResult]::new('grant', 'grant', [CompletionResultType]::ParameterValue, 'Give someone access to files, in place')
            [CompletionResult]::new('revoke', 'revoke', [CompletionResultType]::ParameterValue, 'Take someone''s access to files away, in place')
            [CompletionResult]::new('rekey', 'rekey', [CompletionResultType]::ParameterValue, 'Encrypt again under new secrets, in place')
            [CompletionResult]::new('raw', 'raw', [CompletionResultType]::ParameterValue, 'Textbook modes with no header and no authentication')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Measure this machine beside the published tables')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'twinefish;help;encrypt' {
            break
        }
        'twinefish;help;decrypt' {
            break
        }
        'twinefish;help;keygen' {
            break
        }
        'twinefish;help;pack' {
            break
        }
        'twinefish;help;unpack' {
            break
        }
        'twinefish;help;edit' {
            break
        }
        'twinefish;help;git' {
            [CompletionResult]::new('setup', 'setup', [CompletionResultType]::ParameterValue, 'Set this clone up for *.twf')
            [CompletionResult]::new('diff-driver', 'diff-driver', [CompletionResultType]::ParameterValue, 'For git to run: print who has access, then the plaintext')
            [CompletionResult]::new('merge-driver', 'merge-driver', [CompletionResultType]::ParameterValue, 'For git to run: merge the plaintexts of three versions')
            break
        }
        'twinefish;help;git;setup' {
            break
        }
        'twinefish;help;git;diff-driver' {
            break
        }
        'twinefish;help;git;merge-driver' {
            break
        }
        'twinefish;help;verify' {
            break
        }
        'twinefish;help;inspect' {
            break
        }
        'twinefish;help;grant' {
            break
        }
        'twinefish;help;revoke' {
            break
        }
        'twinefish;help;rekey' {
            break
        }
        'twinefish;help;raw' {
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt, with no header and no authentication')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt, with no header and no authentication')
            break
        }
        'twinefish;help;raw;encrypt' {
            break
        }
        'twinefish;help;raw;decrypt' {
            break
        }
        'twinefish;help;bench' {
            break
        }
        'twinefish;help;completions' {
            break
        }
        'twinefish;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
