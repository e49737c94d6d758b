//! The mixed samples.

use zfloor::internals::audio::{Mixer, Sound, Track, Tune, TuneError};

const RATE: u32 = 48_000;
const TONE: Sound = Sound::sine(440.0).lasting(1.0).hold(1.0);
const SCALE: Tune = Tune::new(60.0, &[Track::notes(TONE, "a4:2 a5 - | .:2 e5:2")]);

/// The next `seconds` of the left and the right channel.
fn listen(mixer: &mut Mixer, seconds: f64) -> [Vec<f32>; 2] {
    let mut samples = vec![0.0; 2 * (seconds * f64::from(RATE)) as usize];
    mixer.fill(&mut samples);
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).copied().collect())
}

fn playing(sound: Sound, pan: f64) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    mixer.play(sound, pan, 1.0);
    mixer
}

fn performing(tune: Tune) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    mixer.set_tune(Some(tune));
    mixer
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
}

fn power(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32
}

fn largest_jump(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

/// Asserts the pitch, within 3%, of each stretch of `seconds` in turn; 0 is silence.
#[track_caller]
fn assert_pitches(mixer: &mut Mixer, seconds: f64, pitches: &[f64]) {
    for &pitch in pitches {
        let heard = cycles(&listen(mixer, seconds)[0]) as f64 / seconds;
        assert!((heard - pitch).abs() <= pitch * 0.03 + 2.0 / seconds, "{heard} Hz for {pitch}");
    }
}

#[test]
fn every_wave_has_its_pitch_at_every_rate() {
    for rate in [8000, 22_050, 44_100, 192_000] {
        for wave in [Sound::sine, Sound::square, Sound::saw, Sound::triangle] {
            let mut mixer = Mixer::new(rate);
            mixer.play(wave(440.0).lasting(0.3), 0.0, 1.0);
            let mut samples = vec![0.0; rate as usize / 2];
            mixer.fill(&mut samples);
            assert!(cycles(&samples).abs_diff(110) <= 1, "{} at {rate}", cycles(&samples));
        }
    }
}

#[test]
fn slides_notes_arpeggios_and_layers_move_the_pitch() {
    let slide = [523.0, 740.0, 1047.0, 1480.0, 0.0];
    assert_pitches(&mut playing(TONE.slide_to(1760.0), 0.0), 0.25, &slide);
    assert_pitches(&mut playing(TONE.notes(&[0, 12]), 0.0), 0.5, &[440.0, 880.0, 0.0]);
    assert_pitches(&mut playing(TONE.arpeggio(&[0, 7], 4.0), 0.0), 0.25, &[440.0, 659.0, 440.0]);
    assert_pitches(&mut playing(TONE.vibrato(6.0, 1.0), 0.0), 0.5, &[550.0, 355.0]);
    const LAYERED: Sound = TONE.with(&Sound::sine(100.0).lasting(1.0).after(1.0)).transposed(12.0);
    assert_pitches(&mut playing(LAYERED, 0.0), 1.0, &[880.0, 200.0]);
}

#[test]
fn a_low_pass_takes_away_high_notes_and_leaves_low_ones() {
    let passed = |hertz| {
        let heard = |sound| power(&listen(&mut playing(sound, 0.0), 0.2)[0]);
        heard(Sound::sine(hertz).low_pass(500.0, 500.0)) / heard(Sound::sine(hertz))
    };
    assert!(passed(60.0) > 0.9 && passed(5000.0) < 0.001);
}

#[test]
fn panning_keeps_the_power() {
    let powers = |pan| listen(&mut playing(TONE, pan), 0.1).map(|side| power(&side));
    let [left, silent] = powers(-1.0);
    assert!(left > 0.01 && silent < 1e-12);
    for pan in [-0.5, 0.0, 0.3, 1.0] {
        let [l, r] = powers(pan);
        assert!((l + r - left).abs() < 1e-4 && (r > l + 1e-6) == (pan > 0.0));
    }
}

#[test]
fn nothing_clicks_on_starting_ending_changing_volume_or_losing_its_voice() {
    // A triangle wave starts at its lowest, so only the envelope can bring it in gently.
    let low = Sound::triangle(50.0).hold(1.0);
    let mut mixer = playing(low.lasting(0.1), 0.0);
    let mut heard = vec![0.0];
    let mut hear = |mixer: &mut Mixer, seconds| heard.extend(&listen(mixer, seconds)[0]);
    hear(&mut mixer, 0.15);
    mixer.play(low.lasting(0.5).notes(&[0, 2, 4]), 0.0, 1.0);
    hear(&mut mixer, 0.21);
    mixer.set_volumes(0.5, 1.0);
    hear(&mut mixer, 0.05);
    // Long sounds outrank it, though these are not to be heard for a while.
    (0..100).for_each(|_| mixer.play(TONE.after(5.0), 0.0, 1.0));
    hear(&mut mixer, 0.05);
    assert!(largest_jump(&heard) < 0.004, "{}", largest_jump(&heard));
    assert!(power(&heard) > 0.005 && heard.last() == Some(&0.0));
}

#[test]
fn a_crowd_of_sounds_is_limited_in_number_and_in_level() {
    let crowd = |count, volume| {
        let mut mixer = Mixer::new(RATE);
        (0..count).for_each(|_| mixer.play(TONE, 0.0, volume));
        listen(&mut mixer, 0.05)[0].iter().copied().fold(0.0, f32::max)
    };
    assert_eq!(crowd(5000, 0.01), crowd(24, 0.01));
    assert!(crowd(23, 0.01) < crowd(24, 0.01));
    assert!(crowd(4, 1.0) < crowd(5, 1.0) && (0.95..=1.0).contains(&crowd(24, 1.0)));
}

#[test]
fn the_size_of_the_buffer_changes_nothing() {
    let mut mixer = performing(SCALE);
    mixer.play(Sound::noise(3000.0), 0.4, 1.0);
    let (mut whole, mut pieces) = (vec![0.0; 9000], vec![0.0; 9000]);
    mixer.clone().fill(&mut whole);
    pieces.chunks_mut(14).for_each(|piece| mixer.fill(piece));
    assert_eq!(whole, pieces);
}

#[test]
fn wild_numbers_give_ordinary_samples() {
    for wild in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -1.0, 1e300] {
        let plain = Sound::pulse(wild, wild).slide_to(wild).lasting(wild).notes(&[]);
        let fancy = plain.vibrato(wild, wild).low_pass(wild, wild).attack(wild).hold(wild);
        for rate in [0, RATE, u32::MAX] {
            let mut mixer = Mixer::new(rate);
            mixer.play(plain.transposed(wild).arpeggio(&[-128, 127], wild), wild, 1.0);
            mixer.play(fancy.volume(wild).after(wild), 0.0, wild);
            mixer.set_tune(Some(Tune::new(wild, &[]).swing(wild)));
            let mut samples = [9.0; 1001];
            mixer.fill(&mut samples);
            assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{wild} at {rate}");
        }
    }
}

