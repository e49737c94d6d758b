//! What an object declares once, for all of its instances.

use std::any::TypeId;

use glam::UVec2;

use super::{Body, Object, Role};
use crate::assets::Sprites;
use crate::collision::{Mask, MaskShape, PixelBox};
use crate::draw::Look;
use crate::math::Color;

/// The widest mask that an object can ask for without a sprite, in pixels.
const MAX_MASK_SIZE: u32 = 4096;

#[derive(Clone, Copy, Debug)]
enum MaskSource {
    Sprite(&'static str),
    Shape(MaskShape, UVec2),
}

/// An object's defaults and habits, filled in by [`Object::setup`].
#[derive(Clone, Default)]
pub struct Setup {
    body: Body,
    sprite: Option<&'static str>,
    mask: Option<MaskSource>,
    other_sprites: Vec<&'static str>,
    pub(super) role: Option<Role>,
    pub(super) parent: Option<TypeId>,
    pub(super) collides_with_roles: Vec<Role>,
    pub(super) collides_with_objects: Vec<TypeId>,
    pub(super) look: Option<Look>,
    pub(super) is_scenery: bool,
    pub(super) fills_cell: bool,
    pub(super) on_ground: bool,
    pub(super) falls: bool,
    pub(super) is_placeable: bool,
}

impl Setup {
    pub(super) fn of<T: Object>() -> Self {
        let mut setup = Self { is_placeable: true, ..Self::default() };
        T::setup(&mut setup);
        setup
    }

    /// The sprite that it is drawn with, and collides by unless it has a mask.
    pub fn sprite(&mut self, name: &'static str) -> &mut Self {
        self.sprite = Some(name);
        self
    }

    /// It falls where there is no ground, so a room that places it over none gets a warning.
    pub fn falls(&mut self) -> &mut Self {
        self.falls = true;
        self
    }

    /// Other sprites that it draws. Only those that are not built in need to be named.
    pub fn uses_sprites(&mut self, names: &[&'static str]) -> &mut Self {
        self.other_sprites.extend(names);
        self
    }

    /// The sprite that it collides by.
    pub fn mask(&mut self, name: &'static str) -> &mut Self {
        self.mask = Some(MaskSource::Sprite(name));
        self
    }

    /// It collides as a centred rectangle of so many pixels.
    pub fn mask_box(&mut self, width: u32, depth: u32) -> &mut Self {
        self.mask = Some(MaskSource::Shape(MaskShape::Rectangle, UVec2::new(width, depth)));
        self
    }

    /// It collides as a centred circle so many pixels across.
    pub fn mask_circle(&mut self, diameter: u32) -> &mut Self {
        self.mask = Some(MaskSource::Shape(MaskShape::Ellipse, UVec2::splat(diameter)));
        self
    }

    /// Its height in pixels, if not 16.
    pub fn height(&mut self, height: f64) -> &mut Self {
        self.body.height = height;
        self
    }

    /// Its tint.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.body.color = color;
        self
    }

    /// Frames of its sprite a step, if not 1.
    pub fn image_speed(&mut self, speed: f64) -> &mut Self {
        self.body.image_speed = speed;
        self
    }

    /// It stops `move_and_collide`, `place_free`, rays and cameras.
    pub fn solid(&mut self) -> &mut Self {
        self.body.solid = true;
        self
    }

    /// The role of every instance. For one that depends on properties, see [`Object::role`].
    pub fn role(&mut self, role: Role) -> &mut Self {
        self.role = Some(role);
        self
    }

    /// Queries and collisions for `T` match this object too. Events are not inherited.
    pub fn parent<T: Object>(&mut self) -> &mut Self {
        self.parent = Some(TypeId::of::<T>());
        self
    }

    /// It gets collision events with instances in this role.
    pub fn collides_with(&mut self, role: Role) -> &mut Self {
        self.collides_with_roles.push(role);
        self
    }

    /// It gets collision events with instances of `T`, and of objects whose parent `T` is.
    pub fn collides_with_object<T: Object>(&mut self) -> &mut Self {
        self.collides_with_objects.push(TypeId::of::<T>());
        self
    }

    /// The look that a hero brings to a room. The room's own `[look]` is laid over it.
    pub fn look(&mut self, look: Look) -> &mut Self {
        self.look = Some(look);
        self
    }

    /// It is drawn as its mask pulled up to its height, with its sprite as the texture. It gets no
    /// Draw events, and those that stay still are merged into one cached mesh.
    pub fn scenery(&mut self) -> &mut Self {
        self.is_scenery = true;
        self.image_speed(0.0)
    }

    /// Placed by a map, it is scaled to fill its cell, unless it is given a scale.
    pub fn fills_cell(&mut self) -> &mut Self {
        self.fills_cell = true;
        self
    }

    /// Its z is `"ground"` unless the room gives one.
    pub fn on_ground(&mut self) -> &mut Self {
        self.on_ground = true;
        self
    }

    /// Other objects make it, so the editor does not offer it. A room may still place it.
    pub fn spawned(&mut self) -> &mut Self {
        self.is_placeable = false;
        self
    }

    /// Every sprite that it names.
    pub(super) fn sprite_names(&self) -> impl Iterator<Item = &'static str> {
        let mask = match self.mask {
            Some(MaskSource::Sprite(name)) => Some(name),
            _ => None,
        };
        self.sprite.into_iter().chain(mask).chain(self.other_sprites.iter().copied())
    }

    /// The body that its instances start from.
    pub(super) fn body(&self, sprites: &mut Sprites) -> Body {
        let mut body = self.body;
        body.sprite = self.sprite.and_then(|name| sprites.find(name));
        body.mask = self.mask.and_then(|mask| match mask {
            MaskSource::Sprite(name) => sprites.find(name),
            MaskSource::Shape(shape, size) => {
                let size = size.clamp(UVec2::ONE, UVec2::splat(MAX_MASK_SIZE));
                let origin = (size / 2).as_ivec2();
                Some(sprites.add_mask(Mask::shaped(size, origin, shape, PixelBox::of_size(size))))
            }
        });
        body
    }
}
