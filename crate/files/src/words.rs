//! The words in which people give answers, and the numbers that they stand for.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Cells that say there is no answer.
pub const NO_ANSWER: [&str; 13] = [
    ".",
    "don't know",
    "don’t know",
    "do not know",
    "not sure",
    "unknown",
    "missing",
    "refused",
    "no answer",
    "not answered",
    "not applicable",
    "prefer not to say",
    "prefer not to answer",
];

/// Whether a cell is what a program writes for a value that it lacks: Stata's .a, SAS's ._, or a spreadsheet's error in
/// any language, such as #DIV/0! or #WERT!.
pub fn is_missing_code(cell: &str) -> bool {
    match cell.as_bytes() {
        [b'.', letter] => letter.is_ascii_alphabetic() || *letter == b'_',
        [b'#', _, _, .., b'!' | b'?'] => {
            !cell.contains(char::is_lowercase) || cell.eq_ignore_ascii_case("#null!")
        }
        [b'#', b'N' | b'n' | b'I', b'/', _] => true,
        [b'#', ..] => ["#NV", "#Н/Д", "#SAKNAS", "#YOK", "#GETTING_DATA"].contains(&cell),
        [b'E', b'r', b'r', b':', b'5', _, _] => true,
        _ => ["<NA>", "NaT", "\\N", "$SYSMIS"].contains(&cell),
    }
}

/// Answers in order, from the least.
pub struct Vocabulary {
    /// Each step's synonyms, parted by bars.
    steps: &'static [&'static str],
    /// The scales in common use, the shortest first, each as the steps that it offers.
    usual: &'static [&'static [usize]],
}

/// The places of the vocabularies of t and f, and of yes and no.
pub const LETTERS: usize = 0;
pub const YES_NO: usize = 1;

pub static VOCABULARIES: [Vocabulary; 6] = [
    Vocabulary { steps: &["f", "t"], usual: &[] },
    Vocabulary {
        steps: &[
            "no|false|unchecked|not checked|nay|not selected|unselected|nein|non|nee|nej|nei|não|nie|\
             falsch|faux|falso|onwaar|falskt|falsk|usann|epätosi|fałsz|nepravda|hamis|yanliş|yanlış|ложь|хибність",
            "yes|true|checked|yea|aye|selected|ja|oui|sí|sì|si|sim|tak|\
             wahr|vrai|verdadero|vero|verdadeiro|waar|sant|sand|sann|tosi|prawda|pravda|igaz|doğru|истина|істина",
        ],
        usual: &[],
    },
    Vocabulary {
        steps: &[
            "strongly disagree|disagree strongly|completely disagree|totally disagree|definitely disagree",
            "disagree|moderately disagree|mostly disagree",
            "somewhat disagree|disagree somewhat|slightly disagree|disagree a little|tend to disagree",
            "neutral|undecided|neither|neither agree nor disagree|neither agree or disagree|neither disagree nor agree",
            "somewhat agree|agree somewhat|slightly agree|agree a little|tend to agree",
            "agree|moderately agree|mostly agree",
            "strongly agree|agree strongly|completely agree|totally agree|definitely agree",
        ],
        usual: &[
            &[1, 5],
            &[1, 3, 5],
            &[0, 1, 5, 6],
            &[0, 2, 4, 6],
            &[0, 1, 3, 5, 6],
            &[0, 2, 3, 4, 6],
            &[0, 1, 2, 4, 5, 6],
            &[0, 1, 2, 3, 4, 5, 6],
        ],
    },
    Vocabulary {
        steps: &[
            "never|none of the time",
            "almost never|very rarely|hardly ever",
            "rarely|seldom|a little of the time",
            "occasionally",
            "sometimes|some of the time",
            "about half the time",
            "often|frequently|fairly often",
            "very often|very frequently|usually|most of the time",
            "almost always|nearly always",
            "always|all of the time|all the time",
        ],
        usual: &[&[0, 4, 9], &[0, 2, 4, 6], &[0, 4, 6, 9], &[0, 4, 7, 9], &[0, 2, 4, 6, 9], &[0, 2, 4, 6, 7]],
    },
    Vocabulary {
        steps: &["not at all", "several days", "more than half the days", "nearly every day"],
        usual: &[&[0, 1, 2, 3]],
    },
    // In a vote these are neither yes nor no.
    Vocabulary { steps: &["absent", "present"], usual: &[] },
];

