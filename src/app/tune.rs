//! The title screen's tune: a slow, neon evening in F major.

use crate::audio::{Sound, Track, Tune};

/// Eight bars, their answer, and a bridge.
const MELODY: &str = "
    c5:2 f5:2 g5:2 a5:6 c6:4 | g5:6 e5:2 c5:8 | d5:2 f5:2 g5:2 a5:6 f5:4 | g5:12 .:4 |
    d5:2 f5:2 a5:2 d6:6 c6:4 | c6:3 a5:3 g5:2 e5:8 | f5:3 g5:3 a5:2 bb5:4 d5:4 |
    e5:6 f5:2 g5:4 .:4 |

    c5:2 f5:2 g5:2 a5:6 c6:4 | g5:6 e5:2 c5:8 | d5:2 f5:2 g5:2 a5:6 f5:4 | g5:12 .:4 |
    d5:2 f5:2 a5:2 d6:6 e6:4 | f6:3 d6:3 bb5:2 a5:8 | bb5:3 a5:3 f5:2 g5:4 e5:4 | f5:12 .:4 |

    ab5:6 f5:2 c6:8 | bb5:6 g5:2 eb5:8 | g5:6 eb5:2 bb5:6 g5:2 | ab5:4 g5:4 f5:8 |
    db5:2 f5:2 ab5:2 db6:6 c6:4 | c6:6 ab5:2 f5:8 | bb5:6 a5:2 g5:4 f5:4 | g5:8 e5:4 .:4 |
";

const CHORDS: &str = "
    f2+a2+c3+e3:16 | a2+c3+e3+g3:16 | bb2+d3+f3+a3:16 | c3+e3+g3+bb3:16 | d3+f3+a3+c4:16 |
    a2+c3+e3+g3:16 | g2+bb2+d3+f3:16 | c3+e3+g3+bb3:16 |

    f2+a2+c3+e3:16 | a2+c3+e3+g3:16 | bb2+d3+f3+a3:16 | c3+e3+g3+bb3:16 | d3+f3+a3+c4:16 |
    bb2+d3+f3+a3:16 | g2+bb2+d3+f3:8 c3+e3+g3+bb3:8 | f2+a2+c3+e3:16 |

    db3+f3+ab3+c4:16 | eb3+g3+bb3+db4:16 | c3+eb3+g3+bb3:16 | f2+ab2+c3+eb3:16 |
    bb2+db3+f3+ab3:16 | db3+f3+ab3+c4:16 | g2+bb2+d3+f3:16 | c3+e3+g3+bb3:16 |
";

const FILLS: &str = "
    c:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:8 t:2 t t l:2 l l
";

/// A little sharp, which makes the lead shimmer.
const TWIN: Sound = Sound::pulse(441.5, 0.3).hold(0.6).low_pass(3000.0, 1200.0).volume(0.5);
const LEAD: Sound = Sound::square(440.0)
    .attack(0.01)
    .hold(0.6)
    .vibrato(0.12, 5.0)
    .low_pass(3500.0, 1500.0)
    .with(&TWIN);
const SUB: Sound = Sound::triangle(220.0).hold(0.6);
const BASS: Sound = Sound::saw(220.0).hold(0.4).low_pass(1000.0, 250.0).with(&SUB);
const BELL: Sound = Sound::triangle(1760.0).hold(0.05);
const PAD: Sound = Sound::saw(880.0).attack(0.5).hold(0.85).low_pass(600.0, 1500.0);

pub(super) const TUNE: Tune = Tune::new(100.0, TRACKS);

const TRACKS: &[Track] = &[
    Track::notes(LEAD, MELODY).echo(0.4),
    Track::figure(BASS, CHORDS, "1:3 1:3 5:2 1:3 1:3 3:2").volume(0.85),
    Track::figure(BELL, CHORDS, "1 2 3 4 5 4 3 2").volume(0.35).pan(0.5).echo(0.5),
    Track::notes(PAD, CHORDS).volume(0.22).pan(-0.4),
    Track::drums("k:2 h:2 s:2 h k k:2 h:2 s:2 o:2").volume(0.65).echo(0.1),
    Track::drums(FILLS).volume(0.55).pan(0.2),
];
