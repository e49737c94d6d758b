//! What can be placed: the legend's entries, the room's prefabs and the registry's objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::command::Way;
use super::grid::Grid;
use super::model::{Document, Piece, PieceId, Plan, Sample};
use super::text::Keys;
use crate::math::{Bounds, Camera, DVec3, dvec3};
use crate::raster::{Picture, Size, Texture};
use crate::world::{ObjectInfo, RenderOptions, Renderer};

/// Brushes on a page.
pub const PAGE: usize = 13;
/// A picture's width and height, in pixels.
pub const PICTURE: (u32, u32) = (32, 18);
/// The most brushes that the legend gives, and the most that the prefabs do.
const MAX_OF_A_SOURCE: usize = 500;
/// The most pictures that are kept.
const MAX_PICTURES: usize = 512;

pub struct Palette {
    pub brushes: Vec<Piece>,
    /// What a click places: one of `brushes`, or something picked, perhaps changed since.
    pub brush: Piece,
    pub page: usize,
    /// The state that it was stocked from.
    plan: Arc<Plan>,
}

impl Palette {
    /// What the room already has comes first, one of each sort, and other games' objects last.
    pub fn of(document: &Document, grid: &Grid) -> Self {
        let plan = document.plan().clone();
        let legend: Vec<_> =
            plan.legend_pieces().into_iter().map(|piece| brush_from(&plan, piece)).collect();
        let (registry, game) = (plan.world().registry(), plan.world().game().map(|game| game.name));
        let game_of = |object: &ObjectInfo| registry.game_of(object.kind).map(|game| game.name);
        let placeable = registry.objects().iter().filter(|object| object.is_placeable());
        let (mut own, others): (Vec<_>, Vec<_>) =
            placeable.partition(|object| game_of(object).is_none_or(|own| Some(own) == game));
        own.sort_by_key(|object| (!object.is_scenery(), game_of(object).is_none()));
        let plain = |name: &str| plain_brush(document, name, grid.cell);

        let mut brushes = Vec::new();
        add_new(&mut brushes, legend.iter().cloned(), is_same_sort);
        add_new(&mut brushes, plan.prefab_names().map(plain), is_same_sort);
        add_new(&mut brushes, own.iter().map(|object| plain(object.name)), is_same_sort);
        add_new(&mut brushes, legend.into_iter(), |a, b| a.keys == b.keys && a.offset == b.offset);
        add_new(&mut brushes, others.iter().map(|object| plain(object.name)), is_same_sort);
        Self { brush: brushes.first().cloned().unwrap_or_default(), brushes, page: 0, plan }
    }

    /// Follows a new text. Brushes keep their places, unless the room's prefabs or game have changed.
    pub fn restock(&mut self, document: &Document, grid: &Grid) {
        let plan = document.plan();
        let game = |plan: &Plan| plan.world().game().map(|game| game.name);
        let is_same = Arc::ptr_eq(plan, &self.plan)
            || plan.has_prefabs_of(&self.plan) && game(plan) == game(&self.plan);
        if !is_same {
            *self = Self { brush: self.brush.clone(), ..Self::of(document, grid) };
        }
        self.plan = plan.clone();
    }

    /// The brushes on its page, each with its place in the whole.
    pub fn page(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.brushes.iter().enumerate().skip(self.page * PAGE).take(PAGE)
    }

    pub fn pages(&self) -> usize {
        self.brushes.len().div_ceil(PAGE).max(1)
    }

    pub fn turn(&mut self, way: Way) {
        self.page =
            (self.page + if way == Way::More { 1 } else { self.pages() - 1 }) % self.pages();
    }

    /// Puts the brush in hand on the shelf, if it is not there, so that it can be taken again.
    pub fn keep_brush(&mut self) {
        if !self.brushes.iter().any(|own| own.keys == self.brush.keys) {
            let like = self.brushes.iter().rposition(|own| own.object() == self.brush.object());
            self.brushes.insert(like.map_or(0, |like| like + 1), self.brush.clone());
        }
    }
}

fn add_new(
    brushes: &mut Vec<Piece>,
    more: impl Iterator<Item = Piece>,
    is_like: fn(&Piece, &Piece) -> bool,
) {
    for brush in more.take(MAX_OF_A_SOURCE) {
        if !brushes.iter().any(|own| is_like(own, &brush)) {
            brushes.push(brush);
        }
    }
}

