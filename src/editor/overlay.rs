//! What the editor draws in the room: the grid, the ghost, the selection, routes, links and the trail.

use super::Editor;
use super::aim::Ghost;
use super::command::Tool;
use super::gesture::Gesture;
use super::model::PieceId;
use super::scene::MAX_SHOWN;
use super::trail::Path;
use super::ui::Icon;
use crate::draw::{Align, Canvas, Depth, Font, TextEdge};
use crate::math::{Bounds, Color, DVec2, DVec3, Ray, dvec2, palette};
use crate::world::{Outcome, Target};

/// The most lines of the grid on each side of its middle. Beyond that, only every fourth is drawn.
const GRID_LINES: f64 = 28.0;
/// Each line of the grid is drawn in so many parts, fainter towards its ends.
const GRID_PARTS: i32 = 10;
/// How far the grid is drawn above its height, at most, in pixels.
const MAX_GRID_LIFT: f64 = 6.0;
/// The most markers that are named. More than that are dots, so that they hide little.
const MAX_NAMED: usize = 12;
/// How far a plumb line looks for something to end on, in pixels.
const PLUMB: f64 = 2000.0;

const SELECTED: Color = palette::GOLD;
const ROUTE: Color = palette::AQUA;
const LINK: Color = palette::PINK;

impl Editor {
    pub(super) fn draw_overlay(&self, canvas: &mut Canvas) {
        self.draw_grid(pen(canvas, Depth::Decal));
        if !self.trail.is_hidden {
            self.draw_trail(canvas);
        }
        self.draw_connections(canvas);
        self.draw_selection(canvas);
        if let Some(ghost) = &self.hover.ghost {
            self.draw_ghost(canvas, ghost);
        }
        self.draw_markers(canvas.reset());
        if let Some(Gesture::Lasso { from, .. }) = &self.gesture {
            canvas.reset().set_color(SELECTED).rectangle_outline(*from, self.pointer);
            canvas.set_alpha(0.15).rectangle(*from, self.pointer);
        }
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        let (grid, radius) = (&self.grid, self.eye.span() * 0.9);
        let mut spacing = grid.cell;
        while radius / spacing > GRID_LINES {
            spacing *= 4.0;
        }
        let ahead = self.eye.focus.truncate();
        let middle = grid.corner + ((ahead - grid.corner) / spacing).round() * spacing;
        let (lines, strength) =
            ((radius / spacing) as i32, if self.tool == Tool::Place { 0.55 } else { 0.3 });
        // A sea that lies just over the grid would hide it.
        let markers = self.scene.markers.iter().map(|&piece| self.scene.plan.body(piece).z);
        let level = markers.filter(|z| z - grid.level <= MAX_GRID_LIFT).fold(grid.level, f64::max);
        let is_pale = canvas.look().sky[1].shares().iter().sum::<f64>() > 1.8;
        canvas.set_color(if is_pale { palette::NIGHT } else { palette::PAPER });
        for (line, part) in
            (-lines..=lines).flat_map(|line| (0..GRID_PARTS).map(move |part| (line, part)))
        {
            let along = |part: f64| (part / f64::from(GRID_PARTS) * 2.0 - 1.0) * radius;
            let [from, centre, to] = [0.0, 0.5, 1.0]
                .map(|at| dvec2(f64::from(line) * spacing, along(f64::from(part) + at)));
            let fade = 1.0 - centre.length_squared() / (radius * radius);
            if fade > 0.0 {
                let at = |offset: DVec2| (middle + offset).extend(level);
                canvas.set_alpha(strength * fade).line(at(from), at(to), 1.0).line(
                    at(from.perp()),
                    at(to.perp()),
                    1.0,
                );
            }
        }
    }

    fn draw_trail(&self, canvas: &mut Canvas) {
        let (path, detail) = (&self.trail.path, self.eye.span() / 120.0);
        if let Some(first) =
            self.trail.first.as_ref().filter(|first| first.stretches != path.stretches)
        {
            draw_path(
                pen(canvas, Depth::Normal).set_color(palette::PAPER).set_alpha(0.5),
                first,
                detail,
                1.0,
            );
        }
        draw_path(
            pen(canvas, Depth::InFront).set_color(palette::ORANGE).set_alpha(0.35),
            path,
            detail,
            1.0,
        );
        draw_path(pen(canvas, Depth::Normal).set_color(palette::ORANGE), path, detail, 1.5);
        for (index, stretch) in path.stretches.iter().enumerate().take(MAX_SHOWN) {
            let (icon, color) = match path.outcome {
                _ if index + 1 < path.stretches.len() => (Icon::Cross, palette::RED),
                Outcome::Lost => (Icon::Cross, palette::RED),
                Outcome::Won => (Icon::Flag, palette::LIME),
                Outcome::Playing => (Icon::Flag, palette::ORANGE),
            };
            if let Some(at) = stretch.last().and_then(|&end| canvas.camera().screen(end)) {
                icon.draw_outlined(canvas.reset(), at, color);
            }
        }
    }

