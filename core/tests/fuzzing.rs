//! Damaged files and random calls give an error or a result, and never a panic.
//!
//! Tests are built with overflow checks, and outside the kernels every read is checked.

mod common;

use common::{TINY, cleaner, read, seeds};
use fastrand::Rng;
use sha2::{Digest, Sha256};
use unfalter::{Cleaner, Model, ModelFile, Options};

/// Give a changed file the right checksum, as someone who meant harm would.
fn seal(bytes: &mut [u8]) {
    let (body, digits) = bytes.split_at_mut(bytes.len() - 64);
    let digest: String = Sha256::digest(body).iter().map(|byte| format!("{byte:02x}")).collect();
    digits.copy_from_slice(digest.as_bytes());
}

fn try_out(bytes: &[u8]) -> Result<(), unfalter::Error> {
    let model = Model::new(&ModelFile::read(bytes, "fuzzed")?)?;
    let mut stream = Cleaner::new(&model, &Options::default())?.stream();
    stream.append(
        "so we we uh re- read it's it Zzqx, one two three four five six seven eight nine",
        false,
    )?;
    stream.update("so we went.", true).map(drop)
}

#[test]
fn a_changed_graph_is_refused_or_runs() {
    let (mut ran, mut refused) = (0, 0);
    for path in [TINY, "tests/released/files/paper.tflite"] {
        let original = read(path);
        // The tables and shapes are mostly small numbers, and so are found beside zeros.
        let places: Vec<_> =
            (0..original.len() / 4 - 32).filter(|at| original[4 * at + 2] == 0).collect();
        for seed in seeds(3000) {
            let (mut random, mut bytes) = (Rng::with_seed(seed), original.clone());
            for _ in 0..random.usize(1..6) {
                let word = &mut bytes.as_chunks_mut::<4>().0[places[random.usize(..places.len())]];
                let near = u32::from_le_bytes(*word).wrapping_add_signed(random.i32(-8..9));
                let values = [
                    0,
                    1,
                    near,
                    near,
                    random.u32(..300),
                    u32::MAX,
                    1 << 31,
                    0x7fc0_0000,
                    random.u32(..),
                ];
                *word = values[random.usize(..values.len())].to_le_bytes();
            }
            seal(&mut bytes);
            *if try_out(&bytes).is_ok() { &mut ran } else { &mut refused } += 1;
        }
    }
    assert!(ran > 100 && refused > 100, "{ran} ran and {refused} were refused");
}

#[test]
fn a_changed_description_is_refused_or_runs() {
    let original = read(TINY);
    let start = ModelFile::read(&original, TINY).unwrap().graph().len();
    let digits: Vec<_> = (start..start + 500).filter(|&at| original[at].is_ascii_digit()).collect();
    let mut refused = 0;
    for seed in seeds(2000) {
        let (mut random, mut bytes) = (Rng::with_seed(seed), original.clone());
        for _ in 0..random.usize(1..4) {
            bytes[digits[random.usize(..digits.len())]] = random.choice(*b"0123456789 -e").unwrap();
        }
        if seed % 4 == 0 {
            bytes[original.len() - random.usize(65..240)] = random.u8(..);
        }
        seal(&mut bytes);
        refused += usize::from(try_out(&bytes).is_err());
    }
    assert!(refused > 100);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let original = read(TINY);
    let cause = |bytes: &[u8]| try_out(bytes).unwrap_err().message().to_owned();
    let edited = |old: &[u8], new: &[u8]| {
        let (mut bytes, at) =
            (original.clone(), original.windows(old.len()).position(|text| text == old));
        bytes[at.unwrap()..][..new.len()].copy_from_slice(new);
        bytes
    };
    let sealed = |mut bytes: Vec<u8>| {
        seal(&mut bytes);
        cause(&bytes)
    };
    assert!(cause(b"").contains("not a TFLite model"));
    assert!(cause(b"\0\0\0\0TFL3").contains("not one of unfalter's"));
    assert!(cause(&original[..original.len() - 1]).contains("cut short"));
    assert!(cause(&edited(b"\"width\": 32", b"\"width\": 64")).contains("checksum"));
    assert!(sealed(edited(b"\"width\": 32", b"\"width\": 64")).contains("does not know"));
    assert!(sealed(edited(b"\"width\": 32", b"\"width\":  0")).contains("(width)"));
    assert!(sealed(edited(b"version\": 1", b"version\": 3")).contains("upgrade unfalter"));
}

fn some_text(random: &mut Rng) -> String {
    let pieces: Vec<_> = " | | | | |\n|\n\n|\r|\0|we |we |the |uh|Um|no wait |sorry |one |A|[UH]|%|-|--|...|.|,|?|:|\
                          '|\"|`|(|]|\u{2014}|\u{2019}|\u{301}|\u{df}|\u{130}|\u{fdfa}|\u{2028}|\u{1f600}"
        .split('|')
        .collect();
    let text: String =
        (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
    text.repeat(random.choice([1, 1, 1, 1, 5, 40]).unwrap())
}

#[test]
fn any_calls_end_where_cleaning_the_last_hypothesis_does() {
    let models = [cleaner(TINY), cleaner(common::DEFAULT)].map(|cleaner| cleaner.model().clone());
    for seed in seeds(120) {
        let mut random = Rng::with_seed(seed);
        let (keep, remove) = (vec![some_text(&mut random)], vec!["the".into(), "no wait".into()]);
        let options = Options { loops: random.bool(), keep, remove, ..Options::default() };
        let cleaner = Cleaner::new(&models[usize::from(seed % 8 == 0)], &options).unwrap();
        let (mut stream, mut text, takes) = (cleaner.stream(), String::new(), random.bool());
        for _ in 0..30 {
            if random.u8(..4) == 0 {
                let cuts = text.char_indices().rev().map(|(at, _)| at);
                text.truncate(cuts.take(random.usize(..400)).last().unwrap_or(0));
            }
            text += &some_text(&mut random);
            let result = stream.update(text.as_str(), false).unwrap();
            assert!(result.text().starts_with(&result.committed()));
            assert_eq!(result.words().count(), result.word_count());
            match random.u8(..8) {
                0 => drop(stream.flush().unwrap()),
                1 => drop(stream.append(some_text(&mut random).as_str(), false).unwrap()),
                2 | 3 if takes => drop(stream.take_committed()),
                _ => {}
            }
        }
        let (streamed, whole) = (stream.update(text.as_str(), true), cleaner.clean(text.as_str()));
        assert!(takes || streamed.unwrap().text() == whole.unwrap().text(), "seed {seed}");
    }
}