#[test]
fn a_tune_plays_its_notes_and_loops() {
    assert_eq!((SCALE.check(), SCALE.seconds()), (Ok(()), 2.0));
    assert_pitches(&mut performing(SCALE), 0.5, &[440.0, 880.0, 0.0, 659.0, 440.0, 880.0]);
}

#[test]
fn a_figure_follows_the_chords() {
    const TUNE: Tune = Tune::new(60.0, &[Track::figure(TONE, "a3+e4:3 | c4+g4:3", "1 2 3")]);
    assert_pitches(&mut performing(TUNE), 0.25, &[220.0, 330.0, 440.0, 262.0, 392.0, 523.0]);
}

#[test]
fn asking_for_the_same_tune_does_not_restart_it_and_none_ends_it() {
    let mut mixer = performing(SCALE);
    listen(&mut mixer, 0.5);
    mixer.set_tune(Some(SCALE));
    assert_pitches(&mut mixer, 0.25, &[880.0]);
    mixer.set_tune(None);
    let [fading, _] = listen(&mut mixer, 0.25);
    assert!(power(&fading) > 0.0 && largest_jump(&fading) < 0.02);
    assert_eq!(power(&listen(&mut mixer, 1.0)[0]), 0.0);
}

#[test]
fn music_and_effects_have_their_own_volumes() {
    for (effects, music, pitch) in [(1.0, 0.0, 1000.0), (0.0, 1.0, 440.0), (0.0, 0.0, 0.0)] {
        let mut mixer = performing(SCALE);
        mixer.set_volumes(effects, music);
        mixer.play(Sound::sine(1000.0).lasting(1.0), 0.0, 1.0);
        assert_pitches(&mut mixer, 0.25, &[pitch]);
    }
}

#[test]
fn bad_note_text_is_found_by_check_and_played_as_a_rest() {
    let tune = |texts: &[&'static str]| {
        Tune::new(
            60.0,
            texts.iter().map(|text| Track::notes(TONE, text)).collect::<Vec<_>>().leak(),
        )
    };
    for word in ["h4", "a", "é4", "a4:0", "a4:99999999999", "a4:", "a4+", "-", ":", "a4:16385"] {
        assert_eq!(tune(&[word]).check(), Err(TuneError::Word { word, bar: 1 }));
        assert_eq!(power(&listen(&mut performing(tune(&[word])), 0.01)[0]), 0.0);
    }
    let short_bar = TuneError::Bar { text: "b4:3", found: 3, expected: 4 };
    assert_eq!(tune(&["a4:4 | b4:3"]).check(), Err(short_bar));
    assert_eq!(tune(&["a4:4", "a4:3"]).check(), Err(TuneError::Length { track: 3, tune: 4 }));
    assert_pitches(&mut performing(tune(&["a4 x9 a5"])), 0.25, &[440.0, 0.0, 880.0]);
}

#[test]
fn every_games_tune_is_well_written_and_is_heard_without_distortion() {
    let registry = crate::support::registry();
    let tunes: Vec<_> =
        registry.games().iter().filter_map(|game| Some((game.name, game.tune?))).collect();
    assert!(!tunes.is_empty());
    for (game, tune) in tunes {
        assert_eq!(tune.check(), Ok(()), "{game}");
        let [left, _] = listen(&mut performing(tune), 2.0);
        assert!(power(&left) > 0.001 && left.iter().all(|sample| sample.abs() < 0.6), "{game}");
    }
}
