//! The canvas and its state: GameMaker's `draw_set_*` and `d3d_transform_*`.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::model::{DEFAULT_STEPS, STEPS};
use super::scenery::Ground;
use super::text::TextStyle;
use super::{Blend, CanvasCache, Cull, Depth, Look, Transform};
use crate::assets::{Sprite, SpriteId, Sprites};
use crate::math::{Bounds, Camera, Color, STEP};
use crate::raster::{DrawList, Material};

/// Triangles of blocks in one frame. Scenery is drawn nearest first, so the farthest is left out.
const BLOCK_TRIANGLES: usize = 1_000_000;

/// A way to name a sprite: by its name or its id. An unknown name draws nothing.
pub trait SpriteKey {
    #[doc(hidden)]
    fn resolve(self, sprites: &Sprites) -> Option<SpriteId>;
}

impl SpriteKey for SpriteId {
    fn resolve(self, _: &Sprites) -> Option<SpriteId> {
        Some(self)
    }
}

impl SpriteKey for &str {
    fn resolve(self, sprites: &Sprites) -> Option<SpriteId> {
        sprites.find(self)
    }
}

impl<K: SpriteKey> SpriteKey for Option<K> {
    fn resolve(self, sprites: &Sprites) -> Option<SpriteId> {
        self?.resolve(sprites)
    }
}

/// What the `set_*` and transform methods change.
#[derive(Clone)]
pub(super) struct State {
    pub material: Material,

    pub steps: u32,
    pub text: TextStyle,
    /// The transform in force when [`Canvas::nested`] was entered.
    parent: DAffine3,
    local: Transform,
}

impl Default for State {
    fn default() -> Self {
        Self {
            material: Material::LIT,

            steps: DEFAULT_STEPS,
            text: TextStyle::default(),
            parent: DAffine3::IDENTITY,
            local: Transform::IDENTITY,
        }
    }
}

/// Draws one frame: shapes in the world, in any order, and a 2D layer over them, in the order given.
///
/// Every method returns the canvas, so calls chain. State stays until it is set again, and is reset
/// for each instance. The 2D layer is 480x270 view pixels and ignores the transform.
pub struct Canvas<'a> {
    pub(super) list: &'a mut DrawList,
    pub(super) sprites: &'a Sprites,
    pub(super) cache: &'a mut CanvasCache,
    pub(super) look: Look,
    pub(super) state: State,
    pub(super) ground: Option<Ground>,
    /// Shadows that wait to learn where the ground is: the place of each caster, and its radius.
    pub(super) falling_shadows: Vec<(DVec3, f64)>,
    pub(super) cut_away: Option<Bounds>,
    pub(super) ceiling: Option<f64>,
    pub(super) triangles_left: usize,
    step: u32,
}

impl<'a> Canvas<'a> {
    /// Starts a frame in `list` with the sky of `look`. Clouds drift and stars twinkle by `step`.
    #[doc(hidden)]
    pub fn new(
        list: &'a mut DrawList,
        sprites: &'a Sprites,
        cache: &'a mut CanvasCache,
        camera: Camera,
        look: &Look,
        step: u32,
    ) -> Self {
        list.begin(camera);
        list.atmosphere = look.atmosphere();
        cache.begin_frame();
        let mut canvas = Self {
            list,
            sprites,
            cache,
            look: look.clone(),
            state: State::default(),
            ground: None,
            falling_shadows: Vec::new(),
            cut_away: None,
            ceiling: None,
            triangles_left: BLOCK_TRIANGLES,
            step,
        };
        canvas.backdrop();
        canvas
    }

    /// The camera that the frame is seen by.
    pub fn camera(&self) -> Camera {
        self.list.camera()
    }

    /// The sky and light of the frame.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Seconds since the room started, for things that only bob, spin or blink.
    pub fn time(&self) -> f64 {
        f64::from(self.step) * STEP
    }

    /// False if nothing in `bounds` can show, so that drawing it may be skipped.
    pub fn may_show(&self, bounds: Bounds) -> bool {
        self.list.may_show(bounds)
    }

    /// The draw list, for the engine's own meshes and materials.
    pub(crate) fn list_mut(&mut self) -> &mut DrawList {
        self.list
    }

    /// Puts the state back to white, solid, lit, untextured and untransformed.
    pub fn reset(&mut self) -> &mut Self {
        self.state = State::default();
        self
    }

    /// Runs `draw` and then restores the state. Transforms inside act before the one now in force,
    /// so a forearm is drawn nested in an arm, and that in a body.
    pub fn nested(&mut self, draw: impl FnOnce(&mut Self)) -> &mut Self {
        let saved = self.state.clone();
        self.state.parent = self.placement();
        self.state.local = Transform::IDENTITY;
        draw(self);
        self.state = saved;
        self
    }

    /// The colour of shapes and text, and a filter over textures and models.
    pub fn set_color(&mut self, color: Color) -> &mut Self {
        self.state.material.tint = color;
        self
    }

