//! From keys, the mouse and a pad to the virtual pad.

use zfloor::internals::app::{Bindings, Mapper, Settings};
use zfloor::internals::math::dvec2;
use zfloor::internals::platform::{Control, Devices, Key, MouseButton, PadButton, Stick};
use zfloor::internals::world::{Axes, Button, Input, Pointer};

#[derive(Default)]
struct Desk {
    devices: Devices,
    mapper: Mapper,
    settings: Settings,
}

impl Desk {
    fn step(&mut self) -> Input {
        self.mapper.input(&self.devices.take_frame(), &self.settings)
    }

    fn steps_holding(&mut self, button: Button, steps: usize) -> usize {
        (0..steps).filter(|_| self.step().buttons.contains(button)).count()
    }
}

#[test]
fn the_usual_controls_hold_their_buttons() {
    use PadButton as Pad;
    let table: [(Button, &[Key], &[Pad]); 14] = [
        (Button::Left, &[Key::Left, Key::A], &[Pad::DpadLeft]),
        (Button::Right, &[Key::Right, Key::D], &[Pad::DpadRight]),
        (Button::Up, &[Key::Up, Key::W], &[Pad::DpadUp]),
        (Button::Down, &[Key::Down, Key::S], &[Pad::DpadDown]),
        (Button::Jump, &[Key::Space], &[Pad::South]),
        (Button::Fire, &[Key::F], &[Pad::West, Pad::RightTrigger]),
        (Button::Rise, &[Key::Y, Key::Z], &[Pad::North]),
        (Button::Sink, &[Key::X], &[Pad::East]),
        (Button::TurnLeft, &[Key::Q], &[Pad::LeftShoulder]),
        (Button::TurnRight, &[Key::E], &[Pad::RightShoulder]),
        (Button::Action, &[Key::Shift], &[Pad::LeftStick]),
        (Button::Alt, &[Key::C], &[Pad::Select]),
        (Button::ZoomIn, &[Key::Plus], &[]),
        (Button::ZoomOut, &[Key::Minus], &[]),
    ];
    for (button, keys, pad) in table {
        let keys = keys.iter().copied().map(Control::from);
        for control in keys.chain(pad.iter().copied().map(Control::from)) {
            let mut desk = Desk::default();
            desk.devices.tap(control);
            assert_eq!([desk.step(), desk.step()], [button.into(), Input::default()], "{control}");
        }
    }
}

#[test]
fn clicks_in_consecutive_frames_are_two_presses_at_the_pointer() {
    let mut desk = Desk::default();
    desk.devices.place_pointer(dvec2(30.5, 999.0));
    desk.devices.tap(MouseButton::Left);
    let first = desk.step();
    assert_eq!(first.pointer, Some(Pointer::new(30, 270)));
    desk.devices.tap(MouseButton::Left);
    let fired = [first, desk.step(), desk.step(), desk.step()];
    assert_eq!(fired.map(|input| input.buttons.contains(Button::Fire)), [true, false, true, false]);
}

#[test]
fn the_press_that_leaves_a_menu_does_not_jump() {
    let mut desk = Desk { mapper: Mapper::after_menu(), ..Desk::default() };
    desk.devices.set(Key::Space, true);
    desk.devices.set(Key::W, true);
    desk.devices.take_frame();
    assert_eq!(desk.step(), Button::Up.into());
    desk.devices.set(Key::Space, false);
    desk.devices.set(Key::Space, true);
    assert_eq!(desk.steps_holding(Button::Jump, 3), 3);
}

#[test]
fn the_stick_has_a_dead_zone_and_reaches_its_edge() {
    let mut desk = Desk::default();
    for (lean, expected) in [(0.15, 0), (0.6, -50), (1.0, -100), (f64::NAN, 0)] {
        desk.devices.lean(Stick::Left, dvec2(0.0, -lean));
        assert_eq!(desk.step().movement, Axes::new(0, expected));
    }
}

#[test]
fn a_fast_drag_is_spread_over_steps_and_inversion_comes_before_the_input() {
    let mut desk = Desk::default();
    desk.settings.invert_y = true;
    desk.devices.set(MouseButton::Right, true);
    desk.step();
    desk.devices.move_pointer(dvec2(290.0, 145.0));
    let looks = [desk.step().look, desk.step().look, desk.step().look];
    assert_eq!(looks, [Axes::new(100, -30), Axes::new(50, 0), Axes::default()]);
}

#[test]
fn zoom_comes_in_notches() {
    let mut desk = Desk::default();
    desk.devices.scroll(-3);
    assert_eq!(desk.steps_holding(Button::ZoomOut, 10), 3);
    desk.devices.set(PadButton::RightStick, true);
    desk.devices.lean(Stick::Right, dvec2(0.0, -1.0));
    assert_eq!(desk.steps_holding(Button::ZoomIn, 60), 9);
    assert_eq!(desk.step().look, Axes::default());
}

#[test]
fn rebinding_keeps_the_other_device_and_leaves_no_button_bare() {
    let mut bindings = Bindings::default();
    bindings.bind(Button::Jump, Key::X.into()).unwrap();
    assert_eq!(bindings.controls(Button::Jump), [PadButton::South.into(), Key::X.into()]);
    assert_eq!(bindings.controls(Button::Sink), [PadButton::East.into(), Key::Space.into()]);
    bindings.bind(Button::Fire, Key::J.into()).unwrap();
    assert!(bindings.controls(Button::Fire).contains(&MouseButton::Left.into()));
    for reserved in [Key::Escape, Key::R, Key::Backspace, Key::F1, Key::F12] {
        assert!(bindings.bind(Button::Jump, reserved.into()).is_err());
    }
}