/// The vocabulary that has a word, and its step there, whatever the word's case and spacing.
pub fn step_of(word: &str) -> Option<(usize, usize)> {
    static STEPS: LazyLock<BTreeMap<&str, (usize, usize)>> = LazyLock::new(|| {
        let mut steps = BTreeMap::new();
        for (index, vocabulary) in VOCABULARIES.iter().enumerate() {
            for (step, synonyms) in vocabulary.steps.iter().enumerate() {
                steps.extend(synonyms.split('|').map(|synonym| (synonym, (index, step))));
            }
        }
        steps
    });
    STEPS.get(&*word.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()).copied()
}

pub fn step_in(vocabulary: usize, word: &str) -> Option<usize> {
    step_of(word).filter(|&(found, _)| found == vocabulary).map(|(_, step)| step)
}

impl Vocabulary {
    /// The shortest usual scale that has all the steps seen, or else those steps alone, in order.
    pub fn scale(&self, seen: &[usize]) -> Vec<usize> {
        let covers = |scale: &&&[usize]| seen.iter().all(|step| scale.contains(step));
        self.usual.iter().find(covers).map_or(seen, |scale| scale).to_vec()
    }

    /// Whether its words take their cells from a scale, and are not simply bits.
    pub fn is_rating(&self) -> bool {
        !self.usual.is_empty()
    }

    pub fn name(&self, step: usize) -> &'static str {
        self.steps[step].split('|').next().unwrap_or_default()
    }
}

/// The number before the sign in "45%" or "4,5 %".
pub fn percentage(cell: &str) -> Option<f64> {
    cell.strip_suffix('%')?
        .trim_end()
        .replacen(',', ".", 1)
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Whether some text is a percentage or a step of some scale.
pub fn is_answer(text: &str) -> bool {
    percentage(text).is_some() || step_of(text).is_some()
}

/// The bit that a word such as "Checked" or "absent" stands for.
pub fn bit_of(word: &str) -> Option<bool> {
    let (vocabulary, step) = step_of(word)?;
    (vocabulary != LETTERS && !VOCABULARIES[vocabulary].is_rating()).then_some(step == 1)
}

/// The items of a list such as "tea, figs" or "['tea', 'figs']". A separator within round brackets is part of its item.
pub fn items(cell: &str, separator: char) -> impl Iterator<Item = &str> {
    let within = |(open, close): (char, char)| cell.strip_prefix(open)?.strip_suffix(close);
    let printed = [('[', ']'), ('{', '}')].into_iter().find_map(within);
    let quotes: &[char] = if printed.is_some() { &['\'', '"'] } else { &[] };
    let is_balanced = cell.matches('(').count() == cell.matches(')').count();
    let mut depth = 0;
    let parts = move |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == '\n' || (letter == separator && (depth <= 0 || !is_balanced))
    };
    printed
        .unwrap_or(cell)
        .split(parts)
        .map(move |item| item.trim().trim_matches(quotes))
        .filter(|item| !item.is_empty())
}

/// A name in lower case with its letters and digits alone, so that "Start Date" and "start_date" are one.
pub fn bare(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a number is one that codebooks use for a missing answer: −9, 99, 998 and their like.
pub fn is_usual_code(number: f64) -> bool {
    let digits = number.abs().to_string();
    let (run, last) = digits.split_at(digits.len() - 1);
    let is_run =
        digits.bytes().all(|digit| digit == digits.as_bytes()[0]) || run.bytes().all(|digit| digit == b'9');
    is_run && (("6"..="9").contains(&last) || (number < 0.0 && run.is_empty()))
}
