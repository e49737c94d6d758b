//! Every object, with its keys at the ends of their ranges, beside a hero: it must run and draw.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::{Map, Value, json};

use super::commands::zfloor;
use super::mutations::{exercise, rounds};
use crate::support::{generator, project};

/// Rooms for each object.
const ROUNDS: u64 = 3;

/// A value that `schema` allows, at an end of its range if it has one.
fn extreme(schema: &Value, random: &mut Xoshiro256PlusPlus) -> Option<Value> {
    let mut one_of = |key: &str| schema[key].as_array().and_then(|all| all.choose(random)).cloned();
    if let Some(word) = one_of("enum") {
        return Some(word);
    }
    if let Some(alternative) = one_of("anyOf") {
        return extreme(&alternative, random);
    }
    match schema["type"].as_str()? {
        "boolean" => Some(random.random_bool(0.5).into()),
        "number" | "integer" => Some(schema[*["minimum", "maximum"].choose(random)?].clone()),
        "array" => {
            let length = schema["minItems"].as_u64()?.max(random.random_range(0..3));
            let length = length.min(schema["maxItems"].as_u64().unwrap_or(u64::MAX));
            (0..length).map(|_| extreme(&schema["items"], random)).collect()
        }
        "object" => Some(some_keys(&schema["properties"], 0.5, random).into()),
        _ => None,
    }
}

fn some_keys(
    properties: &Value,
    share: f64,
    random: &mut Xoshiro256PlusPlus,
) -> Map<String, Value> {
    let keys = properties.as_object().into_iter().flatten();
    keys.filter_map(|(key, schema)| {
        Some((key.clone(), extreme(schema, random).filter(|_| random.random_bool(share))?))
    })
    .collect()
}

#[test]
fn no_value_in_range_causes_a_panic() {
    let schema: Value =
        serde_json::from_str(&zfloor(&project(""), &["objects", "--schema"]).out).unwrap();
    let instance = &schema["definitions"]["instance"];
    let heroes = ["climber", "player", "disk_launcher", "wizard"]
        .map(|name| json!({ "object": name, "y": 24 }));
    let heroes =
        [&heroes[..], &[json!({ "object": "ship", "pilot": "player", "drive": {}, "weapon": {} })]]
            .concat();
    let floor = json!({ "object": "block", "z": -16, "xscale": 20, "yscale": 20 });

    let mut outcomes = Vec::new();
    for (index, case) in (0..).zip(instance["allOf"].as_array().unwrap()) {
        for seed in (0..rounds(ROUNDS)).map(|round| round << 16 | index) {
            let mut random = generator(seed);
            let mut tried = some_keys(&instance["properties"], 0.1, &mut random);
            tried.extend(some_keys(&case["then"]["properties"], 0.5, &mut random));
            tried.insert("object".into(), case["if"]["properties"]["object"]["const"].clone());
            for scale in ["xscale", "yscale"]
                .into_iter()
                .filter(|_| random.random_bool(0.15))
                .collect::<Vec<_>>()
            {
                tried
                    .insert(scale.into(), json!([0.0, 1e-300, -1.0, 15_000.0].choose(&mut random)));
            }
            let text =
                toml::to_string(&json!({ "instance": [floor, tried, heroes.choose(&mut random)] }))
                    .unwrap();
            let outcome = catch_unwind(AssertUnwindSafe(|| exercise(&text, seed)));
            outcomes.push(outcome.unwrap_or_else(|_| panic!("with seed {seed}:\n{text}")));
        }
    }
    let loaded = outcomes.iter().filter(|&&loaded| loaded).count();
    assert!(2 * loaded > outcomes.len(), "only {loaded} of {} loaded", outcomes.len());
}
