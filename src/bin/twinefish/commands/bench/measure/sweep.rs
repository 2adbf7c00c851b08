//! The book's Table 5.3: a new key and one message, by the message's length.

use anyhow::Result;
use itertools::{Itertools, iproduct};
use twinefish::Cipher;
use twinefish_ciphers::MAX_BLOCK_LEN;
use twinefish_ciphers::mode::{cbc, ctr};

use super::meter::{Meter, timed};
use super::methods::{CipherWork, ENCRYPT, MessageBuffers, Method};
use super::timing::Measurement;
use crate::args::values::TextbookMode;
use crate::commands::bench::published;
use crate::commands::bench::records::{SweepRow, mark_winners};

/// How often a row is measured again while its parts and its whole disagree.
const RETRIES: usize = 2;

pub fn measure(meter: &mut Meter) -> Result<Vec<SweepRow>> {
    let (args, cipher) = (meter.args, meter.args.sweep_cipher());
    let (mode, transform): (_, CipherWork) = match args.mode.unwrap_or(TextbookMode::Ecb) {
        TextbookMode::Ecb => ("ecb", ENCRYPT),
        TextbookMode::Ctr => ("ctr", |cipher, output, input| ctr::apply(cipher, 0, input, output)),
        TextbookMode::Cbc => ("cbc", |cipher, message, _| {
            cbc::encrypt(cipher, &[0; MAX_BLOCK_LEN][..cipher.block_len()], message);
        }),
    };
    let lengths: Vec<_> = match &args.lengths[..] {
        [] => published::SWEEP.iter().map(|row| row.0).collect(),
        given => given.iter().copied().sorted().dedup().collect(),
    };
    let methods = meter.methods(cipher.family(), &[cipher.key_len()])?;
    let message = &MessageBuffers::new(lengths.last().copied().unwrap_or(0));

    let cases: Vec<(usize, &Method)> = iproduct!(lengths, &methods).collect();
    let mut rows = until_consistent(&cases, |cases| {
        let tasks = cases.iter().flat_map(|&(len, method)| {
            let whole = method.keyed_task(transform, message, len);
            [method.key_task(message), method.task(transform, message, len), whole]
                .map(|task| timed(method, task))
        });
        let measured = meter.time("sweep", &methods, tasks.collect())?;
        let row = |(&(len, method), parts): (&(usize, &Method), _)| SweepRow {
            cipher: cipher.name().into(),
            mode: mode.into(),
            method: method.name.into(),
            ..figures(len, parts)
        };
        Ok(cases.iter().zip(measured.as_chunks().0).map(row).collect())
    })?;

    let is_in_book = cipher == Cipher::Twofish128 && mode == "ecb";
    mark_winners(&mut rows, |len| {
        Vec::from_iter(published::sweep(len as usize).filter(|_| is_in_book))
    });
    Ok(rows)
}

fn figures(len: usize, [key, encrypt, whole]: &[Measurement; 3]) -> SweepRow {
    SweepRow {
        bytes: len as u64,
        key_cycles: key.cycles,
        encrypt_cycles: encrypt.cycles,
        cycles_per_byte: whole.cycles / len as f64,
        ns: whole.ns,
        spread: whole.spread,
        ..SweepRow::default()
    }
}

/// A row for each of `cases`. Those that disagree with themselves are measured again, then flagged.
fn until_consistent<C: Copy>(
    cases: &[C],
    mut measure: impl FnMut(&[C]) -> Result<Vec<SweepRow>>,
) -> Result<Vec<SweepRow>> {
    let mut rows = measure(cases)?;
    for _ in 0..RETRIES {
        let (doubtful, again): (Vec<_>, Vec<C>) =
            rows.iter_mut().zip(cases).filter(|(row, _)| row.parts_disagree()).unzip();
        if again.is_empty() {
            break;
        }
        doubtful.into_iter().zip(measure(&again)?).for_each(|(old, new)| *old = new);
    }
    rows.iter_mut().for_each(|row| row.inconsistent = row.parts_disagree());
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_doubtful_rows_are_measured_again_and_only_those_that_stay_so_are_flagged() {
        // Each case is how many tries it takes to come out right.
        let mut asked = Vec::new();
        let rows = until_consistent(&[1, 2, 3, 4], |cases| {
            asked.push(cases.to_vec());
            let row = |&tries: &usize| SweepRow {
                bytes: 16,
                key_cycles: 667.0,
                encrypt_cycles: 400.0,
                cycles_per_byte: if tries <= asked.len() { 66.7 } else { 8.67 },
                ..SweepRow::default()
            };
            Ok(cases.iter().map(row).collect())
        });
        let outcome =
            rows.unwrap().iter().map(|row| (row.cycles_per_byte, row.inconsistent)).collect_vec();
        assert_eq!(outcome, [(66.7, false), (66.7, false), (66.7, false), (8.67, true)]);
        assert_eq!(asked, [vec![1, 2, 3, 4], vec![2, 3, 4], vec![3, 4]]);
    }
}
