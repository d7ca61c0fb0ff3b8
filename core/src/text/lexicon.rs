//! The word lists, which are the Python runtime's own file.

use hashbrown::HashMap;
use once_cell::race::OnceBox;

use crate::prelude::*;

const TEXT: &str = include_str!("../../../runtime/unfalter/text/lexicon.txt");

/// A list that some rule reads.
#[derive(Clone, Copy)]
pub enum List {
    Hesitations,
    Numbers,
    NumberJoiners,
    Answers,
    BeforeUnits,
    AddressWords,
    LeadOn,
    Introductory,
    ClauseOpeners,
    Greetings,
    Continuations,
    AlwaysCapitalised,
    StandIns,
    Prefixes,
    SaidTwice,
    English,
    Shared,
    OtherLanguages,
}

impl List {
    fn named(heading: &str) -> Option<Self> {
        Some(match heading {
            "[hesitations]" => Self::Hesitations,
            "[numbers]" => Self::Numbers,
            "[number_joiners]" => Self::NumberJoiners,
            "[answers]" => Self::Answers,
            "[before_units]" => Self::BeforeUnits,
            "[address_words]" => Self::AddressWords,
            "[lead_on]" => Self::LeadOn,
            "[introductory]" => Self::Introductory,
            "[clause_openers]" => Self::ClauseOpeners,
            "[greetings]" => Self::Greetings,
            "[continuations]" => Self::Continuations,
            "[always_capitalised]" => Self::AlwaysCapitalised,
            "[stand_ins]" => Self::StandIns,
            "[prefixes]" => Self::Prefixes,
            "[said_twice]" => Self::SaidTwice,
            "[english]" => Self::English,
            "[shared]" => Self::Shared,
            "[other_languages]" | "[short_lines]" => Self::OtherLanguages,
            _ => return None,
        })
    }

    pub fn has(self, key: &str) -> bool {
        Lists::of(key).contains(self)
    }
}

/// The lists that one word is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lists(u32);

impl Lists {
    pub fn of(key: &str) -> Self {
        static WORDS: OnceBox<HashMap<&str, Lists>> = OnceBox::new();
        WORDS.get_or_init(|| Box::new(parsed())).get(key).copied().unwrap_or_default()
    }

    pub fn contains(self, list: List) -> bool {
        self.0 & 1 << list as u32 != 0
    }
}

fn parsed() -> HashMap<&'static str, Lists> {
    let (mut words, mut list) = (HashMap::<&str, Lists>::new(), None);
    let lines = TEXT.lines().filter_map(|line| line.split('#').next());
    for word in lines.flat_map(str::split_whitespace) {
        if word.starts_with('[') {
            list = List::named(word);
        } else if let Some(list) = list {
            words.entry(word).or_default().0 |= 1 << list as u32;
        }
    }
    words
}
