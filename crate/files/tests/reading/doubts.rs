//! Files that could be read in more than one way, and the advice that settles them.

use crate::kinds::in_pieces;
use crate::shapes::{annotated, arranged, names, parsed, plain, table};
use crate::support::with;
use hidden_bits_files::{Advice, Arrangement, Marks, ParseOptions, parse};
use std::collections::BTreeSet;

/// Takes a piece of advice as its message words it, and gives its kind.
fn follow(advice: Advice, options: &mut ParseOptions) -> String {
    let kind = format!("{advice:?}").split(' ').next().unwrap().into();
    match advice {
        Advice::Baskets => options.arrangement = Some(Arrangement::Baskets),
        Advice::Pairs => options.arrangement = Some(Arrangement::Pairs),
        Advice::Columns { columns, marks } => {
            options.arrangement = Some(Arrangement::Columns);
            options.marks = marks.then(|| Marks::Columns(columns.clone()));
            options.columns = Some(columns).filter(|columns| !columns.is_empty());
        }
        Advice::Links { arrangement, columns } => {
            (options.arrangement, options.columns) = (Some(arrangement), Some(columns))
        }
        Advice::Counts { column } => options.counts = Some(column),
        Advice::Annotations { columns } => options.annotations = Some(columns),
        Advice::Lists { columns } => options.lists = columns,
        Advice::Categories { columns } => options.categories = columns,
        Advice::Marks { columns } => options.marks = Some(Marks::Columns(columns)),
        Advice::Missing { codes } => options.missing.numbers.extend(codes),
        Advice::MissingWords { words } => options.missing.words.extend(words),
        Advice::OneTwo => options.yes = Some(1.0),
        other => panic!("{other:?} is not followed"),
    }
    kind
}

const GENES: &str = "Gene,Annotation,No. isolates,Avg per isolate,QC,Min size,x,y,z\n";