    fn draw_connections(&self, canvas: &mut Canvas) {
        let plan = &self.scene.plan;
        let alpha = |pieces: &[PieceId]| {
            let is_chosen = |piece| {
                self.document.selection().binary_search(piece).is_ok()
                    || self.hover.piece == Some(*piece)
            };
            if pieces.iter().any(is_chosen) { 1.0 } else { 0.6 }
        };
        for (piece, route) in
            self.scene.routes.iter().filter(|(piece, _)| self.is_shown(&plan.body(*piece)))
        {
            let alpha = alpha(&[*piece]);
            for leg in route.windows(2).take(MAX_SHOWN) {
                stroke(canvas, leg[0], leg[1], ROUTE, alpha);
            }
            if let Some(&end) = route.last().filter(|&end| *end != route[0]) {
                let there = plan.bounds(*piece).moved(end - route[0]);
                pen(canvas, Depth::Normal).set_color(ROUTE).set_alpha(alpha).wire_box(there, 1.0);
            }
        }
        for pieces in &self.scene.links {
            let [from, to] = pieces.map(|piece| plan.body(piece).centre());
            stroke(canvas, from, to, LINK, alpha(pieces));
            if let [Some(from), Some(to)] = [from, to].map(|end| canvas.camera().screen(end)) {
                let back = (from - to).normalize_or_zero() * 6.0;
                canvas.reset().set_color(LINK).triangle([
                    to,
                    to + back + back.perp() / 2.0,
                    to + back - back.perp() / 2.0,
                ]);
            }
        }
    }

    fn draw_selection(&self, canvas: &mut Canvas) {
        let plan = &self.scene.plan;
        if let Some(piece) = self.hover.piece {
            let color = if self.tool == Tool::Erase { palette::RED } else { palette::PAPER };
            outline(canvas, plan.bounds(piece), color);
        }
        for &piece in self.document.selection().iter().take(MAX_SHOWN) {
            outline(canvas, plan.bounds(piece), SELECTED);
        }
        if let [piece] = *self.document.selection() {
            self.draw_plumb_line(canvas, plan.bounds(piece), SELECTED);
        }
    }

    fn draw_ghost(&self, canvas: &mut Canvas, ghost: &Ghost) {
        let ((world, bounds), body) = (ghost.placed(), &ghost.sample.body);
        // A sprite that only the brush has loaded is not among those that the canvas has.
        let is_known = |sprite| {
            let name = world.sprites().get(sprite).name();
            name.is_empty() || self.scene.world.sprite(name) == Some(sprite)
        };
        if body.sprite.into_iter().chain(body.mask).all(is_known) {
            world.draw_instance(ghost.sample.id, canvas.reset().set_fade(0.25));
        }
        outline(canvas, bounds, palette::LIME);
        self.draw_plumb_line(canvas, bounds, palette::LIME);
    }

    /// Shows how high something is: a line down to what is under it, and its outline there.
    fn draw_plumb_line(&self, canvas: &mut Canvas, bounds: Bounds, color: Color) {
        let foot = bounds.centre().with_z(bounds.min.z);
        let below = self.scene.plan.world().cast_ray(
            Ray::new(foot - DVec3::Z * 0.01, DVec3::NEG_Z),
            PLUMB,
            Target::SOLID,
        );
        let z = below.map_or(self.grid.level, |hit| hit.point.z);
        if foot.z - z > 0.5 {
            let shade = Bounds { min: bounds.min.with_z(z), max: bounds.max.with_z(z) };
            pen(canvas, Depth::Decal)
                .set_color(color)
                .set_alpha(0.7)
                .line(foot, foot.with_z(z), 1.0)
                .wire_box(shade, 1.0);
        }
    }

    fn draw_markers(&self, canvas: &mut Canvas) {
        let (plan, markers) = (&self.scene.plan, &self.scene.markers);
        for &piece in markers.iter().filter(|&&piece| self.is_shown(&plan.body(piece))) {
            let Some(at) = canvas.camera().screen(plan.body(piece).centre()) else { continue };
            let color = match self.document.selection().binary_search(&piece) {
                Ok(_) => SELECTED,
                Err(_) if self.hover.piece == Some(piece) => palette::PAPER,
                Err(_) => palette::ROSE,
            };
            if markers.len() > MAX_NAMED && color == palette::ROSE {
                canvas.set_color(palette::INK).rectangle(at.round() - 2.0, at.round() + 2.0);
                canvas.set_color(color).rectangle(at.round() - 1.0, at.round() + 1.0);
                continue;
            }
            Icon::Marker.draw_outlined(canvas, at, color);
            if markers.len() <= MAX_NAMED {
                canvas
                    .set_font(Font::Small)
                    .set_align(Align::Centre)
                    .set_text_edge(TextEdge::Outline);
                canvas.text(at + dvec2(0.0, 7.0), plan.piece(piece).object());
            }
        }
    }
}

fn pen<'c, 'a>(canvas: &'c mut Canvas<'a>, depth: Depth) -> &'c mut Canvas<'a> {
    canvas.reset().set_fog(false).set_depth(depth)
}

/// A line with a dark edge, over everything.
fn stroke(canvas: &mut Canvas, from: DVec3, to: DVec3, color: Color, alpha: f64) {
    pen(canvas, Depth::InFront).set_color(palette::INK).set_alpha(alpha * 0.5).line(from, to, 3.0);
    canvas.set_color(color).set_alpha(alpha).line(from, to, 1.0);
}

/// A box that is bright where it is in sight, and faint where it is hidden.
fn outline(canvas: &mut Canvas, bounds: Bounds, color: Color) {
    if canvas.may_show(bounds) {
        pen(canvas, Depth::InFront).set_color(color).set_alpha(0.4).wire_box(bounds, 1.0);
        pen(canvas, Depth::Decal).set_color(color).wire_box(bounds.grown(0.3), 1.0);
    }
}

/// Draws a path without the points that are nearer than `detail` pixels to the one before.
fn draw_path(canvas: &mut Canvas, path: &Path, detail: f64, width: f64) {
    for stretch in &path.stretches {
        let mut from = stretch[0];
        for (index, &to) in stretch.iter().enumerate() {
            if from.distance(to) > detail || index + 1 == stretch.len() {
                canvas.line(std::mem::replace(&mut from, to), to, width);
            }
        }
    }
}
