//! Each limit: just within it a room loads, and past it the refusal names it.

use super::{ids, parse, refusal, start};

/// A room whose map has `cells` cells, each a stack of `stacked` switches.
fn stacks(cells: usize, stacked: usize, values: &str) -> String {
    let stack = "{ object = 's' },".repeat(stacked);
    let map = format!("{}\n", "s".repeat(100)).repeat(cells / 100);
    format!(
        "prefab.s = {{ object = 'switch', {values} }}\nlegend.s = [{stack}]\n[[layer]]\nmap = '''\n{map}'''\n"
    )
}

#[test]
fn a_file_has_at_most_16_mib() {
    let comment = |bytes: usize| "#".repeat(bytes);
    assert!(parse(&comment(16 << 20)).is_ok());
    assert!(refusal(&comment((16 << 20) + 1)).contains("limit of 16 MiB"));
}

#[test]
fn a_room_has_at_most_250_000_instances() {
    let full = stacks(10_000, 25, "");
    assert!(parse(&full).is_ok());
    let past = [
        stacks(1_000_000, 1000, ""),
        "[[instance]]\n".repeat(250_001),
        format!("{full}[[instance]]"),
    ];
    for text in past {
        assert!(refusal(&text).contains("limit of 250,000 instances"));
    }
}

#[test]
fn a_prefabs_values_count_again_for_each_instance() {
    let route = format!("route = [{}]", "0,".repeat(999));
    assert_eq!(ids(&start(&stacks(3900, 1, &route))).len(), 3900);
    assert!(refusal(&stacks(4000, 1, &route)).contains("limit of 4,000,000 property values"));
}

#[test]
fn a_file_of_nothing_but_punctuation_is_refused_before_it_is_parsed() {
    assert!(refusal(&"=\n".repeat(500_001)).contains("limit of 1,000,000"));
    assert!(refusal(&format!("a = {}", "[".repeat(100_000))).contains("more than 64 brackets"));
    assert!(parse(&format!("{}a = 1", "a.".repeat(100_000))).is_err());
}

#[test]
fn at_most_32_prefabs_build_on_each_other_in_either_order() {
    let chain = |length: usize| {
        (1..length).map(|link| format!("prefab.p{link}.object = 'p{}'\n", link - 1))
    };
    let room = |links: String| format!("{links}prefab.p0.object = 'gem'");
    assert!(parse(&room(chain(32).collect())).is_ok());
    assert!(parse(&room(chain(32).rev().collect())).is_ok());
    for links in [chain(33).collect(), chain(33).rev().collect(), chain(5000).rev().collect()] {
        assert!(parse(&room(links)).unwrap_err().to_string().contains("limit of 32 prefabs"));
    }
}

#[test]
fn a_place_or_size_that_adds_up_past_the_limit_is_marked_where_it_was_placed() {
    let far = refusal("legend.b = { object = 'block' }\n[[layer]]\nx = 999_990\nmap = 'bb'");
    assert!(far.contains("limit") && far.contains("room.toml:4:9"), "{far}");
    let scaled =
        |scale| format!("\n[[instance]]\nobject = 'block'\nxscale = {scale}\nyscale = {scale}");
    assert_eq!(ids(&start(&scaled(62_500))).len(), 1);
    let large = refusal(&scaled(62_501));
    assert!(large.contains("limit") && large.contains("room.toml:2:1"), "{large}");
}

#[test]
fn colliders_cannot_be_piled_without_end() {
    assert!(refusal(&"[[instance]]\nobject = 'gem'\n".repeat(5000)).contains("piled"));
}

#[test]
fn of_a_huge_text_in_which_every_byte_is_an_error_only_the_first_is_reported() {
    let text = format!("title = '{}'\npar = x", "\x01".repeat(2 << 20));
    assert!(refusal(&text).contains("room.toml:1:10"));
}

#[test]
fn at_most_100_errors_are_reported() {
    for line in ["[[instance]]\nobject = 'nothing'\n", "= =\n", "[[instance]]\nx = 1,5\n"] {
        let errors = parse(&line.repeat(5000)).unwrap_err();
        assert_eq!(errors.errors(), 100);
        assert!(errors.to_string().ends_with("stopped after 100 errors"));
    }
}

#[test]
fn a_name_has_at_most_1024_bytes() {
    let padded =
        |to: usize| format!("instance = [{{ object = 'block', sprite = '{:to$}' }}]", "brick");
    assert!(parse(&padded(1024)).is_ok());
    assert!(refusal(&padded(1025)).contains("limit of 1024 bytes"));
}

#[test]
fn finding_the_ground_looks_at_a_limited_number_of_colliders() {
    let floors = "{ object = 'block', xscale = 900, yscale = 900 },".repeat(1000);
    let map = format!("{}\n", "g".repeat(100)).repeat(101);
    let gems =
        format!("legend.g = {{ object = 'gem', z = 'ground' }}\n[[layer]]\nmap = '''\n{map}'''");
    assert!(refusal(&format!("instance = [{floors}]\n{gems}")).contains("finding the ground"));
}
