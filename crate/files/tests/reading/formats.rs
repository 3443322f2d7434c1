//! ARFF and Matrix Market.

use crate::shapes::{plain, table};
use crate::support::{uniforms, with};
use hidden_bits_files::{ParseOptions, Surveyor, parse};

const HEADER: &str = "% A comment\n@RELATION 'two words'\n\n@attribute 'has \\'fins\\'' {no, yes}\n\
    @ATTRIBUTE\tsize\tREAL\n@attribute name string\n@attribute \"odd, one\"{'0','1'} % why\n@Data\n";

#[test]
fn arff_gives_the_same_cells_dense_or_sparse() {
    for rows in [
        "yes,0.5,'cod, Atlantic',0\n% between\nno, ?, eel, 1\nno,0,pike,0,{1}",
        "'yes' 0.5 'cod, Atlantic' 0\nno\t?\teel\t1 % why\nno 0 pike 0\n",
        "{0 yes, 1 0.5, 2 'cod, Atlantic'}\n{1 ?,2 eel,3 '1'}\n{2 pike}, {1}\n",
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let file = format!("\u{feff}{HEADER}{rows}").replace('\n', ending);
            assert_eq!(table(&file, &plain()), "1 0.5 0 / 0 ? 1 / 0 0 0", "{file}");
            let parsed = parse(file.as_bytes(), &plain()).unwrap();
            assert_eq!(parsed.column_names, ["has 'fins'", "size", "odd, one"]);
            assert_eq!(parsed.annotations[0].1, ["cod, Atlantic", "eel", "pike"]);
        }
    }
}

#[test]
fn an_omitted_value_is_the_first_declared_and_a_lone_t_marks_an_item() {
    let header = "@relation r\n@attribute a {1,0}\n@attribute milk { t}\n@data\n";
    assert_eq!(table(&format!("{header}{{}}\n{{0 0,1 t}}\n?,?\n"), &plain()), "1 0 / 0 1 / ? 0");
}

#[test]
fn an_instance_counts_as_often_as_its_weight() {
    let file = "@attribute a {0,1}\n@attribute b {0,1}\n@data\n1,0,{2} % why\n1,1,{0}\n{1 1}, {3}\n{}\n";
    assert_eq!(table(file, &plain()), "1 0 / 1 0 / 0 1 / 0 1 / 0 1 / 0 0");
}

#[test]
fn matrix_market_gives_the_same_cells_however_it_is_stored() {
    for body in [
        "coordinate real general\n% why\n3 3 5\n3 2 0.5\n1 2 1\n2 1 1e0\n2 3 0.25\n2 3 0.25\n",
        "coordinate real symmetric\n3 3 2\n2 1 1\n3 2 .5",
        "array real general\n3 3\n0\n1\n0\n1\n0\n.5\n0\n.5\n0\n",
        "ARRAY Real Symmetric\r\n3 3\r\n0\r\n1\r\n0\r\n0\r\n.5\r\n0\r\n",
    ] {
        assert_eq!(
            table(&format!("%%MatrixMarket matrix {body}"), &plain()),
            "0 1 0 / 1 0 0.5 / 0 0.5 0",
            "{body}"
        );
    }
    let pattern = "%%MatrixMarket matrix coordinate pattern general\n3 2 2\n1 2\n1 2\n";
    assert_eq!(table(pattern, &plain()), "0 1 / 0 0 / 0 0");
    let skew = "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n0\n-1\n";
    assert_eq!(table(skew, &with(|o| o.range = Some((-1.0, 1.0)))), "0.5 0 0.5 / 1 0.5 1 / 0.5 0 0.5");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let matrix = |rest: &str| format!("%%MatrixMarket matrix coordinate {rest}");
    let wide =
        format!("@relation r\n{}@data\n{}", "@attribute a numeric\n".repeat(60_000), "{}\n".repeat(100_000));
    for (file, cause) in [
        (format!("{HEADER}yes,1,cod\n"), "Line 9 has 3 values"),
        (format!("{HEADER}yes,1,'cod,0\n"), "Line 9 has a quotation mark"),
        (format!("{HEADER}{{4 1}}\n"), "Line 9 is not a sparse row"),
        (format!("{HEADER}{{0 yes, 1 0"), "Line 9 is not a sparse row"),
        (format!("{HEADER}yes,7,cod,0\n"), "Line 9, column \"size\" holds \"7\""),
        (format!("{HEADER}maybe,1,cod,0\n"), "holds \"maybe\", which its attribute does not declare"),
        ("@attribute milk {t}\n@data\nt\nf\n".into(), "Line 4, column \"milk\" holds \"f\""),
        ("@attribute milk {t}\n@data\n{0 0}\n".into(), "Line 3, column \"milk\" holds \"0\""),
        (format!("{HEADER}yes,1,cod,0,{{0.5}}\n"), "Line 9 has the weight 0.5"),
        (HEADER.replace("@Data", ""), "no @data line"),
        (HEADER.replace("string", "relational"), "Line 6 of the ARFF header"),
        (wide, "Use fewer rows or columns"),
        (matrix("complex general\n"), "of the kind"),
        (matrix("real general\n2 2 2\n1 1 1\n"), "ends after 1 entries"),
        (matrix("real general\n2 2 1\n1 1 1\n2 2 1\n"), "Line 4 lies past"),
        (matrix("real general\n2 2 1\n0 1 1\n"), "Line 3 is not an entry"),
        (matrix("real symmetric\n2 3 0\n"), "not square"),
        (matrix("pattern general\n4000000 60000 0\n"), "too large"),
        (matrix("pattern general\n9 9 999999999\n"), "entries"),
    ] {
        assert!(table(&file, &plain()).contains(cause), "{cause}: {}", table(&file, &plain()));
    }
}

#[test]
fn lines_are_the_same_in_pieces_of_any_size() {
    // It is longer than the start that is read whole.
    let file = format!("{HEADER}{}no,2,eel,1\n", format!("yes,1,{},0\n", "é".repeat(300)).repeat(20_000))
        .replace('\n', "\r\n");
    let mut surveyor = Surveyor::default();
    file.as_bytes().chunks(611).for_each(|piece| surveyor.push(piece).unwrap());
    let mut reader = surveyor.finish().unwrap().reader(&ParseOptions::default()).unwrap();
    let fault =
        file.as_bytes().chunks(307).try_for_each(|piece| reader.push(piece)).and(reader.finish().map(drop));
    assert!(fault.unwrap_err().to_string().starts_with("Line 20009, column \"size\""));
}

#[test]
fn no_jumble_of_either_format_panics() {
    let pieces =
        ["0", "1", "1", "2", " ", " ", ",", ",", "\n", "\n", "{", "}", "'", "\\", "?", "%", "é", "@data\n"];
    let piece = |&draw: &f32| pieces[(draw * pieces.len() as f32) as usize];
    let starts = [
        "@relation r\n@attribute a {0,1}\n@data\n",
        "@attribute a ",
        "%%MatrixMarket matrix array real symmetric\n1 1\n",
        "%%MatrixMarket matrix coordinate pattern general\n",
    ];
    let opens = |seed: &u64| {
        let rest: String = uniforms(*seed as usize % 13, 0.0, 1.0, *seed).iter().map(piece).collect();
        parse(format!("{}{rest}", starts[*seed as usize % 4]).as_bytes(), &plain()).is_ok()
    };
    assert!((0..8000).filter(opens).count() > 100);
}
