//! What a column's name says of it.

use crate::words::bare;

/// Names of ids that could also name an answer, so they count only above distinct numbers.
const INDIVIDUALS: [&str; 24] = [
    "index",
    "idx",
    "row",
    "rownames",
    "rownumber",
    "no",
    "nr",
    "num",
    "number",
    "case",
    "record",
    "key",
    "seqn",
    "obs",
    "subject",
    "participant",
    "respondent",
    "person",
    "patient",
    "student",
    "sample",
    "user",
    "transaction",
    "tid",
];
const BASKETS: [&str; 7] = ["transaction", "tid", "order", "invoice", "basket", "receipt", "bill"];
const CUSTOMERS: [&str; 4] = ["customer", "member", "reader", "node"];
const ITEMS: [&str; 10] =
    ["item", "product", "article", "movie", "film", "book", "song", "tag", "gene", "friend"];
const TIMINGS: [&str; 10] =
    ["duration", "timestamp", "elapsed", "seconds", "time", "date", "click", "submit", "rt", "latency"];

const REMARKS: [&str; 9] =
    ["name", "firstname", "lastname", "surname", "email", "emailaddress", "note", "comment", "remark"];
const LABELS: [&str; 4] = ["label", "class", "target", "outcome"];
const COUNTS: [&str; 14] = [
    "count",
    "cnt",
    "freq",
    "frequency",
    "frequencies",
    "n",
    "nobs",
    "cases",
    "fweight",
    "anzahl",
    "häufigkeit",
    "effectif",
    "frecuencia",
    "occurrence",
];
const WEIGHTS: [&str; 10] = [
    "weight",
    "weighting",
    "wgt",
    "wght",
    "gewicht",
    "gewichtung",
    "poids",
    "peso",
    "ponderation",
    "ponderador",
];

/// A name's words in lower case, whether spaces, marks or capitals part them.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

/// Whether a name is one of some nouns, perhaps with an ending such as "s", "id" or "name".
fn is_one_of(nouns: &[&str], name: &str) -> bool {
    let name = bare(name);
    let is_ending = |end| matches!(end, "" | "s" | "id" | "no" | "number" | "name" | "description" | "title");
    nouns.iter().any(|noun| name.strip_prefix(noun).is_some_and(is_ending))
}

/// Whether a name is "id", or ends in it as a word of its own.
pub fn is_id_name(name: &str) -> bool {
    let Some((stem, end)) = name.split_at_checked(name.len().saturating_sub(2)) else { return false };
    let parted = !stem.ends_with(char::is_alphabetic) || (end != "id" && stem.ends_with(char::is_lowercase));
    (end.eq_ignore_ascii_case("id") && parted) || name == "#" || name.starts_with("Unnamed: 0")
}

pub fn names_individuals(name: &str) -> bool {
    let name = bare(name);
    INDIVIDUALS.iter().any(|word| matches!(name.strip_prefix(word), Some("" | "id")))
}

pub fn names_items(name: &str) -> bool {
    is_one_of(&ITEMS, name)
}

/// Whether a name could head a column of whoever holds the items, and how surely: a receipt before its customer.
pub fn names_holders(name: &str) -> Option<u8> {
    let is_someone = is_one_of(&CUSTOMERS, name) || names_individuals(name) || is_id_name(name);
    if is_one_of(&BASKETS, name) { Some(2) } else { (is_someone && !names_items(name)).then_some(1) }
}

pub fn names_timing(name: &str) -> bool {
    let words = words(name);
    words.len() <= 5
        && (words.iter().any(|word| TIMINGS.contains(&word.as_str())) || bare(name).ends_with("elapse"))
}

/// Whether a name heads text about a row, such as a person's name or a comment.
pub fn names_remarks(name: &str) -> bool {
    is_one_of(&REMARKS, name)
}

/// Whether a name heads what a model would be asked to predict.
pub fn names_label(name: &str) -> bool {
    is_one_of(&LABELS, name)
}

/// Whether a name could head counts of rows, and if so whether it surely does.
pub fn names_counts(name: &str) -> Option<bool> {
    let (words, is_exact) = (words(name), is_one_of(&COUNTS, name) && !names_individuals(name));
    let has_word =
        words.len() <= 3 && words.iter().any(|word| is_one_of(&COUNTS, word) && !names_individuals(word));
    (is_exact || has_word).then_some(is_exact && bare(name).len() > 2)
}

/// The same for weights. Surveys have names such as "pweight", "PERWT" and "WTMEC2YR".
pub fn names_weights(name: &str) -> Option<bool> {
    let is_like = |word: &String| {
        WEIGHTS
            .iter()
            .chain(&["wt"])
            .any(|stem| word.starts_with(stem) || word.trim_end_matches('s').ends_with(stem))
            || ["w", "pw", "ipw", "iptw"].contains(&word.as_str())
    };
    let words = words(name);
    (words.len() <= 4 && words.iter().any(is_like)).then(|| is_one_of(&WEIGHTS, name))
}
