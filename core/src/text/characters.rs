//! Classes of characters as Python has them. Rust's own differ, mostly over combining marks.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup as Group, UnicodeGeneralCategory};

/// `str.isspace`
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\x1c'..='\x1f').contains(&c)
}

/// `str.split`
pub fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// `str.isalpha`
pub fn is_alpha(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { c.general_category_group() == Group::Letter }
}

/// `str.isalnum`
pub fn is_alnum(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    matches!(c.general_category_group(), Group::Letter | Group::Number)
}

/// Whether it combines with the letter before it.
pub fn is_mark(c: char) -> bool {
    !c.is_ascii() && c.general_category_group() == Group::Mark
}

/// `\d`
pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || (!c.is_ascii() && c.general_category() == GeneralCategory::DecimalNumber)
}

/// `\w`
pub fn is_word(c: char) -> bool {
    c == '_' || is_alnum(c)
}

/// `[^\W\d_]`
pub fn is_letter(c: char) -> bool {
    is_alnum(c) && !is_digit(c)
}

/// Whether a text has characters, and all of them pass.
pub fn all(text: &str, test: impl Fn(char) -> bool) -> bool {
    !text.is_empty() && text.chars().all(test)
}

fn is_capital(c: char) -> bool {
    c.is_uppercase() || is_title_case(c)
}

fn is_title_case(c: char) -> bool {
    !c.is_ascii() && c.general_category() == GeneralCategory::TitlecaseLetter
}

/// `str.islower`
pub fn is_lower(text: &str) -> bool {
    text.contains(char::is_lowercase) && !text.contains(is_capital)
}

/// `str.isupper`, of some texts as if they were joined.
pub fn are_upper<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    texts.clone().any(|text| text.contains(char::is_uppercase))
        && !texts.any(|text| text.contains(|c: char| c.is_lowercase() || is_title_case(c)))
}

/// `str.isupper`
pub fn is_upper(text: &str) -> bool {
    are_upper(core::iter::once(text))
}

/// `str.istitle`
pub fn is_title(text: &str) -> bool {
    let mut follows_cased = false;
    let in_order = text.chars().all(|c| {
        let fits = if is_capital(c) { !follows_cased } else { follows_cased || !c.is_lowercase() };
        follows_cased = is_capital(c) || c.is_lowercase();
        fits
    });
    in_order && text.contains(is_capital)
}

/// A text's first character, and the rest.
pub fn split_first(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    characters.next().map(|first| (first, characters.as_str()))
}

/// The text after an ASCII prefix, which may be in either case.
pub fn after_caseless<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
