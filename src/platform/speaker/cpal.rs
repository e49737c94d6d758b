//! Sound on Windows and macOS, through cpal.

use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::lock;
use crate::audio::Mixer;

pub(super) type Output = cpal::Stream;

pub(super) fn open() -> Option<(Arc<Mutex<Mixer>>, Output)> {
    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let channels = usize::from(config.channels).max(1);
    let mixer = Arc::new(Mutex::new(Mixer::new(config.sample_rate)));
    let (shared, mut stereo) = (Arc::clone(&mixer), Vec::new());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        stereo.resize(samples.len() / channels * 2, 0.0);
        lock(&shared).fill(&mut stereo);
        samples.fill(0.0);
        for (frame, pair) in samples.chunks_exact_mut(channels).zip(stereo.chunks_exact(2)) {
            match frame {
                [mono] => *mono = (pair[0] + pair[1]) / 2.0,
                _ => frame[..2].copy_from_slice(pair),
            }
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    Some((mixer, stream))
}
