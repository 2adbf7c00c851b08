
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
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt FILE to FILE.twf, or stdin to stdout')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt FILE.twf to FILE, or stdin to stdout')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Authenticate every byte, and write nothing')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show a file''s header; needs no secret')
            [CompletionResult]::new('rekey', 'rekey', [CompletionResultType]::ParameterValue, 'Encrypt again under new secrets, in place')
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a key file or a passphrase')
            [CompletionResult]::new('raw', 'raw', [CompletionResultType]::ParameterValue, 'Textbook modes with no header and no authentication')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Measure this machine beside the published tables')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'twinefish;encrypt' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-256 for a new file')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'The mode; ctr for a new file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory; 256MiB for a new file')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes; 3 for a new file')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes; 4 for a new file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--stdout', '--stdout', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Delete each input once its output is safe')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--armor', '--armor', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;decrypt' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write, for one input; - is stdout')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('--offset', '--offset', [CompletionResultType]::ParameterName, 'Start here; negative counts from the end')
            [CompletionResult]::new('--length', '--length', [CompletionResultType]::ParameterName, 'Write at most this much')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('--stdout', '--stdout', [CompletionResultType]::ParameterName, 'Write to stdout')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Delete each input once its output is safe')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--salvage', '--salvage', [CompletionResultType]::ParameterName, 'Go on past damage, and list what is lost')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;verify' {
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;inspect' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;rekey' {
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the passphrase from a file')
            [CompletionResult]::new('--passphrase-fd', '--passphrase-fd', [CompletionResultType]::ParameterName, 'Read the passphrase from an open descriptor')
            [CompletionResult]::new('--passphrase-env', '--passphrase-env', [CompletionResultType]::ParameterName, 'Read the passphrase from an environment variable')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Use a key from `keygen`; may be repeated')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Use a key from an environment variable; may be repeated')
            [CompletionResult]::new('--new-passphrase-file', '--new-passphrase-file', [CompletionResultType]::ParameterName, 'Read the new passphrase from a file')
            [CompletionResult]::new('--new-passphrase-fd', '--new-passphrase-fd', [CompletionResultType]::ParameterName, 'Read the new passphrase from an open descriptor')
            [CompletionResult]::new('--new-passphrase-env', '--new-passphrase-env', [CompletionResultType]::ParameterName, 'Read the new passphrase from an environment variable')
            [CompletionResult]::new('--new-key-file', '--new-key-file', [CompletionResultType]::ParameterName, 'Use this new key; may be repeated')
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-256 for a new file')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'The mode; ctr for a new file')
            [CompletionResult]::new('--kdf-memory', '--kdf-memory', [CompletionResultType]::ParameterName, 'Argon2id''s memory; 256MiB for a new file')
            [CompletionResult]::new('--kdf-passes', '--kdf-passes', [CompletionResultType]::ParameterName, 'Argon2id''s passes; 3 for a new file')
            [CompletionResult]::new('--kdf-lanes', '--kdf-lanes', [CompletionResultType]::ParameterName, 'Argon2id''s lanes; 4 for a new file')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Walk directories')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Ask for a passphrase as well as using keys')
            [CompletionResult]::new('--no-kdf-limit', '--no-kdf-limit', [CompletionResultType]::ParameterName, 'Allow Argon2id costs above the readers'' limits')
            [CompletionResult]::new('--new-passphrase', '--new-passphrase', [CompletionResultType]::ParameterName, 'Ask for a new passphrase as well')
            [CompletionResult]::new('--drop-slots', '--drop-slots', [CompletionResultType]::ParameterName, 'Allow fewer slots than before')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--armor', '--armor', [CompletionResultType]::ParameterName, 'Write text, for mail and chat')
            [CompletionResult]::new('--no-armor', '--no-armor', [CompletionResultType]::ParameterName, 'Write binary in place of text')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;keygen' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; never overwritten')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; never overwritten')
            [CompletionResult]::new('--words', '--words', [CompletionResultType]::ParameterName, 'Make a passphrase of ten words (110 bits)')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;raw' {
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt, with no header and no authentication')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt, with no header and no authentication')
            break
        }
        'twinefish;raw;encrypt' {
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'twofish or twine; the key''s length picks the variant')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'ecb, cbc or ctr')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key, which other users can see with `ps`')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The key in a file, as hex or else as raw bytes')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'The key in a file, as hex or else as raw bytes')
            [CompletionResult]::new('--iv', '--iv', [CompletionResultType]::ParameterName, 'One block; needed for CBC and CTR')
            [CompletionResult]::new('--padding', '--padding', [CompletionResultType]::ParameterName, 'pkcs7 (the default), zero or none; CTR has none')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('--pad-key', '--pad-key', [CompletionResultType]::ParameterName, 'Fill a short Twofish key with zeros, as mcrypt does')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;raw;decrypt' {
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'twofish or twine; the key''s length picks the variant')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'ecb, cbc or ctr')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key, which other users can see with `ps`')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The key in a file, as hex or else as raw bytes')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'The key in a file, as hex or else as raw bytes')
            [CompletionResult]::new('--iv', '--iv', [CompletionResultType]::ParameterName, 'One block; needed for CBC and CTR')
            [CompletionResult]::new('--padding', '--padding', [CompletionResultType]::ParameterName, 'pkcs7 (the default), zero or none; CTR has none')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write; stdout by default')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('--pad-key', '--pad-key', [CompletionResultType]::ParameterName, 'Fill a short Twofish key with zeros, as mcrypt does')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing output')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;bench' {
            [CompletionResult]::new('--cipher', '--cipher', [CompletionResultType]::ParameterName, 'The cipher; twofish-128 in the sweep')
            [CompletionResult]::new('--mode', '--mode', [CompletionResultType]::ParameterName, 'ecb (the sweep''s default), ctr or cbc')
            [CompletionResult]::new('--lengths', '--lengths', [CompletionResultType]::ParameterName, 'The sweep''s lengths, such as 16,1K,1M')
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Suggest Argon2id flags for this time')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'table (the default), markdown, csv or json')
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Draw the sweep')
            [CompletionResult]::new('--compare', '--compare', [CompletionResultType]::ParameterName, 'Show a saved run too; may be repeated')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Show a saved run in place of measuring')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'The most threads to use, for Argon2id too; the cores available by default')
            [CompletionResult]::new('--kernel', '--kernel', [CompletionResultType]::ParameterName, 'The highest kernel to use; TWINEFISH_KERNEL or the CPU''s best by default')
            [CompletionResult]::new('--quick', '--quick', [CompletionResultType]::ParameterName, 'Take fewer samples')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;completions' {
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Show no progress and no warnings')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'twinefish;help' {
            [CompletionResult]::new('encrypt', 'encrypt', [CompletionResultType]::ParameterValue, 'Encrypt FILE to FILE.twf, or stdin to stdout')
            [CompletionResult]::new('decrypt', 'decrypt', [CompletionResultType]::ParameterValue, 'Decrypt FILE.twf to FILE, or stdin to stdout')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Authenticate every byte, and write nothing')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show a file''s header; needs no secret')
            [CompletionResult]::new('rekey', 'rekey', [CompletionResultType]::ParameterValue, 'Encrypt again under new secrets, in place')
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a key file or a passphrase')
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
        'twinefish;help;verify' {
            break
        }
        'twinefish;help;inspect' {
            break
        }
        'twinefish;help;rekey' {
            break
        }
        'twinefish;help;keygen' {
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
