//! The vectors that Python wrote. tests/vectors/README.md has their format.

mod common;

use std::sync::{Arc, Mutex};

use common::{DEFAULT, read, vectors};
use serde_json::{Value, json};
use unfalter::{
    Backend, Cleaned, Cleaner, Error, Inputs, Kernels, Model, ModelFile, Options, Outputs, Word,
};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn describe(result: &Cleaned) -> Value {
    let each = |letter: fn(&Word) -> char| result.words().map(letter).collect::<String>();
    let guards = result
        .words()
        .enumerate()
        .filter_map(|(at, word)| Some(format!("{at}:{}", word.guard()?.name())));
    json!({
        "text": result.text(),
        "committed": result.committed(),
        "final": result.is_final(),
        "reopened_from": result.reopened_from(),
        "labels": each(|word| word.label().map_or('w', |label| char::from(b'0' + label as u8))),
        "removed": each(|word| if word.removed() { 'x' } else { '.' }),
        "states": each(|word| char::from(word.state().name().as_bytes()[0])),
        "guards": guards.collect::<Vec<_>>().join(" "),
    })
}

/// Notes each step's inputs, and gives each part the probabilities that it is told to.
#[derive(Default)]
struct Scripted {
    sixteenths: Vec<String>,
    steps: Arc<Mutex<Vec<String>>>,
    /// One more than the place of the last part that was scored.
    place: Mutex<usize>,
}

impl Backend for Scripted {
    fn step(&self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), Error> {
        let join =
            |values: &[i32], gap| values.iter().map(i32::to_string).collect::<Vec<_>>().join(gap);
        let bits = |values: &[f32]| {
            join(&values.iter().map(|&value| value as i32).collect::<Vec<_>>(), "")
        };
        let links = &inputs.links[inputs.links.len() - inputs.links.len() / inputs.present.len()..];
        let line = [
            join(inputs.pieces, ","),
            bits(inputs.flags),
            join(links, ""),
            join(inputs.present, ""),
            bits(inputs.ended),
        ];
        self.steps.lock().unwrap().push(line.join(" "));

        // Each word's state is one more than its place, and an utterance's first follows the last.
        let (count, mut next) =
            (inputs.present.iter().sum::<i32>() as usize, self.place.lock().unwrap());
        *next = 1 + if count > 1 { *inputs.states.last().unwrap() as usize } else { *next };
        outputs.state.fill(*next as f32);
        let scores = self.sixteenths.get(*next - count..*next).unwrap_or_default().concat();
        for (label, digit) in outputs.labels.iter_mut().rev().zip(scores.chars().rev()) {
            *label = digit.to_digit(17).unwrap() as f32 / 16.0;
        }
        Ok(())
    }
}

#[test]
fn the_model_is_given_pythons_inputs() {
    let bytes = read(DEFAULT);
    let file = ModelFile::read(&bytes, DEFAULT).unwrap();
    for vector in vectors("inputs") {
        let backend = Scripted::default();
        let steps = backend.steps.clone();
        let cleaner = Cleaner::new(&Model::with_backend(&file, backend), &Options::default());
        cleaner.unwrap().clean(text(&vector["words"])).unwrap();
        assert_eq!(json!(*steps.lock().unwrap()), vector["steps"], "{}", vector["words"]);
    }
}

#[test]
fn recorded_scores_give_exactly_pythons_results() {
    let bytes = read(DEFAULT);
    let file = ModelFile::read(&bytes, DEFAULT).unwrap();
    for vector in vectors("rules") {
        let sixteenths = text(&vector["scores"]).split(' ').map(String::from).collect();
        let options = Options {
            level: text(&vector["level"]).parse().unwrap(),
            loops: vector["loops"] == true,
            keep: vec!["sorry".into(), "you know".into()],
            remove: vec!["really".into(), "to of".into()],
            ..Options::default()
        };
        let model = Model::with_backend(&file, Scripted { sixteenths, ..Scripted::default() });
        let result = describe(
            &Cleaner::new(&model, &options).unwrap().clean(text(&vector["words"])).unwrap(),
        );
        for key in ["labels", "removed", "guards", "text"] {
            assert_eq!(result[key], vector[key], "{}", vector["words"]);
        }
    }
}

/// Each call of the scripts that gives a result, with that result.
fn play(model: &Model) -> Vec<(Value, Cleaned)> {
    let (mut stream, mut played) = (None, Vec::new());
    for line in vectors("results") {
        if line["name"].is_string() {
            let keep = line["keep"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|word| text(word).into())
                .collect();
            let (level, patience) =
                (text(&line["level"]).parse().unwrap(), line["patience"].as_f64());
            let options = Options { level, patience, keep, ..Options::default() };
            stream = Some(Cleaner::new(model, &options).unwrap().stream());
            continue;
        }
        let (stream, is_final) = (stream.as_mut().unwrap(), line["final"] == true);
        let result = match text(&line["call"]) {
            "update" => stream.update(text(&line["words"]), is_final).unwrap(),
            "append" => stream.append(text(&line["words"]), is_final).unwrap(),
            "flush" => stream.flush().unwrap(),
            "take_committed" => stream.take_committed(),
            _ => {
                stream.reset();
                continue;
            }
        };
        played.push((line, result));
    }
    played
}

#[test]
fn the_engine_differs_from_litert_only_on_a_threshold() {
    let (mut labels, mut flipped) = (0, 0);
    for (call, result) in play(&common::model(DEFAULT)) {
        let (found, expected) = (describe(&result), &call["result"]);
        let listed = |key: &str| call[key].as_array().unwrap();
        let pairs = text(&found["labels"]).chars().zip(text(&expected["labels"]).chars());
        for (at, (found, expected)) in
            pairs.enumerate().filter(|(_, pair)| pair.0 != 'w' && pair.1 != 'w')
        {
            assert!(
                found == expected || listed("label_on_threshold").contains(&json!(at)),
                "{call}"
            );
            (labels, flipped) = (labels + 1, flipped + usize::from(found != expected));
        }
        if ["label", "wait", "cut"]
            .iter()
            .all(|kind| listed(&format!("{kind}_on_threshold")).is_empty())
        {
            assert_eq!(&found, expected);
        }
    }
    assert!(labels > 1000 && flipped * 500 <= labels, "{flipped} of {labels} labels differ");
}

#[test]
fn every_kernel_gives_the_scalar_ones_results() {
    // The paper's model has heads that are padded, other norms and a GELU.
    for path in [DEFAULT, "tests/released/files/paper.tflite"] {
        let bytes = read(path);
        let results = |kernels| {
            let model =
                Model::with_kernels(&ModelFile::read(&bytes, path).unwrap(), kernels).unwrap();
            let mut stream = Cleaner::new(&model, &Options::default()).unwrap().stream();
            let words = "So, um, we we need the real uh the principal reason, I mean the cost of \
                         re- rebuilding it by Monday. No wait, Friday. It's it's not a lot a lot to ask";
            words
                .split(' ')
                .map(|word| stream.append(word, false).unwrap().to_json())
                .collect::<Vec<_>>()
        };
        let expected = results(Kernels::Scalar);
        for kernels in Kernels::available().filter(|&kernels| kernels != Kernels::Scalar) {
            assert_eq!(results(kernels), expected, "{kernels:?}");
        }
    }
}
