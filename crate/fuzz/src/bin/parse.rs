//! Any bytes, under options chosen by the first three, are read or refused, and the same in pieces as whole.
#![no_main]

use hidden_bits_files::{Arrangement, Marks, ParseOptions, Parsed, Result, Surveyor, check_file_size, parse};

fn options(bits: u32) -> ParseOptions {
    use Arrangement::*;
    let on = |bit: u32| bits >> bit & 1 == 1;
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    let layouts = [Table, Stack, Edges, DirectedEdges, Pairs, Baskets, Columns];
    let mut options = ParseOptions::default();
    options.arrangement = layouts.get((bits.wrapping_sub(1) & 7) as usize).copied();
    options.columns = on(3).then(|| names(&["2", "1"]));
    options.annotations = on(4).then(|| names(&["1"]));
    options.filter.extend(on(5).then(|| ("1".into(), "0".into())));
    options.missing.numbers.extend(on(6).then_some([0.0, 9.0]).into_iter().flatten());
    options.range = on(7).then_some((1.0, 5.0));
    options.own_ranges = on(8);
    options.threshold = on(9).then_some(0.5);
    options.width = on(10).then_some((bits >> 22) as usize);
    options.transpose = on(11);
    options.header = on(12).then_some(on(13));
    options.marks = on(14).then_some(Marks::All(true));
    options.number_rows = on(15);
    options.lists.extend(on(16).then(|| if on(17) { "a" } else { "1" }.into()));
    options.categories.extend(on(18).then(|| if on(17) { "b" } else { "2" }.into()));
    options.yes = on(19).then_some(if on(20) { 1.0 } else { 2.0 });
    options
}

fn in_pieces(file: &[u8], options: &ParseOptions) -> Result<Parsed> {
    check_file_size(file.len() as u64, file, file)?;
    let mut surveyor = Surveyor::default();
    file.chunks(3).try_for_each(|piece| surveyor.push(piece))?;
    let survey = surveyor.finish()?;
    survey.describe(options)?;
    let mut reader = survey.reader(options)?;
    file.chunks(7).try_for_each(|piece| reader.push(piece))?;
    reader.finish()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[a, b, c], file)) = input.split_first_chunk() else { return };
    let options = options(u32::from_le_bytes([a, b, c, 0]));
    let summary = |Parsed { data, column_names, annotations, width, .. }: Parsed| {
        assert!(column_names.is_empty() || column_names.len() == data.columns());
        assert!(annotations.iter().all(|(_, cells)| cells.len() == data.rows()));
        assert!(width.is_none_or(|width| data.columns() % width == 0));
        (data.checksum(), column_names, annotations, width)
    };
    assert_eq!(parse(file, &options).ok().map(summary), in_pieces(file, &options).ok().map(summary));
});
