use crate::games::common::Block;
use crate::prelude::*;

/// A block on which a climber is slow to start, turn and stop. In the air they steer as ever.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Ice {}

impl Object for Ice {
    fn setup(ice: &mut Setup) {
        Block::setup(ice);
        ice.sprite("ice").parent::<Block>();
    }
}
