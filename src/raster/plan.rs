//! Which shapes are drawn, in what order and by which thread.

use glam::DAffine3;

use super::DrawList;
use super::list::{Draw, Shape};
use super::mesh::Cluster;
use super::paint::{Pass, Write};

/// Waking a thread pays from about this many triangles.
const LEAST_SHARE: usize = 1500;
/// The work of a shape or cluster before its first triangle, in triangles.
const OVERHEAD: usize = 4;

/// A shape, or one cluster of a mesh.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub draw: u32,
    pub cluster: u32,
    /// The pass above, the order within it below.
    order: u64,
    triangles: u32,
}

/// The jobs of a frame, in drawing order.
#[derive(Default)]
pub(super) struct Plan {
    jobs: Vec<Job>,
}

impl Plan {
    pub fn make(&mut self, list: &DrawList) {
        self.jobs.clear();
        // Adding light gives the same sum in any order.
        let mixes = |draw: &Draw| list.paints[draw.paint as usize].write == Write::Mix;
        let sort_blended = list.draws.iter().any(|draw| draw.pass == Pass::Blended && mixes(draw));
        let fog_end = list.atmosphere.finite_fog().map_or(f64::INFINITY, |fog| fog.end);
        for (index, draw) in list.draws.iter().enumerate() {
            let far = if draw.ink.fog { fog_end } else { f64::INFINITY };
            let mut add = |cluster: usize, triangles: usize, depth: f64| {
                // The bits of positive floats are in the order of their values.
                let farthest_first = !(depth as f32).max(0.0).abs().to_bits();
                let within =
                    if draw.pass == Pass::Blended && sort_blended { farthest_first } else { 0 };
                let order = (draw.pass as u64) << 32 | u64::from(within);
                self.jobs.push(Job {
                    draw: index as u32,
                    cluster: cluster as u32,
                    order,
                    triangles: triangles as u32,
                });
            };
            match &draw.shape {
                Shape::Mesh(mesh, transform) => {
                    for (i, cluster) in list.mesh_of(mesh).clusters.iter().enumerate() {
                        if let Some(depth) = depth_if_seen(list, cluster, transform, far) {
                            add(i, cluster.triangles.len(), depth);
                        }
                    }
                }
                Shape::Billboard(billboard) => {
                    let depth = list.frustum.depth(billboard.position);
                    if (0.0..far).contains(&depth) {
                        add(0, 0, depth);
                    }
                }
                Shape::Line { ends: [a, b], .. } => add(0, 2, list.frustum.depth(a.midpoint(*b))),
                Shape::OverlayRect { .. } | Shape::OverlayTriangle(_) => add(0, 0, 0.0),
            }
        }
        self.jobs.sort_by_key(|job| job.order);
    }

    /// The jobs as up to `threads` runs of about equal work.
    pub fn shares(&self, threads: usize) -> Vec<&[Job]> {
        let work = |job: &Job| job.triangles as usize + OVERHEAD;
        let total: usize = self.jobs.iter().map(work).sum();
        let count = (total / LEAST_SHARE).clamp(1, threads);
        let (mut rest, mut done) = (&self.jobs[..], 0);
        let share = |number: usize| {
            let mut length = 0;
            while done < total * number / count {
                done += work(&rest[length]);
                length += 1;
            }
            rest.split_off(..length).unwrap_or_default()
        };
        (1..=count).map(share).collect()
    }
}

fn depth_if_seen(
    list: &DrawList,
    cluster: &Cluster,
    transform: &DAffine3,
    far: f64,
) -> Option<f64> {
    let centre = transform.transform_point3(cluster.bounds.centre());
    let half = transform.matrix3.abs() * (cluster.bounds.size() / 2.0);
    list.frustum.sees(centre, half, far).then(|| list.frustum.depth(centre))
}
