//! All overlapping pairs of moving boxes, beside parry3d's bounding volume hierarchy.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, vec2, vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use zfloor::internals::collision::{Aabb, PairFinder};

use crate::support::scenes::Lcg;
use crate::support::time;

const WARM_UP_STEPS: usize = 10;
/// The side of the square that each box has to itself, on average.
const SPACINGS: [(&str, f32); 2] = [("sparse", 48.0), ("dense", 20.0)];

#[derive(Clone)]
struct Mover {
    centre: Vec3,
    half: Vec3,
    velocity: Vec2,
}

/// Boxes that bounce about a square.
#[derive(Clone)]
struct Swarm {
    side: f32,
    movers: Vec<Mover>,
}

impl Swarm {
    fn new(count: usize, spacing: f32) -> Self {
        let (mut random, side) = (Lcg(1), spacing * (count as f32).sqrt());
        let mover = |_| Mover {
            centre: vec3(random.share() * side, random.share() * side, random.share() * 64.0),
            half: 4.0 + 12.0 * vec3(random.share(), random.share(), random.share()),
            velocity: 4.0 * vec2(random.share(), random.share()) - 2.0,
        };
        Self { side, movers: (0..count).map(mover).collect() }
    }

    fn step(&mut self) -> Vec<Aabb> {
        let advance = |Mover { centre, half, velocity }: &mut Mover| {
            *centre += velocity.extend(0.0);
            for axis in (0..2).filter(|&axis| !(0.0..=self.side).contains(&centre[axis])) {
                velocity[axis] = -velocity[axis];
            }
            Aabb { min: (*centre - *half).into(), max: (*centre + *half).into() }
        };
        self.movers.iter_mut().map(advance).collect()
    }

    /// The median time that `find` takes over `steps`, and a tally of the pairs that it reports.
    fn measure(mut self, steps: usize, mut find: impl FnMut(&[Aabb], &mut Tally)) -> (f64, Tally) {
        let mut tally = Tally::default();
        let step = |_| {
            let boxes = self.step();
            time(|| find(&boxes, &mut tally))
        };
        let mut times =
            (0..WARM_UP_STEPS + steps).map(step).collect::<Vec<_>>().split_off(WARM_UP_STEPS);
        times.sort_by(f64::total_cmp);
        (times[steps / 2], tally)
    }
}

/// A summary of pairs that does not depend on their order.
#[derive(Debug, Default, PartialEq)]
struct Tally {
    pairs: usize,
    products: u64,
}

impl Tally {
    fn add(&mut self, a: u32, b: u32) {
        self.pairs += 1;
        self.products += u64::from(a) * u64::from(b);
    }
}

fn own() -> impl FnMut(&[Aabb], &mut Tally) {
    let mut finder = PairFinder::default();
    move |boxes, tally| _ = finder.find(boxes, usize::MAX, |a, b| tally.add(a, b))
}

/// Each step updates, optimises, refits and traverses the tree.
fn parry() -> impl FnMut(&[Aabb], &mut Tally) {
    let (mut tree, mut workspace) = (None, BvhWorkspace::default());
    move |boxes, tally| {
        let leaves = boxes
            .iter()
            .map(|aabb| parry3d::bounding_volume::Aabb::new(aabb.min.into(), aabb.max.into()));
        let tree = tree.get_or_insert_with(|| {
            Bvh::from_iter(BvhBuildStrategy::Binned, leaves.clone().enumerate())
        });
        for (index, leaf) in (0..).zip(leaves) {
            tree.insert_or_update_partially(leaf, index, 0.0);
        }
        tree.optimize_incremental(&mut workspace);
        tree.refit(&mut workspace);
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| tally.add(a, b));
    }
}

pub fn run(rounds: u32) -> Result<()> {
    println!("| Moving boxes | Pairs a step | parry3d | zfloor |\n|---|--:|--:|--:|");
    for (count, steps) in [(10_000, 120), (100_000, 20)] {
        for (name, spacing) in SPACINGS {
            let swarm = Swarm::new(count, spacing);
            let (mut own_best, mut peer_best, mut pairs) = (f64::INFINITY, f64::INFINITY, 0);
            for _ in 0..rounds {
                let (peer_time, expected) = swarm.clone().measure(steps, parry());
                let (own_time, found) = swarm.clone().measure(steps, own());
                ensure!(found == expected, "zfloor found {found:?} and parry3d {expected:?}");
                (own_best, peer_best) = (own_best.min(own_time), peer_best.min(peer_time));
                pairs = found.pairs / (WARM_UP_STEPS + steps);
            }
            let ratio = peer_best / own_best;
            println!(
                "| {count}, {name} | {pairs} | {peer_best:.2} | {own_best:.2} ({ratio:.1}x) |"
            );
        }
    }
    println!();
    Ok(())
}
