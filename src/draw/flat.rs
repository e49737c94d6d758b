//! The 2D layer, in view pixels. A rectangle runs from corner `a` up to but not including `b`.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::canvas::share;
use super::effects::extent;
use super::unit::SQUARE;
use super::{Canvas, SpriteKey, Transform};
use crate::math::{Color, VIEW_HEIGHT, VIEW_WIDTH, lengthdir, palette};
use crate::raster::{Material, OverlayVertex, Rect};

/// Degrees in each straight piece of an arc.
const ARC_PIECE: f64 = 10.0;
/// How much of the game a panel hides.
const PANEL_ALPHA: f64 = 0.86;

impl Canvas<'_> {
    /// A sprite with its origin at `at`.
    pub fn sprite(&mut self, sprite: impl SpriteKey, frame: usize, at: DVec2) -> &mut Self {
        self.sprite_ext(sprite, frame, at, DVec2::ONE, 0.0)
    }

    /// A sprite scaled and then turned about its origin.
    pub fn sprite_ext(
        &mut self,
        sprite: impl SpriteKey,
        frame: usize,
        at: DVec2,
        scale: DVec2,
        angle: f64,
    ) -> &mut Self {
        let Some(sprite) = self.find(sprite) else { return self };
        let material = Material { texture: Some(Arc::clone(sprite.texture(frame))), ..self.ink() };
        let ((rect, uv), at) = (extent(sprite, scale), at.round());
        if angle == 0.0 {
            self.list.overlay_rect(Rect { min: at + rect.min, max: at + rect.max }, uv, &material);
            return self;
        }
        let turn = Transform::IDENTITY.rotate_z(angle);
        let inside = |rect: Rect, corner: DVec2| rect.min + (rect.max - rect.min) * corner;
        let corners = SQUARE.map(|corner| {
            let offset = turn.apply(inside(rect, corner).extend(0.0)).truncate();
            OverlayVertex::new(at + offset, inside(uv, corner))
        });
        self.quad(corners, &material)
    }

    /// A sprite stretched over a rectangle.
    pub fn sprite_stretched(
        &mut self,
        sprite: impl SpriteKey,
        frame: usize,
        a: DVec2,
        b: DVec2,
    ) -> &mut Self {
        let Some(sprite) = self.find(sprite) else { return self };
        let material = Material { texture: Some(Arc::clone(sprite.texture(frame))), ..self.ink() };
        self.list.overlay_rect(whole(a, b), Rect::UNIT, &material);
        self
    }

    /// A filled rectangle.
    pub fn rectangle(&mut self, a: DVec2, b: DVec2) -> &mut Self {
        self.list.overlay_rect(whole(a, b), Rect::UNIT, &self.ink());
        self
    }

    /// Covers the whole view, for a flash or a fade.
    pub fn fill(&mut self) -> &mut Self {
        self.rectangle(DVec2::ZERO, dvec2(VIEW_WIDTH.into(), VIEW_HEIGHT.into()))
    }

    /// The outermost pixels of a rectangle.
    pub fn rectangle_outline(&mut self, a: DVec2, b: DVec2) -> &mut Self {
        self.border(whole(a, b), 0.0)
    }

    /// A rectangle that runs from the colour `top` to the colour `bottom`.
    pub fn gradient(&mut self, a: DVec2, b: DVec2, top: Color, bottom: Color) -> &mut Self {
        let Rect { min, max } = whole(a, b);
        let corners = SQUARE.map(|corner| OverlayVertex {
            color: top.merge(bottom, corner.y),
            ..OverlayVertex::new(min + (max - min) * corner, corner)
        });
        self.quad(corners, &self.ink())
    }

    /// A filled triangle.
    pub fn triangle(&mut self, corners: [DVec2; 3]) -> &mut Self {
        self.list.overlay_triangle(corners.map(plain), &self.ink());
        self
    }

    /// A line `width` pixels wide.
    pub fn line_2d(&mut self, from: DVec2, to: DVec2, width: f64) -> &mut Self {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.quad([from - side, from + side, to + side, to - side].map(plain), &self.ink())
    }

    /// A filled circle.
    pub fn circle(&mut self, centre: DVec2, radius: f64) -> &mut Self {
        self.arc(centre, radius, radius, 0.0, 360.0)
    }

    /// The outer `width` pixels of a circle.
    pub fn circle_outline(&mut self, centre: DVec2, radius: f64, width: f64) -> &mut Self {
        self.arc(centre, radius, width, 0.0, 360.0)
    }

    /// The outer `width` pixels of a circle, from the direction `start` through `sweep` degrees.
    pub fn arc(
        &mut self,
        centre: DVec2,
        radius: f64,
        width: f64,
        start: f64,
        sweep: f64,
    ) -> &mut Self {
        let (sweep, inner) = (sweep.clamp(-360.0, 360.0), (radius - width).max(0.0));
        let pieces = (sweep.abs() / ARC_PIECE).ceil();
        for piece in 0..pieces as u32 {
            let [from, to] = [piece, piece + 1].map(|i| start + sweep * f64::from(i) / pieces);
            let corners = [(radius, from), (radius, to), (inner, to), (inner, from)];
            self.quad(corners.map(|(out, way)| plain(centre + lengthdir(out, way))), &self.ink());
        }
        self
    }

    /// The arcade's dark, framed box to put text on. Leave 5 pixels inside its edge.
    pub fn panel(&mut self, a: DVec2, b: DVec2) -> &mut Self {
        self.panel_ext(a, b, palette::NIGHT, palette::SLATE)
    }

    /// A panel in other colours.
    pub fn panel_ext(&mut self, a: DVec2, b: DVec2, inside: Color, frame: Color) -> &mut Self {
        let Rect { min, max } = whole(a, b);
        self.nested(|canvas| {
            canvas.set_color(palette::INK).border(Rect { min, max }, 1.0);
            canvas.set_color(frame).border(Rect { min: min + 1.0, max: max - 1.0 }, 0.0);
            canvas.state.material.alpha *= PANEL_ALPHA;
            canvas.set_color(inside).rectangle(min + 2.0, max - 2.0);
        })
    }

    /// A gauge in the draw colour that is `full`, from 0 to 1: GameMaker's `draw_healthbar`.
    pub fn bar(&mut self, a: DVec2, b: DVec2, full: f64) -> &mut Self {
        let Rect { min, max } = whole(a, b);
        let (color, start) = (self.state.material.tint, min + 1.0);
        let end = start + (max - min - 2.0).max(DVec2::ZERO) * dvec2(share(full), 1.0);
        self.nested(|canvas| {
            canvas.set_color(palette::INK).border(Rect { min, max }, 1.0);
            canvas.set_color(palette::DUSK).rectangle(start.with_x(end.x.ceil()), max - 1.0);
            canvas.set_color(color).rectangle(start, end.ceil());
            canvas.set_color(color.merge(palette::PAPER, 0.5));
            canvas.rectangle(start, end.ceil().with_y(start.y + 1.0));
        })
    }

    /// Four sides that do not overlap, with `notch` pixels cut from each corner.
    fn border(&mut self, Rect { min, max }: Rect, notch: f64) -> &mut Self {
        for y in [min.y, max.y - 1.0] {
            self.rectangle(dvec2(min.x + notch, y), dvec2(max.x - notch, y + 1.0));
        }
        for x in [min.x, max.x - 1.0] {
            self.rectangle(dvec2(x, min.y + 1.0), dvec2(x + 1.0, max.y - 1.0));
        }
        self
    }

    fn quad(&mut self, [a, b, c, d]: [OverlayVertex; 4], material: &Material) -> &mut Self {
        self.list.overlay_triangle([a, b, c], material);
        self.list.overlay_triangle([a, c, d], material);
        self
    }
}

fn plain(at: DVec2) -> OverlayVertex {
    OverlayVertex::new(at, DVec2::ZERO)
}

/// The rectangle between two corners, on whole view pixels so that it is sharp at any size.
fn whole(a: DVec2, b: DVec2) -> Rect {
    Rect { min: a.min(b).round(), max: a.max(b).round() }
}
