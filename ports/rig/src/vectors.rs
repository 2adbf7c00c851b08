//! What every port must get right: the published vectors, and seeded random ones.

use anyhow::{Result, ensure};
use twinefish_ciphers::{BlockCipher, twine, twofish};

const SEED: u64 = 1;

/// A cipher and its key length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cipher {
    Twine80,
    Twine128,
    Twofish128,
    Twofish192,
    Twofish256,
}

impl Cipher {
    /// The name that `--cipher` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Twine80 => "twine-80",
            Self::Twine128 => "twine-128",
            Self::Twofish128 => "twofish-128",
            Self::Twofish192 => "twofish-192",
            Self::Twofish256 => "twofish-256",
        }
    }

    pub fn key_len(self) -> usize {
        match self {
            Self::Twine80 => 10,
            Self::Twine128 | Self::Twofish128 => 16,
            Self::Twofish192 => 24,
            Self::Twofish256 => 32,
        }
    }

    pub fn block_len(self) -> usize {
        match self {
            Self::Twine80 | Self::Twine128 => 8,
            Self::Twofish128 | Self::Twofish192 | Self::Twofish256 => 16,
        }
    }

    fn reference(self) -> Box<dyn BlockCipher> {
        match self {
            Self::Twine80 | Self::Twine128 => Box::<twine::Reference>::default(),
            Self::Twofish128 | Self::Twofish192 | Self::Twofish256 => {
                Box::<twofish::Reference>::default()
            }
        }
    }

    /// Key, plaintext and ciphertext, from the TWINE paper and the Twofish team's `ecb_tbl.txt`.
    fn published(self) -> &'static [&'static str] {
        match self {
            Self::Twine80 => &["00112233445566778899 0123456789ABCDEF 7C1F0F80B1DF9C28"],
            Self::Twine128 => {
                &["00112233445566778899AABBCCDDEEFF 0123456789ABCDEF 979FF9B379B5A9B8"]
            }
            Self::Twofish128 => &[
                "00000000000000000000000000000000 00000000000000000000000000000000 9F589F5CF6122C32B6BFEC2F2AE8C35A",
                "00000000000000000000000000000000 9F589F5CF6122C32B6BFEC2F2AE8C35A D491DB16E7B1C39E86CB086B789F5419",
                "9F589F5CF6122C32B6BFEC2F2AE8C35A D491DB16E7B1C39E86CB086B789F5419 019F9809DE1711858FAAC3A3BA20FBC3",
                "BCA724A54533C6987E14AA827952F921 6B459286F3FFD28D49F15B1581B08E42 5D9D4EEFFA9151575524F115815A12E0",
            ],
            Self::Twofish192 => &[
                "000000000000000000000000000000000000000000000000 00000000000000000000000000000000 EFA71F788965BD4453F860178FC19101",
                "FB66522C332FCC4C042ABE32FA9E902FDEA4F3DA75EC7A8E F0AB73301125FA21EF70BE5385FB76B6 E75449212BEEF9F4A390BD860A640941",
            ],
            Self::Twofish256 => &[
                "0000000000000000000000000000000000000000000000000000000000000000 00000000000000000000000000000000 57FF739D4DC92C1BD7FC01700CC8216F",
                "248A7F3528B168ACFDD1386E3F51E30C2E2158BC3E5FC714C1EEECA0EA696D48 431058F4DBC7F734DA4F02F04CC4F459 37FE26FF1CF66175F5DDF4C33B97A205",
            ],
        }
    }
}

/// A block before and after encryption.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector {
    pub key: Vec<u8>,
    pub plaintext: Vec<u8>,
    pub ciphertext: Vec<u8>,
}

impl Vector {
    /// Fails unless a port's encryption of the plaintext, `output`, is right.
    pub fn check_encrypted(&self, output: &[u8]) -> Result<()> {
        self.check("encrypting", &self.plaintext, &self.ciphertext, output)
    }

    /// Fails unless a port's decryption of the ciphertext, `output`, is right.
    pub fn check_decrypted(&self, output: &[u8]) -> Result<()> {
        self.check("decrypting", &self.ciphertext, &self.plaintext, output)
    }

    fn check(&self, doing: &str, input: &[u8], expected: &[u8], output: &[u8]) -> Result<()> {
        let [key, input, expected, output] = [&self.key, input, expected, output].map(hex::encode);
        ensure!(output == expected, "{doing} {input} under {key} gave {output}, not {expected}");
        Ok(())
    }

    /// Takes the key and then the plaintext from `next_byte`.
    fn from_reference(cipher: Cipher, mut next_byte: impl FnMut() -> u8) -> Self {
        let mut take = |len| (0..len).map(|_| next_byte()).collect::<Vec<_>>();
        let (key, plaintext) = (take(cipher.key_len()), take(cipher.block_len()));
        let mut reference = cipher.reference();
        reference.set_key(&key).expect("the length is the cipher's own");
        let mut ciphertext = plaintext.clone();
        reference.encrypt(&mut ciphertext);
        Self { key, plaintext, ciphertext }
    }

    fn parse(line: &str) -> Self {
        let mut words = line.split(' ').map(|word| hex::decode(word).expect("it is hex"));
        let mut next = || words.next().expect("it has three words");
        Self { key: next(), plaintext: next(), ciphertext: next() }
    }
}

/// The published vectors of `cipher`, then one of all zeros and one of all ones, then
/// `random_count` seeded random ones. The Rust reference encrypts all but the published.
pub fn vectors(cipher: Cipher, random_count: usize) -> Vec<Vector> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let published = cipher.published().iter().copied().map(Vector::parse);
    let extreme = [0x00, 0xFF].map(|byte| Vector::from_reference(cipher, || byte));
    let random = (0..random_count).map(|_| Vector::from_reference(cipher, || random.u8(..)));
    published.chain(extreme).chain(random).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_gives_the_published_vectors() {
        use Cipher::*;
        for cipher in [Twine80, Twine128, Twofish128, Twofish192, Twofish256] {
            for published in cipher.published().iter().copied().map(Vector::parse) {
                let mut bytes = published.key.iter().chain(&published.plaintext).copied();
                assert_eq!(Vector::from_reference(cipher, || bytes.next().unwrap()), published);
            }
        }
    }

    #[test]
    fn a_wrong_block_is_refused() {
        let vector = &vectors(Cipher::Twine80, 0)[0];
        assert!(vector.check_encrypted(&vector.plaintext).is_err());
        assert!(vector.check_decrypted(&vector.ciphertext).is_err());
    }
}
