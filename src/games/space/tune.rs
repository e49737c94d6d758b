//! Space's tune: a headlong chase in E minor.

use crate::prelude::*;

/// Eight bars, their answer, and a bridge.
const MELODY: &str = "
    e5:6 b4:2 e5:2 f#5:2 g5:4 | f#5:3 e5:3 d5:2 b4:8 | e5:6 c5:2 e5:2 g5:2 c6:4 |
    b5:3 a5:3 g5:2 f#5:4 d5:4 | e5:6 b4:2 e5:2 g5:2 b5:4 | d6:3 b5:3 g5:2 d5:8 |
    c5:3 e5:3 a5:2 c6:3 b5:3 a5:2 | b5:8 f#5:4 d#5:4 |

    e5:6 b4:2 e5:2 f#5:2 g5:4 | f#5:3 e5:3 d5:2 b4:8 | e5:6 c5:2 e5:2 g5:2 c6:4 |
    b5:3 a5:3 g5:2 f#5:4 d5:4 | a5:6 e5:2 a5:2 b5:2 c6:4 | e6:3 c6:3 g5:2 e5:4 g5:4 |
    f#5:3 a5:3 b5:2 d#6:3 b5:3 f#6:2 | e6:12 .:4 |

    g5:12 e5:2 g5:2 | a5:12 f#5:2 a5:2 | b5:6 d6:6 b5:2 a5:2 | g5:6 f#5:2 e5:8 | c6:12 a5:2 b5:2 |
    c6:6 a5:6 f5:4 | e5:6 f#5:6 b5:4 | d#5:4 f#5:4 b4:2 .:2 c#5:2 d#5:2 |
";

const CHORDS: &str = "
    e3+g3+b3:16 | e3+g3+b3:16 | c3+e3+g3:16 | d3+f#3+a3:16 | e3+g3+b3:16 | g2+b2+d3:16 |
    a2+c3+e3:16 | b2+d#3+f#3:16 |

    e3+g3+b3:16 | e3+g3+b3:16 | c3+e3+g3:16 | d3+f#3+a3:16 | a2+c3+e3:16 | c3+e3+g3:16 |
    b2+d#3+f#3:16 | e3+g3+b3:16 |

    c3+e3+g3:16 | d3+f#3+a3:16 | b2+d3+f#3:16 | e3+g3+b3:16 | a2+c3+e3:16 | f2+a2+c3:16 |
    b2+e3+f#3:16 | b2+d#3+f#3:16 |
";

const FILLS: &str = "
    c:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:8 s s t t s t l l
";

/// An octave down and a little sharp, which thickens the lead.
const SHADOW: Sound = Sound::saw(221.0).hold(0.7).low_pass(2500.0, 1500.0).volume(0.6);
const LEAD: Sound =
    Sound::pulse(440.0, 0.25).hold(0.75).vibrato(0.18, 6.0).low_pass(6000.0, 3000.0).with(&SHADOW);
const SUB: Sound = Sound::triangle(220.0).hold(0.6);
const BASS: Sound = Sound::saw(220.0).hold(0.5).low_pass(1800.0, 300.0).with(&SUB);
const SPARKLE: Sound = Sound::square(1760.0).hold(0.1).low_pass(5000.0, 1500.0);

pub(super) const TUNE: Tune = Tune::new(152.0, TRACKS);

const TRACKS: &[Track] = &[
    Track::notes(LEAD, MELODY).echo(0.3),
    Track::figure(BASS, CHORDS, "1:2 1 1 4:2 1 1 1:2 1 1 4 1 3:2").volume(0.95),
    Track::figure(SPARKLE, CHORDS, "4 3 1 4 3 1 5 3").volume(0.3).pan(0.5).echo(0.5),
    Track::drums("k h o:2 k+s h o:2 k h o:2 k+s h o s").volume(0.65),
    Track::drums(FILLS).volume(0.65).pan(-0.2),
];
