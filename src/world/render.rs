//! From a world to a picture: Draw events fill a draw list, and the rasteriser draws that.

use std::sync::Arc;

use super::instances::{Life, Slot};
use super::{Id, View, World};
use crate::draw::{Canvas, CanvasCache, Prism, Scenery};
use crate::math::{Camera, dvec2};
use crate::raster::{Counts, DrawList, Picture, Rasterizer, Size};
use crate::terrain::TerrainMeshes;

/// What a picture of a world shows. None of it can change the world.
#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    /// The picture's size.
    pub size: Size,
    /// A camera to use in place of the world's.
    pub camera: Option<Camera>,
    /// A height from which everything is left out.
    pub ceiling: Option<f64>,
    /// Where fog starts and ends, in place of the room's distances.
    pub fog: Option<[f64; 2]>,
    /// Whether Draw GUI events run.
    pub hud: bool,
    /// Whether the picture shakes when the game asks.
    pub shake: bool,
    /// Whether it flashes when the game asks.
    pub flashes: bool,
    /// Whether masks, bounding boxes and rays are drawn.
    pub debug: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        let size = Size::scaled_view(1);
        Self {
            size,
            camera: None,
            ceiling: None,
            fog: None,
            hud: true,
            shake: true,
            flashes: true,
            debug: false,
        }
    }
}

impl From<Size> for RenderOptions {
    fn from(size: Size) -> Self {
        Self { size, ..Self::default() }
    }
}

/// The sleeping scenery, merged into meshes.
#[derive(Default)]
struct SceneryCache {
    token: Arc<()>,
    room: Option<Arc<super::RoomData>>,
    prisms: Vec<Prism>,
    scenery: Scenery,
}

impl SceneryCache {
    fn update(&mut self, world: &World) -> &Scenery {
        if !Arc::ptr_eq(&self.token, &world.index.scenery_token) {
            let kinds = world
                .instances
                .kinds()
                .filter(|&kind| world.room.registry.object(kind).is_scenery());
            let slots = kinds
                .flat_map(|kind| world.instances.of_kind(kind))
                .filter_map(|&id| world.instances.get(id));
            let asleep = slots.filter(|slot| !slot.is_awake && slot.body.visible);
            let prisms: Vec<Prism> = asleep.filter_map(|slot| world.view(slot).prism()).collect();
            // A retry has a new token and the same blocks.
            let is_same_room =
                self.room.as_ref().is_some_and(|room| Arc::ptr_eq(room, &world.room));
            if !is_same_room || prisms != self.prisms {
                self.scenery = Scenery::build(&prisms, &world.room.sprites);
            }
            (self.token, self.room, self.prisms) =
                (world.index.scenery_token.clone(), Some(world.room.clone()), prisms);
        }
        &self.scenery
    }
}

/// Draws worlds. Keep one from frame to frame, since it caches meshes.
#[derive(Default)]
pub struct Renderer {
    list: DrawList,
    rasterizer: Rasterizer,
    canvas: CanvasCache,
    scenery: SceneryCache,
    terrain: TerrainMeshes,
}

impl Renderer {
    /// A picture of `world`.
    pub fn render(&mut self, world: &World, options: impl Into<RenderOptions>) -> &Picture {
        self.render_with(world, options.into(), |_| {})
    }