/// Whether two brushes differ in nothing but numbers and tags.
fn is_same_sort(a: &Piece, b: &Piece) -> bool {
    let has_words_of = |a: &Piece, b: &Piece| {
        let mut words = b.keys.iter().filter(|(key, value)| value.is_string() && *key != "tag");
        words.all(|(key, value)| a.keys.get(key) == Some(value))
    };
    has_words_of(a, b) && has_words_of(b, a)
}

fn plain_brush(document: &Document, name: &str, cell: f64) -> Piece {
    let brush = Piece::new(name, DVec3::ZERO);
    // A mask that is larger than a cell was drawn to be seen at its own size.
    let is_large = document.plan().effective(&brush.keys).0.contains_key("mask")
        && document.sample(&brush.keys).is_ok_and(|sample| sample.mask.max_element() > cell);
    Piece { cell: (!is_large).then_some(cell), ..brush }
}

/// A brush that places more like `piece`.
pub fn brush_from(plan: &Plan, piece: PieceId) -> Piece {
    let mut brush = Piece { position: DVec3::ZERO, ..plan.piece(piece) };
    brush.keys.shift_remove("name");
    brush
}

/// Small pictures of brushes, drawn by the objects themselves. `None` is one that draws nothing.
#[derive(Default)]
pub struct Pictures {
    taken: BTreeMap<String, Option<Arc<Texture>>>,
    renderer: Renderer,
}

impl Pictures {
    /// The picture of `keys`, if it has been taken.
    pub fn get(&self, keys: &Keys) -> Option<&Option<Arc<Texture>>> {
        self.taken.get(&name_of(keys))
    }

    /// Takes the first picture that is missing, so that no frame waits for them all.
    pub fn take_some<'a>(
        &mut self,
        document: &Document,
        mut brushes: impl Iterator<Item = &'a Piece>,
    ) {
        if let Some(brush) = brushes.find(|brush| self.get(&brush.keys).is_none()) {
            self.take(document, &brush.keys);
        }
    }

    pub fn take(&mut self, document: &Document, keys: &Keys) -> Option<Arc<Texture>> {
        if self.taken.len() >= MAX_PICTURES {
            self.taken.clear();
        }
        let renderer = &mut self.renderer;
        let take = || photograph(&*document.sample(keys).ok()?, renderer);
        self.taken.entry(name_of(keys)).or_insert_with(take).clone()
    }
}

fn name_of(keys: &Keys) -> String {
    Value::from(keys.clone()).to_string()
}

fn photograph(sample: &Sample, renderer: &mut Renderer) -> Option<Arc<Texture>> {
    /// Drawn larger and averaged, since so few pixels would otherwise show only noise.
    const OVERSAMPLING: u32 = 3;
    let world = sample.room.start(0);
    let least = Bounds::between(dvec3(-5.0, -5.0, 0.0), dvec3(5.0, 5.0, 10.0));
    let bounds = sample.room.unstarted().extent().union(least);
    let away = dvec3(1.0, 0.8, 0.8).normalize() * bounds.size().length() * 2.0;
    let camera = Camera::looking(bounds.centre() + away, bounds.centre()).with_fov(27.0);
    let size = Size::new(PICTURE.0 * OVERSAMPLING, PICTURE.1 * OVERSAMPLING).ok()?;
    let options = RenderOptions { camera: Some(camera), hud: false, flashes: false, ..size.into() };
    let picture = renderer.render(&world, options);
    let is_blank = picture.pixels().iter().all(|&pixel| pixel == picture.pixels()[0]);
    (!is_blank).then(|| Arc::new(shrunk(picture, OVERSAMPLING)))
}

fn shrunk(picture: &Picture, by: u32) -> Texture {
    let mean = |x, y| {
        let block = (0..by * by).filter_map(|i| picture.get(x * by + i % by, y * by + i / by));
        let sum: DVec3 =
            block.map(|color| dvec3(color.r.into(), color.g.into(), color.b.into())).sum();
        (sum / f64::from(by * by)).extend(255.0).to_array().map(|part| part.round() as u8)
    };
    let rgba: Vec<u8> =
        (0..PICTURE.0 * PICTURE.1).flat_map(|i| mean(i % PICTURE.0, i / PICTURE.0)).collect();
    Texture::from_rgba(PICTURE.0, PICTURE.1, &rgba).without_mipmaps()
}
