//! `speed MODEL [KERNELS] COUNT <words.txt`: stream that many words, and print the median time.
//!
//! It is what a profiler runs, and what `make arm` counts the instructions of.

use std::hint::black_box;
use std::time::Instant;

use unfalter::{Cleaner, Kernels, Model, ModelFile, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, path, names @ .., count] = &arguments[..] else {
        return Err("give a model and a count of words".into());
    };
    let (bytes, text) = (std::fs::read(path)?, std::io::read_to_string(std::io::stdin())?);
    let is_named = |kernels: &Kernels| names.iter().all(|name| name == kernels.name());
    for kernels in Kernels::available().filter(is_named) {
        let model = Model::with_kernels(&ModelFile::read(&bytes, path)?, kernels)?;
        let (mut stream, mut times) = (Cleaner::new(&model, &Options::default())?.stream(), vec![]);
        for word in text.split_whitespace().cycle().take(count.parse()?) {
            let start = Instant::now();
            black_box(stream.append(word, false)?.text());
            times.push(start.elapsed());
        }
        times.sort();
        println!(
            "{}: {:.1?} a word",
            kernels.name(),
            times.get(times.len() / 2).ok_or("no words")?
        );
    }
    Ok(())
}
