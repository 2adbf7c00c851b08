//! RustCrypto's modes give the same bytes on our ciphers as on theirs, or as our own modes.

use eax::aead::{AeadInOut, KeyInit};
use twinefish_ciphers::cipher::consts::U16;
use twinefish_ciphers::cipher::typenum::Unsigned;
use twinefish_ciphers::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt,
    BlockModeDecrypt, BlockModeEncrypt, BlockSizeUser, InnerIvInit, KeyIvInit, StreamCipher,
};
use twinefish_ciphers::twine::Compact;
use twinefish_ciphers::twofish::keying::{Full, Minimal, OnTheFly, Partial, Zero};
use twinefish_ciphers::{BlockCipher, Kernel, Twine, Twofish, mode};

const KEY: [u8; 32] = *b"thirty-two bytes make a long key";
const IV: [u8; 16] = *b"sixteen bytes IV";

/// Lengths round one block, and round the most blocks that a mode asks for at once.
const LENS: [usize; 7] = [0, 16, 17, 2032, 2048, 2065, 5000];

fn message(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i * i / 7) as u8).collect()
}

/// A message in CTR, CBC, XTS and EAX.
fn in_four_modes<C>(len: usize) -> [Vec<u8>; 4]
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + KeyInit + Clone,
{
    let cipher = C::new_from_slice(&KEY).unwrap();
    let [mut ctr, mut cbc, mut xts, mut eax] = [len, len / 16 * 16, len.max(16), len].map(message);

    ctr::Ctr128BE::<C>::new_from_slices(&KEY, &IV).unwrap().apply_keystream(&mut ctr);

    let blocks = Array::slice_as_chunks_mut(&mut cbc).0;
    cbc::Encryptor::inner_iv_init(cipher.clone(), &IV.into()).encrypt_blocks(blocks);
    let mut back = blocks.to_vec();
    let mut decryptor = cbc::Decryptor::inner_iv_init(cipher.clone(), &IV.into());
    decryptor.decrypt_blocks_b2b(blocks, &mut back).unwrap();
    assert_eq!(Array::slice_as_flattened(&back), message(len / 16 * 16));

    let sectors = xts_mode::Xts128::new(cipher, C::new_from_slice(&IV).unwrap());
    sectors.encrypt_sector(&mut xts, IV.into());
    let mut back = xts.clone();
    sectors.decrypt_sector(&mut back, IV.into());
    assert_eq!(back, message(len.max(16)));

    let aead = eax::Eax::<C>::new_from_slice(&KEY).unwrap();
    let tag = aead.encrypt_inout_detached(&IV.into(), b"header", (&mut eax[..]).into()).unwrap();
    eax.extend(tag);
    [ctr, cbc, xts, eax]
}

#[test]
fn four_modes_agree_with_rustcryptos_twofish() {
    for len in LENS {
        let expected = in_four_modes::<twofish::Twofish>(len);
        assert_eq!(in_four_modes::<Twofish>(len), expected, "{len} bytes");
        assert_eq!(in_four_modes::<OnTheFly>(len), expected, "{len} bytes");
    }
}

#[test]
fn every_keying_option_takes_every_key_length() {
    fn encrypted<C: BlockCipherEncrypt<BlockSize = U16> + KeyInit>(len: usize) -> Option<[u8; 16]> {
        let mut block = IV.into();
        C::new_from_slice(&message(len)).ok()?.encrypt_block(&mut block);
        Some(block.into())
    }
    for len in 0..=33 {
        let ours = [
            encrypted::<Twofish>,
            encrypted::<Zero>,
            encrypted::<Minimal>,
            encrypted::<Partial>,
            encrypted::<Full>,
        ];
        assert_eq!(ours.map(|encrypted| encrypted(len)), [encrypted::<twofish::Twofish>(len); 5]);
    }
}

#[test]
fn their_modes_and_ours_agree_on_twine() {
    let (key, iv) = (&KEY[..10], &IV[..8]);
    for (kernel, len) in Kernel::variants().flat_map(|kernel| LENS.map(|len| (kernel, len))) {
        let twine = Twine::with_kernel(key, kernel).unwrap();
        let [mut ours, mut theirs, mut compact] = [len; 3].map(message);
        mode::ctr::apply(&twine, mode::ctr::counter(iv), &theirs, &mut ours);
        let core = ctr::CtrCore::inner_iv_slice_init(twine.clone(), iv).unwrap();
        ctr::Ctr64BE::from_core(core).apply_keystream(&mut theirs);
        let core = ctr::CtrCore::inner_iv_slice_init(Compact::new(key).unwrap(), iv).unwrap();
        ctr::Ctr64BE::from_core(core).apply_keystream(&mut compact);
        assert!(ours == theirs && ours == compact, "{kernel:?}, {len} bytes");

        let mut data = message(len / 8 * 8);
        mode::cbc::encrypt(&twine, iv, &mut data);
        let mut decryptor = cbc::Decryptor::inner_iv_slice_init(twine, iv).unwrap();
        decryptor.decrypt_blocks(Array::slice_as_chunks_mut(&mut data).0);
        assert_eq!(data, message(len / 8 * 8), "{kernel:?}, {len} bytes");
    }
}

/// Notes how many bytes a mode would hand over at once.
struct Ask<'a, C>(&'a mut usize, &'a C);

impl<C: BlockSizeUser> BlockSizeUser for Ask<'_, C> {
    type BlockSize = C::BlockSize;
}

impl<C: BlockCipher + BlockSizeUser> BlockCipherEncClosure for Ask<'_, C> {
    fn call<B: BlockCipherEncBackend<BlockSize = C::BlockSize>>(self, _: &B) {
        *self.0 = B::ParBlocksSize::USIZE * self.1.block_len();
    }
}

#[test]
fn modes_hand_over_whole_batches_of_every_vector_kernel() {
    fn check(cipher: &(impl BlockCipher + BlockCipherEncrypt), kernel: Kernel) {
        let mut at_once = 0;
        cipher.encrypt_with_backend(Ask(&mut at_once, cipher));
        assert!(at_once >= cipher.batch_len(), "{kernel:?}");
        assert!(kernel == Kernel::PORTABLE || at_once.is_multiple_of(cipher.batch_len()));
    }
    for kernel in Kernel::variants() {
        check(&Twofish::unkeyed(kernel), kernel);
        check(&Twine::unkeyed(kernel), kernel);
    }
}
