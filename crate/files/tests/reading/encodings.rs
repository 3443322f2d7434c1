//! Text that is not UTF-8.

use crate::files::cells;
use crate::kinds::{gzip, in_pieces};
use crate::shapes::{names, plain};
use crate::support::with;
use encoding_rs::{EUC_KR, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use hidden_bits_files::parse;

#[test]
fn words_stay_whole_and_distinct_in_any_encoding() {
    for (encoding, [first, second]) in [
        (UTF_8, ["Müller", "Möller"]),
        (WINDOWS_1252, ["Müller", "Möller"]),
        (WINDOWS_1252, ["café", "thé"]),
        (WINDOWS_1250, ["Příliš žluťoučký", "Dvořák"]),
        (WINDOWS_1251, ["Москва", "Новосибирск"]),
        (SHIFT_JIS, ["ソフトウェアの表", "東京のポスト"]),
        (ISO_2022_JP, ["がっこう", "東京のポスト"]),
        (GBK, ["中华人民共和国", "我们的北京"]),
        (EUC_KR, ["서울특별시", "대한민국"]),
    ] {
        for separator in [",", "|"] {
            let text = format!("q,name\n1,{first}\n0,{second}\n1,{first}").replace(',', separator);
            let read = parse(&encoding.encode(&text).0, &with(|o| o.categories = names(&["name"]))).unwrap();
            assert_eq!(read.column_names[1..], [format!("name: {first}"), format!("name: {second}")]);
        }
    }
}

#[test]
fn the_first_accent_may_come_late_but_the_encoding_may_not_change() {
    let start = format!("name,q\n{}", format!("{},1\n", "a".repeat(1000)).repeat(9000));
    let text = format!("{start}Müller,0\nMöller,1\n");
    for encoding in [UTF_8, WINDOWS_1252] {
        let read = in_pieces(&gzip(&encoding.encode(&text).0), 999, &plain()).unwrap();
        assert_eq!(read.annotations[0].1[9000..], ["Müller", "Möller"]);
    }
    let mixed = ["Müller,1\n".repeat(10_000).as_bytes(), b"M\xf6ller,0\n"].concat();
    assert!(
        cells(mixed, &plain())
            .starts_with("The file's encoding seems to be UTF-8, but the bytes after \"M\"")
    );
}
