//! Every shipped room can be won, and nothing but the input decides how it goes.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use zfloor::internals::audio::Mixer;
use zfloor::internals::raster::Size;
use zfloor::internals::room::RoomPath;
use zfloor::internals::world::{RenderOptions, Renderer};
use zfloor::prelude::*;

use crate::support::{random_input, registry, replay, room};

/// The one shipped room with nothing to win.
const SANDBOX: &str = "classic/tutorial";

/// The last room of each game, which has the most in it.
pub(super) fn one_room_a_game() -> Vec<String> {
    let names = RoomPath::built_in_names();
    let last = |game: &Game| {
        names.iter().rfind(|name| name.starts_with(game.name) && *name != SANDBOX).cloned()
    };
    registry().games().iter().map(|game| last(game).unwrap()).collect()
}

#[test]
fn every_shipped_room_has_a_replay_that_wins() {
    RoomPath::built_in_names().par_iter().filter(|name| *name != SANDBOX).for_each(|name| {
        let world = replay(name).test().unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(world.outcome(), Outcome::Won, "{name}");
    });
}

#[test]
fn drawing_sound_picture_size_and_threads_never_change_the_hash() {
    for name in one_room_a_game() {
        let replay = replay(&name);
        let run = |threads, size: Option<Size>| {
            let (mut world, mut renderer, mut mixer) =
                (replay.room.start(replay.seed), Renderer::default(), Mixer::new(8000));
            ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                for input in replay.script.iter().take(600) {
                    world.step(input);
                    if let Some(size) = size.filter(|_| world.steps().is_multiple_of(200)) {
                        renderer.render(&world, RenderOptions { debug: true, ..size.into() });
                        world
                            .sounds()
                            .iter()
                            .for_each(|played| mixer.play(played.sound, played.pan, played.volume));
                        mixer.fill(&mut [0.0; 256]);
                    }
                }
            });
            world.hash()
        };
        let unseen = run(1, None);
        assert_eq!(
            [run(1, Size::new(64, 36).ok()), run(3, Size::new(500, 300).ok())],
            [unseen; 2],
            "{name}"
        );
    }
}

#[test]
fn a_clone_goes_on_exactly_like_its_original_and_shares_no_later_change() {
    for name in one_room_a_game() {
        let mut original = room(&name).start(9);
        random_input(1).take(300).for_each(|input| original.step(input));
        let (mut clone, mut stray, before) = (original.clone(), original.clone(), original.hash());
        random_input(2).take(300).for_each(|input| stray.step(input));
        assert_eq!(original.hash(), before, "{name}");
        for world in [&mut original, &mut clone] {
            random_input(3).take(300).for_each(|input| world.step(input));
        }
        assert_eq!(clone.hash(), original.hash(), "{name}");
        assert_ne!(stray.hash(), original.hash(), "{name}");
    }
}
