//! Classic's tune: a jaunty shuffle in C major.

use crate::prelude::*;

/// Eight bars, their answer, and a bridge.
const MELODY: &str = "
    e5:2 g5:2 .:2 e5:2 c5:4 d5:2 e5:2 | g#5:4 e5:2 b4:4 .:2 d5:2 e5:2 |
    c5:2 e5:2 .:2 c5:2 a4:4 b4:2 c5:2 | e5:4 c5:2 bb4:6 .:4 | a4:2 c5:2 f5:2 a5:4 g5:2 f5:4 |
    ab5:4 g5:2 f5:4 c5:2 d5:4 | e5:2 g5:2 c6:4 a5:2 g5:2 e5:2 c#5:2 | d5:2 f#5:2 a5:4 g5:4 .:4 |

    e5:2 g5:2 .:2 e5:2 c5:4 d5:2 e5:2 | g#5:4 e5:2 b4:4 .:2 d5:2 e5:2 |
    c5:2 e5:2 .:2 c5:2 a4:4 b4:2 c5:2 | e5:4 c5:2 bb4:6 .:4 | a4:2 c5:2 f5:2 a5:4 g5:2 f5:4 |
    ab5:4 g5:2 f5:4 c5:2 d5:4 | e5:2 g5:2 c6:4 b5:2 g5:2 f5:2 d5:2 | c5:4 g4:2 c5:4 .:6 |

    a5:6 f5:2 c5:8 | b5:6 g5:2 d5:8 | g5:4 b5:4 g5:2 e5:4 d5:2 | c5:2 b4:2 c5:2 e5:10 |
    f5:6 d5:2 a4:4 d5:4 | f#5:6 d5:2 a5:4 c6:4 | b5:2 .:2 a5:2 g5:2 .:2 f5:2 d5:4 |
    g4:2 .:6 g4:2 c5:2 d5:2 d#5:2 |
";

const CHORDS: &str = "
    c3+e3+g3:16 | e3+g#3+b3:16 | a2+c3+e3:16 | c3+e3+g3:16 | f2+a2+c3:16 | f2+ab2+c3:16 |
    c3+e3+g3:8 a2+c#3+e3:8 | d3+f#3+a3:8 g2+b2+d3:8 |

    c3+e3+g3:16 | e3+g#3+b3:16 | a2+c3+e3:16 | c3+e3+g3:16 | f2+a2+c3:16 | f2+ab2+c3:16 |
    c3+e3+g3:8 g2+b2+d3:8 | c3+e3+g3:16 |

    f2+a2+c3:16 | g2+b2+d3:16 | e3+g3+b3:16 | a2+c3+e3:16 | d3+f3+a3:16 | d3+f#3+a3:16 |
    g2+b2+d3:16 | g2+b2+d3:16 |
";

const FILLS: &str = "
    c:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:8 s:2 s:2 t:2 l:2
";

const LEAD: Sound = Sound::square(440.0).hold(0.55).vibrato(0.12, 6.0).low_pass(5000.0, 2500.0);
const BASS: Sound = Sound::triangle(220.0).hold(0.7);
const PIANO: Sound = Sound::pulse(880.0, 0.25).hold(0.0).low_pass(3500.0, 900.0);
const BELL: Sound = Sound::triangle(1760.0).hold(0.0);

pub(super) const TUNE: Tune = Tune::new(138.0, TRACKS).swing(0.3);

const TRACKS: &[Track] = &[
    Track::notes(LEAD, MELODY).volume(1.1).pan(-0.1).echo(0.1),
    Track::figure(BASS, CHORDS, "1:4 3:4 1:4 2:2 3:2").volume(1.2),
    Track::figure(PIANO, CHORDS, ".:4 2+3+4:3 .:5 2+3+4:2 2+3+4:2").volume(0.5).pan(0.4),
    Track::figure(BELL, CHORDS, "1:2 3:2 2:2 4:2").volume(0.25).pan(-0.5),
    Track::drums("k+h:4 s:2 h:2 k+h:2 k:2 s:2 h:2").volume(0.7),
    Track::drums(FILLS).volume(0.6).pan(0.2),
];