#[test]
fn following_each_kind_of_advice_gives_the_right_table() {
    let tagged = format!("{GENES}dnaA,starts it,2,1,,900,x_01,y_07,\nrecA,mends it,2,1,,300,,y_02,z_09\n");
    let bits = format!("{GENES}dnaA,starts it,2,1,,900,1,1,0\nrecA,mends it,2,1,,300,0,1,1\n");
    let nominal = "@attribute a {0,1}\n@attribute stem {firm,soft}\n@attribute leaf {0,1,2}\n@attribute hue {red,tan}\n\
        @attribute class {p,q}\n@data\n1,firm,0,red,p\n0,soft,2,tan,q\n";
    let mut kinds = BTreeSet::new();
    // Each has the kind of advice to follow, a part of the reason, and the table.
    for (file, kind, reason, wanted) in [
        ("milk,tea\ntea\nfigs,milk,tea\n", "Baskets", "differ in length", "1 1 0 / 0 1 0 / 1 1 1"),
        ("user_id,item_id,score\n1,1,1\n1,2,0\n2,1,0\n2,3,1\n", "Pairs", "\"user_id\"", "1 0 ? / 0 ? 1"),
        ("who,bill,vote\nann,a,Yea\nann,b,Nay\nbob,a,Nay\nbob,c,Yea\n", "Pairs", "\"who\"", "1 0 ? / 0 ? 1"),
        (&tagged, "Columns", "", "1 0 / 1 1 / 0 1"),
        (&bits, "Columns", "No. isolates", "1 0 / 1 1 / 0 1"),
        ("from,to,day,likes\nann,bob,mon,1\nbob,cy,tue,0\n", "Links", "\"likes\"", "0 1 ? / 1 0 0 / ? 0 0"),
        ("a,b,Freq\n1,1,2\n1,0,0\n0,1,3\n", "Counts", "\"Freq\"", "1 1 / 1 1 / 0 1 / 0 1 / 0 1"),
        (
            "n,a,b\n2,1,1\n3,0,1\n4,0,0\n",
            "Counts",
            "\"n\"",
            "1 1 / 1 1 / 0 1 / 0 1 / 0 1 / 0 0 / 0 0 / 0 0 / 0 0",
        ),
        (
            "a,b,c,people\n0,0,0,1\n0,0,1,2\n0,1,0,0\n1,0,0,0\n1,1,1,1\n",
            "Counts",
            "\"people\"",
            "0 0 0 / 0 0 1 / 0 0 1 / 1 1 1",
        ),
        ("id,a,b,weight\n1,1,0,0.2\n2,0,1,0.9\n", "Annotations", "\"weight\"", "1 0 / 0 1"),
        ("sex,site,a\nmale,x1,1\nmale,x2,0\nfemale,x2,1\n", "Annotations", "\"sex\", \"site\"", "1 / 0 / 1"),
        ("a,plays\n1,go|chess\n0,go\n1,chess|darts\n", "Lists", "\"plays\"", "1 1 1 0 / 0 1 0 0 / 1 0 1 1"),
        ("a,hue,b\n1,red,0\n0,tan,1\n1,red,1\n", "Categories", "\"hue\"", "1 1 0 0 / 0 0 1 1 / 1 1 0 1"),
        (
            "a,b\nYes,\"Yes, often\"\nNo,No\nNo,\"Yes, often\"\n",
            "Categories",
            "\"b\" (such as \"Yes, often\")",
            "1 1 0 / 0 0 1 / 0 1 0",
        ),
        (
            ",aim,fit\n1,Good,so-so\n2,Waste,well\n3,Good,well\n",
            "Categories",
            "\"aim\", \"fit\"",
            "1 0 1 0 / 0 1 0 1 / 1 0 0 1",
        ),
        (
            "aim,fit,other\nother,so-so,p\nWaste,well,q\nWaste,well,p\n",
            "Categories",
            "\"aim\"",
            "1 0 1 0 1 0 / 0 1 0 1 0 1 / 0 1 0 1 1 0",
        ),
        (nominal, "Categories", "\"stem\", \"hue\"", "1 1 0 1 0 1 0 / 0 0 1 0 1 0 1"),
        ("q1,q2\n1,low\n0,high\n", "Categories", "\"q2\"", "1 1 0 / 0 0 1"),
        ("a,student\n1,yes\n0,half\n1,half\n", "Categories", "\"student\"", "1 1 0 / 0 0 1 / 1 0 1"),
        ("site,oak,ash\nA,1,\nB,,1\nC,1,1\n", "Marks", "\"oak\", \"ash\"", "1 0 / 0 1 / 1 1"),
        (
            "a,b,c\n1,Yes,x\n0,,✓\n?,,\n1,,X\n0,Yes,\n",
            "Marks",
            "\"b\", \"c\"",
            "1 1 1 / 0 0 1 / ? 0 0 / 1 0 1 / 0 1 0",
        ),
        ("Tea,Rum\nTea,\n,Rum\nTea,\nTea,Rum\n", "Marks", "", "1 0 / 0 1 / 1 0 / 1 1"),
        ("a,b\n1,-9\n99,0\n0,1\n", "Missing", "\"-9\"", "1 ? / ? 0 / 0 1"),
        ("a,b\nYes,No\nPresent,Absent\nNo,Yes\n", "MissingWords", "\"Present\"", "1 0 / ? ? / 0 1"),
        ("a,b\nYea,Nay\nNot Voting,Present\nNay,Present\n", "MissingWords", "\"a\"", "1 0 / ? ? / 0 ?"),
        ("a,b\n1,dk\n0,dk\n1,0\n", "MissingWords", "\"b\"", "1 ? / 0 ? / 1 0"),
        ("a,b\n1,2\n2,2\n", "OneTwo", "\"2\"", "1 0 / 0 0"),
    ] {
        let Err(refusal) = parse(file.as_bytes(), &plain()) else {
            panic!("{file} gives {}", table(file, &plain()))
        };
        assert!(refusal.reason.contains(reason), "{file}: {refusal}");
        let followed = refusal.advice.iter().map(|advice| {
            let mut options = plain();
            (follow(advice.clone(), &mut options), options)
        });
        let Some((_, options)) = followed.into_iter().find(|(found, _)| found == kind) else {
            panic!("{file}: {refusal}")
        };
        assert_eq!(table(file, &options), wanted, "{file}: {refusal}");
        kinds.insert(kind);
    }
    assert_eq!(kinds.len(), 12);
    for file in [tagged, bits] {
        assert!(
            table(&file, &arranged(Arrangement::Columns)).contains("not individuals, in \"No. isolates\"")
        );
    }
}