    /// From 0, unseen, to 1.
    pub fn set_alpha(&mut self, alpha: f64) -> &mut Self {
        self.state.material.alpha = share(alpha);
        self
    }

    /// The share of pixels left out in a fixed pattern, from 0 to 1. Unlike alpha, it never shows
    /// a figure's insides.
    pub fn set_fade(&mut self, fade: f64) -> &mut Self {
        self.state.material.fade = share(fade);
        self
    }

    /// How colours are combined with those behind. Added light is never shaded.
    pub fn set_blend(&mut self, blend: Blend) -> &mut Self {
        self.state.material.blend = blend;
        self
    }

    /// What hides the shapes that follow.
    pub fn set_depth(&mut self, depth: Depth) -> &mut Self {
        self.state.material.depth = depth;
        self
    }

    /// Shows the shapes that follow in `color` wherever something hides them.
    pub fn set_silhouette(&mut self, color: Color) -> &mut Self {
        self.set_depth(Depth::Silhouette(color))
    }

    /// Whether the sun and lamps shade solid shapes. Billboards, lines and ribbons are never shaded.
    pub fn set_lighting(&mut self, lit: bool) -> &mut Self {
        self.state.material.lit = lit;
        self
    }

    /// Whether fog fades the shapes that follow.
    pub fn set_fog(&mut self, fog: bool) -> &mut Self {
        self.state.material.fog = fog;
        self
    }

    /// Whether the far sides of solid shapes are left out, as they are at first.
    pub fn set_culling(&mut self, cull: Cull) -> &mut Self {
        self.state.material.cull = cull;
        self
    }

    /// The picture on solid shapes, models and ribbons.
    pub fn set_texture(&mut self, sprite: impl SpriteKey, frame: usize) -> &mut Self {
        self.state.material.texture = self.find(sprite).map(|it| Arc::clone(it.texture(frame)));
        self
    }

    /// Goes back to plain colour.
    pub fn clear_texture(&mut self) -> &mut Self {
        self.state.material.texture = None;
        self
    }

    /// How many times the texture is shown across and down each face.
    pub fn set_repeat(&mut self, across: f64, down: f64) -> &mut Self {
        self.state.material.repeat = DVec2::new(across, down);
        self
    }

    /// The number of sides of round shapes, from 3 to 128. It starts at 12.
    pub fn set_steps(&mut self, steps: u32) -> &mut Self {
        self.state.steps = steps.clamp(STEPS.0, STEPS.1);
        self
    }

    /// Replaces the transform; inside [`nested`](Self::nested), only the part added there.
    pub fn set_transform(&mut self, transform: Transform) -> &mut Self {
        self.state.local = transform;
        self
    }

    /// Clears the transform; inside [`nested`](Self::nested), only the part added there.
    pub fn identity(&mut self) -> &mut Self {
        self.set_transform(Transform::IDENTITY)
    }

    /// Adds a move to the transform. Transforms act on a shape in the order of the calls.
    pub fn translate(&mut self, offset: DVec3) -> &mut Self {
        self.set_transform(self.state.local.translate(offset))
    }

    /// Adds a stretch along each axis.
    pub fn scale(&mut self, factors: DVec3) -> &mut Self {
        self.set_transform(self.state.local.scale(factors))
    }

    /// Adds a roll. A quarter turn takes +y to -z.
    pub fn rotate_x(&mut self, degrees: f64) -> &mut Self {
        self.set_transform(self.state.local.rotate_x(degrees))
    }

    /// Adds a pitch. A quarter turn takes +x to +z.
    pub fn rotate_y(&mut self, degrees: f64) -> &mut Self {
        self.set_transform(self.state.local.rotate_y(degrees))
    }

    /// Adds a turn like that of `direction`. A quarter turn takes +x to -y.
    pub fn rotate_z(&mut self, degrees: f64) -> &mut Self {
        self.set_transform(self.state.local.rotate_z(degrees))
    }

    /// Where the transform puts `point` in the world.
    pub fn transformed(&self, point: DVec3) -> DVec3 {
        self.placement().transform_point3(point)
    }

    pub(super) fn placement(&self) -> DAffine3 {
        self.state.parent * self.state.local.0
    }

    pub(crate) fn find(&self, sprite: impl SpriteKey) -> Option<&'a Sprite> {
        sprite.resolve(self.sprites).map(|id| self.sprites.get(id))
    }

    /// The material for a solid shape.
    pub(super) fn surface(&self) -> Material {
        let material = &self.state.material;
        Material { lit: material.lit && material.blend == Blend::Normal, ..material.clone() }
    }

    /// The material for something flat, which has its own picture or none.
    pub(super) fn ink(&self) -> Material {
        Material {
            texture: None,
            repeat: DVec2::ONE,
            lit: false,
            cull: Cull::None,
            ..self.state.material
        }
    }
}

/// `value` kept from 0 to 1. NaN counts as 0.
pub(super) fn share(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
