//! The tune of Towers: airy and always climbing, in D major.

use crate::prelude::*;

/// Eight bars, their answer, and a bridge.
const MELODY: &str = "
    a4:3 d5:3 e5:2 f#5:6 a5:2 | e5:6 c#5:2 a4:6 .:2 | b4:3 d5:3 f#5:2 b5:6 a5:2 |
    g5:4 f#5:2 d5:10 | a4:3 d5:3 e5:2 f#5:4 a5:4 | g#5:6 e5:2 b5:8 |
    b5:3 a5:3 g5:2 f#5:3 e5:3 d5:2 | e5:12 .:4 |

    a4:3 d5:3 e5:2 f#5:6 a5:2 | e5:6 c#5:2 a4:6 .:2 | b4:3 d5:3 f#5:2 b5:6 a5:2 |
    g5:4 f#5:2 d5:10 | a4:3 d5:3 e5:2 f#5:4 a5:4 | g#5:6 b5:2 e6:8 |
    d6:3 b5:3 g5:2 a5:3 b5:3 c#6:2 | d6:12 .:4 |

    .:2 f#5:2 f#5:2 e5:2 f#5:4 d5:4 | c#5:6 e5:2 c#5:4 a4:4 | .:2 g5:2 g5:2 f#5:2 g5:4 b5:4 |
    a5:6 f#5:2 d5:8 | .:2 e5:2 g5:2 b5:2 a5:4 g5:4 | f5:6 bb5:2 d6:8 | e6:6 c6:2 g5:8 |
    a5:8 g5:2 e5:2 c#5:2 b4:2 |
";

const CHORDS: &str = "
    d3+f#3+a3:16 | a2+c#3+e3:16 | b2+d3+f#3:16 | g2+b2+d3:16 | d3+f#3+a3:16 | e3+g#3+b3:16 |
    g2+b2+d3:16 | a2+c#3+e3:16 |

    d3+f#3+a3:16 | a2+c#3+e3:16 | b2+d3+f#3:16 | g2+b2+d3:16 | d3+f#3+a3:16 | e3+g#3+b3:16 |
    g2+b2+d3:8 a2+c#3+e3:8 | d3+f#3+a3:16 |

    b2+d3+f#3:16 | f#2+a2+c#3:16 | g2+b2+d3:16 | d3+f#3+a3:16 | e3+g3+b3:16 | a#2+d3+f3:16 |
    c3+e3+g3:16 | a2+c#3+e3:16 |
";

const FILLS: &str = "
    c:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:16 | .:10 t:2 t l l:2
";

const BREATH: Sound = Sound::pulse(440.0, 0.25).hold(0.3).low_pass(3000.0, 1200.0).volume(0.5);
const FLUTE: Sound =
    Sound::triangle(440.0).attack(0.015).hold(0.7).vibrato(0.15, 5.5).with(&BREATH);
const BASS: Sound = Sound::triangle(220.0).hold(0.65);
const HARP: Sound = Sound::pulse(880.0, 0.25).hold(0.1).low_pass(4000.0, 1200.0);
const STRINGS: Sound = Sound::saw(880.0).attack(0.5).hold(0.8).low_pass(700.0, 1400.0);

pub(super) const TUNE: Tune = Tune::new(116.0, TRACKS);

const TRACKS: &[Track] = &[
    Track::notes(FLUTE, MELODY).echo(0.3),
    Track::figure(BASS, CHORDS, "1:3 1:3 3:2 1:3 4:3 3:2").volume(1.1),
    Track::figure(HARP, CHORDS, "1 3 4 5 6 5 4 3").volume(0.45).pan(0.45).echo(0.4),
    Track::notes(STRINGS, CHORDS).volume(0.22).pan(-0.45),
    Track::drums("k:2 h:2 r+h:2 k h h:2 k:2 r+s:2 h h").volume(0.6),
    Track::drums(FILLS).volume(0.55).pan(-0.2),
];
