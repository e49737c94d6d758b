//! How the player looks: the tutorial's block and arrow, with a face and a jet.

use crate::prelude::*;

/// Half the width of the arrow, in pixels.
const ARROW: f64 = 6.0;
const SILHOUETTE: Color = palette::BRICK;
const YELLOW: Color = Color::hex(0xffff00);
/// How far around the player a roof is cut away, in pixels.
const CUT_AWAY: f64 = 56.0;
/// Seconds from one blink to the next, and the length of one.
const BLINK: [f64; 2] = [3.3, 0.12];

const JET: Burst = Burst::new(2)
    .towards(DVec3::NEG_Z, 40.0)
    .radius(2.0)
    .speed(25.0, 45.0)
    .size(3.0, 1.0)
    .life(0.3)
    .colors(&[palette::PAPER, palette::AQUA, palette::SKY]);

pub(super) fn draw(cx: &View, canvas: &mut Canvas, floor: f64, ceiling: f64) {
    let body = cx.body();
    if ceiling.is_finite() {
        let around =
            Bounds::between(body.xy().extend(ceiling), body.xy().extend(f64::MAX)).grown(CUT_AWAY);
        canvas.cut_away(Bounds { min: around.min.with_z(body.top()), ..around });
    }
    if let Some(block) = cx.prism() {
        canvas.nested(|canvas| _ = canvas.set_silhouette(SILHOUETTE).prism(&block));
    }
    canvas.nested(|canvas| face(cx, canvas));
    canvas.nested(|canvas| footing(cx, canvas, floor));

    canvas
        .set_color(YELLOW)
        .set_blend(Blend::Add)
        .set_texture("arrow", 0)
        .set_depth(Depth::InFront);
    canvas.rotate_z(body.direction()).translate(dvec3(body.x, body.y, body.top() + 1.0));
    canvas.floor(dvec3(-ARROW, -ARROW, 0.0), dvec3(ARROW, ARROW, 0.0));
}

/// A face on the side that the camera sees best. Its eyes follow the arrow.
fn face(cx: &View, canvas: &mut Canvas) {
    let body = cx.body();
    let to_camera = point_direction(body.xy(), canvas.camera().position.truncate()) - body.angle;
    let side = (to_camera / 90.0).round() * 90.0;
    let glance = dsin(body.direction() - side - body.angle);
    let frame = if cx.seconds() % BLINK[0] > BLINK[0] - BLINK[1] {
        3
    } else {
        (1.0 + glance).round() as usize
    };
    canvas.set_texture("player_face", frame).set_lighting(false).set_silhouette(SILHOUETTE);
    canvas
        .rotate_z(side)
        .scale(dvec3(body.xscale, body.yscale, 1.0))
        .rotate_z(body.angle)
        .translate(body.position());
    canvas.wall(dvec3(8.2, 8.0, 0.0), dvec3(8.2, -8.0, body.height));
}

/// Its square shadow shows exactly where it would land.
fn footing(cx: &View, canvas: &mut Canvas, floor: f64) {
    let body = cx.body();
    let (under, half) = (
        body.xy().extend(floor),
        dvec3(body.xscale, body.yscale, 0.0) * 8.0 + dvec3(1.5, 1.5, 0.0),
    );
    if body.z > floor {
        cx.draw_stream(canvas, &JET, body.position(), 30.0);
    }
    canvas.set_color(palette::NIGHT).set_alpha(0.5).set_lighting(false).set_depth(Depth::Decal);
    canvas.rotate_z(body.angle).translate(under).floor(-half, half);
}
