//! Input as text.

use zfloor::internals::replay::{MAX_STEPS, Script};

use crate::support::random_input;

fn read(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn what_is_written_reads_back_the_same() {
    let script: Script = random_input(1).take(5000).collect();
    assert_eq!(read(&script.to_string()), script);
    assert!(script.iter().eq(random_input(1).take(5000)));
}

#[test]
fn text_as_people_type_it_reads_like_the_clean_form() {
    let typed = "\r\n  60\tUP   # a comment; with a semicolon\r\n0 jump;;4 Left up ; 6 up left move=0,0\n1 pointer=3.0,+4";
    assert_eq!(read(typed), read("60 up; 10 left up; 1 pointer=3,4"));
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("up 60", "`up` is not a number of steps"),
        ("-1 up", "is not a number of steps"),
        ("5 jmup", "did you mean `jump`?"),
        ("5 up 5 down", "start a new line"),
        ("5 move=1, 2", "needs two whole numbers"),
        ("5 look=0,101", "x is from -100 to 100"),
        ("5 pointer=481,0", "x is from 0 to 480, and y from 0 to 270"),
        ("5 move=inf,nan", "needs two whole numbers"),
        ("5184000; 1", "limit of 24 hours"),
        ("99999999999999999999", "limit of 24 hours"),
    ];
    for (text, expected) in cases {
        let error = text.parse::<Script>().unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
    assert_eq!(read("5184000").len(), MAX_STEPS);
}

#[test]
fn truncating_keeps_exactly_the_first_steps() {
    for steps in 0..=7 {
        let mut script = read("2 up; 3 jump; 1");
        script.truncate(steps);
        assert_eq!(script, read("2 up; 3 jump; 1").iter().take(steps as usize).collect());
    }
}
