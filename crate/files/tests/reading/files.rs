use crate::support::{uniforms, with};
use hidden_bits_files::{Marks, ParseOptions, parse};
use std::io::Write;

pub fn cells(file: impl AsRef<[u8]>, options: &ParseOptions) -> String {
    parse(file.as_ref(), options)
        .map_or_else(|error| error.to_string(), |parsed| format!("{:?}", parsed.data.values()))
}

#[test]
fn tables_as_people_save_them_give_the_same_cells() {
    let clean = "id,a,b\nann,1,0\nbob,,1\ncy,0,0\n";
    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzipped.write_all(clean.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean,
        "Survey of 2024,,\nid,a,b\nann,1,0\nbob,n/a,1\ncy,0,0\n",
        "sep=;\nid;a;b;\nann;1,000;0,0;\nbob;;1;\ncy;0;0;\n",
        "1,0;0,0\n;1,0\n0,0;0,0\n",
        "\u{feff}id;a;b\r\nann; 1 ;0\r\n;;\r\nbob;NA;1\r\ncy;0;0",
        "a\tb\nann\tYes\tno\nbob\t?\tY\ncy\tFALSE\tn\n",
        "# made by savetxt\n1.0e+00  0.0e+00\n nan 1\n0 0\n",
        ",a,b\n0,1,0\n1,NULL,1\n2,0,0\n",
        "id|a|b\rann|1|0\rbob||1\rcy|0|0\r",
        "\"ann, b\",1,-1\nbob,nan,1\ncy,-1,-1\n",
    ];
    for file in
        texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([gzipped.finish().unwrap(), utf16])
    {
        assert_eq!(cells(&file, &ParseOptions::default()), "[1.0, 0.0, NaN, 1.0, 0.0, 0.0]");
    }
    let parsed = parse(clean.as_bytes(), &ParseOptions::default()).unwrap();
    assert_eq!(
        format!("{:?} {:?}", parsed.column_names, parsed.annotations),
        r#"["a", "b"] [("id", ["ann", "bob", "cy"])]"#
    );
}

#[test]
fn ratings_need_a_choice_and_then_follow_it() {
    let file = "country,age,q\nUS,30,5\nGB,41,1\nUS,22,0\nUS,50,2\n";
    assert!(
        cells(file, &ParseOptions::default())
            .starts_with("Line 2, column \"age\" holds \"30\". Give a range")
    );
    let chosen = with(|options| {
        options.columns = Some(vec!["q".into()]);
        options.filter = [("country".into(), "US".into())].into();
        options.missing = vec![0.0].into();
    });
    assert_eq!(
        cells(file, &{
            let mut options = chosen.clone();
            options.range = Some((1.0, 5.0));
            options
        }),
        "[1.0, NaN, 0.25]"
    );
    assert_eq!(
        cells(file, &{
            let mut options = chosen.clone();
            options.threshold = Some(3.0);
            options
        }),
        "[1.0, NaN, 0.0]"
    );
    assert!(cells("a,b\n1,0\n", &chosen).contains("no column \"q\""));
}

#[test]
fn marks_and_blanks_are_bits_if_asked_and_filtered_rows_keep_their_numbers() {
    let (file, marks) =
        ("who,a,b\nann,x,\nbob,,1\nann,x,?\n", with(|options| options.marks = Some(Marks::All(true))));
    assert_eq!(cells(file, &marks), "[1.0, 0.0, 0.0, 1.0, 1.0, NaN]");
    let anns = {
        let mut options = marks.clone();
        options.filter = [("who".into(), "ann".into())].into();
        options.number_rows = true;
        options
    };
    assert_eq!(parse(file.as_bytes(), &anns).unwrap().annotations[1].1, ["1", "3"]);
}

#[test]
fn no_row_or_column_is_dropped_or_renamed_in_silence() {
    let plain = ParseOptions::default();
    assert_eq!(cells("ann,,\nbob,0,1\ncy,1,1\n", &plain), "[NaN, NaN, 0.0, 1.0, 1.0, 1.0]");
    assert_eq!(cells("a;b;c\n0,25;;1\n0,5;;0\n", &plain), "[0.25, NaN, 1.0, 0.5, NaN, 0.0]");
    assert_eq!(parse(b"a,a\n1,0\n", &plain).unwrap().column_names, ["a", "a (2)"]);
    assert_eq!(cells("0,1,2\n1,0,1\n", &plain), "[1.0, 0.0, 1.0]");
    assert!(cells("0,1,2\n1,2,1\n", &plain).starts_with("Line 1, column \"3\""));
    assert_eq!(parse(b"a,b\n1,0,\n0,1,\n", &plain).unwrap().column_names, ["a", "b"]);
    assert!(
        cells("a;b\n1,234;2\n", &{
            let mut options = plain.clone();
            options.threshold = Some(5.0);
            options
        })
        .contains("thousands or decimals")
    );
}

#[test]
fn no_jumble_of_cells_panics() {
    let pieces =
        ["0", "1", "-1", "0,5", ",", ",", ";", "\t", "\n", "\n", "\r\n", "\"", "a", "NA", " ", "1e999", "é"];
    let piece = |&draw: &f32| pieces[(draw * pieces.len() as f32) as usize];
    let mut read = 0;
    for seed in 0..5000 {
        let text: String = uniforms(seed as usize % 24, 0.0, 1.0, seed).iter().map(piece).collect();
        if let Ok(parsed) = parse(text.as_bytes(), &ParseOptions::default()) {
            assert_eq!(parsed.column_names.len(), parsed.data.columns(), "{text:?}");
            assert!(
                parsed.annotations.iter().all(|(_, cells)| cells.len() == parsed.data.rows()),
                "{text:?}"
            );
            read += 1;
        }
    }
    assert!(read > 200, "only {read} could be read");
}

#[test]
fn a_broken_table_names_its_line() {
    for (file, message) in [
        ("", "empty"),
        ("PNG\r\n\0\0", "not a table in text"),
        ("a,b\n1,0\n1\n", "Line 3 has 1 cells"),
        ("a,b\n1,0\n0,1\n1,x\n", "Line 4, column \"b\" holds \"x\""),
        ("a\n-1\n0\n1\n", "Line 2, column \"a\" holds \"-1\""),
    ] {
        assert!(cells(file, &ParseOptions::default()).contains(message), "{file}");
    }
}

#[test]
fn idx_images_are_scaled_and_transposed_and_no_damage_panics() {
    let file = [0, 0, 8, 3, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 51, 102, 153, 204, 255];
    assert_eq!(cells(file, &ParseOptions::default()), "[0.0, 0.2, 0.4, 0.6, 0.8, 1.0]");
    assert_eq!(cells(file, &with(|options| options.transpose = true)), "[0.0, 0.6, 0.2, 0.8, 0.4, 1.0]");
    for place in 0..16 {
        let mut damaged = file;
        damaged[place] ^= 0xff;
        assert!(
            parse(&damaged, &ParseOptions::default()).is_err()
                && parse(&file[..place], &ParseOptions::default()).is_err()
        );
    }
}
