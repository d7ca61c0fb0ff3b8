//! What Python's vectors cannot show: threads, memory, and a backend that fails.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use common::{DEFAULT, TINY, cleaner, read};
use unfalter::{Backend, Cleaner, Error, Inputs, Model, ModelFile, Options, Outputs, TimedWord};

const HEARD: &str = "i think the real uh the principal reason is is cost";

thread_local!(static HELD_BYTES: Cell<isize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it only counts what the system's allocator does.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD_BYTES.set(HELD_BYTES.get() + layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD_BYTES.set(HELD_BYTES.get() - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn threads_share_a_cleaner() {
    let (cleaner, text) = (cleaner(DEFAULT), [HEARD; 4].join(" "));
    let alone = cleaner.clean(text.as_str()).unwrap().to_json();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(cleaner.clean(text.as_str()).unwrap().to_json(), alone));
        }
    });
}

#[test]
fn a_model_and_a_stream_take_under_8_mb() {
    let before = HELD_BYTES.get();
    let mut stream = cleaner(DEFAULT).stream();
    stream.append([HEARD; 20].join(" ").as_str(), false).unwrap();
    let held = HELD_BYTES.get() - before;
    println!("A model and a stream hold {held} bytes.");
    assert!((3_000_000..8_000_000).contains(&held), "{held} bytes");
}

#[test]
fn a_stream_that_is_taken_from_stops_growing() {
    let mut stream = cleaner(TINY).stream();
    let [early, late] = [100, 400].map(|count| {
        for _ in 0..count {
            stream.append(HEARD, false).unwrap();
            stream.take_committed();
        }
        HELD_BYTES.get()
    });
    assert!(late <= early, "{early} bytes, and then {late}");
}

#[test]
fn a_time_that_is_not_finite_is_refused_and_loses_nothing() {
    let mut stream = cleaner(DEFAULT).stream();
    stream.append("we", false).unwrap();
    let word = TimedWord { text: "left", start: Some(f64::INFINITY), end: None };
    assert!(stream.update(&[word][..], false).unwrap_err().message().contains("give seconds"));
    assert_eq!(stream.append("stayed", true).unwrap().text(), "we stayed");
}

/// Calls every word a filler, but fails on its first run.
struct FailsOnce(AtomicUsize);

impl Backend for FailsOnce {
    fn step(&self, _: &Inputs, outputs: &mut Outputs) -> Result<(), Error> {
        outputs.labels.as_chunks_mut().0.fill([0.0, 0.0, 0.0, 1.0, 0.0]);
        match self.0.fetch_add(1, Ordering::Relaxed) {
            0 => Err(Error::new("the delegate has gone")),
            _ => Ok(()),
        }
    }
}

#[test]
fn a_backends_error_reaches_the_caller_and_the_stream_goes_on() {
    let bytes = read(DEFAULT);
    let model =
        Model::with_backend(&ModelFile::read(&bytes, DEFAULT).unwrap(), FailsOnce(0.into()));
    let mut stream = Cleaner::new(&model, &Options::default()).unwrap().stream();
    assert_eq!(stream.append("uh.\n\num", false).unwrap_err().message(), "the delegate has gone");
    // The first utterance ended while nothing could be scored, so it stays.
    assert_eq!(stream.append("uh", true).unwrap().text(), "uh.");
}