#[test]
fn a_contingency_table_as_r_writes_it_takes_two_pieces_of_advice() {
    for file in [
        ",Hair,Eye,Freq\n1,Black,Brown,2\n2,Red,Brown,1\n3,Black,Blue,1\n4,Red,Blue,0\n",
        "Hair,Eye,Freq\nBlack,Brown,2\nRed,Brown,1\nBlack,Blue,1\nRed,Blue,0\n",
    ] {
        let (advice, mut options) = (parse(file.as_bytes(), &plain()).unwrap_err().advice, plain());
        advice
            .into_iter()
            .filter(|advice| *advice != Advice::Baskets)
            .for_each(|advice| _ = follow(advice, &mut options));
        assert_eq!(table(file, &options), "1 0 1 0 / 1 0 1 0 / 0 1 1 0 / 1 0 0 1", "{file}");
    }
}

#[test]
fn a_label_and_remarks_are_in_no_doubt() {
    for (file, kept) in [
        ("party,a,b\nleft,1,0\nleft,0,1\nright,1,1\n", vec!["party"]),
        ("a,class,b\n1,p,0\n0,p,1\n1,q,1\n", vec!["class"]),
        (
            "Name,Date,a,b,kind,notes\nann,1 May 26,1,0,p,\nann,1 May 26,0,1,p,ok\nbob,2 May 26,1,1,q,ok\n",
            vec!["Name", "Date", "kind", "notes"],
        ),
        ("ID,Name,a,b\n1,,1,0\n2,,0,1\n3,,1,1\n", vec!["ID", "Name"]),
        ("overweight,weight\n1,0\n0,1\n1,1\n", vec![]),
    ] {
        assert_eq!(
            (table(file, &plain()), annotated(file, &plain())),
            ("1 0 / 0 1 / 1 1".into(), names(&kept)),
            "{file}"
        );
    }
    let lettered: String = ('A'..='Z').map(|letter| format!("{letter},1\n")).collect();
    assert_eq!(annotated(&format!("site,a\n{lettered}"), &plain()), ["site"]);
    assert_eq!(table("TP53,WT1,RB1\n0.5,0.25,0.75\n", &plain()), "0.5 0.25 0.75");
}

#[test]
fn weights_are_no_item_under_any_scale_unless_they_are_named() {
    for name in [
        "weight",
        "Sample Weight",
        "wt",
        "pweight",
        "PERWT",
        "WTMEC2YR",
        "wtssall",
        "pspwght",
        "Gewicht",
        "w",
    ] {
        let file = format!("a,b,{name}\n1,0,0.5\n0,1,1.5\n");
        for options in [plain(), with(|o| o.threshold = Some(0.7)), with(|o| o.own_ranges = true)] {
            assert!(table(&file, &options).starts_with("There seem to be weights"), "{name}");
        }
        assert_eq!(
            table(&file, &with(|o| (o.columns, o.own_ranges) = (Some(names(&[name])), true))),
            "0 / 1"
        );
    }
}

#[test]
fn counts_repeat_rows_with_their_annotations() {
    let options = with(|o| (o.counts, o.categories) = (Some("k".into()), names(&["hue"])));
    let read = parsed("who,hue,k\nann,red,2\nbob,blue,0\ncy,tan,1\n", &options);
    assert_eq!(
        (read.data.values(), &read.annotations[0].1),
        (vec![1.0, 0.0, 1.0, 0.0, 0.0, 1.0], &names(&["ann", "ann", "cy"]))
    );
    for count in ["0.5", "-1", "", "\"1,000\""] {
        assert!(
            table(&format!("hue,k\nred,{count}\n"), &options).contains("must be a whole number"),
            "{count}"
        );
    }
    assert!(table("hue,k\nred,1e30\n", &options).contains("too large"));
    assert!(
        table("who,a,k\nann,1,2\nbob,0,3\nTotal,,5\n", &with(|o| o.counts = Some("k".into())))
            .contains("row of totals")
    );
}

