//! Reading in steps, whose number follows the work and not the file's size.

use crate::kinds::gzip;
use crate::shapes::{arranged, plain};
use crate::support::with;
use hidden_bits_files::{Arrangement, ParseOptions, Surveyor, parse, to_npy};

/// How many steps each pass takes, and then the assembly. The table must be the one read without them.
fn steps(file: &[u8], options: &ParseOptions) -> [usize; 3] {
    let count = |step: &mut dyn FnMut() -> bool| std::iter::repeat_with(step).position(|done| done).unwrap();
    let mut surveyor = Surveyor::default();
    surveyor.give(file, true).unwrap();
    let first = count(&mut || surveyor.step().unwrap());
    let mut reader = surveyor.finish().unwrap().reader(options).unwrap();
    reader.give(file, true).unwrap();
    let second = count(&mut || reader.step().unwrap());
    let (mut assembly, mut table) = (reader.assemble().unwrap(), None);
    let third = count(&mut || {
        table = assembly.step().unwrap();
        table.is_some()
    });
    assert_eq!(table.unwrap().data.checksum(), parse(file, options).unwrap().data.checksum());
    assert!(assembly.step().is_err());
    [first, second, third]
}

fn sparse(attributes: usize, rows: usize) -> String {
    let header: String = (0..attributes).map(|at| format!("@attribute a{at} {{0,1}}\n")).collect();
    format!("{header}@data\n{}", "{1 1}\n".repeat(rows))
}

#[test]
fn a_small_file_of_a_million_cells_takes_many_steps_in_each_pass() {
    for file in [
        gzip(format!("{}1\n", "0,".repeat(999)).repeat(1000).as_bytes()),
        gzip(&to_npy(&vec![0.0; 1_000_000], &[1000, 1000]).unwrap()),
        sparse(1000, 1000).into(),
        b"%%MatrixMarket matrix coordinate pattern general\n1000 1000 1\n1 1\n".into(),
    ] {
        let [first, second, _] = steps(&file, &plain());
        assert!(file.len() < 50_000 && first.min(second) >= 15, "{first} and {second} steps");
    }
}

#[test]
fn a_table_that_is_far_larger_than_its_file_is_assembled_in_steps() {
    let links: String = (0..2048).map(|node| format!("n{node},m{node}\n")).collect();
    let counted =
        format!("{}n\n{}100000\n", (0..42).map(|at| format!("c{at},")).collect::<String>(), "1,".repeat(42));
    for (file, options) in [
        (&links, arranged(Arrangement::Pairs)),
        (&links, with(|o| o.categories = vec!["1".into()])),
        (&counted, with(|o| o.counts = Some("n".into()))),
    ] {
        assert!(steps(file.as_bytes(), &options)[2] >= 4);
    }
}

#[test]
fn sparse_rows_past_the_limit_are_refused_before_any_is_made() {
    let mut surveyor = Surveyor::default();
    surveyor.give(sparse(5000, 40_000).as_bytes(), true).unwrap();
    let refusal = (0..20).find_map(|_| surveyor.step().err()).unwrap();
    assert!(refusal.reason.contains("Use fewer rows or columns"));
}
