//! Particles and floating text, as pictures show them.

use zfloor::Harness;
use zfloor::prelude::*;

use crate::support::start;

/// A colour that nothing else in the picture has.
const INK: Color = Color::hex(0xff00ff);

/// Shows something at what the camera looks at, and gives the middle of it after so many steps.
fn seen_after(steps: u32, show: impl FnOnce(&mut Context, DVec3)) -> Option<DVec2> {
    let mut test: Harness = start("instance = [{ object = 'gem' }]");
    test.act(Role::Collectable, |cx| {
        let at = dvec3(0.0, 0.0, 100.0);
        cx.set_camera(Camera::looking(at + DVec3::Y * 200.0, at));
        show(cx, at);
    });
    let picture = test.wait(steps).picture();
    let pixels = (0..VIEW_WIDTH).flat_map(|x| (0..VIEW_HEIGHT).map(move |y| (x, y)));
    let inked = pixels.filter(|&(x, y)| picture.get(x, y) == Some(INK));
    let places: Vec<_> = inked.map(|(x, y)| dvec2(x.into(), y.into())).collect();
    (!places.is_empty()).then(|| places.iter().sum::<DVec2>() / places.len() as f64)
}

#[test]
fn particles_keep_the_speed_of_what_they_came_from() {
    let dust = Burst::new(4).speed(0.0, 0.0).size(6.0, 6.0).life(2.0).colors(&[INK]);
    let after = |steps, burst| seen_after(steps, |cx, at| cx.burst(burst, at)).unwrap();
    let (still, moving) = (after(20, dust), dust.moving(DVec3::X * 60.0));
    let [near, far] = [10, 20].map(|steps| after(steps, moving).x - still.x);
    assert!(near > 5.0 && (far - 2.0 * near).abs() < 2.0, "{near}, {far}");
}

#[test]
fn floating_text_rises_and_goes() {
    let after = |steps| seen_after(steps, |cx, at| cx.float_text("+10", at, INK));
    let [early, late] = [1, 20].map(|steps| after(steps).unwrap());
    assert!(late.y < early.y - 5.0 && (late.x - early.x).abs() < 1.0, "{early}, {late}");
    assert_eq!(after(60), None);
}
