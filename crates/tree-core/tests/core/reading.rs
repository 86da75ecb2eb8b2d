//! What the reader accepts, and what it says about the rest.

use itertools::Itertools;
use tree_core::{InputError, Noun, Reader, Source};

/// Reads a tree and a list, and writes them back plainly.
fn tree_and_list(source: &Source) -> Result<String, InputError> {
    let mut reader = Reader::new(source);
    let tree = reader.tree()?.to_marked_text();
    Ok(format!(
        "{tree} / {:?}",
        reader.last_list(Noun("value", "values"))?.values
    ))
}

fn two_lists(source: &Source) -> Result<String, InputError> {
    let mut reader = Reader::new(source);
    let keys = reader.list(Noun("key", "keys"))?.values;
    Ok(format!(
        "{keys:?} {:?}",
        reader.last_list(Noun("value", "values"))?.values
    ))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_spelling_reads_as_the_plain_one() {
    let plain = "21 -5 0 0 0\n2\n40\n3\n";
    let mut spellings = [
        plain,
        "21 -5 0 0 0 2 40 3",
        "21\n-5\n0\n0\n0\n2\n40\n3",
        "\r\n\t21  -5 0\r0 0\u{2028}2\u{85}40\u{B}3\u{C}\r\n\u{1A}",
        "\u{FEFF}+21 -005 -0 # ＃\n2\n40\n3\n",
        "２１，－５、０\u{3000}０\u{A0}０\n２\n【４０，＋３】",
        "\u{200B}21\u{200B} −5\u{202F}0\u{2003}0 0\u{200E} 2 (40) {3}",
        "[21,–5,0,0,0]\n2\n[40,3,]",
        "Twenty-One -5 zero 0 0\nTWO\nforty\nthree",
        "twenty one -5 0 0 0 two forty, three",
        "```\n21 -5 0 0 0\n2\n40\n3\n```",
        "```21 -5 0 0 0 2 40 3```",
        "### 输入样例 1:\n\n~~~ text\n21 -5 0 0 0\n2\n40\n3\n~~~\n\n结尾无空行\n输出样例1:\n",
        "**Sample Input 2:** 21 -5 0 0 0\n2\n40\n3\nNo blank line at the end.",
        "输入 #1复制\n21 -5 0 0 0\n2\n40\n3 结尾无空行",
    ]
    .map(Vec::from)
    .to_vec();
    let marked = format!("\u{FEFF}样例输入：\n{plain}");
    spellings.extend([
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ]);
    for spelling in spellings {
        let read = tree_and_list(&Source::new("test", &spelling)).map_err(|e| e.to_string());
        assert_eq!(
            read.as_deref(),
            Ok("21 -5 0 0 0 / [40, 3]"),
            "{}",
            spelling.escape_ascii()
        );
    }
}

#[test]
fn a_language_tag_hides_no_data() {
    let read = |text| tree_and_list(&Source::new("test", text)).map_err(|e| e.to_string());
    assert_eq!(read("```c++\n1 0 0 1 1").as_deref(), Ok("1 0 0 / [1]"));
    assert_eq!(read("```two,0,0\n1 1").as_deref(), Ok("2 0 0 / [1]"));
    for hiding in [
        "```x,9\n1 0 0 1 1",
        "```x，9\n1 0 0 1 1",
        "```x[9]\n1 0 0 1 1",
    ] {
        assert_eq!(
            read(hiding),
            Err("`x` is not an integer".to_owned()),
            "{hiding}"
        );
    }
}

#[test]
fn the_extremes_of_the_range_are_read() {
    let text = format!("0 2 {} {}", i64::MIN, i64::MAX);
    let read = tree_and_list(&Source::new("test", &text)).unwrap();
    assert_eq!(read, format!("0 / [{}, {}]", i64::MIN, i64::MAX));
}

fn reports(read: fn(&Source) -> Result<String, InputError>, inputs: &[&[u8]]) -> String {
    let report = |&input: &&[u8]| {
        let source = Source::new("test.in", input);
        read(&source).unwrap_err().render(&source, false)
    };
    inputs.iter().map(report).join("\n\n")
}

#[test]
fn unreadable_words() {
    let long_line = format!("{}x{}", "1 0 ".repeat(9000), " 2".repeat(9000));
    let long_word = "9".repeat(9000);
    let reports = reports(
        tree_and_list,
        &[
            b"1 0 0\n1\n- 5",
            b"1 0 0\r\n1\r\n\t1-2",
            b"1,000 0 0",
            b"1 \x1b[2J 0",
            b"1 \xca\xe4 0",
            b"1\0 \x000\0",
            b"\xff\xfe1\0 \0\x00\xd8",
            "１ 1\u{200B}2 0".as_bytes(),
            "1 0 0\n1\n1\n输出样例：\n0\n".as_bytes(),
            b"Input 1 0 0\n1 1",
            b"1 0 0\n1\n#",
            long_line.as_bytes(),
            long_word.as_bytes(),
        ],
    );
    insta::assert_snapshot!(reports);
}

#[test]
fn miscounted_trees() {
    let reports = reports(
        tree_and_list,
        &[
            b"",
            b"1 2 0",
            b"1 2 0\n3 0 0\n1\n2\n",
            b"[1, 2, 3]\n1\n2\n",
            b"1 0 0 5 0 0\n1\n5\n",
            b"1 # # #\n1\n5\n",
            b"1 0 0\n",
            b"1 0 0\n-1\n",
            b"1 0 0\n2\n",
            b"1 0 0\n3\n4\n5\n",
            b"1 0 0\n1\n4\n5\n",
            b"1 0 0 1 4 5",
        ],
    );
    insta::assert_snapshot!(reports);
}

#[test]
fn miscounted_lists() {
    let reports = reports(
        two_lists,
        &[
            b"2\n2 1 3\n1\n2\n",
            b"3\n5\n1\n5\n",
            b"9\n4 2 1\n3 6 5\n2\n3 6\n",
            b"4 2 1 3 6 5 7\n2\n3 6\n",
            b"3\n2 1 3\n",
            b"3\n2 1 3\n2\n1\n",
            b"3\n2\n1\n3\n2\n1\n",
            b"3\n[1,null,2]\n1\n2\n",
        ],
    );
    insta::assert_snapshot!(reports);
}

#[test]
fn only_an_input_that_stops_too_soon_has_ended_early() {
    let ended_early = |text: &str| {
        tree_and_list(&Source::new("", text))
            .unwrap_err()
            .ended_early()
    };
    assert!(
        [
            "",
            "```in\n",
            "1 2 0\n",
            "1 2 0\n5\n",
            "1 0 0\n",
            "1 0 0\n2\n1\n"
        ]
        .into_iter()
        .all(ended_early)
    );
    assert!(
        !["x\n", "1 0 0\n-1\n", "1 0 0\n1\n1 2\n"]
            .into_iter()
            .any(ended_early)
    );
}

#[test]
fn too_many_numbers_are_refused_wherever_they_are() {
    let ones = "1 ".repeat(tree_core::MAX_NODES + 1000);
    for (start, things) in [
        ("", "nodes"),
        ("0 99999999 ", "values"),
        ("0 1 ", "further numbers"),
    ] {
        let error = tree_and_list(&Source::new("test", &format!("{start}{ones}"))).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the input has more than 16,000,000 {things}, the limit")
        );
    }
}

#[test]
fn every_kind_of_thousands_mark_is_refused() {
    for mark in [",", "，", "\u{2009}", "\u{202F}"] {
        let text = format!("1{mark}000 0\n1\n5\n");
        let error = tree_and_list(&Source::new("test", &text))
            .unwrap_err()
            .to_string();
        assert!(
            error.ends_with("looks like a group of digits"),
            "{mark:?}: {error}"
        );
    }
}

#[test]
fn invisible_characters_beside_a_number_are_passed_over() {
    for mark in "\u{AD}\u{61C}\u{200E}\u{202A}\u{202C}\u{2066}\u{2069}\u{FE0F}".chars() {
        let text = format!("{mark}7{mark} 0 0{mark}\n1\n{mark}-5\n");
        assert_eq!(
            tree_and_list(&Source::new("test", &text)).unwrap(),
            "7 0 0 / [-5]"
        );
    }
}
