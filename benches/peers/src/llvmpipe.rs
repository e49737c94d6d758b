//! The rasteriser beside Mesa's llvmpipe, at 1920x1080.

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zfloor::internals::raster::{Picture, SimdLevel, Size};

use crate::support::measure;
use crate::support::scenes::Scene;

const TURN: Duration = Duration::from_millis(200);
/// The pictures match if at most this share of pixels...
const MOST_DIFFERENT: f64 = 0.03;
/// ...has a channel that is off by more than this.
const TOLERANCE: u8 = 8;

/// `llvmpipe.c`, compiled.
struct Peer(TempDir);

impl Peer {
    fn build() -> Result<Self> {
        let (folder, source) =
            (TempDir::new()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("llvmpipe.c"));
        let mut cc = Command::new("cc");
        cc.arg("-O2")
            .arg(source)
            .arg("-o")
            .arg(folder.path().join("peer"))
            .args(["-lOSMesa", "-lm"]);
        let built = cc.status().context("cannot run `cc`")?.success();
        ensure!(built, "cannot build the llvmpipe peer; on Debian it needs libosmesa6-dev");
        Ok(Self(folder))
    }

    /// Its picture and best time.
    fn measure(&self, scene: &Scene, size: Size, threads: usize) -> Result<(Picture, f64)> {
        let pixels = self.0.path().join("pixels");
        let output = Command::new(self.0.path().join("peer"))
            // With 0, llvmpipe draws on the caller's thread.
            .env("LP_NUM_THREADS", if threads == 1 { 0 } else { threads }.to_string())
            .arg(scene.name)
            .args([
                size.width().to_string(),
                size.height().to_string(),
                TURN.as_secs_f64().to_string(),
            ])
            .arg(&pixels)
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let line = String::from_utf8(output.stdout)?;
        let best = line.split_whitespace().find_map(|field| field.strip_prefix("min_ms="));
        let mut picture = Picture::new(size);
        for (pixel, rgb) in
            picture.pixels_mut().iter_mut().zip(std::fs::read(pixels)?.chunks_exact(3))
        {
            *pixel = u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]);
        }
        Ok((picture, best.context("the peer gave no time")?.parse()?))
    }
}

/// The best milliseconds for a scene so far, and the worst match.
struct Best {
    /// With one thread and with two.
    peer: [f64; 2],
    /// With one thread at each level of vector instructions.
    own: Vec<f64>,
    own_two_threads: f64,
    difference: f64,
}

impl Best {
    fn play_round(&mut self, peer: &Peer, scene: &Scene, levels: &[SimdLevel]) -> Result<()> {
        let size = Size::scaled_view(4);
        let (expected, time) = peer.measure(scene, size, 1)?;
        self.peer[0] = self.peer[0].min(time);
        let mut own = |simd, threads, best: &mut f64| {
            let (picture, times) = measure(scene, size, simd, threads, TURN);
            self.difference = self.difference.max(picture.difference(&expected, TOLERANCE));
            *best = best.min(times[0]);
        };
        levels
            .iter()
            .zip(&mut self.own)
            .for_each(|(&simd, best)| own(simd, NonZeroUsize::MIN, best));
        own(levels[0], NonZeroUsize::try_from(2)?, &mut self.own_two_threads);
        self.peer[1] = self.peer[1].min(peer.measure(scene, size, 2)?.1);
        Ok(())
    }
}

pub fn run(rounds: u32) -> Result<()> {
    let (peer, scenes, levels) = (Peer::build()?, Scene::all(), SimdLevel::available());
    let never = f64::INFINITY;
    let mut bests = scenes.each_ref().map(|_| Best {
        peer: [never; 2],
        own: vec![never; levels.len()],
        own_two_threads: never,
        difference: 0.0,
    });
    for _ in 0..rounds {
        for (scene, best) in scenes.iter().zip(&mut bests) {
            best.play_round(&peer, scene, &levels)?;
        }
    }

    let names: Vec<_> = levels.iter().map(|level| level.name()).collect();
    println!("| Scene, one thread | llvmpipe | {} | Pixels that differ |", names.join(" | "));
    println!("|---|--:|{}--:|", "--:|".repeat(names.len()));
    for (scene, Best { peer: [peer, _], own, difference, .. }) in scenes.iter().zip(&bests) {
        let cells: String =
            own.iter().map(|own| format!(" {own:.2} ({:.1}x) |", peer / own)).collect();
        println!("| {} | {peer:.1} |{cells} {:.2}% |", scene.name, difference * 100.0);
    }
    println!("\n| Scene, two threads | llvmpipe | {} | Gain from the second thread |", names[0]);
    println!("|---|--:|--:|--:|");
    for (scene, Best { peer: [_, peer], own, own_two_threads: two, .. }) in
        scenes.iter().zip(&bests)
    {
        println!(
            "| {} | {peer:.1} | {two:.2} ({:.1}x) | {:.2}x |",
            scene.name,
            peer / two,
            own[0] / two
        );
    }
    println!();
    ensure!(
        bests.iter().all(|best| best.difference <= MOST_DIFFERENT),
        "the pictures do not match"
    );
    Ok(())
}
