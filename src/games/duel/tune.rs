//! Duel's tune: a galloping showdown in D minor.

use crate::prelude::*;

/// Eight bars, their answer, and a bridge.
const MELODY: &str = "
    a4:3 a4 d5:8 e5:2 f5:2 | e5:2 d5:2 a4:12 | g4:3 g4 c5:6 d5:2 e5:2 g5:2 | f5:2 e5:2 d5:12 |
    bb4:3 d5 f5:8 g5:2 f5:2 | d5:6 bb4:2 g4:4 bb4:4 | a4:3 bb4 c#5:4 e5:4 g5:2 f5:2 | e5:12 .:4 |

    a4:3 a4 d5:8 e5:2 f5:2 | e5:2 d5:2 a4:12 | g4:3 g4 c5:6 d5:2 e5:2 g5:2 | f5:2 g5:2 a5:12 |
    bb5:3 a5 g5:8 d5:2 g5:2 | a5:3 g5 f5:4 d5:8 | eb5:3 g5 bb5:4 a5:3 e5 c#5:4 | d5:12 .:4 |

    g5:2 .:2 g5 g5 g5:2 bb5:4 g5:4 | f5:2 .:2 f5 f5 f5:2 a5:4 d5:4 |
    g5:2 .:2 g5 g5 a5:2 bb5:4 d6:4 | c#6:6 bb5:2 a5:8 | d6:6 c6:2 bb5:4 f5:4 |
    c6:6 bb5:2 a5:4 f5:4 | g5:4 bb5:4 g5:4 eb5:4 | e5:4 c#5:4 a4:4 .:4 |
";

const CHORDS: &str = "
    d3+f3+a3:16 | d3+f3+a3:16 | c3+e3+g3:16 | d3+f3+a3:16 | bb2+d3+f3:16 | g2+bb2+d3:16 |
    a2+c#3+e3:16 | a2+c#3+e3:16 |

    d3+f3+a3:16 | d3+f3+a3:16 | c3+e3+g3:16 | f2+a2+c3:16 | g2+bb2+d3:16 | d3+f3+a3:16 |
    eb3+g3+bb3:8 a2+c#3+e3:8 | d3+f3+a3:16 |

    g2+bb2+d3:16 | d3+f3+a3:16 | g2+bb2+d3:16 | a2+c#3+e3:16 | bb2+d3+f3:16 | f2+a2+c3:16 |
    eb3+g3+bb3:16 | a2+c#3+e3:16 |
";

const FILLS: &str = "
    c:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:8 s s s s t t l l
";

const TRUMPET: Sound =
    Sound::saw(440.0).attack(0.025).hold(0.75).vibrato(0.25, 5.5).low_pass(2200.0, 4500.0);
const GROWL: Sound = Sound::square(220.0).hold(0.2).low_pass(900.0, 200.0).volume(0.6);
const BASS: Sound = Sound::triangle(220.0).hold(0.5).with(&GROWL);
const GUITAR: Sound = Sound::pulse(880.0, 0.2).hold(0.0).low_pass(3500.0, 700.0);
const CHOIR: Sound = Sound::triangle(880.0).attack(0.4).hold(0.8).vibrato(0.08, 4.5);

pub(super) const TUNE: Tune = Tune::new(108.0, TRACKS);

const TRACKS: &[Track] = &[
    Track::notes(TRUMPET, MELODY).volume(1.4).echo(0.3),
    Track::figure(BASS, CHORDS, "1:2 1 1 1:2 1 1 1:2 1 1 3:2 3 3"),
    Track::figure(GUITAR, CHORDS, "1:2 3 4 5:2 4 3").volume(0.7).pan(0.5).echo(0.25),
    Track::notes(CHOIR, CHORDS).volume(0.2).pan(-0.5),
    Track::drums("k+l:2 h h s:2 h h k:2 k h s:2 s s").volume(0.6),
    Track::drums(FILLS).volume(0.6).pan(-0.2),
];
