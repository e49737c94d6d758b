//! The tune of Disks: a fairground hoedown in G major.

use crate::prelude::*;

/// Eight bars, their answer, and a bridge.
const MELODY: &str = "
    g5:2 g5 a5 b5:2 g5:2 d5:2 e5:2 g5:4 | b5:2 a5 g5 a5:2 b5:2 g5:4 .:2 d5:2 |
    e5:2 e5 g5 c6:2 g5:2 e5:2 g5:2 a5:4 | bb5 b5:3 g5:2 e5:2 d5:6 .:2 |
    g5:2 g5 a5 b5:2 g5:2 d5:2 e5:2 g5:4 | b5:2 a5 g5 e5:2 g5:2 b5:4 e6:4 |
    c#6:2 b5 a5 e5:2 a5:2 c#6:2 b5:2 a5:4 | d6:2 .:2 a5:2 .:2 d5:2 .:2 e5:2 f#5:2 |

    g5:2 g5 a5 b5:2 g5:2 d5:2 e5:2 g5:4 | b5:2 a5 g5 a5:2 b5:2 g5:4 .:2 d5:2 |
    e5:2 e5 g5 c6:2 g5:2 e5:2 g5:2 a5:4 | bb5 b5:3 g5:2 e5:2 d5:6 .:2 |
    c6:2 c6 d6 e6:2 c6:2 g5:2 a5:2 c6:4 | b5:2 d6:2 b5:2 g5:2 e5:2 g5:2 b5:4 |
    a5:2 b5:2 c#6:2 a5:2 d6:2 c6:2 a5:2 f#5:2 | g5:4 d5:2 e5:2 g5:2 .:6 |

    b4:6 e5:2 g5:8 | f#5:2 g5:2 f#5:2 d5:2 e5:8 | c5:6 e5:2 a5:4 g5:4 | d5:2 e5:2 d5:2 b4:2 g4:8 |
    a4:6 c5:2 f5:8 | e5:6 g5:2 c6:8 | a5:2 .:2 a5:2 b5:2 c6:2 b5:2 a5:4 |
    d6:4 .:4 d5:2 eb5:2 e5:2 f#5:2 |
";

const CHORDS: &str = "
    g2+b2+d3:16 | g2+b2+d3:16 | c3+e3+g3:16 | g2+b2+d3:16 | g2+b2+d3:16 | e3+g3+b3:16 |
    a2+c#3+e3:16 | d3+f#3+a3:16 |

    g2+b2+d3:16 | g2+b2+d3:16 | c3+e3+g3:16 | g2+b2+d3:16 | c3+e3+g3:16 | g2+b2+d3:8 e3+g3+b3:8 |
    a2+c#3+e3:8 d3+f#3+a3:8 | g2+b2+d3:16 |

    e3+g3+b3:16 | e3+g3+b3:16 | c3+e3+g3:16 | g2+b2+d3:16 | f2+a2+c3:16 | c3+e3+g3:16 |
    d3+f#3+a3:16 | d3+f#3+a3:16 |
";

const FILLS: &str = "
    c:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:8 r:2 r r t:2 l:2
";

const FIDDLE: Sound =
    Sound::saw(440.0).attack(0.01).hold(0.6).vibrato(0.2, 6.5).low_pass(4500.0, 3000.0);
const BASS: Sound = Sound::triangle(220.0).hold(0.6);
const BANJO: Sound = Sound::pulse(880.0, 0.125).hold(0.0).low_pass(6000.0, 1500.0);
const STRUM: Sound = Sound::square(880.0).hold(0.1).low_pass(2000.0, 700.0);

pub(super) const TUNE: Tune = Tune::new(132.0, TRACKS);

const TRACKS: &[Track] = &[
    Track::notes(FIDDLE, MELODY).volume(1.4).pan(-0.15).echo(0.12),
    Track::figure(BASS, CHORDS, "1:3 . 3:3 .").volume(1.3),
    Track::figure(BANJO, CHORDS, "2 3 6 2 3 6 4 3").volume(0.8).pan(0.5),
    Track::figure(STRUM, CHORDS, ".:2 1+2+3:2").volume(0.35).pan(-0.5),
    Track::drums("k:2 r+h:2 k:2 s h k:2 r+h:2 k h s h").volume(0.6),
    Track::drums(FILLS).volume(0.6).pan(0.2),
];
