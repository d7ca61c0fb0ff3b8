//! From the words that are kept to the text that is shown.

mod marks;
pub mod seam;
pub mod transcript;
