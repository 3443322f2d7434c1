//! What a table says of its columns, by which a second file is matched to it.

use crate::shapes::{arranged, names, parsed, plain};
use crate::support::with;
use hidden_bits_files::{Arrangement, ParseOptions};

/// The rows of the second file must come out as they do beneath those of the first.
fn assert_matches(first: &str, second: &str, beneath: &str, options: &ParseOptions) {
    let (model, both) = (parsed(first, options).data, parsed(&format!("{first}{beneath}"), options).data);
    let rounded = |values: &[f32]| format!("{values:.5?}");
    assert_eq!(
        rounded(&parsed(second, options).data.matched_to(&model).unwrap().values()),
        rounded(&both.values()[model.values().len()..]),
        "{second}"
    );
}

#[test]
fn a_second_file_comes_out_as_it_would_beneath_the_first() {
    assert_matches("a,b\n1,0\n", "b,a\n1,0\n", "0,1\n", &plain());
    assert_matches("tea,jam\nbeer\n", "beer,jam\n", "beer,jam\n", &arranged(Arrangement::Baskets));
    for (first, rows) in [
        ("ann,tea\nann,jam\nbob,rum\n", "cy,rum\ncy,tea\n"),
        ("ann,a,1\nann,b,0\nbob,c,1\n", "cy,c,0\ncy,a,1\n"),
    ] {
        assert_matches(first, rows, rows, &arranged(Arrangement::Pairs));
    }
    let expanded = with(|o| (o.categories, o.lists) = (names(&["coat"]), names(&["eats"])));
    assert_matches(
        "coat,eats,a\nfur,figs|nuts,1\nscales,fish,0\nhair,nuts,1\n",
        "a,eats,coat\n0,fish|figs,hair\n1,NA,fur\n1,fish,\n",
        "hair,fish|figs,0\nfur,NA,1\n,fish,1\n",
        &expanded,
    );
    let first = "a,b\nStrongly agree,Neutral\nDisagree,Strongly disagree\n";
    for rows in ["Agree,Disagree\n", "Agree,Strongly agree\nDisagree,Agree\n", "agree,Agree\n"] {
        assert_matches(first, &format!("a,b\n{rows}"), rows, &plain());
    }
    assert_matches("a,b\n20,5\n60,1\n", "a,b\n30,2\n40,2\n", "30,2\n40,2\n", &with(|o| o.own_ranges = true));
    assert_matches("a,b\n0,2\n1,1\n", "a,b\n1,2\n1,1\n", "1,2\n1,1\n", &with(|o| o.yes = Some(2.0)));
}

#[test]
fn only_real_names_and_whole_questions_are_in_the_header() {
    for (file, options) in
        [("1,0\n0,1\n", plain()), ("p\n101\n011\n", plain()), ("1,0\n0,1\n", arranged(Arrangement::Columns))]
    {
        let read = parsed(file, &options);
        assert!(read.data.header().names.is_empty() && read.column_names[0] == "1", "{file}");
    }
    let (file, mut options) = ("a,coat,b\n1,fur,0\n0,hair,1\n", with(|o| o.categories = names(&["coat"])));
    let data = parsed(file, &options).data;
    let questions: Vec<_> = data.header().questions.iter().map(|q| (q.name.as_str(), q.columns())).collect();
    assert_eq!(questions, [("coat", 1..3)]);
    (options.width, options.transpose) = (Some(2), true);
    assert!(parsed(file, &options).data.header().questions.is_empty());
    options.columns = Some(names(&["a", "coat", "b"]));
    (options.width, options.arrangement) = (None, Some(Arrangement::Columns));
    assert!(parsed(file, &options).data.header().questions.is_empty());
}