    /// The same, with whatever `extra` draws in the world and over its HUD.
    pub fn render_with(
        &mut self,
        world: &World,
        options: RenderOptions,
        extra: impl FnOnce(&mut Canvas),
    ) -> &Picture {
        let own_camera = if options.shake { world.shaken_camera() } else { world.camera };
        let (camera, room) = (options.camera.unwrap_or(own_camera), &world.room);
        let mut look = room.look.clone();
        look.fog = options.fog.unwrap_or(look.fog);
        let canvas = &mut Canvas::new(
            &mut self.list,
            &room.sprites,
            &mut self.canvas,
            camera,
            &look,
            world.step,
        );
        canvas.set_ceiling(options.ceiling);

        let mut shown = world.drawn_one_by_one();
        shown.retain(|slot| options.ceiling.is_none_or(|ceiling| slot.body.z < ceiling));
        let objects =
            || shown.iter().filter_map(|slot| Some((slot.object.as_deref()?, world.view(slot))));
        shown.iter().for_each(|slot| world.draw_instance(slot.id, canvas.reset()));
        // After the Draw events, since a hero may lay a ground or cut a roof away.
        canvas.reset().scenery(self.scenery.update(world));
        self.terrain.draw(&world.terrain, canvas.reset());
        world.draw_marks(canvas);
        if options.flashes {
            world.draw_flash(canvas);
        }
        if options.debug {
            world.draw_colliders(canvas.reset());
            objects().for_each(|(object, view)| object.draw_debug(&view, canvas.reset()));
        }
        if options.hud {
            objects().for_each(|(object, view)| object.draw_gui(&view, canvas.reset()));
        }
        extra(canvas.reset());
        self.rasterizer.render(&self.list, options.size)
    }

    /// The picture that it drew last.
    pub fn picture(&self) -> &Picture {
        self.rasterizer.picture()
    }

    /// The work in that picture.
    pub fn counts(&self) -> Counts {
        self.rasterizer.counts()
    }
}

impl World {
    /// Runs an instance's Draw event, or draws its prism if it is scenery.
    pub(crate) fn draw_instance(&self, id: Id, canvas: &mut Canvas) {
        let Some(object) = self.instances.get(id).and_then(|slot| slot.object.as_ref()) else {
            return;
        };
        let view = View { world: self, id };
        match view.prism().filter(|_| self.is_scenery(id)) {
            Some(prism) => _ = canvas.prism(&prism),
            None => object.draw(&view, canvas),
        }
    }

    fn view(&self, slot: &Slot) -> View<'_> {
        View { world: self, id: slot.id }
    }

    /// Every visible instance but the sleeping scenery, in order.
    fn drawn_one_by_one(&self) -> Vec<&Slot> {
        let is_scenery = |kind| self.room.registry.object(kind).is_scenery();
        let others = self
            .instances
            .kinds()
            .filter(|&kind| !is_scenery(kind))
            .flat_map(|kind| self.instances.of_kind(kind));
        let awake = self.instances.awake().iter().filter(|id| is_scenery(id.kind));
        let slots = others.chain(awake).filter_map(|&id| self.instances.get(id));
        let mut shown: Vec<&Slot> =
            slots.filter(|slot| slot.life == Life::Active && slot.body.visible).collect();
        shown.sort_by_key(|slot| slot.id);
        shown
    }
}

/// Drawing this instance.
impl View<'_> {
    /// Draws its sprite facing the camera, at the middle of its body, scaled, tinted and animated.
    pub fn draw_self(&self, canvas: &mut Canvas) {
        let body = self.body();
        let Some(sprite) = body.sprite else { return };
        let frame = body.frame(self.room.sprites.get(sprite).frames());
        canvas.nested(|canvas| {
            canvas.set_color(body.color).set_alpha(body.alpha);
            canvas.billboard_ext(
                sprite,
                frame,
                body.centre(),
                dvec2(body.xscale, body.yscale),
                0.0,
            );
        });
    }

    /// Its mask pulled up to its height, with its sprite as the texture, for [`Canvas::prism`].
    pub fn prism(&self) -> Option<Prism> {
        let body = self.body();
        let (mask, texture) = (body.mask.or(body.sprite)?, body.sprite.or(body.mask)?);
        let frames = |id| self.room.sprites.get(id).frames();
        Some(Prism {
            position: body.position(),
            height: body.height,
            scale: dvec2(body.xscale, body.yscale),
            angle: body.angle,
            mask,
            frame: body.frame(frames(mask) * frames(texture)),
            texture,
            color: body.color,
        })
    }
}
