//! Yes/no data in the shapes that people keep it in.

use crate::support::with;
use hidden_bits_files::{Advice, Arrangement, FileDescription, Marks, ParseOptions, Parsed, Surveyor, parse};

pub fn plain() -> ParseOptions {
    ParseOptions::default()
}

pub fn arranged(layout: Arrangement) -> ParseOptions {
    with(|options| options.arrangement = Some(layout))
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

pub fn parsed(file: &str, options: &ParseOptions) -> Parsed {
    parse(file.as_bytes(), options).unwrap_or_else(|error| panic!("{file}: {error}"))
}

/// The table as "1 0 / 0 ?", or the refusal.
pub fn table(file: &str, options: &ParseOptions) -> String {
    let cell = |cell: &f32| if cell.is_nan() { "?".into() } else { cell.to_string() };
    let row = |row: &[f32]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
    parse(file.as_bytes(), options).map_or_else(
        |error| error.to_string(),
        |Parsed { data, .. }| data.values().chunks(data.columns()).map(row).collect::<Vec<_>>().join(" / "),
    )
}

pub fn summary(file: &str, options: &ParseOptions) -> FileDescription {
    let mut surveyor = Surveyor::default();
    surveyor.push(file.as_bytes()).unwrap();
    surveyor.finish().unwrap().describe(options).unwrap()
}

fn advice(file: &str) -> Vec<Advice> {
    summary(file, &plain()).advice
}

pub fn annotated(file: &str, options: &ParseOptions) -> Vec<String> {
    parsed(file, options).annotations.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn numbers_that_name_rows_are_annotations() {
    for file in [
        "id,a,b\n1,1,0\n2,0,1\n3,1,1\n",
        "a,PatientID,b\n1,4477,0\n0,-5,1\n1,12,1\n",
        "a,b,household_id\n1,0,7\n0,1,7\n1,1,9\n",
        "Nummer,a,b\n10,1,0\n20,0,1\n35,1,1\n",
        "Subject,a,b\n3,1,0\n1,0,1\n2,1,1\n",
        "1,1,0\n2,0,1\n3,1,1\n",
        ",0,1\n0,1,0\n1,0,1\n2,1,1\n",
        "Unnamed: 0,a,b\n0,1,0\n1,0,1\n2,1,1\n",
        "a,b,Duration (s)\n1,0,41\n0,1,41\n1,1,9.5\n",
    ] {
        assert_eq!(
            (table(file, &plain()), annotated(file, &plain()).len()),
            ("1 0 / 0 1 / 1 1".into(), 1),
            "{file}"
        );
    }
    assert_eq!(table(",a\n0,1\n1,0\n", &plain()), "1 / 0");
    assert_eq!(table("id,a\n1,5\n2,1\n3,3\n", &with(|o| o.range = Some((1.0, 5.0)))), "1 / 0 / 0.5");
}

#[test]
fn answers_are_not_taken_for_ids() {
    assert_eq!(table("case,valid,paid\n0,0,1\n1,1,0\n", &plain()), "0 0 1 / 1 1 0");
    assert_eq!(
        table("a,b\n1,5\n2,1\n3,3\n", &with(|o| o.range = Some((1.0, 5.0)))),
        "0 1 / 0.25 0 / 0.5 0.5"
    );
    assert!(table("age,b\n30,1\n22,0\n41,0\n", &plain()).starts_with("Line 2, column \"age\""));
    let chosen = with(|o| (o.columns, o.own_ranges) = (Some(names(&["id"])), true));
    assert_eq!(table("id,a\n1,5\n2,1\n3,3\n", &chosen), "0 / 0.5 / 1");
}

#[test]
fn pairs_of_words_are_bits() {
    for pair in [
        "T F",
        "t f",
        "Checked Unchecked",
        "present ABSENT",
        "WAHR FALSCH",
        "VRAI FAUX",
        "VERDADERO FALSO",
        "VERO FALSO",
        "VERDADEIRO FALSO",
        "WAAR ONWAAR",
        "SANT FALSKT",
        "PRAWDA FAŁSZ",
        "ИСТИНА ЛОЖЬ",
        "Sí No",
        "100% 0%",
        "100,0% 0%",
    ] {
        let (yes, no) = pair.split_once(' ').unwrap();
        let rows = format!("{yes};{no}\n{yes};.\n{yes};{no}\n{yes};{yes}\n");
        for file in [format!("a;b\n{rows}"), rows] {
            assert_eq!(table(&file, &plain()), "1 0 / 1 ? / 1 0 / 1 1", "{file}");
        }
    }
    assert_eq!(annotated("sex,a\nF,1\nF,0\n", &plain()), ["sex"]);
    assert_eq!(annotated("sex,note,a\nF,.,T\nM,.,F\n", &plain()), ["sex", "note"]);
    assert_eq!(table("id,missing\nann,1\nbob,Don't know\n", &plain()), "1 / ?");
    assert!(
        table(&format!("a\n{}X\n", "T\nF\n".repeat(10)), &plain())
            .starts_with("Line 22, column \"a\" holds \"X\"")
    );
}

#[test]
fn percentages_are_fractions() {
    let file = "a,b\n25%,0\n50 %,75%\n";
    assert_eq!(table(file, &plain()), "0.25 0 / 0.5 0.75");
    for threshold in [0.5, 50.0] {
        assert_eq!(table(file, &with(|o| o.threshold = Some(threshold))), "0 0 / 0 1");
    }
    assert!(table("a\n20%\n120%\n", &plain()).contains("between 0 and 100"));
}

#[test]
fn scales_in_words_are_evenly_spaced_over_the_whole_file() {
    for (file, wanted) in [
        ("a,b\nAgree,Strongly  disagree\nNeither agree nor disagree,agree\n", "0.75 0 / 0.5 0.75"),
        ("a\nSomewhat agree\nStrongly agree\nNeutral\nPrefer not to say\n", "0.75 / 1 / 0.5 / ?"),
        ("a\nAgree\nDisagree\n", "1 / 0"),
        ("a\nStrongly agree\nDisagree\n", "1 / 0.33333334"),
        ("a\nSomewhat disagree\nNeutral\nAgree\n", "0.33333334 / 0.5 / 0.8333333"),
        ("a,b\nRarely,Always\nOften,Never\n", "0.25 1 / 0.75 0"),
        ("a,b\nRarely,Agree\nVery often,Disagree\n", "0.25 1 / 1 0"),
    ] {
        assert_eq!(table(file, &plain()), wanted, "{file}");
    }
    assert!(
        table("a,b\nAgree,1\nAgre,0\nNeutral,1\nAgree,1\n", &plain()).starts_with("Line 3, column \"a\"")
    );
    let file = "a,b\nRarely,5\nOften,1\nAlways,3\n";
    assert_eq!(summary(file, &plain()).scales, [["never", "rarely", "sometimes", "often", "always"]]);
    assert_eq!(table(file, &with(|o| o.range = Some((1.0, 5.0)))), "0.25 1 / 0.75 0 / 1 0.5");
    assert_eq!(table(file, &with(|o| o.threshold = Some(0.5))), "0 1 / 1 1 / 1 1");
}

#[test]
fn strings_of_bits_give_a_column_for_each_bit() {
    for file in
        ["110\n0?1\n", "name,pattern\nann,110\nbob,0?1\n", "ann 110\nbob 0?1\n", "id,bits\n5,110\n9,0?1\n"]
    {
        assert_eq!(table(file, &plain()), "1 1 0 / 0 ? 1", "{file}");
    }
    let long = format!("1{0}\n0{0}\n0{0}\n", "0".repeat(783));
    let data = parsed(&long, &plain()).data;
    assert_eq!((data.rows(), data.columns(), data.values().iter().sum::<f32>()), (3, 784, 1.0));
    assert_eq!(parsed("x,y\n10,01\n11,10\n", &plain()).column_names, ["x: 1", "x: 2", "y: 1", "y: 2"]);
    assert!(table("10000000\n1000000\n", &plain()).contains("leading zeros"));
    assert_eq!(table("a\n10\n11\n", &with(|o| o.threshold = Some(10.0))), "0 / 1");
}

const QUESTIONS: &str = "StartDate,Progress,Finished,Duration (in seconds),Q1,Q2,Q3_First Click\n\
    Start Date,Progress,Finished,Duration (in seconds),Do you swim?,Do you row?,Timing - First Click\n";

#[test]
fn a_survey_export_gives_its_questions_as_names_and_its_timings_as_annotations() {
    let ids = ["\"{\"\"ImportId\"\":\"\"x\"\"}\""; 7].join(",");
    let rows = "2026-01-05,100,True,61,Yes,No,0.5\n2026-01-06,100,True,8,No,No,0.9\n";
    for file in [format!("{QUESTIONS}{rows}"), format!("{QUESTIONS}{ids}\n{rows}")] {
        for options in
            [plain(), with(|o| o.marks = Some(Marks::All(true))), with(|o| o.threshold = Some(3.0))]
        {
            assert_eq!(table(&file, &options), "1 0 / 0 0");
        }
        assert_eq!(parsed(&file, &plain()).column_names, ["Do you swim?", "Do you row?"]);
        assert_eq!(annotated(&file, &plain()).len(), 5);
        assert_eq!(table(&file, &with(|o| o.columns = Some(names(&["Q2", "Do you swim?"])))), "0 1 / 0 0");
    }
    assert_eq!(parsed("Q1,Q2\nSwims,Rows\n1,0\n0,0\n", &plain()).column_names, ["Swims", "Rows"]);
}

#[test]
fn a_question_above_its_choices_gives_a_bit_for_each() {
    let file = "RespondentID,Do you swim?,Where?,,\n,Response,Sea,Lake,Pool\n\
        901,Yes,Sea,,Pool\n902,No,,,\n903,Yes,,Lake,Pool\n";
    assert_eq!(table(file, &plain()), "1 1 0 1 / 0 0 0 0 / 1 0 1 1");
    assert_eq!(
        parsed(file, &plain()).column_names,
        ["Do you swim?", "Where? Sea", "Where? Lake", "Where? Pool"]
    );
}

#[test]
fn baskets_are_named_and_then_read_in_order_of_first_mention() {
    for file in [
        "brown rice,figs\nfigs\ngreen tea,brown rice\ngreen tea\n",
        "brown rice,figs\nfigs,\ngreen tea,brown rice\ngreen tea,\n",
        "# made by hand\n39 48\n48\n7 39\n7\n",
        "Item(s),Item 1,Item 2\n2,rice,figs\n1,figs,\n2,tea,rice\n1,tea,\n",
        "TID;items\nT1;rice;figs\nT2;figs\nT3;tea;rice;tea\nT4;tea\n",
        "#ai,#ml\n#ml\n#js,#ai\n#js\n",
        "Products\nrice,figs\nfigs\ntea,rice\ntea\n",
        "I1,I2\nI2\nI3,I1\nI3\n",
    ] {
        assert_eq!(table(file, &arranged(Arrangement::Baskets)), "1 1 0 / 0 1 0 / 1 0 1 / 0 0 1", "{file}");
        assert!(
            table(file, &plain()).contains("arrangement: \"baskets\""),
            "{file}: {}",
            table(file, &plain())
        );
    }
    assert_eq!(parsed("b\na,b,c,d\n", &arranged(Arrangement::Baskets)).column_names, ["b", "a", "c", "d"]);
    assert_eq!(advice("a,b,c\n1,0,1\n1,0\n0,1,1\n"), []);
}

#[test]
fn padded_or_quoted_baskets_are_not_misread() {
    assert!(table("milk,eggs,tea\nmilk,,\neggs,milk,\n", &plain()).contains("arrangement: \"baskets\""));
    assert_eq!(table("TID,Items\n1,\"milk,tea\"\n2,tea\n", &arranged(Arrangement::Baskets)), "1 1 / 0 1");
}

#[test]
fn pairs_find_their_header_and_their_columns() {
    for file in [
        "user,movie\nann,Up\nbob,Up\nann,Jaws\n",
        "Member_number,Date,itemDescription\n7,May 1,Up\n8,May 1,Up\n7,May 2,Jaws\n",
        "Date,Customer,Transaction,Item\nMay 1,ann,7,Up\nMay 1,ann,8,Up\nMay 1,ann,7,Jaws\n",
        "user1,Up\nuser2,Up\nuser1,Jaws\n",
    ] {
        assert_eq!(table(file, &arranged(Arrangement::Pairs)), "1 1 / 1 0", "{file}");
    }
}

#[test]
fn answers_are_not_taken_for_timings() {
    assert_eq!(
        table("Respondent ID,Did you relapse?,Second shot\n,Response,Response\n100,0,1\n101,1,1\n", &plain()),
        "0 1 / 1 1"
    );
    assert_eq!(
        advice("a,full_time,relapse\n1,2,1\n0,1,99\n"),
        [Advice::OneTwo, Advice::Missing { codes: vec![99.0] }]
    );
    assert_eq!(table("record_id,a,form_complete\n1,1,2\n2,0,0\n", &plain()), "1 / 0");
    assert_eq!(table("Q1,Q2_1\nDo you swim?,Where do you? - Sea\n1,1\n,\n0,\n", &plain()), "1 1 / 0 0");
}

#[test]
fn a_header_may_be_numbers_and_a_first_row_may_be_words() {
    for header in ["site,2019,2020,2021", "id,1,2,3"] {
        assert_eq!(table(&format!("{header}\nann,1,0,1\nbob,0,0,1\n"), &plain()), "1 0 1 / 0 0 1");
    }
    let options = with(|o| o.categories = names(&["1", "2"]));
    assert_eq!(parsed("low,5more\nlow,2\nmed,3\nmed,4\nlow,5more\n", &options).data.rows(), 5);
}

#[test]
fn lists_and_categories_expand_where_they_stand() {
    for (both, one) in
        [("\"b, a (x, y)\"", "a (x, y)"), ("\"b;a (x, y)\"", "a (x, y)"), ("\"['b', 'a']\"", "['a']")]
    {
        let file = format!("p,likes,q\n1,{both},0\n0,,1\n1,NA,1\n0,\"{one}\",0\n1,b,0\n");
        assert_eq!(advice(&file)[0], Advice::Lists { columns: names(&["likes"]) }, "{file}");
        let options = with(|o| o.lists = names(&["likes"]));
        assert_eq!(table(&file, &options), "1 1 1 0 / 0 0 0 1 / 1 ? ? 1 / 0 0 1 0 / 1 1 0 0");
    }
    assert!(
        table("who,plays\nann,go|chess\nbob,go\ncy,chess|darts\n", &plain()).contains("lists: [\"plays\"]")
    );
    let file = "coat,legs\nfur,4\nscales,-9\n?,2\nfur,2\n";
    let options = with(|o| (o.categories, o.missing) = (names(&["legs", "coat"]), vec![-9.0].into()));
    assert_eq!(table(file, &options), "1 0 1 0 / 0 1 ? ? / ? ? 0 1 / 1 0 0 1");
    assert_eq!(parsed(file, &options).column_names, ["coat: fur", "coat: scales", "legs: 4", "legs: 2"]);
    assert!(annotated(file, &options).is_empty());
}

#[test]
fn a_table_of_categories_is_never_read_as_its_one_column_of_bits() {
    let rows = "x,t,w\nb,f,w\nx,t,g\nb,t,w\n";
    assert!(table(rows, &plain()).contains("categories: [\"1\", \"3\"]"));
    assert!(
        table(&format!("cap,bruises,gill\n{rows}"), &plain()).contains("categories: [\"cap\", \"gill\"]")
    );
    assert!(table("cap,gill\nx,w\nb,w\nx,g\n", &plain()).contains("categories: [\"cap\", \"gill\"]"));
    assert_eq!(parsed(rows, &with(|o| o.categories = names(&["1", "3"]))).data.columns(), 5);
}

#[test]
fn rows_of_words_that_agree_are_not_a_header() {
    let options = with(|o| (o.columns, o.categories) = (Some(names(&["1"])), names(&["1"])));
    assert_eq!(table("red,small,wet\nred,small,dry\nblue,large,dry\n", &options), "1 0 / 1 0 / 0 1");
    assert_eq!(table("# who, whom\nann bob\nann bob\n", &arranged(Arrangement::Edges)), "0 1 / 1 0");
}

#[test]
fn too_many_items_are_refused_as_they_appear() {
    let file: String = (0..20_000).map(|item| format!("b,a{item}\n")).collect();
    assert!(table(&file, &arranged(Arrangement::Baskets)).contains("too large"));
}

#[test]
fn individuals_may_be_in_the_columns() {
    for file in ["Gene\tx\ty\tz\ndnaA\t1\t1\t0\nrecA\t0\t.\t1\n", "Gene,101,102,103\ndnaA,1,1,0\nrecA,0,,1\n"]
    {
        assert_eq!(table(file, &arranged(Arrangement::Columns)), "1 0 / 1 ? / 0 1");
        let Parsed { column_names, annotations, .. } = parsed(file, &arranged(Arrangement::Columns));
        assert_eq!((column_names, annotations[0].1.len()), (names(&["dnaA", "recA"]), 3));
    }
    assert_eq!(
        advice("Gene\tx\ty\ndnaA\t1\t1\nrecA\t0\t1\n"),
        [Advice::Columns { columns: Vec::new(), marks: false }]
    );
}

#[test]
fn codes_for_yes_and_for_missing_are_named_and_then_followed() {
    let file = "a,b,c,d\n1,2,1,0\n2,9,1,1\n2,-9,1,1\n1,1,1,0\n";
    assert_eq!(advice(file), [Advice::OneTwo, Advice::Missing { codes: vec![-9.0, 9.0] }]);
    let coded = |yes| with(|o| (o.yes, o.missing) = (Some(yes), vec![9.0, -9.0].into()));
    assert_eq!(table(file, &coded(1.0)), "1 0 1 0 / 0 ? 1 1 / 0 ? 1 1 / 1 1 1 0");
    assert_eq!(table(file, &coded(2.0)), "0 1 0 0 / 1 ? 0 1 / 1 ? 0 1 / 0 0 0 0");
    assert!(table(file, &with(|o| o.yes = Some(1.0))).starts_with("Line 3, column \"b\" holds \"9\""));
    assert!(table(file, &coded(3.0)).contains("1 or 2"));
    for (column, codes) in [
        ("5 -9 1 3", vec![-9.0]),
        ("5 99 98 1", vec![98.0, 99.0]),
        ("1 -1 0 0", vec![]),
        ("1 -1 2 5", vec![-1.0]),
        ("3 -3 -2 0 -1", vec![]),
        ("9 8 7 6 5 1", vec![]),
        ("4 8 0 2 6 5", vec![]),
        ("7 9 1 6 5", vec![9.0]),
        ("70 18 99 45 999", vec![99.0, 999.0]),
        ("90 18 99 45", vec![]),
    ] {
        let found = advice(&format!("a\n{}\n", column.replace(' ', "\n")));
        assert_eq!(
            found,
            Vec::from_iter((!codes.is_empty()).then_some(Advice::Missing { codes })),
            "{column}"
        );
    }
}

#[test]
fn marks_among_blanks_are_pointed_out() {
    let file = "who,a,b\nann,x,\nbob,,X\ncy,x,x\n";
    for file in [file.into(), format!("{file}di,,\n")] {
        assert_eq!(advice(&file), [Advice::Marks { columns: names(&["a", "b"]) }]);
    }
    assert_eq!(table(file, &with(|o| o.marks = Some(Marks::All(true)))), "1 0 / 0 1 / 1 1");
    assert_eq!(
        table("ann,x,.\nbob,.,x\ncy,x,x\n", &with(|o| o.marks = Some(Marks::All(true)))),
        "1 0 / 0 1 / 1 1"
    );
}

#[test]
fn a_refusal_names_totals_and_units() {
    for (file, cause) in [
        ("who,a,b\nann,1,0\nbob,1,1\nTotal,2,1\n", "Line 4 is a row of totals"),
        ("id,a,b\n1,1,0\n2,1,1\n3,0,1\nTOTAL:,2,2\n", "Line 5 is a row of totals"),
        ("a,b\n1,0\n1,1\n1,\n3,1\n", "Line 5 is a row of totals"),
        ("who,a,b\nann,1,0\nbob,1,1\nMean,1,0.5\n", "Line 4 is a row of totals"),
        ("a,b,Total\n1,0,1\n1,1,2\n", "\"Total\" holds totals"),
        (
            "height,mass\n(m),(kg)\n0.5,1\n0.2,0.4\n",
            "Line 2 has words such as \"(m)\" above the numbers, like a row of units",
        ),
    ] {
        assert!(table(file, &plain()).contains(cause), "{file}: {}", table(file, &plain()));
    }
    assert!(
        table("who,a\nann,5\nbob,3\nTotal,8\n", &with(|o| o.threshold = Some(3.0))).contains("row of totals")
    );
    assert!(
        table("a,b\ncm,kg\n1,0\n0,1\n", &with(|o| o.marks = Some(Marks::All(true)))).contains("row of units")
    );
}
