//! Any bytes, under options chosen by the first two, are read or refused, and the same in pieces as whole.
#![no_main]

use hidden_bits::Result;
use hidden_bits::data::{Arrangement, ParseOptions, Parsed, Reader, Surveyor, check_file_size, parse};

fn options(bits: u16) -> ParseOptions {
    use Arrangement::*;
    let on = |bit: u16| bits >> bit & 1 == 1;
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    ParseOptions {
        arrangement: [Table, Stack, Edges, DirectedEdges, Pairs]
            .get(usize::from(bits.wrapping_sub(1) & 7))
            .copied(),
        columns: on(3).then(|| names(&["2", "1"])),
        annotations: on(4).then(|| names(&["1"])),
        filter: on(5).then(|| ("1".into(), "0".into())).into_iter().collect(),
        missing: on(6).then_some(0.0),
        range: on(7).then_some((1.0, 5.0)),
        own_ranges: on(8),
        threshold: on(9).then_some(0.5),
        width: on(10).then_some(usize::from(bits >> 14)),
        marks: on(14) && !on(10),
        number_rows: on(15),
        transpose: on(11),
        header: on(12).then_some(on(13)),
    }
}

fn in_pieces(file: &[u8], options: &ParseOptions) -> Result<Parsed> {
    check_file_size(file.len() as u64, file, file)?;
    let mut surveyor = Surveyor::default();
    file.chunks(3).try_for_each(|piece| surveyor.push(piece))?;
    let survey = surveyor.finish()?;
    survey.describe(options)?;
    let mut reader = Reader::new(&survey, options)?;
    file.chunks(7).try_for_each(|piece| reader.push(piece))?;
    reader.finish()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((bits, file)) = input.split_first_chunk() else { return };
    let options = options(u16::from_le_bytes(*bits));
    let summary = |Parsed { data, column_names, annotations, width }: Parsed| {
        assert!(column_names.is_empty() || column_names.len() == data.columns());
        assert!(annotations.iter().all(|(_, cells)| cells.len() == data.rows()));
        assert!(width.is_none_or(|width| data.columns() % width == 0));
        (data.checksum(), column_names, annotations, width)
    };
    assert_eq!(parse(file, &options).ok().map(summary), in_pieces(file, &options).ok().map(summary));
});
