//! The fonts.

use zfloor::prelude::*;

use super::canvas::{inked, picture};

const FILES: [(Font, &[u8]); 2] = [
    (Font::Large, include_bytes!("../../../sprites/fonts/PressStart2P_400Regular.ttf")),
    (Font::Small, include_bytes!("../../../sprites/fonts/Tiny5_400Regular.ttf")),
];

fn written(font: Font, text: &str) -> zfloor::Picture {
    picture(|canvas| {
        _ = canvas.set_font(font).set_text_edge(TextEdge::None).text(dvec2(100.0, 100.0), text)
    })
}

/// fontdue writes out of bounds on some fonts, which only a build with debug checks notices.
#[test]
fn every_glyph_of_both_fonts_is_drawn_with_all_its_ink() {
    for (font, file) in FILES {
        let face = fontdue::Font::from_bytes(file, fontdue::FontSettings::default()).unwrap();
        let mut all: Vec<char> = face
            .chars()
            .keys()
            .copied()
            .filter(|c| !c.is_control() && !c.is_whitespace())
            .collect();
        all.sort_unstable();
        assert!(all.len() > 300);
        for page in all.chunks(16 * 9) {
            let expected: usize = page
                .iter()
                .map(|&c| face.rasterize(c, 8.0).1.iter().filter(|&&ink| ink > 127).count())
                .sum();
            let drawn = picture(|canvas| {
                for (i, c) in (0u32..).zip(page) {
                    let at = dvec2(f64::from(i % 16), f64::from(i / 16)) * 28.0 + 12.0;
                    canvas.set_font(font).set_text_edge(TextEdge::None).text(at, &c.to_string());
                }
            });
            assert_eq!(inked(&drawn), expected, "{font:?}, from {:?}", page[0]);
        }
    }
}

#[test]
fn a_missing_glyph_is_a_question_mark_and_a_control_character_is_nothing() {
    for (font, _) in FILES {
        assert!(written(font, "a\u{1f600}b") == written(font, "a?b"));
        assert!(written(font, "a\u{1b}\0\u{7f}b") == written(font, "ab"));
        assert!(written(font, "a\tb\r\nc") == written(font, "a b\nc"));
    }
}

#[test]
fn capitals_hang_from_the_y_given() {
    for (font, height) in [(Font::Large, 7), (Font::Small, 5)] {
        let picture = written(font, "H");
        let rows: Vec<u32> = (90..120)
            .filter(|&y| (100..108).any(|x| picture.get(x, y) == Some(Color::WHITE)))
            .collect();
        assert_eq!(rows, (100..100 + height).collect::<Vec<_>>());
    }
}

#[test]
fn alignment_and_scale_agree_with_the_measured_size() {
    let aligned = |align, x| {
        picture(|canvas| _ = canvas.set_text_scale(2).set_align(align).text(dvec2(x, 50.0), "WIDE"))
    };
    assert!(aligned(Align::Left, 100.0) == aligned(Align::Centre, 132.0));
    assert!(aligned(Align::Left, 100.0) == aligned(Align::Right, 164.0));
    picture(|canvas| assert_eq!(canvas.set_text_scale(2).text_size("a\nWIDE"), dvec2(64.0, 44.0)));
}

#[test]
fn wrapping_breaks_at_spaces_and_then_anywhere() {
    assert_eq!(
        Font::Large.wrap("one two three\n\nabcdéfghij", 56.0),
        ["one two", "three", "", "abcdéfg", "hij"]
    );
    assert_eq!(Font::Large.wrap("ab", 0.0), ["a", "b"]);
}