#[test]
fn what_programs_write_for_a_lacking_value_is_missing() {
    for code in ".a .z .R ._ #DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #WERT! #NV #¡DIV/0! #ЗНАЧ! Err:502 <NA> \\N".split(' ') {
        assert_eq!(table(&format!("a,b\n{code},1\n{code},0\n1,{code}\n"), &plain()), "? 1 / ? 0 / 1 ?", "{code}");
    }
}

#[test]
fn blanks_are_missing_where_they_are_said_to_be() {
    let file = "a,b\n1,\n,1\n";
    assert_eq!(table(file, &with(|o| o.marks = Some(Marks::All(false)))), "1 ? / ? 1");
    assert_eq!(table(file, &with(|o| o.marks = Some(Marks::Columns(names(&["b"]))))), "1 0 / ? 1");
    assert!(table(file, &with(|o| o.columns = Some(names(&["b"])))).contains("marks: [\"a\", \"b\"]"));
}

#[test]
fn a_blank_row_among_nothing_but_ticks_is_a_row() {
    let options = with(|o| o.marks = Some(Marks::All(true)));
    for (file, wanted) in [
        ("a,b\n,\n1,\n,\n\n,1\n,\n", "0 0 / 1 0 / 0 0 / 0 1 / 0 0"),
        ("who,a,b\nann,1,\n,,\nbob,,1\n,,\n", "1 0 / 0 1"),
    ] {
        assert_eq!(table(file, &options), wanted);
        assert_eq!(
            in_pieces(file.as_bytes(), 3, &options).unwrap().data.values(),
            parsed(file, &options).data.values()
        );
    }
    assert!(
        table(&format!("a,b\n1,\n,1\n{}", ",\n".repeat(9)), &options)
            .starts_with("The last 9 rows are blank")
    );
}

#[test]
fn a_pair_that_is_absent_is_missing_if_the_file_can_say_no() {
    let pairs = |change: fn(&mut ParseOptions)| {
        let mut options = arranged(Arrangement::Pairs);
        change(&mut options);
        options
    };
    for (yes, no, options, wanted) in [
        ("1", "0", pairs(|_| {}), "1 0 / ? 1"),
        ("yes", "no", pairs(|_| {}), "1 0 / ? 1"),
        ("1", "-1", pairs(|_| {}), "1 0 / ? 1"),
        ("1", "2", pairs(|o| o.yes = Some(1.0)), "1 0 / ? 1"),
        ("5", "1", pairs(|o| o.range = Some((1.0, 5.0))), "1 0 / ? 1"),
        ("1", "0", pairs(|o| o.marks = Some(Marks::All(true))), "1 0 / 0 1"),
        ("1", "0.5", pairs(|_| {}), "1 0.5 / 0 1"),
        ("5", "1", pairs(|o| o.threshold = Some(2.0)), "1 0 / 0 1"),
    ] {
        assert_eq!(
            table(&format!("user,item,said\nann,a,{yes}\nann,b,{no}\nbob,b,{yes}\n"), &options),
            wanted,
            "{no}"
        );
    }
    assert!(table("ann,a,1\nbob,b,1\nann,a,0\n", &pairs(|_| {})).contains("listed with different values"));
    let votes: String = (0..100).map(|at| format!("110,Senate,{},{}\n", at / 10, at % 10)).collect();
    let refusal = table(&format!("congress,chamber,roll,icpsr\n{votes}"), &pairs(|_| {}));
    assert!(refusal.contains("only 1 × 1 from 100 lines"), "{refusal}");
}

#[test]
fn a_separator_within_cells_is_not_the_delimiter() {
    let options = with(|o| o.lists = names(&["Fruit"]));
    assert_eq!(
        table("ID,Email,Fruit\n1,none,Figs;Pears;\n2,none,Pears;\n3,none,Nuts;Figs;\n", &options),
        "1 1 0 / 0 1 0 / 1 0 1"
    );
    assert_eq!(table("ID,Email,Fruit\n1,none,Figs;Pears;\n2,none,Nuts;Figs;\n", &options), "1 1 0 / 1 0 1");
}
