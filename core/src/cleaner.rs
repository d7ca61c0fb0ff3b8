//! The library's entry point.

use crate::decoding::decisions::Judge;
use crate::decoding::decoder::Decoder;
use crate::decoding::reader::Reader;
use crate::model::cache::Cache;
use crate::model::policy::Policy;
use crate::prelude::*;
use crate::segment::Segment;
use crate::text::phrases::Phrases;
use crate::{Cleaned, Error, Level, Model, Speech, Stream};

/// What a cleaner removes, and when it shows a word.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What is removed.
    pub level: Level,
    /// How many words a word waits, on average, before it is shown: 0 shows each at once, and more
    /// flickers less. It never changes a final result. `None` takes the model's own.
    pub patience: Option<f64>,
    /// From 0 to 1, how sure the model must be of a slip to cut it. `None` takes the model's own.
    pub caution: Option<f64>,
    /// Words and phrases that are never removed, in any case and with any punctuation around them.
    pub keep: Vec<String>,
    /// Those that always are, unless `keep` has a word of them.
    pub remove: Vec<String>,
    /// Keep one copy of whatever a recogniser has repeated over and over.
    pub loops: bool,
}

/// A model with its options. Any number of streams and threads can share one.
#[derive(Clone)]
pub struct Cleaner {
    model: Model,
    policy: Policy,
    reader: Arc<Reader>,
    judge: Arc<Judge>,
}

impl Cleaner {
    /// A cleaner that shares the loaded model, and so costs next to nothing.
    pub fn new(model: &Model, options: &Options) -> Result<Self, Error> {
        let (keep, remove) = (Arc::new(Phrases::new(&options.keep)), Phrases::new(&options.remove));
        let description = &model.description;
        let policy = description.policy.with(
            &description.patience_curve,
            options.patience,
            options.caution,
        )?;
        if remove.longest_words > policy.window_words {
            return Err(Error::new(format!(
                "a phrase to remove has {} words; this model's window holds {}, so split it",
                remove.longest_words, policy.window_words
            )));
        }
        let reader = Reader {
            format_version: description.format_version,
            vocabulary: description.vocabulary.clone(),
            keep: keep.clone(),
            cuts_loops: options.loops,
        };
        let judge = Judge { level: options.level, caution: policy.caution, keep, remove };
        Ok(Self { model: model.clone(), policy, reader: Arc::new(reader), judge: Arc::new(judge) })
    }

    /// The loaded model, for another cleaner to share.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Clean a whole text, or a list of timed words, exactly as a stream would.
    pub fn clean<'a>(&self, text: impl Into<Speech<'a>>) -> Result<Cleaned, Error> {
        self.stream().update(text, true)
    }

    /// Start a live transcript.
    pub fn stream(&self) -> Stream {
        let decoder = Decoder::new(Cache::new(&self.model), self.policy, self.judge.clone());
        Stream::new(Segment::new(self.reader.clone(), decoder))
    }
}
